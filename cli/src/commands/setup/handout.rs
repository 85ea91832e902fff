//! `kata handout`.

use std::path::PathBuf;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::root::Root;
use kata_judge::internals::start::contest_language;
use kata_judge::internals::text;

use crate::commands::global::language_help;
use crate::handout::{self, Contents};
use crate::written_folder::{Writer, WrittenFolder};
use crate::{output, support_files};

#[derive(clap::Args)]
pub struct Handout {
    /// A new or empty folder, or an earlier handout to refresh
    dir: PathBuf,
    /// Where contestants send their entries: the form's address, or an e-mail address [default: as last time]
    #[arg(long, value_name = "ADDRESS")]
    send_to: Option<String>,
    #[arg(long, help = language_help("as last time, else the contest's"))]
    lang: Option<String>,
}

impl Handout {
    pub fn run(self, root: &Root) -> anyhow::Result<()> {
        let folder = WrittenFolder::claim(root, Writer::Handout, &self.dir)?;
        let copy = Root::at(&folder.dir);
        let address = self.address(&copy)?;
        let language = self.language(root, &copy)?;
        // All is chosen before anything is written, so that a kata that does not load leaves no partial copy.
        let Contents { katas, files } = Contents::of(root, language, address.as_deref())?;

        let removed = folder.replace(&files)?;
        for id in removed
            .iter()
            .filter_map(|file| file.strip_prefix("katas/")?.strip_suffix("/kata.toml"))
        {
            output::note(format!("removed `{id}`, which the last handout had"));
        }
        handout::make_entry_folders(&copy)?;
        let dir = self.dir.display();
        if katas.is_empty() {
            output::warning("no kata is open, so the handout has none");
            return Ok(());
        }
        output::line(format!(
            "wrote {dir} with {}: {}",
            text::count(katas.len(), "kata"),
            katas.join(", ")
        ))?;
        output::line("it has no private/, no keys and no one's entries")?;
        if address.is_none() {
            output::note(
                "its README says to ask you where entries go; --send-to ADDRESS puts the answer there",
            );
        }
        Ok(())
    }

    fn language(&self, root: &Root, copy: &Root) -> Result<&'static dyn Language, Diagnostic> {
        if let Some(name) = &self.lang {
            return language::named(name);
        }
        if copy.path().join(support_files::MANIFEST).exists() {
            return Ok(&Rust);
        }
        let language = contest_language(copy)?.or(contest_language(root)?);
        Ok(language.unwrap_or(&Rust))
    }

    fn address(&self, copy: &Root) -> Result<Option<String>, Diagnostic> {
        let Some(typed) = self.send_to.as_deref().map(str::trim) else {
            return handout::stored_address(copy);
        };
        if typed.is_empty()
            || typed.len() > 500
            || typed.contains(|c: char| c.is_control() || c == '`')
        {
            return Err(Diagnostic::new(
                "--send-to needs an address of up to 500 bytes, on one line and without `",
            )
            .help("write it as in: --send-to https://katas.example.org"));
        }
        Ok(Some(typed.to_owned()))
    }
}
