//! The secret that binds a name for the whole contest. Only a salted hash of it is stored.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::{name, text};
use serde::{Deserialize, Serialize};

use super::names;
use super::roster::{self, Roster};
use crate::contest::author::Author;
use crate::contest::listings::Listings;
use crate::contest::records::{self, AuthorLock};
use crate::contest::refusal::Refusal;

pub const MIN_CHARS: usize = 16;
const MAX_CHARS: usize = 256;
/// In hexadecimal digits. Four more follow as a checksum.
const RANDOM_DIGITS: usize = 28;

/// It has no `Debug`, so that it reaches no log.
#[derive(Clone, PartialEq, Eq)]
pub struct Key(String);

fn random_digits() -> anyhow::Result<String> {
    let mut bytes = [0; RANDOM_DIGITS / 2];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow!("the system gives no random numbers: {error}"))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn with_checksum(digits: &str) -> String {
    format!("{digits}{}", &blake3::hash(digits.as_bytes()).to_hex()[..4])
}

impl Key {
    pub fn random() -> anyhow::Result<Self> {
        Ok(Self(with_checksum(&random_digits()?)))
    }

    pub fn parse(typed: &str) -> Result<Self, Refusal> {
        let key = typed.trim();
        let fits = (MIN_CHARS..=MAX_CHARS).contains(&key.chars().count());
        if fits {
            Ok(Self(key.to_owned()))
        } else {
            Err(Refusal::BadKey {
                min_chars: MIN_CHARS,
                max_chars: MAX_CHARS,
            })
        }
    }

    pub fn secret(&self) -> &str {
        &self.0
    }

    /// Whether it has the form of [`Self::random`], so that trying such keys is hopeless at any rate.
    pub fn is_random(&self) -> bool {
        self.0
            .get(..RANDOM_DIGITS)
            .is_some_and(|digits| with_checksum(digits) == self.0)
    }

    fn hash(&self, salt: &str) -> blake3::Hash {
        blake3::Hasher::new_derive_key("kata-judge author key 1")
            .update(salt.as_bytes())
            .update(self.0.as_bytes())
            .finalize()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Binding {
    author: String,
    salt: String,
    hash: String,
}

fn path(root: &Root, author: &Author) -> PathBuf {
    records::path(root, "keys", author.folded())
}

/// How long ago the author's key was bound, if the disk can tell.
pub fn age(root: &Root, author: &Author) -> Option<Duration> {
    let bound = path(root, author).metadata().ok()?.modified().ok()?;
    Some(bound.elapsed().unwrap_or_default())
}

impl Binding {
    pub fn of(root: &Root, author: &Author) -> Result<Option<Self>, Diagnostic> {
        records::read(root, &path(root, author))
    }

    /// The name as it was first spelled, if `key` is its key.
    pub fn verify(&self, key: &Key) -> Result<Author, Refusal> {
        // Hashes compare in constant time.
        let fits =
            blake3::Hash::from_hex(&self.hash).is_ok_and(|hash| hash == key.hash(&self.salt));
        if fits {
            Author::parse(&self.author)
        } else {
            Err(Refusal::WrongKey)
        }
    }
}

/// Which name a random key was bound to. Such a key cannot be guessed, so its plain hash may name the record.
#[derive(Serialize, Deserialize)]
struct Holder {
    author: String,
}

fn holder_path(root: &Root, key: &Key) -> PathBuf {
    records::path(root, "holders", key.secret())
}

/// The name that a random key is bound to, if it is bound.
pub fn holder(root: &Root, key: &Key) -> anyhow::Result<Option<Author>> {
    let Some(Holder { author }) = records::read(root, &holder_path(root, key))? else {
        return Ok(None);
    };
    Ok(Binding::of(root, &Author::parse(&author)?)?.and_then(|binding| binding.verify(key).ok()))
}

fn bind(lock: &AuthorLock, author: &Author, key: &Key) -> anyhow::Result<()> {
    if key.is_random() {
        lock.write(
            &holder_path(lock.root, key),
            &Holder {
                author: author.to_string(),
            },
        )?;
    }
    let salt = random_digits()?;
    let binding = Binding {
        author: author.to_string(),
        hash: key.hash(&salt).to_string(),
        salt,
    };
    lock.write(&path(lock.root, author), &binding)
}

/// The author who has this id, as the contest spells it, if they have a key or a file.
fn with_id(listings: &Listings, author: &Author) -> Result<Option<Author>, Diagnostic> {
    match Binding::of(listings.root, author)? {
        Some(binding) => Ok(Some(Author::with_id(&binding.author))),
        None => author.spelling_in_files(listings),
    }
}

/// Looks up any number of names with one reading of the folders and the stored names.
pub struct People<'a> {
    pub listings: Listings<'a>,
    ids_by_name: OnceCell<HashMap<String, Vec<String>>>,
}

impl<'a> People<'a> {
    pub fn new(root: &'a Root) -> Self {
        Self {
            listings: Listings::new(root),
            ids_by_name: OnceCell::new(),
        }
    }

    fn ids_named(&self, name: &Author) -> Result<Vec<String>, Diagnostic> {
        let ids = match self.ids_by_name.get() {
            Some(ids) => ids,
            None => {
                let read = names::ids_by_name(self.listings.root)?;
                self.ids_by_name.get_or_init(|| read)
            }
        };
        Ok(ids.get(name.stem()).cloned().unwrap_or_default())
    }

    /// The author whose id this is, or else who goes by this name.
    pub fn find(&self, name: &Author) -> Result<Option<Author>, Diagnostic> {
        if let Some(author) = with_id(&self.listings, name)? {
            return Ok(Some(author));
        }
        let other_ending = if name.folded() == name.stem() {
            format!("{}_", name.stem())
        } else {
            name.stem().to_owned()
        };
        for id in [other_ending].into_iter().chain(self.ids_named(name)?) {
            if let Some(author) = with_id(&self.listings, &Author::with_id(&id))? {
                return Ok(Some(author));
            }
        }
        Ok(None)
    }

    /// Who is meant by a name: its own id, unless an author with another id goes by it.
    pub fn meant(&self, roster: Option<&Roster>, name: &Author) -> Result<Author, Diagnostic> {
        if let Some(roster) = roster {
            // Namesakes share a name, so in a class only an id is sure. See `identify` for the rest.
            return Ok(roster
                .with_id(name.id())
                .map_or(name.clone(), |student| student.author()));
        }
        match self.find(name)? {
            Some(author) if author != *name => Ok(author),
            _ => Ok(name.clone()),
        }
    }
}

/// [`People::find`], for one name.
pub fn find(root: &Root, name: &Author) -> Result<Option<Author>, Diagnostic> {
    People::new(root).find(name)
}

/// [`People::meant`], for one name.
pub fn meant(root: &Root, name: &Author) -> Result<Author, Diagnostic> {
    People::new(root).meant(Roster::read(root)?.as_ref(), name)
}

/// Who is meant by a name, an id or an e-mail address on the command line. Every command asks here.
pub fn identify(root: &Root, typed: &str) -> Result<Author, Diagnostic> {
    let Some(roster) = Roster::read(root)? else {
        return meant(root, &Author::from_argument(typed)?);
    };
    let shown = text::clip(typed, 60);
    match &roster.matching(typed)[..] {
        [student] => Ok(student.author()),
        [] => {
            // Someone outside the class may have entries from before it, or placed by hand.
            if let Ok(name) = Author::parse(typed)
                && let Some(author) = with_id(&Listings::new(root), &name)?
            {
                return Ok(author);
            }
            let ids: Vec<&str> = roster
                .enrolled()
                .map(|student| student.id.as_str())
                .collect();
            Err(
                Diagnostic::new(format!("`{shown}` is not on the class list"))
                    .help(name::suggest(typed, &ids)),
            )
        }
        several => {
            let choices: Vec<String> = several.iter().map(|student| student.label()).collect();
            Err(
                Diagnostic::new(format!("`{shown}` may be {}", choices.join(" or ")))
                    .help("give the id or the e-mail address"),
            )
        }
    }
}

/// The id of [`identify`], for looking up an entry. It is empty if the text can be no id.
pub fn id_meant(root: &Root, typed: &str) -> Result<String, Diagnostic> {
    if Author::parse(typed).is_err() && !roster::exists(root) {
        // A file that was placed by hand may have an id that the form would refuse.
        return Ok(name::to_id(typed).unwrap_or_default());
    }
    Ok(identify(root, typed)?.id().to_owned())
}

/// Fails with [`Refusal::NotOnList`] if there is a class, and the author is not in it now.
pub fn check_enrolled(root: &Root, author: &Author) -> anyhow::Result<()> {
    if let Some(roster) = Roster::read(root)? {
        anyhow::ensure!(roster.is_enrolled(author), Refusal::NotOnList);
    }
    Ok(())
}

/// Fails if someone other than `author` goes by `name`.
pub fn check_name_is_free(root: &Root, author: &Author, name: &Author) -> anyhow::Result<()> {
    anyhow::ensure!(
        find(root, name)?.is_none_or(|owner| owner == *author),
        Refusal::NameInUse
    );
    Ok(())
}

/// Changes the name that people read. The id stays, and so do the key and the files.
pub fn rename(root: &Root, author: &Author, name: &Author) -> anyhow::Result<()> {
    let _lock = AuthorLock::acquire(root, name)?;
    check_name_is_free(root, author, name)?;
    names::store(root, author.id(), name.typed())
}

/// The author as the contest already spells the id, else as typed. The name is stored the first time.
pub fn introduce(
    lock: &AuthorLock,
    listings: &Listings,
    author: &Author,
) -> anyhow::Result<Author> {
    let known = with_id(listings, author)?;
    // For a known author, the bare id or another spelling of it is only a way to say who is meant.
    if known
        .as_ref()
        .is_none_or(|known| known.id() == author.id() && author.typed() != author.id())
    {
        names::remember(lock.root, author)?;
    }
    Ok(known.unwrap_or_else(|| author.clone()))
}

/// Checks the key of a bound name, or binds a free one. Gives the author as the contest spells the id.
pub fn claim(lock: &AuthorLock, author: &Author, key: &Key) -> anyhow::Result<Author> {
    if let Some(binding) = Binding::of(lock.root, author)? {
        binding.verify(key)?;
        return introduce(lock, &Listings::new(lock.root), author);
    }
    // In a class, only the organizer gives out keys.
    anyhow::ensure!(!roster::exists(lock.root), Refusal::NotSignedIn);
    anyhow::ensure!(find(lock.root, author)?.is_none(), Refusal::NameTaken);
    names::remember(lock.root, author)?;
    bind(lock, author, key)?;
    Ok(author.clone())
}

/// Binds a new key to a name, and says whether that ends an old one.
pub fn issue(listings: &Listings, author: &Author, key: &Key) -> anyhow::Result<bool> {
    let root = listings.root;
    let lock = AuthorLock::acquire(root, author)?;
    let replaces = path(root, author).exists();
    bind(&lock, &introduce(&lock, listings, author)?, key)?;
    Ok(replaces)
}
