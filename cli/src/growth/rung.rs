//! All the runs at one size.

use std::time::{Duration, Instant};

use kata_judge::internals::verdict::Verdict;

use super::doubt::Halt;
use super::inputs::InputKind;
use super::timer::{Load, Outcome, Pace, Reading, Timer};

/// How many inputs of one kind and size are averaged, since one may be easy by luck.
pub const VARIANTS: usize = 3;

pub struct Rung {
    pub n: u64,
    pub load: Load,
    /// The wall time of drawing an input and running it.
    pub cost: Duration,
    /// By variant. The first is never empty.
    readings: [Vec<Reading>; VARIANTS],
}

/// Noise adds time, so the least is nearest the truth. Among many, the very least may be a clock that lagged.
fn nearly_least(times: impl Iterator<Item = f64>) -> f64 {
    let mut times: Vec<f64> = times.collect();
    times.sort_by(f64::total_cmp);
    times[usize::from(times.len() > 4)]
}

impl Rung {
    pub fn measure(timer: &mut Timer, kind: InputKind, n: u64) -> Result<Outcome<Self>, Halt> {
        let started = Instant::now();
        let first = match timer.run(kind, 0, n)? {
            Outcome::Took(reading) => reading,
            Outcome::OverLimit(verdict) => return Ok(Outcome::OverLimit(verdict)),
            Outcome::NoSuchInput => return Ok(Outcome::NoSuchInput),
        };
        let mut rung = Self {
            n,
            load: first.load,
            cost: started.elapsed(),
            readings: Default::default(),
        };
        rung.readings[0].push(first);
        // A first run pays for the memory that it is the first to touch.
        let limit = if timer.pace == Pace::Cold {
            None
        } else {
            rung.repeat(timer, kind, 0)?
        };
        Ok(limit.map_or(Outcome::Took(rung), Outcome::OverLimit))
    }

    /// Runs it again if there is time. It gives the limit that was passed, if one was.
    pub fn repeat(
        &mut self,
        timer: &mut Timer,
        kind: InputKind,
        variant: usize,
    ) -> Result<Option<Verdict>, Halt> {
        let must_draw = self.readings[variant].is_empty();
        let variant = if must_draw && timer.time_left() < 6 * self.cost {
            0
        } else {
            variant
        };
        if timer.time_left().is_zero() {
            return Ok(None);
        }
        match timer.run(kind, variant, self.n)? {
            Outcome::Took(reading) => self.readings[variant].push(reading),
            Outcome::OverLimit(verdict) => return Ok(Some(verdict)),
            Outcome::NoSuchInput => {}
        }
        Ok(None)
    }

    /// Over the first variant, and those that have run twice.
    fn mean(&self, time: fn(&Reading) -> f64) -> f64 {
        let counted = self
            .readings
            .iter()
            .enumerate()
            .filter(|(variant, runs)| *variant == 0 || runs.len() > 1);
        let times: Vec<f64> = counted
            .map(|(_, runs)| nearly_least(runs.iter().map(time)))
            .collect();
        times.iter().sum::<f64>() / times.len() as f64
    }

    pub fn idle(&self) -> f64 {
        self.mean(|reading| reading.idle)
    }

    /// The entry's seconds, with what every run costs.
    pub fn own(&self) -> f64 {
        self.mean(|reading| reading.cpu) - self.idle()
    }
}
