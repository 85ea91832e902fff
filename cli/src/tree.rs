//! All the files under a folder, and whether any has changed.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use kata_judge::internals::cache::Key;
use walkdir::WalkDir;

/// The files down to `depth` folders below, in order. What cannot be read is left out.
pub fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = (PathBuf, Metadata)> + use<> {
    let items = WalkDir::new(folder)
        .max_depth(depth + 1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let files = items
        .filter_entry(|item| item.file_name() != ".git")
        .flatten()
        .filter(|item| !item.file_type().is_dir());
    files.filter_map(|file| Some((file.path().to_owned(), file.metadata().ok()?)))
}

/// Changes when a file there is added, removed or written.
pub fn fingerprint(folder: &Path, depth: usize) -> String {
    let mut key = Key::new("folder");
    for (path, file) in walk(folder, depth) {
        key.add(format!(
            "{path:?} {} {:?}",
            file.len(),
            file.modified().ok()
        ));
    }
    key.hex()
}
