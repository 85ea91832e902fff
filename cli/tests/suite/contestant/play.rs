//! `kata play`, in a real terminal.

use std::fs;

use crate::dojo::tmux::Tmux;
use crate::fixture::{Contest, has_language};

const DOUBLE: &str = "pub fn double(n: i64) -> i64 { 2 * n }";

#[test]
fn a_learner_goes_from_an_empty_folder_to_a_second_kata() {
    // The folder is called `katas`, which must not make a contest of the home around it.
    let home = Contest::empty();
    let Some(tmux) = Tmux::open(&home).filter(|_| has_language("python")) else {
        return;
    };
    let run = |arguments: &[&str]| home.run(&[arguments, &["--root", "katas"]].concat());
    let entry = "katas/submissions/fizzbuzz/ana.py";
    tmux.run_in("katas", "play --as ana --lang python").shows(&[
        "You play as ana, in Python",
        "Edit and save submissions/fizzbuzz/ana.py",
        "0 of",
        "waiting for your first save",
    ]);
    assert!(!tmux.screen().contains("runtime-error"));
    assert!(home.read(entry).contains("def fizzbuzz("));
    assert!(!home.path("submissions").exists());

    home.write(entry, "def fizzbuzz(n):\n    return str(n)\n");
    tmux.shows(&["wrong-answer", "Fizz\""]);
    assert!(!tmux.screen().contains("hint:"));
    tmux.press(&["h"]).shows(&["hint:"]);
    tmux.press(&["t"]).shows(&["def fizzbuzz(", "t result"]);

    let right =
        "def fizzbuzz(n):\n    return 'Fizz' * (n % 3 == 0) + 'Buzz' * (n % 5 == 0) or str(n)\n";
    home.write(entry, right);
    tmux.shows(&["Solved!", "1 of", "accepted 20/20"]);
    run(&["list"]).says("(20 cases, 1 entry)");
    run(&["run", "fizzbuzz", "45", "--keep"])
        .exits(0)
        .says("\"FizzBuzz\"");
    tmux.shows(&["kept::case_1: accepted"]);
    tmux.press(&["n"])
        .shows(&["submissions/prime_factors/ana.py", "1 of"]);
    tmux.press(&["q"]).ends_with(0).is_restored();

    let listed = run(&["list"]).out;
    let marks: Vec<bool> = listed.lines().map(|row| row.contains("solved")).collect();
    assert_eq!(marks, [true, false], "{listed}");
    run(&["add", "tennis"]).exits(0);
    run(&["start", "tennis"])
        .exits(0)
        .says("wrote submissions/tennis/ana.py");

    tmux.run_in("katas", "play")
        .shows(&["Edit and save submissions/prime_factors/ana.py"]);
    tmux.press(&["C-c"]).ends_with(0).is_restored();
    // A stub holds no work, but an entry does.
    tmux.run_in("katas", "play --lang rust")
        .shows(&["submissions/prime_factors/ana.rs"]);
    tmux.press(&["q"]).ends_with(0);
    assert!(!home.path("katas/submissions/prime_factors/ana.py").exists());
    tmux.run_in("katas", "play fizzbuzz")
        .shows(&["Your entry is in Python"]);
    tmux.signal("TERM").ends_with(0).is_restored();
    assert_eq!(home.read(entry), right);
}

#[test]
fn nothing_is_written_in_a_folder_of_other_things_or_after_a_mistake() {
    let home = Contest::empty();
    let Some(tmux) = Tmux::open(&home) else {
        return;
    };
    let count = |folder| fs::read_dir(home.path(folder)).unwrap().count();
    home.write("thesis/draft.tex", "");
    tmux.run_in("thesis", "play")
        .ends_with(2)
        .shows(&["is not empty"]);
    tmux.run_in("katas", "play fizbuzz")
        .ends_with(2)
        .shows(&["did you mean `fizzbuzz`"]);
    home.run(&["play", "--root", "katas"])
        .exits(2)
        .says("needs a terminal");
    assert_eq!((count("thesis"), count("katas")), (1, 0));
}

#[test]
fn a_contest_offers_only_its_open_katas_that_take_the_language() {
    let contest = Contest::doubling(1, "");
    let Some(tmux) = Tmux::open(&contest) else {
        return;
    };
    for id in ["later", "other", "secret"] {
        contest.write(
            &format!("katas/{id}/kata.toml"),
            contest.read("katas/k/kata.toml"),
        );
    }
    contest.run(&["open", "k"]).exits(0);
    contest
        .run(&["open", "later", "--opens", "2999-01-01"])
        .exits(0);
    contest
        .run(&["open", "other", "--languages", "python"])
        .exits(0);
    for (kata, why) in [
        ("secret", "withheld `secret`"),
        ("later", "has not opened yet"),
        ("other", "only entries in python"),
        ("poker", "no part of this contest"),
    ] {
        tmux.run_in(".", &format!("play {kata} --lang rust"))
            .ends_with(2)
            .shows(&[why]);
    }

    contest.run(&["handout", "out"]).exits(0);
    for folder in [".", "out"] {
        tmux.run_in(folder, "play --as bia --lang rust")
            .shows(&["0 of 1 solved", "k/bia.rs"]);
        contest.write(&format!("{folder}/submissions/k/bia.rs"), DOUBLE);
        tmux.shows(&["solved every kata", "send this file"]);
        tmux.press(&["n", "q"]).ends_with(0);
    }

    // The mark follows the latest grading, whichever command did it.
    contest.run(&["list"]).says("solved");
    contest.write("submissions/k/bia.rs", DOUBLE.replace('2', "3"));
    contest.run(&["judge", "k"]).exits(1);
    contest.run(&["list"]).never_says("solved");
}

#[test]
fn a_key_or_a_flag_shows_a_hidden_case_that_fails() {
    let contest = Contest::doubling(1, "");
    let Some(tmux) = Tmux::open(&contest).filter(|_| has_language("python")) else {
        return;
    };
    contest
        .write(
            "katas/k/private/cases/large.toml",
            "[[case]]\nname = 'a'\ninput.n = 4321\nexpect = 8642",
        )
        .write("submissions/k/ana.py", "def double(n): return 2 * n % 100");
    tmux.run_in(".", "play k --as ana --lang python")
        .shows(&["press r"]);
    assert!(!tmux.screen().contains("4321"));
    tmux.press(&["r"]).shows(&["double(4321)", "8642"]);
    assert!(!tmux.screen().contains("press r"));
    tmux.press(&["q"]).ends_with(0);
    tmux.run_in(".", "play k --reveal").shows(&["double(4321)"]);
    tmux.press(&["q"]).ends_with(0);
}

#[test]
fn an_editors_hidden_folders_are_no_obstacle_and_an_obstacle_is_named() {
    let home = Contest::empty();
    let Some(tmux) = Tmux::open(&home).filter(|_| has_language("python")) else {
        return;
    };
    home.write("p/.vscode/settings.json", "{}")
        .write("p/.venv/pyvenv.cfg", "")
        .write("q/.gitignore", "mine");
    tmux.run_in("q", "play")
        .ends_with(2)
        .shows(&["`.gitignore`"]);
    assert_eq!(home.read("q/.gitignore"), "mine");
    tmux.run_in("p", "play --as ana --lang python")
        .shows(&["submissions/fizzbuzz/ana.py"]);
    tmux.press(&["q"]).ends_with(0);
}
