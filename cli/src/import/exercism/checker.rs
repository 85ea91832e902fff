//! A checker that frees the order of lists which `[compare]` cannot reach, such as those in a struct.

use super::api::Api;

const ANY_ORDER: &str = include_str!("../../../assets/any_order.rs");

/// The source of `checker.rs` for the functions with these names.
pub fn source(api: &Api, names: &[&str]) -> String {
    let mut source =
        "//! Written by `kata import exercism`: the lists of an answer may come in any order.\n"
            .to_owned();
    source += "#![allow(unused)]\n\nuse std::collections::BTreeMap;\n\n";
    for line in api.declarations.lines() {
        if line.starts_with("pub struct ") || line.starts_with("pub enum ") {
            source += "#[derive(Debug)]\n";
        }
        source += &format!("{line}\n");
    }
    for (function, signature) in api.interface.functions().iter().zip(&api.signatures) {
        if !names.contains(&&*function.name) {
            continue;
        }
        let (call, answer) = signature
            .split_once(") -> ")
            .expect("a function that answers with a list");
        let (_, parameters) = call.split_once('(').expect("a signature");
        let parameters = parameters
            .trim_start_matches("&mut self")
            .trim_start_matches(", ");
        let parameters = if parameters.is_empty() {
            String::new()
        } else {
            format!("{parameters}, ")
        };
        let name = if api.signatures.len() == 1 {
            "check".to_owned()
        } else {
            format!("check_{}", function.name)
        };
        // No parameter of an imported function starts with `_`, so these two names are free.
        source += &format!(
            "\npub fn {name}({parameters}_expected: {answer}, _actual: {answer}) -> Result<(), String> {{\n    \
             same_in_any_order(&_expected, &_actual)\n}}\n"
        );
    }
    source + "\n" + ANY_ORDER
}
