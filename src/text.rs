//! Text as people save it, and text made safe to show.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Place};

/// Reads a regular file of at most `limit` bytes. Errors name it as `shown`.
pub fn read_bounded(path: &Path, shown: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error| Diagnostic::unreadable(shown, &error);
    // Looked at before it is opened, since opening a named pipe would wait for ever.
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        let error = Diagnostic::new("this is not a regular file").in_file(shown);
        return Err(error.help("put a plain file here"));
    }
    if metadata.len() > limit {
        let message = format!("this file is over the limit of {}", size(limit));
        return Err(Diagnostic::new(message).in_file(shown).help("make it smaller, or split it"));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 with a byte-order mark, and gives it with `\n` line ends.
pub fn read_text(path: &Path, shown: &Path, limit: u64) -> Result<String, Diagnostic> {
    decode(read_bounded(path, shown, limit)?).map_err(|bytes| {
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Diagnostic::new("this file is not UTF-8 text")
            .at(Place::within(shown, valid, valid.len()))
            .help("save it again with the encoding UTF-8")
    })
}

/// Like [`read_text`] for source code, where bytes that are not Unicode are taken as Latin-1.
pub fn decode_source(bytes: Vec<u8>) -> String {
    decode(bytes).unwrap_or_else(|bytes| unix_lines(bytes.into_iter().map(char::from).collect()))
}

fn decode(bytes: Vec<u8>) -> Result<String, Vec<u8>> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty())
    };
    let mut text = match bytes.as_slice() {
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes).ok_or(bytes)?,
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes).ok_or(bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| error.into_bytes())?,
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(unix_lines(text))
}

fn unix_lines(text: String) -> String {
    match (text.contains('\r'), text.contains('\n')) {
        (false, _) => text,
        (true, true) => text.replace("\r\n", "\n"),
        (true, false) => text.replace('\r', "\n"),
    }
}

/// Spells out whatever could move a terminal's cursor or reorder its text. Keeps `\n` and `\t`.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders =
            matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (c.is_control() && c != '\n' && c != '\t') {
            shown.extend(c.escape_debug());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The first `most` characters, and `…` if there were more.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `8 MiB`, in the largest unit that divides it.
pub fn size(bytes: u64) -> String {
    [(30, "GiB"), (20, "MiB"), (10, "KiB")]
        .into_iter()
        .find(|(shift, _)| bytes > 0 && bytes.trailing_zeros() >= *shift)
        .map_or_else(|| format!("{bytes} bytes"), |(shift, unit)| format!("{} {unit}", bytes >> shift))
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
