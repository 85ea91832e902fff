//! The class: the only people who may enter, once the folder has a roster.
//!
//! It is kept in `private/class/`, which git ignores and no command hands out. It is not under
//! `.kata/`, since nothing could work out again which namesake has which id. A mark beside the entries
//! goes wherever they go, so that a copy without the roster is still a class.

use std::path::PathBuf;

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::{layout, name, whole};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::contest::author::Author;
use crate::contest::records;

const MARK: &str =
    "These entries are a class's. This file keeps them private where the class list is missing.\n";

/// What a class list says of a person. Only the name may reach git or a published page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub name: String,
    pub email: Option<String>,
    pub student_id: Option<String>,
    pub login: Option<String>,
    /// The number in the names of the files of a download from Canvas.
    pub canvas_id: Option<String>,
    /// The same for Moodle, which gives another in each assignment.
    pub participant: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// It never changes, and is never given to someone else.
    pub id: String,
    /// False once a newer list lacks them.
    pub is_enrolled: bool,
    #[serde(flatten)]
    pub details: Details,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roster {
    /// With those who were dropped.
    pub students: Vec<Student>,
    /// When the first list was loaded.
    pub began: Option<Timestamp>,
}

pub fn path(root: &Root) -> PathBuf {
    root.path().join(layout::PRIVATE).join("class/roster.json")
}

fn mark_path(root: &Root) -> PathBuf {
    root.submissions_dir().join("_class.txt")
}

/// Whether the folder is a class, even if this copy of it lacks the roster.
pub fn exists(root: &Root) -> bool {
    // A roster that cannot be looked at must not open the class to everyone.
    path(root).try_exists().unwrap_or(true) || mark_path(root).exists()
}

/// Says among the entries that they are a class's.
pub fn mark(root: &Root) -> anyhow::Result<()> {
    let path = mark_path(root);
    if !path.exists() {
        whole::replace(&path, MARK)?;
    }
    Ok(())
}

/// The words of a name, without capitals, accents or punctuation. Namesakes have the same.
pub fn words(name: &str) -> Vec<String> {
    let plain: String = name::fold(name)
        .nfd()
        .filter(|&c| !('\u{300}'..='\u{36f}').contains(&c))
        .collect();
    plain
        .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// `Silva, Ana` as `Ana Silva`. The comma of `Rui Lima, Jr.` turns nothing round.
pub fn first_name_first(name: &str) -> String {
    let is_suffix = |part: &&str| ["jr", "sr", "ii", "iii", "iv"].contains(&&*words(part).concat());
    let parts = name.split(',').map(str::trim);
    let (suffixes, mut parts): (Vec<&str>, Vec<&str>) =
        parts.filter(|part| !part.is_empty()).partition(is_suffix);
    if !parts.is_empty() {
        parts.rotate_left(1);
    }
    parts.extend(suffixes);
    parts.join(" ")
}

/// Whether two addresses or numbers are both given and equal. A spreadsheet drops leading zeros.
pub fn is_same(a: &Option<String>, b: &Option<String>) -> bool {
    let (Some(a), Some(b)) = (a, b) else {
        return false;
    };
    if a.contains('@') {
        return a.eq_ignore_ascii_case(b);
    }
    a.trim_start_matches('0')
        .eq_ignore_ascii_case(b.trim_start_matches('0'))
}

impl Details {
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        words(&self.name) == words(&other.name)
    }
}

impl Student {
    pub fn author(&self) -> Author {
        Author::named(&self.id, &self.details.name)
    }

    /// `Ana_Silva_2 (ana@example.org)`, for the organizer alone.
    pub fn label(&self) -> String {
        let details = &self.details;
        let marks = [&details.email, &details.student_id, &details.login];
        match marks.into_iter().flatten().next() {
            Some(mark) => format!("{} ({mark})", self.id),
            None => self.id.clone(),
        }
    }
}

impl Roster {
    /// `None` if the folder is no class.
    pub fn read(root: &Root) -> Result<Option<Self>, Diagnostic> {
        let roster = Self::stored(root)?;
        if roster.is_none() && exists(root) {
            let error = Diagnostic::new("this folder is a class, and its list is missing");
            return Err(error.in_file(root.shown(&path(root))).help(
                "git does not carry it: copy private/, .kata/ and each kata's private/ from the original folder. \
                 If the list is lost, load it again with `kata roster FILE`",
            ));
        }
        Ok(roster)
    }

    /// `None` also in a class whose roster is missing.
    pub fn stored(root: &Root) -> Result<Option<Self>, Diagnostic> {
        records::read(root, &path(root)).map_err(|error| {
            error.help("restore it from a backup: it alone says which namesake has which id")
        })
    }

    pub fn write(&self, root: &Root) -> anyhow::Result<()> {
        mark(root)?;
        let path = path(root);
        whole::replace(&path.with_file_name(".gitignore"), "*\n")?;
        Ok(whole::replace_secret(&path, records::text(self)?)?)
    }

    pub fn enrolled(&self) -> impl Iterator<Item = &Student> {
        self.students.iter().filter(|student| student.is_enrolled)
    }

    pub fn with_id(&self, id: &str) -> Option<&Student> {
        // Folding every id of a large class is slow, and most are asked for as they are spelled.
        if let Some(student) = self.students.iter().find(|student| student.id == id) {
            return Some(student);
        }
        let folded = name::fold(id);
        self.students
            .iter()
            .find(|student| name::fold(&student.id) == folded)
    }

    pub fn is_enrolled(&self, author: &Author) -> bool {
        self.with_id(author.id())
            .is_some_and(|student| student.is_enrolled)
    }

    /// The name, with a student number or a login where no address tells namesakes apart.
    pub fn name_to_write_to(&self, student: &Student) -> String {
        let details = &student.details;
        let is_namesake =
            |other: &Student| other.id != student.id && other.details.is_namesake_of(details);
        if details.email.is_some() || !self.enrolled().any(is_namesake) {
            return details.name.clone();
        }
        let marks = [&details.student_id, &details.login, &details.canvas_id];
        let mark = marks.into_iter().flatten().next().unwrap_or(&student.id);
        format!("{} ({mark})", details.name)
    }

    /// Those who fit. People who were dropped count only if nobody in the class does.
    pub fn those(&self, fits: impl Fn(&Student) -> bool) -> Vec<&Student> {
        let mut found: Vec<&Student> = self.students.iter().filter(|each| fits(each)).collect();
        if found.iter().any(|student| student.is_enrolled) {
            found.retain(|student| student.is_enrolled);
        }
        found
    }

    /// Everyone who may be meant by a name, an id, an e-mail address, a student number or a login.
    pub fn matching(&self, typed: &str) -> Vec<&Student> {
        let typed = typed.trim();
        let with_id = self.with_id(typed);
        // An id of one word is also a name, which others may have.
        if let Some(student) = with_id.filter(|_| typed.contains('_')) {
            return vec![student];
        }
        let (mark, name) = (Some(typed.to_owned()), words(&first_name_first(typed)));
        self.those(|student| {
            let details = &student.details;
            let marks = [&details.email, &details.student_id, &details.login];
            with_id == Some(student)
                || marks.into_iter().any(|own| is_same(own, &mark))
                || words(&details.name) == name
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_last_name_before_a_comma_goes_last() {
        for (written, name) in [
            ("da Silva, Ana Maria", "Ana Maria da Silva"),
            ("Rui Lima, Jr.", "Rui Lima Jr."),
            ("Lima, Rui, Jr.", "Rui Lima Jr."),
            ("Ana", "Ana"),
            (",", ""),
        ] {
            assert_eq!(first_name_first(written), name);
        }
    }
}
