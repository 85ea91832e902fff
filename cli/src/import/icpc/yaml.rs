//! A package's YAML files, read key by key, since the format's versions give one key several shapes.

use std::path::PathBuf;

use kata_judge::internals::diagnostic::{Diagnostic, Place};
use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;

#[derive(Default)]
pub struct Yaml {
    pub top: Value,
    shown: PathBuf,
    source: String,
}

/// A string, a number or a boolean as text.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

/// The items of a list, or the words of a string.
pub fn words(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::Array(items) => items.iter().map(scalar).collect(),
        _ => Some(
            scalar(value)?
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
        ),
    }
}

impl Yaml {
    pub fn parse(shown: PathBuf, source: String) -> Result<Self, Diagnostic> {
        let yaml = Self::parse_any(shown, source)?;
        if !yaml.top.is_object() && !yaml.top.is_null() {
            let error = Diagnostic::new("this file should hold keys and their values")
                .at(Place::line(&yaml.shown, 1));
            return Err(error.help("write lines such as `key: value`"));
        }
        Ok(yaml)
    }

    /// The same for a file that may hold a list.
    pub fn parse_any(shown: PathBuf, source: String) -> Result<Self, Diagnostic> {
        // `no` is Norwegian, and of a repeated key the format's own tools take the last.
        let options = serde_saphyr::options! { strict_booleans: true, duplicate_keys: DuplicateKeyPolicy::LastWins };
        let top: Value =
            serde_saphyr::from_str_with_options(&source, options).map_err(|error| {
                let line = error
                    .location()
                    .map_or(1, |location| location.line() as u32);
                let error = Diagnostic::new(format!(
                    "this is not valid YAML: {}",
                    error.without_snippet()
                ));
                error.at(Place::line(&shown, line)).help("mend it here")
            })?;
        Ok(Self { top, shown, source })
    }

    /// `key` may be nested, as in `limits.memory`. A key with no value is absent.
    pub fn get(&self, key: &str) -> Option<&Value> {
        key.split('.')
            .try_fold(&self.top, |value, key| value.get(key))
            .filter(|value| !value.is_null())
    }

    /// An error on the line of a key. Of several lines with that key, it takes the one with its value.
    pub fn error(&self, key: &str, message: impl Into<String>) -> Diagnostic {
        let start = format!("{}:", key.rsplit('.').next().unwrap_or(key));
        let has_key = |line: &str| {
            line.trim_start_matches([' ', '\t', '-'])
                .starts_with(&start)
        };
        let value = self.get(key).and_then(scalar).unwrap_or_default();
        let exact = self
            .source
            .lines()
            .position(|line| has_key(line) && line.trim_end().ends_with(&value));
        let line = exact.or_else(|| self.source.lines().position(has_key));
        Diagnostic::new(message).at(Place::line(&self.shown, line.unwrap_or(0) as u32 + 1))
    }

    /// `due` describes the values that `convert` takes.
    pub fn read<T>(
        &self,
        key: &str,
        due: &str,
        convert: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let refuse = || {
            self.error(key, format!("`{key}` has a value that cannot be used"))
                .help(format!("write {due}"))
        };
        self.get(key)
            .map(|value| convert(value).ok_or_else(refuse))
            .transpose()
    }

    pub fn words(&self, key: &str) -> Result<Vec<String>, Diagnostic> {
        Ok(self
            .read(key, "words, or a list of them", words)?
            .unwrap_or_default())
    }

    pub fn number(
        &self,
        key: &str,
        range: std::ops::RangeInclusive<f64>,
    ) -> Result<Option<f64>, Diagnostic> {
        let due = format!("a number from {} to {}", range.start(), range.end());
        self.read(key, &due, |value| {
            scalar(value)?
                .trim()
                .parse()
                .ok()
                .filter(|number| range.contains(number))
        })
    }
}
