//! The Rust programs that `kata` carries already built.

use super::without_rust;
use crate::fixture::{Contest, Ran, assert_verdict, has_language};

const FIZZBUZZ: &str =
    "def fizzbuzz(n): return 'Fizz' * (n % 3 == 0) + 'Buzz' * (n % 5 == 0) or str(n)";
const GENERATOR: &str = "katas/fizzbuzz/private/generator.rs";

fn with_fizzbuzz() -> Contest {
    let contest = Contest::empty();
    contest.run(&["add", "fizzbuzz"]).exits(0);
    contest.write("submissions/fizzbuzz/ana.py", FIZZBUZZ);
    contest
}

#[test]
fn the_whole_shelf_and_the_starter_pass_the_check_without_rust() {
    let contest = Contest::empty();
    let shelf = include_str!("../../../assets/shelf.txt");
    for id in shelf.lines() {
        contest.run(&["add", id]).exits(0);
    }
    contest.run(&["new", "mine"]).exits(0);
    let ran = without_rust(&contest, &["check"]);
    ran.exits(0).says("private/reference.rs passes every case");
    assert_eq!(
        ran.out.matches(" passes the check").count(),
        shelf.lines().count() + 1
    );
}

#[test]
fn a_changed_tool_is_built_from_its_source_or_not_at_all() {
    if !has_language("python") {
        return;
    }
    let contest = with_fizzbuzz();
    assert_verdict(
        &without_rust(&contest, &["judge", "--json"]).entry(),
        "accepted",
    );

    contest.write(
        GENERATOR,
        "pub fn generate(_: &mut kata::Rng) -> u32 { panic!(\"changed\") }",
    );
    without_rust(&contest, &["rank", "fizzbuzz"])
        .exits(3)
        .says(&format!("cannot build {GENERATOR}: no Rust compiler"));
    contest.run(&["judge"]).exits(3).says("changed");
}

#[test]
fn a_tool_is_built_again_for_another_interface_but_not_for_a_comment_or_crlf() {
    if !has_language("python") {
        return;
    }
    let contest = with_fizzbuzz();
    let settings = "katas/fizzbuzz/kata.toml";
    let commented = contest
        .read(settings)
        .replace("\"pub fn", "\"/// Um número.\\npub fn");
    contest.write(settings, &commented);
    contest.write(GENERATOR, contest.read(GENERATOR).replace('\n', "\r\n"));
    assert_verdict(
        &without_rust(&contest, &["judge", "--json"]).entry(),
        "accepted",
    );

    contest.write(settings, commented.replace("n: u32", "n: u64"));
    assert_verdict(
        &without_rust(&contest, &["judge", "--json"]).entry(),
        "not-judged",
    );
}

#[test]
fn mutants_of_a_carried_reference_are_not_judged_without_rust() {
    without_rust(&with_fizzbuzz(), &["check", "fizzbuzz", "--mutants"])
        .exits(3)
        .says("not-judged: cannot build katas/fizzbuzz/private/reference.rs: no Rust compiler");
}

#[test]
fn a_carried_generator_draws_what_its_source_draws() {
    let contest = Contest::shipped("sequence");
    let wrong = "katas/sequence/private/wrong/skips_overlaps.rs";
    let counterexample = || {
        let entry = contest
            .run(&["judge", "sequence", wrong, "--json", "--seed", "7"])
            .entry();
        let mut cases = entry["cases"].as_array().unwrap().iter();
        let case = cases.find(|case| case["name"] == "generated").unwrap();
        assert!(case["input"].is_object(), "{case:#}");
        [case["input"].clone(), case["expected"].clone()]
    };
    let carried = counterexample();
    let generator = "katas/sequence/private/generator.rs";
    contest.write(
        generator,
        contest.read(generator) + "// Built from its source.\n",
    );
    assert_eq!(counterexample(), carried);
}

#[cfg(target_os = "linux")]
#[test]
fn the_doctors_probe_is_carried_and_runs_confined() {
    let contest = Contest::empty();
    let mut doctor = contest.command(&["doctor"]);
    Ran::of(
        doctor
            .env("PATH", contest.path("nothing"))
            .env("KATA_RUSTC", contest.path("no-rustc")),
    )
    .exits(0)
    .says("confinement: full");
}
