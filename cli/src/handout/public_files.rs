//! What a handout copies. It is only what is known to be public, so a stray answer stays behind.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::{self, Kata};
use kata_judge::internals::language::Language;
use kata_judge::internals::language::libraries::FOLDER as LIBRARIES;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, layout, recipes};

use crate::contest::offer::window::{self, Phase};
use crate::written_folder::Files;
use crate::{libraries, output, site, support_files};

const CARGO_FILES: [&str; 3] = ["Cargo.lock", "rustfmt.toml", "rust-toolchain.toml"];
/// In a clone of the judge, what builds it. Its tests stay behind: they solve its katas.
const JUDGE_FILES: [&str; 9] = [
    ".cargo/config.toml",
    "src",
    "docs",
    "cli/Cargo.toml",
    "cli/build",
    "cli/LICENSE",
    "cli/src",
    "cli/assets",
    "cli/templates",
];

const NOT_GRADED: &str =
    "Only the organizer can grade this kata, since its cases or its validator are secret.\n";

pub struct PublicFiles<'a> {
    root: &'a Root,
    files: Vec<PathBuf>,
    /// The katas that contestants cannot grade.
    not_graded: Vec<String>,
}

impl<'a> PublicFiles<'a> {
    pub fn new(root: &'a Root) -> Self {
        Self {
            root,
            files: Vec::new(),
            not_graded: Vec::new(),
        }
    }

    /// Whether the kata goes into the handout.
    pub fn add_kata(&mut self, id: &str) -> Result<bool, Diagnostic> {
        let (root, dir) = (self.root, self.root.kata_dir(id));
        if self.stops_at_link(&dir.join(layout::SETTINGS)) {
            return Ok(false);
        }
        if window::phase(&Kata::load_unfilled(root, id)?, Timestamp::now()) == Phase::Upcoming {
            output::note(format!("left out `{id}`, which has not opened yet"));
            return Ok(false);
        }
        let kata = Kata::load(root, id)?;
        self.say_what_is_withheld(&kata);
        for path in visible(root, &dir)? {
            let name = file_name(&path);
            if kata.secret_validators
                && [layout::OUTPUT_VALIDATOR, layout::INPUT_VALIDATORS].contains(&name)
            {
                continue;
            }
            if kata.tools.output_validator.as_ref() == Some(&path) {
                // All of a program's files count, such as `__main__.py`.
                self.add(&path, visible)?;
            } else if name == layout::INPUT_VALIDATORS {
                kata.tools
                    .input_validators
                    .iter()
                    .try_for_each(|program| self.add(program, visible))?;
            } else if layout::PUBLIC_PARTS
                .iter()
                .any(|part| kata::is_part(part, name))
                || layout::is_for_readers(name)
            {
                self.add(&path, read_by_judge)?;
            } else if name != layout::PRIVATE {
                output::note(format!(
                    "left out {}, which is no part of a kata",
                    root.shown(&path).display()
                ));
            }
        }
        // Such as `__init__.py` and `NOTES.md`, which the judge passes over.
        site::linked_attachments(&kata)
            .iter()
            .try_for_each(|path| self.add(path, read_by_judge))?;
        Ok(true)
    }

    /// Names a kata that contestants cannot grade, and has it marked as such.
    fn say_what_is_withheld(&mut self, kata: &Kata) {
        let id = &kata.id;
        if kata.secret_validators && kata.tools.output_validator.is_some() {
            let warning = Diagnostic::new(format!(
                "`{id}` goes without its secret validator, so contestants cannot grade it"
            ));
            let help = format!(
                "if it gives no solution away, remove `secret_validators` from katas/{id}/kata.toml"
            );
            output::warning(warning.help(help));
        } else if kata.cases.iter().all(|case| case.group.hidden) {
            output::warning(format!(
                "`{id}` has no public case, so contestants can only try it with `kata run`"
            ));
        } else {
            return;
        }
        self.not_graded.push(id.clone());
    }

    /// Those that a contest in this language has.
    pub fn add_support_files(&mut self, language: &dyn Language) -> Result<(), Diagnostic> {
        let top = self.root.path();
        let mut named: Vec<&str> = support_files::of(language).into_keys().collect();
        named.push(recipes::FILE);
        if support_files::is_cargo(language) {
            named.extend(CARGO_FILES);
            if is_the_judge(top) {
                named.extend(JUDGE_FILES);
            }
        }
        let mut paths: Vec<PathBuf> = named.iter().map(|path| top.join(path)).collect();
        let is_notice = |path: &PathBuf| {
            let name = file_name(path);
            name.starts_with("LICENSE")
                || (name.starts_with("README.") && name.ends_with(".md") && name != "README.md")
        };
        paths.extend(visible(self.root, top)?.into_iter().filter(is_notice));
        paths.iter().try_for_each(|path| self.add(path, visible))
    }

    /// Their manifests, and whatever no installer can fetch, such as jars and headers.
    pub fn add_libraries(&mut self) -> Result<(), Diagnostic> {
        for (folder, installed) in [
            ("rust", "target"),
            ("python", "__pycache__"),
            ("javascript", "node_modules"),
            ("java", ""),
            ("cpp", ""),
        ] {
            let dir = self.root.path().join(LIBRARIES).join(folder);
            if !dir.is_dir() {
                continue;
            }
            let distributions = libraries::distributions(&dir);
            for path in visible(self.root, &dir)? {
                let name = file_name(&path).to_owned();
                let is_pips = distributions.iter().any(|one| one.items.contains(&name));
                if name != installed && !is_pips {
                    self.add(&path, visible)?;
                }
            }
        }
        Ok(())
    }

    pub fn read(&self) -> Result<Files, Diagnostic> {
        let read = |path: &PathBuf| {
            let shown = self.root.shown(path);
            let name = shown
                .iter()
                .map(|part| part.to_string_lossy())
                .collect::<Vec<_>>()
                .join("/");
            Ok((
                name,
                fs::read(path).map_err(|error| Diagnostic::unreadable(shown, &error))?,
            ))
        };
        let mark = |id| {
            Ok((
                format!("katas/{id}/{}", layout::NOT_GRADED),
                NOT_GRADED.into(),
            ))
        };
        self.files
            .iter()
            .map(read)
            .chain(self.not_graded.iter().map(mark))
            .collect()
    }

    /// Adds a file if it is there, or what `list` finds in a folder.
    fn add(&mut self, path: &Path, list: fn(&Root, &Path) -> Listing) -> Result<(), Diagnostic> {
        if self.stops_at_link(path) {
            return Ok(());
        }
        if path.is_dir() {
            return list(self.root, path)?
                .iter()
                .try_for_each(|inner| self.add(inner, list));
        }
        self.files.extend(path.is_file().then(|| path.to_owned()));
        Ok(())
    }

    /// A link may lead anywhere, private/ included.
    fn stops_at_link(&self, path: &Path) -> bool {
        let link = path
            .ancestors()
            .take_while(|path| *path != self.root.path())
            .find(|path| path.is_symlink());
        let warn = |link: &&Path| {
            let warning =
                Diagnostic::new("left out a symbolic link").in_file(self.root.shown(link));
            output::warning(warning.help("put the thing itself here, if contestants need it"));
        };
        link.inspect(warn).is_some()
    }
}

type Listing = Result<Vec<PathBuf>, Diagnostic>;

/// As the judge does, this passes over drafts, notes and editors' backups.
fn read_by_judge(root: &Root, folder: &Path) -> Listing {
    Ok(root
        .list(folder)?
        .into_iter()
        .map(|(_, path)| path)
        .collect())
}

fn visible(root: &Root, folder: &Path) -> Listing {
    let listed = fs::read_dir(folder).and_then(|items| {
        items
            .map(|item| Ok(item?.path()))
            .collect::<io::Result<_>>()
    });
    let mut paths: Vec<PathBuf> =
        listed.map_err(|error| Diagnostic::unreadable(root.shown(folder), &error))?;
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or("")
}

fn is_the_judge(top: &Path) -> bool {
    let path = top.join("Cargo.toml");
    let manifest = file::read_text(&path, &path, 1 << 20)
        .ok()
        .and_then(|text| text.parse::<toml_edit::DocumentMut>().ok());
    manifest.is_some_and(|manifest| {
        manifest
            .get("package")
            .and_then(|package| package.get("name")?.as_str())
            == Some("kata-judge")
    })
}
