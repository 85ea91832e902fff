//! What C, C++ and Go write alike.

/// A line as a `//` comment may hold it. A backslash at the end would join the next line to the comment.
pub fn comment_text(line: &str) -> String {
    line.trim_end_matches([' ', '\\']).to_owned()
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of `rest` up to and with the first `end` past `from`.
pub fn through(rest: &str, from: usize, end: &str) -> Option<usize> {
    rest[from..].find(end).map(|at| from + at + end.len())
}

/// The length of the comment, quoted text, word or single character that `rest` starts with. `None` if it never ends.
pub fn token_length(rest: &str, first: char) -> Option<usize> {
    match first {
        '/' if rest.starts_with("//") => rest.find('\n'),
        '/' if rest.starts_with("/*") => through(rest, 2, "*/"),
        '"' | '\'' => {
            let mut escaped = false;
            let closes = |c| {
                let closes = c == '\n' || (c == first && !escaped);
                escaped = c == '\\' && !escaped;
                closes
            };
            rest[1..].find(closes).map(|at| at + 2)
        }
        _ if is_word(first) => rest.find(|c| !is_word(c)),
        _ => Some(first.len_utf8()),
    }
}
