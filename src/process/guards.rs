//! Which protections hold on this machine.

use std::fmt;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guards {
    /// Landlock: what may be read, written and run.
    pub files: bool,
    /// seccomp: which system calls may be made.
    pub calls: bool,
    /// Bounds on memory, threads and the compiler's scratch folder.
    pub usage: bool,
    /// The kernel ends every process when the judge ends.
    pub cleanup: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confinement {
    None,
    Partial,
    Full,
}

impl Guards {
    /// What the system offers, less what `KATA_UNCONFINED` turns off.
    pub fn active() -> Self {
        static ACTIVE: OnceLock<Guards> = OnceLock::new();
        *ACTIVE.get_or_init(|| {
            let off = std::env::var("KATA_UNCONFINED").unwrap_or_default();
            let wanted = |guard| {
                !off.split(',')
                    .any(|word| word.trim() == guard || word.trim() == "all")
            };
            let offered = super::system::offered();
            Self {
                files: offered.files && wanted("files"),
                calls: offered.calls && wanted("calls"),
                usage: offered.usage && wanted("usage"),
                cleanup: offered.cleanup && wanted("cleanup"),
            }
        })
    }

    pub fn confinement(self) -> Confinement {
        match self {
            Self {
                files: true,
                calls: true,
                usage: true,
                cleanup: true,
            } => Confinement::Full,
            Self {
                files: false,
                calls: false,
                ..
            } => Confinement::None,
            _ => Confinement::Partial,
        }
    }
}

impl Confinement {
    pub fn id(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Partial => "partial",
            Self::Full => "full",
        }
    }
}

impl fmt::Display for Confinement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
