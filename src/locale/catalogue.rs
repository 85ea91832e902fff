//! Reading a locale's file of messages, and filling one in. `en.toml` opens with the format.

use std::collections::HashMap;

use toml::de::{DeTable, DeValue};

use super::Arguments;

/// By `<section>.<key>`.
pub type Catalogue = HashMap<String, Message>;

pub enum Message {
    Text(String),
    /// By the form's name, such as `one` or `other`.
    Plural(HashMap<String, String>),
}

/// The catalogues are built in, and a test reads each, so a flaw in one is no user's mistake.
pub fn parse(source: &str) -> Catalogue {
    let sections = DeTable::parse(source).expect("a catalogue is TOML");
    let mut catalogue = Catalogue::new();
    for (section, messages) in sections.get_ref() {
        for (key, value) in messages
            .get_ref()
            .as_table()
            .expect("each message is in a section")
        {
            catalogue.insert(
                format!("{}.{}", section.get_ref(), key.get_ref()),
                message(value.get_ref()),
            );
        }
    }
    catalogue
}

fn message(value: &DeValue) -> Message {
    let text = |value: &DeValue| value.as_str().expect("a message is a string").to_owned();
    let Some(table) = value.as_table() else {
        return Message::Text(text(value));
    };
    let mut forms = HashMap::new();
    for (form, value) in table {
        forms.insert(form.get_ref().to_string(), text(value.get_ref()));
    }
    Message::Plural(forms)
}

/// Only the pattern is searched for placeholders, so braces in an argument stay as they are.
pub fn fill(pattern: &str, arguments: &Arguments) -> String {
    let mut text = String::new();
    let mut rest = pattern;
    while let Some((before, opened)) = rest.split_once('{')
        && let Some((placeholder, after)) = opened.split_once('}')
    {
        text += before;
        match arguments.iter().find(|(name, _)| *name == placeholder) {
            Some((_, value)) => text += &value.to_string(),
            None => text += placeholder,
        }
        rest = after;
    }
    text + rest
}
