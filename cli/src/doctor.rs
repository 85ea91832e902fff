//! `kata doctor`.

use kata_judge::process::Guards;

use crate::status::Status;
use crate::{Global, output};

pub fn run(_: &Global) -> anyhow::Result<Status> {
    output::line(format!("confinement: {}", Guards::active().confinement()))?;
    Ok(Status::Fine)
}
