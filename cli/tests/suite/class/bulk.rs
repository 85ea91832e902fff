use std::io::{Cursor, Write};
use std::process::Command;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::*;
use crate::fixture::has_program;
use crate::intake::{RIGHT, WRONG, listed};

/// Takes a zip that was packed on this day of February 2020.
fn take(contest: &Contest, day: u8, files: &[(&str, &str)], flags: &[&str]) -> Ran {
    let packed = DateTime::from_date_and_time(2020, 2, day, 12, 0, 0).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(
            *name,
            SimpleFileOptions::default().last_modified_time(packed),
        )
        .unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    contest.write("all.zip", zip.finish().unwrap().into_inner());
    Ran::of(
        contest
            .command(&[&["submit", "k", "--from", "all.zip"], flags].concat())
            .env("TZ", "UTC"),
    )
}

fn stamps(contest: &Contest, id: &str) -> Vec<String> {
    let mut names = listed(contest, &format!("submissions/k/_history/{id}"));
    names.retain(|name| !name.starts_with('_'));
    names
}

fn versions(contest: &Contest, id: &str) -> Vec<String> {
    let read = |name| contest.read(&format!("submissions/k/_history/{id}/{name}"));
    stamps(contest, id).into_iter().map(read).collect()
}

const MOODLE: [(&str, &str); 6] = [
    ("Ana Silva_11_assignsubmission_file/a.rs", RIGHT),
    ("Ana Silva_12_assignsubmission_file_/a.rs", WRONG),
    ("João dÁvila_13_assignsubmission_file_main.rs", RIGHT),
    ("João dÁvila_13_assignsubmission_file_notes.pdf", ""),
    ("Rui Lima_14_assignsubmission_file/a.rs", RIGHT),
    ("__MACOSX/._a.rs", ""),
];

#[test]
fn moodles_download_is_placed_and_timed_by_its_worksheet() {
    let contest = class(&format!("{FEBRUARY}late_days = 3\nlate_penalty = 10\n"));
    take(&contest, 10, &MOODLE, &[])
        .exits(1)
        .says("may be from Ana_Silva_1 (ana@example.org) or Ana_Silva_2")
        .says("downloaded after the deadline")
        .says("0 taken, 0 unchanged, 5 files not placed");
    contest.write(
        "sheet.csv",
        "Identifier,\"Full name\",\"Email address\",\"Last modified (submission)\"\n\
         \"Participant 11\",\"Ana Silva\",silva@example.org,\"Monday, 3 February 2020, 2:15 PM\"\n\
         \"Participant 12\",\"Ana Silva\",ana@example.org,\"Sunday, 9 February 2020, 12:05 AM\"\n\
         \"Participant 13\",\"João d'Ávila\",joao@example.py,\"terça-feira, 4 fev. 2020, 09:00\"\n\
         \"Participant 15\",\"Bia Reis\",bia@example.org,-\n",
    );
    let again = || take(&contest, 10, &MOODLE, &["--worksheet", "sheet.csv"]);
    again()
        .exits(1)
        .says("by Moodle's worksheet")
        .says("2 days late, which costs 20%")
        .says("notes.pdf")
        .says("not placed: Rui Lima_14_assignsubmission_file/a.rs");
    again().says("0 taken, 3 unchanged, 1 file not placed");
    assert_eq!(versions(&contest, "Ana_Silva_2"), [RIGHT]);
    assert_eq!(stamps(&contest, "Ana_Silva_2"), ["20200203T141500.000Z.rs"]);
    assert_eq!(stamps(&contest, "Ana_Silva_1"), ["20200209T000500.000Z.rs"]);
    assert_eq!(
        stamps(&contest, "João_d_Ávila"),
        ["20200204T090000.000Z.rs"]
    );
}

#[test]
fn canvass_download_is_placed_by_its_numbers_and_only_marked_work_is_late() {
    let contest = class(&format!("{FEBRUARY}late_days = 3\n"));
    let gradebook = "Student,ID,SIS User ID,SIS Login ID,Section\n\"Silva, Ana\",32.0,90002.0,as2,A\n\
        \"Silva, Ana\",31,90001,as1,A\n\"d'Ávila, João\",33,90003,jd,A\n";
    load(&contest, gradebook)
        .exits(0)
        .says("0 added, 0 dropped");
    let files = [
        ("silvaana_31_501_a_1_2.rs", RIGHT),
        ("silvaana_LATE_32_502_a-1.rs", WRONG),
        ("dávilajoão_33_text.html", ""),
        ("studenttest_99_503_a.rs", RIGHT),
    ];
    take(&contest, 10, &files, &[])
        .exits(1)
        .says("Canvas does not mark it late")
        .says("does not say by how much")
        .says("left out studenttest_99_503_a.rs: it is from Canvas's test student")
        .says("not placed: dávilajoão_33_text.html");
    take(&contest, 10, &files, &["--sent", "2020-02-09"]).says("1 taken, 1 unchanged");
    assert_eq!(stamps(&contest, "Ana_Silva_1"), ["20200207T235959.000Z.rs"]);
    assert_eq!(stamps(&contest, "Ana_Silva_2"), ["20200209T000000.000Z.rs"]);
}

#[test]
fn without_a_list_namesakes_are_left_out_and_an_old_download_undoes_nothing() {
    let contest = Contest::doubling(1, FEBRUARY);
    take(&contest, 3, &MOODLE, &[])
        .exits(1)
        .says("two people would go to `Ana_Silva`")
        .says("2 taken");
    assert!(versions(&contest, "Ana_Silva").is_empty());
    for (day, source) in [(4, WRONG), (3, RIGHT), (5, RIGHT), (4, WRONG)] {
        take(&contest, day, &[("week/Rui Lima/a.rs", source)], &[]).exits(0);
    }
    assert_eq!(versions(&contest, "Rui_Lima"), [RIGHT, WRONG]);
}

#[test]
fn a_clone_is_timed_by_its_commit_and_a_doubtful_folder_is_named() {
    if !has_program("git") {
        return;
    }
    let contest = Contest::doubling(1, FEBRUARY);
    load(&contest, "Name,GitHub\nAna Silva,ana-s\nBia Reis,bia\n").exits(0);
    contest
        .write("clones/week1-ana-s/src/lib.rs", RIGHT)
        .write("clones/week1-ana-s/tests/main.rs", WRONG)
        .write("clones/Bia Reis/one.rs", RIGHT)
        .write("clones/Bia Reis/two.rs", RIGHT);
    for command in [
        "init",
        "add .",
        "-c user.name=a -c user.email=a@example.org commit -m a",
    ] {
        let mut git = Command::new("git");
        git.args(command.split(' '))
            .current_dir(contest.path("clones/week1-ana-s"));
        Ran::of(git.env("GIT_COMMITTER_DATE", "2020-02-05T10:00:00Z")).exits(0);
    }
    contest
        .run(&["submit", "k", "--from", "clones"])
        .exits(1)
        .says("by its last git commit")
        .says("not placed: Bia Reis/one.rs, Bia Reis/two.rs");
    assert_eq!(stamps(&contest, "Ana_Silva"), ["20200205T100000.000Z.rs"]);
    assert_eq!(contest.read("submissions/k/Ana_Silva/src/lib.rs"), RIGHT);
}

#[test]
fn what_a_build_has_left_is_not_taken_for_the_entry() {
    let contest = Contest::doubling(1, FEBRUARY);
    let files = [
        ("for-ana/ana/double.rs", RIGHT),
        ("for-ana/ana/build/main.rs", WRONG),
        ("for-ana/#1/double.rs", RIGHT),
    ];
    take(&contest, 3, &files, &[]).says("#1/double.rs");
    assert_eq!(versions(&contest, "ana"), [RIGHT]);
}

#[test]
fn files_that_were_sent_to_canvas_again_get_their_names_back() {
    let contest = Contest::doubling(1, FEBRUARY);
    let files = [
        ("ana_31_501_lib-2.rs", "mod parts;\npub use parts::*;"),
        ("ana_31_502_parts-1.rs", RIGHT),
        ("bia_32_503_lib.rs", "include!(\"part-1.rs\");\nmod a;"),
        ("bia_32_504_part-1.rs", RIGHT),
        ("bia_32_505_a-1.rs", ""),
    ];
    take(&contest, 3, &files, &[]).exits(0);
    assert_eq!(
        listed(&contest, "submissions/k/ana"),
        ["lib.rs", "parts.rs"]
    );
    assert_eq!(
        listed(&contest, "submissions/k/bia"),
        ["a.rs", "lib.rs", "part-1.rs"]
    );
}

#[test]
fn nobody_gets_the_work_of_a_namesake_outside_the_class_or_of_a_number_that_is_not_moodles() {
    let contest = Contest::doubling(1, FEBRUARY);
    let list = "Identifier,Name,Email\n14,Ana Silva,ana@example.org\n";
    load(&contest, list).exits(0);
    take(&contest, 3, &[MOODLE[4]], &[]).says("0 taken");
    contest.write(
        "sheet.csv",
        "Identifier,Full name,Email address\n\
         Participant 11,Ana Silva,ana@example.org\n\
         Participant 12,Ana Silva,other@example.org\n",
    );
    let take = |file| take(&contest, 3, &[file], &["--worksheet", "sheet.csv"]);
    take(MOODLE[1]).exits(1).says("0 taken");
    take(MOODLE[0]).exits(0);
    assert_eq!(versions(&contest, "Ana_Silva"), [RIGHT]);
}

#[test]
fn a_file_whose_name_leads_out_of_the_zip_is_named_and_not_taken() {
    let contest = Contest::doubling(1, FEBRUARY);
    take(
        &contest,
        3,
        &[("ana/../a.rs", RIGHT), ("bia/a.rs", RIGHT)],
        &[],
    )
    .says("leads out of the zip")
    .says("1 taken");
}

#[test]
fn a_download_gives_the_entry_that_kata_submit_makes_of_the_same_files() {
    let helper = "pub fn twice(n: i64) -> i64 { 2 * n }";
    let main = "mod k;\npub fn double(n: i64) -> i64 { k::twice(n) }";
    for files in [
        [("main.rs", main), ("k.rs", helper)],
        [("lib.rs", main), ("k/mod.rs", helper)],
        [("answer.rs", RIGHT), ("unused.rs", helper)],
    ] {
        let contest = Contest::doubling(1, FEBRUARY);
        for (name, source) in files {
            contest.write(&format!("own/{name}"), source);
        }
        for (id, start) in [
            ("ana", "ana/"),
            ("bia", "bia_1_assignsubmission_file/"),
            ("rui", "rui_31_501_"),
        ] {
            // Canvas takes no folders.
            if id == "rui" && files[1].0.contains('/') {
                continue;
            }
            contest
                .run(&["submit", "k", id, "own", "--sent", "2020-02-02"])
                .exits(0);
            let names = files.map(|(name, _)| format!("{start}{name}"));
            let download = [(&*names[0], files[0].1), (&*names[1], files[1].1)];
            take(&contest, 3, &download, &[])
                .exits(0)
                .says("0 taken, 1 unchanged")
                .never_says("left out");
        }
    }
}

#[test]
fn of_a_terms_work_only_this_katas_part_is_taken() {
    let contest = Contest::doubling(1, FEBRUARY);
    contest.write("katas/other/kata.toml", contest.read("katas/k/kata.toml"));
    let uses_other = format!("mod other;\n{RIGHT}");
    let files = [
        ("ana/k/a.rs", RIGHT),
        ("ana/other/main.rs", WRONG),
        ("bia/k.rs", RIGHT),
        ("bia/other.rs", WRONG),
        ("lia/k.rs", &uses_other),
        ("lia/other.rs", ""),
        ("rui/katas/k/kata.toml", ""),
        ("rui/tests/grade.rs", WRONG),
        ("rui/submissions/k/rui.rs", RIGHT),
        ("rui/submissions/other/rui.rs", WRONG),
    ];
    take(&contest, 3, &files, &[]).exits(0);
    for id in ["ana", "bia", "rui"] {
        assert_eq!(versions(&contest, id), [RIGHT]);
    }
    assert_eq!(listed(&contest, "submissions/k/lia"), ["k.rs", "other.rs"]);
}

#[test]
fn the_time_of_a_download_displaces_no_work_whose_time_is_known() {
    let contest = class(FEBRUARY);
    let download = |day, source| {
        take(
            &contest,
            day,
            &[("90001/a.rs", source), ("90002/a.rs", RIGHT)],
            &[],
        )
    };
    download(2, WRONG).exits(0);
    submit(&contest, "90001", RIGHT, "2020-02-04").exits(0);
    download(6, WRONG).exits(0).says("0 taken, 2 unchanged");
    download(6, "pub fn double(n: i64) -> i64 { 0 }")
        .exits(1)
        .says("does not say which is newer");
    assert_eq!(versions(&contest, "Ana_Silva_1"), [WRONG, RIGHT]);
    assert_eq!(contest.read("submissions/k/Ana_Silva_1.rs"), RIGHT);
}

/// Takes João's work with a worksheet that has it sent at this time.
fn take_with_worksheet(contest: &Contest, sent: &str) -> Ran {
    let sheet = format!(
        "Identifier,Full name,Email address,Last modified (submission)\nParticipant 13,João d'Ávila,joao@example.py,{sent}\n"
    );
    contest.write("sheet.csv", sheet);
    take(contest, 6, &[MOODLE[2]], &["--worksheet", "sheet.csv"])
}

#[test]
fn the_worksheet_corrects_a_guessed_time_and_any_other_difference_is_told() {
    let contest = class(&format!("{FEBRUARY}late_days = 3\nlate_penalty = 10\n"));
    let given = |sent| take(&contest, 10, &[MOODLE[2]], &["--sent", sent]);
    given("2020-02-03").exits(0);
    given("2020-02-09")
        .says("would change its lateness")
        .says("20200203T000000.000Z.rs to 20200209T000000.000Z.rs");
    take_with_worksheet(&contest, "2020-02-09 12:00")
        .exits(0)
        .says("2 days late, which costs 20%")
        .says("1 time corrected");
    take_with_worksheet(&contest, "2020-02-09 12:00").says("0 taken, 1 unchanged");
    assert_eq!(
        stamps(&contest, "João_d_Ávila"),
        ["20200209T120000.000Z.rs"]
    );
}

#[test]
fn a_time_stays_a_guess_though_the_import_stops_once_the_version_is_kept() {
    let contest = class(FEBRUARY);
    // An entry that was placed by hand is set aside last, and a file is in the way of that.
    let obstacle = "submissions/k/_history/João_d_Ávila/_before-20200203T000000.000Z";
    contest
        .write("submissions/k/João_d_Ávila.rs", WRONG)
        .write(obstacle, "");
    take(&contest, 6, &[MOODLE[2]], &["--sent", "2020-02-03"]).exits(3);
    assert_eq!(versions(&contest, "João_d_Ávila"), [RIGHT]);
    std::fs::remove_file(contest.path(obstacle)).unwrap();
    take_with_worksheet(&contest, "2020-02-04 12:00").says("1 time corrected");
}

#[test]
fn a_guess_about_no_version_does_not_pass_to_one_whose_time_is_known() {
    let contest = class(FEBRUARY);
    take(&contest, 6, &[MOODLE[2]], &["--sent", "2020-02-03"]).exits(0);
    let version = "submissions/k/_history/João_d_Ávila/20200203T000000.000Z.rs";
    std::fs::remove_file(contest.path(version)).unwrap();
    submit(&contest, "90003", RIGHT, "2020-02-03T00:00Z").exits(0);
    take_with_worksheet(&contest, "2020-02-04 12:00").says("0 taken, 1 unchanged");
    assert!(contest.path(version).exists());
}

#[test]
fn a_corrected_time_makes_the_newest_version_the_entry() {
    let contest = class(FEBRUARY);
    take(&contest, 6, &[MOODLE[2]], &[]).exits(0);
    submit(&contest, "90003", WRONG, "2020-02-04").exits(0);
    take_with_worksheet(&contest, "2020-02-02 12:00").exits(0);
    assert_eq!(versions(&contest, "João_d_Ávila"), [RIGHT, WRONG]);
    assert_eq!(contest.read("submissions/k/João_d_Ávila.rs"), WRONG);
    take_with_worksheet(&contest, "2020-02-07 12:00").says("If they went back to this");
}

#[test]
fn work_that_is_too_late_is_taken_after_the_extension_that_the_error_names() {
    let contest = class(&format!("{FEBRUARY}late_days = 1\n"));
    take_with_worksheet(&contest, "2020-02-12 12:00")
        .exits(1)
        .says("their late days ended Sun 2020-02-09")
        .says("kata extend k João_d_Ávila --closes");
    contest
        .run(&["extend", "k", "90003", "--closes", "2020-02-14"])
        .exits(0);
    take_with_worksheet(&contest, "2020-02-12 12:00")
        .exits(0)
        .says("1 taken");
}

#[test]
fn another_katas_download_is_refused_whole() {
    let contest = Contest::doubling(1, FEBRUARY);
    let other = "pub fn triple(n: i64) -> i64 { 3 * n }";
    take(
        &contest,
        3,
        &[("ana/a.rs", other), ("bia/a.rs", other)],
        &[],
    )
    .exits(2)
    .says("probably another kata's");
    assert!(!contest.path("submissions/k/_history").exists());
    take(
        &contest,
        3,
        &[("ana/a.rs", other), ("bia/a.rs", RIGHT)],
        &[],
    )
    .says("2 taken");
}

#[test]
fn without_a_list_names_that_differ_by_a_last_dot_are_namesakes() {
    let files = [("Rui Jr/a.rs", RIGHT), ("Rui Jr./a.rs", WRONG)];
    take(&Contest::doubling(1, ""), 3, &files, &[])
        .exits(1)
        .says("the work of two people")
        .says("0 taken");
}

#[cfg(target_os = "linux")]
#[test]
fn a_larger_class_has_no_shared_folder_or_record_opened_more_often() {
    if !has_program("strace") {
        return;
    }
    // Only listings count, since a folder is also opened to be synced.
    let readings = |people: usize, commands: &[&str]| {
        let contest = Contest::doubling(1, "");
        let mut list = "Name,Email\n".to_owned();
        for n in 0..people {
            list += &format!("O'Neil {n},o{n}@example.org\n");
            contest.write(&format!("all/O'Neil {n}/a.rs"), RIGHT);
        }
        contest
            .write("list.csv", list)
            .write("submissions/k/old.rs", RIGHT)
            .write("submissions/_names/old.txt", "Old Hand")
            .write("submissions/k/_history/old/20200101T000000.000Z.rs", RIGHT);
        let is_shared = |line: &&str| {
            let listed = [
                "submissions",
                "/k",
                "_history",
                "_names",
                "keys",
                "holders",
                "pending",
            ];
            let is_listing = line.contains("O_DIRECTORY")
                && listed.iter().any(|end| line.contains(&format!("{end}\"")));
            is_listing || line.contains("roster.json") || line.contains("old.txt")
        };
        let count = |command: &&str| {
            let trace =
                crate::stored::under_strace::trace(&contest, &Vec::from_iter(command.split(' ')));
            trace.lines().filter(is_shared).count()
        };
        Vec::from_iter(commands.iter().map(count))
    };
    let submit = "submit k --from all --sent 2020-02-03";
    for commands in [&[submit][..], &["roster list.csv", "key --all", submit]] {
        let few = readings(2, commands);
        assert!(!few.contains(&0));
        assert_eq!(few, readings(8, commands), "{commands:?}");
    }
}
