//! Exercism's names and descriptions, as identifiers and ids.

use std::collections::HashMap;

use heck::{ToSnakeCase, ToUpperCamelCase};
use kata_judge::internals::name;

/// Keywords of the languages that entries are written in. `none` would read as a case's `None`.
const RESERVED: &str = "abstract and as assert async auto await become bool boolean box break byte case catch char \
    class const continue crate def default del do double dyn elif else enum except extends extern false final finally \
    float fn for from gen global goto if impl implements import in inline instanceof int interface is lambda let long \
    loop macro main match mod move mut native new none nonlocal not null or override package pass priv private \
    protected pub public raise ref register restrict return self short signed sizeof static strictfp struct super \
    switch synchronized this throw throws trait transient true try type typedef typeof union unsafe unsigned unsized \
    use virtual void volatile where while with yield";

/// Types that a language, or its stubs, already use, and the variants of a mixed value.
const RESERVED_TYPES: &str = "Any Bool Boolean Box Byte Character Class Double Enum Err Error Exception False Float \
    Int Integer List Long Map Math None Null Number Object Ok Option Optional Record Result Self Set Short Some String \
    System Table Text True Union Vec Void";

const MAX_LENGTH: usize = 60;

/// The lower-case words of camelCase or any other style, with as many as fit a name. At least one.
pub fn words(text: &str) -> Vec<String> {
    let ascii: String = text
        .chars()
        .take(MAX_LENGTH)
        .map(|c| if c.is_ascii() { c } else { ' ' })
        .collect();
    let words: Vec<String> = ascii
        .to_snake_case()
        .split_terminator('_')
        .map(str::to_owned)
        .collect();
    if words.is_empty() {
        vec!["value".to_owned()]
    } else {
        words
    }
}

/// A snake_case name that every language takes.
pub fn identifier(text: &str) -> String {
    match words(text).join("_") {
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("n{name}"),
        name if RESERVED.split_whitespace().any(|word| word == name) => name + "_",
        name => name,
    }
}

/// `Clock` for `clock1`.
pub fn type_name(text: &str) -> String {
    let name = identifier(text).to_upper_camel_case();
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if RESERVED_TYPES.split_whitespace().any(|word| word == name) {
        format!("{name}Data")
    } else {
        name.to_owned()
    }
}

/// What to call one item of the list named `text`.
pub fn singular(text: &str) -> String {
    match (text.strip_suffix("ies"), text.strip_suffix('s')) {
        (Some(stem), _) if stem.len() > 1 => format!("{stem}y"),
        (_, Some(stem)) if stem.len() > 2 && !stem.ends_with(['s', 'u', 'i']) => stem.to_owned(),
        _ => "item".to_owned(),
    }
}

/// The id of a group with this description, short enough for a file's name.
pub fn group_id(description: &str) -> String {
    let id = name::to_id(&description.to_lowercase()).unwrap_or_else(|| "group".to_owned());
    let end = if id.len() <= MAX_LENGTH {
        id.len()
    } else {
        id.floor_char_boundary(MAX_LENGTH)
    };
    let end = id[..end]
        .rfind('_')
        .filter(|_| end < id.len())
        .unwrap_or(end);
    id[..end].trim_end_matches(['_', '-']).to_owned()
}

/// Hands out names whose ids differ, by numbering the repeated ones from 2.
pub struct Unique {
    separator: &'static str,
    /// For each id that is taken, the last number put after it.
    taken: HashMap<String, usize>,
}

impl Unique {
    pub fn new(separator: &'static str) -> Self {
        Self {
            separator,
            taken: HashMap::new(),
        }
    }

    pub fn take(&mut self, wanted: &str) -> String {
        let id = |text: &str| name::to_id(text).unwrap_or_default();
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&id(&name)) {
            let number = self.taken.entry(id(wanted)).or_insert(1);
            *number += 1;
            name = format!("{wanted}{}{number}", self.separator);
        }
        self.taken.insert(id(&name), 1);
        name
    }
}
