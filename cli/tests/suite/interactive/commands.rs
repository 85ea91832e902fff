//! An interactive kata under each command.

use super::{DOUBLES, doubling, in_c, with_format_2};
use crate::fixture::{Contest, has_language};

#[test]
fn a_failure_shows_the_dialogue_and_each_message_to_its_audience() {
    if !has_language("c") {
        return;
    }
    let contest = doubling("1 2", "");
    contest.write("katas/k/private/cases/secret/a.in", "4711");
    contest.write(
        "submissions/k/square.c",
        in_c(&DOUBLES.replace("2 * n", "n * n + 1")),
    );
    let ran = contest.run(&["judge", "k", "square"]);
    ran.exits(1)
        .says("    < 1\n    > 2\n    < 2\n    > 5\n    < no\n")
        .says("not the double");
    ran.never_says("a secret remark");
    let hidden = ["grade", "k::square::secret"];
    contest
        .run(&hidden)
        .says("wrong answer")
        .never_says("4711")
        .never_says("not the double");
    contest
        .run(&["judge", "k", "square", "--json"])
        .never_says("4711")
        .never_says("a secret remark");
    contest
        .run(&["judge", "k", "square", "--json", "--reveal"])
        .says("< 4711")
        .says("a secret remark");

    contest
        .run(&["run", "k", "square", "1"])
        .exits(0)
        .says("  < 1\n  > 2\n  < 0\naccepted");
    contest
        .run(&["run", "k", "square", "3"])
        .exits(1)
        .says("> 10")
        .says("not the double");
    contest
        .run(&["show", "k"])
        .exits(0)
        .says("interactor")
        .never_says("1 2");
    contest.run(&["list"]).exits(0).says("interactive");

    let strict = r#"return scanf("%ld", &n) == 1 && n > 0 && getchar() == '\n' ? 42 : 43;"#;
    contest.write("katas/k/input_validators/strict.c", in_c(strict));
    contest
        .run(&["run", "k", "square", "1"])
        .exits(0)
        .never_says("no valid input");
    contest
        .run(&["run", "k", "square", "-1"])
        .exits(2)
        .says("no valid input for the interactor")
        .says("cannot play this input")
        .says("write it as in `1 2`")
        .never_says("statement")
        .never_says("output_validator");
}

#[test]
fn entries_are_timed_and_ranked() {
    if !has_language("c") {
        return;
    }
    let contest = doubling("1 2", "");
    contest
        .write("submissions/k/doubles.c", in_c(DOUBLES))
        .write("submissions/k/silent.c", in_c(""));
    let ranking = contest.run(&["rank", "k", "--json"]).exits(0).json();
    let rows = ranking["rows"]
        .as_array()
        .unwrap_or_else(|| panic!("{ranking:#}"));
    let verdicts: Vec<_> = rows
        .iter()
        .map(|row| [&row["author"], &row["verdict"]])
        .collect();
    assert_eq!(
        verdicts,
        [["doubles", "accepted"], ["silent", "wrong-answer"]]
    );
}

#[test]
fn a_generated_failure_is_shrunk_with_its_dialogue() {
    if !has_language("c") || !has_language("python") {
        return;
    }
    let contest = doubling("1", "[generated]\ncount = 10");
    contest.write(
        "katas/k/private/generator.py",
        "def generate(rng):\n    return str(rng.int(1, 1000))\n",
    );
    contest.write("katas/k/private/reference.c", in_c(DOUBLES));
    contest
        .run(&["check", "k"])
        .exits(0)
        .says("copes with empty and senseless output");
    let entry = contest.judge("entry.c", in_c(&DOUBLES.replace("2 * n", "2 * n % 100")));
    assert_eq!(
        entry["cases"][1]["actual"], "< 50\n> 0\n< no\n",
        "{entry:#}"
    );
}

#[test]
fn a_handout_has_every_file_of_the_validators() {
    let contest = Contest::empty();
    contest.run(&["init", "contest"]).exits(0);
    let files = [
        "output_validator/__main__.py",
        "input_validators/v/__main__.py",
    ];
    for file in files {
        contest.write(&format!("contest/katas/k/{file}"), "exit(42)\n");
    }
    contest.write(
        "contest/katas/k/kata.toml",
        doubling("1", "").read("katas/k/kata.toml"),
    );
    let mut handout = contest.command(&["handout", "../out"]);
    crate::fixture::Ran::of(handout.current_dir(contest.path("contest"))).exits(0);
    for file in files {
        assert_eq!(contest.read(&format!("out/katas/k/{file}")), "exit(42)\n");
    }
}

#[test]
fn settings_without_their_program_are_refused() {
    for (interface, rest, words) in [
        ("interactive", "", "needs an interactor"),
        (
            "stdio",
            "[validation]\noutput_validator_args = ['a']",
            "a program in output_validator/",
        ),
        (
            "stdio",
            "[groups.examples]\ninput_validator_args = ['a']",
            "a program in input_validators/",
        ),
        (
            "pub fn f() -> f64;",
            "[groups.examples.compare]\nfloat_tolerance = 1",
            "only a stdio kata",
        ),
    ] {
        with_format_2(interface, rest)
            .run(&["list"])
            .exits(2)
            .says(words)
            .says("kata.toml:");
    }
    let contest = with_format_2(
        "stdio",
        "[validation]\ninput_validator_args = { bonds = [] }",
    );
    contest
        .write("katas/k/input_validators/bounds.py", "")
        .run(&["list"])
        .exits(2)
        .says("`bounds`");
    doubling("1", "")
        .write("katas/k/checker.py", "")
        .run(&["list"])
        .exits(2)
        .says("both a checker and");

    let old = Contest::with_kata("stdio", "[[case]]\nname = 'c'\ninput = ''\nexpect = ''");
    old.write("katas/k/output_validator/v.py", "")
        .run(&["check", "k"])
        .exits(1)
        .says("`format = 2`");
}
