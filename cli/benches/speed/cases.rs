//! What one more case costs, here and in the peers. The work is to double a number.

use std::fs;
use std::path::Path;

use crate::chart;
use crate::workbench::{Workbench, bounded, ratio};

const PROGRAM: &str = "#include <stdio.h>\nint main(void) { long n; if (scanf(\"%ld\", &n) == 1) printf(\"%ld\\n\", 2 * n); return 0; }\n";
const ENTRIES: [(&str, &str, f64, &str); 3] = [
    ("Rust", "rs", 0.03, "pub fn twice(n: i64) -> i64 { 2 * n }"),
    ("Python", "py", 0.5, "def twice(n):\n    return 2 * n\n"),
    (
        "Java",
        "java",
        1.0,
        "class Twice { static long twice(long n) { return 2 * n; } }",
    ),
];
const FEW: usize = 50;
const MANY: usize = 550;

pub fn function_kata(bench: &Workbench, cases: usize) {
    let head = "format = 1\ntitle = 'Twice'\ninterface = 'pub fn twice(n: i64) -> i64;'\n";
    let case = |n| {
        format!(
            "[[case]]\nname = 'c{n}'\ninput = {{ n = {n} }}\nexpect = {}\n",
            2 * n
        )
    };
    bench.write(
        &format!("katas/f{cases}/kata.toml"),
        head.to_owned() + &(0..cases).map(case).collect::<String>(),
    );
    for (_, extension, _, source) in ENTRIES {
        bench.write(
            &format!("submissions/f{cases}/{extension}.{extension}"),
            source,
        );
    }
}

/// The same cases and the same C program, as a kata, as a problem package and as a crate's tests.
fn stdio_problem(bench: &Workbench, cases: usize) {
    bench.write(
        &format!("katas/p{cases}/kata.toml"),
        "format = 1\ntitle = 'Twice'\ninterface = 'stdio'\n",
    );
    bench.write(&format!("submissions/p{cases}/twice.c"), PROGRAM);
    for n in 0..cases {
        bench.write(&format!("oj{cases}/{n}.in"), format!("{n}\n"));
        bench.write(&format!("oj{cases}/{n}.out"), format!("{}\n", 2 * n));
        for folder in [
            format!("katas/p{cases}/cases/all"),
            format!("p{cases}/data/secret"),
            format!("legacy{cases}/data/secret"),
        ] {
            bench.write(&format!("{folder}/{n}.in"), format!("{n}\n"));
            bench.write(&format!("{folder}/{n}.ans"), format!("{}\n", 2 * n));
        }
    }
    // BAPCtools fails on one that it has seen before.
    let uuid = format!(
        "uuid: {:08x}-0000-4000-8000-{cases:012}\n",
        std::process::id()
    );
    bench.write(
        &format!("p{cases}/problem.yaml"),
        format!("problem_format_version: 2025-09\nname:\n  en: Twice\n{uuid}limits:\n  time_limit: 1.0\n"),
    );
    bench.write(
        &format!("legacy{cases}/problem.yaml"),
        format!("name: Twice\n{uuid}"),
    );
    bench.write(
        &format!("legacy{cases}/problem_statement/problem.en.tex"),
        "\\problemname{Twice}\n",
    );
    bench.write(
        &format!("p{cases}/statement/problem.en.tex"),
        "\\problemname{Twice}\n",
    );
    for package in ["p", "legacy"] {
        bench.write(
            &format!("{package}{cases}/submissions/accepted/twice.c"),
            PROGRAM,
        );
    }
    let check = "fn check(n: usize) { let at = |ending| format!(\"data/secret/{n}.{ending}\");
        let out = std::process::Command::new(\"../twice\").stdin(std::fs::File::open(at(\"in\")).unwrap()).output().unwrap();
        assert_eq!(out.stdout, std::fs::read(at(\"ans\")).unwrap()); }\n";
    let tests: String = (0..cases)
        .map(|n| format!("#[test] fn c{n}() {{ check({n}) }}\n"))
        .collect();
    bench.write(
        &format!("p{cases}/src/lib.rs"),
        format!("#![cfg(test)]\n{check}{tests}"),
    );
    bench.write(
        &format!("p{cases}/Cargo.toml"),
        "[package]\nname = 'twice'\nedition = '2024'\n[workspace]\n",
    );
}

/// What each case adds to the seconds of a script between two sizes, for which it has `SIZE`.
pub fn further(bench: &Workbench, rounds: usize, script: &str, sizes: [usize; 2]) -> f64 {
    let scripts = sizes.map(|cases| script.replace("SIZE", &cases.to_string()));
    let [few, many] = bench.medians(rounds, [&scripts[0], &scripts[1]]);
    (many - few) / (sizes[1] - sizes[0]) as f64
}

/// The baseline of a case. It leaves the stdio problems behind.
pub fn shell_loop(bench: &Workbench) -> (&'static str, f64) {
    bench.write("twice.c", PROGRAM);
    bench.output("cc -O2 -o twice twice.c");
    [FEW, MANY]
        .into_iter()
        .for_each(|cases| stdio_problem(bench, cases));
    let script = "for input in pSIZE/data/secret/*.in; do ./twice < $input > got; cmp got ${input%.in}.ans; done";
    ("shell loop", further(bench, 7, script, [FEW, MANY]))
}

pub fn per_case() {
    let bench = Workbench::new();
    [100, 10_000]
        .into_iter()
        .for_each(|cases| function_kata(&bench, cases));
    let shell = shell_loop(&bench);
    let mut bars = Vec::new();
    for (name, extension, most, _) in ENTRIES {
        if bench.has(
            name,
            &format!("kata judge f100 {extension} | grep accepted"),
        ) {
            let seconds = further(
                &bench,
                7,
                &format!("kata judge fSIZE {extension}"),
                [100, 10_000],
            );
            ratio(
                &format!("each further function case without state, {name}"),
                seconds,
                shell,
                Some(most),
            );
            bars.push((format!("kata, function in {name}"), seconds, true));
        }
    }
    let ours = further(&bench, 7, "kata judge pSIZE | grep accepted", [FEW, MANY]);
    ratio("each further stdio case", ours, shell, Some(1.0));
    bars.extend([
        ("kata, stdio".to_owned(), ours, true),
        ("shell loop, stdio".to_owned(), shell.1, false),
    ]);

    let peers = [
        (
            "cargo-nextest",
            "cargo-nextest",
            None,
            "cd pSIZE; cargo nextest run --test-threads 1",
        ),
        (
            "online-judge-tools",
            "oj",
            Some(0.1),
            "oj test --command ./twice --directory ojSIZE",
        ),
        (
            "BAPCtools",
            "bt",
            Some(0.1),
            "cd pSIZE; bt run --no-generate --jobs 1 --no-bar",
        ),
        (
            "problemtools",
            "verifyproblem",
            Some(0.1),
            "verifyproblem legacySIZE --parts submissions --threads 1 2>&1 | grep 'OK: AC'",
        ),
    ];
    for (name, program, most, script) in peers {
        if bench.has(name, &format!("command -v {program}")) {
            let seconds = further(&bench, 3, script, [FEW, MANY]);
            ratio("each further stdio case", ours, (name, seconds), most);
            bars.push((format!("{name}, stdio"), seconds, false));
        }
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cases.svg");
    fs::write(&path, chart::svg(&bars)).expect("a writable target folder");
    eprintln!("the chart is in {}", path.display());
}

pub fn wrong_on_the_jvm() {
    let bench = Workbench::new();
    function_kata(&bench, 30);
    for (name, extension) in [("Java", "java"), ("Groovy", "groovy")] {
        for (author, error) in [("right", 0), ("wrong", 1)] {
            let source = format!(
                "class Twice {{ static long twice(long n) {{ return 2 * n + {error}; }} }}"
            );
            bench.write(&format!("{author}.{extension}"), source);
        }
        let judge =
            |author, verdict| format!("kata judge f30 {author}.{extension} | grep '{verdict}'");
        if bench.has(name, &judge("right", "accepted")) {
            let [right, wrong] = bench.medians(
                5,
                [&judge("right", "accepted"), &judge("wrong", "wrong answer")],
            );
            ratio(
                &format!("a wrong entry, {name}"),
                wrong,
                ("a right one", right),
                Some(4.0),
            );
        }
    }
}

pub fn ten_times_the_cases() {
    let bench = Workbench::new();
    [10_000, 100_000]
        .into_iter()
        .for_each(|cases| function_kata(&bench, cases));
    let [tenth, all] = bench.medians(9, ["kata judge f10000 rs", "kata judge f100000 rs"]);
    ratio("100,000 cases", all, ("10,000 cases", tenth), Some(11.0));
    let kib =
        bench.output("env time -f %M -o peak kata judge f100000 rs --json > /dev/null; cat peak");
    bounded(
        "the judge's memory, 100,000 cases",
        kib.trim().parse::<f64>().expect("a number") * 1024e-6,
        500.0,
        |mb| format!("{mb:.0} MB"),
    );
}
