//! `kata check`.

use std::sync::Arc;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::judge::{Judge, Options, Plan, Test};
use kata_judge::internals::kata::{self, Kata};
use kata_judge::internals::root::Root;
use serde_json::Value;

use super::findings::Findings;
use super::{fill, folder, inputs, mutants, programs, solutions, statement};
use crate::output;
use crate::status::Status;

#[derive(Default, clap::Args)]
pub struct Check {
    /// Only this kata
    kata: Option<String>,
    /// Write the reference's answer into each case that has none
    #[arg(long)]
    fill: bool,
    /// The seed of the generated cases [default: KATA_SEED, else 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Show the data of hidden cases
    #[arg(long)]
    reveal: bool,
    /// Also make small changes to the reference, and show those that no case catches
    #[arg(long)]
    mutants: bool,
    /// Print the mutants' results as JSON, and nothing else, on standard output
    #[arg(long, requires = "mutants", requires = "kata")]
    json: bool,
}

impl Check {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        let options = Options::resolve(self.seed, self.reveal)?;
        let ids = self.kata.clone().map_or_else(|| root.kata_ids(), |id| Ok(vec![id]))?;
        if ids.is_empty() {
            output::note("there are no katas yet; start one with `kata new KATA`");
        }
        let check = |id: &String| -> anyhow::Result<Status> {
            let (findings, of_mutants) = self.examine(root, id, options)?;
            let (text, status) = findings.conclude();
            if self.json {
                if status != Status::Fine {
                    output::error(text.plain().trim_end());
                }
                of_mutants.iter().try_for_each(output::json::print)?;
            } else {
                output::text(&text)?;
            }
            Ok(status)
        };
        Ok(ids.iter().map(|id| check(id).unwrap_or_else(|error| Status::report(&error))).max().unwrap_or(Status::Fine))
    }

    /// How the check ends, with no finding printed.
    pub(super) fn quietly(root: &Root, id: &str) -> Status {
        let check = Self::default();
        match Options::resolve(check.seed, check.reveal)
            .map_err(anyhow::Error::from)
            .and_then(|options| check.examine(root, id, options))
        {
            Ok((findings, _)) => findings.conclude().1,
            Err(error) if error.is::<Diagnostic>() => Status::Invalid,
            Err(_) => Status::Unable,
        }
    }

    /// The findings, and the JSON of the mutants if they were tried.
    fn examine(&self, root: &Root, id: &str, options: Options) -> anyhow::Result<(Findings, Option<Value>)> {
        let kata = Kata::load_unfilled(root, id).inspect_err(|_| folder::explain_load_error(root, id))?;
        let mut judge = Arc::new(Judge::new(kata, options));
        // From here on a fault is taken for the kata's, so the machine's must show now.
        judge.cache.scratch()?;
        let mut findings = Findings::new(&judge.kata, options.reveal);
        if self.fill && fill::fill(&judge, &mut findings)? {
            judge = Arc::new(Judge::new(Kata::load_unfilled(root, id)?, options));
        }
        folder::check(&judge, &mut findings)?;
        statement::check(&judge.kata, &mut findings)?;
        programs::check(&judge.kata, &mut findings);

        let mut of_mutants = None;
        let unanswered: Vec<_> = judge.kata.cases.iter().filter(|case| !case.problem.has_answer()).collect();
        if unanswered.is_empty() {
            inputs::check_written(&judge, &mut findings)?;
            let can_draw = inputs::check_generated(&judge, &mut findings);
            let mut plan = Plan::scored(&judge.kata);
            plan.tests.retain(|test| can_draw || *test != Test::Generated);
            let proven = solutions::check(&judge, &plan, &mut findings)?;
            solutions::check_starters(&judge, &mut findings)?;
            match proven {
                _ if !self.mutants => {}
                Some(proven) => of_mutants = Some(mutants::check(&judge, &plan, &proven, &mut findings)),
                None if judge.kata.tools.reference.is_some() => {
                    findings.note("no mutant was tried, since the reference must pass first");
                }
                None => {
                    let problem = Diagnostic::new("--mutants needs a reference to change")
                        .help("add a right solution as private/reference.rs, or in another language");
                    findings.problem(Status::Invalid, problem);
                }
            }
        } else if !self.fill {
            findings.problems(Status::Invalid, unanswered.iter().map(|case| kata::unanswered(case, id)));
        }
        Ok((findings, of_mutants))
    }
}
