//! The manual is true: its commands run, its links lead somewhere, and its tables are the code's.

mod command_lines;
mod generated;
mod links;
mod page;
#[cfg(unix)]
mod sessions;
#[cfg(unix)]
mod shell;
