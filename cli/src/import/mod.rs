//! Katas from other collections.

use crate::Global;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &Global) -> anyhow::Result<Status> {
        match self {}
    }
}
