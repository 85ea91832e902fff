//! `kata dojo next`.

use jiff::ZonedDateTime;
use jiff::civil::{Date, Weekday};

use crate::fixture::Contest;

fn next(contest: &Contest, arguments: &[&str]) -> String {
    contest
        .run(&[&["dojo", "next"], arguments].concat())
        .exits(0)
        .out
        .trim()
        .replace('\n', " ")
}

#[test]
fn the_default_is_the_first_thursday_strictly_after_the_date() {
    let contest = Contest::empty();
    assert_eq!(
        next(&contest, &["--after", "2026-12-03"]),
        "2027-01-07 2027-02-04 2027-03-04"
    );
    assert_eq!(
        next(&contest, &["--after", "2027-03-31", "--count", "1"]),
        "2027-04-01"
    );
    assert_eq!(next(&contest, &["--after", "9999-12-01"]), "9999-12-02");
}

#[test]
fn it_needs_no_contest_and_starts_from_today() {
    let contest = Contest::empty();
    std::fs::remove_dir(contest.path("katas")).unwrap();
    let today = ZonedDateTime::now().date();
    let date: Date = next(&contest, &["--count", "1"]).parse().unwrap();
    assert!(
        date > today && date.weekday() == Weekday::Thursday && date.day() <= 7,
        "{date}"
    );
}

#[test]
fn the_rule_comes_from_the_flag_or_else_the_file() {
    let contest = Contest::empty();
    contest.write(
        "dojos/dojo.toml",
        "\u{feff}format = 1\r\nmeets = \"Last Tuesday\"\r\n",
    );
    assert_eq!(
        next(&contest, &["--after", "2028-02-01"]),
        "2028-02-29 2028-03-28 2028-04-25"
    );
    let with_rule = |rule| next(&contest, &["--after", "2027-02-01", "--rule", rule]);
    assert_eq!(
        with_rule("second and fourth monday"),
        "2027-02-08 2027-02-22 2027-03-08"
    );
    assert_eq!(
        with_rule("every sunday"),
        "2027-02-07 2027-02-14 2027-02-21"
    );
}

#[test]
fn a_bad_date_or_rule_is_refused_with_the_fix() {
    let contest = Contest::empty();
    contest
        .run(&["dojo", "next", "--after", "2027-02-30"])
        .exits(2)
        .says("as in 2027-02-04");
    contest
        .run(&["dojo", "next", "--rule", "thursday"])
        .exits(2)
        .says("\"first thursday\"");
    for (file, place, fix) in [
        (
            "\nmeets = \"fifth friday\"",
            "dojo.toml:2:9",
            "\"last friday\"",
        ),
        (
            "meet = \"first friday\"",
            "dojo.toml:1:1",
            "did you mean `meets`",
        ),
        ("format = 2", "dojo.toml:1:10", "upgrade"),
        ("meets = ", "dojo.toml:1:", "meets = \"first thursday\""),
    ] {
        contest
            .write("dojos/dojo.toml", file)
            .run(&["dojo", "next"])
            .exits(2)
            .says(place)
            .says(fix);
    }
}
