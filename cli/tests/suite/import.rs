//! `kata import`, on small exercises and packages made up for these tests.

mod icpc;
mod objects;
mod refusals;
mod types;
mod whole;

use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;
use serde_json::{Value, json};

use crate::fixture::{Contest, Ran, assert_verdict};

fn case(description: &str, property: &str, input: Value, expected: Value) -> Value {
    json!({ "description": description, "property": property, "input": input, "expected": expected })
}

/// Writes the exercise `specs/<slug>`.
fn exercise(contest: &Contest, slug: &str, cases: Value) {
    let data = serde_json::to_string_pretty(&json!({ "exercise": slug, "cases": cases })).unwrap();
    contest.write(&format!("specs/{slug}/canonical-data.json"), data);
}

fn doubling() -> Value {
    json!([
        case("one", "twice", json!({ "n": 1 }), json!(2)),
        case("two", "twice", json!({ "n": 2 }), json!(4))
    ])
}

fn import(contest: &Contest, slug: &str) -> Ran {
    contest.run(&["import", "exercism", &format!("specs/{slug}")])
}

/// A contest with the exercise `k`, whose property `f` has a case for each `[input, expected]`. It is
/// JSON text, since a long number would not survive being parsed here.
fn with_calls(calls: &[[&str; 2]]) -> Contest {
    let case = |(index, [input, expected]): (usize, &[&str; 2])| {
        format!(
            r#"{{"description": "c{index}", "property": "f", "input": {input}, "expected": {expected}}}"#
        )
    };
    let contest = Contest::empty();
    let cases: Vec<String> = calls.iter().enumerate().map(case).collect();
    contest.write(
        "specs/k/canonical-data.json",
        format!("{{\"cases\": [\n{}\n]}}", cases.join(",\n")),
    );
    contest
}

fn load(contest: &Contest, id: &str) -> Kata {
    Kata::load(&Root::at(contest.root()), id).unwrap()
}

fn case_names(kata: &Kata) -> Vec<&str> {
    kata.cases.iter().map(|case| &*case.name).collect()
}

/// All that is under `katas/`, hidden names too, but for the schema.
fn shelf(contest: &Contest) -> Vec<String> {
    let items = std::fs::read_dir(contest.path("katas")).unwrap();
    let mut names: Vec<String> = items
        .map(|item| item.unwrap().file_name().into_string().unwrap())
        .collect();
    names.retain(|name| !name.ends_with(".schema.json"));
    names.sort();
    names
}

#[test]
fn an_imported_kata_passes_its_check_fails_its_stub_and_accepts_a_solution() {
    let contest = with_calls(&[
        [
            r#"{"type": "sum", "rawItems": [1, [2, [null, 3]]]}"#,
            r#"{"grandTotal": 6, "mean": 2.0}"#,
        ],
        [
            r#"{"type": "sum", "rawItems": [[], 1, 0, 0]}"#,
            r#"{"grandTotal": 1, "mean": 0.33}"#,
        ],
        [r#"{"rawItems": []}"#, r#"{"error": "nothing to add"}"#],
    ]);
    import(&contest, "k").exits(0).says("katas/k: 3 cases");
    contest.run(&["check", "k"]).exits(0);
    assert!(contest.path("katas/_kata.schema.json").exists());

    contest.run(&["start", "k", "stub"]).exits(0);
    let stub = contest.run(&["judge", "k", "stub", "--json"]).entry();
    assert_verdict(&stub, "runtime-error");
    assert_eq!(stub["passed"], 0);

    let body = "fn leaves(items: &[RawItem]) -> Vec<i64> {
            items.iter().flat_map(|item| match item {
                RawItem::Null => vec![], RawItem::Number(n) => vec![*n], RawItem::List(inner) => leaves(inner),
            }).collect()
        }
        type_.ok_or(\"other words\")?;
        let all = leaves(raw_items);
        let grand_total: i64 = all.iter().sum();
        Ok(Answer { grand_total, mean: grand_total as f64 / all.len() as f64 })";
    let right = contest
        .read("submissions/k/stub.rs")
        .replace("todo!()", body);
    assert_verdict(&contest.judge("right.rs", &right), "accepted");
    assert_verdict(
        &contest.judge(
            "off.rs",
            right.replace("len() as f64", "len() as f64 + 0.01"),
        ),
        "wrong-answer",
    );
}

#[test]
fn groups_are_kept_and_repeated_descriptions_are_numbered() {
    let mut numbers = 0..;
    let mut next = |description| {
        case(
            description,
            "f",
            json!({ "n": numbers.next() }),
            json!(description),
        )
    };
    let contest = Contest::empty();
    let cases = json!([
        next("same"), next("same"), next("same 2"), next("???"),
        { "description": "Small / large", "cases": [next("a: b"), next("a; b"), { "description": "Ação", "cases": [next("c")] }] },
        { "description": "examples", "cases": [next("same")] },
        { "description": "Small / large", "cases": [next("d")] },
        { "description": "../long ".repeat(100), "cases": [next("e")] },
    ]);
    exercise(&contest, "k", cases);
    import(&contest, "k").exits(0);
    let long = format!("{}::e", ["long"; 12].join("_"));
    let names = [
        "examples::same",
        "examples::same_2",
        "examples::same_2_2",
        "more::case",
        "small_large::a_b",
        "small_large::a_b_2",
        "small_large-ação::c",
        "examples_2::same",
        "small_large_2::d",
        &long,
    ];
    assert_eq!(case_names(&load(&contest, "k")), names);
}

#[test]
fn a_reimplemented_case_is_dropped_with_all_that_it_implied() {
    let version = |uuid: &str, reimplements: Option<&str>, property, expected| {
        let mut case = case(uuid, property, json!({ "n": 1 }), expected);
        (case["uuid"], case["reimplements"]) = (json!(uuid), json!(reimplements));
        case
    };
    let contest = Contest::empty();
    let cases = json!([
        version("first", None, "old", json!({ "error": "no" })),
        { "description": "g", "cases": [version("second", Some("first"), "f", json!("text"))] },
        version("third", Some("second"), "f", json!(3)),
    ]);
    exercise(&contest, "k", cases);
    import(&contest, "k").exits(0).says("fn f(n: i64) -> i64\n");
    assert_eq!(case_names(&load(&contest, "k")), ["examples::third"]);
}

#[test]
fn each_property_becomes_a_kata_and_as_renames_them_all() {
    let contest = Contest::empty();
    let input = || json!({ "text": "a" });
    exercise(
        &contest,
        "code",
        json!([
            case("a", "toHTML", input(), json!("b")),
            case("b", "match", input(), json!(true))
        ]),
    );
    import(&contest, "code")
        .exits(0)
        .says("fn to_html(text: &str) -> String")
        .says("fn match_(text: &str) -> bool");
    contest
        .run(&[
            "import",
            "exercism",
            "specs/code/canonical-data.json",
            "--as",
            "cifra",
        ])
        .exits(0);
    assert_eq!(
        shelf(&contest),
        ["cifra-match", "cifra-to-html", "code-match", "code-to-html"]
    );
}

#[test]
fn the_statement_comes_with_its_credit_and_licence_whatever_its_line_ends() {
    let contest = Contest::empty();
    let data = json!({ "comments": [" Counting starts at 1. ```"], "cases": doubling() });
    contest
        .write("specs/LICENSE", "Copyright Exercism. Keep this notice.\n")
        .write(
            "specs/exercises/k/canonical-data.json",
            format!("\u{feff}{data:#}").replace('\n', "\r\n"),
        )
        .write(
            "specs/exercises/k/metadata.toml",
            "title = 'O \"Dobro\"'\r\nsource = 'A book'\r\nsource_url = 'https://example.org/b'",
        )
        .write(
            "specs/exercises/k/introduction.md",
            "\u{feff}# Introduction\r\n\r\n```sh\r\n# é\r\n```\r\n",
        )
        .write(
            "specs/exercises/k/instructions.md",
            "# Instructions\n\n~~~~exercism/caution\nMind\n\n```\nit\n```\n~~~~\nEnd",
        );
    import(&contest, "").exits(0).never_says("no statement");
    assert_eq!(load(&contest, "k").title, "O \"Dobro\"");
    assert_eq!(
        contest.read("katas/k/LICENSE"),
        "Copyright Exercism. Keep this notice.\n"
    );
    let readme = contest.read("katas/k/README.md");
    for part in [
        "# O \"Dobro\"\n\n## Introduction\n\n```sh\n# é\n```\n\n## Instructions\n",
        "> **Caution**\n>\n> Mind\n>\n> ```\n> it\n> ```\n\nEnd\n",
        "## In this kata\n\nWrite one function.\n",
        "````text\nCounting starts at 1. ```\n````",
        "exercism/problem-specifications",
        "MIT License",
        "A book <https://example.org/b>",
    ] {
        assert!(readme.contains(part), "no {part:?} in\n{readme}");
    }
}

#[test]
fn a_tolerance_follows_the_rounding_and_is_announced() {
    for (answers, absolute, relative) in [
        (["1.3", "2.67"], 0.0051, None),
        (["1.3", "2"], 0.051, None),
        (["0.5", "2.25"], 1e-9, Some(1e-9)),
        (["0.3333333333333333", "2"], 1e-9, Some(1e-9)),
    ] {
        let contest = with_calls(&[[r#"{"n": 1}"#, answers[0]], [r#"{"n": 2}"#, answers[1]]]);
        import(&contest, "k").exits(0).says("guessed `float_");
        let rules = load(&contest, "k").rules;
        assert_eq!(
            (rules.absolute, rules.relative),
            (Some(absolute), relative),
            "{answers:?}"
        );
    }
}

#[test]
fn a_list_is_unordered_only_where_the_exercise_says_so_of_the_answer() {
    for (statement, answer, unordered) in [
        (
            "List them. The order of the\nresults does not matter.",
            "[2, 1]",
            true,
        ),
        ("Return the numbers in any order.", "[2, 1]", true),
        ("Find all the divisors.", "[2, 1]", true),
        (
            "Find all the divisors, in descending order.",
            "[2, 1]",
            false,
        ),
        (
            "A gust upset their order. Find all the cards.",
            "[2, 1]",
            true,
        ),
        ("Find all the cards, in the same order.", "[2, 1]", false),
        ("Give the digits.", "[2, 1]", false),
        ("The input may come in any order.", "[2, 1]", false),
        (
            "Order matters. Letter case does not matter.",
            "[2, 1]",
            false,
        ),
        (
            "Return the numbers in any order.",
            r#"{"found": [2, 1]}"#,
            false,
        ),
    ] {
        let contest = with_calls(&[[r#"{"n": 1}"#, answer]]);
        contest.write("specs/k/description.md", statement);
        let ran = import(&contest, "k");
        assert_eq!(
            ran.exits(0).out.contains("guessed `unordered = true`"),
            unordered,
            "{statement}"
        );
        assert_eq!(
            ran.out.contains("wrote a checker"),
            answer.starts_with('{'),
            "{statement}"
        );
        assert_eq!(
            load(&contest, "k").rules.unordered,
            unordered,
            "{statement}"
        );
    }
}

#[test]
fn an_exercise_s_text_stays_text() {
    let nasty = "\u{1b}[2J\"\"\"\n[[case]]\r\u{0}\\";
    let mut only = case(
        &format!("a{nasty}"),
        nasty,
        json!({ nasty: nasty }),
        json!({ "error": nasty }),
    );
    only["comments"] = json!([nasty]);
    let contest = Contest::empty();
    exercise(
        &contest,
        "k",
        json!([{ "description": nasty, "comments": [nasty], "cases": [only] }]),
    );
    import(&contest, "k")
        .exits(0)
        .never_says("\u{1b}")
        .says("weak: every case has the same answer");
    let kata = load(&contest, "k");
    assert_eq!(
        (kata.cases.len(), kata.cases[0].hint.as_deref()),
        (1, Some(nasty))
    );
    assert_eq!(
        kata_judge::internals::value::wire::text_of(&kata.cases[0].problem.read().unwrap().input),
        nasty.as_bytes()
    );
}

#[test]
fn a_search_that_asks_for_no_order_is_unordered() {
    let contest = Contest::empty();
    exercise(
        &contest,
        "k",
        json!([case(
            "a",
            "findRhymes",
            json!({ "words": ["at", "bat", "cow"] }),
            json!(["at", "bat"])
        )]),
    );
    import(&contest, "k")
        .exits(0)
        .says("guessed `unordered = true`")
        .says("asks for no order");
    exercise(
        &contest,
        "grid",
        json!([case(
            "a",
            "findMines",
            json!({ "rows": ["*", " "] }),
            json!(["*", "1"])
        )]),
    );
    import(&contest, "grid").exits(0).never_says("unordered");
}

#[test]
fn a_case_that_expects_a_condition_is_left_out_and_a_concurrent_one_is_kept() {
    let (contest, mut large) = (Contest::empty(), doubling()[1].clone());
    large["scenarios"] = json!(["concurrent"]);
    let untouched = case(
        "leaves n alone",
        "isEqual",
        json!({ "n": 1 }),
        json!("n === n"),
    );
    exercise(&contest, "k", json!([doubling()[0], large, untouched]));
    import(&contest, "k")
        .exits(0)
        .says("katas/k-twice: 2 cases")
        .says("left out: the case \"leaves n alone\"");
    assert_eq!(shelf(&contest), ["k-twice"]);
    exercise(&contest, "only", json!([untouched]));
    import(&contest, "only").exits(2).says("expect conditions");
}

#[test]
fn lists_inside_an_answer_may_come_in_any_order_where_the_exercise_says_so() {
    let contest = with_calls(&[[
        r#"{"n": 9}"#,
        r#"{"names": ["a, ]\"", "b"], "pairs": [[1, 9], [3, 3]]}"#,
    ]]);
    contest.write(
        "specs/k/description.md",
        "Return the names and the pairs in any order.",
    );
    import(&contest, "k").exits(0).says("wrote a checker");
    let verdict_of = |names: &str, pairs: &str| {
        let source = format!(
            "pub struct Answer {{ pub names: Vec<String>, pub pairs: Vec<Vec<i64>> }}
             pub fn f(_: i64) -> Answer {{
                 Answer {{ names: {names}.map(String::from).into(), pairs: {pairs}.map(Vec::from).into() }}
             }}"
        );
        contest.judge("a.rs", source)["verdict"].clone()
    };
    assert_eq!(
        verdict_of(r#"["b", "a, ]\""]"#, "[[3, 3], [1, 9]]"),
        "accepted"
    );
    assert_eq!(
        verdict_of(r#"["b", "a, ]\""]"#, "[[3, 3], [9, 1]]"),
        "wrong-answer"
    );
    assert_eq!(
        verdict_of(r#"["b", "a,]\""]"#, "[[3, 3], [1, 9]]"),
        "wrong-answer"
    );
}
