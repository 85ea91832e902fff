//! Markdown that is too intricate to put on a page. Past these limits, the time or memory for it would grow
//! faster than the text.

use kata_judge::internals::diagnostic::{Diagnostic, Place};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

const MAX_DEPTH: usize = 64;
const MAX_HTML_BYTES: usize = 64 << 10;
const MAX_TEX_BYTES: usize = 128 << 10;
/// A tag that is left open is copied into all that follows. So the limit is on the HTML times the whole.
const MAX_HTML_WORK: usize = 1 << 26;
/// What a copy of a tag costs besides its text, in bytes.
const TAG_COST: usize = 32;

/// The parser goes through all open quotes and lists at each line, before their depth can be seen.
const MAX_MARKS_TIMES_LINES: usize = 1 << 24;

pub struct Excess {
    /// Where in the Markdown the limit is passed.
    pub offset: usize,
    pub reason: String,
}

impl Excess {
    /// For a statement's author. `place` is where the limit is passed in their file.
    pub fn warning(&self, place: Place) -> Diagnostic {
        let message = format!(
            "pages show this statement as plain text, since {}",
            self.reason
        );
        Diagnostic::new(message).at(place).help("simplify it")
    }
}

pub(super) fn check(markdown: &str, options: Options) -> Result<(), Excess> {
    check_line_starts(markdown)?;
    let (mut depth, mut html_bytes, mut tags, mut tex_bytes) = (0, 0, 0, 0);
    for (events, (event, range)) in Parser::new_ext(markdown, options)
        .into_offset_iter()
        .enumerate()
    {
        match event {
            Event::Start(tag) => {
                depth += 1;
                if matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(info)) if info.starts_with("math"))
                {
                    tex_bytes += range.len();
                }
            }
            Event::End(_) => depth -= 1,
            Event::Html(html) | Event::InlineHtml(html) => {
                html_bytes += html.len();
                tags += html.matches('<').count();
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) => tex_bytes += tex.len(),
            _ => {}
        }
        let html_work = (html_bytes + TAG_COST * tags).saturating_mul(events + tags);
        let reason = if depth > MAX_DEPTH {
            format!("it is nested over {MAX_DEPTH} deep")
        } else if html_bytes > MAX_HTML_BYTES || html_work > MAX_HTML_WORK {
            "it has too much HTML".to_owned()
        } else if tex_bytes > MAX_TEX_BYTES {
            "it has too many formulas".to_owned()
        } else {
            continue;
        };
        return Err(Excess {
            offset: range.start,
            reason,
        });
    }
    Ok(())
}

fn check_line_starts(markdown: &str) -> Result<(), Excess> {
    let (lines, mut offset) = (markdown.matches(['\n', '\r']).count() + 1, 0);
    for line in markdown.split_inclusive(['\n', '\r']) {
        let start = line
            .chars()
            .take_while(|&c| c.is_ascii_digit() || " \t>*+-.)".contains(c));
        let marks = start.filter(|&c| ">*+-.)".contains(c)).count();
        if marks > MAX_DEPTH && marks.saturating_mul(lines) > MAX_MARKS_TIMES_LINES {
            return Err(Excess {
                offset,
                reason: "a line starts with too many marks of quotes or lists".to_owned(),
            });
        }
        offset += line.len();
    }
    Ok(())
}
