//! What an author is told of the first failures of a version, worded in every locale.
//!
//! It is stored apart from the verdicts, since it is large, costs a search for the smallest input, and is seldom read.

use anyhow::bail;
use kata_judge::internals::cache::Key;
use kata_judge::internals::judge::{Goal, Plan, Test};
use kata_judge::internals::render::{Text, failure};
use kata_judge::internals::report::{CaseReport, EntryReport};
use kata_judge::internals::verdict::Verdict;
use serde::{Deserialize, Serialize};

use super::Scope;
use super::grading::{Grading, file_name};
use crate::site::{Locale, html};

/// No more than may pass a limit before the rest are skipped, since they are run again together.
const SHOWN: usize = 3;

/// `None` for a hidden case.
type Details = Option<Explanation>;

#[derive(Serialize, Deserialize)]
struct Explanation {
    /// In each locale.
    html: [String; Locale::ALL.len()],
    line: Option<usize>,
}

pub struct ExplainedFailure {
    /// `None` if no case could run.
    /// Its title in each locale.
    pub case: Option<[String; Locale::ALL.len()]>,
    pub verdict: Verdict,
    details: Details,
}

impl ExplainedFailure {
    /// HTML. `None` for a hidden case.
    pub fn details(&self, locale: Locale) -> Option<&str> {
        Some(&self.details.as_ref()?.html[locale.index()])
    }

    /// The entry's line at which it failed to compile, or crashed.
    pub fn line(&self) -> Option<usize> {
        self.details.as_ref()?.line
    }
}

impl Grading {
    /// Finishes the grading. A failure that has not been explained yet is run again, which never changes its verdict.
    pub fn failures(&mut self) -> anyhow::Result<Vec<ExplainedFailure>> {
        let report = self.finish();
        refuse_unjudged(&report)?;
        let is_built = report.is_built();
        let cases = self.tests.iter().copied().zip(&report.cases);
        let mut failed: Vec<(Test, &CaseReport)> =
            cases.filter(|(_, case)| case.verdict.fails()).collect();
        // As in a terminal, the simplest is the first written case with the entry's verdict, and with a hint if any has one.
        let (kata, verdict) = (&self.verdicts.judge.kata, report.verdict());
        failed.sort_by_key(|(test, case)| {
            let has_hint = matches!(test, Test::Case(index) if kata.cases[*index].hint.is_some());
            (case.group.hidden, case.verdict != verdict, !has_hint)
        });
        failed.truncate(if is_built { SHOWN } else { 1 });
        if failed.is_empty() {
            return Ok(Vec::new());
        }
        let name = match self.scope {
            Scope::Everything => file_name(&self.entry, "failures"),
            Scope::Public => file_name(&self.entry, "public-failures"),
        };
        let (store, key) = (&self.verdicts.store, self.key_of(&failed));
        let details = match store.read::<Vec<Details>>(&name, &key) {
            Some(details) => details,
            None => {
                let details = self.explain(&report, &failed)?;
                if self.verdicts.may_store(&self.tests) {
                    self.verdicts
                        .note_if_unstored(store.write(&name, &key, &details));
                }
                details
            }
        };
        let failure = |((_, case), details): ((Test, &CaseReport), Details)| ExplainedFailure {
            case: is_built.then(|| {
                Locale::ALL.map(|locale| {
                    failure::case_title(&self.verdicts.judge.kata, &case.name, locale)
                })
            }),
            verdict: case.verdict,
            details,
        };
        Ok(failed.into_iter().zip(details).map(failure).collect())
    }

    /// The words name the entry's file, so another author of the same code never gets them.
    fn key_of(&self, failed: &[(Test, &CaseReport)]) -> Key {
        let kata = &self.verdicts.judge.kata;
        let mut key = self.key.clone();
        key.add(format!("{:?} {:?}", self.entry.path, self.entry.encoding));
        for (test, case) in failed {
            key.add(self.verdicts.basis().of_test(*test));
            key.add(format!(
                "{} {} {}",
                case.name, case.verdict, case.group.hidden
            ));
            if let Test::Case(index) = test {
                let translated = Locale::ALL.map(|locale| kata.translated_hint(&case.name, locale));
                key.add(format!("{:?} {translated:?}", kata.cases[*index].hint));
            }
        }
        key
    }

    /// The cases that are not at hand in full are run again together, so that the entry's runtime starts once.
    fn explain(
        &self,
        report: &EntryReport,
        failed: &[(Test, &CaseReport)],
    ) -> anyhow::Result<Vec<Details>> {
        let is_secret = |case: &CaseReport| report.is_built() && case.group.hidden;
        let is_at_hand = |test: &Test, case: &CaseReport| {
            let full = self.misses.get(test);
            self.unbuilt.is_some() || full.is_some_and(|full| full.verdict == case.verdict)
        };
        let mut again = Vec::new();
        for (test, case) in failed {
            if !is_secret(case) && !is_at_hand(test, case) {
                again.push(*test);
            }
        }
        let mut rerun = None;
        if !again.is_empty() {
            refuse_unjudged(rerun.insert(self.run(Plan {
                tests: again.clone(),
                goal: Goal::Feedback,
                ..Plan::default()
            })))?;
        }

        let mut details = Vec::new();
        for &(test, case) in failed {
            if is_secret(case) {
                details.push(None);
                continue;
            }
            let (report, full) = match (&rerun, again.iter().position(|other| *other == test)) {
                (Some(rerun), Some(index)) if report.is_built() => (report, &rerun.cases[index]),
                (Some(rerun), Some(index)) => (rerun, &rerun.cases[index]),
                _ if self.unbuilt.is_some() => (report, case),
                _ => (report, &self.misses[&test]),
            };
            details.push(Some(self.word(report, full, case.verdict)));
        }
        Ok(details)
    }

    /// `verdict` is the one that stands, which `full` may not have repeated.
    fn word(&self, report: &EntryReport, full: &CaseReport, verdict: Verdict) -> Explanation {
        let failure = report.failure.as_ref().or(full.failure.as_ref());
        let line = failure.and_then(|failure| Some(failure.place.as_ref()?.line));
        let html = Locale::ALL.map(|locale| {
            html::text(&if full.verdict == verdict {
                failure::details(&self.verdicts.judge.kata, report, full, locale)
            } else {
                Text::quote(locale.say("failure.not-repeated"), 4)
            })
        });
        Explanation { html, line }
    }
}

pub fn refuse_unjudged(report: &EntryReport) -> anyhow::Result<()> {
    if let Some(case) = report.first_unjudged() {
        bail!(
            "cannot judge {}: {}",
            report.test_name(case),
            report.reason(case)
        );
    }
    Ok(())
}
