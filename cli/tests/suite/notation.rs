//! Calls, values and signatures in each entry's own language.

use std::fmt::Write;

use kata_cli::in_language::{examples, signature};
use kata_judge::internals::compare::Rules;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::locale::Locale::English;
use kata_judge::internals::render::{call, failure};
use kata_judge::internals::root::Root;
use walkdir::WalkDir;

use crate::fixture::{Contest, has_language, repository};

const VALUES: &str = "pub enum Color { Red, Blue } pub enum Shape { Dot, Line(u8), Ring { outer_size: u8 } }
    pub struct Report { pub is_done: bool, pub best_pair: (u8, char), pub owner: Option<String>, pub color: Color }
    pub fn sum_up(all_shapes: Vec<Shape>, ages: BTreeMap<String, u8>, seen: BTreeSet<u8>) -> Result<Report, String>;";
const CASES: &str = r#"
[[case]]
name = "a"
input = { all_shapes = ["Dot", { Line = 1 }, { Ring = { outer_size = 2 } }], ages = { a = 1 }, seen = [] }
expect = { is_done = true, best_pair = [1, "a"], owner = { none = true }, color = "Red" }
[[case]]
name = "b"
input = { all_shapes = [], ages = {}, seen = [1] }
expect = { is_done = false, best_pair = [1, "b"], owner = "x", color = "Blue" }
[[case]]
name = "c"
input = { all_shapes = [], ages = {}, seen = [] }
error = "empty"
"#;
const OBJECT: &str = "pub enum Side { Left, Right } pub struct ScoreBoard; impl ScoreBoard { \
    pub fn new(max_score: i32) -> Self; pub fn delete(&mut self, side: Side); pub fn is_over(&self) -> bool; }";
const STEPS: &str = "[[case]]\nname = 'a'\ninput = { max_score = 3 }\n\
    steps = [{ call = 'delete', input = { side = 'Left' } }, { call = 'is_over', expect = true }]";

fn load(interface: &str, cases: &str) -> Kata {
    let contest = Contest::with_kata(interface, cases);
    Kata::load(&Root::at(contest.root()), "k").unwrap()
}

/// The first case, failed with the answer of the second.
fn wrong_answer(kata: &Kata, language: &dyn Language) -> String {
    let [first, second] = [0, 1].map(|index| kata.cases[index].problem.read().unwrap());
    let step = &first.steps(&kata.interface)[0];
    let actual = Some(second.expect.bytes());
    call::whole(step, language, English).plain()
        + &failure::answers(&Rules::default(), step, actual, language, English).plain()
}

#[test]
fn each_language_has_its_own_failure_examples_and_signature() {
    let (values, object) = (load(VALUES, CASES), load(OBJECT, STEPS));
    let mut shown = String::new();
    for &language in language::ALL {
        writeln!(shown, "==== {}", language.name()).unwrap();
        if language.supports(&values.interface).is_ok() {
            writeln!(shown, "{}", wrong_answer(&values, language)).unwrap();
            writeln!(
                shown,
                "{}",
                examples::text(&values, language, English).unwrap()
            )
            .unwrap();
        }
        writeln!(
            shown,
            "{}",
            signature::of(&object, language, English).unwrap()
        )
        .unwrap();
        writeln!(
            shown,
            "{}",
            examples::text(&object, language, English).unwrap()
        )
        .unwrap();
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn a_failure_is_in_the_entrys_language_and_its_call_can_be_run() {
    if has_language("python") {
        let contest = Contest::with_kata(
            "pub fn first_of(flags: Vec<(bool, Option<u8>)>, label: &str) -> Option<bool>;",
            "[[case]]\nname = 'c'\ninput = { flags = [[true, { none = true }]], label = 'None, (' }\nexpect = true",
        );
        let source = "def first_of(flags, label):\n    print(flags, label)\n";
        assert_eq!(
            contest.judge("ana.py", source)["cases"][0]["expected"],
            true
        );
        let call = "first_of([(True, None)], \"None, (\")";
        contest
            .run(&["judge"])
            .says(call)
            .says("- True")
            .says("+ None");
        contest
            .run(&["run", "k", "ana", call])
            .says("[(True, None)] None, (");
    }
}

#[test]
fn a_shelf_statement_has_no_rust_and_a_handout_has_the_signatures_beside_it() {
    for file in WalkDir::new(repository().join("katas")).max_depth(2) {
        let file = file.unwrap();
        if file.file_name().to_string_lossy().starts_with("README") {
            let statement = std::fs::read_to_string(file.path()).unwrap();
            for rust in ["```rust", "pub fn", "Some(", "kata start"] {
                assert!(!statement.contains(rust), "{rust} in {file:?}");
            }
        }
    }
    let contest = Contest::with_kata(OBJECT, STEPS);
    let copy = tempfile::tempdir().unwrap();
    contest
        .run(&["handout", copy.path().to_str().unwrap()])
        .exits(0);
    let page = std::fs::read_to_string(copy.path().join("katas/k/SIGNATURES.md")).unwrap();
    assert!(
        page.contains("## Java\n") && page.contains("boolean isOver()"),
        "{page}"
    );
}

#[test]
fn an_invisible_character_is_spelled_as_the_language_spells_it() {
    let case = |name, text| {
        format!("[[case]]\nname = '{name}'\ninput.s = \"{text}\"\nexpect = \"{text}\"\n")
    };
    let cases = case("a", r"u\u0308\U000E0001") + &case("b", "u");
    let kata = load("pub fn same(s: &str) -> String;", &cases);
    for (id, spelled) in [
        ("python", r#""u\u0308\U000e0001""#),
        ("java", r#""u\u0308\udb40\udc01""#),
        ("rust", r#""u\u{308}\u{e0001}""#),
    ] {
        let shown = wrong_answer(&kata, language::by_name(id).unwrap());
        assert_eq!(shown.matches(spelled).count(), 2, "{shown}");
    }
}
