//! `kata run`, and `kata judge FILE`.

use std::fs::File;
use std::process::Stdio;

use crate::fixture::{Contest, Ran, assert_verdict, has_language, wait_for};

#[test]
fn run_shows_the_answer_the_printing_and_the_references_answer() {
    let contest = Contest::doubling(1, "");
    contest.write(
        "submissions/k/ana.rs",
        "pub fn double(n: i64) -> i64 { println!(\"got {n}\"); 64 / (8 - n) / 2 }",
    );
    let run = |input| contest.run(&["run", "k", "ana", input]);
    run("n = 6")
        .exits(0)
        .says("printed:  got 6\nanswer:   16\nnot compared");

    contest.write(
        "katas/k/private/reference.rs",
        "pub fn double(n: i64) -> i64 { 2 * n }",
    );
    run("n = 4")
        .exits(0)
        .says("answer:   8\nexpected: 8\naccepted");
    run("{ n = 6 }")
        .exits(1)
        .says("answer:   16\nexpected: 12\nwrong answer")
        .says("- 12   expected");
    run("n = 8")
        .exits(1)
        .says("runtime error\n  panicked at submissions/k/ana.rs:1:");
    run("input = { n = 6 }, expect = 16")
        .exits(0)
        .says("accepted");

    let validator = "pub fn validate(n: i64) -> Result<(), String> { if n < 0 { Err(\"n < 0\".into()) } else { Ok(()) } }";
    contest.write("katas/k/validator.rs", validator);
    run("n = -8")
        .exits(0)
        .says("rules this input out: n < 0")
        .says("answer:   2")
        .never_says("expected");
}

#[test]
fn run_says_what_is_wrong_with_an_input_or_an_entry() {
    let contest = Contest::doubling(1, "");
    contest.write("try.rs", "pub fn double(n: i64) -> i64 { n +");
    let run = |input| contest.run(&["run", "k", "try.rs", input]);
    run("n = 'a'").exits(2).says("should be a whole number");
    run("m = 1").exits(2).says("`n`");
    run("n = [").exits(2).says("write `key = value`");
    run("5 6").exits(2).says("as in `n = ");
    run("--wach").exits(2).says("has no flag `--wach`");
    run("n = 1").exits(1).says("compile error").says("try.rs:1");
    contest
        .run(&["run", "k", "ana", "n = 1"])
        .exits(2)
        .says("has no entry");
}

#[test]
fn a_whole_program_is_run_on_standard_input() {
    let contest = Contest::with_kata("stdio", "[[case]]\nname = 'a'\ninput = 'a'\nexpect = 'A'");
    let shout = "fn main() { eprintln!(\"hm\"); print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().to_uppercase()) }";
    contest
        .write("submissions/k/ana.rs", shout)
        .write("input", "olá\nb\n");
    let ran = Ran::of(
        contest
            .command(&["run", "k", "ana"])
            .stdin(File::open(contest.path("input")).unwrap()),
    );
    ran.exits(0).says("printed:  hm\nanswer:\n  OLÁ\n  B\n");
}

#[test]
fn judge_finds_the_kata_from_a_files_place() {
    let contest = Contest::doubling(1, "");
    contest.write("katas/other/kata.toml", "");
    for file in [
        "submissions/k/ana.rs",
        "katas/k/private/reference.rs",
        "dojos/2026-10-01-k/solution.rs",
        "loose.rs",
    ] {
        let ran = contest
            .write(file, "pub fn double(n: i64) -> i64 { 2 * n }")
            .run(&["judge", file, "--json"]);
        if file == "loose.rs" {
            ran.exits(2).says("kata judge KATA loose.rs");
        } else {
            assert_verdict(&ran.exits(0).entry(), "accepted");
        }
    }
    Ran::of(
        contest
            .command(&["judge", "ana.rs"])
            .current_dir(contest.path("submissions/k")),
    )
    .exits(0)
    .says("accepted");
}

#[test]
fn an_error_is_not_accepted_without_a_reference() {
    if !has_language("python") {
        return;
    }
    let interface = "pub enum Why { Odd } pub fn half(n: i64) -> Result<i64, Why>;";
    let contest = Contest::with_kata(
        interface,
        "[[case]]\nname = 'a'\ninput = { n = 2 }\nexpect = 1",
    );
    contest.write("try.py", "def half(n):\n    raise ValueError('no')\n");
    contest
        .run(&["run", "k", "try.py", "n = 2"])
        .exits(0)
        .says("not compared")
        .never_says("accepted");
}

#[test]
fn an_input_may_be_pasted_as_it_is_printed() {
    let case = "[[case]]\nname = 'a'\ninput = { s = 'a', n = 2 }\nexpect = 'aa'";
    let contest = Contest::with_kata("pub fn times(s: &str, n: usize) -> String;", case);
    contest.write(
        "try.rs",
        "pub fn times(s: &str, n: usize) -> String { s.repeat(n) }",
    );
    let run = |input| contest.run(&["run", "k", "try.rs", input]);
    let example = r#"times(s: "a", n: 2) -> "aa""#;
    contest.run(&["show", "k"]).says(example);
    run(example).exits(0).says(r#"answer:   "aa""#);
    run(r#"times(s: "\": ->", n: 1)"#)
        .exits(0)
        .says(r#"answer:   "\": ->""#);
    run("{ s: a, n: 1 }")
        .exits(2)
        .says(r#"as in `s = "a", n = 2`"#);
}

#[test]
fn a_file_alone_and_a_bare_value_are_enough() {
    let contest = Contest::doubling(1, "");
    contest.write(
        "submissions/k/ana.rs",
        "pub fn double(n: i64) -> i64 { 2 * n }",
    );
    let run = |input| contest.run(&["run", "submissions/k/ana.rs", input]);
    run("-21").exits(0).says("answer:   -42");
    run("double(4) -> 9").exits(1).says("expected: 9");
    contest
        .run(&["run", "k"])
        .exits(2)
        .says("your name is missing");
}

#[test]
fn values_are_read_in_the_notation_of_any_language() {
    if !has_language("python") {
        return;
    }
    let interface = "pub enum Suit { Hearts, Wild(i32) } pub struct Card { pub top_rank: i32, pub suit: Suit }
        pub fn same(is_on: bool, rows: Vec<Option<i64>>, card: Card, by_name: HashMap<String, char>) -> bool;
        pub fn shout(text: &str) -> String;";
    let case = "[[case]]\nname = 'a'\ncall = 'shout'\ninput.text = 'a'\nexpect = 'A'";
    let contest = Contest::with_kata(interface, case);
    contest
        .run(&["start", "k", "ana", "--lang", "python"])
        .exits(0);
    for input in [
        r#"same(is_on: true, rows: [Some(1), None], card: { top_rank: 2, suit: Wild(3) }, by_name: {"é": 'x'})"#,
        r#"same(True, [1, None], Card(top_rank=2, suit=Wild(3)), {'\u00e9': 'x'})"#,
        r#"same(true, [1n, null], { topRank: 2, suit: new Wild(3) }, { é: "x" });"#,
        r#"Same(true, []int64{1, nil}, Card{TopRank: 2, Suit: SuitWild{3}}, {"é": 'x'})"#,
        r#"same(true, new Long[]{1L, null}, new Card(2, Suit.Wild(3)), {"é" => 'x'})"#,
    ] {
        contest
            .run(&["run", "k", "ana", input, "--keep"])
            .says("kept in");
        let kept = contest.read("submissions/k/_kept/ana.toml");
        let (_, keys) = kept.split_once("call = ").unwrap();
        assert_eq!(
            keys,
            "\"same\"\ninput = { is_on = true, rows = [1, { none = true }], \
             card = { top_rank = 2, suit = { Wild = 3 } }, by_name = { \"é\" = \"x\" } }\n",
            "{input}"
        );
    }
    let run = |input| contest.run(&["run", "k", "ana", input]);
    run("shot('a')").exits(2).says("did you mean `shout`");
    run("shout('a', 1)").exits(2).says("value 2");
    let half_keyed = format!("shout({}1{})", "{a: ".repeat(70), ", 1}".repeat(70));
    contest.run(&["run", "k", "ana", &half_keyed]).exits(2);
    contest
        .run(&["run", "k", "ana", &"[".repeat(50_000)])
        .exits(2)
        .says("cannot be read");
}

#[test]
fn an_objects_calls_are_read_as_they_are_shown() {
    let contest = Contest::shipped("lru_cache");
    let reference = "katas/lru_cache/private/reference.rs";
    for language in ["rust", "python", "java", "go", "cpp"] {
        let shown = contest.run(&["show", "lru_cache", "--lang", language]).out;
        let (_, examples) = shown.split_once("\nExamples\n").unwrap();
        let (first, _) = examples.split_once("\n\n").unwrap();
        contest
            .run(&["run", reference, first])
            .exits(0)
            .says("accepted");
    }
}

#[test]
fn a_kept_case_runs_with_each_grading_and_is_never_scored() {
    let contest = Contest::doubling(1, "");
    contest
        .write(
            "submissions/k/ana.rs",
            "pub fn double(n: i64) -> i64 { n + 1 }",
        )
        .write(
            "katas/k/private/reference.rs",
            "pub fn double(n: i64) -> i64 { 2 * n }",
        );
    contest.run(&["run", "k", "ana", "1", "--keep"]).exits(0);
    contest.run(&["run", "k", "ana", "50", "--keep"]).exits(1);
    contest
        .run(&["judge", "k", "ana"])
        .exits(0)
        .says("k::ana::kept::case_1: accepted")
        .says("case_2: wrong answer (your own case, not scored)\n  double(n: 50)\n    - 100")
        .never_says("answer:   51")
        .says("1/1");

    contest.write(
        "submissions/k/_kept/ana.toml",
        "[[case]]\nname = 'a'\ninput.n = 'x'",
    );
    contest
        .run(&["judge", "k"])
        .exits(0)
        .says("_kept/ana.toml:3");
}

#[test]
fn a_kept_case_takes_no_answer_from_the_reference_of_a_contest() {
    let contest = Contest::doubling(1, "");
    contest
        .write(
            "submissions/k/ana.rs",
            "pub fn double(n: i64) -> i64 { n + 1 }",
        )
        .write(
            "katas/k/private/reference.rs",
            "pub fn double(n: i64) -> i64 { 2 * n }",
        );
    contest.run(&["open", "k"]).exits(0);
    contest
        .run(&["run", "k", "ana", "4321", "--keep"])
        .says("it expects no answer");
    assert!(
        !contest
            .read("submissions/k/_kept/ana.toml")
            .contains("8642")
    );
    contest
        .run(&["judge", "k"])
        .exits(0)
        .says("answer:   4322")
        .never_says("8642");

    contest
        .run(&["run", "k", "ana", "4321", "--keep", "--expect", "7"])
        .exits(1);
    contest
        .run(&["judge", "k"])
        .exits(0)
        .says("- 7 ")
        .never_says("not compared");
}

#[test]
fn watch_after_the_input_runs_it_again_at_each_save() {
    let contest = Contest::with_kata("stdio", "[[case]]\nname = 'a'\ninput = 'a'\nexpect = 'A'");
    let save = |mark: &str| {
        let read = "std::io::read_to_string(std::io::stdin()).unwrap()";
        contest.write(
            "submissions/k/ana.rs",
            format!("fn main() {{ print!(\"{mark}{{}}\", {read}) }}"),
        );
    };
    save("first ");
    let mut command = contest.command(&["run", "k", "ana", "word", "--watch"]);
    command
        .stdout(File::create(contest.path("out")).unwrap())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let shows = |text| wait_for(text, || contest.read("out").contains(text).then_some(()));
    shows("first word");
    save("second ");
    shows("second word");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn an_answer_that_a_checker_takes_stands_beside_one_right_answer() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(1, "");
    contest
        .write(
            "katas/k/checker.py",
            "def check(n, expected, actual):\n    assert abs(actual) == expected\n",
        )
        .write("try.py", "def double(n): return -2 * n");
    let run = |input| contest.run(&["run", "k", "try.py", input]);
    run("double(4) -> 8")
        .exits(0)
        .says("answer:           -8\none right answer: 8\naccepted");
    run("double(0) -> 0").exits(0).says("expected: 0");
}

#[test]
fn a_learner_is_given_a_range_and_the_command_that_they_know() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::shipped("fizzbuzz");
    contest.write("submissions/fizzbuzz/ana.py", "def fizzbuzz(n): return ''");
    contest
        .run(&["run", "fizzbuzz", "ana", "-3"])
        .exits(2)
        .says("from 0 to 4294967295")
        .never_says("u32")
        .never_says("type");
    contest
        .run(&["judge"])
        .exits(1)
        .says("again: kata judge fizzbuzz ana\n")
        .never_says("kata grade");
}
