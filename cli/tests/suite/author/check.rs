//! `kata check` and `kata new`.

use super::*;

#[test]
fn a_new_kata_passes_the_check_without_a_remark() {
    let contest = Contest::empty();
    contest
        .run(&["new", "ação"])
        .exits(0)
        .says("kata check ação");
    contest
        .run(&["check"])
        .exits(0)
        .says("private/wrong/forgets_last_run.rs is caught by `edges::at_the_end`")
        .never_says("note")
        .never_says("warning");
    assert!(
        contest
            .read("katas/ação/kata.toml")
            .starts_with("#:schema ../_kata.schema.json\n")
    );
    assert!(contest.path("katas/_kata.schema.json").is_file());
}

#[test]
fn new_overwrites_nothing_and_stays_under_katas() {
    let contest = doubling("");
    contest.write("katas/_kata.schema.json", "mine");
    let before = contest.read("katas/k/kata.toml");
    for taken in ["k", "K"] {
        contest.run(&["new", taken]).exits(2).says("already exists");
    }
    for unfit in ["../out", "_draft", "two words", ""] {
        contest
            .run(&["new", unfit])
            .exits(2)
            .says("cannot be a kata's name");
    }
    contest.run(&["new", "other"]).exits(0);
    assert_eq!(contest.read("katas/k/kata.toml"), before);
    assert_eq!(contest.read("katas/_kata.schema.json"), "mine");
}

#[test]
fn a_kata_with_no_reference_and_no_statement_passes_with_notes() {
    Contest::doubling(1, "")
        .run(&["check", "k"])
        .exits(0)
        .says("no reference")
        .says("no README.md");
}

#[test]
fn every_case_without_an_answer_is_an_error_that_offers_fill() {
    let contest = doubling(
        "[[case]]\nname = \"a\"\ninput = { n = 7 }\n[[case]]\nname = \"b\"\ninput = { n = 8 }",
    );
    contest
        .run(&["check"])
        .exits(2)
        .says("kata.toml:5:1")
        .says("kata.toml:8:1")
        .says("kata check k --fill");
}

#[test]
fn an_invalid_case_is_named_with_its_line_and_the_reason() {
    let contest = doubling("");
    contest
        .write(VALIDATOR, NOT_NEGATIVE)
        .write("katas/k/cases/odd.toml", case("below", -4, -8));
    contest
        .run(&["check"])
        .exits(1)
        .says("`odd::below` invalid: -4 is negative")
        .says("odd.toml:1:1");
}

#[test]
fn a_flood_of_problems_is_counted_but_not_printed() {
    let contest = doubling("");
    let cases: String = (1..=25)
        .map(|n| case(&format!("c{n}"), -n, -2 * n))
        .collect();
    contest
        .write(VALIDATOR, NOT_NEGATIVE)
        .write("katas/k/cases/odd.toml", cases);
    contest
        .run(&["check"])
        .exits(1)
        .says("15 more like this")
        .says("25 errors")
        .never_says("odd::c11");
}

#[test]
fn an_answer_that_the_reference_disputes_is_shown_with_both_values() {
    let contest = doubling("");
    contest.write("katas/k/cases/odd.toml", case("typo", 21, 24));
    contest
        .run(&["check"])
        .exits(1)
        .says("fails `odd::typo`")
        .says("odd.toml:1:1")
        .says("24")
        .says("42");
}

#[test]
fn a_repeated_input_is_a_warning_and_a_contradiction_an_error() {
    let contest = Contest::doubling(3, "");
    contest.write("katas/k/cases/more.toml", case("again", 2, 4));
    contest
        .run(&["check"])
        .exits(0)
        .says("`more::again` has the same input as `examples::c2`");
    contest.write(
        "katas/k/kata.toml",
        contest.read("katas/k/kata.toml") + "\n[groups.more]\npoints = 1\n",
    );
    contest.write(
        "katas/k/cases/more.toml",
        case("again", 2, 4) + "\n" + &case("thrice", 2, 4),
    );
    contest
        .run(&["check"])
        .exits(0)
        .never_says("`more::again` has")
        .says("`more::thrice` has the same input");
    contest.write("katas/k/cases/more.toml", case("again", 2, 5));
    contest.run(&["check"]).exits(1).says("but another answer");
}

#[test]
fn a_wrong_solution_must_compile_and_be_caught_with_the_verdict_it_announces() {
    let contest = doubling("");
    let square = "pub fn double(n: i64) -> i64 { n * n }";
    contest
        .write("katas/k/private/wrong/squares.rs", square)
        .write("katas/k/private/wrong/right.rs", DOUBLE)
        .write("katas/k/private/wrong/broken.rs", "pub fn double(")
        .write("katas/k/private/wrong/notes.txt", "")
        .write(
            "katas/k/private/wrong/slow.rs",
            format!("// kata: expect time-limit\n{square}"),
        );
    contest
        .run(&["check"])
        .exits(1)
        .says("private/wrong/squares.rs is caught by `examples::c1`: wrong-answer")
        .says("private/wrong/right.rs is not caught")
        .says("private/wrong/broken.rs does not compile")
        .says("notes.txt")
        .says("but it expects time-limit")
        .says("4 errors");
}

#[test]
fn a_solution_that_only_generated_inputs_catch_comes_with_a_case_to_paste() {
    let contest = doubling("");
    contest.write(GENERATOR, UP_TO_1000);
    contest.write(
        "katas/k/private/wrong/byte.rs",
        "pub fn double(n: i64) -> i64 { 2 * n % 256 }",
    );
    contest
        .run(&["check", "--seed", "9"])
        .exits(0)
        .says("caught by `generated`")
        .says("input = { n = 128 }")
        .says("seed 9");
}

/// Its clock is the kernel's count of its own CPU time, so the load of the machine does not matter.
#[cfg(target_os = "linux")]
#[test]
fn a_reference_must_leave_half_of_the_time_even_on_generated_inputs() {
    let contest = doubling("[limits]\ntime = \"500ms\"\n[generated]\ncount = 1");
    let slow = r#"unsafe extern "C" { fn clock() -> i64; }
        pub fn double(n: i64) -> i64 {
            let start = unsafe { clock() };
            while n == 9 && unsafe { clock() } - start < 280_000 {}
            2 * n
        }"#;
    contest.write(REFERENCE, slow).run(&["check"]).exits(0);
    contest.write(GENERATOR, "pub fn generate(_: &mut kata::Rng) -> i64 { 9 }");
    contest
        .run(&["check"])
        .exits(1)
        .says("no time to spare: `generated`");
}

#[test]
fn a_generator_must_draw_the_same_inputs_again() {
    let contest = doubling("");
    let by_the_clock = "pub fn generate(_: &mut kata::Rng) -> i64 {
        std::time::UNIX_EPOCH.elapsed().unwrap().subsec_micros().into() }";
    contest
        .write(GENERATOR, by_the_clock)
        .run(&["check"])
        .exits(1)
        .says("not the same when drawn again");
}

#[test]
fn a_misspelt_or_misplaced_file_is_noted_with_its_right_place() {
    let contest = Contest::doubling(1, "");
    for file in [
        "validater.rs",
        "private/chequer.rs",
        "reference.py",
        "edges.toml",
        "wrong/a.rs",
        "_mine.rs",
        "a.png",
    ] {
        contest.write(&format!("katas/k/{file}"), "");
    }
    let ran = contest.run(&["check"]);
    ran.exits(0)
        .never_says("_mine.rs")
        .never_says("a.png")
        .says("cases belong under cases/");
    for meant in [
        "validator.rs",
        "checker.rs",
        "private/reference.py",
        "private/wrong",
    ] {
        ran.says(&format!("did you mean `{meant}`?"));
    }
    contest
        .write(GENERATOR, UP_TO_1000)
        .run(&["check"])
        .exits(2)
        .says("needs a reference")
        .says("k/reference.py");
}

#[test]
fn one_broken_kata_does_not_stop_the_check_of_the_others() {
    let contest = Contest::doubling(1, "");
    contest.write("katas/a/kata.toml", "format = ");
    contest
        .run(&["check"])
        .exits(2)
        .says("katas/a/kata.toml")
        .says("k passes the check");
    contest
        .run(&["check", "kk"])
        .exits(2)
        .says("did you mean `k`?");
}

#[test]
fn a_machine_that_cannot_judge_is_not_blamed_on_the_kata() {
    let contest = doubling("");
    contest.write("file", "");
    crate::fixture::Ran::of(
        contest
            .command(&["check"])
            .env("KATA_CACHE", contest.path("file/cache")),
    )
    .exits(3);
}

#[test]
fn a_tool_that_would_never_run_is_an_error() {
    for file in [
        "private/checker.py",
        "private/checker.rs",
        "Validator.java",
        "generator.rs",
    ] {
        let contest = Contest::doubling(1, "");
        contest
            .write(&format!("katas/k/{file}"), "")
            .run(&["check"])
            .exits(1)
            .says("does not read this")
            .says(file);
    }
}

#[test]
fn an_expected_answer_must_fit_the_output_limit() {
    let long = format!(
        "[[case]]\nname = 'long'\ninput = ''\nexpect = '{}'",
        "a".repeat(2048)
    );
    for (limits, status) in [
        ("[limits]\noutput = '2KiB'", 0),
        ("[limits]\noutput = '1KiB'", 1),
        ("[limits.c]\noutput = '1KiB'", 1),
    ] {
        let ran = Contest::with_kata("stdio", &format!("{limits}\n{long}")).run(&["check"]);
        assert_eq!(
            ran.exits(status).out.contains("over the output limit"),
            status == 1,
            "{}",
            ran.out
        );
    }
}

#[test]
fn a_java_contract_must_build() {
    if crate::fixture::has_language("java") {
        let contest = Contest::doubling(1, "");
        contest
            .write("katas/k/java/Adapter.java", "this is prose")
            .run(&["check"])
            .exits(1)
            .says("Adapter.java:1");
    }
}

#[test]
fn a_statement_or_a_formula_that_pages_show_as_source_is_a_warning() {
    let contest = Contest::doubling(1, "");
    contest.write(
        "katas/k/README.md",
        "# K\n\n$n^2$ costs $5-$6.\n\n$\\nosuch n$\n\n```math\n\\nosuch\n```\n",
    );
    contest.write("katas/k/README.pt-BR.md", ">".repeat(100));
    let ran = contest.run(&["check"]);
    ran.exits(0)
        .says("README.md:5:1")
        .says("README.md:7:1")
        .never_says("README.md:3");
    ran.says("as plain text").says("README.pt-BR.md:1");
}

#[test]
fn compare_is_not_called_idle_beside_a_checker_of_some_functions() {
    let contest = Contest::with_kata(
        "pub fn half(n: f64) -> f64;\npub fn any(n: i64) -> i64;",
        "[compare]\nfloat_tolerance = 0.1\n[[case]]\nname = 'a'\ncall = 'half'\ninput = { n = 1.0 }\nexpect = 0.5\n",
    );
    contest.write(
        CHECKER,
        "pub fn check_any(_: i64, _: i64, _: i64) -> Result<(), String> { Ok(()) }",
    );
    contest
        .run(&["check"])
        .says("holds only for the functions")
        .never_says("no effect");
}

#[test]
fn a_missing_compiler_hides_no_failure_of_the_check() {
    if !crate::fixture::has_language("python") {
        return;
    }
    let (contest, right) = (
        Contest::doubling(2, ""),
        "def double(n):\n    return 2 * n\n",
    );
    contest
        .write("katas/k/private/reference.py", right)
        .write(
            "katas/k/private/wrong/zero.rs",
            "pub fn double(_: i64) -> i64 { 0 }",
        )
        .write("submissions/k/ana.py", right);
    without_rust(&contest, &["rank", "k"])
        .exits(0)
        .says("cannot be checked here");
    contest.write(
        "katas/k/private/reference.py",
        "def double(n):\n    return 2\n",
    );
    for command in [&["rank", "k"][..], &["publish", "site"]] {
        without_rust(&contest, command)
            .exits(2)
            .says("fails its check");
    }
}
