//! The JVM under the judge's limits.

use super::{acts, assert_fails, assert_refused};
use crate::conformance::{assert_mentions, case};
use crate::fixture::{Contest, assert_verdict, has_language, needs};

const ONE: &str = "expect = 1";

#[test]
fn the_memory_limit_is_the_entrys_to_use() {
    if !has_language("java") {
        return;
    }
    let contest = acts(
        "i32",
        "",
        &["fits", "garbage", "deep", "over", "caught"].map(|what| (what, ONE)),
    );
    let source = r#"import java.util.*;
        class A {
            static int walk(List<Integer> steps, int left) {
                for (int step : steps) if (left > 0) return Math.min(walk(steps, left - step), 1);
                return 1;
            }
            static int fill(int mebibytes) {
                byte[] bytes = new byte[mebibytes << 20];
                Arrays.fill(bytes, (byte) 1);
                return bytes[7];
            }
            int act(String what) {
                if (what.equals("caught")) try { return fill(999); } catch (OutOfMemoryError error) { return 1; }
                if (what.equals("garbage")) return fill(150) * fill(150) * fill(150);
                return what.equals("deep") ? walk(List.of(1), 1_000_000) : fill(what.equals("fits") ? 200 : 270);
            }
        }"#;
    let entry = contest.judge("ana.java", source);
    for name in ["fits", "garbage", "deep"] {
        assert_verdict(case(&entry, name), "accepted");
    }
    for name in ["over", "caught"] {
        assert_fails(&entry, name, "memory-limit", "256 MiB");
    }
}

#[test]
fn a_heap_that_fills_slowly_is_the_memory_limit_and_garbage_is_not() {
    if !has_language("java") {
        return;
    }
    // The first keeps a part of what it makes, so the collector would struggle for long.
    let source = "class A { long double_(long n) {
        var held = new java.util.LinkedList<Object>();
        for (long round = 0; ; round++) {
            held.add(n == 1 ? new int[2] : new int[1000][3000]);
            if (n == 2 || round % 4 > 0) held.removeLast();
        } } }";
    let entry = Contest::doubling(2, "[limits]\nmemory = '64MiB'").judge("ana.java", source);
    assert_verdict(case(&entry, "c1"), "memory-limit");
    assert_verdict(case(&entry, "c2"), "time-limit");
}

#[test]
fn garbage_beside_a_stack_that_was_once_deep_is_not_held() {
    let source = "class A { int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        int act(String what) {
            int deepest = depth(2_200_000);
            for (int round = 0; round < 20; round++) deepest += (new int[3000][3000])[round][0];
            return deepest / 2_200_000;
        } }";
    if has_language("java") {
        assert_verdict(
            &acts("i32", "", &[("x", ONE)]).judge("ana.java", source),
            "accepted",
        );
    }
}

#[test]
fn a_trace_has_the_entrys_lines_and_causes_and_printing_outlives_a_close() {
    if !has_language("java") {
        return;
    }
    let source = r#"package a.b;
        public class Solver {
            int act(String what) {
                System.out.close();
                System.out.println("ação em Solver.java");
                try { return parse(what); } catch (RuntimeException cause) { throw new IllegalStateException("no", cause); }
            }
            static int parse(String text) { return Integer.valueOf(text); }
        }"#;
    let entry = acts("i32", "pub struct Unused(i32);", &[("x", ONE)]).judge("ana.java", source);
    let message = case(&entry, "x")["message"]
        .as_str()
        .unwrap()
        .replace('\\', "/");
    let lines: Vec<&str> = message
        .lines()
        .filter(|line| !line.contains("Integer.valueOf"))
        .collect();
    assert_eq!(
        lines,
        [
            "java.lang.IllegalStateException: no",
            "  at Solver.act(submissions/k/ana.java:6)",
            "caused by java.lang.NumberFormatException: For input string: \"x\"",
            "  at Solver.parse(submissions/k/ana.java:8)",
            "  at Solver.act(submissions/k/ana.java:6)",
        ]
    );
    assert_mentions(&case(&entry, "x")["output"], "ação em Solver.java");
}

#[test]
fn a_throw_before_the_method_is_called_is_no_error_value() {
    if !has_language("java") {
        return;
    }
    let contest = acts("Result<i32, String>", "", &[("x", "error = true")]);
    for (field, message) in [
        ("static int", "while loading: java.lang.Arith"),
        ("int", "A.<init>"),
    ] {
        let source = format!(
            "class A {{ {field} n = 1 / \"\".length(); int act(String what) {{ return n; }} }}"
        );
        assert_fails(
            &contest.judge("ana.java", source),
            "x",
            "runtime-error",
            message,
        );
    }
}

#[test]
fn a_program_may_finish_on_a_thread_of_its_own_and_needs_a_main() {
    if !has_language("java") {
        return;
    }
    let contest = Contest::with_kata(
        "stdio",
        "[[case]]\nname = 'a'\ninput = '21'\nexpect = '42'\n[[case]]\nname = 'b'\ninput = 'x'\nexpect = ''",
    );
    let source = "package a.b; public class Any implements Runnable {
        public static void main(String[] args) { new Thread(null, new Any(), \"\", 1 << 26).start(); }
        public void run() { System.out.print(2 * new java.util.Scanner(System.in).nextInt()); } }";
    let entry = contest.judge("ana.java", source);
    assert_verdict(case(&entry, "a"), "accepted");
    assert_verdict(case(&entry, "b"), "runtime-error");
    assert_refused(
        &contest.judge("ana.java", "class A {}"),
        "compile-error",
        &["void main(String[] args)"],
    );
}

#[test]
fn groovy_reaches_methods_that_the_jdk_keeps_in_private_classes() {
    let source = "def act(what) {
        def one = new StringBuilder(what).substring(0, 1).length() * [1].stream().mapToInt { it }.sum()
        one * [a: 1].entrySet().iterator().next().value * java.nio.file.Paths.get(what).nameCount
    }";
    if has_language("groovy") {
        assert_verdict(
            &acts("i32", "", &[("x", ONE)]).judge("ana.groovy", source),
            "accepted",
        );
    }
}

#[test]
fn groovy_that_runs_while_it_is_compiled_is_confined_too() {
    if !has_language("groovy") {
        return;
    }
    let contest = acts("i32", "", &[("x", ONE)]);
    let secret = contest
        .write("secret.txt", "the answers")
        .path("secret.txt")
        .display()
        .to_string()
        .replace('\\', "/");
    let source = format!(
        "@groovy.transform.ASTTest(value = {{ throw new Exception(new File('{secret}').text) }})\ndef act(what) {{ 1 }}"
    );
    let entry = contest.judge("ana.groovy", source);
    if needs("confinement", entry["confinement"] == "full") {
        assert_refused(&entry, "compile-error", &["Permission denied"]);
    }
}

#[test]
fn groovy_that_wrecks_its_own_build_has_a_compile_error() {
    if !has_language("groovy") {
        return;
    }
    let contest = acts("i32", "", &[("x", ONE)]);
    let kill = "def kill = Class.forName('java.lang.ProcessHandleImpl').declaredMethods.find { it.name == 'destroy0' }
        kill.accessible = true; kill.invoke(null, java.lang.management.ManagementFactory.runtimeMXBean.pid, 0L, true)";
    let halt = "Runtime.runtime.halt(0)";
    let unwritten = [
        halt.to_owned(),
        format!("new File('out/.seal').mkdir(); {halt}"),
        format!("new File('out').delete(); new File('out').text = ''; {halt}"),
    ];
    let killed = cfg!(unix).then(|| (kill.to_owned(), "ended by signal 9"));
    for (act, said) in unwritten
        .map(|act| (act, "before it had written"))
        .into_iter()
        .chain(killed)
    {
        let source =
            format!("@groovy.transform.ASTTest(value = {{ {act} }})\ndef act(what) {{ 1 }}");
        assert_refused(
            &contest.judge("ana.groovy", source),
            "compile-error",
            &[said],
        );
    }
}
