//! Starter code.

use crate::fixture::{Contest, Ran, has_language};

const TANGLED: &str = "# Desembarace este código.\ndef double(n):\n    return n + n + 0\n";

#[test]
fn it_takes_the_stubs_place_in_its_language_and_in_a_handout() {
    let contest = Contest::doubling(1, "");
    contest.write(
        "katas/k/starter.py",
        format!("\u{feff}{}", TANGLED.replace('\n', "\r\n")),
    );
    contest
        .run(&["start", "k", "ana", "--lang", "python"])
        .exits(0);
    assert_eq!(contest.read("submissions/k/ana.py"), TANGLED);
    contest
        .run(&["start", "k", "bia"])
        .exits(0)
        .says("starter code only in python");
    assert!(
        contest
            .read("submissions/k/bia.rs")
            .contains("pub fn double(n: i64)")
    );

    let out = tempfile::tempdir().unwrap();
    let handout = out.path().to_str().unwrap();
    contest
        .run(&["handout", handout])
        .exits(0)
        .never_says("left out");
    contest
        .run(&["--root", handout, "start", "k", "caio", "--lang", "python"])
        .exits(0);
    assert_eq!(
        std::fs::read_to_string(out.path().join("submissions/k/caio.py")).unwrap(),
        TANGLED
    );
}

#[test]
fn it_must_build_and_may_pass_or_fail() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(1, "");
    let check = |source: &str| contest.write("katas/k/starter.py", source).run(&["check"]);
    check(TANGLED)
        .exits(0)
        .says("starter.py builds")
        .says("`format = 2`")
        .never_says("does not read");
    contest.write(
        "katas/k/kata.toml",
        contest
            .read("katas/k/kata.toml")
            .replace("format = 1", "format = 2"),
    );
    check("def double(n): raise NotImplementedError")
        .exits(0)
        .says("starter.py builds")
        .never_says("format");
    check("def double(n) pass")
        .exits(1)
        .says("starter.py does not compile")
        .says("starter.py:1");
    check("def twice(n): pass")
        .exits(1)
        .says("there is no function `double`");
}

#[test]
fn one_that_cannot_be_built_here_or_is_misplaced_is_noted() {
    let contest = Contest::doubling(1, "");
    contest
        .write("katas/k/starter.rs", "")
        .write("katas/k/private/starter.py", "");
    Ran::of(
        contest
            .command(&["check"])
            .env("KATA_RUSTC", contest.path("no-rustc")),
    )
    .exits(0)
    .says("starter.rs was not checked")
    .says("did you mean `starter.py`?");
}

#[test]
fn no_locale_changes_it() {
    let (contest, starter) = (
        Contest::doubling(1, ""),
        "def double(n):\n    return len('not written yet')\n",
    );
    contest.write("katas/k/starter.py", starter);
    contest
        .run(&["start", "k", "ana", "--lang", "python", "--locale", "pt-BR"])
        .exits(0);
    assert_eq!(contest.read("submissions/k/ana.py"), starter);
}
