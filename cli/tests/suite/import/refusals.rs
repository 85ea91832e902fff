//! What does not import, and what is left behind then.

use serde_json::json;

use super::{case, doubling, exercise, import, shelf, with_calls};
use crate::fixture::Contest;

#[test]
fn what_is_no_pure_function_is_refused_with_its_reason_and_line() {
    let pure = [r#"{"n": 1}"#, "1"];
    for (call, reason) in [
        ([r#"{"keep": "(a, b) -> a < b"}"#, "1"], "takes a function"),
        ([r#"{"keep": "fn(a) => a"}"#, "1"], "takes a function"),
        (
            [r#"{"files": ["a.txt"]}"#, "1"],
            r#"reads the file "a.txt""#,
        ),
        (["{}", r#"{"size": "size >= 1"}"#], "expects no value"),
        (
            [r#"{"n": 1}"#, "2"],
            r#"the cases "c0" and "c1" expect different answers to one input"#,
        ),
    ] {
        let contest = with_calls(&[pure, call]);
        import(&contest, "k")
            .exits(2)
            .says("no pure function")
            .says(reason)
            .says("canonical-data.json:3:");
        assert_eq!(shelf(&contest), [""; 0]);
    }
    import(&with_calls(&[[pure[0], "{}"]]), "k")
        .exits(2)
        .says("expect nothing but {}");
    import(
        &with_calls(&[[r#"{"sum": "(A + B) == C"}"#, r#""1 == 1""#]]),
        "k",
    )
    .exits(0);
}

#[test]
fn one_refused_property_keeps_out_its_exercise_and_no_other() {
    let contest = Contest::empty();
    let throws = json!({ "description": "throws", "scenarios": ["random"], "cases": [case("a", "roll", json!({ "n": 1 }), json!(4))] });
    exercise(&contest, "dice", json!([doubling()[0], throws]));
    exercise(&contest, "good", doubling());
    contest
        .write("specs/broken/canonical-data.json", "{")
        .write("specs/empty/description.md", "No data.");
    let ran = import(&contest, "");
    ran.exits(2)
        .says("has a random answer")
        .says("not valid JSON")
        .says("there is no canonical-data.json");
    ran.says("imported 1 of 4 exercises, as 1 kata");
    assert_eq!(shelf(&contest), ["good"]);
}

#[test]
fn a_taken_name_is_refused_in_any_letter_case_and_nothing_changes() {
    let contest = Contest::empty();
    exercise(
        &contest,
        "k",
        json!([
            doubling()[0],
            case("a", "half", json!({ "n": 2 }), json!(1))
        ]),
    );
    contest.write("katas/K-Half/kata.toml", "mine");
    import(&contest, "k")
        .exits(2)
        .says("`K-Half` is taken")
        .says("--as");
    assert_eq!(
        (shelf(&contest), contest.read("katas/K-Half/kata.toml")),
        (vec!["K-Half".to_owned()], "mine".to_owned())
    );
}

#[test]
fn a_kata_that_cannot_be_written_leaves_nothing_of_its_exercise() {
    let contest = Contest::empty();
    let long = case("a", &"p".repeat(60), json!({ "n": 2 }), json!(1));
    exercise(&contest, "k", json!([doubling()[0], long]));
    contest
        .run(&["import", "exercism", "specs/k", "--as", &"k".repeat(220)])
        .exits(3)
        .says("cannot write");
    assert_eq!(shelf(&contest), [""; 0]);
}

#[test]
fn wrong_usage_names_the_fix() {
    let contest = Contest::empty();
    exercise(&contest, "a", doubling());
    exercise(&contest, "b", doubling());
    contest
        .run(&["import", "exercism", "specs", "--as", "x"])
        .exits(2)
        .says("--as names one exercise");
    contest
        .run(&["import", "exercism", "specs/a", "--as", "../x"])
        .exits(2)
        .says("cannot be a kata's name");
    contest
        .run(&["import", "exercism", "katas"])
        .exits(2)
        .says("there is no exercise here");
    contest
        .run(&["import", "exercism", "nowhere"])
        .exits(2)
        .says("nowhere");
    assert_eq!(shelf(&contest), [""; 0]);
}

#[test]
fn bad_data_is_refused_at_its_line() {
    let nested = |depth| format!("{}1{}", "[0, ".repeat(depth), "]".repeat(depth));
    for ([input, expected], message) in [
        (["[1]", "1"], "`input` should be an object"),
        (["{}", "1,"], "not valid JSON"),
        (["{}", r#""\ud800""#], "not canonical data"),
        (["{}", &"9".repeat(40)], "too large"),
        (["{}", "1e999"], "too large"),
        (["{}", &format!("[-1, {}]", u128::MAX)], "no integer type"),
        (["{}", &nested(100_000)], "nested over 32 deep"),
    ] {
        import(&with_calls(&[[input, expected]]), "k")
            .exits(2)
            .says(message)
            .says("canonical-data.json:2:");
    }
    import(&with_calls(&[["{}", &nested(31)]]), "k").exits(0);

    let contest = Contest::empty();
    for (data, message) in [
        (
            "{\"cases\": [\n{\"description\": \"a\", \"property\": \"f\", \"input\": {}}]}",
            "has no `expected`",
        ),
        ("{\"cases\": []}", "has no cases"),
        ("7", "an object with `cases`"),
        (&" ".repeat(5 << 20), "over the limit of 4 MiB"),
    ] {
        import(contest.write("specs/k/canonical-data.json", data), "k")
            .exits(2)
            .says(message);
    }
    exercise(&contest, "k", doubling());
    import(contest.write("specs/k/metadata.toml", "\ntitle = K"), "k")
        .exits(2)
        .says("metadata.toml:2:");
}
