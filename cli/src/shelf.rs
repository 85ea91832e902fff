//! The classic katas that the command carries. The build script takes them from `katas/`.

use std::fs;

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
