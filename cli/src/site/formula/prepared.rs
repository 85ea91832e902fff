//! A formula's TeX, rewritten where math-core would misread it.

/// With [`MAX_BRACES`], this keeps math-core's recursion within its stack.
pub const MAX_BYTES: usize = 2000;
const MAX_BRACES: usize = 32;

/// Commands that statements use and math-core lacks, and what takes the place of each.
const ALIASES: [(&str, &str); 10] = [
    (r"\dotsb", r"\cdots"),
    (r"\dotsc", r"\ldots"),
    (r"\ensuremath", " "),
    (r"\hbox", r"\text"),
    (r"\lcm", r"\operatorname{lcm}"),
    (r"\mbox", r"\text"),
    (r"\nicefrac", r"\frac"),
    (r"\sfrac", r"\frac"),
    (r"\textnormal", r"\text"),
    (r"\textup", r"\text"),
];

/// Commands whose argument is text, in which `$` starts a formula again.
const TEXTS: [&str; 6] = [
    r"\text", r"\textrm", r"\textit", r"\textbf", r"\texttt", r"\textsf",
];

/// A formula in the form that math-core reads rightly.
#[derive(Default)]
pub struct Prepared {
    pub tex: String,
    /// How many `\\` it has.
    pub row_ends: usize,
    /// How many `&` it has.
    pub cell_ends: usize,
}

/// What an open brace holds.
#[derive(Clone, Copy)]
enum Group<'a> {
    Plain,
    /// The argument of one of [`TEXTS`].
    Text(&'a str),
    /// The same, between two `$`.
    FormulaInText(&'a str),
}

impl Prepared {
    pub fn of(tex: &str) -> Result<Self, String> {
        if tex.len() > MAX_BYTES {
            return Err(format!("it is over {MAX_BYTES} bytes long"));
        }
        let (mut prepared, mut rest) = (Self::default(), tex);
        let (mut groups, mut tables, mut has_bare_rows) = (Vec::new(), 0_usize, false);
        while let Some(token) = next_token(&mut rest) {
            let token = ALIASES
                .iter()
                .find(|(name, _)| *name == token)
                .map_or(token, |(_, alias)| alias);
            let mut written = token.to_owned();
            match token {
                "{" => groups.push(Group::Plain),
                // math-core shows a `$` in text, so `\text{if $n$}` becomes `{\text{if }n\text{}}`.
                _ if TEXTS.contains(&token) && rest.starts_with('{') => {
                    (written, rest) = (format!("{{{token}{{"), &rest[1..]);
                    groups.push(Group::Text(token));
                }
                "$" => match groups.pop() {
                    Some(Group::Text(command)) => {
                        written = "}".to_owned();
                        groups.push(Group::FormulaInText(command));
                    }
                    Some(Group::FormulaInText(command)) => {
                        written = format!("{command}{{");
                        groups.push(Group::Text(command));
                    }
                    Some(Group::Plain) | None => {
                        return Err(r"it has a stray `$`: write `\$`".to_owned());
                    }
                },
                "}" => match groups.pop() {
                    Some(Group::Text(_)) => written += "}",
                    Some(Group::FormulaInText(_)) => {
                        return Err(r"it has a stray `$`: write `\$`".to_owned());
                    }
                    Some(Group::Plain) | None => {}
                },
                r"\begin" => tables += 1,
                r"\end" => tables = tables.saturating_sub(1),
                // math-core would take the rest of the table for its scope.
                r"\displaystyle" if tables > 0 => written = " ".to_owned(),
                "&" => prepared.cell_ends += 1,
                r"\\" => {
                    rest = without_row_gap(rest);
                    prepared.row_ends += 1;
                    has_bare_rows |= tables == 0 && groups.is_empty();
                }
                "%" => return Err(r"`%` hides the rest of its line: write `\%`".to_owned()),
                // math-core does not escape an operator's name.
                r"\operatorname" if !starts_with_name(rest) => {
                    return Err(r"\operatorname takes letters and digits, in braces".to_owned());
                }
                // Within text, math-core would drop the space.
                r"\%" | r"\$" | r"\&" | r"\#" | r"\_" if rest.starts_with(' ') => written += "{}",
                _ => {}
            }
            if groups.len() > MAX_BRACES {
                return Err("it is nested too deep".to_owned());
            }
            prepared.tex += &written;
        }
        if has_bare_rows {
            prepared.tex = format!(r"\begin{{gathered}}{}\end{{gathered}}", prepared.tex);
        }
        Ok(prepared)
    }
}

/// Takes a command or one character from the start of `rest`.
fn next_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let mut chars = rest.chars();
    if chars.next()? == '\\' && chars.next().is_some_and(|c| c.is_ascii_alphabetic()) {
        chars = chars
            .as_str()
            .trim_start_matches(|c: char| c.is_ascii_alphabetic())
            .chars();
    }
    let token = &rest[..rest.len() - chars.as_str().len()];
    *rest = chars.as_str();
    Some(token)
}

/// Passes over the `[2pt]` of `\\[2pt]`, which math-core would show.
fn without_row_gap(rest: &str) -> &str {
    let Some((gap, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return rest;
    };
    let unit = gap.trim_start_matches(|c: char| c.is_ascii_digit() || "-. ".contains(c));
    if ["pt", "em", "ex", "mm", "cm", "in"].contains(&unit) {
        after
    } else {
        rest
    }
}

fn starts_with_name(rest: &str) -> bool {
    let argument = rest
        .trim_start_matches([' ', '*'])
        .strip_prefix('{')
        .and_then(|rest| rest.split_once('}'));
    argument.is_some_and(|(name, _)| {
        name.replace(r"\,", "")
            .chars()
            .all(|c| c.is_alphanumeric() || " -".contains(c))
    })
}
