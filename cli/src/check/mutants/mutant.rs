//! One change to one line of a source.

use std::fmt;
use std::ops::Range;

/// What a mark calls a mutant. Several mutants of a line may share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Replaced { was: String, now: String },
    Dropped,
}

#[derive(Clone, Debug)]
pub struct Mutant {
    /// From 1.
    pub line: usize,
    /// The bytes that go.
    pub span: Range<usize>,
    /// What takes their place. Some languages need a filler for a dropped statement.
    pub text: String,
    pub change: Change,
}

impl Mutant {
    pub fn apply(&self, source: &str) -> String {
        [
            &source[..self.span.start],
            &self.text,
            &source[self.span.end..],
        ]
        .concat()
    }

    /// What went and what came, with no filler.
    pub fn was_and_now<'a>(&'a self, source: &'a str) -> (&'a str, &'a str) {
        (
            &source[self.span.clone()],
            if self.change == Change::Dropped {
                ""
            } else {
                &self.text
            },
        )
    }
}

/// As a mark spells it.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replaced { was, now } => write!(f, "`{was}` -> `{now}`"),
            Self::Dropped => f.write_str("dropped"),
        }
    }
}
