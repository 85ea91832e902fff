//! `--whole`: one kata of an exercise's several properties.

use serde_json::{Value, json};

use super::{case, exercise, import, shelf};
use crate::fixture::{Contest, Ran, assert_verdict, has_language};

fn import_whole(cases: Value) -> (Contest, Ran) {
    let contest = Contest::empty();
    exercise(&contest, "k", cases);
    let ran = contest.run(&["import", "exercism", "specs/k", "--whole"]);
    ran.exits(0);
    (contest, ran)
}

#[test]
fn the_functions_share_one_kata_and_its_types_and_without_the_flag_each_has_its_own() {
    let point = |x, y| json!({ "x": x, "y": y });
    let (contest, ran) = import_whole(json!([
        case("same", "flip", json!({ "point": point(1, 2) }), point(2, 1)),
        case(
            "same",
            "taxiLength",
            json!({ "point": point(1, 2) }),
            json!(3)
        ),
        case(
            "other",
            "flip",
            json!({ "point": point(0, 5) }),
            point(5, 0)
        ),
    ]));
    ran.says("katas/k: 3 cases")
        .says("fn flip(point: Point) -> Point")
        .says("fn taxi_length(point: Point) -> i64");
    assert_eq!(shelf(&contest), ["k"]);
    if has_language("python") {
        let flip = "def flip(point): return {'x': point.y, 'y': point.x}\n";
        assert_eq!(contest.judge("half.py", flip)["passed"], 2);
        let both = format!("{flip}def taxi_length(point): return point.x + point.y\n");
        assert_verdict(&contest.judge("both.py", both), "accepted");
    }
    import(&contest, "k").exits(0);
    assert_eq!(shelf(&contest), ["k", "k-flip", "k-taxi-length"]);
}

#[test]
fn the_widest_tolerance_holds_and_order_is_free_only_if_it_is_for_every_list() {
    let of = |property, expected| case("c", property, json!({ "n": 1 }), expected);
    let (contest, _) = import_whole(json!([
        of("fine", json!(0.333)),
        of("rough", json!(0.3)),
        of("findOdd", json!([1, 3])),
        of("findEven", json!([2, 4])),
    ]));
    let settings = contest.read("katas/k/kata.toml");
    assert!(
        settings.contains("float_absolute_tolerance = 0.051\n")
            && settings.contains("unordered = true"),
        "{settings}"
    );

    let (contest, ran) = import_whole(json!([
        of("findOdd", json!([1, 3])),
        of("sorted", json!([2, 4]))
    ]));
    ran.says("the lists of `find_odd` may come in any order");
    let checker = contest.read("katas/k/checker.rs");
    assert!(
        checker.contains("fn check_find_odd(") && !checker.contains("check_sorted"),
        "{checker}"
    );
    contest.run(&["check", "k"]).exits(0);
    assert!(!contest.read("katas/k/kata.toml").contains("unordered"));
}
