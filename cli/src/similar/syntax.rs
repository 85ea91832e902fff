//! The little that must be known of a language to tell its code from its comments and texts.

use kata_judge::internals::language::{self, Language};

/// What opens a comment, and what closes it. Every other mark runs to the end of its line.
const BLOCKS: [(&str, &str); 9] = [
    ("/*", "*/"),
    ("(*", "*)"),
    ("{-", "-}"),
    ("{", "}"),
    ("--[[", "]]"),
    ("#|", "|#"),
    ("#=", "=#"),
    ("#[", "]#"),
    ("=begin", "=end"),
];

/// Languages that write their texts alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    C,
    CSharp,
    Go,
    Groovy,
    Java,
    JavaScript,
    Kotlin,
    Lua,
    /// A backslash escapes nothing in them.
    Pascal,
    Python,
    /// They have regular expressions between slashes.
    Ruby,
    Rust,
    Other,
}

impl Family {
    fn of(extension: &str) -> Self {
        match extension {
            "c" | "cpp" => Self::C,
            "cs" => Self::CSharp,
            "go" => Self::Go,
            "groovy" => Self::Groovy,
            "java" => Self::Java,
            "js" | "ts" => Self::JavaScript,
            "kt" | "scala" => Self::Kotlin,
            "lua" => Self::Lua,
            "pas" | "adb" | "sql" | "f90" => Self::Pascal,
            "py" => Self::Python,
            "rb" | "cr" | "pl" | "awk" => Self::Ruby,
            "rs" => Self::Rust,
            _ => Self::Other,
        }
    }
}

pub struct Syntax {
    pub family: Family,
    /// What opens each kind of comment and what closes it, the longest opening first.
    pub comments: Vec<(&'static str, &'static str)>,
    pub nested_comments: bool,
    /// Whether `'` may stand alone, as in Rust's `&'a str`. It then quotes one character at most.
    pub lone_apostrophes: bool,
}

impl Syntax {
    pub fn of(language: &dyn Language) -> Self {
        Self::new(language.extension(), declared_marks(language))
    }

    pub fn new(extension: &str, declared_marks: &[&'static str]) -> Self {
        let mut marks = [declared_marks, usual_marks(extension)].concat();
        if marks.is_empty() {
            marks = vec!["//", "/*", "#"];
        }
        marks.retain(|mark| !mark.is_empty());
        marks.sort_by_key(|mark| std::cmp::Reverse(mark.len()));
        let closing = |mark| {
            BLOCKS
                .iter()
                .find(|(opening, _)| *opening == mark)
                .map_or("\n", |(_, closing)| closing)
        };
        Self {
            family: Family::of(extension),
            comments: marks
                .into_iter()
                .map(|mark| (mark, closing(mark)))
                .collect(),
            nested_comments: matches!(
                extension,
                "rs" | "kt" | "scala" | "swift" | "dart" | "hs" | "ml"
            ),
            lone_apostrophes: matches!(
                extension,
                "rs" | "hs" | "ml" | "fs" | "lisp" | "scm" | "rkt" | "clj"
            ),
        }
    }
}

/// What starts a comment of one line that the judge reads too, where that is known for certain.
pub fn line_mark(language: &dyn Language) -> Option<&'static str> {
    let mut marks = declared_marks(language)
        .iter()
        .chain(usual_marks(language.extension()))
        .copied();
    marks.find(|mark| {
        language.description().comment_marks.contains(mark)
            && BLOCKS.iter().all(|(opening, _)| opening != mark)
    })
}

fn declared_marks(language: &dyn Language) -> &'static [&'static str] {
    // A recipe's marks are every one that might start a first line. In its code, `;` or `%` is an operator.
    let is_the_judges = language::ALL
        .iter()
        .any(|known| known.id() == language.id());
    if is_the_judges {
        language.description().comment_marks
    } else {
        &[]
    }
}

/// For the languages that a contest adds, which do not declare their comments.
fn usual_marks(extension: &str) -> &'static [&'static str] {
    match extension {
        "scala" | "swift" | "dart" | "d" | "zig" => &["//", "/*"],
        "rb" => &["#", "=begin"],
        "pl" | "sh" | "r" | "ex" | "exs" | "cr" | "awk" | "tcl" => &["#"],
        "jl" => &["#", "#="],
        "nim" => &["#", "#["],
        "pas" => &["//", "{", "(*"],
        "ml" => &["(*"],
        "fs" => &["//", "(*"],
        "hs" => &["--", "{-"],
        "lua" => &["--", "--[["],
        "adb" | "sql" => &["--"],
        "lisp" | "scm" | "rkt" | "clj" => &[";", "#|"],
        "erl" => &["%"],
        "f90" => &["!"],
        _ => &[],
    }
}

/// Every character outside ASCII counts as a letter, so no lexeme ends inside one.
pub fn is_in_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 128..)
}
