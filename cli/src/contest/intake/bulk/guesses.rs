//! Which of a person's versions have a time that is only a guess, in `_guesses.json` beside them.
//!
//! The time of every other version is known.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::whole;
use serde::{Deserialize, Serialize};

use crate::contest::author::Author;
use crate::contest::history;
use crate::contest::listings::Listings;
use crate::contest::records::{self, AuthorLock};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Guess {
    /// The file's or the download's time. The work was sent no later.
    Download,
    /// The organizer gave one time for a whole download.
    Given,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Guesses {
    versions: BTreeMap<Timestamp, Guess>,
}

fn path(listings: &Listings, kata: &Kata, author: &Author) -> anyhow::Result<PathBuf> {
    Ok(history::author_dir(listings, &kata.id, author.id())?.join("_guesses.json"))
}

impl Guesses {
    pub fn read(listings: &Listings, kata: &Kata, author: &Author) -> anyhow::Result<Self> {
        Ok(records::read(&kata.root, &path(listings, kata, author)?)?.unwrap_or_default())
    }

    pub fn of(&self, sent: Timestamp) -> Option<Guess> {
        self.versions.get(&sent).copied()
    }

    /// `None` forgets a guess.
    pub fn set(
        listings: &Listings,
        kata: &Kata,
        author: &Author,
        sent: Timestamp,
        guess: Option<Guess>,
    ) -> anyhow::Result<()> {
        let _lock = AuthorLock::acquire(&kata.root, author)?;
        let mut all = Self::read(listings, kata, author)?;
        let before = match guess {
            Some(guess) => all.versions.insert(sent, guess),
            None => all.versions.remove(&sent),
        };
        if before != guess {
            whole::replace(&path(listings, kata, author)?, records::text(&all)?)?;
        }
        Ok(())
    }
}
