//! `kata start`.

use kata_judge::internals::cache::Cache;
use kata_judge::internals::harness::editor;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;
use kata_judge::internals::start::{Stub, default_language};

use crate::commands::global::language_help;
use crate::contest::offer::allowed;
use crate::contest::people::{keys, names};
use crate::exit::Status;
use crate::learner::{self, Learner};
use crate::site::{Locale, locale_parser};
use crate::{defaults, output, shelf};

#[derive(clap::Args)]
pub struct Start {
    kata: String,
    /// Your name, which names the file [default: the name that `kata play` remembers]
    author: Option<String>,
    #[arg(long, help = language_help(super::DEFAULT_LANGUAGE))]
    lang: Option<String>,
    /// The language of the stub's comments
    #[arg(long, value_name = "LOCALE", ignore_case = true, value_parser = locale_parser())]
    locale: Option<Locale>,
}

impl Start {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        shelf::refuse_uncopied(root, &self.kata)?;
        let learner = Learner::read(root)?;
        let Some(typed) = self
            .author
            .as_ref()
            .or(learner.as_ref().map(|known| &known.author))
        else {
            return Err(learner::no_name(&format!("kata start {} YOUR_NAME", self.kata)).into());
        };
        let author = keys::identify(root, typed)?;
        let (mut language, mut locale) = (self.lang, self.locale);
        if let Some(learner) = learner.filter(|known| known.is(author.id())) {
            language = language.or(Some(learner.language));
            locale = locale.or(Locale::from_tag(&learner.locale));
        }
        let kata = Kata::load(root, &self.kata)?;
        if language.is_none() {
            defaults::refuse_missing_rust(
                default_language(&kata)?,
                &format!("kata start {} {}", kata.id, author.id()),
                &allowed::languages(&kata),
                &Cache::at(root.cache_dir()),
            )?;
        }
        let stub = Stub::new(
            kata,
            author.id(),
            language.as_deref(),
            locale.unwrap_or_default(),
        )?;
        if let Some(clash) = stub.clash()? {
            // A run that was killed may have written the stub, and not yet listed it.
            editor::list_entries(root);
            output::error(clash);
            return Ok(Status::Failed);
        }
        // The name comes first, since a second run is refused once the stub is there.
        if author.typed() != author.id() {
            names::remember(root, &author)?;
        }
        let next = stub.write()?;
        stub.warning().inspect(|warning| output::warning(warning));
        output::line(next)?;
        Ok(Status::Fine)
    }
}
