//! The way in for entries: one at a time, or a whole class's at once.

pub mod bulk;
pub mod gathering;
mod guesses;
pub mod submit;
