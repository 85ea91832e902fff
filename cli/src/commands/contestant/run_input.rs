//! The input of `kata run`: TOML, or arguments pasted as `kata show` and a failure print them.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::{Kata, Problem};

pub fn read(kata: &Kata, text: &str) -> Result<Problem, Diagnostic> {
    kata.typed_problem(text)
        .or_else(|error| match as_toml(arguments(kata, text)) {
            Some(toml) => kata
                .typed_problem(&toml)
                .map_err(|error| error.help(right_form(kata))),
            None if !text.contains('=') => Err(error.help(right_form(kata))),
            None => Err(error),
        })
}

/// What is inside `find(…)`, if that is the kata's only function.
fn arguments<'a>(kata: &Kata, text: &'a str) -> &'a str {
    let [only] = kata.interface.functions() else {
        return text;
    };
    let inside = || {
        text.trim()
            .strip_prefix(&*only.name)?
            .strip_prefix('(')?
            .strip_suffix(')')
    };
    inside().unwrap_or(text)
}

/// With `=` for each `:` outside quotes, and without an example's `-> answer`. `None` if it has no such `:`.
fn as_toml(text: &str) -> Option<String> {
    let (mut toml, mut quote, mut escaped, mut has_colon) = (String::new(), None, false, false);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (None, '-') if text[at..].starts_with("->") => break,
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c && !escaped => quote = None,
            _ => {}
        }
        escaped = c == '\\' && !escaped;
        let is_colon = quote.is_none() && c == ':';
        has_colon |= is_colon;
        toml.push(if is_colon { '=' } else { c });
    }
    has_colon.then_some(toml)
}

fn right_form(kata: &Kata) -> String {
    let example = || {
        let problem = kata
            .cases
            .iter()
            .find(|case| !case.group.hidden)?
            .problem
            .read()
            .ok()?;
        let arguments = problem.steps(&kata.interface).first()?.arguments();
        let pairs: Vec<String> = arguments
            .iter()
            .map(|(name, value)| format!("{name} = {}", value.to_toml()))
            .collect();
        Some(pairs.join(", "))
            .filter(|example| kata.interface.functions().len() == 1 && example.len() <= 200)
    };
    match example() {
        Some(example) => format!("write the input in TOML, as in `{example}`"),
        None => {
            "write the input in TOML, as the kata's cases do: `name = value`, with text in quotes"
                .to_owned()
        }
    }
}
