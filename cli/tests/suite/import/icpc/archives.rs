use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const FILES: [(&str, &str); 5] = [
    ("problem.yaml", "name: Zipped\n"),
    (".timelimit", "1"),
    ("data/sample/1.in", "1\n"),
    ("data/sample/1.ans", "2\n"),
    ("data/secret/same.ans", "2\n"),
];
const LINK: (&str, &str) = ("data/secret/same.in", "-> ../sample/1.in");

/// A package under `top`, and `more`. A content that starts with `-> ` makes a link.
fn zipped(top: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, options) = (
        ZipWriter::new(Cursor::new(Vec::new())),
        SimpleFileOptions::default(),
    );
    let own = FILES
        .iter()
        .chain([&LINK])
        .map(|&(name, content)| (format!("{top}{name}"), content));
    for (name, content) in own.chain(
        more.iter()
            .map(|&(name, content)| (name.to_owned(), content)),
    ) {
        if let Some(target) = content.strip_prefix("-> ") {
            zip.add_symlink(name, target, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
fn assert_refused(zip: &[u8], message: &str) {
    let contest = Contest::empty();
    contest
        .write("p.zip", zip)
        .run(&["import", "icpc", "p.zip"])
        .exits(2)
        .says(message);
    assert_eq!(listed(&contest, ""), ["katas", "p.zip"]);
    assert_eq!(listed(&contest, "katas"), [""; 0]);
}

#[test]
fn a_zip_imports_with_its_links_with_or_without_a_folder() {
    let contest = Contest::empty();
    contest.write(
        "set/flat.kpp",
        zipped("", &[("data/secret/again", "-> ../sample")]),
    );
    contest.write(
        "set/nested.zip",
        zipped("inner/", &[("__MACOSX/inner/._problem.yaml", "")]),
    );
    contest
        .run(&["import", "icpc", "set"])
        .exits(0)
        .says("imported 2 of 2 packages");
    assert_eq!(
        case_names(&load(&contest, "flat")),
        ["examples::1", "secret::same", "again::1"]
    );
    assert_eq!(load(&contest, "nested").title, "Zipped");
    assert_eq!(
        contest.read("katas/nested/private/cases/01-secret/same.in"),
        "1\n"
    );
}

#[test]
fn a_zip_that_reaches_outside_its_folder_is_refused() {
    for name in ["../x", "p/../../x", "/x", "..\\x", "C:\\x"] {
        assert_refused(
            &zipped("p/", &[(name, "")]),
            "reaches outside the zip's folder",
        );
    }
    for links in [
        &[("p/data/x", "-> ../../x")][..],
        &[("p/unread", "-> /x")],
        &[("beside", "-> ../x")],
        &[("p/data/top", "-> .."), ("p/data/x", "-> top/../x")],
    ] {
        assert_refused(&zipped("p/", links), "leads outside the package");
    }
    assert_refused(
        &zipped("", &[("data/a", "-> b"), ("data/b", "-> a")]),
        "leads in a circle",
    );
}

#[test]
fn a_zip_that_unpacks_to_too_much_is_refused() {
    // The last file's size, as the zip's directory states it.
    let claiming = |size: u32| {
        let mut zip = zipped("", &[("data/secret/long.in", &"0".repeat(100_000))]);
        let entry = zip
            .windows(4)
            .rposition(|bytes| bytes == b"PK\x01\x02")
            .unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    assert_refused(&claiming(3 << 30), "over the limit of 2 GiB");
    assert_refused(&claiming(10), "cannot unpack this zip");
    assert_refused(
        &zipped("", &[("data/secret/itself", "-> .")]),
        "leads in a circle",
    );
    assert_refused(
        &zipped("a/", &[("b/problem.yaml", "")]),
        "must hold one package, and this one has 2",
    );
    assert_refused(
        &zipped("contest/a/", &[]),
        "no package at the top of this zip",
    );
    assert_refused(b"no zip", "cannot unpack this zip");
}
