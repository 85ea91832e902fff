//! `kata add`.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;

use crate::commands::contestant::list;
use crate::commands::global::Global;
use crate::commands::new;
use crate::staged_folder::StagedFolder;
use crate::{output, shelf};

#[derive(clap::Args)]
pub struct Add {
    /// A kata of the shelf [default: list them]
    kata: Option<String>,
}

impl Add {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        match self.kata {
            Some(name) => add(&global.root()?, &name),
            None => show_shelf(),
        }
    }
}

fn add(root: &Root, name: &str) -> anyhow::Result<()> {
    let shelved = shelf::find(name).ok_or_else(|| {
        Diagnostic::new(format!("the shelf has no kata `{name}`"))
            .help(name::suggest(name, &shelf::ids()))
    })?;
    let id = shelved.id;
    new::write_kata(root, id, shelved.files)?;
    output::line(format!(
        "wrote katas/{id}/\n  \
           to read it:      kata show {id}\n  \
           to solve it:     kata start {id} YOUR_NAME\n  \
           for a dojo:      kata dojo start {id} --people A,B,C\n  \
           for a contest:   kata open {id}"
    ))?;
    new::tell_if_draft(root, id)
}

/// Only a folder loads as a kata, so the shelf is laid out in a temporary one.
fn show_shelf() -> anyhow::Result<()> {
    let temporary = tempfile::tempdir()?;
    let folder = StagedFolder::inside(temporary.path())?;
    let root = Root::at(folder.path());
    let mut rows = Vec::new();
    for shelved in shelf::KATAS {
        for (file, content) in shelved.files {
            folder.write(format!("katas/{}/{file}", shelved.id), content)?;
        }
        rows.push(list::cells(&Kata::load(&root, shelved.id)?));
    }
    output::text(&list::table(&rows))?;
    output::note("to copy one into your contest: kata add KATA");
    Ok(())
}
