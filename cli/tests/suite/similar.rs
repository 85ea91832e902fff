//! `kata similar`.

use std::fs;

use serde_json::{Value, json};

use crate::fixture::{Contest, copy_tree, repository};

/// Right for `Contest::doubling`. Blank lines part its functions.
const BY_BITS: &str = "pub fn double(n: i64) -> i64 {
    add(n.abs(), n.abs()) * n.signum()
}

fn add(mut total: i64, mut carry: i64) -> i64 {
    while carry != 0 {
        let both = total & carry;
        total ^= carry;
        carry = both << 1;
    }
    total
}
";
const SHORT: &str = "pub fn double(n: i64) -> i64 { n * 2 + 0 }";

fn renamed(source: &str) -> String {
    source
        .replace("add", "soma")
        .replace("total", "até")
        .replace("carry", "vai_um")
        .replace("both", "x")
}

fn reordered(source: &str) -> String {
    source.rsplit("\n\n").collect::<Vec<_>>().join("\n\n")
}

/// A function that has little in common with that of another `seed`.
fn unlike_others(seed: usize) -> String {
    let terms: Vec<String> = (0..15)
        .map(|term| format!("n % {}", 100 * seed + term + 1))
        .collect();
    format!("\nfn other(n: i64) -> i64 {{ {} }}\n", terms.join(" + "))
}

fn pairs(contest: &Contest, arguments: &[&str]) -> Vec<Value> {
    let report = contest
        .run(&[&["similar", "--json"], arguments].concat())
        .exits(0)
        .json();
    assert_eq!(report["format"], 1);
    report["pairs"].as_array().unwrap().clone()
}

fn flagged(contest: &Contest, kata: &str) -> Vec<String> {
    let flagged = pairs(contest, &[kata])
        .into_iter()
        .filter(|pair| pair["flagged"] == true);
    let mut names: Vec<String> = flagged
        .map(|pair| format!("{} {}", pair["a"], pair["b"]).replace('"', ""))
        .collect();
    names.sort();
    names
}

#[test]
fn a_renamed_reformatted_and_reordered_copy_is_flagged_in_each_language() {
    let python = [
        "def $steps($n):\n  $count = 0\n  while $n != 1:\n    $n = $n // 2 if $n % 2 == 0 else 3 * $n + 1\n    $count += 1\n  return $count",
        "def $longest($limit):\n  return max(range(1, $limit), key=lambda $n: ($steps($n), -$n))",
    ];
    let rust = [
        "fn $steps(mut $n: u64) -> u64 { let mut $count = 0; while $n != 1 { $n = if $n % 2 == 0 { $n / 2 } else { 3 * $n + 1 }; $count += 1; } $count }",
        "fn $longest($limit: u64) -> u64 { (1..$limit).max_by_key(|&$n| $steps($n)).unwrap() }",
    ];
    let braces = [
        "int $steps(long $n) { int $count = 0; while ($n != 1) { $n = $n % 2 == 0 ? $n / 2 : 3 * $n + 1; $count++; } return $count; }",
        "int $longest(int $limit) { int $best = 1; for (int $n = 2; $n < $limit; $n++) if ($steps($n) > $steps($best)) $best = $n; return $best; }",
    ];
    for (extension, language) in kata_judge::internals::language::all_extensions() {
        let [first, second] = match extension {
            "py" => python,
            "rs" => rust,
            _ => braces,
        };
        let comment = format!(
            "{} It's all my own work.\n",
            language.description().comment_marks[0]
        );
        let mut copy =
            format!("\u{feff}{comment}{second}\n{comment}{first}\n").replace('$', "minha_ação_");
        for (from, to) in [
            ("  ", "\t"),
            (" = ", "="),
            ("{ ", "{\n"),
            ("; ", ";\n"),
            ("(", "(\n"),
            ("\n", "\r\n"),
        ] {
            copy = copy.replace(from, to);
        }
        let contest = Contest::doubling(1, "");
        contest
            .write(&format!("submissions/k/copy.{extension}"), copy)
            .write(
                &format!("submissions/k/original.{extension}"),
                format!("{first}\n{second}\n").replace('$', ""),
            )
            .write("submissions/k/apart.rs", BY_BITS);
        assert_eq!(flagged(&contest, "k"), ["copy original"], "{extension}");
    }
}

#[test]
fn a_text_that_seems_to_open_a_comment_hides_no_copy() {
    let body = "count = 0; while (n != 1) { if (n % 2 == 0) { n = n / 2; } else { n = 3 * n + 1; } \
        if (n > most) { most = n; } count += 1; } return count * 7 + most - 5;";
    for (extension, cloak) in [
        ("js", "/[/*]/"),
        ("cpp", "R\"(\n/*)\""),
        ("cs", "@\"\n/*\""),
        ("kt", "\"${\"/*\"}\""),
        ("rs", "r#\"\"/*\"#"),
    ] {
        let contest = Contest::doubling(1, "");
        contest.write(&format!("submissions/k/ana.{extension}"), body);
        contest.write(
            &format!("submissions/k/bia.{extension}"),
            format!("x = {cloak};\n{} /**/", body.replace("most", "top")),
        );
        assert_eq!(flagged(&contest, "k").len(), 1, "{cloak}");
    }
}

#[test]
fn a_semicolon_starts_no_comment_in_a_language_of_the_contests() {
    let original = "var n, steps: longint; begin readln(n); steps := 0; while n <> 1 do begin \
        if n mod 2 = 0 then n := n div 2 else n := 3 * n + 1; inc(steps) end; writeln(steps) end.";
    let contest = Contest::with_kata("stdio", "[[case]]\nname = 'a'\ninput = '1'\nexpect = '0'");
    contest
        .write(
            "languages.toml",
            "format = 1\n[pascal]\nextension = 'pas'\nrun = ['instantfpc', '{source}']",
        )
        .write("submissions/k/original.pas", original)
        .write(
            "submissions/k/copy.pas",
            original.replace("; ", "; { mine }\n"),
        );
    assert_eq!(flagged(&contest, "k"), ["copy original"]);
}

#[test]
fn no_two_shipped_samples_are_flagged_and_a_copy_of_each_is() {
    for kata in ["poker", "sequence"] {
        let contest = Contest::shipped(kata);
        let samples = repository().join("submissions").join(kata);
        copy_tree(&samples, &contest.path(&format!("submissions/{kata}")));
        assert!(!pairs(&contest, &[kata]).is_empty());
        assert_eq!(flagged(&contest, kata), [""; 0]);

        let mut expected = Vec::new();
        for path in fs::read_dir(samples)
            .unwrap()
            .map(|item| item.unwrap().path())
        {
            let name = path.file_name().unwrap().to_str().unwrap();
            if let Some((author, extension)) = name
                .split_once('.')
                .filter(|_| !name.starts_with(['_', '.']))
            {
                let copy = reordered(&fs::read_to_string(&path).unwrap());
                contest.write(&format!("submissions/{kata}/{author}2.{extension}"), copy);
                expected.push(format!("{author} {author}2"));
            }
        }
        expected.sort();
        assert_eq!(flagged(&contest, kata), expected);
    }
}

#[test]
fn the_stub_is_no_evidence() {
    let contest = Contest::shipped("poker");
    for author in ["ana", "bia"] {
        contest.run(&["start", "poker", author]).exits(0);
    }
    let expected = json!({ "a": "ana", "b": "bia", "similarity": 0.0, "flagged": false, "shared": 0, "first": null });
    assert_eq!(pairs(&contest, &["poker", "--all"]), [expected]);
}

#[test]
fn starter_code_is_no_evidence() {
    let contest = Contest::doubling(1, "");
    let starter = BY_BITS.to_owned() + &(20..30).map(unlike_others).collect::<String>();
    for (author, own) in [("ana", 1), ("bia", 2), ("caio", 2)] {
        contest.write(
            &format!("submissions/k/{author}.rs"),
            starter.clone() + &unlike_others(own),
        );
    }
    assert_eq!(flagged(&contest, "k").len(), 3);
    contest.write("katas/k/starter.rs", starter);
    assert_eq!(flagged(&contest, "k"), ["bia caio"]);
}

#[test]
fn what_most_entries_share_is_no_evidence() {
    let contest = Contest::doubling(1, "");
    let template: String = (20..30).map(unlike_others).collect();
    for author in 0..6 {
        contest.write(
            &format!("submissions/k/a{author}.rs"),
            template.clone() + &unlike_others(author),
        );
    }
    contest.write("submissions/k/copy.rs", unlike_others(3) + &template);
    assert_eq!(flagged(&contest, "k"), ["a3 copy"]);

    let all = pairs(&contest, &["k", "--all"]);
    assert_eq!(all.len(), 21);
    assert!(all.is_sorted_by(|a, b| a["similarity"].as_f64() >= b["similarity"].as_f64()));
}

#[test]
fn copies_do_not_hide_by_their_number_or_among_added_code() {
    let contest = Contest::doubling(1, "");
    for author in 0..7 {
        contest.write(
            &format!("submissions/k/a{author}.rs"),
            BY_BITS.replace("total", &format!("sum{author}")),
        );
    }
    assert_eq!(flagged(&contest, "k").len(), 21);

    let contest = Contest::doubling(1, "");
    let code = |seeds: std::ops::Range<usize>| seeds.map(unlike_others).collect::<String>();
    contest
        .write("submissions/k/ana.rs", code(10..14))
        .write("submissions/k/bia.rs", code(0..40));
    assert_eq!(flagged(&contest, "k"), ["ana bia"]);
}

#[test]
fn equal_short_entries_are_not_flagged() {
    let contest = Contest::doubling(1, "");
    contest
        .write("submissions/k/ana.rs", SHORT)
        .write("submissions/k/bia.rs", SHORT);
    contest
        .run(&["similar", "k"])
        .exits(0)
        .says("no pair flagged")
        .says("100%")
        .says("too short to tell");
}

#[test]
fn a_pair_is_shown_side_by_side_with_who_sent_the_shared_code_first() {
    let contest = Contest::doubling(
        1,
        "[contest]\nopens = 2020-02-01T00:00:00-03:00\ncloses = 2999-01-01T00:00:00-03:00",
    );
    for (author, source, sent) in [
        ("Ana", SHORT.to_owned(), "2020-02-02T12:00Z"),
        ("Zé Lima", BY_BITS.to_owned(), "2020-02-03T12:00Z"),
        ("Ana", reordered(&renamed(BY_BITS)), "2020-02-04T12:00Z"),
        (
            "Zé Lima",
            format!("{BY_BITS}// \u{1b}[2J{}", "字".repeat(90)),
            "2020-02-05T12:00Z",
        ),
    ] {
        contest
            .write("a.rs", source)
            .run(&["submit", "k", author, "a.rs", "--sent", sent])
            .exits(0);
    }
    assert_eq!(pairs(&contest, &["k"])[0]["first"], "Zé_Lima");
    for command in [&["similar", "k"][..], &["similar", "k", "zé lima", "Ana"]] {
        let ran = contest.run(command);
        ran.exits(0)
            .says("│ Zé Lima sent first")
            .says("│ sent this code on Mon 2020-02-03 09:00:00 -03:00");
        ran.says("   2 A     while vai_um != 0 {")
            .says("│    6 A     while carry != 0 {");
        ran.says("│    2 B     add(n.abs()").never_says("\u{1b}");
        assert_eq!(ran.out.matches('字').count(), 90);
    }
}

#[test]
fn rank_mentions_a_flagged_pair_and_nothing_else_changes() {
    let contest = Contest::doubling(2, "");
    contest
        .write("submissions/k/ana.rs", BY_BITS)
        .write("submissions/k/bia.rs", renamed(BY_BITS));
    for command in [&["rank", "k", "--json"][..], &["rank"]] {
        let ran = contest.run(command);
        assert!(
            ran.exits(0)
                .err
                .contains("very similar: ana and bia (100%)"),
            "{}",
            ran.err
        );
        assert!(
            ran.out.contains("bia") && !ran.out.contains("similar"),
            "{}",
            ran.out
        );
    }
}

#[test]
fn trouble_is_named() {
    let contest = Contest::doubling(1, "");
    contest
        .run(&["similar", "k"])
        .exits(0)
        .says("no two entries to compare");
    contest
        .run(&["similar", "nope"])
        .exits(2)
        .says("there is no kata `nope`");
    contest
        .write("submissions/k/ana.rs", "")
        .write("submissions/k/bia.rs", b"\xff\"/*");
    contest.write("submissions/k/caio.cobol", "");
    contest
        .run(&["similar", "k"])
        .exits(0)
        .says("2 entries")
        .says("left out of the comparison")
        .says("caio.cobol");
    contest
        .run(&["similar", "k", "ana", "bia"])
        .exits(0)
        .says("0% similar");
    contest
        .run(&["similar", "k", "ana", "bea"])
        .exits(2)
        .says("`bea` has no entry");
    contest
        .run(&["similar", "k", "ana", "Ana"])
        .exits(2)
        .says("named twice");
    contest
        .run(&["similar", "k", "ana"])
        .exits(2)
        .says("<OTHER>");
}

#[test]
fn copies_of_one_solution_are_printed_as_one_group() {
    let contest = Contest::doubling(1, "");
    for number in 0..13 {
        contest.write(&format!("submissions/k/copy{number}.rs"), BY_BITS);
    }
    for number in 0..60 {
        contest.write(
            &format!("submissions/k/own{number}.rs"),
            unlike_others(number),
        );
    }
    assert_eq!(flagged(&contest, "k").len(), 78);
    let shown = contest.run(&["similar", "k"]);
    shown.exits(0).says("A group of 13, 100% similar");
    assert!(shown.out.matches("copy12").count() < 6, "{}", shown.out);
}

#[test]
fn the_warning_keeps_a_group_and_a_pair_apart() {
    let contest = Contest::doubling(1, "");
    for number in 0..6 {
        contest.write(&format!("submissions/k/copy{number}.rs"), BY_BITS);
    }
    for number in 0..30 {
        contest.write(
            &format!("submissions/k/own{number}.rs"),
            unlike_others(number),
        );
    }
    contest.write("submissions/k/twin.rs", unlike_others(7));
    contest
        .run(&["rank", "k"])
        .says("very similar: copy0 and 5 others, as a group; own7 and twin (100%).");
}
