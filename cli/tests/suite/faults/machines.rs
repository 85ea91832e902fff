//! The organizer's kernel, PATH and shell change no verdict. Where they stop the judge, it names the way out.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use kata_judge::internals::language::toolchain::on_path;
use kata_judge::internals::process::{Confinement, Guards};

use crate::fixture::{
    Contest, KATA, QUICK_DOCTOR, Ran, assert_verdict, copy_tree, has_language, needs, repository,
    wait_for,
};

const RIGHT_RUST: &str = "pub fn double(n: i64) -> i64 { 2 * n }";
const RIGHT_C: &str = "long long double_(long long n) { return 2 * n; }";
const SILENT_CASE: &str = "[[case]]\nname = 'c'\ninput = ''\nexpect = ''\n";

fn confined() -> bool {
    needs(
        "full confinement",
        Guards::active().confinement() == Confinement::Full,
    )
}

/// The shipped katas with a right Rust entry, a right C entry, and `more`. All of them would take long to build.
fn shipped_contest(more: &[&str]) -> Contest {
    let contest = Contest::shipped("poker");
    copy_tree(
        &repository().join("katas/sequence"),
        &contest.path("katas/sequence"),
    );
    for entry in ["poker/bit_masks.rs", "poker/packed_score.c"]
        .iter()
        .chain(more)
    {
        let path = format!("submissions/{entry}");
        contest.write(&path, fs::read(repository().join(&path)).unwrap());
    }
    contest
}

/// `kata judge --json` must have passed, and not by leaving native entries unjudged.
#[track_caller]
fn assert_green(judge: &mut Command) {
    let report = Ran::of(judge).exits(0).json();
    let entries = report["entries"].as_array().unwrap();
    for language in ["rust", "c"] {
        let entry = entries
            .iter()
            .find(|entry| entry["language"] == language && entry["verdict"] == "accepted");
        assert_eq!(
            entry.expect(language)["confinement"],
            Guards::active().confinement().id()
        );
    }
}

/// With the contest's own cache, so that everything is built under the conditions of the test.
fn from_scratch(contest: &Contest, arguments: &[&str]) -> Command {
    let mut command = contest.command(arguments);
    command.env_remove("KATA_CACHE");
    command
}

fn path_starting_with(folder: PathBuf) -> std::ffi::OsString {
    env::join_paths(
        [folder]
            .into_iter()
            .chain(env::split_paths(&env::var_os("PATH").unwrap())),
    )
    .unwrap()
}

/// A library for LD_PRELOAD that puts `body` in front of libc's `syscall`, whose arguments are `a` to `f`.
/// It changes the judge alone, and not the tools that the judge starts.
fn with_changed_kernel(contest: &Contest, body: &str) -> PathBuf {
    let source = format!(
        "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <stdlib.h>\n#include <sys/syscall.h>\n\
         static long (*real)(long, ...);\n\
         __attribute__((constructor)) static void start(void) {{ real = dlsym(RTLD_NEXT, \"syscall\"); unsetenv(\"LD_PRELOAD\"); }}\n\
         long syscall(long call, long a, long b, long c, long d, long e, long f) {{\n\
             {body}\nreturn real(call, a, b, c, d, e, f); }}\n"
    );
    contest.write("kernel.c", source);
    let arguments = ["-shared", "-fPIC", "kernel.c", "-o", "kernel.so", "-ldl"];
    Ran::of(
        Command::new("cc")
            .args(arguments)
            .current_dir(contest.root()),
    )
    .exits(0);
    contest.path("kernel.so")
}

/// `kata`, started by a shell that has run `ulimit` with these arguments.
fn under_ulimit(contest: &Contest, limit: &str, arguments: &[&str]) -> Ran {
    let mut shell = Command::new("bash");
    shell
        .args(["-c", &format!("ulimit {limit} && exec \"$0\" \"$@\""), KATA])
        .args(arguments)
        .envs(QUICK_DOCTOR);
    Ran::of(
        shell
            .current_dir(contest.root())
            .env_remove("KATA_ROOT")
            .env("KATA_CACHE", crate::fixture::shared_cache()),
    )
}

#[test]
fn the_shipped_contest_is_green_on_the_first_landlock() {
    if !confined() || !has_language("c") {
        return;
    }
    let contest = shipped_contest(&["poker/counted_ranks.py", "poker/sort_key.java"]);
    let kernel = with_changed_kernel(
        &contest,
        "if (call == SYS_landlock_create_ruleset && (int)c == 1) return 1;",
    );
    assert_green(from_scratch(&contest, &["judge", "--json"]).env("LD_PRELOAD", kernel));
}

#[test]
fn the_shipped_contest_is_green_with_ccache_first_on_the_path() {
    let ccache = on_path(Path::new("ccache"));
    if !needs("ccache", !ccache.is_empty()) {
        return;
    }
    let contest = shipped_contest(&[]);
    fs::create_dir(contest.path("bin")).unwrap();
    for name in ["cc", "gcc", "c++", "g++"] {
        symlink(&ccache[0], contest.path("bin").join(name)).unwrap();
    }
    assert_green(
        from_scratch(&contest, &["judge", "--json"])
            .env("PATH", path_starting_with(contest.path("bin"))),
    );
}

#[test]
fn the_assembler_and_the_linker_may_be_installed_apart_from_the_compiler() {
    if !has_language("c") {
        return;
    }
    let contest = Contest::doubling(1, "");
    contest
        .write("submissions/k/ana.c", RIGHT_C)
        .write("binutils/bin/.keep", "");
    for name in ["as", "ld"] {
        fs::copy(
            &on_path(Path::new(name))[0],
            contest.path("binutils/bin").join(name),
        )
        .unwrap();
    }
    let mut judge = from_scratch(&contest, &["judge", "--json"]);
    assert_verdict(
        &Ran::of(judge.env("PATH", path_starting_with(contest.path("binutils/bin")))).entry(),
        "accepted",
    );
}

/// As on a folder shared with another system, where the rule for the compiler's folder has no effect.
#[test]
fn a_compiler_that_is_denied_its_own_folder_names_the_way_out() {
    if !confined() || !has_language("c") {
        return;
    }
    let contest = Contest::doubling(1, "");
    contest
        .write("submissions/k/ana.rs", RIGHT_RUST)
        .write("submissions/k/bia.c", RIGHT_C);
    // The bit is Landlock's right to make a file, which only that rule grants.
    let kernel = with_changed_kernel(
        &contest,
        "if (call == SYS_landlock_add_rule && *(long *)c & 1 << 8) return 0;",
    );
    let run = |arguments: &[&str]| {
        let mut command = from_scratch(&contest, arguments);
        Ran::of(command.env("LD_PRELOAD", &kernel).envs(QUICK_DOCTOR))
    };
    for author in ["ana", "bia"] {
        let ran = run(&["judge", "k", author, "--json"]);
        assert_verdict(
            &ran.exits(3)
                .says("Set KATA_CACHE")
                .says("KATA_UNCONFINED=files")
                .entry(),
            "judge-error",
        );
    }
    assert_ne!(
        run(&["doctor"])
            .says("Permission denied")
            .says("Set KATA_CACHE")
            .code,
        0
    );
}

/// Docker lets root override file permissions, and withholds the narrower capability of only reading and searching.
#[test]
fn root_in_docker_grades_a_contest_that_another_user_owns() {
    let contest = Contest::doubling(1, "");
    // Only root can give a folder away, and anyone else has no such capabilities to lose.
    if std::os::unix::fs::chown(contest.root(), Some(65534), Some(65534)).is_err() {
        return;
    }
    contest.write("submissions/k/ana.rs", RIGHT_RUST);
    fs::set_permissions(contest.root(), fs::Permissions::from_mode(0o750)).unwrap();
    let mut judge = Command::new("setpriv");
    judge
        .args(["--bounding-set=-dac_read_search", KATA, "judge", "--json"])
        .current_dir(contest.root());
    assert_verdict(
        &Ran::of(judge.env_remove("KATA_ROOT").env_remove("KATA_CACHE")).entry(),
        "accepted",
    );
}

/// A JVM on AArch64 dies if the answer is EPERM. A processor without such vectors answers EINVAL.
#[test]
fn a_program_may_ask_for_the_length_of_its_vectors() {
    if has_language("c") {
        let source = "#include <errno.h>\n#include <sys/prctl.h>\nint main(void) { return prctl(51) < 0 && errno == EPERM; }";
        assert_verdict(
            &Contest::with_kata("stdio", SILENT_CASE).judge("a.c", source),
            "accepted",
        );
    }
}

#[test]
fn a_crash_under_a_small_stack_limit_is_a_judge_error() {
    if !has_language("c") {
        return;
    }
    let contest = Contest::with_kata("stdio", SILENT_CASE);
    let deep_c = "int f(int n) { volatile char a[1000]; a[0] = 0; return n ? f(n - 1) + a[0] : 0; }\n\
        int main(void) { return f(100000); }";
    let deep_rust = "fn f(n: u32) { let a = [0_u8; 1000]; if n > 0 { f(n - 1) } std::hint::black_box(&a); }\n\
        fn main() { f(100_000) }";
    for (author, file, source) in [("ana", "ana.c", deep_c), ("bia", "bia.rs", deep_rust)] {
        assert_verdict(&contest.judge(file, source), "accepted");
        let judge = |limit| under_ulimit(&contest, limit, &["judge", "k", author, "--json"]);
        assert_verdict(&judge("-S -s 1024").entry(), "accepted");
        assert_verdict(
            &judge("-s 65536").says("`ulimit -s` allows 64 MiB").entry(),
            "judge-error",
        );
    }
    contest.write("submissions/k/shallow.c", "int main(void) {}");
    under_ulimit(&contest, "-s 65536", &["judge", "k", "shallow"]).exits(0);
    under_ulimit(&contest, "-s 65536", &["doctor"])
        .exits(1)
        .says("`ulimit -s` allows 64 MiB");
}

#[test]
fn too_few_open_files_are_no_missing_toolchain() {
    let contest = Contest::doubling(1, "");
    // A source of its own, since an entry that is in the shared cache needs fewer files.
    contest.write(
        "submissions/k/ana.rs",
        format!("{RIGHT_RUST}\n// {}", contest.root().display()),
    );
    for limit in [6, 8, 11, 14] {
        let ran = under_ulimit(&contest, &format!("-n {limit}"), &["judge", "--json"]);
        assert_verdict(&ran.says("ulimit -n").entry(), "judge-error");
    }
}

#[test]
fn too_few_threads_are_a_judge_error() {
    let contest = Contest::doubling(1, "");
    contest.write(
        "submissions/k/ana.rs",
        format!("{RIGHT_RUST}\n#[test] fn t() {{}}"),
    );
    // The limit does not bind root, who therefore runs a copy of the judge as another user.
    fs::copy(KATA, contest.path("kata")).unwrap();
    fs::set_permissions(contest.root(), fs::Permissions::from_mode(0o777)).unwrap();
    for command in ["judge", "grade"] {
        let mut shell = Command::new("bash");
        shell
            .args(["-c", "ulimit -u 1 && exec ./kata $0", command])
            .current_dir(contest.root());
        if std::os::unix::fs::MetadataExt::uid(&contest.root().metadata().unwrap()) == 0 {
            shell.uid(65534).gid(65534);
        }
        // Any program will do for rustc, since none can be started.
        let ran = Ran::of(shell.env_clear().env("KATA_RUSTC", "/bin/sh"));
        assert_ne!(ran.says("ulimit -u").never_says("panicked").code, 0);
    }
}

#[test]
fn a_suspended_judge_does_not_hold_up_another() {
    let contest = Contest::doubling(1, "");
    contest.write("submissions/k/ana.rs", RIGHT_RUST);
    let mut suspended = from_scratch(&contest, &["judge"])
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    wait_for("a build", || {
        fs::read_dir(contest.path("target/kata/tmp"))
            .ok()?
            .flatten()
            .find(|item| item.path().join("lib.rs").exists())
    });
    Ran::of(Command::new("sh").args(["-c", "kill -s STOP $0", &suspended.id().to_string()]))
        .exits(0);
    let mut other = from_scratch(&contest, &["judge"])
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let status = wait_for("the other judge", || other.try_wait().unwrap());
    suspended.kill().unwrap();
    suspended.wait().unwrap();
    assert!(status.success());
}
