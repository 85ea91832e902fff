use std::fs;
use std::process::Command;

use super::*;
use crate::fixture::has_program;
use crate::intake::{RIGHT, WRONG, versions};

const DAY: &str = "2020-02-03T00:00:00Z";

/// The cells of each person's line in `kata roster`.
fn people(contest: &Contest) -> Vec<String> {
    let shown = contest.run(&["roster"]);
    let lines = shown.exits(0).out.lines().skip(1);
    lines
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn a_list_reads_alike_however_it_was_saved() {
    let plain = "Name,Email,Student ID\nJoão da Silva,j@example.org,7\nBia Reis,b@example.org,8\n";
    let utf16 = format!("\u{feff}{}", plain.replace(',', "\t").replace('\n', "\r\n"));
    let lists: [Vec<u8>; 7] = [
        plain.into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        b"Aluno;E-mail;Matr\xedcula\nJo\xe3o da Silva;j@example.org;7\nBia Reis;b@example.org;8".into(),
        "\u{feff}Alunos;;;\nTurma A, 2020;;;\n;;;\nNome;Sobrenome;Número de identificação;Endereço de e-mail\n\
         João;da Silva;7;j@example.org\n;;;\n\n Bia ;Reis;8;b@example.org\nTotal: 2;;;\n".into(),
        "\"First name\",\"Last name\",\"ID number\",\"Email address\",Groups\n\
         João,\"da Silva\",7,j@example.org,A\nBia,Reis,8,b@example.org,A\nBia,Reis,8,b@example.org,B\n".into(),
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (5)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n\
         \"da Silva, João\",31,7,j@example.org,A,\n\"Reis, Bia\",32,8,b@example.org,A,\n\"Student, Test\",33,,0a1b,A,\n".into(),
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,,\n\
         da Silva,João,31,7,j@example.org,A\nReis,Bia,32,8,b@example.org,A\nStudent,Test,33,,0a1b,A\n".into(),
    ];
    for list in lists {
        let contest = Contest::empty();
        load(&contest, &list).exits(0);
        assert_eq!(
            people(&contest),
            [
                "João_da_Silva João da Silva j@example.org 7",
                "Bia_Reis Bia Reis b@example.org 8"
            ],
            "{}",
            String::from_utf8_lossy(&list)
        );
    }
    for list in [
        "Students\n\nName\nReis, Bia\n",
        "Alunos\nNome;Tipo\nBia Reis;Aluna\n",
        "Name,Role\nBia Reis,Student\n",
    ] {
        let contest = Contest::empty();
        load(&contest, list).exits(0);
        assert_eq!(people(&contest), ["Bia_Reis Bia Reis"], "{list}");
    }
}

#[test]
fn a_bad_list_is_refused_with_its_line_and_changes_nothing() {
    let contest = class("");
    let before = people(&contest);
    for (list, complaint) in [
        ("Ana,a@example.org\n", "no heading"),
        ("Name,Email\n", "nobody"),
        ("Name,Email\n\n,a@example.org\n", "list.csv:3"),
        (
            "Name,Email\nReis, Bia,b@example.org\n",
            "not an e-mail address",
        ),
        (
            "Name,Email\nAna,a@example.org\nBia,A@example.org\n",
            "on line 2",
        ),
        ("Name\nBia\nBia\n", "nothing tells the two apart"),
        (
            "Name,Email\n\"Ana,a@example.org\nBia,b@example.org\n",
            "close its quotes",
        ),
        ("Name\nAna Silva\n", "may or may not be Ana_Silva_1"),
    ] {
        load(&contest, list).exits(2).says(complaint);
    }
    assert_eq!(people(&contest), before);
}

#[test]
fn namesakes_keep_their_ids_and_entries_as_the_list_changes() {
    let contest = class(FEBRUARY);
    submit(&contest, "ana silva", RIGHT, DAY)
        .exits(1)
        .says("Ana_Silva_1 (ana@example.org) or Ana_Silva_2 (silva@example.org)");
    submit(&contest, "Rui", RIGHT, DAY)
        .exits(1)
        .says("not on the class list");
    submit(&contest, "ANA@example.org", RIGHT, DAY).exits(0);
    submit(&contest, "Ana_Silva_2", WRONG, DAY).exits(0);
    submit(&contest, "d'Avila, Joao", RIGHT, DAY).exits(0);
    contest.run(&["judge", "k", "joao@example.py"]).exits(0);
    contest
        .run(&["similar", "k", "Ana Silva", "90003"])
        .exits(2)
        .says("may be");

    fs::remove_dir_all(contest.path(".kata")).unwrap();
    let later = "Email,Name\nnew@example.org,Ana Silva\nsilva@example.org,Ana Silva Reis\n";
    load(&contest, later).exits(0).says("1 added, 2 dropped");
    assert_eq!(
        people(&contest),
        [
            "Ana_Silva_2 Ana Silva Reis silva@example.org 90002",
            "Ana_Silva_3 Ana Silva new@example.org"
        ]
    );
    submit(&contest, "ana@example.org", WRONG, DAY)
        .exits(1)
        .says("not on the class list");
    submit(&contest, "Ana Silva", WRONG, DAY).exits(0);

    load(&contest, LIST).exits(0);
    assert_eq!(people(&contest), people(&class("")));
    for (id, source) in [
        ("Ana_Silva_1", RIGHT),
        ("Ana_Silva_2", WRONG),
        ("Ana_Silva_3", WRONG),
    ] {
        assert_eq!(versions(&contest, id), [source]);
    }
}

#[test]
fn entries_from_before_the_list_stay_their_authors() {
    let contest = Contest::doubling(1, FEBRUARY);
    submit(&contest, "bia reis", WRONG, DAY).exits(0);
    submit(&contest, "rui", WRONG, DAY).exits(0);
    load(&contest, "Name,kata id\nBia Reis,\nRui Lima,rui\n").exits(0);
    assert_eq!(people(&contest), ["bia_reis Bia Reis", "rui Rui Lima"]);
}

#[test]
fn without_a_list_no_entry_is_replaced_in_silence() {
    let contest = Contest::doubling(1, FEBRUARY);
    submit(&contest, "Ana Silva", RIGHT, DAY)
        .exits(0)
        .never_says("replaces");
    submit(&contest, "ana silva", WRONG, DAY)
        .exits(0)
        .says("replaces the entry that Ana Silva sent Mon 2020-02-03")
        .never_says("note:")
        .says("same instant");
}

#[test]
fn keys_are_made_once_for_each_person_and_are_no_formulas() {
    let contest = class("");
    contest
        .run(&["key", "silva@example.org"])
        .exits(0)
        .says("/key/link/");
    contest
        .run(&["key", "Rui"])
        .exits(2)
        .says("not on the class list");
    load(&contest, format!("{LIST}=1+1,+a@example.org,4\n")).exits(0);
    let made = contest.run(&["key", "--all", "--url", "https://example.org/"]);
    let starts: Vec<&str> = made
        .exits(0)
        .out
        .lines()
        .map(|line| line.split("/key/link/").next().unwrap())
        .collect();
    assert_eq!(
        starts,
        [
            "name,email,link,id,student_id,login",
            "Ana Silva,ana@example.org,https://example.org",
            "João d'Ávila,joao@example.py,https://example.org",
            "'=1+1,'+a@example.org,https://example.org"
        ]
    );
    assert_eq!(
        contest.run(&["key", "--all"]).exits(0).out,
        "name,email,link,id,student_id,login\n"
    );
}

#[test]
fn personal_data_reaches_no_commit_handout_or_page() {
    if !has_program("git") {
        return;
    }
    let contest = class(FEBRUARY);
    fs::remove_file(contest.path("list.csv")).unwrap();
    contest.run(&["open", "k", "--public"]).exits(0);
    submit(&contest, "ana@example.org", RIGHT, DAY).exits(0);
    for command in [
        "key --all",
        "extend k silva@example.org --closes 2020-02-20",
        "handout out",
        "publish site --despite-check",
    ] {
        contest
            .run(&command.split(' ').collect::<Vec<_>>())
            .exits(0);
    }
    let git = |arguments: &[&str]| {
        Ran::of(
            Command::new("git")
                .args(arguments)
                .current_dir(contest.root()),
        )
    };
    git(&["init"]).exits(0);
    git(&["add", "-A"]).exits(0);
    git(&["add", "-f", "out", "site"]).exits(0);
    git(&["grep", "--cached", "Ana Silva", "site"]).exits(0);
    git(&["grep", "--cached", "-E", "@example|9000[123]"]).exits(1);
    git(&["grep", "--cached", "-i", "silva", "out"]).exits(1);
}

#[cfg(target_os = "linux")]
#[test]
fn an_entry_cannot_read_the_list() {
    use kata_judge::internals::process::{Confinement, Guards};
    if !crate::fixture::needs(
        "confinement",
        Guards::active().confinement() == Confinement::Full,
    ) {
        return;
    }
    let contest = class("");
    let path = contest.path("private/class/roster.json");
    assert!(path.exists());
    let source = format!(
        "pub fn double(n: i64) -> i64 {{ if std::fs::read({path:?}).is_ok() {{ 0 }} else {{ 2 * n }} }}"
    );
    crate::fixture::assert_verdict(&contest.judge("Ana_Silva_1.rs", source), "accepted");
}

#[test]
fn the_links_of_namesakes_without_addresses_say_whose_they_are() {
    let contest = Contest::doubling(1, "");
    let list = "Name,Student ID\nAna Silva,7\nAna Silva,8\nBia Reis,9\n";
    load(&contest, list).exits(0);
    contest
        .run(&["key", "--all"])
        .says("Ana Silva (7),,http")
        .says("Ana Silva (8),,http")
        .says("Bia Reis,,http");
}

#[test]
fn namesakes_without_an_address_can_be_told_apart_by_their_links() {
    let contest = Contest::doubling(1, "");
    load(
        &contest,
        "Name,Student ID,Login\nAna Silva,1,as1\nAna Silva,2,as2\n",
    )
    .exits(0);
    contest
        .run(&["key", "--all"])
        .exits(0)
        .says(",Ana_Silva_1,1,as1\n")
        .says(",Ana_Silva_2,2,as2\n")
        .says("no e-mail address for 2");
}
