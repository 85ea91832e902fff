//! `kata show`.

use crate::fixture::{Contest, repository};

#[test]
fn a_statement_is_rendered_and_wrapped_at_words() {
    let contest = Contest::doubling(1, "");
    let long = "and then some more words ".repeat(4);
    contest.write(
        "katas/k/README.md",
        format!(
            "# Title\n\nSome **bold**, `code`,\n$a_1 * b_2 * c$ and a [link](https://example.org).\n\n\
             1. First {long}\n   - inner\n2. Second\n\n> quoted\n\n```text\n a  *b*\n```\n\n\
             | n | why |\n|---|---|\n| 10<sup>9</sup> | {long} |\n\n<p>x &lt; y</p>\n"
        ),
    );
    contest.run(&["show", "k"]).exits(0).says(
        "\
Title

Some bold, code, $a_1 * b_2 * c$ and a link (https://example.org).

1. First and then some more words and then some more words and then some more
   words and then some more words
   • inner
2. Second

│ quoted

   a  *b*

n     why
────  ──────────────────────────────────────────────────────────────────────────
10^9  and then some more words and then some more words and then some more words
      and then some more words

x < y
",
    );
}

#[test]
fn every_statement_on_the_shelf_fits_a_terminal() {
    let (nowhere, root) = (Contest::empty(), repository().to_str().unwrap());
    for kata in include_str!("../../../assets/shelf.txt").lines() {
        let ran = nowhere.run(&[
            "show", kata, "--lang", "java", "--locale", "pt-BR", "--root", root,
        ]);
        ran.exits(0)
            .never_says("```")
            .never_says("|---")
            .never_says("## ");
        for line in ran.out.lines() {
            assert!(line.chars().count() <= 80, "{kata}: {line}");
        }
    }
}

#[test]
fn lang_is_the_programming_language() {
    let contest = Contest::doubling(1, "");
    let show = |language| contest.run(&["show", "k", "--lang", language]);
    show("go")
        .exits(0)
        .says("(n int64) int64")
        .never_says("pub fn");
    show("pt-BR").exits(2).says("--locale pt-BR");
}

#[test]
fn a_kata_that_is_still_on_the_shelf_is_said_to_be_there() {
    let contest = Contest::doubling(1, "");
    for command in ["show", "start", "run", "judge"] {
        contest
            .run(&[command, "Bowling"])
            .exits(2)
            .says("it is on the shelf")
            .says("kata add bowling");
    }
    contest.run(&["add", "bowling"]).exits(0);
    contest.run(&["show", "bowling"]).exits(0);
}

#[test]
fn pokers_examples_are_shown_once() {
    let contest = Contest::shipped("poker");
    for locale in ["en", "pt-BR"] {
        let shown = contest.run(&["show", "poker", "--locale", locale]).out;
        assert_eq!(shown.matches("2C 3S 8S 8D TD").count(), 1, "{shown}");
    }
}
