//! An entry's runs on one kind of input, at sizes that rise for as long as the runs stay short.

use std::time::{Duration, Instant};

use kata_judge::internals::verdict::Verdict;

use super::curve::{Class, Curve, Point};
use super::doubt::{Doubt, Halt};
use super::fit::{self, Finding};
use super::inputs::InputKind;
use super::rung::Rung;
use super::timer::{Outcome, Pace, Timer};

/// A rise of so many seconds is enough, unless the noise is great.
const ENOUGH: f64 = 0.025;
const LONGEST: f64 = 0.25;
const LARGEST_INPUT: usize = 8 << 20;
/// How many of the largest sizes make the curve.
const POINTS: usize = 8;
/// With fewer visible points than this, more sizes are tried between them.
const WANTED_POINTS: usize = 5;
/// So many runs may pass a limit, in search of the largest size that does not.
const MOST_OVERRUNS: usize = 3;
/// The seconds by which two readings of no work differ.
const CLOCK_NOISE: f64 = 3e-6;
const WARM_UP_NOISE: f64 = 0.015;

pub struct Series {
    kind: InputKind,
    pace: Pace,
    /// Ascending, and never empty.
    rungs: Vec<Rung>,
    /// The largest n that may still be tried.
    ceiling: u64,
    /// The limits that were passed, each at a smaller n than the last.
    overruns: Vec<(u64, Verdict)>,
    is_cut_short: bool,
}

impl Series {
    pub fn start(timer: &mut Timer, kind: InputKind) -> Result<Self, Halt> {
        let n = kind.low.max(1);
        match Rung::measure(timer, kind, n)? {
            Outcome::Took(rung) => {
                let (pace, rungs) = (timer.pace, vec![rung]);
                Ok(Self {
                    kind,
                    pace,
                    rungs,
                    ceiling: kind.high,
                    overruns: Vec::new(),
                    is_cut_short: false,
                })
            }
            Outcome::OverLimit(verdict) => Err(Halt::Doubt(Doubt::Fails { verdict, n })),
            Outcome::NoSuchInput => Err(Halt::Doubt(Doubt::NoSize)),
        }
    }

    fn top(&self) -> &Rung {
        &self.rungs[self.rungs.len() - 1]
    }

    fn point(&self, rung: &Rung) -> Point {
        let base = &self.rungs[0];
        let least = if self.pace == Pace::Cold {
            WARM_UP_NOISE
        } else {
            CLOCK_NOISE
        };
        let noise = least.max(base.own().abs() / 4.0) + rung.idle() / 4.0;
        Point {
            n: rung.n,
            rise: rung.own() - base.own(),
            noise,
        }
    }

    /// A curve that has no class yet may get one from longer runs.
    fn is_high_enough(&self) -> bool {
        let Point { rise, noise, .. } = self.point(self.top());
        self.top().load.bytes > LARGEST_INPUT
            || rise >= LONGEST
            || (rise >= ENOUGH.max(20.0 * noise)
                && (rise >= LONGEST / 2.0 || fit::fit(&self.curve()).is_ok()))
    }

    /// The first of the rungs that make the curve.
    fn first_point(&self) -> usize {
        self.rungs.len().saturating_sub(POINTS).max(1)
    }

    pub fn curve(&self) -> Curve {
        let load = self.top().load;
        Curve {
            smallest_n: self.rungs[0].n,
            points: self.rungs[self.first_point()..]
                .iter()
                .map(|rung| self.point(rung))
                .collect(),
            lowest: load.lowest,
            next_class_takes: load.next_class_takes,
            is_cold: self.pace == Pace::Cold,
        }
    }

    pub fn finding(&self) -> Finding {
        let curve = self.curve();
        match (fit::fit(&curve), self.overruns.last()) {
            (Ok(estimate), _) if estimate.class == Class::Exponential => Ok(estimate),
            (_, Some(&(n, Verdict::TimeLimit))) if curve.top().rise < ENOUGH / 8.0 => {
                Err(Doubt::Jumps { n })
            }
            (Err(Doubt::TooFast { .. } | Doubt::WarmUp { .. }), _) if self.is_cut_short => {
                Err(Doubt::OutOfTime)
            }
            (finding, _) => finding,
        }
    }

    /// The largest size between `above` and `below` that is at most `aim`, else the smallest. Sizes come in eighths
    /// of a doubling, so that entries can share inputs.
    fn size_near(&self, aim: f64, above: u64, below: u64) -> Option<u64> {
        let high = self.kind.high;
        let size =
            |step: i32| ((high as f64 / (f64::from(step) / 8.0).exp2()).round() as u64).min(high);
        let sizes = (0..8 * 64)
            .map(size)
            .skip_while(|&n| n > below)
            .take_while(|&n| n > above);
        sizes.reduce(|larger, n| {
            if larger as f64 <= aim * 1.03 {
                larger
            } else {
                n
            }
        })
    }

    /// One that should take about three times as long as the last.
    fn larger_size(&self) -> Option<u64> {
        if self.is_high_enough() || self.overruns.len() >= MOST_OVERRUNS {
            return None;
        }
        let [before, top] =
            [2, 1].map(|back| self.point(&self.rungs[self.rungs.len().saturating_sub(back)]));
        let n = top.n as f64;
        let factor = if top.rise > top.noise {
            let exponent =
                (top.rise / before.rise.max(before.noise)).ln() / (n / before.n as f64).ln();
            // Near the noise, the exponent may be chance, and small steps would crowd the points.
            let least = if top.rise < 10.0 * top.noise && top.n >= 64 {
                1.7
            } else {
                1.0
            };
            3_f64
                .powf(1.0 / exponent.max(1.0))
                .clamp(least, if self.pace == Pace::Cold { 2.4 } else { 1.7 })
        } else if self.pace == Pace::Cold && self.kind.high >= 1000 {
            4.0
        } else if (8..64).contains(&top.n) {
            // An exponential entry goes from no time to too much among these.
            1.42
        } else {
            2.83
        };
        let halfway = self
            .overruns
            .last()
            .map_or(f64::INFINITY, |&(over, _)| (n * over as f64).sqrt());
        self.size_near((n * factor).min(halfway), top.n, self.ceiling)
    }

    /// If the visible points are few, one in the widest gap over which the time doubles.
    fn size_between(&self) -> Option<u64> {
        let visible = self.curve().visible().len();
        if visible >= WANTED_POINTS {
            return None;
        }
        let gaps = self.rungs.windows(2).rev().take(visible);
        let is_steep = |pair: &&[Rung]| {
            let [low, high] = [&pair[0], &pair[1]].map(|rung| self.point(rung));
            high.rise > 2.0 * low.rise.max(low.noise)
        };
        let gaps = gaps.filter(is_steep).map(|pair| (pair[0].n, pair[1].n));
        let ratio = |&(low, high): &(u64, u64)| high as f64 / low as f64;
        let (low, high) = gaps
            .filter(|(low, high)| high - low > 1)
            .max_by(|a, b| ratio(a).total_cmp(&ratio(b)))?;
        self.size_near((low as f64 * high as f64).sqrt(), low, high - 1)
    }

    /// Adds sizes until there are enough, or until the next might not be done in `allowed`.
    pub fn climb(&mut self, timer: &mut Timer, allowed: Duration) -> Result<(), Halt> {
        let started = Instant::now();
        while let Some(n) = self.larger_size().or_else(|| self.size_between()) {
            if started.elapsed() + self.top().cost * if n > self.top().n { 2 } else { 1 } > allowed
            {
                self.is_cut_short = true;
                return Ok(());
            }
            match Rung::measure(timer, self.kind, n)? {
                Outcome::Took(rung) => self
                    .rungs
                    .insert(self.rungs.partition_point(|lower| lower.n < n), rung),
                Outcome::OverLimit(verdict) => self.end_before(n, Some(verdict))?,
                Outcome::NoSuchInput => self.end_before(n, None)?,
            }
        }
        self.is_cut_short = false;
        Ok(())
    }

    fn end_before(&mut self, n: u64, limit: Option<Verdict>) -> Result<(), Halt> {
        if let Some(verdict) = limit.filter(|_| n == self.rungs[0].n) {
            return Err(Halt::Doubt(Doubt::Fails { verdict, n }));
        }
        self.overruns.extend(limit.map(|verdict| (n, verdict)));
        self.ceiling = n - 1;
        self.rungs.retain(|rung| rung.n < n);
        Ok(())
    }

    /// Runs each size of the curve once more.
    pub fn repeat(&mut self, timer: &mut Timer, variant: usize) -> Result<(), Halt> {
        for index in [0].into_iter().chain(self.first_point()..self.rungs.len()) {
            let rung = &mut self.rungs[index];
            if let Some(verdict) = rung.repeat(timer, self.kind, variant)? {
                let n = rung.n;
                return self.end_before(n, Some(verdict));
            }
            // This variant is a harder input than those that chose the sizes.
            if self.point(&self.rungs[index]).rise > LONGEST {
                self.rungs.truncate(index + 1);
                break;
            }
        }
        Ok(())
    }

    /// Whether another kind is clearly slower, at the largest size that `allowed` and its range permit.
    pub fn is_outdone_by(
        &self,
        timer: &mut Timer,
        other: InputKind,
        allowed: Duration,
    ) -> Result<bool, Halt> {
        let in_range = |rung: &Rung| (other.low..=other.high).contains(&rung.n);
        let affordable = self
            .rungs
            .iter()
            .rposition(|rung| in_range(rung) && rung.cost <= allowed);
        let Some(index) = affordable.filter(|&index| index > 0) else {
            return Ok(true);
        };
        let own = &self.rungs[index];
        let bound = 1.5 * own.own().max(0.0) + self.point(own).noise;
        for _ in 0..2 {
            match timer.run(other, 0, own.n)? {
                Outcome::Took(reading) if reading.cpu - reading.idle <= bound => return Ok(false),
                Outcome::Took(_) => {}
                Outcome::OverLimit(_) | Outcome::NoSuchInput => break,
            }
        }
        Ok(true)
    }
}
