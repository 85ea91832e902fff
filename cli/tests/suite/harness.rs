//! The test runner: libtest's flags, parallel runs, and nextest.

use std::fs;

use crate::fixture::{Contest, Ran};

/// `ana` is right and prints; `bia` misses `c3`.
fn contest() -> Contest {
    let contest = Contest::doubling(3, "");
    contest.write(
        "submissions/k/ana.rs",
        "pub fn double(n: i64) -> i64 { println!(\"seen {n}\"); 2 * n }",
    );
    contest.write(
        "submissions/k/bia.rs",
        "pub fn double(n: i64) -> i64 { 2 * n + n / 3 }",
    );
    contest
}

fn listed(contest: &Contest, arguments: &[&str]) -> Vec<String> {
    let out = contest.run(&[&["grade", "--list"], arguments].concat()).out;
    out.lines()
        .map(|line| {
            line.replace("k::", "")
                .replace("::examples::", " ")
                .replace(": test", "")
        })
        .collect()
}

#[test]
fn filters_select_as_in_any_rust_suite() {
    let contest = contest();
    assert_eq!(
        listed(&contest, &["::ana::"]),
        ["ana c1", "ana c2", "ana c3"]
    );
    assert_eq!(
        listed(&contest, &["c1", "a::examples::c3"]),
        ["ana c1", "ana c3", "bia c1", "bia c3"]
    );
    assert_eq!(
        listed(&contest, &["::examples::", "--skip", "bia", "--skip=c2"]),
        ["ana c1", "ana c3"]
    );
    assert_eq!(
        listed(&contest, &["--exact", "k::bia::examples::c2", "k::ana"]),
        ["bia c2"]
    );
    assert_eq!(listed(&contest, &["--ignored"]), [""; 0]);
    contest
        .run(&["grade", "c1"])
        .exits(0)
        .says("2 passed; 0 failed; 0 ignored; 0 measured; 4 filtered out");
}

#[test]
fn a_slow_sample_is_ignored_until_it_is_asked_for_but_a_copy_of_it_is_graded() {
    let contest = Contest::doubling(2, "");
    let sample = "# kata: slow sample sum\ndef double(n):\n    return n + n\n";
    contest
        .write("submissions/k/sum.py", sample)
        .write("submissions/k/ana.py", sample);
    let grade = |arguments: &[&str]| contest.run(&[&["grade"], arguments].concat());
    grade(&[])
        .exits(0)
        .says("2 passed; 0 failed; 2 ignored")
        .says("1 slow sample left out");
    grade(&["k::", "c1"]).says("2 passed; 0 failed; 2 ignored");
    grade(&["::sum::"])
        .says("2 passed; 0 failed; 0 ignored")
        .never_says("left out");
    grade(&["--include-ignored"]).says("4 passed; 0 failed; 0 ignored");
    grade(&["--ignored"])
        .says("2 passed; 0 failed; 0 ignored")
        .never_says("ana");
    assert_eq!(listed(&contest, &["--ignored"]), ["sum c1", "sum c2"]);
    assert_eq!(listed(&contest, &[]).len(), 4);
}

#[test]
fn every_piece_of_a_name_selects_its_test() {
    let contest = contest();
    let name = "k::bia::examples::c3";
    for (start, end) in (0..name.len())
        .flat_map(|start| [1, 3, 8, 20].map(|length| (start, name.len().min(start + length))))
    {
        assert!(
            listed(&contest, &[&name[start..end]]).contains(&"bia c3".to_owned()),
            "{}",
            &name[start..end]
        );
    }
}

#[test]
fn a_filter_that_matches_nothing_names_the_nearest() {
    let contest = contest();
    contest
        .run(&["grade", "::anna::"])
        .exits(0)
        .says("no test matches `::anna::`; the nearest is `::ana::`");
    contest
        .run(&["grade", "c1", "exmaples"])
        .says("no test matches `exmaples`; the nearest is `examples`");
    contest
        .run(&["grade", "--exact", "k::bia::examples::x2"])
        .says("the nearest is `k::bia::examples::c2`");
}

#[test]
fn listing_compiles_nothing() {
    let contest = contest();
    Ran::of(
        contest
            .command(&["grade", "--list"])
            .env_remove("KATA_CACHE"),
    )
    .exits(0)
    .says("k::bia::examples::c3: test");
    let mut items = fs::read_dir(contest.path("target/kata/items"))
        .into_iter()
        .flatten();
    assert!(
        items.all(|item| item.unwrap().path().join("data").exists()),
        "only the toolchain's answers are kept"
    );
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let contest = contest();
    let run = |threads| {
        let ran = contest.run(&["grade", "--test-threads", threads]);
        ran.exits(1)
            .says("5 passed; 1 failed")
            .out
            .lines()
            .filter(|line| !line.contains("finished in"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert_eq!(run("1"), run("8"));
    assert!(
        run("1").ends_with("k: K\n  ana  rust  3/3  accepted\n  bia  rust  2/3  wrong-answer\n"),
        "{}",
        run("1")
    );
    contest
        .run(&["grade", "--test-threads=0"])
        .exits(2)
        .says("1 or more");
}

#[test]
fn printing_is_captured_unless_asked_for() {
    let contest = contest();
    contest.run(&["grade", "ana"]).never_says("seen");
    for flags in [
        &["--nocapture"][..],
        &["--no-capture", "--nocapture"],
        &["--show-output"],
    ] {
        contest
            .run(&[&["grade", "ana"], flags].concat())
            .exits(0)
            .says("seen 1\n")
            .says("seen 3\n");
    }
}

#[test]
fn color_follows_the_flag_and_no_color() {
    let contest = contest();
    let colored = |arguments: &[&str], variables: &[(&str, &str)]| {
        Ran::of(contest.command(arguments).envs(variables.iter().copied()))
            .out
            .contains('\x1b')
    };
    assert!(!colored(&["grade"], &[]));
    assert!(colored(
        &["grade", "--color", "always"],
        &[("NO_COLOR", "1")]
    ));
    assert!(colored(&["grade", "bia"], &[("CLICOLOR_FORCE", "1")]));
    assert!(!colored(
        &["grade", "bia", "--color=never"],
        &[("CLICOLOR_FORCE", "1")]
    ));
    assert!(!colored(
        &["grade"],
        &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]
    ));
    assert!(colored(&["judge", "--color", "always"], &[]));
}

#[test]
fn terse_and_json_formats_hold_what_they_should() {
    let contest = contest();
    contest
        .run(&["grade", "-q"])
        .says(".....F")
        .says("- 6   expected");
    let out = contest
        .run(&[
            "grade",
            "-Z",
            "unstable-options",
            "--format",
            "json",
            "--color",
            "always",
            "--nocapture",
        ])
        .out;
    let events: Vec<serde_json::Value> = out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let failure = events
        .iter()
        .find_map(|event| event["stdout"].as_str())
        .unwrap();
    assert!(
        failure.contains("+ 7   yours") && !failure.contains('\x1b'),
        "{failure}"
    );
}

#[test]
fn the_editors_list_has_every_rust_entry() {
    let contest = contest();
    contest.write("tests/grade.rs", include_str!("../../../tests/grade.rs"));
    contest.run(&["grade", "::ana::"]).exits(0);
    contest.write("dojos/2026-10-01-k/solution.rs", "");
    contest.run(&["start", "k", "caio"]).exits(0);
    let list = contest.read("submissions/_entries.rs");
    assert!(
        ["ana.rs", "bia.rs", "caio.rs", "solution.rs"]
            .iter()
            .all(|file| list.contains(file)),
        "{list}"
    );
}
