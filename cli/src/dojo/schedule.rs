//! When the dojo meets.

use std::str::FromStr;

use jiff::civil::{Date, Weekday};
use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, name};

use super::folder;

const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];
const ORDINALS: [(&str, i8); 5] = [
    ("first", 1),
    ("second", 2),
    ("third", 3),
    ("fourth", 4),
    ("last", -1),
];
const FORMS: &str = "write it as \"first thursday\", \"second and fourth monday\", \"last friday\" or \"every tuesday\"";

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    weekday: Weekday,
    /// Which of the month's; -1 is the last, and none means all.
    ordinals: Vec<i8>,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            weekday: Weekday::Thursday,
            ordinals: vec![1],
        }
    }
}

impl FromStr for Rule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase().replace([',', '-'], " ");
        let mut words: Vec<&str> = text
            .split_whitespace()
            .filter(|word| *word != "and")
            .collect();
        let day = words
            .pop()
            .and_then(|word| WEEKDAYS.iter().position(|day| *day == word))
            .ok_or(FORMS)?;
        let ordinal = |word: &&str| {
            ORDINALS
                .iter()
                .find(|(name, _)| name == word)
                .map(|(_, nth)| *nth)
        };
        let ordinals = match words.as_slice() {
            [] => return Err(FORMS),
            ["every"] => Vec::new(),
            words => words
                .iter()
                .map(ordinal)
                .collect::<Option<_>>()
                .ok_or(FORMS)?,
        };
        Ok(Self {
            weekday: Weekday::Monday.wrapping_add(day as i64),
            ordinals,
        })
    }
}

impl Rule {
    /// What `dojos/dojo.toml` says, if it says anything.
    pub fn of(root: &Root) -> Result<Option<Self>, Diagnostic> {
        let path = folder::dojos(root).join("dojo.toml");
        let mut rule = None;
        if !path.exists() {
            return Ok(rule);
        }
        let shown = root.shown(&path);
        let source = file::read_text(&path, shown, 64 << 10)?;
        let error = |message: &str, span: Option<std::ops::Range<usize>>| {
            Diagnostic::new(message).at(Place::within(
                shown,
                &source,
                span.map_or(0, |span| span.start),
            ))
        };
        let document = toml_edit::Document::parse(source.as_str()).map_err(|bad| {
            error(bad.message(), bad.span()).help("write it as in: meets = \"first thursday\"")
        })?;
        if let Some(format) = document
            .get("format")
            .filter(|format| format.as_integer() != Some(1))
        {
            let error = error("this judge reads only format 1 of this file", format.span());
            return Err(error.help("write `format = 1`, or upgrade to a newer kata-judge"));
        }
        for (key, value) in document.iter().filter(|(key, _)| *key != "format") {
            if key != "meets" {
                let error = error(
                    &format!("unknown key `{key}`"),
                    document.key(key).and_then(|key| key.span()),
                );
                return Err(error.help(name::suggest(key, &["format", "meets"])));
            }
            let parsed = value.as_str().and_then(|text| text.parse().ok());
            rule =
                Some(parsed.ok_or_else(|| {
                    error("`meets` is no rule for dates", value.span()).help(FORMS)
                })?);
        }
        Ok(rule)
    }

    /// The meetings later than `date`.
    pub fn after(&self, date: Date) -> impl Iterator<Item = Date> {
        let following = |date: &Date| date.nth_weekday(1, self.weekday).ok();
        std::iter::successors(following(&date), following).filter(|date| {
            let is = |nth: &i8| {
                date.nth_weekday_of_month(*nth, self.weekday)
                    .is_ok_and(|day| day == *date)
            };
            self.ordinals.is_empty() || self.ordinals.iter().any(is)
        })
    }
}
