//! What entries earn on an imported kata.

use serde_json::Value;

use super::scoring::scored;
use super::*;

/// Accepts any output but `no`, and takes it for the name of a file of feedback, and that file's text.
const OBEYS: &str = "import sys\nwords = input().split()\nfor name, text in zip(words[::2], words[1::2]):\n    \
    open(sys.argv[3] + name, 'w').write(text)\nsys.exit(43 if words == ['no'] else 42)\n";

/// An entry that prints these for the sample, for the two cases of `small`, and for that of `large`.
fn printing(outputs: [&str; 4]) -> String {
    format!("print(dict(zip([1, 2, 3, 50], {outputs:?}))[int(input())])\n")
}

fn imported(settings: &str, files: &[(&str, &str)]) -> Contest {
    let contest = scored(settings, files);
    contest.write("twice/output_validator/obeys.py", OBEYS);
    contest
        .run(&["import", "icpc", "twice", "--as", "k"])
        .exits(0);
    contest
}

fn judged(contest: &Contest, outputs: [&str; 4]) -> Value {
    contest.judge("prints.py", printing(outputs))
}

fn earned(contest: &Contest, outputs: [&str; 4]) -> f64 {
    judged(contest, outputs)["points"]["earned"]
        .as_f64()
        .unwrap()
}

#[test]
fn a_case_beside_scored_groups_does_not_undo_their_scoring() {
    let files = [
        ("secret/small/test_group.yaml", "max_score: 40\n"),
        ("secret/large/test_group.yaml", "max_score: 60\n"),
        ("secret/stray.in", "4\n"),
        ("secret/stray.ans", "8\n"),
    ];
    scored(&format!("{CURRENT}type: scoring\n"), &files)
        .run(&["import", "icpc", "twice"])
        .exits(2)
        .says("no group");
}

#[test]
fn a_group_without_points_passes_on_what_it_requires() {
    if has_language("python") {
        let files = [
            (
                "secret/large/test_group.yaml",
                "max_score: 0\nrequire_pass: sample\n",
            ),
            (
                "secret/small/test_group.yaml",
                "max_score: 100\nrequire_pass: secret/large\n",
            ),
        ];
        let contest = imported(&format!("{CURRENT}type: scoring\n"), &files);
        assert_eq!(
            [["yes"; 4], ["no", "yes", "yes", "yes"]].map(|outputs| earned(&contest, outputs)),
            [100.0, 0.0]
        );
    }
}

#[test]
fn a_validators_scores_are_added_up_or_the_least_is_taken() {
    if !has_language("python") {
        return;
    }
    let contest = imported(
        &format!("{CURRENT}type: scoring\n"),
        &[
            (
                "secret/small/test_group.yaml",
                "max_score: 40\nscore_aggregation: sum\n",
            ),
            (
                "secret/large/test_group.yaml",
                "max_score: 60\nscore_aggregation: min\n",
            ),
        ],
    );
    assert_eq!(
        earned(&contest, ["score.txt 999", "yes", "yes", "yes"]),
        100.0
    );
    assert_eq!(
        earned(
            &contest,
            ["yes", "score.txt 0", "score.txt 0", "score.txt 0"]
        ),
        0.0
    );
    let partial = judged(
        &contest,
        ["yes", "score.txt 5", "no", "score_multiplier.txt 0.5"],
    );
    assert_eq!(partial["points"]["earned"], 35.0);
    assert_eq!(
        [1, 2, 3].map(|case| partial["cases"][case]["share"].as_f64().unwrap()),
        [0.5, 0.25, 0.0]
    );
    for fault in [
        "score.txt 21",
        "score.txt -1",
        "score.txt nan",
        "score_multiplier.txt 2",
        "score.txt 1 score_multiplier.txt 1",
    ] {
        assert_eq!(
            judged(&contest, ["yes", fault, "yes", "yes"])["verdict"],
            "judge-error",
            "{fault}"
        );
    }
}

#[test]
fn a_legacy_validators_scores_go_through_the_default_grader() {
    if !has_language("python") {
        return;
    }
    let with = |flags: &str| {
        let small = format!("range: 0 40\ngrader_flags: {flags}\n");
        let files = [
            (
                "testdata.yaml",
                "on_reject: continue\ngrader_flags: ignore_sample\n",
            ),
            (
                "secret/testdata.yaml",
                "grader_flags: accept_if_any_accepted\n",
            ),
            ("secret/small/testdata.yaml", &small),
            ("secret/large/testdata.yaml", "range: 0 60\n"),
        ];
        imported("type: scoring\nvalidation: custom score\n", &files)
    };
    // Without a score, the case of `large` gets `accept_score`, which is 1.
    let (both, one) = (
        ["no", "score.txt 30", "score.txt 6", "yes"],
        ["no", "score.txt 30", "no", "yes"],
    );
    for (flags, points) in [
        ("sum", [37.0, 1.0]),
        ("sum always_accept", [37.0, 31.0]),
        ("avg always_accept", [19.0, 16.0]),
        ("min", [7.0, 1.0]),
    ] {
        let contest = with(flags);
        assert_eq!(
            [earned(&contest, both), earned(&contest, one)],
            points,
            "{flags}"
        );
    }
}

#[test]
fn a_group_earns_nothing_unless_those_that_it_requires_pass() {
    if !has_language("python") {
        return;
    }
    let current = imported(
        &format!("{CURRENT}type: scoring\n"),
        &[
            (
                "secret/large/test_group.yaml",
                "max_score: 60\nrequire_pass: sample\n",
            ),
            (
                "secret/small/test_group.yaml",
                "max_score: 40\nrequire_pass: [secret/large]\n",
            ),
        ],
    );
    // The legacy grader stops at the first group that fails, unless it is told to go on.
    let legacy = imported(
        "type: scoring\nvalidation: custom\n",
        &[
            ("testdata.yaml", "grader_flags: ignore_sample\n"),
            ("secret/testdata.yaml", "grader_flags: always_accept\n"),
            (
                "secret/large/testdata.yaml",
                "grader_flags: min\naccept_score: 60\n",
            ),
            (
                "secret/small/testdata.yaml",
                "grader_flags: min\naccept_score: 40\n",
            ),
        ],
    );
    for contest in [current, legacy] {
        contest
            .run(&["show", "k"])
            .says("large 60, all or nothing, only after passing examples");
        assert_eq!(earned(&contest, ["yes", "yes", "yes", "yes"]), 100.0);
        assert_eq!(earned(&contest, ["yes", "no", "yes", "yes"]), 60.0);
        assert_eq!(earned(&contest, ["yes", "yes", "yes", "no"]), 0.0);
        assert_eq!(earned(&contest, ["no", "yes", "yes", "yes"]), 0.0);
    }
}

#[test]
fn an_interactor_scores_too_and_the_check_knows_a_partial_solution_by_its_score() {
    if !has_language("python") {
        return;
    }
    for kind in ["scoring", "[scoring, interactive]"] {
        let contest = package(&format!("{CURRENT}type: {kind}\n"));
        contest.write("twice/output_validator/obeys.py", OBEYS);
        contest.write("twice/data/secret/big.ans", "score.txt 100\n");
        submit(&contest, "accepted/best.py", "print('score.txt 100')\n");
        submit(
            &contest,
            "partially_accepted/rough.py",
            "print('score.txt 12.5')\n",
        );
        import(&contest).exits(0);
        contest
            .run(&["check", "twice"])
            .exits(0)
            .says("rough.py is caught by its score")
            .says("with 12.5/100 points");
        if kind == "scoring" {
            let settings = contest
                .read("katas/twice/kata.toml")
                .replace("score = { full = 100 }", "");
            contest.write("katas/twice/kata.toml", settings);
            contest
                .run(&["check", "twice"])
                .exits(1)
                .says("any accepted output earns all its points");
        }
    }
}

#[test]
fn no_case_that_earns_points_of_its_own_is_skipped_after_limits() {
    if !has_language("python") {
        return;
    }
    let contest = package(&format!("{CURRENT}type: scoring\nlimits:\n  output: 1\n"));
    (2..6).for_each(|n| add_case(&contest, &format!("secret/a{n}"), n));
    contest
        .run(&["import", "icpc", "twice", "--as", "k"])
        .exits(0);
    let entry = contest.judge(
        "floods.py",
        "n = int(input())\nprint(2 * n if n in (1, 50) else 'x' * 2_000_000)\n",
    );
    assert_eq!(entry["points"]["earned"], 20.0, "{entry}");
}

#[test]
fn a_mistake_in_the_settings_of_scores_is_named() {
    let contest = imported(&format!("{CURRENT}type: scoring\n"), &[]);
    let sound = contest.read("katas/k/kata.toml");
    for (added, message) in [
        ("require_pass = ['tiny']", "there is no group `tiny`"),
        (
            "[groups.examples]\nrequire_pass = ['secret']",
            "`require_pass` needs `points`",
        ),
        (
            "[groups.examples]\npoints = 1\nscore = { full = 0 }",
            "a number above 0",
        ),
        (
            "[groups.examples]\npoints = 1\nscore = { full = 2, most = 1 }",
            "at least `full`",
        ),
    ] {
        contest.write("katas/k/kata.toml", format!("{sound}{added}\n"));
        contest
            .run(&["show", "k"])
            .exits(2)
            .says(message)
            .says("kata.toml:");
    }
}
