//! Who has entered a kata, read at one instant, and which versions of each author may count.

use std::collections::HashSet;

use jiff::Timestamp;
use kata_judge::internals::entry::{self, Entry, EntryFile};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;

use super::history::{self, Version};
use super::intake::submit;
use super::offer::allowed;
use super::offer::round_file::{self, Scoring};
use super::offer::window::{Arrival, Window};
use super::people::{names, roster};
use super::records;

#[derive(Clone, Debug)]
pub struct Entrant {
    /// As people read it.
    pub name: String,
    /// The newest contender. Only grading can tell which one counts.
    pub entry: Entry,
    /// At least one, oldest first.
    pub contenders: Vec<Contender>,
    /// When the author's file was sent. `None` if it matches no kept version.
    pub last_sent: Option<Timestamp>,
    /// How many versions are kept.
    pub versions: usize,
    /// That of the kata's round, if it is in one. Every version sent in time is then a contender.
    pub scoring: Option<Scoring>,
}

/// A version that may be the one that counts, read.
#[derive(Clone, Debug)]
pub struct Contender {
    pub entry: Entry,
    /// `None` for a file that matches no kept version, and so is never late.
    pub sent: Option<Timestamp>,
    /// Started days of 24 hours since the person's deadline.
    pub late_days: u16,
    /// The share of the score earned that is left after the penalty.
    pub factor: f64,
    pub ineligible: Option<Ineligible>,
}

/// Why an entry is listed without a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ineligible {
    Early,
    Late,
    Language,
    /// A file that was placed by hand in a round's kata, which the board does not count.
    Unsent,
    /// Its author has never been in the class.
    Outsider,
}

#[derive(Default)]
pub struct Entered {
    /// In the alphabetical order of their names.
    pub entrants: Vec<Entrant>,
    /// What may be somebody's entry, and cannot be read.
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
}

impl Entered {
    /// No entry is taken meanwhile, and one that a crash cut short is finished first.
    pub fn read(kata: &Kata) -> anyhow::Result<Self> {
        records::while_intake_waits(&kata.root, || {
            let root = &kata.root;
            let mut entered = Self {
                faults: submit::repair_kata(root, &kata.id)?,
                ..Self::default()
            };
            let (files, ungradable) = entry::find(root, &kata.id);
            entered
                .faults
                .extend(ungradable.iter().map(|file| file.error.to_string()));
            for file in &files {
                match Entrant::read(kata, file) {
                    Ok(entrant) => entered.entrants.push(entrant),
                    Err(error) => entered.faults.push(format!("{error:#}")),
                }
            }
            entered
                .entrants
                .sort_by(|a, b| names::order(&a.name, &b.name));

            let ids = files
                .iter()
                .map(|file| &file.author)
                .chain(ungradable.iter().map(|file| &file.id));
            entered.warnings = without_a_file(kata, &ids.map(|id| name::fold(id)).collect())?;
            Ok(entered)
        })
    }
}

/// A warning for each author who has kept versions, and is not among the folded ids of `present`.
fn without_a_file(kata: &Kata, present: &HashSet<String>) -> anyhow::Result<Vec<String>> {
    let (root, mut warnings) = (&kata.root, Vec::new());
    for (author, folder) in root.list(&history::dir(root, &kata.id))? {
        if !present.contains(&name::fold(&author))
            && !history::versions(root, &kata.id, &author)?.is_empty()
        {
            warnings.push(format!(
                "`{author}` is left out of `{0}`: there are versions in {1}, but no entry in submissions/{0}/",
                kata.id,
                root.shown(&folder).display()
            ));
        }
    }
    Ok(warnings)
}

/// The last version that came in time and each that came in the late days, with its days, oldest first.
///
/// Only their scores can choose among them. Any that is newer than the author's file, which the organizer must have
/// put back, is left out.
fn in_window<'a>(
    versions: &'a [Version],
    newest: Timestamp,
    window: &Window,
) -> Vec<(&'a Version, u16)> {
    let mut found = Vec::new();
    for version in versions.iter().filter(|version| version.sent <= newest) {
        match window.arrival(version.sent) {
            Arrival::Early | Arrival::TooLate => {}
            Arrival::InTime => found = vec![(version, 0)],
            Arrival::Late { days } => found.push((version, days)),
        }
    }
    found
}

/// Every version that the board counts, whatever the author's file holds now.
fn in_round<'a>(versions: &'a [Version], window: &Window) -> Vec<(&'a Version, u16)> {
    let is_in_time = |version: &&Version| window.arrival(version.sent) == Arrival::InTime;
    versions
        .iter()
        .filter(is_in_time)
        .map(|version| (version, 0))
        .collect()
}

impl Contender {
    /// With no penalty.
    fn read(kata: &Kata, file: &EntryFile, sent: Option<Timestamp>) -> anyhow::Result<Self> {
        Ok(Self {
            entry: file.read(&kata.root, &kata.interface)?,
            sent,
            late_days: 0,
            factor: 1.0,
            ineligible: allowed::is_barred(kata, file.language).then_some(Ineligible::Language),
        })
    }

    /// At least one. `file` is the author's, and a copy of the version that was sent at `newest`.
    fn all(
        kata: &Kata,
        file: &EntryFile,
        versions: &[Version],
        newest: Option<Timestamp>,
        scoring: Option<Scoring>,
    ) -> anyhow::Result<Vec<Self>> {
        let Some(window) = Window::of(kata, &file.author)? else {
            return Ok(vec![Self::read(kata, file, newest)?]);
        };
        let candidates = match (scoring, newest) {
            (Some(_), _) => in_round(versions, &window),
            (None, Some(newest)) => in_window(versions, newest, &window),
            (None, None) => Vec::new(),
        };
        let mut contenders = Vec::new();
        for (version, late_days) in candidates {
            let file = if Some(version.sent) == newest {
                file
            } else {
                &version.file(&file.author)
            };
            contenders.push(Self {
                late_days,
                factor: window.factor(late_days),
                ..Self::read(kata, file, Some(version.sent))?
            });
        }
        if contenders.iter().any(|one| one.ineligible.is_none()) {
            contenders.retain(|one| one.ineligible.is_none());
        }
        if contenders.is_empty() {
            let Some(newest) = newest else {
                let mut placed = Self::read(kata, file, None)?;
                if scoring.is_some() {
                    placed.ineligible = Some(Ineligible::Unsent);
                }
                return Ok(vec![placed]);
            };
            let outside = match window.arrival(newest) {
                Arrival::Early => Ineligible::Early,
                _ => Ineligible::Late,
            };
            contenders.push(Self {
                ineligible: Some(outside),
                ..Self::read(kata, file, Some(newest))?
            });
        }
        Ok(contenders)
    }
}

impl Entrant {
    pub fn read(kata: &Kata, file: &EntryFile) -> anyhow::Result<Self> {
        let (root, author) = (&kata.root, &file.author);
        let versions = history::versions(root, &kata.id, author)?;
        let last_sent = history::matching(root, &versions, file)?.map(|version| version.sent);
        let scoring = round_file::of_kata(kata)?.map(|round| round.scoring);
        let mut contenders = Contender::all(kata, file, &versions, last_sent, scoring)?;
        // In a class every score is read as a grade, so what may not be ranked keeps none of it.
        if contenders[0].ineligible.is_some() && roster::exists(root) {
            contenders.iter_mut().for_each(|one| one.factor = 0.0);
        }
        Ok(Self {
            name: names::shown(root, author)?,
            entry: contenders[contenders.len() - 1].entry.clone(),
            contenders,
            last_sent,
            versions: versions.len(),
            scoring,
        })
    }
}

/// Whether nothing at all stands among a kata's entries.
pub fn has_no_entries(root: &Root, kata: &str) -> bool {
    let (files, ungradable) = entry::find(root, kata);
    files.is_empty() && ungradable.is_empty()
}
