//! The exit status, which scripts rely on.

use std::process::ExitCode;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::harness::Ending;
use kata_judge::internals::verdict::Verdict;

use crate::output;

pub const HELP: &str = "Exit status: 0 all is well; 1 an entry or a check failed, or an entry was refused;\n\
                        2 wrong usage or an invalid kata; 3 the judge could not do its job.";

/// Where several apply, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    Failed = 1,
    Invalid = 2,
    Unable = 3,
}

impl Status {
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::JudgeError => Self::Unable,
            verdict if verdict.fails() => Self::Failed,
            _ => Self::Fine,
        }
    }

    /// Prints an error. A [`Diagnostic`] is the user's to mend; anything else stopped the judge.
    pub fn report(error: &anyhow::Error) -> Self {
        output::error(format!("{error:#}"));
        if error.is::<Diagnostic>() {
            Self::Invalid
        } else {
            Self::Unable
        }
    }
}

impl From<Ending> for Status {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Passed => Self::Fine,
            Ending::Failed => Self::Failed,
            Ending::Invalid | Ending::Misused => Self::Invalid,
            Ending::Unable => Self::Unable,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
