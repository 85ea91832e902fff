//! What `--mutants` adds to `kata check`.

use crate::workbench::{Workbench, bounded, ratio, time};

/// Each run starts from an empty cache, and must leave no survivor.
pub fn founding_katas() {
    let bench = Workbench::new();
    for kata in ["poker", "sequence"] {
        bench.output(&format!(
            "mkdir -p katas; cp -r \"$REPO/katas/{kata}\" katas"
        ));
        let check = |flag| {
            format!(
                "rm -rf target; kata check {kata} {flag} > report; test -z \"$(grep warning report)\""
            )
        };
        let [plain, mutants] = ["", "--mutants"].map(|flag| bench.seconds(&check(flag)));
        let work = format!("`kata check {kata} --mutants`, from an empty cache");
        ratio(&work, mutants, ("`kata check`", plain), None);
        bounded("the same, by the clock", mutants, 60.0, time);
    }
}
