//! The standings over several katas.

use std::cmp::Reverse;
use std::collections::HashMap;

use kata_judge::internals::name;

use super::class::Class;
use super::counted::Grade;
use super::podium;
use super::ranked::Ranking;
use crate::contest::entered::Ineligible;
use crate::contest::people::names;

/// Sums of fractions that are equal on paper may differ in a float's last digits.
const SAME_SCORE: f64 = 1e-9;

/// What orders the standings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SeasonOrder {
    /// The sum of the katas' scores
    #[default]
    Score,
    /// Gold, then silver, then bronze, and then the score
    Medals,
}

pub struct Standing {
    /// `None` for an author with no entry that may be ranked.
    pub rank: Option<usize>,
    pub author: String,
    pub name: String,
    /// The name, told apart from a namesake's.
    pub label: String,
    /// One for each kata. `None` without an entry that may be ranked.
    pub grades: Vec<Option<Grade>>,
    /// One for each kata: why the author's entry may not be ranked, if so.
    pub unranked: Vec<Option<Ineligible>>,
    /// How often the author stood on each step of a kata's podium, from the top.
    pub medals: [usize; podium::STEPS],
}

impl Standing {
    fn blank(author: &str, name: &str, label: &str, katas: usize) -> Self {
        Self {
            rank: None,
            author: author.to_owned(),
            name: name.to_owned(),
            label: label.to_owned(),
            grades: vec![None; katas],
            unranked: vec![None; katas],
            medals: [0; podium::STEPS],
        }
    }

    pub fn score(&self) -> f64 {
        let grades = self.grades.iter().flatten();
        grades.fold(0.0, |score, grade| score + grade.share())
    }

    /// Of the versions that count, in all katas together.
    pub fn late_days(&self) -> u32 {
        let grades = self.grades.iter().flatten();
        grades.map(|grade| u32::from(grade.late_days)).sum()
    }
}

pub struct Season {
    pub katas: Vec<String>,
    pub order: SeasonOrder,
    /// Best first, and those without a rank last.
    pub rows: Vec<Standing>,
}

impl Season {
    /// With a class, it also lists those who sent nothing.
    pub fn of(rankings: &[&Ranking], class: Option<&Class>, order: SeasonOrder) -> Self {
        let katas = rankings.len();
        let mut by_author = HashMap::new();
        for (column, ranking) in rankings.iter().enumerate() {
            for row in &ranking.rows {
                let (graded, author) = (&row.graded, &row.graded.entry.author);
                let standing = by_author
                    .entry(name::fold(author))
                    .or_insert_with(|| Standing::blank(author, &graded.name, &graded.label, katas));
                standing.grades[column] = row.rank.map(|_| graded.grade);
                standing.unranked[column] = graded.ineligible;
                if let Some(step) = row.podium_step() {
                    standing.medals[step - 1] += 1;
                }
            }
        }
        let mut rows: Vec<Standing> = by_author.into_values().collect();
        if let Some(class) = class {
            for student in class.absent(rows.iter().map(|row| &row.author)) {
                let (id, name) = (&student.id, &student.details.name);
                rows.push(Standing::blank(id, name, &class.label(id, name), katas));
            }
        }
        Self {
            katas: rankings.iter().map(|one| one.kata.id.clone()).collect(),
            order,
            rows: in_order(rows, order),
        }
    }

    /// Whether anyone has a score in the kata of this column.
    fn is_played(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.grades[column].is_some())
    }

    /// Whether anyone has an entry in it, ranked or not.
    pub fn is_entered(&self, column: usize) -> bool {
        self.is_played(column) || self.rows.iter().any(|row| row.unranked[column].is_some())
    }
}

fn in_order(rows: Vec<Standing>, order: SeasonOrder) -> Vec<Standing> {
    let by_name = |a: &Standing, b: &Standing| {
        names::order(&a.name, &b.name).then_with(|| a.author.cmp(&b.author))
    };
    let medals = |row: &Standing| (order == SeasonOrder::Medals).then_some(row.medals);
    let (mut ranked, mut unranked): (Vec<_>, Vec<_>) = rows
        .into_iter()
        .partition(|row| row.grades.iter().any(Option::is_some));
    ranked.sort_by(|a, b| b.score().total_cmp(&a.score()));
    ranked.sort_by_key(|row| Reverse(medals(row)));
    let ties =
        |a: &Standing, b: &Standing| medals(a) == medals(b) && a.score() - b.score() < SAME_SCORE;
    let mut rank = 1;
    for tied in ranked.chunk_by_mut(ties) {
        tied.sort_by(by_name);
        tied.iter_mut().for_each(|row| row.rank = Some(rank));
        rank += tied.len();
    }
    unranked.sort_by(by_name);
    ranked.into_iter().chain(unranked).collect()
}

#[cfg(test)]
mod tests {
    use kata_judge::internals::score::Score;

    use super::*;

    #[test]
    fn scores_that_are_equal_on_paper_tie() {
        let grade = |passed| Grade {
            earned: Score {
                passed,
                total: 10,
                points: None,
            },
            late_days: 0,
            factor: 1.0,
        };
        let row = |author: &str, passed: [usize; 2]| Standing {
            grades: passed.map(|passed| Some(grade(passed))).to_vec(),
            ..Standing::blank(author, author, author, 2)
        };
        let rows = vec![row("caio", [1, 1]), row("bia", [1, 2]), row("ana", [3, 0])];
        let rows = in_order(rows, SeasonOrder::Score);
        let ranks: Vec<_> = rows
            .iter()
            .map(|row| (row.rank.unwrap(), row.author.as_str()))
            .collect();
        assert_eq!(ranks, [(1, "ana"), (1, "bia"), (3, "caio")]);
    }
}
