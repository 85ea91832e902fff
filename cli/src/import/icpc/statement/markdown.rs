//! A statement in Markdown. It stays as written, but for its pictures' paths, its headings and its footnotes.

use indexmap::IndexSet;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::latex;

/// `picture` gives a picture's path in the kata.
pub fn convert(source: &str, picture: &mut dyn FnMut(&str) -> Option<String>) -> String {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let (mut out, mut copied, mut footnotes) = (String::new(), 0, IndexSet::new());
    let mut mark =
        |label: &str| latex::footnote_mark(footnotes.insert_full(label.to_owned()).0 + 1);
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        let written = &source[range.clone()];
        let (length, replacement) = match event {
            _ if range.start < copied => continue,
            Event::FootnoteReference(label) => (written.len(), mark(&label)),
            Event::Start(Tag::FootnoteDefinition(label)) => {
                let gap = if source[..range.start].ends_with("\n\n") {
                    ""
                } else {
                    "\n"
                };
                (
                    written.find("]:").map_or(0, |end| end + 2),
                    format!("{gap}{}", mark(&label)),
                )
            }
            // The title alone is of the first level.
            Event::Start(Tag::Heading { .. }) if written.starts_with("# ") => (0, "#".to_owned()),
            Event::Start(Tag::Image { dest_url, .. }) => {
                let Some(path) = picture(&dest_url) else {
                    continue;
                };
                let caption = written
                    .get(2..written.rfind("](").or(written.find(']')).unwrap_or(2))
                    .unwrap_or("");
                (written.len(), format!("![{caption}]({path})"))
            }
            Event::Html(html) | Event::InlineHtml(html) if html.contains("<img") => {
                let Some((name, _)) = html
                    .split_once("src=\"")
                    .and_then(|(_, rest)| rest.split_once('"'))
                else {
                    continue;
                };
                let Some(path) = picture(name) else { continue };
                (
                    written.len(),
                    written.replace(&format!("src=\"{name}\""), &format!("src=\"{path}\"")),
                )
            }
            _ => continue,
        };
        out += &source[copied..range.start];
        out += &replacement;
        copied = range.start + length;
    }
    out + &source[copied..]
}
