//! One kata's ranking: its entries, graded, timed and put in order.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use kata_judge::internals::kata::{Kata, RankKey};
use kata_judge::internals::language::Language;
use kata_judge::internals::verdict::Verdict;

use super::class::Class;
use super::counted::GradedEntry;
use super::graded::{GradedEntries, RankOptions};
use super::kept::Rule;
use super::order::{self, Figures, Lead};
use super::timing::{self, Times};
use crate::contest::people::roster::Student;

pub struct Row {
    /// `None` for an entry that may not be ranked.
    pub rank: Option<usize>,
    /// Its rank among the entries in its language.
    pub language_rank: Option<usize>,
    pub graded: GradedEntry,
    pub cpu: Option<Duration>,
    /// The time that it is ranked by.
    level: Option<Duration>,
    /// Whether it passed when it was graded, and failed in some timed run.
    pub flaky: bool,
    pub lead: Option<Lead>,
}

pub struct Ranking {
    pub kata: Arc<Kata>,
    pub seed: u64,
    /// Best first, and those without a rank last.
    pub rows: Vec<Row>,
    pub timed_by: Rule,
    pub warnings: Vec<String>,
}

impl Ranking {
    pub fn of(kata: Kata, settings: RankOptions) -> anyhow::Result<Self> {
        let times = if settings.fresh || keys(&kata).contains(&RankKey::Time) {
            Times::Needed
        } else {
            Times::IfKept
        };
        Self::with(kata, settings, times)
    }

    /// For a caller that reads the grades, and no rank or medal.
    pub fn for_grades(kata: Kata, settings: RankOptions) -> anyhow::Result<Self> {
        Self::with(kata, settings, Times::IfKept)
    }

    fn with(kata: Kata, settings: RankOptions, times: Times) -> anyhow::Result<Self> {
        let GradedEntries {
            judge,
            entries,
            mut warnings,
            ..
        } = GradedEntries::grade(kata, settings)?;
        let row = |graded| Row {
            rank: None,
            language_rank: None,
            graded,
            cpu: None,
            level: None,
            flaky: false,
            lead: None,
        };
        let (mut rows, ineligible): (Vec<Row>, Vec<Row>) = entries
            .into_iter()
            .map(row)
            .partition(|row| row.graded.ineligible.is_none());

        let accepted: Vec<&mut Row> = rows
            .iter_mut()
            .filter(|row| row.graded.verdict == Verdict::Accepted)
            .collect();
        let entries: Vec<_> = accepted.iter().map(|row| &row.graded.entry).collect();
        let (timings, timed_by) = timing::time(&judge, &entries, times, settings, &mut warnings)?;
        if timed_by == Rule::SharedCopy {
            let id = &judge.kata.id;
            warnings
                .push(format!("the kept times of `{id}` are of the older rule. To time anew: kata rank {id} --fresh"));
        }
        for (row, timing) in accepted.into_iter().zip(timings) {
            (row.cpu, row.level) = (timing.cpu(), timing.level());
            row.flaky = timing.failures > 0;
        }

        let keys = keys(&judge.kata);
        for language in languages(&rows) {
            let mut own: Vec<&mut Row> =
                rows.iter_mut().filter(|row| row.is_in(language)).collect();
            for place in order::order(
                &own.iter().map(|row| row.figures()).collect::<Vec<_>>(),
                &keys,
            ) {
                own[place.entry].language_rank = Some(place.rank);
            }
        }
        let places = order::order(&rows.iter().map(Row::figures).collect::<Vec<_>>(), &keys);
        let mut unplaced: Vec<Option<Row>> = rows.into_iter().map(Some).collect();
        let placed = places.iter().filter_map(|place| {
            Some(Row {
                rank: Some(place.rank),
                lead: place.lead,
                ..unplaced[place.entry].take()?
            })
        });
        Ok(Self {
            kata: judge.kata.clone(),
            seed: judge.options.seed,
            rows: placed.chain(ineligible).collect(),
            timed_by,
            warnings,
        })
    }

    /// Those in the class who sent nothing.
    pub fn absent<'a>(&self, class: Option<&'a Class>) -> Vec<&'a Student> {
        match class {
            Some(class) => class.absent(self.rows.iter().map(|row| &row.graded.entry.author)),
            None => Vec::new(),
        }
    }

    pub fn keys(&self) -> Vec<RankKey> {
        keys(&self.kata)
    }

    /// Those of the ranked entries, in the order of each one's best.
    pub fn languages(&self) -> Vec<&'static dyn Language> {
        languages(&self.rows)
    }
}

/// `passed` always comes first, or the shortest file would win without solving anything.
fn keys(kata: &Kata) -> Vec<RankKey> {
    let listed = kata
        .contest
        .as_ref()
        .map_or(&RankKey::DEFAULT[..], |contest| &contest.rank_by);
    [RankKey::Passed]
        .into_iter()
        .chain(listed.iter().copied().filter(|key| *key != RankKey::Passed))
        .collect()
}

fn languages(rows: &[Row]) -> Vec<&'static dyn Language> {
    let mut seen = HashSet::new();
    let ranked = rows.iter().filter(|row| row.graded.ineligible.is_none());
    ranked
        .map(|row| row.graded.entry.language)
        .filter(|language| seen.insert(language.id()))
        .collect()
}

impl Row {
    pub fn is_in(&self, language: &dyn Language) -> bool {
        self.graded.entry.language.id() == language.id()
    }

    pub fn size(&self) -> usize {
        self.graded.entry.size()
    }

    fn figures(&self) -> Figures {
        Figures {
            passed: self.graded.grade.merit(),
            cpu: self.cpu,
            level: self.level,
            size: self.size(),
            sent: self.graded.sent,
        }
    }
}
