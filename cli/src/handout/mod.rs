//! The contestants' copy of a contest: its public files, and those that are written for them.

mod public_files;

use std::fs;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::Language;
use kata_judge::internals::language::libraries::FOLDER as LIBRARIES;
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::root::Root;
use kata_judge::internals::start::contest_language;
use kata_judge::internals::{file, text, whole};

use self::public_files::PublicFiles;
use crate::contest::offer::{allowed, offered};
use crate::in_language::signature;
use crate::support_files::{self, MANIFEST, README};
use crate::written_folder::{Files, Writer};
use crate::{libraries, output, schema, tools};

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
        offered.withheld.iter().for_each(output::note);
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
            warn_of_toolchain(&kata, language);
            if let Some(page) = signatures(&kata) {
                files
                    .entry(format!("katas/{id}/{SIGNATURES}"))
                    .or_insert(page.into());
            }
        }
        let own = contest_language(root)?;
        let is_bare = own.is_none() && !root.path().join(MANIFEST).exists();
        if is_bare {
            for (path, content) in support_files::of(language) {
                files.entry(path.to_owned()).or_insert(content.into());
            }
        } else {
            change_language(&mut files, own.unwrap_or(&Rust), language);
        }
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

/// Tells the organizer if contestants need more than the handout's language to grade this kata.
fn warn_of_toolchain(kata: &Kata, language: &dyn Language) {
    // Secret validators stay behind, with a warning of their own.
    if kata.secret_validators && kata.tools.output_validator.is_some() {
        return;
    }
    for need in tools::needs_to_compare(kata) {
        if need.language.id() == language.id() {
            continue;
        }
        let (name, id) = (need.language.name(), &kata.id);
        let warning = Diagnostic::new(format!("contestants need {name} too, to grade `{id}`"))
            .in_file(kata.root.shown(&need.path))
            .help("tell them to install it, or take their entries with `kata serve`");
        output::warning(warning);
    }
}

/// The kata's signature in each language that it takes, as Markdown. A whole program has none.
fn signatures(kata: &Kata) -> Option<String> {
    let mut sections = Vec::new();
    for language in allowed::languages(kata) {
        if let Some(code) = signature::of(kata, language, Locale::English) {
            let code = text::fence(code.trim_end(), language.id());
            sections.push(format!("## {}\n\n{code}\n", language.name()));
        }
    }
    (!sections.is_empty()).then(|| sections.join("\n"))
}

/// Replaces the support files that differ between the contest's language and the handout's.
fn change_language(files: &mut Files, from: &dyn Language, to: &dyn Language) {
    let stock = support_files::of(from);
    for (path, content) in support_files::of(to) {
        // A folder from `kata play` has no README.
        let is_lacking = path == README && !files.contains_key(path);
        if stock.get(path) == Some(&content) && !is_lacking {
            continue;
        }
        if let Some(copied) = files.get(path) {
            let copied = file::decode_source(copied.clone());
            let is_edited = stock
                .get(path)
                .is_some_and(|stock| !stock.lines().eq(copied.lines()));
            // The organizer's own words stay, unless they send people to a Cargo package that is not there.
            let suits = support_files::is_cargo(to) || !copied.to_lowercase().contains("cargo");
            if is_edited && path == README && suits {
                continue;
            }
            if is_edited {
                output::note(format!(
                    "the handout has a new {path} for {}, since yours is for {}",
                    to.name(),
                    from.name()
                ));
            }
        }
        files.insert(path.to_owned(), content.into());
    }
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
