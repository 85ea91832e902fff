//! The interface, written back as Rust.

use std::collections::BTreeSet;

use crate::interface::{
    Body, Definition, Field, Fields, Function, Holder, Interface, Kind, Object, Receiver, Shape,
    Type,
};
use crate::language::stub::{Draft, NotesGo, Stub, StubRequest, Template};
use crate::language::syntax::{CodePoints, Forms, Syntax, Values, commas};
use crate::locale::Locale;

static SYNTAX: Syntax = Syntax {
    keywords: "_ abstract as async await become box break const continue crate do dyn else enum extern false final \
        fn for gen if impl in let loop macro match mod move mut override priv pub ref return Self self \
        static struct super trait true try type typeof unsafe unsized use virtual where while yield",
    escape: |keyword| format!("r#{keyword}"),
    values: Values {
        code_points: CodePoints::Braced,
        // As an editor's hints show them.
        names_arguments: true,
        unit: "()",
        none: "None",
        some: "Some(…)",
        ok: "Ok(…)",
        bare_error: "Err(())",
        text_error: "Err(…)",
        typed_error: "Err(…)",
        error_label: "Err",
        record: Forms {
            named: "{ … }",
            one: "…",
            several: "(…)",
        },
        variant: Forms {
            named: "$V { … }",
            ..Forms::all("$V(…)")
        },
        field: "…: ",
        constant: "$V",
        empty_variant: "$V",
        ..Values::USUAL
    },
    ..Syntax::USUAL
};

pub static TEMPLATE: Template = Template {
    syntax: &SYNTAX,
    program,
    interactive,
    flush: "std::io::stdout().flush()",
    heading: |stub, _| imports(stub.interface),
    definitions: |stub| stub.each(with_derives),
    object: |_, object, methods| implementation(object, methods),
    class: None,
    declaration,
    function,
    unwritten: |_, _| "todo!()\n".to_owned(),
    notes: &[],
    notes_go: NotesGo::InTheBody,
    gap: "\n",
};

pub fn ident(name: &str) -> String {
    SYNTAX.ident(name)
}

/// The [`Type::rust_name`] of a kata's type that an entry holds as `Rc<RefCell<T>>`.
pub const SHARED: &str = "Rc";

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
        Self {
            interface,
            own: "",
            collections: "",
            lifetime: "",
        }
    }

    pub fn of(&self, ty: &Type) -> String {
        let name = ty.rust_name;
        let inner = || commas(ty.children().into_iter().map(|child| self.of(child)));
        let bare = match &ty.shape {
            Shape::Named(_) if name == SHARED => format!(
                "::std::rc::Rc<::std::cell::RefCell<{}>>",
                self.of(&Type::plain(ty.shape.clone(), ""))
            ),
            Shape::Named(index) => format!(
                "{}{}",
                self.own,
                ident(&self.interface.definitions[*index].name)
            ),
            Shape::Tuple(items) if items.len() == 1 => format!("({},)", inner()),
            Shape::Unit | Shape::Tuple(_) => format!("({})", inner()),
            Shape::Array(_, length) => format!("[{}; {length}]", inner()),
            Shape::List(_) if name == "[]" => format!("[{}]", inner()),
            _ if needs_import(ty) => format!("{}{name}<{}>", self.collections, inner()),
            Shape::List(_) | Shape::Option(_) | Shape::Result(..) => format!("{name}<{}>", inner()),
            _ => name.to_owned(),
        };
        ty.holders
            .iter()
            .rev()
            .fold(bare, |held, holder| match holder {
                Holder::Borrow => format!("&{}{held}", self.lifetime),
                Holder::Mut => format!("&mut {held}"),
                Holder::Static => format!("&'static {held}"),
                Holder::Box => format!("Box<{held}>"),
            })
    }

    fn field(&self, field: &Field, named: bool) -> String {
        if named {
            format!("{}: {}", ident(&field.name), self.of(&field.ty))
        } else {
            self.of(&field.ty)
        }
    }

    fn fields(&self, fields: &Fields, public: &str) -> Vec<String> {
        fields
            .list
            .iter()
            .map(|field| format!("{public}{}", self.field(field, fields.named)))
            .collect()
    }

    /// The `new` of a struct with named fields. As LeetCode's, it takes those that are not links.
    pub fn constructor(&self, index: usize) -> Option<String> {
        let definition = &self.interface.definitions[index];
        let Body::Struct(Fields { named: true, list }) = &definition.body else {
            return None;
        };
        let (mut parameters, mut values) = (Vec::new(), Vec::new());
        for field in list {
            let own = ident(&field.name);
            let leads_back = self.interface.leads_to([&field.ty], index);
            match field.ty.shape {
                Shape::Option(_) | Shape::List(_) if leads_back => {
                    values.push(format!("{own}: Default::default()"));
                }
                _ => {
                    parameters.push(format!("{own}: {}", self.of(&field.ty)));
                    values.push(own);
                }
            }
        }
        Some(format!(
            "impl {} {{\n    pub fn new({}) -> Self {{\n        Self {{ {} }}\n    }}\n}}\n",
            ident(&definition.name),
            parameters.join(", "),
            values.join(", ")
        ))
    }

    pub fn definition(&self, definition: &Definition) -> String {
        let name = ident(&definition.name);
        let block = |keyword, lines: Vec<String>| {
            format!(
                "pub {keyword} {name} {{\n    {},\n}}",
                lines.join(",\n    ")
            )
        };
        match &definition.body {
            Body::Struct(fields) if fields.named => block("struct", self.fields(fields, "pub ")),
            Body::Struct(fields) => format!(
                "pub struct {name}({});",
                self.fields(fields, "pub ").join(", ")
            ),
            Body::Enum(variants) => {
                let variants = variants.iter().map(|variant| {
                    match (
                        ident(&variant.name),
                        self.fields(&variant.fields, "").join(", "),
                    ) {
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
        for holder in ty
            .holders
            .iter_mut()
            .filter(|holder| matches!(holder, Holder::Borrow | Holder::Static))
        {
            forever |= *holder == Holder::Static;
            *holder = if forever {
                Holder::Static
            } else {
                Holder::Borrow
            };
        }
        ty.children_mut()
            .into_iter()
            .for_each(|child| settle(child, forever));
    }
    let mut interface = interface.clone();
    for definition in &mut interface.definitions {
        let lists = match &mut definition.body {
            Body::Struct(fields) => vec![fields],
            Body::Enum(variants) => variants
                .iter_mut()
                .map(|variant| &mut variant.fields)
                .collect(),
        };
        lists
            .into_iter()
            .flat_map(|fields| &mut fields.list)
            .for_each(|field| settle(&mut field.ty, true));
    }
    match &mut interface.kind {
        Kind::Functions(functions) | Kind::Object(Object { functions, .. }) => {
            for Function {
                parameters,
                returns,
                ..
            } in functions
            {
                parameters
                    .iter_mut()
                    .map(|one| &mut one.ty)
                    .chain([returns])
                    .for_each(|ty| settle(ty, false));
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
    let borrows = interface
        .reachable([&function.returns])
        .iter()
        .any(|ty| ty.holders.contains(&Holder::Borrow));
    let (generics, lifetime) = if borrows && function.receiver == Receiver::None {
        ("<'a>", "'a ")
    } else {
        ("", "")
    };
    let spelling = Spelling {
        lifetime,
        ..Spelling::plain(interface)
    };
    let receiver = match function.receiver {
        Receiver::None | Receiver::Makes => None,
        Receiver::Reads => Some("&self".to_owned()),
        Receiver::Changes => Some("&mut self".to_owned()),
    };
    let parameters = function
        .parameters
        .iter()
        .map(|parameter| spelling.field(parameter, true));
    let returns = match (function.receiver, function.result()) {
        (Receiver::Makes, None) => " -> Self".to_owned(),
        (Receiver::Makes, Some((_, error))) => format!(" -> Result<Self, {}>", spelling.of(error)),
        (_, None) if function.needs_no_answer() || function.changed().is_some() => String::new(),
        _ => format!(" -> {}", spelling.of(&function.returns)),
    };
    format!(
        "pub fn {}{generics}({}){returns}",
        ident(&function.name),
        commas(receiver.into_iter().chain(parameters))
    )
}

fn implementation(object: &Object, methods: &str) -> String {
    let name = ident(&object.name);
    format!(
        "{}pub struct {name} {{}}\n\n{}",
        docs(&object.docs),
        SYNTAX.block(&format!("impl {name}"), methods)
    )
}

fn docs(lines: &[String]) -> String {
    SYNTAX.comment_with("///", lines)
}

fn definitions(interface: &Interface) -> String {
    interface
        .definitions
        .iter()
        .map(|definition| Spelling::plain(interface).definition(definition) + "\n")
        .collect()
}

/// The declarations that an entry must have.
pub fn signature(interface: &Interface) -> String {
    let interface = &with_lifetimes(interface);
    let mut functions = TEMPLATE.declarations(interface);
    if let Kind::Object(object) = &interface.kind {
        functions = implementation(object, &functions);
    }
    definitions(interface) + functions.trim_end()
}

pub fn generator_signature(interface: &Interface) -> String {
    let interface = &with_lifetimes(interface);
    let mut types: Vec<Type> = interface.functions()[0]
        .parameters
        .iter()
        .map(|one| one.ty.owned())
        .collect();
    let returns = if types.len() == 1 {
        types.remove(0)
    } else {
        Type::plain(Shape::Tuple(types), "")
    };
    let returns = Spelling::plain(interface).of(&returns);
    format!(
        "{}pub fn generate(rng: &mut kata::Rng) -> {returns}",
        definitions(interface)
    )
}

/// All the common traits that the type can have, so that it may go in tests, sets and maps.
pub fn derives(interface: &Interface, definition: &Definition) -> &'static str {
    let inside = interface.inside(definition);
    // A set of nodes would take two leaves with the same value for one. A set of their addresses does not.
    let is_node = |ty: &Type| matches!(ty.shape, Shape::Named(index) if interface.is_node(index));
    if inside.is_empty() {
        "Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord"
    } else if inside
        .iter()
        .any(|ty| matches!(ty.shape, Shape::F32 | Shape::F64))
    {
        "Debug, Clone, PartialEq"
    } else if inside
        .iter()
        .any(|ty| ty.rust_name.starts_with("Hash") || is_node(ty))
    {
        "Debug, Clone, PartialEq, Eq"
    } else {
        "Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord"
    }
}

fn with_derives(interface: &Interface, definition: &Definition) -> String {
    let spelling = Spelling::plain(interface);
    let mut text = format!(
        "{}#[derive({})]\n{}\n",
        docs(&definition.docs),
        derives(interface, definition),
        spelling.definition(definition)
    );
    let is_this = |one: &Definition| one.name == definition.name;
    if let Some(index) = interface.definitions.iter().position(is_this)
        && interface.is_node(index)
        && let Some(constructor) = spelling.constructor(index)
    {
        text += &format!("\n{constructor}");
    }
    text
}

fn imports(interface: &Interface) -> String {
    let fields = interface
        .definitions
        .iter()
        .flat_map(Definition::fields)
        .map(|field| &field.ty);
    let types =
        interface.reachable(fields.chain(interface.functions().iter().flat_map(Function::types)));
    let names: BTreeSet<&str> = types
        .into_iter()
        .filter(|ty| needs_import(ty))
        .map(|ty| ty.rust_name)
        .collect();
    let imports: String = names
        .iter()
        .map(|name| format!("use std::collections::{name};\n"))
        .collect();
    if imports.is_empty() {
        imports
    } else {
        imports + "\n"
    }
}

fn function(stub: Stub, draft: Draft) -> String {
    docs(&draft.docs) + &SYNTAX.block(&declaration(stub.interface, draft.function), &draft.body)
}

fn program(locale: Locale) -> String {
    let read = "let input = std::io::read_to_string(std::io::stdin()).unwrap();";
    SYNTAX.block(
        "fn main()",
        &format!(
            "{read}\ntodo!(\"{} {{input:?}}\")",
            locale.say("stub.print-the-answer-to")
        ),
    )
}

fn interactive(locale: Locale) -> String {
    let read = "let mut lines = std::io::stdin().lines().map(Result::unwrap);\n\
        let mut _read_line = || lines.next().unwrap();";
    SYNTAX.block(
        "fn main()",
        &format!("{read}\ntodo!(\"{}\")", locale.say("stub.unwritten")),
    )
}

pub fn entry(request: StubRequest) -> String {
    TEMPLATE.write(StubRequest {
        interface: &with_lifetimes(request.interface),
        ..request
    })
}

pub fn idle_entry(interface: &Interface) -> String {
    let interface = &with_lifetimes(interface);
    TEMPLATE.write_with(interface, |function| {
        SYNTAX.block(&declaration(interface, function), "answer")
    })
}
