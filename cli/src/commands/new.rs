//! `kata new`.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::{layout, name};

use crate::contest::offer::offered;
use crate::defaults::ToolLanguage;
use crate::exit::Status;
use crate::{new_kata, output, starter_kata};

const WITHOUT_TOOLS: &str = "once changed, these programs need Rust, or Python with --lang python, and neither is installed. \
    A kata works without them: delete its .rs files and its [generated], and write private/reference in your language";

impl ToolLanguage {
    fn files(self) -> starter_kata::Files {
        match self {
            Self::Rust => starter_kata::IN_RUST,
            Self::Python => starter_kata::IN_PYTHON,
        }
    }

    fn settings(self, in_rust: &str) -> String {
        match self {
            Self::Rust => in_rust.to_owned(),
            Self::Python => in_rust
                .replace("format = 1", "format = 2")
                .replace("generator.rs", "generator.py"),
        }
    }
}

#[derive(clap::Args)]
pub struct New {
    /// The kata's name, which names its folder
    kata: String,
    /// The language of its reference, validator and generator [default: python in a contest in Python, or if Rust is missing; else rust]
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<ToolLanguage>,
}

impl New {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        let id = name::to_id(&self.kata).filter(|_| name::is_id(&self.kata));
        let id = id.ok_or_else(|| {
            Diagnostic::new(format!("`{}` cannot be a kata's name", self.kata)).help(name::RULE)
        })?;
        let language = match self.lang {
            Some(named) => named,
            None => ToolLanguage::usual(root)?,
        };
        write_starter(root, &id, language, &[])?;
        let files: String = language
            .files()
            .iter()
            .map(|(path, _)| format!("  {path}\n"))
            .collect();
        output::line(format!(
            "wrote katas/{id}/\n{files}make it yours, and prove it sound with: kata check {id}"
        ))?;
        if self.lang.is_none() && language == ToolLanguage::Rust && !language.is_installed(root) {
            output::note(WITHOUT_TOOLS);
        }
        tell_if_draft(root, &id)?;
        Ok(Status::Fine)
    }
}

pub fn tell_if_draft(root: &Root, id: &str) -> anyhow::Result<()> {
    if offered::is_draft(root, id) {
        output::line(format!(
            "it is a draft, which no contestant sees before: kata open {id}"
        ))?;
    }
    Ok(())
}

pub fn write_starter(
    root: &Root,
    id: &str,
    language: ToolLanguage,
    translations: &[(&str, &str)],
) -> anyhow::Result<()> {
    let mut files = Vec::new();
    for &(path, content) in language.files().iter().chain(translations) {
        let content = if path == layout::SETTINGS {
            &language.settings(content)
        } else {
            content
        };
        files.push((path, content.replace("{{kata}}", id)));
    }
    new_kata::write(root, id, &files)
}
