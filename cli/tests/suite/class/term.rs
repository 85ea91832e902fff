//! A whole term, with the commands of docs/organizers/class.md alone.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::fixture::has_language;
use crate::intake::listed;

const STUDENTS: usize = 40;
/// Each week's kata, and the day of March 2020 on which it opens.
const WEEKS: [(&str, usize); 3] = [("week1", 1), ("week2", 8), ("week3", 15)];

/// Students 0 and 1 are namesakes.
fn name(student: usize) -> [&'static str; 2] {
    let first = ["Ana", "Bia", "Caio", "Érica", "João", "Lia", "Rui", "Zoë"];
    let last = ["Silva", "Reis", "Lima", "Müller", "Costa"];
    let index = student.saturating_sub(1);
    [first[index % 8], last[index / 8]]
}

/// What a student returns in a week, on which of its days it is sent, and the grade that is due.
fn work(student: usize, week: usize) -> Option<(&'static str, usize, f64)> {
    match (student, week) {
        (1, _) => Some(("n + 1", 3, 50.0)),
        // With an extension.
        (2, 1) => Some(("2 * n", 10, 100.0)),
        (3, 1) => Some(("2 * n", 8, 80.0)),
        (4, 2) => Some(("n + 1", 7, 45.0)),
        (5, 0) | (39, _) => None,
        _ => Some(("2 * n", 2, 100.0)),
    }
}

/// Moodle's "Download all submissions", and its grading worksheet.
fn download(contest: &Contest, week: usize) {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut sheet = "Identifier,Full name,Email address,Last modified (submission)\n".to_owned();
    for student in 0..STUDENTS {
        let (name, number) = (name(student).join(" "), 100 * (week + 1) + student);
        let mut modified = "-".to_owned();
        if let Some((answer, day, _)) = work(student, week) {
            let file = format!("{name}_{number}_assignsubmission_file/main.py");
            zip.start_file(file, SimpleFileOptions::default()).unwrap();
            zip.write_all(python(answer).as_bytes()).unwrap();
            let date = jiff::civil::date(2020, 3, (WEEKS[week].1 + day) as i8);
            modified = date.strftime("%A, %-d %B %Y, 2:15 PM").to_string();
        }
        sheet += &format!("Participant {number},{name},s{student}@example.org,\"{modified}\"\n");
    }
    contest
        .write("download.zip", zip.finish().unwrap().into_inner())
        .write("worksheet.csv", sheet);
}

fn records(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().map(|line| line.split(',').collect()).collect()
}

#[test]
fn a_term_of_40_students_goes_from_moodles_files_to_a_gradebook() {
    if !has_language("python") {
        return;
    }
    let contest = Contest::doubling(2, "");
    let kata = |line: &str| {
        let arguments: Vec<&str> = line.split(' ').collect();
        let ran = Ran::of(contest.command(&arguments).env("TZ", "UTC"));
        ran.exits(0);
        ran.out
    };
    let mut list = "\u{feff}First name,Last name,ID number,Email address\r\n".to_owned();
    for student in 0..STUDENTS {
        let name = name(student).join(",");
        list += &format!("{name},{},s{student}@example.org\r\n", 7000 + student);
    }
    contest.write("participants.csv", list);
    kata("roster participants.csv");
    for (week, (id, day)) in WEEKS.into_iter().enumerate() {
        contest
            .write(
                &format!("katas/{id}/kata.toml"),
                contest.read("katas/k/kata.toml"),
            )
            .write(&format!("katas/{id}/README.md"), "# K\n\nDouble it.\n")
            .write(&format!("katas/{id}/private/reference.py"), python("2 * n"));
        kata(&format!(
            "open {id} --opens 2020-03-{day:02} --days 7 --late-days 3 --late-penalty 10"
        ));
        if week == 1 {
            kata("extend week2 s2@example.org --closes 2020-03-18");
        }
        download(&contest, week);
        kata(&format!(
            "submit {id} --from download.zip --worksheet worksheet.csv"
        ));
        kata(&format!("feedback {id} feedback/{id}"));
        let files = listed(&contest, &format!("feedback/{id}"));
        assert_eq!(
            files.iter().filter(|file| file.ends_with(".html")).count(),
            STUDENTS
        );
    }

    let [plain, moodle, canvas] =
        ["", " --for moodle", " --for canvas"].map(|flag| kata(&format!("rank --csv{flag}")));
    assert!(moodle.starts_with("Full name,Email address,ID number,Username,week1,week2,week3\n"));
    assert!(canvas.starts_with(
        "Student,ID,SIS User ID,SIS Login ID,Section,week1,week2,week3\nPoints Possible,,,,,100,100,100\n"
    ));
    for (csv, headings, first_week, whole) in [
        (plain, 1, 4, 1.0),
        (moodle, 1, 4, 100.0),
        (canvas, 2, 5, 100.0),
    ] {
        let rows = records(&csv);
        assert_eq!(rows.len(), headings + STUDENTS);
        for student in 0..STUDENTS {
            let number = (7000 + student).to_string();
            let row = rows
                .iter()
                .find(|row| row.contains(&number.as_str()))
                .unwrap();
            for week in 0..WEEKS.len() {
                let due = work(student, week).map_or(0.0, |(_, _, grade)| grade);
                assert_eq!(
                    row[first_week + week].parse(),
                    Ok(due * whole / 100.0),
                    "{row:?}"
                );
            }
        }
    }
}

#[test]
fn submit_and_extend_take_now_as_open_does() {
    let contest = class(FEBRUARY);
    let extend = |closes| contest.run(&["extend", "k", "90003", "--closes", closes]);
    let source = crate::intake::RIGHT;
    extend("2999-01-01").exits(0);
    submit(&contest, "90003", source, "now").exits(0);
    extend("Now").exits(0).never_says("too late");
    submit(&contest, "90003", source, "now").exits(1);
    submit(&contest, "90003", source, "yesterday")
        .exits(2)
        .says("`yesterday` is not a date or a time\n");
}
