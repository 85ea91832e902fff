//! The logarithmic axes of a chart of curves, on which a power of n is a straight line.

use super::curve::Dot;
use crate::site::{Locale, Localize};

const MOST_TICKS: usize = 5;

pub struct Scale {
    /// Logarithms to base 10.
    low: f64,
    high: f64,
}

impl Scale {
    /// For n and for milliseconds.
    pub fn both<'a>(dots: impl Iterator<Item = &'a Dot> + Clone) -> [Self; 2] {
        [
            Self::around(dots.clone().map(|dot| dot.n as f64)),
            Self::around(dots.map(|dot| dot.cpu_ms)),
        ]
    }

    /// Wide enough for two ticks.
    fn around(values: impl Iterator<Item = f64>) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values
            .map(f64::log10)
            .fold((f64::INFINITY, f64::NEG_INFINITY), widen);
        let margin = (0.03 * (high - low)).max((0.8 - (high - low)) / 2.0);
        Self {
            low: low - margin,
            high: high + margin,
        }
    }

    /// From 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (value.log10() - self.low) / (self.high - self.low)
    }

    /// Round numbers: 1, 2 and 5 of each power of ten, or fewer.
    pub fn ticks(&self) -> Vec<f64> {
        let of = |digits: &[f64]| -> Vec<f64> {
            let powers =
                (self.low.floor() as i32..=self.high.ceil() as i32).map(|power| 10_f64.powi(power));
            let ticks = powers.flat_map(|power| digits.iter().map(move |digit| digit * power));
            ticks
                .filter(|&tick| (0.0..=1.0).contains(&self.share(tick)))
                .collect()
        };
        let dense = [&[1.0, 2.0, 5.0][..], &[1.0, 3.0]]
            .map(of)
            .into_iter()
            .find(|ticks| ticks.len() <= MOST_TICKS);
        dense.unwrap_or_else(|| {
            let powers = of(&[1.0]);
            powers
                .iter()
                .copied()
                .step_by(powers.len().div_ceil(MOST_TICKS).max(1))
                .collect()
        })
    }
}

/// A tick of n: `500`, `20k`, `1M`, `1e12`.
pub fn size(n: f64) -> String {
    match n {
        ..1e3 => format!("{n}"),
        ..1e6 => format!("{}k", n / 1e3),
        ..1e9 => format!("{}M", n / 1e6),
        _ => format!("{n:.0e}"),
    }
}

/// `25 µs`, `1.5 ms`, `120 ms`.
pub fn time(ms: f64, locale: Locale) -> String {
    let (amount, unit) = if ms < 0.9995 {
        (ms * 1e3, "µs")
    } else {
        (ms, "ms")
    };
    let has_tenths = amount < 9.95 && (amount * 10.0).round() % 10.0 != 0.0;
    format!("{} {unit}", locale.decimal(amount, usize::from(has_tenths)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_range_has_a_few_ticks_and_holds_its_values() {
        for (low, factor) in (0..40)
            .flat_map(|low| (0..60).map(move |factor| (1.3_f64.powi(low), 2_f64.powi(factor))))
        {
            let scale = Scale::around([low, low * factor].into_iter());
            assert!(
                (2..=MOST_TICKS).contains(&scale.ticks().len()),
                "{low} {factor}: {:?}",
                scale.ticks()
            );
            assert!(scale.share(low) > 0.0 && scale.share(low * factor) < 1.0);
        }
    }

    #[test]
    fn labels_are_short() {
        assert_eq!(
            [500.0, 2e4, 1e6, 1e12].map(size),
            ["500", "20k", "1M", "1e12"]
        );
        assert_eq!(
            [0.0253, 1.0, 1.52, 120.4].map(|ms| time(ms, Locale::English)),
            ["25 µs", "1 ms", "1.5 ms", "120 ms"]
        );
    }
}
