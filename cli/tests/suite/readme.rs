//! The README's commands, run as a newcomer would: through cargo, in a copy of the repository.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::fixture::{KATA, Ran, copy_tree, needs, repository};

/// It would run this test again.
const OWN_TESTS: &str = "cargo test --workspace --all-targets";

/// The lines of the README's `sh` blocks, each with its comment.
fn commands(readme: &str) -> Vec<(&str, &str)> {
    let blocks = readme
        .split("```sh\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let lines = blocks
        .flat_map(str::lines)
        .map(|line| line.split_once('#').unwrap_or((line, "")));
    lines
        .map(|(command, comment)| (command.trim(), comment))
        .collect()
}

const RIGHT_BY_ONE: &str = "positions.push(start + 1)";
const OFF_BY_ONE: &str = "positions.push(start)";

/// Grades in a terminal of 80 by 24, and prints all its rows, with those that have scrolled away.
const IN_TMUX: &str = r#"
    tmux() { command tmux -u -f /dev/null -S .tmux "$@"; }
    unset TMUX
    tmux new -d -x 80 -y 24 'cargo test ::ana::; printf "$ "; tmux wait -S graded; sleep 60'
    tmux wait graded
    until tmux capture-pane -p | grep -qx '\$'; do sleep 0.1; done
    tmux capture-pane -p -S -
    tmux kill-server
"#;

/// The snapshot is what the judge prints after libtest's result. Cargo's own rows count, but vary with its version.
fn assert_fits_one_screen(rows: &str) {
    let rows: Vec<&str> = rows.trim_end().lines().collect();
    let (all, screen) = (
        rows.join("\n"),
        rows[rows.len().saturating_sub(24)..].join("\n"),
    );
    assert!(rows.len() <= 40, "{} rows:\n{all}", rows.len());
    assert!(
        all.contains(include_str!("../data/off-by-one.txt")),
        "\n{all}"
    );
    for part in [
        ": wrong answer",
        "find(p: ",
        "expected",
        "yours",
        "hint: ",
        "wrong-answer",
    ] {
        assert!(
            screen.contains(part),
            "no {part:?} in the last 24 rows of\n{all}"
        );
    }
}

#[test]
fn the_readmes_commands_work_in_a_fresh_copy_and_so_does_nextest() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("readme");
    let copy = scratch.join("home/kata-judge");
    if copy.exists() {
        fs::remove_dir_all(scratch.join("home")).unwrap();
    }
    for folder in [".cargo", "cli", "katas", "src", "submissions", "tests"] {
        copy_tree(&repository().join(folder), &copy.join(folder));
    }
    for file in ["Cargo.toml", "Cargo.lock", "README.md"] {
        fs::copy(repository().join(file), copy.join(file)).unwrap();
    }
    let path = format!(
        "{}:{}",
        Path::new(KATA).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let shell = |script: &str| {
        let mut command = Command::new("sh");
        command
            .args(["-c", script])
            .current_dir(&copy)
            .env("PATH", &path)
            .env("CARGO_TARGET_DIR", scratch.join("target"));
        for (name, _) in
            env::vars().filter(|(name, _)| name.starts_with("NEXTEST") || name.starts_with("KATA_"))
        {
            command.env_remove(name);
        }
        Ran::of(command.env("CARGO_TERM_COLOR", "never"))
    };

    let readme = fs::read_to_string(copy.join("README.md")).unwrap();
    let commands = commands(&readme);
    assert_eq!(commands[0].0, "cargo test");
    assert!(readme.lines().count() <= 48, "it must fit two screens");
    shell("cargo test")
        .exits(0)
        .says("wrong answer (as expected)")
        .says("2 is missing")
        .says("sequence: Find the sequence");
    for (command, comment) in commands[1..]
        .iter()
        .filter(|(command, _)| *command != OWN_TESTS)
    {
        let ran = shell(command);
        ran.never_says("running 0 tests");
        assert_eq!(
            ran.code != 0,
            comment.contains("red"),
            "{command}\n{}\n{}",
            ran.out,
            ran.err
        );
    }

    assert!(
        !scratch.join("target/debug/kata").exists(),
        "the first steps must not build the whole command"
    );

    if needs("tmux", shell("tmux -V").code == 0) {
        let right = fs::read_to_string(copy.join("submissions/sequence/naive.rs")).unwrap();
        assert!(right.contains(RIGHT_BY_ONE));
        fs::write(
            copy.join("submissions/sequence/ana.rs"),
            right.replace(RIGHT_BY_ONE, OFF_BY_ONE),
        )
        .unwrap();
        assert_fits_one_screen(&shell(IN_TMUX).exits(0).out);
    }

    if needs("cargo-nextest", shell("cargo nextest --version").code == 0) {
        shell("cargo nextest run ::kmp:: misses_overlaps")
            .exits(0)
            .says("56 passed");
        let wrong =
            fs::read_to_string(copy.join("submissions/sequence/misses_overlaps.rs")).unwrap();
        fs::write(
            copy.join("submissions/sequence/bia.rs"),
            wrong.split_once('\n').unwrap().1,
        )
        .unwrap();
        shell("cargo nextest run --no-fail-fast bia::examples bia::overlap::run_of_a")
            .exits(100)
            .says("1 passed")
            .says("2 is missing");
    }
}
