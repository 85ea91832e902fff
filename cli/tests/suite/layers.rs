//! Modules import one way: among the modules of any one folder there is no cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use crate::fixture::{Contest, repository};

/// A module or an item, by its path from the crate's root.
type Name = Vec<String>;

/// What each module under a package's `src` names through `crate::` or `super::`.
struct Imports(BTreeMap<Name, Vec<Name>>);

impl Imports {
    fn of(src: &Path) -> Self {
        let mut imports = Self(BTreeMap::new());
        imports.read(&src.join("lib.rs"), src, Name::new());
        imports
    }

    /// Follows `mod` lines, so that files which are only data are passed over.
    fn read(&mut self, file: &Path, folder: &Path, module: Name) {
        let tokens = fs::read_to_string(file).unwrap().parse().unwrap();
        let (mut named, mut children) = (Vec::new(), Vec::new());
        scan(tokens, &module, &mut named, &mut children);
        for child in children {
            let inner = folder.join(&child);
            if let Some(file) = [inner.with_extension("rs"), inner.join("mod.rs")]
                .iter()
                .find(|file| file.exists())
            {
                self.read(file, &inner, [module.clone(), vec![child]].concat());
            }
        }
        self.0.insert(module, named);
    }

    /// For each module, its siblings that it or its children import.
    fn between_siblings(&self) -> BTreeMap<&[String], BTreeSet<&[String]>> {
        let mut edges: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (from, to) in self
            .0
            .iter()
            .flat_map(|(from, named)| named.iter().map(move |to| (from, to)))
        {
            let fork = from.iter().zip(to).position(|(a, b)| a != b);
            if let Some(fork) = fork.filter(|&fork| self.0.contains_key(&to[..=fork])) {
                edges
                    .entry(&from[..=fork])
                    .or_default()
                    .insert(&to[..=fork]);
            }
        }
        edges
    }

    /// The modules that import themselves by way of their siblings.
    fn in_cycles(&self) -> Vec<String> {
        let edges = self.between_siblings();
        let reaches_itself = |start: &&[String]| {
            let (mut seen, mut pending) = (BTreeSet::new(), vec![*start]);
            while let Some(module) = pending.pop() {
                pending.extend(
                    edges
                        .get(module)
                        .into_iter()
                        .flatten()
                        .filter(|next| seen.insert(**next)),
                );
            }
            seen.contains(start)
        };
        edges
            .keys()
            .copied()
            .filter(reaches_itself)
            .map(|module| module.join("::"))
            .collect()
    }
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

/// Adds the paths that `tokens` name, and the modules that they declare.
fn scan(tokens: TokenStream, module: &[String], named: &mut Vec<Name>, children: &mut Vec<String>) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let before = |back: usize| at.checked_sub(back).map(|at| &tokens[at]);
        match token {
            TokenTree::Group(group) if is(before(2), "mod") => {
                scan(
                    group.stream(),
                    &[module, &[tokens[at - 1].to_string()]].concat(),
                    named,
                    &mut Vec::new(),
                );
            }
            TokenTree::Group(group) => scan(group.stream(), module, named, children),
            TokenTree::Ident(name) if is(before(1), "mod") && is(tokens.get(at + 1), ";") => {
                children.push(name.to_string())
            }
            TokenTree::Ident(name)
                if (name == "crate" || name == "super")
                    && !is(before(2), ":")
                    && is(tokens.get(at + 1), ":") =>
            {
                follow(&tokens[at..], module.to_vec(), named);
            }
            _ => {}
        }
    }
}

/// Adds the path that `tokens` start with, or each of those in its braces.
fn follow(tokens: &[TokenTree], mut path: Name, named: &mut Vec<Name>) {
    match tokens.first() {
        Some(TokenTree::Group(group)) => {
            let inside = Vec::from_iter(group.stream());
            return inside
                .split(|token| is(Some(token), ","))
                .for_each(|branch| follow(branch, path.clone(), named));
        }
        Some(TokenTree::Ident(name)) if name == "crate" => path.clear(),
        Some(TokenTree::Ident(name)) if name == "super" => drop(path.pop()),
        Some(TokenTree::Ident(name)) => path.push(name.to_string()),
        _ => return named.push(path),
    }
    if is(tokens.get(1), ":") && is(tokens.get(2), ":") {
        follow(&tokens[3..], path, named)
    } else {
        named.push(path)
    }
}

#[test]
fn a_cycle_is_found_at_any_depth_and_in_any_spelling() {
    let package = Contest::empty();
    package
        .write("lib.rs", "mod a; mod b; mod c; mod outside;")
        .write("a.rs", "use crate::{b::B, c};")
        .write("b/mod.rs", "mod x; mod y;")
        .write("b/x.rs", "use super::y; fn f() { super::super::a::f() }")
        .write("b/y.rs", "mod tests { use super::super::x::*; }")
        .write("c.rs", "// crate::a\nconst TEXT: &str = \"crate::a\";")
        .write("outside.rs", "use crate::a;");
    assert_eq!(
        Imports::of(package.root()).in_cycles(),
        ["a", "b", "b::x", "b::y"]
    );
}

#[test]
fn the_command_has_no_import_cycle() {
    assert_eq!(
        Imports::of(&repository().join("cli/src")).in_cycles(),
        [""; 0]
    );
}

#[test]
fn nothing_imports_from_the_commands_or_from_the_top_of_the_package() {
    let Imports(modules) = Imports::of(&repository().join("cli/src"));
    for (module, named) in modules.iter().filter(|(module, _)| !module.is_empty()) {
        for top in named.iter().filter_map(|name| name.get(..1)) {
            assert!(
                modules.contains_key(top) && (top != ["commands"] || module[0] == "commands"),
                "{module:?} imports {top:?}"
            );
        }
    }
}

#[test]
fn the_library_has_no_import_cycle() {
    assert_eq!(Imports::of(&repository().join("src")).in_cycles(), [""; 0]);
}
