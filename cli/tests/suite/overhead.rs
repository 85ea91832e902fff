//! The judge's own work on a large case counts toward no limit and no rank, and hides none of the entry's.

use crate::fixture::{Contest, assert_verdict, has_language};

const POINT: &str = "pub struct Point { pub x: i32, pub y: i32 }\n";

/// A kata with one small written case, and one generated case of 400,000 points.
fn many_points(function: &str, empty: &str, body: &str, limits: &str) -> Contest {
    let cases = format!(
        "[generated]\ncount = 1\n[[case]]\nname = 'none'\ninput = {{ points = [] }}\nexpect = {empty}"
    );
    let contest = Contest::with_kata(
        &format!("{POINT}{function};"),
        &format!("[limits]\n{limits}\n{cases}"),
    );
    let points = "(0..400_000).map(|x| Point { x, y: x }).collect()";
    contest
        .write(
            "katas/k/private/generator.rs",
            format!("{POINT}pub fn generate(_: &mut kata::Rng) -> Vec<Point> {{ {points} }}"),
        )
        .write(
            "katas/k/private/reference.rs",
            format!("{POINT}{function} {{ {body} }}"),
        );
    contest
}

#[test]
fn decoding_and_encoding_pass_no_limit() {
    let limits = "time = '20ms'\nmemory = '32MiB'";
    let contest = many_points(
        "pub fn same(points: Vec<Point>) -> Result<Vec<Point>, String>",
        "[]",
        "Ok(points)",
        limits,
    );
    let entries = [
        ("python", "a.py", "def same(points): return points"),
        (
            "java",
            "b.java",
            "class A { java.util.List<Point> same(java.util.List<Point> points) { return points; } }",
        ),
    ];
    for (_, file, source) in entries
        .into_iter()
        .filter(|(language, ..)| has_language(language))
    {
        assert_verdict(&contest.judge(file, source), "accepted");
    }
}

#[test]
fn a_later_large_case_is_excused_as_much_as_the_first() {
    let function = "pub fn count(words: Vec<String>) -> usize";
    let contest = Contest::with_kata(
        &format!("{function};"),
        "[limits]\nmemory = '20MiB'\n[generated]\ncount = 4\n[[case]]\nname = 'none'\ninput = { words = [] }\nexpect = 0",
    );
    let generator = "pub fn generate(rng: &mut kata::Rng) -> Vec<String> { vec![String::from('a'); 500_000 + rng.cycle(4)] }";
    let source = format!("{function} {{ words.len() }}");
    contest
        .write("katas/k/private/generator.rs", generator)
        .write("katas/k/private/reference.rs", &source);
    assert_verdict(&contest.judge("a.rs", source), "accepted");
}

#[test]
fn work_done_while_the_judge_decodes_or_encodes_is_charged() {
    if has_language("python") {
        let contest = many_points(
            "pub fn count(points: Vec<Point>) -> Vec<usize>",
            "[0]",
            "vec![points.len()]",
            "time = '20ms'",
        );
        let early = "class Point:\n    def __init__(self, x, y):\n        while x == 1: pass\ndef count(points): return [len(points)]";
        let late = "class Lazy(list):\n    def __iter__(self):\n        sum(range(20_000_000 * bool(self[0])))\n        return super().__iter__()
def count(points): return Lazy([len(points)])";
        assert_verdict(&contest.judge("early.py", early), "time-limit");
        assert_verdict(&contest.judge("late.py", late), "time-limit");
    }
}

#[test]
fn a_binary_search_ranks_ahead_of_a_scan() {
    let function = "pub fn find(numbers: &[i64], wanted: i64) -> bool";
    let cases = "[generated]\ncount = 3\n[[case]]\nname = 'none'\ninput = { numbers = [], wanted = 1 }\nexpect = false";
    let contest = Contest::with_kata(&format!("{function};"), cases);
    let search = format!("{function} {{ numbers.binary_search(&wanted).is_ok() }}");
    let generator = "pub fn generate(rng: &mut kata::Rng) -> (Vec<i64>, i64) { ((0..200_000).collect(), rng.int(199_000..=199_999)) }";
    contest
        .write("katas/k/private/generator.rs", generator)
        .write("katas/k/private/reference.rs", &search)
        .write(
            "submissions/k/search.py",
            "import bisect\ndef find(numbers, wanted): return bisect.bisect(numbers, wanted) > 0",
        )
        .write(
            "submissions/k/scan.py",
            "def find(numbers, wanted): return wanted in numbers",
        );
    if has_language("python") {
        let rows = contest.run(&["rank", "k", "--json"]).exits(0).json()["rows"].clone();
        assert_eq!(
            (&rows[0]["author"], &rows[1]["rank"]),
            (&"search".into(), &2.into()),
            "{rows:#}"
        );
    }
}
