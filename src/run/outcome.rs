//! What came of running one input, before it is compared with anything.

use std::time::Duration;

use super::frame::{self, Parsed};
use crate::kata::Limits;
use crate::process::{MAX_TASKS, Stop};
use crate::text;
use crate::verdict::Verdict;

#[derive(Clone, Debug)]
pub struct Run {
    /// Of the last call that was made.
    pub outcome: Outcome,
    /// Of the calls before it, in an object's case.
    pub earlier: Vec<Outcome>,
    /// The CPU time of the calls, which the kata's limit bounds.
    pub cpu: Duration,
    /// The CPU time of loading the entry for them.
    pub load: Duration,
    /// Bounded, but not yet safe for a terminal. The same goes for the messages.
    pub printed: String,
    /// What an entry and an interactor said, within the same bounds.
    pub dialogue: Option<String>,
    /// The machine may be to blame for its miss. See [`super::Runner::call_less`].
    pub(super) is_doubtful: bool,
}

impl Run {
    pub(super) fn new(outcome: Outcome, cpu: Duration, printed: String) -> Self {
        Self {
            outcome,
            earlier: Vec::new(),
            cpu,
            load: Duration::ZERO,
            printed,
            dialogue: None,
            is_doubtful: false,
        }
    }

    pub(super) fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.earlier.iter().chain([&self.outcome])
    }

    /// One for each call, up to the end of the process.
    pub fn into_outcomes(self) -> impl Iterator<Item = Outcome> {
        self.earlier.into_iter().chain([self.outcome])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Bytes that claim to be a value of the return type.
    Answer(Vec<u8>),
    Mistyped(String),
    /// An error, but not one of the `Result`'s error type.
    Raised(String),
    /// A panic or an exception that the runtime caught.
    Crashed(String),
    /// The entry does not have the function yet.
    Unwritten(String),
    /// See [`frame::NEEDS_A_PROCESS`]. The runner acts on it, so elsewhere it is a forgery.
    NeedsAProcess,
    /// The process is gone.
    Failed(Verdict, String),
}

const GARBAGE: &str = "it wrote garbage on the channel that carries its answers";

/// How long a process may wait or sleep, under this limit on its CPU time.
pub(super) fn wall_time(cpu: Duration) -> Duration {
    3 * cpu + Duration::from_secs(1)
}

impl Outcome {
    pub fn garbage() -> Self {
        Self::Failed(Verdict::RuntimeError, GARBAGE.to_owned())
    }

    pub(super) fn from_reply(reply: &[u8], limits: Limits) -> Self {
        let Parsed::Whole {
            kind,
            data,
            rest: [],
        } = frame::parse(reply)
        else {
            return Self::garbage();
        };
        let message = || text::clip(&String::from_utf8_lossy(data), 8000);
        match kind {
            frame::ANSWER if data.len() as u64 > limits.output => {
                Self::stopped(Stop::Output, limits)
            }
            frame::ANSWER => Self::Answer(data.to_vec()),
            frame::MISTYPED => Self::Mistyped(message()),
            frame::RAISED => Self::Raised(message()),
            frame::CRASHED => Self::Crashed(message()),
            frame::UNWRITTEN => Self::Unwritten(format!("`{}` is not written yet", message())),
            frame::NEEDS_A_PROCESS => Self::NeedsAProcess,
            frame::OUT_OF_MEMORY => Self::stopped(Stop::Memory, limits),
            frame::UNFIT => Self::Failed(Verdict::CompileError, message()),
            _ => Self::garbage(),
        }
    }

    pub(super) fn stopped(stop: Stop, limits: Limits) -> Self {
        let (verdict, message) = match stop {
            Stop::Done => return Self::garbage(),
            Stop::Cpu => (
                Verdict::TimeLimit,
                format!("it took over {:?} of CPU time", limits.time),
            ),
            Stop::Wall => (
                Verdict::TimeLimit,
                format!(
                    "it was still waiting or asleep after {:?}",
                    wall_time(limits.time)
                ),
            ),
            Stop::Memory => (
                Verdict::MemoryLimit,
                format!("it needed over {} of memory", text::size(limits.memory)),
            ),
            Stop::Output | Stop::Disk => (
                Verdict::OutputLimit,
                format!(
                    "what it printed, or its answer, is over {}",
                    text::size(limits.output)
                ),
            ),
            Stop::Tasks => (
                Verdict::RuntimeError,
                format!("it had over {MAX_TASKS} threads at once"),
            ),
            Stop::Exited(exit) => (Verdict::RuntimeError, format!("it {exit}")),
        };
        Self::Failed(verdict, message)
    }

    /// The verdict and the message of anything but an answer.
    pub fn complaint(&self) -> Option<(Verdict, &str)> {
        match self {
            Self::Answer(_) => None,
            Self::Mistyped(message) | Self::Raised(message) => {
                Some((Verdict::WrongAnswer, message))
            }
            Self::Crashed(message) | Self::Unwritten(message) => {
                Some((Verdict::RuntimeError, message))
            }
            Self::NeedsAProcess => Some((Verdict::RuntimeError, GARBAGE)),
            Self::Failed(verdict, message) => Some((*verdict, message)),
        }
    }
}
