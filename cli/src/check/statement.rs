//! The check on a kata's statements: what a page would show as it was typed.

use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::layout;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::findings::{Findings, MOST_SHOWN};
use crate::site::formula::{self, Display};
use crate::site::markdown::{self, OPTIONS};
use crate::site::{Locale, cells, dollars};

pub fn check(kata: &Kata, findings: &mut Findings) -> Result<(), Diagnostic> {
    let mut statements = vec![(None, kata.dir.join(layout::STATEMENT))];
    for tag in Locale::ALL.map(Locale::tag) {
        statements.extend(kata.translation(tag).map(|path| (Some(tag), path)));
    }
    for (tag, path) in statements {
        let Some(source) = kata.statement(tag)? else {
            continue;
        };
        if let Err(excess) = markdown::check(&source) {
            let place = Place::within(kata.root.shown(&path), &source, excess.offset);
            findings.warning(excess.warning(place));
            continue;
        }
        let source = cells::settle(&source, OPTIONS);
        let place = |offset| Place::within(kata.root.shown(&path), &source, offset);
        let unshown = unshown_formulas(&source);
        for (offset, why) in unshown.iter().take(MOST_SHOWN) {
            let warning = Diagnostic::new(format!("pages show this formula as its source: {why}"));
            findings.warning(
                warning
                    .at(place(*offset))
                    .help("mend it, or write `\\$` for a dollar sign"),
            );
        }
        findings.left_out(unshown.len().saturating_sub(MOST_SHOWN));
    }
    Ok(())
}

/// Where each formula that cannot be shown starts, and why it cannot.
fn unshown_formulas(source: &str) -> Vec<(usize, String)> {
    let (mut unshown, mut block) = (Vec::new(), None::<String>);
    for (event, range) in Parser::new_ext(source, OPTIONS).into_offset_iter() {
        let mathml = match (event, &mut block) {
            (Event::InlineMath(tex), _)
                if !dollars::is_text(&source[..range.start], &tex, &source[range.end..]) =>
            {
                formula::to_mathml(&tex, Display::Inline)
            }
            (Event::DisplayMath(tex), _) => formula::to_mathml(&tex, Display::Block),
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), _) => {
                block = (&*language == "math").then(String::new);
                continue;
            }
            (Event::Text(text), Some(tex)) => {
                tex.push_str(&text);
                continue;
            }
            (Event::End(TagEnd::CodeBlock), Some(tex)) => formula::to_mathml(tex, Display::Block),
            _ => continue,
        };
        block = None;
        if let Err(why) = mathml {
            unshown.push((range.start, why));
        }
    }
    unshown
}
