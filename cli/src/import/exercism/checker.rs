//! A checker that frees the order of lists which `[compare]` cannot reach, such as those in a struct.

use kata_judge::internals::language::Language;

use super::api::Api;

const HEADING: &str =
    "Written by `kata import exercism`: the lists of an answer may come in any order.";

/// The checker's path and source, for the functions with these names. `tools` is Rust or Python.
pub fn file(api: &Api, names: &[&str], tools: &dyn Language) -> (String, String) {
    let source = match tools.id() {
        "python" => in_python(api, names),
        _ => in_rust(api, names),
    };
    (format!("checker.{}", tools.extension()), source)
}

fn check_name(api: &Api, function: &str) -> String {
    if api.signatures.len() == 1 {
        "check".to_owned()
    } else {
        format!("check_{function}")
    }
}

fn in_python(api: &Api, names: &[&str]) -> String {
    let mut source = format!("\"\"\"{HEADING}\"\"\"\n");
    for name in names {
        source += &format!(
            "\n\ndef {}(*values: object) -> None:\n    \
             *_arguments, expected, actual = values\n    \
             same_in_any_order(expected, actual)\n",
            check_name(api, name)
        );
    }
    source + "\n\n" + include_str!("../../../assets/any_order.py")
}

fn in_rust(api: &Api, names: &[&str]) -> String {
    let mut source = format!("//! {HEADING}\n");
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
        let name = check_name(api, &function.name);
        // No parameter of an imported function starts with `_`, so these two names are free.
        source += &format!(
            "\npub fn {name}({parameters}_expected: {answer}, _actual: {answer}) -> Result<(), String> {{\n    \
             same_in_any_order(&_expected, &_actual)\n}}\n"
        );
    }
    source + "\n" + include_str!("../../../assets/any_order.rs")
}
