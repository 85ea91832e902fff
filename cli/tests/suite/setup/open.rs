use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;

use super::*;

const FILE: &str = "katas/k/kata.toml";
const DAY_MS: i64 = 24 * 3600 * 1000;

/// `kata open k` three hours west of Greenwich.
fn open(contest: &Contest, flags: &[&str]) -> Ran {
    Ran::of(
        contest
            .command(&["open", "k"])
            .args(flags)
            .env("TZ", "BRT3"),
    )
}

fn dates(contest: &Contest) -> [i64; 3] {
    let dates = Kata::load(&Root::at(contest.root()), "k")
        .unwrap()
        .contest
        .unwrap();
    [dates.opens, dates.closes, dates.results].map(|moment| moment.unix_ms)
}

fn assert_opens_now(contest: &Contest, flags: &[&str], days: i64) {
    let before = jiff::Timestamp::now().as_second() * 1000;
    open(contest, flags).exits(0).says("k is open");
    let [opens, closes, results] = dates(contest);
    assert!((before..=jiff::Timestamp::now().as_millisecond()).contains(&opens));
    assert_eq!((closes - opens, results), (days * DAY_MS, closes));
}

#[test]
fn a_kata_opens_now_for_seven_days_or_as_many_as_asked() {
    assert_opens_now(&Contest::doubling(1, ""), &[], 7);
    assert_opens_now(&Contest::doubling(1, ""), &["--days", "3"], 3);
    assert_opens_now(
        &Contest::doubling(1, "[contest]\nopens = 2999-01-01T00:00:00Z"),
        &[],
        7,
    );
}

#[cfg(unix)]
#[test]
fn the_table_goes_before_the_cases_and_all_else_stays_as_it_was() {
    let head = "\u{feff}# ação\nformat = 1 # one\ntitle   = 'K'\ninterface = '''\nstdio'''\n";
    let table = "\n[contest]\nopens = 2999-02-01T00:00:00-03:00\ncloses = 2999-02-08T00:00:00-03:00\n\
                 results = 2999-02-09T12:00:00-03:00\nlanguages = [\"rust\", \"cpp\"]\n";
    let cases = "\n# about a\n[[case]]\nname = 'a'\ninput = '1'\nexpect = '2'\n\n[limits]\ntime = '2s'\n# the end\n";
    let contest = Contest::empty();
    contest.write(FILE, format!("{head}{cases}").replace('\n', "\r\n"));
    let flags = [
        "--opens",
        "2999-02-01",
        "--closes",
        "2999-02-07",
        "--results",
        "2999-02-09 12:00",
    ];
    open(
        &contest,
        &[&flags[..], &["--languages", "Rust,c++", "rs"]].concat(),
    )
    .exits(0)
    .says("has not opened yet");
    assert_eq!(
        contest.read(FILE),
        format!("{head}{table}{cases}").replace('\n', "\r\n")
    );
}

#[test]
fn opening_again_changes_only_what_is_named() {
    let table = "[contest]\nopens = 2020-01-01T00:00:00Z\n# why\ncloses = 2020-01-03T00:00:00Z # short\n\
                 results = 2020-01-09T00:00:00Z\nlanguages = [\"java\"]\nrank_by = [\"size\"]\n";
    let contest = Contest::doubling(1, table);
    let before = contest.read(FILE);
    open(&contest, &[])
        .exits(2)
        .says("is over")
        .says("--opens now");
    open(&contest, &["--closes", "2020-01-05T00:00:00Z"])
        .exits(0)
        .says("k is closed");
    assert_eq!(contest.read(FILE), before.replace("01-03T", "01-05T"));

    open(&contest, &["--days", "10", "--languages", "all"]).exits(0);
    let [opens, closes, results] = dates(&contest);
    assert_eq!((closes - opens, results), (10 * DAY_MS, closes));
    assert!(!contest.read(FILE).contains("languages"));
    assert_opens_now(&contest, &["--opens", "now"], 10);
}

#[test]
fn a_contest_written_inline_or_with_dots_is_edited_too() {
    for table in [
        "contest = { opens = 2020-01-01T00:00:00Z }",
        "contest.opens = 2020-01-01T00:00:00Z",
    ] {
        assert_opens_now(
            &Contest::doubling(1, table),
            &["--opens", "now", "--days", "2"],
            2,
        );
    }
}

#[test]
fn results_on_the_closing_day_come_when_it_closes() {
    let contest = Contest::doubling(1, "");
    open(
        &contest,
        &["--closes", "2999-02-07", "--results", "2999-02-07"],
    )
    .exits(0);
    assert_eq!(dates(&contest)[1], dates(&contest)[2]);
}

#[test]
fn flags_that_make_no_contest_leave_the_file_alone() {
    let contest = Contest::doubling(1, "");
    let before = contest.read(FILE);
    let refusals: [(&[&str], &str); 7] = [
        (&["--closes", "2020-01-01"], "give a later --closes"),
        (&["--results", "2020-01-01"], "give a later --results"),
        (&["--results", "next friday"], "is not a date"),
        (&["--days", "0"], "--days"),
        (
            &["--days", "1", "--closes", "2999-01-01"],
            "cannot be used with",
        ),
        (&["--opens", "9999-12-28"], "too far"),
        (&["--languages", "jaba"], "did you mean `java`?"),
    ];
    for (flags, why) in refusals {
        open(&contest, flags).exits(2).says(why);
        assert_eq!(contest.read(FILE), before);
    }
}

#[test]
fn practice_takes_the_place_of_a_draft_and_gives_way_to_a_contest() {
    let contest = Contest::doubling(1, "draft = true");
    for _ in 0..2 {
        open(&contest, &["--practice"])
            .exits(0)
            .says("with no deadline");
        let kata = Kata::load(&Root::at(contest.root()), "k").unwrap();
        assert!(kata.practice && !kata.draft && kata.contest.is_none());
    }
    open(&contest, &["--practice", "--days", "2"])
        .exits(2)
        .says("cannot be used with");
    assert_opens_now(&contest, &[], 7);
    let opened = contest.read(FILE);
    assert!(!opened.contains("practice"));
    open(&contest, &["--practice"])
        .exits(2)
        .says("dates would be lost");
    assert_eq!(contest.read(FILE), opened);
}

#[test]
fn the_first_contest_names_the_katas_that_it_takes_off_offer() {
    let contest = Contest::doubling(1, "");
    let settings = contest.read(FILE);
    contest.write("katas/week2/kata.toml", &settings);
    contest.write(
        "katas/warm_up/kata.toml",
        format!("practice = true\n{settings}"),
    );
    contest.write(
        "katas/half_typed/kata.toml",
        format!("practice = true\n{settings}[[case"),
    );
    let opened = open(&contest, &[]);
    opened
        .exits(0)
        .says("withheld `week2`")
        .says("kata open week2 --practice");
    opened.never_says("warm_up").never_says("half_typed");
    open(&contest, &["--days", "3"])
        .exits(0)
        .never_says("withheld");
}

#[test]
fn the_refusal_of_practice_names_the_katas_that_the_last_contest_keeps_hidden() {
    let contest = Contest::doubling(1, "");
    contest.write("katas/week2/kata.toml", contest.read(FILE));
    open(&contest, &[]).exits(0);
    open(&contest, &["--practice"])
        .exits(2)
        .says("would give out `week2`")
        .says("`draft = true`");
    contest.write("katas/week0/kata.toml", contest.read(FILE));
    open(&contest, &["--practice"]).exits(2).never_says("week2");
}

#[test]
fn now_comes_after_every_entry_that_was_taken_and_before_every_later_one() {
    let submit = |contest: &Contest, author| {
        contest.write("a.rs", "pub fn double(n: i64) -> i64 { 2 * n }");
        contest.run(&["submit", "k", author, "a.rs"])
    };
    let clock = || jiff::Timestamp::now().as_millisecond();
    for round in [&[][..], &["--round", "r"]] {
        let contest = Contest::doubling(1, "");
        let before = clock();
        open(&contest, round).exits(0).says("is open");
        let opens = dates(&contest)[0];
        assert!(opens > before - 1000 && opens % 1000 == 0);
        submit(&contest, "ana").exits(0);

        let before = clock();
        let flags = [round, &["--closes", "now", "--results", "now"]].concat();
        open(&contest, &flags).exits(0).says("is closed");
        let [_, closes, results] = dates(&contest);
        assert!(closes > before && results == closes);
        submit(&contest, "bia").exits(1).says("refused");
    }
}

#[test]
fn a_fraction_of_a_second_is_kept_and_need_not_be_typed_again() {
    let contest = Contest::doubling(1, "");
    open(&contest, &["--opens", "2999-02-01T10:00:00.25Z"]).exits(0);
    assert!(
        contest
            .read(FILE)
            .contains("closes = 2999-02-08T10:00:00.25Z\n")
    );
    let extend = |closes| contest.run(&["extend", "k", "ana", "--closes", closes]);
    extend("2999-02-09T10:00:00Z").exits(0);
    extend("2999-02-08T10:00:00Z").exits(0);
    assert!(
        !contest
            .read("submissions/k/_extensions.json")
            .contains("ana")
    );
}

#[test]
fn one_line_names_all_that_is_withheld() {
    let contest = Contest::doubling(1, "");
    for id in ["a", "b", "c"] {
        contest.write(
            &format!("katas/{id}/kata.toml"),
            contest.read("katas/k/kata.toml"),
        );
    }
    let line = "withheld `a`, `b`, `c`, which you have not opened";
    let out = tempfile::tempdir().unwrap();
    let handout = ["handout", out.path().to_str().unwrap()];
    for command in [&["open", "k"][..], &handout, &["publish", "site"]] {
        contest.run(command).says(line).never_says("withheld `b`");
    }
    assert!(
        crate::serve::server::Server::start(&contest, &[])
            .log()
            .contains(line)
    );
}
