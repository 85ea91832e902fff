//! The languages in which a kata takes entries, whether or not this machine has them.

use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::start::contest_language;

/// The ids that its `[contest]` lists. `None` if it bars no language.
pub fn listed(kata: &Kata) -> Option<&[&'static str]> {
    kata.contest.as_ref()?.languages.as_deref()
}

pub fn is_barred(kata: &Kata, language: &dyn Language) -> bool {
    listed(kata).is_some_and(|ids| !ids.contains(&language.id()))
}

/// Those that are not barred, and that can express its interface. The contest's own comes first.
pub fn languages(kata: &Kata) -> Vec<&'static dyn Language> {
    let mut languages: Vec<_> = language::all()
        .filter(|&language| !is_barred(kata, language))
        .filter(|language| language.supports(&kata.interface).is_ok())
        .collect();
    if let Ok(Some(own)) = contest_language(&kata.root) {
        languages.sort_by_key(|language| language.id() != own.id());
    }
    languages
}
