use super::*;
use crate::intake::{RIGHT, WRONG, listed, versions, window};
use crate::serve::http::{Request, Response};
use crate::serve::server::{KEY, Server};

/// The path of each person's link, in the order of the list.
pub fn links(contest: &Contest) -> Vec<String> {
    let made = contest.run(&["key", "--all"]);
    let path = |line: &str| {
        let rest = &line[line.find("/key/link/").unwrap()..];
        rest.split(',').next().unwrap().to_owned()
    };
    made.exits(0).out.lines().skip(1).map(path).collect()
}

fn send(server: &Server, cookie: &str, author: &str, source: &str) -> Response {
    let fields = [("author", author), ("file:a.rs", source)];
    server.send(Request::form("/katas/k/entries", &fields).header("cookie", cookie))
}

#[test]
fn a_link_signs_its_person_in_and_nobody_claims_a_classmates_name() {
    let contest = class(&window(-1, 1, 1));
    let server = Server::start(&contest, &[]);
    let stranger = server.enter("Nobody", KEY, RIGHT);
    assert_eq!(
        server.enter("João d'Ávila", KEY, RIGHT).is(403).body,
        stranger.is(403).body
    );

    let links = links(&contest);
    let signed = server.get(&links[1]);
    server
        .follow(&signed)
        .is(200)
        .says("Signed in as Ana Silva");
    let sent = send(&server, signed.cookie(), "Ana Silva", RIGHT);
    assert_eq!(
        sent.is(303).header("location"),
        "/katas/k/entries/Ana_Silva_2"
    );
    let first_key = links[0].rsplit('/').next().unwrap();
    server.enter("Ana Silva", first_key, WRONG).is(303);
    assert_eq!(versions(&contest, "Ana_Silva_1"), [WRONG]);
    assert_eq!(versions(&contest, "Ana_Silva_2"), [RIGHT]);

    for name in [
        "Nobody",
        "João d'Ávila",
        "joao@example.py",
        "Ana_Silva_2",
        "x@example.org",
    ] {
        assert_eq!(
            server.enter(name, first_key, RIGHT).is(403).body,
            stranger.body
        );
        let typed = Request::form("/key", &[("author", name), ("key", KEY)]);
        assert_eq!(server.send(typed).is(403).body, stranger.body);
    }
    assert_eq!(
        send(&server, signed.cookie(), "Ana_Silva_1", RIGHT)
            .is(403)
            .body,
        stranger.body
    );

    let other = server.send(Request::get(&links[2]).header("cookie", signed.cookie()));
    other.is(409).says("Confirm below");
    contest.run(&["key", "90002"]).exits(0);
    server.get(&links[1]).is(403).says("replaced");
    load(&contest, "Name,Email\nBia,bia@example.org\n").exits(0);
    server
        .enter("Ana Silva", first_key, RIGHT)
        .is(409)
        .says("not on the class list");
}

#[test]
fn no_route_changes_with_what_a_classmate_does() {
    let contest = class(&window(-100, -2, -1));
    let earlier = (jiff::Timestamp::now() - jiff::SignedDuration::from_hours(50)).to_string();
    submit(&contest, "90001", RIGHT, &earlier).exits(0);
    let (links, server) = (links(&contest), Server::start(&contest, &[]));
    let signed = server.get(&links[0]);
    let version = &listed(&contest, "submissions/k/_history/Ana_Silva_1")[0];
    let version = version.strip_suffix(".rs").unwrap();
    let paths = [
        "/".to_owned(),
        "/key".to_owned(),
        "/katas/k".to_owned(),
        "/katas/k/results".to_owned(),
        "/katas/k/stubs/rust".to_owned(),
        "/katas/k/entries".to_owned(),
        "/katas/k/entries/Ana_Silva_1".to_owned(),
        format!("/katas/k/entries/Ana_Silva_1/versions/{version}"),
        "/katas/k/entries/Ana_Silva_2".to_owned(),
        format!("/katas/k/entries/Ana_Silva_2/versions/{version}"),
    ];
    let seen = || {
        let mut answers = Vec::new();
        for cookie in ["", signed.cookie()] {
            for path in &paths {
                answers.push(crate::fixture::wait_for("a verdict", || {
                    Some(server.send(Request::get(path).header("cookie", cookie)))
                        .filter(|page| page.header("refresh").is_empty())
                }));
            }
            answers.push(send(&server, cookie, "Ana_Silva_2", RIGHT));
        }
        answers
            .into_iter()
            .map(|answer| (answer.status, answer.body))
            .collect::<Vec<_>>()
    };
    // The first visit has the entry judged, and its verdict then shows on other pages too.
    seen();
    let before = seen();
    assert!(before.iter().any(|(_, body)| body.contains("Cases passed")));
    submit(&contest, "90002", WRONG, &earlier).exits(0);
    contest
        .run(&["extend", "k", "90002", "--closes", "2999-01-01"])
        .exits(0);
    assert_eq!(seen(), before);
    server.get("/katas/k/results").is(403).says("private");

    let extended = server.get(&links[1]);
    let page = server.send(Request::get("/katas/k").header("cookie", extended.cookie()));
    page.says("2999").says("Send your entry");
    send(&server, extended.cookie(), "", RIGHT).is(303);
    send(&server, signed.cookie(), "", RIGHT).is(409);
}

#[test]
fn the_form_says_what_late_work_costs_and_results_wait_for_it() {
    let settings = format!(
        "{}late_days = 3\nlate_penalty = 12.5\n",
        window(-100, -30, -1)
    );
    let contest = Contest::doubling(1, &settings);
    let server = Server::start(&contest, &[]);
    let cost = "2 days late, which costs 25% of the score earned";
    server
        .get("/katas/k")
        .says(cost)
        .says("Late work is taken until");
    server.judged(&server.enter("ana", KEY, RIGHT)).says(cost);
    server.get("/katas/k/results").is(403);
}

#[test]
fn without_a_list_a_private_katas_refusals_do_not_say_who_has_entered() {
    let contest = Contest::doubling(1, &format!("{}private = true\n", window(-1, 1, 1)));
    contest
        .write("submissions/k/ana.rs", RIGHT)
        .run(&["key", "bia"])
        .exits(0);
    let server = Server::start(&contest, &[]);
    let refusal = server.enter("ana", KEY, RIGHT);
    assert_eq!(
        server.enter("bia", KEY, RIGHT).is(403).body,
        refusal.is(403).body
    );
    for name in ["bia", "nobody"] {
        let typed = Request::form("/key", &[("author", name), ("key", KEY)]);
        assert_eq!(server.send(typed).body, refusal.body);
    }
}

#[test]
fn a_private_kata_is_in_no_published_file_and_its_old_pages_go() {
    let contest = Contest::doubling(1, FEBRUARY);
    contest.write("katas/open/kata.toml", contest.read("katas/k/kata.toml"));
    contest.write("submissions/k/Ana_Silva_1.rs", RIGHT);
    contest.write("submissions/open/bia.rs", RIGHT);
    let publish =
        |more: &[&str]| contest.run(&[&["publish", "site", "--despite-check"], more].concat());
    let names_anyone = |name: &str| {
        let files = walkdir::WalkDir::new(contest.path("site"))
            .into_iter()
            .flatten();
        files
            .filter_map(|file| std::fs::read_to_string(file.path()).ok())
            .any(|text| text.contains(name))
    };
    publish(&[]).exits(0);
    assert!(names_anyone("Silva"));
    contest.run(&["open", "open", "--public"]).exits(0);
    load(&contest, LIST).exits(0);
    publish(&["k"]).exits(2).says("is private");
    publish(&["--preview"]).exits(0).says("`k` is private");
    assert!(!names_anyone("Silva") && names_anyone("bia"));
    contest.run(&["open", "open", "--private"]).exits(0);
    publish(&[]).exits(2);
    assert!(!names_anyone("bia"));
}

#[test]
fn a_kata_with_private_entries_cannot_be_made_public() {
    // A contest, and a practice kata.
    for settings in [FEBRUARY, ""] {
        let contest = class(settings);
        submit(&contest, "90001", RIGHT, "2020-02-03").exits(0);
        let before = contest.read("katas/k/kata.toml");
        contest
            .run(&["open", "k", "--public"])
            .exits(2)
            .says("nothing of them is published");
        contest
            .run(&["open", "k", "--round", "final", "--opens", "now"])
            .exits(2)
            .says("nothing of them is published");
        assert_eq!(contest.read("katas/k/kata.toml"), before);
        contest
            .run(&["publish", "site", "k"])
            .exits(2)
            .never_says("--public");
    }
}

#[test]
fn a_copy_without_the_class_list_stays_private_and_says_what_to_copy() {
    let contest = class("practice = true\n");
    // A class from before the mark gets it with its next entry.
    std::fs::remove_file(contest.path("submissions/_class.txt")).unwrap();
    contest.write("a.rs", crate::intake::RIGHT);
    contest.run(&["submit", "k", "90003", "a.rs"]).exits(0);
    assert!(!contest.read("submissions/_class.txt").contains("João"));
    for ignored in ["private", ".kata"] {
        std::fs::remove_dir_all(contest.path(ignored)).unwrap();
    }
    contest.run(&["publish", "site"]).exits(2).says("private");
    assert!(!contest.path("site/index.html").exists());
    for command in [
        &["submit", "k", "Stranger", "a.rs"][..],
        &["rank", "k"],
        &["roster"],
        &["serve", "--listen", "127.0.0.1:0"],
    ] {
        contest
            .run(command)
            .says("its list is missing")
            .says("copy private/");
    }
    assert!(!contest.path("submissions/k/Stranger.rs").exists());
    contest.run(&["judge", "k"]).exits(0);
    load(&contest, LIST).exits(0);
    contest.run(&["rank", "k"]).exits(0).says("1  João");
}
