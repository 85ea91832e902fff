//! Checkers, and faults in the author's programs.

use super::*;
use crate::fixture::{assert_verdict, has_language};

#[test]
fn a_fault_in_a_tool_is_a_judge_error_that_names_its_file() {
    let faults = [
        (GENERATOR, "pub fn generate(", "unclosed"),
        (
            GENERATOR,
            "pub fn generate(_: &mut kata::Rng) -> String { String::new() }",
            "generator.rs",
        ),
        (
            GENERATOR,
            "pub fn generate(rng: &mut kata::Rng) -> i64 { rng.int(1..1) }",
            "the range is empty",
        ),
        (
            GENERATOR,
            "pub fn generate(_: &mut kata::Rng) -> i64 { -5 }",
            "-5 is negative",
        ),
        (REFERENCE, "pub fn double(", "unclosed"),
        (
            REFERENCE,
            "pub fn double(n: i64) -> i64 { assert!(n < 9, \"too big\"); 2 * n }",
            "too big",
        ),
        (
            VALIDATOR,
            "pub fn valid(_: i64) -> bool { true }",
            "validate",
        ),
        (
            VALIDATOR,
            "pub fn validate(_: i64) -> Result<(), String> { std::process::exit(0) }",
            "exit",
        ),
        (CHECKER, "pub fn check(", "unclosed"),
        (
            CHECKER,
            "pub fn check(_: i64, _: i64, _: i64) -> Result<(), String> { todo!() }",
            "not yet implemented",
        ),
    ];
    for (file, source, why) in faults {
        let contest = doubling("");
        contest
            .write(GENERATOR, UP_TO_1000)
            .write(VALIDATOR, NOT_NEGATIVE)
            .write(file, source);
        contest.write("submissions/k/right.rs", DOUBLE);
        let ran = contest.run(&["judge", "--json"]);
        assert_verdict(&ran.exits(3).says(file).says(why).entry(), "judge-error");
        contest.run(&["check"]).exits(1).says(file).says(why);
    }
}

#[test]
fn a_checker_accepts_any_right_answer_and_explains_a_wrong_one() {
    let contest = Contest::with_kata("pub fn factor(n: u32) -> u32;", &case("twelve", 12, 2));
    let checker = r#"pub fn check(n: u32, _: u32, actual: u32) -> Result<(), String> {
        if actual > 1 && n % actual == 0 { Ok(()) } else { Err(format!("{actual} does not divide {n}")) }
    }"#;
    contest.write(CHECKER, checker);
    assert_verdict(
        &contest.judge("three.rs", "pub fn factor(_: u32) -> u32 { 3 }"),
        "accepted",
    );
    let five = contest.judge("five.rs", "pub fn factor(_: u32) -> u32 { 5 }");
    assert_verdict(&five, "wrong-answer");
    assert_eq!(five["cases"][0]["message"], "5 does not divide 12");

    contest.run(&["check"]).exits(0);
    contest.write("katas/k/cases/odd.toml", case("nine", 9, 2));
    contest
        .run(&["check"])
        .exits(1)
        .says("refuses the answer that `odd::nine` expects");
}

#[test]
fn a_program_s_tools_see_its_input_and_output_as_text() {
    let contest = Contest::with_kata(
        "stdio",
        "[[case]]\nname = \"a\"\ninput = \"ab\"\nexpect = \"2\"\n[generated]\ncount = 20",
    );
    let program = |most| {
        format!(
            "fn main() {{ println!(\"{{:03}}\", std::io::read_to_string(std::io::stdin()).unwrap().len().min({most})) }}"
        )
    };
    let checker = "pub fn check(_: &str, expected: String, actual: String) -> Result<(), String> {
        if expected.trim().parse::<u8>() == actual.trim().parse() { Ok(()) } else { Err(\"another number\".into()) }
    }";
    contest
        .write(REFERENCE, program(99))
        .write(CHECKER, checker)
        .write(
            GENERATOR,
            "pub fn generate(rng: &mut kata::Rng) -> String { rng.string(0..=30, \"abc\") }",
        )
        .write(
            VALIDATOR,
            "pub fn validate(_: &str) -> Result<(), String> { Ok(()) }",
        );
    contest.run(&["check"]).exits(0);
    let capped = contest.judge("capped.rs", program(3));
    assert_eq!(
        (&capped["passed"], &capped["cases"][1]["input"]),
        (&1.into(), &"aaaa".into()),
        "{capped:#}"
    );
}

#[test]
fn a_reference_may_be_in_another_language() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(1, "");
    contest.write(
        "katas/k/private/reference.py",
        "def double(n: int) -> int:\n    return 2 * n\n",
    );
    contest
        .write(GENERATOR, UP_TO_1000)
        .run(&["check"])
        .exits(0)
        .says("private/reference.py passes");
    assert_verdict(&contest.judge("right.rs", DOUBLE), "accepted");
}

#[test]
fn a_checker_that_crashes_on_an_odd_answer_fails_the_check_and_the_ranking_names_a_way_out() {
    let contest = Contest::with_kata(
        "pub fn f(n: u8) -> Vec<u8>;",
        "[[case]]\nname = 'a'\ninput = { n = 1 }\nexpect = [1]",
    );
    contest.write(
        CHECKER,
        "pub fn check(n: u8, _: Vec<u8>, actual: Vec<u8>) -> Result<(), String> {
        if actual[0] == n { Ok(()) } else { Err(String::new()) }
    }",
    );
    contest
        .run(&["check"])
        .exits(1)
        .says("crashes on an odd answer")
        .says("the answer []")
        .says("checker.rs:2");

    contest.write(
        "submissions/k/one.rs",
        "pub fn f(n: u8) -> Vec<u8> { vec![n] }",
    );
    contest.write(
        "submissions/k/empty.rs",
        "pub fn f(_: u8) -> Vec<u8> { vec![] }",
    );
    contest
        .run(&["rank", "k"])
        .exits(3)
        .says("empty.rs")
        .says("start its file's name with `_`");
    std::fs::rename(
        contest.path("submissions/k/empty.rs"),
        contest.path("submissions/k/_empty.rs"),
    )
    .unwrap();
    contest.run(&["rank", "k"]).exits(0).says("one");
}

#[test]
fn a_program_s_checker_is_tried_on_output_that_is_no_number() {
    let contest = Contest::with_kata("stdio", "[[case]]\nname = 'a'\ninput = ''\nexpect = '1'");
    contest.write(
        CHECKER,
        "pub fn check(_: &str, _: String, actual: String) -> Result<(), String> {
        actual.split_whitespace().for_each(|token| _ = token.parse::<i128>().unwrap());
        Ok(())
    }",
    );
    contest.run(&["check"]).exits(1).says("the answer \"é\"");
}

#[test]
fn a_program_may_end_its_lines_with_crlf_unless_the_answer_has_some() {
    let program = "fn main() { print!(\"a\\r\\nb\\r\\n\") }";
    let case = |answer| format!("[[case]]\nname = 'a'\ninput = ''\nexpect = \"{answer}\"");
    for (answer, verdict) in [
        (r"a\nb\n", "accepted"),
        (r"a\r\nb\r\n", "accepted"),
        (r"a\r\nb\n", "wrong-answer"),
        (r"a b\n", "wrong-answer"),
    ] {
        let strict = Contest::with_kata(
            "stdio",
            &format!("[compare]\nspace_change_sensitive = true\n{}", case(answer)),
        );
        assert_verdict(&strict.judge("crlf.rs", program), verdict);
        let checked = Contest::with_kata("stdio", &case(answer));
        checked.write(
            CHECKER,
            "pub fn check(_: &str, expected: String, actual: String) -> Result<(), String> {
            if expected == actual { Ok(()) } else { Err(String::new()) }
        }",
        );
        assert_verdict(&checked.judge("crlf.rs", program), verdict);
    }
}
