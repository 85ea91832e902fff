//! Taking entries, and the keys of their authors.

pub mod history;
pub mod window;

use crate::Global;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: &Global) -> anyhow::Result<Status> {
        match self {}
    }
}
