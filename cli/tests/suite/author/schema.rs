//! The JSON Schema for kata.toml says what the loader does.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::fixture::{Contest, repository};

const SCHEMA: &str = include_str!("../../../../katas/_kata.schema.json");

#[test]
fn the_shipped_katas_point_at_a_true_copy_of_the_schema() {
    let contest = Contest::with_kata("stdio", "");
    contest.run(&["new", "fresh"]).exits(0);
    let written = fs::read_to_string(contest.path("katas/_kata.schema.json")).unwrap();
    assert_eq!(
        written, SCHEMA,
        "copy the schema that `kata new` writes to katas/_kata.schema.json"
    );
    for kata in ["poker", "sequence"] {
        let text =
            fs::read_to_string(repository().join("katas").join(kata).join("kata.toml")).unwrap();
        assert_eq!(text.lines().next(), Some("#:schema ../_kata.schema.json"));
    }
}

/// What the loader offers in place of the unknown word in `toml`.
fn choices(toml: &str) -> BTreeSet<String> {
    let ran = Contest::with_kata("stdio", toml).run(&["list"]);
    let (_, help) = ran.exits(2).err.split_once("help: ").unwrap();
    let listed = help
        .split_once("choices are ")
        .map_or_else(|| help.split('`').nth(1).unwrap(), |(_, listed)| listed);
    listed.trim().split(", ").map(str::to_owned).collect()
}

#[test]
fn the_schema_has_the_keys_and_the_choices_of_the_loader() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    let tables = [
        ("", ""),
        ("/properties/limits", "[limits]"),
        ("/definitions/limits", "[limits.java]"),
        ("/properties/compare", "[compare]"),
        ("/properties/validation", "[validation]"),
        ("/properties/generated", "[generated]"),
        (
            "/properties/groups/additionalProperties",
            "[groups.examples]",
        ),
        ("/properties/contest", "[contest]"),
        ("/properties/case/items", "[[case]]"),
    ];
    for (pointer, header) in tables {
        let table = schema.pointer(pointer).unwrap();
        let keys: BTreeSet<String> = table["properties"]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect();
        assert_eq!(keys, choices(&format!("{header}\nunknown = 1")), "{header}");
        assert_eq!(table["additionalProperties"], false);
    }
    for key in ["languages", "rank_by"] {
        let listed = schema["properties"]["contest"]["properties"][key]["items"]["enum"].clone();
        let listed: BTreeSet<String> = serde_json::from_value(listed).unwrap();
        assert_eq!(
            listed,
            choices(&format!(
                "[contest]\nopens = 2027-01-01T00:00:00Z\n{key} = ['unknown']"
            ))
        );
    }
}
