//! Which katas contestants may be given, by `kata serve`, `kata handout` or `kata publish`.
//!
//! In a folder with no contest, every kata but the drafts is offered. Once any kata has a `[contest]`, the others may
//! be next week's, so a kata is offered only with a `[contest]` of its own or `practice = true`. An offered kata
//! still waits for its dates: see [`super::window`].

use std::fmt;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, layout};
use toml_edit::{Document, Item};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offered {
    /// In natural order.
    pub ids: Vec<String>,
    pub withheld: Vec<Withheld>,
    /// Whether any kata of the folder has a `[contest]`.
    pub has_contest: bool,
}

/// A kata that is not offered. As text, it is a sentence that says why, and how to offer it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withheld {
    pub id: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Draft,
    /// Another kata has a `[contest]`, and this one has neither that nor `practice = true`.
    NotOpened,
}

/// Sorts the katas of the folder. It reads only each kata.toml, so a kata need not load.
pub fn katas(root: &Root) -> Result<Offered, Diagnostic> {
    let mut marked = Vec::new();
    for id in root.kata_ids()? {
        marked.push((Marks::read(root, &id), id));
    }
    let has_contest = marked.iter().any(|(marks, _)| marks.contest);
    let mut offered = Offered { has_contest, ..Offered::default() };
    for (marks, id) in marked {
        if marks.draft {
            offered.withheld.push(Withheld { id, reason: Reason::Draft });
        } else if has_contest && !marks.contest && !marks.practice {
            offered.withheld.push(Withheld { id, reason: Reason::NotOpened });
        } else {
            offered.ids.push(id);
        }
    }
    Ok(offered)
}

impl Offered {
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
        match self.reason {
            Reason::Draft => format!("withheld `{}`, which is a draft", self.id),
            Reason::NotOpened => format!("withheld `{}`, which you have not opened", self.id),
        }
    }

    pub fn way_to_offer(&self) -> String {
        format!("offer it with `kata open {0}`, or with no deadline: `kata open {0} --practice`", self.id)
    }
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
    contest: bool,
}

impl Marks {
    fn read(root: &Root, id: &str) -> Self {
        let path = root.kata_dir(id).join(layout::SETTINGS);
        let text = file::decode_source(file::read_bounded(&path, &path, 32 << 20).unwrap_or_default());
        let Ok(settings) = Document::parse(&text) else { return Self::line_by_line(&text) };
        let is_set = |key| settings.get(key).and_then(Item::as_bool) == Some(true);
        Self { draft: is_set("draft"), practice: is_set("practice"), contest: settings.contains_key("contest") }
    }

    /// A slip in the middle of an edit must neither give a kata away nor take one from a running server.
    fn line_by_line(text: &str) -> Self {
        let lines: Vec<String> = text.lines().map(|line| line.replace([' ', '\t', '"', '\''], "")).collect();
        let has = |start: &str| lines.iter().any(|line| line.starts_with(start));
        let contest = has("[contest") || has("contest=") || has("contest.");
        Self { draft: has("draft=true"), practice: has("practice=true"), contest }
    }
}
