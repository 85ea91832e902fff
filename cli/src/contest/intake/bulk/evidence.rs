//! When a file of a download was sent, by the best evidence that there is.

use std::fmt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::bail;
use jiff::{SignedDuration, Timestamp};
use kata_judge::internals::kata::Kata;

use super::download::Item;
use super::parcel::{Label, Parcel};
use super::worksheet::Worksheet;
use crate::contest::author::Author;
use crate::contest::intake::guesses::Guess;
use crate::contest::offer::window::Window;

/// Files whose times are all this close got them as they were packed or unpacked.
const PACKING: SignedDuration = SignedDuration::from_mins(2);

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Worksheet,
    Given,
    Commit,
    NotLateInCanvas,
    FileTime,
    Now,
}

impl Evidence {
    /// `None` where it is a record of when this person sent the work.
    pub(super) fn guess(self) -> Option<Guess> {
        match self {
            Self::Worksheet | Self::Commit => None,
            Self::Given => Some(Guess::Given),
            Self::NotLateInCanvas | Self::FileTime | Self::Now => Some(Guess::Download),
        }
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Given => "by --sent",
            Self::Worksheet => "by Moodle's worksheet",
            Self::Commit => "by its last git commit",
            Self::NotLateInCanvas => "at the latest, since Canvas does not mark it late",
            Self::FileTime => "by the file's time",
            Self::Now => "by the clock now, since the file has no likely time",
        })
    }
}

pub struct Clues<'a> {
    from: &'a Path,
    given: Option<Timestamp>,
    worksheet: Option<&'a Worksheet>,
    files_share_a_time: bool,
}

impl<'a> Clues<'a> {
    pub fn new(
        from: &'a Path,
        items: &[Item],
        given: Option<Timestamp>,
        worksheet: Option<&'a Worksheet>,
    ) -> Self {
        let times = || items.iter().filter_map(|item| item.modified);
        let files_share_a_time = match (times().min(), times().max()) {
            (Some(first), Some(last)) => last.duration_since(first) < PACKING,
            _ => true,
        };
        Self {
            from,
            given,
            worksheet,
            files_share_a_time,
        }
    }

    /// Fails where the time would make work late, and may only be that of the download.
    pub fn time(
        &self,
        kata: &Kata,
        parcel: &Parcel,
        item: &Item,
        author: &Author,
    ) -> anyhow::Result<(Timestamp, Evidence)> {
        if let (Label::Moodle { participant, .. }, Some(worksheet)) =
            (&parcel.label, self.worksheet)
            && let Some(sent) = worksheet.sent(participant)
        {
            return Ok((sent, Evidence::Worksheet));
        }
        let now = Timestamp::now();
        if self.given.is_none()
            && let Some(committed) = last_commit(self.from, &item.path)
        {
            return Ok((committed, Evidence::Commit));
        }
        let window = Window::of(kata, author.id())?;
        let opens = window
            .as_ref()
            .map_or(Timestamp::MIN, |window| window.opens.timestamp());
        let (sent, evidence) = match (self.given, item.modified) {
            (Some(given), _) => (given, Evidence::Given),
            (None, Some(modified)) if (opens..=now).contains(&modified) => {
                (modified, Evidence::FileTime)
            }
            (None, _) => (now, Evidence::Now),
        };
        let Some(closes) = window
            .map(|window| window.closes.timestamp())
            .filter(|&closes| sent >= closes)
        else {
            return Ok((sent, evidence));
        };
        let is_of_download = evidence == Evidence::Now
            || (evidence == Evidence::FileTime && self.files_share_a_time);
        match parcel.label {
            Label::Canvas { is_late: false, .. } => Ok((
                closes - SignedDuration::from_secs(1),
                Evidence::NotLateInCanvas,
            )),
            Label::Canvas { .. } if is_of_download => bail!(
                "Canvas marks it late, and its download does not say by how much: give this person's time with \
                 `kata submit {} {author} FILE… --sent TIME`. With --from, --sent gives one time to all who are late",
                kata.id
            ),
            Label::Moodle { .. } if is_of_download => bail!(
                "it was downloaded after the deadline, and the download does not say when it was sent: \
                 add --worksheet with the assignment's grading worksheet, or give one time for all with --sent"
            ),
            _ => Ok((sent, evidence)),
        }
    }
}

/// `None` unless the file is in a clone, and git is there.
fn last_commit(from: &Path, path: &str) -> Option<Timestamp> {
    let (folder, inside) = path.split_once('/')?;
    let clone = from.join(folder);
    if !clone.join(".git").exists() {
        return None;
    }
    // The clone's settings may be a student's. `rev-list` runs none of them, as long as it fetches nothing.
    let output = Command::new("git")
        .args([
            "--git-dir=.git",
            "--literal-pathspecs",
            "rev-list",
            "-1",
            "--timestamp",
            "HEAD",
            "--",
            inside,
        ])
        .env("GIT_ALLOW_PROTOCOL", "none")
        .current_dir(clone)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let (second, _) = str::from_utf8(&output.stdout).ok()?.split_once(' ')?;
    Timestamp::from_second(second.parse().ok()?).ok()
}
