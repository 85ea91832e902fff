//! The list through which rust-analyzer sees the entries. No compiler ever reads it.

use std::fs;

use crate::entry;
use crate::root::Root;

const LIST: &str = "_entries.rs";

/// Brings `submissions/_entries.rs` up to date, in a contest whose test target names it.
///
/// It is a convenience, so a folder that cannot be written is left as it is.
pub fn list_entries(root: &Root) {
    if !fs::read_to_string(root.path().join("tests/grade.rs")).is_ok_and(|target| target.contains(LIST)) {
        return;
    }
    let mut list =
        "// Written by `cargo test` and `kata start`, for rust-analyzer alone.\n#![allow(dead_code)]\n".to_owned();
    let submissions = root.submissions_dir();
    let files = root.kata_ids().unwrap_or_default().into_iter().flat_map(|kata| entry::find(root, &kata).0);
    for (index, file) in files.filter(|file| file.language.id() == "rust").enumerate() {
        list += &format!(
            "#[path = {:?}]\nmod entry_{index};\n",
            file.path.strip_prefix(&submissions).unwrap_or(&file.path)
        );
    }
    let dojos = root.list(&root.path().join("dojos")).unwrap_or_default();
    for (index, (name, _)) in dojos.iter().filter(|(_, path)| path.join("solution.rs").is_file()).enumerate() {
        list += &format!("#[path = {:?}]\nmod dojo_{index};\n", format!("../dojos/{name}/solution.rs"));
    }
    let path = submissions.join(LIST);
    if !path.is_symlink() && fs::read_to_string(&path).ok().as_ref() != Some(&list) {
        let _ = fs::write(path, list);
    }
}
