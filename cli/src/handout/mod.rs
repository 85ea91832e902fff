//! The contestants' copy of a contest: its public files, and those that are written for them.

mod for_language;
mod public_files;

use std::fs;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::Language;
use kata_judge::internals::language::libraries::FOLDER as LIBRARIES;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, text, whole};

use self::public_files::PublicFiles;
use crate::contest::offer::{allowed, offered};
use crate::in_language::signature;
use crate::support_files::README;
use crate::written_folder::{Files, Writer};
use crate::{libraries, output, schema};

/// Holds `--send-to` in a handout, for `kata submit` and for the next refresh.
const SEND_TO: &str = ".kata-send-to";
/// Beside a statement, for those who read it as a file and so get no signature from `kata show`.
const SIGNATURES: &str = "SIGNATURES.md";
const SENDING: &str = include_str!("../../assets/contest/sending.md");

pub struct Contents {
    /// Their ids.
    pub katas: Vec<String>,
    pub files: Files,
}

impl Contents {
    /// `address` is where entries go. The organizer is told of whatever is left out.
    pub fn of(
        root: &Root,
        language: &dyn Language,
        address: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let mut public = PublicFiles::new(root);
        let mut katas = Vec::new();
        let offered = offered::katas(root)?;
        offered::sentences(&offered.withheld)
            .iter()
            .for_each(output::note);
        for id in offered.ids {
            if public.add_kata(&id)? {
                katas.push(id);
            }
        }
        public.add_support_files(language)?;
        public.add_libraries()?;
        let mut files = public.read()?;
        let pins = libraries::requirements(&root.path().join(LIBRARIES).join("python"));
        if !pins.is_empty() {
            files.insert(libraries::REQUIREMENTS.to_owned(), pins.into());
        }
        for id in &katas {
            let kata = Kata::load_unfilled(root, id)?;
            for_language::warn_of_toolchain(&kata, language);
            if let Some(page) = signatures(&kata, language) {
                files
                    .entry(format!("katas/{id}/{SIGNATURES}"))
                    .or_insert(page.into());
            }
        }
        for_language::fit_support_files(&mut files, root, language)?;
        add_own_files(&mut files, address);
        Ok(Self { katas, files })
    }
}

/// Gives each kata a folder for entries. That of a withdrawn kata goes, unless it holds any.
pub fn make_entry_folders(handout: &Root) -> anyhow::Result<()> {
    let katas = handout.kata_ids()?;
    for (id, folder) in handout.list(&handout.submissions_dir())? {
        if !katas.contains(&id) {
            let _ = fs::remove_dir(folder);
        }
    }
    for id in katas {
        let folder = handout.submissions_dir().join(id);
        fs::create_dir_all(&folder).map_err(|error| whole::cannot("write", &folder, error))?;
    }
    Ok(())
}

pub fn stored_address(handout: &Root) -> Result<Option<String>, Diagnostic> {
    let path = handout.path().join(SEND_TO);
    let read = || file::read_text(&path, &path, 4096).map(|address| address.trim().to_owned());
    path.exists().then(read).transpose()
}

/// The end of "send the file …".
fn way(address: Option<&str>) -> String {
    let unknown =
        || "to the organizer: ask whether by a form, by e-mail or in a pull request".to_owned();
    address.map_or_else(unknown, |address| format!("to `{address}`"))
}

/// How entries reach the organizer, if this folder is a handout.
pub fn way_to_send(root: &Root) -> Result<Option<String>, Diagnostic> {
    if !Writer::Handout.wrote(root.path()) {
        return Ok(None);
    }
    Ok(Some(way(stored_address(root)?.as_deref())))
}

/// The kata's signature in each language that it takes, as Markdown. A whole program has none.
fn signatures(kata: &Kata, first: &dyn Language) -> Option<String> {
    let (mut sections, mut languages) = (Vec::new(), allowed::languages(kata));
    languages.sort_by_key(|language| language.id() != first.id());
    for language in languages {
        if let Some(code) = signature::of(kata, language, Locale::English) {
            let code = text::fence(code.trim_end(), language.id());
            sections.push(format!("## {}\n\n{code}\n", language.name()));
        }
    }
    (!sections.is_empty()).then(|| sections.join("\n"))
}

/// Adds what is not copied from the contest.
fn add_own_files(files: &mut Files, address: Option<&str>) {
    files.extend(schema::files().map(|(name, schema)| (format!("katas/{name}"), schema.into())));
    files.extend(address.map(|address| (SEND_TO.to_owned(), format!("{address}\n").into())));
    let libraries = libraries::readme_section(|path| files.contains_key(path));
    let readme = files.entry(README.to_owned()).or_default();
    let mut own = file::decode_source(std::mem::take(readme));
    if let Some(section) = libraries {
        own = format!("{}\n\n{section}", own.trim_end());
    }
    // An organizer who wrote that section knows best.
    let has_section = own.lines().any(|line| Some(line) == SENDING.lines().next());
    let section = SENDING.replace("{{where}}", &way(address));
    *readme = if has_section {
        own
    } else {
        format!("{}\n\n{section}", own.trim_end())
            .trim_start()
            .to_owned()
    }
    .into();
}
