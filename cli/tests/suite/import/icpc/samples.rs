//! The samples and validators that contestants may not have, and the katas that they then cannot grade.

use super::*;
use crate::serve::http::Request;
use crate::serve::server::{KEY, Server};

/// An interactive package, in whose sample the interactor knows the secret 4321.
fn interactive() -> Contest {
    let contest = package(&format!("{CURRENT}type: interactive\n"));
    contest.write("twice/output_validator/asks.py", super::validators::ASKS);
    contest.write("twice/data/sample/1.interaction", "<1\n>2\n");
    add_case(&contest, "sample/1", 4321);
    contest
}

fn offer_validators(contest: &Contest) {
    contest.write(
        "katas/twice/kata.toml",
        contest
            .read("katas/twice/kata.toml")
            .replace("secret_validators = true", ""),
    );
}

fn in_handout(contest: &Contest, arguments: &[&str]) -> Ran {
    Ran::of(
        contest
            .command(arguments)
            .current_dir(contest.path("given")),
    )
}

fn handed_out(contest: &Contest, folder: &str) -> String {
    let files = walkdir::WalkDir::new(contest.path(folder))
        .into_iter()
        .map(Result::unwrap);
    files
        .filter(|item| item.file_type().is_file())
        .map(|item| fs::read_to_string(item.path()).unwrap())
        .collect()
}

#[test]
fn a_sample_that_is_shown_in_another_form_keeps_its_own_files_secret() {
    let contest = package(CURRENT);
    for (name, ending) in [("2", "out"), ("3", "ans.statement"), ("4", "interaction")] {
        contest.write(&format!("twice/data/sample/{name}.in"), "5\n");
        contest.write(
            &format!("twice/data/sample/{name}.ans"),
            "for the validator\n",
        );
        contest.write(
            &format!("twice/data/sample/{name}.{ending}"),
            "for the reader\n",
        );
    }
    contest.write("twice/data/sample/4.in.download", "to try at home\n");
    import(&contest).exits(0);
    assert_eq!(
        case_names(&load(&contest, "twice"))[..4],
        ["examples::1", "examples::2", "examples::3", "examples::4"]
    );
    contest
        .run(&["show", "twice"])
        .exits(0)
        .says("for the reader")
        .never_says("for the validator");
    contest.run(&["handout", "given"]).exits(0);
    assert!(!handed_out(&contest, "given/katas/twice").contains("for the validator"));
    assert_eq!(
        listed(&contest, "given/katas/twice/cases/examples"),
        ["1.ans", "1.in"]
    );
    assert_eq!(
        contest.read("given/katas/twice/attachments/samples/4.in"),
        "to try at home\n"
    );
}

#[test]
fn an_interactive_problem_is_handed_out_without_its_sample_and_can_still_be_tried() {
    if !has_language("python") {
        return;
    }
    let contest = interactive();
    import(&contest).exits(0);
    offer_validators(&contest);
    contest
        .run(&["handout", "given"])
        .exits(0)
        .says("1 kata: twice")
        .says("`twice` has no public case");
    assert!(!handed_out(&contest, "given/katas/twice").contains("4321"));

    contest.write("given/submissions/twice/product.py", DOUBLES);
    in_handout(&contest, &["show", "twice"]).exits(0).says(">2");
    in_handout(&contest, &["run", "twice", "product", "7"])
        .exits(0)
        .says("> 14");
    in_handout(&contest, &["judge", "--json"])
        .exits(3)
        .says("kata run twice")
        .never_says("accepted");
}

#[test]
fn a_packages_validators_stay_out_of_a_handout_until_they_are_offered() {
    if !has_language("python") {
        return;
    }
    let with_several = package("validation: custom\nvalidator_flags: loose\n");
    for file in [
        "output_validators/a.py",
        "output_validators/b.py",
        "input_validators/c.py",
    ] {
        with_several.write(&format!("twice/{file}"), "import sys\nsys.exit(42)\n");
    }
    with_several.write(
        "twice/data/testdata.yaml",
        "input_validator_flags: {name: c, flags: small}\n",
    );
    for (contest, status_of_run) in [(&with_several, 0), (&interactive(), 3)] {
        import(contest).exits(0);
        contest
            .run(&["handout", "given"])
            .exits(0)
            .says("remove `secret_validators` from katas/twice/kata.toml");
        assert!(!handed_out(contest, "given/katas/twice").contains("sys.exit"));
        contest.write(
            "given/submissions/twice/other.py",
            "print('as right as any')\n",
        );
        in_handout(contest, &["judge"])
            .exits(3)
            .says("only the organizer")
            .never_says("wrong");
        in_handout(contest, &["run", "twice", "other", "1"])
            .exits(status_of_run)
            .never_says("wrong");
    }
    offer_validators(&with_several);
    with_several.run(&["handout", "given"]).exits(0);
    in_handout(&with_several, &["judge"])
        .exits(0)
        .says("accepted");
}

#[test]
fn the_form_tries_an_entry_on_hidden_samples_and_shows_no_score_without_any() {
    if !has_language("python") {
        return;
    }
    let contest = interactive();
    contest
        .run(&["import", "icpc", "twice", "--as", "k"])
        .exits(0);
    fs::remove_dir_all(contest.path("twice/data/sample")).unwrap();
    import(&contest).exits(0);
    let server = Server::start(&contest, &[]);
    let fields = [
        ("author", "constant"),
        ("key", KEY),
        ("source", "input()\nprint(2)\n"),
        ("language", "python"),
    ];
    let page = |kata: &str| {
        server.judged(&server.send(Request::form(&format!("/katas/{kata}/entries"), &fields)))
    };
    page("k")
        .says("wrong answer")
        .says("0/1")
        .never_says("4321");
    page("twice")
        .says("has no public case")
        .never_says("0/0")
        .never_says("accepted");
}
