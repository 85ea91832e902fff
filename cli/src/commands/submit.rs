//! `kata submit`.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::{Files, Flaw, MAX_BYTES};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, language, text};

use super::contestant::named;
use crate::contest::author::Author;
use crate::contest::intake::bulk;
use crate::contest::intake::gathering::{self, Gathering};
use crate::contest::intake::submit::{self, Receipt, Sender, Submission};
use crate::contest::offer::window::{self, Arrival, BareDate, Window};
use crate::contest::offer::{state, terms};
use crate::contest::people::{keys, names, roster};
use crate::contest::refusal::Refusal;
use crate::exit::Status;
use crate::site::Locale;
use crate::{handout, output};

#[derive(clap::Args)]
pub struct Submit {
    kata: String,
    /// A name, an id or an e-mail address
    #[arg(required_unless_present = "from")]
    author: Option<String>,
    /// The source, whose extension tells its language; or several files, a folder or a zip
    #[arg(required_unless_present = "from", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take everyone's: a download from Moodle or Canvas, or a folder with a folder for each person
    #[arg(long, value_name = "ZIP|DIR", conflicts_with = "author")]
    from: Option<PathBuf>,
    /// Moodle's grading worksheet for that download, which tells namesakes apart and has the times
    #[arg(long, value_name = "FILE", conflicts_with = "author")]
    worksheet: Option<PathBuf>,
    /// When it reached you, as in "2027-02-03 14:15"; local time unless it has a zone [default: now]
    #[arg(long, value_name = "TIME")]
    sent: Option<String>,
}

impl Submit {
    pub fn run(mut self, root: &Root) -> anyhow::Result<Status> {
        if let [file] = &mut self.files[..]
            && !gathering::is_zip(&file.to_string_lossy())
            && let Some(folder) = named::folder_entry_around(root, file)
        {
            *file = folder;
        }
        let path = self
            .from
            .clone()
            .or(self.files.first().cloned())
            .unwrap_or_default();
        if let Some(way) = handout::way_to_send(root)? {
            let refused = Diagnostic::new(
                "refused: this folder is a handout, so an entry kept here would reach nobody",
            );
            output::error(refused.in_file(&path).help(format!("send the file {way}")));
            return Ok(Status::Failed);
        }
        let sent = match &self.sent {
            Some(text) => {
                Some(window::parse_option(text, BareDate::Start, Timestamp::now())?.timestamp())
            }
            None => None,
        };
        let kata = Kata::load(root, &self.kata)?;
        let Some(typed) = &self.author else {
            let outcome = bulk::take(&kata, &path, sent, self.worksheet.as_deref())?;
            return tell_of_all(&kata, &outcome);
        };
        let author = match Author::parse(typed) {
            Err(refusal) if !roster::exists(root) => return Ok(refuse(&refusal, &path)),
            _ => keys::identify(root, typed),
        };
        let author = match author {
            Ok(author) => author,
            Err(error) => {
                output::error(error);
                return Ok(Status::Failed);
            }
        };
        match take(&kata, author, &self.files, sent) {
            Ok(receipt) => tell_of_one(&kata, &receipt).map(|()| Status::Fine),
            Err(error) => match error.downcast::<Flaw>() {
                Ok(flaw) => Ok(refuse(&flaw.into(), &path)),
                Err(error) => Ok(refuse(&error.downcast()?, &path)),
            },
        }
    }
}

fn refuse(refusal: &Refusal, path: &Path) -> Status {
    let mut error = Diagnostic::new(format!("refused: {refusal}")).in_file(path);
    if let Refusal::Late { .. } = refusal {
        error = error.help("if it reached you in time, give that time with --sent; to take it late, use `kata extend` first");
    }
    output::error(error);
    Status::Failed
}

fn take(
    kata: &Kata,
    author: Author,
    paths: &[PathBuf],
    sent: Option<Timestamp>,
) -> anyhow::Result<Receipt> {
    let now = Timestamp::now();
    let sent = sent.unwrap_or(now);
    submit::check_time(Window::of(kata, author.id())?.as_ref(), sent)?;
    anyhow::ensure!(sent <= now, Refusal::InFuture);
    let files = match paths {
        [path] if !path.is_dir() && !gathering::is_zip(&path.to_string_lossy()) => {
            one_file(kata, path)?
        }
        _ => {
            let gathering = Gathering::of_paths(paths)?;
            let files = gathering.files()?;
            if !gathering.left_out.is_empty() {
                let names = text::clip(&gathering.left_out.join(", "), 500);
                output::note(format!("only source code is taken, so not {names}"));
            }
            files
        }
    };
    let submission = Submission {
        author,
        files,
        sent,
    };
    submit::repair(&kata.root)?;
    submit::take(kata, &submission, Sender::Organizer(None))
}

fn one_file(kata: &Kata, path: &Path) -> anyhow::Result<Files> {
    anyhow::ensure!(
        !path.metadata().is_ok_and(|file| file.len() > MAX_BYTES),
        Refusal::TooLarge
    );
    let bytes = file::read_bounded(path, path, MAX_BYTES)?;
    let language = language::language_of(&path.to_string_lossy());
    let language = language.ok_or_else(|| submit::unknown_language(kata))?;
    Ok(Files::single(language, bytes))
}

fn tell_of_one(kata: &Kata, receipt: &Receipt) -> anyhow::Result<()> {
    let root = &kata.root;
    output::line(format!("kept {}", root.shown(&receipt.version).display()))?;
    if let Some(entry) = &receipt.entry {
        output::line(format!("it is now {}", root.shown(entry).display()))?;
    }
    tell_of_effects(kata, receipt)
}

fn tell_of_lateness(kata: &Kata, author: &str, sent: Timestamp) -> anyhow::Result<()> {
    let Some(window) = Window::of(kata, author)? else {
        return Ok(());
    };
    let how = match window.arrival(sent) {
        Arrival::InTime => return Ok(()),
        Arrival::Late { days } => terms::lateness(&window, days, Locale::English),
        Arrival::Early => "from before the kata opened, and does not count".to_owned(),
        Arrival::TooLate => "too late to count, unless you use `kata extend`".to_owned(),
    };
    Ok(output::line(format!("  it is {how}"))?)
}

/// What the version costs, and what it did to the author's earlier work.
fn tell_of_effects(kata: &Kata, receipt: &Receipt) -> anyhow::Result<()> {
    let (root, author) = (&kata.root, receipt.author.id());
    let name = names::shown(root, author)?;
    tell_of_lateness(kata, author, receipt.sent)?;
    if let Some(sent) = receipt.replaces {
        let sent = state::time_in(kata, sent)?;
        output::line(format!(
            "  it replaces the entry that {name} sent {sent}, which stays in the history"
        ))?;
    }
    if receipt.entry.is_none() {
        output::line(format!(
            "  {name} sent a newer version, so the entry stays as it was"
        ))?;
    }
    if receipt.shares_instant {
        output::warning(format!(
            "{name} has another version of the same instant, and this one is taken as the later"
        ));
    }
    for path in &receipt.set_aside {
        output::note(format!(
            "the file that it replaces was no kept version, and is now {}",
            root.shown(path).display()
        ));
    }
    Ok(())
}

fn tell_of_all(kata: &Kata, outcome: &bulk::Outcome) -> anyhow::Result<Status> {
    for bulk::Taken {
        file,
        evidence,
        receipt,
    } in &outcome.taken
    {
        let sent = state::time_in(kata, receipt.sent)?;
        output::line(format!(
            "{}: {file}, sent {sent}, {evidence}",
            receipt.author
        ))?;
        tell_of_effects(kata, receipt)?;
    }
    for bulk::Corrected { author, was, sent } in &outcome.corrected {
        output::line(format!(
            "{author}: sent {}, by Moodle's worksheet, and not {}",
            state::time_in(kata, *sent)?,
            state::time_in(kata, *was)?
        ))?;
        tell_of_lateness(kata, author.id(), *sent)?;
    }
    outcome.disputes.iter().for_each(output::warning);
    for left in &outcome.extra {
        output::note(format!("left out {}: {}", left.files.join(", "), left.why));
    }
    for left in &outcome.unplaced {
        output::error(format!(
            "not placed: {}\n  {}",
            left.files.join(", "),
            left.why
        ));
    }
    let unplaced = outcome.unplaced.iter().map(|left| left.files.len()).sum();
    let corrected = match outcome.corrected.len() {
        0 => String::new(),
        times => format!("{} corrected, ", text::count(times, "time")),
    };
    output::line(format!(
        "{} taken, {corrected}{} unchanged, {} not placed",
        outcome.taken.len(),
        outcome.unchanged,
        text::count(unplaced, "file")
    ))?;
    Ok(if unplaced == 0 {
        Status::Fine
    } else {
        Status::Failed
    })
}
