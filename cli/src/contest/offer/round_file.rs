//! The files of a round: its settings, and its announcements.

use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, name, whole};
use serde::Deserialize;
use toml_edit::{DocumentMut, value};

use crate::text_file::TextFile;

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 256 << 10;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// Katas solved, then penalty, then the minute of the last solve
    #[default]
    Icpc,
    /// The points of each kata's best version
    Points,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    #[serde(skip)]
    pub id: String,
    format: u32,
    pub title: Option<String>,
    /// In the order of their letters.
    pub katas: Vec<String>,
    #[serde(default)]
    pub scoring: Scoring,
    /// For each version that built and failed, before the one that solves the kata.
    #[serde(default = "usual_penalty")]
    pub penalty_minutes: u32,
    /// How long before the end the board freezes.
    #[serde(default)]
    pub freeze_minutes: u32,
    /// The board freezes by this moment, so that a later close cannot thaw it.
    pub freezes_by: Option<Timestamp>,
    /// How long an imported round will last. It is dropped once the katas have dates.
    pub length_minutes: Option<u32>,
}

fn usual_penalty() -> u32 {
    20
}

pub fn letter(kata: usize) -> &'static str {
    &LETTERS[kata..=kata]
}

pub fn path(root: &Root, id: &str) -> PathBuf {
    root.path().join("rounds").join(format!("{id}.toml"))
}

pub fn announcements_path(root: &Root, id: &str) -> PathBuf {
    path(root, id).with_extension("md")
}

/// Markdown. It is empty if there is no file.
pub fn announcements(root: &Root, id: &str) -> Result<String, Diagnostic> {
    let path = announcements_path(root, id);
    if !path.exists() {
        return Ok(String::new());
    }
    file::read_bounded(&path, root.shown(&path), MAX_BYTES).map(file::decode_source)
}

pub fn ids(root: &Root) -> Result<Vec<String>, Diagnostic> {
    let mut ids = Vec::new();
    for (file, _) in root.list(&root.path().join("rounds"))? {
        if let Some(id) = file.strip_suffix(".toml") {
            ids.push(id.to_owned());
        }
    }
    Ok(ids)
}

pub fn all(root: &Root) -> Result<Vec<Round>, Diagnostic> {
    ids(root)?.iter().map(|id| Round::read(root, id)).collect()
}

/// A kata without dates is in no round yet.
pub fn of_kata(kata: &Kata) -> Result<Option<Round>, Diagnostic> {
    if kata.contest.is_none() {
        return Ok(None);
    }
    let mut rounds = all(&kata.root)?.into_iter();
    Ok(rounds.find(|round| round.place_of(&kata.id).is_some()))
}

impl Round {
    pub fn new(id: &str) -> Result<Self, Diagnostic> {
        if !name::is_id(id) {
            return Err(
                Diagnostic::new(format!("`{id}` cannot be a round's name")).help(name::RULE)
            );
        }
        Ok(Self {
            id: id.to_owned(),
            format: FORMAT,
            title: None,
            katas: Vec::new(),
            scoring: Scoring::default(),
            penalty_minutes: usual_penalty(),
            freeze_minutes: 0,
            freezes_by: None,
            length_minutes: None,
        })
    }

    /// For a name that someone typed.
    pub fn named(root: &Root, id: &str) -> Result<Self, Diagnostic> {
        let known = ids(root)?;
        if known.iter().any(|known| known == id) {
            return Self::read(root, id);
        }
        let help = if known.is_empty() {
            format!("open one with `kata open KATA… --round {id}`")
        } else {
            name::suggest(id, &known)
        };
        Err(Diagnostic::new(format!("there is no round `{id}`")).help(help))
    }

    pub fn read(root: &Root, id: &str) -> Result<Self, Diagnostic> {
        let path = path(root, id);
        let shown = root.shown(&path);
        let text = file::decode_source(file::read_bounded(&path, shown, MAX_BYTES)?);
        let mut round: Self = toml::from_str(&text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            Diagnostic::new(error.message())
                .at(Place::within(shown, &text, start))
                .help("mend it here; docs/organizers/round.md lists the keys")
        })?;
        if round.format != FORMAT {
            let message = format!(
                "this round has format {}, and this judge reads format {FORMAT}",
                round.format
            );
            return Err(Diagnostic::new(message)
                .at(line_of(shown, &text, "format"))
                .help("upgrade to a newer kata-judge"));
        }
        round.id = id.to_owned();
        round
            .check_katas()
            .map_err(|error| error.at(line_of(shown, &text, "katas")))?;
        Ok(round)
    }

    pub fn check_katas(&self) -> Result<(), Diagnostic> {
        if !(1..=LETTERS.len()).contains(&self.katas.len()) {
            let message = format!(
                "a round has 1 to {} katas, and `{}` has {}",
                LETTERS.len(),
                self.id,
                self.katas.len()
            );
            return Err(
                Diagnostic::new(message).help("name its katas, in the order of their letters")
            );
        }
        for (index, kata) in self.katas.iter().enumerate() {
            if self.katas[..index].contains(kata) {
                return Err(Diagnostic::new(format!("`{kata}` is in this round twice"))
                    .help("name it once"));
            }
        }
        Ok(())
    }

    /// Keeps the comments of a file that is there.
    pub fn write(&self, root: &Root) -> anyhow::Result<()> {
        let path = path(root, &self.id);
        if !path.exists() {
            return Ok(whole::replace(&path, self.written_over("")?)?);
        }
        let file = TextFile::read(root, &path)?;
        Ok(file.replace(&self.written_over(&file.text)?)?)
    }

    fn written_over(&self, text: &str) -> anyhow::Result<String> {
        let mut document: DocumentMut = text.parse()?;
        let scoring = match self.scoring {
            Scoring::Icpc => "icpc",
            Scoring::Points => "points",
        };
        let number = |number: u32| toml_edit::Value::from(i64::from(number));
        for (key, new) in [
            ("format", Some(number(FORMAT))),
            ("title", self.title.as_deref().map(Into::into)),
            ("katas", Some(self.katas.iter().collect())),
            ("scoring", Some(scoring.into())),
            ("penalty_minutes", Some(number(self.penalty_minutes))),
            ("freeze_minutes", Some(number(self.freeze_minutes))),
            (
                "freezes_by",
                self.freezes_by.map(|time| time.to_string().into()),
            ),
            ("length_minutes", self.length_minutes.map(number)),
        ] {
            let Some(mut new) = new else {
                document.remove(key);
                continue;
            };
            if let Some(old) = document.get(key).and_then(|old| old.as_value()) {
                *new.decor_mut() = old.decor().clone();
            }
            document[key] = value(new);
        }
        Ok(document.to_string())
    }

    /// When the board freezes, if the round closes at `closes`.
    pub fn freezes(&self, closes: Timestamp) -> Option<Timestamp> {
        let counted_back = match self.freeze_minutes {
            0 => None,
            minutes => closes
                .checked_sub(SignedDuration::from_mins(minutes.into()))
                .ok(),
        };
        [counted_back, self.freezes_by].into_iter().flatten().min()
    }

    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.id)
    }

    pub fn place_of(&self, kata: &str) -> Option<usize> {
        self.katas.iter().position(|id| id == kata)
    }
}

fn line_of(shown: &Path, text: &str, key: &str) -> Place {
    let line = text.lines().position(|line| line.starts_with(key));
    Place::line(shown, line.unwrap_or(0) as u32 + 1)
}
