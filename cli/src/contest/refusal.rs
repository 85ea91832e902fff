//! Why an entry is not taken.

use std::fmt;

use jiff::ZonedDateTime;
use kata_judge::internals::entry::MAX_BYTES;
use kata_judge::internals::name::MAX_AUTHOR_CHARS;
use kata_judge::internals::text;

#[derive(Clone, Debug)]
pub enum Refusal {
    BadName,
    ReservedName,
    BadKey {
        min_chars: usize,
        max_chars: usize,
    },
    WrongKey,
    /// The name has files and no key.
    NameTaken,
    /// An author cannot change to a name that is another's.
    NameInUse,
    Early {
        opens: ZonedDateTime,
    },
    Late {
        closed: ZonedDateTime,
    },
    InFuture,
    UnknownLanguage {
        extensions: String,
    },
    BarredLanguage {
        language: &'static str,
        allowed: Vec<&'static str>,
    },
    /// The language cannot express the kata's interface.
    UnfitLanguage {
        language: &'static str,
        why: String,
    },
    NoToolchain {
        language: &'static str,
        why: String,
    },
    TooLarge,
    Empty,
    NotText,
    /// Its first line expects a verdict that does not exist.
    UnknownExpectedVerdict,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = |time: &ZonedDateTime| time.strftime("%F %T %:z").to_string();
        f.write_str(&match self {
            Self::BadName => format!(
                "a name has up to {MAX_AUTHOR_CHARS} letters, digits, spaces and `. , ' - _ ( )`, and starts with a letter or a digit"
            ),
            Self::ReservedName => "this name is reserved, since Windows allows no file of that name".to_owned(),
            Self::BadKey { min_chars, max_chars } => format!("a key has {min_chars} to {max_chars} characters"),
            Self::WrongKey => "this name has another key: use that key, or choose another name".to_owned(),
            Self::NameTaken => {
                "this name already has an entry: ask the organizer for its key, or choose another name".to_owned()
            }
            Self::NameInUse => "someone else already goes by this name: choose another".to_owned(),
            Self::Early { opens } => format!("the entry is early: the contest opens at {}", time(opens)),
            Self::Late { closed } => format!("the entry is late: the contest closed at {}", time(closed)),
            Self::InFuture => "its time is in the future, so no later version could replace it".to_owned(),
            Self::UnknownLanguage { extensions } => {
                format!("the language is unknown: a file's name ends in one of {extensions}")
            }
            Self::BarredLanguage { language, allowed } => {
                format!("the language {language} is not allowed in this contest, which takes {}", allowed.join(", "))
            }
            Self::UnfitLanguage { language, why } => format!("this kata cannot be solved in {language}: {why}"),
            Self::NoToolchain { language, why } => format!("this machine cannot judge {language}: {why}"),
            Self::TooLarge => format!("the entry is too large: the limit is {}", text::size(MAX_BYTES)),
            Self::Empty => "the entry is empty".to_owned(),
            Self::NotText => "the entry is not text: send the source code".to_owned(),
            Self::UnknownExpectedVerdict => {
                "its first line has `kata: expect` with no known verdict: remove it".to_owned()
            }
        })
    }
}

impl std::error::Error for Refusal {}
