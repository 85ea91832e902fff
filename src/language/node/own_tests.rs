//! A source's own tests, told from its text. `node:test` runs them.

use std::path::Path;

fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    source
        .lines()
        .map(str::trim_start)
        .filter(|line| !line.starts_with(['/', '*']))
}

pub fn are_in(source: &str) -> bool {
    code_lines(source).any(|line| line.contains("\"node:test\"") || line.contains("'node:test'"))
}

/// Of each line that starts with `test("name"` or `it("name"`, if the name is plain text.
pub fn names(source: &str) -> Vec<String> {
    let name = |line: &str| {
        let rest = line
            .strip_prefix("test(")
            .or_else(|| line.strip_prefix("it("))?;
        let quote = rest
            .chars()
            .next()
            .filter(|quote| "\"'`".contains(*quote))?;
        let (name, after) = rest[1..].split_once(quote)?;
        (after.starts_with(',') && !name.contains('\\') && !name.contains("${"))
            .then(|| name.to_owned())
    };
    if are_in(source) {
        code_lines(source).filter_map(name).collect()
    } else {
        Vec::new()
    }
}

/// A regular expression for this name alone.
pub fn pattern(name: &str) -> String {
    format!(
        "^{}$",
        name.encode_utf16()
            .map(|unit| format!("\\u{unit:04x}"))
            .collect::<String>()
    )
}

/// Node takes a reporter by its URL, in which `C:`, `#` and `%` would mean something else.
pub fn file_url(path: &Path) -> String {
    let path = path
        .to_string_lossy()
        .replace('%', "%25")
        .replace('#', "%23")
        .replace('?', "%3F");
    format!("file:///{}", path.trim_start_matches('/'))
}
