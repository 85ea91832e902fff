//! `kata check --fill`.

use std::fs;

use super::*;

const FILE: &str = "katas/k/cases/more.toml";

/// A file of cases with every way of writing one. `«…»` is what `--fill` must add.
const TEMPLATE: &str = r#"# Ação: a comment
[[case]] # first
name = "plain"
input = { n = 10 }   # kept«
expect = 20»
hint = "h"

[[case]]
name = "answered"
input = { n = 11 }
expect = 0x16

  [[case]]
  input.n = 12«
  expect = 24»
  name = "dotted"

[[case]]
name = "header"«
expect = 26»
# about the input
[case.input]
n = 13

[[case]]
name = "last"
input = { n = 14 }«
expect = 28»"#;

fn before_and_after(template: &str) -> (String, String) {
    (
        template.split(['«', '»']).step_by(2).collect(),
        template.replace(['«', '»'], ""),
    )
}

#[test]
fn only_the_answers_are_added_whatever_the_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| {
            format!("\u{feff}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    let (before, after) = before_and_after(TEMPLATE);
    for encode in encodings {
        let contest = doubling("");
        contest
            .write(FILE, encode(&before))
            .run(&["check", "--fill"])
            .exits(0)
            .says("wrote 4 answers");
        assert_eq!(
            fs::read(contest.path(FILE)).unwrap(),
            encode(&after),
            "{}",
            contest.read(FILE)
        );
        contest
            .run(&["check", "--fill"])
            .exits(0)
            .says("nothing to fill");
    }
}

#[test]
fn inline_cases_are_filled_in_line() {
    let (before, after) = before_and_after(
        "case = [\n  { name = \"a\", input = { n = 5 }«, expect = 10» }, # five\n]\n",
    );
    let contest = doubling("");
    contest
        .write(FILE, before)
        .run(&["check", "--fill"])
        .exits(0);
    assert_eq!(contest.read(FILE), after);
}

#[test]
fn a_written_answer_is_never_replaced() {
    let contest = doubling("");
    contest
        .write(FILE, case("typo", 21, 24))
        .run(&["check", "--fill"])
        .exits(1);
    assert_eq!(contest.read(FILE), case("typo", 21, 24));
}

#[test]
fn an_invalid_input_gets_no_answer_but_the_others_do() {
    let (before, after) = before_and_after(
        "[[case]]\nname = \"bad\"\ninput = { n = -1 }\n[[case]]\nname = \"good\"\ninput = { n = 5 }«\nexpect = 10»\n",
    );
    let contest = doubling("");
    contest
        .write(VALIDATOR, NOT_NEGATIVE)
        .write(FILE, before)
        .run(&["check", "--fill"])
        .exits(1)
        .says("-1 is negative");
    assert_eq!(contest.read(FILE), after);
}

#[test]
fn without_a_working_reference_nothing_is_written() {
    let draft = "[[case]]\nname = \"a\"\ninput = { n = 5 }\n";
    let contest = Contest::doubling(1, "");
    contest
        .write(FILE, draft)
        .run(&["check", "--fill"])
        .exits(2)
        .says("--fill needs a reference");
    contest.write(REFERENCE, "pub fn double(_: i64) -> i64 { todo!() }");
    contest
        .run(&["check", "--fill"])
        .exits(1)
        .says("`more::a`")
        .says("reference.rs");
    assert_eq!(contest.read(FILE), draft);
}

#[test]
fn filled_answers_of_every_type_load_and_pass() {
    let types = "use std::collections::{BTreeMap, HashSet};
        pub enum Shape { Dot, Line(u8), Area { w: f32 } }
        pub struct All { pub text: String, pub letter: char, pub big: u128, pub floats: Vec<f64>, pub maybe: Vec<Option<i8>>,
            pub shapes: (Shape, Shape, Shape), pub map: BTreeMap<(u8, u8), bool>, pub set: HashSet<String> }";
    let signature = "pub fn all(n: u8) -> Result<All, String>";
    let contest = Contest::with_kata(
        &format!("{types}\n{signature};"),
        "[[case]]\nname = \"fine\"\ninput = { n = 1 }\n[[case]]\nname = \"refused\"\ninput = { n = 0 }\n",
    );
    let body = r#"if n == 0 { return Err("zero".into()) }
        Ok(All { text: "a\"\\\r\n\u{1b}é\u{202e}😀".into(), letter: '\'', big: u128::MAX,
            floats: vec![1e300, -0.0, 1.0, f64::NAN, f64::NEG_INFINITY, 5e-324], maybe: vec![None, Some(-128)],
            shapes: (Shape::Dot, Shape::Line(1), Shape::Area { w: 0.1 }), map: [((1, 2), true)].into(),
            set: ["b".into(), "a".into()].into() })"#;
    contest.write(REFERENCE, format!("{types}\n{signature} {{ {body} }}"));
    contest.write(
        VALIDATOR,
        "pub fn validate(n: u8) -> Result<(), String> { if n > 0 { Ok(()) } else { Err(\"\".into()) } }",
    );
    contest
        .run(&["check", "--fill"])
        .exits(0)
        .says("passes every case");
    assert!(
        contest
            .read("katas/k/kata.toml")
            .ends_with("input = { n = 0 }\nerror = true\n")
    );
}

#[test]
fn a_program_s_answers_go_into_ans_files_and_strings() {
    let contest = Contest::with_kata("stdio", "[[case]]\nname = \"a\"\ninput = \"ab\"\n");
    let shout = "fn main() { println!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().trim().to_uppercase()) }";
    contest
        .write(REFERENCE, shout)
        .write("katas/k/private/cases/files/1.5.in", "cd\r\n");
    contest
        .run(&["check", "--fill"])
        .exits(0)
        .says("1.5.ans")
        .never_says("CD");
    assert_eq!(contest.read("katas/k/private/cases/files/1.5.ans"), "CD\n");
    assert!(
        contest
            .read("katas/k/kata.toml")
            .ends_with("expect = \"AB\\n\"\n")
    );
}

#[cfg(unix)]
#[test]
fn a_filled_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let contest = doubling("");
    contest.write(FILE, before_and_after(TEMPLATE).0);
    fs::set_permissions(contest.path(FILE), fs::Permissions::from_mode(0o640)).unwrap();
    contest.run(&["check", "--fill"]).exits(0);
    assert_eq!(
        fs::metadata(contest.path(FILE))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}
