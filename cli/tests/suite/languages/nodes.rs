//! A node of a list or a tree is equal only to itself.

use crate::fixture::{Contest, assert_verdict, has_language};

const TREE: &str = "pub struct Tree { pub value: i32, pub children: Vec<Tree> }";

/// `count` gets a tree with two equal leaves, and a list of 10,000 equal values.
fn counting() -> Contest {
    let interface = format!(
        "{TREE}\npub struct Link {{ pub value: i32, pub next: Option<Box<Link>> }}\n\
         pub fn count(tree: Tree, head: Option<Box<Link>>) -> i32;"
    );
    let leaf = "{ value = 1, children = [] }";
    let input = format!(
        "{{ tree = {{ value = 1, children = [{leaf}, {leaf}] }}, head = {:?} }}",
        [7; 10_000]
    );
    Contest::with_kata(
        &interface,
        &format!("[limits]\ntime = '5s'\n[[case]]\nname = 'c'\ninput = {input}\nexpect = 10002"),
    )
}

fn stub(contest: &Contest, language: &str, extension: &str) -> String {
    contest
        .run(&["start", "k", "stub", "--lang", language])
        .exits(0);
    contest.read(&format!("submissions/k/stub.{extension}"))
}

#[test]
fn in_python_with_the_stubs_classes_and_with_none() {
    if has_language("python") {
        let contest = counting();
        let body = "a, b = tree.children\n    assert a != b and not a == b and a == a\n    seen = {a, b}\n    \
            while head:\n        seen.add(head)\n        head = head.next\n    return len(seen)";
        let filled = stub(&contest, "python", "py").replace("raise NotImplementedError", body);
        assert_verdict(&contest.judge("ana.py", filled), "accepted");
        assert_verdict(
            &contest.judge("ana.py", format!("def count(tree, head):\n    {body}")),
            "accepted",
        );
    }
}

#[test]
fn in_the_types_that_the_jvm_is_supplied_with() {
    let java = "class Solution { int count(Tree tree, Link head) {\n\
        java.util.Set<Object> seen = new java.util.HashSet<Object>(tree.children);\n\
        for (; head != null; head = head.next) seen.add(head);\nreturn seen.size(); } }";
    let kotlin = "fun count(tree: Tree, head: Link?) =\n\
        (tree.copy().children.toSet() + generateSequence(head) { (_, next) -> next }).size";
    for (language, file, source) in [
        ("java", "a.java", java),
        ("groovy", "a.groovy", java),
        ("kotlin", "a.kt", kotlin),
    ] {
        if has_language(language) {
            assert_verdict(&counting().judge(file, source), "accepted");
        }
    }
}

#[test]
fn in_the_stub_of_csharp() {
    if has_language("csharp") {
        let contest = counting();
        let body = "var seen = new HashSet<object>(tree.Children); tree.Children = [];\n\
            for (; head != null; head = head.Next) seen.Add(head);\nreturn seen.Count;";
        let filled = stub(&contest, "csharp", "cs").replace(
            "throw new NotImplementedException(\"not written yet\");",
            body,
        );
        assert_verdict(&contest.judge("ana.cs", filled), "accepted");
    }
}

#[test]
fn the_stub_of_rust_lets_no_set_merge_equal_nodes() {
    let contest = counting();
    let stub = stub(&contest, "rust", "rs");
    let body =
        "let _ = head; tree.children.iter().collect::<std::collections::HashSet<_>>().len() as i32";
    super::assert_fails(
        &contest.judge("ana.rs", stub.replace("todo!()", body)),
        "compile-error",
        "Hash",
    );
}

#[test]
fn a_tree_that_the_kata_puts_in_a_set_is_a_value() {
    let interface = format!("{TREE}\npub fn has(all: BTreeSet<Tree>, one: Tree) -> bool;");
    let case = "[limits]\ntime = '5s'\n[[case]]\nname = 'c'\nexpect = true\n\
        input = { all = [{ value = 1, children = [] }], one = { value = 1, children = [] } }";
    let java = "class Solution { boolean has(java.util.Set<Tree> all, Tree one) { return all.contains(one); } }";
    if has_language("java") {
        assert_verdict(
            &Contest::with_kata(&interface, case).judge("ana.java", java),
            "accepted",
        );
    }
}

#[test]
fn a_python_checker_still_compares_whole_trees() {
    if has_language("python") {
        let case = "[[case]]\nname = 'c'\ninput = { tree = { value = 1, children = [] } }\nexpect = { value = 1, children = [] }";
        let contest =
            Contest::with_kata(&format!("{TREE}\npub fn same(tree: Tree) -> Tree;"), case);
        let checker = "def check(tree, expected, actual):\n    if actual != expected:\n        raise ValueError('no')\n";
        let pasted = stub(&contest, "python", "py");
        assert!(pasted.contains("eq=False"));
        std::fs::remove_file(contest.path("submissions/k/stub.py")).unwrap();
        for classes in ["", &pasted] {
            contest.write("katas/k/checker.py", format!("{classes}\n{checker}"));
            assert_verdict(
                &contest.judge("ana.py", "def same(tree): return tree"),
                "accepted",
            );
            assert_verdict(
                &contest.judge("ana.py", "def same(tree): return {**tree, 'value': 2}"),
                "wrong-answer",
            );
        }
    }
}

#[test]
fn a_struct_that_holds_itself_only_through_an_enum_is_a_value() {
    if has_language("python") {
        let interface = "pub enum Expr { Zero, Not(Box<Operand>) }\npub struct Operand { pub inner: Expr }\n\
            pub fn same(a: Operand, b: Operand) -> bool;";
        let case = "[[case]]\nname = 'c'\ninput = { a = { inner = 'Zero' }, b = { inner = 'Zero' } }\nexpect = true";
        let entry =
            Contest::with_kata(interface, case).judge("ana.py", "def same(a, b): return a == b");
        assert_verdict(&entry, "accepted");
    }
}

#[test]
fn with_the_stubs_types_a_node_is_made_of_its_data_alone() {
    let unwritten = "throw new Error(\"not written yet\", { cause: \"unwritten\" });";
    let script = "return new Link(2).value + new Tree(10000).value;";
    for (language, extension, unwritten, body) in [
        (
            "python",
            "py",
            "raise NotImplementedError",
            "Tree(0).children.append(tree)\n    assert Link().next is None and Tree(0).children == []\n    \
             return Link(2).value + Tree(10000).value",
        ),
        (
            "rust",
            "rs",
            "todo!()",
            "let _ = (tree, head); Link::new(2).value + Tree::new(10000).value",
        ),
        (
            "csharp",
            "cs",
            "throw new NotImplementedException(\"not written yet\");",
            "return new Link(2).Value + new Tree(10000).Value + new Tree().Children.Count;",
        ),
        (
            "cpp",
            "cpp",
            "assert(!\"not written yet\");",
            "Link dummy{2}; return dummy.value + Tree{10000}.value;",
        ),
        (
            "java",
            "java",
            "throw new UnsupportedOperationException(\"not written yet\");",
            script,
        ),
        ("javascript", "js", unwritten, script),
        ("typescript", "ts", unwritten, script),
    ] {
        if has_language(language) {
            let contest = counting();
            let filled = stub(&contest, language, extension).replace(unwritten, body);
            let entry = contest.judge(&format!("ana.{extension}"), filled);
            assert_verdict(&entry, "accepted");
        }
    }
}
