//! Shares an entry's time among the kinds of input, and repeats the runs until the curves hold still.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use kata_judge::internals::entry::Entry;
use kata_judge::internals::judge::{Judge, Stopwatch};
use kata_judge::internals::language::{BuildError, StartUp};
use kata_judge::internals::verdict::Fault;

use super::curve::{Curve, Dot};
use super::doubt::{Doubt, Halt};
use super::fit::{self, Finding};
use super::inputs::Inputs;
use super::rung::VARIANTS;
use super::series::Series;
use super::timer::{Pace, Timer};

/// With its build and a last run that passes a limit, an entry then takes under 10 s.
pub const USUAL_SECONDS: u32 = 6;
const LONGEST_RUN: Duration = Duration::from_secs(1);
/// Up to so many kinds are all measured in full. Of more, only those that prove slower than the ones before.
const FOLLOWED_KINDS: usize = 4;
const FEWEST_PASSES: usize = 2;
const MOST_PASSES: usize = 12;

pub struct Growth {
    pub finding: Finding,
    /// The curve of the kind that counts, where it stands out of the noise.
    pub dots: Vec<Dot>,
}

impl From<Doubt> for Growth {
    fn from(doubt: Doubt) -> Self {
        Self {
            finding: Err(doubt),
            dots: Vec::new(),
        }
    }
}

/// Measures the entries of one kata, one at a time.
pub struct Meter<'a> {
    judge: &'a Judge,
    inputs: Result<Inputs, Doubt>,
}

impl<'a> Meter<'a> {
    pub fn new(judge: &'a Judge) -> Result<Self, Fault> {
        let inputs = match Inputs::open(judge) {
            Ok(inputs) => Ok(inputs),
            Err(halt) => Err(halt.into_doubt()?),
        };
        Ok(Self { judge, inputs })
    }

    /// Why no entry of this kata can be measured, if none can.
    pub fn obstacle(&self) -> Option<&Doubt> {
        self.inputs.as_ref().err()
    }

    /// For so many `seconds` of wall time at most, once it is built.
    pub fn measure(
        &mut self,
        entry: &Entry,
        seconds: u32,
        bar: &ProgressBar,
    ) -> Result<Growth, Fault> {
        self.try_measure(entry, Duration::from_secs(seconds.into()), bar)
            .or_else(|halt| halt.into_doubt().map(Growth::from))
    }

    fn try_measure(
        &mut self,
        entry: &Entry,
        allowed: Duration,
        bar: &ProgressBar,
    ) -> Result<Growth, Halt> {
        let inputs = self.inputs.as_mut().map_err(|doubt| doubt.clone())?;
        let stopwatch =
            Stopwatch::new(self.judge, entry, LONGEST_RUN).map_err(|error| match error {
                BuildError::Refused(_) => Halt::Doubt(Doubt::DoesNotBuild),
                BuildError::Fault(fault) => fault.into(),
            })?;
        let (language, interface) = (entry.language, &self.judge.kata.interface);
        let is_cold = language.description().start_up == StartUp::Slow && interface.is_program();
        let pace = if is_cold { Pace::Cold } else { Pace::Steady };
        let deadline = Instant::now() + allowed;
        let timer = &mut Timer {
            stopwatch,
            inputs,
            interface,
            language,
            pace,
            deadline,
            bar,
        };
        let mut kinds = choose_kinds(timer)?;
        settle(timer, &mut kinds)?;
        Ok(conclude(&kinds))
    }
}

fn choose_kinds(timer: &mut Timer) -> Result<Vec<Series>, Halt> {
    let kinds = timer.inputs.kinds.clone();
    let followed = if timer.pace == Pace::Cold {
        1
    } else {
        FOLLOWED_KINDS
    };
    let mut chosen: Vec<Series> = Vec::new();
    for (done, &kind) in kinds.iter().enumerate() {
        let (left, waiting) = (timer.time_left(), (kinds.len() - done) as u32);
        if left.is_zero() {
            return Err(Halt::Doubt(Doubt::OutOfTime));
        }
        if let Some(slowest) = chosen.last().filter(|_| kinds.len() > followed)
            && !slowest.is_outdone_by(timer, kind, left / (waiting + 1))?
        {
            continue;
        }
        let mut series = Series::start(timer, kind)?;
        let share = if kinds.len() > followed {
            2
        } else {
            waiting + 1
        };
        series.climb(timer, timer.time_left() / share)?;
        chosen.push(series);
    }
    chosen.drain(..chosen.len().saturating_sub(followed));
    Ok(chosen)
}

/// Goes round all the sizes, so that a slow spell of the machine falls on all alike.
fn settle(timer: &mut Timer, kinds: &mut [Series]) -> Result<(), Halt> {
    for pass in 1..=MOST_PASSES {
        let before: Vec<Curve> = kinds.iter().map(Series::curve).collect();
        for round in 0..2 * VARIANTS {
            for series in &mut *kinds {
                // The last round may have run out of time, or shown that larger sizes are needed.
                series.climb(timer, timer.time_left() / 2)?;
                series.repeat(timer, round / 2)?;
            }
        }
        let holds_still = kinds
            .iter()
            .zip(&before)
            .all(|(series, before)| is_alike(&series.curve(), before));
        if timer.time_left().is_zero() || (pass >= FEWEST_PASSES && holds_still) {
            break;
        }
    }
    Ok(())
}

fn is_alike(now: &Curve, before: &Curve) -> bool {
    let mut pairs = now.points.iter().zip(&before.points);
    now.points.len() == before.points.len()
        && pairs.all(|(now, before)| {
            now.n == before.n && (now.rise - before.rise).abs() < now.rise / 10.0 + now.noise / 2.0
        })
}

fn conclude(kinds: &[Series]) -> Growth {
    let found: Vec<(Curve, Finding)> = kinds
        .iter()
        .map(|series| (series.curve(), series.finding()))
        .collect();
    let counted = fit::worst(&found).map(|index| &found[index]);
    counted.map_or(Doubt::NoSize.into(), |(curve, finding)| Growth {
        finding: finding.clone(),
        dots: curve.dots(),
    })
}
