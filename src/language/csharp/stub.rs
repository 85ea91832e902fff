//! The interface, written as C#.

use crate::interface::{
    Body, Definition, Field, Fields, Function, Interface, Kind, Receiver, Shape, Type, Variant,
};
use crate::language::stub::{NotesGo, Stub, Template, in_place_note};
use crate::language::syntax::{Neighbor, Syntax, Values, commas, typed_error};
use crate::text::name::{camel_case, pascal_case};

pub static SYNTAX: Syntax = Syntax {
    keywords: "abstract as base bool break byte case catch char checked class const continue decimal default \
        delegate do double else enum event explicit extern false finally fixed float for foreach goto if \
        implicit in int interface internal is lock long namespace new null object operator out override \
        params private protected public readonly ref return sbyte sealed short sizeof stackalloc static \
        string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual \
        void volatile while",
    escape: |keyword| format!("@{keyword}"),
    name: pascal_case,
    // The runtime passes over underscores, so it finds a name that `member` has changed.
    function: |name| vec![pascal_case(name)],
    parameter: |_, parameter| local(&parameter.name),
    variant,
    field,
    ty: type_name,
    values: Values {
        constructor: Some("new $T"),
        key: "[…] = ",
        typed_error: "throw new KataException(…)",
        field: "…: ",
        ..Values::USUAL
    },
    ..Syntax::USUAL
};

pub static TEMPLATE: Template = Template {
    syntax: &SYNTAX,
    program: |locale| throw("", locale.say("stub.read-and-print")),
    interactive: |locale| throw("System.", locale.say("stub.unwritten")),
    flush: "Console.Out.Flush()",
    heading: |_, _| String::new(),
    definitions,
    object: |stub, object, methods| {
        SYNTAX.comment(&object.docs)
            + &block(&format!("public class {}", class(stub.interface)), methods)
    },
    class: Some(|stub, methods| {
        block(
            &format!("public static class {}", class(stub.interface)),
            methods,
        )
    }),
    declaration: signature,
    function: |stub, draft| {
        SYNTAX.comment(&draft.docs)
            + &block(&signature(stub.interface, draft.function), &draft.body)
    },
    unwritten: |stub, _| throw("", stub.locale.say("stub.unwritten")),
    notes: &[in_place_note, error_note],
    notes_go: NotesGo::InTheBody,
    gap: "\n",
};

fn throw(namespace: &str, message: &str) -> String {
    format!("throw new {namespace}NotImplementedException(\"{message}\");\n")
}

fn local(name: &str) -> String {
    SYNTAX.ident(&camel_case(name))
}

/// With `_` after it if it is its class's name, or that of a member which a record has anyway.
pub fn member(name: String, owner: &str) -> String {
    const TAKEN: &str =
        "Clone Deconstruct EqualityContract Equals Finalize GetHashCode GetType PrintMembers";
    if name == owner || TAKEN.split(' ').any(|taken| taken == name) {
        name + "_"
    } else {
        name
    }
}

fn field(fields: &Fields, field: &Field) -> String {
    match (fields.named, fields.list.len()) {
        (true, _) => pascal_case(&field.name),
        (false, 1) => "Value".to_owned(),
        (false, _) => format!(
            "Item{}",
            fields
                .list
                .iter()
                .position(|one| one == field)
                .unwrap_or_default()
                + 1
        ),
    }
}

/// Whether the kata has a type or an object of this name.
fn declares(interface: &Interface, name: &str) -> bool {
    matches!(&interface.kind, Kind::Object(object) if pascal_case(&object.name) == name)
        || interface
            .definitions
            .iter()
            .any(|definition| pascal_case(&definition.name) == name)
}

/// A constant or a record. A record takes the enum's name too where its own is taken.
fn variant(interface: &Interface, owner: &Definition, variant: &Variant) -> String {
    let name = pascal_case(&variant.name);
    let is_taken = ["Solution", "Exception", "Math", "Console"].contains(&&*name)
        || SYNTAX.is_taken(interface, owner, variant, &[Neighbor::Object]);
    if is_taken && !owner.is_plain_enum() {
        pascal_case(&owner.name) + &name
    } else {
        name
    }
}

/// C# gives the opening brace a line of its own.
fn block(head: &str, body: &str) -> String {
    format!("{head}\n{{\n{}}}\n", SYNTAX.indented(body))
}

fn type_name(interface: &Interface, ty: &Type) -> String {
    let of = |ty| type_name(interface, ty);
    match &ty.shape {
        Shape::Unit => "ValueTuple".to_owned(),
        Shape::Bool => "bool".to_owned(),
        Shape::Int(int) => match int.name {
            "i8" => "sbyte",
            "u8" => "byte",
            "i16" => "short",
            "u16" => "ushort",
            "u32" => "uint",
            "i64" => "long",
            "u64" => "ulong",
            "i128" => "Int128",
            "u128" => "UInt128",
            _ => "int",
        }
        .to_owned(),
        Shape::F32 => "float".to_owned(),
        Shape::F64 => "double".to_owned(),
        Shape::Char => "char".to_owned(),
        Shape::Text => "string".to_owned(),
        Shape::List(item) if ty.rust_name != "[]" => format!("List<{}>", of(item)),
        Shape::List(item) | Shape::Array(item, _) => format!("{}[]", of(item)),
        Shape::Set(item) => format!("HashSet<{}>", of(item)),
        // A dictionary has no null key.
        Shape::Map(key, item) if matches!(key.shape, Shape::Option(_)) => {
            format!("List<({} Key, {} Value)>", of(key), of(item))
        }
        Shape::Map(key, item) => format!("Dictionary<{}, {}>", of(key), of(item)),
        Shape::Tuple(items) if items.len() == 1 => format!("ValueTuple<{}>", of(&items[0])),
        Shape::Tuple(items) => format!("({})", commas(items.iter().map(of))),
        Shape::Option(inner) => format!("{}?", of(inner)),
        Shape::Result(ok, _) => of(ok),
        Shape::Named(index) => pascal_case(&interface.definitions[*index].name),
    }
}

/// The object, or the class that holds the functions.
fn class(interface: &Interface) -> String {
    match &interface.kind {
        Kind::Object(object) => pascal_case(&object.name),
        _ if declares(interface, "Solution") => "Solver".to_owned(),
        Kind::Functions(_) | Kind::Program => "Solution".to_owned(),
    }
}

fn signature(interface: &Interface, function: &Function) -> String {
    let parameter =
        |field: &Field| format!("{} {}", type_name(interface, &field.ty), local(&field.name));
    let (parameters, class) = (
        commas(function.parameters.iter().map(parameter)),
        class(interface),
    );
    let returns = SYNTAX.returns(interface, function, "void");
    let name = match member(pascal_case(&function.name), &class) {
        // A method would hide the type of its name.
        name if declares(interface, &name) => format!("Get{name}"),
        name => name,
    };
    match function.receiver {
        Receiver::Makes => format!("public {class}({parameters})"),
        Receiver::None => format!("public static {returns} {name}({parameters})"),
        Receiver::Reads | Receiver::Changes => format!("public {returns} {name}({parameters})"),
    }
}

fn record(interface: &Interface, name: &str, fields: &Fields) -> String {
    let parameters = fields.list.iter().map(|one| {
        format!(
            "{} {}",
            type_name(interface, &one.ty),
            member(field(fields, one), name)
        )
    });
    if fields.list.is_empty() {
        format!("record {name}")
    } else {
        format!("record {name}({})", commas(parameters))
    }
}

/// For the node of a list or a tree, which is equal only to itself, and whose links are there to be changed.
fn node(interface: &Interface, name: &str, fields: &Fields) -> String {
    let local = |one: &Field| {
        local(&if fields.named {
            one.name.to_string()
        } else {
            field(fields, one).to_lowercase()
        })
    };
    let required = interface.required_fields(&fields.list);
    let (mut parameters, mut properties) = (Vec::new(), String::new());
    for (place, one) in fields.list.iter().enumerate() {
        let (ty, own) = (type_name(interface, &one.ty), local(one));
        let (parameter, value) = match one.ty.shape {
            _ if place < required => (format!("{ty} {own}"), own),
            Shape::Int(_) => (format!("{ty} {own} = default"), own),
            Shape::List(_) => (format!("{ty}? {own} = null"), format!("{own} ?? []")),
            _ => (format!("{ty} {own} = null"), own),
        };
        parameters.push(parameter);
        let spelling = member(field(fields, one), name);
        properties += &format!("public {ty} {spelling} {{ get; set; }} = {value};\n");
    }
    block(
        &format!("public class {name}({})", commas(parameters)),
        &properties,
    )
}

pub fn define(interface: &Interface, index: usize) -> String {
    let definition = &interface.definitions[index];
    let name = pascal_case(&definition.name);
    let own = |one| variant(interface, definition, one);
    let declared = match &definition.body {
        Body::Struct(fields) if interface.is_node(index) => node(interface, &name, fields),
        Body::Struct(fields) => format!("public {};\n", record(interface, &name, fields)),
        Body::Enum(variants) if definition.is_plain_enum() => {
            format!(
                "public enum {name} {{ {} }}\n",
                commas(variants.iter().map(own))
            )
        }
        Body::Enum(variants) => {
            let declare = |one| {
                format!(
                    "public sealed {} : {name};\n",
                    record(interface, &own(one), &one.fields)
                )
            };
            format!(
                "public abstract record {name};\n{}",
                variants.iter().map(declare).collect::<String>()
            )
        }
    };
    SYNTAX.comment(&definition.docs) + &declared
}

fn definitions(Stub { interface, .. }: Stub) -> Vec<String> {
    let mut parts: Vec<String> = (0..interface.definitions.len())
        .map(|index| define(interface, index))
        .collect();
    if interface
        .functions()
        .iter()
        .any(|function| typed_error(function).is_some())
    {
        let head = "public class KataException<T>(T error) : System.Exception";
        parts.push(block(head, "public T Error { get; } = error;"));
    }
    parts
}

fn error_note(stub: Stub, function: &Function) -> Option<String> {
    stub.note_on_throwing(function, |ty| {
        stub.locale.say_with(
            "stub.throw-in-csharp",
            &[("class", &format!("KataException<{ty}>"))],
        )
    })
}

pub fn idle_entry(interface: &Interface) -> String {
    TEMPLATE.write_with(interface, |function| {
        format!("{} => answer;\n", signature(interface, function))
    })
}
