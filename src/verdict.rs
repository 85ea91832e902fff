//! What the judge says of a case or an entry.

use std::fmt;
use std::path::Path;

use crate::locale::Locale;
use crate::text::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    CompileError,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Skipped,
    JudgeError,
    NotJudged,
}

impl Verdict {
    pub const ALL: [Self; 10] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::CompileError,
        Self::RuntimeError,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::Skipped,
        Self::JudgeError,
        Self::NotJudged,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::CompileError => "compile-error",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Skipped => "skipped",
            Self::JudgeError => "judge-error",
            Self::NotJudged => "not-judged",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|verdict| verdict.id() == id)
    }

    /// As in a sentence: `wrong answer`.
    pub fn words(self) -> String {
        self.id().replace('-', " ")
    }

    pub fn words_in(self, locale: Locale) -> &'static str {
        match self {
            Self::Accepted => locale.say("verdict.accepted"),
            Self::WrongAnswer => locale.say("verdict.wrong-answer"),
            Self::CompileError => locale.say("verdict.compile-error"),
            Self::RuntimeError => locale.say("verdict.runtime-error"),
            Self::TimeLimit => locale.say("verdict.time-limit"),
            Self::MemoryLimit => locale.say("verdict.memory-limit"),
            Self::OutputLimit => locale.say("verdict.output-limit"),
            Self::Skipped => locale.say("verdict.skipped"),
            Self::JudgeError => locale.say("verdict.judge-error"),
            Self::NotJudged => locale.say("verdict.not-judged"),
        }
    }

    pub fn is_limit(self) -> bool {
        matches!(
            self,
            Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit
        )
    }

    /// Whether it stands for a [`Fault`], and says nothing of the entry.
    pub fn is_unjudged(self) -> bool {
        matches!(self, Self::JudgeError | Self::NotJudged)
    }

    /// Whether it is the entry's own doing.
    pub fn is_earned(self) -> bool {
        self != Self::Skipped && !self.is_unjudged()
    }

    /// Whether it fails a test. `skipped` and `not-judged` are ignored tests instead.
    pub fn fails(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped | Self::NotJudged)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// Why the judge has no verdict to give. It is never held against a contestant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A toolchain is missing; the text says what to install.
    Missing(String),
    /// The judge, its machine or the kata failed.
    Broken(String),
    /// One of the kata's programs failed as it ran. What it said may quote a hidden case.
    Tool { file: String, said: String },
}

impl Fault {
    /// With more lines about the case that it came on.
    pub fn with_context(mut self, more: &str) -> Self {
        if let Self::Broken(text) | Self::Tool { said: text, .. } = &mut self {
            *text = format!("{}\n{more}", text.trim_end());
        }
        self
    }

    /// A missing toolchain names the kata's program that needs it, which may not be in the entry's language.
    pub fn for_tool(self, path: &Path) -> Self {
        match self {
            Self::Missing(why) => Self::Missing(format!("cannot build {}: {why}", path.display())),
            other => other,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Missing(_) => Verdict::NotJudged,
            Self::Broken(_) | Self::Tool { .. } => Verdict::JudgeError,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(message) | Self::Broken(message) => f.write_str(message),
            Self::Tool { file, said } => f.write_str(format!("{file} failed\n{said}").trim_end()),
        }
    }
}

impl std::error::Error for Fault {}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Self::Broken(error.to_string())
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Broken(error.to_string())
    }
}
