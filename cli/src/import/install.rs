//! Puts imported katas into the contest. None goes in unless all are valid, and each goes in whole.

use std::path::{Path, PathBuf};

use anyhow::Context;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;

use crate::schema;
use crate::staged_folder::{self, StagedFolder};

/// A contest of its own, in which katas are written before they join the real one. It goes when it is dropped.
pub struct Stage<'a> {
    pub root: Root,
    contest: &'a Root,
    /// What is being imported.
    source: &'a Path,
    ids: Vec<String>,
    folder: StagedFolder,
}

fn cannot_write(source: &Path) -> String {
    format!(
        "cannot write the katas of {} under katas/",
        source.display()
    )
}

impl<'a> Stage<'a> {
    pub fn new(contest: &'a Root, source: &'a Path, ids: Vec<String>) -> anyhow::Result<Self> {
        let folder = StagedFolder::inside(&contest.path().join("katas"))
            .with_context(|| cannot_write(source))?;
        let stage = Self {
            root: Root::at(folder.path()),
            contest,
            source,
            ids,
            folder,
        };
        // If only some names are taken, an import that was killed may have left them. `install` looks into that.
        let holders = stage
            .ids
            .iter()
            .map(|id| holder_of(contest, id))
            .collect::<Result<Vec<_>, _>>()?;
        match &holders[..] {
            [Some((id, path)), others @ ..] if others.iter().all(Option::is_some) => {
                Err(stage.taken(id, path).into())
            }
            _ => Ok(stage),
        }
    }

    fn taken(&self, id: &str, path: &Path) -> Diagnostic {
        let error =
            Diagnostic::new(format!("the name `{id}` is taken")).in_file(self.contest.shown(path));
        error.help("import this one alone, under another name, with `--as NAME`")
    }

    /// `file` is a path within the kata's folder.
    pub fn write(&self, id: &str, file: &str, content: &str) -> anyhow::Result<()> {
        self.folder
            .write(Path::new("katas").join(id).join(file), content)
            .with_context(|| cannot_write(self.source))
    }

    pub fn load(&self, id: &str) -> Result<Kata, Diagnostic> {
        Kata::load(&self.root, id).map_err(|error| {
            let place = error
                .place
                .map_or(String::new(), |place| format!(" ({place})"));
            let message = format!(
                "the kata `{id}` would not be valid: {}{place}",
                error.message
            );
            Diagnostic::new(message)
                .in_file(self.source)
                .help("write this kata by hand, starting from `kata new`")
        })
    }

    pub fn install(self) -> anyhow::Result<()> {
        let mut absent = Vec::new();
        for id in &self.ids {
            self.load(id)?;
            match holder_of(self.contest, id)? {
                None => absent.push(id),
                Some((_, path)) if staged_folder::is_in_place(&self.root.kata_dir(id), &path) => {}
                Some((holder, path)) => return Err(self.taken(&holder, &path).into()),
            }
        }
        schema::write_missing(self.contest)?;
        for id in absent {
            staged_folder::put(&self.root.kata_dir(id), &self.contest.kata_dir(id))?;
        }
        Ok(())
    }
}

/// The name and the path of what has this id under `katas/`. Names that differ only by letter case are one
/// folder on some systems.
pub fn holder_of(root: &Root, id: &str) -> Result<Option<(String, PathBuf)>, Diagnostic> {
    Ok(root
        .list(&root.path().join("katas"))?
        .into_iter()
        .find(|(taken, _)| name::fold(taken) == name::fold(id)))
}
