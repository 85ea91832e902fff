//! Katas and entries as people write and save them.

use crate::fixture::{Contest, assert_verdict};

const RIGHT: &str = "pub fn double(n: i64) -> i64 { 2 * n }";
const HEAD: &str = "format = 1\ntitle = 'K'\ninterface = 'pub fn f(n: u8) -> Vec<i32>;'\n";

fn case(input: &str, rest: &str) -> String {
    format!("{HEAD}[[case]]\nname = 'a'\ninput = {input}\n{rest}\n")
}

fn with_interface(interface: &str) -> String {
    format!("format = 1\ntitle = 'K'\ninterface = '''\n{interface}\n'''\n")
}

#[test]
fn a_broken_kata_is_told_with_its_file_line_and_fix() {
    let good = case("{ n = 1 }", "expect = []");
    let broken = [
        (format!("{HEAD}oops\n"), 4, "not valid TOML", "key = value"),
        (
            format!("{HEAD}titel = 'x'\n"),
            4,
            "unknown key `titel`",
            "did you mean `title`",
        ),
        (
            case("{ n = 1 }", "expected = []"),
            7,
            "unknown key `expected`",
            "did you mean `expect`",
        ),
        (
            case("{ m = 1 }", "expect = []"),
            6,
            "unknown key `m`",
            "did you mean `n`",
        ),
        (
            case("{}", "expect = []"),
            6,
            "`input.n` is missing",
            "{ n = … }",
        ),
        (
            case("{ n = 1 }", "expect = [1,\n\"15\"]"),
            8,
            "`expect[1]` should be a whole number, but is the text \"15\"",
            "remove the quotes",
        ),
        (
            case("{ n = 256 }", "expect = []"),
            6,
            "is out of range: it is",
            "from 0 to 255",
        ),
        (
            case("{ n = 1.0 }", "expect = []"),
            6,
            "should be a whole number",
            "write a whole number",
        ),
        (
            case("{ n = 1 }", "error = true"),
            7,
            "returns a Result",
            "use `expect`",
        ),
        (case("{ n = 1 }", ""), 4, "has no `expect`", "--fill"),
        (
            format!("{good}[[case]]\nname = 'a'\ninput = {{ n = 2 }}\nexpect = []"),
            8,
            "`examples::a` is repeated",
            "kata.toml:4",
        ),
        (HEAD.to_owned(), 1, "no cases", "add a [[case]]"),
        (
            good.replace("format = 1", "novelty = 0\nformat = 3"),
            2,
            "format 3",
            "upgrade",
        ),
        (
            good.replace("format = 1", ""),
            1,
            "`format` is missing",
            "format = 1",
        ),
        (
            format!("{good}[limits]\ntime = 2"),
            9,
            "`time` should be a time",
            "\"2s\"",
        ),
        (
            format!("{good}[limits.pyton]\ntime = '2s'"),
            8,
            "unknown key `pyton`",
            "did you mean `python`",
        ),
        (
            format!("{good}[compare]\nfloat_tolerance = -1"),
            9,
            "should be a number from 0",
            "1e-6",
        ),
        (
            format!("{good}[contest]\nopens = 2027-02-01"),
            9,
            "a time and a zone",
            "2027-02-01T00:00:00-03:00",
        ),
        (
            good.replace("'K'", "''"),
            2,
            "`title` should be",
            "a few words",
        ),
        (
            format!("```toml\n{good}```"),
            1,
            "not valid TOML",
            "Markdown fence",
        ),
        (
            good.replace("'K'", "“K”"),
            2,
            "not valid TOML",
            "straight quotes",
        ),
        (
            case("{ n = 1 }", &format!("expect = {}", "[".repeat(100_000))),
            7,
            "not valid TOML",
            "80 deep",
        ),
        (
            with_interface("pub struct A { pub b: Bee }\npub fn f() -> A;"),
            4,
            "unknown type `Bee`",
            "struct or enum",
        ),
        (
            with_interface("\npub fn f() -> i32 { 1 }"),
            5,
            "has no body",
            "pub fn double",
        ),
        (
            with_interface(&format!(
                "pub fn f() -> {}u8{};",
                "Vec<".repeat(2000),
                ">".repeat(2000)
            )),
            4,
            "nested too deeply",
            "struct",
        ),
    ];
    let contest = Contest::empty();
    for (toml, line, problem, fix) in broken {
        contest.write("katas/k/kata.toml", toml);
        let ran = contest.run(&["judge"]);
        ran.exits(2)
            .says(&format!("--> katas/k/kata.toml:{line}:"))
            .says(problem);
        assert!(
            ran.err.split_once("= help: ").unwrap().1.contains(fix),
            "{}",
            ran.err
        );
    }
}

#[test]
fn other_katas_still_grade_and_a_filter_does_not_hide_a_broken_one() {
    let contest = Contest::doubling(1, "");
    contest
        .write("katas/bad/kata.toml", "oops")
        .write("submissions/k/ana.rs", RIGHT)
        .write("submissions/bad/bia.rs", RIGHT);
    contest
        .run(&["grade"])
        .exits(2)
        .says("bad::_kata::load")
        .says("1 passed; 1 failed");
    contest.run(&["judge"]).exits(2).says("accepted");
    contest.run(&["grade", "::ana::"]).exits(0);
    contest
        .run(&["grade", "::bia::"])
        .exits(2)
        .says("katas/bad/kata.toml:1");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let contest = Contest::doubling(1, "");
    contest.write("submissions/k/ana.rs", vec![b' '; (1 << 20) + 1]);
    contest
        .run(&["judge"])
        .exits(1)
        .says("over the limit of 1 MiB");
    contest.write("katas/k/cases/big.toml", "");
    std::fs::File::create(contest.path("katas/k/cases/big.toml"))
        .unwrap()
        .set_len(33 << 20)
        .unwrap();
    contest
        .run(&["judge"])
        .exits(2)
        .says("over the limit of 32 MiB")
        .says("cases/big.toml");
}

#[test]
fn files_as_people_save_them_work_like_clean_ones() {
    let kata = "format = 1\ntitle = 'Ação'\ninterface = '''\npub fn f() -> String;\n'''\n[[case]]\nname = 'é a vez'\nexpect = '''\nação\nb'''\n";
    let entry = "// kata: expect accepted\npub fn f() -> String { \"ação\nb\".into() }\n";
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savings: [Saving; 4] = [
        &|text| text.into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| format!("\u{feff}{text}").into(),
        &utf16,
    ];
    let contest = Contest::empty();
    for save in savings {
        contest.write("katas/k/kata.toml", save(kata));
        let entry = contest.judge("João Silva.RS", save(entry));
        assert_verdict(&entry, "accepted");
        assert_eq!(
            (entry["author"].as_str(), entry["cases"][0]["name"].as_str()),
            (Some("João_Silva"), Some("examples::é_a_vez"))
        );
    }
    contest.write(
        "katas/k/kata.toml",
        kata.chars().map(|c| c as u8).collect::<Vec<u8>>(),
    );
    contest
        .run(&["judge"])
        .exits(2)
        .says("kata.toml:2:11")
        .says("encoding UTF-8");
}

#[test]
fn a_decomposed_name_is_the_composed_one() {
    let contest = Contest::doubling(1, "");
    contest.write("submissions/k/joa\u{303}o.rs", RIGHT);
    contest
        .run(&["grade", "--list", "::joão::"])
        .says("k::joão::examples::c1: test");
}

#[test]
fn groups_run_in_natural_order_after_the_examples() {
    let contest = Contest::doubling(1, "");
    for file in [
        "cases/10-ten",
        "cases/2-two",
        "cases/size10",
        "cases/size9",
        "private/cases/1-secret",
    ] {
        contest.write(
            &format!("katas/k/{file}.toml"),
            "[[case]]\nname = 'a'\ninput = { n = 0 }\nexpect = 0",
        );
    }
    contest.write("submissions/k/ana.rs", RIGHT);
    let listed = contest.run(&["grade", "--list"]).out;
    let groups: Vec<&str> = listed
        .lines()
        .map(|line| line.split("::").nth(2).unwrap())
        .collect();
    assert_eq!(
        groups,
        ["examples", "two", "ten", "size9", "size10", "secret"]
    );
}

#[test]
fn nothing_under_submissions_is_skipped_in_silence() {
    let contest = Contest::doubling(1, "");
    for quiet in [
        "README.md",
        "k/.ana.rs.swp",
        "k/_draft.rs",
        "k/ana.rs~",
        "k/#ana.rs#",
        "k/notes.md",
        "k/_history/ana/x.rs",
    ] {
        contest.write(&format!("submissions/{quiet}"), "");
    }
    contest.run(&["grade"]).exits(0).says("running 0 tests");
    let ungradable = [
        ("kk/ana.rs", "did you mean `k`"),
        ("loose.rs", "in no kata's folder"),
        ("k/bia.txt", "no language has this file's extension"),
        ("k/folder/notes.txt", "no source code in it"),
        ("k/duo.rs", "more than one entry"),
        ("k/Duo.py", "more than one entry"),
    ];
    ungradable
        .iter()
        .for_each(|(file, _)| _ = contest.write(&format!("submissions/{file}"), RIGHT));
    let (graded, judged) = (contest.run(&["grade"]), contest.run(&["judge"]));
    graded.exits(1).says("0 passed; 6 failed");
    judged.exits(1);
    ungradable
        .iter()
        .for_each(|(_, complaint)| _ = (graded.says(complaint), judged.says(complaint)));
    for filter in ["::ana::", "k::bia::", "::duo::"] {
        contest
            .run(&["grade", filter])
            .exits(1)
            .says("0 passed; 1 failed");
    }
}

#[test]
fn an_error_in_a_hidden_file_quotes_no_data() {
    let contest = Contest::doubling(1, "");
    contest.write(
        "katas/k/private/cases/secret.toml",
        "[[case]]\nname = 'a'\ninput = { n = 1 }\nexpect = 'the-answer'",
    );
    contest
        .run(&["judge"])
        .exits(2)
        .says("secret.toml:4")
        .never_says("the-answer");
}

#[test]
fn the_root_is_the_flag_else_the_variable_else_the_nearest_folder_upward() {
    let (near, far) = (Contest::doubling(1, ""), Contest::doubling(2, ""));
    let list = |arguments: &[&str], variable: &std::path::Path| {
        crate::fixture::Ran::of(
            near.command(arguments)
                .current_dir(near.path("katas/k"))
                .env("KATA_ROOT", variable),
        )
    };
    list(&["list"], "".as_ref()).says("1 case,");
    list(&["list"], far.root()).says("2 cases,");
    list(
        &["list", "--root", near.root().to_str().unwrap()],
        far.root(),
    )
    .says("1 case,");
    list(&["list"], &far.path("katas"))
        .exits(2)
        .says("no `katas` folder");
}

#[test]
fn a_large_file_means_the_same_wherever_it_is_cut_into_pieces() {
    let load = |contest: &Contest| {
        kata_judge::internals::kata::Kata::load(
            &kata_judge::internals::root::Root::at(contest.root()),
            "k",
        )
    };
    let contest = Contest::doubling(2000, "");
    let (plain, last) = (
        contest.read("katas/k/kata.toml"),
        load(&contest).unwrap().cases.pop().unwrap(),
    );
    assert_eq!((&*last.name, last.line), ("examples::c2000", 8002));

    contest.write("katas/k/kata.toml", format!("{plain}[limits]\ntime = '2s'"));
    assert_eq!(load(&contest).unwrap().limits.time.as_secs(), 2);
    let quoted = "[[case]]\nname = 'quoted'\ninput = { n = 0 }\nexpect = 0\n".repeat(2000);
    contest.write(
        "katas/k/kata.toml",
        format!("{plain}hint = \"\"\"\n{quoted}\"\"\""),
    );
    assert_eq!(load(&contest).unwrap().cases.len(), 2000);
    contest.write("katas/k/kata.toml", format!("{plain}oops = 1"));
    assert_eq!(
        load(&contest).unwrap_err().place.unwrap().position,
        Some((8006, 1))
    );
}
