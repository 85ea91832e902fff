//! The classic katas that the command carries. The build script takes them from `katas/`.

use std::fs;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::rust::carried::{self, Executable};
use kata_judge::internals::root::Root;

pub struct ShelfKata {
    pub id: &'static str,
    /// Each file's path in the kata's folder, and its content.
    pub files: &'static [(&'static str, &'static [u8])],
}

/// From the easiest to the hardest.
pub const KATAS: &[ShelfKata] = include!(concat!(env!("OUT_DIR"), "/shelf.rs"));

/// From now on the judge needs no compiler for the Rust programs of the shelf, of the starter kata and of the doctor.
pub fn carry_programs() {
    carried::carry(include!(concat!(env!("OUT_DIR"), "/carried.rs")));
}

/// The kata of this name, in any letter case.
pub fn find(name: &str) -> Option<&'static ShelfKata> {
    KATAS.iter().find(|kata| kata.id.eq_ignore_ascii_case(name))
}

/// Fails if the contest lacks a kata of this name, and the shelf has one.
pub fn refuse_uncopied(root: &Root, name: &str) -> Result<(), Diagnostic> {
    let Some(ShelfKata { id, .. }) = find(name) else {
        return Ok(());
    };
    if root.kata_dir(name).exists() || root.kata_dir(id).exists() {
        return Ok(());
    }
    let error = Diagnostic::new(format!(
        "there is no kata `{name}` here, but it is on the shelf"
    ));
    Err(error.help(format!("copy it here first: kata add {id}")))
}

pub fn ids() -> Vec<String> {
    KATAS.iter().map(|kata| kata.id.to_owned()).collect()
}

/// To choose among, not to grade with: only a folder loads as a kata, and theirs is a temporary one.
pub fn load_all() -> anyhow::Result<Vec<Kata>> {
    let temporary = tempfile::tempdir()?;
    let root = Root::at(temporary.path());
    let mut katas = Vec::new();
    for shelved in KATAS {
        for (file, content) in shelved.files {
            let path = root.kata_dir(shelved.id).join(file);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, content)?;
        }
        katas.push(Kata::load(&root, shelved.id)?);
    }
    Ok(katas)
}
