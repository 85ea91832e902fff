//! `kata init`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::harness::editor;
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::root::{LANGUAGE_FILE, Root};
use kata_judge::internals::whole;

use crate::commands::global::language_help;
use crate::commands::new;
use crate::defaults::{self, ToolLanguage};
use crate::staged_folder::{self, StagedFolder};
use crate::{output, support_files};

const STARTER: &str = "longest_run";

macro_rules! samples {
    ($($extension:literal),*) => {
        &[$(($extension, include_str!(concat!("../../../assets/contest/samples/single_pass.", $extension)))),*]
    };
}

/// An entry for the starter in each language, by its extension.
const SAMPLES: &[(&str, &str)] = samples!(
    "rs", "py", "java", "groovy", "kt", "c", "cpp", "js", "ts", "go", "cs"
);

/// What a new contest's folder may get before `katas`.
const FIRST_PARTS: [&str; 7] = [
    ".gitignore",
    ".github",
    LANGUAGE_FILE,
    "Cargo.toml",
    "README.md",
    "submissions",
    "tests",
];

#[derive(clap::Args)]
pub struct Init {
    /// A new or empty folder
    dir: PathBuf,
    #[arg(long, help = language_help("rust, graded by `cargo test`"))]
    lang: Option<String>,
}

impl Init {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(name) = &self.lang {
            return make(&self.dir, language::named(name)?);
        }
        let elsewhere = tempfile::tempdir()?;
        let cache = Cache::at(elsewhere.path().to_owned());
        let dir = self.dir.display().to_string();
        let quote = if dir.contains(' ') { "\"" } else { "" };
        let command = format!("kata init {quote}{dir}{quote}");
        defaults::refuse_missing_rust(&Rust, &command, language::ALL, &cache)?;
        make(&self.dir, &Rust)
    }
}

fn make(dir: &Path, language: &dyn Language) -> anyhow::Result<()> {
    whole::tidy(dir);
    let present = present_parts(dir)?;
    let staged = StagedFolder::inside(dir)?;
    for (path, content) in support_files::of(language) {
        staged.write(path, content)?;
    }
    for (extension, sample) in SAMPLES {
        if *extension == language.extension() {
            staged.write(
                format!("submissions/{STARTER}/single_pass.{extension}"),
                sample,
            )?;
        }
    }
    // `kata` carries the starter's Rust tools already built, so they serve every other language.
    let tools = match language.id() {
        "python" => ToolLanguage::Python,
        _ => ToolLanguage::Rust,
    };
    let root = Root::at(staged.path());
    new::write_starter(&root, STARTER, tools, &crate::starter_kata::IN_PORTUGUESE)?;
    editor::list_entries(&root);

    // The folder may be a repository or the current one, so it cannot be replaced, and its parts move one by one.
    for part in &present {
        if !staged_folder::is_in_place(&staged.path().join(part), &dir.join(part)) {
            return Err(not_empty(dir, part).into());
        }
    }
    for part in FIRST_PARTS {
        if !present.contains(&part) && staged.path().join(part).exists() {
            staged.put(part)?;
        }
    }
    // Only with this one is the folder a contest.
    staged.put("katas")?;
    let grade = if support_files::is_cargo(language) {
        "cargo test"
    } else {
        "kata judge"
    };
    output::line(format!(
        "made a contest in {}, with the kata `{STARTER}` and a sample entry\n\n\
         In that folder:\n  \
           {grade}       grades every entry\n  \
           kata add         lists classic katas that are ready to play\n  \
           kata new KATA    starts a kata of your own\n  \
           kata open KATA   opens it for 7 days\n\n\
         .gitignore keeps each kata's private/ out of git, since a public repository would give the\n\
         answers away. Back those folders up elsewhere.",
        dir.display()
    ))?;
    Ok(())
}

fn refusal(dir: &Path, why: &str) -> Diagnostic {
    Diagnostic::new(why)
        .in_file(dir)
        .help("name a new or empty folder")
}

fn not_empty(dir: &Path, obstacle: &str) -> Diagnostic {
    refusal(
        dir,
        &format!("this folder is not empty: it has `{obstacle}`"),
    )
}

/// The parts that a killed run may have left in `dir`. Beside them, it may hold only hidden things such as `.git`.
fn present_parts(dir: &Path) -> Result<Vec<&'static str>, Diagnostic> {
    let items = match fs::read_dir(dir).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(items) => items,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
            return Err(refusal(dir, "this is not a folder"));
        }
        Err(error) => return Err(Diagnostic::unreadable(dir, &error)),
    };
    let mut present = Vec::new();
    for item in items {
        match FIRST_PARTS
            .into_iter()
            .find(|part| item.file_name() == *part)
        {
            Some(part) => present.push(part),
            None if support_files::is_harmless(&item.file_name()) => {}
            None => return Err(not_empty(dir, &item.file_name().to_string_lossy())),
        }
    }
    Ok(present)
}
