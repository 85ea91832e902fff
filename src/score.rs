//! How much of a kata an entry got right.

use std::fmt;
use std::iter::Sum;

/// It prints as its cases, `11/12`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub passed: usize,
    pub total: usize,
    /// `None` if the cases that ran are worth no points.
    pub points: Option<Points>,
}

/// It prints as `37.5/100`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Points {
    pub earned: f64,
    /// Above 0.
    pub possible: f64,
}

/// What a group of cases is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    pub points: f64,
    /// The worst case decides. Otherwise each case earns its own part of the points.
    pub all_or_nothing: bool,
}

/// How to read the scores that an output validator gives to the cases of a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The score with which a case earns all of its part. Above 0.
    pub full: f64,
    /// A higher score is the validator's fault. This is over `full` where some cases weigh more than others.
    pub most: f64,
    /// That of an accepted case for which the validator writes none.
    pub default: f64,
}

impl Worth {
    /// What a group earns, given how much of its part each case does. `None` if it is worth nothing.
    pub fn earned(self, shares: &[f64]) -> Option<Points> {
        if self.points <= 0.0 || shares.is_empty() {
            return None;
        }
        let share = if self.all_or_nothing {
            shares.iter().copied().fold(1.0, f64::min)
        } else {
            shares.iter().sum::<f64>() / shares.len() as f64
        };
        // Uneven shares that make up the whole may add up to a hair less.
        let share = if share > 1.0 - 1e-9 { 1.0 } else { share };
        Some(Points {
            earned: self.points * share,
            possible: self.points,
        })
    }
}

impl Score {
    /// From 0 to 1: of the points if there are any, else of the cases.
    pub fn share(self) -> f64 {
        match self.points {
            Some(points) => points.earned / points.possible,
            None => self.passed as f64 / self.total.max(1) as f64,
        }
    }

    /// The share as a whole number to rank by. Equal shares are equal here, however their sums were rounded.
    pub fn merit(self) -> u64 {
        (self.share() * 1e11).round() as u64
    }
}

impl Points {
    /// `amount` to two decimals. Only none of the points reads as 0, and only all of them as all.
    pub fn rounded(self, amount: f64) -> f64 {
        let hundredths = |points: f64| (points * 100.0).round();
        let is_partial = amount > 0.0 && amount < self.possible;
        let shown = hundredths(amount);
        (if is_partial {
            shown.max(1.0).min(hundredths(self.possible) - 1.0)
        } else {
            shown
        }) / 100.0
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        let add = |a: Points, b: Points| Points {
            earned: a.earned + b.earned,
            possible: a.possible + b.possible,
        };
        scores.fold(Self::default(), |a, b| Self {
            passed: a.passed + b.passed,
            total: a.total + b.total,
            points: a.points.into_iter().chain(b.points).reduce(add),
        })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.passed, self.total))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!(
            "{}/{}",
            self.rounded(self.earned),
            self.rounded(self.possible)
        ))
    }
}
