//! Python, JavaScript and TypeScript as other judges have taught people to write them.

use super::assert_fails;
use crate::fixture::{Contest, assert_verdict, has_language};

const LIST: &str = "pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }";

/// Its one case comes twice, so that a second copy of the entry runs too.
fn kata(interface: &str, case: &str) -> Contest {
    Contest::with_kata(
        interface,
        &format!(
            "[limits]\ntime = '5s'\n[[case]]\nname = 'a'\n{case}\n[[case]]\nname = 'b'\n{case}\n"
        ),
    )
}

fn bits() -> Contest {
    kata(
        "pub fn count_bits(n: i32) -> i32;",
        "input = { n = 7 }\nexpect = 3",
    )
}

fn stack() -> Contest {
    kata(
        "pub struct MinStack;\nimpl MinStack { pub fn new(first: i32) -> Self; pub fn get_min(&self) -> i32; }",
        "input = { first = 4 }\nsteps = [{ call = 'get_min', expect = 4 }]",
    )
}

fn echo() -> Contest {
    kata("stdio", "input = '3'\nexpect = '3'")
}

fn can_judge(file: &str) -> bool {
    has_language(file.rsplit_once('.').unwrap().1)
}

#[track_caller]
fn accepts(contest: &Contest, entries: &[(&str, &str)]) {
    for (file, source) in entries {
        if can_judge(file) {
            let entry = contest.judge(file, source);
            assert_eq!(entry["verdict"], "accepted", "{source}\n{entry:#}");
        }
    }
}

/// The verdict, and the entry's message or else its first case's.
fn told(contest: &Contest, file: &str, source: &str) -> String {
    let entry = contest.judge(file, source);
    let message = entry["message"]
        .as_str()
        .or(entry["cases"][0]["message"].as_str());
    format!(
        "{}\n{}",
        entry["verdict"].as_str().unwrap(),
        message.unwrap()
    )
    .replace('\\', "/")
}

#[test]
#[rustfmt::skip]
fn a_function_has_any_spelling_and_any_class() {
    accepts(&bits(), &[
        ("camel.py", "def countBits(n): return n.bit_length()"),
        ("pascal.py", "class Solution:\n def CountBits(self, n): return 3"),
        ("only.py", "class Node:\n def __init__(self, x): pass\nclass Bits:\n def countBits(self, n): return 3"),
        ("usual.py", "def countBits(n): return 0\nclass Solution:\n def count_bits(self, n): return 3"),
        ("helper.py", "class CountBits: pass\nCOUNT_BITS = 0\ndef countBits(n): return 3"),
        ("variable.js", "var CountBits = function (n) { return 3; };"),
        ("only_js.js", "class Node { constructor(x) {} }\nclass Bits { count_bits(n) { return 3; } }"),
        ("usual_js.js", "function CountBits() { return 0; }\nclass Solution { countBits() { return 3; } }"),
        ("static_ts.ts", "class Bits { static CountBits(n: number): number { return 3; } }"),
    ]);
    accepts(&stack(), &[
        ("camel.py", "class MinStack:\n def __init__(self, n): self.n = n\n def getMin(self): return self.n"),
        ("pascal.js", "var MinStack = function (n) { this.n = n; };\nMinStack.prototype.GetMin = function () { return this.n; };"),
    ]);
}

#[test]
fn of_two_classes_with_the_function_neither_is_guessed() {
    for (file, source) in [
        (
            "a.py",
            "class A:\n def count_bits(self, n): return 3\nclass B:\n def count_bits(self, n): return 3",
        ),
        (
            "b.js",
            "class A { countBits() { return 3; } }\nclass B { countBits() { return 3; } }",
        ),
    ] {
        if can_judge(file) {
            assert_verdict(&bits().judge(file, source), "compile-error");
        }
    }
}

#[test]
#[rustfmt::skip]
fn a_field_has_any_spelling() {
    let contest = kata(
        "pub struct Pet { pub leg_count: i32 }\npub fn grow(pet: Pet) -> Pet;",
        "input = { pet = { leg_count = 2 } }\nexpect = { leg_count = 3 }",
    );
    accepts(&contest, &[
        ("changed.py", "def grow(pet):\n leg_count = pet.legCount\n pet.legCount = leg_count + 1\n return pet"),
        ("keys.py", "def grow(pet): return {'LegCount': pet['LegCount'] + 1}"),
        ("declared.py", "@dataclass\nclass Pet:\n legCount: int\ndef grow(pet): return Pet(pet.legCount + 1)"),
        ("supplied.py", "def grow(pet): return Pet(legCount=pet.legCount + 1)"),
        ("changed_js.js", "function grow(pet) { const legCount = pet.leg_count; pet.leg_count = legCount + 1; return pet; }"),
        ("spread.js", "const grow = (pet) => ({ ...pet, LegCount: pet.LegCount + 1 });"),
        ("supplied_js.js", "const grow = (pet) => new Pet(pet.leg_count + 1);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn python_has_a_prelude_that_hides_nothing() {
    accepts(&bits(), &[
        ("hints.py", "class Solution:\n def countBits(self, n: Optional[int]) -> List[int]:\n  return Counter(deque(bin(n)))['1']"),
        ("members.py", "@cache\ndef count_bits(n):\n h = []\n heappush(h, inf)\n return bisect_left(list(accumulate([1] * 5)), reduce(max, [4]))"),
        ("modules.py", "def count_bits(n): return len(collections.deque(heapq.nsmallest(math.isqrt(9), range(n))))"),
        ("builtin.py", "def count_bits(n): return pow(2, 3, 5) + floor(0.5)"),
        ("own.py", "def count_bits(n): return gcd(n)\ndef gcd(n): return 3"),
        ("probing.py", "try: cache\nexcept NameError: cache = {7: 3}\ndef count_bits(n): return cache[n]"),
        ("method.py", "class Solution:\n def gcd(self): return gcd(6, 9)\n def count_bits(self, n): return self.gcd()"),
        ("fresh.py", "def count_bits(n):\n math.calls = getattr(math, 'calls', 2) + 1\n return math.calls"),
    ]);
    if has_language("python") {
        let asks_for_gcd = kata("pub fn gcd(a: i32, b: i32) -> i32;", "input = { a = 6, b = 9 }\nexpect = 3");
        assert_verdict(&asks_for_gcd.judge("a.py", "def other(): return gcd(6, 9)"), "compile-error");
        assert_fails(&echo().judge("a.py", "print(isqrt(9))")["cases"][0], "runtime-error", "NameError");
    }
}

#[test]
#[rustfmt::skip]
fn a_node_is_supplied_and_each_case_has_its_own_class() {
    let contest = kata(
        &format!("{LIST}\npub fn pad(head: Option<Box<ListNode>>) -> Option<Box<ListNode>>;"),
        "input = { head = [7, 4] }\nexpect = [0, 1, 7, 4]",
    );
    accepts(&contest, &[
        ("anchor.py", "def pad(head: Optional[ListNode]):\n anchor = ListNode()\n anchor.next = ListNode(1, head)\n return anchor"),
        ("named.py", "def pad(head):\n assert isinstance(head, ListNode) and len({ListNode(1), ListNode(1)}) == 2\n return ListNode(next=ListNode(val=1, next=deepcopy(head)))"),
        ("patched.py", "assert not hasattr(ListNode, 'one')\nListNode.one = lambda self: 1\ndef pad(head): return ListNode(0, ListNode(head.one(), head))"),
        ("own.py", "class ListNode:\n def __init__(self, val=1, next=None): self.val, self.next = val, next\ndef pad(head): return ListNode(0, ListNode(next=head))"),
        ("anchor_js.js", "var pad = function (head) { const anchor = new ListNode(); anchor.next = new ListNode(1, head); return anchor; };"),
        ("patched_js.js", "ListNode.prototype.one = (ListNode.prototype.one ?? 0) + 1;\nconst pad = (head) => new ListNode(0, new ListNode(head.one, head));"),
        ("own_js.js", "function ListNode(next) { this.val = 1; this.next = next; }\nconst pad = (head) => ({ val: 0, next: new ListNode(head) });"),
        ("module.ts", "export const pad = (head: ListNode | null): ListNode => new ListNode(0, new ListNode(1, head));"),
    ]);
    let links_first = kata(
        "pub struct Tree { pub left: Option<Box<Tree>>, pub val: i32, pub right: Option<Box<Tree>> }\npub fn leaf(n: i32) -> Tree;",
        "input = { n = 5 }\nexpect = '[5]'",
    );
    accepts(&links_first, &[("a.py", "def leaf(n): return Tree(n)"), ("b.js", "const leaf = (n) => new Tree(n);")]);
}

fn suits() -> Contest {
    kata(
        "pub enum Suit { Clubs, RedHearts }\npub fn other(suit: Suit) -> Suit;",
        "input = { suit = 'RedHearts' }\nexpect = 'Clubs'",
    )
}

#[test]
#[rustfmt::skip]
fn an_enum_is_supplied() {
    accepts(&suits(), &[
        ("a.py", "def other(suit: Suit): return Suit.CLUBS if suit == Suit.RedHearts == 'RedHearts' else suit"),
        ("b.js", "const other = (suit) => (suit === Suit.RED_HEARTS ? Suit.Clubs : suit);"),
    ]);
    let shapes = kata(
        "pub enum Shape { Dot, Square(i32) }\npub fn grow(shape: Shape) -> Shape;",
        "input = { shape = { Square = 2 } }\nexpect = { Square = 3 }",
    );
    accepts(&shapes, &[("a.py", "def grow(shape: Shape): return Square(shape.value + 1) if isinstance(shape, Square) else Dot()")]);
}

/// Judges TypeScript with only these programs on PATH.
#[cfg(unix)]
fn judge_with(programs: &[&str], contest: &Contest, source: &str) -> serde_json::Value {
    use kata_judge::internals::{cache::Cache, language};

    let bin = tempfile::tempdir().unwrap();
    for program in programs {
        let real = &language::toolchain::on_path(program.as_ref())[0];
        std::os::unix::fs::symlink(real, bin.path().join(program)).unwrap();
    }
    let cache = Cache::at(crate::fixture::shared_cache());
    let node = &language::named("typescript")
        .unwrap()
        .toolchain(&cache)
        .unwrap()
        .program;
    let mut judge = contest
        .write("submissions/k/a.ts", source)
        .command(&["judge", "--json"]);
    crate::fixture::Ran::of(judge.env("PATH", bin.path()).env("KATA_NODE", node)).entry()
}

#[test]
#[cfg(unix)]
fn either_compiler_builds_what_node_cannot_erase_and_keeps_the_lines() {
    let properties = "export class MinStack {\n  private items = [this.first];\n  constructor(private readonly first: number) {}\n  getMin() { return <number>this.items[0]; }\n}";
    let numbered = "export enum Suit { RED_HEARTS, Clubs }\nfunction other(suit: Suit): Suit { return suit + 1; }";
    let program = "import fs = require('fs');\nconsole.log(fs.readFileSync(0, 'utf8'));";
    let crash = "enum Bit { Off, On, Both }\n\n\n// So far so good.\ntype Gone = number;\n\nfunction countBits(n: any) {\n  return n.a.b;\n}";
    for compiler in ["esbuild", "tsc"] {
        if !has_language("typescript") || !crate::fixture::has_program(compiler) {
            continue;
        }
        for (contest, source) in [
            (stack(), properties),
            (suits(), numbered),
            (echo(), program),
        ] {
            assert_verdict(&judge_with(&[compiler], &contest, source), "accepted");
        }
        let crashed = judge_with(&[compiler], &bits(), crash);
        assert_fails(
            &crashed["cases"][0],
            "runtime-error",
            "a.ts:8, in countBits: return n.a.b;",
        );
        let twice = judge_with(&[compiler], &bits(), "enum Bit { Off }\n\n\nlet a;\nlet a;");
        assert_fails(&twice, "compile-error", "a.ts:5");
    }
}

#[test]
#[cfg(unix)]
fn without_a_compiler_only_typescript_that_needs_one_is_not_judged() {
    if has_language("typescript") {
        let entry = judge_with(
            &[],
            &bits(),
            "enum Bit { On = 3 }\nconst countBits = () => Bit.On;",
        );
        assert_fails(&entry, "not-judged", "npm install --global esbuild");
        let generic = "const same = <T>(n: T) => n;\nconst countBits = () => same(3);";
        assert_verdict(&judge_with(&[], &bits(), generic), "accepted");
        let imports_a_type = "import { createInterface, Interface, ReadLineOptions } from 'readline';\n\
            const options: ReadLineOptions = { input: process.stdin };\n\
            const lines: Interface = createInterface(options).on('line', (line) => console.log(line));";
        assert_verdict(&judge_with(&[], &echo(), imports_a_type), "accepted");
    }
}

#[test]
fn a_beginners_mistakes_in_python() {
    if has_language("python") {
        insta::assert_snapshot!(told(&bits(), "a.py", "# Bits.\n\ndef countbits(n):\n    return 3\n"), @r"
        compile-error
        error: wrong signature: there is no function `count_bits`, but there is `countbits`: rename it
          --> submissions/k/a.py:3
           = help: the kata expects
            def count_bits(n: int) -> int:
        ");
        insta::assert_snapshot!(told(&bits(), "a.py", "def count_bits(n):\n    return 3\n\nn = int(input())\n"), @r#"
        runtime-error
        while loading: EOFError: EOF when reading a line
          File "submissions/k/a.py", line 4, in <module>
            n = int(input())
        help: this kata has no input to read. The judge calls your function with its arguments, and takes what it returns: remove the lines that read input
        "#);
        let misnamed =
            "class MinStack:\n    def __init__(self, n): pass\n    def getmin(self): return 4\n";
        insta::assert_snapshot!(told(&stack(), "a.py", misnamed), @r"
        runtime-error
        `get_min` is not written yet
        help: line 3 has `getmin`: if that is the one, rename it
        ");
    }
}

#[test]
fn python_that_exits_while_loading_is_told_how_to_guard_the_line() {
    if has_language("python") {
        let right = "import sys, unittest\ndef count_bits(n):\n    return 3\n";
        let guard = "if __name__ == \"__main__\":";
        for line in ["unittest.main()", "sys.exit(0)", "quit()"] {
            let words = told(&bits(), "a.py", &format!("{right}{line}\n"));
            assert!(words.contains(line) && words.contains(guard), "{words}");
        }
        let guarded = format!("{right}{guard}\n    unittest.main()\n");
        assert_verdict(&bits().judge("a.py", guarded), "accepted");
    }
}

#[test]
fn a_beginners_mistakes_in_javascript() {
    if has_language("javascript") {
        insta::assert_snapshot!(told(&bits(), "a.js", "// Bits.\nvar countBit = function (n) {\n  return 3;\n};\n"), @r"
        compile-error
        error: wrong signature: there is no function `countBits`, but there is `countBit`: rename it
          --> submissions/k/a.js:2
           = help: the kata expects
            function countBits(n)
        ");
        insta::assert_snapshot!(told(&echo(), "a.js", "// Echo.\nconsole.log(prompt());\n"), @r#"
        runtime-error
        ReferenceError: prompt is not defined
          at submissions/k/a.js:2: console.log(prompt());
        help: only a browser has `prompt`. Read all the input with `require("fs").readFileSync(0, "utf8")`, and print with `console.log`
        "#);
        insta::assert_snapshot!(told(&bits(), "a.js", "// Bits.\nimport _ from 'lodash';\n"), @r"
        runtime-error
        while loading: Error: Cannot find module 'lodash'
          at submissions/k/a.js:2: import _ from 'lodash';
        note: this contest offers no libraries for JavaScript, so an entry has the standard library alone
        ");
    }
}

#[test]
fn a_beginners_mistakes_in_typescript() {
    if has_language("typescript") {
        let misnamed = "class MinStack {\n  getmin(): number {\n    return 4;\n  }\n}\n";
        insta::assert_snapshot!(told(&stack(), "a.ts", misnamed), @r"
        runtime-error
        `getMin` is not written yet
        help: line 2 has `getmin`: if that is the one, rename it
        ");
        let prompts = "function countBits(): number {\n  return Number(prompt('n?'));\n}\n";
        insta::assert_snapshot!(told(&bits(), "a.ts", prompts), @r"
        runtime-error
        ReferenceError: prompt is not defined
          at submissions/k/a.ts:2, in countBits: return Number(prompt('n?'));
        help: this kata has no input to read. The judge calls your function with its arguments, and takes what it returns: remove the lines that read input
        ");
    }
}

#[test]
#[cfg(unix)]
fn a_build_that_took_a_compiler_is_not_reused_without_one() {
    if has_language("typescript") && crate::fixture::has_program("esbuild") {
        // No word of it tells of a compiler before Node's parser has read it.
        let source = "console.log(!<any>0 && require('fs').readFileSync(0, 'utf8').trim());";
        assert_verdict(&judge_with(&["esbuild"], &echo(), source), "accepted");
        assert_verdict(&judge_with(&[], &echo(), source), "not-judged");
    }
}
