//! What a kata's page says: its statement, examples and stubs.

use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::Language;
use kata_judge::internals::render::examples;

use crate::output;
use crate::site::{self, Locale, highlight, html};

pub struct Statement {
    /// As HTML, like the body and the stubs.
    pub heading: String,
    pub body: String,
    /// Inputs and their answers, as plain text.
    pub examples: Vec<(String, String)>,
    pub stubs: Vec<(&'static dyn Language, String)>,
}

impl Statement {
    pub fn new(kata: &Kata, languages: &[&'static dyn Language], locale: Locale) -> Self {
        let site::Statement { heading, body } =
            site::Statement::of(kata, locale).unwrap_or_else(|error| {
                output::warning(error);
                site::Statement {
                    heading: kata.title_in(locale).to_owned(),
                    body: String::new(),
                }
            });
        // Each grammar keeps megabytes once it is used, so only the stub that the page shows open is colored.
        let shown = |(index, &language): (usize, &&'static dyn Language)| {
            let grammar = if index == 0 { language.extension() } else { "" };
            Some((
                language,
                highlight::code(&kata.stub(language, locale).ok()?, grammar),
            ))
        };
        Self {
            heading: html::escape(&heading),
            body,
            examples: examples::of(kata, locale.say("diff.any-error"))
                .inspect_err(|error| output::warning(error))
                .unwrap_or_default(),
            stubs: languages.iter().enumerate().filter_map(shown).collect(),
        }
    }
}
