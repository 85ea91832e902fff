//! Verdicts and checks are stored, and only what a change touches is done again.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::fixture::{Contest, Ran, has_language};
use crate::ranking::{RIGHT, SQUARE, with_entries};

const SETTINGS: &str = "katas/k/kata.toml";
/// Each run of a case is a toss of a coin, so a verdict that stays was not graded again.
pub const COIN: &str = "pub fn double(n: i64) -> i64 {
    use std::hash::BuildHasher;
    2 * n + (std::hash::RandomState::new().hash_one(n) & 1) as i64
}";
/// It passes the output limit on the cases for which n is under 100.
const LOUD: &str = "pub fn double(n: i64) -> i64 {
    while n < 100 { println!(\"{:9999}\", n) }
    2 * n
}";

fn edit(contest: &Contest, file: &str, from: &str, to: &str) {
    let text = contest.read(file);
    assert!(text.contains(from), "{text}");
    contest.write(file, text.replacen(from, to, 1));
}

pub fn status(contest: &Contest, flags: &[&str]) -> Value {
    let ran = contest.run(&[&["status", "k", "--json"], flags].concat());
    ran.exits(0).json()["katas"][0]["entries"].clone()
}

pub fn stored_files(contest: &Contest, ending: &str) -> Vec<PathBuf> {
    let all = WalkDir::new(contest.path(".kata/verdicts")).sort_by_file_name();
    let paths = all.into_iter().flatten().map(|item| item.into_path());
    paths
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .collect()
}

/// Each stored result with its key. It has a time, so it all but never comes out the same twice.
fn results(contest: &Contest) -> Vec<(String, Value)> {
    let mut results = Vec::new();
    for file in stored_files(contest, ".cases.json") {
        let record: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        results.extend(record["value"]["cases"].as_object().unwrap().clone());
    }
    results
}

/// How many cases `kata status` has to run. Its answer must be that of `kata judge`, which stores nothing.
#[track_caller]
fn cases_run(contest: &Contest) -> usize {
    let before = results(contest);
    let (stored, judged) = (
        status(contest, &[]),
        contest.run(&["judge", "k", "--json"]).json(),
    );
    for field in ["verdict", "passed", "total", "points"] {
        assert_eq!(stored[0][field], judged["entries"][0][field], "{field}");
    }
    results(contest)
        .iter()
        .filter(|result| !before.contains(result))
        .count()
}

fn hidden_case(contest: &Contest, group: &str, n: i64, expect: i64) {
    contest.write(
        &format!("katas/k/private/cases/{group}.toml"),
        format!("[[case]]\nname = \"x\"\ninput = {{ n = {n} }}\nexpect = {expect}"),
    );
}

#[test]
fn every_command_gives_the_same_verdict_until_fresh() {
    let contest = Contest::doubling(60, "");
    contest.write("submissions/k/coin.rs", COIN);
    let start = || {
        let mut command = contest.command(&["status", "k", "--json"]);
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let at_once = [start(), start(), start()].map(|child| child.wait_with_output().unwrap().stdout);
    assert!(at_once.iter().all(|printed| *printed == at_once[0]));
    let (first, passed) = (
        results(&contest),
        status(&contest, &[])[0]["passed"].clone(),
    );
    let printed: Value = serde_json::from_slice(&at_once[0]).unwrap();
    assert_eq!(printed["katas"][0]["entries"][0]["passed"], passed);

    assert_eq!(
        contest.run(&["rank", "k", "--json"]).json()["rows"][0]["passed"],
        passed
    );
    assert_eq!(
        contest.run(&["rank", "--json"]).json()["rows"][0]["katas"]["k"]["passed"],
        passed
    );
    contest.run(&["publish", "site"]).exits(0);
    assert!(
        contest
            .read("site/katas/k.md")
            .contains(&format!("{passed}/60"))
    );
    contest.run(&["judge", "k"]).exits(1);
    assert_eq!(results(&contest), first);
    assert_eq!(contest.read(".kata/.gitignore"), "*\n");

    let verdicts = |results: Vec<(String, Value)>| -> Vec<Value> {
        results
            .into_iter()
            .map(|(_, result)| result["verdict"].clone())
            .collect()
    };
    let anew = status(&contest, &["--fresh"]);
    assert_ne!(verdicts(results(&contest)), verdicts(first));
    assert_eq!(status(&contest, &[]), anew);
}

#[test]
fn a_corrected_case_is_run_alone_and_names_and_points_run_nothing() {
    let contest = with_entries("", &[("ana.rs", RIGHT)]);
    hidden_case(&contest, "small", 7, 15);
    hidden_case(&contest, "large", 8, 16);
    assert_eq!(cases_run(&contest), 5);
    assert_eq!(cases_run(&contest), 0);

    edit(
        &contest,
        SETTINGS,
        "\"c2\"",
        "\"renamed\"\nhint = \"twice\"",
    );
    let groups =
        "\n[groups.small]\npoints = 10\n[groups.large]\npoints = 30\nrequire_pass = [\"small\"]\n";
    contest.write(SETTINGS, contest.read(SETTINGS) + groups);
    assert_eq!(cases_run(&contest), 0);
    assert_eq!(status(&contest, &[])[0]["points"]["earned"], 0.0);

    hidden_case(&contest, "small", 7, 14);
    assert_eq!(cases_run(&contest), 1);
    assert_eq!(status(&contest, &[])[0]["points"]["earned"], 40.0);
}

#[test]
fn cases_that_were_skipped_after_limits_run_once_a_limit_is_gone() {
    let contest = Contest::doubling(6, "[limits]\noutput = \"64KiB\"");
    contest.write("submissions/k/loud.rs", LOUD);
    assert_eq!(cases_run(&contest), 3);
    edit(
        &contest,
        SETTINGS,
        "n = 2 }\nexpect = 4",
        "n = 200 }\nexpect = 400",
    );
    assert_eq!(
        cases_run(&contest),
        2,
        "the corrected case, and the new third limit"
    );
    edit(
        &contest,
        SETTINGS,
        "n = 200 }\nexpect = 400",
        "n = 2 }\nexpect = 4",
    );
    assert_eq!(cases_run(&contest), 0);

    hidden_case(&contest, "large", 100, 200);
    assert_eq!(cases_run(&contest), 0, "it is skipped");
    contest.write(
        SETTINGS,
        contest.read(SETTINGS) + "\n[groups.large]\npoints = 5\n",
    );
    assert_eq!(
        cases_run(&contest),
        1,
        "with points, each group has its own count"
    );
}

#[test]
fn the_seed_and_the_reference_touch_only_the_generated_cases() {
    let contest = with_entries("[generated]\ncount = 5", &[("ana.rs", RIGHT)]);
    let generator = "pub fn generate(rng: &mut kata::Rng) -> i64 { rng.int(10..=99) }";
    contest
        .write("katas/k/private/generator.rs", generator)
        .write("katas/k/private/reference.rs", RIGHT);
    assert_eq!(cases_run(&contest), 4);
    Ran::of(contest.command(&["status"]).env("KATA_SEED", "2")).exits(0);
    assert_eq!(results(&contest).len(), 5);
    assert_eq!(cases_run(&contest), 0);
    contest.write("katas/k/private/reference.rs", SQUARE);
    assert_eq!(cases_run(&contest), 1);
    assert_eq!(status(&contest, &[])[0]["verdict"], "wrong-answer");
}

#[test]
fn the_code_the_limits_the_comparison_the_checker_and_the_interface_each_count() {
    let contest = Contest::with_kata(
        "pub fn half(n: i64) -> f64;",
        "[[case]]\nname = \"c\"\ninput = { n = 1 }\nexpect = 0.5\n",
    );
    let verdict = || {
        cases_run(&contest);
        status(&contest, &[])[0]["verdict"].clone()
    };
    contest.write(
        "submissions/k/ana.rs",
        "pub fn half(n: i64) -> f64 { n as f64 }",
    );
    assert_eq!(verdict(), "wrong-answer");
    let near = "pub fn half(_: i64) -> f64 { println!(\"{:9999}\", 1); 0.51 }";
    contest.write("submissions/k/ana.rs", near);
    contest.write(
        SETTINGS,
        contest.read(SETTINGS) + "[compare]\nfloat_absolute_tolerance = 0.1\n",
    );
    assert_eq!(verdict(), "accepted");
    edit(&contest, SETTINGS, "0.1\n", "0.001\n");
    assert_eq!(verdict(), "wrong-answer");
    edit(
        &contest,
        SETTINGS,
        "[compare]\nfloat_absolute_tolerance = 0.001\n",
        "",
    );
    for (ruling, expected) in [
        ("Ok(())", "accepted"),
        ("Err(\"no\".into())", "wrong-answer"),
    ] {
        let checker =
            format!("pub fn check(_: i64, _: f64, _: f64) -> Result<(), String> {{ {ruling} }}");
        contest.write("katas/k/checker.rs", checker);
        assert_eq!(verdict(), expected);
    }
    fs::remove_file(contest.path("katas/k/checker.rs")).unwrap();
    assert_eq!(verdict(), "wrong-answer");
    contest.write(
        SETTINGS,
        contest.read(SETTINGS) + "[limits]\noutput = \"1KiB\"\n",
    );
    assert_eq!(verdict(), "output-limit");
    edit(&contest, SETTINGS, "fn half", "fn halve");
    assert_eq!(verdict(), "compile-error");
}

#[test]
fn what_is_damaged_lost_or_cannot_be_written_is_worked_out_again() {
    let contest = with_entries("", &[("ana.rs", SQUARE)]);
    let right = status(&contest, &[]);
    let [file] = &stored_files(&contest, ".cases.json")[..] else {
        panic!("one version has one record");
    };
    let whole = fs::read_to_string(file).unwrap();
    for damaged in [
        &whole.replace("wrong-answer", "accepted"),
        &whole[..whole.len() / 2],
        "",
    ] {
        fs::write(file, damaged).unwrap();
        assert_eq!(status(&contest, &[]), right);
        assert_eq!(results(&contest).len(), 3);
    }
    fs::remove_dir_all(contest.path(".kata/verdicts")).unwrap();
    contest.write(".kata/verdicts", "in the way");
    assert_eq!(status(&contest, &[]), right);
    contest
        .run(&["status", "--fresh"])
        .exits(0)
        .says("will be graded again");
}

#[test]
fn a_fault_is_never_stored() {
    let contest = with_entries("", &[("ana.py", "def double(n):\n    return 2 * n\n")]);
    Ran::of(contest.command(&["status"]).env("KATA_PYTHON", "/none")).exits(3);
    assert_eq!(
        stored_files(&contest, ".cases.json"),
        [""; 0].map(PathBuf::from)
    );

    fs::remove_file(contest.path("submissions/k/ana.py")).unwrap();
    let checker =
        "pub fn check(n: i64, _: i64, _: i64) -> Result<(), String> { assert!(n != 2); Ok(()) }";
    contest
        .write("submissions/k/ana.rs", RIGHT)
        .write("katas/k/checker.rs", checker);
    for _ in 0..2 {
        contest.run(&["status"]).exits(3).says("checker.rs");
        let verdicts: Vec<Value> = results(&contest)
            .into_iter()
            .map(|(_, result)| result["verdict"].clone())
            .collect();
        assert_eq!(json!(verdicts), json!(["accepted", "accepted"]));
    }
}

#[cfg(target_os = "linux")]
pub mod under_strace {
    use super::*;
    use crate::fixture::{KATA, has_program, shared_cache};
    use crate::ranking::tampered;

    /// The programs that a command starts and the files that it opens.
    pub fn trace(contest: &Contest, arguments: &[&str]) -> String {
        let mut strace = std::process::Command::new("strace");
        strace.args([
            "-f",
            "-s999",
            "-o",
            ".trace",
            "--trace=execve,execveat,openat",
            KATA,
        ]);
        strace.args(arguments).current_dir(contest.root());
        Ran::of(
            strace
                .env("KATA_CACHE", shared_cache())
                .env_remove("KATA_ROOT"),
        )
        .exits(0);
        contest.read(".trace")
    }

    /// Whether it built or ran a program of the contest's. A toolchain is asked for its version once an hour.
    fn runs_something(trace: &str) -> bool {
        let is_start = |line: &&str| line.contains("execve") && !line.contains("resumed");
        let is_question = |line: &str| {
            ["\"--print\"", "\"--version\"", "\"-vV\""]
                .iter()
                .any(|flag| line.contains(flag))
        };
        trace
            .lines()
            .filter(is_start)
            .skip(1)
            .any(|line| !is_question(line))
    }

    #[test]
    fn a_second_command_starts_nothing_and_reads_no_large_case() {
        if !has_program("strace") {
            return;
        }
        let contest = Contest::with_kata(
            "stdio",
            "[[case]]\nname = \"c\"\ninput = \"a\"\nexpect = \"1\"",
        );
        let count = "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().trim().len()) }";
        let answer = "katas/k/private/cases/large/long.ans";
        contest
            .write("katas/k/private/cases/large/long.in", "a".repeat(100_000))
            .write(answer, "100000")
            .write("katas/k/private/reference.rs", count)
            .write("submissions/k/ana.rs", count)
            .write("submissions/k/bia.rs", "oops");
        let first = trace(&contest, &["rank", "k"]);
        assert!(runs_something(&first) && first.contains("long.in"));
        for command in [
            &["status"][..],
            &["rank", "k"],
            &["rank"],
            &["open", "k", "--days", "3"],
        ] {
            let again = trace(&contest, command);
            assert!(
                !runs_something(&again) && !again.contains("long.in"),
                "{command:?}\n{again}"
            );
        }

        // The same size and the same date, as `cp -p` may leave them.
        let written = contest.path(answer).metadata().unwrap().modified().unwrap();
        contest.write(answer, "100001");
        let file = fs::File::options().write(true).open(contest.path(answer));
        file.unwrap().set_modified(written).unwrap();
        assert_eq!(status(&contest, &[])[0]["verdict"], "wrong-answer");
        contest.run(&["rank", "k"]).exits(2).says("fails its check");
        assert!(!runs_something(&trace(
            &contest,
            &["rank", "k", "--despite-check"]
        )));
    }

    #[test]
    fn feedback_starts_an_entry_once_for_all_the_failures_that_it_explains() {
        if !has_program("strace") || !has_language("python") {
            return;
        }
        let starts = |cases| {
            let contest = Contest::doubling(cases, "");
            for (author, error) in [("ana", 7000), ("bia", 8000)] {
                let source = format!("def double(n):\n    return n + {error}\n");
                contest.write(&format!("submissions/k/{author}.py"), source);
            }
            status(&contest, &[]);
            let trace = trace(&contest, &["feedback", "k", "pages"]);
            for n in 1..=cases {
                assert!(contest.read("pages/ana.html").contains(&format!("700{n}")));
                assert!(contest.read("pages/bia.html").contains(&format!("800{n}")));
            }
            let is_start = |line: &&str| line.contains("execve") && line.contains("kata_worker");
            trace.lines().filter(is_start).count()
        };
        assert_eq!([starts(1), starts(3)], [2, 2]);
    }

    #[test]
    fn kata_check_spares_the_next_command_its_check() {
        if !has_program("strace") {
            return;
        }
        let contest = Contest::doubling(1, "");
        contest.write("katas/k/private/reference.rs", RIGHT);
        contest.run(&["check", "k"]).exits(0);
        assert!(!runs_something(&trace(
            &contest,
            &["open", "k", "--days", "3"]
        )));
    }

    #[test]
    fn a_kill_while_storing_loses_no_more_than_time() {
        if !has_program("strace") {
            return;
        }
        let contest = with_entries("", &[("ana.rs", SQUARE)]);
        let right = status(&contest, &[]);
        for call in ["fsync", "/^rename"] {
            for nth in 1..=3 {
                let _ = fs::remove_dir_all(contest.path(".kata"));
                let injection = format!("{call}:signal=KILL:when={nth}");
                tampered(&contest, &injection, &["status"])
                    .status()
                    .unwrap();
                assert_eq!(status(&contest, &[]), right);
                assert_eq!(results(&contest).len(), 3);
            }
        }
    }
}

#[test]
fn an_entry_cannot_read_the_store() {
    if !has_language("python") || !cfg!(target_os = "linux") {
        return;
    }
    let contest = with_entries("", &[("ana.rs", RIGHT)]);
    status(&contest, &[]);
    let file = &stored_files(&contest, ".cases.json")[0];
    let reader = format!("def double(n):\n    open({file:?}).read()\n    return 2 * n\n");
    let entry = contest.judge("reader.py", reader);
    assert!(
        entry["verdict"] == "runtime-error" || entry["confinement"] != "full",
        "{entry:#}"
    );
}
