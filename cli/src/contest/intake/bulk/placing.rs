//! Puts one person's work from a download among the versions that they have already.
//!
//! Code that is kept already is never a new version, and a guessed time never displaces a known one.

use anyhow::{anyhow, bail, ensure};
use jiff::Timestamp;
use kata_judge::internals::entry::Files;
use kata_judge::internals::kata::Kata;

use super::evidence::Evidence;
use crate::contest::author::Author;
use crate::contest::history::{self, Version};
use crate::contest::intake::guesses::{Guess, Guesses};
use crate::contest::intake::submit::{Batch, Receipt, Submission};
use crate::contest::offer::state;
use crate::contest::offer::window::{Arrival, Window};
use crate::contest::refusal::Refusal;

pub enum Placed {
    Taken(Receipt, Evidence),
    /// The worksheet has corrected a guess.
    Corrected {
        was: Timestamp,
        sent: Timestamp,
    },
    Unchanged,
    /// Nothing is changed, though the download says otherwise. This says how, and what to do.
    Disputed(String),
}

pub struct Person<'a> {
    batch: &'a Batch<'a>,
    kata: &'a Kata,
    author: &'a Author,
    window: Option<Window>,
    versions: Vec<Version>,
    guesses: Guesses,
}

impl<'a> Person<'a> {
    pub fn read(batch: &'a Batch<'a>, kata: &'a Kata, author: &'a Author) -> anyhow::Result<Self> {
        let folder = history::author_dir(batch.listings(), &kata.id, author.id())?;
        Ok(Self {
            batch,
            kata,
            author,
            window: Window::of(kata, author.id())?,
            versions: history::versions_in(&kata.root, &folder)?,
            guesses: Guesses::read(&kata.root, &folder)?,
        })
    }

    /// Work that is kept already needs no time.
    pub fn place(
        &self,
        files: Files,
        time: anyhow::Result<(Timestamp, Evidence)>,
    ) -> anyhow::Result<Placed> {
        let mut copies = Vec::new();
        for version in &self.versions {
            if version.read(&self.kata.root)?.is_same(&files) {
                copies.push(version);
            }
        }
        match (copies.last(), time) {
            (None, time) => {
                let (sent, evidence) = time?;
                self.take(files, sent, evidence)
            }
            (Some(kept), Ok((sent, evidence)))
                if evidence.guess() != Some(Guess::Download)
                    && copies.iter().all(|copy| copy.sent != sent) =>
            {
                self.compare_times(kept, sent, evidence)
            }
            (Some(_), _) => Ok(Placed::Unchanged),
        }
    }

    fn arrival(&self, sent: Timestamp) -> Option<Arrival> {
        Some(self.window.as_ref()?.arrival(sent))
    }

    fn one_by_one(&self) -> String {
        let (kata, author) = (&self.kata.id, self.author);
        format!("`kata submit {kata} {author} FILE… --sent TIME`")
    }

    fn take(&self, files: Files, sent: Timestamp, evidence: Evidence) -> anyhow::Result<Placed> {
        let (kata, author) = (self.kata, self.author);
        ensure!(sent <= Timestamp::now(), Refusal::InFuture);
        self.check_window(sent, evidence)?;
        let is_displaced = |version: &&Version| {
            version.sent <= sent && self.guesses.of(version.sent) != Some(Guess::Download)
        };
        if evidence.guess() == Some(Guess::Download)
            && let Some(known) = self.versions.iter().rfind(is_displaced)
        {
            bail!(
                "{author} sent other code {}, and the download does not say which is newer: \
                 give the time with {}, or with Moodle's --worksheet",
                state::time_in(kata, known.sent)?,
                self.one_by_one()
            );
        }
        let submission = Submission {
            author: author.clone(),
            files,
            sent,
        };
        let receipt = self.batch.take(kata, &submission, evidence.guess())?;
        Ok(Placed::Taken(receipt, evidence))
    }

    fn check_window(&self, sent: Timestamp, evidence: Evidence) -> anyhow::Result<()> {
        let Some(window) = &self.window else {
            return Ok(());
        };
        let (id, author) = (&self.kata.id, self.author);
        let why = match window.arrival(sent) {
            Arrival::InTime | Arrival::Late { .. } => return Ok(()),
            Arrival::Early => format!("the kata opened only {}", state::time(&window.opens)),
            Arrival::TooLate => {
                let end = match window.late_days {
                    0 => "their deadline was",
                    _ => "their late days ended",
                };
                format!(
                    "{end} {}: to take it, run `kata extend {id} {author} --closes DATE`, and then this again",
                    state::time(&window.ends())
                )
            }
        };
        let sent = state::time_in(self.kata, sent)?;
        Err(anyhow!("it was sent {sent}, {evidence}, and {why}"))
    }

    /// `kept` has the same code as the work that the download says was `sent` at another time.
    fn compare_times(
        &self,
        kept: &Version,
        sent: Timestamp,
        evidence: Evidence,
    ) -> anyhow::Result<Placed> {
        let (kata, author, was) = (self.kata, self.author, kept.sent);
        let is_better = match (evidence, self.guesses.of(was)) {
            (Evidence::Worksheet, Some(Guess::Given)) => true,
            // Code that an earlier download had was sent by then, even if it was saved again later.
            (Evidence::Worksheet, Some(Guess::Download)) => sent < was,
            _ => false,
        };
        if is_better {
            ensure!(sent <= Timestamp::now(), Refusal::InFuture);
            let sent = self.batch.correct_time(kata, author, kept, sent)?;
            return Ok(Placed::Corrected { was, sent });
        }

        let says = format!(
            "{author}'s code is kept as sent {}, and this has it sent {}, {evidence}",
            state::time_in(kata, was)?,
            state::time_in(kata, sent)?
        );
        let newest = self.versions.last().map_or(was, |newest| newest.sent);
        if was < newest && newest < sent {
            return Ok(Placed::Disputed(format!(
                "{says}. Other code came between, and stays the entry. If they went back to this, use {}",
                self.one_by_one()
            )));
        }
        if self.arrival(was) == self.arrival(sent) {
            return Ok(Placed::Unchanged);
        }
        Ok(Placed::Disputed(format!(
            "{says}, which would change its lateness. If that is right, rename {} to {}.{}",
            kata.root.shown(&kept.path).display(),
            history::stamp(sent),
            kept.language.extension()
        )))
    }
}
