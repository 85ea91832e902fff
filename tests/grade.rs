//! The target that `cargo test` runs.

// Only the editor reads the entries as modules, so a broken one breaks nobody's build.
#[cfg(rust_analyzer)]
#[rustfmt::skip]
#[path = "../submissions/_entries.rs"]
mod entries;

fn main() -> std::process::ExitCode {
    kata_judge::grade(std::env::args_os().skip(1))
}
