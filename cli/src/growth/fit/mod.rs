//! From curves to a class. Nothing here runs a program or reads a clock.

#[cfg(test)]
mod tests;

use std::iter;

use super::curve::{Class, Curve, Estimate, Point};
use super::doubt::Doubt;

pub const FEWEST_POINTS: usize = 3;
/// The exponent is read where n and the time are within these factors of the largest, since lower terms fade there.
const WINDOW: (f64, f64) = (8.5, 50.0);
/// The error of any time, as a share of it.
const ERROR: f64 = 0.08;
/// The standard error that an exponent of up to 2 may have. A steeper one may have more.
const MOST_UNCERTAINTY: f64 = 0.2;
/// No entry is a polynomial of this degree.
const SURELY_EXPONENTIAL: f64 = 8.0;

pub type Finding = Result<Estimate, Doubt>;

impl Point {
    /// The inverse of the variance of its logarithm.
    fn weight(&self) -> f64 {
        1.0 / (ERROR.powi(2) + (self.noise / self.rise / 2.0).powi(2))
    }
}

/// The weighted sum of squares of `value` about its mean.
fn spread(points: &[Point], value: impl Fn(&Point) -> f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| {
        points
            .iter()
            .map(|point| point.weight() * term(value(point)))
            .sum::<f64>()
    };
    let mean = sum(&|value| value) / sum(&|_| 1.0);
    sum(&|value| (value - mean).powi(2))
}

/// The best of a family of curves, by least squares on the logarithms of the times.
struct Model {
    /// Its slope at the largest n, with both scales logarithmic.
    exponent: f64,
    misfit: f64,
}

impl Model {
    /// `shape(k, x)` is the time at the share x of the largest n, up to a factor.
    fn best(smallest_n: u64, points: &[Point], shape: fn(f64, f64) -> f64) -> Self {
        let share = |n: u64| n as f64 / points[points.len() - 1].n as f64;
        let model = |exponent| {
            let rise = |n| {
                (shape(exponent, share(n)) - shape(exponent, share(smallest_n)))
                    .max(f64::MIN_POSITIVE)
            };
            // Any large input leaves the caches colder than the smallest does. That may explain most of the noise.
            let misfit = |cold: f64| {
                cold.powi(2)
                    + spread(points, |point| {
                        ((point.rise - cold * point.noise) / rise(point.n)).ln()
                    })
            };
            Self {
                exponent,
                misfit: [0.0, 0.4, 0.8]
                    .map(misfit)
                    .into_iter()
                    .fold(f64::INFINITY, f64::min),
            }
        };
        let better = |best: Self, next: Self| {
            if next.misfit < best.misfit {
                next
            } else {
                best
            }
        };
        let search = |from: f64, step: f64, count| {
            iter::successors(Some(from * step), |k| Some(k * step))
                .take(count)
                .map(model)
                .fold(model(from), better)
        };
        search(search(0.01, 1.2, 50).exponent / 1.2, 1.004, 92)
    }

    fn power(smallest_n: u64, points: &[Point]) -> Self {
        Self::best(smallest_n, points, |k, x| x.powf(k))
    }

    fn exponential(smallest_n: u64, points: &[Point]) -> Self {
        Self::best(smallest_n, points, |k, x| (k * x).exp())
    }
}

pub fn fit(curve: &Curve) -> Finding {
    let (top, lowest) = (curve.top(), curve.lowest);
    let shape = by_shape(curve);
    // A faint rise may be no more than the cold caches after a large input.
    let is_faint = top.rise < 20.0 * top.noise;
    let is_flat = is_faint && top.rise.max(0.0) + top.noise < curve.next_class_takes;
    match shape {
        Ok(estimate) if estimate.class == lowest => Ok(estimate),
        Ok(_) if is_flat && top.rise > curve.next_class_takes / 4.0 => {
            Err(Doubt::TooFast { n: top.n })
        }
        _ if is_flat => Ok(Estimate {
            class: lowest,
            exponent: if lowest == Class::Sublinear { 0.0 } else { 1.0 },
        }),
        Ok(Estimate { class, exponent }) if class < lowest => Err(Doubt::Scattered { exponent }),
        shape => shape,
    }
}

fn by_shape(curve: &Curve) -> Finding {
    let (visible, top) = (curve.visible(), curve.top());
    let hidden = || {
        if curve.is_cold {
            Doubt::WarmUp { n: top.n }
        } else {
            Doubt::TooFast { n: top.n }
        }
    };
    if visible.len() < FEWEST_POINTS || top.rise < 4.0 * top.noise {
        return Err(hidden());
    }
    let last = |count: usize| &visible[visible.len().saturating_sub(count)..];
    let is_near_top = |point: &&Point| {
        point.n as f64 * WINDOW.0 >= top.n as f64 && point.rise * WINDOW.1 >= top.rise
    };
    let window = last(visible.iter().filter(is_near_top).count().max(4));
    let (power, exponential) = (
        Model::power(curve.smallest_n, window),
        Model::exponential(curve.smallest_n, window),
    );
    let exponent = power.exponent;

    let is_steep = Class::Exponential.exponents().contains(&exponent);
    let is_exponential =
        is_steep && (exponential.misfit < power.misfit || exponent > SURELY_EXPONENTIAL);
    let misfit = if is_exponential {
        exponential.misfit
    } else {
        power.misfit
    };
    let uncertainty =
        spread(window, |point| (point.n as f64).ln()).sqrt().recip() / (exponent / 2.0).max(1.0);
    if uncertainty > MOST_UNCERTAINTY {
        return Err(hidden());
    }
    if uncertainty * (misfit / (window.len() - 2) as f64).sqrt() > MOST_UNCERTAINTY {
        return Err(Doubt::Scattered { exponent });
    }
    if is_exponential {
        return Ok(Estimate {
            class: Class::Exponential,
            exponent: exponential.exponent,
        });
    }

    let powers = [
        Class::Sublinear,
        Class::NearLinear,
        Class::Quadratic,
        Class::Cubic,
    ];
    let class = powers
        .into_iter()
        .find(|class| class.exponents().contains(&exponent));
    let at_the_end = Model::power(curve.smallest_n, last(FEWEST_POINTS)).exponent;
    match class {
        None | Some(Class::Sublinear) if curve.is_cold && exponent < 1.0 => Err(hidden()),
        None => Err(Doubt::NoSuchClass { exponent }),
        Some(class) if at_the_end > 1.2 * class.exponents().end() => Err(Doubt::StillBending {
            exponent: at_the_end,
        }),
        // A few times that happen to be alike do not show that a pass over the input is spared.
        Some(Class::Sublinear)
            if top.rise < 20.0 * top.noise && top.rise > curve.next_class_takes =>
        {
            Err(hidden())
        }
        Some(class) => Ok(Estimate { class, exponent }),
    }
}

/// The index of the kind of input that counts: the one of the worst class, unless one without a class may be worse.
pub fn worst(kinds: &[(Curve, Finding)]) -> Option<usize> {
    let rise = |index: usize| kinds[index].0.top().rise;
    let class = |index: usize| kinds[index].1.as_ref().ok().map(|estimate| estimate.class);
    let order = |a: &usize, b: &usize| {
        class(*a)
            .cmp(&class(*b))
            .then(rise(*a).total_cmp(&rise(*b)))
    };
    let told = (0..kinds.len()).max_by(order)?;
    let Some(worst) = class(told) else {
        return Some(told);
    };
    let may_be_worse = |index: &usize| match &kinds[*index].1 {
        Ok(_) => false,
        Err(_) if worst == Class::Exponential => false,
        Err(Doubt::TooFast { .. } | Doubt::WarmUp { .. }) => {
            worst == Class::Sublinear || rise(*index) > 2.0 * rise(told)
        }
        Err(doubt) => doubt
            .exponent()
            .is_none_or(|exponent| exponent > *worst.exponents().end()),
    };
    (0..kinds.len())
        .filter(may_be_worse)
        .max_by(order)
        .or(Some(told))
}
