//! Brings the roster up to a class list, so that everyone keeps their id.

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;

use super::class_list::Row;
use super::keys::People;
use super::names;
use super::roster::{self, Details, Roster, Student, is_same};
use crate::contest::author::{Author, MAX_CHARS};
use crate::contest::records;

#[derive(Default)]
pub struct Changes {
    pub roster: Roster,
    pub added: Vec<Student>,
    pub dropped: Vec<Student>,
    /// Those of `added` who had a key or entries under their name already.
    pub known_before: Vec<Student>,
}

pub fn enrol(root: &Root, rows: &[Row]) -> anyhow::Result<Changes> {
    let _lock = records::IntakeLock::acquire_alone(root)?;
    let old = Roster::stored(root)?.unwrap_or_default();
    let places = recognize(&old, rows);
    let mut changes = Changes {
        roster: old.clone(),
        ..Changes::default()
    };
    for (index, student) in changes.roster.students.iter_mut().enumerate() {
        if student.is_enrolled && !places.contains(&Some(index)) {
            student.is_enrolled = false;
            changes.dropped.push(student.clone());
        }
    }
    let all_words: Vec<_> = rows
        .iter()
        .map(|row| roster::words(&row.details.name))
        .collect();
    let people = People::new(root);
    for ((row, place), words) in rows.iter().zip(places).zip(&all_words) {
        let Some(index) = place else {
            let has_namesake = all_words.iter().filter(|other| *other == words).count() > 1;
            changes.add(&people, row, has_namesake)?;
            continue;
        };
        let student = &mut changes.roster.students[index];
        student.details = updated(&student.details, &row.details);
        if !student.is_enrolled {
            student.is_enrolled = true;
            changes.added.push(student.clone());
        }
    }
    changes.roster.began.get_or_insert_with(Timestamp::now);
    changes.roster.write(root)?;
    for Student { id, details, .. } in changes.roster.enrolled() {
        if names::shown(root, id).ok().as_ref() != Some(&details.name) {
            names::store(root, id, &details.name)?;
        }
    }
    Ok(changes)
}

/// What the new list does not say stays, since each export has other columns.
fn updated(old: &Details, new: &Details) -> Details {
    let (old, new) = (old.clone(), new.clone());
    Details {
        name: new.name,
        email: new.email.or(old.email),
        student_id: new.student_id.or(old.student_id),
        login: new.login.or(old.login),
        canvas_id: new.canvas_id.or(old.canvas_id),
        participant: new.participant.or(old.participant),
    }
}

fn differ(a: &Option<String>, b: &Option<String>) -> bool {
    a.is_some() && b.is_some() && !is_same(a, b)
}

/// Whether they have one name, and no address or number tells them apart.
fn may_be_one_person(a: &Details, b: &Details) -> bool {
    !differ(&a.email, &b.email)
        && !differ(&a.student_id, &b.student_id)
        && !differ(&a.canvas_id, &b.canvas_id)
        && a.is_namesake_of(b)
}

/// Says whether a row is this student's.
type Sign<'a> = &'a dyn Fn(&Student, &Row) -> bool;

/// For each row, its person's index in the old roster. The surest signs are tried first.
fn recognize(old: &Roster, rows: &[Row]) -> Vec<Option<usize>> {
    let shares_number = |a: &Details, b: &Details| {
        is_same(&a.student_id, &b.student_id) || is_same(&a.participant, &b.participant)
    };
    let signs: [Sign; 5] = [
        &|student, row| {
            row.author_id
                .as_ref()
                .is_some_and(|id| name::fold(id) == name::fold(&student.id))
        },
        &|Student { details: a, .. }, Row { details: b, .. }| {
            is_same(&a.email, &b.email)
                || is_same(&a.login, &b.login)
                || is_same(&a.canvas_id, &b.canvas_id)
        },
        &|Student { details: a, .. }, Row { details: b, .. }| {
            shares_number(a, b) && a.is_namesake_of(b)
        },
        &|student, row| may_be_one_person(&student.details, &row.details),
        // A corrected name. The number alone is not enough, since it may merely count the rows.
        &|Student { details: a, .. }, Row { details: b, .. }| {
            shares_number(a, b)
                && strsim::jaro_winkler(&name::fold(&a.name), &name::fold(&b.name)) > 0.85
                && !rows.iter().any(|row| row.details.is_namesake_of(a))
        },
    ];
    let mut places = vec![None; rows.len()];
    let mut is_free = vec![true; old.students.len()];
    for sign in signs {
        for is_enrolled in [true, false] {
            let mut pairs = Vec::new();
            for (at, row) in rows
                .iter()
                .enumerate()
                .filter(|(at, _)| places[*at].is_none())
            {
                for (index, student) in old.students.iter().enumerate() {
                    if is_free[index] && student.is_enrolled == is_enrolled && sign(student, row) {
                        pairs.push((at, index));
                    }
                }
            }
            for &(at, index) in &pairs {
                // A sign that fits two people says nothing.
                if pairs
                    .iter()
                    .filter(|pair| pair.0 == at || pair.1 == index)
                    .count()
                    == 1
                {
                    (places[at], is_free[index]) = (Some(index), false);
                }
            }
        }
    }
    places
}

/// Fails if the list cannot say which of the roster's namesakes a row is.
fn refuse_doubt(changes: &Changes, row: &Row) -> Result<(), Diagnostic> {
    let new = &row.details;
    let choices: Vec<String> = changes
        .dropped
        .iter()
        .filter(|student| may_be_one_person(&student.details, new))
        .map(Student::label)
        .collect();
    if choices.is_empty() || row.author_id.is_some() {
        return Ok(());
    }
    Err(Diagnostic::new(format!(
        "`{}`, on line {}, may or may not be {}",
        new.name,
        row.line,
        choices.join(" or ")
    ))
    .help("add a column `kata id`, with that id in the row of the person who has it"))
}

impl Changes {
    fn add(&mut self, people: &People, row: &Row, has_namesake: bool) -> anyhow::Result<()> {
        refuse_doubt(self, row)?;
        // Room is left for a number.
        let short: String = row.details.name.chars().take(MAX_CHARS - 6).collect();
        let base = name::to_id(&short).unwrap_or_else(|| "student".to_owned());
        let base = base.trim_end_matches('_');
        let wanted = match &row.author_id {
            Some(id) => Some(Author::from_argument(id)?),
            // The plain id would pass for the name of either.
            None if has_namesake => None,
            None => Author::parse(base).ok(),
        };
        let mut id = None;
        let mut is_known = false;
        if let Some(wanted) = wanted {
            let known = people.find(&wanted)?;
            let author = known.clone().unwrap_or(wanted);
            if self.roster.with_id(author.id()).is_none() {
                (id, is_known) = (Some(author.id().to_owned()), known.is_some());
            }
        }
        let student = Student {
            id: match id {
                Some(id) => id,
                None => self.numbered(people, base)?,
            },
            is_enrolled: true,
            details: row.details.clone(),
        };
        if is_known {
            self.known_before.push(student.clone());
        }
        self.added.push(student.clone());
        self.roster.students.push(student);
        Ok(())
    }

    fn numbered(&self, people: &People, base: &str) -> Result<String, Diagnostic> {
        let mut number = if self.roster.with_id(base).is_some() {
            2
        } else {
            1
        };
        loop {
            let id = format!("{base}_{number}");
            if self.roster.with_id(&id).is_none() && people.find(&Author::with_id(&id))?.is_none() {
                return Ok(id);
            }
            number += 1;
        }
    }
}
