//! The checks on a kata's cases that need no solution: are they valid, distinct and repeatable?

mod output_validator;

use std::collections::{HashMap, HashSet};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::interface::Kind;
use kata_judge::internals::judge::tools::{Checker, Generator, Ruling, Validator};
use kata_judge::internals::judge::{Comparator, GeneratedCase, Judge};
use kata_judge::internals::kata::{Case, Kata, Problem, Step};
use kata_judge::internals::layout;
use kata_judge::internals::text::{count, size};
use kata_judge::internals::value::wire;
use kata_judge::internals::verdict::{Fault, Verdict};

use super::checker;
use super::findings::{Findings, MOST_SHOWN};
use crate::defaults::tool_file;
use crate::exit::Status;

/// How many inputs are drawn a second time, to see that they come out the same.
const REDRAWN: usize = 100;

pub fn check_written(judge: &Judge, findings: &mut Findings) -> Result<(), Diagnostic> {
    let kata = &judge.kata;
    let hidden = kata.cases.iter().filter(|case| case.group.hidden).count();
    findings.fine(format!(
        "{} loaded, {hidden} of them hidden",
        count(kata.cases.len(), "case")
    ));
    check_repeats(judge, findings)?;
    let too_large = kata
        .cases
        .iter()
        .map(|case| Ok(over_output_limit(kata, case, &*case.problem.read()?)));
    findings.problems(
        Status::Failed,
        too_large
            .filter_map(Result::transpose)
            .collect::<Result<Vec<_>, Diagnostic>>()?,
    );

    let file = tool_file(kata, layout::VALIDATOR);
    match Validator::open(judge) {
        Ok(Some(mut validator)) => {
            let objection = |case: &Case, problem: &Problem| {
                if problem.expects_error(&kata.interface) {
                    Ok(None)
                } else {
                    validator.objection(&case.group.id, &problem.input)
                }
            };
            if ask_of_each(kata, findings, objection, |case, why| {
                invalid(kata, case, why)
            }) {
                findings.fine(format!("{file} finds every case valid"));
            }
        }
        Ok(None) => findings.note(format!(
            "there is no {file}, so nothing holds the inputs to the statement's bounds"
        )),
        Err(fault) => findings.fault(&fault),
    }
    let file = kata.tools.name(layout::CHECKER);
    match Checker::open(judge) {
        Ok(Some(mut checker)) => {
            let objection = |_: &Case, problem: &Problem| {
                let steps = problem.steps(&kata.interface);
                let answered = steps.iter().filter(|step| !step.expect.is_empty());
                answered
                    .map(|step| checker.rule(step, step.expect).map(Ruling::objection))
                    .find_map(Result::transpose)
                    .transpose()
            };
            let refused = |case: &Case, why: &str| {
                Diagnostic::new(format!(
                    "{file} refuses the answer that `{}` expects: {why}",
                    case.name
                ))
                .at(case.place())
                .help("mend the answer, or the checker")
            };
            if ask_of_each(kata, findings, objection, refused) {
                findings.fine(format!("{file} accepts every expected answer"));
                checker::try_odd_answers(kata, &mut checker, findings);
            }
        }
        Ok(None) => {}
        Err(fault) => findings.fault(&fault),
    }
    output_validator::check(judge, findings)
}

fn over_output_limit(kata: &Kata, case: &Case, problem: &Problem) -> Option<Diagnostic> {
    let bytes = match kata.interface.kind {
        // An output validator may keep anything in a case's answer.
        _ if kata.tools.output_validator.is_some() => 0,
        Kind::Functions(_) | Kind::Object(_) => problem.expect.bytes().len(),
        Kind::Program => wire::text_of(problem.expect.bytes()).len(),
    } as u64;
    let of_languages = kata
        .language_limits
        .iter()
        .map(|(id, limits)| (format!("limits.{id}"), *limits));
    let mut all = [("limits".to_owned(), kata.limits)]
        .into_iter()
        .chain(of_languages);
    let (table, limits) = all.find(|(_, limits)| bytes > limits.output)?;
    let message = format!(
        "the answer to `{}` takes {bytes} bytes, over the output limit of {}",
        case.name,
        size(limits.output)
    );
    Some(Diagnostic::new(message).at(case.place()).help(format!(
        "raise `output` under [{table}], or shrink the case"
    )))
}

pub fn invalid(kata: &Kata, case: &Case, why: &str) -> Diagnostic {
    let file = kata.tools.name(layout::VALIDATOR);
    Diagnostic::new(format!(
        "{file} finds the case `{}` invalid: {why}",
        case.name
    ))
    .at(case.place())
    .help("mend the input, or the validator")
}

/// Whether a tool had nothing against any case.
fn ask_of_each(
    kata: &Kata,
    findings: &mut Findings,
    mut objection: impl FnMut(&Case, &Problem) -> Result<Option<String>, Fault>,
    problem: impl Fn(&Case, &str) -> Diagnostic,
) -> bool {
    let mut problems = Vec::new();
    let mut objection = |case: &Case| objection(case, &*case.problem.read()?);
    let fault = kata.cases.iter().find_map(|case| match objection(case) {
        Ok(objection) => {
            problems.extend(objection.map(|why| problem(case, findings.about(case, &why))));
            None
        }
        Err(fault) => Some((case, fault)),
    });
    let content = problems.is_empty() && fault.is_none();
    findings.problems(Status::Failed, problems);
    fault.inspect(|(case, fault)| findings.fault_at(case, fault));
    content
}

fn check_repeats(judge: &Judge, findings: &mut Findings) -> Result<(), Diagnostic> {
    let (kata, mut seen, mut counted) = (&judge.kata, HashMap::new(), HashSet::new());
    let (mut repeats, mut conflicts) = (Vec::new(), Vec::new());
    for case in &kata.cases {
        let problem = case.problem.read()?;
        let hash = blake3::hash(&problem.input);
        let first = *seen.entry(hash).or_insert(case);
        // A group's points may rest on cases that it shares with an easier group.
        let has_points = kata
            .worth(&case.group.id)
            .is_some_and(|worth| worth.points > 0.0);
        let is_needed = has_points && counted.insert((hash, &case.group.id));
        if first.name == case.name {
            continue;
        }
        let repeat = format!(
            "repeated input: `{}` has the same input as `{}`",
            case.name, first.name
        );
        if agree(judge, &first.group.id, &*first.problem.read()?, &problem) {
            let help = format!("change or remove it, or the one at {}", first.place());
            repeats
                .extend((!is_needed).then(|| Diagnostic::new(repeat).at(case.place()).help(help)));
        } else {
            let help = format!(
                "no entry can pass both: mend it, or the one at {}",
                first.place()
            );
            conflicts.push(
                Diagnostic::new(format!("{repeat}, but another answer"))
                    .at(case.place())
                    .help(help),
            );
        }
    }
    repeats
        .iter()
        .take(MOST_SHOWN)
        .for_each(|repeat| findings.warning(repeat));
    findings.left_out(repeats.len().saturating_sub(MOST_SHOWN));
    findings.problems(Status::Failed, conflicts);
    Ok(())
}

/// Whether one answer can pass both. Only a checker's author can tell, so with one it is taken for granted.
fn agree(judge: &Judge, group: &str, first: &Problem, second: &Problem) -> bool {
    let interface = &judge.kata.interface;
    let Ok(mut comparator @ (Comparator::Values | Comparator::Tokens)) = Comparator::open(judge)
    else {
        return true;
    };
    let mut agree = |first: &Step, second: &Step| match (first.expect, second.expect) {
        ([], _) | (_, []) => first.expects_error() && second.expects_error(),
        (_, answer) => comparator
            .compare(&judge.kata, group, first, answer.to_vec())
            .map_or(true, |finding| finding.verdict == Verdict::Accepted),
    };
    first
        .steps(interface)
        .iter()
        .zip(&second.steps(interface))
        .all(|(first, second)| agree(first, second))
}

/// Whether there are generated cases to grade with.
pub fn check_generated(judge: &Judge, findings: &mut Findings) -> bool {
    let kata = &judge.kata;
    let file = tool_file(kata, layout::GENERATOR);
    let Some(path) = kata
        .tools
        .generator
        .as_ref()
        .filter(|_| kata.has_generated())
    else {
        if kata.tools.generator.is_none() && kata.tools.reference.is_some() {
            findings.note(format!(
                "there is no {file}, so entries meet the written cases alone"
            ));
        }
        return false;
    };
    let seed = judge.options.seed;
    match judge
        .generated()
        .and_then(|drawn| Ok((drawn.len(), first_unrepeatable(judge, drawn)?)))
    {
        Ok((distinct, None)) => {
            let valid = if kata.tools.validates_inputs() {
                ", all valid"
            } else {
                ""
            };
            let (distinct, draws) = (count(distinct, "distinct input"), kata.generated_count);
            findings.fine(format!(
                "{file} makes {distinct} in {draws} tries with seed {seed}{valid}"
            ));
            return true;
        }
        Ok((_, Some(index))) => {
            let habit = if file.ends_with(".py") {
                "`random` module"
            } else {
                "HashMap or HashSet order"
            };
            let problem = Diagnostic::new(format!(
                "input {index} of seed {seed} is not the same when drawn again"
            ))
            .in_file(kata.root.shown(path))
            .help(format!(
                "take every choice from `rng`: no clock, and no {habit}"
            ));
            findings.problem(Status::Failed, problem);
        }
        Err(fault) => findings.fault(&fault),
    }
    false
}

/// Seeds and shrinking both rest on the same draws giving the same input.
fn first_unrepeatable(judge: &Judge, drawn: &[GeneratedCase]) -> Result<Option<u32>, Fault> {
    let Some(mut generator) = Generator::open(judge)? else {
        return Ok(None);
    };
    for drawn in drawn
        .iter()
        .step_by(drawn.len().div_ceil(REDRAWN).max(1))
        .rev()
    {
        if generator
            .draw(judge.options.seed, drawn.index.into(), None)?
            .1
            != drawn.problem.read()?.input
        {
            return Ok(Some(drawn.index));
        }
    }
    Ok(None)
}
