//! `kata check --mutants`.

use std::fs;

use serde_json::{Value, json};

use crate::fixture::{Contest, Ran, has_language};

const REFERENCE: &str = "katas/k/private/reference.py";

fn check(contest: &Contest) -> Ran {
    contest.run(&["check", "k", "--mutants"])
}

fn report(contest: &Contest) -> Value {
    contest
        .run(&["check", "k", "--mutants", "--json"])
        .exits(0)
        .json()
}

/// Three dice, scored like poker: a pair beats none, and the odd die settles equal pairs.
fn dice() -> Contest {
    let case = |name: &str, a: [u8; 3], b: [u8; 3], wins: bool| {
        format!("[[case]]\nname = '{name}'\ninput = {{ a = {a:?}, b = {b:?} }}\nexpect = {wins}\n")
    };
    let cases = [
        case("pair_beats_none", [1, 2, 1], [6, 5, 4], true),
        case("higher_pair", [3, 3, 1], [2, 2, 6], true),
        case("none_tie", [6, 5, 4], [1, 2, 3], false),
    ];
    let contest = Contest::with_kata(
        "pub fn wins(a: Vec<u8>, b: Vec<u8>) -> bool;",
        &cases.concat(),
    );
    contest
        .write(
            "katas/k/cases/kickers.toml",
            case("kicker", [2, 2, 5], [2, 4, 2], true),
        )
        .write(
            REFERENCE,
            "def strength(dice):\n    kicker, *_, pair = sorted(dice, key=dice.count)\n    \
         return [] if dice.count(pair) == 1 else [pair, kicker]\n\n\
         def wins(a, b):\n    return strength(a) > strength(b)\n",
        );
    contest
}

#[test]
fn a_rule_that_no_case_tests_leaves_a_survivor_which_is_only_a_warning() {
    if !has_language("python") {
        return;
    }
    let contest = dice();
    let whole = report(&contest);
    assert_eq!(
        (&whole["format"], &whole["caught"], &whole["survivors"]),
        (&json!(1), &json!(9), &json!([]))
    );

    fs::remove_file(contest.path("katas/k/cases/kickers.toml")).unwrap();
    assert_eq!(
        report(&contest)["survivors"],
        json!([{ "line": 3, "column": 50, "was": ", kicker", "now": "" }])
    );
    check(&contest)
        .exits(0)
        .says("3 | return [] if dice.count(pair) == 1 else [pair[-, kicker-]]");
}

#[test]
fn the_offered_mark_silences_a_survivor_until_it_no_longer_holds() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(3, "");
    let reference = |comment: &str| {
        format!(
            "def double(n):\r\n    ação = n if n > -n else -n  {comment}\r\n    return ação + n\r\n"
        )
    };
    contest.write(REFERENCE, reference(""));
    let ran = check(&contest);
    let mark = ran
        .says("reference.py:2:1")
        .out
        .split_once("mark the line: ")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();
    assert_eq!(mark, "# same if `>` -> `>=`, `-` -> ``");
    contest.write(REFERENCE, reference(&format!("{mark}: n is positive")));
    check(&contest)
        .exits(0)
        .says("2 marked as the same")
        .never_says("warning");

    contest.write(REFERENCE, reference("# same if `>` -> `<=`, `*` -> `+`"));
    check(&contest)
        .exits(0)
        .says("\"same if `>` -> `<=`\" no longer holds: a case catches that mutant")
        .says("\"same if `*` -> `+`\" no longer holds: its line has no such mutant");
}

#[test]
fn what_only_the_generator_catches_is_offered_as_a_case_that_pastes_in_every_kind_of_kata() {
    if !has_language("python") {
        return;
    }
    let object = "pub struct Box;\nimpl Box {\npub fn new() -> Box;\npub fn add(&mut self, n: i64) -> i64;\n}";
    let kinds = [
        (
            "pub fn f(text: &str) -> Result<String, String>;",
            "input = { text = 'a' }\nexpect = 'a'",
            "def f(text):\n    if '\\t' in text:\n        raise ValueError('no')\n    return text\n",
            r#"rng.string(0, 9, 'a\t') + '"é\\'"#,
        ),
        (
            "pub fn f(n: i64) -> i64;\npub fn g(n: i64) -> i64;",
            "call = 'f'\ninput = { n = 1 }\nexpect = 1",
            "def f(n): return n\ndef g(n): return -n\n",
            "('g', rng.int(0, 9))",
        ),
        (
            "pub fn f(items: &mut Vec<i64>);",
            "input = { items = [1] }\nexpect = [1]",
            "def f(items):\n    items.sort()\n",
            "rng.list(0, 9, lambda: rng.int(0, 9))",
        ),
        (
            object,
            "steps = [{ call = 'add', input = { n = 0 }, expect = 0 }]",
            "class Box:\n    total = 0\n    def add(self, n):\n        self.total += n\n        return self.total\n",
            "[('new',)] + rng.list(0, 9, lambda: ('add', rng.int(0, 9)))",
        ),
        (
            "pub struct Box;\nimpl Box {\npub fn new(items: Vec<i64>) -> Box;\npub fn first(&self) -> i64;\n}",
            "input = { items = [5, 5] }\nsteps = [{ call = 'first', expect = 5 }]",
            "class Box:\n    def __init__(self, items): self.n = items[0]\n    def first(self): return self.n\n",
            "[('new', [rng.int(0, 9)]), ('first',)]",
        ),
        (
            "interactive",
            "input = \"0\\n\"",
            "print(-int(input()))\n",
            "f'{rng.int(0, 9)}\\n'",
        ),
        (
            "stdio",
            "input = \"0\\n\"\nexpect = \"0\\n\"",
            "print(-int(input()))\n",
            "f'{rng.int(0, 9)}\\n'",
        ),
    ];
    for (interface, case, reference, input) in kinds {
        let contest = Contest::with_kata(
            interface,
            &format!("[generated]\ncount = 12\n[[case]]\nname = 'mutant_1'\n{case}\n"),
        );
        let settings = contest
            .read("katas/k/kata.toml")
            .replace("format = 1", "format = 2");
        contest
            .write("katas/k/kata.toml", &settings)
            .write(REFERENCE, reference);
        contest.write(
            "katas/k/private/generator.py",
            format!("def generate(rng):\n    return {input}\n"),
        );
        if interface == "interactive" {
            let interactor = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\n\
                              sys.exit(42 if sys.stdin.readline().strip() == str(-n) else 43)\n";
            contest.write("katas/k/output_validator/main.py", interactor);
        }
        let ran = check(&contest);
        let (_, rest) = ran
            .exits(0)
            .says("paste this")
            .out
            .split_once("into a file of cases:\n")
            .unwrap();
        let pasted: String = rest
            .split_inclusive('\n')
            .take_while(|line| line.starts_with("    "))
            .collect();

        contest.write("katas/k/kata.toml", settings + &pasted);
        let after = report(&contest);
        assert_eq!(
            (&after["cases"], &after["survivors"]),
            (&json!([]), &json!([])),
            "{interface}\n{pasted}"
        );
    }
}

#[test]
fn an_offer_is_shrunk_and_serves_several_mutants_and_none_stays_in_the_cache() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(3, "[generated]\ncount = 12");
    contest.write(
        "katas/k/kata.toml",
        contest
            .read("katas/k/kata.toml")
            .replace("format = 1", "format = 2"),
    );
    contest.write(
        REFERENCE,
        "def double(n): return n << 1 if n < 9 else n + n + 0",
    );
    contest.write(
        "katas/k/private/generator.py",
        "def generate(rng): return rng.int(0, 1000)",
    );
    let run = |arguments: &[&str]| {
        Ran::of(
            contest
                .command(arguments)
                .env("KATA_CACHE", contest.path("cache")),
        )
    };
    let items = || fs::read_dir(contest.path("cache/items")).unwrap().count();
    run(&["check", "k"]).exits(0);
    let before = items();
    let report = run(&["check", "k", "--mutants", "--json"]).exits(0).json();
    assert_eq!(items(), before);
    let offer = &report["cases"][0];
    assert_eq!(
        offer["toml"], "[[case]]\nname = \"mutant_1\"\ninput = { n = 9 }\nexpect = 18\n",
        "{report:#}"
    );
    assert_eq!(offer["catches"].as_array().unwrap().len(), 2, "{report:#}");
}

#[test]
fn a_mark_holds_although_its_mutant_is_too_slow_on_a_generated_input() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(1, "[generated]\ncount = 1");
    let reference = "def double(n):\n    while {n: False}.get(len('four')): pass  # same if `False` -> `True`\n    return n + n";
    contest.write(REFERENCE, reference).write(
        "katas/k/private/generator.py",
        "def generate(rng): return 4",
    );
    contest.write(
        "katas/k/kata.toml",
        contest
            .read("katas/k/kata.toml")
            .replace("format = 1", "format = 2"),
    );
    let report = report(&contest);
    assert_eq!(
        (
            &report["stale_marks"],
            &report["cases"][0]["catches"][0]["now"]
        ),
        (&json!([]), &json!("True"))
    );
}

/// Under the kata's own limit, this test would not end.
#[test]
fn a_mutant_that_loops_is_stopped_early_and_one_that_does_not_build_is_dropped() {
    if !has_language("c") {
        return;
    }
    let contest = Contest::doubling(3, "[limits]\ntime = '10m'");
    let reference = "#include <stdint.h>\nint64_t double_(int64_t n) {\n  volatile int64_t sum = n;\n  \
                     while (sum - n != n)\n    sum++;\n  return sum + (&n - &n);\n}\n";
    contest.write("katas/k/private/reference.c", reference);
    let report = report(&contest);
    assert_eq!(report["unbuilt"], 1, "{report:#}");
    assert!(
        report["survivors"]
            .as_array()
            .unwrap()
            .iter()
            .all(|mutant| mutant["line"] == 6),
        "{report:#}"
    );
}

#[test]
fn a_checker_that_crashes_on_a_mutants_answer_is_an_error_and_catches_nothing() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::with_kata(
        "pub fn f(n: i64) -> i64;",
        "[[case]]\nname = 'a'\ninput = { n = 77 }\nexpect = -77",
    );
    contest.write(
        "katas/k/kata.toml",
        contest
            .read("katas/k/kata.toml")
            .replace("format = 1", "format = 2"),
    );
    contest.write(REFERENCE, "def f(n): return -n");
    contest.write(
        "katas/k/checker.py",
        "def check(n, expected, actual): assert actual != n",
    );
    let ran = contest.run(&["check", "k", "--mutants", "--json"]);
    assert_eq!(
        ran.exits(1)
            .says("checker.py failed")
            .says("the mutant of line 1, `-` -> ``")
            .json()["caught"],
        0
    );
}

#[test]
fn mutants_need_a_reference_that_passes() {
    let contest = Contest::doubling(1, "");
    check(&contest).exits(2).says("--mutants needs a reference");
    contest
        .run(&["check", "k", "--json"])
        .exits(2)
        .says("--mutants");
    contest.write(super::REFERENCE, "pub fn double(n: i64) -> i64 { n }");
    let ran = contest.run(&["check", "k", "--mutants", "--json"]);
    assert_eq!(
        ran.exits(1)
            .says("fails `examples::c1`")
            .says("no mutant was tried")
            .out,
        ""
    );
}
