//! The files that rustc gets for a job: the entry, its prelude and its glue.

use super::fitting::Fitting;
use super::{ENTRY_FILE, GLUE_FILE, ROOT_FILE, SUPPLIED_FILE, modules, prelude, source};
use crate::language::Job;

/// The glob lets `crate::` paths work as they do when the file is compiled alone.
const ROOT: &str = "#[path = \"kata_entry.rs\"] pub mod entry;\nuse entry::*;\nfn main() { ::kata::serve(entry::kata_glue::answer) }\n";
/// rustc suggests an import at the file's first `use`, unless a macro wrote that. This one is past the entry's end.
const IMPORT_OF_SUPPLIED: &str = "
#[path = \"kata_supplied.rs\"] mod kata_supplied;
macro_rules! kata_import { () => { #[allow(unused_imports)] pub use self::kata_supplied::*; } }
kata_import!();";

/// Each file's path and text. The job's other files are among them only if they must change.
pub fn of(job: Job, fitting: &Fitting, glue: Option<&str>) -> Vec<(String, String)> {
    let home = modules::home(job);
    let file = |name: &str, text: &str| (format!("{home}{name}"), text.to_owned());
    let mut files = Vec::new();
    // They are added after the last line, so that no line moves.
    let mut modules = String::new();
    if let Some(glue) = glue {
        files.extend([file(ROOT_FILE, ROOT), file(GLUE_FILE, glue)]);
        modules += &format!("\n#[path = \"{GLUE_FILE}\"] pub mod kata_glue;");
    }
    let prelude = prelude::of(fitting);
    if !prelude.is_empty() && !job.contract.interface.is_program() {
        files.push(file(SUPPLIED_FILE, &prelude));
        modules += IMPORT_OF_SUPPLIED;
    }
    if !fitting.outline.is_complete() {
        modules.clear();
    }
    let mut entry = job.source.to_owned();
    // With glue the entry is a module, whose private items `crate::` would not reach.
    if glue.is_some() && job.texts().any(|text| source::has_crate_paths(&text)) {
        entry = source::in_module(job.source);
        if fitting.outline.is_complete() && job.texts().any(|text| text.contains("macro_export")) {
            // Exported macros stay at the crate's root, so they are brought in.
            entry += "\n#[allow(unused_imports)] use crate::*;\n";
        }
        for other in job.others.code() {
            files.push((other.built_path(), source::in_module(&other.text())));
        }
    }
    files.push(file(ENTRY_FILE, &(entry + &modules)));
    files
}
