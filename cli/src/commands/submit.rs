//! `kata submit` and `kata key`.

use std::path::PathBuf;

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::MAX_BYTES;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, language};

use super::setup::handout;
use crate::contest::author::Author;
use crate::contest::refusal::Refusal;
use crate::contest::submit::{self, Receipt, Sender, Submission};
use crate::contest::window::{self, BareDate};
use crate::contest::{keys, names};
use crate::exit::Status;
use crate::output;

#[derive(clap::Args)]
pub struct Submit {
    kata: String,
    author: String,
    /// The source, whose extension tells its language
    file: PathBuf,
    /// When it reached you, as in "2027-02-03 14:15"; local time unless it has a zone [default: now]
    #[arg(long, value_name = "TIME")]
    sent: Option<String>,
}

impl Submit {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        if let Some(way) = handout::way_to_send(root)? {
            let refused = Diagnostic::new(
                "refused: this folder is a handout, so an entry kept here would reach nobody",
            );
            output::error(
                refused
                    .in_file(&self.file)
                    .help(format!("send the file {way}")),
            );
            return Ok(Status::Failed);
        }
        let receipt = match self.take(root) {
            Ok(receipt) => receipt,
            Err(error) => {
                let refused = Diagnostic::new(format!("refused: {}", error.downcast::<Refusal>()?));
                output::error(refused.in_file(&self.file));
                return Ok(Status::Failed);
            }
        };
        output::line(format!("kept {}", root.shown(&receipt.version).display()))?;
        for path in &receipt.set_aside {
            output::note(format!(
                "the file that it replaces was no kept version, and is now {}",
                root.shown(path).display()
            ));
        }
        output::line(match &receipt.entry {
            Some(entry) => format!("it is now {}", root.shown(entry).display()),
            None => format!(
                "{} sent a newer version, so the entry stays as it was",
                names::shown(root, receipt.author.id())?
            ),
        })?;
        Ok(Status::Fine)
    }

    fn take(&self, root: &Root) -> anyhow::Result<Receipt> {
        let now = Timestamp::now();
        let typed = self
            .sent
            .as_deref()
            .map(|text| window::parse_time(text, BareDate::Start))
            .transpose()?;
        let sent = typed.map_or(now, |typed| typed.timestamp());
        let kata = Kata::load(root, &self.kata)?;
        submit::check_time(&kata, sent)?;
        anyhow::ensure!(sent <= now, Refusal::InFuture);
        anyhow::ensure!(
            !self
                .file
                .metadata()
                .is_ok_and(|file| file.len() > MAX_BYTES),
            Refusal::TooLarge
        );
        let bytes = file::read_bounded(&self.file, &self.file, MAX_BYTES)?;
        let language = self
            .file
            .extension()
            .and_then(|extension| language::by_extension(extension.to_str()?));
        let language = language.ok_or_else(|| submit::unknown_language(&kata))?;
        let submission = Submission {
            author: Author::parse(&self.author)?,
            language,
            bytes,
            sent,
        };
        submit::repair(root)?;
        submit::take(&kata, &submission, Sender::Organizer)
    }
}

pub fn issue_key(root: &Root, typed: &str) -> anyhow::Result<Status> {
    let author = Author::from_argument(typed)?;
    let (key, replaces) = keys::issue(root, &author)?;
    output::line(key.secret())?;
    let old = if replaces {
        " The old key no longer works."
    } else {
        ""
    };
    let name = author.typed();
    output::note(format!(
        "give this key to {name} in private: it is not stored, and cannot be shown again.{old}"
    ));
    Ok(Status::Fine)
}
