use super::*;
use crate::fixture::copy_tree;

#[test]
fn a_package_that_cannot_be_a_kata_is_refused_and_leaves_nothing() {
    for (file, content, message, place) in [
        (
            "problem.yaml",
            "name: a\ntype: multi-pass\n",
            "a `multi-pass` problem cannot be a kata",
            "problem.yaml:2",
        ),
        (
            "problem.yaml",
            "name: a\nlimits: [\n",
            "not valid YAML",
            "problem.yaml:",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2099-01\n",
            "`problem_format_version` has a value",
            "problem.yaml:1",
        ),
        (
            "problem.yaml",
            "limits:\n  memory: lots\n",
            "a number from 8 to 65536",
            "problem.yaml:2",
        ),
        (
            "problem.yaml",
            "\nvalidator_flags: float_tolerance\n",
            "cannot take `float_tolerance`",
            "problem.yaml:2",
        ),
        (
            "problem.yaml",
            "validation: custom\n",
            "needs an output validator",
            "problem.yaml",
        ),
        (
            "problem.yaml",
            "type: scoring\ngrading:\n  objective: min\n",
            "the least score wins",
            "problem.yaml:3",
        ),
        (
            "problem.yaml",
            "allow_file_writing: true\n",
            "write files",
            "problem.yaml:1",
        ),
        (
            "problem.yaml",
            "languages: [c]\n",
            "limits the languages",
            "problem.yaml:1",
        ),
        (
            "problem.yaml",
            "limits:\n  code: 1\n",
            "limits a submission's size",
            "problem.yaml:2",
        ),
        (
            "domjudge-problem.ini",
            "special_compare = float\n",
            "on a DOMjudge server",
            "domjudge-problem.ini:1",
        ),
        (
            "include/cpp/grader.h",
            "",
            "adds files to each submission",
            "twice/include",
        ),
        (
            "static_validator/short.py",
            "",
            "judges the source",
            "twice/static_validator",
        ),
        (
            ".timelimit",
            "soon",
            "this is no time limit",
            ".timelimit:1",
        ),
        (
            "data/secret/alone.in",
            "1\n",
            "this file is missing",
            "alone.ans",
        ),
        (
            "data/secret/big.yaml",
            "args: [x]\n",
            "gives arguments to a submission",
            "big.yaml:1",
        ),
        (
            "data/secret/big.files/a",
            "",
            "gives files to a submission",
            "big.files",
        ),
        (
            "submissions/submissions.yaml",
            &format!("a{}: {{}}", "{b,c}".repeat(9)),
            "too many choices",
            "submissions.yaml:1",
        ),
        (
            "problem_statement/problem.tex",
            "\\def\\a{\\a}\\a",
            "a macro uses itself",
            "problem.tex",
        ),
    ] {
        let contest = package("");
        contest.write(&format!("twice/{file}"), content);
        import(&contest).exits(2).says(message).says(place);
        assert_eq!(listed(&contest, "katas"), [""; 0], "{message}");
    }
}

#[test]
fn a_case_that_a_kata_cannot_hold_refuses_the_package() {
    let contest = package("");
    contest.write("twice/data/secret/big.in", b"\xff");
    import(&contest)
        .exits(2)
        .says("not UTF-8 text")
        .says("big.in");
    fs::File::create(contest.path("twice/data/secret/big.in"))
        .unwrap()
        .set_len(33 << 20)
        .unwrap();
    import(&contest).exits(2).says("over 32 MiB").says("big.in");
}

#[test]
fn a_refused_package_does_not_stop_the_others() {
    let contest = package("");
    copy_tree(&contest.path("twice"), &contest.path("set/good"));
    contest
        .write("set/bare/problem.yaml", "")
        .write("set/notes/plan.txt", "");
    contest
        .run(&["import", "icpc", "set", "--as", "x"])
        .exits(2)
        .says("--as names one package");
    contest
        .run(&["import", "icpc", "set"])
        .exits(2)
        .says("no secret cases")
        .says("imported 1 of 2 packages");
    assert_eq!(
        Vec::from_iter(
            listed(&contest, "katas")
                .iter()
                .filter(|name| !name.starts_with('_'))
        ),
        ["good"]
    );
    contest
        .run(&["import", "icpc", "twice", "--as", "GOOD"])
        .exits(2)
        .says("`good` is taken");
    contest
        .run(&["import", "icpc", "set/notes"])
        .exits(2)
        .says("there is no problem package here");
}

#[cfg(unix)]
#[test]
fn links_work_within_the_given_folder_and_no_further() {
    let contest = package("");
    let link = |to: &str, from: &str| std::os::unix::fs::symlink(to, contest.path(from)).unwrap();
    link("../sample/1.in", "twice/data/secret/same.in");
    link("../sample/1.ans", "twice/data/secret/same.ans");
    link("../sample", "twice/data/secret/again");
    link("../katas", "twice/unread");
    link("nothing", "twice/problem_statement/unused.png");
    import(&contest).exits(0);
    assert_eq!(
        case_names(&load(&contest, "twice")),
        ["examples::1", "secret::big", "secret::same", "again::1"]
    );
    assert!(
        !contest
            .path("katas/twice/private/cases/01-secret/same.in")
            .is_symlink()
    );

    contest
        .write("shared.in", "1\n")
        .write("twice/data/sample/2.ans", "2\n");
    link("../../../shared.in", "twice/data/sample/2.in");
    contest
        .run(&["import", "icpc", "twice", "--as", "other"])
        .exits(2)
        .says("leads outside the package")
        .says("2.in");
    fs::remove_dir_all(contest.path("katas/twice")).unwrap();
    contest
        .run(&["import", "icpc", "."])
        .exits(0)
        .says("katas/twice: 6 cases");
}
