//! The commands for finding a kata, starting on it and having it graded.

pub mod judge;
pub mod list;
pub mod named;
pub mod run;
mod run_input;
pub mod show;
pub mod start;
mod watching;
