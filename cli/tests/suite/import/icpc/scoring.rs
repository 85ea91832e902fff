use super::*;

/// With the groups `small`, of two cases, and `large`. Each file of settings is named from `data/` on.
pub fn scored(settings: &str, files: &[(&str, &str)]) -> Contest {
    let contest = package(settings);
    fs::remove_dir_all(contest.path("twice/data/secret")).unwrap();
    [("small/1", 2), ("small/2", 3), ("large/1", 50)]
        .iter()
        .for_each(|(name, n)| add_case(&contest, &format!("secret/{name}"), *n));
    for (file, content) in files {
        contest.write(&format!("twice/data/{file}"), content);
    }
    contest
}

fn worths(contest: &Contest) -> [Option<(f64, bool)>; 3] {
    let kata = load(contest, "twice");
    ["examples", "small", "large"].map(|group| {
        kata.worth(group)
            .map(|worth| (worth.points, worth.all_or_nothing))
            .filter(|worth| worth.0 > 0.0)
    })
}

#[test]
fn legacy_groups_are_worth_what_the_default_grader_gives() {
    let contest = scored(
        "type: scoring\n",
        &[
            (
                "testdata.yaml",
                "on_reject: continue\ngrader_flags: ignore_sample\n",
            ),
            (
                "secret/testdata.yaml",
                "grader_flags: always_accept\naccept_score: 15\n",
            ),
            (
                "secret/large/testdata.yaml",
                "grader_flags: min\naccept_score: 70\non_reject: break\n",
            ),
        ],
    );
    import(&contest).exits(0).says("100 points");
    assert_eq!(
        worths(&contest),
        [None, Some((30.0, false)), Some((70.0, true))]
    );
}

#[test]
fn current_groups_are_worth_their_highest_score() {
    let contest = scored(
        &format!("{CURRENT}type: scoring\n"),
        &[
            (
                "secret/small/test_group.yaml",
                "max_score: 40\nscore_aggregation: sum\n",
            ),
            (
                "secret/large/test_group.yaml",
                "max_score: 60\nrequire_pass: sample\n",
            ),
        ],
    );
    import(&contest).exits(0);
    assert_eq!(load(&contest, "twice").required_for("large"), ["examples"]);
    assert_eq!(
        worths(&contest),
        [None, Some((40.0, false)), Some((60.0, true))]
    );
}

#[test]
fn a_scoring_that_a_kata_cannot_follow_refuses_the_package() {
    let (legacy, current) = ("type: scoring\n", &format!("{CURRENT}type: scoring\n")[..]);
    for (settings, file, content, message) in [
        (
            legacy,
            "secret/testdata.yaml",
            "grading: custom\n",
            "has a grader of its own",
        ),
        (
            legacy,
            "secret/testdata.yaml",
            "reject_score: 1\n",
            "`reject_score`",
        ),
        (
            legacy,
            "secret/small/testdata.yaml",
            "grader_flags: always_accept\n",
            "before its first failure",
        ),
        (
            legacy,
            "secret/small/testdata.yaml",
            "grader_flags: max always_accept\n",
            "the best of partial scores",
        ),
        (
            "type: scoring\nvalidation: custom score\n",
            "testdata.yaml",
            "range: 0 inf\n",
            "no upper bound",
        ),
        (
            "type: scoring\nvalidation: custom score\n",
            "testdata.yaml",
            "range: 0 9\n",
            "add up to over its own",
        ),
        (
            current,
            "secret/test_group.yaml",
            "max_score: unbounded\n",
            "no upper bound",
        ),
        (
            current,
            "secret/test_group.yaml",
            "require_pass: secret/tiny\n",
            "`secret/tiny` is no group",
        ),
    ] {
        let contest = scored(settings, &[(file, content)]);
        contest.write("twice/output_validators/any.py", "exit(42)\n");
        import(&contest).exits(2).says(message);
    }
}

#[test]
fn folders_that_are_no_groups_share_the_hundred_points() {
    let contest = scored(&format!("{CURRENT}type: [scoring]\n"), &[]);
    import(&contest).exits(0).says("100 points");
    assert_eq!(
        case_names(&load(&contest, "twice"))[1..],
        ["secret::large-1", "secret::small-1", "secret::small-2"]
    );
}
