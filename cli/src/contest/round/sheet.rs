//! What was sent in a round: each kata's versions with their marks, and the teams that they make.

use std::collections::BTreeMap;

use jiff::Timestamp;
use kata_judge::internals::entry::EntryFile;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;

use super::rule::{Attempt, Mark, Team};
use super::schedule::Schedule;
use crate::contest::history;
use crate::contest::offer::window::{Arrival, Window};
use crate::contest::people::names;
use crate::contest::ranking::class::Class;

/// Who has a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    /// Those who sent a version. A public board must not give away the class list.
    Senders,
    /// The rest of the class too, for the organizer.
    Everyone,
}

#[derive(Clone, Debug)]
pub struct Version {
    pub file: EntryFile,
    pub sent: Timestamp,
    pub mark: Option<Mark>,
}

/// Those that came in their author's window, without marks. Each author's are oldest first.
pub fn versions(kata: &Kata) -> anyhow::Result<Vec<Version>> {
    let (root, mut versions) = (&kata.root, Vec::new());
    for (author, folder) in root.list(&history::dir(root, &kata.id))? {
        if !folder.is_dir() {
            continue;
        }
        let Some(window) = Window::of(kata, &author)? else {
            continue;
        };
        for version in history::versions(root, &kata.id, &author)? {
            if window.arrival(version.sent) == Arrival::InTime {
                versions.push(Version {
                    file: EntryFile {
                        author: author.clone(),
                        language: version.language,
                        path: version.path,
                    },
                    sent: version.sent,
                    mark: None,
                });
            }
        }
    }
    Ok(versions)
}

/// In alphabetical order. In a class, only those who are in it today are teams.
pub fn teams(
    root: &Root,
    schedule: &Schedule,
    by_kata: &[&[Version]],
    listed: Listed,
) -> anyhow::Result<Vec<Team>> {
    let (class, mut teams) = (Class::read(root)?, BTreeMap::new());
    let team = |id: &str| {
        let name = names::shown(root, id)?;
        anyhow::Ok(Team {
            id: id.to_owned(),
            name: match &class {
                Some(class) => class.label(id, &name),
                None => name,
            },
            attempts: Vec::new(),
        })
    };
    for student in class.iter().flat_map(Class::enrolled) {
        teams.insert(name::fold(&student.id), team(&student.id)?);
    }
    for (kata, versions) in by_kata.iter().enumerate() {
        for version in *versions {
            let folded = name::fold(&version.file.author);
            if class.is_none() && !teams.contains_key(&folded) {
                teams.insert(folded.clone(), team(&version.file.author)?);
            }
            if let Some(team) = teams.get_mut(&folded) {
                team.attempts.push(Attempt {
                    kata,
                    time: version.sent.duration_since(schedule.opens.timestamp()),
                    mark: version.mark,
                });
            }
        }
    }
    if listed == Listed::Senders {
        teams.retain(|_, team| !team.attempts.is_empty());
    }
    let mut teams: Vec<Team> = teams.into_values().collect();
    teams.sort_by(|a, b| names::order(&a.name, &b.name));
    Ok(teams)
}
