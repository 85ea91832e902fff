//! The comments by which an author says that a mutant changes nothing: ``// same if `<` -> `<=`, dropped: why``.

use super::code::{Code, end};
use super::mutant::{Change, Mutant};

pub const OPENING: &str = "same if ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// The line of code that it speaks of: its own, or the next if the comment stands alone.
    pub line: usize,
    pub change: Change,
}

impl Mark {
    pub fn covers(&self, mutant: &Mutant) -> bool {
        (self.line, &self.change) == (mutant.line, &mutant.change)
    }
}

pub fn all(code: &Code) -> Vec<Mark> {
    let starts = [0].into_iter().chain(code.lexemes.iter().map(end));
    let ends = code
        .lexemes
        .iter()
        .map(|lexeme| lexeme.start)
        .chain([code.source.len()]);
    let mut marks = Vec::new();
    for (start, end) in starts.zip(ends) {
        let gap = &code.source[start..end];
        for (at, _) in gap.match_indices(OPENING) {
            let stands_alone = start == 0 || gap[..at].contains('\n');
            let line = code.line_at(if stands_alone && end < code.source.len() {
                end
            } else {
                start + at
            });
            let mut rest = gap[at + OPENING.len()..].lines().next();
            while let Some((change, after)) = rest.and_then(change) {
                marks.push(Mark { line, change });
                rest = after.trim_start().strip_prefix(',');
            }
        }
    }
    marks
}

/// The change that `text` starts with, and what follows it.
fn change(text: &str) -> Option<(Change, &str)> {
    fn quoted(text: &str) -> Option<(&str, &str)> {
        text.trim_start().strip_prefix('`')?.split_once('`')
    }
    if let Some(rest) = text.trim_start().strip_prefix("dropped") {
        return Some((Change::Dropped, rest));
    }
    let (was, rest) = quoted(text)?;
    let (now, rest) = quoted(rest.trim_start().strip_prefix("->")?)?;
    Some((
        Change::Replaced {
            was: was.to_owned(),
            now: now.to_owned(),
        },
        rest,
    ))
}
