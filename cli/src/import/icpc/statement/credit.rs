//! Who made a problem, and the terms on which it may be used.

use kata_judge::internals::locale::Locale;
use serde_json::Value;

use super::latex::{escape, link};
use crate::import::icpc::draft::Draft;
use crate::import::icpc::package::Package;
use crate::import::icpc::yaml::scalar;

/// A key of problem.yaml, and its label.
fn people(locale: Locale) -> [(&'static str, &'static str); 7] {
    [
        ("author", locale.say("credit.authors")),
        ("credits.authors", locale.say("credit.authors")),
        ("credits.contributors", locale.say("credit.contributors")),
        ("credits.testers", locale.say("credit.testers")),
        ("credits.translators", locale.say("credit.translators")),
        ("credits.packagers", locale.say("credit.packagers")),
        ("credits.acknowledgements", locale.say("credit.thanks")),
    ]
}

/// Licences that let anyone use and pass on a problem: a name as people write it, without its punctuation, and
/// the SPDX id. Where the name has no version, the id is that of the format or else the usual one.
const OPEN: [(&str, &str); 17] = [
    ("cc0", "CC0-1.0"),
    ("ccby", "CC-BY-4.0"),
    ("ccby30", "CC-BY-3.0"),
    ("ccbysa", "CC-BY-SA-4.0"),
    ("ccbysa30", "CC-BY-SA-3.0"),
    ("mit", "MIT"),
    ("mit0", "MIT-0"),
    ("apache", "Apache-2.0"),
    ("apache2", "Apache-2.0"),
    ("0bsd", "0BSD"),
    ("bsd2", "BSD-2-Clause"),
    ("bsd3", "BSD-3-Clause"),
    ("isc", "ISC"),
    ("mpl2", "MPL-2.0"),
    ("gpl2", "GPL-2.0"),
    ("gpl3", "GPL-3.0"),
    ("unlicense", "Unlicense"),
];

/// The SPDX id of an open licence, however it is spelled: `mit`, `MIT License`, `cc by-sa`, `CC-BY-SA-4.0`.
fn open_id(licence: &str) -> Option<&'static str> {
    let bare = |name: &str| {
        name.to_lowercase()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "")
    };
    let name = bare(&licence.replace(" license", "").replace(" licence", ""));
    OPEN.iter()
        .find(|(short, id)| name == *short || name == bare(id))
        .map(|(_, id)| *id)
}

fn licence(package: &Package) -> String {
    package
        .settings
        .get("license")
        .and_then(scalar)
        .unwrap_or_else(|| "unknown".to_owned())
        .to_lowercase()
}

pub fn warn(package: &Package, draft: &mut Draft) {
    match licence(package).as_str() {
        "public domain" => {}
        open if open_id(open).is_some() => {}
        "educational" => draft.note("its licence allows educational use only"),
        other => draft.note(format!(
            "its licence is `{other}`: ask its owner before you use it"
        )),
    }
}

/// The names in a string, a list or a table, as Markdown. An address for mail is not put on a page.
fn names(value: &Value) -> Vec<String> {
    let name = |text: String| {
        let plain = text
            .split(',')
            .map(|person| person.split('<').next().unwrap_or(person).trim());
        escape(&plain.collect::<Vec<_>>().join(", "))
    };
    match (
        value,
        value.get("name").and_then(scalar).map(name),
        value.get("url").and_then(scalar),
    ) {
        (_, Some(name), Some(url)) => vec![link(&name, &url)],
        (_, Some(name), None) => vec![name],
        (Value::Array(items), ..) => items.iter().flat_map(names).collect(),
        (Value::Object(table), ..) => table.values().flat_map(names).collect(),
        _ => scalar(value)
            .map(name)
            .into_iter()
            .filter(|name| !name.is_empty())
            .collect(),
    }
}

pub fn section(package: &Package, locale: Locale) -> String {
    let settings = &package.settings;
    let named = |key| {
        settings
            .get(key)
            .map_or(String::new(), |value| names(value).join(", "))
    };
    let source = match (
        named("source"),
        settings
            .get("source_url")
            .and_then(scalar)
            .filter(|url| !url.is_empty()),
    ) {
        (name, Some(url)) => link(&if name.is_empty() { escape(&url) } else { name }, &url),
        (name, None) => name,
    };
    let mut facts = vec![(locale.say("credit.source"), source)];
    if settings
        .get("credits")
        .is_some_and(|credits| !credits.is_object())
    {
        facts.push((locale.say("credit.authors"), named("credits")));
    }
    facts.extend(people(locale).map(|(key, label)| (label, named(key))));
    facts.push((locale.say("credit.rights-owner"), named("rights_owner")));
    let commons = |name, path| link(name, &format!("https://creativecommons.org/{path}/"));
    let terms = match licence(package).as_str() {
        "public domain" => locale.say("credit.public-domain").to_owned(),
        "cc0" => commons("CC0", "publicdomain/zero/1.0"),
        "cc by" => commons("CC BY", "licenses/by/4.0"),
        "cc by-sa" => commons("CC BY-SA", "licenses/by-sa/4.0"),
        "educational" => locale.say("credit.educational").to_owned(),
        "permission" => locale.say("credit.by-permission").to_owned(),
        "unknown" => locale.say("credit.unknown-licence").to_owned(),
        other => match open_id(other) {
            Some(id) => link(id, &format!("https://spdx.org/licenses/{id}.html")),
            None => escape(other),
        },
    };
    facts.push((locale.say("credit.licence"), terms));
    let items = facts
        .iter()
        .filter(|(_, fact)| !fact.is_empty())
        .map(|(label, fact)| format!("\n- {label}: {fact}"));
    let opening = locale.say("credit.opening");
    opening.to_owned() + &items.collect::<String>()
}
