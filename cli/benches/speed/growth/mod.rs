//! How often `kata growth` is right on entries of known growth, while another core is busy.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{hint, thread};

use serde_json::Value;

use crate::workbench::{Workbench, bounded, time};

#[expect(dead_code, reason = "it is compiled here only to be linted")]
mod approaches;

const CLASSES: [&str; 5] = [
    "sublinear",
    "near-linear",
    "quadratic",
    "cubic",
    "exponential",
];

/// A kata on a list of numbers, whose answer to the empty list is 0.
struct Problem {
    id: &'static str,
    /// The generator's last expression, for a size `n`.
    input: &'static str,
    reference: &'static str,
    /// Each with its class.
    approaches: &'static [(&'static str, &'static str)],
}

const ANY: &str = "rng.list(n..=n, |rng| rng.int(-1000..=1000))";

const PROBLEMS: [Problem; 4] = [
    Problem {
        id: "best_run",
        input: ANY,
        reference: "kadane",
        approaches: &[
            ("kadane", "near-linear"),
            ("halves", "near-linear"),
            ("running", "quadratic"),
            ("resummed", "cubic"),
        ],
    },
    Problem {
        id: "distinct",
        input: "let most = [9, 1 << 40][rng.cycle(2)]; rng.list(n..=n, |rng| rng.int(0..=most))",
        reference: "ordered",
        approaches: &[
            ("hashed", "near-linear"),
            ("ordered", "near-linear"),
            ("listed", "quadratic"),
        ],
    },
    Problem {
        id: "negatives",
        input: "let mut items = rng.list(n..=n, |rng| rng.int(-1000..=1000)); items.sort(); items",
        reference: "bisected",
        approaches: &[("bisected", "sublinear"), ("scanned", "near-linear")],
    },
    Problem {
        id: "no_neighbours",
        input: ANY,
        reference: "rolling",
        approaches: &[("branching", "exponential")],
    },
];

/// An entry's extension, and its source with `APPROACH` for the function that it calls.
#[rustfmt::skip]
const LANGUAGES: [(&str, &str); 3] = [
    ("rs", concat!(include_str!("approaches.rs"), "pub fn solve(items: &[i64]) -> i64 { APPROACH(items) }")),
    ("py", concat!(include_str!("approaches.py"), "def solve(items): return APPROACH(items)")),
    ("java", concat!(include_str!("Approaches.java"), "class Solution { long solve(long[] items) { return Approaches.APPROACH(items); } }")),
];

struct Measured {
    /// How many classes from the right one, if it got a class.
    miss: Option<usize>,
    seconds: f64,
}

impl Problem {
    fn write(&self, bench: &Workbench) {
        let Self {
            id,
            input,
            reference,
            ..
        } = self;
        let settings = "format = 1\ntitle = 'Growth'\ninterface = 'pub fn solve(items: &[i64]) -> i64;'\n\
            [[case]]\nname = 'empty'\ninput = { items = [] }\nexpect = 0\n";
        let generator =
            "pub fn generate(rng: &mut kata::Rng) -> Vec<i64> { let n = rng.size(0..=200_000);";
        bench.write(&format!("katas/{id}/kata.toml"), settings);
        bench.write(
            &format!("katas/{id}/private/generator.rs"),
            format!("{generator} {input} }}"),
        );
        bench.write(
            &format!("katas/{id}/private/reference.rs"),
            LANGUAGES[0].1.replace("APPROACH", reference),
        );
    }

    /// The time includes the entry's build.
    fn measure(&self, bench: &Workbench, file: &str, class: &str) -> Measured {
        let started = Instant::now();
        let report = bench.output(&format!("kata growth {} {file} --json", self.id));
        let seconds = started.elapsed().as_secs_f64();
        let entry = &serde_json::from_str::<Value>(&report).expect("a report")["entries"][0];
        let place = |class: &str| {
            CLASSES
                .iter()
                .position(|known| *known == class)
                .expect("a class")
        };
        let miss = entry["class"]
            .as_str()
            .map(|found| place(found).abs_diff(place(class)));
        if miss != Some(0) {
            eprintln!("{file} is {class}, but got {entry}");
        }
        Measured { miss, seconds }
    }
}

fn measure_all(bench: &Workbench) -> Vec<Measured> {
    let mut all = Vec::new();
    for problem in &PROBLEMS {
        problem.write(bench);
        for (approach, class) in problem.approaches {
            for (extension, source) in LANGUAGES {
                let file = format!("{approach}.{extension}");
                bench.write(&file, source.replace("APPROACH", approach));
                all.push(problem.measure(bench, &file, class));
            }
        }
    }
    all
}

pub fn thirty_entries() {
    static IS_DONE: AtomicBool = AtomicBool::new(false);
    thread::spawn(|| {
        while !IS_DONE.load(Ordering::Relaxed) {
            hint::black_box(());
        }
    });
    let all = measure_all(&Workbench::new());
    IS_DONE.store(true, Ordering::Relaxed);
    let count = |is_counted: fn(Option<usize>) -> bool| {
        all.iter().filter(|one| is_counted(one.miss)).count() as f64
    };
    let of_all = |count| format!("{count} of {}", all.len());
    bounded(
        "`kata growth`: a wrong class, or none",
        count(|miss| miss != Some(0)),
        2.0,
        of_all,
    );
    bounded(
        "`kata growth`: wrong by two classes",
        count(|miss| miss >= Some(2)),
        0.0,
        of_all,
    );
    bounded(
        "`kata growth`: the slowest entry",
        all.iter().map(|one| one.seconds).fold(0.0, f64::max),
        10.0,
        time,
    );
}
