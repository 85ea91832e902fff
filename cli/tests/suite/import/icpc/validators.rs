use super::*;

/// Accepts an answer within the slack that its last argument gives.
const NEAR: &str = "import sys\nfrom codes import RIGHT, WRONG\n\nif __name__ == '__main__':\n    \
    miss = abs(int(input()) - int(open(sys.argv[2]).read()))\n    sys.exit(RIGHT if miss <= int(sys.argv[-1]) else WRONG)\n";
pub const ASKS: &str = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(42 if int(input()) == 2 * n else 43)\n";
const AT_MOST: &str = "import sys\nsys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)\n";

#[test]
fn validators_come_unchanged_and_get_their_arguments() {
    if !has_language("python") {
        return;
    }
    let contest = package("validation: custom\nvalidator_flags: 0\n");
    contest.write("twice/output_validators/near/near.py", NEAR);
    contest.write(
        "twice/output_validators/near/codes.py",
        "RIGHT, WRONG = 42, 43\r\n",
    );
    contest
        .write("twice/input_validators/at_most.py", AT_MOST)
        .write("twice/input_validators/shape.ctd", "EOF");
    contest.write("twice/data/testdata.yaml", "input_validator_flags: 1\n");
    contest.write(
        "twice/data/secret/testdata.yaml",
        "input_validator_flags: {name: at_most, flags: 50}\noutput_validator_flags: 5\n",
    );
    submit(
        &contest,
        "accepted/rough.py",
        "print(min(2 * int(input()), 97))\n",
    );
    submit(
        &contest,
        "wrong_answer/one_over.py",
        "print(2 * int(input()) + 1)\n",
    );
    import(&contest)
        .exits(0)
        .says("an output validator")
        .says("languages: input_validators/shape.ctd");
    assert_eq!(
        contest.read("katas/twice/output_validator/codes.py"),
        "RIGHT, WRONG = 42, 43\r\n"
    );
    contest
        .run(&["check", "twice"])
        .exits(0)
        .says("one_over.py is caught by `examples::1`");
    contest.write("katas/twice/private/cases/01-secret/big.in", "51\n");
    contest
        .run(&["check", "twice", "--reveal"])
        .exits(1)
        .says("`at_most` refuses it");
}

#[test]
fn a_case_with_its_own_tolerance_gets_a_group_of_its_own() {
    if !has_language("python") {
        return;
    }
    let contest = package(CURRENT);
    add_case(&contest, "secret/loose", 1000);
    contest.write(
        "twice/data/secret/loose.yaml",
        "output_validator_args: [float_absolute_tolerance, 5]\n",
    );
    submit(
        &contest,
        "accepted/rough.py",
        "print(min(2 * int(input()), 1997))\n",
    );
    submit(
        &contest,
        "wrong_answer/rougher.py",
        "n = int(input())\nprint(2 * n + (n > 1))\n",
    );
    import(&contest).exits(0);
    assert_eq!(
        case_names(&load(&contest, "twice")),
        ["examples::1", "secret::big", "secret-2::loose"]
    );
    contest
        .run(&["check", "twice"])
        .exits(0)
        .says("rougher.py is caught by `secret::big`");
}

#[test]
fn an_output_validator_that_cannot_run_refuses_the_package() {
    let contest = package("validation: custom\n");
    contest.write("twice/output_validators/a.hs", "");
    import(&contest)
        .exits(2)
        .says("the output validator cannot be run");
    fs::rename(
        contest.path("twice/output_validators/a.hs"),
        contest.path("twice/output_validators/a.xyz"),
    )
    .unwrap();
    contest.write("twice/output_validators/b.py", "");
    import(&contest)
        .exits(2)
        .says("in no known language")
        .says("a.xyz");
}

#[test]
fn a_validators_script_is_never_dropped() {
    for script in ["build", "run"] {
        let contest = package("validation: custom\n");
        for folder in ["output_validators", "input_validators"] {
            contest.write(&format!("twice/{folder}/v/v.py"), "exit(42)\n");
            contest.write(&format!("twice/{folder}/v/{script}"), "#!/bin/sh\n");
        }
        import(&contest)
            .exits(2)
            .says("the judge runs no script")
            .says(script);
        fs::remove_file(contest.path(&format!("twice/output_validators/v/{script}"))).unwrap();
        import(&contest)
            .exits(0)
            .says("`run` script: input_validators/v");
        assert!(load(&contest, "twice").tools.input_validators.is_empty());
        contest.write(
            &format!("katas/twice/output_validator/{script}"),
            "#!/bin/sh\n",
        );
        contest
            .run(&["check", "twice"])
            .says("error    the judge does not run this script");
    }
}

#[test]
fn templates_and_disabled_files_are_no_validators() {
    let contest = package("validation: custom\n");
    for file in [
        "near.py",
        "validate.ctd.template",
        "old.py.disabled",
        "README.md",
    ] {
        contest.write(&format!("twice/output_validators/{file}"), "");
    }
    import(&contest).exits(0).says("an output validator");
    assert_eq!(
        listed(&contest, "katas/twice/output_validator"),
        ["near.py"]
    );

    let contest = package(CURRENT);
    contest.write("twice/output_validator/check.cpp.template", "");
    import(&contest).exits(0).never_says("an output validator");
}

#[test]
fn several_output_validators_must_all_accept() {
    if !has_language("python") {
        return;
    }
    let contest = package("validation: custom\n");
    let judges = |sign: &str| {
        format!(
            "import sys\nfine = int(input()) {sign} int(open(sys.argv[2]).read())\n\
             if fine:\n    open(sys.argv[3] + 'teammessage.txt', 'w').write('well done')\nsys.exit(42 if fine else 43)\n"
        )
    };
    contest.write("twice/output_validators/floor.py", judges(">="));
    contest.write("twice/output_validators/roof/roof.py", judges("<="));
    contest
        .run(&["import", "icpc", "twice", "--as", "k"])
        .exits(0)
        .says("2 output validators");
    for (miss, verdict) in [(-1, "wrong-answer"), (0, "accepted"), (1, "wrong-answer")] {
        let entry = contest.judge("off.py", format!("print(2 * int(input()) + {miss})\n"));
        assert_eq!(entry["verdict"], verdict);
        assert!(!entry.to_string().contains("well done"), "{entry}");
    }
    contest.write(
        "twice/data/testdata.yaml",
        "output_validator_flags: {name: floor, flags: a}\n",
    );
    import(&contest)
        .exits(2)
        .says("chooses one output validator");
    contest.write("twice/problem.yaml", "validation: custom interactive\n");
    import(&contest).exits(2).says("has one interactor");
}

#[test]
fn an_interactive_problem_shows_its_dialogue_and_not_its_files() {
    if !has_language("python") {
        return;
    }
    let contest = package(&format!("{CURRENT}type: interactive\n"));
    contest
        .write("twice/output_validator/asks.py", ASKS)
        .write("twice/data/sample/1.interaction", "<1\n>2\n");
    fs::remove_file(contest.path("twice/data/secret/big.ans")).unwrap();
    submit(&contest, "accepted/product.py", DOUBLES);
    submit(&contest, "wrong_answer/constant.py", "input()\nprint(2)\n");
    import(&contest).exits(0).says("interactive");
    let statement = contest.read("katas/twice/README.md");
    assert!(
        statement.contains("```text\n<1\n>2\n```") && !statement.contains("Input:"),
        "{statement}"
    );
    contest
        .run(&["check", "twice"])
        .exits(0)
        .says("constant.py is caught by `secret::big`: wrong-answer");
}
