//! Java, Groovy and Kotlin, beyond what `conformance` asks of every language.

mod contract;
mod habits;
mod kotlin;
mod original;
mod running;
mod toolchain;
mod types;
mod warm;

use serde_json::Value;

use crate::conformance::{assert_mentions, case};
use crate::fixture::{Contest, assert_verdict};

/// A kata `k` for `act(what: &str) -> returns`, with a case named for each `what`.
fn acts(returns: &str, types: &str, cases: &[(&str, &str)]) -> Contest {
    let case = |(what, due): &(&str, &str)| {
        format!("[[case]]\nname = '{what}'\ninput = {{ what = '{what}' }}\n{due}\n")
    };
    // Roomy, since a JVM's time varies with the machine.
    let rest = format!(
        "[limits]\ntime = '5s'\n{}",
        cases.iter().map(case).collect::<String>()
    );
    Contest::with_kata(
        &format!("{types}\npub fn act(what: &str) -> {returns};"),
        &rest,
    )
}

#[track_caller]
fn assert_fails(entry: &Value, name: &str, verdict: &str, message: &str) {
    assert_verdict(case(entry, name), verdict);
    assert_mentions(&case(entry, name)["message"], message);
}

#[track_caller]
fn assert_refused(entry: &Value, verdict: &str, parts: &[&str]) {
    assert_verdict(entry, verdict);
    for part in parts {
        assert_mentions(&entry["message"], part);
    }
}
