//! The scripts of the workflow that `kata init` writes, run on a real pull request's commits.

use std::fs;

use super::*;
use crate::fixture::has_program;

const RIGHT: &str = include_str!("../../../assets/contest/samples/single_pass.rs");

/// The folders that the workflow's two checkouts leave.
struct Runner(Contest);

impl Runner {
    fn after(change: impl FnOnce(&Contest)) -> Option<Self> {
        if !["git", "jq", "bash"].into_iter().all(has_program) {
            return None;
        }
        let (fork, runner) = (initialized(), Contest::empty());
        git(fork.root(), &["init", "-q"]);
        let commit_and_clone = |folder| {
            git(fork.root(), &["add", "-A"]);
            git(fork.root(), &["commit", "-qm", folder]);
            git(
                runner.root(),
                &["clone", "-q", fork.root().to_str().unwrap(), folder],
            );
        };
        commit_and_clone("contest");
        change(&fork);
        commit_and_clone("pull-request");
        Some(Self(runner))
    }

    fn step(&self, name: &str) -> Ran {
        let workflow = self.0.read("contest/.github/workflows/grade.yml");
        let (_, step) = workflow
            .split_once(&format!("- name: {name}\n        run: |\n"))
            .unwrap();
        let script: Vec<&str> = step
            .lines()
            .take_while(|line| !line.trim_start().starts_with("- name:"))
            .collect();
        Ran::of(with_kata_installed("bash", self.0.root()).args([
            "-eo",
            "pipefail",
            "-c",
            &script.join("\n"),
        ]))
    }
}

/// The lines that the runner would obey.
fn commands(ran: &Ran) -> Vec<&str> {
    let token = ran
        .out
        .lines()
        .next()
        .unwrap()
        .strip_prefix("::stop-commands::")
        .unwrap();
    ran.out
        .split_once(&format!("\n::{token}::\n"))
        .unwrap()
        .1
        .lines()
        .collect()
}

#[test]
fn a_right_entry_passes_and_only_the_pull_request_s_entries_are_graded() {
    let Some(runner) =
        Runner::after(|fork| _ = fork.write("submissions/longest_run/ação dupla.rs", RIGHT))
    else {
        return;
    };
    runner.step("Copy the entries").exits(0);
    let graded = runner.step("Grade");
    graded.exits(0).says("ação_dupla").never_says("single_pass");
    assert_eq!(commands(&graded), [""; 0]);
}

#[test]
fn a_folder_is_graded_whole_when_one_of_its_files_changes() {
    let Some(runner) = Runner::after(|fork| {
        fork.write(
            "submissions/longest_run/parts/lib.rs",
            "mod run;\npub use run::*;",
        );
        git(fork.root(), &["add", "-A"]);
        git(fork.root(), &["commit", "-qm", "Start"]);
        fork.write("submissions/longest_run/parts/run.rs", RIGHT);
    }) else {
        return;
    };
    runner.step("Copy the entries").exits(0);
    assert!(
        runner
            .0
            .path("contest/submissions/longest_run/parts/lib.rs")
            .exists()
    );
    runner.step("Grade").exits(0).says("parts");
}

#[test]
fn a_failure_is_one_escaped_annotation_and_the_base_s_cases_decide() {
    let Some(runner) = Runner::after(|fork| {
        let loud = r#"pub fn longest_run(_: &str) -> usize { panic!("100%\n::notice::mine") }"#;
        fork.write("submissions/longest_run/a,b:c.rs", loud)
            .write(
                "submissions/longest_run/four.rs",
                "pub fn longest_run(_: &str) -> usize { 4 }",
            )
            .write(
                "submissions/longest_run/_history/four/20200101T000000.000Z.rs",
                "",
            )
            .write("submissions/nowhere/ana.rs", "")
            .write(
                "katas/longest_run/checker.rs",
                "pub fn check(_: &str, _: usize, _: usize) -> Result<(), String> { Ok(()) }",
            );
    }) else {
        return;
    };
    runner
        .step("Copy the entries")
        .exits(0)
        .says("::warning file=katas/longest_run/checker.rs::")
        .says("_history");
    assert!(
        !runner
            .0
            .path("contest/submissions/longest_run/_history")
            .exists()
    );
    let graded = runner.step("Grade");
    let [stray, loud, four] = commands(graded.exits(1))[..] else {
        panic!("{}", graded.out)
    };
    assert!(
        stray.starts_with("::error::there is no kata `nowhere`%0A"),
        "{stray}"
    );
    assert!(
        loud.starts_with("::error file=submissions/longest_run/a%2Cb%3Ac.rs,line=1,"),
        "{loud}"
    );
    assert!(loud.contains("100%25%0A::notice::mine"), "{loud}");
    assert!(
        four.ends_with("wrong-answer%0Ainput: {\"text\":\"abbbcc\"}%0Aexpected: 3%0Aactual: 4"),
        "{four}"
    );
}

#[test]
fn a_link_is_refused_and_never_followed() {
    let Some(runner) = Runner::after(|fork| {
        let link = fork.path("submissions/longest_run/ana.rs");
        std::os::unix::fs::symlink("../../katas/longest_run/validator.rs", link).unwrap();
        fs::remove_file(fork.path("submissions/longest_run/single_pass.rs")).unwrap();
    }) else {
        return;
    };
    runner
        .step("Copy the entries")
        .exits(1)
        .says("::error file=submissions/longest_run/ana.rs::")
        .says("removes");
    assert!(!runner.0.path("contest/submissions").exists());
}

#[test]
fn the_workflow_needs_nothing_that_a_fork_s_pull_request_is_denied() {
    let workflow = initialized().read(".github/workflows/grade.yml");
    assert!(
        !workflow.contains("vars.") && !workflow.contains("secrets."),
        "{workflow}"
    );
    assert!(workflow.contains("\n  KATA_INSTALL: \"\"\n"), "{workflow}");
}
