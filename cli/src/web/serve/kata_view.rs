//! A kata as one visitor sees it.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use kata_judge::internals::kata::Moment;
use kata_judge::internals::language::Language;

use super::app::App;
use super::catalog::ServedKata;
use super::form::EntryForm;
use super::person::Person;
use super::statement::Statement;
use super::unsent::Unsent;
use super::visitor::Visitor;
use crate::contest::window::{self, Phase};
use crate::site::{Locale, Localize};

pub struct KataView {
    pub served: Arc<ServedKata>,
    pub visitor: Visitor,
    pub locale: Locale,
    pub phase: Phase,
    /// The address of the visitor's own entry.
    pub own: Option<String>,
    pub unsent: Option<Arc<Unsent>>,
}

impl KataView {
    pub fn new(
        app: &App,
        served: Arc<ServedKata>,
        visitor: &Visitor,
        person: Option<&Person>,
    ) -> Self {
        let has_entry = |person: &&Person| {
            person
                .author
                .files(&app.root, &served.kata.id)
                .is_ok_and(|files| !files.is_empty())
        };
        Self {
            visitor: visitor.clone(),
            locale: visitor.locale,
            phase: served.phase(),
            own: person
                .filter(has_entry)
                .map(|person| served.entry_href(&person.author)),
            unsent: app.unsent.find(visitor, &served.kata.id),
            served,
        }
    }

    pub fn title(&self) -> &str {
        self.served.kata.title_in(self.visitor.locale)
    }

    pub fn statement(&self) -> &Statement {
        self.served.statement(self.locale)
    }

    pub fn date(&self, moment: &Moment) -> String {
        self.locale.moment(&window::zoned(*moment))
    }

    /// In the deadline's zone, so that the two compare at a glance.
    pub fn time(&self, time: Timestamp) -> String {
        let zone = self
            .served
            .kata
            .contest
            .as_ref()
            .map(|contest| window::zoned(contest.closes).time_zone().clone());
        self.locale
            .moment(&time.to_zoned_datetime(zone.unwrap_or_else(TimeZone::system)))
    }

    /// `None` if the kata takes no entries now.
    pub fn blank_form<'a>(&self, person: Option<&'a Person>) -> Option<EntryForm<'a>> {
        let served = &self.served;
        served
            .takes_entries()
            .then(|| EntryForm::blank(&served.kata.id, Some(served), &self.visitor, person))
    }

    /// A refused entry takes the place of whatever the form held.
    pub fn with_unsent<'a>(&self, form: EntryForm<'a>) -> EntryForm<'a> {
        match &self.unsent {
            Some(unsent) => form.restoring(unsent.clone()),
            None => form,
        }
    }

    /// That of the person's entry here, or else in another kata, among those that this one takes.
    pub fn usual_language(&self, person: &Person) -> Option<&'static dyn Language> {
        let (kata, languages) = (&self.served.kata, &self.served.languages);
        let katas = [kata.id.clone()]
            .into_iter()
            .chain(kata.root.kata_ids().unwrap_or_default());
        let files = katas.flat_map(|id| person.author.files(&kata.root, &id).unwrap_or_default());
        files
            .map(|file| file.language)
            .find(|used| languages.iter().any(|taken| taken.id() == used.id()))
    }
}
