//! The `kata` command. It is a library only so that its layers are plain: nothing here is a stable API.
//!
//! `commands` reads the arguments and is on top. `check`, `contest`, `growth`, `dojo`, `web` and `import` do the work.

mod check;
mod commands;
mod contest;
mod defaults;
mod doctor;
mod dojo;
mod exit;
mod growth;
mod handout;
mod import;
pub mod in_language;
mod learner;
mod libraries;
mod migrations;
mod new_kata;
mod output;
mod play;
mod schema;
mod shelf;
mod similar;
mod site;
mod slow_python;
mod staged_folder;
mod starter_kata;
mod support_files;
mod task;
mod terminal;
mod text_file;
mod tools;
mod tree;
mod trial;
pub mod warm;
mod watch;
mod web;
mod written_folder;
mod zipped;

pub use commands::{command_line, main};
