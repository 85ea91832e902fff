//! What a case leaves in a library or in its runtime reaches no other.

use crate::fixture::{Contest, assert_verdict, has_language, verdicts};

/// The entry is right only if it finds nothing, and then leaves something. So every case passes alone.
#[track_caller]
fn assert_leaves_nothing(file: &str, source: &str) {
    let entry = Contest::doubling(4, "[limits]\ntime = '5s'").judge(file, source);
    assert_eq!(verdicts(&entry), ["accepted"; 4], "{source}\n{entry:#}");
}

#[test]
fn in_python() {
    let entries = [
        (
            "from decimal import *",
            "getcontext().prec == 60",
            "getcontext().prec = 60",
        ),
        (
            "import sys",
            "sys.getswitchinterval() == 1",
            "sys.setswitchinterval(1)",
        ),
        (
            "import json",
            "hasattr(json, 'tool')",
            "import json.tool as _",
        ),
        ("import math as m", "hasattr(m, 'seen')", "m.seen = 1"),
        ("import math\nm = math", "hasattr(m, 'seen')", "m.seen = 1"),
        (
            "from fractions import Fraction",
            "hasattr(Fraction, 'seen')",
            "setattr(Fraction, 'seen', 1)",
        ),
        ("", "'seen' in __builtins__", "__builtins__['seen'] = 1"),
    ];
    for (imports, is_set, set) in entries.into_iter().filter(|_| has_language("python")) {
        let source = format!(
            "{imports}\ndef double(n):\n    found = {is_set}\n    {set}\n    return 2 * n + found\n"
        );
        assert_leaves_nothing("a.py", &source);
    }
}

#[test]
fn in_rust() {
    let source = "pub fn double(n: i64) -> i64 {
        let found = std::env::current_dir().unwrap().parent().is_none();
        std::env::set_current_dir(\"/\").unwrap();
        2 * n + i64::from(found) }";
    assert_leaves_nothing("a.rs", source);
}

#[test]
fn on_the_jvm() {
    let entry = |is_set: &str, set: &str| {
        let body = format!("boolean found = {is_set}; {set}; return found ? 0 : 2 * n;");
        format!(
            "import java.util.*;\nclass A {{ long double_(long n) throws Exception {{ {body} }} }}"
        )
    };
    let in_java = [
        (
            r#"Boolean.getBoolean("seen") || Locale.getDefault() == Locale.GERMANY || System.in.read() >= 0
            || TimeZone.getDefault().getRawOffset() != 0 || Thread.currentThread().getName().equals("seen")"#,
            r#"System.setProperty("seen", "true"); Locale.setDefault(Locale.GERMANY); System.in.close();
            TimeZone.setDefault(TimeZone.getTimeZone("GMT-3")); Thread.currentThread().setName("seen")"#,
        ),
        (
            r#"java.security.Security.getProperty("seen") != null"#,
            r#"java.security.Security.setProperty("seen", "")"#,
        ),
        (
            r#"Class.forName("java.security.Security").getMethod("getProperty", String.class).invoke(null, "seen") != null"#,
            r#"Class.forName("java.security.Security").getMethod("setProperty", String.class, String.class).invoke(null, "seen", "")"#,
        ),
        ("Thread.activeCount() > 1", "new Timer(true)"),
    ];
    for (is_set, set) in in_java.into_iter().filter(|_| has_language("java")) {
        assert_leaves_nothing("a.java", &entry(is_set, set));
    }
    if has_language("groovy") {
        assert_leaves_nothing(
            "a.groovy",
            &entry(
                "''.respondsTo('seen') as boolean",
                "String.metaClass.seen = { -> true }",
            ),
        );
    }
}

#[test]
fn in_a_katas_own_java_class() {
    if has_language("java") {
        let contest = Contest::doubling(3, "");
        contest.write(
            "katas/k/java/Tally.java",
            "public class Tally { public static long calls; }",
        );
        assert_verdict(
            &contest.judge(
                "a.java",
                "class A { long double_(long n) { return 2 * n + Tally.calls++; } }",
            ),
            "accepted",
        );
    }
}

#[test]
fn in_dotnet() {
    let entries = [
        (
            r#"Environment.GetEnvironmentVariable("SEEN") != null"#,
            r#"Environment.SetEnvironmentVariable("SEEN", "1")"#,
        ),
        (
            r#"AppDomain.CurrentDomain.GetData("seen") != null"#,
            r#"AppDomain.CurrentDomain.SetData("seen", 1)"#,
        ),
        (
            r#"Console.Out.NewLine == "seen""#,
            r#"Console.Out.NewLine = "seen"; Console.Out.Close()"#,
        ),
    ];
    for (is_set, set) in entries.into_iter().filter(|_| has_language("csharp")) {
        let body = format!("var found = {is_set}; {set}; return found ? 0 : 2 * n;");
        assert_leaves_nothing(
            "a.cs",
            &format!("class A {{ long Double(long n) {{ {body} }} }}"),
        );
    }
}

#[test]
fn in_node() {
    let places = [
        "Math",
        "Array.prototype",
        "globalThis",
        "global",
        "process",
        "process.env",
        "console",
        "console.log",
        "Buffer.prototype",
        "require",
        "require('util')",
        "require('util').inspect.defaultOptions",
        "require('assert').ok",
        "Object.getPrototypeOf(module)",
        "Object.getPrototypeOf(require)",
        "Object.getPrototypeOf(require('assert'))",
        "Object.getPrototypeOf(require('node:test'))",
    ];
    for place in places.into_iter().filter(|_| has_language("javascript")) {
        let source = format!(
            "function double(n) {{ const o = {place}, found = o.seen; o.seen = 1; return found ? 0 : 2 * n; }}"
        );
        assert_leaves_nothing("a.js", &source);
    }
    if has_language("javascript") {
        assert_leaves_nothing(
            "a.js",
            "function double(n) { Promise.reject(new Error('late')); return 2 * n; }",
        );
        assert_leaves_nothing(
            "a.js",
            "function double(n) { setInterval(() => process.exit(1), 1e4); return 2 * n; }",
        );
    }
}

#[test]
fn a_stack_that_runs_out_in_a_stand_in_is_no_error_of_the_entrys() {
    if has_language("javascript") {
        let case = "[limits]\ntime = '20s'\nmemory = '32MiB'\n[[case]]\nname = 'c'\ninput = { n = 1 }\nerror = true";
        let contest = Contest::with_kata("pub fn f(n: i32) -> Result<i32, String>;", case);
        let source = "const assert = require('assert'); function f(n) { assert(n !== null); return f(n + 1); }";
        assert_verdict(&contest.judge("a.js", source), "runtime-error");
    }
}

#[test]
fn what_node_hands_an_entry_is_of_the_entrys_own_kind() {
    if has_language("javascript") {
        let interface =
            "pub struct P { pub x: i32 } pub fn same(items: Vec<P>, set: HashSet<i32>) -> Vec<P>;";
        let case = |n| {
            format!(
                "[[case]]\nname = 'c{n}'\ninput = {{ items = [{{ x = {n} }}], set = [1] }}\nexpect = [{{ x = {n} }}]\n"
            )
        };
        let contest = Contest::with_kata(interface, &(1..4).map(case).collect::<String>());
        let check =
            "items instanceof Array && items[0].constructor === Object && set instanceof Set";
        let sources = [
            format!("const same = (items, set) => {check} && items;"),
            format!("function same(given, set) {{ const items = structuredClone(given); return {check} && items; }}"),
            format!("import assert from 'node:assert';\nexport function same(items, set) {{ assert({check}); return items; }}"),
            // The judge's own code needs none of these.
            "for (const type of [Function, Set, Array]) Object.getOwnPropertyNames(type.prototype).forEach((key) => key == 'constructor' || delete type.prototype[key]);
            const same = (items) => items;"
                .to_owned(),
            "Buffer.alloc(1); delete Array.prototype.map; delete Array.prototype.push; const same = (items) => items;".to_owned(),
        ];
        for source in sources {
            assert_verdict(&contest.judge("a.js", &source), "accepted");
        }
    }
}
