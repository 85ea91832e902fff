//! The rules of a contest: who may enter and when, how entries are kept, and how they rank.

pub mod author;
pub mod entered;
pub mod fair_queue;
pub mod history;
pub mod intake;
pub mod listings;
pub mod offer;
pub mod people;
pub mod ranking;
pub mod records;
pub mod refusal;
pub mod round;
pub mod verdicts;
