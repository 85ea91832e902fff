//! From Rust declarations to the type model.

mod flaws;
mod functions;
mod nesting;

use std::cell::Cell;
use std::sync::Arc;

use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;

use super::{Body, Definition, Field, Fields, Holder, Int, Interface, Shape, Type, Variant};

pub const MAX_BYTES: usize = 16 << 10;
/// syn recurses on nested types and expressions, so both are bounded before it sees them.
const MAX_NESTING: usize = 32;
const MAX_TYPES: usize = 2000;

const TYPES: &str = "use bool, integers, floats, char, &str, String, Vec, slices, arrays, tuples, sets, \
                     maps, Option, Box, or a struct or enum that the interface declares";
const EXAMPLE: &str = "declare structs, enums and functions, as in `pub fn double(n: i32) -> i32;`";

#[derive(Debug)]
pub struct ParseError {
    pub message: String,
    pub help: String,
    /// From 1, within the interface's text.
    pub line: usize,
    /// From 0.
    pub column: usize,
}

type Parsed<T> = Result<T, ParseError>;

fn refuse<T>(span: Span, message: impl Into<String>, help: &str) -> Parsed<T> {
    let start = span.start();
    Err(ParseError {
        message: message.into(),
        help: help.to_owned(),
        line: start.line,
        column: start.column,
    })
}

#[derive(Default)]
struct Declarations {
    functions: Vec<functions::Declared>,
    methods: Vec<functions::Methods>,
    types: Vec<syn::DeriveInput>,
    aliases: Vec<syn::ItemType>,
    /// Counts the types resolved, since aliases can multiply.
    resolved: Cell<usize>,
}

pub fn interface(source: &str) -> Parsed<Interface> {
    let parsed = parse(source);
    // proc-macro2 keeps every text that a thread has parsed, which adds up in a server.
    proc_macro2::extra::invalidate_current_thread_spans();
    parsed
}

fn parse(source: &str) -> Parsed<Interface> {
    if source.len() > MAX_BYTES {
        return refuse(
            Span::call_site(),
            "the interface is over the limit of 16 KiB",
            "move prose to README.md",
        );
    }
    let tokens: TokenStream = match source.parse() {
        Ok(tokens) => tokens,
        Err(error) => {
            return refuse(
                error.span(),
                "the interface has an unclosed bracket or a stray character",
                EXAMPLE,
            );
        }
    };
    if let Some(span) = nesting::excess(tokens.clone(), 0) {
        return too_deep(span);
    }
    match declarations.parse2(tokens) {
        Ok(declared) => declared.interface(),
        Err(error) => refuse(
            error.span(),
            format!("the interface is not valid: {error}"),
            EXAMPLE,
        ),
    }
}

fn too_deep<T>(span: Span) -> Parsed<T> {
    refuse(
        span,
        "this type is nested too deeply",
        "name a part of it as a struct",
    )
}

fn declarations(input: ParseStream) -> syn::Result<Declarations> {
    let mut declared = Declarations::default();
    while !input.is_empty() {
        let ahead = input.fork();
        ahead.call(syn::Attribute::parse_outer)?;
        ahead.parse::<syn::Visibility>()?;
        if ahead.peek(syn::Token![fn]) {
            declared.functions.push(functions::function(input)?);
        } else if ahead.peek(syn::Token![impl]) {
            declared.methods.push(functions::methods(input)?);
        } else if ahead.peek(syn::Token![struct]) || ahead.peek(syn::Token![enum]) {
            declared.types.push(input.parse()?);
        } else if ahead.peek(syn::Token![type]) {
            declared.aliases.push(input.parse()?);
        } else if ahead.peek(syn::Token![use]) {
            input.parse::<syn::ItemUse>()?;
        } else {
            return Err(ahead.error("expected `fn`, `struct`, `enum`, `impl` or `type`"));
        }
    }
    Ok(declared)
}

fn name_of(ident: &syn::Ident) -> Arc<str> {
    ident.unraw().to_string().into()
}

fn docs_of(attributes: &[syn::Attribute]) -> Vec<String> {
    let docs = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("doc"));
    docs.filter_map(
        |attribute| match &attribute.meta.require_name_value().ok()?.value {
            syn::Expr::Lit(syn::ExprLit {
                lit: syn::Lit::Str(text),
                ..
            }) => Some(text.value()),
            _ => None,
        },
    )
    .flat_map(|text| {
        text.split('\n')
            .map(|line| line.trim().to_owned())
            .collect::<Vec<_>>()
    })
    .collect()
}

fn distinct<'a>(idents: impl IntoIterator<Item = &'a syn::Ident>) -> Parsed<()> {
    let mut seen = std::collections::HashSet::new();
    match idents
        .into_iter()
        .find(|ident| !seen.insert(name_of(ident)))
    {
        Some(again) => refuse(
            again.span(),
            format!("`{again}` is declared twice"),
            "rename one of them",
        ),
        None => Ok(()),
    }
}

impl Declarations {
    fn interface(mut self) -> Parsed<Interface> {
        distinct(
            self.types
                .iter()
                .map(|ty| &ty.ident)
                .chain(self.aliases.iter().map(|alias| &alias.ident)),
        )?;
        let object = self.take_object()?;
        let kind = self.kind(object.as_ref())?;
        let definitions = self
            .types
            .iter()
            .map(|ty| self.definition(ty))
            .collect::<Parsed<_>>()?;
        let interface = Interface { kind, definitions };
        let of_definitions = self
            .types
            .iter()
            .enumerate()
            .map(|(index, ty)| (ty.ident.span(), flaws::of_definition(&interface, index)));
        let of_function = self
            .in_order()
            .into_iter()
            .zip(interface.functions())
            .flat_map(|(declared, function)| {
                let flaws = function.types().map(|ty| flaws::of_type(&interface, ty));
                declared.spans_of_types().zip(flaws)
            });
        let first = of_definitions
            .chain(of_function)
            .find_map(|(span, flaw)| Some((span, flaw?)));
        match first {
            Some((span, (message, help))) => refuse(span, message, help),
            None => Ok(interface),
        }
    }

    fn definition(&self, declared: &syn::DeriveInput) -> Parsed<Definition> {
        if !declared.generics.params.is_empty() {
            let help = "name the types, and use String or &'static str for text";
            return refuse(
                declared.generics.span(),
                "a type of the interface cannot be generic",
                help,
            );
        }
        let variant = |variant: &syn::Variant| {
            Ok(Variant {
                name: name_of(&variant.ident),
                fields: self.fields(&variant.fields)?,
            })
        };
        let body = match &declared.data {
            syn::Data::Struct(data) if !data.fields.is_empty() => {
                Body::Struct(self.fields(&data.fields)?)
            }
            syn::Data::Enum(data) if !data.variants.is_empty() => {
                distinct(data.variants.iter().map(|variant| &variant.ident))?;
                Body::Enum(data.variants.iter().map(variant).collect::<Parsed<_>>()?)
            }
            _ => {
                return refuse(
                    declared.ident.span(),
                    "this type is empty",
                    "give it a field or a variant",
                );
            }
        };
        Ok(Definition {
            name: name_of(&declared.ident),
            docs: docs_of(&declared.attrs),
            body,
        })
    }

    fn fields(&self, fields: &syn::Fields) -> Parsed<Fields> {
        distinct(fields.iter().filter_map(|field| field.ident.as_ref()))?;
        let list = fields.iter().enumerate().map(|(index, field)| {
            let name = field
                .ident
                .as_ref()
                .map_or_else(|| index.to_string().into(), name_of);
            Ok(Field {
                name,
                ty: self.resolve(&field.ty, 0, false)?,
            })
        });
        Ok(Fields {
            named: matches!(fields, syn::Fields::Named(_)),
            list: list.collect::<Parsed<_>>()?,
        })
    }

    fn resolve(&self, ty: &syn::Type, depth: usize, is_answer: bool) -> Parsed<Type> {
        self.resolved.set(self.resolved.get() + 1);
        if depth > MAX_NESTING || self.resolved.get() > MAX_TYPES {
            return too_deep(ty.span());
        }
        let inner = |ty| self.resolve(ty, depth + 1, false);
        match ty {
            syn::Type::Paren(paren) => self.resolve(&paren.elem, depth + 1, is_answer),
            syn::Type::Reference(reference) if reference.mutability.is_some() => refuse(
                ty.span(),
                "`&mut` cannot be judged",
                "take the value, and return the changed one",
            ),
            syn::Type::Reference(reference) => {
                let is_static = reference
                    .lifetime
                    .as_ref()
                    .is_some_and(|lifetime| lifetime.ident == "static");
                self.held(
                    &reference.elem,
                    if is_static {
                        Holder::Static
                    } else {
                        Holder::Borrow
                    },
                    depth,
                )
            }
            syn::Type::Tuple(tuple) if tuple.elems.is_empty() => Ok(Type::plain(Shape::Unit, "")),
            syn::Type::Tuple(tuple) => Ok(Type::plain(
                Shape::Tuple(tuple.elems.iter().map(inner).collect::<Parsed<_>>()?),
                "",
            )),
            syn::Type::Array(array) => {
                let length = match &array.len {
                    syn::Expr::Lit(syn::ExprLit {
                        lit: syn::Lit::Int(length),
                        ..
                    }) => length.base10_parse::<u32>().ok(),
                    _ => None,
                };
                match length {
                    Some(length @ 1..) => Ok(Type::plain(
                        Shape::Array(Box::new(inner(&array.elem)?), length as usize),
                        "",
                    )),
                    _ => refuse(
                        array.len.span(),
                        "an array's length must be a number from 1",
                        "write the number",
                    ),
                }
            }
            syn::Type::Path(path) if path.qself.is_none() => match path.path.segments.last() {
                Some(last) => self.resolve_name(last, depth, is_answer),
                None => refuse(ty.span(), "this type has no name", TYPES),
            },
            _ => refuse(ty.span(), "this type cannot be judged", TYPES),
        }
    }

    /// What a reference or a box holds, where `str` and slices are allowed too.
    fn held(&self, ty: &syn::Type, holder: Holder, depth: usize) -> Parsed<Type> {
        let mut held = match ty {
            syn::Type::Slice(slice) => Type::plain(
                Shape::List(Box::new(self.resolve(&slice.elem, depth + 1, false)?)),
                "[]",
            ),
            syn::Type::Path(path) if path.path.is_ident("str") => Type::plain(Shape::Text, "str"),
            _ => self.resolve(ty, depth + 1, false)?,
        };
        held.holders.insert(0, holder);
        Ok(held)
    }

    fn resolve_name(
        &self,
        segment: &syn::PathSegment,
        depth: usize,
        is_answer: bool,
    ) -> Parsed<Type> {
        let name = name_of(&segment.ident);
        let mut arguments = Vec::new();
        if let syn::PathArguments::AngleBracketed(list) = &segment.arguments {
            for argument in &list.args {
                let syn::GenericArgument::Type(ty) = argument else {
                    return refuse(argument.span(), "only types go here", TYPES);
                };
                arguments.push(ty);
            }
        }
        if arguments.is_empty() {
            if let Some(index) = self.types.iter().position(|ty| name_of(&ty.ident) == name) {
                return Ok(Type::plain(Shape::Named(index), ""));
            }
            if let Some(alias) = self
                .aliases
                .iter()
                .find(|alias| name_of(&alias.ident) == name)
            {
                return self.resolve(&alias.ty, depth + 1, is_answer);
            }
            if let Some(int) = Int::named(&name) {
                return Ok(Type::plain(Shape::Int(int), int.name));
            }
        }
        let inner = |ty| self.resolve(ty, depth + 1, false).map(Box::new);
        let (shape, rust_name) = match (&*name, arguments.as_slice()) {
            ("bool", []) => (Shape::Bool, "bool"),
            ("f32", []) => (Shape::F32, "f32"),
            ("f64", []) => (Shape::F64, "f64"),
            ("char", []) => (Shape::Char, "char"),
            ("String", []) => (Shape::Text, "String"),
            ("Box", [item]) => return self.held(item, Holder::Box, depth),
            ("Vec", [item]) => (Shape::List(inner(item)?), "Vec"),
            ("VecDeque", [item]) => (Shape::List(inner(item)?), "VecDeque"),
            ("HashSet", [item]) => (Shape::Set(inner(item)?), "HashSet"),
            ("BTreeSet", [item]) => (Shape::Set(inner(item)?), "BTreeSet"),
            ("HashMap", [key, item]) => (Shape::Map(inner(key)?, inner(item)?), "HashMap"),
            ("BTreeMap", [key, item]) => (Shape::Map(inner(key)?, inner(item)?), "BTreeMap"),
            ("Option", [item]) => (Shape::Option(inner(item)?), "Option"),
            ("Result", [ok, error]) if is_answer => {
                (Shape::Result(inner(ok)?, inner(error)?), "Result")
            }
            ("Result", [_, _]) => {
                return refuse(
                    segment.span(),
                    "Result can only be the whole return type",
                    "declare an enum",
                );
            }
            _ if self
                .methods
                .iter()
                .any(|methods| methods.of == *name || &*name == "Self") =>
            {
                let help = "let a method change the object, and another tell what it holds";
                return refuse(
                    segment.span(),
                    "the object cannot be an argument or an answer",
                    help,
                );
            }
            ("int" | "float" | "str" | "list" | "dict", _) => {
                let help = "write Rust's types: i64, f64, String, Vec<i64>, HashMap<String, i64>";
                return refuse(segment.span(), format!("unknown type `{name}`"), help);
            }
            _ => return refuse(segment.span(), format!("unknown type `{name}`"), TYPES),
        };
        Ok(Type::plain(shape, rust_name))
    }
}
