//! From a save to the verdict in Java and Kotlin, once and in `--watch`, beside the bare toolchain on the same calls.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use crate::workbench::{Workbench, median, ratio};

const CASES: usize = 50;

struct Bare {
    name: &'static str,
    file: &'static str,
    /// `ROUND` stands for a number that no build has seen.
    source: &'static str,
    tools: &'static str,
    script: &'static str,
    rounds: usize,
}

const LANGUAGES: [Bare; 2] = [
    Bare {
        name: "Java",
        file: "Twice.java",
        source: "class Twice { static int twice(int n) { return 2 * n; } static final String EDIT = \"ROUND\";\n\
            public static void main(String[] args) { for (int n = 0; n < 50; n++) System.out.println(twice(n)); } }\n",
        tools: "`javac` and `java`",
        script: "javac -d java Twice.java; java -cp java Twice",
        rounds: 7,
    },
    Bare {
        name: "Kotlin",
        file: "twice.kt",
        source: "fun twice(n: Int) = 2 * n\nconst val EDIT = \"ROUND\"\nfun main() = repeat(50) { println(twice(it)) }\n",
        tools: "`kotlinc` and `java`",
        script: "kotlinc twice.kt -include-runtime -d twice.jar; java -jar twice.jar",
        rounds: 3,
    },
];

/// The median seconds from `save` to an `accepted` in `kata judge ARGUMENTS --watch`.
pub fn watching(bench: &Workbench, arguments: &str, save: impl Fn(usize)) -> f64 {
    let mut shell = bench.shell(&format!("exec kata judge {arguments} --watch --json"));
    let mut judge = shell
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("a shell");
    let mut lines = BufReader::new(judge.stdout.take().expect("a pipe"))
        .lines()
        .map_while(Result::ok);
    let mut wait_for_verdict = || {
        let line = lines.next().expect("a line for each save");
        let report: serde_json::Value = serde_json::from_str(&line).expect("a report");
        assert_eq!(report["entries"][0]["passed"], CASES, "{report}");
    };
    wait_for_verdict();
    let round = |round| {
        // Nobody saves again the moment that the verdict shows.
        thread::sleep(Duration::from_secs(1));
        let saved = Instant::now();
        save(round);
        wait_for_verdict();
        saved.elapsed().as_secs_f64()
    };
    // The first save may come before the compiler has started.
    let seconds = median((0..8).map(round).collect::<Vec<_>>().split_off(1));
    judge
        .kill()
        .and_then(|()| judge.wait())
        .expect("our own child");
    seconds
}

pub fn after_an_edit() {
    let bench = Workbench::new();
    let head =
        "format = 1\ntitle = 'Twice'\ninterface = 'pub fn twice(n: i32) -> i32;'\n".to_owned();
    let case = |n| {
        format!(
            "[[case]]\nname = 'c{n}'\ninput = {{ n = {n} }}\nexpect = {}\n",
            2 * n
        )
    };
    bench.write(
        "katas/twice/kata.toml",
        head + &(0..CASES).map(case).collect::<String>(),
    );
    for Bare {
        name,
        file,
        source,
        tools,
        script,
        rounds,
    } in LANGUAGES
    {
        let save = |round: usize| bench.write(file, source.replace("ROUND", &round.to_string()));
        let judge = format!("kata judge twice {file} | grep accepted");
        save(100);
        if !bench.has(name, &judge) {
            continue;
        }
        let turn = |round| {
            save(101 + round);
            (bench.seconds(&judge), bench.seconds(script))
        };
        let (ours, plain) = (0..rounds).map(turn).unzip();
        let plain = (tools, median(plain));
        ratio(
            &format!("save to verdict, {name}"),
            median(ours),
            plain,
            Some(1.2),
        );
        let warm = watching(&bench, &format!("twice {file}"), save);
        ratio(
            &format!("save to verdict in `--watch`, {name}"),
            warm,
            plain,
            Some(0.33),
        );
    }
}
