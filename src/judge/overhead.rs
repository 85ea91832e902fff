//! What the judge's own work on a case costs: the boot, decoding the arguments and encoding the answer.
//!
//! It is measured on an idle entry that the judge writes, in the same language, which takes the
//! expected answer as one more argument and returns it. No code of a contestant's takes part.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::Judge;
use crate::build;
use crate::cache::Key;
use crate::interface::{Field, Function, Interface, Shape, Type};
use crate::kata::{Limits, Problem, Step};
use crate::language::{BuildError, Contract, Job, Language, OtherFiles, Role};
use crate::run::{Calls, LimitedProgram, Overhead, Precision, Worker};
use crate::value::wire;
use crate::verdict::Fault;

/// Two runs of the same decoding differ, and an entry's own types may be slower to fill than the idle entry's.
const TIME_MARGIN: u32 = 2;
const IDLE_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 4 << 30,
    output: 1 << 30,
};

/// Those measured so far, so that all of a language's entries get the same.
#[derive(Default)]
pub struct Allowances(Mutex<HashMap<Measured, Option<Overhead>>>);

/// A language's id, how it is run, and the hash of an input.
type Measured = (&'static str, Precision, String);

pub struct IdleEntry<'a> {
    judge: &'a Judge,
    language: &'static dyn Language,
    precision: Precision,
    build: Build,
}

enum Build {
    NotNeededYet,
    Built(Box<Worker>),
    /// The language cannot express the idle entry. Nothing is excused then.
    Refused,
}

/// A `Result` or `()` cannot be an argument in every language, so its value travels in a list.
fn is_listed(function: &Function) -> bool {
    function.result().is_some() || function.returns.shape == Shape::Unit
}

/// What the idle entry of a kata implements.
pub fn idle_interface(kata: &Interface) -> Interface {
    let functions = kata.functions().iter().enumerate();
    kata.with_functions(functions.map(idle_function).collect())
}

fn idle_function((index, function): (usize, &Function)) -> Function {
    let answer = function.answer().clone();
    let returns = if is_listed(function) {
        Type::plain(Shape::List(Box::new(answer)), "Vec")
    } else {
        answer
    };
    let arguments = function.read_only_parameters().into_iter().enumerate();
    let arguments = arguments.map(|(index, field)| Field {
        name: format!("a{index}").into(),
        ..field
    });
    let parameters = arguments
        .chain([Field {
            name: "answer".into(),
            ty: returns.clone(),
        }])
        .collect();
    Function::new(&format!("idle{index}"), parameters, returns)
}

fn idle_call(step: &Step) -> Vec<u8> {
    let answer: [&[u8]; 2] = match step.expect {
        bytes if !is_listed(step.function) => [&[], bytes],
        [0, ok @ ..] if step.function.result().is_some() => [&[1, 0, 0, 0], ok],
        _ => [&[0; 4], &[]],
    };
    [step.call, answer[0], answer[1]].concat()
}

impl<'a> IdleEntry<'a> {
    pub fn new(judge: &'a Judge, language: &'static dyn Language, precision: Precision) -> Self {
        Self {
            judge,
            language,
            precision,
            build: Build::NotNeededYet,
        }
    }

    /// Whether decoding and encoding this much could be what passes a limit.
    pub fn is_large(&self, problem: &Problem) -> bool {
        problem.size()
            >= if self.language.is_native() {
                8 << 10
            } else {
                256
            }
    }

    /// The most that an entry is excused on this problem, in a series of timed cases. `before_measuring` is called
    /// unless that is known.
    pub fn allowance(
        &mut self,
        problem: &Problem,
        before_measuring: impl FnOnce(),
    ) -> Result<Option<Overhead>, Fault> {
        let (judge, key) = (
            self.judge,
            (
                self.language.id(),
                self.precision,
                Key::new("input").add(&problem.input).hex(),
            ),
        );
        let known = || {
            judge
                .allowances
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(allowance) = known().get(&key) {
            return Ok(*allowance);
        }
        before_measuring();
        let allowance = self
            .measure(problem)?
            .map(|measured| self.with_margin(measured, problem));
        known().insert(key, allowance);
        Ok(allowance)
    }

    /// The same for a case in a new process, where the runtime is cold and has taken no memory yet.
    pub fn allowance_when_cold(&mut self, problem: &Problem) -> Result<Option<Overhead>, Fault> {
        if let Build::Built(worker) = &mut self.build {
            worker.restart();
        }
        Ok(self
            .measure(problem)?
            .map(|measured| self.with_margin(measured, problem)))
    }

    fn with_margin(&self, measured: Overhead, problem: &Problem) -> Overhead {
        let Overhead {
            boot,
            decoding,
            encoding,
            memory,
        } = measured;
        let decoding = match Calls::of(&self.judge.kata.interface) {
            // An object's calls follow each other without a pause, so this is taken off whole, and has no margin.
            Some(Calls::Many) if self.is_large(problem) => decoding,
            // In a small case, only noise would be left.
            Some(Calls::Many) => Duration::ZERO,
            Some(Calls::One) | None => decoding * TIME_MARGIN,
        };
        Overhead {
            boot: boot * TIME_MARGIN,
            decoding,
            encoding: encoding * TIME_MARGIN,
            memory,
        }
    }

    /// What an entry that does nothing takes on this problem.
    pub fn measure(&mut self, problem: &Problem) -> Result<Option<Overhead>, Fault> {
        let interface = &self.judge.kata.interface;
        let Some(calls) = Calls::of(interface) else {
            return Ok(None);
        };
        if let Build::NotNeededYet = self.build {
            self.build = self.built(calls)?;
        }
        let Build::Built(worker) = &mut self.build else {
            return Ok(None);
        };
        let mut input = Vec::new();
        for step in problem.steps(interface) {
            match calls {
                Calls::One => input = idle_call(&step),
                Calls::Many => wire::put_text(&mut input, &idle_call(&step)),
            }
        }
        worker.measure_overhead(&input)
    }

    fn built(&self, calls: Calls) -> Result<Build, Fault> {
        let interface = idle_interface(&self.judge.kata.interface);
        let source = self.language.idle_entry(&interface);
        let job = Job {
            source: &source,
            others: OtherFiles::NONE,
            contract: Contract::plain(&interface),
            role: Role::Entry,
        };
        let program = match build::build(&self.judge.cache, self.language, job, IDLE_LIMITS.memory)
        {
            Ok(program) => program,
            Err(BuildError::Refused(_)) => return Ok(Build::Refused),
            Err(BuildError::Fault(fault)) => return Err(fault),
        };
        Ok(Build::Built(Box::new(Worker::new(
            LimitedProgram::new(program, IDLE_LIMITS, self.precision),
            calls,
            interface.into(),
        ))))
    }
}
