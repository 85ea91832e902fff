//! Validators of output and of input, in a stdio kata.

use super::with_format_2;
use crate::fixture::{Contest, assert_verdict, has_language, verdicts};

const OUTPUT: &str = "katas/k/output_validator/validate.py";
const ECHO: &str = "print(input())\n";

/// A kata whose groups `near` and `far` each have a case with the input 10 and the answer 12.
fn two_groups(settings: &str) -> Contest {
    let contest = with_format_2("stdio", settings);
    for group in ["1-near", "2-far"] {
        contest.write(&format!("katas/k/cases/{group}/a.in"), "10\n");
        contest.write(&format!("katas/k/cases/{group}/a.ans"), "12\n");
    }
    contest
}

#[test]
fn an_output_validator_gets_the_case_and_its_groups_arguments() {
    if !has_language("python") {
        return;
    }
    let contest = two_groups(
        "[validation]\noutput_validator_args = ['1']\n[groups.far]\noutput_validator_args = ['2']",
    );
    let source = "import os, sys
_, given, answer, feedback, slack = sys.argv
assert open(given).read() == '10\\n' and not os.listdir(feedback)
open(feedback + 'teammessage.txt', 'w').write('off by more than ' + slack)
open(feedback + 'judgemessage.txt', 'w').write('a secret remark')
words = sys.stdin.read().split()
is_near = len(words) == 1 and words[0].isdigit() and abs(int(words[0]) - int(open(answer).read())) <= int(slack)
sys.exit(42 if is_near else 43)
";
    let entry = contest.write(OUTPUT, source).judge("echo.py", ECHO);
    assert_eq!(verdicts(&entry), ["wrong-answer", "accepted"], "{entry:#}");
    assert_eq!(entry["cases"][0]["message"], "off by more than 1");
    contest
        .run(&["judge", "k", "echo", "--reveal"])
        .says("for the judges: a secret remark");
    contest
        .run(&["check", "k"])
        .exits(0)
        .says("output_validator/ accepts every expected answer");
}

#[test]
fn any_other_ending_is_a_fault_even_for_the_expected_answer() {
    if !has_language("python") {
        return;
    }
    let contest = two_groups("");
    for (source, words) in [
        ("", "status 0"),
        ("raise ValueError('a secret')", "status 1"),
        ("def", "does not build"),
    ] {
        let entry = contest
            .write(OUTPUT, source)
            .judge("twelve.py", "print(12)\n");
        assert_verdict(&entry, "judge-error");
        let message = entry["cases"][0]["message"].as_str().unwrap();
        assert!(
            message.starts_with(&format!(
                "katas{0}k{0}output_validator",
                std::path::MAIN_SEPARATOR
            )),
            "{message}"
        );
        assert!(
            message.contains(words) && !message.contains("a secret"),
            "{message}"
        );
    }
    contest
        .write(OUTPUT, "int(input())\nexit(42)")
        .run(&["check", "k"])
        .says("fails on no output");
    contest
        .write("katas/k/output_validator/other.py", "")
        .run(&["check", "k"])
        .exits(1)
        .says("name it main.py");
}

#[test]
fn a_validator_writes_nothing_but_its_feedback() {
    use kata_judge::internals::process::Guards;
    if !has_language("python") || !crate::fixture::needs("Landlock", Guards::active().files) {
        return;
    }
    let contest = two_groups("");
    let source = format!(
        "import sys
for path, mode in [(sys.argv[1], 'w'), ('beside', 'w'), (sys.argv[3] + '../above', 'w'), ({:?}, 'r')]:
    try:
        open(path, mode)
        sys.exit(43)
    except PermissionError:
        pass
sys.exit(42)
",
        contest.path("katas/k/kata.toml")
    );
    assert_verdict(
        &contest.write(OUTPUT, source).judge("echo.py", ECHO),
        "accepted",
    );
}

#[test]
fn a_group_may_be_compared_in_its_own_way() {
    if has_language("python") {
        let contest = two_groups(
            "[compare]\nfloat_absolute_tolerance = 1\n[groups.far.compare]\nfloat_tolerance = 2",
        );
        assert_eq!(
            verdicts(&contest.judge("echo.py", ECHO)),
            ["wrong-answer", "accepted"]
        );
    }
}

#[test]
fn every_input_validator_sees_every_input_with_its_own_arguments() {
    if !has_language("python") {
        return;
    }
    let with_bounds = |settings: &str| {
        let contest = two_groups(&format!(
            "[validation]\ninput_validator_args = {{ most = ['10'] }}\n{settings}"
        ));
        contest.write(
            "katas/k/input_validators/any/main.py",
            "import sys\nsys.exit(41 + len(sys.argv))\n",
        );
        let most =
            "import sys\nassert int(input()) <= int(sys.argv[1]), 'too large'\nsys.exit(42)\n";
        contest.write("katas/k/input_validators/most.py", most);
        contest
    };
    with_bounds("")
        .run(&["check", "k"])
        .exits(0)
        .says("input_validators/ finds every case valid");
    let ran =
        with_bounds("[groups.far]\ninput_validator_args = { most = ['9'] }").run(&["check", "k"]);
    ran.exits(1)
        .says("`far::a` invalid: `most`")
        .says("too large")
        .never_says("`near::a` invalid");

    let contest = with_bounds("");
    contest.write("katas/k/private/reference.py", "print(12)\n");
    contest.write(
        "katas/k/private/generator.py",
        "def generate(rng):\n    return '11'\n",
    );
    contest
        .run(&["check", "k"])
        .exits(1)
        .says("drew an input that input_validators/ refuses");
    contest
        .write("katas/k/input_validators/old.ctd", "")
        .run(&["check", "k"])
        .exits(1)
        .says("no language");
}
