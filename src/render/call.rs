//! What a case gave the entry: a program's input, a function's call, or an object's calls.

use std::sync::Arc;

use super::grid::Grid;
use super::{Line, Text, Tone};
use crate::interface::{Kind, Receiver};
use crate::kata::Step;
use crate::locale::Locale;
use crate::value::Value;

const STEPS_SHOWN: usize = 9;

/// `put(key: "a", value: 1)`, with each argument cut to about `width`. A constructor has the object's name.
pub fn brief(step: &Step, width: usize) -> String {
    let arguments: Vec<String> = step
        .arguments()
        .iter()
        .map(|(name, value)| format!("{name}: {}", value.brief(width)))
        .collect();
    format!("{}({})", name(step), arguments.join(", "))
}

/// The same with room for every argument, on several lines if need be.
pub fn whole(step: &Step, locale: Locale) -> Text {
    let draw = |(name, value): &(Arc<str>, Value)| match value {
        Value::List(rows) if let Some(grid) = Grid::of(rows) => {
            format!(
                "{name}: {}",
                grid.draw().plain().trim_end().replace('\n', "\n    ")
            )
        }
        _ => argument(name, value, locale),
    };
    let (name, arguments) = (
        name(step),
        step.arguments().iter().map(draw).collect::<Vec<_>>(),
    );
    let mut call = format!("{name}({})", arguments.join(", "));
    if call.chars().count() > 100 || call.contains('\n') {
        call = format!("{name}(\n  {}\n)", arguments.join(",\n  "));
    }
    Text::quote_in(locale, &call, 30)
}

/// The calls that went well, each with its answer. Repeats are folded, and the middle of a long run is left out.
pub fn earlier(steps: &[Step], locale: Locale) -> Text {
    let runs: Vec<&[Step]> = steps
        .chunk_by(|a, b| (a.call, a.expect) == (b.call, b.expect))
        .collect();
    let line = |run: &&[Step]| {
        let times = if run.len() > 1 {
            format!(" ×{}", run.len())
        } else {
            String::new()
        };
        Line::plain(brief(&run[0], 24)).with(Tone::Faint, answer(&run[0], "Err(…)", 30) + &times)
    };
    let Some((constructor, methods)) = runs.split_first() else {
        return Text::default();
    };
    let (left_out, last) = methods.split_at(methods.len().saturating_sub(STEPS_SHOWN));
    let left_out: usize = left_out.iter().map(|run| run.len()).sum();
    let mut text = whole(&constructor[0], locale);
    if left_out > 0 {
        let gap = locale.say_with("call.left-out", &[("count", &left_out)]);
        text.push(Line::new(Tone::Faint, gap));
    }
    text.lines.extend(last.iter().map(line));
    text
}

/// ` -> 3`, or nothing for a call that only has to return.
pub fn answer(step: &Step, any_error: &str, width: usize) -> String {
    match step.expected() {
        _ if step.only_returns() => String::new(),
        Some(value) => format!(" -> {}", value.brief(width)),
        None => format!(" -> {any_error}"),
    }
}

fn name<'a>(step: &Step<'a>) -> &'a str {
    match (&step.interface.kind, step.function.receiver) {
        (Kind::Object(object), Receiver::Makes) => &object.name,
        _ => &step.function.name,
    }
}

fn argument(name: &str, value: &Value, locale: Locale) -> String {
    let brief = value.brief(72);
    match value {
        Value::Text(text) if brief.ends_with('…') => {
            format!(
                "{name}: {brief} ({})",
                locale.say_with("call.characters", &[("count", &text.chars().count())])
            )
        }
        Value::List(items) if brief.ends_with('…') => {
            format!(
                "{name}: {brief} ({})",
                locale.say_with("call.items", &[("count", &items.len())])
            )
        }
        _ => format!("{name}: {brief}"),
    }
}
