//! A kata's page: the statement, and beside it the form, which `workspace.js` makes an editor of.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, Query};
use kata_judge::internals::entry::Entry;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::start::contest_language;
use kata_judge::internals::text;
use serde::Deserialize;

use super::form::{self, EntryForm};
use super::kata_view::KataView;
use super::versions::Versions;
use crate::contest::history;
use crate::contest::offer::window::Phase;
use crate::contest::ranking::wording;
use crate::site::Locale;
use crate::web::serve::app::{Answer, App, Visit, page};
use crate::web::serve::feedback::CurrentEntry;
use crate::web::serve::identity::person::Person;
use crate::web::serve::request::blocking;
use crate::web::serve::request::visitor::Visitor;
use crate::web::serve::unsent::Unsent;

#[derive(Template)]
#[template(path = "serve/kata.html")]
struct Workspace<'a> {
    locale: Locale,
    kata: &'a KataView,
    /// The id of the language whose signature and examples show. It is empty until one is chosen.
    shown: &'static str,
    /// The visitor's entry, if it is one file.
    entry: Option<&'a Entry>,
    versions: Option<Versions>,
    form: Option<EntryForm<'a>>,
}

#[derive(Deserialize)]
pub struct Choice {
    language: Option<String>,
}

pub async fn show(
    Visit { app, visitor }: Visit,
    Path(id): Path<String>,
    Query(choice): Query<Choice>,
) -> Answer {
    let (served, person) = (app.kata(id).await?, Person::if_known(&app, &visitor).await);
    blocking(move || {
        let kata = KataView::new(&app, served, &visitor, person.as_ref());
        let asked = choice.language.and_then(|name| language::by_name(&name));
        answer(&kata, person.as_ref(), asked)
    })
    .await
}

/// The page with a refused entry in its form.
pub async fn refused_page(app: &App, visitor: &Visitor, id: &str, unsent: Arc<Unsent>) -> Answer {
    if let Ok(served) = app.kata(id.to_owned()).await {
        let person = Person::if_known(app, visitor).await;
        let mut kata = KataView::new(app, served, visitor, person.as_ref());
        if matches!(kata.phase, Phase::Practice | Phase::Open) {
            kata.unsent = Some(unsent);
            return blocking(move || answer(&kata, person.as_ref(), None)).await;
        }
    }
    form::refused_page(app, visitor, id, unsent).await
}

fn answer(
    kata: &KataView,
    person: Option<&Person>,
    asked: Option<&'static dyn Language>,
) -> Answer {
    // A damaged entry or history is reported on the entry's page, and must not hide the statement.
    let current =
        person.and_then(|person| CurrentEntry::find(&kata.served, &person.author).ok()?);
    let versions = current
        .as_ref()
        .zip(person)
        .and_then(|(current, person)| versions(kata, person, current).ok());
    let entry = current
        .as_ref()
        .map(|current| &current.entry)
        .filter(|entry| entry.others.is_empty());

    // Only the contest's own language is assumed, since code in another would be judged as that one.
    let own = contest_language(&kata.served.kata.root).unwrap_or_default();
    let statement = kata.statement();
    let refused = kata
        .unsent
        .as_ref()
        .and_then(|unsent| language::by_name(&unsent.language));
    let chosen = match (refused.or(asked), statement.languages.as_slice()) {
        (_, [only]) => Some(only),
        (Some(language), _) => statement.in_language(language),
        (None, _) => {
            let usual = person.and_then(|person| kata.usual_language(person));
            usual
                .or(own)
                .and_then(|language| statement.in_language(language))
        }
    };

    let mut form = kata.blank_form(person);
    if let Some(chosen) = chosen {
        let source = match entry {
            Some(entry) if entry.language.id() == chosen.language.id() => &entry.source,
            _ => &chosen.stub,
        };
        form = form.map(|form| form.starting_from(source, chosen.language));
    }
    if let Some(current) = &current {
        form = form.map(|form| form.replacing(&current.entry));
    }
    let body = Workspace {
        locale: kata.locale,
        kata,
        shown: chosen.map_or("", |chosen| chosen.language.id()),
        entry,
        versions,
        form: form.map(|form| kata.with_unsent(form)),
    };
    page(&kata.visitor, kata.title(), &body)
}

fn versions(kata: &KataView, person: &Person, current: &CurrentEntry) -> anyhow::Result<Versions> {
    let root = &kata.served.kata.root;
    let all = history::versions(root, &kata.served.kata.id, person.author.id())?;
    let sent = history::matching(root, &all, &current.file)?.map(|version| version.sent);
    Ok(Versions::of(kata, &person.author, &all, sent))
}
