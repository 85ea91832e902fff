//! Who holds a key, in browsers that people share and that visit several contests.

use std::fs;
use std::time::{Duration, SystemTime};

use super::browser::Browser;
use super::http::Request;
use super::nothing_lost::{SEND, fill_in};
use super::server::{KEY, Server};
use crate::fixture::Contest;
use crate::intake::{RIGHT, WRONG, versions};

pub fn shown_key(browser: &Browser) -> String {
    browser
        .property("#kept", "textContent")
        .as_str()
        .unwrap()
        .to_owned()
}

/// Sends a newcomer's first entry, and gives the key that they are then shown.
fn enter(browser: &Browser, server: &Server, name: &str, source: &str) -> String {
    browser.go(server, "/katas/k");
    fill_in(browser, name, source);
    browser.follow(SEND);
    browser.sees("#verdict", "accepted");
    shown_key(browser)
}

fn forget(browser: &Browser) {
    browser.click("#copied");
    browser.follow("#forget");
}

#[test]
fn no_page_shows_a_key_before_it_is_bound() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let contest = Contest::doubling(1, "");
    let server = Server::start(&contest, &[]);
    browser.become_a_phone(320);
    let mut seen = String::new();
    for path in ["/", "/key", "/katas/k"] {
        browser.go(&server, path);
        seen += &browser.everything();
    }
    assert_eq!(browser.value("#key"), "");
    fill_in(&browser, "Ana?", RIGHT);
    browser.follow(SEND);
    seen += &browser.everything();

    // The last release showed the key of this cookie to whoever came before.
    let offered = contest.run(&["key", "nobody"]).out.trim().to_owned();
    fs::remove_dir_all(contest.path(".kata")).unwrap();
    browser.set_cookie("kata_offer", &offered);

    let key = enter(&browser, &server, "Bia", RIGHT);
    assert!(!seen.contains(&key) && key != offered);
    assert!(browser.right_edge("#kept") <= 320.0, "the key is cut off");
    server.enter("Bia", &key, WRONG).is(303);
}

#[test]
fn a_browser_without_cookies_is_not_given_a_key_that_it_would_lose() {
    let contest = Contest::doubling(1, "");
    let server = Server::start(&contest, &[]);
    let fields = [
        ("author", "Ana"),
        ("source", "// my work"),
        ("language", "rust"),
    ];
    let refused =
        server.send(Request::form("/katas/k/entries", &fields).header("accept", "text/html"));
    refused
        .is(422)
        .says("cookies")
        .says("// my work</textarea>");
    assert!(versions(&contest, "Ana").is_empty());
}

#[test]
fn having_the_last_persons_key_forgotten_keeps_the_next_ones_code_and_back_shows_none_of_the_last_ones()
 {
    let Some(browser) = Browser::start() else {
        return;
    };
    let contest = Contest::doubling(1, "");
    let server = Server::start(&contest, &[]);
    let (anas_code, bias_code) = (
        format!("{RIGHT}// a trick of hers\n"),
        format!("{RIGHT}// by Bia\n"),
    );
    let anas = enter(&browser, &server, "Ana", &anas_code);
    browser.type_in("#source", "// a trick that she never sent");
    browser.follow(".lead a");
    fill_in(&browser, "Bia", &bias_code);
    browser.follow(SEND);
    browser.follow("#who a");
    forget(&browser);
    browser.sees("#unsent", "has not been sent yet");
    assert_eq!(
        [browser.value("#author"), browser.value("#source")],
        ["Bia", &bias_code]
    );
    browser.follow(SEND);
    browser.sees("#verdict", "accepted");
    let bias = shown_key(&browser);
    assert_eq!(versions(&contest, "Bia"), [bias_code]);
    server.enter("Bia", &anas, WRONG).is(403);
    server.enter("Bia", &bias, WRONG).is(303);

    // Back leads through both refusals, the key's page, Bia's form, Ana's entry and Ana's form.
    for _ in 0..6 {
        browser.back();
        let page = browser.everything();
        assert!(
            browser.has("footer") && !page.contains("a trick") && !page.contains(&anas),
            "{page}"
        );
    }
    browser.back();
    assert!(!browser.has("footer"), "the history has more pages");
}

#[test]
fn two_people_share_a_browser_and_never_a_key() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let contest = Contest::doubling(1, "");
    let server = Server::start(&contest, &[]);
    let anas_code = format!("{RIGHT}// a trick of hers\n");
    let anas = enter(&browser, &server, "Ana", &anas_code);

    // Bia finds Ana's name in the form, and must say who she is.
    browser.go(&server, "/katas/k");
    fill_in(&browser, "Bia", WRONG);
    browser.follow(SEND);
    browser.sees("#who", "the key of Ana");
    browser.click("#another");
    browser.follow(SEND);
    browser.sees("h1", "Bia");
    browser.sees("#verdict", "accepted");
    let bias = shown_key(&browser);
    server.enter("Ana", &bias, WRONG).is(403);
    server.enter("Bia", &anas, RIGHT).is(403);
    assert_eq!(versions(&contest, "Ana"), [anas_code.as_str()]);
    for _ in 0..4 {
        browser.back();
        assert!(browser.has("footer") && !browser.everything().contains("a trick"));
    }

    // A key does not bind a second name by a slip.
    let slip = [
        ("author", "Anna"),
        ("key", &anas),
        ("source", RIGHT),
        ("language", "rust"),
    ];
    server
        .send(Request::form("/katas/k/entries", &slip).header("accept", "text/html"))
        .is(409)
        .never_says(&anas);

    // Ana comes back. Bia's key goes only once that is confirmed, and her refused code with it.
    browser.go(&server, "/katas/k");
    fill_in(&browser, "Bia", "// kata: expect a miracle");
    browser.follow(SEND);
    browser.go(&server, "/katas/k/entries/Ana");
    browser.type_in("#key", &anas);
    browser.click("#use");
    assert_eq!(browser.value("#key"), anas);
    browser.click("#replaces");
    browser.follow("#use");
    browser.sees("#verdict", "accepted");
    assert_eq!(browser.value("#source"), anas_code);

    browser.go(&server, "/key");
    browser.click("#forget");
    browser.reload();
    browser.sees("#kept", &anas);
    contest.run(&["key", "Ana"]).exits(0);
    browser.reload();
    browser.sees("#revoked", "no longer works");
    assert!(!browser.has("#kept"));
}

#[test]
fn a_browser_holds_a_key_for_each_contest_on_a_host_wherever_its_folder_goes() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let contests = [(); 2].map(|()| Contest::doubling(1, ""));
    let [first, second] = contests
        .each_ref()
        .map(|contest| Server::start(contest, &[]));
    let keys = [&first, &second].map(|server| enter(&browser, server, "Ana", RIGHT));
    assert_ne!(keys[0], keys[1]);
    for (server, key) in [&first, &second].into_iter().zip(&keys) {
        browser.go(server, "/key");
        assert_eq!(shown_key(&browser), *key);
    }
    forget(&browser);
    assert!(!browser.has("#kept") && !browser.has("#revoked"));

    drop(first);
    let moved = Contest::doubling(1, "");
    for folder in [".kata", "submissions"] {
        fs::rename(contests[0].path(folder), moved.path(folder)).unwrap();
    }
    browser.go(&Server::start(&moved, &[]), "/key");
    assert_eq!(shown_key(&browser), keys[0]);
}

#[test]
fn the_cookie_of_earlier_releases_works_until_it_is_forgotten() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let contest = Contest::doubling(1, "");
    let server = Server::start(&contest, &[]);
    server.enter("José Jr.", KEY, WRONG).is(303);
    browser.go(&server, "/");
    browser.set_cookie(
        "kata_key",
        &format!("Jos%C3%A9_Jr_.{}", KEY.replace(' ', "%20")),
    );
    browser.go(&server, "/katas/k");
    browser.retype("#source", RIGHT);
    browser.follow(SEND);
    assert_eq!(versions(&contest, "José_Jr_"), [WRONG, RIGHT]);
    browser.go(&server, "/key");
    forget(&browser);
    assert!(
        browser
            .cookies()
            .iter()
            .all(|cookie| !cookie["name"].as_str().unwrap().starts_with("kata_key"))
    );
}

#[test]
fn an_entrys_page_always_has_the_key_and_folds_it_away_once_it_is_old() {
    let contest = Contest::doubling(1, "");
    let server = Server::start(&contest, &[]);
    server.enter("Ana", KEY, RIGHT).is(303);
    let second_click = server.enter("Ana", KEY, RIGHT);
    server
        .follow(&second_click)
        .says(KEY)
        .never_says("folded-key");
    for record in fs::read_dir(contest.path(".kata/keys")).unwrap() {
        let record = fs::File::options()
            .write(true)
            .open(record.unwrap().path())
            .unwrap();
        record
            .set_modified(SystemTime::now() - Duration::from_secs(3600))
            .unwrap();
    }
    let page = server.follow(&second_click).body;
    let (before, folded) = page.split_once("<details id=\"folded-key\">").unwrap();
    assert!(!before.contains(KEY) && folded.split_once("</details>").unwrap().0.contains(KEY));
}

#[test]
fn a_forgotten_persons_refused_code_does_not_show_to_the_next() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let contest = Contest::doubling(1, "");
    let server = Server::start(&contest, &[]);
    let code = format!("{RIGHT}// a trick of hers\n");
    let refused = format!("// kata: expect a miracle\n{code}");
    for (author, typed, source, is_correction) in [
        ("Ana", "Ana?", Some(&code.repeat(2)), false),
        ("Bia", "Bia Lima", Some(&refused), true),
        ("Eva", "Rui", None, false),
    ] {
        enter(&browser, &server, author, &code);
        browser.retype("#author", typed);
        source.inspect(|source| browser.retype("#source", source));
        browser.follow(SEND);
        if is_correction {
            browser.click("#same");
            browser.follow(SEND);
        }
        assert!(browser.has("#unsent") && browser.everything().contains("a trick"));
        browser.go(&server, "/key");
        forget(&browser);
        browser.go(&server, "/katas/k");
        assert!(!browser.everything().contains("a trick"), "{typed}");
    }
}
