//! The commands for writing a kata and proving it sound.

pub mod check;
mod checker;
mod expected;
mod fill;
mod findings;
pub mod folder;
mod inputs;
mod mutants;
pub mod new;
mod programs;
mod solutions;
pub mod soundness;
mod statement;
