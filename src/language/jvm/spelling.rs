//! The interface's names and types, as Java writes them.

use crate::interface::{Definition, Field, Function, Int, Interface, Shape, Type, Variant};
use crate::language::syntax::{CodePoints, Forms, Syntax, Values, commas};
use crate::text::name::camel_case;

/// The package of the entry and of the supplied types. `Kata.java` has the same name.
pub const PACKAGE: &str = "kata_pkg";
/// The exception that carries a typed `Err`.
pub const ERROR_CLASS: &str = "KataError";

/// The methods of `Object`, which an entry cannot declare anew.
const TAKEN_METHODS: &[&str] = &[
    "clone",
    "equals",
    "finalize",
    "getClass",
    "hashCode",
    "notify",
    "notifyAll",
    "toString",
    "wait",
];

pub static SYNTAX: Syntax = Syntax {
    // Java reads `\u` as an escape even in a comment.
    comment_text: |line| line.replace("\\u", "\\ u"),
    keywords: "_ abstract as assert boolean break byte case catch char class const continue def default do double \
        else enum extends false final finally float for goto if implements import in instanceof int \
        interface long native new null package private protected public return short static strictfp super \
        switch synchronized this threadsafe throw throws trait transient true try void volatile while",
    name: ident,
    function: method_names,
    parameter: |function, parameter| parameter_name(function, &parameter.name),
    variant: |_, definition, variant| variant_name(definition, variant),
    field: |_, field| ident(&field.name),
    ty: |interface, ty| Spelling::plain(interface).of(ty),
    values: Values {
        code_points: CodePoints::Utf16,
        constructor: Some("new $T"),
        tuple: "[…]",
        key: "…=",
        typed_error: "throw new KataError(…)",
        variant: Forms::all("$T.$V(…)"),
        empty_variant: "$T.$V()",
        ..Values::USUAL
    },
    ..Syntax::USUAL
};

/// Groovy uses Java's classes, and has its own way with maps.
pub static GROOVY_SYNTAX: Syntax = Syntax {
    values: Values {
        code_points: CodePoints::Utf16,
        map: "[…]",
        empty_map: "[:]",
        key: "…: ",
        field: "…: ",
        ..SYNTAX.values
    },
    ..SYNTAX
};

/// `name`, with `_` after a keyword or before the number of a tuple's field.
pub fn ident(name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else {
        SYNTAX.ident(name)
    }
}

/// `name` in camel case, unless another of `all` would become the same. Those have to keep their underscores.
pub fn unique_camel(all: &[Field], name: &str) -> Option<String> {
    let camel = camel_case(name);
    let namesakes = all.iter().filter(|one| camel_case(&one.name) == camel);
    (namesakes.count() == 1).then_some(camel)
}

pub fn parameter_name(function: &Function, name: &str) -> String {
    ident(
        unique_camel(&function.parameters, name)
            .as_deref()
            .unwrap_or(name),
    )
}

/// The names that an entry's method may have. A stub has the first.
pub fn method_names(function: &str) -> Vec<String> {
    method_names_with(function, ident)
}

/// The same, in a language that deals with its keywords by `escape`.
pub fn method_names_with(function: &str, escape: fn(&str) -> String) -> Vec<String> {
    let camel = camel_case(function);
    let usual = if TAKEN_METHODS.contains(&&*camel) {
        format!("{camel}_")
    } else {
        escape(&camel)
    };
    vec![usual, camel, function.to_owned()]
}

/// A nested class cannot have the name of the one around it.
pub fn variant_name(definition: &Definition, variant: &Variant) -> String {
    let clashes = variant.name == definition.name && !definition.is_plain_enum();
    if clashes {
        format!("{}_", variant.name)
    } else {
        ident(&variant.name)
    }
}

pub fn integer_class(int: Int) -> &'static str {
    match int.name {
        "i128" | "u128" => "BigInteger",
        "i64" | "u32" | "u64" => "Long",
        _ => "Integer",
    }
}

#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    pub interface: &'a Interface,
    /// Every class with its package, for code in which a variant may be called `List` or `String`.
    pub qualified: bool,
}

impl<'a> Spelling<'a> {
    pub fn plain(interface: &'a Interface) -> Self {
        Self {
            interface,
            qualified: false,
        }
    }

    pub fn of(&self, ty: &Type) -> String {
        match &ty.shape {
            Shape::Bool => "boolean".to_owned(),
            Shape::Int(int) if integer_class(*int) == "Integer" => "int".to_owned(),
            Shape::Int(int) if integer_class(*int) == "Long" => "long".to_owned(),
            Shape::F32 => "float".to_owned(),
            Shape::F64 => "double".to_owned(),
            Shape::Char => "char".to_owned(),
            _ => self.boxed(ty),
        }
    }

    /// `int x, int y`.
    pub fn parameters(&self, fields: &[Field], name: impl Fn(&str) -> String) -> String {
        commas(
            fields
                .iter()
                .map(|field| format!("{} {}", self.of(&field.ty), name(&field.name))),
        )
    }

    /// One of the JDK's classes.
    pub fn library(&self, package: &str, name: &str) -> String {
        let is_hidden = self
            .interface
            .definitions
            .iter()
            .any(|definition| &*definition.name == name);
        if self.qualified || is_hidden {
            format!("java.{package}.{name}")
        } else {
            name.to_owned()
        }
    }

    fn boxed(&self, ty: &Type) -> String {
        let lang = |name| self.library("lang", name);
        let items: Vec<String> = ty
            .children()
            .into_iter()
            .map(|item| self.boxed(item))
            .collect();
        let generic = |name, items: &[String]| {
            format!("{}<{}>", self.library("util", name), items.join(", "))
        };
        match &ty.shape {
            Shape::Bool => lang("Boolean"),
            Shape::Int(int) if int.bytes > 8 => self.library("math", "BigInteger"),
            Shape::Int(int) => lang(integer_class(*int)),
            Shape::F32 => lang("Float"),
            Shape::F64 => lang("Double"),
            Shape::Char => lang("Character"),
            Shape::Text => lang("String"),
            Shape::List(_) | Shape::Array(..) => generic("List", &items),
            Shape::Set(_) => generic("Set", &items),
            Shape::Map(..) => generic("Map", &items),
            Shape::Tuple(_) if items.iter().all(|item| *item == items[0]) => {
                generic("List", &items[..1])
            }
            Shape::Tuple(_) | Shape::Unit => generic("List", &[lang("Object")]),
            Shape::Option(_) | Shape::Result(..) => items[0].clone(),
            Shape::Named(index) => {
                let name = ident(&self.interface.definitions[*index].name);
                if self.qualified {
                    format!("{PACKAGE}.{name}")
                } else {
                    name
                }
            }
        }
    }
}
