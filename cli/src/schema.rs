//! The JSON Schemas under `katas/`, to which a line such as `#:schema ../_kata.schema.json` points an editor.

use std::io;

use kata_judge::internals::root::Root;
use kata_judge::internals::{language, whole};

/// Writes each one that is not there.
pub fn write_missing(root: &Root) -> io::Result<()> {
    for (name, schema) in files() {
        let path = root.kata_dir(name);
        if path.symlink_metadata().is_err() {
            whole::replace(&path, schema)?;
        }
    }
    Ok(())
}

/// Each one's name under `katas/`, and its text.
pub fn files() -> [(&'static str, String); 2] {
    let translation = include_str!("../assets/translation.schema.json").to_owned();
    [
        ("_kata.schema.json", of_settings()),
        ("_translation.schema.json", translation),
    ]
}

fn of_settings() -> String {
    let ids: Vec<String> = language::ids().map(|id| format!("\"{id}\"")).collect();
    let limits: Vec<String> = ids
        .iter()
        .map(|id| format!(r##"{id}: {{ "$ref": "#/definitions/limits" }}"##))
        .collect();
    include_str!("../assets/kata.schema.json")
        .replace(r#""{{languages}}": {}"#, &limits.join(",\n        "))
        .replace(r#""{{languages}}""#, &ids.join(", "))
}
