//! The samples as a statement shows them.

use std::collections::BTreeSet;

use kata_judge::internals::file;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::text::{clip, fence};

use crate::import::icpc::data::SAMPLES;
use crate::import::icpc::package::{Kind, Package};

const NEXT: &str = "{{nextsample}}";
const REMAINING: &str = "{{remainingsamples}}";
/// These two keep a statement within its size.
const MOST: usize = 20;
const MAX_CHARS: usize = 4000;

/// Puts the samples where `body` asks for them, and the rest at its end.
pub fn insert(package: &Package, body: &str, locale: Locale) -> String {
    let mut samples = all(package, locale).into_iter();
    let (before, after) = body.split_once(REMAINING).unwrap_or((body, ""));
    let mut parts = Vec::new();
    for piece in before.split(NEXT) {
        if !parts.is_empty() {
            parts.extend(samples.next());
        }
        parts.push(piece.to_owned());
    }
    parts.extend(samples);
    parts.push(after.replace(NEXT, "").replace(REMAINING, ""));
    let parts = parts
        .iter()
        .map(|part| part.trim_start_matches('\n').trim_end())
        .filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("\n\n")
}

fn all(package: &Package, locale: Locale) -> Vec<String> {
    let files = &package.files;
    // The files of an interactive case are for the interactor alone.
    let endings: &[&str] = &[".interaction", ".in.statement", ".in"]
        [..if package.is(Kind::Interactive) { 2 } else { 3 }];
    let paths = files.under(SAMPLES).into_iter();
    let stems: BTreeSet<&str> = paths
        .filter_map(|path| endings.iter().find_map(|end| path.strip_suffix(end)))
        .collect();
    let sample = |(stem, number): (&str, usize)| {
        let block = |label: &str, endings: &[&str]| {
            let path = endings
                .iter()
                .map(|ending| format!("{stem}.{ending}"))
                .find(|path| files.has(path));
            let text = path
                .and_then(|path| files.bytes(&path, 32 << 20).ok())
                .map(file::decode_source);
            text.map(|text| format!("\n\n{label}\n\n{}", fence(&clip(&text, MAX_CHARS), "text")))
        };
        let dialogue = locale.say("statement.sample-dialogue");
        let blocks = match block(dialogue, &["interaction"]) {
            Some(dialogue) => dialogue,
            None => {
                let input = block(
                    locale.say("statement.sample-input"),
                    &["in.statement", "in"],
                );
                let output = block(
                    locale.say("statement.sample-output"),
                    &["ans.statement", "out", "ans"],
                );
                input.into_iter().chain(output).collect()
            }
        };
        format!(
            "## {}{blocks}",
            locale.say_with("statement.sample", &[("number", &number)])
        )
    };
    stems.into_iter().zip(1..=MOST).map(sample).collect()
}
