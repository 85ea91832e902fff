//! What must hold on every system. `.ci/portable` runs these with the process code of macOS too.

use std::fs;

use crate::fixture::{Contest, Ran, copy_tree, has_language, repository};

/// `.ci/wine` judges the same contest with the Windows build.
#[test]
fn each_verdict_entry_gets_what_its_first_line_says() {
    if !["python", "java", "c", "cpp"].into_iter().all(has_language) {
        return;
    }
    let contest = Contest::empty();
    copy_tree(
        &repository().join("cli/tests/data/verdicts"),
        contest.root(),
    );
    let not_for_entries = [
        ("PYTHONOPTIMIZE", "1"),
        ("JAVA_TOOL_OPTIONS", "-Dseen=true"),
    ];
    let report = Ran::of(contest.command(&["judge", "--json"]).envs(not_for_entries)).json();
    let entries = report["entries"].as_array().unwrap();
    let katas = fs::read_dir(contest.path("submissions")).unwrap();
    assert_eq!(
        entries.len(),
        katas
            .flat_map(|kata| fs::read_dir(kata.unwrap().path()).unwrap())
            .count()
    );
    for entry in entries {
        let source = contest.read(entry["file"].as_str().unwrap());
        let (_, expected) = source
            .lines()
            .next()
            .unwrap()
            .split_once("expect: ")
            .unwrap();
        let (verdict, words) = expected.split_once(", saying ").unwrap_or((expected, ""));
        let message = entry["cases"][0]["message"].as_str().unwrap_or_default();
        assert!(
            entry["verdict"] == verdict && message.contains(words),
            "expected {expected}, but got {entry:#}"
        );
    }
}

#[cfg(unix)]
mod unix {
    use std::process::{Command, Stdio};

    use crate::fixture::{
        Contest, KATA, Ran, assert_verdict, has_language, shared_cache, wait_for,
    };

    /// An entry that starts a sleeping child, writes both process ids to the file `ids`, and then does `then`.
    fn contest_with_a_parent(time: &str, then: &str) -> Contest {
        let contest = Contest::doubling(1, &format!("[limits]\ntime = '{time}'"));
        let source = format!(
            "import os, time\ndef double(n):\n    child = os.fork()\n    if child == 0:\n        time.sleep(600)\n    \
             with open({:?}, 'w') as ids:\n        print(os.getpid(), child, file=ids)\n    {then}\n",
            contest.path("ids")
        );
        contest.write("submissions/k/ana.py", source);
        contest
    }

    fn unconfined_judge(contest: &Contest) -> Command {
        let mut command = contest.command(&["judge", "--json"]);
        command.env("KATA_UNCONFINED", "files,calls");
        command
    }

    fn written_ids(contest: &Contest) -> String {
        wait_for("the entry to start", || {
            std::fs::read_to_string(contest.path("ids"))
                .ok()
                .filter(|ids| ids.ends_with('\n'))
        })
    }

    fn wait_until_ended(ids: &str) {
        for id in ids.split_whitespace() {
            wait_for("the entry's processes to end", || {
                let state = Ran::of(Command::new("ps").args(["-o", "stat=", "-p", id])).out;
                // Z is for one that has ended, and that nobody has collected yet.
                (state.trim().is_empty() || state.trim().starts_with('Z')).then_some(())
            });
        }
    }

    #[test]
    fn an_entry_is_killed_together_with_its_child() {
        if has_language("python") {
            let contest = contest_with_a_parent("5s", "return 2 * n");
            assert_verdict(
                &Ran::of(&mut unconfined_judge(&contest)).entry(),
                "accepted",
            );
            wait_until_ended(&written_ids(&contest));
        }
    }

    #[test]
    fn nothing_outlives_a_judge_that_is_killed() {
        if has_language("python") {
            let contest = contest_with_a_parent("60s", "time.sleep(600)");
            let mut judge = unconfined_judge(&contest)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            let ids = written_ids(&contest);
            judge.kill().unwrap();
            judge.wait().unwrap();
            wait_until_ended(&ids);
        }
    }

    /// The shell's descriptor stands for a pipe that another thread of the judge has not yet marked close-on-exec.
    #[test]
    fn an_entry_inherits_no_descriptor_of_the_judge() {
        let contest = Contest::doubling(1, "");
        let source = "unsafe extern \"C\" { fn dup(descriptor: i32) -> i32; }
            pub fn double(n: i64) -> i64 { assert!(unsafe { dup(9) } < 0); 2 * n }";
        contest.write("submissions/k/ana.rs", source);
        let mut judge = Command::new("sh");
        judge.args(["-c", "exec \"$0\" judge --json 9< /dev/null", KATA]);
        judge
            .env("KATA_ROOT", contest.root())
            .env("KATA_CACHE", shared_cache());
        assert_verdict(&Ran::of(&mut judge).entry(), "accepted");
    }

    /// The entry plays the virus scanner: its first launch, and no other, waits for longer than a case may.
    #[cfg(any(target_os = "macos", kata_portable))]
    #[test]
    fn a_slow_first_launch_is_charged_to_no_case() {
        let contest = Contest::with_kata(
            "stdio",
            "[limits]\ntime = '100ms'\n[[case]]\nname = 'c'\ninput = ''\nexpect = 'ok'",
        );
        let source = format!(
            "fn main() {{
                if std::fs::File::create_new({:?}).is_ok() {{ std::thread::sleep(std::time::Duration::from_secs(2)) }}
                println!(\"ok\");
            }}",
            contest.path("scanned")
        );
        assert_verdict(&contest.judge("ana.rs", source), "accepted");
    }
}
