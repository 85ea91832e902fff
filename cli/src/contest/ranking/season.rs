//! The standings over several katas.

use std::collections::HashMap;

use kata_judge::internals::name;
use kata_judge::internals::score::Score;

use super::graded::GradedEntry;
use crate::contest::names;

/// Sums of fractions that are equal on paper may differ in a float's last digits.
const SAME_SCORE: f64 = 1e-9;

pub struct Standing {
    /// `None` for an author with no entry that may be ranked.
    pub rank: Option<usize>,
    pub author: String,
    pub name: String,
    /// One for each kata. `None` without an entry that may be ranked.
    pub scores: Vec<Option<Score>>,
}

impl Standing {
    pub fn score(&self) -> f64 {
        self.scores
            .iter()
            .flatten()
            .fold(0.0, |score, kata_score| score + kata_score.share())
    }
}

pub struct Season {
    pub katas: Vec<String>,
    /// Best first, and those without a rank last.
    pub rows: Vec<Standing>,
}

impl Season {
    /// From each kata's id and entries.
    pub fn of<'a>(by_kata: Vec<(&str, impl IntoIterator<Item = &'a GradedEntry>)>) -> Self {
        let katas: Vec<String> = by_kata.iter().map(|(id, _)| (*id).to_owned()).collect();
        let mut by_author = HashMap::new();
        for (column, (_, entries)) in by_kata.into_iter().enumerate() {
            for GradedEntry {
                name,
                entry,
                ineligible,
                score,
                ..
            } in entries
            {
                let blank = || Standing {
                    rank: None,
                    author: entry.author.clone(),
                    name: name.clone(),
                    scores: vec![None; katas.len()],
                };
                by_author
                    .entry(name::fold(&entry.author))
                    .or_insert_with(blank)
                    .scores[column] = ineligible.is_none().then_some(*score);
            }
        }
        Self {
            katas,
            rows: in_order(by_author.into_values().collect()),
        }
    }
}

fn in_order(rows: Vec<Standing>) -> Vec<Standing> {
    let by_name = |a: &Standing, b: &Standing| {
        names::order(&a.name, &b.name).then_with(|| a.author.cmp(&b.author))
    };
    let (mut ranked, mut unranked): (Vec<_>, Vec<_>) = rows
        .into_iter()
        .partition(|row| row.scores.iter().any(Option::is_some));
    ranked.sort_by(|a, b| b.score().total_cmp(&a.score()));
    let mut rank = 1;
    for tied in ranked.chunk_by_mut(|a, b| a.score() - b.score() < SAME_SCORE) {
        tied.sort_by(by_name);
        tied.iter_mut().for_each(|row| row.rank = Some(rank));
        rank += tied.len();
    }
    unranked.sort_by(by_name);
    ranked.into_iter().chain(unranked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_that_are_equal_on_paper_tie() {
        let row = |author: &str, passed: [usize; 2]| Standing {
            rank: None,
            author: author.to_owned(),
            name: author.to_owned(),
            scores: passed
                .map(|passed| {
                    Some(Score {
                        passed,
                        total: 10,
                        points: None,
                    })
                })
                .to_vec(),
        };
        let rows = in_order(vec![
            row("caio", [1, 1]),
            row("bia", [1, 2]),
            row("ana", [3, 0]),
        ]);
        let ranks: Vec<_> = rows
            .iter()
            .map(|row| (row.rank.unwrap(), row.author.as_str()))
            .collect();
        assert_eq!(ranks, [(1, "ana"), (1, "bia"), (3, "caio")]);
    }
}
