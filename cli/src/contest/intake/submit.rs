//! The one way in for an entry, from `kata submit` and from the form.
//!
//! Taking one is three steps on disk, under the author's lock: note it as pending, keep the
//! version, and put it in place of the author's file. The old file goes before the new one comes,
//! so an author never has two. The note lets [`repair`] finish what a crash cut short, and tells
//! that from a file that the organizer removed or restored on purpose. A ranking never sees the gap
//! between the two files, since it reads while the intake waits.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::{SignedDuration, Timestamp};
use kata_judge::internals::cache::Cache;
use kata_judge::internals::entry::{self, Entry, Files};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::root::Root;
use kata_judge::internals::text;
use kata_judge::internals::whole::{self, StagedFile};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::guesses::{Guess, Guesses};
use crate::contest::author::Author;
use crate::contest::history;
use crate::contest::listings::Listings;
use crate::contest::offer::allowed;
use crate::contest::offer::window::{Arrival, Window};
use crate::contest::people::keys::{self, Key, People};
use crate::contest::people::roster::{self, Roster};
use crate::contest::records::{self, AuthorLock, IntakeLock};
use crate::contest::refusal::Refusal;
use crate::output;
use crate::staged_folder::{self, StagedFolder};

const PENDING: &str = "pending";
const STAGED: &str = "entry";

pub struct Submission {
    pub author: Author,
    pub files: Files,
    pub sent: Timestamp,
}

#[derive(Clone, Copy)]
pub enum Sender<'a> {
    /// Someone who may write to the folder anyway, and may only have guessed the time.
    Organizer(Option<Guess>),
    KeyHolder(&'a Key),
}

pub struct Receipt {
    /// As the contest spells the name.
    pub author: Author,
    pub version: PathBuf,
    pub sent: Timestamp,
    /// When the version was sent that was the author's entry until now.
    pub replaces: Option<Timestamp>,
    /// Whether another version has the time that this one came with.
    pub shares_instant: bool,
    /// `None` if a newer version stays the author's entry.
    pub entry: Option<PathBuf>,
    /// Where the replaced files that were no kept version went.
    pub set_aside: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Pending {
    kata: String,
    author: String,
    /// The version's [`history::stamp`].
    version: String,
}

/// Fails unless this window takes an entry at that time. A kata without dates has none.
pub fn check_time(window: Option<&Window>, sent: Timestamp) -> Result<(), Refusal> {
    let Some(window) = window else {
        return Ok(());
    };
    match window.arrival(sent) {
        Arrival::Early => Err(Refusal::Early {
            opens: window.opens.clone(),
        }),
        Arrival::TooLate => Err(Refusal::Late {
            closed: window.ends(),
        }),
        Arrival::InTime | Arrival::Late { .. } => Ok(()),
    }
}

/// Fails unless the kata takes this language, and this machine can judge it.
pub fn check_language(kata: &Kata, language: &'static dyn Language) -> Result<(), Refusal> {
    if allowed::is_barred(kata, language) {
        return Err(Refusal::BarredLanguage {
            language: language.id(),
            allowed: allowed::listed(kata).unwrap_or_default().to_vec(),
        });
    }
    language
        .supports(&kata.interface)
        .map_err(|why| Refusal::UnfitLanguage {
            language: language.name(),
            why,
        })?;
    let toolchain = language.toolchain(&Cache::at(kata.root.cache_dir()));
    toolchain.map(drop).map_err(|fault| Refusal::NoToolchain {
        language: language.name(),
        why: fault.to_string(),
    })
}

/// The refusal of a language that the judge does not know. It offers only those that the kata takes.
pub fn unknown_language(kata: &Kata) -> Refusal {
    let taken = language::all().filter(|&language| check_language(kata, language).is_ok());
    let extensions: Vec<String> = taken
        .map(|language| format!(".{}", language.extension()))
        .collect();
    Refusal::UnknownLanguage {
        extensions: extensions.join(", "),
    }
}

impl Submission {
    /// The checks that need none of the contest's stored entries or keys.
    pub fn check(&self, kata: &Kata) -> Result<(), Refusal> {
        let Files { language, files } = &self.files;
        check_language(kata, *language)?;
        let bytes = files.iter().map(|file| file.content.len() as u64).sum();
        entry::check_size(files.len(), bytes)?;
        // Read as the judge will, since one entry that it cannot read would hold up the ranking.
        let main = self.files.main(&kata.interface)?;
        match Entry::of_folder(self.author.id(), Path::new(""), &self.files, main) {
            Err(_) => Err(Refusal::UnknownExpectedVerdict),
            Ok(entry) if entry.files().all(|(_, text)| text.trim().is_empty()) => {
                Err(Refusal::Empty)
            }
            Ok(entry) if entry.files().any(|(_, text)| text.contains('\0')) => {
                Err(Refusal::NotText)
            }
            Ok(_) => Ok(()),
        }
    }
}

/// An entry's files on the disk, ready to be put in their place in one step.
enum Staged {
    File(StagedFile),
    Folder(StagedFolder),
}

impl Staged {
    fn new(place: &Path, files: &Files) -> io::Result<Self> {
        if let [only] = &files.files[..] {
            return Ok(Self::File(StagedFile::new(place, &only.content)?));
        }
        let staged = StagedFolder::inside(place.parent().unwrap_or(place))?;
        for file in &files.files {
            staged.write(Path::new(STAGED).join(&file.path), &file.content)?;
        }
        Ok(Self::Folder(staged))
    }

    fn put(self, place: &Path) -> io::Result<()> {
        match self {
            Self::File(staged) => staged.put(place),
            Self::Folder(staged) => staged_folder::replace(&staged.path().join(STAGED), place),
        }
    }
}

/// Whether a kept version could hold all that is at `path`. Notes beside the sources must not be deleted with them.
fn holds_only_sources(path: &Path) -> bool {
    WalkDir::new(path).min_depth(1).into_iter().all(|item| {
        item.is_ok_and(|item| {
            let within = item.path().strip_prefix(path).unwrap_or(item.path());
            item.file_type().is_dir()
                || entry::is_source(&text::with_slashes(within).to_string_lossy())
        })
    })
}

/// Once this returns, the entry is synced to disk. The error may be a [`Refusal`], which changes nothing.
pub fn take(kata: &Kata, submission: &Submission, sender: Sender) -> anyhow::Result<Receipt> {
    submission.check(kata)?;
    let root = &kata.root;
    entry::refuse_link(root, &root.submissions_dir().join(&kata.id))?;
    let _intake = IntakeLock::acquire(root)?;
    let author = keys::meant(root, &submission.author)?;
    keys::check_enrolled(root, &author)?;
    keep(kata, &Listings::new(root), author, submission, sender)
}

/// The caller holds the [`IntakeLock`]. Unless it holds it alone, `listings` must not have been used yet.
fn keep(
    kata: &Kata,
    listings: &Listings,
    author: Author,
    submission: &Submission,
    sender: Sender,
) -> anyhow::Result<Receipt> {
    let root = &kata.root;
    let window = Window::of(kata, author.id())?;
    check_time(window.as_ref(), submission.sent)?;
    let lock = AuthorLock::acquire(root, &author)?;
    let note = records::path(root, PENDING, &format!("{}/{}", kata.id, author.folded()));
    finish(&lock, &note)?;

    let folder = history::author_dir(listings, &kata.id, author.id())?;
    let versions = history::versions_in(root, &folder)?;
    let mut sent = Timestamp::from_millisecond(submission.sent.as_millisecond())?;
    let shares_instant = versions.iter().any(|version| version.sent == sent);
    // Two versions cannot share a time, so the later is moved by 1 ms.
    while versions.iter().any(|version| version.sent == sent) {
        sent += SignedDuration::from_millis(1);
    }
    check_time(window.as_ref(), sent)?;
    let author = match sender {
        Sender::Organizer(_) => keys::introduce(&lock, listings, &author)?,
        Sender::KeyHolder(key) => keys::claim(&lock, &author, key)?,
    };

    // A new folder is spelled as the contest spells the name.
    let folder = history::author_dir(listings, &kata.id, author.id())?;
    if let Sender::Organizer(guess) = sender {
        Guesses::set(&lock, &folder, sent, guess)?;
    }
    let pending = Pending {
        kata: kata.id.clone(),
        author: author.to_string(),
        version: history::stamp(sent),
    };
    lock.write(&note, &pending)?;
    let file_name = format!(
        "{}.{}",
        pending.version,
        submission.files.language.extension()
    );
    let version = folder.join(file_name);
    if roster::exists(&kata.root) {
        roster::mark(&kata.root)?;
    }
    Staged::new(&version, &submission.files)?.put(&version)?;
    let (entry, set_aside) = pending.install(&lock, listings, UnkeptFile::SetAside)?;
    // The entry is safe by now. If the note stays, `repair` merely installs the same entry again.
    let _ = fs::remove_file(&note);
    Ok(Receipt {
        author,
        version,
        sent,
        replaces: versions
            .last()
            .filter(|_| entry.is_some())
            .map(|version| version.sent),
        shares_instant,
        entry,
        set_aside,
    })
}

/// Takes the work of many people, each once at most.
///
/// Nobody else takes an entry or changes the class meanwhile, so each folder is listed only once.
pub struct Batch<'a> {
    _intake: IntakeLock,
    roster: Option<Roster>,
    people: People<'a>,
}

impl<'a> Batch<'a> {
    pub fn begin(root: &'a Root) -> anyhow::Result<Self> {
        let intake = IntakeLock::acquire_alone(root)?;
        finish_all(root, |_| true)?.iter().for_each(output::warning);
        Ok(Self {
            _intake: intake,
            roster: Roster::read(root)?,
            people: People::new(root),
        })
    }

    pub fn listings(&self) -> &Listings<'a> {
        &self.people.listings
    }

    /// As [`take`] does from the organizer.
    pub fn take(
        &self,
        kata: &Kata,
        submission: &Submission,
        guess: Option<Guess>,
    ) -> anyhow::Result<Receipt> {
        submission.check(kata)?;
        entry::refuse_link(&kata.root, &kata.root.submissions_dir().join(&kata.id))?;
        let author = self
            .people
            .meant(self.roster.as_ref(), &submission.author)?;
        if let Some(roster) = &self.roster {
            anyhow::ensure!(roster.is_enrolled(&author), Refusal::NotOnList);
        }
        keep(
            kata,
            self.listings(),
            author,
            submission,
            Sender::Organizer(guess),
        )
    }

    /// Gives a kept version a known time, which is returned. If the newest is then another, it becomes the entry.
    pub fn correct_time(
        &self,
        kata: &Kata,
        author: &Author,
        version: &history::Version,
        mut sent: Timestamp,
    ) -> anyhow::Result<Timestamp> {
        let root = &kata.root;
        let lock = AuthorLock::acquire(root, author)?;
        let note = records::path(root, PENDING, &format!("{}/{}", kata.id, author.folded()));
        finish(&lock, &note)?;

        let folder = history::author_dir(self.listings(), &kata.id, author.id())?;
        let mut others = history::versions_in(root, &folder)?;
        others.retain(|other| other.sent != version.sent);
        while others.iter().any(|other| other.sent == sent) {
            sent += SignedDuration::from_millis(1);
        }
        if let Some(rival) = others.last()
            && (rival.sent < version.sent) != (rival.sent < sent)
        {
            let pending = Pending {
                kata: kata.id.clone(),
                author: author.to_string(),
                version: history::stamp(sent.max(rival.sent)),
            };
            lock.write(&note, &pending)?;
        }
        let name = format!("{}.{}", history::stamp(sent), version.language.extension());
        Guesses::set(&lock, &folder, sent, None)?;
        whole::rename(&version.path, &folder.join(name))?;
        Guesses::set(&lock, &folder, version.sent, None)?;
        finish(&lock, &note)?;
        Ok(sent)
    }
}

/// Finishes what a crash cut short. What cannot be mended is reported, and holds up nobody else.
pub fn repair(root: &Root) -> anyhow::Result<()> {
    if !root.list(&records::dir(root).join(PENDING))?.is_empty() {
        let _intake = IntakeLock::acquire(root)?;
        finish_all(root, |_| true)?.iter().for_each(output::warning);
    }
    Ok(())
}

/// The same for one kata, while the intake waits. Gives what cannot be mended.
pub fn repair_kata(root: &Root, kata: &str) -> anyhow::Result<Vec<String>> {
    finish_all(root, |pending| pending.kata == kata)
}

fn finish_all(root: &Root, is_wanted: impl Fn(&Pending) -> bool) -> anyhow::Result<Vec<String>> {
    let mut failures = Vec::new();
    for (_, note) in root.list(&records::dir(root).join(PENDING))? {
        let lock_and_finish = || match records::read::<Pending>(root, &note)?.filter(&is_wanted) {
            Some(pending) => finish(
                &AuthorLock::acquire(root, &Author::parse(&pending.author)?)?,
                &note,
            ),
            None => Ok(()),
        };
        if let Err(error) = lock_and_finish() {
            failures.push(format!(
                "cannot finish taking an entry ({}): {error:#}",
                root.shown(&note).display()
            ));
        }
    }
    Ok(failures)
}

/// A note that is still there once the lock is held was left by a crash.
fn finish(lock: &AuthorLock, note: &Path) -> anyhow::Result<()> {
    let Some(pending) = records::read::<Pending>(lock.root, note)? else {
        return Ok(());
    };
    let listings = Listings::new(lock.root);
    pending.install(lock, &listings, UnkeptFile::Leave)?;
    whole::tidy(&lock.root.submissions_dir().join(&pending.kata));
    whole::tidy(&history::author_dir(
        &listings,
        &pending.kata,
        &pending.author,
    )?);
    Ok(whole::remove(note)?)
}

/// What to do with an author's file that matches no kept version, such as one placed by hand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum UnkeptFile {
    SetAside,
    Leave,
}

impl Pending {
    /// Makes the version the author's entry, if it was kept and is the newest. Gives the entry's
    /// path, and those of the files that were set aside.
    fn install(
        &self,
        lock: &AuthorLock,
        listings: &Listings,
        unkept: UnkeptFile,
    ) -> anyhow::Result<(Option<PathBuf>, Vec<PathBuf>)> {
        let (root, author) = (lock.root, Author::parse(&self.author)?);
        let kept = history::author_dir(listings, &self.kata, &self.author)?;
        let versions = history::versions_in(root, &kept)?;
        let Some(newest) = versions
            .last()
            .filter(|newest| history::stamp(newest.sent) == self.version)
        else {
            return Ok(Default::default());
        };
        let (mut copies, mut originals) = (Vec::new(), Vec::new());
        for file in author.files_in(listings, &self.kata)? {
            let is_copy = !file.path.is_symlink()
                && holds_only_sources(&file.path)
                && history::matching(root, &versions, &file)?.is_some();
            if is_copy {
                copies.push(file.path)
            } else {
                originals.push(file.path)
            }
        }
        // A folder that is no entry would be in the way too.
        let entries = root.submissions_dir().join(&self.kata);
        let folder = entries.join(author.id());
        if folder.is_dir() && !copies.contains(&folder) && !originals.contains(&folder) {
            originals.push(folder.clone());
        }
        if unkept == UnkeptFile::Leave && !originals.is_empty() {
            return Ok(Default::default());
        }

        // Staged first, so that a full disk leaves the old entry in place.
        let files = newest.read(root)?;
        let entry = match files.files[..] {
            [_] => entries.join(format!("{author}.{}", newest.language.extension())),
            _ => folder,
        };
        let staged = Staged::new(&entry, &files)?;
        let aside = newest
            .path
            .with_file_name(format!("_before-{}", self.version));
        let mut set_aside = Vec::new();
        for original in originals {
            let place = aside.join(original.file_name().unwrap_or_default());
            whole::rename(&original, &place)?;
            set_aside.push(place);
        }
        for copy in copies.iter().filter(|copy| **copy != entry) {
            if copy.is_dir() {
                // It goes in one step, so that no part of it is ever the entry.
                let bin = StagedFolder::inside(&entries)?;
                whole::rename(copy, &bin.path().join(STAGED))?;
            } else {
                whole::remove(copy)?;
            }
        }
        staged.put(&entry)?;
        Ok((Some(entry), set_aside))
    }
}
