//! What one more case costs an entry that keeps state, in every language. The work is to double a number.

use crate::cases::{function_kata, further, shell_loop};
use crate::workbench::{Workbench, ratio};

/// A language, the most that a case may take of the shell loop's, a file, and its source. Each is right only if `calls` starts at 0.
#[rustfmt::skip]
const ENTRIES: [(&str, f64, &str, &str); 11] = [
    ("C", 0.5, "a.c", "static long long calls; long long twice(long long n) { return 2 * n * ++calls; }"),
    ("C++", 0.5, "a.cpp", "#include <map>\nstd::map<long long, int> seen; long long twice(long long n) { seen[n] = 1; return 2 * n * seen.size(); }"),
    ("Rust", 0.5, "a.rs", "static CALLS: std::sync::Mutex<i64> = std::sync::Mutex::new(0);
        pub fn twice(n: i64) -> i64 { let mut calls = CALLS.lock().unwrap(); *calls += 1; 2 * n * *calls }"),
    ("Go", 0.5, "a.go", "package a\nvar calls int64\nfunc Twice(n int64) int64 { calls++; return 2 * n * calls }"),
    ("Python", 0.5, "a.py", "import sys\ncalls = []\ndef twice(n):\n    calls.append(n)\n    return 2 * n * len(calls)\n"),
    ("JavaScript", 1.0, "a.js", "let calls = 0; function twice(n) { return 2 * n * ++calls; }"),
    ("TypeScript", 1.0, "a.ts", "let calls = 0; export function twice(n: number): number { return 2 * n * ++calls; }"),
    ("Java", 1.0, "a.java", "class Twice { static long calls; static long twice(long n) { return 2 * n * ++calls; } }"),
    ("Kotlin", 1.0, "a.kt", "var calls = 0L\nfun twice(n: Long): Long = 2 * n * ++calls"),
    ("Groovy", 1.0, "a.groovy", "class Twice { static long calls; static long twice(long n) { return 2 * n * ++calls; } }"),
    ("C#", 1.0, "a.cs", "class Solution { static long calls; static long Twice(long n) => 2 * n * ++calls; }"),
];
const SIZES: [usize; 2] = [200, 2200];

pub fn with_state() {
    let bench = Workbench::new();
    SIZES
        .into_iter()
        .for_each(|cases| function_kata(&bench, cases));
    let shell = shell_loop(&bench);
    for (name, most, file, source) in ENTRIES {
        bench.write(file, source);
        if bench.has(name, &format!("kata judge f200 {file} | grep accepted")) {
            let seconds = further(&bench, 5, &format!("kata judge fSIZE {file}"), SIZES);
            ratio(
                &format!("each further case with state, {name}"),
                seconds,
                shell,
                Some(most),
            );
        }
    }
}
