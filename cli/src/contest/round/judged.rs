//! A whole round at once, for the commands.

use std::collections::HashSet;
use std::mem;
use std::sync::Arc;

use kata_judge::internals::entry::{self, Entry};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::name;
use kata_judge::internals::verdict::Verdict;

use super::rejudged;
use super::rule::{self, Mark, Row};
use super::schedule::Schedule;
use super::sheet::{Listed, Version, teams, versions};
use crate::contest::offer::round_file::{Round, Scoring};
use crate::contest::verdicts::{self, Verdicts};
use crate::output;

/// A round with every version judged that may count, and nothing hidden.
pub struct Judged {
    pub rows: Vec<Row>,
    /// A sentence for each version whose verdict has ever changed.
    pub rejudged: Vec<String>,
    pub warnings: Vec<String>,
}

impl Judged {
    /// `by_kata` is in the round's order. What has no stored verdict is graded.
    pub fn of(round: &Round, by_kata: &[Arc<Verdicts>], listed: Listed) -> anyhow::Result<Self> {
        let katas: Vec<&Kata> = by_kata.iter().map(|each| &*each.judge.kata).collect();
        let schedule = Schedule::of(round, &katas)?;
        let (mut sheets, mut rejudged, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for verdicts in by_kata {
            let kata = &*verdicts.judge.kata;
            let versions = marked(verdicts, round.scoring)?;
            match rejudged::note(round, kata, &versions) {
                Ok(changes) => rejudged.extend(changes.into_iter().map(|change| change.sentence)),
                Err(error) => warnings.push(format!("{error:#}")),
            }
            warnings.extend(verdicts.warning());
            warnings.extend(never_sent(kata, &versions));
            sheets.push(versions);
        }
        let sheets: Vec<&[Version]> = sheets.iter().map(Vec::as_slice).collect();
        let teams = teams(&katas[0].root, &schedule, &sheets, listed)?;
        Ok(Self {
            rows: rule::rows(round, &teams, None),
            rejudged,
            warnings,
        })
    }
}

/// Under ICPC scoring, a version that follows its author's first accepted one cannot count, and gets no mark.
fn marked(verdicts: &Arc<Verdicts>, scoring: Scoring) -> anyhow::Result<Vec<Version>> {
    let kata = &verdicts.judge.kata;
    let mut versions = versions(kata)?;
    let bar = output::progress("grading", versions.len());
    // In each line, a version is graded only once the one before it has failed.
    let mut lines: Vec<&mut [Version]> = versions
        .chunk_by_mut(|a, b| scoring == Scoring::Icpc && a.file.author == b.file.author)
        .collect();
    while !lines.is_empty() {
        let read = lines
            .iter()
            .map(|line| line[0].file.read(&kata.root, &kata.interface));
        let entries = read.collect::<Result<Vec<Entry>, _>>()?;
        let reports = verdicts.reports(&Vec::from_iter(&entries), || bar.inc(1));
        for (line, report) in mem::take(&mut lines).into_iter().zip(reports) {
            verdicts::refuse_unjudged(&report)?;
            line[0].mark = Some(Mark::of(&report));
            let later = &mut line[1..];
            if report.verdict() == Verdict::Accepted {
                bar.inc(later.len() as u64);
            } else if !later.is_empty() {
                lines.push(later);
            }
        }
    }
    Ok(versions)
}

/// A warning for each entry whose author has no version in the round, such as a file that was placed by hand.
fn never_sent(kata: &Kata, versions: &[Version]) -> Vec<String> {
    let senders: HashSet<String> = versions
        .iter()
        .map(|version| name::fold(&version.file.author))
        .collect();
    let mut warnings = Vec::new();
    for file in entry::find(&kata.root, &kata.id).0 {
        if !senders.contains(&name::fold(&file.author)) {
            warnings.push(format!(
                "{} does not count, since it was not sent during the round; `kata submit --sent TIME` gives a file its time",
                kata.root.shown(&file.path).display()
            ));
        }
    }
    warnings
}
