//! What contestants and students really write gets the verdict that its plain toolchain gives it.

use std::fs;

use crate::conformance::assert_mentions;
use crate::fixture::{Contest, assert_verdict, has_language, needs};

/// A stdio kata whose answer is always 42.
fn forty_two() -> Contest {
    Contest::with_kata(
        "stdio",
        "[limits]\ntime = '5s'\n[[case]]\nname = 'c'\ninput = '42'\nexpect = '42'\n",
    )
}

#[track_caller]
fn assert_accepted(language: &str, file: &str, sources: &[&str]) {
    if has_language(language) {
        let contest = forty_two();
        sources
            .iter()
            .for_each(|source| assert_verdict(&contest.judge(file, source), "accepted"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_is_reserved_and_never_touched_is_not_held() {
    let c = r#"
        #include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <sys/mman.h>
        volatile int table[15000][15000];
        void *solve(void *unused) { puts("42"); return 0; }
        int main(void) {
            volatile char *heap = calloc(1, 1 << 30);
            volatile char *arena = mmap(0, 1L << 38, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
            for (int at = 0; at < 500; at++) table[30 * at][0] = heap[at << 21] = arena[at] = 1;
            pthread_attr_t settings;
            pthread_t thread;
            pthread_attr_init(&settings);
            pthread_attr_setstacksize(&settings, 1 << 30);
            return pthread_create(&thread, &settings, solve, 0) || pthread_join(thread, 0);
        }"#;
    assert_accepted("c", "ana.c", &[c]);
    let rust = "fn main() { let mut memo = vec![0_u8; 1 << 30]; memo[7] = 42; println!(\"{}\", std::hint::black_box(memo)[7]) }";
    assert_accepted("rust", "ana.rs", &[rust]);
    let python = "import mmap\narena = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)\nprint(len(bytes(1 << 30)) and 42)";
    assert_accepted("python", "ana.py", &[python]);
    let java = "class Main { public static void main(String[] a) { new Thread(null, () -> System.out.println(42), \"\", 1 << 30).start(); } }";
    assert_accepted("java", "ana.java", &[java]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_allocation_that_no_machine_can_give_is_over_the_limit_in_c_too() {
    if has_language("c") {
        let source = "#include <stdlib.h>\nint main(void) { volatile char *all = malloc(1L << 46); return *all = 0; }";
        assert_verdict(&forty_two().judge("ana.c", source), "memory-limit");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn harmless_calls_work() {
    let python = [
        "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (1 << 30, resource.RLIM_INFINITY))\nprint(42)",
        "import asyncio\nasync def solve(): print(await asyncio.to_thread(input))\nasyncio.run(solve())",
        "from multiprocessing.pool import ThreadPool\nwith ThreadPool(2) as pool: print(sum(pool.map(abs, [-40, 2])))",
    ];
    assert_accepted("python", "ana.py", &python);
    let cpp = r#"
        #include <cstdio>
        #include <thread>
        #include <sys/resource.h>
        int main() {
            rlimit stack = {1 << 30, RLIM_INFINITY};
            std::thread([] { puts("42"); }).join();
            return setrlimit(RLIMIT_STACK, &stack);
        }"#;
    assert_accepted("cpp", "ana.cpp", &[cpp]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_mapping_that_the_kernel_fills_in_one_call_is_held() {
    if has_language("c") {
        let source = "#include <sys/mman.h>\n\
            int main(void) { mmap(0, 1L << 31, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0); }";
        assert_verdict(&forty_two().judge("ana.c", source), "memory-limit");
    }
}

/// That is how musl aborts.
#[cfg(target_os = "linux")]
#[test]
fn a_program_may_signal_its_own_thread() {
    if has_language("c") {
        let source = "#include <sys/syscall.h>\n#include <unistd.h>\nint main(void) { syscall(SYS_tkill, getpid(), 6); }";
        assert_mentions(
            &forty_two().judge("ana.c", source)["cases"][0]["message"],
            "aborted",
        );
    }
}

#[test]
fn a_failure_says_what_confinement_refused() {
    if !has_language("python") {
        return;
    }
    let attempts = [
        ("open('output.txt', 'w')", "refused a file"),
        (
            "import multiprocessing\nmultiprocessing.Pool(1)",
            "refused to start a process",
        ),
        ("import socket\nsocket.socket()", "refused a socket"),
    ];
    let contest = forty_two();
    if needs(
        "full confinement",
        contest.judge("ana.py", "print(42)")["confinement"] == "full",
    ) {
        for (source, refused) in attempts {
            assert_mentions(
                &contest.judge("ana.py", source)["cases"][0]["message"],
                refused,
            );
        }
    }
}

#[test]
fn online_judge_is_defined() {
    let c = "#include <stdio.h>\nint main(void) {\n#ifdef ONLINE_JUDGE\nputs(\"42\");\n#endif\n}";
    assert_accepted("c", "ana.c", &[c]);
    assert_accepted("cpp", "ana.cpp", &[c]);
    let rust = "fn main() { if cfg!(ONLINE_JUDGE) && option_env!(\"ONLINE_JUDGE\").is_some() { print!(\"42\") } }";
    assert_accepted("rust", "ana.rs", &[rust]);
}

#[cfg(target_os = "linux")]
#[test]
fn c_may_be_old_fashioned_or_bring_its_own_malloc() {
    let old = "main() { printf(\"%d\", atoi(\"42\")); return 0; }";
    let own_malloc = "#include <stdio.h>\nstatic char pool[1 << 20], *next = pool;\nvoid free(void *block) {}\n\
        void *malloc(size_t size) { next += size; return next - size; }\nint main(void) { puts(\"42\"); }";
    assert_accepted("c", "ana.c", &[old, own_malloc]);
}

#[test]
fn cpp_has_all_its_usual_extensions() {
    for file in ["ana.cc", "ana.cxx", "ana.c++"] {
        assert_accepted(
            "cpp",
            file,
            &["#include <cstdio>\nint main() { std::puts(\"42\"); }"],
        );
    }
}

#[test]
fn own_rust_tests_have_debug_assertions_and_the_entry_has_none() {
    let source = "pub fn double(n: i64) -> i64 { debug_assert!(false); 2 * n }\n#[test] fn two() { double(1); }";
    let entry = Contest::doubling(1, "").judge("ana.rs", source);
    assert_verdict(&entry["cases"][0], "accepted");
    assert_verdict(&entry["own_tests"], "wrong-answer");
}

#[test]
fn an_ordinary_compile_error_is_cached_whatever_its_words() {
    let contest = Contest::doubling(1, "");
    let source = "pub fn double(memory: i64) -> i64 { Hashmap::new(); \"\".split_whitespace() }";
    contest.write("submissions/k/ana.rs", source);
    crate::fixture::Ran::of(contest.command(&["judge"]).env_remove("KATA_CACHE")).exits(1);
    let mut items = fs::read_dir(contest.path("target/kata/items"))
        .unwrap()
        .flatten();
    assert!(items.any(|item| item.path().join("compile-error.txt").exists()));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn static_arrays_may_be_larger_than_two_gibibytes() {
    let arrays = "volatile int first[600000000], second[600000000];";
    let main = r#"int main() { int n; scanf("%d", &n); first[n] = second[n] = n; printf("%d", first[n]); }"#;
    let program = format!("#include <stdio.h>\n{arrays}\n{main}");
    assert_accepted("c", "ana.c", &[&program]);
    assert_accepted("cpp", "ana.cpp", &[&program]);
    if has_language("c") {
        let function = format!(
            "{arrays}\nlong double_(long n) {{ first[n] = second[n] = n; return 2 * first[n]; }}"
        );
        assert_verdict(
            &Contest::doubling(2, "").judge("ana.c", function),
            "accepted",
        );
    }
}

#[cfg(unix)]
#[test]
fn the_locale_that_a_program_asks_the_system_for_is_utf8() {
    let source = r#"
        #include <locale.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main() { setlocale(LC_ALL, ""); printf("%.0f", 38.0 + (int)mbstowcs(0, "ação", 0)); }"#;
    assert_accepted("c", "ana.c", &[source]);
    assert_accepted("cpp", "ana.cpp", &[source]);
}
