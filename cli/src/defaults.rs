//! What the commands do when no language is named, and this machine may have no Rust.
//!
//! The language of entries is the contest's: see `start::default_language` in the library.

use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::root::Root;
use kata_judge::internals::start::contest_language;

/// The language of an author's programs.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ToolLanguage {
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "py")]
    Python,
}

impl ToolLanguage {
    /// Python in a contest in Python, and on a machine that has only that one of the two.
    pub fn usual(root: &Root) -> Result<Self, Diagnostic> {
        let is_python = contest_language(root)?.is_some_and(|own| own.id() == "python");
        if is_python || (!Self::Rust.is_installed(root) && Self::Python.is_installed(root)) {
            return Ok(Self::Python);
        }
        Ok(Self::Rust)
    }

    pub fn language(self) -> &'static dyn Language {
        match self {
            Self::Rust => &Rust,
            Self::Python => language::by_name("python").expect("a built-in language"),
        }
    }

    pub fn is_installed(self, root: &Root) -> bool {
        let cache = Cache::at(root.cache_dir());
        self.language().toolchain(&cache).is_ok()
    }
}

/// For a message, the file of a part of a kata. One that it lacks is not named in Rust to an author who works in Python.
pub fn tool_file(kata: &Kata, part: &str) -> String {
    let name = kata.tools.name(part);
    match name.strip_suffix(".rs") {
        Some(stem)
            if !kata.dir.join(&name).exists()
                && ToolLanguage::usual(&kata.root)
                    .is_ok_and(|usual| usual == ToolLanguage::Python) =>
        {
            format!("{stem}.py")
        }
        _ => name,
    }
}

/// Refuses to go on in Rust, which nobody has asked for, if this machine has none and there is a choice.
/// The help is `command` with the first of `choices` that is installed.
pub fn refuse_missing_rust(
    language: &dyn Language,
    command: &str,
    choices: &[&'static dyn Language],
    cache: &Cache,
) -> Result<(), Diagnostic> {
    if language.id() != "rust" || choices.len() < 2 || language.toolchain(cache).is_ok() {
        return Ok(());
    }
    let installed = choices.iter().find(|other| other.toolchain(cache).is_ok());
    let example = installed.map_or("LANGUAGE", |other| other.id());
    let ids: Vec<&str> = choices.iter().map(|other| other.id()).collect();
    Err(
        Diagnostic::new("the default language is Rust, which is not installed").help(format!(
            "type `{command} --lang {example}`, or name another of {}",
            ids.join(", ")
        )),
    )
}
