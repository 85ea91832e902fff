//! Generated inputs and the reference's answers to them, made once for all entries.

use std::collections::HashSet;

use super::Judge;
use super::pool::both;
use super::tool_source::ToolKind;
use super::tools::{Generator, Oracle};
use super::validators::InputValidator;
use crate::cache::Key;
use crate::folder::layout;
use crate::kata::{Expect, GENERATED, Problem, Step, StoredProblem};
use crate::value::{Value, wire};
use crate::verdict::Fault;

#[derive(Clone, Debug)]
pub struct GeneratedCase {
    /// Which of the seed's inputs it is.
    pub index: u32,
    pub problem: StoredProblem,
}

/// The tools that make a case.
pub(super) struct CaseSource {
    pub generator: Generator,
    pub oracle: Oracle,
}

impl CaseSource {
    pub fn open(judge: &Judge) -> Result<Self, Fault> {
        let absent = || Fault::Broken("this kata has no generator, or no reference".to_owned());
        let (generator, oracle) = both(|| Generator::open(judge), || Oracle::open(judge));
        Ok(Self {
            generator: generator?.ok_or_else(absent)?,
            oracle: oracle?.ok_or_else(absent)?,
        })
    }
}

pub(super) fn draw_all(judge: &Judge) -> Result<Vec<GeneratedCase>, Fault> {
    let mut key = Key::new("generated");
    key.add(judge.options.seed.to_le_bytes())
        .add(judge.kata.generated_count.to_string());
    for kind in [
        ToolKind::Generator,
        ToolKind::Reference,
        ToolKind::Validator,
    ] {
        key.add(kind.key(judge)?.unwrap_or_default());
    }
    key.add(InputValidator::key_of_all(judge, GENERATED)?)
        .add([u8::from(judge.kata.is_interactive)]);
    let stored = judge
        .cache
        .bytes(&key, || draw_afresh(judge).map(|drawn| store(&drawn)))?;
    load(&stored).ok_or_else(|| {
        Fault::Broken("the cached generated cases changed while they were read".to_owned())
    })
}

fn draw_afresh(judge: &Judge) -> Result<Vec<(u32, Problem)>, Fault> {
    let (kata, seed) = (&judge.kata, judge.options.seed);
    let mut source = CaseSource::open(judge)?;
    let mut seen = HashSet::new();
    let mut drawn = Vec::new();
    for index in 0..kata.generated_count as u32 {
        let (_, input) = source.generator.draw(seed, index.into(), None)?;
        if !seen.insert(Key::new("input").add(&input).hex()) {
            continue;
        }
        let context = |problem: String| {
            let unanswered = Problem {
                input: input.clone(),
                expect: Expect::Missing,
            };
            let describe = |step: &Step| match kata.interface.functions() {
                [] | [_] => Value::Struct(step.arguments()).brief(300),
                _ => format!("{} {}", step.function.name, step.input().brief(100)),
            };
            let calls: Vec<String> = unanswered
                .steps(&kata.interface)
                .iter()
                .take(20)
                .map(describe)
                .collect();
            Fault::Broken(format!(
                "{problem}\ninput {index} of seed {seed}: {}",
                calls.join("; ")
            ))
        };
        match source.oracle.answer(&input) {
            Ok(Ok(expect)) => {
                // Nothing follows a constructor that fails.
                let problem = Problem { input, expect };
                drawn.push((
                    index,
                    problem.up_to(&kata.interface, problem.steps(&kata.interface).len() - 1),
                ));
            }
            Ok(Err(objection)) => {
                let [generator, validator] =
                    [layout::GENERATOR, layout::VALIDATOR].map(|part| kata.tools.name(part));
                let generator = format!("katas/{}/{generator}", kata.id);
                return Err(context(format!(
                    "{generator} drew an input that {validator} refuses: {objection}"
                )));
            }
            Err(fault) => return Err(context(fault.to_string())),
        }
    }
    drawn.sort_by_key(|(_, problem)| problem.input.len());
    Ok(drawn)
}

/// No value is encoded in zero bytes, so that can stand for any error.
fn store(drawn: &[(u32, Problem)]) -> Vec<u8> {
    let mut out = Vec::new();
    for (index, Problem { input, expect }) in drawn {
        wire::put_text(&mut out, &index.to_le_bytes());
        wire::put_text(&mut out, input);
        wire::put_text(&mut out, expect.bytes());
    }
    out
}

fn load(bytes: &[u8]) -> Option<Vec<GeneratedCase>> {
    let case = |&[index, input, answer]: &[&[u8]; 3]| {
        let expect = if answer.is_empty() {
            Expect::AnyError
        } else {
            Expect::Value(answer.to_vec())
        };
        let problem = Problem {
            input: input.to_vec(),
            expect,
        }
        .into();
        Some(GeneratedCase {
            index: u32::from_le_bytes(index.try_into().ok()?),
            problem,
        })
    };
    Vec::from_iter(wire::parts(bytes))
        .as_chunks()
        .0
        .iter()
        .map(case)
        .collect()
}
