//! Source code, colored by the stylesheet's classes.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};
use syntect::util::LinesWithEndings;

use super::html::escape;

// The grammars are backtracking regular expressions and the source is a stranger's, so the work is bounded.
const LONGEST_LINE: usize = 400;
const LARGEST_SOURCE: usize = 64 << 10;
const DEEPEST_NESTING: usize = 200;
const LONGEST_TIME: Duration = Duration::from_secs(20);

/// The first row that fits a scope gives its class.
pub(super) const CLASSES: [(&str, &str); 11] = [
    ("comment", "hl-comment"),
    ("string", "hl-string"),
    ("constant", "hl-constant"),
    ("keyword.operator", "hl-operator"),
    ("keyword", "hl-keyword"),
    ("storage", "hl-keyword"),
    ("entity.name.function", "hl-function"),
    ("support.function", "hl-function"),
    ("support.macro", "hl-function"),
    ("entity.name", "hl-type"),
    ("support", "hl-type"),
];

#[rustfmt::skip]
const KOTLIN_KEYWORDS: &[&str] = &[
    "as", "break", "class", "companion", "continue", "do", "else", "enum", "false", "for", "fun", "if", "import", "in",
    "interface", "internal", "is", "lateinit", "null", "object", "override", "package", "private", "return", "sealed",
    "tailrec", "this", "throw", "true", "try", "typealias", "val", "var", "when", "while",
];

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

/// A `<pre>` of `source`. `language` is a name or an extension. What cannot be colored stays plain.
pub fn code(source: &str, language: &str) -> String {
    let source = source.trim_end();
    format!(
        "<pre><code>{}</code></pre>",
        colored(source, language).unwrap_or_else(|| escape(source))
    )
}

fn colored(source: &str, language: &str) -> Option<String> {
    if language.is_empty()
        || source.len() > LARGEST_SOURCE
        || source.lines().any(|line| line.len() > LONGEST_LINE)
    {
        return None;
    }
    // syntect has no grammar for TypeScript or Kotlin, so each borrows a relative's.
    let (language, more_keywords) = match &*language.to_lowercase() {
        "ts" | "typescript" | "mjs" | "cjs" => ("js", &[][..]),
        "kt" | "kotlin" => ("scala", KOTLIN_KEYWORDS),
        "csharp" => ("cs", &[][..]),
        _ => (language, &[][..]),
    };
    let mut parser = ParseState::new(SYNTAXES.find_syntax_by_token(language)?);
    let classes: Vec<_> = CLASSES
        .iter()
        .filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, *class)))
        .collect();
    let class_of = |scope: &Scope| {
        classes
            .iter()
            .find(|(prefix, _)| prefix.is_prefix_of(*scope))
            .map(|row| row.1)
    };
    let (mut scopes, mut html, started) = (ScopeStack::new(), String::new(), Instant::now());
    for line in LinesWithEndings::from(source) {
        if started.elapsed() > LONGEST_TIME || scopes.len() > DEEPEST_NESTING {
            return None;
        }
        let changes = parser.parse_line(line, &SYNTAXES).ok()?;
        for (text, change) in ScopeRegionIterator::new(&changes, line) {
            scopes.apply(change).ok()?;
            match scopes.as_slice().iter().rev().find_map(class_of) {
                Some(class) if !text.is_empty() => {
                    html += &format!("<span class=\"{class}\">{}</span>", escape(text))
                }
                _ => html += &with_keywords(text, more_keywords),
            }
        }
    }
    Some(html)
}

/// Text that the grammar left plain.
fn with_keywords(text: &str, keywords: &[&str]) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let piece = |piece: &str| match piece.trim_end_matches(|c| !is_in_word(c)) {
        word if keywords.contains(&word) => {
            format!(
                "<span class=\"hl-keyword\">{word}</span>{}",
                escape(&piece[word.len()..])
            )
        }
        _ => escape(piece),
    };
    text.split_inclusive(|c| !is_in_word(c))
        .map(piece)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_colored_and_stays_text() {
        let html = code("fn f() {} // </pre><script>\n", "rust");
        assert!(
            html.contains("<span class=\"hl-keyword\">fn</span>"),
            "{html}"
        );
        assert!(html.contains("&lt;/pre&gt;&lt;script&gt;"), "{html}");
    }

    #[test]
    fn every_language_is_colored_by_its_id_and_its_extension() {
        for language in kata_judge::internals::language::ALL {
            for token in [language.id(), language.extension()] {
                assert!(code("x = \"a\"", token).contains("hl-string"), "{token}");
            }
        }
    }

    #[test]
    fn kotlin_has_its_own_keywords() {
        let html = code(
            "import a.b\nfun f(n: Int) {\n    val fund = when (n) { else -> \"fun\" } // val\n}\n",
            "kt",
        );
        for part in [
            "keyword\">fun<",
            "keyword\">val<",
            "keyword\">when<",
            "string\">fun<",
            "comment\"> val",
        ] {
            assert_eq!(html.matches(part).count(), 1, "{part} in {html}");
        }
    }

    #[test]
    fn a_very_long_line_is_left_plain() {
        let source = "(".repeat(5000);
        assert_eq!(
            code(&source, "rs"),
            format!("<pre><code>{source}</code></pre>")
        );
    }
}
