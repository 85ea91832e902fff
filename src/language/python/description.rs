//! The interface as a Python literal, from which the runtime makes its readers and writers.
//!
//! A type is a tuple of its kind and that kind's parameters. A definition is
//! `(name, is_enum, forms)`, with a form `(name, class, named, fields)` for the struct or for each
//! variant, and a field is `(name, attribute, type)`.

use super::stub::{attribute, class_name, ident, signature};
use crate::interface::{Body, Definition, Fields, Interface, Shape, Type};

pub fn of(interface: &Interface) -> String {
    let (returns, error) = interface.result().map_or((&interface.returns, None), |(ok, error)| (ok, Some(error)));
    format!(
        "dict(function='{}', signature='{}', parameters={}, returns={}, error={}, definitions={})",
        ident(&interface.function),
        signature(interface),
        list(interface.parameters.iter().map(|parameter| ty(&parameter.ty))),
        ty(returns),
        error.map_or("None".to_owned(), ty),
        list(interface.definitions.iter().map(|definition| self::definition(interface, definition))),
    )
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn truth(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}

fn ty(of: &Type) -> String {
    match &of.shape {
        Shape::Unit => "('unit',)".to_owned(),
        Shape::Bool => "('bool',)".to_owned(),
        Shape::Char => "('char',)".to_owned(),
        Shape::Text => "('text',)".to_owned(),
        Shape::Int(int) => {
            // The codes of the `struct` module, which has none for 128 bits.
            let codes = if int.signed { ["b", "h", "i", "q", ""] } else { ["B", "H", "I", "Q", ""] };
            format!("('int', '{}', {}, {})", codes[int.bytes.ilog2() as usize], int.bytes, truth(int.signed))
        }
        Shape::F32 => "('float', 'f', 4)".to_owned(),
        Shape::F64 => "('float', 'd', 8)".to_owned(),
        Shape::List(item) => format!("('list', {}, None)", ty(item)),
        Shape::Array(item, length) => format!("('list', {}, {length})", ty(item)),
        Shape::Set(item) => format!("('set', {})", ty(item)),
        Shape::Map(key, item) => format!("('map', {}, {})", ty(key), ty(item)),
        Shape::Tuple(items) => format!("('tuple', {})", list(items.iter().map(ty))),
        Shape::Option(inner) => format!("('option', {})", ty(inner)),
        Shape::Result(ok, _) => ty(ok),
        Shape::Named(index) => format!("('named', {index})"),
    }
}

fn definition(interface: &Interface, definition: &Definition) -> String {
    let form = |name: &str, class: String, fields: &Fields| {
        let described = fields
            .list
            .iter()
            .map(|field| format!("('{}', '{}', {})", field.name, attribute(fields, field), ty(&field.ty)));
        format!("('{name}', '{class}', {}, {})", truth(fields.named), list(described))
    };
    let name = ident(&definition.name);
    match &definition.body {
        Body::Struct(fields) => format!("('{name}', False, [{}])", form(&definition.name, name.clone(), fields)),
        Body::Enum(variants) => {
            let forms = variants
                .iter()
                .map(|variant| form(&variant.name, class_name(interface, definition, variant), &variant.fields));
            format!("('{name}', True, {})", list(forms))
        }
    }
}
