//! The `kata` command. It is a library only so that its layers are plain: nothing here is a stable API.
//!
//! `commands` reads the arguments and is on top. `contest`, `dojo`, `web` and `import` do the work.

mod commands;
mod contest;
mod doctor;
mod dojo;
mod import;
mod output;
mod schema;
mod shelf;
mod similar;
mod site;
mod slow_python;
mod staged_folder;
mod status;
mod text_file;
mod tree;
pub mod warm;
mod watch;
mod web;
mod written_folder;

pub use commands::main;
