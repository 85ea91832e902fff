//! The interface, written as Python.

use crate::interface::{
    Body, Definition, Field, Fields, Function, Interface, Kind, Receiver, Shape, Type, Variant,
};
use crate::language::stub::{Draft, NotesGo, Stub, Template, in_place_note};
use crate::language::syntax::{Neighbor, Syntax, Values, commas, variants_of};
use crate::locale::Locale;

pub static SYNTAX: Syntax = Syntax {
    comment_mark: "#",
    keywords: "False None True and as assert async await break class continue def del elif else except finally for \
        from global if import in is lambda nonlocal not or pass raise return try while with yield",
    name: ident,
    function: |name| vec![ident(name)],
    parameter: |_, parameter| ident(&parameter.name),
    variant: class_name,
    field: |fields, field| SYNTAX.field_or_value(fields, field),
    ty: |interface, ty| annotation(interface, ty, false),
    values: Values {
        unit: "None",
        truths: ["False", "True"],
        char: "\"…\"",
        empty_set: "set()",
        none: "None",
        bare_error: "raise ValueError()",
        text_error: "raise ValueError(…)",
        typed_error: "raise ValueError(…)",
        ..Values::USUAL
    },
    ..Syntax::USUAL
};

pub static TEMPLATE: Template = Template {
    syntax: &SYNTAX,
    program,
    interactive: |locale| {
        with_main(&format!(
            "raise NotImplementedError(\"{}\")",
            locale.say("stub.unwritten")
        ))
    },
    flush: "print(line, flush=True)",
    heading,
    definitions,
    object: |_, object, methods| class(&ident(&object.name), &object.docs, methods),
    class: None,
    declaration,
    function,
    unwritten: |_, _| "raise NotImplementedError\n".to_owned(),
    notes: &[error_note, in_place_note],
    notes_go: NotesGo::InTheBody,
    gap: "\n\n",
};

fn ident(name: &str) -> String {
    SYNTAX.ident(name)
}

/// The class of a variant whose enum has data.
fn class_name(interface: &Interface, owner: &Definition, variant: &Variant) -> String {
    let name = &*variant.name;
    let is_taken = SYNTAX.is_keyword(name)
        || ["Enum", "Union", "Exception", "NotImplementedError"].contains(&name)
        || SYNTAX.is_taken(
            interface,
            owner,
            variant,
            &[Neighbor::Functions, Neighbor::Constants],
        );
    if is_taken {
        format!("{}{name}", owner.name)
    } else {
        name.to_owned()
    }
}

/// The type hint. An item of a set and a key of a map must be hashable, and so are `frozen`.
fn annotation(interface: &Interface, ty: &Type, frozen: bool) -> String {
    let of = |ty| annotation(interface, ty, frozen);
    match &ty.shape {
        Shape::Unit => "tuple[()]".to_owned(),
        Shape::Bool => "bool".to_owned(),
        Shape::Int(_) => "int".to_owned(),
        Shape::F32 | Shape::F64 => "float".to_owned(),
        Shape::Char | Shape::Text => "str".to_owned(),
        Shape::List(item) | Shape::Array(item, _) if frozen => format!("tuple[{}, ...]", of(item)),
        Shape::List(item) | Shape::Array(item, _) => format!("list[{}]", of(item)),
        Shape::Set(item) => format!(
            "{}set[{}]",
            if frozen { "frozen" } else { "" },
            annotation(interface, item, true)
        ),
        Shape::Map(key, item) => {
            format!("dict[{}, {}]", annotation(interface, key, true), of(item))
        }
        Shape::Tuple(items) => format!("tuple[{}]", commas(items.iter().map(of))),
        Shape::Option(inner) => format!("{} | None", of(inner)),
        Shape::Result(ok, _) => of(ok),
        Shape::Named(index) => ident(&interface.definitions[*index].name),
    }
}

fn declaration(interface: &Interface, function: &Function) -> String {
    let parameter = |field: &Field| {
        format!(
            "{}: {}",
            ident(&field.name),
            annotation(interface, &field.ty, false)
        )
    };
    let receiver = (function.receiver != Receiver::None).then(|| "self".to_owned());
    let parameters = commas(
        receiver
            .into_iter()
            .chain(function.parameters.iter().map(parameter)),
    );
    let returns = SYNTAX.returns(interface, function, "None");
    let name = if function.receiver == Receiver::Makes {
        "__init__".to_owned()
    } else {
        ident(&function.name)
    };
    format!("def {name}({parameters}) -> {returns}:")
}

/// The declarations that an entry must have.
pub fn signature(interface: &Interface) -> String {
    let functions = TEMPLATE.declarations(interface);
    match &interface.kind {
        Kind::Object(object) => class(&ident(&object.name), &[], &functions)
            .trim_end()
            .to_owned(),
        Kind::Functions(_) | Kind::Program => functions,
    }
}

fn error_note(stub: Stub, function: &Function) -> Option<String> {
    let (_, error) = function.result()?;
    Some(match error.shape {
        Shape::Unit => stub.locale.say("stub.raise").to_owned(),
        _ => stub
            .locale
            .say_with("stub.raise-with-error", &[("type", &stub.ty(error))]),
    })
}

fn docstring(lines: &[String]) -> String {
    let text = lines
        .join("\n")
        .trim()
        .replace('\\', "\\\\")
        .replace("\"\"\"", "\\\"\\\"\\\"");
    if text.is_empty() {
        return text;
    }
    let end = if text.contains('\n') || text.ends_with('"') {
        "\n"
    } else {
        ""
    };
    format!("\"\"\"{text}{end}\"\"\"\n")
}

fn function(stub: Stub, draft: Draft) -> String {
    let body = docstring(&draft.docs) + &draft.body;
    format!(
        "{}\n{}",
        declaration(stub.interface, draft.function),
        SYNTAX.indented(&body)
    )
}

fn class(head: &str, docs: &[String], members: &str) -> String {
    let body = format!("{}\n{members}", docstring(docs));
    let body = if body.trim().is_empty() {
        "pass"
    } else {
        body.trim()
    };
    format!("class {head}:\n{}", SYNTAX.indented(body))
}

/// A class for the definition at `index`, or for one of its variants.
fn dataclass(
    interface: &Interface,
    index: usize,
    name: &str,
    docs: &[String],
    fields: &Fields,
) -> String {
    let frozen = interface.is_in_key(index);
    let required = interface.required_fields(&fields.list);
    let mut members = String::new();
    for (place, one) in fields.list.iter().enumerate() {
        let default = match one.ty.shape {
            _ if place < required || !interface.is_node(index) => "",
            Shape::Int(_) => " = 0",
            Shape::List(_) => " = field(default_factory=list)",
            _ => " = None",
        };
        members += &format!(
            "{}: {}{default}\n",
            SYNTAX.field_or_value(fields, one),
            annotation(interface, &one.ty, frozen)
        );
    }
    let options = if frozen {
        "(frozen=True)"
    } else if interface.is_node(index) {
        "(eq=False)"
    } else {
        ""
    };
    format!("@dataclass{options}\n{}", class(name, docs, &members))
}

fn definitions(Stub { interface, .. }: Stub) -> Vec<String> {
    let mut parts = Vec::new();
    for (index, definition) in interface.definitions.iter().enumerate() {
        let (name, docs) = (ident(&definition.name), &definition.docs);
        match &definition.body {
            Body::Struct(fields) => parts.push(dataclass(interface, index, &name, docs, fields)),
            Body::Enum(variants) if definition.is_plain_enum() => {
                let members: String = variants
                    .iter()
                    .map(|one| format!("{} = auto()\n", ident(&one.name)))
                    .collect();
                parts.push(class(&format!("{name}(Enum)"), docs, &members));
            }
            Body::Enum(variants) => {
                let own = |variant| class_name(interface, definition, variant);
                parts.extend(
                    variants
                        .iter()
                        .map(|one| dataclass(interface, index, &own(one), &[], &one.fields)),
                );
                parts.push(format!(
                    "{}{name} = Union[{}]\n",
                    SYNTAX.comment(docs),
                    commas(variants.iter().map(own))
                ));
            }
        }
    }
    parts
}

fn heading(Stub { interface, .. }: Stub, code: &str) -> String {
    let any = |test: &dyn Fn(&Definition) -> bool| interface.definitions.iter().any(test);
    let is_nested = |definition: &Definition| {
        let inside = interface.inside(definition);
        inside.iter().any(|ty| matches!(ty.shape, Shape::Named(_)))
    };
    let mut imports = String::new();
    // For `| None` before Python 3.10, and for a class that is named before it is declared.
    if code.contains(" | None") || any(&is_nested) {
        imports += "from __future__ import annotations\n\n";
    }
    if code.contains(" = field(") {
        imports += "from dataclasses import dataclass, field\n";
    } else if any(&|one| !one.is_plain_enum()) {
        imports += "from dataclasses import dataclass\n";
    }
    if any(&Definition::is_plain_enum) {
        imports += "from enum import Enum, auto\n";
    }
    if any(&|one| !one.is_plain_enum() && !variants_of(one).is_empty()) {
        imports += "from typing import Union\n";
    }
    if imports.is_empty() {
        imports
    } else {
        format!("{}\n\n\n", imports.trim_end())
    }
}

fn with_main(body: &str) -> String {
    format!(
        "def main() -> None:\n{}\n\nif __name__ == \"__main__\":\n    main()\n",
        SYNTAX.indented(body)
    )
}

fn program(locale: Locale) -> String {
    let body = format!(
        "text = sys.stdin.read()\nraise NotImplementedError(f\"{} {{text!r}}\")",
        locale.say("stub.print-the-answer-to")
    );
    format!("import sys\n\n\n{}", with_main(&body))
}
