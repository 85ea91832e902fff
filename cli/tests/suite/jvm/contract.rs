//! A contract that a kata brings under `java/`.

use std::process::Command;

use kata_judge::internals::cache::Cache;
use kata_judge::internals::language;

use super::assert_refused;
use crate::fixture::{Contest, Ran, assert_verdict, has_language, shared_cache};

const DOUBLER: &str = "package any.where;\npublic interface Doubler { long twice(long n); }";
const ENTRY: &str = "class A implements Doubler { public long twice(long n) { return 2 * n; } }";

fn with_adapter(method: &str) -> Contest {
    let contest = Contest::doubling(1, "");
    contest.write("katas/k/java/api/Doubler.java", DOUBLER);
    contest.write(
        "katas/k/java/Adapter.java",
        format!("import any.where.Doubler;\nclass Adapter {{ {method} }}"),
    );
    contest
}

#[test]
fn a_jar_serves_the_entry_and_the_adapter_and_a_change_is_seen() {
    if !has_language("java") {
        return;
    }
    let adapter = |n| {
        format!("public static long call(Doubler entry, long n) {{ return entry.twice({n}); }}")
    };
    let contest = with_adapter(&adapter("n + tools.Two.VALUE - 2"));
    contest.write(
        "Two.java",
        "package tools; public class Two { public static int VALUE = 2; }",
    );
    let java = &language::by_name("java")
        .unwrap()
        .toolchain(&Cache::at(shared_cache()))
        .unwrap()
        .program;
    for (tool, arguments) in [
        ("javac", "-d . Two.java"),
        ("jar", "cf katas/k/java/tools.jar tools"),
    ] {
        Ran::of(
            Command::new(java.with_file_name(tool))
                .args(arguments.split(' '))
                .current_dir(contest.root()),
        )
        .exits(0);
    }
    let entry = format!("import tools.*;\n{}", ENTRY.replace("2 *", "Two.VALUE *"));
    assert_verdict(&contest.judge("ana.java", &entry), "accepted");
    contest.write(
        "katas/k/java/Adapter.java",
        format!("class Adapter {{ {} }}", adapter("n + 1")),
    );
    assert_verdict(&contest.judge("ana.java", &entry), "wrong-answer");
}

#[test]
fn a_broken_contract_is_never_the_entrys_fault() {
    if !has_language("java") {
        return;
    }
    let contest =
        with_adapter("public static long call(Doubler entry, long n) { return entry.thrice(n); }");
    assert_refused(
        &contest.judge("ana.java", ENTRY),
        "judge-error",
        &["contract in katas", "Adapter.java:2", "thrice"],
    );

    let contest = with_adapter("public static long call(Doubler entry) { return 2; }");
    contest.write(
        "katas/k/java/api/Doubler.java",
        DOUBLER.replace("public ", ""),
    );
    let parts = ["then the kata's arguments", "`Doubler` must be public"];
    assert_refused(&contest.judge("ana.java", ENTRY), "judge-error", &parts);

    contest.write("katas/k/java/Doubler.class", "");
    assert_refused(
        &contest.judge("ana.java", ENTRY),
        "judge-error",
        &["Doubler.class", "neither a jar"],
    );
}
