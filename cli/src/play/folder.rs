//! The folder that a learner plays in: a contest, a handout, or one that was empty.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::language::Language;
use kata_judge::internals::root::{LANGUAGE_FILE, Root, setting};
use kata_judge::internals::{layout, recipes, whole};

use crate::written_folder::Writer;
use crate::{learner, support_files};

/// The contest around here, else this folder if it is empty. It writes nothing.
pub fn find(given: Option<&Path>) -> Result<Root, Diagnostic> {
    if Root::find(given).is_ok_and(|root| is_in_use(&root)) {
        return recipes::open_contest(given);
    }
    let named = given
        .map(Path::to_owned)
        .or_else(|| setting("KATA_ROOT").map(PathBuf::from));
    let dir = named.unwrap_or_else(|| PathBuf::from("."));
    let dir = std::path::absolute(&dir).map_err(|error| Diagnostic::unreadable(&dir, &error))?;
    let Some(name) = obstacle(&dir).map_err(|error| Diagnostic::unreadable(&dir, &error))? else {
        return Ok(Root::at(&dir));
    };
    let error = Diagnostic::new(format!(
        "this folder is no contest and is not empty: it has `{}`, so nothing was written in it",
        name.display()
    ));
    Err(error
        .in_file(&dir)
        .help("play in a new one: mkdir practice, then cd practice, then kata play"))
}

/// A folder that merely has a `katas` in it is not: that may be the home of someone who made `~/katas` to play in.
fn is_in_use(root: &Root) -> bool {
    let is_kata = |id: &String| root.kata_dir(id).join(layout::SETTINGS).exists();
    root.kata_ids().is_ok_and(|ids| ids.iter().any(is_kata))
        || learner::path(root).exists()
        || Writer::Handout.wrote(root.path())
}

/// The first thing that keeps the folder from counting as empty.
fn obstacle(dir: &Path) -> io::Result<Option<OsString>> {
    if !dir.exists() {
        return Ok(None);
    }
    for item in fs::read_dir(dir)? {
        let item = item?;
        let name = item.file_name();
        let is_bare_shelf = name == "katas" && fs::read_dir(item.path())?.next().is_none();
        if !is_bare_shelf && !support_files::is_harmless(&name) {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// Makes an empty folder a contest in this language. Its builds stay in one place, whichever is played later.
pub fn prepare(root: &Root, language: &dyn Language) -> io::Result<()> {
    if is_in_use(root) {
        return Ok(());
    }
    let katas = root.path().join("katas");
    fs::create_dir_all(&katas).map_err(|error| whole::cannot("write", &katas, error))?;
    let builds = if support_files::is_cargo(language) {
        "target"
    } else {
        whole::create(
            &root.path().join(LANGUAGE_FILE),
            format!("{}\n", language.id()),
        )?;
        ".kata-cache"
    };
    let ignored = format!("/.kata/\n/{builds}/\n.kata-staged*\n");
    whole::create(&root.path().join(".gitignore"), ignored)
}
