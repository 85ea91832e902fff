//! From a save to the verdict on 50 cases of `add(a, b)`, here and in TESTed (dodona-edu/universal-judge).
//!
//! `TESTED_DIR` is the full path of its checkout, and `TESTED_PYTHON` a Python with its packages.

use std::env;

use serde_json::json;

use crate::jvm;
use crate::workbench::{Workbench, median, time};

const CASES: usize = 50;

struct Rival {
    name: &'static str,
    extension: &'static str,
    source: &'static str,
    comment: &'static str,
    /// Our time from a save to the verdict.
    ours: fn(&Workbench, &Rival) -> f64,
    /// How many times as fast we mean to be.
    target: f64,
}

#[rustfmt::skip]
const RIVALS: [Rival; 6] = [
    Rival { name: "Python", extension: "py", comment: "#", ours: once, target: 10.0, source: "def add(a, b):\n    return a + b\n" },
    Rival { name: "Python, with `import sys`", extension: "py", comment: "#", ours: once, target: 10.0, source: "import sys\ndef add(a, b):\n    return a + b\n" },
    Rival { name: "JavaScript", extension: "js", comment: "//", ours: once, target: 10.0, source: "function add(a, b) { return a + b; }\n" },
    Rival { name: "JavaScript, with `require('fs')`", extension: "js", comment: "//", ours: once, target: 10.0, source: "const fs = require('fs');\nfunction add(a, b) { return a + b; }\n" },
    Rival { name: "Java", extension: "java", comment: "//", ours: watching, target: 6.0, source: "class Submission { public static int add(int a, int b) { return a + b; } }\n" },
    Rival { name: "Kotlin", extension: "kt", comment: "//", ours: watching, target: 6.0, source: "fun add(a: Int, b: Int): Int = a + b\n" },
];

impl Rival {
    fn file(&self) -> String {
        format!("submission.{}", self.extension)
    }

    /// Saves a source that no cache has seen.
    fn save(&self, bench: &Workbench, round: usize) {
        bench.write(
            &self.file(),
            format!("{}{} {round}\n", self.source, self.comment),
        );
    }
}

/// The median of `measure` over some rounds, after one to warm up.
fn rounds(count: usize, measure: impl FnMut(usize) -> f64) -> f64 {
    median((0..=count).map(measure).collect::<Vec<_>>().split_off(1))
}

fn once(bench: &Workbench, rival: &Rival) -> f64 {
    rounds(11, |round| {
        rival.save(bench, round);
        bench.seconds(&format!("exec kata judge add {}", rival.file()))
    })
}

fn watching(bench: &Workbench, rival: &Rival) -> f64 {
    jvm::watching(bench, &format!("add {}", rival.file()), |round| {
        rival.save(bench, round)
    })
}

fn theirs(bench: &Workbench, rival: &Rival, checkout: &str) -> f64 {
    let config = json!({
        "programming_language": rival.name.split(',').next().map(str::to_lowercase), "natural_language": "en", "judge": checkout,
        "resources": bench.path("suite"), "test_suite": "suite.yaml", "source": bench.path(&rival.file()),
        "workdir": bench.path("work"), "time_limit": 300, "memory_limit": 1 << 30, "options": { "linter": false },
    });
    bench.write("config.json", config.to_string());
    rounds(if rival.name == "Kotlin" { 1 } else { 3 }, |_| {
        bench.output("rm -rf work; mkdir work");
        let seconds = bench
            .seconds("at=$PWD; cd \"$TESTED_DIR\"; ${TESTED_PYTHON:-python3} -m tested -c $at/config.json > $at/said");
        let said = bench.output("cat said");
        assert_eq!(
            said.replace(' ', "")
                .matches("\"enum\":\"correct\"")
                .count(),
            CASES,
            "{said}"
        );
        seconds
    })
}

pub fn save_to_verdict() {
    let Ok(checkout) = env::var("TESTED_DIR") else {
        return println!("| TESTed | TESTED_DIR is not set | | | |");
    };
    let bench = Workbench::new();
    let all = |case: fn(usize) -> String| (0..CASES).map(case).collect::<String>();
    let head =
        "format = 1\ntitle = 'Add'\ninterface = 'pub fn add(a: i32, b: i32) -> i32;'\n".to_owned();
    let cases = all(|n| {
        format!(
            "[[case]]\nname = 'c{n}'\ninput = {{ a = {n}, b = 7 }}\nexpect = {}\n",
            n + 7
        )
    });
    bench.write("katas/add/kata.toml", head + &cases);
    let cases = all(|n| format!("    - expression: 'add({n}, 7)'\n      return: {}\n", n + 7));
    bench.write(
        "suite/suite.yaml",
        format!("- tab: Add\n  testcases:\n{cases}"),
    );
    for rival in &RIVALS {
        let Rival { name, target, .. } = rival;
        bench.write(&rival.file(), rival.source);
        if bench.has(
            name,
            &format!("kata judge add {} | grep accepted", rival.file()),
        ) {
            let (ours, theirs) = (
                (rival.ours)(&bench, rival),
                theirs(&bench, rival, &checkout),
            );
            let (times, [ours, theirs]) = (theirs / ours, [ours, theirs].map(time));
            let met = if times >= *target {
                "met"
            } else {
                "**missed**"
            };
            println!(
                "| save to verdict, {name} | {ours} | TESTed, {theirs} | {times:.1} times as fast | at least {target}: {met} |"
            );
        }
    }
}
