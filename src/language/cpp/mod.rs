//! The stub and the glue of C++ functions and objects. They are built with the C worker, in [`super::c`].

pub mod glue;
mod outline;
pub mod stub;

use super::Job;

const ENTRY_FILE: &str = "kata_entry.cpp";
pub const HEADER: (&str, &str) = ("kata_codec.hpp", include_str!("runtime/kata_codec.hpp"));

/// Why an entry that compiles alone does not build with the glue.
pub fn explain(printed: &str, job: Job) -> String {
    let cause = printed
        .lines()
        .find_map(|line| Some(line.split_once(" error: ")?.1))
        .unwrap_or(printed);
    let cause = cause.trim_start_matches("static assertion failed: ");
    let expected = stub::signatures(job.contract.interface);
    format!(
        "error: wrong signature: {cause}\n  --> {ENTRY_FILE}\n   = help: the kata expects\n{}",
        expected.trim_end()
    )
}
