//! Generated cases, and the smallest one that fails.

use kata_judge::internals::cache::Cache;
use kata_judge::internals::judge::shrink::{Step, shrink};
use kata_judge::internals::judge::{Judge, Options};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::fixture::{Ran, assert_verdict, shared_cache};

fn generated(entry: &Value) -> &Value {
    entry["cases"]
        .as_array()
        .unwrap()
        .iter()
        .find(|case| case["name"] == "generated")
        .unwrap()
}

/// A kata that sums lists, which are drawn with 30 items, and has `body` as one entry's function.
fn smallest_list(body: &str, validator: &str) -> Value {
    let signature = "pub fn sum(items: &[i32]) -> i32";
    let contest = Contest::with_kata(
        &format!("{signature};"),
        "[[case]]\nname = 'a'\ninput.items = [1, 1, 1]\nexpect = 3",
    );
    contest.write(REFERENCE, format!("{signature} {{ items.iter().sum() }}"));
    contest.write(
        GENERATOR,
        "pub fn generate(rng: &mut kata::Rng) -> Vec<i32> {
        let length = rng.int(0..=usize::MAX).min(30);
        rng.list(length..=length, |rng| rng.int(-999..=999))
    }",
    );
    contest.write(VALIDATOR, format!("pub fn validate(items: &[i32]) -> Result<(), String> {{ if {validator} {{ Ok(()) }} else {{ Err(String::new()) }} }}"));
    let case = generated(&contest.judge("entry.rs", format!("{signature} {{ {body} }}"))).clone();
    json!([case["verdict"], case["input"]["items"]])
}

#[test]
fn wrong_answers_and_crashes_shrink_to_the_least() {
    let capped = "items.iter().map(|item| item.min(&500)).sum()";
    assert_eq!(
        smallest_list(capped, "true"),
        json!(["wrong-answer", [501]])
    );
    let panics = "assert!(items.iter().all(|item| *item > -300)); items.iter().sum()";
    assert_eq!(
        smallest_list(panics, "true"),
        json!(["runtime-error", [-300]])
    );
    let dies = "if items.len() > 3 { std::process::abort() } items.iter().sum()";
    assert_eq!(
        smallest_list(dies, "true"),
        json!(["runtime-error", [0, 0, 0, 0]])
    );
}

#[test]
fn shrinking_stays_within_what_the_validator_allows() {
    assert_eq!(
        smallest_list("items.len() as i32", "items.len() >= 3"),
        json!(["wrong-answer", [0, 0, 0]])
    );
}

#[test]
fn shrinking_keeps_to_the_verdict_that_it_started_from() {
    let both = "items[0] + items[1] + items[2..].iter().map(|item| item.abs()).sum::<i32>()";
    assert_eq!(
        smallest_list(both, "true"),
        json!(["wrong-answer", [0, 0, -1]])
    );
}

#[test]
fn a_generator_that_retries_or_chokes_on_edited_draws_still_shrinks() {
    let contest = doubling("");
    let picky = "pub fn generate(rng: &mut kata::Rng) -> i64 {
        loop {
            let n = rng.int(0..=1_000_000_000);
            assert!(n != 1);
            if n > 0 { return n }
        }
    }";
    let entry = contest
        .write(GENERATOR, picky)
        .judge("byte.rs", "pub fn double(n: i64) -> i64 { 2 * n % 256 }");
    assert_eq!(generated(&entry)["input"], json!({ "n": 128 }));
}

#[test]
fn the_reported_case_can_be_pasted_and_then_fails_the_entry_too() {
    let signature = "pub fn size(text: &str, extra: Option<u64>) -> usize";
    let contest = Contest::with_kata(
        &format!("{signature};"),
        "[[case]]\nname = 'a'\ninput = { text = '', extra = 1 }\nexpect = 0",
    );
    let generator = r#"pub fn generate(rng: &mut kata::Rng) -> (String, Option<u64>) {
        (format!("\"\\\n\t\u{1b}{}", rng.string(0..=9, "aé")), rng.chance(0.5).then(|| rng.int(0..=u64::MAX)))
    }"#;
    contest
        .write(GENERATOR, generator)
        .write(REFERENCE, format!("{signature} {{ text.chars().count() }}"))
        .write(
            "submissions/k/bytes.rs",
            format!("{signature} {{ text.len() }}"),
        );
    let ran = contest.run(&["judge", "--seed", "5"]);
    ran.exits(1).says("seed 5").says("--seed 5");
    let pasted: Vec<&str> = ran
        .out
        .lines()
        .skip_while(|line| line.trim() != "[[case]]")
        .take(4)
        .collect();
    contest.write("katas/k/cases/found.toml", pasted.join("\n"));

    let entry = contest.run(&["judge", "--json"]).entry();
    assert_eq!(entry["cases"][1]["name"], "found::found_with_seed_5");
    assert_eq!(
        entry["cases"][1]["input"],
        json!({ "text": "\"\\\n\t\u{1b}é", "extra": null })
    );
    contest.run(&["check"]).exits(0);
}

#[test]
fn a_seed_means_the_same_input_by_either_setting() {
    let contest = doubling("[generated]\ncount = 1\n[limits]\noutput = '1KiB'");
    contest.write(
        GENERATOR,
        "pub fn generate(rng: &mut kata::Rng) -> i64 { rng.int(0..=i64::MAX / 2) }",
    );
    // An input that passes a limit is reported as it was drawn.
    contest.write(
        "submissions/k/loud.rs",
        "pub fn double(n: i64) -> i64 { print!(\"{n:2000}\"); 2 * n }",
    );
    let drawn = |seed| {
        format!(
            "n = {}",
            kata_judge::internals::language::rust::runtime::Rng::new(seed, 0).int(0..=i64::MAX / 2)
        )
    };
    contest
        .run(&["grade", "generated"])
        .exits(1)
        .says(&drawn(1));
    contest
        .run(&["grade", "generated", "--seed", "7"])
        .says(&drawn(7));
    Ran::of(
        contest
            .command(&["grade", "generated"])
            .env("KATA_SEED", "8"),
    )
    .says(&drawn(8));
    Ran::of(contest.command(&["check"]).env("KATA_SEED", "x"))
        .exits(2)
        .says("KATA_SEED");
}

/// `kata serve` keeps one judge for as long as it runs.
#[test]
fn a_judge_tries_again_after_a_fault_in_generation() {
    let contest = doubling("[generated]\ncount = 1");
    contest
        .write(GENERATOR, UP_TO_1000)
        .write("not_a_folder", "");
    let mut judge = Judge::new(
        Kata::load(&Root::at(contest.root()), "k").unwrap(),
        Options::default(),
    );
    judge.cache = Cache::at(contest.path("not_a_folder/cache"));
    assert!(judge.generated().is_err());
    judge.cache = Cache::at(shared_cache());
    assert_eq!(judge.generated().unwrap().len(), 1);
}

#[test]
fn editing_the_reference_or_the_generator_renews_the_cases() {
    let contest = doubling("");
    assert_verdict(
        &contest
            .write(GENERATOR, UP_TO_1000)
            .judge("right.rs", DOUBLE),
        "accepted",
    );
    contest.write(REFERENCE, "pub fn double(n: i64) -> i64 { 2 * n % 256 }");
    assert_verdict(&contest.judge("right.rs", DOUBLE), "wrong-answer");
    contest.write(GENERATOR, UP_TO_1000.replace("1000", "100"));
    assert_verdict(&contest.judge("right.rs", DOUBLE), "accepted");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default() })]

    #[test]
    fn any_draws_with_one_over_a_threshold_shrink_to_that_threshold(
        mut draws in prop::collection::vec(any::<u64>(), 0..40),
        threshold in 1..u64::MAX,
    ) {
        draws.push(u64::MAX);
        let mut best = draws.clone();
        let least = shrink(draws, |candidate| {
            if (candidate.len(), candidate) < (best.len(), &best) && candidate.iter().any(|draw| *draw >= threshold) {
                best = candidate.to_vec();
                Step::Better(best.clone())
            } else {
                Step::NoBetter
            }
        });
        prop_assert_eq!(least, [threshold]);
    }
}
