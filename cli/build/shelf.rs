//! Reads the katas that `assets/shelf.txt` names.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::Result;

const NAMES: &str = "assets/shelf.txt";

pub struct KataFiles {
    pub id: String,
    /// Each file's path in the kata, and its content.
    pub files: Vec<(String, Vec<u8>)>,
}

pub fn read() -> Result<Vec<KataFiles>> {
    // `cargo package` fills in the link `shelf`. A handout lacks that link, and so may a clone on Windows.
    let folder = std::path::absolute(if Path::new("shelf").is_dir() {
        "shelf"
    } else {
        "../katas"
    })?;
    println!("cargo::rerun-if-changed={NAMES}");
    let mut katas = Vec::new();
    for id in fs::read_to_string(NAMES)?.lines() {
        let dir = folder.join(id);
        // An organizer who works in a clone may have removed some.
        if dir.is_dir() {
            println!("cargo::rerun-if-changed={}", dir.display());
            katas.push(KataFiles {
                id: id.to_owned(),
                files: files(&dir)?,
            });
        } else if cfg!(feature = "complete") {
            return Err(
                format!("{NAMES} names `{id}`, which is not in {}", folder.display()).into(),
            );
        }
    }
    Ok(katas)
}

fn files(dir: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let is_visible =
        |item: &walkdir::DirEntry| !item.file_name().to_string_lossy().starts_with('.');
    let walk = WalkDir::new(dir).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for item in walk.filter_entry(is_visible) {
        let item = item?;
        if item.file_type().is_file() {
            let name = item.path().strip_prefix(dir)?.to_string_lossy();
            files.push((name.replace('\\', "/"), fs::read(item.path())?));
        }
    }
    Ok(files)
}

/// Rust code for a slice of `ShelfKata`. The files are copied into it, so that one may go without a failed build.
pub fn code(katas: &[KataFiles]) -> String {
    let mut code = "&[".to_owned();
    for KataFiles { id, files } in katas {
        code += &format!("ShelfKata {{ id: {id:?}, files: &[\n");
        for (name, content) in files {
            code += &format!("({name:?}, b\"{}\"),\n", content.escape_ascii());
        }
        code += "] },\n";
    }
    code + "]"
}
