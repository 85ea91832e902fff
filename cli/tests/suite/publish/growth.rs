//! A curve that the machine spoilt is not kept, and its absence is explained.

use super::assert_holds;
use crate::fixture::{Contest, Ran, has_language};
use crate::ranking::RIGHT;

const KEPT: &str = "submissions/k/_growth.json";

/// A kata with no generated cases, whose generator serves only to measure growth.
fn with_generator() -> Contest {
    let contest = Contest::doubling(1, "[generated]\ncount = 0");
    contest.write(
        "katas/k/private/generator.py",
        "def generate(rng):\n    return rng.size(2, 1000000)\n",
    );
    contest.write(
        "katas/k/private/reference.py",
        "def double(n):\n    return 2 * n\n",
    );
    contest
}

#[test]
fn a_curve_that_ran_out_of_time_is_not_kept_and_the_page_says_so() {
    if !has_language("python") {
        return;
    }
    let contest = with_generator();
    // To the judge, a sleep is what a busy machine is: time passes, and no work is done.
    let sleeper = "import time\ndef double(n):\n    time.sleep(0.7 * (n > 1))\n    return 2 * n\n";
    let ran = contest
        .write("submissions/k/ana.py", sleeper)
        .run(&["publish", "out"]);
    ran.exits(0)
        .says("cannot measure how k::ana grows")
        .says("tries again");
    assert!(!contest.path(KEPT).exists());
    for file in ["out/katas/k.html", "out/katas/k.md"] {
        assert_holds(
            &contest.read(file),
            &["could not be measured this time for: ana"],
        );
    }
}

#[test]
fn a_chart_does_not_vanish_in_silence_for_want_of_a_toolchain() {
    let contest = with_generator();
    contest.write("submissions/k/ana.rs", RIGHT);
    let ran = Ran::of(
        contest
            .command(&["publish", "out", "--locale", "pt-BR"])
            .env("KATA_PYTHON", "/none"),
    );
    ran.exits(0)
        .says("cannot measure how")
        .says("toolchain is missing");
    assert!(!contest.path(KEPT).exists());
    assert_holds(
        &contest.read("out/katas/k.html"),
        &["não foi possível medir como o tempo cresce para: ana"],
    );
}
