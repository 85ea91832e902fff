//! The katas as they are now: one is read again when any of its files has changed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use jiff::Timestamp;
use kata_judge::internals::judge::Options;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::layout;
use kata_judge::internals::root::Root;

use super::statement::Statement;
use crate::contest::author::Author;
use crate::contest::intake::submit;
use crate::contest::offer::allowed;
use crate::contest::offer::offered::{self, Offered, Reason, Withheld};
use crate::contest::offer::window::{self, Phase};
use crate::contest::ranking::graded;
use crate::contest::verdicts::Verdicts;
use crate::contest::verdicts::store::Store;
use crate::output;
use crate::site::{Locale, percent};
use crate::tree::fingerprint;

pub struct Catalog {
    pub root: Root,
    slots: Mutex<HashMap<String, LoadedKata>>,
    offer: Mutex<Offer>,
}

#[derive(Default)]
struct Offer {
    /// Of every kata.toml, when they were last read. Nothing else decides what is offered.
    fingerprint: String,
    katas: Offered,
}

#[derive(Default)]
struct LoadedKata {
    /// The fingerprint of its files when they were last read, whether or not they loaded.
    fingerprint: String,
    served: Option<Arc<ServedKata>>,
}

/// One state of a kata's files, and what is made from it once.
pub struct ServedKata {
    pub kata: Arc<Kata>,
    pub verdicts: Arc<Verdicts>,
    pub fingerprint: String,
    /// The languages that it takes.
    pub languages: Vec<&'static dyn Language>,
    statements: [OnceLock<Statement>; Locale::ALL.len()],
}

impl Catalog {
    pub fn new(root: Root) -> Self {
        Self {
            root,
            slots: Mutex::default(),
            offer: Mutex::default(),
        }
    }

    /// The katas that are offered and load, whether or not their date has come.
    pub fn all(&self) -> anyhow::Result<Vec<Arc<ServedKata>>> {
        Ok(self
            .offered()?
            .iter()
            .filter_map(|id| self.read(id))
            .collect())
    }

    /// Each of these katas, if it is offered and loads.
    pub fn these(&self, ids: &[String]) -> anyhow::Result<Vec<Option<Arc<ServedKata>>>> {
        let offered = self.offered()?;
        let read = |id| self.read(offered.iter().find(|offered| *offered == id)?);
        Ok(ids.iter().map(read).collect())
    }

    /// A kata that visitors may see. `id` is anyone's text, so it becomes a path only if it is listed.
    pub fn opened(&self, id: &str) -> anyhow::Result<Option<Arc<ServedKata>>> {
        if !self.offered()?.iter().any(|offered| offered == id) {
            return Ok(None);
        }
        Ok(self
            .read(id)
            .filter(|served| served.phase() != Phase::Upcoming))
    }

    /// The ids of the katas that are offered. The organizer is told once of each that is not.
    fn offered(&self) -> anyhow::Result<Vec<String>> {
        let ids = self.root.kata_ids()?;
        let of_settings = |id: &String| {
            let settings = self.root.kata_dir(id).join(layout::SETTINGS);
            format!("{id} {} ", fingerprint(&settings, 0))
        };
        let fingerprint: String = ids.iter().map(of_settings).collect();
        let mut offer = self.offer.lock().unwrap_or_else(PoisonError::into_inner);
        if offer.fingerprint == fingerprint {
            return Ok(offer.katas.ids.clone());
        }
        let now = offered::katas(&self.root)?;
        // An editor may empty a file for a moment as it saves. If that file has the only contest, it
        // must not give the other katas away.
        let is_served_as_contest = |id: &String| {
            self.read(id)
                .is_some_and(|served| served.kata.contest.is_some())
        };
        let loses_contest = !now.has_contest()
            && offer
                .katas
                .ids
                .iter()
                .filter(|id| ids.contains(id))
                .any(is_served_as_contest);
        // Nor must it take them away, where the kata is known to have had no contest.
        let is_beside_slip = |kata: &Withheld| matches!(&kata.reason, Reason::BesideDamaged(id) if self.read(id).is_some());
        if !loses_contest && !now.withheld.iter().any(is_beside_slip) {
            let is_new = |kata: &&Withheld| !offer.katas.withheld.contains(kata);
            offered::sentences(now.withheld.iter().filter(is_new))
                .iter()
                .for_each(output::note);
            *offer = Offer {
                fingerprint,
                katas: now,
            };
        }
        Ok(offer.katas.ids.clone())
    }

    /// A slip in an edit must not close the form, so the last state that loaded stays in use.
    fn read(&self, id: &str) -> Option<Arc<ServedKata>> {
        // After a `--fresh` elsewhere, the pages must follow the new verdicts.
        let fingerprint =
            fingerprint(&self.root.kata_dir(id), 6) + &Store::of(&self.root, id).generation();
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = slots.entry(id.to_owned()).or_default();
        if slot.fingerprint != fingerprint {
            match Kata::load(&self.root, id) {
                Ok(kata) if kata.draft => slot.served = None,
                Ok(kata) => {
                    slot.served = Some(Arc::new(ServedKata::new(kata, fingerprint.clone())))
                }
                Err(error) if slot.served.is_some() => {
                    output::warning(format!("serving `{id}` as it was: {error}"))
                }
                Err(error) => output::warning(format!("not serving `{id}`: {error}")),
            }
            slot.fingerprint = fingerprint;
        }
        slot.served.clone()
    }
}

impl ServedKata {
    fn new(kata: Kata, fingerprint: String) -> Self {
        let named = allowed::listed(&kata).unwrap_or_default();
        let mut languages = Vec::new();
        for language in language::all() {
            match submit::check_language(&kata, language) {
                Ok(()) => languages.push(language),
                Err(refusal) if named.contains(&language.id()) => {
                    output::warning(format!("{}: {refusal}", kata.id))
                }
                Err(_) => {}
            }
        }
        graded::private_warning(kata.contest.is_some().then_some(&kata))
            .inspect(|warning| output::warning(warning));
        let kata = Arc::new(kata);
        let seed = Options::resolve(None, false).unwrap_or_default().seed;
        let verdicts = Verdicts::new(kata.clone(), seed);
        Self {
            kata,
            verdicts,
            fingerprint,
            languages,
            statements: Default::default(),
        }
    }

    pub fn phase(&self) -> Phase {
        window::phase(&self.kata, Timestamp::now())
    }

    pub fn href(&self) -> String {
        format!("/katas/{}", percent::encode(&self.kata.id))
    }

    pub fn entry_href(&self, author: &Author) -> String {
        format!("{}/entries/{}", self.href(), percent::encode(author.id()))
    }

    pub fn statement(&self, locale: Locale) -> &Statement {
        self.statements[locale.index()]
            .get_or_init(|| Statement::new(&self.kata, &self.languages, locale))
    }
}
