//! The interface, written back as Rust.

use std::collections::BTreeSet;

use crate::interface::{
    Body, Definition, Field, Fields, Function, Holder, Interface, Kind, Object, Receiver, Shape, Type,
};

const PROGRAM: &str = "fn main() {\n    let input = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
    todo!(\"print the answer to {input:?}\")\n}\n";

/// `name`, with `r#` if it is a keyword.
pub fn ident(name: &str) -> String {
    let is_plain =
        name != "gen" && (name.starts_with(|c: char| c.is_ascii_digit()) || syn::parse_str::<syn::Ident>(name).is_ok());
    if is_plain { name.to_owned() } else { format!("r#{name}") }
}

/// How to write types.
#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    pub interface: &'a Interface,
    /// Goes before the names of the interface's own types.
    pub own: &'a str,
    /// Goes before the names of sets and maps.
    pub collections: &'a str,
    /// Follows each `&`.
    pub lifetime: &'a str,
}

impl<'a> Spelling<'a> {
    fn plain(interface: &'a Interface) -> Self {
        Self { interface, own: "", collections: "", lifetime: "" }
    }

    pub fn of(&self, ty: &Type) -> String {
        let name = ty.rust_name;
        let inner = || ty.children().into_iter().map(|child| self.of(child)).collect::<Vec<_>>().join(", ");
        let bare = match &ty.shape {
            Shape::Named(index) => format!("{}{}", self.own, ident(&self.interface.definitions[*index].name)),
            Shape::Tuple(items) if items.len() == 1 => format!("({},)", inner()),
            Shape::Unit | Shape::Tuple(_) => format!("({})", inner()),
            Shape::Array(_, length) => format!("[{}; {length}]", inner()),
            Shape::List(_) if name == "[]" => format!("[{}]", inner()),
            _ if needs_import(ty) => format!("{}{name}<{}>", self.collections, inner()),
            Shape::List(_) | Shape::Option(_) | Shape::Result(..) => format!("{name}<{}>", inner()),
            _ => name.to_owned(),
        };
        ty.holders.iter().rev().fold(bare, |held, holder| match holder {
            Holder::Borrow => format!("&{}{held}", self.lifetime),
            Holder::Mut => format!("&mut {held}"),
            Holder::Static => format!("&'static {held}"),
            Holder::Box => format!("Box<{held}>"),
        })
    }

    fn field(&self, field: &Field, named: bool) -> String {
        if named { format!("{}: {}", ident(&field.name), self.of(&field.ty)) } else { self.of(&field.ty) }
    }

    fn fields(&self, fields: &Fields, public: &str) -> Vec<String> {
        fields.list.iter().map(|field| format!("{public}{}", self.field(field, fields.named))).collect()
    }

    fn definition(&self, definition: &Definition) -> String {
        let name = ident(&definition.name);
        let block =
            |keyword, lines: Vec<String>| format!("pub {keyword} {name} {{\n    {},\n}}", lines.join(",\n    "));
        match &definition.body {
            Body::Struct(fields) if fields.named => block("struct", self.fields(fields, "pub ")),
            Body::Struct(fields) => format!("pub struct {name}({});", self.fields(fields, "pub ").join(", ")),
            Body::Enum(variants) => {
                let variants = variants.iter().map(|variant| {
                    match (ident(&variant.name), self.fields(&variant.fields, "").join(", ")) {
                        (name, fields) if fields.is_empty() => name,
                        (name, fields) if variant.fields.named => format!("{name} {{ {fields} }}"),
                        (name, fields) => format!("{name}({fields})"),
                    }
                });
                block("enum", variants.collect())
            }
        }
    }
}

/// The interface with `'static` on each reference that can have no other lifetime: those in its
/// structs and enums, and those behind a `'static` one.
pub fn with_lifetimes(interface: &Interface) -> Interface {
    fn settle(ty: &mut Type, mut forever: bool) {
        for holder in ty.holders.iter_mut().filter(|holder| matches!(holder, Holder::Borrow | Holder::Static)) {
            forever |= *holder == Holder::Static;
            *holder = if forever { Holder::Static } else { Holder::Borrow };
        }
        ty.children_mut().into_iter().for_each(|child| settle(child, forever));
    }
    let mut interface = interface.clone();
    for definition in &mut interface.definitions {
        let lists = match &mut definition.body {
            Body::Struct(fields) => vec![fields],
            Body::Enum(variants) => variants.iter_mut().map(|variant| &mut variant.fields).collect(),
        };
        lists.into_iter().flat_map(|fields| &mut fields.list).for_each(|field| settle(&mut field.ty, true));
    }
    match &mut interface.kind {
        Kind::Functions(functions) | Kind::Object(Object { functions, .. }) => {
            for Function { parameters, returns, .. } in functions {
                parameters.iter_mut().map(|one| &mut one.ty).chain([returns]).for_each(|ty| settle(ty, false));
            }
        }
        Kind::Program => {}
    }
    interface
}

fn needs_import(ty: &Type) -> bool {
    matches!(ty.shape, Shape::Set(_) | Shape::Map(..)) || ty.rust_name == "VecDeque"
}

fn declaration(interface: &Interface, function: &Function) -> String {
    let borrows = interface.reachable([&function.returns]).iter().any(|ty| ty.holders.contains(&Holder::Borrow));
    let (generics, lifetime) = if borrows && function.receiver == Receiver::None { ("<'a>", "'a ") } else { ("", "") };
    let spelling = Spelling { lifetime, ..Spelling::plain(interface) };
    let receiver = match function.receiver {
        Receiver::None | Receiver::Makes => None,
        Receiver::Reads => Some("&self".to_owned()),
        Receiver::Changes => Some("&mut self".to_owned()),
    };
    let parameters = function.parameters.iter().map(|parameter| spelling.field(parameter, true));
    let returns = match (function.receiver, function.result()) {
        (Receiver::Makes, None) => " -> Self".to_owned(),
        (Receiver::Makes, Some((_, error))) => format!(" -> Result<Self, {}>", spelling.of(error)),
        (_, None) if function.needs_no_answer() || function.changed().is_some() => String::new(),
        _ => format!(" -> {}", spelling.of(&function.returns)),
    };
    let parameters: Vec<String> = receiver.into_iter().chain(parameters).collect();
    format!("pub fn {}{generics}({}){returns}", ident(&function.name), parameters.join(", "))
}

/// `functions` as they stand in a file: in the object's `impl`, if there is one.
fn in_place(interface: &Interface, functions: String) -> String {
    match &interface.kind {
        Kind::Object(object) => {
            let name = ident(&object.name);
            let methods: String =
                functions.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect();
            format!("{}pub struct {name} {{}}\n\nimpl {name} {{\n{methods}}}", docs(&object.docs))
        }
        Kind::Functions(_) | Kind::Program => functions,
    }
}

fn docs(lines: &[String]) -> String {
    lines.iter().map(|line| format!("/// {line}").trim_end().to_owned() + "\n").collect()
}

fn definitions(interface: &Interface) -> String {
    interface.definitions.iter().map(|definition| Spelling::plain(interface).definition(definition) + "\n").collect()
}

/// The declarations that an entry must have.
pub fn signature(interface: &Interface) -> String {
    let interface = &with_lifetimes(interface);
    let functions: Vec<String> = interface.functions().iter().map(|one| declaration(interface, one)).collect();
    definitions(interface) + &in_place(interface, functions.join("\n"))
}

pub fn generator_signature(interface: &Interface) -> String {
    let interface = &with_lifetimes(interface);
    let mut types: Vec<Type> = interface.functions()[0].parameters.iter().map(|one| one.ty.owned()).collect();
    let returns = if types.len() == 1 { types.remove(0) } else { Type::plain(Shape::Tuple(types), "") };
    let returns = Spelling::plain(interface).of(&returns);
    format!("{}pub fn generate(rng: &mut kata::Rng) -> {returns}", definitions(interface))
}

/// All the common traits that the type can have, so that it may go in tests, sets and maps.
fn derives(interface: &Interface, definition: &Definition) -> &'static str {
    let inside = interface.reachable(definition.fields().into_iter().map(|field| &field.ty));
    // A set of nodes would take two leaves with the same value for one. A set of their addresses does not.
    let is_node = |ty: &Type| matches!(ty.shape, Shape::Named(index) if interface.is_node(index));
    if inside.is_empty() {
        "Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord"
    } else if inside.iter().any(|ty| matches!(ty.shape, Shape::F32 | Shape::F64)) {
        "Debug, Clone, PartialEq"
    } else if inside.iter().any(|ty| ty.rust_name.starts_with("Hash") || is_node(ty)) {
        "Debug, Clone, PartialEq, Eq"
    } else {
        "Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord"
    }
}

pub fn entry(interface: &Interface) -> String {
    let interface = &with_lifetimes(interface);
    match interface.kind {
        Kind::Functions(_) | Kind::Object(_) => {}
        Kind::Program => return PROGRAM.to_owned(),
    }
    let fields = interface.definitions.iter().flat_map(Definition::fields).map(|field| &field.ty);
    let types = interface.reachable(fields.chain(interface.functions().iter().flat_map(Function::types)));
    let imports: BTreeSet<&str> = types.into_iter().filter(|ty| needs_import(ty)).map(|ty| ty.rust_name).collect();
    let mut parts = Vec::new();
    if !imports.is_empty() {
        parts.push(imports.iter().map(|name| format!("use std::collections::{name};")).collect::<Vec<_>>().join("\n"));
    }
    for definition in &interface.definitions {
        let declared = Spelling::plain(interface).definition(definition);
        parts.push(format!("{}#[derive({})]\n{declared}", docs(&definition.docs), derives(interface, definition)));
    }
    let unwritten = |one: &Function| format!("{}{} {{\n    todo!()\n}}", docs(&one.docs), declaration(interface, one));
    parts.push(in_place(interface, interface.functions().iter().map(unwritten).collect::<Vec<_>>().join("\n\n")));
    parts.join("\n\n") + "\n"
}
