//! The times of the entries that passed: the kept ones that still hold, and new ones for the rest.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::time::Instant;

use anyhow::{Context, bail};
use kata_judge::internals::entry::Entry;
use kata_judge::internals::judge::{Goal, Judge, Plan, Until};
use kata_judge::internals::verdict::Verdict;

use super::counted::fault;
use super::graded::RankOptions;
use super::kept::{self, Rule, Timing, TimingStore, Timings};
use super::kept_file::KeptFile;
use super::ladder::{self, Program};
use super::sampling::TimedRun;
use crate::output;

/// Measuring takes far longer than grading, so it is done only where it decides something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Times {
    Needed,
    /// They are given if every entry has a kept one, and otherwise none is.
    IfKept,
}

/// A timing for each entry, in order, and the rule that they were measured by. If they cannot be stored, that is added to `warnings`.
pub fn time(
    judge: &Judge,
    entries: &[&Entry],
    times: Times,
    settings: RankOptions,
    warnings: &mut Vec<String>,
) -> anyhow::Result<(Vec<Timing>, Rule)> {
    let kata = &judge.kata;
    let ids: Vec<String> = entries.iter().map(|entry| kept::program(entry)).collect();
    let conditions = kept::conditions(kata, judge.options.seed)?;
    let of_entries = |timings: &Timings| {
        ids.iter()
            .map(|id| timings.get(id).copied())
            .collect::<Option<Vec<_>>>()
    };
    let recall = |kept: &TimingStore| {
        let measurement = kept.under(&conditions).filter(|_| !settings.fresh)?;
        Some((of_entries(&measurement.programs)?, measurement.rule))
    };
    if entries.is_empty() {
        return Ok((Vec::new(), Rule::FreshStarts));
    }
    if let Some(timings) = recall(&TimingStore::read(kata, settings.fresh)?) {
        return Ok(timings);
    }

    if times == Times::IfKept {
        return Ok((Vec::new(), Rule::FreshStarts));
    }

    // Two rankers at once would disturb each other's readings. The second finds those of the first.
    let _turn = wait_for_turn(judge).map_err(|error| judge.cache.fault(error))?;
    let kept = TimingStore::read(kata, settings.fresh)?;
    if let Some(timings) = recall(&kept) {
        return Ok(timings);
    }
    // Times of the older rule are no measure for a newcomer, so all are then timed anew.
    let earlier = match kept.under(&conditions) {
        Some(measurement) if !settings.fresh && measurement.rule == Rule::FreshStarts => {
            &measurement.programs
        }
        _ => &Timings::new(),
    };
    let timings = measure(
        judge,
        ids.iter().cloned().zip(entries.iter().copied()).collect(),
        earlier,
        settings,
    )?;
    let found = of_entries(&timings).context("an entry was not measured")?;
    if let Err(error) = kept.add(kata, conditions, timings) {
        warnings.push(format!("the next ranking will measure again: {error}"));
    }
    Ok((found, Rule::FreshStarts))
}

fn wait_for_turn(judge: &Judge) -> std::io::Result<File> {
    fs::create_dir_all(judge.cache.dir())?;
    let file = File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(judge.cache.dir().join("timing.lock"))?;
    if file.try_lock().is_err() {
        output::warning(
            "waiting for another ranking that uses this cache; if it was suspended, resume or end it",
        );
        file.lock()?;
    }
    Ok(file)
}

/// The timings of `by_id` alone: those in `earlier` as they are, and the others measured against them.
fn measure(
    judge: &Judge,
    by_id: BTreeMap<String, &Entry>,
    earlier: &Timings,
    settings: RankOptions,
) -> anyhow::Result<Timings> {
    let plan = Plan {
        goal: Goal::Timing,
        until: Until::FirstMiss,
        ..Plan::scored(&judge.kata)
    };
    let entries: Vec<&Entry> = by_id.values().copied().collect();
    let program = |(id, entry): (&String, &&Entry)| Program {
        language: entry.language.id(),
        timing: earlier.get(id).copied(),
    };
    let mut programs: Vec<Program> = by_id.iter().map(program).collect();
    let newcomers = programs.iter().filter(|program| program.timing.is_none());
    let bar = settings.bar("timing", newcomers.count());
    let run = |program: usize| {
        let started = Instant::now();
        let report = judge.grade(entries[program], &plan);
        if let Some(fault) = fault(&report) {
            bail!(
                "cannot rank `{}`, since an entry could not be timed:\n{fault}",
                judge.kata.id
            );
        }
        Ok(TimedRun {
            cpu: (report.verdict() == Verdict::Accepted).then(|| report.cpu()),
            wall: started.elapsed(),
        })
    };
    ladder::add_newcomers(&mut programs, run, || bar.inc(1))?;
    let timed = by_id.into_keys().zip(programs);
    Ok(timed
        .filter_map(|(id, program)| Some((id, program.timing?)))
        .collect())
}
