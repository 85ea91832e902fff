//! The verdict that a known-wrong solution announces, as in `kata: expect time-limit or wrong-answer on some case`.

use std::fmt;

use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::entry::Entry;
use kata_judge::internals::name;
use kata_judge::internals::verdict::Verdict;

const ON_SOME_CASE: &str = " on some case";

pub struct Expected {
    /// Any one will do.
    pub verdicts: Vec<Verdict>,
    /// Whether other failures may come first.
    pub on_some_case: bool,
}

impl Expected {
    pub fn of(entry: &Entry) -> Result<Option<Self>, Diagnostic> {
        let Some(first) = entry.expected_verdict else {
            return Ok(None);
        };
        let line = entry.source.lines().next().unwrap_or("");
        let mut words = line
            .split_whitespace()
            .skip_while(|word| *word != first.id())
            .skip(1);
        let mut verdicts = vec![first];
        while let (Some("or"), Some(word)) = (words.next(), words.next()) {
            verdicts.push(Verdict::from_id(word).ok_or_else(|| {
                let error = Diagnostic::new(format!("`{word}` is no verdict"))
                    .at(Place::line(&entry.path, 1));
                error.help(name::suggest(word, &Verdict::ALL.map(Verdict::id)))
            })?);
        }
        Ok(Some(Self {
            verdicts,
            on_some_case: line.contains(ON_SOME_CASE),
        }))
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdicts: Vec<&str> = self.verdicts.iter().map(|verdict| verdict.id()).collect();
        write!(
            f,
            "{}{}",
            verdicts.join(" or "),
            if self.on_some_case { ON_SOME_CASE } else { "" }
        )
    }
}
