//! The contest's folder.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::text::diagnostic::Diagnostic;
use crate::text::name;

/// Names the language of a contest that is not in Rust, and so is no Cargo package.
pub const LANGUAGE_FILE: &str = ".kata-language";

#[derive(Clone, Debug)]
pub struct Root {
    path: PathBuf,
}

impl Root {
    /// `given`, else `KATA_ROOT`, else the nearest folder upward that has `katas/`.
    pub fn find(given: Option<&Path>) -> Result<Self, Diagnostic> {
        let named = given
            .map(Path::to_owned)
            .or_else(|| setting("KATA_ROOT").map(PathBuf::from));
        let start = named.as_deref().unwrap_or(Path::new("."));
        let start =
            std::path::absolute(start).map_err(|error| Diagnostic::unreadable(start, &error))?;
        let reach = if named.is_some() { 1 } else { usize::MAX };
        let found = start
            .ancestors()
            .take(reach)
            .find(|folder| folder.join("katas").is_dir());
        found.map(Self::at).ok_or_else(|| {
            Diagnostic::new("no contest here: there is no `katas` folder")
                .in_file(&start)
                .help("go to a contest, name one with --root or KATA_ROOT, or make one with `kata init DIR`")
        })
    }

    /// A root at this absolute path, whatever it holds.
    pub fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn kata_dir(&self, kata: &str) -> PathBuf {
        self.path.join("katas").join(kata)
    }

    pub fn submissions_dir(&self) -> PathBuf {
        self.path.join("submissions")
    }

    pub fn cache_dir(&self) -> PathBuf {
        let named = setting("KATA_CACHE").and_then(|path| std::path::absolute(path).ok());
        match named {
            Some(path) => path,
            None if self.path.join(LANGUAGE_FILE).exists() => self.path.join(".kata-cache"),
            None => self.path.join("target").join("kata"),
        }
    }

    /// `path` as messages give it.
    pub fn shown<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.path).unwrap_or(path)
    }

    /// The names of the folders under `katas/`, in natural order.
    pub fn kata_ids(&self) -> Result<Vec<String>, Diagnostic> {
        let listed = self.list(&self.path.join("katas"))?;
        Ok(listed
            .into_iter()
            .filter(|(_, path)| path.is_dir())
            .map(|(name, _)| name)
            .collect())
    }

    /// The names and paths in a folder that count, in natural order. A missing folder is empty.
    pub fn list(&self, folder: &Path) -> Result<Vec<(String, PathBuf)>, Diagnostic> {
        let items = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(items) => items,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(Diagnostic::unreadable(self.shown(folder), &error)),
        };
        let mut listed: Vec<_> = items
            .iter()
            .map(|item| (item.file_name().to_string_lossy().into_owned(), item.path()))
            .filter(|(name, _)| !passed_over(name))
            .collect();
        listed.sort_by(|a, b| name::natural_order(&a.0, &b.0));
        Ok(listed)
    }
}

/// Hidden names, notes, and what editors and file managers leave about.
pub fn passed_over(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with(['.', '_'])
        || (name.starts_with('#') && name.ends_with('#'))
        || ["~", ".md", ".bak", ".swp", ".swo", ".orig"]
            .iter()
            .any(|end| name.ends_with(end))
        || ["thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// An environment variable, unless it is empty.
pub fn setting(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
