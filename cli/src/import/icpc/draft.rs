//! The kata in the making: its folder, and what its importer should be told.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use kata_judge::internals::{name, text};

/// The judge reads no Markdown there, and contestants do not get it.
pub const NOTES: &str = "private/import-notes.md";
/// Names that one note lists.
const MOST_NAMED: usize = 20;
/// With a number and an extension, this many characters of four bytes still fit in a file's name.
const MAX_NAME_CHARS: usize = 56;

pub struct Draft {
    dir: PathBuf,
    /// What the importer should act on.
    warnings: Notes,
    /// What most packages give rise to, and needs no action.
    routine: Notes,
}

#[derive(Default)]
struct Notes {
    sentences: Vec<String>,
    /// Each reason, and what was left out for it.
    left_out: Vec<(String, Vec<String>)>,
}

impl Draft {
    pub fn new(dir: PathBuf) -> Self {
        Self {
            dir,
            warnings: Notes::default(),
            routine: Notes::default(),
        }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.dir.join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let path = self.path(file);
        let written = fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, content));
        written.with_context(|| format!("cannot write the kata's {file}"))
    }

    /// A warning.
    pub fn note(&mut self, note: impl Into<String>) {
        self.warnings.add(note.into());
    }

    /// Warns of something that the kata lacks.
    pub fn leave_out(&mut self, what: &str, why: &str) {
        self.warnings.leave_out(what, why);
    }

    /// A routine note.
    pub fn mention(&mut self, note: impl Into<String>) {
        self.routine.add(note.into());
    }

    /// Notes something that the kata does well without.
    pub fn pass_over(&mut self, what: &str, why: &str) {
        self.routine.leave_out(what, why);
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lines()
    }

    pub fn routine_notes(&self) -> Vec<String> {
        self.routine.lines()
    }

    /// Keeps all the notes in the kata.
    pub fn write_notes(&self) -> anyhow::Result<()> {
        let mut page = String::from("# Notes of the import\n\n");
        page.extend(
            self.warnings()
                .iter()
                .map(|warning| format!("- Warning: {warning}\n")),
        );
        page.extend(
            self.routine_notes()
                .iter()
                .map(|note| format!("- {note}\n")),
        );
        self.write(NOTES, text::printable(&page))
    }
}

impl Notes {
    fn add(&mut self, sentence: String) {
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
    }

    fn leave_out(&mut self, what: &str, why: &str) {
        match self.left_out.iter_mut().find(|(known, _)| known == why) {
            Some((_, names)) if names.iter().take(MOST_NAMED).any(|name| name == what) => {}
            Some((_, names)) => names.push(what.to_owned()),
            None => self.left_out.push((why.to_owned(), vec![what.to_owned()])),
        }
    }

    fn lines(&self) -> Vec<String> {
        let left_out = self.left_out.iter().map(|(why, names)| {
            let (named, more) = names.split_at(names.len().min(MOST_NAMED));
            let more = if more.is_empty() {
                String::new()
            } else {
                format!(", and {} more", more.len())
            };
            format!("left out, {why}: {}{more}", named.join(", "))
        });
        self.sentences.iter().cloned().chain(left_out).collect()
    }
}

/// Ids that differ from each other even where a file system ignores letter case.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// The id of `text`, numbered if it is taken, and then `suffix`.
    pub fn take(&mut self, text: &str, suffix: &str) -> String {
        let id: String = name::to_id(text)
            .unwrap_or_else(|| "unnamed".into())
            .chars()
            .take(MAX_NAME_CHARS)
            .collect();
        let numbered = (2..).map(|number| format!("{id}-{number}"));
        let usable = [id.clone()]
            .into_iter()
            .chain(numbered)
            .filter(|id| !name::is_device(&name::fold(id)));
        usable
            .map(|id| id + suffix)
            .find(|name| self.0.insert(name::fold(name)))
            .expect("numbers do not run out")
    }
}
