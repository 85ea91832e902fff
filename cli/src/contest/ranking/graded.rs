//! Every entry of one kata, graded on today's cases, and whether it may be ranked.

use std::sync::Arc;

use anyhow::bail;
use indicatif::ProgressBar;
use kata_judge::internals::entry::{self, Entry};
use kata_judge::internals::judge::{Judge, Options};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::layout;
use kata_judge::internals::render::summary;
use kata_judge::internals::root::Root;

use super::class::Class;
use super::counted::{self, GradedEntry};
use crate::contest::entered::{Entered, Ineligible};
use crate::contest::verdicts::Verdicts;
use crate::output;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct RankOptions {
    /// Grade and time the entries anew, instead of using what is stored
    #[arg(long)]
    pub fresh: bool,
    /// The seed of the generated cases [default: KATA_SEED, else 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Whether to draw progress bars: a command does, and by default nothing is printed.
    #[arg(skip = true)]
    pub progress: bool,
}

impl RankOptions {
    pub(super) fn bar(self, doing: &'static str, steps: usize) -> ProgressBar {
        if self.progress {
            output::progress(doing, steps)
        } else {
            ProgressBar::hidden()
        }
    }
}

pub struct GradedEntries {
    pub judge: Arc<Judge>,
    pub verdicts: Arc<Verdicts>,
    /// In the alphabetical order of the names.
    pub entries: Vec<GradedEntry>,
    /// Why some entry that may be ranked has no verdict.
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
}

impl GradedEntries {
    /// Fails if any entry that may be ranked has no verdict: a ranking without it would be wrong.
    pub fn grade(kata: Kata, settings: RankOptions) -> anyhow::Result<Self> {
        let (entered, what) = (Entered::read(&kata)?, format!("`{}`", kata.id));
        refuse(&what, &entered.faults)?;
        let graded = Self::of(kata, entered, settings)?;
        refuse(&what, &graded.faults).map(|()| graded)
    }

    /// Grades what can be graded, and lists the faults.
    pub fn of(kata: Kata, entered: Entered, settings: RankOptions) -> anyhow::Result<Self> {
        let seed = Options::resolve(settings.seed, false)?.seed;
        let verdicts = if settings.fresh {
            Verdicts::fresh(Arc::new(kata), seed)
        } else {
            Verdicts::new(Arc::new(kata), seed)
        };
        let judge = verdicts.judge.clone();
        let Entered {
            entrants,
            mut faults,
            mut warnings,
        } = entered;
        let class = Class::read(&judge.kata.root)?;
        let contenders = entrants.iter().flat_map(|entrant| &entrant.contenders);
        let versions: Vec<&Entry> = contenders.map(|version| &version.entry).collect();
        let bar = settings.bar("grading", versions.len());
        let reports = verdicts.reports(&versions, || bar.inc(1));
        drop(bar);
        warnings.extend(verdicts.warning());

        let (mut entries, mut rest) = (Vec::new(), &reports[..]);
        for entrant in &entrants {
            let own;
            (own, rest) = rest.split_at(entrant.contenders.len());
            let (mut graded, index) = counted::counted(entrant, own);
            if let Some(class) = &class {
                graded.label = class.label(&graded.entry.author, &graded.name);
                if class.shuts_out(&judge.kata, &graded.entry.author, graded.sent) {
                    (graded.ineligible, graded.grade.factor) = (Some(Ineligible::Outsider), 0.0);
                }
            }
            if graded.ineligible.is_none() {
                faults.extend(counted::fault(&own[index]));
            }
            entries.push(graded);
        }
        warnings.extend(summary::confinement_warning(
            &reports.iter().collect::<Vec<_>>(),
        ));
        Ok(Self {
            judge,
            verdicts,
            entries,
            faults,
            warnings,
        })
    }
}

pub fn lacks_private(kata: &Kata) -> bool {
    !kata.dir.join(layout::PRIVATE).is_dir()
}

/// One warning for all of `katas` that would be ranked without their hidden cases.
pub fn private_warning<'a>(katas: impl IntoIterator<Item = &'a Kata>) -> Option<String> {
    let ids: Vec<&str> = katas
        .into_iter()
        .filter(|kata| lacks_private(kata))
        .map(|kata| kata.id.as_str())
        .collect();
    match ids[..] {
        [] => None,
        [id] => Some(format!(
            "katas/{id}/private/ is absent, so only the public cases count"
        )),
        _ => Some(format!(
            "private/ is absent from {}, so only their public cases count",
            ids.join(", ")
        )),
    }
}

/// Fails if something under `submissions/` is in no kata's folder, since it may be somebody's entry.
pub fn refuse_misplaced(root: &Root) -> anyhow::Result<()> {
    let ungradable = entry::outside_katas(root, &root.kata_ids()?);
    refuse(
        "the season",
        &ungradable
            .iter()
            .map(|(file, _)| file.error.to_string())
            .collect::<Vec<_>>(),
    )
}

fn refuse(what: &str, faults: &[String]) -> anyhow::Result<()> {
    const SHOWN: usize = 10;
    if faults.is_empty() {
        return Ok(());
    }
    let rest = if faults.len() > SHOWN {
        format!("\n… and {} more", faults.len() - SHOWN)
    } else {
        String::new()
    };
    bail!(
        "cannot rank {what} while an entry cannot be judged:\n{}{rest}\n\
         help: mend the cause, which `kata check` or `kata doctor` may show. \
         To rank without an entry, start its file's name with `_`",
        faults[..faults.len().min(SHOWN)].join("\n")
    )
}
