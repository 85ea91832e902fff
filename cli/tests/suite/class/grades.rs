//! Late work's score, the whole class in a ranking, feedback pages and medals.

use serde_json::json;

use super::private::links;
use super::*;
use crate::intake::{RIGHT, WRONG, listed};
use crate::serve::http::Request;
use crate::serve::server::Server;

/// Public cases worth 40 points, and a hidden one worth 60. The first Ana is wrong in time and right 2 days late.
/// The second is wrong in time, and no better late. João sends nothing.
fn late_class() -> Contest {
    let groups = "[groups.examples]\npoints = 40\n[groups.large]\npoints = 60\n";
    let contest = class(&format!(
        "{FEBRUARY}late_days = 3\nlate_penalty = 10\n{groups}"
    ));
    let hidden =
        "[[case]]\nname = \"unseen\"\ninput.n = 70707\nexpect = 141414\nhint = \"whisper\"\n";
    contest.write("katas/k/private/cases/large.toml", hidden);
    submit(&contest, "90001", WRONG, "2020-02-03T00:00Z").exits(0);
    submit(&contest, "90001", RIGHT, "2020-02-09T12:00Z").exits(0);
    submit(&contest, "90002", WRONG, "2020-02-04T00:00Z").exits(0);
    submit(&contest, "90002", "<script>", "2020-02-08T12:00Z").exits(0);
    contest
}

#[test]
fn a_gradebook_times_no_entry() {
    let contest = late_class();
    let grades = contest.run(&["rank", "--csv", "--for", "moodle"]);
    grades.exits(0).says("ana@example.org,90001,,80");
    assert!(!contest.path("submissions/k/_timing.json").exists());
}

#[test]
fn a_ranking_lists_the_whole_class_with_late_work_at_its_penalty() {
    let contest = late_class();
    let ranking = contest.run(&["rank", "k", "--json"]).exits(0).json();
    let fields = ["rank", "name", "score", "late_days", "email", "student_id"];
    let rows = ranking["rows"].as_array().unwrap().iter();
    assert_eq!(
        json!(
            rows.map(|row| fields.map(|field| &row[field]))
                .collect::<Vec<_>>()
        ),
        json!([
            [1, "Ana Silva", 0.8, 2, "ana@example.org", "90001"],
            [2, "Ana Silva", 0.2, 0, "silva@example.org", "90002"],
            [null, "João d'Ávila", 0.0, 0, "joao@example.py", "90003"],
        ])
    );
    assert_eq!(ranking["rows"][0]["points"]["earned"], 80.0);
    contest
        .run(&["rank", "k", "--csv"])
        .says(",late_days,email,student_id\n")
        .says(",0.0,,João d'Ávila,,0,joao@example.py,90003\n");
    for command in [&["rank", "k"][..], &["rank"], &["status"]] {
        contest
            .run(command)
            .says("Ana Silva (Ana_Silva_2)")
            .says("80%");
    }
    contest
        .run(&["rank", "k"])
        .says("60 more points")
        .says("no entry was taken");
    contest
        .run(&["similar", "k", "90001", "90002"])
        .says("Ana Silva (Ana_Silva_2)")
        .says("n + 1");
    contest
        .run(&["judge", "k", "90002"])
        .says("does not score more after its penalty")
        .says("20200204T000000.000Z.rs counts, with 20%");
}

#[test]
fn work_that_may_not_be_ranked_scores_nothing_in_a_class() {
    let contest = class(&format!("{FEBRUARY}late_days = 3\n"));
    submit(&contest, "90001", RIGHT, "2020-02-09T12:00Z").exits(0);
    contest.run(&["open", "k", "--late-days", "0"]).exits(0);
    let ranking = contest.run(&["rank", "k", "--json"]).json();
    let status = contest.run(&["status", "--json"]).json();
    for row in [&ranking["rows"][0], &status["katas"][0]["entries"][0]] {
        assert_eq!(json!([row["passed"], row["score"]]), json!([2, 0.0]));
    }
    contest.run(&["feedback", "k", "out"]).exits(0);
    let page = contest.read("out/Ana_Silva_1.html");
    assert!(page.contains(">0%<") && page.contains("scores nothing"));
}

#[test]
fn a_late_folder_is_scored_and_shown_whole() {
    let contest = class(&format!("{FEBRUARY}late_days = 3\nlate_penalty = 10\n"));
    contest
        .write(
            "work/lib.rs",
            "mod factor;\npub fn double(n: i64) -> i64 { factor::TWO * n }\n",
        )
        .write(
            "work/factor.rs",
            "// The other file.\npub const TWO: i64 = 2;\n",
        )
        .run(&[
            "submit",
            "k",
            "90001",
            "work",
            "--sent",
            "2020-02-08T12:00Z",
        ])
        .exits(0);
    contest.run(&["judge", "k"]).says("counts, with 90%");
    contest.run(&["feedback", "k", "out"]).exits(0);
    let page = contest.read("out/Ana_Silva_1.html");
    assert!(page.contains(">90%<") && page.contains("The other file."));
}

#[test]
fn a_published_page_has_no_address_no_number_and_nobody_who_did_not_enter() {
    let contest = late_class();
    let settings = contest.read("katas/k/kata.toml");
    contest.write(
        "katas/k/kata.toml",
        settings.replace("[contest]\n", "[contest]\nprivate = false\n"),
    );
    contest
        .run(&["publish", "site", "--despite-check"])
        .exits(0);
    for file in walkdir::WalkDir::new(contest.path("site"))
        .into_iter()
        .flatten()
    {
        let text = std::fs::read_to_string(file.path()).unwrap_or_default();
        for personal in ["@example", "9000", "João"] {
            assert!(!text.contains(personal), "{personal} in {file:?}");
        }
    }
    let index = contest.read("site/index.html");
    assert!(index.contains("Ana Silva (Ana_Silva_2)") && index.contains(">Gold<"));
}

#[test]
fn a_feedback_page_stands_alone_and_holds_nothing_of_others_or_of_a_hidden_case() {
    let contest = late_class();
    let write = |locale| contest.run(&["feedback", "k", "out", "--locale", locale]);
    let pages = ["Ana_Silva_1", "Ana_Silva_2", "João_d_Ávila"];
    let read = || pages.map(|id| contest.read(&format!("out/{id}.html")));
    for (locale, late, nothing) in [
        ("pt-BR", "2 dias de atraso", "Nenhuma solução"),
        ("en", "2 days late", "No entry of yours"),
    ] {
        write(locale).exits(0).says("wrote 3 pages");
        let [first, second, third] = &read();
        assert!(first.contains(late) && first.contains(">80/100<") && first.contains(">60/60<"));
        assert!(second.contains("c2") && second.contains(">20/40<") && second.contains(">0/60<"));
        assert!(third.contains(nothing));
        for (own, page) in pages.iter().zip([first, second, third]) {
            let others = pages.iter().filter(|id| *id != own).copied();
            let loaded = ["<script", "<link", "src=", "url("];
            let hidden = ["unseen", "70707", "70708", "141414", "whisper"];
            for text in others.chain(loaded).chain(hidden) {
                assert!(!page.contains(text), "{text} in {page}");
            }
        }
    }
    assert_eq!(listed(&contest, "out").len(), 5);
    contest.run(&["feedback", "k", "katas/k/out"]).exits(2);

    let (links, server) = (links(&contest), Server::start(&contest, &[]));
    let signed = server.get(&links[1]);
    let own_page = || {
        crate::fixture::wait_for("a verdict", || {
            let request = Request::get("/katas/k/entries/Ana_Silva_2");
            let page = server.send(request.header("cookie", signed.cookie()));
            page.header("refresh").is_empty().then_some(page)
        })
    };
    let (before, served) = (read(), own_page());
    let result = before[1]
        .split_once("<dl")
        .unwrap()
        .1
        .split_once("</table>")
        .unwrap()
        .0;
    served.says(result).says("not your last version");

    submit(&contest, "90003", "<script>", "2020-02-05T00:00Z").exits(0);
    contest
        .run(&["extend", "k", "90003", "--closes", "2999-01-01"])
        .exits(0);
    write("en").exits(0).says("not due");
    let after = read();
    assert_eq!((&after[..2], own_page().body), (&before[..2], served.body));
    assert!(after[2].contains("compile error") && !after[2].contains("<script"));

    // Which version counts depends on the hidden cases, so it waits for one's own results.
    contest
        .run(&["extend", "k", "90002", "--closes", "2999-01-01"])
        .exits(0);
    own_page().never_says("final-score").never_says("large");
}

#[test]
fn medals_are_counted_and_may_order_the_season() {
    let contest = Contest::doubling(4, "");
    contest.write("katas/other/kata.toml", contest.read("katas/k/kata.toml"));
    let passing = |cases: i64| format!("pub fn double(n: i64) -> i64 {{ 2 * n.min({cases}) }}");
    for (file, cases) in [
        ("k/ana", 3),
        ("k/bia", 2),
        ("k/dani", 0),
        ("other/bia", 2),
        ("other/caio", 3),
    ] {
        contest.write(&format!("submissions/{file}.rs"), passing(cases));
    }
    let season = |by| {
        let season = contest.run(&["rank", "--json", "--by", by]).exits(0).json();
        let rows = season["rows"].as_array().unwrap().iter();
        let row = |row: &serde_json::Value| {
            let medals = ["gold", "silver", "bronze"].map(|medal| &row["medals"][medal]);
            json!([row["rank"], row["author"], medals])
        };
        json!(rows.map(row).collect::<Vec<_>>())
    };
    assert_eq!(season("score")[0], json!([1, "bia", [0, 2, 0]]));
    assert_eq!(
        season("medals"),
        json!([
            [1, "ana", [1, 0, 0]],
            [1, "caio", [1, 0, 0]],
            [3, "bia", [0, 2, 0]],
            [4, "dani", [0, 0, 0]]
        ])
    );
    contest.run(&["rank", "k", "--by", "medals"]).exits(2);
    contest
        .run(&["rank", "--csv", "--for", "moodle"])
        .exits(2)
        .says("kata roster");
}

#[test]
fn an_outsider_has_no_rank_but_keeps_a_result_from_before_the_class() {
    let contest = Contest::doubling(2, "");
    let settings = contest.read("katas/k/kata.toml");
    contest
        .write("katas/past/kata.toml", format!("{settings}{FEBRUARY}"))
        .write("katas/unset/kata.toml", &settings);
    for kata in ["k", "past", "unset"] {
        contest.write(&format!("submissions/{kata}/sample.rs"), RIGHT);
    }
    load(&contest, LIST).exits(0);
    contest
        .run(&[
            "open",
            "k",
            "--opens",
            "2021-01-01",
            "--closes",
            "2999-01-01",
        ])
        .exits(0);
    submit(&contest, "90003", WRONG, "2021-02-03T00:00Z").exits(0);
    let first = |kata| {
        let row = &contest.run(&["rank", kata, "--json"]).exits(0).json()["rows"][0];
        json!([row["rank"], row["author"]])
    };
    assert_eq!(first("k"), json!([1, "João_d_Ávila"]));
    assert_eq!(first("past"), json!([1, "sample"]));
    assert_eq!(first("unset"), json!([null, "sample"]));
    contest.run(&["rank", "k"]).says("not on the class list");
    contest.run(&["rank", "--csv"]).exits(0).says("sample,1.0,");
    let moodle = || contest.run(&["rank", "--csv", "--for", "moodle"]);
    moodle().exits(0).says("Username,k\n");

    // A student's work in a withheld kata counts, and the others get no zero for it.
    contest.write("submissions/unset/Ana_Silva_1.rs", RIGHT);
    moodle()
        .says("Username,k,unset\n")
        .says("90001,,0.0,100.0\n")
        .says("90002,,0.0,\n");
}

#[test]
fn an_empty_folder_of_a_renamed_kata_stops_no_grades() {
    let contest = class("");
    contest.write("submissions/old/.gitkeep", "");
    for command in [&["rank", "--csv"][..], &["status"]] {
        contest.run(command).exits(0);
    }
    contest.write("submissions/old/Ana_Silva_1.rs", RIGHT);
    contest
        .run(&["rank", "--csv"])
        .exits(3)
        .says("no kata `old`");
}
