//! The ways in which each language writes a text. A text that is misread may seem to open a comment,
//! and that would hide the rest of the file.

use super::syntax::{Family, Syntax, is_in_word};

/// How one text is read.
pub struct Quoting {
    /// The length of what opens it.
    pub opening: usize,
    pub closing: String,
    pub spans_lines: bool,
    pub escape: Escape,
    pub holes: Option<Holes>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escape {
    None,
    Backslash,
    /// A backslash, and a slash in square brackets closes nothing.
    Regex,
    /// Only a slash can be escaped, by a backslash.
    Slash,
    /// Two quotes stand for one.
    Doubling,
}

/// How code is put in a text.
#[derive(Clone, Copy)]
pub enum Holes {
    /// A brace after this many dollar signs.
    Dollars(usize),
    /// This many braces. A format may follow the code, after a colon.
    Braces(usize),
}

impl Quoting {
    fn line(quote: u8) -> Self {
        let closing = char::from(quote).to_string();
        Self {
            opening: 1,
            closing,
            spans_lines: false,
            escape: Escape::Backslash,
            holes: None,
        }
    }

    fn long(quote: u8, count: usize) -> Self {
        let line = Self::line(quote);
        Self {
            opening: count,
            closing: line.closing.repeat(count),
            spans_lines: true,
            ..line
        }
    }

    fn raw(opening: usize, closing: String) -> Self {
        Self {
            opening,
            closing,
            spans_lines: true,
            escape: Escape::None,
            holes: None,
        }
    }

    /// The text that `rest` opens, if it opens one. `before` is the source up to there, which ends in its prefix.
    /// A slash can open one only where a value is due.
    pub fn of(syntax: &Syntax, before: &[u8], rest: &[u8], value_is_due: bool) -> Option<Self> {
        let quote = rest[0];
        let is_triple = rest.starts_with(&[quote; 3]);
        let line_or_triple = || {
            if is_triple {
                Self::long(quote, 3)
            } else {
                Self::line(quote)
            }
        };
        let with_dollars = |count, quoting| Self {
            holes: Some(Holes::Dollars(count)),
            ..quoting
        };
        Some(match (syntax.family, quote) {
            (_, b'\'')
                if syntax.lone_apostrophes
                    && !matches!(rest, [_, b'\\' | 128.., ..] | [_, _, b'\'', ..]) =>
            {
                return None;
            }
            (Family::C, b'"')
                if matches!(word_before(before), b"R" | b"LR" | b"uR" | b"UR" | b"u8R") =>
            {
                let length = rest.iter().take(18).position(|&byte| byte == b'(')?;
                Self::raw(
                    length + 1,
                    format!("){}\"", String::from_utf8_lossy(&rest[1..length])),
                )
            }
            (Family::CSharp, b'"') => Self::of_csharp(before, rest),
            (Family::Go, b'`') => Self::raw(1, "`".to_owned()),
            (Family::Groovy, b'"') => with_dollars(1, line_or_triple()),
            (Family::Groovy, b'/') if word_before(before) == b"$" => Self::raw(1, "/$".to_owned()),
            (Family::Groovy, b'/') if value_is_due => with_dollars(
                1,
                Self {
                    escape: Escape::Slash,
                    ..Self::long(quote, 1)
                },
            ),
            (Family::JavaScript, b'`') => with_dollars(1, Self::long(quote, 1)),
            (Family::JavaScript | Family::Ruby, b'/') if value_is_due => Self {
                escape: Escape::Regex,
                ..Self::line(quote)
            },
            (Family::Kotlin, b'"') => {
                let quoting = if is_triple {
                    Self::raw(3, "\"\"\"".to_owned())
                } else {
                    Self::line(quote)
                };
                with_dollars(count_at_end(before, b'$').max(1), quoting)
            }
            (Family::Kotlin, b'`') | (Family::Pascal, b'"' | b'\'') => Self {
                escape: Escape::None,
                ..Self::line(quote)
            },
            (Family::Lua, b'[') => {
                let level = count_at_start(&rest[1..], b'=');
                rest.get(level + 1).filter(|&&byte| byte == b'[')?;
                Self::raw(level + 2, format!("]{}]", "=".repeat(level)))
            }
            (Family::Python, b'"' | b'\'') => {
                let prefix = word_before(before).to_ascii_lowercase();
                let has_holes = matches!(&prefix[..], b"f" | b"fr" | b"rf" | b"t" | b"tr" | b"rt");
                Self {
                    holes: has_holes.then_some(Holes::Braces(1)),
                    ..line_or_triple()
                }
            }
            (Family::Rust, b'"') => {
                let hashes = count_at_end(before, b'#');
                match word_before(&before[..before.len() - hashes]) {
                    b"r" | b"br" | b"cr" => Self::raw(1, format!("\"{}", "#".repeat(hashes))),
                    _ => Self::long(quote, 1),
                }
            }
            (Family::Groovy | Family::Java | Family::Other, b'"' | b'\'') => line_or_triple(),
            (Family::Ruby | Family::Other, b'`') => Self::long(quote, 1),
            (_, b'"' | b'\'') => Self::line(quote),
            _ => return None,
        })
    }

    fn of_csharp(before: &[u8], rest: &[u8]) -> Self {
        let prefix = before
            .rsplit(|byte| !b"$@".contains(byte))
            .next()
            .unwrap_or_default();
        let (dollars, quotes) = (
            prefix.iter().filter(|&&byte| byte == b'$').count(),
            count_at_start(rest, b'"'),
        );
        let quoting = if prefix.contains(&b'@') {
            Self {
                escape: Escape::Doubling,
                ..Self::long(b'"', 1)
            }
        } else if quotes >= 3 {
            Self::raw(quotes, "\"".repeat(quotes))
        } else {
            Self::line(b'"')
        };
        Self {
            holes: (dollars > 0).then_some(Holes::Braces(dollars)),
            ..quoting
        }
    }
}

fn word_before(before: &[u8]) -> &[u8] {
    before
        .rsplit(|&byte| !is_in_word(byte))
        .next()
        .unwrap_or_default()
}

pub fn count_at_start(bytes: &[u8], wanted: u8) -> usize {
    bytes.iter().take_while(|&&byte| byte == wanted).count()
}

fn count_at_end(bytes: &[u8], wanted: u8) -> usize {
    bytes
        .iter()
        .rev()
        .take_while(|&&byte| byte == wanted)
        .count()
}
