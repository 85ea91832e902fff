//! Every case starts fresh: its verdict and its time are those that the entry earns on that input alone.

mod forked;
mod libraries;
mod time;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::fixture::{Contest, assert_verdict, has_language, verdicts};

/// An entry for `double` with a number `s` that outlives a call. It runs `s = update`, and is wrong if `spoils`.
fn stateful(language: &str, update: &str, spoils: &str) -> (String, String) {
    let body = format!("s = {update}; return 2 * n + ({spoils} ? 1 : 0);");
    let (extension, source) = match language {
        "rust" => (
            "rs",
            format!(
                "thread_local!(static S: std::cell::Cell<i64> = 0.into());
                pub fn double(n: i64) -> i64 {{ let s = S.get(); let s = {update}; S.set(s); 2 * n + i64::from({spoils}) }}"
            ),
        ),
        "python" => {
            ("py", format!("s = 0\ndef double(n):\n    global s\n    s = {update}\n    return 2 * n + ({spoils})\n"))
        }
        "c" | "cpp" => (language, format!("static long long s; long long double_(long long n) {{ {body} }}")),
        "csharp" => ("cs", format!("class A {{ static long s; long Double(long n) {{ {body} }} }}")),
        "javascript" => ("js", format!("let s = 0; function double(n) {{ {body} }}")),
        "typescript" => ("ts", format!("let s = 0; export function double(n: number): number {{ {body} }}")),
        "go" => (
            "go",
            format!("package a\nvar s int64\nfunc Double(n int64) int64 {{ s = {update}; if {spoils} {{ return -1 }}; return 2 * n }}"),
        ),
        "kotlin" => ("kt", format!("var s = 0L\nfun double(n: Long): Long {{ s = {update}; return if ({spoils}) -1 else 2 * n }}")),
        _ => (language, format!("class A {{ static long s = 0; long double_(long n) {{ {body} }} }}")),
    };
    (format!("a.{extension}"), source)
}

/// Draws an entry whose state would both help and spoil cases, and runs it on 300 of them, and on some alone.
fn a_case_has_one_verdict_alone_and_in_a_run_of_300(language: &str, place: usize) {
    if !has_language(language) {
        return;
    }
    let mut runner = TestRunner::deterministic();
    let draw = (
        1..5_i64,
        0..9_i64,
        2..5_i64,
        prop::array::uniform3(1..=300_i64),
    );
    let drawn = (0..=place)
        .map(|_| draw.new_tree(&mut runner).unwrap().current())
        .last();
    let (factor, step, modulus, lone_cases) = drawn.unwrap();
    let (file, source) = stateful(
        language,
        &format!("(s * {factor} + n + {step}) % 97"),
        &format!("s % {modulus} < 1"),
    );
    let contest = Contest::doubling(300, "");
    let entry = contest.judge(&file, source);
    let in_the_run = verdicts(&entry);
    let earned = |n: i64| {
        if (n + step) % 97 % modulus < 1 {
            "wrong-answer"
        } else {
            "accepted"
        }
    };
    assert_eq!(
        in_the_run,
        Vec::from_iter((1..=300).map(earned)),
        "{}",
        entry["cases"][0]
    );
    for n in lone_cases {
        let alone = contest.run(&["grade", "--exact", &format!("k::a::examples::c{n}")]);
        assert_eq!(
            alone.says("running 1 test").code == 0,
            in_the_run[n as usize - 1] == "accepted",
            "case {n}"
        );
    }
}

macro_rules! in_each_language {
    ($($place:literal $language:ident),*) => {
        mod a_case_has_one_verdict_alone_and_in_a_run_of_300 {
            $(#[test] fn $language() { super::a_case_has_one_verdict_alone_and_in_a_run_of_300(stringify!($language), $place) })*
        }
    };
}

in_each_language!(0 rust, 1 python, 2 c, 3 cpp, 4 go, 5 java, 6 groovy, 7 kotlin, 8 csharp, 9 javascript, 10 typescript);

#[test]
fn the_generated_cases_start_fresh_too() {
    let contest = Contest::doubling(1, "");
    contest
        .write(
            "katas/k/private/generator.rs",
            "pub fn generate(rng: &mut kata::Rng) -> i64 { rng.int(2..=9999) }",
        )
        .write(
            "katas/k/private/reference.rs",
            "pub fn double(n: i64) -> i64 { 2 * n }",
        );
    let (file, helped) = stateful("rust", "s + 1", "n % 50 == 7 && s == 1");
    assert_eq!(
        verdicts(&contest.judge(&file, helped)),
        ["accepted", "wrong-answer"]
    );
    let (file, spoiled) = stateful("rust", "s + 1", "s != 1");
    assert_verdict(&contest.judge(&file, spoiled), "accepted");
}

#[test]
fn the_authors_tools_start_fresh() {
    let first = "calls = []\ndef first():\n    calls.append(1)\n    return len(calls) == 1\n";
    let contest = Contest::doubling(3, "[generated]\ncount = 20");
    contest
        .write("katas/k/private/generator.py", format!("{first}def generate(rng): return rng.int(1, 999) * first()"))
        .write("katas/k/validator.py", format!("{first}def validate(n):\n    if not (n and first()): raise ValueError"))
        .write("katas/k/private/reference.py", format!("{first}def double(n): return 2 * n * first()"))
        .write(
            "katas/k/checker.py",
            format!(
                "{first}def check(n, expected, actual):\n    if not first() or actual != expected: raise ValueError"
            ),
        );
    if has_language("python") {
        assert_verdict(
            &contest.judge("a.py", "def double(n): return 2 * n"),
            "accepted",
        );
    }
}

#[test]
fn an_earlier_object_is_not_dropped_in_a_later_case() {
    let case = |n| format!("[[case]]\nname = 'c{n}'\nsteps = [{{ call = 'one', expect = 1 }}]\n");
    let interface = "pub struct A; impl A { pub fn new() -> Self; pub fn one(&self) -> i32; }";
    let source =
        "pub struct A; impl A { pub fn new() -> Self { A } pub fn one(&self) -> i32 { 1 } }
        impl Drop for A { fn drop(&mut self) { panic!() } }";
    assert_verdict(
        &Contest::with_kata(interface, &(case(1) + &case(2))).judge("a.rs", source),
        "accepted",
    );
}

#[test]
fn a_miss_stands_even_if_the_next_run_would_pass() {
    let source = "use std::hash::*;
        pub fn double(n: i64) -> i64 { 2 * n + i64::from(RandomState::new().hash_one(n) % 10 == 0) }";
    let entry = Contest::doubling(300, "").judge("a.rs", source);
    // A second run of each miss would leave about 3.
    assert!(
        verdicts(&entry)
            .iter()
            .filter(|&&verdict| verdict == "wrong-answer")
            .count()
            > 9,
        "{}",
        entry["passed"]
    );
}

#[test]
fn the_garbage_of_earlier_cases_passes_no_memory_limit() {
    let entries = [
        (
            "java",
            "a.java",
            "class A { static long[] memo = new long[5000000]; long double_(long n) { return memo[1] += 2 * n; } }",
        ),
        (
            "groovy",
            "b.groovy",
            "class A { static long[] memo = new long[5000000]; long double_(long n) { return memo[1] += 2 * n; } }",
        ),
        (
            "csharp",
            "c.cs",
            "class A { static long[] memo = new long[5000000]; long Double(long n) => memo[1] += 2 * n; }",
        ),
        (
            "javascript",
            "d.js",
            "const memo = new Float64Array(5e6).fill(0); const double = (n) => (memo[1] += 2 * n);",
        ),
        (
            "rust",
            "e.rs",
            "pub fn double(n: i64) -> i64 { std::hint::black_box(Box::into_raw(Box::<[u8]>::from(vec![1; 25 << 20]))); 2 * n }",
        ),
    ];
    for (_, file, source) in entries
        .into_iter()
        .filter(|(language, ..)| has_language(language))
    {
        assert_verdict(
            &Contest::doubling(8, "[limits]\nmemory = '64MiB'").judge(file, source),
            "accepted",
        );
    }
}

#[test]
fn any_third_limit_skips_the_rest() {
    let source = "pub fn double(n: i64) -> i64 {
        if n == 2 { std::hint::black_box(Vec::<u8>::with_capacity(1 << 46)); }
        loop { println!(\"{:999}\", n) } }";
    let entry = Contest::doubling(5, "").judge("a.rs", source);
    assert_eq!(
        verdicts(&entry),
        [
            "output-limit",
            "memory-limit",
            "output-limit",
            "skipped",
            "skipped"
        ]
    );
}

#[test]
fn a_case_that_hangs_does_not_hold_up_the_failure_before_it() {
    let contest = Contest::doubling(1, "[limits]\ntime = '60s'\n[generated]\ncount = 100");
    let source = "pub fn double(n: i64) -> i64 {
        std::thread::sleep(std::time::Duration::from_millis(if n > 50 { 170_000 } else { 5 })); 2 * n + i64::from(n == 50) }";
    contest
        .write(
            "katas/k/private/generator.rs",
            "pub fn generate(rng: &mut kata::Rng) -> i64 { rng.cycle(100) as i64 }",
        )
        .write(
            "katas/k/private/reference.rs",
            "pub fn double(n: i64) -> i64 { 2 * n }",
        )
        .write("submissions/k/a.rs", source);
    let mut rank = contest
        .command(&["rank", "k"])
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    crate::fixture::wait_for("the ranking", || rank.try_wait().unwrap());
    assert!(
        String::from_utf8(rank.wait_with_output().unwrap().stdout)
            .unwrap()
            .contains("wrong")
    );
}
