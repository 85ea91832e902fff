//! `kata rank`.

use std::sync::Arc;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::judge::Options;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::render::{Line, Text, Tone};
use kata_judge::internals::root::Root;

use super::similar;
use crate::check::soundness::{self, CheckOptions};
use crate::contest::offer::offered;
use crate::contest::ranking::class::Class;
use crate::contest::ranking::gradebook::Platform;
use crate::contest::ranking::graded::{self, RankOptions};
use crate::contest::ranking::table::Table;
use crate::contest::ranking::{Ranking, Season, SeasonOrder};
use crate::contest::round::judged::Judged;
use crate::contest::round::sheet::Listed;
use crate::contest::round::{Round, export};
use crate::contest::verdicts::Verdicts;
use crate::exit::Status;
use crate::output::{self, json};
use crate::site::{LocaleArgs, markdown};

#[derive(clap::Args)]
pub struct Rank {
    /// The kata to rank [default: the season's standings]
    kata: Option<String>,
    /// Print this round's board, with nothing frozen
    #[arg(long, value_name = "NAME", conflicts_with_all = ["kata", "csv", "by"])]
    round: Option<String>,
    /// Print JSON, and nothing else, on standard output
    #[arg(long, group = "format")]
    json: bool,
    /// Print CSV
    #[arg(long, group = "format")]
    csv: bool,
    /// Start the CSV with a byte-order mark, without which Excel garbles accents
    #[arg(long, visible_alias = "excel", requires = "csv", conflicts_with_all = ["json", "markdown"])]
    bom: bool,
    /// Print the season's CSV as this platform imports grades, with each kata out of 100
    #[arg(long = "for", value_name = "PLATFORM", requires = "csv", conflicts_with_all = ["kata", "json", "markdown"])]
    platform: Option<Platform>,
    /// Print Markdown
    #[arg(long, group = "format")]
    markdown: bool,
    /// What orders the season
    #[arg(long, value_enum, default_value_t, conflicts_with = "kata")]
    by: SeasonOrder,
    #[command(flatten)]
    settings: RankOptions,
    #[command(flatten)]
    check: CheckOptions,
    #[command(flatten)]
    locale: LocaleArgs,
}

impl Rank {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        if let Some(id) = &self.round {
            return self.round(root, id).map(|()| Status::Fine);
        }
        let class = Class::read(root)?;
        if self.platform.is_some() && class.is_none() {
            let error = Diagnostic::new("a platform's gradebook needs the class list");
            return Err(error.help("load it with `kata roster FILE`").into());
        }
        match &self.kata {
            Some(id) => self.rank(Kata::load(root, id)?, class.as_ref())?,
            None => self.season(root, class.as_ref())?,
        }
        Ok(Status::Fine)
    }

    fn rank(&self, kata: Kata, class: Option<&Class>) -> anyhow::Result<()> {
        let (ranking, locale) = (Ranking::of(kata, self.settings)?, self.locale.locale);
        if ranking.rows.is_empty() {
            soundness::warn_if_unsound(&ranking.kata);
        } else {
            self.check.vouch_for(&ranking.kata)?;
        }
        if self.json {
            json::print(&ranking.json(class))?;
        } else if self.csv {
            self.print_csv(&ranking.csv(class)?)?;
        } else if !ranking.rows.is_empty() || class.is_some() {
            self.show(
                ranking.kata.title_in(locale),
                &ranking.table_for(class, locale),
                &ranking.rules(locale),
            )?;
            if let Some(languages) = ranking.languages_table(locale) {
                output::line("")?;
                self.show(Ranking::languages_title(locale), &languages, &[])?;
            }
        }
        output::distinct_warnings(
            ranking
                .warnings
                .iter()
                .chain(&graded::private_warning([&*ranking.kata])),
        );
        similar::warn_of_copies(
            &ranking.kata,
            ranking.rows.iter().map(|row| &row.graded.entry),
        );
        if ranking.rows.is_empty() {
            output::note(format!(
                "there are no entries under submissions/{}/ yet",
                ranking.kata.id
            ));
        }
        Ok(())
    }

    fn round(&self, root: &Root, id: &str) -> anyhow::Result<()> {
        let (round, locale) = (Round::named(root, id)?, self.locale.locale);
        let (seed, mut by_kata) = (
            Options::resolve(self.settings.seed, false)?.seed,
            Vec::new(),
        );
        for id in &round.katas {
            let kata = Arc::new(Kata::load(root, id)?);
            self.check.vouch_for(&kata)?;
            by_kata.push(if self.settings.fresh {
                Verdicts::fresh(kata, seed)
            } else {
                Verdicts::new(kata, seed)
            });
        }
        let judged = Judged::of(&round, &by_kata, Listed::Everyone)?;
        if self.json {
            json::print(&export::json(&round, &judged.rows))?;
        } else if judged.rows.is_empty() {
            output::note(format!("nothing has been sent in `{id}` yet"));
        } else {
            let table = export::table(&round, &judged.rows, locale);
            self.show(round.title(), &table, &[export::rule(&round, locale)])?;
        }
        output::distinct_warnings(&judged.warnings);
        judged.rejudged.iter().for_each(output::note);
        Ok(())
    }

    fn season(&self, root: &Root, class: Option<&Class>) -> anyhow::Result<()> {
        let (drafts, ids): (Vec<_>, Vec<_>) = root
            .kata_ids()?
            .into_iter()
            .partition(|id| offered::is_draft(root, id));
        match &drafts[..] {
            [] => {}
            [id] => output::note(format!("`{id}` is a draft, so it is no part of the season")),
            _ => output::note(format!(
                "these drafts are no part of the season: `{}`",
                drafts.join("`, `")
            )),
        }
        let katas = ids
            .iter()
            .map(|id| Kata::load(root, id))
            .collect::<Result<Vec<_>, _>>()?;
        let without_private = graded::private_warning(&katas);
        graded::refuse_misplaced(root)?;
        let rankings = katas
            .into_iter()
            .map(|kata| match self.platform {
                Some(_) => Ranking::for_grades(kata, self.settings),
                None => Ranking::of(kata, self.settings),
            })
            .collect::<Result<Vec<_>, _>>()?;
        let entered = || rankings.iter().filter(|ranking| !ranking.rows.is_empty());
        for ranking in entered() {
            self.check.vouch_for(&ranking.kata)?;
        }
        let season = Season::of(&rankings.iter().collect::<Vec<_>>(), class, self.by);
        let locale = self.locale.locale;
        if self.json {
            json::print(&season.json(class))?;
        } else if let (Some(platform), Some(class)) = (self.platform, class) {
            self.print_csv(&season.gradebook(class, &offered::katas(root)?, platform)?)?;
        } else if self.csv {
            self.print_csv(&season.csv(class)?)?;
        } else if !season.rows.is_empty() {
            self.show(
                Season::title(locale),
                &season.table(locale),
                &season.rules(locale),
            )?;
        }
        let warnings = rankings.iter().flat_map(|ranking| &ranking.warnings);
        output::distinct_warnings(warnings.chain(&without_private));
        for ranking in entered() {
            let entries = ranking.rows.iter().map(|row| &row.graded.entry);
            similar::warn_of_copies(&ranking.kata, entries);
        }
        if entered().next().is_none() {
            output::note("there are no entries yet");
        }
        Ok(())
    }

    fn print_csv(&self, csv: &[u8]) -> std::io::Result<()> {
        output::raw(&[if self.bom { "\u{feff}".as_bytes() } else { &[] }, csv].concat())
    }

    fn show(&self, title: &str, table: &Table, rules: &[String]) -> std::io::Result<()> {
        if self.markdown {
            let (title, rules) = (markdown::escape(title), markdown::escape(&rules.join(" ")));
            return output::raw(
                (format!("## {title}\n\n{}\n{rules}", table.markdown())
                    .trim_end()
                    .to_owned()
                    + "\n")
                    .as_bytes(),
            );
        }
        let mut text = Text {
            lines: vec![Line::new(Tone::Strong, title)],
        };
        text.append(2, table.text());
        if !rules.is_empty() {
            text.blank();
        }
        rules
            .iter()
            .for_each(|rule| text.push(Line::new(Tone::Faint, rule)));
        output::text(&text)
    }
}
