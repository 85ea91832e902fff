//! The compiler that `kata judge --watch` keeps running. Java stands for Kotlin too, as it is quick.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use kata_judge::internals::process::Guards;
use serde_json::Value;

use crate::fixture::{Contest, assert_verdict, has_language, needs, wait_for};

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn is_compiler(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/cmdline"))
        .is_ok_and(|words| words.contains("kata_judge.Resident"))
}

fn compiler_of(judge: &Watching) -> Option<String> {
    let threads = fs::read_dir(format!("/proc/{}/task", judge.0.id()))
        .unwrap()
        .flatten();
    let children: String = threads
        .filter_map(|task| fs::read_to_string(task.path().join("children")).ok())
        .collect();
    children
        .split_whitespace()
        .find(|pid| is_compiler(pid))
        .map(str::to_owned)
}

#[test]
fn it_is_confined_keeps_nothing_is_replaced_and_ends_with_the_judge() {
    if !has_language("java") || !needs("confinement", Guards::active().calls) {
        return;
    }
    let contest = Contest::doubling(1, "");
    // The folder's name keeps the cache from having any of these already.
    let save = |round: &str, code: &str| {
        let source = format!(
            "// {round} {:?}\nclass A {{ long double_(long n) {{ return B.TWO * n; }} }} {code}",
            contest.root()
        );
        fs::rename(
            contest.write("draft", source).path("draft"),
            contest.path("submissions/k/ana.java"),
        )
        .unwrap();
    };
    let helper = |value| format!("class B {{ static final int TWO = {value}; }}");
    contest.write("submissions/k/.keep", "");
    save("first", &helper(2));
    let mut command = contest.command(&["judge", "k", "ana", "--watch", "--json"]);
    let mut judge = Watching(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let mut entries = BufReader::new(judge.0.stdout.take().unwrap())
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()["entries"][0].clone());
    // One save may be reported twice.
    let mut latest = Value::Null;
    let mut next = |verdict| {
        let entry = entries.find(|entry| entry["verdict"] != latest).unwrap();
        assert_verdict(&entry, verdict);
        latest = entry["verdict"].clone();
        entry
    };

    next("accepted");
    let compiler = compiler_of(&judge).unwrap();
    assert!(
        fs::read_to_string(format!("/proc/{compiler}/status"))
            .unwrap()
            .contains("Seccomp:\t2")
    );
    save("changed", &helper(3));
    next("wrong-answer");
    save("removed", "");
    let warm = next("compile-error");
    assert_eq!(compiler_of(&judge).as_ref(), Some(&compiler));

    assert!(
        Command::new("sh")
            .args(["-c", "kill -s KILL \"$0\"", &compiler])
            .status()
            .unwrap()
            .success()
    );
    save("after its death", &helper(2));
    next("accepted");
    save("again", &helper(3));
    next("wrong-answer");
    let second = wait_for("a new compiler", || compiler_of(&judge));
    drop(judge);
    wait_for("its end", || (!is_compiler(&second)).then_some(()));

    save("cold", "");
    assert_eq!(
        contest.run(&["judge", "--json"]).entry()["message"],
        warm["message"]
    );
}
