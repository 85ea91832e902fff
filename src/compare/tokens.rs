//! A program's output, compared token by token as the ICPC default validator does.

use std::ops::Range;

use super::Rules;

/// The first pair of pieces that differ, as ranges of bytes. A missing piece is an empty range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: Range<usize>,
    pub actual: Range<usize>,
    /// The pieces are runs of white space, and not tokens.
    pub in_space: bool,
}

/// C's `isspace`, which unlike Rust's has the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// `output` with LF for each CRLF, which is how programs on Windows end their lines.
pub fn with_unix_line_ends(output: &[u8]) -> Vec<u8> {
    let is_kept = |&index: &usize| !output[index..].starts_with(b"\r\n");
    (0..output.len())
        .filter(is_kept)
        .map(|index| output[index])
        .collect()
}

fn run(text: &[u8], start: usize, of_space: bool) -> Range<usize> {
    start
        ..start
            + text[start..]
                .iter()
                .take_while(|&&byte| is_space(byte) == of_space)
                .count()
}

/// A decimal number with an optional exponent. `inf`, `nan` and hexadecimal are words.
pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token)
        .ok()?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn same_token(rules: &Rules, expected: &[u8], actual: &[u8]) -> bool {
    if expected == actual {
        return true;
    }
    match number(expected).filter(|_| rules.has_tolerance()) {
        Some(expected) => number(actual).is_some_and(|actual| rules.close(expected, actual)),
        None => !rules.case_sensitive && expected.eq_ignore_ascii_case(actual),
    }
}

pub fn first_difference(rules: &Rules, expected: &[u8], actual: &[u8]) -> Option<Difference> {
    let mut ends = (0, 0);
    while ends != (expected.len(), actual.len()) {
        for in_space in [true, false] {
            let (e, a) = (
                run(expected, ends.0, in_space),
                run(actual, ends.1, in_space),
            );
            let pieces = (&expected[e.clone()], &actual[a.clone()]);
            let same = if in_space {
                !rules.space_change_sensitive || pieces.0 == pieces.1
            } else {
                same_token(rules, pieces.0, pieces.1)
            };
            if !same {
                return Some(Difference {
                    expected: e,
                    actual: a,
                    in_space,
                });
            }
            ends = (e.end, a.end);
        }
    }
    None
}
