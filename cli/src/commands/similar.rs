//! `kata similar`, and the warning that `kata rank` takes from it.

use std::io::{self, IsTerminal};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::Entry;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::name;
use kata_judge::internals::render::{Line, Text, Tone};
use kata_judge::internals::root::Root;
use kata_judge::internals::text::count;
use ratatui::crossterm::terminal;
use serde::Serialize;

use crate::contest::entered::{Entered, Entrant};
use crate::contest::offer::window;
use crate::contest::people::{keys, names};
use crate::contest::ranking::counted;
use crate::contest::ranking::table::{Cell, Kind, Table};
use crate::exit::Status;
use crate::output::{self, json};
use crate::similar::comparison::{Comparison, FLAGGED_FROM, Pair};
use crate::similar::first::{self, Histories};
use crate::similar::{groups, side_by_side};

const FORMAT: u32 = 1;
/// So many pairs are listed besides the flagged ones, to show what is usual for the kata.
const UNFLAGGED_LISTED: usize = 5;
const WIDTH_WITHOUT_TERMINAL: usize = 160;

#[derive(clap::Args)]
pub struct Similar {
    /// The kata whose entries to compare
    kata: String,
    /// Show this author's entry beside the other's
    #[arg(requires = "other")]
    author: Option<String>,
    /// The other author
    other: Option<String>,
    /// List every pair, and not only the flagged and the next closest
    #[arg(long, conflicts_with = "author")]
    all: bool,
    /// Print JSON, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

/// A pair, and when each of its authors first sent the code that they share.
struct Listed<'a> {
    pair: Pair,
    entrants: [&'a Entrant; 2],
    sent: [Option<Timestamp>; 2],
}

impl Listed<'_> {
    fn first(&self) -> Option<&Entrant> {
        first::earlier(self.sent).map(|side| self.entrants[side])
    }
}

impl Similar {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        let kata = Kata::load(root, &self.kata)?;
        let Entered {
            entrants,
            faults,
            warnings,
        } = counted::entries(&kata)?;
        faults
            .iter()
            .for_each(|fault| output::warning(format!("left out of the comparison: {fault}")));
        output::distinct_warnings(&warnings);

        let comparison = Comparison::new(
            &kata,
            &entrants
                .iter()
                .map(|entrant| &entrant.entry)
                .collect::<Vec<_>>(),
        );
        let named = self.named(&kata, &entrants)?;
        let pairs = match named {
            Some([a, b]) => vec![comparison.pair(a, b)],
            None if self.all => comparison.all(),
            None => comparison.flagged_and(UNFLAGGED_LISTED),
        };
        let (mut histories, mut listed) = (Histories::new(&kata), Vec::new());
        for pair in pairs {
            let (entrants, mut sent) = (pair.entries.map(|index| &entrants[index]), [None; 2]);
            if (pair.is_flagged() || named.is_some())
                && entrants.iter().any(|entrant| entrant.versions > 0)
            {
                let shared = comparison.shared(pair.entries);
                let [a, b] =
                    entrants.map(|entrant| histories.first_sent(&entrant.entry.author, &shared));
                sent = [a?, b?];
            }
            listed.push(Listed {
                pair,
                entrants,
                sent,
            });
        }

        if self.json {
            print_json(&listed)?;
        } else if named.is_some() {
            output::text(&evidence(&kata, &comparison, &listed[0])?)?;
        } else if entrants.len() > 1 {
            output::text(&summary(&kata, &entrants, &listed, self.all))?;
            if let Some(closest) = listed.iter().find(|listed| listed.pair.is_flagged()) {
                output::line("")?;
                output::text(&evidence(&kata, &comparison, closest)?)?;
            }
        }
        if entrants.len() < 2 {
            output::note(format!(
                "submissions/{}/ has no two entries to compare yet",
                kata.id
            ));
        }
        Ok(Status::Fine)
    }

    /// The indexes of the two authors on the command line, who may be given by id or by name.
    fn named(&self, kata: &Kata, entrants: &[Entrant]) -> Result<Option<[usize; 2]>, Diagnostic> {
        let (Some(author), Some(other)) = (&self.author, &self.other) else {
            return Ok(None);
        };
        let ids: Vec<&str> = entrants
            .iter()
            .map(|entrant| entrant.entry.author.as_str())
            .collect();
        let find = |typed: &str| {
            let folded = name::fold(&keys::id_meant(&kata.root, typed)?);
            ids.iter()
                .position(|id| name::fold(id) == folded)
                .ok_or_else(|| {
                    Diagnostic::new(format!("`{typed}` has no entry for `{}`", kata.id))
                        .help(name::suggest(typed, &ids))
                })
        };
        match [find(author)?, find(other)?] {
            [a, b] if a == b => {
                Err(Diagnostic::new(format!("`{author}` is named twice")).help("name two authors"))
            }
            both => Ok(Some(both)),
        }
    }
}

/// Names the flagged pairs among `entries` on standard error.
pub fn warn_of_copies<'a>(kata: &Kata, entries: impl IntoIterator<Item = &'a Entry>) {
    const NAMED: usize = 5;
    let entries: Vec<&Entry> = entries.into_iter().collect();
    let flagged = Comparison::new(kata, &entries).flagged_and(0);
    if flagged.is_empty() {
        return;
    }
    let describe = |pair: &Pair| {
        let [a, b] = pair.entries.map(|index| &entries[index].author);
        format!("{a} and {b} ({})", percent(pair.similarity))
    };
    let groups = groups::among(&flagged);
    let mut pairs = Vec::new();
    for group in &groups {
        let first = &entries[group.members[0]].author;
        pairs.push(format!(
            "{first} and {} others, as a group",
            group.members.len() - 1
        ));
    }
    let lone: Vec<&Pair> = flagged
        .iter()
        .filter(|pair| !groups.iter().any(|group| group.holds(pair)))
        .collect();
    pairs.extend(lone.iter().copied().take(NAMED).map(describe));
    if lone.len() > NAMED {
        pairs.push(format!("and {}", count(lone.len() - NAMED, "more pair")));
    }
    output::warning(format!(
        "some entries are very similar: {}. No rank is changed; see `kata similar {}`",
        pairs.join("; "),
        kata.id
    ));
}

/// Rounded down, so that 100% means all, and no unflagged pair seems to reach the mark.
fn percent(share: f64) -> String {
    format!("{}%", json::rounded(share * 100.0).floor())
}

fn print_json(listed: &[Listed]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        format: u32,
        pairs: Vec<Row<'a>>,
    }
    #[derive(Serialize)]
    struct Row<'a> {
        a: &'a str,
        b: &'a str,
        similarity: f64,
        flagged: bool,
        shared: usize,
        first: Option<&'a str>,
    }
    let rows = listed.iter().map(|listed| Row {
        a: &listed.entrants[0].entry.author,
        b: &listed.entrants[1].entry.author,
        similarity: json::rounded(listed.pair.similarity),
        flagged: listed.pair.is_flagged(),
        shared: listed.pair.shared,
        first: listed.first().map(|entrant| entrant.entry.author.as_str()),
    });
    json::print(&Report {
        format: FORMAT,
        pairs: rows.collect(),
    })
}

/// The pairs within a group are listed only if `every_pair` is asked for.
fn summary(kata: &Kata, entrants: &[Entrant], listed: &[Listed], every_pair: bool) -> Text {
    let groups = groups::among(listed.iter().map(|listed| &listed.pair));
    let entries = entrants.len();
    let flagged = match listed
        .iter()
        .filter(|listed| listed.pair.is_flagged())
        .count()
    {
        0 => "no pair".to_owned(),
        pairs => count(pairs, "pair"),
    };
    let listed: Vec<&Listed> = listed
        .iter()
        .filter(|listed| every_pair || !groups.iter().any(|group| group.holds(&listed.pair)))
        .collect();
    let remark = |listed: &Listed| match listed.pair {
        pair if pair.is_flagged() => Cell::new(Tone::Warning, "flagged"),
        pair if pair.similarity >= FLAGGED_FROM => Cell::new(Tone::Faint, "too short to tell"),
        _ => Cell::plain(""),
    };
    let each =
        |cell: &dyn Fn(&Listed) -> Cell| listed.iter().copied().map(cell).collect::<Vec<_>>();
    let mut table = Table::default();
    table
        .column(
            "Author",
            Kind::Words,
            each(&|listed| Cell::plain(&listed.entrants[0].name)),
        )
        .column(
            "Other",
            Kind::Words,
            each(&|listed| Cell::plain(&listed.entrants[1].name)),
        )
        .column(
            "Similarity",
            Kind::Number,
            each(&|listed| Cell::plain(percent(listed.pair.similarity))),
        )
        .column(
            "Shared pieces",
            Kind::Number,
            each(&|listed| Cell::plain(listed.pair.shared)),
        )
        .column(
            "Sent first",
            Kind::Words,
            each(&|listed| Cell::plain(listed.first().map_or("", |first| &first.name))),
        )
        .column("Note", Kind::Remark, each(&remark));

    let mut text = Text::default();
    text.push(Line::new(Tone::Strong, &kata.id).with(
        Tone::Plain,
        format!(": {entries} entries, {flagged} flagged"),
    ));
    for group in &groups {
        let [least, most] = [group.least, group.most].map(percent);
        let range = if least == most {
            most
        } else {
            format!("{least} to {most}")
        };
        let heading = format!("  A group of {}", group.members.len());
        text.push(
            Line::new(Tone::Warning, heading).with(Tone::Plain, format!(", {range} similar:")),
        );
        for &member in &group.members {
            let Entrant { name, entry, .. } = &entrants[member];
            let id = if names::from_id(&entry.author) == *name
                || name.ends_with(&format!("({})", entry.author))
            {
                String::new()
            } else {
                format!(" ({})", entry.author)
            };
            text.push(Line::plain(format!("    {name}")).with(Tone::Faint, id));
        }
    }
    if !listed.is_empty() {
        text.append(2, table.text());
    }
    if !listed.is_empty() || !groups.is_empty() {
        text.blank();
        text.push(Line::new(
            Tone::Faint,
            format!(
                "To see a pair side by side: kata similar {} AUTHOR OTHER",
                kata.id
            ),
        ));
    }
    text
}

fn evidence(kata: &Kata, comparison: &Comparison, listed: &Listed) -> Result<Text, Diagnostic> {
    // The deadline's zone, as in `kata status`.
    let zone = match &kata.contest {
        Some(contest) => TimeZone::fixed(window::zoned(contest.closes).offset()),
        None => window::local_zone()?,
    };
    let heading = |side: usize| {
        let entrant = listed.entrants[side];
        let first = if first::earlier(listed.sent) == Some(side) {
            " sent first"
        } else {
            ""
        };
        let sent =
            listed.sent[side].map_or("no time is on record for this code".to_owned(), |sent| {
                format!(
                    "sent this code on {}",
                    sent.to_zoned_datetime(zone.clone())
                        .strftime("%a %F %T %:z")
                )
            });
        let name = Line::new(Tone::Strong, &entrant.name).with(Tone::Warning, first);
        Text {
            lines: vec![
                name,
                Line::new(Tone::Faint, entrant.entry.path.to_string_lossy()),
                Line::plain(sent),
            ],
        }
    };
    let width = match io::stdout().is_terminal().then(terminal::size) {
        Some(Ok((columns @ 1.., _))) => usize::from(columns),
        _ => WIDTH_WITHOUT_TERMINAL,
    };
    let (pair, entries) = (listed.pair, listed.entrants.map(|entrant| &entrant.entry));
    let mut text = side_by_side::draw(
        entries,
        [0, 1].map(heading),
        &comparison.shared(pair.entries),
        width,
    );
    text.blank();
    let flag = if pair.is_flagged() {
        "flagged"
    } else {
        "not flagged"
    };
    let score = format!(
        "{} similar, with {}: {flag}.",
        percent(pair.similarity),
        count(pair.shared, "shared piece")
    );
    text.push(Line::new(Tone::Strong, score));
    text.push(Line::new(
        Tone::Faint,
        "Lines with the same letter match. A match is a reason to ask, and no proof.",
    ));
    Ok(text)
}
