//! On a case that expects an error, a mistake is a crash, and only a refusal is an `Err`.

use super::{assert_fails, judge_numbered};
use crate::fixture::{Contest, assert_verdict, has_language};

const INTERFACE: &str = "pub fn f(n: i32) -> Result<i32, String>;";

/// Case n runs the statement on line n + 2 of a source that `head` and `tail` enclose.
fn assert_told_apart(file: &str, [head, tail]: [&str; 2], mistakes: &[&str], refusals: &[&str]) {
    let line = |(n, statement)| match file {
        "a.py" => format!("    if n == {n}: {statement}\n"),
        _ => format!("    if (n == {n}) {{ {statement}; }}\n"),
    };
    let lines: String = mistakes
        .iter()
        .chain(refusals)
        .enumerate()
        .map(line)
        .collect();
    let expectations = vec!["error = true"; mistakes.len() + refusals.len()];
    let cases = judge_numbered(
        INTERFACE,
        &expectations,
        file,
        &format!("{head}\n{lines}{tail}\n"),
    );
    assert_eq!(cases.len(), expectations.len());
    for (n, case) in cases.iter().enumerate() {
        match file {
            _ if n >= mistakes.len() => assert_verdict(case, "accepted"),
            "a.py" => assert_fails(case, "runtime-error", &format!("line {}", n + 2)),
            _ => assert_fails(case, "runtime-error", &format!("{file}:{}", n + 2)),
        }
    }
}

#[test]
fn in_python() {
    if !has_language("python") {
        return;
    }
    #[rustfmt::skip]
    let mistakes = [
        "return totl", "raise ValeuError('no')", "raise 'no'", "None.strip()", "len(None)", "''[0]", "{}['k']",
        "'a' + 1", "1 // 0", "Suit.Harts", "import maths", "[d.pop(k) for d in [{1: 1, 2: 2}] for k in d]",
    ];
    #[rustfmt::skip]
    let refusals = [
        "raise IndexError('empty')", "raise TypeError", "raise ZeroDivisionError('division by zero')", "assert n < 0",
        "int('')", "[].pop()", "Suit['x']", "Fraction(1, 0)", "translate()",
    ];
    let tail = "import enum\nfrom fractions import Fraction\nSuit = enum.Enum('Suit', 'Hearts')\n\
        def translate():\n    try: [][0]\n    except IndexError as error: raise ValueError('empty') from error";
    assert_told_apart("a.py", ["def f(n):", tail], &mistakes, &refusals);
}

#[rustfmt::skip]
const JVM_MISTAKES: [&str; 8] = [
    "String s = null; s.length()", "Integer i = null; int j = i", "int[] a = new int[1]; a[n] = 1", "\"\".charAt(0)",
    "new ArrayList<Integer>().get(0)", "Object o = \"ab\"; Integer i = (Integer) o", "return (int) (1 / (n - n))",
    "int[] a = new int[-n]",
];
#[rustfmt::skip]
const JVM_REFUSALS: [&str; 8] = [
    "throw new NullPointerException()", "throw new IndexOutOfBoundsException(\"Index \" + n)",
    "throw new ArithmeticException(\"Division by zero\")", "throw new ClassCastException(\"no\")",
    "Integer.parseInt(\"\")", "Objects.requireNonNull(null, \"no\")", "Math.addExact(Integer.MAX_VALUE, n)",
    "new ArrayDeque<Integer>().pop()",
];
const CLASS: [&str; 2] = [
    "import java.util.*; class Solution { int f(int n) {",
    "return 0; } }",
];

#[test]
fn in_java() {
    if has_language("java") {
        assert_told_apart("a.java", CLASS, &JVM_MISTAKES, &JVM_REFUSALS);
        assert_told_apart(
            "a.java",
            CLASS,
            &[],
            &["throw new ArithmeticException(\"/ by zero\")"],
        );
    }
}

#[test]
fn in_groovy() {
    if has_language("groovy") {
        let mistakes = [&JVM_MISTAKES[..], &["return totl", "n.twice()", "''[0]"]].concat();
        assert_told_apart(
            "a.groovy",
            CLASS,
            &mistakes,
            &[&JVM_REFUSALS[..], &["assert n < 0", "'x' as int"]].concat(),
        );
    }
}

#[test]
fn in_csharp() {
    if !has_language("csharp") {
        return;
    }
    #[rustfmt::skip]
    let mistakes = [
        "string s = null; return s.Length", "int[] a = [1]; return a[n]", "return \"\"[n]", "return new List<int>()[0]",
        "return (int)(object)\"\"", "return 1 / (n - n)", "return new Dictionary<int, int>()[n]",
        "throw new NotImplementedException()",
    ];
    #[rustfmt::skip]
    let refusals = [
        "throw new DivideByZeroException(\"by zero\")", "throw new KeyNotFoundException()", "int.Parse(\"\")",
        "throw new ArgumentOutOfRangeException(nameof(n))", "ArgumentOutOfRangeException.ThrowIfNegative(-n)",
        "return checked(int.MaxValue + n)", "new Stack<int>().Pop()",
    ];
    assert_told_apart(
        "a.cs",
        ["class Solution { int F(int n) {", "return 0; } }"],
        &mistakes,
        &refusals,
    );
}

#[test]
fn fill_writes_no_error_for_a_reference_that_crashed() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::with_kata(INTERFACE, "[[case]]\nname = 'one'\ninput = { n = 1 }\n");
    contest.write(
        "katas/k/private/reference.py",
        "def f(n):\n    return totl\n",
    );
    contest.run(&["check", "k", "--fill"]).says("NameError");
    assert!(!contest.read("katas/k/kata.toml").contains("error = true"));
}
