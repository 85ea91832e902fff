//! Cuts a source in any language into words, numbers, texts and signs, and drops its comments.
//!
//! It accepts every input and takes linear time. A highlighter's grammars would be more exact, but
//! they cover only some languages, and are far slower.

use super::quoting::{Escape, Holes, Quoting, count_at_start};
use super::syntax::{Family, Syntax, is_in_word};

/// How many texts may lie in one another's holes. Past that, a hole is read as part of its text.
const MAX_NESTING: usize = 64;

/// After these words a slash opens a regular expression, and after any other it divides.
#[rustfmt::skip]
const BEFORE_VALUES: [&str; 19] = [
    "assert", "await", "case", "default", "delete", "do", "else", "if", "in", "instanceof", "new", "of", "return", "throw",
    "typeof", "unless", "void", "when", "yield",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// With its quotes.
    Text,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes from the start of the source.
    pub start: usize,
    pub starts_line: bool,
}

pub fn lex<'a>(source: &'a str, syntax: &Syntax) -> Vec<Lexeme<'a>> {
    let mut lexer = Lexer {
        source,
        syntax,
        may_open_comment: [false; 256],
        failed_until: [0; 256],
        nesting: 0,
    };
    for (opening, _) in &syntax.comments {
        lexer.may_open_comment[usize::from(opening.as_bytes()[0])] = true;
    }
    let has_shebang = source.starts_with("#!") && !source.starts_with("#![");
    let mut code = Code::at(if has_shebang {
        line_length(source.as_bytes())
    } else {
        0
    });
    std::iter::from_fn(|| lexer.next(&mut code)).collect()
}

struct Lexer<'a, 's> {
    source: &'a str,
    syntax: &'s Syntax,
    may_open_comment: [bool; 256],
    /// For each quote, how far a text that it opened was read without an end. None is tried before there, or the
    /// time would be quadratic.
    failed_until: [usize; 256],
    nesting: usize,
}

/// A place in a run of code, which is the whole file or a hole in a text.
struct Code<'a> {
    at: usize,
    previous: Option<Lexeme<'a>>,
    /// Whether an expression may start here.
    value_is_due: bool,
    /// For each open bracket, whether it holds a condition, after which a statement starts.
    brackets: Vec<bool>,
}

impl<'a> Code<'a> {
    fn at(at: usize) -> Self {
        Self {
            at,
            previous: None,
            value_is_due: true,
            brackets: Vec::new(),
        }
    }

    fn pass(&mut self, lexeme: Lexeme<'a>, family: Family) {
        let previous = self.previous.map_or("", |previous| previous.text);
        let is_joined = self
            .previous
            .is_some_and(|previous| previous.start + previous.text.len() == lexeme.start);
        self.value_is_due = match (lexeme.kind, lexeme.text) {
            (Kind::Sign, "(" | "[" | "{") => {
                self.brackets.push(
                    lexeme.text == "(" && matches!(previous, "if" | "for" | "while" | "with"),
                );
                true
            }
            (Kind::Sign, ")" | "]" | "}") => {
                self.brackets.pop() == Some(true)
                    || (lexeme.text == "}" && family == Family::JavaScript)
            }
            // As in `n++ / 2`, `1. / 2`, and TypeScript's `n! / 2`.
            (Kind::Sign, "+" | "-") => !(is_joined && previous == lexeme.text),
            (Kind::Sign, ".") => previous == "..",
            (Kind::Sign, "!") => self.value_is_due || lexeme.starts_line,
            (Kind::Sign, _) => true,
            (Kind::Word, word) => previous != "." && BEFORE_VALUES.contains(&word),
            (Kind::Number | Kind::Text, _) => false,
        };
        (self.at, self.previous) = (lexeme.start + lexeme.text.len(), Some(lexeme));
    }
}

impl<'a> Lexer<'a, '_> {
    fn next(&mut self, code: &mut Code<'a>) -> Option<Lexeme<'a>> {
        let (bytes, family) = (self.source.as_bytes(), self.syntax.family);
        let (mut start, mut starts_line) = (code.at, code.previous.is_none());
        loop {
            let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
            let skipped = if rest[0] <= b' ' {
                1
            } else if family == Family::CSharp && starts_line && rest[0] == b'#' {
                // A directive such as `#region` takes any text.
                line_length(rest)
            } else if self.may_open_comment[usize::from(rest[0])]
                && let Some(length) = comment_length(rest, self.syntax)
            {
                length
            } else {
                break;
            };
            starts_line |= rest[..skipped].contains(&b'\n');
            start += skipped;
        }
        let (kind, length) = match &bytes[start..] {
            rest @ [b'0'..=b'9', ..] => (Kind::Number, number_length(rest, family)),
            [b'"' | b'\'' | b'`' | b'/' | b'[', ..] => {
                match self.text_end(start, code.value_is_due) {
                    Some(end) => (Kind::Text, end - start),
                    None => (Kind::Sign, 1),
                }
            }
            // An escaped quote opens nothing.
            [b'\\', b'\\' | b'"' | b'\'' | b'`', ..] | [b':', b':', ..] | [b'.', b'.', ..] => {
                (Kind::Sign, 2)
            }
            rest if is_in_word(rest[0]) => (Kind::Word, word_length(rest)),
            _ => (Kind::Sign, 1),
        };
        let lexeme = Lexeme {
            kind,
            text: &self.source[start..start + length],
            start,
            starts_line,
        };
        code.pass(lexeme, family);
        Some(lexeme)
    }

    /// `None` if no text opens at `start`, or it is never closed.
    fn text_end(&mut self, start: usize, value_is_due: bool) -> Option<usize> {
        let (before, rest) = self.source.as_bytes().split_at(start);
        if start < self.failed_until[usize::from(rest[0])] {
            return None;
        }
        let quoting = Quoting::of(self.syntax, before, rest, value_is_due)?;
        match self.read_text(start + quoting.opening, &quoting) {
            Ok(end) => Some(end),
            // The texts around it have no end either, and need not find that out for themselves.
            Err(reached) if self.nesting > 0 && reached >= self.source.len() => {
                Some(self.source.len())
            }
            Err(reached) => {
                self.failed_until[usize::from(rest[0])] = reached;
                None
            }
        }
    }

    /// Where the text ends, or as an error how far it was read without an end.
    fn read_text(&mut self, mut at: usize, quoting: &Quoting) -> Result<usize, usize> {
        let (bytes, closing) = (self.source.as_bytes(), quoting.closing.as_bytes());
        let holes = quoting.holes.filter(|_| self.nesting < MAX_NESTING);
        let mut in_class = false;
        while at < bytes.len() {
            let rest = &bytes[at..];
            at += match (rest, quoting.escape, holes) {
                ([b'\\', b'\r', b'\n', ..], Escape::Backslash, _) => 3,
                ([b'\\', ..], Escape::Backslash | Escape::Regex, _)
                | ([b'\\', b'/', ..], Escape::Slash, _)
                | ([b'"', b'"', ..], Escape::Doubling, _) => 2,
                ([b'\n', ..], ..) if !quoting.spans_lines => return Err(at),
                ([bracket @ (b'[' | b']'), ..], Escape::Regex, _) => {
                    in_class = *bracket == b'[';
                    1
                }
                ([b'"', ..], Escape::None, _) if closing.starts_with(b"\"\"\"") => {
                    // Of a longer run of quotes, the last ones close it.
                    let quotes = count_at_start(rest, b'"');
                    if quotes >= closing.len() {
                        return Ok(at + quotes);
                    }
                    quotes
                }
                _ if !in_class && closing[0] == rest[0] && rest.starts_with(closing) => {
                    return Ok(at + closing.len());
                }
                ([b'$', ..], _, Some(holes @ Holes::Dollars(due))) => {
                    match count_at_start(rest, b'$') {
                        run if run >= due && rest.get(run) == Some(&b'{') => {
                            self.hole_end(at + run + 1, holes) - at
                        }
                        run => run,
                    }
                }
                ([b'{', ..], _, Some(holes @ Holes::Braces(due))) => {
                    match count_at_start(rest, b'{') {
                        // Where one brace opens a hole, two stand for a brace.
                        run if run < due || (due == 1 && run % 2 == 0) => run,
                        run => self.hole_end(at + run, holes) - at,
                    }
                }
                _ => 1,
            };
        }
        Err(at)
    }

    /// Where the text goes on after the code that starts at `start`.
    fn hole_end(&mut self, start: usize, holes: Holes) -> usize {
        let mut code = Code::at(start);
        self.nesting += 1;
        let end = loop {
            let is_outermost = code.brackets.is_empty();
            match (self.next(&mut code).map(|lexeme| lexeme.text), holes) {
                (None, _) => break self.source.len(),
                (Some("}"), _) | (Some(":"), Holes::Braces(_)) if is_outermost => break code.at,
                _ => {}
            }
        };
        self.nesting -= 1;
        end
    }
}

fn word_length(rest: &[u8]) -> usize {
    rest.iter()
        .position(|&byte| !is_in_word(byte))
        .unwrap_or(rest.len())
}

/// C and C++ may part the digits, as in `1'000`.
fn number_length(rest: &[u8], family: Family) -> usize {
    let mut length = word_length(rest);
    while family == Family::C
        && matches!(rest[length..], [b'\'', next, ..] if next.is_ascii_hexdigit())
    {
        length += 1 + word_length(&rest[length + 1..]);
    }
    length
}

fn line_length(rest: &[u8]) -> usize {
    rest.iter()
        .position(|&byte| byte == b'\n')
        .unwrap_or(rest.len())
}

fn comment_length(rest: &[u8], syntax: &Syntax) -> Option<usize> {
    let (opening, closing) = syntax
        .comments
        .iter()
        .find(|(opening, _)| rest.starts_with(opening.as_bytes()))?;
    let nests = syntax.nested_comments && *closing != "\n";
    let (mut at, mut depth) = (opening.len(), 1);
    while at < rest.len() && depth > 0 {
        if let Some(length) = spelled_length(&rest[at..], closing, syntax.family) {
            (at, depth) = (at + length, depth - 1);
        } else if nests && rest[at..].starts_with(opening.as_bytes()) {
            (at, depth) = (at + opening.len(), depth + 1);
        } else {
            at += character(&rest[at..], syntax.family).1;
        }
    }
    Some(at)
}

/// The length of `mark` at the start of `rest`, however it is spelled there.
fn spelled_length(rest: &[u8], mark: &str, family: Family) -> Option<usize> {
    let mut length = 0;
    for wanted in mark.bytes() {
        let (found, taken) = character(&rest[length..], family);
        if found != Some(wanted) {
            return None;
        }
        length += taken;
    }
    Some(length)
}

/// The byte that the compiler sees at the start of `rest`, and how many it takes for that.
fn character(rest: &[u8], family: Family) -> (Option<u8>, usize) {
    match (family, rest) {
        (_, []) => (None, 0),
        (Family::C, [b'\\', ..]) => {
            // A backslash at the end of a line joins the next one to it.
            let mut after = rest;
            while let [b'\\', b'\n', more @ ..] | [b'\\', b'\r', b'\n', more @ ..] = after {
                after = more;
            }
            (
                after.first().copied(),
                (rest.len() - after.len() + 1).min(rest.len()),
            )
        }
        (Family::Java | Family::Groovy, [b'\\', b'\\', ..]) => (Some(b'\\'), 2),
        (Family::Java | Family::Groovy, [b'\\', b'u', ..]) => {
            let start = 1 + count_at_start(&rest[1..], b'u');
            let digits = rest
                .get(start..start + 4)
                .and_then(|digits| str::from_utf8(digits).ok());
            match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
                Some(b'\r') => (Some(b'\n'), start + 4),
                Some(byte) => (Some(byte), start + 4),
                None => (Some(b'\\'), 1),
            }
        }
        // U+2028 and U+2029.
        (Family::JavaScript | Family::CSharp, [0xE2, 0x80, 0xA8 | 0xA9, ..]) => (Some(b'\n'), 3),
        (_, [b'\r', b'\n', ..]) | (Family::Go | Family::Rust, [b'\r', ..]) => (Some(b'\r'), 1),
        (_, [b'\r', ..]) => (Some(b'\n'), 1),
        (_, [byte, ..]) => (Some(*byte), 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(extension: &str, source: &str) -> Vec<String> {
        let marks: &[&str] = match extension {
            "py" => &["#"],
            "lua" | "pas" | "rb" => &[],
            _ => &["//", "/*"],
        };
        let lexemes = lex(source, &Syntax::new(extension, marks));
        lexemes
            .iter()
            .filter(|lexeme| lexeme.kind == Kind::Word)
            .map(|lexeme| lexeme.text.to_owned())
            .collect()
    }

    #[test]
    fn no_text_or_comment_hides_the_code_after_it() {
        #[rustfmt::skip]
        let openings: &[(&str, &[&str])] = &[
            ("js", &[
                r"a = /[/*]hidden/;", r"a.split(/\/*hidden/)", r"if (a) /[/*]/.test(b)", "{}\n/`hidden/.test(a)", r"return /[/*]/",
                r#"a = `${`/*${"}`"}hidden`}`"#, "a = `${/`/.source}`", r#"a = b++ / 2 + "/ /*hidden""#, r#"f(a) / 2 + "/ /*""#,
                "#!/usr/bin/env node /*", "// hidden\u{2028}a = `\n/*`", r#"a = [.../[/*]/.source]"#, "// hidden\ra = `\n/*`",
            ]),
            ("ts", &[r#"a = b! / 2 + "/ /*hidden""#, "a = !/[/*]/.test(b)"]),
            ("cpp", &[
                "a = R\"(\n/*hidden)\";", r#"a = u8R"x()"/*hidden)x";"#, r#"a = 1'000; b = "'/*";"#, "// a \\\n/* hidden",
                "/* hidden *\\\n/", r#"a = """/*hidden";"#,
            ]),
            ("cs", &[
                r#"a = @"\"; b = "/*";"#, "a = @\"\"\"\n/*hidden\";", r#"a = $"{f("/*")}hidden";"#, r#"a = """" """ /*hidden """";"#,
                r#"a = $@"{{{b:#,//0}\" + "/*";"#, r#"a = $$"""{ {{f("""/*""")}}""";"#, "#region /* hidden",
            ]),
            ("kt", &[r#"a = "${f("/*")}hidden""#, r#"a = """${"""/*"""}\"""" + "/*""#, r#"a = $$"${hidden""#, r"val `\` = `/*`"]),
            ("groovy", &[r#"a = "${f("/*")}hidden""#, "a = ~/\n[`\\/*]hidden/", "a = $/ /* hidden/$", r#"a = b / 2 + "/ /*""#]),
            ("rs", &[r##"a = r#""/*hidden"#;"##, r#"a = br"\"; b = "/*";"#, r#"a = ("", """/*");"#]),
            ("go", &["a := `\\`; b := `/*hidden`"]),
            ("java", &[r"/* hidden \u002a/", "// hidden \\uu000a a = \"\"\"\n/*\"\"\";", r"// \\u000a hidden"]),
            ("py", &[r#"a = f'{"'''"}hidden{b:#x}{{'"#, r#"a = f"""{'"""'}hidden""""#, r#"a = f"{b:'>{c}}hidden""#]),
            ("lua", &["a = [==[ --[[ hidden ]==]"]),
            ("pas", &[r"a := '\' + '{hidden';"]),
            ("rb", &["a = /`hidden/"]),
        ];
        for (extension, openings) in openings {
            for opening in *openings {
                let words = words(
                    extension,
                    &format!("{opening}\nshown\n/**/ ` \"\"\" ''' }} ]]"),
                );
                assert!(
                    words.contains(&"shown".to_owned()) && !words.concat().contains("hidden"),
                    "{opening}: {words:?}"
                );
            }
        }
    }

    /// In quadratic time, each of these would take minutes.
    #[test]
    fn many_texts_that_never_end_are_read() {
        let openings = [
            ("js", "=/["),
            ("js", "`${"),
            ("kt", "\"${"),
            ("cpp", "R\"( "),
            ("cs", "$\"{"),
            ("rs", "r#\" "),
        ];
        for (extension, opening) in openings {
            let source = opening.repeat((1 << 18) / opening.len()) + "\nlast";
            assert_eq!(
                words(extension, &source).last().unwrap(),
                "last",
                "{opening}"
            );
        }
    }
}
