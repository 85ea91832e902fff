//! Which of a person's versions have a time that is only a guess, in `_guesses.json` beside them.
//!
//! The time of every other version is known. So a guess is written before its version, and a crash between the two
//! leaves only a guess about no version, which the next one with that time replaces.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;
use kata_judge::internals::root::Root;
use kata_judge::internals::whole;
use serde::{Deserialize, Serialize};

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

const FILE: &str = "_guesses.json";

impl Guesses {
    /// `folder` holds the person's versions.
    pub fn read(root: &Root, folder: &Path) -> anyhow::Result<Self> {
        Ok(records::read(root, &folder.join(FILE))?.unwrap_or_default())
    }

    pub fn of(&self, sent: Timestamp) -> Option<Guess> {
        self.versions.get(&sent).copied()
    }

    /// `None` forgets a guess.
    pub fn set(
        lock: &AuthorLock,
        folder: &Path,
        sent: Timestamp,
        guess: Option<Guess>,
    ) -> anyhow::Result<()> {
        let mut all = Self::read(lock.root, folder)?;
        let before = match guess {
            Some(guess) => all.versions.insert(sent, guess),
            None => all.versions.remove(&sent),
        };
        if before != guess {
            whole::replace(&folder.join(FILE), records::text(&all)?)?;
        }
        Ok(())
    }
}
