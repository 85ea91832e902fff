//! The two promises, held against the contests that releases stored: their files still open, and
//! commands still print for them what they printed then.

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::fixture::{Contest, copy_tree, has_language, repository};
use crate::serve::http::Request;
use crate::serve::server::Server;

fn stored(release: &str, path: &str) -> PathBuf {
    repository()
        .join("cli/tests/data/releases")
        .join(release)
        .join(path)
}

fn contest(release: &str) -> Option<Contest> {
    let contest = Contest::empty();
    copy_tree(&stored(release, "contest"), contest.root());
    has_language("python").then_some(contest)
}

/// Each file that the release stored under `path` must still be there, byte for byte.
fn assert_unchanged(release: &str, contest: &Contest, path: &Path) {
    let old = stored(release, "contest").join(path);
    if old.is_dir() {
        fs::read_dir(old).unwrap().for_each(|item| {
            assert_unchanged(release, contest, &path.join(item.unwrap().file_name()))
        });
    } else {
        assert!(
            fs::read(contest.root().join(path)).ok() == fs::read(old).ok(),
            "{} changed",
            path.display()
        );
    }
}

/// `new` may have more fields than `old`. Those named in `free` may hold another value of the same type.
fn assert_keeps(old: &Value, new: &Value, free: &[&str], place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, old) in old {
                let place = format!("{place}.{name}");
                let new = new.get(name).unwrap_or_else(|| panic!("{place} is gone"));
                if free.contains(&name.as_str()) {
                    assert!(
                        old.is_null() || discriminant(old) == discriminant(new),
                        "{place}: {old} became {new}"
                    );
                } else {
                    assert_keeps(old, new, free, &place);
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, free, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

/// Its rows as lists of cells, without the columns after the first `width`.
fn table(csv: &str, width: usize) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(csv.as_bytes());
    reader
        .records()
        .map(|row| row.unwrap().iter().take(width).map(str::to_owned).collect())
        .collect()
}

#[test]
fn commands_print_what_the_first_release_printed() {
    assert_prints_the_same("first");
}

#[test]
fn commands_print_what_the_second_release_printed() {
    assert_prints_the_same("second");
}

fn assert_prints_the_same(release: &str) {
    let Some(contest) = contest(release) else {
        return;
    };
    for item in fs::read_dir(stored(release, "printed")).unwrap() {
        let printed = fs::read_to_string(item.unwrap().path()).unwrap();
        let [command, status, old] = printed.splitn(3, '\n').collect::<Vec<_>>()[..] else {
            panic!("{printed}")
        };
        let arguments: Vec<&str> = command.split(' ').skip(1).collect();
        let ran = contest.run(&arguments);
        assert_eq!(
            format!("status {}", ran.code),
            status,
            "{command}\n{}\n{}",
            ran.out,
            ran.err
        );
        if arguments.contains(&"--json") {
            // A ranking's times are kept ones. Those of `kata judge` are measured now, on this machine.
            let free: &[&str] = if arguments[0] == "judge" {
                &["cpu_ms", "confinement", "message"]
            } else {
                &[]
            };
            assert_keeps(
                &serde_json::from_str(old).unwrap(),
                &ran.json(),
                free,
                command,
            );
        } else if arguments.contains(&"--csv") {
            let width = table(old, usize::MAX)[0].len();
            assert_eq!(table(&ran.out, width), table(old, width), "{command}");
            assert_eq!(
                ran.out.chars().next(),
                old.chars().next(),
                "{command} gained a byte-order mark"
            );
        } else if arguments.contains(&"--list") {
            assert_eq!(ran.out, old, "{command}");
        }
    }
    for folder in ["katas", "submissions", ".kata", "dojos"] {
        assert_unchanged(release, &contest, Path::new(folder));
    }
}

/// Kept timings are found by a hash of the cases' wire bytes, and the kata `types` has a value of
/// every type. If this fails, a change to those bytes would time every published podium anew.
#[test]
fn the_hash_that_finds_kept_timings_is_the_same() {
    let Some(contest) = contest("first") else {
        return;
    };
    for kata in ["longest", "sum", "types"] {
        let conditions = || {
            let timings: Value =
                serde_json::from_str(&contest.read(&format!("submissions/{kata}/_timing.json")))
                    .unwrap();
            timings["measurements"][0]["conditions"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        let old = conditions();
        contest.run(&["rank", kata]).exits(0);
        assert_eq!(conditions(), old, "{kata}");
    }
}

/// Each file that the release published must be written anew.
fn publish_again(contest: &Contest) {
    let list: Value = serde_json::from_str(&contest.read("site/.kata-publish.json")).unwrap();
    let files: Vec<_> = list["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| format!("site/{}", file.as_str().unwrap()))
        .collect();
    for file in &files {
        contest.write(file, "outdated");
    }
    contest.run(&["publish", "site"]).exits(0);
    files
        .iter()
        .for_each(|file| assert_ne!(contest.read(file), "outdated", "{file}"));
}

#[test]
fn a_published_folder_is_published_to_again_with_the_same_times_and_the_dojo() {
    let Some(contest) = contest("first") else {
        return;
    };
    publish_again(&contest);
    let results = contest.read("site/katas/longest.md");
    assert!(
        results.contains("0.07 ms") && results.contains("0.20 ms"),
        "{results}"
    );

    contest.run(&["dojo", "report"]).exits(0);
    for post in [
        "site/dojo/2026-12-26-sum.md",
        "dojos/2026-12-26-sum/report.md",
    ]
    .map(|file| contest.read(file))
    {
        for part in [
            "Ana",
            "Bia",
            "print(sum(map(int",
            "Small steps",
            "A late start",
            "Pizza",
        ] {
            assert!(post.contains(part), "no {part:?} in\n{post}");
        }
    }
}

#[test]
fn a_key_still_opens_its_name_and_the_history_grows() {
    let Some(contest) = contest("first") else {
        return;
    };
    contest.run(&["open", "sum", "--practice"]).exits(0);
    let server = Server::start(&contest, &[]);
    let key = fs::read_to_string(stored("first", "key-of-split.txt")).unwrap();
    let send = |key: &str| {
        let fields = [
            ("author", "split"),
            ("key", key),
            ("file:three.py", "print(3)\n"),
        ];
        server.send(Request::form("/katas/sum/entries", &fields))
    };
    send("another key, long enough").is(403);
    let sent = send(key.trim());
    assert_eq!(sent.is(303).header("location"), "/katas/sum/entries/split");
    server.judged(&sent).says("wrong answer");
    for route in ["/", "/key", "/katas/longest", "/katas/sum/stubs/python"] {
        server.get(route).is(200);
    }
    assert_eq!(
        fs::read_dir(contest.path("submissions/sum/_history/split"))
            .unwrap()
            .count(),
        2
    );
    assert_unchanged("first", &contest, Path::new("submissions/sum/_history"));
}

#[test]
fn kept_times_and_curves_are_published_again_with_names_and_points() {
    let Some(contest) = contest("second") else {
        return;
    };
    publish_again(&contest);
    assert_unchanged("second", &contest, Path::new("submissions"));
    let twice = contest.read("site/katas/twice.md");
    for part in [
        "Ordenação Jr",
        "Plain List",
        "0.25 ms",
        "8.75 ms",
        "twice.growth.svg",
    ] {
        assert!(twice.contains(part), "no {part:?} in\n{twice}");
    }
    assert!(
        contest
            .read("site/katas/twice.growth.svg")
            .contains("quadratic (2.0)")
    );
    let tally = contest.read("site/katas/tally.md");
    assert!(
        tally.contains("Uma Vez") && tally.contains("0.45 ms"),
        "{tally}"
    );
}

#[test]
fn a_dojo_on_a_test_command_is_written_up_from_its_log() {
    let Some(contest) = contest("second") else {
        return;
    };
    contest.run(&["dojo", "report"]).exits(0);
    let post = contest.read("dojos/2027-01-02-Word_wrap/report.md");
    for part in [
        "Word wrap",
        "Ana",
        "Bia",
        "text.replace(",
        "assert wrap(",
        "Our own tool",
        "A slow start",
        "Soup",
    ] {
        assert!(post.contains(part), "no {part:?} in\n{post}");
    }
    assert_unchanged("second", &contest, Path::new("dojos"));
}

#[test]
fn a_key_from_the_form_still_opens_its_name_on_an_imported_kata() {
    let Some(contest) = contest("second") else {
        return;
    };
    let server = Server::start(&contest, &[]);
    let key = fs::read_to_string(stored("second", "key-of-Round_Down.txt")).unwrap();
    let key = key.trim();

    // The author may never have copied the key, and then has it only in the release's cookie.
    let entry = "/katas/halves/entries/Round_Down";
    server.get(entry).is(403);
    server
        .send(Request::get(entry).header("Cookie", &format!("kata_key=Round_Down.{key}")))
        .is(200)
        .says("Round Down");

    let send = |key: &str| {
        let fields = [
            ("author", "Round Down"),
            ("key", key),
            ("file:rest.py", "print(int(input()) - 1, 1)\n"),
        ];
        server.send(Request::form("/katas/halves/entries", &fields))
    };
    send("another key, long enough").is(403);
    let sent = send(key);
    assert_eq!(sent.is(303).header("location"), entry);
    server.judged(&sent).says("accepted");
    assert_eq!(
        fs::read_dir(contest.path("submissions/halves/_history/Round_Down"))
            .unwrap()
            .count(),
        2
    );
    assert_unchanged("second", &contest, Path::new("submissions/halves/_history"));
}
