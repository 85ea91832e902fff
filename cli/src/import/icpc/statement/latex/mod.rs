//! The LaTeX that problem statements use, as Markdown.
//!
//! `syntax` makes a tree, `macros` expands it, and `prose`, `blocks` and `math` write it out.

mod blocks;
mod macros;
mod math;
mod prose;
mod symbols;
mod syntax;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::{BTreeMap, BTreeSet};

pub use self::macros::Surroundings;
use self::writer::{Style, Writer};
pub use self::writer::{escape, footnote_mark, link};

pub struct Converted {
    pub title: Option<String>,
    pub markdown: String,
    /// Commands, environments and formulas that were not understood.
    pub unknown: BTreeSet<String>,
}

/// `picture` gives a picture's path in the kata.
pub fn convert(
    source: &str,
    surroundings: &Surroundings,
    picture: &mut dyn FnMut(&str) -> Option<String>,
) -> Result<Converted, &'static str> {
    let nodes = macros::expand(source, surroundings)?;
    // As in LaTeX, a first pass finds what the labels stand for.
    let mut first = Writer::new(surroundings.locale, BTreeMap::new(), picture);
    first.prose(&nodes, Style::Markdown);
    let labels = first.labels;
    let mut writer = Writer::new(surroundings.locale, labels, picture);
    let mut markdown = writer.prose(&nodes, Style::Markdown).trim().to_owned();
    for (index, footnote) in writer.footnotes.iter().enumerate() {
        markdown += &format!("\n\n{} {footnote}", footnote_mark(index + 1));
    }
    let plain_title = source
        .lines()
        .find_map(|line| line.strip_prefix("%% plainproblemname:"));
    Ok(Converted {
        title: plain_title.map(str::to_owned).or(writer.title),
        markdown,
        unknown: writer.unknown,
    })
}
