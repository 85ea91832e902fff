//! Entries: the files and the folders under `submissions/`.

mod files;
mod main_file;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::str::SplitWhitespace;

pub use self::files::{Files, Flaw, Listing, MAX_FILES, check_size, is_left_behind, is_source};
pub use self::main_file::choose as choose_main;
use crate::folder::file;
use crate::folder::root::Root;
use crate::interface::Interface;
use crate::language::{self, Language, OtherFiles, SourceFile, language_of};
use crate::text::diagnostic::{Diagnostic, Place};
use crate::text::{self, name};
use crate::verdict::Verdict;

pub const MAX_BYTES: u64 = 1 << 20;

/// An entry that has been found but not read.
#[derive(Clone, Debug)]
pub struct EntryFile {
    pub author: String,
    pub language: &'static dyn Language,
    /// A file or a folder.
    pub path: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub author: String,
    pub language: &'static dyn Language,
    /// Of its main file, as messages give it.
    pub path: PathBuf,
    /// Read once, so that what is hashed is what is compiled. Lines end in `\n`.
    pub source: String,
    /// Read in the same way.
    pub others: OtherFiles,
    pub encoding: file::Encoding,
    /// The verdict that its first line announces.
    pub expected_verdict: Option<Verdict>,
}

/// Something under `submissions/` that cannot be graded.
#[derive(Clone, Debug)]
pub struct UngradableFile {
    /// The id of its name, without any extension.
    pub id: String,
    pub error: Diagnostic,
}

impl UngradableFile {
    fn new(file_name: &str, error: Diagnostic) -> Self {
        let stem = file_name
            .rsplit_once('.')
            .map_or(file_name, |(stem, _)| stem);
        Self {
            id: name::to_id(stem).unwrap_or_else(|| "unnamed".to_owned()),
            error,
        }
    }
}

impl Flaw {
    /// As a mistake in the folder that messages give as `shown`.
    pub fn at(&self, shown: &Path) -> Diagnostic {
        Diagnostic::new(self.to_string()).in_file(shown)
    }
}

impl Files {
    pub fn main(&self, interface: &Interface) -> Result<&SourceFile, Flaw> {
        let is_source = |file: &&SourceFile| language_of(&file.path).is_some();
        let sources = self.files.iter().filter(is_source).collect();
        choose_main(self.language, sources, interface)
    }

    /// Whether any file seems to define something that the kata asks for.
    pub fn has_what_is_asked(&self, interface: &Interface) -> bool {
        let mut texts = self.files.iter().map(SourceFile::text);
        texts.any(|text| main_file::has_what_is_asked(self.language, &text, interface))
    }
}

impl EntryFile {
    /// Tells the author and the language from a file's name, or from a folder's and those in it.
    pub fn at(root: &Root, path: &Path) -> Result<Self, Diagnostic> {
        let refuse = |message: &str, help: &str| {
            Diagnostic::new(message)
                .in_file(root.shown(path))
                .help(help)
        };
        if path.is_dir() {
            let listed = Listing::of(path).and_then(|listing| listing.language());
            let language = listed.map_err(|flaw| {
                let help = "or start the folder's name with `_`, to have it passed over";
                flaw.at(root.shown(path)).help(help)
            })?;
            // `.` is named for the folder that it stands for.
            let named = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            let author = named
                .file_name()
                .and_then(|name| name::to_id(&name.to_string_lossy()));
            return Ok(Self {
                author: author
                    .ok_or_else(|| refuse("this folder's name gives no author", name::RULE))?,
                language,
                path: path.to_owned(),
            });
        }
        let language = path
            .extension()
            .and_then(|extension| language::by_extension(extension.to_str()?))
            .ok_or_else(|| {
                refuse(
                    "no language has this file's extension",
                    &format!(
                        "use {}, or start its name with `_` to have it passed over",
                        language::extensions()
                    ),
                )
            })?;
        let author = path
            .file_stem()
            .and_then(|stem| name::to_id(&stem.to_string_lossy()));
        let author =
            author.ok_or_else(|| refuse("this file's name gives no author", name::RULE))?;
        Ok(Self {
            author,
            language,
            path: path.to_owned(),
        })
    }

    /// The kata's `interface` may be needed to tell which file of a folder is the main one.
    pub fn read(&self, root: &Root, interface: &Interface) -> Result<Entry, Diagnostic> {
        let shown = root.shown(&self.path);
        if self.path.is_dir() {
            let files = Files::read(&self.path).map_err(|flaw| flaw.at(shown))?;
            let main = files.main(interface).map_err(|flaw| flaw.at(shown))?;
            return Entry::of_folder(&self.author, shown, &files, main);
        }
        Entry::new(
            &self.author,
            self.language,
            shown,
            file::read_bounded(&self.path, shown, MAX_BYTES)?,
        )
    }
}

impl Entry {
    pub fn new(
        author: &str,
        language: &'static dyn Language,
        shown: &Path,
        bytes: Vec<u8>,
    ) -> Result<Self, Diagnostic> {
        let (source, encoding) = file::decode(&bytes);
        let expected_verdict =
            expected_verdict(language, &source).map_err(|error| error.at(Place::line(shown, 1)))?;
        Ok(Self {
            author: author.to_owned(),
            language,
            path: text::with_slashes(shown),
            source,
            others: OtherFiles::default(),
            encoding,
            expected_verdict,
        })
    }

    /// `main` is one of the `files`, which are in the folder that messages give as `shown`.
    pub fn of_folder(
        author: &str,
        shown: &Path,
        files: &Files,
        main: &SourceFile,
    ) -> Result<Self, Diagnostic> {
        let path = shown.join(&main.path);
        let mut entry = Self::new(author, files.language, &path, main.content.clone())?;
        entry.others.main.clone_from(&main.path);
        for file in files.files.iter().filter(|file| file.path != main.path) {
            entry.others.files.push(SourceFile {
                path: file.path.clone(),
                content: file::decode(&file.content).0.into_bytes(),
            });
        }
        Ok(entry)
    }

    /// Reads a file or a folder anywhere, such as a reference or one named on the command line.
    pub fn open(root: &Root, path: &Path, interface: &Interface) -> Result<Self, Diagnostic> {
        EntryFile::at(root, path)?.read(root, interface)
    }

    /// Its folder, or its file if it has none, as messages give it.
    pub fn location(&self) -> &Path {
        let depth = Path::new(&self.others.main).iter().count();
        self.path.ancestors().nth(depth).unwrap_or(&self.path)
    }

    /// The path within its folder and the text of each file, the main one first.
    pub fn files(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let others = self.others.files.iter();
        [(&*self.others.main, Cow::from(&self.source))]
            .into_iter()
            .chain(others.map(|file| (&*file.path, file.text())))
    }

    /// Of all its files, in bytes.
    pub fn size(&self) -> usize {
        self.files().map(|(_, text)| text.len()).sum()
    }

    /// A hash of its language and its code: the same for a version under any name, and with any judge.
    pub fn identity(&self) -> String {
        let mut hash = blake2b_simd::State::new();
        hash.update(self.language.id().as_bytes())
            .update(b"\0")
            .update(self.source.as_bytes());
        for file in &self.others.files {
            let (main, length) = (&self.others.main, file.content.len());
            hash.update(format!("\0{main}\0{}\0{length}\0", file.path).as_bytes())
                .update(&file.content);
        }
        hash.finalize().to_hex()[..32].to_owned()
    }

    pub fn has_own_tests(&self) -> bool {
        self.language.has_own_tests(&self.source) || !self.own_test_paths_in_others().is_empty()
    }

    /// See [`Language::own_test_paths`].
    pub fn own_test_paths(&self) -> Vec<String> {
        let mut paths = self.language.own_test_paths(&self.source);
        paths.extend(self.own_test_paths_in_others());
        paths
    }

    fn own_test_paths_in_others(&self) -> Vec<String> {
        let (language, others) = (self.language, &self.others);
        let paths = |file| language.own_test_paths_in(file, &self.source, others);
        others.code().flat_map(paths).collect()
    }

    /// Whether its first line is `// kata: slow sample <author>`. A copy under another name is no sample.
    pub fn is_slow_sample(&self) -> bool {
        mark(self.language, &self.source).eq(["slow", "sample", &self.author])
    }
}

/// The words after `kata:` in a comment on the first line.
fn mark<'a>(language: &dyn Language, source: &'a str) -> SplitWhitespace<'a> {
    let line = source.lines().next().unwrap_or("").trim();
    let comment = language
        .description()
        .comment_marks
        .iter()
        .find_map(|mark| line.strip_prefix(mark));
    let comment = comment.map(|rest| rest.trim_matches(['/', '*', '!', ' ', '\t']));
    comment
        .and_then(|comment| comment.strip_prefix("kata:"))
        .unwrap_or("")
        .split_whitespace()
}

/// What a first line such as `// kata: expect wrong-answer` says.
fn expected_verdict(language: &dyn Language, source: &str) -> Result<Option<Verdict>, Diagnostic> {
    let mut words = mark(language, source);
    if words.next() != Some("expect") {
        return Ok(None);
    }
    let word = words.next().unwrap_or("");
    let known: Vec<&str> = Verdict::ALL
        .into_iter()
        .filter(|verdict| verdict.is_earned())
        .map(Verdict::id)
        .collect();
    match Verdict::from_id(word) {
        Some(verdict) if known.contains(&word) => Ok(Some(verdict)),
        _ => Err(Diagnostic::new(format!(
            "an entry cannot expect the verdict `{}`",
            text::clip(word, 40)
        ))
        .help(name::suggest(word, &known))),
    }
}

/// A link could lend an entry a file that its author may not read, such as the reference.
pub fn refuse_link(root: &Root, path: &Path) -> Result<(), Diagnostic> {
    if path.is_symlink() {
        return Err(Diagnostic::new("this is a symbolic link")
            .in_file(root.shown(path))
            .help("put the thing itself here"));
    }
    Ok(())
}

/// One kata's entries in natural order, and what stands among them but cannot be graded.
pub fn find(root: &Root, kata: &str) -> (Vec<EntryFile>, Vec<UngradableFile>) {
    let folder = root.submissions_dir().join(kata);
    let listed = match refuse_link(root, &folder).and_then(|()| root.list(&folder)) {
        Ok(listed) => listed,
        Err(error) => return (Vec::new(), vec![UngradableFile::new("submissions", error)]),
    };
    let (mut files, mut ungradable) = (Vec::new(), Vec::new());
    for (file_name, path) in listed {
        match refuse_link(root, &path).and_then(|()| EntryFile::at(root, &path)) {
            Ok(file) => files.push(file),
            Err(error) => ungradable.push(UngradableFile::new(&file_name, error)),
        }
    }
    let mut by_author: HashMap<String, Vec<String>> = HashMap::new();
    for file in &files {
        by_author.entry(name::fold(&file.author)).or_default().push(
            text::with_slashes(root.shown(&file.path))
                .display()
                .to_string(),
        );
    }
    let mut told = HashSet::new();
    files.retain(|file| match &by_author[&name::fold(&file.author)] {
        paths if paths.len() > 1 && told.insert(file.author.clone()) => {
            let error = Diagnostic::new(format!(
                "`{}` has more than one entry: {}",
                file.author,
                paths.join(" and ")
            ));
            let error = error
                .in_file(root.shown(&file.path))
                .help("keep one, and remove or rename the rest");
            ungradable.push(UngradableFile {
                id: file.author.clone(),
                error,
            });
            false
        }
        paths => paths.len() == 1,
    });
    (files, ungradable)
}

/// What lies directly under `submissions/` and is no kata's folder, with the entries inside it.
pub fn outside_katas(root: &Root, katas: &[String]) -> Vec<(UngradableFile, Vec<EntryFile>)> {
    let listed = match root.list(&root.submissions_dir()) {
        Ok(listed) => listed,
        Err(error) => return vec![(UngradableFile::new("submissions", error), Vec::new())],
    };
    // Renaming a kata leaves such a folder, and nobody's entry is in it.
    let is_empty = |path: &Path| root.list(path).is_ok_and(|inside| inside.is_empty());
    let unknown = listed
        .into_iter()
        .filter(|(name, path)| !katas.contains(name) && !is_empty(path));
    unknown
        .map(|(name, path)| {
            let (error, inside) = if path.is_dir() {
                (
                    Diagnostic::new(format!("there is no kata `{name}`"))
                        .help(name::suggest(&name, katas)),
                    find(root, &name).0,
                )
            } else {
                (
                    Diagnostic::new("this file is in no kata's folder")
                        .help("move it to submissions/<kata>/"),
                    Vec::new(),
                )
            };
            (
                UngradableFile::new(&name, error.in_file(root.shown(&path))),
                inside,
            )
        })
        .collect()
}
