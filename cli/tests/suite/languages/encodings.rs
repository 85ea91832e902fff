//! Sources that are not saved as UTF-8.

use super::assert_fails;
use crate::fixture::{Contest, assert_verdict, has_language};

fn pricing() -> Contest {
    Contest::with_kata(
        "pub fn price() -> String;",
        "[[case]]\nname = 'c'\ninput = {}\nexpect = '€ “só”'\n",
    )
}

#[test]
fn a_source_saved_as_ansi_keeps_its_euro_and_its_quotes() {
    if has_language("python") {
        let entry = pricing().judge("ana.py", b"def price(): return '\x80 \x93s\xf3\x94'\n");
        assert_verdict(&entry, "accepted");
        assert!(entry["cases"][0]["message"].is_null(), "{entry:#}");
    }
}

#[test]
fn a_failure_says_how_the_source_was_read() {
    if !has_language("python") {
        return;
    }
    let (contest, right) = (pricing(), "def price(): return '€ “só”'\n");
    let note = "line 2 of the source is not UTF-8, so all of it was read as Windows-1252";
    let entry = contest.judge(
        "ana.py",
        [right.as_bytes(), b"# \xe7\ndef test_it(): assert False\n"].concat(),
    );
    assert_fails(&entry["cases"][0], "wrong-answer", note);
    assert_fails(&entry["own_tests"], "wrong-answer", note);
    assert_fails(
        &contest.judge("ana.py", b"\ndef \xa7"),
        "compile-error",
        note,
    );
    let wide: Vec<u8> = "\u{feff}def price(): return ''"
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    assert_fails(
        &contest.judge("ana.py", wide)["cases"][0],
        "wrong-answer",
        "read as UTF-16",
    );
}

#[test]
fn kept_timings_know_such_a_source_by_the_hashes_of_format_1() {
    if !has_language("python") {
        return;
    }
    let contest = pricing();
    contest.write(
        "submissions/k/ana.py",
        b"def price(): return '\\u20ac \\u201cs\xf3\\u201d' # \x80\x81\x9f\x85\r\n",
    );
    contest
        .write("katas/k/java/a.jar", b"\x80\x93\r\n")
        .run(&["rank", "k"])
        .exits(0);
    let kept = contest.read("submissions/k/_timing.json");
    // Release 0.1.0 wrote these for the same files.
    for hash in [
        "c0dcab7d8a3d75de1fabd54d436968f3",
        "f86db3e2df07e0738fb656edb8e5139f",
    ] {
        assert!(kept.contains(hash), "no {hash} in {kept}");
    }
}
