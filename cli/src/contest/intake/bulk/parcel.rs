//! One person's files: whose they are, and what that person called them.

use indexmap::IndexMap;

use super::download::Item;
use super::worksheet::Worksheet;
use crate::contest::author::Author;
use crate::contest::people::keys::People;
use crate::contest::people::roster::{self, Details, Roster, Student};

/// What a file's path says of its sender.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Label {
    /// `Ana Silva_1234_assignsubmission_file`, as a folder or as the start of a file's name.
    Moodle {
        name: String,
        participant: String,
    },
    /// `silvaana_LATE_1234_5678_main.py`, with the user's number and then the file's.
    Canvas {
        name: String,
        user: String,
        is_late: bool,
    },
    Folder(String),
    /// A file in nobody's folder, by its name without the extension.
    Loose(String),
}

pub struct Parcel {
    pub label: Label,
    pub items: Vec<Item>,
    /// How many folders of each path are above everyone's files.
    depth: usize,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Label {
    fn of_moodle(part: &str) -> Option<Self> {
        let (sender, _) = part.split_once("_assignsubmission_")?;
        let (name, participant) = sender.trim_end_matches('_').rsplit_once('_')?;
        is_number(participant).then(|| Self::Moodle {
            name: name.to_owned(),
            participant: participant.to_owned(),
        })
    }

    fn of_canvas(file: &str) -> Option<Self> {
        let words: Vec<&str> = file.split('_').collect();
        let at = 1 + words[1..].windows(2).position(|pair| {
            is_number(pair[0])
                && (is_number(pair[1]) || ["text.html", "link.html"].contains(&pair[1]))
        })?;
        let is_late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
        Some(Self::Canvas {
            name: words[..at - usize::from(is_late)].join("_"),
            user: words[at].to_owned(),
            is_late,
        })
    }

    pub fn is_test_student(&self) -> bool {
        let Self::Canvas { name, .. } = self else {
            return false;
        };
        let letters = roster::words(name).concat();
        let names = [
            "studenttest",
            "teststudent",
            "testealunode",
            "alunodeteste",
            "testealuno",
            "alunoteste",
        ];
        names.contains(&letters.as_str())
    }

    /// `parts` is not empty. Only the first is read, since a student chooses the others.
    fn of(parts: &[&str]) -> Self {
        let top = parts[0];
        if let Some(label) = Self::of_moodle(top) {
            return label;
        }
        if parts.len() > 1 {
            return Self::Folder(top.to_owned());
        }
        let stem = top.rsplit_once('.').map_or(top, |(stem, _)| stem);
        Self::of_canvas(top).unwrap_or(Self::Loose(stem.to_owned()))
    }
}

/// Whether everything is in one folder that is no person's, as when a folder was zipped.
fn is_wrapped(items: &[Item], is_zip: bool, roster: Option<&Roster>) -> bool {
    let Some((top, _)) = items[0].path.split_once('/') else {
        return false;
    };
    let mut labels = Vec::new();
    for item in items {
        match item.path.split('/').collect::<Vec<_>>()[..] {
            [first, ref rest @ ..] if first == top && !rest.is_empty() => {
                labels.push(Label::of(rest))
            }
            _ => return false,
        }
    }
    if Label::of_moodle(top).is_some() {
        return false;
    }
    if let Some(roster) = roster {
        return is_zip && in_folder(roster, top).is_empty();
    }
    is_zip && !labels.iter().any(|label| matches!(label, Label::Loose(_)))
}

/// `items` is not empty.
pub fn sort(items: Vec<Item>, is_zip: bool, roster: Option<&Roster>) -> Vec<Parcel> {
    let depth = usize::from(is_wrapped(&items, is_zip, roster));
    let mut sorted: IndexMap<Label, Vec<Item>> = IndexMap::new();
    for item in items {
        let parts: Vec<&str> = item.path.split('/').skip(depth).collect();
        sorted.entry(Label::of(&parts)).or_default().push(item);
    }
    sorted
        .into_iter()
        .map(|(label, items)| Parcel {
            label,
            items,
            depth,
        })
        .collect()
}

/// A folder is named for its person, after the assignment's name if it is a clone from a classroom.
fn in_folder<'a>(roster: &'a Roster, folder: &str) -> Vec<&'a Student> {
    let found = roster.matching(folder);
    if !found.is_empty() {
        return found;
    }
    let folder = folder.to_lowercase();
    roster.those(|student| {
        let marks = [student.details.login.as_ref(), Some(&student.id)];
        marks
            .into_iter()
            .flatten()
            .any(|mark| folder.ends_with(&format!("-{}", mark.to_lowercase())))
    })
}

/// Canvas puts the last name first and drops the spaces, and Moodle may be set to either order.
fn by_letters<'a>(roster: &'a Roster, name: &str) -> Vec<&'a Student> {
    let letters = roster::words(name).concat();
    roster.those(|student| {
        let words = roster::words(&student.details.name);
        (0..words.len()).any(|at| [&words[at..], &words[..at]].concat().concat() == letters)
    })
}

fn moodle_students<'a>(
    roster: &'a Roster,
    name: &str,
    participant: &str,
    worksheet: Option<&Worksheet>,
) -> Vec<&'a Student> {
    let mut named = by_letters(roster, name);
    if let Some(worksheet) = worksheet
        && let Some(listed) = worksheet.person(participant)
    {
        let is_row_of = |row: &Details, student: &Student| {
            roster::is_same(&row.email, &student.details.email)
                || roster::is_same(&row.student_id, &student.details.student_id)
        };
        let sure = roster.those(|student| is_row_of(listed, student));
        if !sure.is_empty() {
            return sure;
        }
        // Whoever has another row of the worksheet is only a namesake.
        named.retain(|student| !worksheet.people().any(|row| is_row_of(row, student)));
        return named;
    }
    // The class list's number may be of another kind, so it only tells namesakes apart.
    let has_number =
        |student: &&Student| student.details.participant.as_deref() == Some(participant);
    if named.iter().any(has_number) {
        named.retain(has_number);
    }
    named
}

/// `util-2.py` as `util.py`. Canvas adds the number to a name that the person has sent before.
fn without_copy_number(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (stem, number) = stem.rsplit_once('-')?;
    is_number(number).then(|| format!("{stem}.{extension}"))
}

/// Whether the code imports or includes a file by this name, with or without its extension.
fn names_file(code: &Item, name: &str) -> bool {
    let (Ok(bytes), Some((stem, _))) = (&code.bytes, name.rsplit_once('.')) else {
        return false;
    };
    let text = String::from_utf8_lossy(bytes);
    text.match_indices(stem)
        .any(|(at, _)| text[at + stem.len()..].starts_with(['.', '"', '\'']))
}

impl Parcel {
    /// The path that its sender gave an item, without what the download has added.
    pub fn path_as_sent(&self, item: &Item) -> String {
        let path = self.path_after_label(item);
        if let Label::Canvas { .. } = self.label
            && let Some(plain) = without_copy_number(path)
        {
            let needs_number = |other: &Item| {
                let name = self.path_after_label(other);
                let is_twin = name == plain || without_copy_number(name).as_ref() == Some(&plain);
                name != path && (is_twin || names_file(other, path))
            };
            if !self.items.iter().any(needs_number) {
                return plain;
            }
        }
        path.to_owned()
    }

    fn path_after_label<'a>(&self, item: &'a Item) -> &'a str {
        let path = item.path.splitn(self.depth + 1, '/').last().unwrap_or("");
        let rest = match &self.label {
            Label::Moodle { .. } => path
                .split_once("_assignsubmission_file")
                .map(|(_, rest)| rest.strip_prefix('_').unwrap_or(rest)),
            Label::Canvas { user, .. } => path
                .split_once(&format!("_{user}_"))
                .and_then(|(_, rest)| Some(rest.split_once('_')?.1)),
            Label::Folder(name) => path.strip_prefix(name),
            Label::Loose(_) => None,
        };
        rest.unwrap_or(path).trim_start_matches('/')
    }

    /// Or why it cannot be told.
    pub fn owner(
        &self,
        people: &People,
        roster: Option<&Roster>,
        worksheet: Option<&Worksheet>,
    ) -> Result<Author, String> {
        let Some(roster) = roster else {
            return match &self.label {
                Label::Loose(_) => Err("it is in nobody's folder".to_owned()),
                Label::Moodle { name, .. } | Label::Canvas { name, .. } | Label::Folder(name) => {
                    let name = Author::parse(name).map_err(|refusal| refusal.to_string())?;
                    people.meant(None, &name).map_err(|error| error.to_string())
                }
            };
        };
        match self.label.students(roster, worksheet)[..] {
            [student] => Ok(student.author()),
            [] => Err("it is from nobody on the class list".to_owned()),
            ref several => {
                let choices: Vec<String> = several.iter().map(|student| student.label()).collect();
                let fix = match self.label {
                    Label::Moodle { .. } => {
                        "add --worksheet with this assignment's grading worksheet"
                    }
                    Label::Canvas { .. } => {
                        "load Canvas's export of the gradebook with `kata roster`"
                    }
                    Label::Folder(_) | Label::Loose(_) => "name it by the id or the e-mail address",
                };
                Err(format!("it may be from {}: {fix}", choices.join(" or ")))
            }
        }
    }
}

impl Label {
    fn students<'a>(&self, roster: &'a Roster, worksheet: Option<&Worksheet>) -> Vec<&'a Student> {
        match self {
            Self::Folder(name) | Self::Loose(name) => in_folder(roster, name),
            Self::Moodle { name, participant } => {
                moodle_students(roster, name, participant, worksheet)
            }
            Self::Canvas { name, user, .. } => {
                let sure = roster.those(|student| student.details.canvas_id.as_ref() == Some(user));
                if !sure.is_empty() {
                    return sure;
                }
                let mut named = by_letters(roster, name);
                // Whoever has another number is only a namesake.
                named.retain(|student| student.details.canvas_id.is_none());
                named
            }
        }
    }
}
