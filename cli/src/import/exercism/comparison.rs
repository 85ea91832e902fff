//! How to compare answers. The data has no field for that, so this is guesswork, and says so.

use kata_judge::internals::interface::Shape;
use kata_judge::internals::text::{clip, count};
use kata_judge::internals::value::Value;

use super::api::Function;
use super::{data, names};

/// Numbers with more decimals than this were not rounded for people.
const MAX_ROUNDED: usize = 8;

const ANY_ORDER: [&str; 14] = [
    "any order",
    "arbitrary order",
    "asserting the order",
    "ignore the order",
    "no particular order",
    "order independent",
    "order-independent",
    "regardless of order",
    "unordered",
    "does not matter",
    "doesn't matter",
    "irrelevant",
    "not important",
    "not significant",
];

/// How words start that ask for an order.
const ORDER_WORDS: [&str; 9] = [
    "ordered",
    "ordering",
    "sort",
    "ascend",
    "descend",
    "increas",
    "decreas",
    "alphabetically",
    "path",
];

pub struct Guess {
    /// A line for `[compare]`, unless the rule cannot be written there.
    pub setting: Option<String>,
    /// The function for which a checker holds the rule.
    pub checked: Option<String>,
    /// For the kata's author.
    pub reason: String,
    /// For the statement.
    pub rule: String,
}

/// Each function comes with all that the exercise says about it in words. A kata has one `[compare]` for them all.
pub fn guesses(functions: &[(Function, Vec<&str>)]) -> Vec<Guess> {
    let mut tolerances: Vec<Guess> = functions
        .iter()
        .filter_map(|(function, _)| tolerance(function))
        .collect();
    // As texts, 0.051 comes after 0.0051. So the widest of each setting is first, and stays.
    tolerances.sort_by(|one, other| other.setting.cmp(&one.setting));
    tolerances.dedup_by_key(|guess| Some(guess.setting.as_ref()?.split_once(' ')?.0.to_owned()));

    let reasons: Vec<_> = functions
        .iter()
        .map(|(function, prose)| (function, why_unordered(function, prose)))
        .collect();
    let is_any_list_ordered = reasons
        .iter()
        .any(|(function, reason)| answers_list(function) && reason.is_none());
    let mut orders: Vec<Guess> = Vec::new();
    for (function, reason) in reasons {
        let Some(reason) = reason else { continue };
        if is_any_list_ordered || !answers_list(function) {
            orders.push(by_checker(function, reason));
        } else if orders.iter().all(|earlier| earlier.setting.is_none()) {
            let (setting, rule) = (
                Some("unordered = true".to_owned()),
                "The list may come in any order.".to_owned(),
            );
            orders.push(Guess {
                setting,
                checked: None,
                reason,
                rule,
            });
        }
    }
    tolerances.into_iter().chain(orders).collect()
}

/// Frees the order of one function's lists. The checker has no tolerance, so it cannot do that for floats.
fn by_checker(function: &Function, reason: String) -> Guess {
    let name = function.name;
    if answers_floats(function) {
        return Guess {
            setting: None,
            checked: None,
            reason: format!(
                "the lists of `{name}` keep their order, though {reason}; to free it, add a checker"
            ),
            rule: format!(
                "The lists in the answer of `{name}` must have the order that the cases show."
            ),
        };
    }
    Guess {
        setting: None,
        checked: Some(name.to_owned()),
        reason: format!(
            "guessed that the lists of `{name}` may come in any order, and wrote a checker: {reason}"
        ),
        rule: format!(
            "The lists in the answer of `{name}` may come in any order, except a list within a list."
        ),
    }
}

fn answers_floats(function: &Function) -> bool {
    function
        .interface
        .reachable([function.returns])
        .iter()
        .any(|ty| ty.shape == Shape::F64)
}

fn answers_list(function: &Function) -> bool {
    let mut answer = function.returns;
    while let Shape::Option(inner) | Shape::Result(inner, _) = &answer.shape {
        answer = inner;
    }
    matches!(answer.shape, Shape::List(_))
}

fn tolerance(function: &Function) -> Option<Guess> {
    if !answers_floats(function) {
        return None;
    }
    let answers = data::everything(
        function
            .calls
            .iter()
            .filter_map(|call| call.case.expected.as_ref().ok()),
    );
    // Halves, quarters and eighths are short because they are exact.
    let decimals = |answer: &&Value| match answer {
        Value::Float(number) => Some((
            number.0.to_string().split_once('.')?.1.len(),
            (number.0 * 8.0).fract() == 0.0,
        )),
        _ => None,
    };
    let (decimals, exact): (Vec<usize>, Vec<bool>) = answers.iter().filter_map(decimals).unzip();
    Some(match decimals.into_iter().max() {
        Some(most @ ..=MAX_ROUNDED) if exact.contains(&false) => {
            // A little over half of the last place, which takes a tie rounded either way.
            let allowed = format!("0.{}51", "0".repeat(most));
            Guess {
                setting: Some(format!("float_absolute_tolerance = {allowed}")),
                checked: None,
                reason: format!("the answers look rounded to {}", count(most, "decimal")),
                rule: format!("A number may differ from the expected one by up to {allowed}."),
            }
        }
        _ => Guess {
            setting: Some("float_tolerance = 1e-9".to_owned()),
            checked: None,
            reason: "the answers have floats".to_owned(),
            rule: "A number may have an absolute or relative error of up to 1e-9.".to_owned(),
        },
    })
}

/// The sign that the lists in a function's answer may come in any order.
fn why_unordered(function: &Function, prose: &[&str]) -> Option<String> {
    function
        .interface
        .reachable([function.returns])
        .iter()
        .find(|ty| matches!(ty.shape, Shape::List(_)))?;
    if names::words(function.name)
        .iter()
        .any(|word| word.starts_with("sort") || word.starts_with("order"))
    {
        return None;
    }
    let is_set = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()) == "set";
    let reason = match prose.iter().find_map(|text| frees_order(text)) {
        Some(sentence) => format!("the exercise says {:?}", clip(&sentence, 160)),
        None if function
            .parameters
            .iter()
            .any(|parameter| is_set(&parameter.name)) =>
        {
            "it works on sets".to_owned()
        }
        None => format!(
            "{}, and the exercise asks for no order",
            collects(function, prose)?
        ),
    };
    Some(reason)
}

/// The sign that the answer is a collection of things found, if the exercise asks for no order.
fn collects(function: &Function, prose: &[&str]) -> Option<&'static str> {
    let prose = prose.join(" ").to_lowercase();
    let words: Vec<&str> = prose
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    // A story may speak of order in passing. A demand reads "in order", "in the same order" or "order of".
    let asks_for_order = words.iter().enumerate().any(|(at, word)| {
        let is_demand =
            || words[at.saturating_sub(4)..at].contains(&"in") || words.get(at + 1) == Some(&"of");
        (*word == "order" && is_demand()) || ORDER_WORDS.iter().any(|start| word.starts_with(start))
    });
    if asks_for_order || answers_item_by_item(function) {
        return None;
    }
    if words
        .windows(2)
        .any(|pair| matches!(pair, ["find" | "list" | "return", "all" | "every"]))
    {
        return Some("it finds all that fit");
    }
    let is_search = ["find", "best"].contains(&names::words(function.name)[0].as_str());
    is_search.then_some("it is a search")
}

/// Whether every answer is as long as a list among its arguments, as with the rows of a grid.
fn answers_item_by_item(function: &Function) -> bool {
    function.calls.iter().all(|call| {
        let Ok(Value::List(answer)) = &call.case.expected else {
            return call.case.expected.is_err();
        };
        call.case
            .arguments()
            .any(|argument| matches!(argument, Value::List(items) if items.len() == answer.len()))
    })
}

/// The first sentence which says that order is free, unless it speaks of the input.
fn frees_order(text: &str) -> Option<String> {
    let sentences = text
        .split("\n\n")
        .flat_map(|paragraph| paragraph.split(['.', '!', '?']));
    sentences
        .map(|sentence| sentence.split_whitespace().collect::<Vec<_>>().join(" "))
        .find(|sentence| {
            let sentence = sentence.to_lowercase();
            let says = |phrases: &[&str]| phrases.iter().any(|phrase| sentence.contains(phrase));
            let of_input = says(&["input", "given", "arrive"])
                && !says(&["return", "result", "output", "expected"]);
            says(&["order", "before or after"]) && says(&ANY_ORDER) && !of_input
        })
}
