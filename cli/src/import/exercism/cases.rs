//! The cases of a kata, as TOML.

use kata_judge::internals::interface::Kind;
use kata_judge::internals::kata::EXAMPLES;
use kata_judge::internals::text::clip;
use kata_judge::internals::value::Value;
use kata_judge::internals::{layout, name};

use super::api::{Api, Call};
use super::data;
use super::names::{self, Unique};
use super::statement::one_line;

/// The group of the cases that are outside any group, and are no examples.
const MORE: &str = "more";

pub fn quoted(text: &str) -> String {
    Value::Text(text.to_owned()).to_toml()
}

pub fn comment(text: &str) -> String {
    text.lines()
        .map(|line| format!("# {}", one_line(line)).trim_end().to_owned() + "\n")
        .collect()
}

/// A file for each of the innermost groups, named after those around it too.
pub fn group_files(api: &Api, examples: &[&[Call]]) -> Vec<(String, String)> {
    let rest = api.cases().filter(|calls| {
        !examples
            .iter()
            .any(|example| std::ptr::eq(*example, *calls))
    });
    let groups = data::gather(
        rest.map(|calls| (calls[0].case.groups.last().map(|group| group.offset), calls)),
    );
    let mut ids = Unique::new("_");
    // `generated` and `own_tests` already mean something after an author's name.
    for reserved in [EXAMPLES, "generated", "own_tests"] {
        ids.take(reserved);
    }
    let file = |(index, (_, cases)): (usize, &(_, Vec<&[Call]>))| {
        let path = &cases[0][0].case.groups;
        // Two levels tell groups apart, and keep the name within what file systems take.
        let named = &path[path.len().saturating_sub(2)..];
        let id = named
            .iter()
            .map(|group| names::group_id(&group.description))
            .collect::<Vec<_>>()
            .join("-");
        let id = ids.take(if path.is_empty() { MORE } else { &id });
        let heading: String = path
            .iter()
            .map(|group| comment(&clip(&group.description, 200)))
            .collect();
        let content = (heading + &tables(api, cases)).trim_start().to_owned();
        (
            format!("{}/{:02}-{id}.toml", layout::CASES, index + 1),
            content,
        )
    };
    groups.iter().enumerate().map(file).collect()
}

/// A `[[case]]` for each.
pub fn tables(api: &Api, cases: &[&[Call]]) -> String {
    let mut names = Unique::new(" ");
    let table = |calls: &&[Call]| {
        let label = &calls[0].case.label;
        let name = names.take(if name::to_id(&label.description).is_some() {
            label.description.trim()
        } else {
            "case"
        });
        let mut lines = vec![format!("name = {}", quoted(&name))];
        match &api.interface.kind {
            Kind::Functions(functions) if functions.len() > 1 => {
                lines.push(call_key(api, &calls[0]))
            }
            Kind::Functions(_) | Kind::Object(_) | Kind::Program => {}
        }
        lines.extend(input_and_answer(&calls[0]));
        if api.is_object() && calls[0].answer.is_some() {
            let step = |call| {
                format!(
                    "  {{ {} }},\n",
                    [vec![call_key(api, call)], input_and_answer(call)]
                        .concat()
                        .join(", ")
                )
            };
            lines.push(format!(
                "steps = [\n{}]",
                calls[1..].iter().map(step).collect::<String>()
            ));
        }
        let message = calls.iter().find_map(|call| {
            call.case
                .expected
                .as_ref()
                .err()
                .filter(|text| !text.is_empty())
        });
        lines.extend(message.map(|message| format!("hint = {}", quoted(message))));
        format!(
            "\n{}[[case]]\n{}\n",
            comment(&label.comments),
            lines.join("\n")
        )
    };
    cases.iter().map(table).collect()
}

fn call_key(api: &Api, call: &Call) -> String {
    format!("call = {}", quoted(api.name_of(call)))
}

fn input_and_answer(call: &Call) -> Vec<String> {
    let input = (call.input != Value::Struct(Vec::new()))
        .then(|| format!("input = {}", call.input.to_toml()));
    let answer = match &call.answer {
        Some(Value::Unit) => None,
        Some(answer) => Some(format!("expect = {}", answer.to_toml())),
        None => Some("error = true".to_owned()),
    };
    input.into_iter().chain(answer).collect()
}
