//! The inputs that someone has kept with `kata run --keep`. They run at each save, and are never scored.
//!
//! A kept case expects what its file says, or nothing. The reference is never asked when one runs, so a file of
//! them that comes with an entry draws no answers out of a contest.

use std::path::PathBuf;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::Entry;
use kata_judge::internals::judge::Judge;
use kata_judge::internals::kata::{Case, Kata, Problem};
use kata_judge::internals::locale::Locale;
use kata_judge::internals::render::{Line, Text, Tone};
use kata_judge::internals::verdict::Verdict;
use kata_judge::internals::{file, text, whole};
use toml_edit::DocumentMut;

use super::description::{describe, difference};
use crate::site::Localize;

/// The folder beside a kata's entries, with a file for each author.
pub const FOLDER: &str = "_kept";
const MAX_BYTES: u64 = 1 << 20;

pub fn path(kata: &Kata, author: &str) -> PathBuf {
    let entries = kata.root.submissions_dir().join(&kata.id);
    entries.join(FOLDER).join(format!("{author}.toml"))
}

fn read(kata: &Kata, author: &str) -> Result<Vec<Case>, Diagnostic> {
    let path = path(kata, author);
    if !path.exists() {
        return Ok(Vec::new());
    }
    kata.cases_in(&path, "kept", MAX_BYTES)
}

/// Adds a case, in place of any with the same input.
pub fn add(kata: &Kata, author: &str, problem: &Problem) -> anyhow::Result<()> {
    let (path, cases) = (path(kata, author), read(kata, author)?);
    let mut document = DocumentMut::new();
    if path.exists() {
        document = file::read_text(&path, kata.root.shown(&path), MAX_BYTES)?.parse()?;
    }
    for (index, case) in cases.iter().enumerate().rev() {
        if case.problem.read()?.input == problem.input
            && let Some(tables) = document["case"].as_array_of_tables_mut()
        {
            tables.remove(index);
        }
    }
    let mut number = 1;
    while cases
        .iter()
        .any(|case| *case.name == format!("kept::case_{number}"))
    {
        number += 1;
    }
    let keys = problem.to_toml(&kata.interface).join("\n");
    let content = format!("{document}\n[[case]]\nname = \"case_{number}\"\n{keys}\n");
    if content.len() as u64 > MAX_BYTES {
        let error = Diagnostic::new(format!(
            "the kept cases would be over {}",
            text::size(MAX_BYTES)
        ));
        let error = error.in_file(kata.root.shown(&path));
        return Err(error
            .help("keep a smaller input, or delete some cases")
            .into());
    }
    Ok(whole::replace(&path, content.trim_start())?)
}

/// What came of the author's kept cases, up to the first that fails. One that passes takes a line.
/// Empty if there are none.
pub fn run(judge: &Judge, entry: &Entry, locale: Locale) -> Text {
    try_each(judge, entry, locale)
        .unwrap_or_else(|error| Text::quote(&format!("error: {error}"), 12))
}

fn try_each(judge: &Judge, entry: &Entry, locale: Locale) -> anyhow::Result<Text> {
    let kata = &judge.kata;
    let mut text = Text::default();
    for case in read(kata, &entry.author)? {
        let problem = case.problem.read()?;
        let trial = judge.try_out(entry, &problem)?;
        let name = Line::new(
            Tone::Strong,
            format!("{}::{}::{}", kata.id, entry.author, case.name),
        );
        match trial.verdict {
            // The entry's own report has said why it cannot run.
            Some(Verdict::CompileError | Verdict::NotJudged) => return Ok(Text::default()),
            Some(Verdict::Accepted) => {
                text.push(name.with(Tone::Good, format!(": {}", locale.say("verdict.accepted"))));
            }
            verdict => {
                let (heading, details) =
                    match difference(kata, entry.language, &problem, &trial, locale) {
                        Some(difference) => {
                            let words = locale.verdict(Verdict::WrongAnswer);
                            let heading =
                                name.with(Tone::of(Verdict::WrongAnswer), format!(": {words}"));
                            (heading, difference)
                        }
                        None => (
                            name,
                            describe(kata, entry.language, &problem, &trial, locale),
                        ),
                    };
                text.push(heading.with(Tone::Faint, locale.say("kept.not-scored")));
                text.append(2, details);
                if verdict.is_some() {
                    break;
                }
            }
        }
    }
    Ok(text)
}
