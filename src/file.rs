//! Files as people save them, read within a bound.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Place};
use crate::text::size;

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
