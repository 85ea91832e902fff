//! What a contest has besides katas and entries. The assets go by other names, since
//! `cargo package` leaves out dotfiles, and any folder that holds a Cargo.toml.

use std::collections::BTreeMap;
use std::ffi::OsStr;

use askama::Template;
use kata_judge::internals::language::Language;
use kata_judge::internals::root::LANGUAGE_FILE;

pub const README: &str = "README.md";
pub const MANIFEST: &str = "Cargo.toml";

#[derive(Template)]
#[template(path = "contest/README.md")]
struct Readme<'a> {
    language: &'a dyn Language,
    is_cargo: bool,
}

#[derive(Template)]
#[template(path = "contest/gitignore.txt")]
struct Ignored {
    is_cargo: bool,
}

#[derive(Template)]
#[template(path = "contest/grade.yml")]
struct Workflow {
    is_cargo: bool,
    /// Of where the judge comes from.
    example: &'static str,
}

/// Whether a folder that holds this still counts as empty: a listing hides it, and it is none of the judge's.
pub fn is_harmless(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let is_hidden = name.starts_with('.') || name == "thumbs.db" || name == "desktop.ini";
    is_hidden && name != ".gitignore" && !name.starts_with(".kata")
}

/// Whether a contest in this language is a package, which `cargo test` grades.
pub fn is_cargo(language: &dyn Language) -> bool {
    language.id() == "rust"
}

/// The files of a contest in this language, by their paths.
pub fn of(language: &dyn Language) -> BTreeMap<&'static str, String> {
    let is_cargo = is_cargo(language);
    let example = if is_cargo {
        "--git URL --tag v0.1.0 kata-cli"
    } else {
        "https://example.org/FILE.whl"
    };
    let mut files = BTreeMap::from([
        (README, format!("{}\n", Readme { language, is_cargo })),
        (".gitignore", format!("{}\n", Ignored { is_cargo })),
        (
            ".github/workflows/grade.yml",
            format!("{}\n", Workflow { is_cargo, example }),
        ),
    ]);
    if is_cargo {
        let manifest = include_str!("../assets/contest/manifest.toml");
        let target = include_str!("../assets/contest/grade.rs");
        files.insert(MANIFEST, manifest.to_owned());
        files.insert("tests/grade.rs", target.to_owned());
    } else {
        files.insert(LANGUAGE_FILE, format!("{}\n", language.id()));
    }
    files
}
