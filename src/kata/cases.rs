//! Cases and their groups, from TOML files and from `.in` and `.ans` files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{self, Document, Node, Reading, Table};
use super::literal::{Literals, Trail};
use crate::diagnostic::{Diagnostic, Place};
use crate::interface::Interface;
use crate::root::Root;
use crate::value::{Value, wire};
use crate::{file, name};

pub const EXAMPLES: &str = "examples";

#[derive(Clone, Debug)]
pub struct Case {
    /// `<group>::<case>`.
    pub name: Arc<str>,
    pub hidden: bool,
    /// The arguments, in the form of [`wire`].
    pub input: Arc<[u8]>,
    pub expect: Expect,
    pub hint: Option<String>,
    /// Relative to the root.
    pub file: Arc<Path>,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expect {
    /// A value of the return type, in the form of [`wire`].
    Value(Arc<[u8]>),
    AnyError,
    /// Only in a kata loaded as a draft.
    Missing,
}

impl Expect {
    pub fn is_error(&self, interface: &Interface) -> bool {
        match self {
            Self::Value(bytes) => interface.result().is_some() && bytes.first() == Some(&1),
            other => *other == Self::AnyError,
        }
    }
}

impl Case {
    pub fn group(&self) -> &str {
        self.name.split_once("::").map_or("", |(group, _)| group)
    }

    pub fn place(&self) -> Place {
        Place::line(&self.file, self.line)
    }
}

/// A file or a folder of cases.
pub struct Group {
    pub id: String,
    pub path: PathBuf,
    pub hidden: bool,
}

/// The groups of the kata in `dir`, public ones first, without opening any.
pub fn groups(root: &Root, dir: &Path) -> Result<Vec<Group>, Diagnostic> {
    let mut groups = Vec::new();
    for (folder, hidden) in [(dir.join("cases"), false), (dir.join("private").join("cases"), true)] {
        for (file_name, path) in root.list(&folder)? {
            let refuse = |message, help| Diagnostic::new(message).in_file(root.shown(&path)).help(help);
            let stem = match file_name.rsplit_once('.') {
                _ if path.is_dir() => file_name.as_str(),
                Some((stem, extension)) if extension.eq_ignore_ascii_case("toml") => stem,
                _ => {
                    let help =
                        "name it <group>.toml, put .in and .ans files in a folder <group>/, or start its name with `_`";
                    return Err(refuse("this file is no group of cases", help));
                }
            };
            let unnumbered = match stem.split_once('-') {
                Some((order, rest)) if !rest.is_empty() && order.bytes().all(|b| b.is_ascii_digit()) => rest,
                _ => stem,
            };
            let id = name::to_id(unnumbered).ok_or_else(|| refuse("this group has no name", name::RULE))?;
            groups.push(Group { id, path, hidden });
        }
    }
    groups.sort_by_key(|group| (group.hidden, group.id != EXAMPLES));
    Ok(groups)
}

pub struct Collector<'a> {
    pub root: &'a Root,
    pub interface: &'a Interface,
    pub reading: Reading,
    pub cases: Vec<Case>,
}

impl Collector<'_> {
    pub fn add_group(&mut self, group: &Group) -> Result<(), Diagnostic> {
        let shown = self.root.shown(&group.path);
        let before = self.cases.len();
        if group.path.is_dir() {
            self.add_files(group)?;
        } else {
            let (first, rest) = Document::read(&group.path, shown, group.hidden, self.reading)?;
            self.add_documents([first].into_iter().chain(rest), &group.id)?;
        }
        if self.cases.len() == before {
            return Err(Diagnostic::new("this group has no cases")
                .at(Place::line(shown, 1))
                .help("add a case, or remove the group"));
        }
        Ok(())
    }

    /// Adds documents that hold nothing but cases.
    pub fn add_documents<'d>(
        &mut self,
        documents: impl IntoIterator<Item = Document<'d>>,
        group: &str,
    ) -> Result<(), Diagnostic> {
        for document in documents {
            let top = document.parse()?;
            self.add_tables(document.table(&top, "a file of cases", &["case"])?, group)?;
        }
        Ok(())
    }

    /// Adds each `[[case]]` of a file.
    pub fn add_tables(&mut self, top: Table, group: &str) -> Result<(), Diagnostic> {
        let Some(node) = top.node("case") else { return Ok(()) };
        let document = top.document;
        let Some(nodes) = node.get_ref().as_array() else {
            return Err(top
                .error("case", "`case` should be a list of cases")
                .help("write [[case]], with two brackets"));
        };
        let file: Arc<Path> = document.shown.into();
        let (mut line, mut counted) = (document.first_line, 0);
        for node in nodes.iter() {
            let start = node.span().start.max(counted);
            line += document.text.as_bytes()[counted..start].iter().filter(|&&b| b == b'\n').count() as u32;
            counted = start;
            let table = document.table(node, "[[case]]", &["name", "input", "expect", "error", "hint"])?;
            let name = table.text("name")?.ok_or_else(|| table.missing("name", "\"what_it_tests\""))?;
            let id = name::to_id(&name)
                .ok_or_else(|| table.error("name", "this name has no letter or digit").help(name::RULE))?;
            let literals = Literals { document, interface: self.interface };
            self.cases.push(Case {
                name: format!("{group}::{id}").into(),
                hidden: document.hidden,
                input: input(&literals, table)?.into(),
                expect: expect(&literals, table)?,
                hint: table.text("hint")?,
                file: file.clone(),
                line,
            });
        }
        Ok(())
    }

    fn add_files(&mut self, group: &Group) -> Result<(), Diagnostic> {
        let root = self.root;
        let refuse =
            |path: &Path, message: &str, help: &str| Diagnostic::new(message).in_file(root.shown(path)).help(help);
        if !self.interface.stdio {
            return Err(refuse(
                &group.path,
                "only a stdio kata keeps cases in folders",
                "write the group as <group>.toml",
            ));
        }
        let read = |path: &Path| {
            let mut encoded = Vec::new();
            wire::put_text(&mut encoded, file::read_text(path, root.shown(path), document::MAX_BYTES)?.as_bytes());
            Ok::<Arc<[u8]>, Diagnostic>(encoded.into())
        };
        for (file_name, path) in root.list(&group.path)? {
            match file_name.rsplit_once('.') {
                Some((stem, "in")) => {
                    let id = name::to_id(stem).ok_or_else(|| refuse(&path, "this case has no name", name::RULE))?;
                    let answer = path.with_extension("ans");
                    self.cases.push(Case {
                        name: format!("{}::{id}", group.id).into(),
                        hidden: group.hidden,
                        input: read(&path)?,
                        expect: if answer.exists() { Expect::Value(read(&answer)?) } else { Expect::Missing },
                        hint: None,
                        file: root.shown(&path).into(),
                        line: 1,
                    });
                }
                Some((_, "ans")) if path.with_extension("in").exists() => {}
                _ => {
                    return Err(refuse(
                        &path,
                        "this file belongs to no case",
                        "a case is a pair <name>.in and <name>.ans",
                    ));
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<Case>, Diagnostic> {
        let mut seen = HashMap::with_capacity(self.cases.len());
        for case in &self.cases {
            if let Some(first) = seen.insert(&case.name, case) {
                let error = Diagnostic::new(format!("the case name `{}` is repeated", case.name)).at(case.place());
                return Err(error.help(format!("rename it, or the one at {}", first.place())));
            }
        }
        Ok(self.cases)
    }
}

fn input(literals: &Literals, case: Table) -> Result<Vec<u8>, Diagnostic> {
    let interface = literals.interface;
    let parameters = interface.parameters.as_slice();
    let mut encoded = Vec::new();
    match (case.node("input"), parameters) {
        (None, []) => {}
        (None, _) => return Err(case.missing("input", if interface.stdio { "\"…\"" } else { "{ … }" })),
        (Some(node), [only]) if interface.stdio => {
            wire::encode(interface, &only.ty, &literals.value(node, &only.ty, Trail::Top("input"))?, &mut encoded);
        }
        (Some(node), _) => {
            let arguments = literals.fields(node, parameters, Trail::Top("input"))?;
            wire::encode_fields(interface, parameters, arguments.iter().map(|(_, value)| value), &mut encoded);
        }
    }
    Ok(encoded)
}

fn expect(literals: &Literals, case: Table) -> Result<Expect, Diagnostic> {
    let interface = literals.interface;
    let is_true = |node: &Node| node.get_ref().as_bool() == Some(true);
    let value = match (case.node("expect"), case.node("error"), interface.result()) {
        (None, None, _) => return Ok(Expect::Missing),
        (Some(node), None, _) => literals.value(node, &interface.returns, Trail::Top("expect"))?,
        (Some(_), Some(_), _) => {
            return Err(case.error("error", "this case has both `expect` and `error`").help("remove one"));
        }
        (None, Some(_), None) => {
            let error = case.error("error", "`error` needs a function that returns a Result");
            return Err(error.help("use `expect`, or change the interface"));
        }
        (None, Some(node), Some(_)) if is_true(node) => return Ok(Expect::AnyError),
        (None, Some(node), Some((_, error))) => {
            Value::Err(Box::new(literals.value(node, error, Trail::Top("error"))?))
        }
    };
    let mut encoded = Vec::new();
    wire::encode(interface, &interface.returns, &value, &mut encoded);
    Ok(Expect::Value(encoded.into()))
}
