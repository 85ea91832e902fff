//! The pieces of Markdown that a post is made of.

use crate::site::Locale;
use crate::site::markdown::{escape, table};

/// Paragraphs, lists and tables. Empty ones are left out.
pub type Blocks = Vec<String>;

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    items
        .into_iter()
        .map(|item| format!("- {item}\n"))
        .collect()
}

/// `blocks` under a heading, unless all are empty. `level` is its marks, such as `##`.
pub fn under(level: &str, heading: &str, blocks: Blocks) -> Blocks {
    if blocks.iter().all(String::is_empty) {
        Vec::new()
    } else {
        [vec![format!("{level} {heading}")], blocks].concat()
    }
}

/// A table whose cells are Markdown. Empty if it has no rows.
pub fn rows(head: &[&str], body: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = [head.iter().map(ToString::to_string).collect()]
        .into_iter()
        .chain(body)
        .collect();
    if rows.len() > 1 {
        table(&rows)
    } else {
        String::new()
    }
}

/// `**Date:** …`.
pub fn fact(label: &str, value: impl ToString) -> String {
    format!("**{label}:** {}", escape(&value.to_string()))
}

/// A test's name is never translated, so in another language than its own it is set as code.
pub fn test_name(name: &str, locale: Locale) -> String {
    let is_plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || "_-:.".contains(c));
    if locale != Locale::English && is_plain {
        format!("`{name}`")
    } else {
        escape(name)
    }
}
