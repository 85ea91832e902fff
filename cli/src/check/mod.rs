//! Proves a kata sound: its files, its inputs, its solutions and, if asked, its mutants.

mod checker;
mod expected;
mod fill;
pub mod findings;
pub mod folder;
mod inputs;
mod mutants;
mod programs;
mod remembered;
mod solutions;
pub mod soundness;
mod statement;

use std::sync::Arc;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::judge::{Judge, Options, Plan, Test};
use kata_judge::internals::kata::{self, Kata};
use kata_judge::internals::layout;
use kata_judge::internals::root::Root;
use serde_json::Value;

use self::findings::Findings;
use self::remembered::{Remembered, Soundness};
use crate::defaults::tool_file;
use crate::exit::Status;

/// What a check does only when it is asked to.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub fill: bool,
    pub mutants: bool,
}

/// The findings, and the JSON of the mutants if they were tried.
///
/// The outcome is remembered, unless the machine may be to blame or the check was asked for more.
pub fn examine(
    root: &Root,
    id: &str,
    options: Options,
    extras: Extras,
) -> anyhow::Result<(Findings, Option<Value>)> {
    let remembered = Remembered::of(root, id, options.seed);
    let (findings, of_mutants) = examine_afresh(root, id, options, extras)?;
    if let Some(remembered) = remembered
        && findings.soundness() != Soundness::Unchecked
        && !(findings.has_faults() || extras.mutants || extras.fill)
    {
        remembered.keep(findings.soundness());
    }
    Ok((findings, of_mutants))
}

fn examine_afresh(
    root: &Root,
    id: &str,
    options: Options,
    extras: Extras,
) -> anyhow::Result<(Findings, Option<Value>)> {
    let kata =
        Kata::load_unfilled(root, id).inspect_err(|_| folder::explain_load_error(root, id))?;
    let mut judge = Arc::new(Judge::new(kata, options));
    // From here on a fault is taken for the kata's, so the machine's must show now.
    judge.cache.scratch()?;
    let mut findings = Findings::new(&judge.kata, options.reveal);
    if extras.fill && fill::fill(&judge, &mut findings)? {
        judge = Arc::new(Judge::new(Kata::load_unfilled(root, id)?, options));
    }
    folder::check(&judge, &mut findings)?;
    statement::check(&judge.kata, &mut findings)?;
    programs::check(&judge.kata, &mut findings);

    let mut of_mutants = None;
    let unanswered: Vec<_> = judge
        .kata
        .cases
        .iter()
        .filter(|case| !case.problem.has_answer())
        .collect();
    if unanswered.is_empty() {
        inputs::check_written(&judge, &mut findings)?;
        let can_draw = inputs::check_generated(&judge, &mut findings);
        let mut plan = Plan::scored(&judge.kata);
        plan.tests
            .retain(|test| can_draw || *test != Test::Generated);
        let proven = solutions::check(&judge, &plan, &mut findings)?;
        findings.apart_from_results(|findings| solutions::check_starters(&judge, findings))?;
        match proven {
            _ if !extras.mutants => {}
            // A reference that the command carries has run without its compiler, and its mutants cannot.
            Some(proven) => match proven.reference.language.toolchain(&judge.cache) {
                Ok(_) => of_mutants = Some(mutants::check(&judge, &plan, &proven, &mut findings)),
                Err(fault) => findings.fault(&fault.for_tool(&proven.reference.path)),
            },
            None if judge.kata.tools.reference.is_some() => {
                findings.note("no mutant was tried, since the reference must pass first");
            }
            None => {
                let problem =
                    Diagnostic::new("--mutants needs a reference to change").help(format!(
                        "add a right solution as {}, or in another language",
                        tool_file(&judge.kata, layout::REFERENCE)
                    ));
                findings.problem(Status::Invalid, problem);
            }
        }
    } else if !extras.fill {
        findings.problems(
            Status::Invalid,
            unanswered.iter().map(|case| kata::unanswered(case, id)),
        );
    }
    Ok((findings, of_mutants))
}
