//! Cases that are sequences of operations, read as the calls of one object.
//!
//! Each operation becomes a [`Case`] of its own, with the method as its property, so that its types
//! are inferred like those of a function. One that answers nothing expects [`Value::Unit`].

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use kata_judge::internals::text::clip;
use kata_judge::internals::value::Value;

use super::Refusal;
use super::data::{self, Case, Label, Object};

pub const CONSTRUCTOR: &str = "new";
/// The keys under which an operation has its name.
const NAME_KEYS: [&str; 2] = ["operation", "command"];
const EXPECTED: &str = "expected";
const SHOULD_SUCCEED: &str = "should_succeed";

pub struct Sequences {
    /// The calls of each case, from its constructor on.
    pub cases: Vec<Vec<Case>>,
    /// What was left out, for the kata's author.
    pub notes: Vec<String>,
    /// What was chosen, for the statement.
    pub rules: Vec<String>,
}

/// The argument that is a list of operations: objects that name a step, or hold answers of their own.
pub fn key(input: &Object) -> Option<&str> {
    let is_sequence = |(name, argument): &&(Arc<str>, Value)| {
        let Value::List(items) = argument else {
            return false;
        };
        let is_step =
            |key: &str| NAME_KEYS.contains(&key) || key == EXPECTED || **name == *"operations";
        items.iter().any(|item| matches!(item, Value::Struct(fields) if fields.iter().any(|(key, _)| is_step(key))))
    };
    input.iter().find(is_sequence).map(|(name, _)| &**name)
}

impl Sequences {
    /// `cases` are at least one, and have their operations under `key`.
    pub fn read(cases: &[Case], key: &str) -> Result<Self, Refusal> {
        let mut sequences = Self {
            cases: Vec::new(),
            notes: Vec::new(),
            rules: Vec::new(),
        };
        for case in cases {
            let refuse = |why: String| Refusal {
                line: case.line,
                why: format!("the case {} {why}", case.label.quoted()),
            };
            if case.property != cases[0].property {
                return Err(refuse(
                    "has a second property, and an object's sequences of operations have one"
                        .into(),
                ));
            }
            sequences.cases.push(calls(case, key).map_err(refuse)?);
        }
        sequences.leave_out(beyond_one_object);
        let has_answer = |call: &&Case| {
            call.expected
                .as_ref()
                .is_ok_and(|answer| *answer != Value::Unit)
        };
        let answering: HashSet<String> = sequences
            .cases
            .iter()
            .flatten()
            .filter(has_answer)
            .map(|call| call.property.clone())
            .collect();
        sequences.leave_out(|calls| {
            let is_unanswered = |call: &&Case| {
                call.expected == Ok(Value::Unit) && answering.contains(&call.property)
            };
            Some(format!(
                "does not say what `{}` answers",
                clip(&calls.iter().find(is_unanswered)?.property, 60)
            ))
        });
        let refuse = |why| {
            Err(Refusal {
                line: cases[0].line,
                why,
            })
        };
        if 2 * sequences.cases.len() < cases.len() {
            return refuse(format!(
                "most of its sequences of operations would be {}",
                sequences.notes[0]
            ));
        }
        sequences.settle_contradictions()?;
        if sequences.cases.iter().all(|calls| calls.len() == 1) {
            return refuse("its sequences of operations call no method".to_owned());
        }
        Ok(sequences)
    }

    fn leave_out(&mut self, objection: impl Fn(&[Case]) -> Option<String>) {
        self.cases.retain(|calls| {
            let Some(why) = objection(calls) else {
                return true;
            };
            self.notes.push(format!(
                "left out: the case {} {why}",
                calls[0].label.quoted()
            ));
            false
        });
    }

    /// Of two groups that the data offers as alternatives, the first stays. Any other contradiction is refused.
    fn settle_contradictions(&mut self) -> Result<(), Refusal> {
        while let Some([earlier, later]) = contradiction(&self.cases) {
            let is_alternative =
                |group: &Label| group.comments.to_lowercase().contains("mutually exclusive");
            let (kept, dropped) = match (earlier.groups.last(), later.groups.last()) {
                (Some(kept), Some(dropped))
                    if kept.offset != dropped.offset && is_alternative(dropped) =>
                {
                    (kept.quoted(), dropped.clone())
                }
                _ => {
                    let (one, other) = (earlier.label.quoted(), later.label.quoted());
                    let why = format!(
                        "the cases {one} and {other} expect different answers to the same operations"
                    );
                    return Err(Refusal {
                        line: later.line,
                        why,
                    });
                }
            };
            self.cases.retain(|calls| {
                calls[0]
                    .groups
                    .iter()
                    .all(|group| group.offset != dropped.offset)
            });
            self.notes.push(format!(
                "left out: the group {} is an alternative to {kept}",
                dropped.quoted()
            ));
            self.rules.push(format!(
                "The cases follow {kept}, and not {}.",
                dropped.quoted()
            ));
        }
        Ok(())
    }
}

/// The constructor and the operations of a case, or what is wrong with it.
fn calls(case: &Case, key: &str) -> Result<Vec<Case>, String> {
    let Some(Value::List(operations)) = data::get(&case.input, key) else {
        return Err("is no sequence of operations, though other cases are".to_owned());
    };
    let mut calls = operations
        .iter()
        .map(|operation| call(case, operation))
        .collect::<Result<Vec<_>, _>>()?;
    if calls
        .first()
        .is_none_or(|first| first.property != CONSTRUCTOR)
    {
        calls.insert(0, case.step(CONSTRUCTOR, Vec::new(), Ok(Value::Unit)));
    }
    calls[0].input.splice(
        0..0,
        case.input
            .iter()
            .filter(|(name, _)| **name != *key)
            .cloned(),
    );

    // What the case itself expects is the answer of its last call.
    let (last, expected) = (calls.len() - 1, case.expected.clone().map(nothing_as_unit));
    if expected != Ok(Value::Unit) {
        if calls[last].expected != Ok(Value::Unit) && calls[last].expected != expected {
            return Err("expects one answer, and its last operation another".to_owned());
        }
        calls[last].expected = expected;
    }
    match &calls[0].expected {
        Ok(answer) if *answer != Value::Unit => {
            Err("expects an answer before any operation".to_owned())
        }
        Err(_) if last > 0 => Err("goes on after `new` has failed".to_owned()),
        _ => Ok(calls),
    }
}

fn call(case: &Case, operation: &Value) -> Result<Case, String> {
    let fields: &Object = if let Value::Struct(fields) = operation {
        fields
    } else {
        &[]
    };
    let named = NAME_KEYS
        .into_iter()
        .find_map(|key| Some((key, data::get(fields, key)?)));
    let Some((name_key, Value::Text(name))) = named else {
        return Err(
            "is a sequence of operations, of which one has no name under `operation` or `command`"
                .to_owned(),
        );
    };
    let is_argument =
        |(key, _): &&(Arc<str>, Value)| ![name_key, EXPECTED, SHOULD_SUCCEED].contains(&&**key);
    let input: Vec<_> = fields.iter().filter(is_argument).cloned().collect();
    // As an argument, it would hand the entry its answer, and check nothing.
    if let Some((key, _)) = input
        .iter()
        .find(|(key, _)| key.starts_with("expect") || key.starts_with("should"))
    {
        return Err(format!(
            "has an operation with `{}`, which is no answer that a method returns",
            clip(key, 60)
        ));
    }
    let expected = data::get(fields, EXPECTED)
        .cloned()
        .map_or(Ok(Value::Unit), data::outcome)
        .map(nothing_as_unit);
    let expected = match (data::get(fields, SHOULD_SUCCEED), expected) {
        (None, expected) | (Some(Value::Bool(true)), expected @ Ok(_)) => expected,
        (Some(Value::Bool(false)), Ok(Value::Unit)) => Err(String::new()),
        (Some(Value::Bool(false)), Err(message)) => Err(message),
        _ => {
            return Err(format!(
                "has a `{SHOULD_SUCCEED}` that does not fit what the operation expects"
            ));
        }
    };
    Ok(case.step(name, input, expected))
}

/// The data writes `{}` where it expects nothing.
fn nothing_as_unit(answer: Value) -> Value {
    if answer == Value::Struct(Vec::new()) {
        Value::Unit
    } else {
        answer
    }
}

/// Why these are more than one object's calls, made one after another.
fn beyond_one_object(calls: &[Case]) -> Option<String> {
    calls[1..].iter().find_map(|call| match key(&call.input) {
        Some(_) => Some(format!(
            "has operations inside `{}`",
            clip(&call.property, 60)
        )),
        None => (call.property == CONSTRUCTOR).then(|| "makes a second object".to_owned()),
    })
}

/// Two calls that are alike, follow the same calls, and expect different answers.
fn contradiction(cases: &[Vec<Case>]) -> Option<[&Case; 2]> {
    // A tree of all the sequences. Each call has a number, and is found under that of the call before it.
    let mut tree = BTreeMap::new();
    for calls in cases {
        let mut before = 0;
        for call in calls {
            let fresh = tree.len() + 1;
            let (number, earlier) = *tree
                .entry((before, &call.property, &call.input))
                .or_insert((fresh, call));
            if earlier.expected.as_ref().ok() != call.expected.as_ref().ok() {
                return Some([earlier, call]);
            }
            before = number;
        }
    }
    None
}
