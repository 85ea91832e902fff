//! `kata check`.

use kata_judge::internals::judge::Options;
use kata_judge::internals::root::Root;

use crate::check::{self, Extras};
use crate::exit::Status;
use crate::output;

#[derive(clap::Args)]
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
        let ids = self
            .kata
            .clone()
            .map_or_else(|| root.kata_ids(), |id| Ok(vec![id]))?;
        if ids.is_empty() {
            output::note("there are no katas yet; start one with `kata new KATA`");
        }
        let extras = Extras {
            fill: self.fill,
            mutants: self.mutants,
        };
        let check = |id: &String| -> anyhow::Result<Status> {
            let (findings, of_mutants) = check::examine(root, id, options, extras)?;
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
        Ok(ids
            .iter()
            .map(|id| check(id).unwrap_or_else(|error| Status::report(&error)))
            .max()
            .unwrap_or(Status::Fine))
    }
}
