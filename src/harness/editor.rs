//! The files through which editors understand the entries. The judge never reads them.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::entry::{self, Files};
use crate::folder::root::Root;
use crate::folder::whole;
use crate::judge::pool::Task;
use crate::kata::Kata;
use crate::language::{Language, libraries};

const LIST: &str = "_entries.rs";

/// A folder of libraries, the file from which Pyright, TypeScript or clangd learns of it, and that file's text.
const LIBRARY_SETTINGS: [(&str, &str, &str); 3] = [
    (
        "python",
        "pyrightconfig.json",
        r#"{ "extraPaths": ["libraries/python"], "exclude": ["libraries", "target", "**/.*"] }"#,
    ),
    (
        "javascript",
        "tsconfig.json",
        r#"{
  "compilerOptions": {
    "allowJs": true,
    "noEmit": true,
    "target": "esnext",
    "module": "preserve",
    "moduleDetection": "force",
    "paths": {
      "*": ["./libraries/javascript/node_modules/@types/*", "./libraries/javascript/node_modules/*"]
    }
  },
  "exclude": ["libraries", "target"]
}"#,
    ),
    ("cpp", "compile_flags.txt", "-Ilibraries/cpp"),
];

/// People add their own settings to these files, so one that is there stays as it is.
fn point_to_libraries(root: &Root) {
    for (folder, file, text) in LIBRARY_SETTINGS {
        let path = root.path().join(file);
        if root.path().join(libraries::FOLDER).join(folder).is_dir() && !path.exists() {
            update(&path, &format!("{text}\n"));
        }
    }
}

/// Brings `submissions/_entries.rs` up to date, in a contest whose test target names it, and tells
/// editors of the libraries.
///
/// It is a convenience, so a folder that cannot be written is left as it is.
pub fn list_entries(root: &Root) {
    point_to_libraries(root);
    if !names_the_list(root) {
        return;
    }
    let mut list =
        "// Written by `cargo test` and `kata start`, for rust-analyzer alone.\n#![allow(dead_code)]\n".to_owned();
    let submissions = root.submissions_dir();
    let files = root
        .kata_ids()
        .unwrap_or_default()
        .into_iter()
        .flat_map(|kata| entry::find(root, &kata).0);
    for (index, file) in files
        .filter(|file| file.language.id() == "rust")
        .enumerate()
    {
        let Some(path) = main_file(root, file.path) else {
            continue;
        };
        list += &format!(
            "#[path = {:?}]\nmod entry_{index};\n",
            path.strip_prefix(&submissions).unwrap_or(&path)
        );
    }
    let dojos = root.list(&root.path().join("dojos")).unwrap_or_default();
    for (index, (name, _)) in dojos
        .iter()
        .filter(|(_, path)| path.join("solution.rs").is_file())
        .enumerate()
    {
        list += &format!(
            "#[path = {:?}]\nmod dojo_{index};\n",
            format!("../dojos/{name}/solution.rs")
        );
    }
    update(&submissions.join(LIST), &list);
}

/// Of the entry at `path`, which is in its kata's folder.
fn main_file(root: &Root, path: PathBuf) -> Option<PathBuf> {
    if !path.is_dir() {
        return Some(path);
    }
    let kata = Kata::load(root, path.parent()?.file_name()?.to_str()?).ok()?;
    let files = Files::read(&path).ok()?;
    Some(path.join(&files.main(&kata.interface).ok()?.path))
}

/// Puts beside a kata's entries what an editor needs for this language, such as the types that the judge supplies.
pub fn supply_files(kata: &Kata, language: &dyn Language) {
    for (name, content) in language.editor_files(kata.contract()) {
        update(
            &kata.root.submissions_dir().join(&kata.id).join(name),
            &content,
        );
    }
}

/// Does both for the entries that `cargo test` has graded.
pub(super) fn refresh(root: &Root, tasks: &[Task]) {
    list_entries(root);
    if names_the_list(root) {
        let mut done = HashSet::new();
        for task in tasks
            .iter()
            .filter(|task| done.insert((&task.judge.kata.id, task.entry.language.id())))
        {
            supply_files(&task.judge.kata, task.entry.language);
        }
    }
}

fn names_the_list(root: &Root) -> bool {
    fs::read_to_string(root.path().join("tests/grade.rs")).is_ok_and(|target| target.contains(LIST))
}

fn update(path: &Path, content: &str) {
    if !path.is_symlink() && fs::read_to_string(path).ok().as_deref() != Some(content) {
        let _ = whole::replace(path, content);
    }
}
