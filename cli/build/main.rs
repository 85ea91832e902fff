//! Puts into the command what it needs to work offline and without Rust: the shelf's katas, their programs already built,
//! and the pages' editor.

mod carried;
#[path = "../assets/editor/fetch.rs"]
mod editor;
mod parts;
mod shelf;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let katas = shelf::read()?;
    fs::write(out.join("shelf.rs"), shelf::code(&katas))?;
    let parts = parts::all(&katas, &out.join("contest"))?;
    fs::write(
        out.join("carried.rs"),
        carried::build(&parts, &out.join("carried"))?,
    )?;
    fs::write(out.join("ace.rs"), editor::files(&out)?)?;
    Ok(())
}

/// The command is built all the same, since an organizer who works in a clone may be halfway through changing a kata.
/// Only a `complete` build fails.
fn leave_out(what: &str, why: impl ToString) {
    let why = why.to_string();
    let why = why.lines().next().unwrap_or_default();
    let level = if cfg!(feature = "complete") {
        "error"
    } else {
        "warning"
    };
    println!("cargo::{level}=`kata` will need Rust for {what}, which cannot be built now: {why}");
}
