//! What an entry of functions leans on and does not write: the usual imports, `Solution`, and the kata's types.
//!
//! The entry gets them through a glob import, so whatever it declares or imports by name comes first.

use super::fitting::Fitting;
use super::outline::Outline;
use super::stub::{self, Spelling, ident};
use crate::interface::{Definition, Interface, Shape, Type};
use crate::language::syntax::commas;

/// Each module of the standard library, and the names that come from it.
const IMPORTS: [(&str, &str); 4] = [
    ("cell", "RefCell"),
    ("cmp", "Ordering Reverse max min"),
    (
        "collections",
        "BTreeMap BTreeSet BinaryHeap HashMap HashSet LinkedList VecDeque",
    ),
    ("rc", "Rc"),
];
/// A glob import from any other path may bring a namesake of those, and two globs would be ambiguous.
const HARMLESS_GLOBS: [&str; 8] = [
    "super",
    "crate",
    "cell",
    "cmp",
    "collections",
    "rc",
    "io",
    "prelude",
];

/// The source of a module. It is empty if the entry needs nothing.
pub fn of(
    Fitting {
        outline, interface, ..
    }: &Fitting,
) -> String {
    let is_missing = |name: &str| !outline.declares_type(name);
    let name = |index: usize| &*interface.definitions[index].name;
    let is_lacking = |index| is_missing(name(index)) && outline.has(&[name(index)]);
    let mut items = String::new();
    for index in interface.definitions_from(is_lacking) {
        if is_missing(name(index)) {
            items += &supply(interface, index, outline);
        }
    }
    if outline.has(&["Solution"]) && is_missing("Solution") {
        items += "pub struct Solution;\n";
    }
    let has_own_glob = outline.tokens.windows(3).any(|three| {
        three[1].text == "::" && three[2].text == "*" && !HARMLESS_GLOBS.contains(&three[0].text)
    });
    for (module, names) in IMPORTS {
        for name in names.split(' ') {
            let is_bare = outline
                .tokens
                .windows(2)
                .any(|pair| pair[1].text == name && !matches!(pair[0].text, "." | "::"));
            if is_bare && !has_own_glob && !outline.has(&["::", name, ";"]) {
                items += &format!("pub use ::std::{module}::{name};\n");
            }
        }
    }
    if items.is_empty() {
        items
    } else {
        format!("#![allow(unused)]\nuse super::*;\n{items}")
    }
}

fn supply(interface: &Interface, index: usize, outline: &Outline) -> String {
    let spelling = Spelling {
        interface,
        own: "",
        collections: "::std::collections::",
        lifetime: "",
    };
    let definition = &interface.definitions[index];
    let name = ident(&definition.name);
    let mut item = format!(
        "#[derive({})]\n{}\n",
        derives(interface, definition, outline),
        spelling.definition(definition)
    );
    if !defines_new(outline, &name) {
        item.extend(spelling.constructor(index));
    }
    item
}

fn defines_new(outline: &Outline, name: &str) -> bool {
    outline
        .functions
        .iter()
        .any(|own| own.owner == Some(name) && own.name.text == "new")
}

/// The stub's, less those that the entry implements, or that a field of one of its own types may lack.
fn derives(interface: &Interface, definition: &Definition, outline: &Outline) -> String {
    let is_own = |ty: &&Type| matches!(ty.shape, Shape::Named(index) if outline.declares_type(&interface.definitions[index].name));
    if interface.inside(definition).iter().any(is_own) {
        return String::new();
    }
    let usual = stub::derives(interface, definition).split(", ");
    commas(
        usual
            .filter(|name| !outline.has(&[name, "for", &definition.name]))
            .map(str::to_owned),
    )
}
