use super::*;

/// Uses a tenth of a second.
const SPINS: &str =
    "import time\nend = time.process_time() + 0.1\nwhile time.process_time() < end:\n    pass\n";

#[test]
fn a_stated_time_limit_is_kept() {
    let contest = package(&format!(
        "{CURRENT}limits:\n  time_limit: 1.5\n  output: 16\n"
    ));
    contest.write(
        "twice/domjudge-problem.ini",
        "name = 'Other'\r\ntimelimit = '2.25'\r\n",
    );
    let limits = |id: &str| {
        contest
            .run(&["import", "icpc", "twice", "--as", id])
            .exits(0);
        let limits = load(&contest, id).limits;
        (limits.time.as_millis(), limits.output >> 20)
    };
    assert_eq!(limits("a"), (1500, 16));
    contest.write("twice/problem.yaml", "# nothing but a comment\n");
    assert_eq!(limits("b"), (5000, 8));
    fs::remove_file(contest.path("twice/.timelimit")).unwrap();
    assert_eq!(limits("c"), (2250, 8));
}

#[test]
fn another_time_limit_comes_from_the_slowest_accepted_submission() {
    if !has_language("python") {
        return;
    }
    let contest = package("limits:\n  time_multiplier: 40\n");
    fs::remove_file(contest.path("twice/.timelimit")).unwrap();
    contest
        .run(&["import", "icpc", "twice", "--as", "bare"])
        .exits(0)
        .says("guessed a time limit of 2s");
    submit(&contest, "accepted/spins.py", &format!("{SPINS}{DOUBLES}"));
    submit(&contest, "accepted/mistaken.py", "print(2)\n");
    import(&contest)
        .exits(0)
        .says("is 40 times the")
        .says("mistaken.py was not timed: it gets wrong-answer");
    let time = load(&contest, "twice").limits.time;
    assert!(
        time >= Duration::from_secs(3) && time.subsec_nanos() == 0,
        "{time:?}"
    );
    assert!(
        contest
            .read("katas/twice/private/reference.py")
            .starts_with(SPINS)
    );
}

#[test]
fn a_contests_list_gives_the_time_limit_that_a_package_lacks() {
    let contest = package("");
    contest.write(
        "problems.yaml",
        "- id: other\n  time_limit: 9\n- id: twice\n  time_limit: 0.5\n",
    );
    let import_as = |id: &str| contest.run(&["import", "icpc", "twice", "--as", id]);
    import_as("own").exits(0).says(
        "warning: the time limit is the package's 5s, but the contest's problems.yaml says 0.5s",
    );
    fs::remove_file(contest.path("twice/.timelimit")).unwrap();
    import_as("listed").exits(0).never_says("guessed");
    assert_eq!(
        load(&contest, "listed").limits.time,
        Duration::from_millis(500)
    );

    crate::fixture::copy_tree(&contest.path("twice"), &contest.path("problems/twice"));
    contest
        .run(&["import", "icpc", "problems"])
        .exits(0)
        .says("2 cases, 0.5s");
    contest.write(
        "problems.yaml",
        "- id: other\n  time_limit: 9\n- id: twice\n  time_limit: soon\n",
    );
    import_as("bad").exits(2).says("problems.yaml:4");
}

#[test]
fn wrong_and_crashing_submissions_bound_the_limit_from_below_since_2025() {
    if !has_language("python") {
        return;
    }
    let by_group = "rejected/spins.py:\n  secret/b*:\n    permitted: [AC, WA]\n";
    let opted_out = "wrong_answer:\n  use_for_time_limit: false\n";
    for (version, folder, rules, decisive) in [
        (CURRENT, "wrong_answer", "", "wrong_answer/spins.py"),
        (CURRENT, "run_time_error", "", "run_time_error/spins.py"),
        (CURRENT, "rejected", by_group, "rejected/spins.py"),
        (CURRENT, "rejected", "", "accepted/product.py"),
        (CURRENT, "wrong_answer", opted_out, "accepted/product.py"),
        ("", "wrong_answer", "", "accepted/product.py"),
    ] {
        let contest = package(version);
        fs::remove_file(contest.path("twice/.timelimit")).unwrap();
        submit(&contest, "accepted/product.py", DOUBLES);
        // It fails the sample at once, and is slow only after that.
        let end = if folder == "run_time_error" {
            "exit(1)"
        } else {
            "exit(0)"
        };
        let slow = SPINS.replace("0.1", "(0.6 if int(input()) > 1 else 0)");
        submit(
            &contest,
            &format!("{folder}/spins.py"),
            &format!("{slow}{end}\n"),
        );
        submit(&contest, "submissions.yaml", rules);
        import(&contest)
            .exits(0)
            .says(&format!("s of {decisive}, rounded up"));
        assert!(
            decisive.starts_with("accepted")
                || load(&contest, "twice").limits.time >= Duration::from_secs(2)
        );
    }
}

#[test]
fn a_jurys_python_that_is_too_slow_names_pypy() {
    if !has_language("python") {
        return;
    }
    let contest = package("");
    contest.write("twice/.timelimit", "0.2");
    for folder in ["accepted", "wrong_answer"] {
        submit(
            &contest,
            &format!("{folder}/endless.py"),
            "while True:\n    pass\n",
        );
    }
    import(&contest).exits(0);
    let checked = contest.run(&["check", "twice"]);
    assert_eq!(
        checked.exits(1).out.matches("KATA_PYTHON=pypy3").count(),
        2,
        "{}",
        checked.out
    );
}
