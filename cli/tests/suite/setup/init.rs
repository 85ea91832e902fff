use super::*;
use crate::fixture::has_program;

#[test]
fn cargo_test_grades_a_new_contest_offline_even_inside_another_workspace() {
    let outer = Contest::empty();
    outer
        .write("Cargo.toml", "[workspace]\n")
        .run(&["init", "deep/my contest"])
        .exits(0)
        .says("private/");
    let dir = outer.path("deep/my contest");
    cargo(&dir, &["test"])
        .exits(0)
        .says("longest_run::single_pass::generated")
        .never_says("warning: unexpected");

    outer
        .run(&["start", "longest_run", "ana", "--root", "deep/my contest"])
        .exits(0);
    assert!(
        outer
            .read("deep/my contest/submissions/_entries.rs")
            .contains("ana.rs")
    );
    cargo(&dir, &["test", "::ana::"])
        .exits(101)
        .says("again: cargo test longest_run::ana::");
    cargo(&dir, &["test", "::single_pass::"]).exits(0);

    let built = cargo(&dir, &["test", "--no-run", "--message-format=json"]);
    let messages = built
        .out
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let target = messages
        .filter_map(|message| Some(message["executable"].as_str()?.to_owned()))
        .next()
        .unwrap();
    Ran::of(Command::new(target).env("PATH", outer.path("katas")))
        .exits(101)
        .says("how to install it");
}

#[test]
fn git_sees_no_answers_secrets_or_builds() {
    if !has_program("git") {
        return;
    }
    let contest = initialized();
    contest.write(".kata/keys", "").write("target/kata/x", "");
    git(contest.root(), &["init", "-q"]);
    let seen = git(
        contest.root(),
        &["ls-files", "--others", "--exclude-standard"],
    );
    assert!(
        seen.contains("katas/longest_run/kata.toml")
            && seen.contains(".github/workflows/grade.yml"),
        "{seen}"
    );
    for kept_out in ["private/", ".kata/", "target/", "_entries.rs"] {
        assert!(!seen.contains(kept_out), "{seen}");
    }
}

#[test]
fn init_takes_an_empty_repository_but_no_folder_in_use() {
    let outer = Contest::empty();
    outer
        .write("used/README.md", "mine")
        .write("cloned/.git/HEAD", "")
        .write("cloned/.idea/misc.xml", "")
        .write("old/.kata/play.json", "");
    outer
        .run(&["init", "used"])
        .exits(2)
        .says("not empty: it has `README.md`");
    outer.run(&["init", "old"]).exits(2).says("it has `.kata`");
    outer
        .run(&["init", "used/README.md"])
        .exits(2)
        .says("not a folder");
    assert_eq!(outer.read("used/README.md"), "mine");
    assert!(!outer.path("used/katas").exists());
    outer.run(&["init", "cloned"]).exits(0);
}
