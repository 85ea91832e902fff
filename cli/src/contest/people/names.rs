//! Authors' names as they write them: one line of text in `submissions/_names/<id>.txt`.
//!
//! They lie beside the entries, so that they travel with them. A name that is its id with spaces
//! for `_` needs no file.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::path::PathBuf;

use deunicode::deunicode;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::{entry, file, name, text, whole};

use crate::contest::author::{Author, MAX_CHARS};

pub fn dir(root: &Root) -> PathBuf {
    root.submissions_dir().join("_names")
}

fn path(root: &Root, id: &str) -> PathBuf {
    dir(root).join(format!("{id}.txt"))
}

/// The name of an author for whom none is stored.
pub fn from_id(id: &str) -> String {
    id.split('_')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The name that people read for an author's id.
pub fn shown(root: &Root, id: &str) -> Result<String, Diagnostic> {
    let path = path(root, id);
    if !path.exists() {
        return Ok(from_id(id));
    }
    entry::refuse_link(root, &dir(root))?;
    entry::refuse_link(root, &path)?;
    let content = file::read_text(&path, root.shown(&path), 4096)?;
    let name = content.trim();
    if name.is_empty()
        || name.chars().count() > MAX_CHARS
        || name.contains(|c| c < ' ' || text::is_unprintable(c))
    {
        return Err(
            Diagnostic::new(format!("a name is one line of 1 to {MAX_CHARS} characters"))
                .in_file(root.shown(&path))
                .help("write the author's name there, or remove the file"),
        );
    }
    Ok(name.to_owned())
}

/// The ids that have a stored name, by that name's [`Author::stem`]. A file that cannot be read names nobody.
pub fn ids_by_name(root: &Root) -> Result<HashMap<String, Vec<String>>, Diagnostic> {
    let mut ids = HashMap::<_, Vec<_>>::new();
    for (file, _) in root.list(&dir(root))? {
        let Some(id) = file.strip_suffix(".txt") else {
            continue;
        };
        if let Ok(stored) = shown(root, id)
            && let Ok(name) = Author::parse(&stored)
        {
            ids.entry(name.stem().to_owned())
                .or_default()
                .push(id.to_owned());
        }
    }
    Ok(ids)
}

/// Stores the name as it was typed, unless one is stored.
pub fn remember(root: &Root, author: &Author) -> anyhow::Result<()> {
    if author.typed() == from_id(author.id()) || path(root, author.id()).exists() {
        return Ok(());
    }
    store(root, author.id(), author.typed())
}

pub fn store(root: &Root, id: &str, name: &str) -> anyhow::Result<()> {
    entry::refuse_link(root, &dir(root))?;
    Ok(whole::replace(&path(root, id), format!("{name}\n"))?)
}

/// Alphabetical order, in which an accent or a capital only breaks a tie.
pub fn order(a: &str, b: &str) -> Ordering {
    let plain = |name: &str| deunicode(name).to_lowercase();
    name::natural_order(&plain(a), &plain(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accented_names_sort_with_their_letters() {
        let mut names = [
            "Zé", "Érica", "ana 10", "Łukasz", "Álvaro", "Ana 9", "eva", "Øyvind",
        ];
        names.sort_by(|a, b| order(a, b));
        assert_eq!(
            names,
            [
                "Álvaro", "Ana 9", "ana 10", "Érica", "eva", "Łukasz", "Øyvind", "Zé"
            ]
        );
    }
}
