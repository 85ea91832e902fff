//! The author's tools in Python. These run without a Rust compiler, unless they compare the two languages.

use std::fs;

use serde_json::Value;

use super::without_rust;
use crate::conformance::{self, assert_mentions, case};
use crate::fixture::{Contest, assert_verdict, has_language, repository};

const DOUBLE: &str = "def double(n): return 2 * n";

/// The object kata of the manual, with a wrong solution in which `get` does not count as a use.
fn cache() -> Contest {
    let contest = Contest::empty();
    let manual = fs::read_to_string(repository().join("docs/authors/objects.md"))
        .unwrap()
        .replace("\r\n", "\n");
    for block in manual.split("```") {
        if let Some((_, titled)) = block.split_once(" title=\"") {
            let (path, content) = titled.split_once("\"\n").unwrap();
            contest.write(path, content);
        }
    }
    let reference = contest.read("katas/cache/private/reference.py");
    contest.write(
        "katas/cache/private/wrong/get_is_no_use.py",
        reference.replace("self.put(key, self.items[key])", "pass"),
    );
    contest.write("katas/cache/README.md", "# A cache that forgets\n");
    contest
}

#[test]
fn a_new_kata_is_checked_graded_ranked_and_handed_out_without_rust() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::empty();
    let kata = |arguments: &[&str]| without_rust(&contest, arguments);
    kata(&["new", "k", "--lang", "python"])
        .exits(0)
        .says("private/generator.py");
    assert!(contest.read("katas/k/kata.toml").contains("\nformat = 2\n"));
    // The count is that of the same kata in Rust.
    kata(&["check"])
        .exits(0)
        .says("generator.py makes 167 distinct")
        .never_says(".rs")
        .never_says("note");
    contest.write(
        "submissions/k/ana.py",
        contest.read("katas/k/private/reference.py"),
    );
    assert_verdict(&kata(&["judge", "--json"]).exits(0).entry(), "accepted");

    kata(&["rank", "k"]).exits(0).says("ana");
    contest.write("katas/k/validator.py", "def validate(text): pass");
    kata(&["rank", "k"]).exits(0);
    let kept: Value = serde_json::from_str(&contest.read("submissions/k/_timing.json")).unwrap();
    assert_eq!(
        kept["measurements"].as_array().unwrap().len(),
        2,
        "a changed tool is timed anew"
    );

    let out = tempfile::tempdir().unwrap();
    kata(&["handout", out.path().to_str().unwrap()])
        .exits(0)
        .never_says("left out");
    assert!(
        out.path().join("katas/k/validator.py").exists()
            && !out.path().join("katas/k/private").exists()
    );
}

#[test]
fn the_manual_leads_to_a_sound_object_kata() {
    if !has_language("python") {
        return;
    }
    let contest = cache();
    let shown = without_rust(&contest, &["check", "cache"])
        .exits(0)
        .says("caught by `generated`")
        .out
        .clone();
    let offered = &shown[shown.find("[[case]]").unwrap()..];
    contest.write(
        "katas/cache/cases/found.toml",
        &offered[..offered.find("  ]\n").unwrap() + 3],
    );
    without_rust(&contest, &["check", "cache"])
        .exits(0)
        .says("caught by `found::")
        .never_says("note");
}

#[test]
fn a_cache_that_does_not_refresh_gets_six_calls() {
    if !has_language("python") {
        return;
    }
    let contest = cache();
    contest.write(
        "submissions/cache/stale.py",
        contest.read("katas/cache/private/wrong/get_is_no_use.py"),
    );
    for seed in ["1", "2", "3"] {
        let entry = without_rust(&contest, &["judge", "--json", "--seed", seed])
            .exits(1)
            .entry();
        assert_eq!(
            entry["cases"][1]["steps"].as_array().unwrap().len(),
            6,
            "seed {seed}: {entry:#}"
        );
    }
}

#[test]
fn several_functions_are_drawn_validated_and_checked_as_calls() {
    if !has_language("python") {
        return;
    }
    let contest = conformance::contest("two");
    contest
        .write("katas/k/private/reference.py", conformance::data("two.py"))
        .write(
            "katas/k/private/generator.py",
            "def generate(rng): return 'to_digit', rng.int(0, 9)",
        )
        .write(
            "katas/k/checker.py",
            "def check_to_digit(n, expected, actual): pass",
        );
    let entry = contest.judge(
        "ana.py",
        "def to_digit(n): return '?'\ndef from_digits(text): return 0",
    );
    assert_verdict(case(&entry, "there"), "accepted");
    assert_verdict(case(&entry, "back"), "wrong-answer");
    contest.write(
        "katas/k/validator.py",
        "def validate(call):\n    if call == ('to_digit', 0): raise ValueError(call)",
    );
    without_rust(&contest, &["check"])
        .exits(1)
        .says("drew an input that validator.py refuses: ('to_digit', 0)");
    contest.write(
        "katas/k/private/generator.py",
        "def generate(rng): return 'to_digits', 1",
    );
    without_rust(&contest, &["check"])
        .exits(1)
        .says("a call should be (\"to_digit\", ")
        .says("('to_digits', 1)");
}

const RESULT_CHECKER_IN_PYTHON: &str = r#"
def check(n, expected, actual):
    if isinstance(expected, ValueError) != isinstance(actual, ValueError):
        raise ValueError(f"{actual!r} is no answer for {n}")
    if not isinstance(actual, ValueError) and (actual <= 1 or n % actual != 0):
        raise ValueError(f"{actual} does not divide {n}")
"#;

const RESULT_CHECKER_IN_RUST: &str = r#"
pub fn check(n: u32, expected: Result<u32, String>, actual: Result<u32, String>) -> Result<(), String> {
    match (expected, actual) {
        (Ok(_), Ok(factor)) if factor > 1 && n % factor == 0 => Ok(()),
        (Err(_), Err(_)) => Ok(()),
        (_, actual) => Err(format!("{actual:?} is no answer for {n}")),
    }
}
"#;

#[test]
fn checkers_for_a_result_see_values_and_errors() {
    if !has_language("python") {
        return;
    }
    let cases = "[[case]]\nname = 'six'\ninput = { n = 6 }\nexpect = 2\n\
        [[case]]\nname = 'one'\ninput = { n = 1 }\nerror = 'too small'";
    for (file, checker) in [
        ("checker.py", RESULT_CHECKER_IN_PYTHON),
        ("checker.rs", RESULT_CHECKER_IN_RUST),
    ] {
        let contest = Contest::with_kata("pub fn factor(n: u32) -> Result<u32, String>;", cases);
        contest
            .write(&format!("katas/k/{file}"), checker)
            .run(&["check"])
            .exits(0)
            .says(&format!("{file} copes"));
        let right = "def factor(n):\n    if n < 2: raise ValueError('no')\n    return 3";
        assert_verdict(&contest.judge("ana.py", right), "accepted");
        let entry = contest.judge("ana.py", right.replace("n < 2", "n > 2"));
        for name in ["six", "one"] {
            assert_verdict(case(&entry, name), "wrong-answer");
            assert_mentions(&case(&entry, name)["message"], "is no answer for");
        }
    }
}

#[test]
fn a_broken_tool_is_named_and_never_held_against_an_entry() {
    if !has_language("python") {
        return;
    }
    let broken = [
        (
            "checker.py",
            "def check(n, expected, actual): return actual == expected",
            "raise ValueError(\"why\")",
        ),
        (
            "checker.py",
            "def check(n, expected, actual): assert False",
            "raise ValueError(\"why\")",
        ),
        (
            "checker.py",
            "def check(expected, actual): pass",
            "def check(n: int, expected: int, actual: int)",
        ),
        (
            "validator.py",
            "def validate(n): n.bits",
            "validator.py\", line 1",
        ),
        ("validator.py", "def validate(n)", "SyntaxError"),
        (
            "private/generator.py",
            "def generate(rng, size): return 1",
            "def generate(rng):",
        ),
        (
            "private/generator.py",
            "def generate(rng): return '1'",
            "`n` should be a whole number, but is the text \"1\"",
        ),
        (
            "private/generator.py",
            "def generate(rng): return rng.int(1, 1e3)",
            "the bounds must be ints",
        ),
    ];
    for (file, source, advice) in broken {
        let contest = Contest::doubling(1, "");
        contest
            .write("katas/k/private/reference.py", DOUBLE)
            .write(&format!("katas/k/{file}"), source);
        without_rust(&contest, &["check"])
            .exits(1)
            .says(file)
            .says(advice)
            .never_says("kata_entry");
        if file != "validator.py" {
            assert_verdict(&contest.judge("ana.py", DOUBLE), "judge-error");
        }
    }
}

#[test]
fn format_1_takes_them_with_advice_and_a_rust_tool_comes_first() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(1, "");
    contest.write("katas/k/checker.py", "def check(n, expected, actual): pass");
    contest
        .run(&["check"])
        .exits(0)
        .says("would ignore checker.py")
        .says("`format = 2`")
        .says("no validator.py");
    assert_verdict(
        &contest.judge("ana.py", "def double(n): return 0"),
        "accepted",
    );
    let strict = "pub fn check(_: i64, a: i64, b: i64) -> Result<(), String> { if a == b { Ok(()) } else { Err(\"no\".into()) } }";
    contest
        .write("katas/k/checker.rs", strict)
        .run(&["check"])
        .exits(1)
        .says("checker.py")
        .says("keep one");
    assert_verdict(
        &contest.judge("ana.py", "def double(n): return 0"),
        "wrong-answer",
    );
}

#[test]
fn in_format_1_a_script_with_a_tools_name_changes_no_verdict() {
    let contest = Contest::doubling(1, "");
    contest.write(
        "katas/k/private/generator.py",
        "for n in range(9):\n    print(n)\n",
    );
    contest.write("katas/k/checker.py", "import sys\nprint(sys.argv)\n");
    assert_eq!(
        contest.judge("ana.rs", "pub fn double(n: i64) -> i64 { 2 * n }")["verdict"],
        "accepted"
    );
    contest
        .run(&["check"])
        .exits(1)
        .says("does not define the tool's function");
}

#[test]
fn a_tool_is_confined() {
    if !has_language("python") || !kata_judge::internals::process::Guards::active().files {
        return;
    }
    let contest = Contest::doubling(1, "");
    let source = format!(
        "def validate(n): open({:?}).read()",
        contest.path("katas/k/kata.toml")
    );
    contest
        .write("katas/k/validator.py", source)
        .run(&["check"])
        .exits(1)
        .says("PermissionError");
}
