//! Fits a handout to people who have one language, which may not be the contest's.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::file;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::Language;
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::root::Root;
use kata_judge::internals::start::contest_language;

use crate::support_files::{self, MANIFEST, README};
use crate::written_folder::Files;
use crate::{output, tools};

/// Tells the organizer if contestants need more than the handout's language to grade this kata.
pub fn warn_of_toolchain(kata: &Kata, language: &dyn Language) {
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

/// `files` were copied from the contest. A bare folder of katas gets all the support files that it lacks.
pub fn fit_support_files(
    files: &mut Files,
    root: &Root,
    language: &dyn Language,
) -> Result<(), Diagnostic> {
    let own = contest_language(root)?;
    let is_bare = own.is_none() && !root.path().join(MANIFEST).exists();
    if is_bare {
        for (path, content) in support_files::of(language) {
            files.entry(path.to_owned()).or_insert(content.into());
        }
    } else {
        change_language(files, own.unwrap_or(&Rust), language);
    }
    Ok(())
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
