//! Which katas contestants may be given, by `kata serve`, `kata handout` or `kata publish`.
//!
//! In a folder with no contest, every kata but the drafts is offered. Once any kata has a `[contest]`, the others may
//! be next week's, so a kata is offered only with a `[contest]` of its own or `practice = true`. An offered kata
//! still waits for its dates: see [`super::window`]. A kata.toml so damaged that it may hide a `[contest]` counts as one.

use std::{fmt, io};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, layout};
use toml_edit::{Document, Item};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offered {
    /// In natural order.
    pub ids: Vec<String>,
    pub withheld: Vec<Withheld>,
    /// The katas that have a `[contest]`.
    pub contests: Vec<String>,
}

/// A kata that is not offered. As text, it is a sentence that says why, and how to offer it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withheld {
    pub id: String,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Draft,
    /// Another kata has a `[contest]`, and this one has neither that nor `practice = true`.
    NotOpened,
    /// The same, where the only `[contest]` would be in the damaged kata.toml of the kata with this id.
    BesideDamaged(String),
}

/// Sorts the katas of the folder. It reads only each kata.toml, so a kata need not load.
pub fn katas(root: &Root) -> Result<Offered, Diagnostic> {
    let mut marked = Vec::new();
    for id in root.kata_ids()? {
        marked.push((Marks::read(root, &id), id));
    }
    let (mut offered, mut damaged) = (Offered::default(), None);
    for (marks, id) in &marked {
        match marks.contest {
            ContestMark::Present => offered.contests.push(id.clone()),
            ContestMark::Damaged => damaged = Some(id.clone()),
            ContestMark::Absent => {}
        }
    }
    for (marks, id) in marked {
        let reason = if marks.draft {
            Some(Reason::Draft)
        } else if marks.practice || marks.contest == ContestMark::Present {
            None
        } else if offered.has_contest() {
            Some(Reason::NotOpened)
        } else if marks.contest == ContestMark::Damaged {
            // It does not load, and the command that tries it says why.
            None
        } else {
            damaged.clone().map(Reason::BesideDamaged)
        };
        match reason {
            Some(reason) => offered.withheld.push(Withheld { id, reason }),
            None => offered.ids.push(id),
        }
    }
    Ok(offered)
}

/// Whether kata.toml says `draft = true`, even if it does not parse.
pub fn is_draft(root: &Root, id: &str) -> bool {
    Marks::read(root, id).draft
}

impl Offered {
    pub fn has_contest(&self) -> bool {
        !self.contests.is_empty()
    }

    pub fn why_withheld(&self, id: &str) -> Option<&Withheld> {
        self.withheld.iter().find(|withheld| withheld.id == id)
    }
}

impl Withheld {
    /// The error of a command that was asked for this kata by name.
    pub fn refusal(&self) -> Diagnostic {
        Diagnostic::new(self.what()).help(self.way_to_offer())
    }

    fn what(&self) -> String {
        match &self.reason {
            Reason::Draft => format!("withheld `{}`, which is a draft", self.id),
            Reason::NotOpened => format!("withheld `{}`, which you have not opened", self.id),
            Reason::BesideDamaged(damaged) => {
                format!(
                    "withheld `{}`, since the damaged kata.toml of `{damaged}` may be meant to have a [contest]",
                    self.id
                )
            }
        }
    }

    pub fn way_to_offer(&self) -> String {
        if let Reason::BesideDamaged(damaged) = &self.reason {
            return format!(
                "mend katas/{damaged}/kata.toml; see what is wrong with `kata check {damaged}`"
            );
        }
        format!(
            "offer it with `kata open {0}`, or with no deadline: `kata open {0} --practice`",
            self.id
        )
    }
}

/// One sentence for all the katas that are withheld for the same reason. An import can bring hundreds.
pub fn sentences<'a>(withheld: impl IntoIterator<Item = &'a Withheld>) -> Vec<String> {
    let mut withheld: Vec<&Withheld> = withheld.into_iter().collect();
    withheld.sort_by_key(|kata| &kata.reason);
    let sentence = |katas: &[&Withheld]| {
        let ids: Vec<&str> = katas.iter().map(|kata| kata.id.as_str()).collect();
        let (first, ids) = (katas[0], ids.join("`, `"));
        let way =
            "offer one with `kata open KATA`, or with no deadline: `kata open KATA --practice`";
        match &first.reason {
            _ if katas.len() == 1 => first.to_string(),
            Reason::Draft => format!("withheld `{ids}`, which are drafts; {way}"),
            Reason::NotOpened => format!("withheld `{ids}`, which you have not opened; {way}"),
            Reason::BesideDamaged(_) => Withheld {
                id: ids,
                ..first.clone()
            }
            .to_string(),
        }
    };
    withheld
        .chunk_by(|a, b| a.reason == b.reason)
        .map(sentence)
        .collect()
}

impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.what(), self.way_to_offer())
    }
}

/// What a kata.toml says of who may see the kata.
struct Marks {
    draft: bool,
    practice: bool,
    contest: ContestMark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ContestMark {
    Present,
    Absent,
    /// The file is empty or cannot be read, or has what looks like a mistyped `[contest]`.
    Damaged,
}

impl Marks {
    fn read(root: &Root, id: &str) -> Self {
        let path = root.kata_dir(id).join(layout::SETTINGS);
        if path
            .symlink_metadata()
            .is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
        {
            return Self {
                draft: false,
                practice: false,
                contest: ContestMark::Absent,
            };
        }
        let text =
            file::decode_source(file::read_bounded(&path, &path, 32 << 20).unwrap_or_default());
        let Ok(settings) = Document::parse(&text) else {
            return Self::line_by_line(&text);
        };
        let is_set = |key| settings.get(key).and_then(Item::as_bool) == Some(true);
        let is_stray = |(key, item): (&str, &Item)| {
            is_like_contest(key)
                || key == "opens"
                || item.get("opens").is_some_and(Item::is_datetime)
        };
        let contest = if settings.contains_key("contest") {
            ContestMark::Present
        } else if settings.is_empty() || settings.iter().any(is_stray) {
            ContestMark::Damaged
        } else {
            ContestMark::Absent
        };
        Self {
            draft: is_set("draft"),
            practice: is_set("practice"),
            contest,
        }
    }

    /// A slip in the middle of an edit must neither give a kata away nor take one from a running server.
    fn line_by_line(text: &str) -> Self {
        let lines: Vec<String> = text
            .lines()
            .map(|line| line.replace([' ', '\t', '"', '\''], ""))
            .collect();
        let has = |start: &str| lines.iter().any(|line| line.starts_with(start));
        let contest = if has("[contest") || has("contest=") || has("contest.") {
            ContestMark::Present
        } else if has("opens=") {
            ContestMark::Damaged
        } else {
            ContestMark::Absent
        };
        Self {
            draft: has("draft=true"),
            practice: has("practice=true"),
            contest,
        }
    }
}

fn is_like_contest(key: &str) -> bool {
    key.len() < 16 && strsim::damerau_levenshtein(&key.to_lowercase(), "contest") <= 2
}
