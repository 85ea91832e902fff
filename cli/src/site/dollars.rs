//! Which dollar signs in Markdown mark a formula.
//!
//! pulldown-cmark pairs any `$` that has no space after it with the next that has none before it. That takes
//! `$5-$6` for a formula, so such signs get a backslash before the text is read.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Whether `$tex$`, between the texts `before` and `after`, is rather two dollar signs with text between them.
pub fn is_text(before: &str, tex: &str, after: &str) -> bool {
    if ends_in_other_markup(tex) {
        return true;
    }
    if tex.starts_with(['\\', '^', '_', '{']) {
        return false;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let is_price = before.ends_with(is_digit) || after.starts_with(is_digit);
    let is_variable = tex.ends_with(['/', ',', ':']) && after.starts_with(char::is_alphabetic);
    let quotes = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”'), ('(', ')')];
    is_price
        || is_variable
        || quotes
            .iter()
            .any(|&(open, close)| before.ends_with(open) && tex.starts_with(close))
}

/// Whether the second sign may belong to code or to an address.
fn ends_in_other_markup(tex: &str) -> bool {
    tex.contains('`') || tex.contains("://")
}

/// The same Markdown with a backslash before each `$` that is text, and with each paragraph of `$$…$$` on one line,
/// so that its `+ x` starts no list.
pub(super) fn settle(markdown: &str, options: Options) -> String {
    let (mut settled, mut copied) = (String::new(), 0);
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        if range.start < copied {
            continue;
        }
        let (before, rest) = markdown.split_at(range.start);
        let (length, replacement) = match event {
            Event::InlineMath(tex) if is_text(before, &tex, &markdown[range.end..]) => {
                let start = &rest[..range.len() - 1];
                let end = if ends_in_other_markup(&tex) {
                    "$"
                } else {
                    r"\$"
                };
                (range.len(), format!(r"\{start}{end}"))
            }
            Event::Start(Tag::Paragraph | Tag::Heading { .. }) if starts_line(before) => {
                match display_at(rest) {
                    Some(display) => (display.len(), display.replace('\n', " ")),
                    None => continue,
                }
            }
            _ => continue,
        };
        settled += &markdown[copied..range.start];
        settled += &replacement;
        copied = range.start + length;
    }
    settled + &markdown[copied..]
}

fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches(' ');
    before.is_empty() || before.ends_with('\n')
}

/// The `$$…$$` that `text` starts with, if it has no empty line and no code.
fn display_at(text: &str) -> Option<&str> {
    let (tex, _) = text.strip_prefix("$$")?.split_once("$$")?;
    (!tex.contains("\n\n") && !tex.contains('`')).then(|| &text[..tex.len() + 4])
}
