//! What a kata's author has: hidden and generated cases, tools, `kata check` and `kata new`.

mod carried;
mod check;
mod fill;
mod generated;
mod hidden;
mod mutants;
mod python;
mod rng;
mod schema;
mod shipped;
mod starters;
mod tools;
mod translation;

use crate::fixture::{Contest, Ran};

const REFERENCE: &str = "katas/k/private/reference.rs";
const GENERATOR: &str = "katas/k/private/generator.rs";
const VALIDATOR: &str = "katas/k/validator.rs";
const CHECKER: &str = "katas/k/checker.rs";

const DOUBLE: &str = "pub fn double(n: i64) -> i64 { 2 * n }";
const UP_TO_1000: &str = "pub fn generate(rng: &mut kata::Rng) -> i64 { rng.int(0..=1000) }";
const NOT_NEGATIVE: &str = r#"pub fn validate(n: i64) -> Result<(), String> {
    if n < 0 { Err(format!("{n} is negative")) } else { Ok(()) }
}"#;

/// The doubling kata with three cases and a reference.
fn doubling(settings: &str) -> Contest {
    let contest = Contest::doubling(3, settings);
    contest.write(REFERENCE, DOUBLE);
    contest
}

fn without_rust(contest: &Contest, arguments: &[&str]) -> Ran {
    Ran::of(
        contest
            .command(arguments)
            .env("KATA_RUSTC", contest.path("no-rustc")),
    )
}

fn case(name: &str, n: i64, expect: i64) -> String {
    format!("[[case]]\nname = \"{name}\"\ninput = {{ n = {n} }}\nexpect = {expect}\n")
}
