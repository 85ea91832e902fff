//! A stub whose body is filled in is a right entry, however awkward the interface.

use crate::conformance;
use crate::fixture::{Contest, assert_verdict, has_language};

/// Starts an entry, and puts `body` where the stub gives up.
fn assert_accepts_filled_stub(contest: &Contest, language: &str, body: &str) {
    if !has_language(language) {
        return;
    }
    let (file, placeholder) = match language {
        "rust" => ("ana.rs", "todo!()"),
        "python" => ("bia.py", "raise NotImplementedError"),
        _ => ("caio.c", "assert(!\"not written yet\");"),
    };
    contest
        .run(&[
            "start",
            "k",
            file.split_once('.').unwrap().0,
            "--lang",
            language,
        ])
        .exits(0);
    let stub = contest.read(&format!("submissions/k/{file}"));
    assert!(stub.contains(placeholder), "{stub}");
    assert_verdict(
        &contest.judge(file, stub.replace(placeholder, body)),
        "accepted",
    );
}

/// A kata whose function must return its argument `x`.
fn identity(declarations: &str, ty: &str, values: &[&str]) -> Contest {
    let case = |(n, value)| {
        format!("[[case]]\nname = 'c{n}'\ninput = {{ x = {value} }}\nexpect = {value}\n")
    };
    let cases: String = values.iter().enumerate().map(case).collect();
    Contest::with_kata(
        &format!("{declarations}\npub fn same<'a>(x: {ty}) -> {ty};"),
        &cases,
    )
}

fn assert_round_trip(contest: &Contest) {
    assert_accepts_filled_stub(contest, "rust", "x");
    assert_accepts_filled_stub(contest, "python", "return x");
}

#[test]
fn the_declared_types_carry_the_whole_table() {
    let contest = conformance::contest("echo");
    assert_accepts_filled_stub(&contest, "rust", "all");
    assert_accepts_filled_stub(&contest, "python", "return all");
}

#[test]
fn references_and_boxes_nest_in_any_way() {
    let parts = [
        ("&'a [&'a str]", "['a', '']"),
        ("&'a [&'a [i32]]", "[[1], []]"),
        ("&'static [&str]", "['b']"),
        ("&'a &'a str", "'c'"),
        ("&'a String", "'d'"),
        ("Box<str>", "'e'"),
        ("Box<[Box<u8>]>", "[1, 2]"),
        ("Box<Option<&'a i64>>", "3"),
        ("Option<&'a [Label]>", "[{ text = 'f', more = [['g']] }]"),
        ("&'a [[&'a str; 2]; 1]", "[['h', 'i']]"),
        ("BTreeMap<&'a str, &'a (char,)>", "{ j = ['k'] }"),
        ("&'a Box<Option<()>>", "[]"),
    ];
    let [types, values] =
        [parts.map(|part| part.0), parts.map(|part| part.1)].map(|list| list.join(", "));
    let label = "pub struct Label { text: &str, more: &'static [Vec<&str>] }";
    assert_round_trip(&identity(
        label,
        &format!("({types})"),
        &[&format!("[{values}]")],
    ));
}

#[test]
fn names_may_be_keywords_or_clash() {
    let declarations = "
        /// Ends in \"quotes\" and a \\
        pub enum Result { None, True, Ok, r#type }
        pub enum Left { None, Same(Result), Left { r#in: u8, from: Vec<Right> }, Union }
        /// \"\"\"
        pub enum Right { Same(Wrapper), Enum }
        /// A \"wrapper\"
        pub struct Wrapper(Option<Box<Left>>);
        pub struct Ação { r#gen: HashSet<Left>, r#fn: BTreeMap<Right, Result>, int: u8, list: Vec<u8>, values: u8 }";
    let left =
        "{ Left = { in = 1, from = ['Enum', { Same = { none = true } }, { Same = 'Union' }] } }";
    let value = format!(
        "{{ gen = ['None', {{ Same = 'None' }}, {left}], fn = {{ Enum = 'type' }}, int = 1, list = [2], values = 3 }}"
    );
    let contest = identity(declarations, "Ação", &[&value]);
    assert_round_trip(&contest);
    if has_language("python") {
        assert_verdict(
            &contest.judge("undeclared.py", "def same(x):\n    return x\n"),
            "accepted",
        );
    }
}

#[test]
fn a_function_may_take_nothing_and_return_a_borrow() {
    let contest = Contest::with_kata(
        "pub fn hello() -> &'static str;",
        "[[case]]\nname = 'c'\ninput = {}\nexpect = 'hi'\n",
    );
    for (language, body) in [
        ("rust", "\"hi\""),
        ("python", "return 'hi'"),
        ("c", "return \"hi\";"),
    ] {
        assert_accepts_filled_stub(&contest, language, body);
    }
}

#[test]
fn a_c_stub_steers_clear_of_keywords_and_shared_constants() {
    let interface = "pub enum Left { Same, NULL }\n/// Ends in a \\\npub enum Right { Same, Left }\n\
        pub fn double(long: u128, default: usize, left: Left, right: Right) -> i128;";
    let case = "[[case]]\nname = 'c'\nexpect = '-36893488147419103233'\n\
        input = { long = '18446744073709551616', default = 1, left = 'NULL', right = 'Same' }\n";
    let body =
        "if (left == NULL_ && right == Right_Same) return -(__int128)(2 * long_ + default_);";
    assert_accepts_filled_stub(&Contest::with_kata(interface, case), "c", body);
}
