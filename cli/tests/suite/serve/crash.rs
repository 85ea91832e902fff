//! Nothing that was acknowledged is lost to a SIGKILL.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Barrier, Mutex};
use std::thread;

use super::http::Request;
use super::server::{KEY, Server};
use crate::fixture::{Contest, has_language, wait_for};
use crate::intake::{PYTHON, RIGHT, WRONG, listed, versions};

const AUTHORS: usize = 200;

/// An author's two versions. The second changes language, so that a file must go as another comes.
fn sources(author: &str) -> [(&'static str, String); 2] {
    let filler = format!(" {author}").repeat(500);
    [
        ("a.rs", format!("{RIGHT}//{filler}\n")),
        ("a.py", format!("{PYTHON}#{filler}\n")),
    ]
}

#[test]
fn two_hundred_authors_lose_nothing_while_the_server_is_killed_and_restarted() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(1, "");
    let authors: Vec<String> = (0..AUTHORS).map(|n| format!("author{n:03}")).collect();
    let mut server = Server::start(&contest, &[]);
    let (address, acknowledged, start) = (
        Mutex::new(server.address),
        AtomicUsize::new(0),
        Barrier::new(AUTHORS),
    );
    let cut_off = AtomicUsize::new(0);

    thread::scope(|scope| {
        for author in &authors {
            scope.spawn(|| {
                start.wait();
                for (file, source) in sources(author) {
                    let request =
                        Request::entry(author, &format!("{KEY} {}", *author), file, &source);
                    let answer = wait_for("an answer", || {
                        let address = *address.lock().unwrap();
                        request
                            .send(address)
                            .inspect_err(|_| _ = cut_off.fetch_add(1, Ordering::Relaxed))
                            .ok()
                    });
                    answer.is(303);
                    acknowledged.fetch_add(1, Ordering::Relaxed);
                }
            });
        }
        for mark in [20, 120, 220, 300] {
            wait_for("entries", || {
                (acknowledged.load(Ordering::Relaxed) >= mark).then_some(())
            });
            // Held, so that nobody knocks at a port that is no longer the server's.
            let mut address = address.lock().unwrap();
            server.kill();
            let mut files = listed(&contest, "submissions/k");
            files.retain(|file| !file.starts_with('.'));
            assert!(
                files
                    .windows(2)
                    .all(|pair| pair[0].split('.').next() != pair[1].split('.').next()),
                "{files:?}"
            );
            server = Server::start(&contest, &[]);
            *address = server.address;
        }
    });
    server.kill();

    assert!(
        cut_off.into_inner() > 0,
        "no kill came while an entry was under way"
    );
    let files = authors.iter().map(|author| format!("{author}.py"));
    assert_eq!(
        listed(&contest, "submissions/k"),
        ["_history".to_owned()]
            .into_iter()
            .chain(files)
            .collect::<Vec<_>>()
    );
    for author in &authors {
        let sent = sources(author).map(|(_, source)| source);
        // A version that was kept but not acknowledged was sent again.
        let mut kept = versions(&contest, author);
        kept.dedup();
        assert_eq!(kept, sent);
        assert_eq!(contest.read(&format!("submissions/k/{author}.py")), sent[1]);
    }
}

#[test]
fn a_restart_mends_the_entry_and_judges_it_unasked() {
    let contest = Contest::doubling(2, "");
    let sent = Server::start(&contest, &[]).enter("ana", KEY, WRONG);
    let version = listed(&contest, "submissions/k/_history/ana").remove(0);
    let note = serde_json::json!({ "format": 1, "kata": "k", "author": "ana", "version": version.trim_end_matches(".rs") });
    std::fs::remove_file(
        contest
            .write(".kata/pending/ana.json", note.to_string())
            .path("submissions/k/ana.rs"),
    )
    .unwrap();

    let server = Server::start(&contest, &[]);
    assert_eq!(contest.read("submissions/k/ana.rs"), WRONG);
    wait_for("the judge", || {
        server
            .log()
            .contains("judged k::ana: wrong-answer 1/2")
            .then_some(())
    });
    server.follow(&sent).is(200).says("wrong answer");
}
