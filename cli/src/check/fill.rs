//! `kata check --fill`: the reference's answers, written into the cases that have none.

use std::path::Path;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::judge::Judge;
use kata_judge::internals::judge::tools::Oracle;
use kata_judge::internals::kata::{self, Expect, Kata, Problem, Step};
use kata_judge::internals::layout;
use kata_judge::internals::text::count;
use kata_judge::internals::value::wire;
use kata_judge::internals::whole;
use toml_edit::{Document, Item, TableLike, Value};

use super::findings::Findings;
use super::inputs;
use crate::defaults::tool_file;
use crate::exit::Status;
use crate::text_file::TextFile;

/// Whether it changed a file. If it leaves a case without an answer, `findings` has an error.
pub fn fill(judge: &Judge, findings: &mut Findings) -> anyhow::Result<bool> {
    let kata = &judge.kata;
    let Some(first) = kata.cases.iter().find(|case| !case.problem.has_answer()) else {
        findings.note("nothing to fill: every case has its answer");
        return Ok(false);
    };
    let mut oracle = match Oracle::open(judge) {
        Ok(Some(oracle)) => oracle,
        Ok(None) => {
            let help = format!(
                "--fill needs a reference: add a right solution as {}, or in another language",
                tool_file(kata, layout::REFERENCE)
            );
            findings.problem(
                Status::Invalid,
                kata::unanswered(first, &kata.id).help(help),
            );
            return Ok(false);
        }
        Err(fault) => {
            findings.fault(&fault);
            return Ok(false);
        }
    };
    let (mut changed, mut invalid) = (false, Vec::new());
    for of_file in kata.cases.chunk_by(|a, b| a.file == b.file) {
        let mut answers = Vec::new();
        for (index, case) in of_file
            .iter()
            .enumerate()
            .filter(|(_, case)| !case.problem.has_answer())
        {
            let input = case.problem.read()?.input.clone();
            match oracle.answer_in(&case.group.id, &input) {
                Ok(Ok(expect)) => answers.push((index, Problem { input, expect })),
                Ok(Err(why)) => {
                    invalid.push(inputs::invalid(kata, case, findings.about(case, &why)))
                }
                Err(fault) => findings.fault_at(case, &fault),
            }
        }
        if !answers.is_empty() {
            let written = write(kata, &of_file[0].file, &answers)?;
            findings.fine(format!(
                "wrote {} into {written}",
                count(answers.len(), "answer")
            ));
            changed = true;
        }
    }
    findings.problems(Status::Failed, invalid);
    Ok(changed)
}

/// Each answered case comes with its index in `file`. Gives the file that was written.
fn write(kata: &Kata, file: &Path, answers: &[(usize, Problem)]) -> anyhow::Result<String> {
    let path = kata.root.path().join(file);
    if let (
        Some("in"),
        [
            (
                _,
                Problem {
                    expect: Expect::Value(answer),
                    ..
                },
            ),
        ],
    ) = (
        file.extension().and_then(|extension| extension.to_str()),
        answers,
    ) {
        whole::create(&path.with_extension("ans"), wire::text_of(answer))?;
        return Ok(file.with_extension("ans").display().to_string());
    }
    let original = TextFile::read(&kata.root, &path)?;
    let changed = || {
        Diagnostic::new("this file changed while it was checked")
            .in_file(file)
            .help("try again")
    };
    let document = Document::parse(original.text.as_str()).map_err(|_| changed())?;
    let cases = tables(document.get("case"));
    let (mut text, mut copied) = (String::new(), 0);
    for (index, answered) in answers {
        let case = cases.get(*index).ok_or_else(changed)?;
        for (table, answer) in
            lacking(case, &answered.steps(&kata.interface)).map_err(|why| why.in_file(file))?
        {
            let (at, lead) = place_for_answer(&original.text, &table).ok_or_else(changed)?;
            text.extend([&original.text[copied..at], &lead, &answer]);
            copied = at;
        }
    }
    text.push_str(&original.text[copied..]);
    if let Err(error) = Document::parse(text.as_str()) {
        let message = format!(
            "the reference's answers cannot be written as TOML: {}",
            error.message()
        );
        return Err(Diagnostic::new(message)
            .in_file(file)
            .help("use inputs whose answers nest less deeply")
            .into());
    }
    original.replace(&text)?;
    Ok(file.display().to_string())
}

/// A case or a step, as it is written.
#[derive(Clone, Copy)]
struct Written<'a> {
    table: &'a dyn TableLike,
    is_inline: bool,
}

fn tables(list: Option<&Item>) -> Vec<Written<'_>> {
    match list {
        Some(Item::ArrayOfTables(tables)) => tables
            .iter()
            .map(|table| Written {
                table,
                is_inline: false,
            })
            .collect(),
        Some(Item::Value(Value::Array(items))) => items
            .iter()
            .filter_map(Value::as_inline_table)
            .map(|table| Written {
                table,
                is_inline: true,
            })
            .collect(),
        _ => Vec::new(),
    }
}

/// The case itself, or those of its steps that have no answer, each with the TOML to add.
fn lacking<'a>(
    case: &Written<'a>,
    steps: &[Step],
) -> Result<Vec<(Written<'a>, String)>, Diagnostic> {
    let name = case
        .table
        .get("name")
        .and_then(Item::as_str)
        .unwrap_or_default();
    let (mut lacking, mut rest) = (Vec::new(), steps);
    for written in [*case].into_iter().chain(tables(case.table.get("steps"))) {
        let times = written
            .table
            .get("times")
            .and_then(Item::as_integer)
            .unwrap_or(1);
        let repeats = rest.split_off(..times as usize).ok_or_else(|| {
            Diagnostic::new(format!("the reference's `new` fails in the case `{name}`"))
                .help("mend its input, or replace its steps with `error = true`")
        })?;
        if ["expect", "error"]
            .iter()
            .any(|key| written.table.contains_key(key))
        {
            continue;
        }
        if repeats.iter().any(|step| step.expect != repeats[0].expect) {
            let call = &repeats[0].function.name;
            let error = Diagnostic::new(format!(
                "the repeats of `{call}` in the case `{name}` have different answers"
            ));
            return Err(error.help("write them as separate steps, without `times`"));
        }
        lacking
            .extend((!repeats[0].only_returns()).then(|| (written, repeats[0].expectation_toml())));
    }
    Ok(lacking)
}

/// The offset after the input, and what must come between that and the answer.
fn place_for_answer(text: &str, Written { table, is_inline }: &Written) -> Option<(usize, String)> {
    // These are the values with the dotted paths to them, but for those under a header of their own.
    let values = table.get_values();
    let spans = |keys: &'static [&str]| {
        values
            .iter()
            .filter(move |(path, _)| keys.contains(&path[0].get()))
            .filter_map(|(_, value)| value.span())
    };
    let name = spans(&["name", "call"]).next_back()?;
    let end = spans(&["input"])
        .map(|span| span.end)
        .max()
        .unwrap_or(name.end);
    if *is_inline {
        return Some((end, ", ".to_owned()));
    }
    let line = text[..name.start].rsplit('\n').next()?;
    let indent = &line[..line.len() - line.trim_start().len()];
    Some((
        text[end..].find('\n').map_or(text.len(), |rest| end + rest),
        format!("\n{indent}"),
    ))
}
