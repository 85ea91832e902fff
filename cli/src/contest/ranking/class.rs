//! The class, as a ranking needs it. No ranking holds any of it but labels, so no page can show an address or a number.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;

use crate::contest::offer::window::Window;
use crate::contest::people::names;
use crate::contest::people::roster::{self, Roster, Student};

pub struct Class {
    /// By folded id, with those who were dropped.
    students: HashMap<String, Student>,
    /// The words of each name that several people have.
    shared_names: HashSet<Vec<String>>,
    began: Option<Timestamp>,
}

impl Class {
    /// `None` without a roster.
    pub fn read(root: &Root) -> Result<Option<Self>, Diagnostic> {
        let Some(roster) = Roster::read(root)? else {
            return Ok(None);
        };
        let (mut students, mut seen, mut shared_names) =
            (HashMap::new(), HashSet::new(), HashSet::new());
        for student in roster.students {
            let words = roster::words(&student.details.name);
            if !seen.insert(words.clone()) {
                shared_names.insert(words);
            }
            students.insert(name::fold(&student.id), student);
        }
        Ok(Some(Self {
            students,
            shared_names,
            began: roster.began,
        }))
    }

    pub fn student(&self, id: &str) -> Option<&Student> {
        self.students.get(&name::fold(id))
    }

    /// In no order.
    pub fn enrolled(&self) -> impl Iterator<Item = &Student> {
        self.students.values().filter(|student| student.is_enrolled)
    }

    /// Whether an entry is by someone who was never in the class, and is no result from before the class began.
    pub fn shuts_out(&self, kata: &Kata, author: &str, sent: Option<Timestamp>) -> bool {
        let (None, Some(began)) = (self.student(author), self.began) else {
            return false;
        };
        match Window::common(kata) {
            Some(window) => window.closes.timestamp() > began,
            // An outsider can send nothing to a class, so what was sent came before it.
            None => sent.is_none(),
        }
    }

    /// `Bia Reis`, or `Ana Silva (Ana_Silva_2)` for someone who has a namesake.
    pub fn label(&self, id: &str, name: &str) -> String {
        if self.shared_names.contains(&roster::words(name)) {
            format!("{name} ({id})")
        } else {
            name.to_owned()
        }
    }

    /// Those in the class whose ids are not among `present`, in alphabetical order.
    pub fn absent<'a>(&self, present: impl Iterator<Item = &'a String>) -> Vec<&Student> {
        let present: HashSet<String> = present.map(|id| name::fold(id)).collect();
        let mut absent = Vec::new();
        for (folded, student) in &self.students {
            if student.is_enrolled && !present.contains(folded) {
                absent.push(student);
            }
        }
        absent.sort_by(|a, b| {
            names::order(&a.details.name, &b.details.name).then_with(|| a.id.cmp(&b.id))
        });
        absent
    }
}
