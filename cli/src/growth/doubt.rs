//! Why an entry gets no class.

use std::fmt;

use kata_judge::internals::verdict::{Fault, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    Interactive,
    NoGenerator,
    NoSize,
    /// The widest range of n that the generator has.
    NarrowRange(u64, u64),
    /// What to install.
    NoToolchain(String),
    DoesNotBuild,
    Fails {
        verdict: Verdict,
        n: u64,
    },
    /// It was quick, and then over the time limit at this n.
    Jumps {
        n: u64,
    },
    OutOfTime,
    /// Up to this n.
    TooFast {
        n: u64,
    },
    WarmUp {
        n: u64,
    },
    Scattered {
        exponent: f64,
    },
    NoSuchClass {
        exponent: f64,
    },
    /// The exponent of the last few points.
    StillBending {
        exponent: f64,
    },
}

/// What ends the measuring of an entry.
pub enum Halt {
    Doubt(Doubt),
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Missing(help) => Self::Doubt(Doubt::NoToolchain(help)),
            broken => Self::Fault(broken),
        }
    }
}

impl From<Doubt> for Halt {
    fn from(doubt: Doubt) -> Self {
        Self::Doubt(doubt)
    }
}

impl Halt {
    /// A doubt is a finding, and only a fault is an error.
    pub fn into_doubt(self) -> Result<Doubt, Fault> {
        match self {
            Self::Doubt(doubt) => Ok(doubt),
            Self::Fault(fault) => Err(fault),
        }
    }
}

impl Doubt {
    /// A rough one, where the curve had any.
    pub fn exponent(&self) -> Option<f64> {
        match *self {
            Self::Scattered { exponent }
            | Self::NoSuchClass { exponent }
            | Self::StillBending { exponent } => Some(exponent),
            _ => None,
        }
    }
}

/// It follows "cannot tell, because".
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interactive => {
                write!(
                    f,
                    "the kata is interactive, so an entry's time depends on the interactor's answers"
                )
            }
            Self::NoGenerator => write!(f, "the kata has no generator of inputs under private/"),
            Self::NoSize => write!(
                f,
                "the kata's generator never calls `rng.size`, so its inputs have no n"
            ),
            Self::NarrowRange(low, high) => write!(
                f,
                "n only goes from {low} to {high}, which is too small a range"
            ),
            Self::NoToolchain(help) => write!(f, "a toolchain is missing: {help}"),
            Self::DoesNotBuild
            | Self::Fails {
                verdict: Verdict::CompileError,
                ..
            } => write!(f, "it does not build"),
            Self::Fails {
                verdict: Verdict::TimeLimit,
                n,
            } => write!(f, "it is too slow even at n = {n}"),
            Self::Fails { verdict, n } => {
                write!(f, "it fails an input with n = {n}: {}", verdict.words())
            }
            Self::Jumps { n } => write!(
                f,
                "it is quick on smaller inputs, and all at once too slow at n = {n}"
            ),
            Self::OutOfTime => write!(
                f,
                "the time to measure it ran out; give it more with --seconds"
            ),
            Self::TooFast { n } => write!(f, "up to n = {n}, its own work is too brief to time"),
            Self::WarmUp { n } => {
                write!(f, "up to n = {n}, its runtime's warm-up hides its own work")
            }
            Self::Scattered { .. } => {
                write!(
                    f,
                    "its times follow no curve: they may be noise, so try again with more --seconds"
                )
            }
            Self::NoSuchClass { exponent } => {
                write!(f, "it grows about as n^{exponent:.1}, which is in no class")
            }
            Self::StillBending { exponent } => {
                write!(
                    f,
                    "its curve is still getting steeper at the largest n, where it is about n^{exponent:.1}"
                )
            }
        }
    }
}
