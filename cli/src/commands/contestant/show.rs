//! `kata show`.

use std::io::{self, IsTerminal};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::root::Root;
use kata_judge::internals::start::default_language;
use ratatui::crossterm::terminal;

use crate::commands::global::language_help;
use crate::exit::Status;
use crate::learner::Learner;
use crate::site::Locale;
use crate::task::Task;
use crate::{output, shelf};

#[derive(clap::Args)]
pub struct Show {
    kata: String,
    #[arg(long, help = language_help(super::DEFAULT_LANGUAGE))]
    lang: Option<String>,
    /// The statement's translation, such as pt-BR
    #[arg(long)]
    locale: Option<String>,
}

impl Show {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        shelf::refuse_uncopied(root, &self.kata)?;
        let kata = Kata::load(root, &self.kata)?;
        let learner = Learner::read(root)?;
        let named = self
            .lang
            .as_deref()
            .or(learner.as_ref().map(|known| &*known.language));
        let language = match named {
            Some(name) => language_named(name)?,
            None => default_language(&kata)?,
        };
        if let Err(why) = language.supports(&kata.interface) {
            output::warning(why);
        }
        if let Some(tag) = &self.locale
            && tag != "en"
            && kata.translation(tag).is_none()
        {
            output::note(format!("this kata has no README.{tag}.md"));
        }
        let tag = self
            .locale
            .as_deref()
            .or(learner.as_ref().map(|known| &*known.locale));
        let locale = tag.and_then(Locale::from_tag).unwrap_or_default();

        let mut task = Task::of(&kata, language, tag.unwrap_or(locale.tag()))?;
        let mut command = match learner {
            Some(_) => format!("kata play {}", kata.id),
            None => format!("kata start {} YOUR_NAME", kata.id),
        };
        if self.lang.is_some() {
            command += &format!(" --lang {}", language.id());
        }
        task.add_prose(locale.say("task.to-begin"), &command);
        output::text(&task.text(columns()))?;
        Ok(Status::Fine)
    }
}

fn language_named(name: &str) -> Result<&'static dyn Language, Diagnostic> {
    language::named(name).map_err(|error| match Locale::from_tag(name) {
        Some(locale) => error.help(format!(
            "for a translation, write --locale {}",
            locale.tag()
        )),
        None => error,
    })
}

fn columns() -> usize {
    match terminal::size() {
        Ok((columns @ 1.., _)) if io::stdout().is_terminal() => columns.into(),
        _ => 80,
    }
}
