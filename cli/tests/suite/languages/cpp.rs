//! The mistakes of C++ functions. The conformance entries show the ways that people write them.

use super::{assert_fails, judge_numbered};
use crate::conformance;
use crate::fixture::{Contest, assert_verdict, has_language};

#[test]
fn a_wrong_index_is_no_error_and_an_answer_keeps_to_its_type() {
    if !has_language("cpp") {
        return;
    }
    let interface = "pub enum Why { Early, Late }\npub struct Node { pub value: u8, pub next: Option<Box<Node>> }\n\
        pub fn f(n: i32) -> Result<Option<Box<Node>>, Why>;";
    let source = "#include <string>\nenum class Why { Late, Early };\nstruct Node { int value; Node *next; };\n\
        Node *f(int n) {\nif (n == 0) throw Why::Early;\nif (n == 1) std::string().at(n) = 0;\n\
        Node *node = new Node{n == 2 ? 256 : 0, nullptr};\nif (n == 3) node->next = node;\nreturn node; }";
    let cases = judge_numbered(
        interface,
        &[
            "error = 'Early'",
            "error = true",
            "expect = [0]",
            "expect = [0]",
        ],
        "ana.cpp",
        source,
    );
    assert_verdict(&cases[0], "accepted");
    assert_verdict(&cases[1], "runtime-error");
    assert_fails(&cases[2], "wrong-answer", "out of range");
    assert_fails(&cases[3], "wrong-answer", "contains itself");
}

#[test]
fn an_exception_of_the_entrys_own_is_an_error() {
    if has_language("cpp") {
        let source = "#include <optional>\n#include <stdexcept>\nstruct Silent : std::exception {};\nint f(int n) {\n\
            if (n == 0) throw Silent{};\nif (n == 1) throw std::invalid_argument(\"bad_input\");\n\
            return std::optional<int>().value(); }";
        let expectations = ["error = true", "error = 'bad_input'", "error = true"];
        let cases = judge_numbered(
            "pub fn f(n: i32) -> Result<i32, String>;",
            &expectations,
            "ana.cpp",
            source,
        );
        assert_verdict(&cases[0], "accepted");
        assert_verdict(&cases[1], "accepted");
        assert_verdict(&cases[2], "runtime-error");
    }
}

#[test]
fn a_library_function_of_the_same_name_is_not_the_entrys() {
    if has_language("cpp") {
        let interface =
            "pub fn is_sorted(v: Vec<i32>) -> bool;\npub fn size(v: Vec<i32>) -> usize;";
        let cases = "[[case]]\nname = 'a'\ncall = 'is_sorted'\ninput = { v = [1] }\nexpect = true\n\
            [[case]]\nname = 'b'\ncall = 'size'\ninput = { v = [1] }\nexpect = 1";
        let source = "#include <algorithm>\n#include <vector>\n\
            bool isSorted(std::vector<int> v) { return std::is_sorted(v.begin(), v.begin() + v.size()); }";
        let entry = Contest::with_kata(interface, cases).judge("ana.cpp", source);
        assert_verdict(&entry["cases"][0], "accepted");
        assert_fails(
            &entry["cases"][1],
            "runtime-error",
            "`size` is not written yet",
        );
    }
}

#[test]
fn of_several_overloads_the_stubs_is_called() {
    if has_language("cpp") {
        let interface = "pub fn remove(n: i32) -> i32;\npub fn other(n: i32) -> i32;";
        let source = "#include <cstdio>\nint remove(int n, int by) { return n - by; }\n\
            int remove(int n) { return remove(n, 1); }\nlong other(long n) { return n + 7; }";
        let expectations = ["call = 'remove'\nexpect = -1", "call = 'other'\nexpect = 8"];
        for case in judge_numbered(interface, &expectations, "ana.cpp", source) {
            assert_verdict(&case, "accepted");
        }
    }
}

#[test]
fn changing_a_copy_is_a_wrong_signature() {
    if has_language("cpp") {
        let source = "#include <vector>\nvoid scale(int, std::vector<int>) {}";
        assert_fails(
            &conformance::contest("in_place").judge("ana.cpp", source),
            "compile-error",
            "only a copy",
        );
    }
}

#[test]
fn namespaces_templates_and_default_arguments() {
    if !has_language("cpp") {
        return;
    }
    let interface = "pub enum Why { Early, Late }\npub fn f(n: i32) -> Result<i32, Why>;\npub fn g(n: i32) -> i32;\n\
        pub fn h(n: i32) -> i32;";
    let source = r#"#define OPEN \
        {
        namespace slow { int h(int) { return 0; } }
        namespace fast { int h(int) { return 9; } }
        using fast::h;
        int f(std::pair<int, int> pair, int) { return pair.first; }
        namespace my::work {
        namespace detail { int f(int) { return 1'0 + '}'; } } // }
        const char *text = R"x(}" int f() )x";
        enum class Why { Early, Late };
        int f(int n, int by = 2) { if (n < by) throw Why::Late; return detail::f(n); }
        namespace { template <class T> T g(T n) { return n + 7; } }
        }"#;
    let expectations = [
        "call = 'f'\nerror = 'Late'",
        "call = 'g'\nexpect = 8",
        "call = 'h'\nexpect = 9",
    ];
    for case in judge_numbered(interface, &expectations, "ana.cpp", source) {
        assert_verdict(&case, "accepted");
    }

    let interface = "pub struct LastPair;\nimpl LastPair { pub fn new() -> LastPair;\n\
        pub fn put(&mut self, at: usize, key: String, value: i64);\npub fn value(&self) -> i64; }";
    let cases = "[[case]]\nname = 'a'\n\
        steps = [{ call = 'put', input = { at = 0, key = 'k', value = -1 } }, { call = 'value', expect = -1 }]";
    let source = "namespace last_pair { template <class K, class V, class Spare = int> struct last_pair {\n\
        K k; V v; void put(int, K key, V value) { k = key; v = value; } V value() { return v; } }; }";
    assert_verdict(
        &Contest::with_kata(interface, cases).judge("ana.cpp", source),
        "accepted",
    );
}
