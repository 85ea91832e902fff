//! A kata's statement, examples and stubs as HTML.

use std::path::PathBuf;

use kata_judge::kata::{EXAMPLES, Kata};
use kata_judge::language::Language;
use kata_judge::report::CaseData;

use super::percent;
use crate::output;
use crate::site::{Locale, highlight, html, markdown};

const IMAGE_TYPES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];

pub struct Statement {
    /// The statement's own heading, which is translated with it, else the kata's title.
    pub heading: String,
    pub body: String,
    /// Inputs and their answers, as plain text.
    pub examples: Vec<(String, String)>,
    pub stubs: Vec<(&'static dyn Language, String)>,
    /// The pictures that it shows, with their media types. They are asked for by number, so that no
    /// request names a file.
    pub images: Vec<(PathBuf, &'static str)>,
}

impl Statement {
    pub fn new(kata: &Kata, stubs: &[(&'static dyn Language, String)], href: &str, locale: Locale) -> Self {
        let source = kata.statement(Some(locale.tag())).inspect_err(|error| output::warning(error));
        let whole = markdown::to_html(&source.ok().flatten().unwrap_or_default());
        let title = html::escape(&kata.title);
        let (heading, body) =
            whole.strip_prefix("<h1>").and_then(|rest| rest.split_once("</h1>")).unwrap_or((&title, &whole));

        let mut images = Vec::new();
        let mut relink = |piece: &str| {
            let (before, rest) = piece.split_once(" src=\"").filter(|(before, _)| !before.contains('>'))?;
            let (source, after) = rest.split_once('"')?;
            let path = kata.dir.join(percent::decode(source)?);
            let extension = path.extension()?;
            let (_, media_type) = IMAGE_TYPES.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
            images.push((path, *media_type));
            Some(format!("{before} src=\"{href}/images/{}/{}\"{after}", locale.tag(), images.len() - 1))
        };
        let body: Vec<String> = body.split("<img").map(|piece| relink(piece).unwrap_or(piece.to_owned())).collect();

        Self {
            heading: heading.to_owned(),
            body: body.join("<img"),
            examples: examples(kata, locale),
            stubs: stubs
                .iter()
                .map(|(language, stub)| (*language, highlight::code(stub, language.extension())))
                .collect(),
            images,
        }
    }
}

fn examples(kata: &Kata, locale: Locale) -> Vec<(String, String)> {
    let cases = kata.cases.iter().filter(|case| case.group() == EXAMPLES && !case.hidden).take(10);
    cases
        .map(|case| CaseData {
            input: case.input.clone(),
            expect: case.expect.clone(),
            actual: None,
            hint: None,
            seed: None,
        })
        .map(|data| {
            let answer = data.expected(&kata.interface).map(|value| value.brief(200));
            let answer = answer.unwrap_or_else(|| locale.pick("any error", "qualquer erro").to_owned());
            (data.input(&kata.interface).brief(200), answer)
        })
        .collect()
}
