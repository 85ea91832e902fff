//! `kata init`, `kata open` and `kata handout`, and the workflow for pull requests.

mod drafts;
mod handout;
mod init;
mod open;
mod shelf;
mod status;
#[cfg(target_os = "linux")]
mod without_rust;
#[cfg(target_os = "linux")]
mod workflow;

use std::path::Path;
use std::process::Command;
use std::{env, iter};

use crate::fixture::{Contest, KATA, Ran, shared_cache};

/// A folder with what `kata init` makes in it.
fn initialized() -> Contest {
    let contest = Contest::empty();
    std::fs::remove_dir(contest.path("katas")).unwrap();
    contest.run(&["init", "."]).exits(0);
    contest
}

/// A program in `dir` that finds the `kata` under test on its PATH, as if it were installed.
fn with_kata_installed(program: &str, dir: &Path) -> Command {
    let path = env::var_os("PATH").unwrap();
    let folders =
        iter::once(Path::new(KATA).parent().unwrap().to_owned()).chain(env::split_paths(&path));
    let mut command = Command::new(program);
    command
        .current_dir(dir)
        .env("PATH", env::join_paths(folders).unwrap())
        .env("KATA_CACHE", shared_cache());
    for name in [
        "KATA_ROOT",
        "KATA_SEED",
        "KATA_REVEAL",
        "CARGO_TARGET_DIR",
        "NEXTEST",
    ] {
        command.env_remove(name);
    }
    command
}

fn cargo(dir: &Path, arguments: &[&str]) -> Ran {
    Ran::of(
        with_kata_installed(env!("CARGO"), dir)
            .arg("--offline")
            .args(arguments),
    )
}

fn git(dir: &Path, arguments: &[&str]) -> String {
    let identity = [
        "-c",
        "user.name=ana",
        "-c",
        "user.email=ana@example.com",
        "-c",
        "commit.gpgsign=false",
    ];
    Ran::of(
        Command::new("git")
            .args(identity)
            .args(arguments)
            .current_dir(dir),
    )
    .exits(0)
    .out
    .clone()
}
