//! The interface, written as TypeScript, or as JavaScript with the same types in JSDoc.

use std::collections::BTreeSet;

use super::Dialect::{self, JavaScript, TypeScript};
use crate::interface::{
    Body, Definition, Field, Fields, Function, Interface, Kind, Object, Receiver, Shape, Type,
    Variant,
};
use crate::language::stub::{Draft, NotesGo, Stub, Template, in_place_note};
use crate::language::syntax::{CodePoints, Forms, Syntax, Values, commas, joined, typed_error};
use crate::locale::Locale;
use crate::text::name::camel_case;

pub static SYNTAX: Syntax = Syntax {
    indent: "  ",
    keywords: "arguments await break case catch class const continue debugger default delete do else enum eval \
        export extends false finally for function if implements import in instanceof interface let new null \
        package private protected public return static super switch this throw true try typeof var void \
        while with yield",
    name: ident,
    function: function_names,
    parameter: |_, field| parameter(field),
    field: |_, field| camel_case(&field.name),
    ty: type_name,
    values: Values {
        code_points: CodePoints::Braced,
        constructor: Some("new $T"),
        callee: Some(|_, function| callee(function)),
        unit: "undefined",
        char: "\"…\"",
        tuple: "[…]",
        set: "Set {…}",
        empty_set: "Set {}",
        map: "Map {…}",
        empty_map: "Map {}",
        key: "… => ",
        bare_error: "throw new Error()",
        text_error: "throw new Error(…)",
        typed_error: "throw new Error(\"\", { cause: … })",
        record: Forms {
            named: "{ … }",
            one: "…",
            several: "[…]",
        },
        variant: Forms {
            named: "{ kind: \"$V\", … }",
            one: "{ kind: \"$V\", value: … }",
            several: "{ kind: \"$V\", value: […] }",
        },
        field: "…: ",
        constant: "\"$V\"",
        empty_variant: "{ kind: \"$V\" }",
        ..Values::USUAL
    },
    ..Syntax::USUAL
};

pub static JAVASCRIPT: Template = Template {
    syntax: &SYNTAX,
    program: |locale| program("const { readFileSync } = require(\"node:fs\");", locale),
    interactive,
    flush: "console.log(line)",
    heading,
    definitions: |stub| stub.each(typedef),
    object: |_, object, methods| jsdoc(&object.docs) + &class(JavaScript, object, methods),
    class: None,
    declaration: |interface, function| declaration(JavaScript, interface, function),
    function: |stub, draft| function(JavaScript, stub, draft),
    unwritten: |stub, _| {
        format!(
            "throw new Error(\"{}\", {{ cause: \"unwritten\" }});\n",
            stub.locale.say("stub.unwritten")
        )
    },
    notes: &[error_note, in_place_note],
    notes_go: NotesGo::InTheBody,
    gap: "\n",
};

pub static TYPESCRIPT: Template = Template {
    program: |locale| program("import { readFileSync } from \"node:fs\";", locale),
    definitions: |stub| stub.each(type_alias),
    object: |_, object, methods| jsdoc(&object.docs) + &class(TypeScript, object, methods),
    declaration: |interface, function| declaration(TypeScript, interface, function),
    function: |stub, draft| function(TypeScript, stub, draft),
    ..JAVASCRIPT
};

const WIDE: &str = "number | bigint";

/// `name`, with `_` after it if it is a keyword, or would hide a class that a stub uses.
fn ident(name: &str) -> String {
    if ["Error", "Map", "Set"].contains(&name) {
        (SYNTAX.escape)(name)
    } else {
        SYNTAX.ident(name)
    }
}

/// A method may have a keyword's name.
fn callee(function: &Function) -> String {
    match function.receiver {
        Receiver::None => ident(&camel_case(&function.name)),
        _ => camel_case(&function.name),
    }
}

fn function_names(name: &str) -> Vec<String> {
    vec![ident(&camel_case(name)), camel_case(name), name.to_owned()]
}

/// The names that the runtime looks for, exported or not.
pub fn top_level_names(interface: &Interface) -> BTreeSet<String> {
    match &interface.kind {
        Kind::Functions(functions) => {
            let names = functions
                .iter()
                .flat_map(|function| function_names(&function.name));
            names
                .filter(|name| !SYNTAX.is_keyword(name))
                .chain(["Solution".to_owned()])
                .collect()
        }
        Kind::Object(object) => [ident(&object.name)].into(),
        Kind::Program => BTreeSet::new(),
    }
}

/// A JSDoc comment with its line's end, or nothing.
fn jsdoc(lines: &[String]) -> String {
    let lines: Vec<String> = lines
        .iter()
        .map(|line| line.replace("*/", "*\\/"))
        .collect();
    match &lines[..] {
        [] => String::new(),
        [only] => format!("/** {only} */\n"),
        _ => format!("/**\n{} */\n", SYNTAX.comment_with(" *", &lines)),
    }
}

fn type_name(interface: &Interface, ty: &Type) -> String {
    let of = |ty| type_name(interface, ty);
    match &ty.shape {
        Shape::Unit => "[]".to_owned(),
        Shape::Bool => "boolean".to_owned(),
        Shape::Int(int) if int.bytes > 8 => "bigint".to_owned(),
        Shape::Int(int) if int.name.ends_with("64") => WIDE.to_owned(),
        Shape::Int(_) | Shape::F32 | Shape::F64 => "number".to_owned(),
        Shape::Char | Shape::Text => "string".to_owned(),
        Shape::List(item) | Shape::Array(item, _) => match of(item) {
            union if union.contains('|') => format!("({union})[]"),
            item => format!("{item}[]"),
        },
        Shape::Set(item) => format!("Set<{}>", of(item)),
        Shape::Map(key, item) => format!("Map<{}, {}>", of(key), of(item)),
        Shape::Tuple(items) => format!("[{}]", commas(items.iter().map(of))),
        Shape::Option(inner) => format!("{} | null", of(inner)),
        Shape::Result(ok, _) => of(ok),
        Shape::Named(index) => ident(&interface.definitions[*index].name),
    }
}

/// What a tuple struct or a tuple variant holds.
fn unnamed(interface: &Interface, fields: &Fields) -> String {
    let types = commas(
        fields
            .list
            .iter()
            .map(|field| type_name(interface, &field.ty)),
    );
    if fields.list.len() == 1 {
        types
    } else {
        format!("[{types}]")
    }
}

fn property(interface: &Interface, name: &str, field: &Field) -> String {
    format!("{}: {}", camel_case(name), type_name(interface, &field.ty))
}

fn variant(interface: &Interface, Variant { name, fields }: &Variant) -> String {
    let beside_kind = |field: &Field| {
        property(
            interface,
            if &*field.name == "kind" {
                "kind_"
            } else {
                &field.name
            },
            field,
        )
    };
    match fields.named {
        _ if fields.list.is_empty() => format!("{{ kind: \"{name}\" }}"),
        true => format!(
            "{{ kind: \"{name}\"; {} }}",
            joined(fields.list.iter().map(beside_kind), "; ")
        ),
        false => format!(
            "{{ kind: \"{name}\"; value: {} }}",
            unnamed(interface, fields)
        ),
    }
}

/// What follows the `=` of a type. It starts with a space or with a line break.
fn type_body(interface: &Interface, definition: &Definition) -> String {
    match &definition.body {
        Body::Struct(fields) if fields.named => {
            let properties = || {
                fields
                    .list
                    .iter()
                    .map(|field| property(interface, &field.name, field))
            };
            match format!(" {{ {} }}", joined(properties(), "; ")) {
                line if line.len() <= 72 => line,
                _ => format!(" {{\n  {};\n}}", joined(properties(), ";\n  ")),
            }
        }
        Body::Struct(fields) => format!(" {}", unnamed(interface, fields)),
        Body::Enum(variants) if definition.is_plain_enum() => {
            format!(
                " {}",
                joined(
                    variants
                        .iter()
                        .map(|variant| format!("\"{}\"", variant.name)),
                    " | "
                )
            )
        }
        Body::Enum(variants) => joined(
            variants
                .iter()
                .map(|one| format!("\n  | {}", variant(interface, one))),
            "",
        ),
    }
}

fn type_alias(interface: &Interface, definition: &Definition) -> String {
    let (name, body) = (ident(&definition.name), type_body(interface, definition));
    format!("{}export type {name} ={body};\n", jsdoc(&definition.docs))
}

fn typedef(interface: &Interface, definition: &Definition) -> String {
    let (name, body) = (ident(&definition.name), type_body(interface, definition));
    let mut lines = definition.docs.clone();
    lines.extend(
        format!("@typedef {{{}}} {name}", body.trim_start_matches(' '))
            .lines()
            .map(str::to_owned),
    );
    jsdoc(&lines)
}

fn parameter(field: &Field) -> String {
    ident(&camel_case(&field.name))
}

/// The type of what it returns, unless it is a constructor.
fn returns(interface: &Interface, function: &Function) -> Option<String> {
    (function.receiver != Receiver::Makes).then(|| SYNTAX.returns(interface, function, "void"))
}

/// What comes before a function or a class at the top level.
fn export(dialect: Dialect) -> &'static str {
    if dialect == TypeScript { "export " } else { "" }
}

fn declaration(dialect: Dialect, interface: &Interface, function: &Function) -> String {
    let head = match function.receiver {
        Receiver::None => format!("{}function {}", export(dialect), callee(function)),
        Receiver::Makes => "constructor".to_owned(),
        Receiver::Reads | Receiver::Changes => callee(function),
    };
    let typed = |ty: String| {
        if dialect == TypeScript {
            format!(": {ty}")
        } else {
            String::new()
        }
    };
    let parameters = function
        .parameters
        .iter()
        .map(|one| parameter(one) + &typed(type_name(interface, &one.ty)));
    format!(
        "{head}({}){}",
        commas(parameters),
        returns(interface, function).map(typed).unwrap_or_default()
    )
}

fn function(
    dialect: Dialect,
    stub: Stub,
    Draft {
        function,
        mut docs,
        body,
    }: Draft,
) -> String {
    if dialect == JavaScript {
        let tag = |field: &Field| format!("@param {{{}}} {}", stub.ty(&field.ty), parameter(field));
        docs.extend(function.parameters.iter().map(tag));
        docs.extend(
            returns(stub.interface, function).map(|returns| format!("@returns {{{returns}}}")),
        );
    }
    jsdoc(&docs) + &SYNTAX.block(&declaration(dialect, stub.interface, function), &body)
}

fn class(dialect: Dialect, object: &Object, methods: &str) -> String {
    SYNTAX.block(
        &format!("{}class {}", export(dialect), ident(&object.name)),
        methods,
    )
}

fn error_note(stub: Stub, function: &Function) -> Option<String> {
    match typed_error(function) {
        Some(error) => Some(stub.locale.say_with(
            "stub.throw-with-cause",
            &[("options", &"{ cause }"), ("type", &stub.ty(error))],
        )),
        None => function
            .result()
            .map(|_| stub.locale.say("stub.throw-in-node").to_owned()),
    }
}

fn heading(stub: Stub, code: &str) -> String {
    if code.contains(WIDE) {
        format!("// {}\n\n", stub.locale.say("stub.wide-integer"))
    } else {
        String::new()
    }
}

/// The declarations that an entry must have.
pub fn signature(dialect: Dialect, interface: &Interface) -> String {
    let functions = joined(
        interface
            .functions()
            .iter()
            .map(|one| declaration(dialect, interface, one)),
        "\n",
    );
    match &interface.kind {
        Kind::Object(object) => class(dialect, object, &functions).trim_end().to_owned(),
        Kind::Functions(_) | Kind::Program => functions,
    }
}

fn program(import: &str, locale: Locale) -> String {
    let message = format!("`{} ${{text}}`", locale.say("stub.print-the-answer-to"));
    format!("{import}\n\nconst text = readFileSync(0, \"utf8\");\nthrow new Error({message});\n")
}

fn interactive(locale: Locale) -> String {
    format!(
        "import {{ createInterface }} from \"node:readline\";\n\n\
         const lines = createInterface({{ input: process.stdin }})[Symbol.asyncIterator]();\n\
         const readLine = async () => (await lines.next()).value;\n\n\
         async function main() {{\n  throw new Error(\"{}\");\n}}\n\n\
         await main();\nprocess.stdin.destroy();\n",
        locale.say("stub.unwritten")
    )
}
