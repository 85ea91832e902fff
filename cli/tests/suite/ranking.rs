//! `kata rank`.

mod points;
mod steady;

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::fixture::{Contest, Ran, has_language};

pub const RIGHT: &str = "pub fn double(n: i64) -> i64 { 2 * n }";
/// Right for n = 2 alone.
pub const SQUARE: &str = "pub fn double(n: i64) -> i64 { n * n }";
/// Thousands of times the work of [`RIGHT`], which no load on the machine can hide.
pub const SLOW: &str = "pub fn double(n: i64) -> i64 {
    (0..10_000_000).for_each(|step| _ = std::hint::black_box(step));
    2 * n
}";
pub const PAST: &str = "[contest]\nopens = 2020-02-01T00:00:00-03:00\n";
const TIMING: &str = "submissions/k/_timing.json";

pub fn with_entries(settings: &str, entries: &[(&str, &str)]) -> Contest {
    let contest = Contest::doubling(3, settings);
    for (file, source) in entries {
        contest.write(&format!("submissions/k/{file}"), source);
    }
    contest
}

/// A second kata, `other`, like `k` but for its settings.
pub fn add_other(contest: &Contest, cases: usize, settings: &str) {
    contest.write(
        "katas/other/kata.toml",
        Contest::doubling(cases, settings).read("katas/k/kata.toml"),
    );
}

/// The system calls that change a file or take a lock, as strace names them.
#[cfg(target_os = "linux")]
pub const KILLABLE_CALLS: [&str; 6] =
    ["flock", "/^mkdir", "write", "fsync", "/^rename", "/^unlink"];

/// `kata` under strace, with an injection such as `fsync:signal=KILL:when=2`.
#[cfg(target_os = "linux")]
pub fn tampered(contest: &Contest, injection: &str, arguments: &[&str]) -> std::process::Command {
    let mut command = std::process::Command::new("strace");
    let calls = injection.split(':').next().unwrap();
    command.args([
        "-f",
        "-o",
        ".trace",
        &format!("--trace={calls}"),
        &format!("--inject={injection}"),
    ]);
    command
        .arg(crate::fixture::KATA)
        .args(arguments)
        .current_dir(contest.root());
    command
        .env("KATA_CACHE", crate::fixture::shared_cache())
        .env_remove("KATA_ROOT");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn send(contest: &Contest, author: &str, stamp: &str, source: &str) {
    contest.write(&format!("submissions/k/{author}.rs"), source);
    contest.write(
        &format!("submissions/k/_history/{author}/{stamp}.rs"),
        source,
    );
}

fn rank(contest: &Contest, flags: &[&str]) -> Value {
    contest
        .run(&[&["rank", "k", "--json"], flags].concat())
        .exits(0)
        .json()
}

fn column(ranking: &Value, field: &str) -> Value {
    ranking["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[field].clone())
        .collect()
}

/// Gives every kept program a time that no run could have, which tells a kept figure from a new one.
fn plant_time(contest: &Contest) -> f64 {
    let mut kept: Value = serde_json::from_str(&contest.read(TIMING)).unwrap();
    for timing in kept["measurements"][0]["programs"]
        .as_object_mut()
        .unwrap()
        .values_mut()
    {
        timing["cpu_us"] = json!(777_000_000);
        timing["level_us"] = json!(777_000_000);
    }
    contest.write(TIMING, format!("\u{feff}{kept:#}").replace('\n', "\r\n"));
    777_000.0
}

#[test]
fn cases_decide_then_time_and_copies_share_a_rank() {
    let entries = [
        ("ana.rs", SQUARE),
        ("bia.rs", SLOW),
        ("caio.rs", RIGHT),
        ("davi.rs", RIGHT),
        ("eva.rs", "oops"),
    ];
    let contest = with_entries("", &entries);
    let ranking = rank(&contest, &[]);
    assert_eq!(
        (&ranking["format"], &ranking["kata"]),
        (&json!(1), &json!("k"))
    );
    assert_eq!(
        column(&ranking, "author"),
        json!(["caio", "davi", "bia", "ana", "eva"])
    );
    assert_eq!(column(&ranking, "rank"), json!([1, 1, 3, 4, 5]));
    assert_eq!(
        column(&ranking, "separated_by"),
        json!(["tie", "time", "passed", "passed", null])
    );
    assert_eq!(ranking["rows"][0]["cpu_ms"], ranking["rows"][1]["cpu_ms"]);
    let wrong = json!({ "rank": 4, "author": "ana", "language": "rust", "verdict": "wrong-answer", "passed": 1,
        "total": 3, "cpu_ms": null, "sent": null, "note": null, "size": SQUARE.len(), "separated_by": "passed",
        "score": 0.333333333, "points": null, "name": "ana", "language_rank": 4, "late_days": 0 });
    assert_eq!(ranking["rows"][3], wrong);

    contest
        .run(&["rank", "k"])
        .exits(0)
        .says("tied")
        .says("× as fast")
        .says("passes 2 more cases");
    contest
        .run(&["rank", "k", "--markdown", "--locale", "pt-BR"])
        .says("| 4 | ana | 1/3 | – | resposta errada | Rust |");
    let csv = contest.run(&["rank", "k", "--csv"]).out;
    assert!(
        csv.starts_with("rank,author,language,verdict,passed,total,cpu_ms,sent,note,"),
        "{csv}"
    );
    assert!(
        csv.ends_with("\n5,eva,rust,compile-error,0,3,,,,4,,0.0,,eva,5,0\n"),
        "{csv}"
    );
    contest.run(&["rank", "k", "--csv", "--json"]).exits(2);
}

#[test]
fn entries_outside_the_window_or_the_languages_are_listed_without_a_rank() {
    let contest = with_entries(
        &format!("{PAST}languages = [\"rust\"]"),
        &[("ana.rs", RIGHT), ("eva.py", "oops")],
    );
    send(&contest, "bia", "20200208T025959.999Z", RIGHT);
    send(&contest, "caio", "20200201T030000.000Z", RIGHT);
    send(&contest, "late", "20200208T030000.000Z", RIGHT);
    send(&contest, "soon", "20200201T025959.999Z", RIGHT);
    let ranking = rank(&contest, &[]);
    assert_eq!(
        column(&ranking, "author"),
        json!(["caio", "bia", "ana", "eva", "late", "soon"])
    );
    assert_eq!(column(&ranking, "rank"), json!([1, 1, 1, null, null, null]));
    assert_eq!(ranking["rows"][0]["sent"], "2020-02-01T03:00:00Z");
    assert_eq!(ranking["rows"][4]["verdict"], "accepted");
    for (row, reason) in [
        (3, "Python is not an allowed language"),
        (4, "late"),
        (5, "early"),
    ] {
        assert!(
            ranking["rows"][row]["note"]
                .as_str()
                .unwrap()
                .starts_with(reason),
            "{ranking:#}"
        );
    }
}

#[test]
fn size_ranks_the_shorter_source_first_whatever_its_line_ends() {
    let [unix, windows, long] = ["\n", "\r\n", "\n// longer"].map(|end| format!("{RIGHT}{end}"));
    let entries = [("ana.rs", &*long), ("bia.rs", &windows), ("caio.rs", &unix)];
    let contest = with_entries(&format!("{PAST}rank_by = [\"passed\", \"size\"]"), &entries);
    let ranking = rank(&contest, &[]);
    assert_eq!(column(&ranking, "author"), json!(["bia", "caio", "ana"]));
    assert_eq!(column(&ranking, "rank"), json!([1, 1, 3]));
    contest.run(&["rank", "k"]).says("9 bytes shorter");

    // Time decides nothing here, so it is measured only on request, and then shown.
    assert_eq!(column(&ranking, "cpu_ms"), json!([null, null, null]));
    let timed = column(&rank(&contest, &["--fresh"]), "cpu_ms");
    assert!(timed[0].is_number());
    assert_eq!(column(&rank(&contest, &[]), "cpu_ms"), timed);
}

#[test]
fn correcting_a_case_rejudges_everyone() {
    let contest = with_entries("", &[("ana.rs", RIGHT), ("bia.rs", SQUARE)]);
    assert_eq!(
        column(&rank(&contest, &[]), "author"),
        json!(["ana", "bia"])
    );
    let squares = contest
        .read("katas/k/kata.toml")
        .replace("expect = 2", "expect = 1")
        .replace("expect = 6", "expect = 9");
    contest.write("katas/k/kata.toml", squares);
    assert_eq!(
        column(&rank(&contest, &[]), "author"),
        json!(["bia", "ana"])
    );
}

#[test]
fn a_measurement_is_kept_until_the_cases_change_and_a_newcomer_is_timed_against_it() {
    let contest = with_entries("", &[("ana.rs", RIGHT)]);
    let time = |flags: &[&str]| rank(&contest, flags)["rows"][0]["cpu_ms"].as_f64().unwrap();
    time(&[]);
    let planted = plant_time(&contest);
    contest.write("submissions/k/wrong.rs", SQUARE);
    contest.write(
        "katas/k/kata.toml",
        contest.read("katas/k/kata.toml").replace('\n', "\r\n") + "# a comment",
    );
    let elsewhere = Ran::of(
        contest
            .command(&["rank", "k", "--json"])
            .env("KATA_CACHE", contest.path("cache")),
    );
    assert_eq!(elsewhere.json()["rows"][0]["cpu_ms"], planted);

    contest.write(
        "katas/k/private/cases/more.toml",
        "[[case]]\nname = \"x\"\ninput = { n = 9 }\nexpect = 18",
    );
    assert_ne!(time(&[]), planted);
    fs::remove_dir_all(contest.path("katas/k/private")).unwrap();
    assert_eq!(
        time(&[]),
        planted,
        "ranking on other cases must not cost the first measurement"
    );
    assert_ne!(time(&["--fresh"]), planted);

    plant_time(&contest);
    contest.write("submissions/k/bia.rs", SLOW);
    let ranking = rank(&contest, &[]);
    assert_eq!(column(&ranking, "author"), json!(["ana", "bia", "wrong"]));
    assert_eq!(column(&ranking, "rank"), json!([1, 2, 3]));
    assert_eq!(ranking["rows"][0]["cpu_ms"], planted);
    assert_eq!(rank(&contest, &[]), ranking);
}

#[test]
fn an_entry_that_fails_when_it_is_timed_comes_after_those_with_a_time() {
    let contest = with_entries("", &[("ana.rs", RIGHT), ("bia.rs", SLOW)]);
    rank(&contest, &[]);
    let mut kept: Value = serde_json::from_str(&contest.read(TIMING)).unwrap();
    let programs = kept["measurements"][0]["programs"].as_object_mut().unwrap();
    *programs
        .values_mut()
        .min_by_key(|timing| timing["cpu_us"].as_u64())
        .unwrap() = json!({ "cpu_us": null, "runs": 9, "failures": 9 });
    contest.write(TIMING, kept.to_string());
    let ranking = rank(&contest, &[]);
    assert_eq!(column(&ranking, "author"), json!(["bia", "ana"]));
    assert_eq!(
        column(&ranking, "note"),
        json!([null, "failed in some timed runs"])
    );
}

#[test]
fn whole_programs_are_timed_too() {
    let contest = Contest::empty();
    let case = "[[case]]\nname = \"c\"\ninput = \"\"\nexpect = \"4\"";
    contest.write(
        "katas/k/kata.toml",
        format!("format = 1\ntitle = \"K\"\ninterface = \"stdio\"\n{case}"),
    );
    for (author, source) in [("ana", SLOW), ("bia", RIGHT)] {
        contest.write(
            &format!("submissions/k/{author}.rs"),
            format!("{source} fn main() {{ print!(\"{{}}\", double(2)) }}"),
        );
    }
    let ranking = rank(&contest, &[]);
    assert_eq!(
        (column(&ranking, "author"), column(&ranking, "rank")),
        (json!(["bia", "ana"]), json!([1, 2]))
    );
}

#[test]
fn rankers_at_once_agree_on_one_measurement() {
    let contest = with_entries("", &[("ana.rs", RIGHT), ("bia.rs", SLOW)]);
    let start = || {
        contest
            .command(&["rank", "k", "--json"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
    };
    for ranker in [start(), start(), start()] {
        let printed: Value =
            serde_json::from_slice(&ranker.unwrap().wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(printed, rank(&contest, &[]));
    }
}

#[test]
fn damaged_timings_are_reported_and_newer_ones_never_replaced() {
    let contest = with_entries(
        "",
        &[("ana.rs", RIGHT), ("_timing.json", "{\n<<<<<<< HEAD\n")],
    );
    contest
        .run(&["rank", "k"])
        .exits(2)
        .says("_timing.json:2")
        .says("kata rank k --fresh");
    assert_eq!(rank(&contest, &["--fresh"]), rank(&contest, &[]));
    contest.write(TIMING, "{ \"format\": 2 }");
    contest
        .run(&["rank", "k", "--fresh"])
        .exits(2)
        .says("upgrade");
}

#[test]
fn nothing_is_ranked_while_an_entry_cannot_be_judged() {
    let contest = with_entries("", &[("ana.rs", RIGHT), ("bia.cobol", "")]);
    assert_eq!(
        contest
            .run(&["rank", "k", "--json"])
            .exits(3)
            .says("submissions/k/bia.cobol")
            .out,
        ""
    );
    fs::remove_file(contest.path("submissions/k/bia.cobol")).unwrap();

    let mut without_tools = contest.command(&["rank", "k"]);
    without_tools
        .env("KATA_RUSTC", contest.path("no-rustc"))
        .env("KATA_CACHE", contest.path("cache"));
    Ran::of(&mut without_tools)
        .exits(3)
        .says("ana.rs: not-judged");

    contest.write("submissions/typo/caio.rs", RIGHT);
    contest
        .run(&["rank"])
        .exits(3)
        .says("there is no kata `typo`");
    contest.write("katas/k/checker.rs", "oops");
    contest
        .run(&["rank", "k"])
        .exits(3)
        .says("ana.rs: judge-error");
    contest.run(&["rank", "nope"]).exits(2);
}

#[test]
fn it_says_when_private_is_absent_or_nobody_has_entered() {
    let contest = with_entries("", &[]);
    contest
        .run(&["rank", "k"])
        .exits(0)
        .says("private/ is absent")
        .says("no entries");
    assert_eq!(rank(&contest, &[])["rows"], json!([]));
    fs::create_dir(contest.path("katas/k/private")).unwrap();
    contest.run(&["rank", "k"]).never_says("private/");
}

#[test]
fn the_season_sums_each_authors_shares() {
    let contest = with_entries(PAST, &[("ana.rs", SQUARE), ("João.rs", RIGHT)]);
    send(&contest, "bia", "20210101T000000.000Z", RIGHT);
    add_other(&contest, 2, "");
    contest
        .write("submissions/other/JOÃO.rs", SQUARE)
        .write("submissions/other/bia.rs", RIGHT);
    let season = contest.run(&["rank", "--json"]).exits(0).json();
    let marks = json!({ "k": { "passed": 3, "total": 3, "score": 1.0, "points": null, "late_days": 0 },
        "other": { "passed": 1, "total": 2, "score": 0.5, "points": null, "late_days": 0 } });
    assert_eq!(
        season["rows"][0],
        json!({ "rank": 1, "author": "João", "name": "João", "score": 1.5, "katas": marks,
            "medals": { "gold": 1, "silver": 1, "bronze": 0 }, "late_days": 0 })
    );
    assert_eq!(
        contest.run(&["rank", "--csv"]).out,
        "rank,author,score,k,other,name,gold,silver,bronze,late_days\n1,João,1.5,1.0,0.5,João,1,1,0,0\n\
         2,bia,1.0,,1.0,bia,1,0,0,0\n3,ana,0.333333333,0.333333333,,ana,0,1,0,0\n"
    );
    contest.write(
        "katas/unplayed/kata.toml",
        contest.read("katas/other/kata.toml"),
    );
    assert_eq!(
        contest.run(&["rank", "--json"]).json()["katas"],
        json!(["k", "other", "unplayed"])
    );
    contest
        .run(&["rank"])
        .says("  Rank  Author  Score     k  other  Gold  Silver  Bronze\n     1  João    1.500   3/3    1/2     1       1       0\n");
}

#[test]
fn a_short_file_that_solves_nothing_does_not_win_on_size() {
    let entries = [
        ("ana.rs", RIGHT),
        ("bia.rs", "//"),
        ("caio.rs", "pub fn double(_:i64)->i64{2}"),
    ];
    let contest = with_entries(&format!("{PAST}rank_by = [\"size\"]"), &entries);
    assert_eq!(
        column(&rank(&contest, &[]), "author"),
        json!(["ana", "caio", "bia"])
    );
}

#[test]
fn the_season_ranks_nobody_without_a_ranked_entry_and_warns_once() {
    let contest = with_entries(PAST, &[("Zé.rs", "oops"), ("Érica.rs", "oops")]);
    send(&contest, "bia", "20210101T000000.000Z", SQUARE);
    add_other(&contest, 1, "");
    let ran = contest.run(&["rank", "--json"]);
    assert_eq!(column(&ran.json(), "name"), json!(["Érica", "Zé", "bia"]));
    assert_eq!(column(&ran.json(), "rank"), json!([1, 1, null]));
    assert_eq!(
        ran.says("absent from k, other")
            .err
            .matches("private/")
            .count(),
        1
    );

    let plain = contest.run(&["rank", "--csv"]).out;
    assert_eq!(
        contest.run(&["rank", "--csv", "--bom"]).out,
        format!("\u{feff}{plain}")
    );
    contest.run(&["rank", "--json", "--bom"]).exits(2);
}

#[test]
fn each_language_has_a_podium_where_several_were_used() {
    if !has_language("python") {
        return;
    }
    let contest = with_entries(PAST, &[("ana.rs", RIGHT), ("bia.rs", SQUARE)]);
    contest.run(&["rank", "k"]).never_says("each language");
    for (author, answer) in [("caio", "min(2 * n, 4)"), ("davi", "2"), ("eva", "0")] {
        contest.write(
            &format!("submissions/k/{author}.py"),
            format!("def double(n):\n    return {answer}\n"),
        );
    }
    let ranking = rank(&contest, &[]);
    assert_eq!(
        column(&ranking, "author"),
        json!(["ana", "caio", "bia", "davi", "eva"])
    );
    assert_eq!(column(&ranking, "language_rank"), json!([1, 1, 2, 2, 3]));
    let ran = contest.run(&["rank", "k"]);
    assert!(
        ran.out
            .ends_with("  Python       1  caio    2/3\n               2  davi    1/3\n"),
        "{}",
        ran.out
    );
    contest.run(&["publish", "out"]).exits(0);
    assert!(
        contest
            .read("out/katas/k.md")
            .contains("| Python | 1 | caio | 2/3 |")
    );
    assert!(contest.read("out/katas/k.html").contains("<h3>Python</h3>"));
}
