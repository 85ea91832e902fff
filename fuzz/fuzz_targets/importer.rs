//! The importer: whatever it does not refuse must load as a kata, with all its cases.
#![no_main]

#[allow(dead_code)]
#[path = "../../cli/src/import/exercism/mod.rs"]
mod exercism;

use std::fs;
use std::path::Path;

use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::root::Root;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Few mutations leave a whole file valid, so any other text is the answers of cases, one on each line.
    let case = |value| {
        format!(
            r#"{{"description": "d", "property": "f", "input": {{"a": {value}}}, "expected": {value}}}"#
        )
    };
    let cases = || {
        format!(
            r#"{{"cases": [{}]}}"#,
            text.lines().map(case).collect::<Vec<_>>().join(",")
        )
    };
    let json = if text.contains("\"cases\"") {
        text.to_owned()
    } else {
        cases()
    };
    let split = if text.len().is_multiple_of(2) {
        exercism::Split::Whole
    } else {
        exercism::Split::ByProperty
    };
    let exercise = exercism::Exercise::parse("k", Path::new("k"), &json);
    let drafts = match exercise.and_then(|exercise| exercise.drafts("k", split, &Rust)) {
        Ok(drafts) => drafts,
        Err(refusal) => {
            let is_our_fault = refusal.message.contains("no type fits")
                || refusal.message.contains("in its types");
            return assert!(
                !is_our_fault || refusal.message.contains("too deeply"),
                "{refusal}"
            );
        }
    };
    let folder = tempfile::tempdir().unwrap();
    let root = Root::at(folder.path());
    for draft in drafts {
        fs::create_dir_all(root.kata_dir(&draft.id).join("cases")).unwrap();
        draft.files.iter().for_each(|(file, content)| {
            fs::write(root.kata_dir(&draft.id).join(file), content).unwrap()
        });
        assert_eq!(
            Kata::load(&root, &draft.id).unwrap().cases.len(),
            draft.cases
        );
    }
});
