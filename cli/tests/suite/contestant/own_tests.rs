//! An entry's own tests, one by one.

use crate::fixture::{Contest, has_language};

const RUST: &str = r#"pub fn double(n: i64) -> i64 { 2 * n }
#[cfg(test)]
mod tests {
    #[test] fn passes() { println!("said by passes"); }
    #[test] #[ignore] fn later() {}
    #[test] fn fails() { assert_eq!(super::double(1), 3); }
    #[test] fn passes_too() { println!("said by another"); }
}"#;

const PYTHON: &str = r#"import unittest
def double(n): return 2 * n
def test_passes(): print("said by passes")
class TestIt:
    def test_fails(self): assert double(1) == 3
class More(unittest.TestCase):
    def test_passes_too(self): print("said by another")
"#;

#[test]
fn each_is_listed_filtered_and_heard_on_its_own() {
    for (language, file, source, prefix) in [
        ("rust", "ana.rs", RUST, ""),
        ("python", "ana.py", PYTHON, "test_"),
    ] {
        if !has_language(language) {
            continue;
        }
        let contest = Contest::doubling(1, "");
        contest.write(&format!("submissions/k/{file}"), source);
        let [passes, fails, too] =
            ["passes", "fails", "passes_too"].map(|id| format!("k::ana::own_tests::{prefix}{id}"));
        let listed = contest.run(&["grade", "--list", "own_tests"]).out;
        assert_eq!(
            listed,
            format!("k::ana::own_tests: test\n{passes}: test\n{fails}: test\n{too}: test\n")
        );

        contest
            .run(&["grade", "--exact", &passes])
            .exits(0)
            .says("1 passed")
            .never_says("said by");
        let heard = contest.run(&["grade", "--exact", &passes, "--no-capture"]);
        heard
            .exits(0)
            .says(&format!(
                "running 1 test\nsaid by passes\ntest {passes} ... ok"
            ))
            .never_says("another");
        contest
            .run(&["grade", "passes_too", "--no-capture"])
            .exits(0)
            .says("said by another");
        contest
            .run(&["grade", "--exact", "k::ana::own_tests"])
            .exits(1)
            .says("0 passed; 1 failed");
        let all = contest.run(&["grade"]);
        all.exits(1)
            .says("3 passed; 2 failed")
            .says(&format!("{fails}: failed"))
            .never_says("RUST_BACKTRACE");
        assert_eq!(all.out.matches("again: ").count(), 1, "{}", all.out);
    }
}

#[test]
fn tests_that_do_not_build_all_fail_and_say_why_once() {
    let contest = Contest::doubling(1, "");
    contest.write(
        "submissions/k/ana.rs",
        RUST.replace("super::double", "nowhere"),
    );
    let ran = contest.run(&["grade"]);
    assert_eq!(
        ran.exits(1)
            .says("1 passed; 4 failed")
            .out
            .matches("cannot find function")
            .count(),
        1,
        "{}",
        ran.out
    );
}
