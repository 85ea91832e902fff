//! The kept versions: `submissions/<kata>/_history/<author>/<UTC time>.<ext>`.
//!
//! A version of several files is a folder of that name.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::{self, EntryFile, Files, MAX_BYTES};
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, name};

use super::listings::Listings;

#[derive(Clone, Debug)]
pub struct Version {
    pub sent: Timestamp,
    pub language: &'static dyn Language,
    pub path: PathBuf,
}

impl Version {
    /// `None` for a file that is not named as a version.
    fn at(path: PathBuf) -> Option<Self> {
        let language = language::by_extension(path.extension()?.to_str()?)?;
        Some(Self {
            sent: path.file_stem()?.to_str()?.parse().ok()?,
            language,
            path,
        })
    }

    /// To be read as an entry.
    pub fn file(&self, author: &str) -> EntryFile {
        EntryFile {
            author: author.to_owned(),
            language: self.language,
            path: self.path.clone(),
        }
    }

    pub fn read(&self, root: &Root) -> Result<Files, Diagnostic> {
        read(root, self.language, &self.path)
    }
}

fn read(root: &Root, language: &'static dyn Language, path: &Path) -> Result<Files, Diagnostic> {
    let shown = root.shown(path);
    if path.is_dir() {
        return Files::read(path).map_err(|flaw| flaw.at(shown));
    }
    let content = file::read_bounded(path, shown, MAX_BYTES)?;
    Ok(Files::single(language, content))
}

/// A version's name, without its extension.
pub fn stamp(sent: Timestamp) -> String {
    sent.strftime("%Y%m%dT%H%M%S%.3fZ").to_string()
}

pub fn dir(root: &Root, kata: &str) -> PathBuf {
    root.submissions_dir().join(kata).join("_history")
}

/// The folder of an author's versions, however it spells the name. It may not exist yet.
pub fn author_dir(listings: &Listings, kata: &str, author: &str) -> anyhow::Result<PathBuf> {
    let root = listings.root;
    let history = dir(root, kata);
    let mut folder = history.join(author);
    if !folder.exists() {
        let folded = name::fold(author);
        let is_same = |other: &PathBuf| {
            name::fold(&other.file_name().unwrap_or_default().to_string_lossy()) == folded
        };
        let same = listings.named(&history, author)?.into_iter().find(is_same);
        folder = same.unwrap_or(folder);
    }
    entry::refuse_link(root, &history)?;
    entry::refuse_link(root, &folder)?;
    Ok(folder)
}

/// Oldest first.
pub fn versions(root: &Root, kata: &str, author: &str) -> anyhow::Result<Vec<Version>> {
    versions_in(root, &author_dir(&Listings::new(root), kata, author)?)
}

/// The same, from the [`author_dir`].
pub fn versions_in(root: &Root, folder: &Path) -> anyhow::Result<Vec<Version>> {
    let listed = root.list(folder)?;
    let plain = listed
        .into_iter()
        .map(|(_, path)| path)
        .filter(|path| !path.is_symlink());
    let mut versions: Vec<Version> = plain.filter_map(Version::at).collect();
    versions.sort_by_key(|version| version.sent);
    Ok(versions)
}

/// The newest of `versions` that `entry` is a copy of.
pub fn matching<'a>(
    root: &Root,
    versions: &'a [Version],
    entry: &EntryFile,
) -> anyhow::Result<Option<&'a Version>> {
    if versions.is_empty()
        || entry
            .path
            .metadata()
            .is_ok_and(|metadata| metadata.len() > MAX_BYTES)
    {
        return Ok(None);
    }
    let files = read(root, entry.language, &entry.path)?;
    for version in versions
        .iter()
        .rev()
        .filter(|version| version.language.id() == entry.language.id())
    {
        if version.read(root)?.is_same(&files) {
            return Ok(Some(version));
        }
    }
    Ok(None)
}
