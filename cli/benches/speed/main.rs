//! The speed targets, each as a ratio to a baseline that is measured in the same run.
//!
//! `cargo bench -p kata-cli --bench speed [-- SECTION…]`. It needs a Unix shell, a C compiler and
//! GNU time, and takes in each peer that is on PATH.

mod cases;
mod chart;
mod data;
mod entries;
mod fresh;
mod growth;
mod install;
mod jvm;
mod languages;
mod libraries;
mod mutants;
mod round;
mod served;
mod similar;
mod stored;
mod tested;
mod workbench;

use std::env;

const SECTIONS: &[(&str, fn())] = &[
    ("cases", cases::per_case),
    ("fresh", fresh::with_state),
    ("wrong", cases::wrong_on_the_jvm),
    ("scale", cases::ten_times_the_cases),
    ("steps", data::per_step),
    ("large", data::two_gigabytes_of_inputs),
    ("edit", entries::after_an_edit),
    ("languages", languages::saves),
    ("jvm", jvm::after_an_edit),
    ("libraries", libraries::saves_and_cases),
    ("tested", tested::save_to_verdict),
    ("dojo", entries::save_to_light),
    ("entries", entries::two_hundred),
    ("stored", stored::five_hundred),
    ("queue", served::behind_slow_entries),
    ("runs", served::runs),
    ("round", round::board),
    ("growth", growth::thirty_entries),
    ("similar", similar::ten_times_the_entries),
    ("mutants", mutants::founding_katas),
    ("cargo", entries::under_cargo),
    ("first", entries::first_verdict),
    ("install", install::to_a_first_verdict),
    ("before", entries::first_test_then_and_now),
];

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let wanted: Vec<String> = env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    println!("| work | measured | baseline | ratio | target |\n|---|---|---|---|---|");
    for (_, section) in SECTIONS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        section();
    }
}
