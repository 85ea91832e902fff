//! Rankings in words and tables, for people.

use std::time::Duration;

use kata_judge::internals::kata::{Kata, RankKey};
use kata_judge::internals::render::Tone;
use kata_judge::internals::score::Score;
use kata_judge::internals::text::count;

use super::graded::{self, GradedEntry, Ineligible};
use super::kept::Rule;
use super::order::{Lead, NOISE_FLOOR, NOISE_PERCENT};
use super::ranked::{Ranking, Row};
use super::season::{Season, Standing};
use super::table::{Cell, Kind, Table};
use crate::output::json::milliseconds;
use crate::site::{Locale, Localize};

/// `0.41 ms`, `12.3 ms`, `1250 ms`: no more digits than the noise leaves.
pub fn time(cpu: Duration, locale: Locale) -> String {
    let ms = milliseconds(cpu);
    format!("{} ms", locale.decimal(ms, [10.0, 100.0].iter().filter(|&&bound| ms < bound).count()))
}

/// `37.5`, `37,5`, `60`.
fn amount(points: f64, locale: Locale) -> String {
    locale.decimal(points, 2).trim_end_matches('0').trim_end_matches(['.', ',']).to_owned()
}

/// `37.5/100`, if there are points.
pub fn points(score: Score, locale: Locale) -> Option<String> {
    let points = score.points?;
    Some([points.earned, points.possible].map(|part| amount(points.rounded(part), locale)).join("/"))
}

/// `37.5/100 points` if there are points, else the cases: `11/12`.
pub fn score(score: Score, locale: Locale) -> String {
    let with_unit = |points| format!("{points} {}", locale.pick("points", "pontos"));
    points(score, locale).map_or_else(|| score.to_string(), with_unit)
}

/// The points if there are any, else the cases, colored by whether that is all, some or none.
pub fn fraction(score: Score, locale: Locale) -> Cell {
    let tone = match score.share() {
        1.0 => Tone::Good,
        0.0 => Tone::Bad,
        _ => Tone::Warning,
    };
    Cell::new(tone, points(score, locale).unwrap_or_else(|| score.to_string()))
}

/// `Points: small 40; large 60, all or nothing.`, if the kata has points.
pub fn points_rule(kata: &Kata, locale: Locale) -> Option<String> {
    let groups = kata.group_settings.iter().filter_map(|group| {
        let worth = group.worth?;
        let name = |id: &str| kata.group_name(id, locale).replace('_', " ");
        let mut rule = format!("{} {}", name(&group.id), amount(worth.points, locale));
        rule += match (group.scale, worth.all_or_nothing) {
            (None, false) => "",
            (None, true) => locale.pick(", all or nothing", ", tudo ou nada"),
            (Some(_), false) => locale.pick(", by each case's score", ", pela nota de cada caso"),
            (Some(_), true) => locale.pick(", by its worst case's score", ", pela nota do pior caso"),
        };
        if !group.require_pass.is_empty() {
            let required: Vec<String> = group.require_pass.iter().map(|id| name(id)).collect();
            rule +=
                &format!(", {} {}", locale.pick("only after passing", "só depois de passar em"), required.join(", "));
        }
        Some(rule)
    });
    let groups = groups.collect::<Vec<_>>().join("; ");
    kata.has_points().then(|| format!("{}: {groups}.", locale.pick("Points", "Pontos")))
}

/// A table that starts with each row's rank and name.
fn standings<'a>(rows: impl Iterator<Item = (Option<usize>, &'a String)> + Clone, locale: Locale) -> Table {
    let ranks = rows.clone().map(|(rank, _)| rank.map_or_else(Cell::missing, Cell::plain));
    let mut table = Table::default();
    table.column(locale.pick("Rank", "Pos."), Kind::Number, ranks);
    table.column(locale.pick("Author", "Autor"), Kind::Name, rows.map(|(_, name)| Cell::new(Tone::Strong, name)));
    table
}

impl GradedEntry {
    /// Why it has no rank, or that it is not its author's last version.
    pub fn note(&self, locale: Locale) -> Option<String> {
        let language = self.entry.language.name();
        let note = match self.ineligible {
            Some(Ineligible::Early) => {
                locale.pick("early: sent before the contest opened", "enviada antes da abertura")
            }
            Some(Ineligible::Late) => locale.pick("late: sent after the contest closed", "enviada depois do prazo"),
            Some(Ineligible::Language) => &locale.pick(
                format!("{language} is not an allowed language"),
                format!("{language} não é uma linguagem permitida"),
            ),
            None if self.has_late_version => locale.pick(
                "its last version in time: a later one came after the deadline",
                "a última versão dentro do prazo: outra chegou depois",
            ),
            None => return None,
        };
        Some(note.to_owned())
    }
}

impl Row {
    /// Why it has no rank, or what else a reader should know.
    pub fn note(&self, locale: Locale) -> Option<String> {
        let flaky =
            self.flaky.then(|| locale.pick("failed in some timed runs", "falhou em algumas medições").to_owned());
        self.graded.note(locale).into_iter().chain(flaky).reduce(|first, second| format!("{first}; {second}"))
    }

    /// `37.5/100 points · 0.41 ms`, with the size where that counts.
    pub fn figures_shown(&self, keys: &[RankKey], locale: Locale) -> String {
        let size = keys.contains(&RankKey::Size).then(|| count(self.size(), "byte"));
        let figures = [Some(score(self.graded.score, locale)), self.cpu.map(|cpu| time(cpu, locale)), size];
        figures.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// What separates it from `next`.
    fn lead_over(&self, next: &Row, locale: Locale) -> Option<String> {
        Some(match self.lead? {
            Lead::Tie => locale.pick("tied", "empate").to_owned(),
            Lead::Passed => match (self.graded.score, next.graded.score) {
                (Score { points: Some(own), .. }, Score { points: Some(other), .. }) => {
                    let more = own.rounded(own.earned - other.earned);
                    let (amount, plural) = (amount(more, locale), if more == 1.0 { "" } else { "s" });
                    locale.pick(format!("{amount} more point{plural}"), format!("{amount} ponto{plural} a mais"))
                }
                (own, other) => {
                    let more = own.passed - other.passed;
                    locale.pick(
                        format!("passes {}", count(more, "more case")),
                        format!("passa em {} a mais", count(more, "caso")),
                    )
                }
            },
            Lead::Size(less) => {
                locale.pick(format!("{} shorter", count(less, "byte")), format!("{} a menos", count(less, "byte")))
            }
            Lead::Time(_, None) => locale.pick("the next has no time", "a próxima não tem tempo").to_owned(),
            Lead::Time(own, Some(other)) => {
                let ratio = other.div_duration_f64(own.max(Duration::from_micros(1)));
                let ratio = locale.decimal(ratio, if ratio < 10.0 { 2 } else { 0 });
                let of_ties = (self.cpu, next.cpu) != (Some(own), Some(other));
                let between = if of_ties { locale.pick(", best against best", ", melhor contra melhor") } else { "" };
                format!("{ratio}× {}{between}", locale.pick("as fast", "mais rápida"))
            }
        })
    }
}

impl Ranking {
    pub fn table(&self, locale: Locale) -> Table {
        let each = |cell: &dyn Fn(&Row) -> Cell| self.rows.iter().map(cell).collect::<Vec<_>>();
        let verdict = |row: &Row| Cell::new(Tone::of(row.graded.verdict), locale.verdict(row.graded.verdict));
        let cpu = |row: &Row| row.cpu.map_or_else(Cell::missing, |cpu| Cell::plain(time(cpu, locale)));
        let earned = |row: &Row| Cell::plain(points(row.graded.score, locale).unwrap_or_default());
        let remarks = self.rows.iter().enumerate().map(|(index, row)| {
            let lead = self.rows.get(index + 1).and_then(|next| row.lead_over(next, locale));
            Cell::new(Tone::Faint, lead.into_iter().chain(row.note(locale)).collect::<Vec<_>>().join("; "))
        });
        let mut table = standings(self.rows.iter().map(|row| (row.rank, &row.graded.name)), locale);
        table
            .column(locale.pick("Points", "Pontos"), Kind::Number, each(&earned))
            .column(locale.pick("Passed", "Acertos"), Kind::Number, each(&|row| Cell::plain(row.graded.score)))
            .column(locale.pick("CPU time", "Tempo"), Kind::Number, each(&cpu));
        if self.keys().contains(&RankKey::Size) {
            table.column("Bytes", Kind::Number, each(&|row| Cell::plain(row.size())));
        }
        table
            .column(locale.pick("Verdict", "Veredito"), Kind::Badge, each(&verdict))
            .column(
                locale.pick("Language", "Linguagem"),
                Kind::Words,
                each(&|row| Cell::plain(row.graded.entry.language.name())),
            )
            .column(locale.pick("Against the next", "Contra a próxima"), Kind::Remark, remarks);
        table
    }

    pub fn languages_title(locale: Locale) -> &'static str {
        locale.pick("The best in each language", "As melhores em cada linguagem")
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
            let name = |row| Cell::plain(if row == first { podium.language.name() } else { "" });
            languages.extend((first..rows.len()).map(name));
        }
        let (keys, mut table) = (self.keys(), Table::default());
        let names = rows.iter().map(|row| Cell::new(Tone::Strong, &row.graded.name));
        let figures = rows.iter().map(|row| Cell::plain(row.figures_shown(&keys, locale)));
        table
            .column(locale.pick("Language", "Linguagem"), Kind::Words, languages)
            .column(locale.pick("Rank", "Pos."), Kind::Number, ranks)
            .column(locale.pick("Author", "Autor"), Kind::Name, names)
            .column(locale.pick("Result", "Resultado"), Kind::Words, figures);
        (!rows.is_empty()).then_some(table)
    }

    /// What a reader must know of a contest that was ranked without its hidden cases.
    pub fn public_cases_notice(&self, locale: Locale) -> Option<&'static str> {
        (self.kata.contest.is_some() && graded::lacks_private(&self.kata)).then(|| {
            locale.pick("Only the public cases count in these results.", "Só os casos públicos contam neste resultado.")
        })
    }

    /// The rules that gave this order, a sentence each.
    pub fn rules(&self, locale: Locale) -> Vec<String> {
        let has_points = self.rows.iter().any(|row| row.graded.score.points.is_some());
        let deciding = self.keys().into_iter().filter_map(|key| match key {
            RankKey::Passed if has_points => Some(locale.pick("points", "pontos")),
            RankKey::Passed => Some(locale.pick("cases passed", "casos corretos")),
            RankKey::Time => Some(locale.pick("CPU time", "tempo de CPU")),
            RankKey::Size => Some(locale.pick("size of the source", "tamanho do código")),
            RankKey::Sent => None,
        });
        let deciding = deciding.collect::<Vec<_>>().join(locale.pick(", then by ", ", depois por "));
        let floor = format!("{} ms", locale.decimal(milliseconds(NOISE_FLOOR), 1));
        let rules = [
            Some(format!("{} {deciding}.", locale.pick("Ranked by", "Classificação por"))),
            points_rule(&self.kata, locale).filter(|_| has_points),
            self.keys().contains(&RankKey::Time).then(|| {
                locale.pick(
                    format!("A time within {NOISE_PERCENT}% + {floor} of a rank's fastest shares that rank."),
                    format!("Um tempo até {NOISE_PERCENT}% + {floor} acima do melhor de uma posição empata com ele."),
                )
            }),
            (self.timed_by == Rule::SharedCopy).then(|| {
                let notice = locale.pick(
                    "These times are of the older rule, by which all cases shared one copy of an entry.",
                    "Estes tempos seguem a regra antiga, em que todos os casos usavam uma só cópia da solução.",
                );
                notice.to_owned()
            }),
            self.keys().contains(&RankKey::Sent).then(|| {
                locale.pick("Ties are listed in the order sent.", "Empates aparecem na ordem de envio.").to_owned()
            }),
        ];
        rules.into_iter().flatten().collect()
    }
}

impl Season {
    pub fn title(locale: Locale) -> &'static str {
        locale.pick("Season standings", "Classificação da temporada")
    }

    pub fn rule(locale: Locale) -> &'static str {
        locale.pick(
            "A score is the sum of the shares earned in each kata: of its points if it has any, else of its cases. \
             A kata adds at most 1.",
            "A pontuação soma a fração obtida em cada kata: dos pontos, se houver, ou dos casos. \
             Cada kata soma no máximo 1.",
        )
    }

    pub fn table(&self, locale: Locale) -> Table {
        self.table_under(self.katas.iter().map(|id| Cell::new(Tone::Faint, id)), locale)
    }

    /// With a heading for each kata. One in which nobody has a score gets no column.
    pub fn table_under(&self, headings: impl Iterator<Item = Cell>, locale: Locale) -> Table {
        let mut table = standings(self.rows.iter().map(|row| (row.rank, &row.name)), locale);
        let scores = self.rows.iter().map(|row| Cell::plain(locale.decimal(row.score(), 3)));
        table.column(locale.pick("Score", "Pontuação"), Kind::Number, scores);
        let is_played = |index: usize| self.rows.iter().any(|row| row.scores[index].is_some());
        for (index, heading) in headings.enumerate().filter(|(index, _)| is_played(*index)) {
            let cell = |row: &Standing| row.scores[index].map_or_else(Cell::missing, |score| fraction(score, locale));
            table.column_under(heading, Kind::Number, self.rows.iter().map(cell));
        }
        table
    }
}
