//! An entry is real code: its language's own tools work on it.

use std::fs;
use std::process::Command;

use crate::fixture::{Contest, Ran, has_language, has_program, repository};

#[test]
fn a_java_stub_compiles_with_the_types_beside_it() {
    if !has_language("java") || !has_program("javac") {
        return;
    }
    let interface = "pub struct P { pub x: i32 }\npub enum S { Dot(P), Empty }\npub enum E { Bad }\npub fn f(p: P) -> Result<S, E>;";
    let contest = Contest::with_kata(
        interface,
        "[[case]]\nname = 'a'\ninput.p.x = 1\nexpect = 'Empty'",
    );
    contest.write("Cargo.toml", "");
    contest
        .run(&["start", "k", "ana", "--lang", "java"])
        .exits(0)
        .says("grade it with: kata judge k ana");
    let mut javac = Command::new("javac");
    Ran::of(
        javac
            .args(["-d", "../..", "ana.java", "_types.java"])
            .current_dir(contest.path("submissions/k")),
    )
    .exits(0);
    contest.run(&["grade", "--list"]).never_says("_kata");
}

#[test]
#[cfg(unix)]
fn the_manuals_commands_format_lint_and_build_an_entry_for_a_debugger() {
    if !has_program("clippy-driver") || !has_program("rustfmt") {
        return;
    }
    let contest = Contest::empty();
    let entry = "submissions/fizzbuzz/ana.rs";
    contest.write(
        entry,
        "pub fn find( p:&str )->bool{ p.len()==0 }\n#[test] fn t(){ assert!(find(\"\")); }",
    );
    let manual = fs::read_to_string(repository().join("docs/students/rust.md")).unwrap();
    let script: Vec<&str> = manual
        .lines()
        .filter(|line| line.ends_with(entry))
        .chain(["target/ana"])
        .collect();
    let ran = Ran::of(
        Command::new("sh")
            .args(["-ec", &script.join("\n")])
            .current_dir(contest.root()),
    );
    ran.exits(0)
        .says("is_empty")
        .says("1 passed")
        .never_says("never used");
    assert!(
        contest
            .read(entry)
            .starts_with("pub fn find(p: &str) -> bool {\n")
    );
}
