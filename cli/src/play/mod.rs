//! `kata play`: leading a learner from kata to kata.
//!
//! The [`course`] is the katas on offer, in order. A [`lesson`] is one of them with the learner's entry. The
//! [`session`] answers keys and saves, and the [`screen`] draws it.

mod course;
pub mod folder;
mod lesson;
mod screen;
mod session;

use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::locale::Locale;
use kata_judge::internals::root::{Root, setting};
use kata_judge::internals::start::{contest_language, default_language};

use self::course::Course;
use self::session::Session;
use crate::contest::author::Author;
use crate::contest::offer::{allowed, offered};
use crate::contest::people::{keys, names};
use crate::learner::Learner;

/// What the command line asks for. The rest is as it was last time.
pub struct Choices {
    pub kata: Option<String>,
    pub author: Option<String>,
    pub language: Option<&'static dyn Language>,
    pub locale: Option<Locale>,
    pub reveal: bool,
}

/// Plays until the learner quits, and gives the words to part with.
pub fn run(root: &Root, choices: Choices, poll: bool) -> anyhow::Result<String> {
    let known = Learner::read(root)?;
    let is_new = known.is_none();
    let author = match (choices.author, &known) {
        (Some(typed), _) => keys::identify(root, &typed)?,
        (None, Some(known)) => Author::with_id(&known.author),
        (None, None) => login(),
    };
    let language = match (choices.language, &known) {
        (Some(language), _) => language,
        (None, Some(known)) => language::named(&known.language)?,
        (None, None) => first_language(root)?,
    };
    let last_locale = known
        .as_ref()
        .and_then(|known| Locale::from_tag(&known.locale));
    let locale = choices.locale.or(last_locale).unwrap_or_default();
    let mut learner = known.unwrap_or_default();
    if !learner.is(author.id()) {
        (learner.author, learner.kata) = (author.id().to_owned(), None);
    }
    (learner.language, learner.locale) = (language.id().to_owned(), locale.tag().to_owned());

    // A mistake in the arguments must leave an empty folder empty, so the toolchains are tried elsewhere.
    let elsewhere = tempfile::tempdir()?;
    let cache = Cache::at(if is_new {
        elsewhere.path().to_owned()
    } else {
        root.cache_dir()
    });
    language.toolchain(&cache)?;
    let course = Course::of(root, language, &cache)?;
    let first = match &choices.kata {
        Some(name) => course.named(name)?,
        None => course.resumed(&learner)?,
    };

    folder::prepare(root, language)?;
    if author.typed() != author.id() {
        names::remember(root, &author)?;
    }
    let mut session = Session::new(course, learner, locale, first, poll)?;
    if choices.reveal {
        session.reveal();
    }
    if is_new {
        session.welcome();
    }
    session.run()
}

fn login() -> Author {
    let name = setting("USER")
        .or_else(|| setting("USERNAME"))
        .unwrap_or_default();
    Author::parse(&name.to_string_lossy()).unwrap_or_else(|_| Author::with_id("me"))
}

/// The default of a kata here that allows only some, else the contest's, else the first that is installed.
fn first_language(root: &Root) -> anyhow::Result<&'static dyn Language> {
    for id in offered::katas(root)?.contests {
        if let Ok(kata) = Kata::load(root, &id)
            && allowed::listed(&kata).is_some()
        {
            return Ok(default_language(&kata)?);
        }
    }
    if let Some(own) = contest_language(root)? {
        return Ok(own);
    }
    let elsewhere = tempfile::tempdir()?;
    let cache = Cache::at(elsewhere.path().to_owned());
    let none =
        || Diagnostic::new("no language is installed").help("`kata doctor` says what to install");
    Ok(language::all()
        .find(|language| language.toolchain(&cache).is_ok())
        .ok_or_else(none)?)
}
