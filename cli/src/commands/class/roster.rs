//! `kata roster`.

use std::path::PathBuf;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::{entry, text};

use crate::contest::people::class_list::ClassList;
use crate::contest::people::enrolment::{self, Changes};
use crate::contest::people::roster::{self, Roster, Student};
use crate::contest::ranking::table::{Cell, Kind, Table};
use crate::output;

#[derive(clap::Args)]
pub struct LoadRoster {
    /// The class list, as a spreadsheet, Moodle or Canvas saves it in CSV [default: show the class]
    file: Option<PathBuf>,
}

impl LoadRoster {
    pub fn run(self, root: &Root) -> anyhow::Result<()> {
        let Some(file) = &self.file else {
            let roster = Roster::read(root)?.ok_or_else(no_roster)?;
            return Ok(print(&roster)?);
        };
        let (list, is_first) = (ClassList::read(file)?, !roster::exists(root));
        let changes = enrolment::enrol(root, &list.rows)?;
        print(&changes.roster)?;
        output::line(format!(
            "the class has {}: {} added, {} dropped",
            text::count(changes.roster.enrolled().count(), "student"),
            changes.added.len(),
            changes.dropped.len()
        ))?;
        list.passed_over
            .iter()
            .for_each(|row| output::note(format!("passed over: {row}")));
        tell_of(&changes);
        name_outsiders(root, &changes.roster)?;
        if is_first {
            output::note(format!(
                "only these people may enter, and katas are now private. `kata key --all` gives each a link. \
                 Git ignores {}, so back it up",
                root.shown(&roster::path(root)).display()
            ));
        }
        if file
            .canonicalize()?
            .starts_with(root.path().canonicalize()?)
        {
            output::note(format!(
                "{} is no longer needed: keep it out of git",
                file.display()
            ));
        }
        Ok(())
    }
}

pub fn no_roster() -> Diagnostic {
    Diagnostic::new("this folder has no class list").help("load one with `kata roster FILE`")
}

fn print(roster: &Roster) -> std::io::Result<()> {
    let each = |cell: fn(&Student) -> Option<&String>| -> Vec<Cell> {
        let text = |student| cell(student).cloned().unwrap_or_default();
        roster
            .enrolled()
            .map(|student| Cell::plain(text(student)))
            .collect()
    };
    let mut table = Table::default();
    table
        .column("Id", Kind::Words, each(|student| Some(&student.id)))
        .column(
            "Name",
            Kind::Words,
            each(|student| Some(&student.details.name)),
        )
        .column(
            "E-mail",
            Kind::Words,
            each(|student| student.details.email.as_ref()),
        )
        .column(
            "Student id",
            Kind::Words,
            each(|student| student.details.student_id.as_ref()),
        );
    output::text(&table.text())
}

fn tell_of(changes: &Changes) {
    for gone in &changes.dropped {
        output::note(format!(
            "{} was dropped and can send no more; their entries stay",
            gone.label()
        ));
        for new in changes
            .added
            .iter()
            .filter(|new| new.details.is_namesake_of(&gone.details))
        {
            output::warning(format!(
                "{} is taken for another person than {}. If they are one, load the list again with `{}` \
                 in a column `kata id`",
                new.label(),
                gone.label(),
                gone.id
            ));
        }
    }
    for student in &changes.known_before {
        output::note(format!(
            "{} keeps the entries and any key that this name had; `kata key {}` replaces the key",
            student.label(),
            student.id
        ));
    }
}

fn name_outsiders(root: &Root, roster: &Roster) -> Result<(), Diagnostic> {
    let mut outsiders = Vec::new();
    for kata in root.kata_ids()? {
        for file in entry::find(root, &kata).0 {
            if roster.with_id(&file.author).is_none() && !outsiders.contains(&file.author) {
                outsiders.push(file.author);
            }
        }
    }
    if !outsiders.is_empty() {
        output::note(format!(
            "these have entries and are not on the list, so only their earlier results count: {}. A column `kata id` gives such an id to a student",
            outsiders.join(", ")
        ));
    }
    Ok(())
}
