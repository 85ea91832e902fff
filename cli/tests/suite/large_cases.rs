//! Case files that are too large to hold, and so are read when their case runs.

use crate::fixture::{Contest, assert_verdict};

const COUNTS: &str =
    "fn main() { println!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().len()); }";

/// Each input has 100,000 bytes once its CRLF is LF.
fn contest(answers: &[u32]) -> Contest {
    let contest = Contest::with_kata("stdio", "");
    for (index, answer) in answers.iter().enumerate() {
        contest.write(
            &format!("katas/k/cases/all/{index}.in"),
            format!("{index}23456789\r\n").repeat(10_000),
        );
        contest.write(
            &format!("katas/k/cases/all/{index}.ans"),
            answer.to_string(),
        );
    }
    contest
}

#[test]
fn json_has_the_data_of_all_failures_or_the_first_or_none() {
    let contest = contest(&[100_000, 1, 2]);
    assert_verdict(&contest.judge("ana.rs", COUNTS), "wrong-answer");
    for (which, due) in [
        ("all", [false, true, true]),
        ("first", [false, true, false]),
        ("none", [false; 3]),
    ] {
        let entry = contest
            .run(&["judge", "--json", "--data", which])
            .exits(1)
            .entry();
        let lengths = [0, 1, 2].map(|index| entry["cases"][index]["input"].as_str().map(str::len));
        assert_eq!(
            lengths,
            due.map(|has_data| has_data.then_some(100_000)),
            "{which}"
        );
        assert_eq!(entry["passed"], 1);
    }
}

#[test]
fn a_large_file_that_is_not_text_is_found_when_it_is_read_and_blames_no_entry() {
    let contest = contest(&[100_000, 100_000]);
    contest.write(
        "katas/k/cases/all/1.in",
        [&[b'a'; 100_000][..], b"\n\xff"].concat(),
    );
    contest.run(&["list"]).exits(0);
    let entry = contest.judge("ana.rs", COUNTS);
    assert_verdict(&entry["cases"][0], "accepted");
    assert_verdict(&entry["cases"][1], "judge-error");
    contest.run(&["judge"]).says("all/1.in:2").says("not UTF-8");
    contest.run(&["check"]).exits(2).says("all/1.in:2");
}
