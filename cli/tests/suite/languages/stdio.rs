//! How a program's output is compared, and how a difference is shown.

use crate::fixture::{Contest, assert_verdict};

const CAT: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A kata whose entry prints the first text of each pair, where the second is expected.
fn printing(rules: &str, pairs: &[(&str, &str)]) -> Contest {
    let json = |text| serde_json::to_string(text).unwrap();
    let case = |(n, (out, due))| {
        format!(
            "[[case]]\nname = 'c{n}'\ninput = {}\nexpect = {}\n",
            json(out),
            json(due)
        )
    };
    let cases: String = pairs.iter().copied().enumerate().map(case).collect();
    let contest = Contest::with_kata("stdio", &format!("[compare]\n{rules}\n{cases}"));
    contest.write("submissions/k/ana.rs", CAT);
    contest
}

#[track_caller]
fn assert_rules(rules: &str, accepted: &[(&str, &str)], wrong: &[(&str, &str)]) {
    let entry = printing(rules, &[accepted, wrong].concat())
        .run(&["judge", "--json"])
        .entry();
    let verdicts: Vec<_> = entry["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| &case["verdict"])
        .collect();
    assert_eq!(
        verdicts,
        [
            vec!["accepted"; accepted.len()],
            vec!["wrong-answer"; wrong.len()]
        ]
        .concat()
    );
}

#[test]
fn by_default_only_the_tokens_count_in_any_case() {
    assert_rules(
        "",
        &[
            (" 1\t2\r\n\n3", "1 2 3\n"),
            ("YES", "yes"),
            ("\n", ""),
            ("a\x0b\x0cb", "a b"),
        ],
        &[
            ("12", "1 2"),
            ("1 2", "1"),
            ("1", "1 2"),
            ("1.0", "1"),
            ("01", "1"),
            ("É", "é"),
            ("a\u{a0}b", "a b"),
        ],
    );
}

#[test]
fn case_and_space_count_when_the_kata_says_so() {
    assert_rules(
        "case_sensitive = true",
        &[("Yes ", "Yes")],
        &[("yes", "Yes")],
    );
    let wrong = [
        ("a  b\n", "a b\n"),
        ("a b", "a b\n"),
        (" a", "a"),
        ("a\tb", "a b"),
    ];
    assert_rules(
        "space_change_sensitive = true",
        &[("A b\n", "a b\n")],
        &wrong,
    );
}

#[test]
fn numbers_are_compared_within_the_tolerance() {
    let accepted = [
        ("0.0005", "0"),
        ("1000.5", "1000"),
        ("1e2", "100"),
        ("+.5", "0.5"),
        ("NAN", "nan"),
    ];
    let wrong = [
        ("0.002", "0"),
        ("1002", "1000"),
        ("nan", "1"),
        ("inf", "1"),
        ("1,0", "1.0"),
        ("1x", "1"),
    ];
    assert_rules("float_tolerance = 1e-3", &accepted, &wrong);
    assert_rules(
        "float_absolute_tolerance = 1e-3",
        &[("0.0005", "0")],
        &[("1000.5", "1000")],
    );
    assert_rules(
        "float_relative_tolerance = 1e-3",
        &[("1000.5", "1000")],
        &[("0.0005", "0")],
    );
}

#[test]
fn the_diff_names_the_line_and_the_token() {
    let diff = |rules, pair| printing(rules, &[pair]).run(&["judge"]);
    diff("", ("1 2\n3 5 6\n", "1 2\n3 4 6\n"))
        .exits(1)
        .says("line 2, token 2")
        .says("should be 4");
    diff("", ("1\n", "1\n2\n"))
        .says("(end of output)")
        .says("2 is missing");
    diff("", ("1 2\n", "1\n")).says("the output should end here");
    diff("space_change_sensitive = true", ("1 \n", "1\n")).says("white space differs");
}

#[test]
fn cases_may_be_pairs_of_files_of_any_size() {
    let contest = printing("space_change_sensitive = true", &[]);
    // Larger than a pipe holds, so that writing the input must not wait for reading the output.
    let large = "123456789\n".repeat(100_000);
    contest
        .write("katas/k/cases/files/large.in", &large)
        .write("katas/k/cases/files/large.ans", &large);
    contest
        .write("katas/k/cases/files/crlf.in", "a\nb\n")
        .write("katas/k/cases/files/crlf.ans", "a\r\nb\r\n");
    let entry = contest.run(&["judge", "--json"]).entry();
    assert_verdict(&entry, "accepted");
    assert_eq!(
        [&entry["cases"][0]["name"], &entry["cases"][1]["name"]],
        ["files::crlf", "files::large"]
    );
    contest.write("katas/k/cases/files/alone.in", "a");
    contest.run(&["judge"]).exits(2).says("alone.in");
}

#[test]
fn a_program_need_not_read_its_input() {
    let contest = printing("", &[(&"x".repeat(1 << 20), "done")]);
    assert_verdict(
        &contest.judge("ana.rs", "fn main() { println!(\"done\") }"),
        "accepted",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_input_is_a_file_with_a_size_that_cannot_be_changed() {
    let contest = printing("", &[("some input", "some input")]);
    let rust = "use std::{io::Write, os::fd::FromRawFd};
        fn main() { let mut input = unsafe { std::fs::File::from_raw_fd(0) };
            assert!(input.metadata().unwrap().len() == 10 && input.write(b\"!\").is_err());
            print!(\"{}\", std::fs::read_to_string(\"/dev/stdin\").unwrap()) }";
    assert_verdict(&contest.judge("ana.rs", rust), "accepted");
    let at_once = [
        ("python", "b.py", "import os\nos.write(1, os.read(0, os.fstat(0).st_size))"),
        (
            "javascript",
            "c.js",
            "const fs = require('fs'), all = Buffer.alloc(fs.fstatSync(process.stdin.fd).size);
            fs.readSync(0, all); console.log(String(all));",
        ),
        (
            "go",
            "d.go",
            "package main\nimport (\"os\"; \"syscall\")
            func main() { file, _ := os.Stdin.Stat(); all := make([]byte, file.Size()); syscall.Read(0, all); os.Stdout.Write(all) }",
        ),
        ("csharp", "e.cs", "Console.Write(File.OpenRead(\"/dev/stdin\").Length == 10 ? Console.In.ReadToEnd() : \"\");"),
    ];
    for (_, file, source) in at_once
        .into_iter()
        .filter(|(language, ..)| crate::fixture::has_language(language))
    {
        assert_verdict(&contest.judge(file, source), "accepted");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_may_read_its_own_figures() {
    let contest = printing("", &[("", "true")]);
    let entries = [
        (
            "javascript",
            "a.js",
            "console.log(process.memoryUsage().rss > 0)",
        ),
        (
            "csharp",
            "b.cs",
            "Console.Write(System.Diagnostics.Process.GetCurrentProcess() is { WorkingSet64: > 0, TotalProcessorTime.Ticks: >= 0 });",
        ),
        (
            "python",
            "c.py",
            "print('VmHWM' in open('/proc/self/status').read() and '[stack]' in open('/proc/self/maps').read())",
        ),
    ];
    for (_, file, source) in entries
        .into_iter()
        .filter(|(language, ..)| crate::fixture::has_language(language))
    {
        assert_verdict(&contest.judge(file, source), "accepted");
    }
}

#[test]
fn node_gives_a_program_what_it_has_at_home() {
    let contest = printing("", &[("one two", "one two")]);
    let entries = [
        (
            "typescript",
            "a.ts",
            "import { EOL } from 'os';\nconst text: string = require('fs').readFileSync(0, 'utf8'); console.log(text + EOL);",
        ),
        (
            "javascript",
            "b.js",
            "const threads = require('worker_threads');
            if (!threads.isMainThread) console.log(threads.workerData);
            else new threads.Worker(__filename, { workerData: require('fs').readFileSync(0, 'utf8') });",
        ),
    ];
    for (_, file, source) in entries
        .into_iter()
        .filter(|(language, ..)| crate::fixture::has_language(language))
    {
        assert_verdict(&contest.judge(file, source), "accepted");
    }
}
