//! Making a contest, opening a kata, and handing it out.

use crate::Global;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &Global) -> anyhow::Result<Status> {
        match self {}
    }
}
