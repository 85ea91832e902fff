//! Finds each new program its rank by time, and moves no other.
//!
//! A rank has a level: the time of the program that began it. A newcomer is timed against a member of the nearest rank.
//! Within the margin of that level it joins the rank, and otherwise it begins one. Since a level never changes, no tie
//! is made or broken among the programs that were there. And since each program meets the same rival, and not the
//! luckiest reading among hundreds, equal ones tie however many they are.
//!
//! Newcomers of about the same time run in the same turns. So they share their rival's runs, and when one of them
//! begins a rank, the others have already met it.

use std::time::Duration;

use super::kept::Timing;
use super::order::margin;
use super::sampling::{Duel, Samples, TimedRun, distance};

/// The first rival is chosen by a rough reading, so it may be of the wrong rank.
const MOST_RIVALS: usize = 3;
/// One run of a rival serves this many newcomers. More would run too long before or after it to meet the same machine.
const MOST_IN_A_TURN: usize = 6;

pub struct Program {
    pub language: &'static str,
    /// `None` until it has been timed.
    pub timing: Option<Timing>,
}

struct Rank {
    level: Duration,
    /// The span of its level and its members' times. No two ranks' spans overlap.
    fastest: Duration,
    slowest: Duration,
    /// Each one's index and time.
    members: Vec<(usize, Duration)>,
}

/// What a newcomer needs before it can be placed.
#[derive(PartialEq)]
enum Need {
    /// Another turn, with this rival if there is one.
    Turn(Option<usize>),
    /// This is its time, on the scale of the kept ones. `None` if it failed every run.
    Nothing(Option<Duration>),
}

/// Times the programs that have no timing, one run at a time, and calls `placed` after each.
pub fn add_newcomers<E>(
    programs: &mut [Program],
    mut run: impl FnMut(usize) -> Result<TimedRun, E>,
    mut placed: impl FnMut(),
) -> Result<(), E> {
    let mut samples: Vec<Samples> = programs.iter().map(|_| Samples::default()).collect();
    let mut turn = 0_usize;
    let mut take_turn = |mut runners: Vec<usize>, samples: &mut [Samples]| {
        turn += 1;
        // None always goes first.
        if turn.is_multiple_of(2) {
            runners.reverse();
        }
        for index in runners {
            samples[index].add(turn, run(index)?);
        }
        Ok(())
    };
    let mut waiting: Vec<usize> = (0..programs.len())
        .filter(|&index| programs[index].timing.is_none())
        .collect();
    for runners in waiting.chunks(MOST_IN_A_TURN) {
        take_turn(runners.to_vec(), &mut samples)?;
    }
    let mut ladder = ranks(programs);
    loop {
        // The fastest go first, so that a rank begins with about its fastest member.
        waiting.sort_by_key(|&index| samples[index].least.unwrap_or(Duration::MAX));
        let Some(&next) = waiting.first() else {
            return Ok(());
        };
        let need_of = |index: usize| need(programs, &ladder, &samples, index);
        match need_of(next) {
            Need::Turn(rival) => {
                let neighbours = waiting.iter().copied().take(MOST_IN_A_TURN);
                let mut runners: Vec<usize> = neighbours
                    .filter(|&index| need_of(index) == Need::Turn(rival))
                    .collect();
                // In the middle, its run is near in time to all the others.
                if let Some(rival) = rival {
                    runners.insert(runners.len() / 2, rival);
                }
                take_turn(runners, &mut samples)?;
            }
            Need::Nothing(time) => {
                // It is kept to the microsecond, and must be placed by what is kept.
                let time = time.map(|time| Duration::from_micros(time.as_micros() as u64));
                programs[next].timing = Some(Timing {
                    cpu_us: time.map(|time| time.as_micros() as u64),
                    level_us: time.map(|time| level_for(&ladder, time).as_micros() as u64),
                    runs: samples[next].runs(),
                    failures: samples[next].failures(),
                });
                ladder = ranks(programs);
                waiting.remove(0);
                placed();
            }
        }
    }
}

/// The fastest first, by the same rule as [`super::order`].
fn ranks(programs: &[Program]) -> Vec<Rank> {
    let mut timed = Vec::new();
    for (index, program) in programs.iter().enumerate() {
        if let Some(timing) = program.timing
            && let (Some(level), Some(time)) = (timing.level(), timing.cpu())
        {
            timed.push((level, time, index));
        }
    }
    timed.sort();
    let mut ranks: Vec<Rank> = Vec::new();
    for (level, time, index) in timed {
        match ranks.last_mut() {
            Some(rank) if is_tie(rank.level, level) => {
                rank.slowest = rank.slowest.max(time);
                rank.members.push((index, time));
            }
            _ => ranks.push(Rank {
                level,
                fastest: level.min(time),
                slowest: level.max(time),
                members: vec![(index, time)],
            }),
        }
    }
    ranks
}

fn is_tie(a: Duration, b: Duration) -> bool {
    a.abs_diff(b) <= margin(a.min(b))
}

fn nearest<'a>(ranks: impl IntoIterator<Item = &'a Rank>, time: Duration) -> Option<&'a Rank> {
    let away = |rank: &Rank| distance(rank.level, time);
    ranks.into_iter().min_by(|a, b| away(a).total_cmp(&away(b)))
}

/// The level of the rank that `time` joins, or else `time` itself. A faster time never gets a lower rank.
fn level_for(ranks: &[Rank], time: Duration) -> Duration {
    let next = ranks.partition_point(|rank| rank.slowest < time);
    if let Some(around) = ranks.get(next).filter(|rank| rank.fastest <= time) {
        return around.level;
    }
    let neighbours = ranks[..next].last().into_iter().chain(ranks.get(next));
    let joined = nearest(neighbours.filter(|rank| is_tie(rank.level, time)), time);
    joined.map_or(time, |rank| rank.level)
}

/// A steady member, in the same language if there is one, since a machine may favour one language over another.
fn rival(programs: &[Program], rank: &Rank, language: &str) -> (usize, Duration) {
    let unfitness = |&(index, time): &(usize, Duration)| {
        let program = &programs[index];
        let is_flaky = program.timing.is_some_and(|timing| timing.failures > 0);
        (
            is_flaky,
            program.language != language,
            time.abs_diff(rank.level),
        )
    };
    rank.members
        .iter()
        .copied()
        .min_by_key(unfitness)
        .expect("a rank has a member")
}

fn need(programs: &[Program], ranks: &[Rank], samples: &[Samples], newcomer: usize) -> Need {
    let own = &samples[newcomer];
    if (ranks.is_empty() || own.least.is_none()) && own.wants_more() {
        return Need::Turn(None);
    }
    if ranks.is_empty() {
        return Need::Nothing(own.least);
    }
    // Later readings must not change its first rival, or it could meet any number of them.
    let Some(mut time) = own.first() else {
        return Need::Nothing(None);
    };
    for attempt in 1..=MOST_RIVALS {
        let Some(rank) = nearest(ranks, time) else {
            break;
        };
        let is_elsewhere =
            |time: Duration| nearest(ranks, time).is_some_and(|other| other.level != rank.level);
        let (rival, rival_time) = rival(programs, rank, programs[newcomer].language);
        let duel = Duel::new(own, &samples[rival], rival_time, rank.level);
        let is_wrong_rival = attempt < MOST_RIVALS
            && duel
                .estimates()
                .is_some_and(|both| both.into_iter().all(is_elsewhere));
        if !is_wrong_rival && !duel.is_over() {
            return Need::Turn(Some(rival));
        }
        time = match duel.time() {
            Some(measured) => measured,
            // The rival no longer passes. One reading is too rough to keep, and an earlier duel's time is better.
            None if attempt == 1 => return Need::Nothing(own.least),
            None => break,
        };
        if !is_elsewhere(time) {
            break;
        }
    }
    Need::Nothing(Some(time))
}

#[cfg(test)]
mod tests;
