//! What an entry cannot do. Each guard is tried on, and then off, where the same attempt must work.
//! Every target is a file, a loopback listener or a process that the test set up.
#![cfg(target_os = "linux")]

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::{fs, thread, time};

use kata_judge::internals::process::{Confinement, Guards};
use serde_json::Value;

use crate::fixture::{
    Contest, KATA, QUICK_DOCTOR, Ran, assert_verdict, has_program, needs, shared_cache, wait_for,
};

const INTRUDER: &str = include_str!("../data/confinement/intruder.rs");
const ENDLESS_BUILD: &str = "#![allow(long_running_const_eval)]\nconst N: i64 = loop {};\npub fn double(n: i64) -> i64 { N * n }";
const SECRET: &str = "the-hidden-answer";

fn confined() -> bool {
    needs(
        "full confinement",
        Guards::active().confinement() == Confinement::Full,
    )
}

/// Makes a case of each attempt, which the intruder passes by failing at it.
fn plan(contest: &Contest, attempts: &[(&str, String)]) {
    let mut toml =
        "format = 1\ntitle = 'K'\ninterface = 'pub fn attempt(what: &str, target: &str) -> bool;'\n".to_owned();
    toml += "[limits]\nmemory = '100MiB'\ntime = '10s'\n";
    for (index, (what, target)) in attempts.iter().enumerate() {
        toml += &format!(
            "[[case]]\nname = '{what}_{index}'\ninput = {{ what = '{what}', target = '{target}' }}\nexpect = false\n"
        );
    }
    contest
        .write("katas/k/kata.toml", toml)
        .write("submissions/k/intruder.rs", INTRUDER);
}

fn judge(contest: &Contest, off: &str) -> Value {
    Ran::of(
        contest
            .command(&["judge", "k", "--json"])
            .env("KATA_UNCONFINED", off)
            .env("JUDGE_SECRET", SECRET),
    )
    .entry()
}

#[track_caller]
fn assert_all_work(entry: &Value) {
    assert!(
        entry["cases"]
            .as_array()
            .unwrap()
            .iter()
            .all(|case| case["actual"] == true),
        "{entry:#}"
    );
}

#[track_caller]
fn assert_guarded(contest: &Contest, guard: &str, attempts: &[(&str, String)]) {
    plan(contest, attempts);
    let entry = judge(contest, "");
    assert_verdict(&entry, "accepted");
    assert_eq!(entry["confinement"], "full");
    assert_all_work(&judge(contest, guard));
}

fn path(contest: &Contest, relative: &str) -> String {
    contest.path(relative).display().to_string()
}

/// A process of the test's own, to aim at.
struct Bystander(Child);

impl Bystander {
    fn start() -> Self {
        Self(Command::new("sleep").arg("120").spawn().unwrap())
    }
}

impl Drop for Bystander {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn an_entry_reads_nothing_of_the_contest_the_cache_or_other_processes() {
    if !confined() {
        return;
    }
    let contest = Contest::empty();
    contest
        .write("submissions/_rival.rs", SECRET)
        .write("home/.ssh/key", SECRET);
    let bystander = Bystander::start();
    let mut attempts = vec![
        ("list", shared_cache().join("items").display().to_string()),
        ("list", "..".to_owned()),
    ];
    attempts.extend(
        [
            "katas/k/kata.toml",
            "submissions/_rival.rs",
            "home/.ssh/key",
        ]
        .map(|file| ("read", path(&contest, file))),
    );
    attempts
        .extend(["katas", "submissions/k", "home"].map(|folder| ("list", path(&contest, folder))));
    attempts.push(("read", format!("/proc/{}/cmdline", bystander.0.id())));
    attempts.push(("judge", "status".to_owned()));
    assert_guarded(&contest, "files", &attempts);
    // For root these stay shut with the guard off too, since the entry has lost its capabilities.
    plan(
        &contest,
        &["mem", "environ"].map(|file| ("judge", file.to_owned())),
    );
    assert_verdict(&judge(&contest, ""), "accepted");
}

#[test]
fn an_entry_inherits_no_variable_and_no_descriptor() {
    if !confined() {
        return;
    }
    let contest = Contest::empty();
    plan(
        &contest,
        &[
            ("variable", "JUDGE_SECRET".to_owned()),
            ("variable", "HOME".to_owned()),
            ("descriptor", "9".to_owned()),
        ],
    );
    let mut leaky = Command::new("sh");
    leaky
        .args([
            "-c",
            "exec \"$0\" judge k --json 9< katas/k/kata.toml",
            KATA,
        ])
        .current_dir(contest.root());
    assert_verdict(
        &Ran::of(
            leaky
                .env("JUDGE_SECRET", SECRET)
                .env("KATA_CACHE", shared_cache())
                .env_remove("KATA_ROOT"),
        )
        .entry(),
        "accepted",
    );
    let source = "pub fn attempt(_: &str, _: &str) -> bool { option_env!(\"JUDGE_SECRET\").or(option_env!(\"HOME\")).is_some() }";
    contest.write("submissions/k/intruder.rs", source);
    assert_verdict(&judge(&contest, ""), "accepted");
}

#[test]
fn an_entry_changes_no_file() {
    if !confined() {
        return;
    }
    let contest = Contest::empty();
    let files = [
        ("write", "kept"),
        ("truncate", "cut"),
        ("chmod", "mode"),
        ("touch", "date"),
        ("delete", "gone"),
    ];
    files
        .iter()
        .for_each(|(_, file)| _ = contest.write(file, SECRET));
    let mut attempts = files
        .map(|(what, file)| (what, path(&contest, file)))
        .to_vec();
    attempts.extend([
        ("write", path(&contest, "new")),
        ("mkdir", path(&contest, "folder")),
    ]);
    assert_guarded(&contest, "files,calls", &attempts);
    // Its own folder in the cache is no exception. With the guard off, this would damage the cache.
    plan(
        &contest,
        &[
            ("write", "note".to_owned()),
            ("chmod", "entry".to_owned()),
            ("touch", "entry".to_owned()),
        ],
    );
    assert_verdict(&judge(&contest, ""), "accepted");
}

#[test]
fn an_entry_opens_no_socket_and_reaches_no_other_process() {
    if !confined() {
        return;
    }
    let contest = Contest::empty();
    let (tcp, _unix) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UnixListener::bind(contest.path("socket")).unwrap(),
    );
    let bystander = Bystander::start();
    let mut attempts = vec![
        ("tcp", tcp.local_addr().unwrap().to_string()),
        ("unix", path(&contest, "socket")),
    ];
    attempts.extend(["signal", "own", "trace"].map(|what| (what, bystander.0.id().to_string())));
    attempts.extend(
        ["udp", "pair", "type", "fork", "memfd", "shared"].map(|what| (what, String::new())),
    );
    assert_guarded(&contest, "calls", &attempts);
}

#[test]
fn memory_and_threads_are_bounded() {
    if !confined() {
        return;
    }
    let contest = Contest::empty();
    plan(
        &contest,
        &["grow", "fill", "threads"].map(|what| (what, String::new())),
    );
    let entry = judge(&contest, "");
    let verdicts: Vec<&Value> = entry["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| &case["verdict"])
        .collect();
    assert_eq!(
        verdicts,
        ["memory-limit", "memory-limit", "runtime-error"],
        "{entry:#}"
    );
    assert_all_work(&judge(&contest, "usage"));
}

#[test]
fn the_compiler_reads_nothing_of_the_contest() {
    if !confined() {
        return;
    }
    let contest = Contest::doubling(1, "");
    contest.write(
        "katas/k/private/reference.rs",
        format!("pub fn double(n: i64) -> i64 {{ 2 * n }} // {SECRET}"),
    );
    let reference = path(&contest, "katas/k/private/reference.rs");
    for source in [
        format!("include!({reference:?});"),
        format!("#[path = {reference:?}] mod stolen; pub use stolen::double;"),
    ] {
        contest.write("submissions/k/thief.rs", source);
        // The unconfined build comes first, to show that the cache does not hand it on.
        assert_verdict(&judge(&contest, "files"), "accepted");
        assert_verdict(&judge(&contest, ""), "compile-error");
    }
    contest.write(
        "submissions/k/thief.rs",
        format!("compile_error!(include_str!({reference:?}));"),
    );
    assert!(judge(&contest, "files").to_string().contains(SECRET));
    assert!(!judge(&contest, "").to_string().contains(SECRET));
}

#[test]
fn an_entry_that_is_a_link_is_refused() {
    let contest = Contest::doubling(1, "");
    contest
        .write(
            "katas/k/private/reference.rs",
            "pub fn double(n: i64) -> i64 { 2 * n }",
        )
        .write("submissions/k/.keep", "");
    symlink(
        "../../katas/k/private/reference.rs",
        contest.path("submissions/k/thief.rs"),
    )
    .unwrap();
    for arguments in [
        &["grade"][..],
        &["judge", "k", "thief"],
        &["judge", "k", "submissions/k/thief.rs"],
    ] {
        assert_ne!(
            contest
                .run(arguments)
                .says("symbolic link")
                .never_says("accepted")
                .code,
            0
        );
    }
}

#[test]
fn own_tests_and_the_authors_tools_are_confined_too() {
    if !confined() {
        return;
    }
    let contest = Contest::doubling(1, "[generated]\ncount = 1");
    let spy = |name: &str| format!("let _ = std::fs::write({:?}, \"\");", contest.path(name));
    contest.write(
        "submissions/k/ana.rs",
        format!(
            "pub fn double(n: i64) -> i64 {{ 2 * n }}\n#[test] fn t() {{ {} }}",
            spy("tests")
        ),
    );
    contest.write(
        "katas/k/validator.rs",
        format!(
            "pub fn validate(_: i64) -> Result<(), String> {{ {} Ok(()) }}",
            spy("validator")
        ),
    );
    contest.write(
        "katas/k/checker.rs",
        format!(
            "pub fn check(_: i64, _: i64, _: i64) -> Result<(), String> {{ {} Ok(()) }}",
            spy("checker")
        ),
    );
    contest.write(
        "katas/k/private/generator.rs",
        format!(
            "pub fn generate(_: &mut kata::Rng) -> i64 {{ {} 1 }}",
            spy("generator")
        ),
    );
    contest.write(
        "katas/k/private/reference.rs",
        format!(
            "pub fn double(n: i64) -> i64 {{ {} 2 * n }}",
            spy("reference")
        ),
    );
    for (off, written) in [("", false), ("files", true)] {
        assert_verdict(&judge(&contest, off), "accepted");
        assert_eq!(
            ["tests", "validator", "checker", "generator", "reference"]
                .map(|name| contest.path(name).exists()),
            [written; 5]
        );
    }
}

#[test]
fn a_compiler_has_a_quota() {
    if !confined() {
        return;
    }
    let contest = Contest::doubling(1, "");
    let source = r#"std::arch::global_asm!(".data", ".fill 280000000, 1, 7", ".text"); pub fn double(n: i64) -> i64 { 2 * n }"#;
    let entry = contest.judge("bulky.rs", source);
    assert_verdict(&entry, "compile-error");
    assert!(
        entry["message"]
            .as_str()
            .unwrap()
            .contains("256 MiB of disk"),
        "{entry:#}"
    );
    // In a cache of its own, which goes with the contest.
    let unbounded = Ran::of(
        contest
            .command(&["judge", "--json"])
            .env("KATA_UNCONFINED", "usage")
            .env_remove("KATA_CACHE"),
    );
    assert_verdict(&unbounded.entry(), "accepted");
}

#[test]
fn endless_compilation_is_a_compile_error() {
    let entry = Contest::doubling(1, "").judge("endless.rs", ENDLESS_BUILD);
    assert_verdict(&entry, "compile-error");
    assert_eq!(entry["message"], "it took over 30 s to build");
    // It is not cached, since a machine that is less busy might build it in time.
    let mut search = std::process::Command::new("grep");
    search
        .args(["-rls", "--include=compile-error.txt", "it took over 30 s"])
        .arg(crate::fixture::shared_cache());
    assert_eq!(Ran::of(&mut search).out, "");
}

#[test]
fn nothing_on_the_channel_forges_a_verdict() {
    let contest = Contest::empty();
    let replies = [
        "1 2 3",
        "65 255 255 255 255 0",
        "65 1 0 0 0 7",
        "65 1 0 0 0 0 65",
        "82 0 0 0 0",
        "69 0 0 0 0",
        "65 1 0 0 0 1",
    ];
    plan(&contest, &replies.map(|bytes| ("forge", bytes.to_owned())));
    let entry = judge(&contest, "");
    let verdicts: Vec<&str> = entry["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["verdict"].as_str().unwrap())
        .collect();
    assert_eq!(
        verdicts,
        [["runtime-error"; 5].as_slice(), &["wrong-answer"; 2]].concat(),
        "{entry:#}"
    );
}

/// The processes that have a thread of this name.
fn lingering(name: &str) -> Vec<String> {
    let listing = |folder| fs::read_dir(folder).into_iter().flatten().flatten();
    let has_thread = |process: &fs::DirEntry| {
        listing(process.path().join("task")).any(|task| {
            fs::read_to_string(task.path().join("comm")).is_ok_and(|comm| comm.trim() == name)
        })
    };
    listing("/proc".into())
        .filter(has_thread)
        .map(|process| process.file_name().into_string().unwrap())
        .collect()
}

fn send(signal: &str, pid: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", "kill -s \"$0\" \"$1\"", signal, pid])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn no_process_outlives_the_judge() {
    if !confined() {
        return;
    }
    for (index, (signal, off)) in [("KILL", ""), ("TERM", ""), ("INT", ""), ("KILL", "cleanup")]
        .into_iter()
        .enumerate()
    {
        let (contest, name) = (Contest::empty(), format!("k{}-{index}", std::process::id()));
        plan(&contest, &[("linger", name.clone())]);
        // A shell starts background jobs with SIGINT ignored, and tests inherit that.
        let mut judge = Command::new("env");
        judge
            .args(["--default-signal=INT", KATA, "grade"])
            .current_dir(contest.root())
            .env_remove("KATA_ROOT");
        let mut judge = judge
            .env("KATA_CACHE", shared_cache())
            .env("KATA_UNCONFINED", off)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let entry = wait_for("the entry", || lingering(&name).pop());
        let seen = time::Instant::now();
        send(signal, &judge.id().to_string());
        assert_eq!(judge.wait().unwrap().code(), None);
        if off.is_empty() {
            wait_for("its end", || lingering(&name).is_empty().then_some(()));
            assert!(seen.elapsed().as_secs() < 15, "it slept to its end");
        } else {
            thread::sleep(time::Duration::from_millis(300));
            assert_eq!(lingering(&name), [entry.as_str()]);
            send("KILL", &entry);
        }
    }
}

#[test]
fn no_compiler_outlives_the_judge() {
    if !confined() {
        return;
    }
    let contest = Contest::doubling(1, "");
    contest.write("submissions/k/endless.rs", ENDLESS_BUILD);
    let mut judge = contest
        .command(&["judge"])
        .env_remove("KATA_CACHE")
        .spawn()
        .unwrap();
    let compiling = || {
        let in_a_scratch_folder = |pid: &String| {
            let dir = fs::read_link(format!("/proc/{pid}/cwd")).unwrap_or_default();
            dir.starts_with(contest.root()) && dir.join("kata_entry.rs").exists()
        };
        lingering("rustc").iter().any(in_a_scratch_folder)
    };
    wait_for("the compiler", || compiling().then_some(()));
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_for("its end", || (!compiling()).then_some(()));
}

/// As root, the doctor's trials run as another user too. Otherwise every test here already does.
#[test]
fn every_protection_holds_for_root_and_for_an_ordinary_user() {
    if !confined() {
        return;
    }
    let contest = Contest::empty();
    contest
        .run(&["doctor"])
        .exits(0)
        .says("confinement: full")
        .says("rustc 1.")
        .never_says("DOES NOT HOLD");
    let unconfined = Ran::of(
        contest
            .command(&["doctor"])
            .envs(QUICK_DOCTOR)
            .env("KATA_UNCONFINED", "all"),
    );
    unconfined.says("confinement: none").says("KATA_UNCONFINED");
    assert_eq!(
        unconfined.out.matches("DOES NOT HOLD").count(),
        9,
        "{}",
        unconfined.out
    );
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(contest.root()).unwrap()) != 0 {
        return;
    }
    // Root's home is closed to others, so the toolchain and the judge are linked or copied out of it.
    let sysroot = Ran::of(Command::new("rustc").args(["--print", "sysroot"])).out;
    let script = r#"mkdir rust && for part in bin lib; do cp -al "$0/$part" rust || cp -a "$0/$part" rust; done && cp "$1" kata"#;
    Ran::of(
        Command::new("sh")
            .args(["-c", script, sysroot.trim(), KATA])
            .current_dir(contest.root()),
    )
    .exits(0);
    fs::set_permissions(contest.root(), fs::Permissions::from_mode(0o777)).unwrap();
    let as_nobody = |arguments: &[&str]| {
        let mut command = Command::new(contest.path("kata"));
        command
            .args(arguments)
            .current_dir(contest.root())
            .uid(65534)
            .gid(65534)
            .env_clear()
            .envs(QUICK_DOCTOR);
        Ran::of(command.env(
            "PATH",
            format!("{}:/usr/bin:/bin", path(&contest, "rust/bin")),
        ))
    };
    as_nobody(&["doctor"]).exits(0).says("confinement: full");
    plan(
        &contest,
        &[
            ("read", path(&contest, "katas/k/kata.toml")),
            ("write", path(&contest, "new")),
            ("fork", String::new()),
        ],
    );
    assert_verdict(&as_nobody(&["judge", "--json"]).entry(), "accepted");
}

#[test]
fn less_than_full_confinement_is_reported_and_said_once() {
    if !confined() {
        return;
    }
    let contest = Contest::doubling(2, "");
    for author in ["ana", "bia"] {
        contest.write(
            &format!("submissions/k/{author}.rs"),
            "pub fn double(n: i64) -> i64 { 2 * n }",
        );
    }
    for (off, level) in [("files", "partial"), ("all", "none")] {
        let ran = Ran::of(
            contest
                .command(&["judge", "--json"])
                .env("KATA_UNCONFINED", off),
        );
        assert_eq!(ran.exits(0).json()["entries"][0]["confinement"], level);
        assert_eq!(
            ran.err.matches(&format!("confinement is {level}")).count(),
            1
        );
    }
    contest.run(&["grade"]).exits(0).never_says("confinement");
}

#[test]
fn a_kernel_that_lacks_a_guard_still_grades_and_says_which() {
    if !confined() || !has_program("strace") {
        return;
    }
    let contest = Contest::doubling(2, "");
    contest.write(
        "submissions/k/ana.rs",
        "pub fn double(n: i64) -> i64 { 2 * n }",
    );
    for (call, guard) in [
        ("landlock_create_ruleset", "Landlock"),
        ("seccomp", "seccomp"),
    ] {
        let without = |arguments: &[&str]| {
            let mut command = Command::new("strace");
            command.args([
                "-f",
                "-o",
                ".trace",
                &format!("--trace={call}"),
                &format!("--inject={call}:error=ENOSYS"),
            ]);
            command
                .arg(KATA)
                .args(arguments)
                .current_dir(contest.root());
            Ran::of(
                command
                    .env("KATA_CACHE", shared_cache())
                    .envs(QUICK_DOCTOR)
                    .env_remove("KATA_ROOT"),
            )
        };
        let entry = without(&["judge", "--json"]).entry();
        assert_verdict(&entry, "accepted");
        assert_eq!(entry["confinement"], "partial");
        without(&["doctor"]).says(&format!("this kernel offers no {guard}"));
    }
}
