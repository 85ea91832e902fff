//! Finding a JDK and Groovy, and the entries that ship with the katas.

use crate::fixture::{Contest, assert_verdict, has_language, repository};

#[test]
fn the_shipped_entries_are_accepted() {
    for (kata, file) in [
        ("sequence", "index_of.java"),
        ("sequence", "lookahead.groovy"),
        ("poker", "sort_key.java"),
    ] {
        if has_language(file.split_once('.').unwrap().1) {
            let path = repository().join("submissions").join(kata).join(file);
            let ran =
                Contest::shipped(kata).run(&["judge", kata, path.to_str().unwrap(), "--json"]);
            assert_verdict(&ran.entry(), "accepted");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_placeholder_an_old_jdk_or_one_without_a_compiler_is_no_toolchain() {
    use std::os::unix::fs::PermissionsExt;

    use crate::fixture::Ran;

    for (version, compiler, status) in [("21", "javac", 1), ("11", "javac", 0), ("21", "none", 0)] {
        let contest = Contest::doubling(1, "");
        let home = contest.path("jdk");
        let properties = format!(
            "java.home = {}\njava.specification.version = {version}\njava.runtime.name = A\njava.runtime.version = 1",
            home.display()
        );
        contest.write(
            "jdk/bin/java",
            format!("#!/bin/sh\necho '{properties}' >&2\nexit {status}\n"),
        );
        contest
            .write(&format!("jdk/bin/{compiler}"), "")
            .write("submissions/k/ana.java", "class A {}");
        std::fs::set_permissions(home.join("bin/java"), PermissionsExt::from_mode(0o755)).unwrap();
        let ran = Ran::of(
            contest
                .command(&["judge", "--json"])
                .env("KATA_JAVA", &home),
        );
        super::assert_refused(
            &ran.exits(0).entry(),
            "not-judged",
            &["JDK 17", "KATA_JAVA"],
        );
    }
}
