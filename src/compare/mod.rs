//! Whether an answer is the expected one.

pub mod tokens;

use crate::value::Value;

/// `[compare]` in kata.toml. The default is exact equality.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rules {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    pub unordered: bool,
    pub case_sensitive: bool,
    pub space_change_sensitive: bool,
}

impl Rules {
    pub fn has_tolerance(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    /// Within either tolerance. The relative one is measured against the expected number.
    pub fn close(&self, expected: f64, actual: f64) -> bool {
        if !expected.is_finite() || !actual.is_finite() {
            return expected == actual || (expected.is_nan() && actual.is_nan());
        }
        let allowed = self.absolute.unwrap_or(0.0).max(self.relative.unwrap_or(0.0) * expected.abs());
        (expected - actual).abs() <= allowed
    }

    /// Compares whole answers.
    pub fn accepts(&self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Ok(expected), Value::Ok(actual)) | (Value::Some(expected), Value::Some(actual)) => {
                self.accepts(expected, actual)
            }
            (Value::List(expected), Value::List(actual)) if self.unordered => self.pair_up(expected, actual),
            _ => self.same(expected, actual),
        }
    }

    /// Compares parts of answers, where order counts.
    pub fn same(&self, expected: &Value, actual: &Value) -> bool {
        use Value as V;
        if !self.has_tolerance() {
            return expected == actual;
        }
        match (expected, actual) {
            (V::Float(a), V::Float(b)) => self.close(a.0, b.0),
            (V::List(a), V::List(b)) | (V::Tuple(a), V::Tuple(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.same(a, b))
            }
            (V::Map(a), V::Map(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && self.same(&a.1, &b.1))
            }
            (V::Struct(a), V::Struct(b)) => a.iter().zip(b).all(|(a, b)| self.same(&a.1, &b.1)),
            (V::Variant(a, Some(a_data)), V::Variant(b, Some(b_data))) => a == b && self.same(a_data, b_data),
            (V::Some(a), V::Some(b)) | (V::Ok(a), V::Ok(b)) | (V::Err(a), V::Err(b)) => self.same(a, b),
            _ => expected == actual,
        }
    }

    /// Whether each expected item can have an actual one of its own.
    ///
    /// Sorting settles that for exact items. Under a tolerance, near items may sort apart, so the
    /// ones left over look for a partner along augmenting paths.
    fn pair_up(&self, expected: &[Value], actual: &[Value]) -> bool {
        if expected.len() != actual.len() {
            return false;
        }
        let [expected, actual] = [expected, actual].map(|items| {
            let mut items: Vec<&Value> = items.iter().collect();
            items.sort_unstable();
            items
        });
        if !self.has_tolerance() {
            return expected == actual;
        }
        let fits = |e: usize, a: usize| self.same(expected[e], actual[a]);
        let mut partner_of_actual: Vec<Option<usize>> =
            (0..actual.len()).map(|index| fits(index, index).then_some(index)).collect();
        let mut partner_of_expected = partner_of_actual.clone();
        for single in 0..expected.len() {
            if partner_of_expected[single].is_some() {
                continue;
            }
            let mut reached_from = vec![None; actual.len()];
            let mut pending = vec![single];
            let mut free = None;
            while free.is_none() {
                let Some(e) = pending.pop() else { return false };
                for a in 0..actual.len() {
                    if reached_from[a].is_none() && fits(e, a) {
                        reached_from[a] = Some(e);
                        match partner_of_actual[a] {
                            Some(taken_by) => pending.push(taken_by),
                            None => free = Some(a),
                        }
                    }
                }
            }
            while let Some((a, e)) = free.and_then(|a| Some((a, reached_from[a]?))) {
                partner_of_actual[a] = Some(e);
                free = partner_of_expected[e].replace(a);
            }
        }
        true
    }
}
