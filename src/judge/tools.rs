//! The author's programs, built and confined like entries. Their faults are the kata's.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::pool::both;
use super::tool_source::{Source, ToolKind};
use super::validators::InputValidator;
pub use super::validators::OutputValidator;
use super::{Judge, tool_input, with_path};
use crate::build;
use crate::cause::{Cause, Failure};
use crate::interface::{Kind, Receiver};
use crate::kata::{Expect, GENERATED, Kata, Limits, Problem, Step};
use crate::run::{Outcome, Precision, Run, Runner};
use crate::value::{Value, wire};
use crate::verdict::Fault;

impl ToolKind {
    /// The key of the tool's build, if the kata has the tool.
    pub(super) fn key(self, judge: &Judge) -> Result<Option<String>, Fault> {
        let key = |path: &PathBuf| {
            let source = self.source(&judge.kata, path)?;
            let key = build::key(&judge.cache, source.entry.language, source.job(&judge.kata));
            Ok(key
                .map_err(|fault| fault.for_tool(&source.entry.path))?
                .hex())
        };
        self.path(&judge.kata).map(key).transpose()
    }

    fn open(self, judge: &Judge) -> Result<Option<Tool>, Fault> {
        let Some(path) = self.path(&judge.kata) else {
            return Ok(None);
        };
        let source = self.source(&judge.kata, path)?;
        // Generous, so that a slow machine does not turn a sound kata into a broken one.
        let own = judge.kata.limits_for(source.entry.language.id());
        let limits = Limits {
            time: (5 * own.time).max(Duration::from_secs(5)),
            memory: own.memory.max(1 << 30),
            output: own.output.max(256 << 20),
        };
        let program = build::build(
            &judge.cache,
            source.entry.language,
            source.job(&judge.kata),
            limits.memory,
        )
        .map_err(|error| {
            match error.into_fault(&source.entry.language.file_name(&source.entry.source)) {
                Fault::Broken(message) => Fault::Broken(with_path(&source.entry, &message)),
                other => other.for_tool(&source.entry.path),
            }
        })?;
        Ok(Some(Tool {
            runner: Runner::new(program, &source.interface, limits, Precision::Rough),
            source,
            kata: judge.kata.clone(),
        }))
    }
}

struct Tool {
    source: Source,
    runner: Runner,
    kata: Arc<Kata>,
}

impl Tool {
    fn fault(&self, what: &str) -> Fault {
        Fault::Tool {
            file: self.source.entry.path.display().to_string(),
            said: with_path(&self.source.entry, what),
        }
    }

    fn answer_of(&self, outcome: Outcome) -> Result<Vec<u8>, Fault> {
        match outcome {
            Outcome::Answer(bytes) => Ok(bytes),
            other => Err(self.fault(
                &other
                    .failure()
                    .as_ref()
                    .map(Failure::to_string)
                    .unwrap_or_default(),
            )),
        }
    }

    /// For a tool that returns `Result<(), String>`.
    fn ruling(&self, run: Run) -> Result<Ruling, Fault> {
        let answer = match run.outcome {
            // One that is there with a stub's body is a fault.
            Outcome::Caught(Failure {
                cause: Cause::Unwritten(_),
                place: None,
                ..
            }) => return Ok(Ruling::None),
            outcome => self.answer_of(outcome)?,
        };
        let interface = &self.source.interface;
        match wire::decode(interface, &interface.functions()[0].returns, &answer) {
            Ok(Value::Ok(_)) => Ok(Ruling::Right),
            Ok(Value::Err(_)) => Ok(Ruling::Wrong(crate::text::clip(
                &String::from_utf8_lossy(wire::text_of(&answer[1..])),
                2000,
            ))),
            _ => Err(self.fault("it wrote garbage in place of an answer")),
        }
    }
}

/// What a checker or a validator says.
pub enum Ruling {
    Right,
    Wrong(String),
    /// The checker has no `check_…` for this function.
    None,
}

impl Ruling {
    pub fn objection(self) -> Option<String> {
        if let Self::Wrong(why) = self {
            Some(why)
        } else {
            None
        }
    }
}

/// All that hold an input to the statement's bounds.
pub struct Validator {
    function: Option<Tool>,
    programs: Vec<InputValidator>,
}

pub struct Checker(Tool);
pub struct Generator(Tool);

pub struct SizedInput {
    pub input: Vec<u8>,
    /// How many kinds of input the generator cycles through.
    pub kinds: u64,
    /// The range of its first `rng.size`. `None` if it drew this input without one.
    pub sizes: Option<RangeInclusive<u64>>,
}

/// The reference, behind the validator.
pub struct Oracle {
    reference: Tool,
    validator: Option<Validator>,
}

impl Validator {
    /// `None` if the kata has none. The same goes for the other tools.
    pub fn open(judge: &Judge) -> Result<Option<Self>, Fault> {
        let (function, programs) = (
            ToolKind::Validator.open(judge)?,
            InputValidator::open_all(judge)?,
        );
        Ok(judge
            .kata
            .tools
            .validates_inputs()
            .then_some(Self { function, programs }))
    }

    /// Why the input is out of the statement's bounds, if it is.
    pub fn objection(&mut self, group: &str, input: &[u8]) -> Result<Option<String>, Fault> {
        let ask = |tool: &mut Tool| {
            let run = tool
                .runner
                .call(&tool_input::to_arguments(&tool.kata.interface, input))?;
            tool.ruling(run).map(Ruling::objection)
        };
        let of_programs = self
            .programs
            .iter_mut()
            .map(|program| program.objection(group, input));
        self.function
            .iter_mut()
            .map(ask)
            .chain(of_programs)
            .find_map(Result::transpose)
            .transpose()
    }
}

impl Checker {
    pub fn open(judge: &Judge) -> Result<Option<Self>, Fault> {
        Ok(ToolKind::Checker.open(judge)?.map(Self))
    }

    /// `actual` must be a value of the return type, and so must what the step expects.
    pub fn rule(&mut self, step: &Step, actual: &[u8]) -> Result<Ruling, Fault> {
        let call = [step.call, step.expect, actual].concat();
        let run = match step.function.receiver {
            Receiver::None | Receiver::Makes => self.0.runner.call(&call)?,
            // The case has begun with its constructor.
            Receiver::Reads | Receiver::Changes => self.0.runner.call_again(&call)?,
        };
        self.0.ruling(run)
    }
}

impl Generator {
    pub fn open(judge: &Judge) -> Result<Option<Self>, Fault> {
        Ok(ToolKind::Generator.open(judge)?.map(Self))
    }

    /// See [`Runner::effort`].
    pub(super) fn effort(&self) -> usize {
        self.0.runner.effort()
    }

    /// The draws that were made and the input that came of them: fresh ones, or after `replay`.
    pub fn draw(
        &mut self,
        seed: u64,
        index: u64,
        replay: Option<&[u64]>,
    ) -> Result<(Vec<u64>, Vec<u8>), Fault> {
        let mut request = [
            &seed.to_le_bytes()[..],
            &index.to_le_bytes(),
            &[u8::from(replay.is_some())],
        ]
        .concat();
        if let Some(draws) = replay {
            wire::put_count(&mut request, draws.len());
            draws
                .iter()
                .for_each(|draw| request.extend_from_slice(&draw.to_le_bytes()));
        }
        self.ask(&request)
    }

    /// An input whose first `rng.size` gave `size`, or the nearest that its range has.
    pub fn draw_sized(&mut self, seed: u64, index: u64, size: u64) -> Result<SizedInput, Fault> {
        let request = [
            &seed.to_le_bytes()[..],
            &index.to_le_bytes(),
            &[2],
            &size.to_le_bytes(),
        ]
        .concat();
        let (outline, input) = self.ask(&request)?;
        match outline[..] {
            [kinds] => Ok(SizedInput {
                input,
                kinds,
                sizes: None,
            }),
            [kinds, low, high] => Ok(SizedInput {
                input,
                kinds,
                sizes: Some(low..=high),
            }),
            _ => Err(self.0.fault("it wrote garbage in place of an input")),
        }
    }

    fn ask(&mut self, request: &[u8]) -> Result<(Vec<u64>, Vec<u8>), Fault> {
        let outcome = self.0.runner.call(request)?.outcome;
        let answer = self.0.answer_of(outcome)?;
        let parts = answer.split_first_chunk().and_then(|(count, rest)| {
            rest.split_at_checked(8 * u32::from_le_bytes(*count) as usize)
        });
        let (draws, drawn) =
            parts.ok_or_else(|| self.0.fault("it wrote garbage in place of an input"))?;
        let input =
            tool_input::from_arguments(&self.0.kata.interface, &self.0.source.interface, drawn);
        Ok((
            draws
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u64::from_le_bytes)
                .collect(),
            input.map_err(|why| self.0.fault(&why))?,
        ))
    }
}

impl Oracle {
    pub fn open(judge: &Judge) -> Result<Option<Self>, Fault> {
        let (reference, validator) = both(
            || ToolKind::Reference.open(judge),
            || Validator::open(judge),
        );
        reference?
            .map(|reference| {
                Ok(Self {
                    reference,
                    validator: validator?,
                })
            })
            .transpose()
    }

    /// See [`Runner::effort`].
    pub(super) fn effort(&self) -> usize {
        let validator = self
            .validator
            .iter()
            .flat_map(|validator| &validator.function);
        validator
            .chain([&self.reference])
            .map(|tool| tool.runner.effort())
            .sum()
    }

    /// [`Self::answer_in`] the group of generated inputs.
    pub fn answer(&mut self, input: &[u8]) -> Result<Result<Expect, String>, Fault> {
        self.answer_in(GENERATED, input)
    }

    /// The expected answer, or why the input is not valid. An input that the reference answers
    /// with an error may be invalid: that is what it tests.
    pub fn answer_in(
        &mut self,
        group: &str,
        input: &[u8],
    ) -> Result<Result<Expect, String>, Fault> {
        let objection = self
            .validator
            .as_mut()
            .map_or(Ok(None), |validator| validator.objection(group, input));
        let Some(objection) = objection.transpose() else {
            return Ok(Ok(self.ask_reference(input)?));
        };
        let interface = &self.reference.kata.clone().interface;
        let may_fail = interface
            .functions()
            .iter()
            .any(|function| function.result().is_some());
        let expect = may_fail.then(|| self.ask_reference(input).ok()).flatten();
        let problem = expect.map(|expect| Problem {
            input: input.to_vec(),
            expect,
        });
        let excused = problem
            .filter(|problem| problem.expects_error(interface))
            .map(|problem| problem.expect);
        excused.map_or_else(|| objection.map(Err), |expect| Ok(Ok(expect)))
    }

    /// What a case with this input should expect. The wording of an error is left to each entry.
    fn ask_reference(&mut self, input: &[u8]) -> Result<Expect, Fault> {
        if self.reference.kata.is_interactive {
            return Ok(Expect::empty_text());
        }
        let (outcomes, interface) = (
            self.reference.runner.call(input)?.into_outcomes(),
            &self.reference.source.interface,
        );
        let unanswered = Problem {
            input: input.to_vec(),
            expect: Expect::Missing,
        };
        let mut answers = Vec::new();
        for (step, outcome) in unanswered.steps(interface).iter().zip(outcomes) {
            let expect = self.expectation(step, outcome)?;
            match interface.kind {
                Kind::Functions(_) | Kind::Program => return Ok(expect),
                Kind::Object(_) => wire::put_text(&mut answers, expect.bytes()),
            }
            if step.function.receiver == Receiver::Makes
                && (Step {
                    expect: expect.bytes(),
                    ..*step
                })
                .expects_error()
            {
                break;
            }
        }
        Ok(Expect::Value(answers))
    }

    fn expectation(&self, step: &Step, outcome: Outcome) -> Result<Expect, Fault> {
        let (interface, function) = (step.interface, step.function);
        let answer = match outcome {
            Outcome::Raised(_) if function.result().is_some() => return Ok(Expect::AnyError),
            outcome => self.reference.answer_of(outcome)?,
        };
        match wire::decode(interface, &function.returns, &answer) {
            Ok(Value::Err(error)) if matches!(*error, Value::Text(_) | Value::Unit) => {
                Ok(Expect::AnyError)
            }
            // Windows turns a program's LF into CRLF, which must not become part of what is expected.
            Ok(Value::Text(output)) if cfg!(windows) && interface.is_program() => Ok(
                Expect::Value(wire::into_text(output.replace("\r\n", "\n").into_bytes())),
            ),
            Ok(value) => {
                let mut canonical = Vec::new();
                wire::encode(interface, &function.returns, &value, &mut canonical);
                Ok(Expect::Value(canonical))
            }
            Err(error) => Err(self.reference.fault(&format!("its answer {error}"))),
        }
    }
}
