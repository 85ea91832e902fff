//! An interface's types as JSON, for a runtime that decodes arguments and encodes answers by itself.
//!
//! | what | is written as |
//! |---|---|
//! | the whole | `[object's spelling or null, [function…], [definition…]]`; a program has no function |
//! | a function | `[name, [spelling…], [parameter…], answer's type, error's type or null, source]` |
//! | its source, of the answer | `"value"` for what it returns; the index of the argument that it changes; or `"void"` for a constructor or a method that only has to return, whose answer is `()` |
//! | a type | its kind, then that kind's details: `["text"]`, `["map", key, item]`, `["named", 0]` |
//! | a definition | `[spelling, is an enum, [form…], is a node]`, with one form for a struct and one for each variant |
//! | a form | `[name, spelling, has named fields, [field…]]` |
//! | a field or a parameter | `[name, spelling, type]` |
//!
//! A name is the kata's, and a spelling is the language's. Both are identifiers, and need no escapes.

use std::fmt::Display;

use super::syntax::Syntax;
use crate::interface::{Body, Field, Fields, Function, Interface, Kind, Shape, Type, Variant};

pub fn of(interface: &Interface, spell: &Syntax) -> String {
    let object = match &interface.kind {
        Kind::Object(object) => format!(r#""{}""#, (spell.name)(&object.name)),
        Kind::Functions(_) | Kind::Program => "null".to_owned(),
    };
    list([
        object,
        list(interface.functions().iter().map(|one| function(one, spell))),
        list((0..interface.definitions.len()).map(|index| definition(interface, index, spell))),
    ])
}

fn function(function: &Function, spell: &Syntax) -> String {
    let quoted = |name: &str| format!(r#""{name}""#);
    let source = if function.needs_no_answer() {
        "void"
    } else {
        "value"
    };
    list([
        quoted(&function.name),
        list(
            (spell.function)(&function.name)
                .iter()
                .map(|name| quoted(name)),
        ),
        list(
            function
                .parameters
                .iter()
                .map(|parameter| field(parameter, &(spell.name)(&parameter.name))),
        ),
        ty(function.answer()),
        function
            .result()
            .map_or("null".to_owned(), |(_, error)| ty(error)),
        function
            .changed()
            .map_or_else(|| quoted(source), |index| index.to_string()),
    ])
}

/// A JSON array of items that are JSON already.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!(
        "[{}]",
        items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn field(field: &Field, spelling: &str) -> String {
    format!(r#"["{}", "{spelling}", {}]"#, field.name, ty(&field.ty))
}

fn ty(of: &Type) -> String {
    match &of.shape {
        Shape::Unit => r#"["unit"]"#.to_owned(),
        Shape::Bool => r#"["bool"]"#.to_owned(),
        Shape::Char => r#"["char"]"#.to_owned(),
        Shape::Text => r#"["text"]"#.to_owned(),
        Shape::Int(int) => format!(r#"["int", "{}", {}, {}]"#, int.name, int.bytes, int.signed),
        Shape::F32 => r#"["float", "f32", 4]"#.to_owned(),
        Shape::F64 => r#"["float", "f64", 8]"#.to_owned(),
        Shape::List(item) => format!(r#"["list", {}, null]"#, ty(item)),
        Shape::Array(item, length) => format!(r#"["list", {}, {length}]"#, ty(item)),
        Shape::Set(item) => format!(r#"["set", {}]"#, ty(item)),
        Shape::Map(key, item) => format!(r#"["map", {}, {}]"#, ty(key), ty(item)),
        Shape::Tuple(items) => format!(r#"["tuple", {}]"#, list(items.iter().map(ty))),
        Shape::Option(inner) => format!(r#"["option", {}]"#, ty(inner)),
        // Only a checker has one among its parameters.
        Shape::Result(ok, error) => format!(r#"["result", {}, {}]"#, ty(ok), ty(error)),
        Shape::Named(index) => format!(r#"["named", {index}]"#),
    }
}

fn definition(interface: &Interface, index: usize, spell: &Syntax) -> String {
    let definition = &interface.definitions[index];
    let form = |name: &str, spelling: &str, fields: &Fields| {
        let described = list(
            fields
                .list
                .iter()
                .map(|one| field(one, &(spell.field)(fields, one))),
        );
        format!(r#"["{name}", "{spelling}", {}, {described}]"#, fields.named)
    };
    let variant = |one: &Variant| {
        form(
            &one.name,
            &(spell.variant)(interface, definition, one),
            &one.fields,
        )
    };
    let spelling = (spell.name)(&definition.name);
    let (is_enum, forms) = match &definition.body {
        Body::Struct(fields) => (false, list([form(&definition.name, &spelling, fields)])),
        Body::Enum(variants) => (true, list(variants.iter().map(variant))),
    };
    format!(
        r#"["{spelling}", {is_enum}, {forms}, {}]"#,
        interface.is_node(index)
    )
}
