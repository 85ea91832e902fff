//! Why a build, a case or an entry failed, as plain data.
//!
//! Code decides by the variants, and never by the text in them, which is a compiler's, an
//! exception's or a kata's author's. The judge's own words come last, in `words.rs`.

pub mod record;
mod unfit;
mod values;
mod words;

use std::ops::Range;
use std::time::Duration;

pub use unfit::{Compound, Unfit};
pub use values::{Malformed, Misfit};

use crate::folder::file::Encoding;
use crate::process::Exit;
use crate::process::denial::Denial;
use crate::value::mismatch::Mismatch;
use crate::verdict::{Fault, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub cause: Cause,
    pub place: Option<Place>,
    /// It came before the entry was given any input.
    pub while_loading: bool,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// The line itself, where the cause has no text that shows the place.
    pub quote: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// What a compiler said as it refused the source.
    Diagnostics(String),
    WrongSignature {
        /// The declarations that the kata asks for, in the entry's language.
        expected: String,
        found: Found,
    },
    /// Why the language cannot have the kata's interface.
    Unsupported(Unfit),
    /// The path of a package that an entry may not have.
    ForbiddenImport(String),
    BuildLimit(BuildLimit),
    /// It crashed, or failed without a word.
    CompilerEnded {
        exit: Exit,
        printed: String,
    },
    /// The compiler succeeded, and left no program.
    NoProgram,

    /// A panic or an exception, with the entry's lines that it came through.
    Exception(String),
    /// With whatever the runtime could tell of the calls.
    StackOverflow(String),
    /// The exception of an import that failed.
    MissingImport(String),
    /// The name of a function that the entry lacks or, with a place, that still has its stub's body.
    Unwritten(String),
    Misfit(Box<Misfit>),
    /// A whole program's bad end, or any process's crash.
    Ended(Exit),
    /// A worker exited in the middle of a call.
    EndedUnanswered(Exit),
    TooManyThreads(usize),
    /// What came on the channel is no reply.
    Garbage,

    CpuTime(Duration),
    WallTime(Duration),
    /// The entry and the interactor both waited for so long.
    Deadlock(Duration),
    /// Each of these three has its limit, in bytes.
    Memory(u64),
    Output(u64),
    Printing(u64),

    /// The function returned something that is not of the return type.
    Mismatch(Box<Mismatch>),
    Malformed(Malformed),
    /// What is wrong with the answer of a kata's own program in Python, for its author.
    Mistyped(String),
    /// An exception that is not of the error type of the function's `Result`.
    Raised(String),
    /// The bytes of an answer that is far larger than the expected one.
    Oversized(usize),
    /// Each of these two has the most that an answer may have.
    NestedTooDeep(usize),
    ChainTooLong(usize),
    /// The answer differs from the expected one, which the diff shows. It is there to carry notes.
    Differs,
    /// A wrong answer for which the report has no room.
    NotKept,
    /// What a checker, a validator or an interactor said.
    Objection(String),
    /// The output validator refused without a word for the contestant.
    OutputRejected,
    /// So did the interactor.
    DialogueRejected,
    OwnTestsFailed,
    NoOwnTests,

    /// It is not the entry's doing.
    Fault(Fault),
}

/// What a source has in place of the declaration that the kata expects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// Each of these three has the name that was looked for.
    NoFunction(String),
    NoMethod(String),
    NoClass(String),
    /// The class of this name has none that takes the kata's arguments.
    NoConstructor(String),
    /// The class of this name has the method, but the judge cannot make an object of it.
    NoInstance(String),
    /// The name of a type that the judge supplies, and that the source declares again.
    OwnCopy(String),
    Parameters {
        function: String,
        takes: usize,
        given: usize,
    },
    /// The file has a function whose name is almost the one that was looked for.
    NearMiss {
        wanted: String,
        own: String,
    },
    /// Each of these two has the parameter as the file writes it. The first has the wrong type.
    Parameter {
        function: String,
        parameter: String,
    },
    /// It gets a copy of what it is to change in place.
    Copy {
        function: String,
        parameter: String,
    },
    /// Each of these three has a function's name. The first returns the wrong type.
    Answer(String),
    Private(String),
    /// It cannot be called, and no more is known.
    Unfit(String),
    /// Two classes have the same claim to be the one that is called.
    Tie(String, String),
    /// Each of these two has one of the entry's types, and the part of the kata's that it lacks.
    NoField(String, String),
    NoVariant(String, String),
    /// A method, and the type that the constructor returns, of which it is none.
    OtherReceiver(String, String),
    /// What the compiler said of the call.
    Diagnostics(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildLimit {
    Time(Duration),
    Memory(u64),
    Disk(u64),
    Threads,
    Output,
}

/// What may lie behind a failure. It never decides a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// The source is not UTF-8, so a letter may have been misread.
    Encoding(Encoding),
    Denied(Denial),
    VoidMain,
    /// An import is missing, and these are the libraries that the contest offers.
    Libraries {
        language: &'static str,
        names: Vec<String>,
    },
    MixedBigInt,
    /// A function entry has tried to read standard input.
    InputInFunction,
    /// A Python entry's top-level code has asked to exit, as `unittest.main()` does.
    ExitWhileLoading,
    /// A function has printed something, and returned nothing.
    PrintedAnswer,
    /// A whole program in JavaScript has called the browser's `prompt`.
    PromptInProgram,
    /// The function that is not written has almost the name of this one.
    NearMiss {
        own: String,
        line: usize,
    },
    /// What a validator wrote for the judges alone.
    ForJudges(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// As `file:line: message`.
    Compiler(String),
    SharedState {
        file: String,
        object: String,
    },
    /// A Go method that changes its own copy of the object.
    ValueReceiver {
        place: Place,
        method: String,
        receiver: String,
    },
    SlowLoad {
        file: String,
        time: Duration,
    },
}

/// The crash that a program told of as it ended.
pub struct LastWords {
    /// Where it did so, in what it printed.
    pub account: Range<usize>,
    pub failure: Failure,
}

impl Place {
    pub fn new(file: &str, line: usize) -> Self {
        Self {
            file: file.to_owned(),
            line,
            quote: None,
        }
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self {
            cause,
            place: None,
            while_loading: false,
            notes: Vec::new(),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Cause::Fault(fault).into()
    }
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        self.cause.verdict()
    }

    /// Cuts from a fault whatever may quote its case. The first line of a plain one names the file, and quotes none.
    pub fn conceal_the_case(&mut self) {
        match &mut self.cause {
            Cause::Fault(Fault::Tool { said, .. }) => said.clear(),
            _ => self.rewrite(|text| text.lines().next().unwrap_or("").to_owned()),
        }
    }

    /// Advises `return`, if the entry seems to have printed its answer instead.
    pub fn consider_printing(&mut self, printed: &str) {
        if let Cause::Mismatch(mismatch) = &self.cause
            && mismatch.is_no_answer()
            && !printed.trim().is_empty()
        {
            self.notes.push(Note::PrintedAnswer);
        }
    }

    /// Changes each text and file name in it, as to cut them short or to put a path in them.
    pub fn rewrite(&mut self, change: impl Fn(&str) -> String) {
        if let Some(text) = self.cause.text_mut() {
            *text = change(text);
        }
        if let Some(place) = &mut self.place {
            place.file = change(&place.file);
        }
    }
}

impl Cause {
    /// A `line` of 0 is not known.
    pub fn at(self, file: &str, line: usize) -> Failure {
        Failure {
            place: (line > 0).then(|| Place::new(file, line)),
            ..self.into()
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Diagnostics(_)
            | Self::WrongSignature { .. }
            | Self::Unsupported(_)
            | Self::ForbiddenImport(_)
            | Self::BuildLimit(_)
            | Self::CompilerEnded { .. }
            | Self::NoProgram => Verdict::CompileError,
            Self::Exception(_)
            | Self::StackOverflow(_)
            | Self::MissingImport(_)
            | Self::Unwritten(_)
            | Self::Misfit(_)
            | Self::Ended(_)
            | Self::EndedUnanswered(_)
            | Self::TooManyThreads(_)
            | Self::Garbage => Verdict::RuntimeError,
            Self::CpuTime(_) | Self::WallTime(_) | Self::Deadlock(_) => Verdict::TimeLimit,
            Self::Memory(_) => Verdict::MemoryLimit,
            Self::Output(_) | Self::Printing(_) => Verdict::OutputLimit,
            Self::Mismatch(_)
            | Self::Malformed(_)
            | Self::Mistyped(_)
            | Self::Raised(_)
            | Self::Oversized(_)
            | Self::NestedTooDeep(_)
            | Self::ChainTooLong(_)
            | Self::Differs
            | Self::NotKept
            | Self::Objection(_)
            | Self::OutputRejected
            | Self::DialogueRejected
            | Self::OwnTestsFailed
            | Self::NoOwnTests => Verdict::WrongAnswer,
            Self::Fault(fault) => fault.verdict(),
        }
    }

    /// The part that a compiler, an entry or a kata's program wrote, which may be long.
    pub fn text(&self) -> &str {
        match self {
            Self::Diagnostics(text)
            | Self::WrongSignature {
                found: Found::Diagnostics(text),
                ..
            }
            | Self::CompilerEnded { printed: text, .. }
            | Self::Exception(text)
            | Self::StackOverflow(text)
            | Self::MissingImport(text)
            | Self::Unwritten(text)
            | Self::Mistyped(text)
            | Self::Raised(text)
            | Self::Objection(text)
            | Self::Fault(Fault::Broken(text) | Fault::Tool { said: text, .. }) => text,
            _ => "",
        }
    }

    fn text_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Diagnostics(text)
            | Self::WrongSignature {
                found: Found::Diagnostics(text),
                ..
            }
            | Self::CompilerEnded { printed: text, .. }
            | Self::Exception(text)
            | Self::StackOverflow(text)
            | Self::MissingImport(text)
            | Self::Unwritten(text)
            | Self::Mistyped(text)
            | Self::Raised(text)
            | Self::Objection(text)
            | Self::Fault(Fault::Broken(text) | Fault::Tool { said: text, .. }) => Some(text),
            _ => None,
        }
    }
}
