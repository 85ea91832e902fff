//! How `kata similar` grows with the number of entries.

use std::fs;

use crate::workbench::{Workbench, ratio, repository};

/// A contest whose entries each have 60 lines, drawn from all the Rust solutions of `poker`.
///
/// Any two share some code and few are copies, as in a real contest. Every 50th has a copy.
fn contest(entries: usize) -> Workbench {
    let folders =
        ["submissions/poker", "katas/poker/private/wrong"].map(|folder| repository().join(folder));
    let paths = folders
        .iter()
        .flat_map(|folder| fs::read_dir(folder).expect("a folder"));
    let sources: String = paths
        .map(|item| item.expect("a file").path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| fs::read_to_string(path).expect("a source"))
        .collect();
    let mut lines: Vec<&str> = sources.lines().map(str::trim).collect();
    lines.sort_unstable();
    lines.dedup();

    let bench = Workbench::new();
    bench.output("mkdir katas; cp -r \"$REPO/katas/poker\" katas");
    for entry in 0..entries {
        let seed = if entry % 50 == 1 { entry - 1 } else { entry };
        let line = |number: usize| {
            let hash = blake3::hash(format!("{seed} {number}").as_bytes());
            lines[usize::from(u16::from_le_bytes([hash.as_bytes()[0], hash.as_bytes()[1]]))
                % lines.len()]
        };
        bench.write(
            &format!("submissions/poker/a{entry}.rs"),
            (0..60).map(line).collect::<Vec<_>>().join("\n"),
        );
    }
    bench
}

pub fn ten_times_the_entries() {
    let [few, many] = [100, 1000].map(|entries| {
        let script = format!(
            "kata similar poker > report; grep '{entries} entries, .* pairs flagged' report"
        );
        contest(entries).medians(7, [&script])[0]
    });
    ratio(
        "`kata similar` on 1,000 entries",
        many,
        ("100 entries", few),
        Some(15.0),
    );
}
