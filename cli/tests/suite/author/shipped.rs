//! The katas of this repository.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::fixture::{Contest, Ran, copy_tree, repository};

#[test]
fn every_shipped_kata_passes_the_check_without_a_remark() {
    let ran = Contest::empty().run(&["check", "--root", repository().to_str().unwrap()]);
    ran.exits(0).never_says("  note").never_says("repeated");
    for kata in ["poker", "sequence"] {
        let (_, section) = ran.out.split_once(&format!("{kata}: ")).unwrap();
        let (section, _) = section
            .split_once(&format!("{kata} passes the check"))
            .unwrap();
        assert!(
            section.matches(" is caught by ").count() >= 6 && !section.contains("by `generated`"),
            "{section}"
        );
    }
}

fn generated_case(contest: &Contest, file: &str, seed: &str) -> Value {
    let entry = contest
        .run(&["judge", "sequence", file, "--json", "--seed", seed])
        .entry();
    entry["cases"]
        .as_array()
        .unwrap()
        .iter()
        .find(|case| case["name"] == "generated")
        .unwrap()
        .clone()
}

#[test]
fn an_entry_that_misses_overlaps_gets_a_counterexample_of_at_most_six_letters() {
    let contest = Contest::shipped("sequence");
    for seed in ["1", "2", "3"] {
        let case = generated_case(
            &contest,
            "katas/sequence/private/wrong/skips_overlaps.rs",
            seed,
        );
        let letters: usize = ["p", "t"]
            .iter()
            .map(|key| case["input"][key].as_str().unwrap().len())
            .sum();
        assert!(letters <= 6, "{case:#}");
    }
}

#[test]
fn the_longest_possible_answer_is_asked_for() {
    let contest = Contest::shipped("sequence");
    let reference = contest.read("katas/sequence/private/reference.rs");
    contest.write(
        "capped.rs",
        reference.replace("== pattern {", "== pattern && positions.len() < 4999 {"),
    );
    assert_eq!(
        generated_case(&contest, "capped.rs", "1")["verdict"],
        "wrong-answer"
    );
}

#[test]
fn without_private_the_public_cases_are_graded_and_pass() {
    for kata in ["poker", "sequence"] {
        let contest = Contest::shipped(kata);
        copy_tree(
            &repository().join("submissions").join(kata),
            &contest.path("submissions").join(kata),
        );
        fs::remove_dir_all(contest.path(&format!("katas/{kata}/private"))).unwrap();
        contest
            .run(&["grade"])
            .exits(0)
            .says("::examples::")
            .never_says("::generated");
        contest.run(&["check"]).exits(0).says("no reference");
    }
}

#[test]
fn the_poker_reference_puts_the_known_number_of_hands_in_each_category() {
    let census = r#"
        fn main() {
            let deck: Vec<String> = RANKS.chars().flat_map(|rank| "DHSC".chars().map(move |suit| format!("{rank}{suit}"))).collect();
            let mut counts = [0; 10];
            for a in 0..52 { for b in 0..a { for c in 0..b { for d in 0..c { for e in 0..d {
                counts[strength(&[c, a, e, b, d].map(|card| deck[card].as_str()).join(" ")).0 as usize] += 1;
            }}}}}
            print!("{counts:?}");
        }"#;
    let contest = Contest::shipped("poker");
    contest.write(
        "census.rs",
        contest.read("katas/poker/private/reference.rs") + census,
    );
    Ran::of(
        Command::new("rustc")
            .args(["-O", "--edition=2024", "census.rs"])
            .current_dir(contest.root()),
    )
    .exits(0);
    // The ace is only high, so A 2 3 4 5 counts as 1,020 high cards and 4 flushes.
    let known = [
        1_303_560, 1_098_240, 123_552, 54_912, 9_180, 5_112, 3_744, 624, 32, 4,
    ];
    assert_eq!(known.iter().sum::<u32>(), 2_598_960);
    assert_eq!(
        Ran::of(&mut Command::new(contest.path("census")))
            .exits(0)
            .out,
        format!("{known:?}")
    );
}
