//! `links.txt`: solutions that live elsewhere.

use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::file;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::dojo::folder::DojoFolder;
use crate::output;

const FILE: &str = "links.txt";
/// What could end a link in Markdown, or has no place in an address.
#[rustfmt::skip]
const ENCODED: &AsciiSet = &CONTROLS
    .add(b'"').add(b'\'').add(b'(').add(b')').add(b'<').add(b'>')
    .add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

pub struct Link {
    /// Safe between `(` and `)` in Markdown.
    pub address: String,
    pub label: String,
}

/// Each line is an address and, after a space, what to call it. Any other line is left out, with a warning.
pub fn read(folder: &DojoFolder) -> Result<Vec<Link>, Diagnostic> {
    let (path, shown) = (folder.path().join(FILE), folder.shown(FILE));
    if !path.exists() {
        return Ok(Vec::new());
    }
    let source = file::read_text(&path, &shown, 64 << 10)?;
    let lines = source
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let link = |(line, number): (&str, u32)| {
        let (address, label) = line.split_once(char::is_whitespace).unwrap_or((line, line));
        let scheme = address
            .split_once("://")
            .filter(|(_, rest)| !rest.is_empty())
            .map(|(scheme, _)| scheme);
        if !scheme.is_some_and(|scheme| ["http", "https"].contains(&&*scheme.to_ascii_lowercase()))
        {
            return Err(
                Diagnostic::new("this line does not begin with a web address")
                    .at(Place::line(&shown, number))
                    .help("write it as in: https://example.org/poker.hs In Haskell"),
            );
        }
        Ok(Link {
            address: utf8_percent_encode(address, ENCODED)
                .to_string()
                .replace('&', "&amp;"),
            label: label.trim().to_owned(),
        })
    };
    let warn = |error: &Diagnostic| output::warning(format!("a link is left out: {error}"));
    Ok(lines
        .filter_map(|line| link(line).inspect_err(warn).ok())
        .collect())
}
