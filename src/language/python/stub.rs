//! The interface, written as Python.

use std::collections::BTreeSet;

use crate::interface::{Body, Definition, Field, Fields, Function, Interface, Kind, Receiver, Shape, Type, Variant};
use crate::language::descriptor::Spellings;

pub const SPELLINGS: Spellings =
    Spellings { name: ident, function: function_names, variant: class_name, field: attribute };

const PROGRAM: &str = "import sys\n\n\ndef main() -> None:\n    text = sys.stdin.read()\n    \
    raise NotImplementedError(f\"print the answer to {text!r}\")\n\n\nif __name__ == \"__main__\":\n    main()\n";

/// `name`, with `_` after it if it is a keyword.
pub fn ident(name: &str) -> String {
    const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
        finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("{name}_") } else { name.to_owned() }
}

fn function_names(name: &str) -> Vec<String> {
    vec![ident(name)]
}

/// A field's name in a class.
fn attribute(fields: &Fields, field: &Field) -> String {
    match (fields.named, fields.list.len()) {
        (true, _) => ident(&field.name),
        (false, 1) => "value".to_owned(),
        (false, _) => format!("value{}", field.name),
    }
}

/// The class of a variant whose enum has data. It takes the enum's name too where its own is taken.
fn class_name(interface: &Interface, owner: &Definition, variant: &Variant) -> String {
    const BUILT_IN: [&str; 4] = ["Enum", "Union", "Exception", "NotImplementedError"];
    let has_it = |other: &Definition| match &other.body {
        Body::Enum(variants) if other != owner => variants.iter().any(|known| known.name == variant.name),
        _ => false,
    };
    let name = &*variant.name;
    let is_taken = ident(name) != name
        || BUILT_IN.contains(&name)
        || interface.functions().iter().any(|function| *function.name == *name)
        || interface.definitions.iter().any(|other| *other.name == *name || has_it(other));
    if is_taken { format!("{}{name}", owner.name) } else { name.to_owned() }
}

/// The type hint. An item of a set and a key of a map must be hashable, and so are `frozen`.
fn annotation(interface: &Interface, ty: &Type, frozen: bool) -> String {
    let of = |ty| annotation(interface, ty, frozen);
    match &ty.shape {
        Shape::Unit => "tuple[()]".to_owned(),
        Shape::Bool => "bool".to_owned(),
        Shape::Int(_) => "int".to_owned(),
        Shape::F32 | Shape::F64 => "float".to_owned(),
        Shape::Char | Shape::Text => "str".to_owned(),
        Shape::List(item) | Shape::Array(item, _) if frozen => format!("tuple[{}, ...]", of(item)),
        Shape::List(item) | Shape::Array(item, _) => format!("list[{}]", of(item)),
        Shape::Set(item) => format!("{}set[{}]", if frozen { "frozen" } else { "" }, annotation(interface, item, true)),
        Shape::Map(key, item) => format!("dict[{}, {}]", annotation(interface, key, true), of(item)),
        Shape::Tuple(items) => format!("tuple[{}]", items.iter().map(of).collect::<Vec<_>>().join(", ")),
        Shape::Option(inner) => format!("{} | None", of(inner)),
        Shape::Result(ok, _) => of(ok),
        Shape::Named(index) => ident(&interface.definitions[*index].name),
    }
}

fn declaration(interface: &Interface, function: &Function) -> String {
    let parameter = |field: &Field| format!("{}: {}", ident(&field.name), annotation(interface, &field.ty, false));
    let receiver = (function.receiver != Receiver::None).then(|| "self".to_owned());
    let parameters: Vec<String> = receiver.into_iter().chain(function.parameters.iter().map(parameter)).collect();
    let returns = if function.is_void() { "None".to_owned() } else { annotation(interface, &function.returns, false) };
    let name = if function.receiver == Receiver::Makes { "__init__".to_owned() } else { ident(&function.name) };
    format!("def {name}({}) -> {returns}:", parameters.join(", "))
}

/// The declarations that an entry must have.
pub fn signature(interface: &Interface) -> String {
    let functions = interface.functions().iter().map(|function| declaration(interface, function));
    match &interface.kind {
        Kind::Object(object) => block(&format!("class {}:", ident(&object.name)), &[], functions.collect()),
        Kind::Functions(_) | Kind::Program => functions.collect::<Vec<_>>().join("\n"),
    }
}

fn unwritten(interface: &Interface, function: &Function) -> String {
    let mut body = Vec::new();
    if let Some((_, error)) = function.result() {
        let error = annotation(interface, error, false);
        body.push(match &*error {
            "tuple[()]" => "# For an error, raise ValueError().".to_owned(),
            _ => format!("# For an error, raise ValueError(error), with error: {error}."),
        });
    }
    body.extend(
        function.changed().map(|index| format!("# Change `{}` in place.", ident(&function.parameters[index].name))),
    );
    body.push("raise NotImplementedError".to_owned());
    block(&declaration(interface, function), &function.docs, body)
}

fn docstring(lines: &[String]) -> Vec<String> {
    let mut text = lines.join("\n").trim().replace('\\', "\\\\").replace("\"\"\"", "\\\"\\\"\\\"");
    if text.is_empty() {
        return Vec::new();
    }
    if text.contains('\n') || text.ends_with('"') {
        text.push('\n');
    }
    format!("\"\"\"{text}\"\"\"").lines().map(str::to_owned).collect()
}

/// A `def` or a `class`, with its docstring and its indented body.
fn block(head: &str, docs: &[String], body: Vec<String>) -> String {
    let mut lines = docstring(docs);
    if !lines.is_empty() && !body.is_empty() && head.contains("class ") {
        lines.push(String::new());
    }
    lines.extend(body);
    if lines.is_empty() {
        lines.push("pass".to_owned());
    }
    lines.iter().fold(head.to_owned(), |text, line| text + format!("\n    {line}").trim_end_matches(' '))
}

struct Stub<'a> {
    interface: &'a Interface,
    imports: BTreeSet<&'static str>,
    parts: Vec<String>,
}

impl Stub<'_> {
    /// A class for the definition at `index`, or for one of its variants.
    fn dataclass(&mut self, index: usize, name: &str, docs: &[String], fields: &Fields) {
        let frozen = self.interface.is_in_key(index);
        let line = |field| format!("{}: {}", attribute(fields, field), annotation(self.interface, &field.ty, frozen));
        let options = if frozen {
            "(frozen=True)"
        } else if self.interface.is_node(index) {
            "(eq=False)"
        } else {
            ""
        };
        let head = format!("@dataclass{options}\nclass {name}:");
        self.parts.push(block(&head, docs, fields.list.iter().map(line).collect()));
        self.imports.insert("from dataclasses import dataclass");
    }

    fn define(&mut self, index: usize, definition: &Definition) {
        let (name, docs) = (ident(&definition.name), &definition.docs);
        match &definition.body {
            Body::Struct(fields) => self.dataclass(index, &name, docs, fields),
            Body::Enum(variants) if definition.is_plain_enum() => {
                let members = variants.iter().map(|variant| format!("{} = auto()", ident(&variant.name)));
                self.parts.push(block(&format!("class {name}(Enum):"), docs, members.collect()));
                self.imports.insert("from enum import Enum, auto");
            }
            Body::Enum(variants) => {
                let classes: Vec<String> =
                    variants.iter().map(|variant| class_name(self.interface, definition, variant)).collect();
                for (class, variant) in classes.iter().zip(variants) {
                    self.dataclass(index, class, &[], &variant.fields);
                }
                let comment: String =
                    docs.iter().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect();
                self.parts.push(format!("{comment}{name} = Union[{}]", classes.join(", ")));
                self.imports.insert("from typing import Union");
            }
        }
    }
}

pub fn entry(interface: &Interface) -> String {
    let mut stub = Stub { interface, imports: BTreeSet::new(), parts: Vec::new() };
    interface.definitions.iter().enumerate().for_each(|(index, definition)| stub.define(index, definition));
    let functions: Vec<String> = interface.functions().iter().map(|function| unwritten(interface, function)).collect();
    match &interface.kind {
        Kind::Functions(_) => stub.parts.extend(functions),
        Kind::Object(object) => {
            let methods = functions.join("\n\n").lines().map(str::to_owned).collect();
            stub.parts.push(block(&format!("class {}:", ident(&object.name)), &object.docs, methods));
        }
        Kind::Program => return PROGRAM.to_owned(),
    }
    let code = stub.parts.join("\n\n\n") + "\n";
    // For `| None` before Python 3.10, and for a class that is named before it is declared.
    let is_nested = |definition: &Definition| {
        let inside = interface.reachable(definition.fields().into_iter().map(|field| &field.ty));
        inside.iter().any(|ty| matches!(ty.shape, Shape::Named(_)))
    };
    let postpones = code.contains(" | None") || interface.definitions.iter().any(is_nested);
    let future = if postpones { "from __future__ import annotations\n\n" } else { "" };
    let head = format!("{future}{}", Vec::from_iter(stub.imports).join("\n"));
    if head.is_empty() { code } else { format!("{}\n\n\n{code}", head.trim_end()) }
}
