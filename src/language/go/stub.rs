//! The interface, written as Go.

use crate::interface::{
    Body, Definition, Field, Fields, Function, Interface, Kind, Object, Receiver, Shape, Type, Variant,
};
use crate::language::descriptor::Spellings;
use crate::name::{camel_case, pascal_case};

pub const SPELLINGS: Spellings = Spellings { name: exported, function: |name| vec![exported(name)], variant, field };

const UNWRITTEN: &str = "\tpanic(\"not written yet\")\n";
const PROGRAM: &str = "package main\n\nfunc main() {\n\tpanic(\"read standard input, and print the answer\")\n}\n";

pub fn exported(name: &str) -> String {
    pascal_case(name)
}

pub fn constructor(object: &Object) -> String {
    format!("New{}", exported(&object.name))
}

/// With `_` after it if it is a keyword, or a name that the stub uses.
fn local(name: &str) -> String {
    const TAKEN: &str = "break case chan const continue default defer else fallthrough for func go goto if import \
        interface map package range return select struct switch type var panic";
    let name = camel_case(name);
    if TAKEN.split(' ').any(|taken| taken == name) { name + "_" } else { name }
}

fn ordinal(index: usize) -> String {
    const FIRST_FEW: [&str; 6] = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];
    FIRST_FEW.get(index).map_or_else(|| format!("Item{}", index + 1), |&name| name.to_owned())
}

fn field(fields: &Fields, field: &Field) -> String {
    match (fields.named, fields.list.len()) {
        (true, _) => exported(&field.name),
        (false, 1) => "Value".to_owned(),
        (false, _) => ordinal(fields.list.iter().position(|one| one == field).unwrap_or_default()),
    }
}

/// A constant or a struct. It takes the enum's name too where its own is taken.
pub fn variant(interface: &Interface, owner: &Definition, variant: &Variant) -> String {
    let name = exported(&variant.name);
    let has_it = |other: &Definition| match &other.body {
        Body::Enum(variants) if other != owner => variants.iter().any(|known| known.name == variant.name),
        _ => false,
    };
    let is_taken = matches!(&interface.kind, Kind::Object(object) if exported(&object.name) == name)
        || interface.functions().iter().any(|function| exported(&function.name) == name)
        || interface.definitions.iter().any(|other| exported(&other.name) == name || has_it(other));
    if is_taken { exported(&owner.name) + &name } else { name }
}

fn comment(lines: &[String]) -> String {
    lines.iter().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
}

struct Stub<'a>(&'a Interface);

impl Stub<'_> {
    /// Whether `==` compares it by value, as the key of a map needs.
    fn is_comparable(&self, ty: &Type) -> bool {
        self.0.reachable([ty]).iter().all(|ty| match ty.shape {
            Shape::List(_) | Shape::Set(_) | Shape::Map(..) | Shape::Option(_) => false,
            Shape::Int(int) => int.bytes < 16,
            _ => true,
        })
    }

    /// Whether it is an enum with data.
    fn is_interface(&self, ty: &Type) -> bool {
        let Shape::Named(index) = ty.shape else { return false };
        let definition = &self.0.definitions[index];
        matches!(definition.body, Body::Enum(_)) && !definition.is_plain_enum()
    }

    fn optional(&self, inner: &Type) -> String {
        format!("{}{}", if self.is_interface(inner) { "" } else { "*" }, self.ty(inner))
    }

    fn ty(&self, ty: &Type) -> String {
        match &ty.shape {
            Shape::Unit => "struct{}".to_owned(),
            Shape::Bool => "bool".to_owned(),
            Shape::Int(int) => match int.name {
                "i32" | "isize" | "usize" => "int".to_owned(),
                "u8" => "byte".to_owned(),
                "i128" | "u128" => "*big.Int".to_owned(),
                _ => format!("{}int{}", if int.signed { "" } else { "u" }, 8 * int.bytes),
            },
            Shape::F32 => "float32".to_owned(),
            Shape::F64 => "float64".to_owned(),
            Shape::Char => "rune".to_owned(),
            Shape::Text => "string".to_owned(),
            Shape::Set(item) if self.is_comparable(item) => format!("map[{}]bool", self.ty(item)),
            Shape::List(item) | Shape::Set(item) => format!("[]{}", self.ty(item)),
            Shape::Array(item, length) => format!("[{length}]{}", self.ty(item)),
            Shape::Map(key, item) if self.is_comparable(key) => format!("map[{}]{}", self.ty(key), self.ty(item)),
            Shape::Map(key, item) => format!("[]struct{{ Key {}; Value {} }}", self.ty(key), self.ty(item)),
            Shape::Tuple(items) => {
                let fields = items.iter().enumerate().map(|(at, item)| format!("{} {}", ordinal(at), self.ty(item)));
                format!("struct{{ {} }}", fields.collect::<Vec<_>>().join("; "))
            }
            Shape::Option(inner) => self.optional(inner),
            Shape::Result(ok, _) => self.ty(ok),
            Shape::Named(index) => exported(&self.0.definitions[*index].name),
        }
    }

    /// Whether the error type is one of the kata's own that can be given the method `Error`.
    fn is_own_error(&self, ty: &Type) -> bool {
        let Shape::Named(index) = ty.shape else { return false };
        self.0.functions().iter().filter_map(Function::result).any(|(_, error)| error.shape == ty.shape)
            && self.0.definitions[index].fields().iter().all(|field| exported(&field.name) != "Error")
    }

    fn results(&self, function: &Function) -> Vec<String> {
        let mut results = match (&function.answer().shape, &self.0.kind) {
            (_, Kind::Object(object)) if function.receiver == Receiver::Makes => {
                vec![format!("*{}", exported(&object.name))]
            }
            _ if function.is_void() => Vec::new(),
            (Shape::Tuple(items), _) if items.len() > 1 => items.iter().map(|item| self.ty(item)).collect(),
            (Shape::Option(inner), _) if !matches!(inner.shape, Shape::Named(_)) => {
                vec![self.ty(inner), "bool".to_owned()]
            }
            _ => vec![self.ty(function.answer())],
        };
        results.extend(function.result().map(|(_, error)| match error.shape {
            Shape::Text | Shape::Unit => "error".to_owned(),
            _ if self.is_own_error(error) => "error".to_owned(),
            _ => self.optional(error),
        }));
        results
    }

    fn signature(&self, function: &Function) -> String {
        let parameter = |(index, field): (usize, &Field)| {
            let ty = self.ty(&field.ty);
            // Through a plain slice, only the items can change.
            let by_pointer = function.changed() == Some(index) && field.ty.rust_name != "[]" && !ty.starts_with("map[");
            format!("{} {}{ty}", local(&field.name), if by_pointer { "*" } else { "" })
        };
        let parameters: Vec<String> = function.parameters.iter().enumerate().map(parameter).collect();
        let name = match &self.0.kind {
            Kind::Object(object) if function.receiver == Receiver::Makes => constructor(object),
            Kind::Object(object) => {
                let mut receiver: String = object.name.to_lowercase().chars().take(1).collect();
                while self.0.functions().iter().flat_map(|one| &one.parameters).any(|one| *one.name == receiver) {
                    receiver.push('_');
                }
                format!("({receiver} *{}) {}", exported(&object.name), exported(&function.name))
            }
            Kind::Functions(_) | Kind::Program => exported(&function.name),
        };
        let results = match &self.results(function)[..] {
            [] => String::new(),
            [only] => format!(" {only}"),
            several => format!(" ({})", several.join(", ")),
        };
        format!("func {name}({}){results}", parameters.join(", "))
    }

    fn unwritten(&self, function: &Function) -> String {
        let note = |index: usize| format!("\t// Change `{}` in place.\n", local(&function.parameters[index].name));
        let note = function.changed().map(note).unwrap_or_default();
        format!("{}{} {{\n{note}{UNWRITTEN}}}\n", comment(&function.docs), self.signature(function))
    }

    fn record(&self, name: &str, fields: &Fields) -> String {
        let width = fields.list.iter().map(|one| field(fields, one).chars().count()).max();
        let Some(width) = width else { return format!("type {name} struct{{}}\n") };
        let line = |one: &Field| format!("\t{:width$} {}\n", field(fields, one), self.ty(&one.ty));
        format!("type {name} struct {{\n{}}}\n", fields.list.iter().map(line).collect::<String>())
    }

    fn define(&self, (index, definition): (usize, &Definition)) -> String {
        let name = exported(&definition.name);
        let is_error = self.is_own_error(&Type::plain(Shape::Named(index), ""));
        let error_method = |of: &str| {
            if is_error { format!("\nfunc ({of}) Error() string {{ return \"{of}\" }}\n") } else { String::new() }
        };
        let declared = match &definition.body {
            Body::Struct(fields) => self.record(&name, fields) + &error_method(&name),
            Body::Enum(variants) if definition.is_plain_enum() => {
                let mut constants: Vec<String> = variants.iter().map(|one| variant(self.0, definition, one)).collect();
                constants.iter_mut().take(1).for_each(|first| *first += &format!(" {name} = iota"));
                format!("type {name} int\n\nconst (\n\t{}\n)\n{}", constants.join("\n\t"), error_method(&name))
            }
            Body::Enum(variants) => {
                let declare = |one: &Variant| {
                    let own = variant(self.0, definition, one);
                    format!(
                        "\n{}\nfunc ({own}) is{name}() {{}}\n{}",
                        self.record(&own, &one.fields),
                        error_method(&own)
                    )
                };
                format!("type {name} interface{{ is{name}() }}\n{}", variants.iter().map(declare).collect::<String>())
            }
        };
        comment(&definition.docs) + &declared
    }

    /// The kata's types, and then `rest`.
    fn file(&self, rest: impl Iterator<Item = String>) -> String {
        let parts: Vec<String> =
            self.0.definitions.iter().enumerate().map(|one| self.define(one)).chain(rest).collect();
        let code = parts.join("\n");
        let is_big = code.lines().any(|line| !line.trim_start().starts_with("//") && line.contains("*big.Int"));
        format!("package kata\n\n{}{code}", if is_big { "import \"math/big\"\n\n" } else { "" })
    }
}

/// The declarations that an entry must have, indented for a message.
pub fn signatures(interface: &Interface) -> String {
    let lines = interface.functions().iter().map(|function| format!("    {}", Stub(interface).signature(function)));
    lines.collect::<Vec<_>>().join("\n")
}

/// A function literal with the stub's types, from which Go infers the type arguments of `generic`.
pub fn forwarder(interface: &Interface, function: &Function, generic: &str) -> String {
    let stub = Stub(interface);
    let mut renamed = function.clone();
    for (index, parameter) in renamed.parameters.iter_mut().enumerate() {
        parameter.name = format!("kata{index}").into();
    }
    let head = stub.signature(&renamed).replacen(&format!(" {}", exported(&function.name)), "", 1);
    let arguments: Vec<String> = renamed.parameters.iter().map(|parameter| local(&parameter.name)).collect();
    let keyword = if stub.results(function).is_empty() { "" } else { "return " };
    format!("{head} {{ {keyword}{generic}({}) }}", arguments.join(", "))
}

pub fn entry(interface: &Interface) -> String {
    let stub = Stub(interface);
    let object = match &interface.kind {
        Kind::Program => return PROGRAM.to_owned(),
        Kind::Object(object) => Some(format!("{}type {} struct{{}}\n", comment(&object.docs), exported(&object.name))),
        Kind::Functions(_) => None,
    };
    stub.file(object.into_iter().chain(interface.functions().iter().map(|function| stub.unwritten(function))))
}

pub fn idle_entry(interface: &Interface) -> String {
    let stub = Stub(interface);
    stub.file(interface.functions().iter().map(|function| {
        let parameters = function.parameters.iter().map(|one| format!("{} {}", one.name, stub.ty(&one.ty)));
        let (name, parameters) = (exported(&function.name), parameters.collect::<Vec<_>>().join(", "));
        format!("func {name}({parameters}) {} {{ return answer }}\n", stub.ty(&function.returns))
    }))
}
