//! What must not be given out: next week's kata, a failing entry's code, and a solution to an open contest.

use super::{NOT_DUE, assert_holds, everything};
use crate::fixture::{Contest, wait_for};
use crate::ranking::{PAST, RIGHT, SQUARE, add_other, with_entries};
use crate::serve::server::Server;

const LOG: &str = include_str!("../../data/dojo/format-1.jsonl");

/// Adds a dojo in Rust that has just begun, on the kata of this id.
fn add_dojo(contest: &Contest, kata: &str) {
    let started = LOG
        .lines()
        .next()
        .unwrap()
        .replace("poker", kata)
        .replace("python", "rust");
    contest.write(
        &format!("dojos/2026-10-01-{kata}/log.jsonl"),
        started + "\n",
    );
}

#[test]
fn a_kata_beside_a_contest_is_withheld_everywhere_until_it_is_opened() {
    let contest = with_entries("", &[("ana.rs", RIGHT)]);
    add_other(&contest, 1, "");
    add_dojo(&contest, "other");
    contest.write("submissions/other/zuleide.rs", RIGHT);
    let is_given_out = |expected: bool| {
        for (command, folder) in [("handout", "copy"), ("publish", "site")] {
            let ran = contest.run(&[command, folder]);
            assert_eq!(
                ran.exits(0).err.contains("kata open other --practice"),
                !expected,
                "{ran:?}"
            );
        }
        for path in [
            "copy/katas/other",
            "copy/submissions/other",
            "site/katas/other.html",
        ] {
            assert_eq!(contest.path(path).exists(), expected, "{path}");
        }
        assert_eq!(
            everything(&contest.path("site")).contains("zuleide"),
            expected
        );
        assert_eq!(
            contest.run(&["list"]).exits(0).out.contains("withheld"),
            !expected
        );
        assert_eq!(
            contest.run(&["status", "other", "--json"]).exits(0).json()["katas"][0]["withheld"],
            !expected
        );
    };
    is_given_out(true);

    contest
        .run(&["open", "k", "--opens", "2020-02-01"])
        .exits(0);
    is_given_out(false);
    // A post that was out stays, without the entries, and reaches no new site.
    assert_holds(
        &contest.read("site/dojo/2026-10-01-other.md"),
        &["This kata's entries are not public"],
    );
    contest
        .run(&["publish", "new_site"])
        .exits(0)
        .says("left out until `other` is offered");
    assert!(!contest.path("new_site/dojo").exists());
    contest
        .run(&["status"])
        .exits(0)
        .says("withheld · 1 entry")
        .says("kata open other --practice");
    for flags in [&["other"][..], &["other", "--preview"]] {
        contest
            .run(&[&["publish", "site"], flags].concat())
            .exits(2)
            .says("kata open other --practice");
    }

    for spelling in ["Other", "other/"] {
        contest
            .run(&["publish", "site", spelling])
            .exits(2)
            .says("there is no kata");
    }

    contest.run(&["open", "other", "--practice"]).exits(0);
    is_given_out(true);
}

#[test]
fn only_an_accepted_entrys_code_is_published() {
    let (right, wrong) = (format!("{RIGHT} // worthy"), format!("{SQUARE} // blunder"));
    let contest = with_entries(PAST, &[("ana.rs", &right), ("bia.rs", &wrong)]);
    add_dojo(&contest, "k");
    contest.run(&["publish", "out"]).exits(0);
    contest.run(&["dojo", "report"]).exits(0);
    let server = Server::start(&contest, &[]);
    let served = wait_for("the results", || {
        Some(server.get("/katas/k/results").body).filter(|page| page.contains("bia"))
    });
    let files = [
        "out/katas/k",
        "out/dojo/2026-10-01-k",
        "dojos/2026-10-01-k/report",
    ];
    let pages = files
        .iter()
        .flat_map(|file| ["html", "md"].map(|end| contest.read(&format!("{file}.{end}"))));
    for page in pages.chain([served]) {
        assert_holds(&page, &["worthy", "bia"]);
        assert!(
            !page.contains("blunder") && !page.contains("by-bia"),
            "{page}"
        );
    }

    contest
        .write("submissions/k/ana.rs", wrong)
        .run(&["publish", "out"])
        .exits(0);
    let site = everything(&contest.path("out"));
    assert!(
        !site.contains("blunder") && !site.contains("The best solutions"),
        "{site}"
    );
}

#[test]
fn a_dojo_on_its_own_tests_is_held_back_once_a_secret_kata_has_its_name() {
    let contest = with_entries(PAST, &[]);
    let log = LOG
        .replace("\"own_tests_only\":false", "\"own_tests_only\":true")
        .replace("\"poker\"", "\"Word_wrap\"");
    contest.write("dojos/2026-10-01-Word_wrap/log.jsonl", log);
    for (id, title, settings, is_published) in [
        ("Word_wrap", "K", NOT_DUE, false),
        ("word-wrap", "K", NOT_DUE, false),
        ("week2", "Word wrap!", NOT_DUE, false),
        ("wordwrap", "K", "", false),
        ("word_wrap", "K", "[contest]\nopens = ", false),
        ("word_wrap", "K", PAST, true),
        ("word_count", "K", NOT_DUE, true),
    ] {
        let kata = Contest::doubling(1, settings)
            .read("katas/k/kata.toml")
            .replace("\"K\"", &format!("{title:?}"));
        let ran = contest
            .write(&format!("katas/{id}/kata.toml"), kata)
            .run(&["publish", "out"]);
        assert_eq!(
            ran.exits(0).err.contains("Word_wrap is left out until"),
            !is_published,
            "{id}: {ran:?}"
        );
        assert_eq!(
            contest.path("out/dojo/2026-10-01-Word_wrap.html").exists(),
            is_published,
            "{id}"
        );
        assert_eq!(
            contest
                .run(&["dojo", "report"])
                .exits(0)
                .err
                .contains("keep it private"),
            !is_published
        );
        std::fs::remove_dir_all(contest.path(&format!("katas/{id}"))).unwrap();
    }
}

#[test]
fn damage_withholds_the_other_katas_only_if_it_may_hide_a_contest() {
    let contest = Contest::doubling(1, "");
    let sound = contest.read("katas/k/kata.toml");
    let with = |settings: &str| Contest::doubling(1, settings).read("katas/k/kata.toml");
    for (settings, is_withheld) in [
        (String::new(), true),
        (with("[contset]"), true),
        (with(&PAST.replace("contest", "dates")), true),
        (with(&PAST.replace("[contest]", "")), true),
        (with(&PAST.replace("[contest]", "contest]")), true),
        (with("[limts]"), false),
        (format!("{sound}[[case"), false),
    ] {
        let ran = contest
            .write("katas/week1/kata.toml", &settings)
            .run(&["publish", "site", "k"]);
        assert_eq!(
            ran.err.contains("mend katas/week1/kata.toml"),
            is_withheld,
            "{settings}\n{ran:?}"
        );
        ran.exits(if is_withheld { 2 } else { 0 });
    }

    // A running server knows that the emptied file had no contest.
    let server = Server::start(contest.write("katas/week1/kata.toml", sound), &[]);
    contest.write("katas/week1/kata.toml", "");
    server.get("/katas/k").is(200);
}
