//! Tries a kata's checker on answers that its author may not have foreseen.
//!
//! A checker that crashes leaves the entry without a verdict, and then nobody can be ranked.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::judge::tools::{Checker, Ruling};
use kata_judge::internals::kata::{Kata, Step};
use kata_judge::internals::layout;
use kata_judge::internals::render::Notation;
use kata_judge::internals::text::count;
use kata_judge::internals::value::{Real, Value, wire};

use super::findings::Findings;
use crate::defaults::ToolLanguage;
use crate::exit::Status;

const CASES_TRIED: usize = 10;
const ANSWERS_PER_CASE: usize = 60;
/// Each odd answer is a copy of the expected one, so cases with larger answers are passed over.
const LARGEST_ANSWER: usize = 64 << 10;

pub fn try_odd_answers(kata: &Kata, checker: &mut Checker, findings: &mut Findings) {
    let small = kata.cases.iter().filter_map(|case| {
        let problem = case.problem.read().ok()?;
        (1..=LARGEST_ANSWER)
            .contains(&problem.expect.bytes().len())
            .then_some((case, problem))
    });
    let (file, mut tried, mut refused) = (kata.tools.name(layout::CHECKER), 0, 0);
    for (case, problem) in small.take(CASES_TRIED) {
        let steps = problem.steps(&kata.interface);
        let odd = steps
            .iter()
            .rev()
            .flat_map(|step| odd_answers(step).map(move |(odd, bytes)| (step, odd, bytes)));
        for (step, odd, bytes) in odd.take(ANSWERS_PER_CASE) {
            match checker.rule(step, &bytes) {
                Ok(Ruling::None) => {}
                Ok(ruling) => {
                    (tried, refused) = (
                        tried + 1,
                        refused + usize::from(ruling.objection().is_some()),
                    )
                }
                Err(fault) => {
                    let (language, refuse) = if file.ends_with(".py") {
                        (ToolLanguage::Python, "raise a `ValueError`")
                    } else {
                        (ToolLanguage::Rust, "return an `Err`")
                    };
                    let odd = Notation::of_answer(language.language(), step).brief(&odd, 60);
                    let details = format!("the answer {odd}: {fault}");
                    let message = format!(
                        "{file} crashes on an odd answer to `{}`\n{}",
                        case.name,
                        findings.about(case, &details)
                    );
                    let help = format!(
                        "{refuse} for it: an entry that gave this answer would hold up the ranking"
                    );
                    let problem = Diagnostic::new(message).at(case.place()).help(help);
                    return findings
                        .apart_from_results(|findings| findings.problem(Status::Failed, problem));
                }
            }
        }
    }
    if tried > 0 {
        findings.fine(format!(
            "{file} copes with {}, and refuses {refused}",
            count(tried, "empty or odd answer")
        ));
    }
}

/// Values of the return type, each with its wire form.
fn odd_answers<'a>(
    &Step {
        interface,
        function,
        expect,
        ..
    }: &Step<'a>,
) -> impl Iterator<Item = (Value, Vec<u8>)> + use<'a> {
    let decode = move |bytes: &[u8]| wire::decode(interface, &function.returns, bytes).ok();
    let encode = move |value: Value| {
        let mut bytes = Vec::new();
        wire::encode(interface, &function.returns, &value, &mut bytes);
        bytes
    };
    let empty_error = function
        .result()
        .filter(|_| !expect.is_empty())
        .map(|_| vec![1, 0, 0, 0, 0]);
    let all = empty_error.into_iter().chain(
        decode(expect)
            .map(|value| variations(&value))
            .into_iter()
            .flatten()
            .map(encode),
    );
    // Decoding drops what does not fit the type, such as an array of another length.
    all.filter_map(move |bytes| Some((decode(&bytes)?, bytes)))
}

/// Copies of `value` with one thing changed, the emptiest first.
fn variations(value: &Value) -> Vec<Value> {
    let inside = |inner: &Value| variations(inner).into_iter().map(Box::new);
    match value {
        Value::Bool(truth) => vec![Value::Bool(!truth)],
        // Encoding cuts these to the type's width, so -1 is also the largest unsigned number.
        Value::Int(_) | Value::Huge(_) => [0, -1, i32::MAX.into(), i64::MAX.into()]
            .map(Value::Int)
            .into(),
        Value::Float(_) => [0.0, -1.0, f64::INFINITY, f64::NAN]
            .map(|number| Value::Float(Real(number)))
            .into(),
        Value::Char(_) => vec![Value::Char(' '), Value::Char('é')],
        Value::Text(text) => text_variations(text).into_iter().map(Value::Text).collect(),
        Value::List(items) => {
            let longer = items.iter().chain(items.last()).cloned().collect();
            shorter(items)
                .chain([longer])
                .chain(each_changed(items, 1))
                .map(Value::List)
                .collect()
        }
        Value::Set(items) => shorter(items)
            .chain(each_changed(items, 1))
            .map(Value::Set)
            .collect(),
        Value::Map(pairs) => {
            let changed = pairs.first().into_iter().flat_map(|(key, item)| {
                variations(item)
                    .into_iter()
                    .map(|item| [&[(key.clone(), item)], &pairs[1..]].concat())
            });
            shorter(pairs).chain(changed).map(Value::Map).collect()
        }
        Value::Tuple(items) => each_changed(items, usize::MAX).map(Value::Tuple).collect(),
        Value::Struct(fields) => {
            let (names, items): (Vec<_>, Vec<_>) = fields.iter().cloned().unzip();
            let named = |items| Value::Struct(names.iter().cloned().zip(items).collect());
            each_changed(&items, usize::MAX).map(named).collect()
        }
        Value::Variant(name, Some(data)) => inside(data)
            .map(|data| Value::Variant(name.clone(), Some(data)))
            .collect(),
        Value::Some(inner) => [Value::None]
            .into_iter()
            .chain(inside(inner).map(Value::Some))
            .collect(),
        Value::Tree(slots) => {
            let roots = slots.iter().flatten().take(1).flat_map(variations);
            let changed = roots.map(|root| [&[Some(root)], &slots[1..]].concat());
            shorter(slots).chain(changed).map(Value::Tree).collect()
        }
        Value::Ok(inner) => inside(inner).map(Value::Ok).collect(),
        Value::Unit | Value::None | Value::Variant(_, None) | Value::Err(_) => Vec::new(),
    }
}

/// None of the items, and all but the last.
fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    [0, items.len().saturating_sub(1)]
        .into_iter()
        .map(|length| items[..length].to_vec())
}

/// Copies of `items` in which one of the first `most` is changed.
fn each_changed(items: &[Value], most: usize) -> impl Iterator<Item = Vec<Value>> {
    let changes = items.iter().enumerate().take(most);
    let changes =
        changes.flat_map(|(index, item)| variations(item).into_iter().map(move |odd| (index, odd)));
    changes
        .take(ANSWERS_PER_CASE)
        .map(|(index, odd)| [&items[..index], &[odd], &items[index + 1..]].concat())
}

/// A program's output is text too, so these include a missing token and tokens that are bad numbers.
fn text_variations(text: &str) -> Vec<String> {
    let before_last_token = text
        .trim_end()
        .trim_end_matches(|c: char| !c.is_whitespace());
    let after_first_token = text
        .trim_start()
        .trim_start_matches(|c: char| !c.is_whitespace());
    let mut odd = vec![
        String::new(),
        "\n".to_owned(),
        before_last_token.to_owned(),
        text.repeat(2),
    ];
    for token in ["é", "0", "-1", "2147483647", "99999999999999999999"] {
        odd.extend([
            format!("{token}{after_first_token}"),
            format!("{before_last_token}{token}"),
        ]);
    }
    odd.dedup();
    odd
}
