//! A statement's examples.

use crate::kata::{EXAMPLES, Kata};
use crate::report::CaseData;

const MOST: usize = 10;
const WIDTH: usize = 200;

/// Inputs and their answers, with `any_error` for a case that takes any.
pub fn of(kata: &Kata, any_error: &str) -> Vec<(String, String)> {
    let cases = kata.cases.iter().filter(|case| case.group() == EXAMPLES && !case.hidden).take(MOST);
    let example = |data: CaseData| {
        let answer = data.expected(&kata.interface).map_or(any_error.to_owned(), |answer| answer.brief(WIDTH));
        (data.input(&kata.interface).brief(WIDTH), answer)
    };
    cases.map(CaseData::of).map(example).collect()
}
