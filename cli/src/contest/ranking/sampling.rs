//! How often a program is run, and what time its readings give. The caller runs it and holds the clock.
//!
//! A machine's speed changes from minute to minute, and a kept time may come from another machine. So a program runs in
//! turns with a rival whose time is known, and only the ratio of their readings counts. Turns go on until those that
//! bear out the result outnumber the others by enough, so a quiet machine needs few and a busy one gets more.

use std::collections::BTreeMap;
use std::time::Duration;

use super::order::{NOISE_FLOOR, NOISE_PERCENT, margin};

const FEWEST_TURNS: usize = 3;
const MOST_TURNS: usize = 45;
/// A program that gives no reading in this many turns gets no more.
const MOST_FAILURES: usize = 9;
/// It takes a larger majority to part two programs than to tie them, since a crowd of equals has many chances to be parted.
const MAJORITY_TO_TIE: usize = 6;
const MAJORITY_TO_PART: usize = 7;
/// This one does where little is in doubt: for a tie whose turns are all within [`STEADY`], for times that are
/// [`BEYOND_NOISE`] apart, and past [`USUAL_WALL`].
const SMALL_MAJORITY: usize = 3;
const STEADY: f64 = 1.03;
/// Long readings are steadier, and dearer.
const USUAL_WALL: Duration = Duration::from_secs(5);
/// Past the fewest turns, no more start after this.
const MOST_WALL: Duration = Duration::from_secs(40);
/// Noise never makes one program this many times as slow as its equal, run after run.
const BEYOND_NOISE: f64 = 4.0;

pub struct TimedRun {
    /// `None` if it failed a case this time.
    pub cpu: Option<Duration>,
    pub wall: Duration,
}

/// All the runs of one program.
#[derive(Default)]
pub struct Samples {
    by_turn: BTreeMap<usize, TimedRun>,
    /// Noise adds time far more often than it takes any away.
    pub least: Option<Duration>,
}

impl Samples {
    pub fn add(&mut self, turn: usize, run: TimedRun) {
        self.least = self.least.into_iter().chain(run.cpu).min();
        self.by_turn.insert(turn, run);
    }

    pub fn first(&self) -> Option<Duration> {
        self.by_turn.values().find_map(|run| run.cpu)
    }

    pub fn runs(&self) -> usize {
        self.by_turn.len()
    }

    pub fn failures(&self) -> usize {
        let runs = self.by_turn.values();
        runs.filter(|run| run.cpu.is_none()).count()
    }

    /// Whether it needs another run, with no rival to be timed against.
    pub fn wants_more(&self) -> bool {
        let wall: Duration = self.by_turn.values().map(|run| run.wall).sum();
        self.runs() < FEWEST_TURNS
            || (self.least.is_none() && self.runs() < MOST_FAILURES && wall < USUAL_WALL)
    }
}

/// A time, made such that two are within the margin of a tie when these are within [`NOISE_PERCENT`] of each other.
fn padded(time: Duration) -> f64 {
    (time + NOISE_FLOOR * 100 / NOISE_PERCENT).as_secs_f64()
}

/// How far apart two times are, as a ratio of at least 1.
pub fn distance(a: Duration, b: Duration) -> f64 {
    padded(a.max(b)) / padded(a.min(b))
}

/// The same in margins of a tie, and below zero if `time` is the faster.
fn margins(time: Duration, level: Duration) -> f64 {
    (time.as_secs_f64() - level.as_secs_f64()) / margin(time.min(level)).as_secs_f64()
}

/// A program against a rival, in the turns in which both ran.
pub struct Duel {
    /// The rival's kept time.
    rival: Duration,
    /// The time of the rival's rank.
    level: Duration,
    /// The program's reading and the rival's, from each turn in which both passed.
    readings: Vec<(Duration, Duration)>,
    turns: usize,
    wall: Duration,
}

impl Duel {
    pub fn new(own: &Samples, rivals: &Samples, rival: Duration, level: Duration) -> Self {
        let mut duel = Self {
            rival,
            level,
            readings: Vec::new(),
            turns: 0,
            wall: Duration::ZERO,
        };
        for (turn, own) in &own.by_turn {
            if let Some(rivals) = rivals.by_turn.get(turn) {
                duel.readings.extend(own.cpu.zip(rivals.cpu));
                duel.turns += 1;
                duel.wall += own.wall + rivals.wall;
            }
        }
        duel
    }

    /// The program's time by each turn alone.
    fn by_turn(&self) -> Vec<Duration> {
        let scaled = |&(own, rival)| self.scaled(own, rival);
        self.readings.iter().map(scaled).collect()
    }

    /// The program's time by a low reading of each, which a slow spell can spoil, and by the median turn, which
    /// frequent noise can. `None` before the fewest turns, and if none gave readings.
    pub fn estimates(&self) -> Option<[Duration; 2]> {
        if self.turns < FEWEST_TURNS || self.readings.is_empty() {
            return None;
        }
        let (mut own, mut rival): (Vec<_>, Vec<_>) = self.readings.iter().copied().unzip();
        own.sort();
        rival.sort();
        // Not the very least of many, which may be one lucky run.
        let low = self.readings.len() / 8;
        let by_low = self.scaled(own[low], rival[low]);
        let mut by_turn = self.by_turn();
        by_turn.sort();
        Some([by_low, by_turn[by_turn.len() / 2]])
    }

    /// The estimate that is nearer to a tie, so that it takes both to part the two.
    pub fn time(&self) -> Option<Duration> {
        let [a, b] = self.estimates()?;
        Some(if distance(a, self.level) <= distance(b, self.level) {
            a
        } else {
            b
        })
    }

    pub fn is_over(&self) -> bool {
        if self.turns >= MOST_TURNS || (self.turns >= FEWEST_TURNS && self.wall >= MOST_WALL) {
            return true;
        }
        let Some(time) = self.time() else {
            return self.turns >= MOST_FAILURES;
        };
        let result = margins(time, self.level);
        // A turn may be off by as much as the result is from the edge of a tie. At the very edge either side is right.
        let room = (result.abs() - 1.0).abs().max(0.5);
        let bears_out = |turn: &Duration| (margins(*turn, self.level) - result).abs() <= room;
        let agreeing = self.by_turn().into_iter().filter(bears_out).count();
        let majority = if self.wall >= USUAL_WALL {
            SMALL_MAJORITY
        } else if result.abs() > 1.0 && distance(time, self.level) < BEYOND_NOISE {
            MAJORITY_TO_PART
        } else if self.is_steady() || result.abs() > 1.0 {
            SMALL_MAJORITY
        } else {
            MAJORITY_TO_TIE
        };
        agreeing >= self.readings.len() - agreeing + majority
    }

    fn is_steady(&self) -> bool {
        let times = self.by_turn();
        let spread = times.iter().min().zip(times.iter().max());
        spread.is_some_and(|(&least, &most)| distance(least, most) <= STEADY)
    }

    /// What `own` would have read when the rival read its kept time.
    fn scaled(&self, own: Duration, rival: Duration) -> Duration {
        if own < rival {
            return self.rival.mul_f64(own.div_duration_f64(rival));
        }
        // A tiny reading of the rival's is mostly noise, and must not scale a long one.
        self.rival + (own - rival).mul_f64(padded(self.rival) / padded(rival))
    }
}
