//! The target that `cargo test` runs. It hands over to the installed `kata grade`.

use std::io::ErrorKind;
use std::process::{Command, ExitCode};

// Only the editor reads the entries as modules, so a broken one breaks nobody's build.
#[cfg(rust_analyzer)]
#[rustfmt::skip]
#[path = "../submissions/_entries.rs"]
mod entries;

fn main() -> ExitCode {
    let arguments = std::env::args_os().skip(1);
    match Command::new("kata").arg("grade").args(arguments).status() {
        Ok(status) if status.success() => return ExitCode::SUCCESS,
        Ok(_) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => {
            eprintln!("error: grading needs the `kata` command, which is not on PATH");
            eprintln!("   = help: README.md says how to install it");
        }
        Err(error) => eprintln!("error: cannot run `kata`: {error}"),
    }
    // What libtest gives for a failed run.
    ExitCode::from(101)
}
