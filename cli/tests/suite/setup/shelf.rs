//! `kata add`.

use std::fs;

use crate::fixture::{Contest, repository};
use crate::intake::window;

#[test]
fn the_shelf_lists_every_kata_of_the_repository_with_its_level_even_outside_a_contest() {
    let nowhere = Contest::empty();
    fs::remove_dir(nowhere.path("katas")).unwrap();
    let shelf = nowhere.run(&["add"]);
    let shipped = nowhere.run(&["list", "--root", repository().to_str().unwrap()]);
    let mut rows: Vec<&str> = shelf.exits(0).out.lines().collect();
    rows.sort_unstable();
    assert_eq!(rows.len(), shipped.exits(0).out.lines().count());
    for (row, listed) in rows.iter().zip(shipped.out.lines()) {
        assert!(listed.starts_with(row), "{row}");
        assert!(
            ["  easy  ", "  medium  ", "  hard  "]
                .iter()
                .any(|level| row.contains(level)),
            "{row}"
        );
    }
    nowhere.run(&["add", "poker"]).exits(2).says("kata init");
}

#[test]
fn an_added_kata_is_whole_and_never_replaces_one_that_is_there() {
    let contest = Contest::empty();
    contest
        .run(&["add", "Poker"])
        .exits(0)
        .says("katas/poker/")
        .never_says("draft");
    for file in [
        "kata.toml",
        "README.pt-BR.md",
        "private/reference.rs",
        "../_kata.schema.json",
    ] {
        let path = format!("katas/poker/{file}");
        assert_eq!(
            contest.read(&path),
            fs::read_to_string(repository().join(&path)).unwrap()
        );
    }
    contest
        .run(&["list"])
        .exits(0)
        .says("poker  Poker hands  medium  function");
    contest
        .write("katas/poker/README.md", "Mine.")
        .run(&["add", "poker"])
        .exits(2)
        .says("already exists");
    assert_eq!(contest.read("katas/poker/README.md"), "Mine.");
    contest
        .run(&["add", "pokre"])
        .exits(2)
        .says("did you mean `poker`?");
}

#[test]
fn in_a_running_contest_an_added_kata_is_a_draft() {
    let contest = Contest::doubling(1, &window(-1, 1, 2));
    contest
        .run(&["add", "sequence"])
        .exits(0)
        .says("it is a draft");
    contest
        .run(&["handout", "out"])
        .exits(0)
        .says("withheld `sequence`");
}

#[test]
fn a_level_that_is_not_one_of_the_three_is_refused() {
    let contest = Contest::shipped("poker");
    contest.write(
        "katas/poker/kata.toml",
        contest
            .read("katas/poker/kata.toml")
            .replace("\"medium\"", "\"tough\""),
    );
    contest
        .run(&["list"])
        .exits(2)
        .says("kata.toml:4")
        .says("\"easy\", \"medium\" or \"hard\"");
}
