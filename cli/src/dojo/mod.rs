//! Hosting a coding dojo.

mod controls;
mod evening;
mod event;
mod folder;
mod grader;
mod host;
mod log;
mod report;
mod schedule;
mod screen;
mod start;
mod steps;
mod terminal;
#[cfg(test)]
mod tests;
mod turns;

use jiff::Timestamp;
use kata_judge::root::{Root, setting};

pub use report::Post;

use self::folder::Folder;
use crate::intake::window::{self, Phase};
use crate::site::Locale;
use crate::status::Status;
use crate::{Global, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Host a coding dojo, and write it up
    #[command(subcommand)]
    Dojo(Dojo),
}

#[derive(clap::Subcommand)]
pub enum Dojo {
    /// Put the evening on the screen, or resume it
    Start(start::Start),
    /// Write an evening's post, in Markdown and HTML
    Report(report::Report),
    /// Print the dates of the coming dojos
    Next(schedule::Next),
}

impl Command {
    pub fn run(self, global: &Global) -> anyhow::Result<Status> {
        let Self::Dojo(command) = self;
        match command {
            Dojo::Start(start) => start.run(&global.root()?),
            Dojo::Report(report) => report.run(&global.root()?),
            // A calendar needs no contest, but one that was named has to exist.
            Dojo::Next(next) if global.root.is_none() && setting("KATA_ROOT").is_none() => {
                next.run(global.root().ok().as_ref())
            }
            Dojo::Next(next) => next.run(Some(&global.root()?)),
        }
    }
}

/// The post of each dojo that may be published, newest first.
pub fn posts(root: &Root, locale: Locale) -> anyhow::Result<Vec<Post>> {
    let mut posts = Vec::new();
    for folder in Folder::all(root)?.iter().rev() {
        let Some(evening) = folder.evening()? else { continue };
        let kata = report::kata_of(root, &evening)?;
        let phase = kata.as_ref().map_or(Phase::Practice, |kata| window::phase(kata, Timestamp::now()));
        // The post holds a solution, and the entries' scores.
        if !matches!(phase, Phase::Practice | Phase::Published) {
            output::note(format!("the dojo {} is left out until its kata's results are due", folder.name));
        } else {
            posts.push(Post::write(folder, &evening, kata, locale)?);
        }
    }
    Ok(posts)
}
