//! Takes a whole class's work at once: a download from Moodle or Canvas, or a folder for each person.
//!
//! `download` reads the files, `parcel` sorts them by person, `choice` picks each one's entry, and
//! `evidence` says when it was sent. `placing` compares it with what is kept, and sends it the one way in.

mod choice;
mod download;
mod evidence;
mod parcel;
mod placing;
mod worksheet;

use std::collections::HashMap;
use std::path::Path;

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;

use self::choice::Choice;
use self::download::Item;
use self::evidence::Clues;
pub use self::evidence::Evidence;
use self::parcel::Parcel;
use self::placing::{Person, Placed};
use self::worksheet::Worksheet;
use super::submit::{Batch, Receipt};
use crate::contest::author::Author;
use crate::contest::people::keys::People;
use crate::contest::people::roster::Roster;

#[derive(Default)]
pub struct Outcome {
    pub taken: Vec<Taken>,
    pub corrected: Vec<Corrected>,
    /// Where the download and the kept versions disagree, and what to do about it.
    pub disputes: Vec<String>,
    /// How many people's files were kept already.
    pub unchanged: usize,
    /// The files of those who got no entry.
    pub unplaced: Vec<LeftOut>,
    /// Files that came beside an entry, or are nobody's work.
    pub extra: Vec<LeftOut>,
}

pub struct Taken {
    pub file: String,
    pub evidence: Evidence,
    pub receipt: Receipt,
}

/// A version whose guessed time gave way to the worksheet's.
pub struct Corrected {
    pub author: Author,
    pub was: Timestamp,
    pub sent: Timestamp,
}

pub struct LeftOut {
    pub files: Vec<String>,
    pub why: String,
}

impl LeftOut {
    fn new<'a>(items: impl IntoIterator<Item = &'a Item>, why: String) -> Self {
        let files = items.into_iter().map(|item| item.path.clone()).collect();
        Self { files, why }
    }
}

/// `given` is the time that the organizer says all were sent at.
pub fn take(
    kata: &Kata,
    from: &Path,
    given: Option<Timestamp>,
    worksheet: Option<&Path>,
) -> anyhow::Result<Outcome> {
    let roster = Roster::read(&kata.root)?;
    let worksheet = worksheet.map(Worksheet::read).transpose()?;
    let items = download::read(from)?;
    let clues = Clues::new(from, &items, given, worksheet.as_ref());
    let parcels = parcel::sort(items, from.is_file(), roster.as_ref());
    let people = People::new(&kata.root);
    let owners: Vec<Result<Author, String>> = parcels
        .iter()
        .map(|parcel| parcel.owner(&people, roster.as_ref(), worksheet.as_ref()))
        .collect();
    let choices: Vec<anyhow::Result<Choice>> = parcels
        .iter()
        .map(|parcel| choice::pick_entry(kata, parcel))
        .collect();
    refuse_other_katas(kata, from, &choices)?;
    // Without a class list, `Jr` and `Jr.` are one name.
    let identity = |author: &Author| match roster {
        Some(_) => author.folded().to_owned(),
        None => author.stem().to_owned(),
    };
    let mut parcels_of = HashMap::<String, usize>::new();
    for author in owners.iter().flatten() {
        *parcels_of.entry(identity(author)).or_default() += 1;
    }
    let batch = Batch::begin(&kata.root)?;

    let mut outcome = Outcome::default();
    for ((parcel, owner), choice) in parcels.iter().zip(&owners).zip(choices) {
        if parcel.label.is_test_student() && (roster.is_none() || owner.is_err()) {
            let why = "it is from Canvas's test student".to_owned();
            outcome.extra.push(LeftOut::new(&parcel.items, why));
            continue;
        }
        let placed = match owner {
            Err(why) => Err(anyhow::anyhow!("{why}")),
            Ok(author) if parcels_of[&identity(author)] > 1 => Err(anyhow::anyhow!(
                "the work of two people would go to `{author}`: tell namesakes apart with `kata roster`, \
                 or send each file with `kata submit KATA AUTHOR FILE`"
            )),
            Ok(author) => choice
                .and_then(|choice| outcome.place(&batch, kata, parcel, choice, author, &clues)),
        };
        match placed {
            Ok(()) => {}
            // A full disk is no fault of this person's files.
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => outcome
                .unplaced
                .push(LeftOut::new(&parcel.items, format!("{error:#}"))),
        }
    }
    Ok(outcome)
}

fn refuse_other_katas(
    kata: &Kata,
    from: &Path,
    choices: &[anyhow::Result<Choice>],
) -> Result<(), Diagnostic> {
    let entries: Vec<&Choice> = choices.iter().flatten().collect();
    if entries.is_empty() || entries.iter().any(|entry| entry.fits_kata) {
        return Ok(());
    }
    let id = &kata.id;
    Err(Diagnostic::new(format!(
        "nobody's files have what `{id}` asks for, so this is probably another kata's work, and none is taken"
    ))
    .in_file(from)
    .help(format!(
        "check the kata's name and the download; `kata submit {id} AUTHOR FILE…` takes one person's files as they are"
    )))
}

impl Outcome {
    fn place(
        &mut self,
        batch: &Batch,
        kata: &Kata,
        parcel: &Parcel,
        choice: Choice,
        author: &Author,
        clues: &Clues,
    ) -> anyhow::Result<()> {
        let Choice { files, items, .. } = choice;
        let shown = match items.len() - 1 {
            0 => items[0].path.clone(),
            more => format!("{} and {more} more", items[0].path),
        };
        // An entry is as late as its latest file.
        let times = items
            .iter()
            .map(|item| clues.time(kata, parcel, item, author));
        let time = times.collect::<Result<Vec<_>, _>>().map(|mut times| {
            times.sort_by_key(|(sent, _)| *sent);
            times.swap_remove(times.len() - 1)
        });
        match Person::read(batch, kata, author)?.place(files, time)? {
            Placed::Taken(receipt, evidence) => self.taken.push(Taken {
                file: shown.clone(),
                evidence,
                receipt,
            }),
            Placed::Corrected { was, sent } => self.corrected.push(Corrected {
                author: author.clone(),
                was,
                sent,
            }),
            Placed::Unchanged => self.unchanged += 1,
            Placed::Disputed(how) => {
                self.unchanged += 1;
                self.disputes.push(how);
            }
        }
        if parcel.items.len() > items.len() {
            let is_taken = |other: &Item| items.iter().any(|item| item.path == other.path);
            let others = parcel.items.iter().filter(|other| !is_taken(other));
            self.extra
                .push(LeftOut::new(others, format!("the entry is {shown}")));
        }
        Ok(())
    }
}
