//! A live round: `kata open --round`, `kata rank --round`, `kata publish`, and the served board.

mod browser;
mod served;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use crate::fixture::{Contest, Ran};

const RIGHT: &str = "pub fn double(n: i64) -> i64 { 2 * n } // a rival's trick\n";
/// It passes the public case alone, and prints what it is given.
const HARD_CODED: &str = "pub fn double(n: i64) -> i64 { println!(\"got {n}\"); 2 }\n";
const UNBUILT: &str = "pub fn double(\n";
const HIDDEN: &str = "[[case]]\nname = 'sly_case'\ninput = { n = 432187 }\nexpect = 864374\n";

/// The round `club` of the katas `k` and `m`. It opened 150 minutes ago, lasts 180, and is frozen from minute 120.
struct Club {
    contest: Contest,
    opens: Timestamp,
}

impl Club {
    fn open(flags: &[&str]) -> Self {
        let contest = Contest::doubling(1, "");
        contest.write("katas/m/kata.toml", contest.read("katas/k/kata.toml"));
        for kata in ["k", "m"] {
            contest.write(&format!("katas/{kata}/private/cases/veiled.toml"), HIDDEN);
        }
        let opens = Timestamp::from_second(Timestamp::now().as_second() - 150 * 60).unwrap();
        let club = Self { contest, opens };
        let (opens, results) = (club.at(0), club.at(600));
        let mut command = vec!["open", "k", "m", "--round", "club", "--opens", &opens];
        command.extend(["--hours", "3", "--freeze", "1h", "--results", &results]);
        command.extend(flags);
        club.contest.run(&command).exits(0).says("club is open");
        club
    }

    /// Ana leads the frozen board, and after the freeze Bia overtakes her and Caio fails.
    fn played() -> Self {
        let club = Self::open(&[]);
        club.send("k", "ana", 5, UNBUILT)
            .send("k", "ana", 10, HARD_CODED)
            .send("k", "ana", 15, RIGHT)
            .send("k", "bia", 50, RIGHT)
            .send("m", "bia", 130, RIGHT)
            .send("m", "caio", 135, HARD_CODED);
        club
    }

    fn at(&self, minute: i64) -> String {
        (self.opens + SignedDuration::from_mins(minute)).to_string()
    }

    fn send(&self, kata: &str, author: &str, minute: i64, source: &str) -> &Self {
        self.contest.write("sent.rs", source);
        let command = [
            "submit",
            kata,
            author,
            "sent.rs",
            "--sent",
            &self.at(minute),
        ];
        self.contest.run(&command).exits(0);
        self
    }

    /// Ends it at minute 140, still frozen from minute 120, with its results due.
    fn end(&self) {
        let closes = self.at(140);
        let mut command = vec!["open", "--round", "club", "--closes", &closes];
        command.extend(["--freeze", "20m", "--results", "now"]);
        self.contest.run(&command).exits(0);
    }

    fn rank(&self) -> Ran {
        self.contest.run(&["rank", "--round", "club", "--json"])
    }
}

/// Each row as `rank author solved penalty`.
fn order(board: &Value) -> Vec<String> {
    assert_eq!(board["format"], 1);
    let line = |row: &Value| {
        let author = row["author"].as_str().unwrap();
        format!(
            "{} {author} {} {}",
            row["rank"], row["solved"], row["penalty"]
        )
    };
    board["rows"].as_array().unwrap().iter().map(line).collect()
}

const FROZEN: [&str; 3] = ["1 ana 1 35", "2 bia 1 50", "3 caio 0 0"];
const FINAL: [&str; 3] = ["1 bia 2 180", "2 ana 1 35", "3 caio 0 0"];

#[test]
fn the_organizer_sees_every_verdict_and_is_told_of_those_that_a_corrected_case_changes() {
    let club = Club::played();
    assert_eq!(
        order(&club.rank().exits(0).never_says("rejudged").json()),
        FINAL
    );
    club.contest.write("submissions/k/dan.rs", RIGHT);
    let table = club.contest.run(&["rank", "--round", "club"]);
    table.exits(0).says("+1 ★15").says("dan.rs does not count");
    club.contest
        .run(&["rank", "k", "--despite-check"])
        .says("not sent during the round");

    let corrected = HIDDEN.replace("432187", "1").replace("864374", "2");
    club.contest
        .write("katas/k/private/cases/veiled.toml", corrected);
    let again = club.rank();
    again
        .says("rejudged k::ana")
        .says("was wrong-answer, and is now accepted")
        .never_says("k::bia");
    assert_eq!(order(&again.json())[1], "2 ana 1 10");
}

#[test]
fn versions_after_the_first_accepted_one_are_graded_only_for_points() {
    let club = Club::open(&[]);
    club.send("k", "ana", 10, HARD_CODED)
        .send("k", "ana", 15, RIGHT)
        .send("k", "ana", 20, UNBUILT)
        .send("k", "bia", 50, RIGHT)
        .send("k", "bia", 60, "pub fn double((\n");
    let graded = || crate::stored::stored_files(&club.contest, ".cases.json").len();
    assert_eq!(order(&club.rank().exits(0).json()), FROZEN[..2]);
    assert_eq!(graded(), 2);
    let by_points = ["open", "--round", "club", "--scoring", "points"];
    club.contest.run(&by_points).exits(0);
    club.rank().exits(0);
    assert_eq!(graded(), 4);
}

#[test]
fn with_points_each_katas_best_version_counts() {
    let club = Club::open(&["--scoring", "points"]);
    club.send("k", "ana", 1, RIGHT)
        .send("k", "ana", 2, UNBUILT)
        .send("m", "ana", 3, HARD_CODED);
    assert_eq!(club.rank().exits(0).json()["rows"][0]["points"], 150.0);
}

#[test]
fn a_roster_is_the_closed_list_of_teams_and_leaves_the_round_public() {
    let club = Club::open(&[]);
    let contest = &club.contest;
    contest.write(
        "teams.csv",
        "name,email\nLambdas,l@example.com\nMonads,m@example.com\n",
    );
    contest.run(&["roster", "teams.csv"]).exits(0);
    club.send("k", "Monads", 7, RIGHT);
    contest
        .run(&["submit", "k", "Strangers", "sent.rs"])
        .exits(1);
    let rows = order(&club.rank().exits(0).json());
    assert_eq!(
        rows.join(", ").to_lowercase(),
        "1 monads 1 7, 2 lambdas 0 0"
    );
}

#[test]
fn the_final_board_is_published_when_the_results_are_due_and_nothing_before() {
    let club = Club::played();
    let contest = &club.contest;
    contest.run(&["publish", "site"]).exits(2).says("not due");
    assert!(!contest.path("site/index.html").exists());
    club.end();
    contest.run(&["publish", "site"]).exits(0);
    assert!(contest.read("site/index.html").contains("rounds/club.html"));
    for file in ["site/rounds/club.html", "site/rounds/club.md"] {
        let page = contest.read(file);
        assert!(
            page.find("bia").unwrap() < page.find("caio").unwrap(),
            "{page}"
        );
        assert!(page.contains("★130") && !page.contains("<script"), "{page}");
    }
}

#[test]
fn what_would_break_a_round_is_refused_and_changes_no_file() {
    let club = Club::open(&[]);
    let contest = &club.contest;
    let files = || ["rounds/club.toml", "katas/k/kata.toml"].map(|file| contest.read(file));
    let before = files();
    for (command, why) in [
        ("open k --results now", "has the dates of the round `club`"),
        ("open k m", "--round NAME"),
        ("open k --round other", "is in the round `club`"),
        ("open k k --round club", "twice"),
        ("open k nope --round club", "nope"),
        ("open k --round ../up", "cannot be a round's name"),
        ("open --round club --freeze 4h", "lasts 180"),
        ("open --round club --penalty soon", "such as 20m"),
        ("open --round club --private", "cannot be used with"),
        ("rank --round clab", "there is no round `clab`"),
    ] {
        contest
            .run(&Vec::from_iter(command.split(' ')))
            .exits(2)
            .says(why);
    }
    assert_eq!(files(), before);

    let saved = format!("\u{feff}# ours\n{}", before[0]).replace('\n', "\r\n");
    contest.write("rounds/club.toml", saved);
    contest
        .run(&["open", "--round", "club", "--penalty", "5m"])
        .exits(0);
    let changed = contest.read("rounds/club.toml");
    assert!(changed.contains("# ours\r\n") && changed.contains("penalty_minutes = 5\r\n"));
    assert_eq!(files()[1], before[1]);
    contest.write(
        "rounds/club.toml",
        "format = 1\nkatas = ['k']\nfrieze = 3\n",
    );
    club.rank().exits(2).says("rounds/club.toml:3");
}

#[test]
fn an_icpc_contest_is_imported_as_a_round() {
    for (start, has_dates) in [
        ("2999-03-06T14:00:00-03", true),
        ("2014-06-25T10:00:00+01", false),
    ] {
        let contest = Contest::empty();
        for id in ["apple", "zebra"] {
            for (file, content) in [
                ("problem.yaml", "name: Twice\nlimits:\n  time_limit: 1\n"),
                ("data/secret/1.in", "1\n"),
                ("data/secret/1.ans", "2\n"),
            ] {
                contest.write(&format!("cdp/problems/{id}/{file}"), content);
            }
        }
        let settings = format!(
            "id: finals\nname: Our Finals\nstart_time: {start}\nduration: 5:00:00\n\
             scoreboard_freeze_duration: 1:00:00\npenalty_time: 10\n"
        );
        contest.write("cdp/contest.yaml", settings).write(
            "cdp/problems.yaml",
            "- id: apple\n  label: B\n- id: zebra\n  label: A\n",
        );
        contest.run(&["import", "icpc", "cdp"]).exits(0);
        let round = contest.read("rounds/finals.toml");
        for line in [
            "Our Finals",
            "[\"zebra\", \"apple\"]",
            "penalty_minutes = 10",
            "freeze_minutes = 60",
        ] {
            assert!(round.contains(line), "{round}");
        }
        assert_eq!(
            contest.read("katas/apple/kata.toml").contains("2999-03"),
            has_dates
        );
        contest
            .run(&["open", "--round", "finals", "--opens", "2998-01-01T10:00Z"])
            .exits(0)
            .says("2998-01-01 14:00")
            .says("2998-01-01 15:00");
    }
}

#[test]
fn a_public_board_names_only_those_who_sent_and_tells_namesakes_apart() {
    let club = Club::open(&[]);
    let contest = &club.contest;
    contest.write(
        "class.csv",
        "name,email\nAna Silva,a@example.com\nAna Silva,s@example.com\nBia Reis,b@example.com\n",
    );
    contest.run(&["roster", "class.csv"]).exits(0);
    club.send("k", "a@example.com", 7, RIGHT)
        .send("k", "s@example.com", 9, UNBUILT);
    let namesakes = ["Ana Silva (Ana_Silva_1)", "Ana Silva (Ana_Silva_2)"];
    let table = contest.run(&["rank", "--round", "club"]);
    table.says(namesakes[0]).says(namesakes[1]).says("Bia Reis");

    let server = crate::serve::server::Server::start(contest, &[]);
    let served = |path| {
        crate::fixture::wait_for("the board", || {
            Some(server.get(path).body).filter(|body| body.contains(namesakes[1]))
        })
    };
    let mut pages = vec![served("/rounds/club"), served("/rounds/club/board.json")];
    club.end();
    contest.run(&["publish", "site"]).exits(0);
    pages.extend(["html", "md"].map(|kind| contest.read(&format!("site/rounds/club.{kind}"))));
    for page in pages {
        assert!(
            page.contains("Ana Silva") && !page.contains("Bia"),
            "{page}"
        );
    }
}

#[test]
fn a_round_may_be_closed_before_its_freeze() {
    let contest = Contest::doubling(1, "");
    let opens = (Timestamp::now() - SignedDuration::from_mins(5))
        .strftime("%FT%TZ")
        .to_string();
    contest
        .run(&[
            "open", "k", "--round", "r", "--opens", &opens, "--freeze", "1h",
        ])
        .says("freezes");
    contest
        .run(&["open", "--round", "r", "--closes", "now"])
        .exits(0)
        .says("r is closed")
        .never_says("freezes");
}
