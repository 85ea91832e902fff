//! A program counts as a toolchain only if it answers like one.

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use kata_judge::internals::cache::Cache;
use kata_judge::internals::language::by_name;
use serde_json::Value;

use crate::fixture::{Contest, QUICK_DOCTOR, Ran, assert_verdict, has_language, shared_cache};

const ENTRIES: [(&str, &str, &str, &str); 2] = [
    (
        "python",
        "KATA_PYTHON",
        "ana.py",
        "def double(n):\n    return 2 * n\n",
    ),
    (
        "c",
        "KATA_CC",
        "ana.c",
        "long long double_(long long n) { return 2 * n; }\n",
    ),
];

/// A contest whose `bin` has what macOS and Windows ship in place of the tools.
fn with_placeholders(file: &str, source: &str) -> Contest {
    let contest = Contest::doubling(1, "");
    contest.write(&format!("submissions/k/{file}"), source);
    for name in ["bin/python3", "bin/python", "bin/cc"] {
        contest.write(
            name,
            "#!/bin/sh\necho 'install the developer tools' >&2\nexit 1\n",
        );
        fs::set_permissions(contest.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    contest
}

fn judge(contest: &Contest, name: &str, value: impl AsRef<std::ffi::OsStr>) -> Value {
    let mut command = contest.command(&["judge", "--json"]);
    Ran::of(
        command
            .env_remove("KATA_PYTHON")
            .env_remove("KATA_CC")
            .env(name, value),
    )
    .exits(0)
    .entry()
}

#[test]
fn a_placeholder_is_no_toolchain() {
    for (_, setting, file, source) in ENTRIES {
        let contest = with_placeholders(file, source);
        // A setting is obeyed even where PATH has the real thing.
        for (name, value) in [("PATH", "bin"), (setting, "bin/cc")] {
            super::assert_fails(
                &judge(&contest, name, contest.path(value)),
                "not-judged",
                setting,
            );
        }
    }
}

#[test]
fn the_search_goes_on_past_a_placeholder() {
    for (_, _, file, source) in ENTRIES
        .into_iter()
        .filter(|(language, ..)| has_language(language))
    {
        let contest = with_placeholders(file, source);
        let path = env::var_os("PATH").unwrap();
        let path = env::join_paths(
            [contest.path("bin")]
                .into_iter()
                .chain(env::split_paths(&path)),
        )
        .unwrap();
        assert_verdict(&judge(&contest, "PATH", path), "accepted");
    }
}

#[test]
fn a_clang_that_targets_visual_studio_is_passed_over() {
    let (_, setting, file, source) = ENTRIES[1];
    let contest = with_placeholders(file, source);
    contest.write(
        "bin/cc",
        "#!/bin/sh\necho 'clang version 19.1.0'\necho 'Target: x86_64-pc-windows-msvc'\n",
    );
    super::assert_fails(
        &judge(&contest, "PATH", contest.path("bin")),
        "not-judged",
        setting,
    );
}

#[test]
fn a_cpp_compiler_without_concepts_judges_no_function() {
    if has_language("cpp") {
        let contest = with_placeholders(
            "ana.cpp",
            "long long double_(long long n) { return 2 * n; }\n",
        );
        contest.write("bin/cc", "#!/bin/sh\nexec c++ \"$@\" -std=gnu++17\n");
        super::assert_fails(
            &judge(&contest, "KATA_CXX", contest.path("bin/cc")),
            "not-judged",
            "10 or later",
        );
    }
}

#[test]
fn python_is_found_through_the_launcher_of_windows() {
    let (language, _, file, source) = ENTRIES[0];
    if has_language(language) {
        let contest = with_placeholders(file, source);
        let python = by_name(language)
            .unwrap()
            .toolchain(&Cache::at(shared_cache()))
            .unwrap();
        std::os::unix::fs::symlink(&python.program, contest.path("bin/py")).unwrap();
        assert_verdict(&judge(&contest, "PATH", contest.path("bin")), "accepted");
    }
}

fn write_script(contest: &Contest, path: &str, lines: &str) {
    contest.write(path, format!("#!/bin/sh\n{lines}\n"));
    fs::set_permissions(contest.path(path), fs::Permissions::from_mode(0o755)).unwrap();
}

fn real(language: &str) -> String {
    by_name(language)
        .unwrap()
        .toolchain(&Cache::at(shared_cache()))
        .unwrap()
        .program
        .display()
        .to_string()
}

/// PATH with one of the contest's folders before it.
fn ahead(contest: &Contest, folder: &str) -> std::ffi::OsString {
    let path = env::var_os("PATH").unwrap();
    env::join_paths(
        [contest.path(folder)]
            .into_iter()
            .chain(env::split_paths(&path)),
    )
    .unwrap()
}

#[test]
fn a_node_without_its_typescript_parser_is_passed_over() {
    if has_language("typescript") {
        let contest = Contest::doubling(1, "");
        contest.write(
            "submissions/k/ana.ts",
            "function double(n: number) { return 2 * n; }",
        );
        contest.write(
            "bin/lack.cjs",
            "require('node:module').stripTypeScriptTypes = () => { throw new Error('not built'); };",
        );
        write_script(
            &contest,
            "bin/node",
            &format!(
                "exec '{}' --require \"${{0%/*}}/lack.cjs\" \"$@\"",
                real("typescript")
            ),
        );
        super::assert_fails(
            &judge(&contest, "KATA_NODE", contest.path("bin/node")),
            "not-judged",
            "TypeScript parser",
        );
        assert_verdict(&judge(&contest, "PATH", ahead(&contest, "bin")), "accepted");
    }
}

#[test]
fn a_compiler_that_is_too_old_or_lacks_a_part_is_passed_over() {
    if !has_language("cpp") {
        return;
    }
    let cpp = (
        "ana.cpp",
        "long long double_(long long n) { return 2 * n; }\n",
    );
    let rust = ("ana.rs", "pub fn double(n: i64) -> i64 { 2 * n }");
    let old_rustc = "[ $1 = --print ] && printf '/none\\n/\\n' && exit; [ $1 = --version ] && echo rustc 1.63.0";
    for ((file, source), name, setting, script, advice) in [
        (
            cpp,
            "bin/c++",
            "KATA_CXX",
            format!("exec '{}' -nostdinc \"$@\"", real("cpp")),
            "headers",
        ),
        (
            cpp,
            "bin/c++",
            "KATA_CXX",
            format!("exec '{}' \"$@\" -std=gnu++17", real("cpp")),
            "10 or later",
        ),
        (
            rust,
            "bin/rustc",
            "KATA_RUSTC",
            old_rustc.to_owned(),
            "1.85 or later",
        ),
    ] {
        let contest = Contest::doubling(1, "");
        contest.write(&format!("submissions/k/{file}"), source);
        write_script(&contest, name, &script);
        super::assert_fails(
            &judge(&contest, setting, contest.path(name)),
            "not-judged",
            advice,
        );
        assert_verdict(&judge(&contest, "PATH", ahead(&contest, "bin")), "accepted");
    }
}

#[test]
fn kotlin_or_groovy_on_a_jdk_that_is_too_new_for_it_is_passed_over() {
    if !has_language("kotlin") {
        return;
    }
    let contest = Contest::doubling(1, "");
    let properties = format!(
        "java.home = {}\njava.specification.version = 25\njava.runtime.name = A\njava.runtime.version = 25",
        contest.path("jdk").display()
    );
    write_script(
        &contest,
        "jdk/bin/java",
        &format!("case \"$*\" in *-version) echo '{properties}';; *) exit 1;; esac"),
    );
    for file in [
        "jdk/bin/javac",
        "old/bin/kotlinc",
        "old/lib/kotlin-compiler.jar",
        "old/lib/kotlin-stdlib.jar",
    ] {
        contest.write(file, "");
    }
    contest
        .write("old/build.txt", "2.0.20-release-1")
        .write("old/bin/groovy", "")
        .write("old/lib/groovy-4.0.0.jar", "");
    contest
        .write("submissions/k/ana.kt", "fun double(n: Long) = 2 * n")
        .write("submissions/k/bia.groovy", "def f() {}");
    let mut command = contest.command(&["judge", "--json"]);
    command.envs(
        [
            ("KATA_JAVA", "jdk"),
            ("KATA_KOTLIN", "old"),
            ("KATA_GROOVY", "old"),
        ]
        .map(|(name, home)| (name, contest.path(home).join(""))),
    );
    let entries = &Ran::of(&mut command).exits(0).json()["entries"];
    super::assert_fails(
        &entries[0],
        "not-judged",
        "Kotlin 2.0.20 does not run on JDK 25",
    );
    super::assert_fails(
        &entries[1],
        "not-judged",
        "Groovy 4.0.0 does not run on JDK 25",
    );

    // The doctor names what it has found, whether or not that works.
    let found = |settings: &[(&str, &str)]| {
        let mut doctor = contest.command(&["doctor"]);
        doctor
            .envs(QUICK_DOCTOR)
            .env_remove("KATA_JAVA")
            .env("KATA_GROOVY", "/none")
            .env("JAVA_HOME", contest.path("jdk"));
        Ran::of(
            doctor.envs(
                settings
                    .iter()
                    .map(|(name, home)| (name, contest.path(home))),
            ),
        )
    };
    found(&[("KATA_KOTLIN", "old")])
        .says("Kotlin 2.0.20 on ")
        .never_says("Kotlin 2.0.20 on A 25");
    found(&[("KATA_JAVA", "jdk"), ("KOTLIN_HOME", "old")])
        .says(" on A 25")
        .never_says("Kotlin 2.0.20");
}

/// Whether Python is found through `shim`, which stands for what the file `choice` names, and how often that was run.
fn through_shim(contest: &Contest, shim: &str, choice: &str) -> (bool, usize) {
    if !contest.path(shim).exists() {
        write_script(
            contest,
            shim,
            &format!("echo >>runs\nexec \"$(cat {choice})\" \"$@\""),
        );
    }
    contest.write("runs", "");
    let entry = judge(contest, "KATA_PYTHON", contest.path(shim));
    (entry["verdict"] == "accepted", contest.read("runs").len())
}

#[test]
fn a_version_manager_is_asked_again_only_once_its_choice_changes() {
    let (language, _, file, source) = ENTRIES[0];
    for choice in ["pyenv/version", ".python-version", ".tool-versions"]
        .into_iter()
        .filter(|_| has_language(language))
    {
        let contest = with_placeholders(file, source);
        contest.write(choice, real(language));
        assert_eq!(
            through_shim(&contest, "pyenv/shims/python3", choice),
            (true, 1)
        );
        // An answer is also dropped on the hour, which one of two runs may meet.
        let again = [(); 2].map(|()| through_shim(&contest, "pyenv/shims/python3", choice));
        assert!(again.contains(&(true, 0)), "{again:?}");
        contest.write(choice, "bin/python3");
        assert_eq!(
            through_shim(&contest, "pyenv/shims/python3", choice),
            (false, 1),
            "{choice}"
        );
    }
}

#[test]
fn a_script_of_ones_own_is_asked_each_time() {
    let (language, _, file, source) = ENTRIES[0];
    if has_language(language) {
        let contest = with_placeholders(file, source);
        for (python, is_found) in [(&*real(language), true), ("bin/python3", false)] {
            contest.write("mine.txt", python);
            assert_eq!(
                through_shim(&contest, "own/python3", "mine.txt"),
                (is_found, 1)
            );
        }
    }
}

/// JavaScript's build runs no tool, so only a start can tell.
#[test]
fn the_doctor_finds_a_node_that_answers_and_does_not_start() {
    let contest = Contest::empty();
    contest.write("node", "#!/bin/sh\necho 20.0.0\necho /usr/bin/false\n");
    fs::set_permissions(contest.path("node"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut doctor = contest.command(&["doctor"]);
    doctor.envs(QUICK_DOCTOR);
    Ran::of(doctor.env("KATA_NODE", contest.path("node")))
        .exits(1)
        .says("JavaScript did not start");
}

#[test]
fn the_doctor_tries_toolchains_side_by_side_and_prints_them_in_order() {
    if kata_judge::internals::judge::pool::cores() < 2 {
        return;
    }
    let contest = Contest::empty();
    // Each passes for a version manager's shim, and waits until the other has been asked too.
    for (own, other) in [("python", "node"), ("node", "python")] {
        let script = format!(
            "# pyenv\ntouch {own}.asked\nfor _ in $(seq 600); do\n\
             [ -e {other}.asked ] && touch {own}.met && break\nsleep 0.1\ndone\nexit 1"
        );
        write_script(&contest, own, &script);
    }
    let mut doctor = contest.command(&["doctor"]);
    doctor
        .envs(QUICK_DOCTOR)
        .env("KATA_PYTHON", contest.path("python"))
        .env("KATA_NODE", contest.path("node"));
    let ran = Ran::of(&mut doctor);
    assert!(contest.path("python.met").exists() && contest.path("node.met").exists());
    let ids = kata_judge::internals::language::ALL
        .iter()
        .map(|one| one.id());
    let places: Vec<_> = ids
        .map(|id| ran.out.find(&format!("\n  {id} ")).unwrap())
        .collect();
    assert!(places.is_sorted(), "{}", ran.out);
}
