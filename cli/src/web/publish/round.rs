//! A round's final board.

use std::sync::Arc;

use askama::Template;
use jiff::Timestamp;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;

use crate::contest::ranking::Ranking;
use crate::contest::round::judged::Judged;
use crate::contest::round::schedule::{Schedule, Stage};
use crate::contest::round::sheet::Listed;
use crate::contest::round::{self, Round, export};
use crate::contest::verdicts::Verdicts;
use crate::output;
use crate::site::{Link, Locale, html, markdown};
use crate::web::board::{self, Board};

pub struct FinalBoard {
    pub round: Round,
    pub html: String,
    pub markdown: String,
}

/// Those of the rounds whose katas are all being published, so that a board is due exactly when they are.
pub fn final_boards(
    root: &Root,
    rankings: &[Ranking],
    seed: u64,
    locale: Locale,
) -> anyhow::Result<Vec<FinalBoard>> {
    let ranked = |id: &String| rankings.iter().find(|ranking| ranking.kata.id == *id);
    let mut boards = Vec::new();
    for round in round::all(root)? {
        let katas: Option<Vec<Arc<Kata>>> = round
            .katas
            .iter()
            .map(|id| ranked(id).filter(|it| it.kata.contest.is_some()))
            .map(|ranking| Some(ranking?.kata.clone()))
            .collect();
        if let Some(katas) = katas {
            boards.push(FinalBoard::new(round, &katas, seed, locale)?);
        }
    }
    Ok(boards)
}

impl FinalBoard {
    fn new(round: Round, katas: &[Arc<Kata>], seed: u64, locale: Locale) -> anyhow::Result<Self> {
        let by_kata: Vec<_> = katas
            .iter()
            .map(|kata| Verdicts::new(kata.clone(), seed))
            .collect();
        let judged = Judged::of(&round, &by_kata, Listed::Senders)?;
        output::distinct_warnings(&judged.warnings);
        let link = |kata: &Arc<Kata>| {
            Link::new(kata.title_in(locale), format!("../katas/{}.html", kata.id))
        };
        let board = Board {
            locale,
            round: &round,
            katas: katas.iter().map(link).collect(),
            own: None,
            rows: &board::rows(&round, &judged.rows, locale),
        };
        let schedule = Schedule::of(&round, &Vec::from_iter(katas.iter().map(Arc::as_ref)))?;
        let stage = match schedule.stage(Timestamp::now()) {
            Stage::Final => locale.say("round.final"),
            _ => locale.say("results.index-preview"),
        };
        let html = format!(
            "<header class=\"round-head\"><h1>{}</h1><p>{stage}</p></header>\n{}",
            html::escape(round.title()),
            board.render()?
        );
        let markdown = format!(
            "# {}\n\n{stage}\n\n{}\n{}\n",
            markdown::escape(round.title()),
            export::table(&round, &judged.rows, locale).markdown(),
            export::rule(&round, locale)
        );
        Ok(Self {
            round,
            html,
            markdown,
        })
    }

    /// Where it is in the site, without the extension.
    pub fn page(&self) -> String {
        format!("rounds/{}", self.round.id)
    }
}
