//! Grades code-kata entries against cases kept in TOML, as a `cargo test` target.
//!
//! The stable API is [`grade`]. The hidden module `internals` serves the `kata` command, and may
//! change in any release.

// Given a filter, `cargo test` builds every library once more as a test, even one with `test = false`.
// That build gets an empty program, so a contestant does not wait for it, and it prints nothing.
// So the library has no tests of its own: they are all under cli/tests.

#[cfg(any(not(test), rust_analyzer))]
include!("lib.rs");

#[cfg(test)]
fn main() {}

// `cargo fmt` follows no `include!`, but it follows a module that is never compiled.
#[cfg(false)]
#[path = "lib.rs"]
mod formatted;
