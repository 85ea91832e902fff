//! The commands for finding a kata, starting on it and having it graded.

pub mod judge;
pub mod list;
pub mod named;
pub mod play;
pub mod run;
pub mod show;
pub mod start;
mod watching;

const DEFAULT_LANGUAGE: &str = "the one that `kata play` remembers, else the contest's, else rust";
