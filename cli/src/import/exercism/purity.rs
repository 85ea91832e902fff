//! The signs that an exercise tests something other than a pure function.

use std::collections::BTreeMap;

use kata_judge::internals::text::clip;
use kata_judge::internals::value::Value;

use super::api::Function;
use super::data::{self, Case};

const CONDITION_SIGNS: [&str; 7] = [" == ", " === ", " != ", " !== ", " >= ", " <= ", " && "];

/// Why this case cannot be a call and its answer.
pub fn objection(case: &Case) -> Option<String> {
    let scenario = |name| {
        case.labels()
            .any(|label| label.scenarios.iter().any(|scenario| scenario == name))
    };
    let random = || {
        case.labels()
            .any(|label| label.description.to_lowercase().contains("random"))
    };
    let name = case.label.quoted();
    if scenario("random") || (case.input.is_empty() && random()) {
        return Some(format!("the case {name} has a random answer"));
    }
    if let Some(code) = texts(case.arguments()).find(|text| is_lambda(text)) {
        return Some(format!(
            "the case {name} takes a function, written as {:?}",
            clip(code, 60)
        ));
    }
    if let Some(files) = data::get(&case.input, "files")
        && let Some(file) = texts([files].into_iter()).find(|text| text.ends_with(".txt"))
    {
        return Some(format!(
            "the case {name} reads the file {:?}, which no case holds",
            clip(file, 60)
        ));
    }
    let is_condition = |text: &&str| CONDITION_SIGNS.iter().any(|sign| text.contains(sign));
    let condition = texts(case.expected.iter())
        .find(is_condition)
        .filter(|_| case.input.is_empty())?;
    Some(format!(
        "the case {name} expects no value, but that {:?} holds",
        clip(condition, 60)
    ))
}

/// Whether the case expects no value, but a condition on one of its arguments, such as `moment === moment`.
pub fn expects_condition(case: &Case) -> bool {
    let Ok(Value::Text(text)) = &case.expected else {
        return false;
    };
    let mut sides = CONDITION_SIGNS
        .iter()
        .filter_map(|sign| text.split_once(sign))
        .flat_map(<[&str; 2]>::from);
    sides.any(|side| data::get(&case.input, side.trim()).is_some())
}

/// The line of a case that no function could pass together with the others, and why.
pub fn contradiction(function: &Function) -> Option<(u32, String)> {
    let first = function.calls.first()?.case;
    if function
        .calls
        .iter()
        .all(|call| call.case.expected == Ok(Value::Struct(Vec::new())))
    {
        return Some((
            first.line,
            format!(
                "the cases of `{}` expect nothing but {{}}",
                clip(&first.property, 60)
            ),
        ));
    }
    let mut seen = BTreeMap::new();
    function.calls.iter().find_map(|call| {
        let earlier = *seen.entry(&call.input).or_insert(*call);
        let [one, other] = [earlier, *call].map(|call| call.case.label.quoted());
        let why = || format!("the cases {one} and {other} expect different answers to one input");
        (earlier.answer != call.answer).then(|| (call.case.line, why()))
    })
}

fn texts<'a>(values: impl Iterator<Item = &'a Value>) -> impl Iterator<Item = &'a str> {
    data::everything(values)
        .into_iter()
        .filter_map(|value| match value {
            Value::Text(text) => Some(text.as_str()),
            _ => None,
        })
}

/// `(x, y) -> …`, `(x) => …` or `fn(x) -> …`.
fn is_lambda(text: &str) -> bool {
    let parts = text
        .strip_prefix("fn")
        .unwrap_or(text)
        .strip_prefix('(')
        .and_then(|rest| rest.split_once(')'));
    parts.is_some_and(|(parameters, rest)| {
        let is_name = |name: &str| {
            name.trim()
                .chars()
                .all(|c| c.is_ascii_lowercase() || c == '_')
        };
        parameters.split(',').all(is_name) && (rest.starts_with(" -> ") || rest.starts_with(" => "))
    })
}
