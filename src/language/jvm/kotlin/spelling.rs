//! The interface's names and types, as Kotlin writes them.

use crate::interface::{
    Definition, Field, Fields, Function, Holder, Interface, Shape, Type, Variant,
};
use crate::language::jvm::spelling::{PACKAGE, integer_class, method_names_with, unique_camel};
use crate::language::syntax::{CodePoints, Forms, Syntax, Values, commas};

/// Its names are as the JVM knows them. In a source, they go through [`quoted`].
pub static SYNTAX: Syntax = Syntax {
    keywords: "as break class continue do else false for fun if in interface is null object package return super \
        this throw true try typealias typeof val var when while",
    escape: |keyword| format!("`{keyword}`"),
    function: |name| method_names_with(name, str::to_owned),
    parameter: |function, parameter| camel_among(&function.parameters, parameter),
    variant: |_, definition, variant| variant_name(definition, variant),
    field: field_name,
    ty: |interface, ty| Spelling::new(interface).of(ty),
    values: Values {
        code_points: CodePoints::Utf16,
        unit: "Unit",
        key: "…=",
        bare_error: "throw Exception()",
        text_error: "throw Exception(…)",
        typed_error: "throw KataError(…)",
        variant: Forms::all("$T.$V(…)"),
        empty_variant: "$T.$V",
        ..Values::USUAL
    },
    ..Syntax::USUAL
};

/// `name` as it stands in a source.
pub fn quoted(name: &str) -> String {
    if name.chars().all(|c| c == '_') {
        (SYNTAX.escape)(name)
    } else {
        SYNTAX.ident(name)
    }
}

/// A nested class would hide the one that it implements.
pub fn variant_name(definition: &Definition, variant: &Variant) -> String {
    let clashes = variant.name == definition.name && !definition.is_plain_enum();
    format!("{}{}", variant.name, if clashes { "_" } else { "" })
}

fn field_name(fields: &Fields, field: &Field) -> String {
    match field.name.parse::<usize>() {
        Ok(_) if fields.list.len() == 1 => "value".to_owned(),
        Ok(index) => format!("value{}", index + 1),
        Err(_) => camel_among(&fields.list, field),
    }
}

fn camel_among(all: &[Field], field: &Field) -> String {
    match unique_camel(all, &field.name) {
        Some(camel) if camel.starts_with(char::is_alphabetic) => camel,
        _ => field.name.to_string(),
    }
}

#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    pub interface: &'a Interface,
    /// The variants in scope, which hide other types of their names.
    pub variants: &'a [Variant],
    /// Whether collections are the mutable kind.
    pub mutable: bool,
}

impl<'a> Spelling<'a> {
    pub fn new(interface: &'a Interface) -> Self {
        Self {
            interface,
            variants: &[],
            mutable: false,
        }
    }

    fn is_variant(self, name: &str) -> bool {
        self.variants.iter().any(|variant| &*variant.name == name)
    }

    /// A class that needs no import, unless the kata has taken its name.
    pub fn library(self, package: &str, name: &str) -> String {
        let is_hidden = self.is_variant(name)
            || self
                .interface
                .definitions
                .iter()
                .any(|one| &*one.name == name);
        if is_hidden {
            format!("{package}.{name}")
        } else {
            name.to_owned()
        }
    }

    pub fn of(self, ty: &Type) -> String {
        let basic = |name| self.library("kotlin", name);
        let items: Vec<String> = ty
            .children()
            .into_iter()
            .map(|item| self.of(item))
            .collect();
        let collection = |name, items: &[String]| {
            let name = format!("{}{name}", if self.mutable { "Mutable" } else { "" });
            format!(
                "{}<{}>",
                self.library("kotlin.collections", &name),
                items.join(", ")
            )
        };
        match &ty.shape {
            Shape::Unit => basic("Unit"),
            Shape::Bool => basic("Boolean"),
            Shape::Int(int) => match integer_class(*int) {
                "BigInteger" => self.library("java.math", "BigInteger"),
                "Integer" => basic("Int"),
                long => basic(long),
            },
            Shape::F32 => basic("Float"),
            Shape::F64 => basic("Double"),
            Shape::Char => basic("Char"),
            Shape::Text => basic("String"),
            Shape::List(_) | Shape::Array(..) => collection("List", &items),
            Shape::Set(_) => collection("Set", &items),
            Shape::Map(..) => collection("Map", &items),
            Shape::Tuple(_) if items.len() == 2 => {
                format!("{}<{}>", basic("Pair"), items.join(", "))
            }
            Shape::Tuple(_) if items.len() == 3 => {
                format!("{}<{}>", basic("Triple"), items.join(", "))
            }
            Shape::Tuple(_) if items.iter().all(|item| *item == items[0]) => {
                collection("List", &items[..1])
            }
            Shape::Tuple(_) => collection("List", &[basic("Any") + "?"]),
            Shape::Option(_) => format!("{}?", items[0]),
            Shape::Result(..) => items[0].clone(),
            Shape::Named(index) => {
                let name = &self.interface.definitions[*index].name;
                if self.is_variant(name) {
                    format!("{PACKAGE}.{}", quoted(name))
                } else {
                    quoted(name)
                }
            }
        }
    }

    pub fn parameters(self, function: &Function) -> String {
        let parameter = |field: &Field| {
            let ty = Self {
                mutable: is_changed(&field.ty),
                ..self
            }
            .of(&field.ty);
            format!(
                "{}: {ty}",
                quoted(&camel_among(&function.parameters, field))
            )
        };
        commas(function.parameters.iter().map(parameter))
    }

    pub fn declaration(self, function: &Function) -> String {
        let returns = if function.is_void() {
            String::new()
        } else {
            format!(": {}", self.of(function.answer()))
        };
        format!(
            "fun {}({}){returns}",
            quoted(&(SYNTAX.function)(&function.name)[0]),
            self.parameters(function)
        )
    }

    pub fn data_class(self, name: &str, keyword: &str, fields: &Fields) -> String {
        let field = |field: &Field| {
            let default = match field.ty.shape {
                _ if !self.interface.is_link(&field.ty) => "",
                Shape::Option(_) => " = null",
                _ => " = mutableListOf()",
            };
            format!(
                "{keyword} {}: {}{default}",
                quoted(&field_name(fields, field)),
                self.of(&field.ty)
            )
        };
        format!(
            "data class {name}({})",
            commas(fields.list.iter().map(field))
        )
    }
}

pub fn is_changed(ty: &Type) -> bool {
    ty.holders.first() == Some(&Holder::Mut)
}

/// The import of `BigInteger`, if these lines need it.
pub fn imports(code: &str) -> &'static str {
    if code.contains("BigInteger")
        && !code.contains("java.math.BigInteger")
        && !code.contains("class BigInteger")
    {
        "import java.math.BigInteger\n\n"
    } else {
        ""
    }
}
