//! A package's files, with every link followed, whether they came in a folder or in a zip.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::{file, text};
use walkdir::WalkDir;

pub const MAX_FILES: usize = 50_000;
pub const MAX_BYTES: u64 = 2 << 30;
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// What an import reads. A link elsewhere in a package's folder is never followed.
const PARTS: [&str; 15] = [
    "problem.yaml",
    "domjudge-problem.ini",
    ".timelimit",
    "problem.pdf",
    "statement",
    "problem_statement",
    "attachments",
    "data",
    "include",
    "static_validator",
    "submissions",
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
];

pub struct Files {
    /// The folder or the zip, as the user named it.
    pub origin: PathBuf,
    /// The names at the top of the package that are none of [`PARTS`].
    pub unread: Vec<String>,
    /// What looks like a case or a submission, but has a name that the format ignores.
    pub ignored: BTreeSet<String>,
    /// Where each file is on disk, by its path in the package, with `/` between the parts.
    places: BTreeMap<String, PathBuf>,
    bytes: u64,
}

/// The format has a judge act as if such a file were not there.
fn is_ignored(path: &str) -> bool {
    path != ".timelimit"
        && path
            .split('/')
            .any(|name| name.starts_with(['.', '-']) || name == "__pycache__")
}

/// Whether an ignored path may have been meant to count, unlike `.gitkeep` or the `._1.in` of macOS.
fn looks_meant(path: &str) -> bool {
    let is_input = path.ends_with(".in") && !base_name(path).starts_with("._");
    ["data/", "submissions/"]
        .iter()
        .any(|part| path.starts_with(part))
        && (is_input || path.contains("/-"))
}

pub fn too_large(origin: &Path) -> Diagnostic {
    Diagnostic::new(format!(
        "this package is over the limit of {} or {MAX_FILES} files",
        text::size(MAX_BYTES)
    ))
    .in_file(origin)
    .help("remove some of its test data; a link counts as a copy")
}

pub fn leads_outside(shown: &Path) -> Diagnostic {
    let help = "put the thing itself in its place; if you trust the package, `cp -RL` makes such a copy of its folder";
    Diagnostic::new("this link leads outside the package")
        .in_file(shown)
        .help(help)
}

/// `name` as its stem and its extension, which may be empty.
pub fn split_name(name: &str) -> (&str, &str) {
    name.rsplit_once('.')
        .filter(|(_, extension)| !extension.contains('/'))
        .unwrap_or((name, ""))
}

pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Files {
    pub fn new(origin: &Path) -> Self {
        Self {
            origin: origin.to_owned(),
            unread: Vec::new(),
            ignored: BTreeSet::new(),
            places: BTreeMap::new(),
            bytes: 0,
        }
    }

    /// Links may lead anywhere within `folder` or `bounds`, where a contest keeps what its packages share.
    pub fn of_folder(folder: &Path, bounds: &Path) -> Result<Self, Diagnostic> {
        let real = |path: &Path| {
            path.canonicalize()
                .map_err(|error| Diagnostic::unreadable(path, &error))
        };
        let bounds = [real(folder)?, real(bounds)?];
        let stays = |link: &Path| {
            real(link).is_ok_and(|to| bounds.iter().any(|bound| to.starts_with(bound)))
        };
        let mut files = Self::new(folder);
        let mut walk = WalkDir::new(folder)
            .min_depth(1)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let mut steps = 0..2 * MAX_FILES;
        while let Some(item) = walk.next() {
            steps.next().ok_or_else(|| too_large(folder))?;
            let path = item
                .as_ref()
                .map_or_else(|error| error.path().unwrap_or(folder), |item| item.path());
            let parts = path
                .strip_prefix(folder)
                .unwrap_or(path)
                .iter()
                .map(|part| part.to_string_lossy());
            let name = parts.collect::<Vec<_>>().join("/");
            let is_folder = item.as_ref().is_ok_and(|item| item.file_type().is_dir());
            if !name.is_empty() && !files.wants(&name) {
                is_folder.then(|| walk.skip_current_dir());
                continue;
            }
            match &item {
                // A link to nothing matters only if it is read.
                Err(_) if path.is_symlink() && !path.exists() => {
                    files.add(name, path.to_owned(), 0)?
                }
                Err(error) => {
                    let error = Diagnostic::new(format!("cannot read this: {error}")).in_file(path);
                    return Err(error.help(
                        "check that you may read it, and that no link leads to a folder above it",
                    ));
                }
                Ok(item) if item.path_is_symlink() && !stays(path) => {
                    return Err(leads_outside(path));
                }
                Ok(_) if is_folder => {}
                Ok(item) => files.add(
                    name,
                    path.to_owned(),
                    item.metadata().map_or(0, |metadata| metadata.len()),
                )?,
            }
        }
        Ok(files)
    }

    /// Whether an import reads this path. If not, it may be remembered among the unread or the ignored.
    pub fn wants(&mut self, path: &str) -> bool {
        let top = path.split('/').next().unwrap_or(path);
        if !PARTS.contains(&top)
            && !is_ignored(top)
            && self.unread.last().is_none_or(|last| last != top)
        {
            self.unread.push(top.to_owned());
        }
        self.ignored
            .extend((is_ignored(path) && looks_meant(path)).then(|| path.to_owned()));
        PARTS.contains(&top) && !is_ignored(path)
    }

    pub fn add(&mut self, path: String, place: PathBuf, bytes: u64) -> Result<(), Diagnostic> {
        self.places.insert(path, place);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.places.len() > MAX_FILES || self.bytes > MAX_BYTES {
            Err(too_large(&self.origin))
        } else {
            Ok(())
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.places.contains_key(path)
    }

    /// The paths of all files below a folder, in order.
    pub fn under(&self, folder: &str) -> Vec<&str> {
        // `0` is the character after `/`.
        self.places
            .range(format!("{folder}/")..format!("{folder}0"))
            .map(|(path, _)| path.as_str())
            .collect()
    }

    /// The paths of the files and the folders directly in a folder.
    pub fn children(&self, folder: &str) -> Vec<&str> {
        let start = folder.len() + 1;
        let mut paths = self.under(folder);
        for path in &mut paths {
            *path = path[start..]
                .find('/')
                .map_or(*path, |end| &path[..start + end]);
        }
        paths.dedup();
        paths
    }

    pub fn shown(&self, path: &str) -> PathBuf {
        self.origin.join(path)
    }

    pub fn error(&self, path: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).in_file(&self.shown(path))
    }

    fn place(&self, path: &str) -> Result<&Path, Diagnostic> {
        let missing = || {
            self.error(path, "this file is missing")
                .help("add it to the package")
        };
        self.places
            .get(path)
            .map(PathBuf::as_path)
            .ok_or_else(missing)
    }

    /// 0 for a file that is not there.
    pub fn size(&self, path: &str) -> u64 {
        self.places
            .get(path)
            .and_then(|place| fs::metadata(place).ok())
            .map_or(0, |metadata| metadata.len())
    }

    pub fn bytes(&self, path: &str, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        file::read_bounded(self.place(path)?, &self.shown(path), limit)
    }

    /// A statement, a program or a file of settings.
    pub fn text(&self, path: &str) -> Result<String, Diagnostic> {
        self.bytes(path, MAX_TEXT_BYTES).map(file::decode_source)
    }
}
