//! Each case pays for all that the entry does for it, and for nothing else.

use super::verdicts;
use crate::fixture::{Contest, assert_verdict, has_language};

const SPIN: &str = "import time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
";

#[test]
fn a_memo_that_earlier_cases_filled_saves_no_time() {
    if has_language("python") {
        let source = "import functools, time
@functools.cache
def step(n):
    end = time.process_time() + 0.04
    while time.process_time() < end: pass
    return 2
def double(n): return sum(map(step, range(1 if n == 1 else 2 * n))) // (1 if n == 1 else 2)";
        let entry = Contest::doubling(4, "[limits.python]\ntime = '200ms'").judge("a.py", source);
        assert_eq!(
            verdicts(&entry),
            ["accepted", "accepted", "time-limit", "time-limit"],
            "{entry:#}"
        );
    }
}

#[test]
fn an_entry_that_is_slow_to_load_is_told_that_each_case_pays() {
    if has_language("python") {
        let contest = Contest::doubling(3, "");
        let entry = contest.judge(
            "a.py",
            format!("{SPIN}spin(0.05)\ndef double(n): return 2 * n"),
        );
        assert_verdict(&entry, "accepted");
        assert!(
            entry["cases"]
                .as_array()
                .unwrap()
                .iter()
                .all(|case| case["cpu_ms"].as_f64().unwrap() > 45.0)
        );
        contest.run(&["judge"]).says("every case pays");
        contest.write(
            "submissions/k/a.py",
            "import unittest, asyncio\ndef double(n): return 2 * n",
        );
        contest
            .run(&["judge"])
            .exits(0)
            .never_says("every case pays");
    }
}

/// The entries do the same work on each input alone, and spin on the CPU's clock, so that no machine changes that.
#[track_caller]
fn assert_tie(entries: &[(&str, String)]) {
    let contest = Contest::doubling(3, "");
    for (file, source) in entries {
        contest.write(&format!("submissions/k/{file}"), source);
    }
    let rows = contest.run(&["rank", "k", "--json"]).exits(0).json()["rows"].clone();
    let is_tied =
        |row: &serde_json::Value| row["rank"] == 1 && row["cpu_ms"].as_f64().unwrap() > 55.0;
    assert!(rows.as_array().unwrap().iter().all(is_tied), "{rows:#}");
}

#[test]
fn a_table_costs_the_same_wherever_it_is_kept() {
    if has_language("python") {
        assert_tie(&[
            (
                "each_call.py",
                format!("{SPIN}def double(n): return spin(0.02) or 2 * n"),
            ),
            (
                "at_load.py",
                format!("{SPIN}spin(0.02)\ndef double(n): return 2 * n"),
            ),
            (
                "memo.py",
                format!(
                    "{SPIN}import functools\nonce = functools.cache(spin)\ndef double(n): return once(0.02) or 2 * n"
                ),
            ),
        ]);
    }
    if has_language("cpp") {
        let two = "#include <ctime>\nint two() { auto end = clock() + CLOCKS_PER_SEC / 50; while (clock() < end); return 2; }\n";
        assert_tie(&[
            (
                "global.cpp",
                format!("{two}int t = two(); long long double_(long long n) {{ return t * n; }}"),
            ),
            (
                "first_call.cpp",
                format!(
                    "{two}long long double_(long long n) {{ static int t = two(); return t * n; }}"
                ),
            ),
            // This runs before the judge's own code does.
            (
                "earliest.cpp",
                format!(
                    "{two}int t; __attribute__((constructor(100))) void f() {{ t = two(); }} long long double_(long long n) {{ return t * n; }}"
                ),
            ),
        ]);
    }
}
