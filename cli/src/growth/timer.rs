//! Runs one entry on the inputs that it is asked for, until a deadline.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use kata_judge::internals::interface::{Interface, Kind};
use kata_judge::internals::judge::Stopwatch;
use kata_judge::internals::kata::Problem;
use kata_judge::internals::language::Language;
use kata_judge::internals::verdict::Verdict;

use super::curve::Class;
use super::doubt::{Doubt, Halt};
use super::inputs::{InputKind, Inputs};

/// How an entry's speed changes within a run. Each run starts fresh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// It is as quick at first as later.
    Steady,
    /// A whole program, whose runtime compiles what runs often, and begins that anew in each run.
    Cold,
}

/// Times are in seconds.
#[derive(Clone, Copy)]
pub struct Reading {
    pub cpu: f64,
    /// See [`kata_judge::internals::judge::Lap`].
    pub idle: f64,
    pub load: Load,
}

/// What an input asks of any entry.
#[derive(Clone, Copy)]
pub struct Load {
    pub bytes: usize,
    pub lowest: Class,
    pub next_class_takes: f64,
}

pub enum Outcome<T = Reading> {
    Took(T),
    OverLimit(Verdict),
    NoSuchInput,
}

pub struct Timer<'a> {
    pub stopwatch: Stopwatch<'a>,
    pub inputs: &'a mut Inputs,
    pub interface: &'a Interface,
    pub language: &'static dyn Language,
    pub pace: Pace,
    pub deadline: Instant,
    pub bar: &'a ProgressBar,
}

impl Timer<'_> {
    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn run(&mut self, kind: InputKind, variant: usize, n: u64) -> Result<Outcome, Halt> {
        self.bar.set_message(format!("n = {n}"));
        let Some(problem) = self
            .inputs
            .get(kind, variant, n, || self.stopwatch.pause())?
        else {
            return Ok(Outcome::NoSuchInput);
        };
        let lap = self.stopwatch.time(&problem)?;
        match lap.verdict {
            Verdict::Accepted => {
                let (cpu, idle) = (lap.cpu.as_secs_f64(), lap.idle.as_secs_f64());
                Ok(Outcome::Took(Reading {
                    cpu,
                    idle,
                    load: self.load(&problem, n as f64),
                }))
            }
            verdict if verdict.is_limit() => Ok(Outcome::OverLimit(verdict)),
            verdict => Err(Halt::Doubt(Doubt::Fails { verdict, n })),
        }
    }

    fn load(&self, problem: &Problem, n: f64) -> Load {
        let bytes = problem.input.len();
        // The least time for one item of a pass. Machine code takes many bytes at a time, and so does Python in text.
        let step = match bytes as f64 / n {
            width if self.language.id() == "python" && !(0.5..3.0).contains(&width) => 3e-9,
            width @ 0.5..8.0 => width * 2.5e-11,
            _ => 2e-10,
        };
        if matches!(self.interface.kind, Kind::Object(_))
            && problem.steps(self.interface).len() as f64 >= n / 2.0
        {
            // Half of the calls go through half of what the others have stored.
            Load {
                bytes,
                lowest: Class::NearLinear,
                next_class_takes: step * n * n / 8.0,
            }
        } else {
            Load {
                bytes,
                lowest: Class::Sublinear,
                next_class_takes: step * n,
            }
        }
    }
}
