//! A package, and what its problem.yaml says of the whole.

use std::collections::BTreeMap;

use kata_judge::internals::diagnostic::Diagnostic;
use serde_json::Value;

use super::files::Files;
use super::yaml::{self, Yaml};

pub const SETTINGS: &str = "problem.yaml";
pub const DOMJUDGE: &str = "domjudge-problem.ini";
/// Characters that a constant's value may have.
const MAX_CONSTANT: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Legacy,
    /// 2025-09, and its drafts since 2023-07.
    Current,
}

/// A word of `type` or of `validation`.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Scoring,
    Interactive,
    /// It has an output validator.
    Custom,
    /// That validator gives scores.
    Score,
}

pub struct Package {
    pub files: Files,
    pub settings: Yaml,
    pub version: Version,
    kinds: Vec<Kind>,
    /// By `name` and by `name.variant`.
    pub constants: BTreeMap<String, String>,
    domjudge: String,
}

impl Package {
    pub fn read(files: Files) -> Result<Self, Diagnostic> {
        let text = |path| {
            if files.has(path) {
                files.text(path)
            } else {
                Ok(String::new())
            }
        };
        let settings = Yaml::parse(files.shown(SETTINGS), text(SETTINGS)?)?;
        let known = |value: &Value| match yaml::scalar(value)?.as_str() {
            "legacy" | "legacy-icpc" => Some(Version::Legacy),
            "2023-07" | "2023-07-draft" | "2025-09" | "2025-09-draft" | "draft" => {
                Some(Version::Current)
            }
            _ => None,
        };
        let due = "`legacy`, `2023-07-draft` or `2025-09`, if the package is in that format";
        Ok(Self {
            version: settings
                .read("problem_format_version", due, known)?
                .unwrap_or(Version::Legacy),
            kinds: [kinds(&settings, "type")?, kinds(&settings, "validation")?].concat(),
            constants: settings
                .read("constants", "names with short values", constants)?
                .unwrap_or_default(),
            domjudge: text(DOMJUDGE)?,
            settings,
            files,
        })
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// A value in domjudge-problem.ini, and its line.
    pub fn domjudge(&self, key: &str) -> Option<(&str, u32)> {
        self.domjudge.lines().zip(1..).find_map(|(line, number)| {
            let (name, value) = line.split_once('=')?;
            let value = value.split(" ;").next()?.trim().trim_matches(['\'', '"']);
            (name.trim() == key && !value.is_empty()).then_some((value, number))
        })
    }

    /// A file's text, with the value of each `{{constant}}` in its place.
    pub fn filled(&self, path: &str) -> Result<String, Diagnostic> {
        let text = self.files.text(path)?;
        let mut pieces = text.split("}}").peekable();
        let mut filled = String::new();
        while let Some(piece) = pieces.next() {
            let constant = piece
                .rsplit_once("{{")
                .and_then(|(before, name)| Some([before, self.constants.get(name)?]));
            filled.extend(if pieces.peek().is_none() {
                [piece, ""]
            } else {
                constant.unwrap_or([piece, "}}"])
            });
        }
        Ok(filled)
    }

    /// A file that is absent is empty.
    pub fn yaml(&self, path: &str) -> Result<Yaml, Diagnostic> {
        if self.files.has(path) {
            Yaml::parse(self.files.shown(path), self.filled(path)?)
        } else {
            Ok(Yaml::default())
        }
    }
}

fn kinds(settings: &Yaml, key: &str) -> Result<Vec<Kind>, Diagnostic> {
    let kind = |word: &String| match word.as_str() {
        "pass-fail" | "default" => Ok(Kind::Plain),
        "scoring" => Ok(Kind::Scoring),
        "interactive" => Ok(Kind::Interactive),
        "custom" => Ok(Kind::Custom),
        "score" => Ok(Kind::Score),
        _ => {
            let error = settings.error(key, format!("a `{word}` problem cannot be a kata"));
            Err(error.help("a kata runs an entry once on each case; choose another problem"))
        }
    };
    settings.words(key)?.iter().map(kind).collect()
}

fn constants(table: &Value) -> Option<BTreeMap<String, String>> {
    let text = |value| yaml::scalar(value).filter(|text| text.len() <= MAX_CONSTANT);
    let mut constants = BTreeMap::new();
    for (name, constant) in table.as_object()? {
        let value = text(constant.get("value").unwrap_or(constant))?;
        constants.extend([
            (name.clone(), value.clone()),
            (format!("{name}.value"), value),
        ]);
        for (variant, value) in constant.as_object().into_iter().flatten() {
            constants.insert(format!("{name}.{variant}"), text(value)?);
        }
    }
    Some(constants)
}
