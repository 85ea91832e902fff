//! Ranking the entries: `kata rank`.
//!
//! [`field`] grades them, [`timing`] measures those that passed, and [`order`] places them.

mod export;
pub mod field;
mod kept;
mod order;
mod ranked;
mod sampling;
mod season;
pub mod table;
mod timing;
pub mod wording;

use kata_judge::kata::Kata;
use kata_judge::render::{Line, Text, Tone};
use kata_judge::root::Root;

pub use ranked::{Ranking, Row};
pub use season::Season;

use self::field::{Field, Settings};
use self::table::Table;
use crate::Global;
use crate::output::{self, json};
use crate::site::{LocaleArgs, markdown};
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rank a kata's entries, or the authors over all katas
    Rank(Arguments),
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The kata to rank [default: the season's standings]
    kata: Option<String>,
    /// Print JSON, and nothing else, on standard output
    #[arg(long, group = "format")]
    json: bool,
    /// Print CSV
    #[arg(long, group = "format")]
    csv: bool,
    /// Print Markdown
    #[arg(long, group = "format")]
    markdown: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    locale: LocaleArgs,
}

impl Command {
    pub fn run(self, global: &Global) -> anyhow::Result<Status> {
        let (Self::Rank(arguments), root) = (self, global.root()?);
        match &arguments.kata {
            Some(id) => arguments.rank(Kata::load(&root, id)?)?,
            None => arguments.season(&root)?,
        }
        Ok(Status::Fine)
    }
}

/// Prints each once, since every kata of a season may bring the same one.
pub fn warn<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    let mut told = std::collections::HashSet::new();
    warnings.into_iter().filter(|warning| told.insert(*warning)).for_each(output::warning);
}

impl Arguments {
    fn rank(&self, kata: Kata) -> anyhow::Result<()> {
        let (ranking, locale) = (Ranking::of(kata, self.settings)?, self.locale.locale);
        if self.json {
            json::print(&ranking.json())?;
        } else if self.csv {
            output::raw(&ranking.csv()?)?;
        } else if !ranking.rows.is_empty() {
            self.show(&ranking.kata.title, &ranking.table(locale), &ranking.rules(locale))?;
        }
        warn(&ranking.warnings);
        if ranking.rows.is_empty() {
            output::note(format!("there are no entries under submissions/{}/ yet", ranking.kata.id));
        }
        Ok(())
    }

    fn season(&self, root: &Root) -> anyhow::Result<()> {
        let katas = root.kata_ids()?.iter().map(|id| Kata::load(root, id)).collect::<Result<Vec<_>, _>>()?;
        field::refuse_misplaced(root)?;
        let fields = katas.into_iter().map(|kata| Field::grade(kata, self.settings)).collect::<Result<Vec<_>, _>>()?;
        let season = Season::of(fields.iter().map(|field| (field.judge.kata.id.as_str(), &field.entries)).collect());
        let locale = self.locale.locale;
        if self.json {
            json::print(&season.json())?;
        } else if self.csv {
            output::raw(&season.csv()?)?;
        } else if !season.rows.is_empty() {
            self.show(Season::title(locale), &season.table(locale), &[Season::rule(locale).to_owned()])?;
        }
        warn(fields.iter().flat_map(|field| &field.warnings));
        if season.rows.is_empty() {
            output::note("there are no entries yet");
        }
        if self.settings.fresh {
            output::note("the standings use no times, so nothing was measured; name a kata to time it anew");
        }
        Ok(())
    }

    fn show(&self, title: &str, table: &Table, rules: &[String]) -> std::io::Result<()> {
        if self.markdown {
            let (title, rules) = (markdown::escape(title), markdown::escape(&rules.join(" ")));
            return output::raw(format!("## {title}\n\n{}\n{rules}\n", table.markdown()).as_bytes());
        }
        let mut text = Text { lines: vec![Line::new(Tone::Strong, title)] };
        text.append(2, table.text());
        text.blank();
        rules.iter().for_each(|rule| text.push(Line::new(Tone::Faint, rule)));
        output::text(&text)
    }
}
