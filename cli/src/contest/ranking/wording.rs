//! Rankings in words and tables, for people.

use std::time::Duration;

use kata_judge::internals::kata::{Kata, RankKey};
use kata_judge::internals::render::Tone;
use kata_judge::internals::score::Score;

use super::class::Class;
use super::counted::{Grade, GradedEntry};
use super::graded;
use super::kept::Rule;
use super::order::{Lead, NOISE_FLOOR, NOISE_PERCENT};
use super::ranked::{Ranking, Row};
use super::season::{Season, SeasonOrder, Standing};
use super::table::{Cell, Kind, Table};
use crate::contest::entered::Ineligible;
use crate::contest::offer::terms;
use crate::output::json::milliseconds;
use crate::site::{Locale, Localize};

/// `0.41 ms`, `12.3 ms`, `1250 ms`: no more digits than the noise leaves.
pub fn time(cpu: Duration, locale: Locale) -> String {
    let ms = milliseconds(cpu);
    format!(
        "{} ms",
        locale.decimal(
            ms,
            [10.0, 100.0].iter().filter(|&&bound| ms < bound).count()
        )
    )
}

/// `37.5`, `37,5`, `60`.
fn amount(points: f64, locale: Locale) -> String {
    locale
        .decimal(points, 2)
        .trim_end_matches('0')
        .trim_end_matches(['.', ','])
        .to_owned()
}

/// `37.5/100`, if there are points.
pub fn points(score: Score, locale: Locale) -> Option<String> {
    let points = score.points?;
    Some(
        [points.earned, points.possible]
            .map(|part| amount(points.rounded(part), locale))
            .join("/"),
    )
}

/// `37.5/100 points` if there are points, else the cases: `11/12`.
pub fn score(score: Score, locale: Locale) -> String {
    let with_unit = |points: String| locale.say_with("points.earned", &[("points", &points)]);
    points(score, locale).map_or_else(|| score.to_string(), with_unit)
}

/// `87.5%`, of a share. Only the whole reads as 100%.
pub fn percent(share: f64, locale: Locale) -> String {
    let most = if share < 1.0 { 99.99 } else { 100.0 };
    format!("{}%", terms::percent((share * 100.0).min(most), locale))
}

/// `2 days late, which costs 20% of the score earned`, if it is late.
pub fn lateness(grade: Grade, locale: Locale) -> Option<String> {
    let (days, cost) = (
        grade.late_days,
        terms::percent((1.0 - grade.factor) * 100.0, locale),
    );
    (days > 0).then(|| locale.say_with("terms.lateness", &[("count", &days), ("percent", &cost)]))
}

/// The points if there are any, else the cases, colored by whether that is all, some or none.
pub fn fraction(score: Score, locale: Locale) -> Cell {
    let tone = match score.share() {
        1.0 => Tone::Good,
        0.0 => Tone::Bad,
        _ => Tone::Warning,
    };
    Cell::new(
        tone,
        points(score, locale).unwrap_or_else(|| score.to_string()),
    )
}

/// `Points: small 40; large 60, all or nothing.`, if the kata has points.
pub fn points_rule(kata: &Kata, locale: Locale) -> Option<String> {
    let groups = kata.group_settings.iter().filter_map(|group| {
        let worth = group.worth?;
        let name = |id: &str| kata.group_name(id, locale).replace('_', " ");
        let mut rule = format!("{} {}", name(&group.id), amount(worth.points, locale));
        rule += match (group.scale, worth.all_or_nothing) {
            (None, false) => "",
            (None, true) => locale.say("points.all-or-nothing"),
            (Some(_), false) => locale.say("points.by-each-case"),
            (Some(_), true) => locale.say("points.by-worst-case"),
        };
        if !group.require_pass.is_empty() {
            let required: Vec<String> = group.require_pass.iter().map(|id| name(id)).collect();
            rule += &locale.say_with("points.only-after", &[("groups", &required.join(", "))]);
        }
        Some(rule)
    });
    let groups = groups.collect::<Vec<_>>().join("; ");
    kata.has_points()
        .then(|| locale.say_with("points.rule", &[("groups", &groups)]))
}

/// A table that starts with each row's rank and name.
fn standings<'a>(
    rows: impl Iterator<Item = (Option<usize>, &'a String)> + Clone,
    locale: Locale,
) -> Table {
    let ranks = rows
        .clone()
        .map(|(rank, _)| rank.map_or_else(Cell::missing, Cell::plain));
    let mut table = Table::default();
    table.column(locale.say("column.rank"), Kind::Number, ranks);
    table.column(
        locale.say("column.author"),
        Kind::Name,
        rows.map(|(_, name)| Cell::new(Tone::Strong, name)),
    );
    table
}

impl GradedEntry {
    /// Why it has no rank, that it is late, or that it is not its author's last version.
    pub fn note(&self, locale: Locale) -> Option<String> {
        let language = self.entry.language.name();
        let note = match self.ineligible {
            Some(Ineligible::Unsent) => locale.say("round.unsent"),
            Some(Ineligible::Outsider) => locale.say("ranking.outsider"),
            Some(Ineligible::Early) => locale.say("ranking.early"),
            Some(Ineligible::Late) => locale.say("ranking.late"),
            Some(Ineligible::Language) => {
                &locale.say_with("ranking.barred-language", &[("language", &language)])
            }
            None if self.grade.late_days > 0 => return lateness(self.grade, locale),
            None if self.has_late_version => locale.say("ranking.has-late-version"),
            None => return None,
        };
        Some(note.to_owned())
    }
}

impl Row {
    /// Why it has no rank, or what else a reader should know.
    pub fn note(&self, locale: Locale) -> Option<String> {
        let flaky = self.flaky.then(|| locale.say("ranking.flaky").to_owned());
        self.graded
            .note(locale)
            .into_iter()
            .chain(flaky)
            .reduce(|first, second| format!("{first}; {second}"))
    }

    /// `37.5/100 points · 0.41 ms`, with the size where that counts.
    pub fn figures_shown(&self, keys: &[RankKey], locale: Locale) -> String {
        let size = keys
            .contains(&RankKey::Size)
            .then(|| locale.say_with("ranking.bytes", &[("count", &self.size())]));
        let grade = self.graded.grade;
        let figures = [
            Some(score(grade.kept(), locale)),
            grade.has_penalty().then(|| percent(grade.share(), locale)),
            self.cpu.map(|cpu| time(cpu, locale)),
            size,
        ];
        figures
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ")
    }

    /// What separates it from `next`.
    fn lead_over(&self, next: &Row, locale: Locale) -> Option<String> {
        Some(match self.lead? {
            Lead::Tie => locale.say("ranking.tied").to_owned(),
            Lead::Passed => match (self.graded.grade.kept(), next.graded.grade.kept()) {
                (
                    Score {
                        points: Some(own), ..
                    },
                    Score {
                        points: Some(other),
                        ..
                    },
                ) => {
                    let more = own.rounded(own.earned - other.earned);
                    locale.say_with("ranking.more-points", &[("count", &amount(more, locale))])
                }
                _ if self.graded.grade.has_penalty() || next.graded.grade.has_penalty() => {
                    locale.say("ranking.scores-more").to_owned()
                }
                (own, other) => {
                    let more = own.passed - other.passed;
                    locale.say_with("ranking.more-cases", &[("count", &more)])
                }
            },
            Lead::Size(less) => locale.say_with("ranking.shorter", &[("count", &less)]),
            Lead::Time(_, None) => locale.say("ranking.next-has-no-time").to_owned(),
            Lead::Time(own, Some(other)) => {
                let ratio = other.div_duration_f64(own.max(Duration::from_micros(1)));
                let ratio = locale.decimal(ratio, if ratio < 10.0 { 2 } else { 0 });
                let of_ties = (self.cpu, next.cpu) != (Some(own), Some(other));
                if of_ties {
                    locale.say_with("ranking.faster-between-ties", &[("ratio", &ratio)])
                } else {
                    locale.say_with("ranking.faster", &[("ratio", &ratio)])
                }
            }
        })
    }
}

impl Ranking {
    /// Of those who entered.
    pub fn table(&self, locale: Locale) -> Table {
        self.table_for(None, locale)
    }

    /// With a class, those who sent nothing come last.
    pub fn table_for(&self, class: Option<&Class>, locale: Locale) -> Table {
        let mut absent = Vec::new();
        if let Some(class) = class {
            for student in self.absent(Some(class)) {
                absent.push(class.label(&student.id, &student.details.name));
            }
        }
        let each_or = |cell: &dyn Fn(&Row) -> Cell, nothing: Cell| {
            let rest = vec![nothing; absent.len()];
            self.rows.iter().map(cell).chain(rest).collect::<Vec<_>>()
        };
        let each = |cell: &dyn Fn(&Row) -> Cell| each_or(cell, Cell::plain(""));
        let verdict = |row: &Row| {
            Cell::new(
                Tone::of(row.graded.verdict),
                locale.verdict(row.graded.verdict),
            )
        };
        let cpu = |row: &Row| {
            row.cpu
                .map_or_else(Cell::missing, |cpu| Cell::plain(time(cpu, locale)))
        };
        let earned =
            |row: &Row| Cell::plain(points(row.graded.grade.kept(), locale).unwrap_or_default());
        let remarks = self.rows.iter().enumerate().map(|(index, row)| {
            let lead = self
                .rows
                .get(index + 1)
                .and_then(|next| row.lead_over(next, locale));
            Cell::new(
                Tone::Faint,
                lead.into_iter()
                    .chain(row.note(locale))
                    .collect::<Vec<_>>()
                    .join("; "),
            )
        });
        let nothing_sent = Cell::new(Tone::Faint, locale.say("ranking.nothing-sent"));
        let remarks = remarks.chain(vec![nothing_sent; absent.len()]);
        let people = self.rows.iter().map(|row| (row.rank, &row.graded.label));
        let mut table = standings(
            people.chain(absent.iter().map(|label| (None, label))),
            locale,
        );
        if class.is_some() || self.has_penalties() {
            let share = |row: &Row| match row.rank {
                Some(_) => Cell::plain(percent(row.graded.grade.share(), locale)),
                None => Cell::missing(),
            };
            let shares = each_or(&share, Cell::plain(percent(0.0, locale)));
            table.column(locale.say("season.score"), Kind::Number, shares);
        }
        table
            .column(locale.say("column.points"), Kind::Number, each(&earned))
            .column(
                locale.say("column.passed"),
                Kind::Number,
                each(&|row| Cell::plain(row.graded.grade.earned)),
            )
            .column(locale.say("column.cpu-time"), Kind::Number, each(&cpu));
        if self.keys().contains(&RankKey::Size) {
            table.column(
                locale.say("column.bytes"),
                Kind::Number,
                each(&|row| Cell::plain(row.size())),
            );
        }
        table
            .column(locale.say("column.verdict"), Kind::Badge, each(&verdict))
            .column(
                locale.say("column.language"),
                Kind::Words,
                each(&|row| Cell::plain(row.graded.entry.language.name())),
            )
            .column(locale.say("column.lead"), Kind::Remark, remarks);
        table
    }

    fn has_penalties(&self) -> bool {
        self.rows.iter().any(|row| row.graded.grade.has_penalty())
    }

    pub fn languages_title(locale: Locale) -> &'static str {
        locale.say("ranking.best-by-language")
    }

    /// Each language's podium, if several languages are ranked.
    pub fn languages_table(&self, locale: Locale) -> Option<Table> {
        let (mut languages, mut ranks, mut rows) = (Vec::new(), Vec::new(), Vec::<&Row>::new());
        for podium in self.language_podiums() {
            let first = rows.len();
            for step in podium.steps {
                ranks.extend(step.rows.iter().map(|_| Cell::plain(step.rank)));
                rows.extend(step.rows);
            }
            let name = |row| {
                Cell::plain(if row == first {
                    podium.language.name()
                } else {
                    ""
                })
            };
            languages.extend((first..rows.len()).map(name));
        }
        let (keys, mut table) = (self.keys(), Table::default());
        let names = rows
            .iter()
            .map(|row| Cell::new(Tone::Strong, &row.graded.label));
        let figures = rows
            .iter()
            .map(|row| Cell::plain(row.figures_shown(&keys, locale)));
        table
            .column(locale.say("column.language"), Kind::Words, languages)
            .column(locale.say("column.rank"), Kind::Number, ranks)
            .column(locale.say("column.author"), Kind::Name, names)
            .column(locale.say("column.result"), Kind::Words, figures);
        (!rows.is_empty()).then_some(table)
    }

    /// What a reader must know of a contest that was ranked without its hidden cases.
    pub fn public_cases_notice(&self, locale: Locale) -> Option<&'static str> {
        (self.kata.contest.is_some() && graded::lacks_private(&self.kata))
            .then(|| locale.say("ranking.public-cases-only"))
    }

    /// The rules that gave this order, a sentence each.
    pub fn rules(&self, locale: Locale) -> Vec<String> {
        let has_points = self
            .rows
            .iter()
            .any(|row| row.graded.grade.earned.points.is_some());
        let deciding = self.keys().into_iter().filter_map(|key| match key {
            RankKey::Passed if has_points => Some(locale.say("ranking.by-points")),
            RankKey::Passed => Some(locale.say("ranking.by-cases")),
            RankKey::Time => Some(locale.say("ranking.by-time")),
            RankKey::Size => Some(locale.say("ranking.by-size")),
            RankKey::Sent => None,
        });
        let deciding = deciding
            .collect::<Vec<_>>()
            .join(locale.say("ranking.then-by"));
        let floor = format!("{} ms", locale.decimal(milliseconds(NOISE_FLOOR), 1));
        let rules = [
            Some(locale.say_with("ranking.ranked-by", &[("keys", &deciding)])),
            self.has_penalties()
                .then(|| locale.say("ranking.penalty-rule").to_owned()),
            points_rule(&self.kata, locale).filter(|_| has_points),
            self.keys().contains(&RankKey::Time).then(|| {
                locale.say_with(
                    "ranking.tie-rule",
                    &[("noise_percent", &NOISE_PERCENT), ("floor", &floor)],
                )
            }),
            (self.timed_by == Rule::SharedCopy).then(|| {
                let notice = locale.say("ranking.older-timing-rule");
                notice.to_owned()
            }),
            self.keys()
                .contains(&RankKey::Sent)
                .then(|| locale.say("ranking.ties-in-order-sent").to_owned()),
        ];
        rules.into_iter().flatten().collect()
    }
}

impl Season {
    pub fn title(locale: Locale) -> &'static str {
        locale.say("season.title")
    }

    pub fn rules(&self, locale: Locale) -> Vec<String> {
        let mut rules = vec![locale.say("season.rule"), locale.say("season.medal-rule")];
        if self.rows.iter().any(|row| row.late_days() > 0) {
            rules.push(locale.say("season.late-rule"));
        }
        if self
            .rows
            .iter()
            .flat_map(|row| &row.unranked)
            .any(Option::is_some)
        {
            rules.push(locale.say("season.unranked-rule"));
        }
        if self.order == SeasonOrder::Medals {
            rules.push(locale.say("season.by-medals"));
        }
        rules.into_iter().map(str::to_owned).collect()
    }

    pub fn table(&self, locale: Locale) -> Table {
        self.table_under(
            self.katas.iter().map(|id| Cell::new(Tone::Faint, id)),
            locale,
        )
    }

    /// With a heading for each kata. One that nobody has entered gets no column.
    pub fn table_under(&self, headings: impl Iterator<Item = Cell>, locale: Locale) -> Table {
        let mut table = standings(self.rows.iter().map(|row| (row.rank, &row.label)), locale);
        let scores = self
            .rows
            .iter()
            .map(|row| Cell::plain(locale.decimal(row.score(), 3)));
        table.column(locale.say("season.score"), Kind::Number, scores);
        for (index, heading) in headings
            .enumerate()
            .filter(|(index, _)| self.is_entered(*index))
        {
            let cell = |row: &Standing| match row.grades[index] {
                None => match row.unranked[index] {
                    Some(Ineligible::Unsent) => Cell::new(Tone::Faint, locale.say("round.unsent")),
                    Some(Ineligible::Outsider) => {
                        Cell::new(Tone::Faint, locale.say("ranking.outsider"))
                    }
                    Some(Ineligible::Early) => Cell::new(Tone::Faint, locale.say("season.early")),
                    Some(Ineligible::Late) => Cell::new(Tone::Faint, locale.say("season.late")),
                    Some(Ineligible::Language) => {
                        Cell::new(Tone::Faint, locale.say("season.barred-language"))
                    }
                    None => Cell::missing(),
                },
                Some(grade) if grade.has_penalty() => {
                    Cell::new(Tone::Warning, percent(grade.share(), locale))
                }
                Some(grade) => fraction(grade.earned, locale),
            };
            table.column_under(heading, Kind::Number, self.rows.iter().map(cell));
        }
        let medals = [
            locale.say("season.gold"),
            locale.say("season.silver"),
            locale.say("season.bronze"),
        ];
        for (step, medal) in medals.into_iter().enumerate() {
            let cell = |row: &Standing| match row.medals[step] {
                0 => Cell::new(Tone::Faint, 0),
                won => Cell::plain(won),
            };
            table.column(medal, Kind::Number, self.rows.iter().map(cell));
        }
        table
    }
}
