//! The project's own tests. Most drive the real `kata` on a real folder, with real compilers.

mod author;
mod confinement;
mod conformance;
mod contestant;
mod dojo;
mod faults;
mod fixture;
mod fresh;
mod growth;
mod harness;
mod import;
mod intake;
mod interactive;
#[cfg(target_os = "linux")]
mod interrupted;
mod jvm;
mod languages;
mod large_cases;
mod layers;
mod linked;
mod loading;
mod messages;
mod objects;
mod overhead;
mod properties;
mod publish;
mod ranking;
mod readme;
mod release;
mod reports;
mod serve;
mod setup;
mod similar;
mod statements;
mod systems;
mod verdicts;
