//! Starting an entry. It is in the library so that `cargo kata start` need not build the whole command.

use std::io;
use std::path::{Path, PathBuf};

use crate::entry::EntryFile;
use crate::folder::file;
use crate::folder::root::{LANGUAGE_FILE, Root, setting};
use crate::folder::whole::{self, StagedFile};
use crate::harness::editor;
use crate::kata::Kata;
use crate::language::rust::Rust;
use crate::language::{self, Language, OtherFiles};
use crate::locale::Locale;
use crate::text::diagnostic::{Diagnostic, Place};
use crate::text::{self, name};

/// A stub that is ready to be written.
pub struct Stub {
    kata: Kata,
    author: String,
    language: &'static dyn Language,
    source: String,
}

impl Stub {
    /// `author` is an id that is fit for a file.
    pub fn new(
        kata: Kata,
        author: &str,
        language: Option<&str>,
        locale: Locale,
    ) -> Result<Self, Diagnostic> {
        let language = match language {
            Some(name) => language::named(name)?,
            None => default_language(&kata)?,
        };
        let source = kata.stub(language, locale).map_err(Diagnostic::new)?;
        Ok(Self {
            kata,
            author: author.to_owned(),
            language,
            source,
        })
    }

    fn folder(&self) -> PathBuf {
        self.kata.root.submissions_dir().join(&self.kata.id)
    }

    /// The starter code's other files, if it has any.
    fn others(&self) -> Option<&OtherFiles> {
        let starter = self.kata.starter(self.language)?;
        Some(&starter.others).filter(|others| !others.is_empty())
    }

    /// A file or a folder.
    pub fn path(&self) -> PathBuf {
        if self.others().is_some() {
            return self.folder().join(&self.author);
        }
        self.folder()
            .join(format!("{}.{}", self.author, self.language.extension()))
    }

    /// The refusal, if the author has an entry already, in any language and any spelling of the name.
    pub fn clash(&self) -> Result<Option<Diagnostic>, Diagnostic> {
        let (root, author) = (&self.kata.root, &self.author);
        let listed = root.list(&self.folder())?;
        let mut files = listed
            .iter()
            .filter_map(|(_, path)| EntryFile::at(root, path).ok());
        Ok(files
            .find(|file| name::fold(&file.author) == name::fold(author))
            .map(|file| {
                let error = Diagnostic::new(format!("`{author}` already has an entry"))
                    .in_file(root.shown(&file.path));
                error.help("edit that file, or start under another name")
            }))
    }

    /// Writes it, never over another file, and gives the words that say what to do next.
    pub fn write(&self) -> io::Result<String> {
        let Self {
            kata,
            author,
            language,
            source,
        } = self;
        let path = self.path();
        let shown = text::with_slashes(kata.root.shown(&path))
            .display()
            .to_string();
        editor::supply_files(kata, *language);
        match self.others() {
            None => whole::create(&path, source)?,
            Some(others) => {
                // If the command is killed, the next writer removes what lies beside this lock.
                let lock = StagedFile::empty(&self.folder())?;
                let staged = lock.path().with_extension("folder");
                whole::create(&staged.join(&others.main), source)?;
                for file in &others.files {
                    whole::create(&staged.join(&file.path), &file.content)?;
                }
                whole::rename(&staged, &path)?;
            }
        }
        editor::list_entries(&kata.root);

        // Someone who writes in another language may have no cargo, unless it has just run this.
        let has_cargo = language.id() == "rust" || setting("CARGO").is_some();
        let grade = if has_cargo && kata.root.path().join("Cargo.toml").exists() {
            format!("cargo test ::{author}::")
        } else {
            format!("kata judge {} {author}", kata.id)
        };
        Ok(format!(
            "wrote {shown}\nedit it, and grade it with: {grade}"
        ))
    }

    pub fn warning(&self) -> Option<String> {
        let ours = self.language.id();
        if let Some(allowed) = allowed(&self.kata).filter(|ids| !ids.contains(&ours)) {
            return Some(format!(
                "this contest ranks only entries in {}",
                allowed.join(", ")
            ));
        }
        let starters: Vec<&str> = self
            .kata
            .starters
            .iter()
            .map(|starter| starter.language.id())
            .collect();
        (!starters.is_empty() && !starters.contains(&ours)).then(|| {
            format!(
                "this is an empty stub: the kata has starter code only in {}",
                starters.join(", ")
            )
        })
    }
}

/// The language that `kata init --lang` or `kata handout --lang` gave this folder.
pub fn contest_language(root: &Root) -> Result<Option<&'static dyn Language>, Diagnostic> {
    let (path, shown) = (root.path().join(LANGUAGE_FILE), Path::new(LANGUAGE_FILE));
    if !path.exists() {
        return Ok(None);
    }
    let name = file::read_text(&path, shown, 256)?;
    let language = language::named(name.trim()).map_err(|error| error.at(Place::line(shown, 1)))?;
    Ok(Some(language))
}

/// The contest's language if the kata allows it, else the first that the kata lists, else Rust.
pub fn default_language(kata: &Kata) -> Result<&'static dyn Language, Diagnostic> {
    let own = contest_language(&kata.root)?;
    match allowed(kata) {
        Some(ids @ [first, ..]) if !own.is_some_and(|own| ids.contains(&own.id())) => {
            language::named(first)
        }
        _ => Ok(own.unwrap_or(&Rust)),
    }
}

fn allowed(kata: &Kata) -> Option<&[&'static str]> {
    kata.contest.as_ref()?.languages.as_deref()
}
