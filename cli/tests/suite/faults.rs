//! Faults of the machine are repaired, or are `judge-error`. They are never an entry's verdict.

#[cfg(target_os = "linux")]
mod machines;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::fixture::{Contest, Ran, assert_verdict};

const RIGHT: &str = "pub fn double(n: i64) -> i64 { 2 * n }";

fn contest() -> Contest {
    let contest = Contest::doubling(2, "");
    contest.write("submissions/k/ana.rs", RIGHT);
    contest
}

/// With the contest's own cache.
fn judge(contest: &Contest) -> Command {
    let mut command = contest.command(&["judge", "k", "--json"]);
    command.env_remove("KATA_CACHE");
    command
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|item| item.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_in(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

#[test]
fn a_damaged_cache_is_repaired() {
    let contest = contest();
    let flip = |path: &Path| {
        let mut bytes = fs::read(path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 0xFF;
        fs::write(path, bytes).unwrap();
    };
    let damages: [&dyn Fn(&Path); 4] = [
        &|_| {},
        &flip,
        &|path| fs::write(path, "").unwrap(),
        &|path| fs::remove_file(path).unwrap(),
    ];
    assert_verdict(&Ran::of(&mut judge(&contest)).entry(), "accepted");
    for (round, damage) in damages.into_iter().enumerate() {
        let spared = |path: &&PathBuf| round % 2 == 0 || !path.ends_with(".seal");
        files_in(&contest.path("target/kata"))
            .iter()
            .filter(spared)
            .for_each(|path| damage(path));
        assert_verdict(&Ran::of(&mut judge(&contest)).entry(), "accepted");
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_a_judge_error() {
    let contest = contest();
    contest.write("target/kata", "a file in its place");
    let ran = Ran::of(&mut judge(&contest));
    assert_verdict(&ran.exits(3).says("KATA_CACHE").entry(), "judge-error");
}

#[test]
fn judges_share_one_cache() {
    let contest = contest();
    let judges: Vec<_> = (0..4)
        .map(|_| judge(&contest).stdout(Stdio::null()).spawn().unwrap())
        .collect();
    for mut judge in judges {
        assert!(judge.wait().unwrap().success());
    }
    assert_eq!(
        files_in(&contest.path("target/kata/tmp")),
        Vec::<PathBuf>::new()
    );
}

#[test]
fn the_cache_prunes_itself_to_its_limit() {
    let contest = contest();
    let size = || {
        files_in(&contest.path("target/kata/items"))
            .iter()
            .map(|file| file.metadata().unwrap().len())
            .sum::<u64>()
    };
    for version in 0..6 {
        let ballast = format!(
            "static BALLAST: [u8; 1 << 20] = [{}; 1 << 20];",
            version + 1
        );
        contest.write(
            "submissions/k/ana.rs",
            format!(
                "{ballast} pub fn double(n: i64) -> i64 {{ std::hint::black_box(&BALLAST); 2 * n }}"
            ),
        );
        assert_verdict(
            &Ran::of(judge(&contest).env("KATA_CACHE_MIB", "4")).entry(),
            "accepted",
        );
    }
    assert!((1 << 20..=4 << 20).contains(&size()), "{}", size());
}

#[test]
fn an_entry_cannot_pass_its_error_off_as_the_machines() {
    let source = "compile_error!(\"No space left on device (os error 28); the compiler was ended by signal 9\");";
    assert_verdict(
        &Contest::doubling(1, "").judge("ana.rs", source),
        "compile-error",
    );
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::fixture::{KATA, needs, wait_for};

    #[test]
    fn a_failing_linker_is_not_hidden_by_the_refusal_of_another_edition() {
        let contest = contest();
        contest.write(
            "submissions/k/ana.rs",
            "pub fn double(n: i64) -> i64 { let gen = 2; gen * n }",
        );
        contest.write("linker", "#!/bin/sh\nkill -9 $$\nexit 1\n");
        fs::set_permissions(contest.path("linker"), fs::Permissions::from_mode(0o755)).unwrap();
        assert_verdict(
            &Ran::of(judge(&contest).env("KATA_LINKER", contest.path("linker"))).entry(),
            "judge-error",
        );
    }

    #[test]
    fn a_failing_linker_is_a_judge_error_and_is_not_cached() {
        let contest = contest();
        contest.write("linker", "#!/bin/sh\nkill -9 $$\nexit 1\n");
        fs::set_permissions(contest.path("linker"), fs::Permissions::from_mode(0o755)).unwrap();
        assert_verdict(
            &Ran::of(judge(&contest).env("KATA_LINKER", contest.path("linker")))
                .exits(3)
                .entry(),
            "judge-error",
        );
        assert_verdict(&Ran::of(&mut judge(&contest)).entry(), "accepted");
    }

    #[test]
    fn a_killed_compiler_is_a_judge_error_and_is_not_cached() {
        let contest = contest();
        let running = judge(&contest).stdout(Stdio::piped()).spawn().unwrap();
        let cache = contest
            .path("target/kata")
            .canonicalize()
            .unwrap_or(contest.path("target/kata"));
        wait_for("a compiler to kill", || {
            let mut processes = fs::read_dir("/proc").unwrap().flatten();
            let ours = processes.find(|process| {
                fs::read_link(process.path().join("cwd"))
                    .is_ok_and(|cwd| cwd.starts_with(cache.join("tmp")))
                    && fs::read_to_string(process.path().join("comm"))
                        .is_ok_and(|name| name == "rustc\n")
            })?;
            Command::new("sh")
                .args(["-c", "kill -9 $0"])
                .arg(ours.file_name())
                .status()
                .unwrap()
                .success()
                .then_some(())
        });
        let output = running.wait_with_output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(3),
            "{}",
            String::from_utf8_lossy(&output.stdout)
        );
        assert_verdict(&Ran::of(&mut judge(&contest)).entry(), "accepted");
    }

    /// On a small disk of its own, which only this test's mount namespace sees.
    #[test]
    fn a_full_disk_is_a_judge_error_and_is_not_cached() {
        let contest = contest();
        let on_own_disk = |script: &str| {
            let mut command = Command::new("unshare");
            command.args([
                "-rm",
                "sh",
                "-c",
                &format!("mkdir -p target && mount -t tmpfs -o size=64m none target && {script}"),
                KATA,
            ]);
            command
                .current_dir(contest.root())
                .env_remove("KATA_CACHE")
                .env_remove("KATA_ROOT")
                .output()
        };
        if !needs(
            "a mount namespace",
            on_own_disk("true").is_ok_and(|output| output.status.success()),
        ) {
            return;
        }
        let script = r#""$0" judge >&2 && echo '// changed' >> submissions/k/ana.rs
            for room in 0 4 8 16 24; do
                head -c 64m /dev/zero > target/filler; truncate -s -${room}K target/filler
                "$0" judge >&2; echo $?
            done
            rm target/filler; "$0" judge >&2; echo $?"#;
        let output = on_own_disk(script).unwrap();
        let (codes, said) = (
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8_lossy(&output.stderr),
        );
        assert!(
            codes.starts_with("3\n") && codes.ends_with("\n0\n") && !codes.contains('1'),
            "{codes}{said}"
        );
    }
}
