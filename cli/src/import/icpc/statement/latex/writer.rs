//! What a conversion remembers, and the pieces of Markdown that it writes.

use std::collections::{BTreeMap, BTreeSet};

use kata_judge::internals::locale::Locale;

use super::symbols;

/// Bounds the recursion of environments and declarations, which need no braces.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Markdown,
    /// No markup and no escapes, for a title.
    Plain,
    /// The same, and with quotes and dashes as they are typed.
    Code,
}

pub struct Writer<'a> {
    pub locale: Locale,
    pub picture: &'a mut dyn FnMut(&str) -> Option<String>,
    pub title: Option<String>,
    pub footnotes: Vec<String>,
    pub unknown: BTreeSet<String>,
    /// The number of the figure, table or formula that each label is in.
    pub labels: BTreeMap<String, String>,
    pub figures: usize,
    pub tables: usize,
    pub equations: usize,
    /// The number that the formula's current row will end with.
    pub row_tag: Option<String>,
    /// Whether a table's cell is being written.
    pub in_cell: bool,
    /// Whether the last float to begin was a table.
    pub in_table: bool,
    depth: usize,
}

impl<'a> Writer<'a> {
    pub fn new(
        locale: Locale,
        labels: BTreeMap<String, String>,
        picture: &'a mut dyn FnMut(&str) -> Option<String>,
    ) -> Self {
        let (footnotes, unknown) = Default::default();
        Self {
            locale,
            picture,
            title: None,
            footnotes,
            unknown,
            labels,
            figures: 0,
            tables: 0,
            equations: 0,
            row_tag: None,
            in_cell: false,
            in_table: false,
            depth: 0,
        }
    }

    pub fn deeper(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.depth == MAX_DEPTH {
            self.unknown
                .insert(format!("what is nested over {MAX_DEPTH} deep"));
            return "…".to_owned();
        }
        self.depth += 1;
        let text = write(self);
        self.depth -= 1;
        text
    }

    /// A command that is not understood stays in sight, since it may stand for a bound.
    pub fn unknown_command(&mut self, name: &str) -> String {
        self.unknown.insert(format!("\\{name}"));
        format!("\\{name} ")
    }
}

impl Style {
    pub fn text(self, text: &str) -> String {
        if self == Self::Markdown {
            escape(text)
        } else {
            text.to_owned()
        }
    }
}

/// Text that reads as itself within a line, with no more backslashes than that takes.
pub fn escape(text: &str) -> String {
    let (mut escaped, mut chars) = (String::new(), text.chars().peekable());
    while let Some(c) = chars.next() {
        let next = chars.peek().copied();
        let is_special = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '$' => true,
            '_' => {
                !(escaped.ends_with(char::is_alphanumeric)
                    && next.is_some_and(char::is_alphanumeric))
            }
            '<' | '&' => next != Some(' '),
            '>' | '#' => escaped.trim_start().is_empty(),
            _ => false,
        };
        escaped.extend(is_special.then_some('\\'));
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}

/// `text` is Markdown.
pub fn link(text: &str, address: &str) -> String {
    let safe = |c: char| {
        if " ()<>\\|\"\n".contains(c) {
            format!("%{:02X}", c as u8)
        } else {
            c.to_string()
        }
    };
    format!(
        "[{text}]({})",
        address.trim().chars().map(safe).collect::<String>()
    )
}

pub fn footnote_mark(number: usize) -> String {
    symbols::script('^', &format!("({number})"))
}

pub fn code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let ticks = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let pad = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{pad}{}{pad}{ticks}", text.replace('\n', " "))
}

/// Markdown wants the spaces outside the marks, and no mark across paragraphs.
pub fn emphasize(mark: &str, text: &str) -> String {
    let inner = text.trim();
    if inner.is_empty() || inner.contains("\n\n") {
        text.to_owned()
    } else {
        text.replacen(inner, &format!("{mark}{inner}{mark}"), 1)
    }
}

pub fn one_line(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Adds `text`, with one space or one empty line where the two meet.
pub fn append(out: &mut String, text: &str) {
    if text.starts_with("\n\n") || text.starts_with("  \n") {
        let after_block = out.ends_with("\n\n");
        out.truncate(out.trim_end().len());
        *out += if after_block || text.starts_with('\n') {
            "\n\n"
        } else {
            "  \n"
        };
        *out += text.trim_start();
    } else if out.ends_with([' ', '\n']) {
        *out += text.trim_start_matches(' ');
    } else {
        *out += text;
    }
}

/// `text` as a paragraph, or as several.
pub fn block(text: &str) -> String {
    format!("\n\n{}\n\n", text.trim())
}
