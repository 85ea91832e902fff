//! Any text inside an address or a cookie.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// It includes the dot, which parts the name from the key in a cookie.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, ENCODED).to_string()
}

/// A relative path, whose `/` and `.` stay.
pub fn encode_path(path: &str) -> String {
    const IN_PATH: &AsciiSet = &ENCODED.remove(b'/').remove(b'.');
    utf8_percent_encode(path, IN_PATH).to_string()
}

pub fn decode(text: &str) -> Option<String> {
    percent_decode_str(text)
        .decode_utf8()
        .ok()
        .map(String::from)
}
