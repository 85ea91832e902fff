//! The interface as a row of words, for `Kata.java` to read. A list is its length and its items.

use super::contract::Files;
use super::spelling::{answer, ident, integer_class, method_names, variant_name};
use super::supplied;
use crate::interface::{Body, Definition, Field, Interface, Shape, Type};

pub fn of(interface: &Interface, files: &Files) -> String {
    let error = interface.result().map(|(_, error)| shape(interface, error));
    let definitions = interface.definitions.iter();
    let lines = [
        interface.stdio.to_string(),
        list(method_names(interface)),
        list(supplied::names(interface)),
        list(files.types()),
        files.has_adapter().to_string(),
        list(definitions.clone().map(|definition| ident(&definition.name))),
        definitions.map(|definition| forms(interface, definition) + "\n").collect(),
        fields(interface, &interface.parameters),
        shape(interface, answer(interface)),
        error.is_some().to_string(),
        error.unwrap_or_default(),
    ];
    lines.join("\n")
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    format!("{} {}", items.len(), items.join(" "))
}

fn fields(interface: &Interface, fields: &[Field]) -> String {
    list(fields.iter().map(|field| format!("{} {} {}", field.name, ident(&field.name), shape(interface, &field.ty))))
}

fn forms(interface: &Interface, definition: &Definition) -> String {
    let form = |name: &str, java_name: String, own: &[Field]| format!("{name} {java_name} {}", fields(interface, own));
    match &definition.body {
        Body::Struct(own) => format!("STRUCT {}", list([form(&definition.name, ident(&definition.name), &own.list)])),
        Body::Enum(variants) => {
            let forms = variants.iter().map(|one| form(&one.name, variant_name(definition, one), &one.fields.list));
            format!("{} {}", if definition.is_plain_enum() { "ENUM" } else { "UNION" }, list(forms))
        }
    }
}

fn shape(interface: &Interface, ty: &Type) -> String {
    let head = match &ty.shape {
        Shape::Named(index) => return format!("NAMED {}", ident(&interface.definitions[*index].name)),
        Shape::Result(ok, _) => return shape(interface, ok),
        Shape::Int(int) => {
            &format!("INT {} {} {} {} {}", int.name, int.bytes, int.min(), int.max(), integer_class(*int))
        }
        Shape::Array(_, length) => &format!("LIST {length}"),
        Shape::List(_) => "LIST -1",
        Shape::Unit => "UNIT",
        Shape::Bool => "BOOL",
        Shape::F32 => "F32",
        Shape::F64 => "F64",
        Shape::Char => "CHAR",
        Shape::Text => "TEXT",
        Shape::Set(_) => "SET",
        Shape::Map(..) => "MAP",
        Shape::Tuple(_) => "TUPLE",
        Shape::Option(_) => "OPTION",
    };
    format!("{head} {}", list(ty.children().into_iter().map(|item| shape(interface, item))))
}
