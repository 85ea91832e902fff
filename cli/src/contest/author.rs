//! The names that entries are taken under, and the files that a name has.

use std::ffi::OsStr;
use std::fmt;
use std::hash::{Hash, Hasher};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::EntryFile;
use kata_judge::internals::root::Root;
use kata_judge::internals::{name, text};
use unicode_normalization::UnicodeNormalization;

use super::history;
use super::listings::Listings;
use super::refusal::Refusal;

pub const MAX_CHARS: usize = name::MAX_AUTHOR_CHARS;

/// What a name may have and an id may not. Each run of these is a `_` in the id.
const PUNCTUATION: [char; 9] = [' ', '.', ',', '\'', '’', '(', ')', '·', '・'];

/// A name, with an id that is safe as a file's name on any system. It prints as the id.
#[derive(Clone, Debug)]
pub struct Author {
    id: String,
    folded: String,
    typed: String,
}

impl Author {
    pub fn parse(typed: &str) -> Result<Self, Refusal> {
        let words: Vec<&str> = typed
            .trim()
            .split([' ', '\u{a0}', '\u{3000}'])
            .filter(|word| !word.is_empty())
            .collect();
        let typed: String = words.join(" ").nfc().take(MAX_CHARS + 1).collect();
        let fits = typed.chars().count() <= MAX_CHARS
            && name::is_id(&typed.replace(PUNCTUATION, "_"))
            && !typed.contains(name::is_invisible);
        let id = name::to_id(&typed)
            .filter(|_| fits)
            .ok_or(Refusal::BadName)?;
        let folded = name::fold(&id);
        if name::is_device(&folded) {
            Err(Refusal::ReservedName)
        } else {
            Ok(Self { id, folded, typed })
        }
    }

    /// The same, for a name on the command line.
    pub fn from_argument(typed: &str) -> Result<Self, Diagnostic> {
        Self::parse(typed).map_err(|refusal| {
            Diagnostic::new(format!(
                "`{}` cannot be an author's name",
                text::clip(typed, 60)
            ))
            .help(refusal.to_string())
        })
    }

    /// For an id that the contest already has, or may have.
    pub fn with_id(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            folded: name::fold(id),
            typed: id.to_owned(),
        }
    }

    /// For someone whose id and name the class list gives.
    pub fn named(id: &str, name: &str) -> Self {
        Self {
            typed: name.to_owned(),
            ..Self::with_id(id)
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// As it was typed this time. [`super::people::names::shown`] gives the name that the contest shows.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// Equal for ids that differ only by letter case or Unicode form.
    pub fn folded(&self) -> &str {
        &self.folded
    }

    /// The folded id without the `_` that punctuation at the end leaves, so that `Jr` and `Jr.` share it.
    pub fn stem(&self) -> &str {
        self.folded.strip_suffix('_').unwrap_or(&self.folded)
    }

    pub fn is_spelled_like(&self, other: &Self) -> bool {
        self.stem() == other.stem()
    }

    fn is(&self, id: &str) -> bool {
        name::fold(id) == self.folded
    }

    /// This author's entry files in a kata. There is one at most, unless people added more.
    pub fn files(&self, root: &Root, kata: &str) -> Result<Vec<EntryFile>, Diagnostic> {
        self.files_in(&Listings::new(root), kata)
    }

    pub fn files_in(&self, listings: &Listings, kata: &str) -> Result<Vec<EntryFile>, Diagnostic> {
        let (root, mut files) = (listings.root, Vec::new());
        for path in listings.named(&root.submissions_dir().join(kata), &self.id)? {
            let name = if path.is_dir() {
                path.file_name()
            } else {
                path.file_stem()
            };
            if self.spelling_in(name).is_some() {
                files.extend(EntryFile::at(root, &path).ok());
            }
        }
        Ok(files)
    }

    /// The id as a file's name spells it, if it is this author's.
    fn spelling_in(&self, name: Option<&OsStr>) -> Option<String> {
        name::to_id(name?.to_str()?).filter(|id| self.is(id))
    }

    /// The name as the files of any kata already spell it, if it has any.
    pub fn spelling_in_files(&self, listings: &Listings) -> Result<Option<Self>, Diagnostic> {
        for kata in listings.katas()? {
            let entries = self.files_in(listings, &kata)?;
            let entries = entries.into_iter().map(|file| file.author);
            let kept = listings.named(&history::dir(listings.root, &kata), &self.id)?;
            let kept = kept
                .iter()
                .filter_map(|path| self.spelling_in(path.file_name()));
            if let Some(id) = entries.chain(kept).find(|id| self.is(id)) {
                return Ok(Some(Self::with_id(&id)));
            }
        }
        Ok(None)
    }
}

impl PartialEq for Author {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for Author {}

impl Hash for Author {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folded.hash(state);
    }
}

impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_name_that_is_taken_reads_back_from_its_file(typed in r"[\p{L}\p{N}][\p{L}\p{M}\p{N} .'_-]{0,70}|\PC{0,4}") {
            if let Ok(author) = Author::parse(&typed) {
                let file = format!("{author}.rs");
                prop_assert!(file.len() < 250 && Path::new(&file).components().count() == 1);
                let found = EntryFile::at(&Root::at(Path::new("/nowhere")), Path::new(&file)).unwrap();
                prop_assert_eq!(found.author, author.id());
                prop_assert_eq!(Author::parse(author.id()).unwrap().id, author.id);
            }
        }
    }
}
