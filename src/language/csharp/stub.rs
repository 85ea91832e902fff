//! The interface, written as C#.

use crate::interface::{Body, Definition, Field, Fields, Function, Interface, Kind, Receiver, Shape, Type, Variant};
use crate::language::descriptor::Spellings;
use crate::name::{camel_case, pascal_case};

/// The runtime passes over underscores, so it finds a name that [`member`] has changed.
pub const SPELLINGS: Spellings =
    Spellings { name: pascal_case, function: |name| vec![pascal_case(name)], variant, field };

const UNWRITTEN: &str = "throw new NotImplementedException(\"not written yet\");";
const PROGRAM: &str = "throw new NotImplementedException(\"read standard input, and print the answer\");\n";

fn local(name: &str) -> String {
    const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue decimal \
        default delegate do double else enum event explicit extern false finally fixed float for foreach goto if \
        implicit in int interface internal is lock long namespace new null object operator out override params private \
        protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw \
        true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while";
    let name = camel_case(name);
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("@{name}") } else { name }
}

/// With `_` after it if it is its class's name, or that of a member which a record has anyway.
fn member(name: String, owner: &str) -> String {
    const TAKEN: &str = "Clone Deconstruct EqualityContract Equals Finalize GetHashCode GetType PrintMembers";
    if name == owner || TAKEN.split(' ').any(|taken| taken == name) { name + "_" } else { name }
}

fn field(fields: &Fields, field: &Field) -> String {
    match (fields.named, fields.list.len()) {
        (true, _) => pascal_case(&field.name),
        (false, 1) => "Value".to_owned(),
        (false, _) => format!("Item{}", fields.list.iter().position(|one| one == field).unwrap_or_default() + 1),
    }
}

/// Whether the kata has a type or an object of this name.
fn declares(interface: &Interface, name: &str) -> bool {
    matches!(&interface.kind, Kind::Object(object) if pascal_case(&object.name) == name)
        || interface.definitions.iter().any(|definition| pascal_case(&definition.name) == name)
}

/// A constant or a record. A record takes the enum's name too where its own is taken.
fn variant(interface: &Interface, owner: &Definition, variant: &Variant) -> String {
    let name = pascal_case(&variant.name);
    let has_it = |other: &Definition| match &other.body {
        Body::Enum(variants) if other != owner => variants.iter().any(|known| known.name == variant.name),
        _ => false,
    };
    let is_taken = declares(interface, &name)
        || ["Solution", "Exception", "Math", "Console"].contains(&&*name)
        || interface.definitions.iter().filter(|other| !other.is_plain_enum()).any(has_it);
    if is_taken && !owner.is_plain_enum() { pascal_case(&owner.name) + &name } else { name }
}

fn comment(lines: &[String], indent: &str) -> String {
    lines.iter().map(|line| format!("{indent}// {line}").trim_end().to_owned() + "\n").collect()
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

struct Stub<'a>(&'a Interface);

impl Stub<'_> {
    fn ty(&self, ty: &Type) -> String {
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
            Shape::List(item) if ty.rust_name != "[]" => format!("List<{}>", self.ty(item)),
            Shape::List(item) | Shape::Array(item, _) => format!("{}[]", self.ty(item)),
            Shape::Set(item) => format!("HashSet<{}>", self.ty(item)),
            // A dictionary has no null key.
            Shape::Map(key, item) if matches!(key.shape, Shape::Option(_)) => {
                format!("List<({} Key, {} Value)>", self.ty(key), self.ty(item))
            }
            Shape::Map(key, item) => format!("Dictionary<{}, {}>", self.ty(key), self.ty(item)),
            Shape::Tuple(items) if items.len() == 1 => format!("ValueTuple<{}>", self.ty(&items[0])),
            Shape::Tuple(items) => format!("({})", joined(items.iter().map(|item| self.ty(item)))),
            Shape::Option(inner) => format!("{}?", self.ty(inner)),
            Shape::Result(ok, _) => self.ty(ok),
            Shape::Named(index) => pascal_case(&self.0.definitions[*index].name),
        }
    }

    /// The object, or the class that holds the functions.
    fn class(&self) -> String {
        match &self.0.kind {
            Kind::Object(object) => pascal_case(&object.name),
            _ if declares(self.0, "Solution") => "Solver".to_owned(),
            Kind::Functions(_) | Kind::Program => "Solution".to_owned(),
        }
    }

    fn signature(&self, function: &Function) -> String {
        let parameter = |field: &Field| format!("{} {}", self.ty(&field.ty), local(&field.name));
        let (parameters, class) = (joined(function.parameters.iter().map(parameter)), self.class());
        let returns = if function.is_void() { "void".to_owned() } else { self.ty(function.answer()) };
        let name = match member(pascal_case(&function.name), &class) {
            // A method would hide the type of its name.
            name if declares(self.0, &name) => format!("Get{name}"),
            name => name,
        };
        match function.receiver {
            Receiver::Makes => format!("public {class}({parameters})"),
            Receiver::None => format!("public static {returns} {name}({parameters})"),
            Receiver::Reads | Receiver::Changes => format!("public {returns} {name}({parameters})"),
        }
    }

    /// The type of a function's error, unless a message is all that it holds.
    fn typed_error(function: &Function) -> Option<&Type> {
        function.result().map(|(_, error)| error).filter(|error| !matches!(error.shape, Shape::Text | Shape::Unit))
    }

    fn unwritten(&self, function: &Function) -> String {
        let in_place = function.changed().map(|index| &function.parameters[index].name);
        let in_place = in_place.map(|name| format!("Change `{}` in place.", local(name)));
        let error = function.result().map(|(_, error)| match error.shape {
            Shape::Unit => "For an error, throw an exception.".to_owned(),
            Shape::Text => "For an error, throw an exception with it as the message.".to_owned(),
            _ => format!("For an error, throw new KataException<{}>(error).", self.ty(error)),
        });
        let notes = comment(&in_place.into_iter().chain(error).collect::<Vec<_>>(), "        ");
        let head = format!("{}    {}", comment(&function.docs, "    "), self.signature(function));
        format!("{head}\n    {{\n{notes}        {UNWRITTEN}\n    }}\n")
    }

    fn record(&self, name: &str, fields: &Fields) -> String {
        let parameters =
            fields.list.iter().map(|one| format!("{} {}", self.ty(&one.ty), member(field(fields, one), name)));
        if fields.list.is_empty() { format!("record {name}") } else { format!("record {name}({})", joined(parameters)) }
    }

    /// For the node of a list or a tree, which is equal only to itself, and whose links are there to be changed.
    fn node(&self, name: &str, fields: &Fields) -> String {
        let local =
            |one: &Field| local(&if fields.named { one.name.to_string() } else { field(fields, one).to_lowercase() });
        let parameters = joined(fields.list.iter().map(|one| format!("{} {}", self.ty(&one.ty), local(one))));
        let property = |one: &Field| {
            let spelling = member(field(fields, one), name);
            format!("    public {} {spelling} {{ get; set; }} = {};\n", self.ty(&one.ty), local(one))
        };
        format!("public class {name}({parameters})\n{{\n{}}}\n", fields.list.iter().map(property).collect::<String>())
    }

    fn define(&self, (index, definition): (usize, &Definition)) -> String {
        let name = pascal_case(&definition.name);
        let declared = match &definition.body {
            Body::Struct(fields) if self.0.is_node(index) => self.node(&name, fields),
            Body::Struct(fields) => format!("public {};\n", self.record(&name, fields)),
            Body::Enum(variants) if definition.is_plain_enum() => {
                format!(
                    "public enum {name} {{ {} }}\n",
                    joined(variants.iter().map(|one| variant(self.0, definition, one)))
                )
            }
            Body::Enum(variants) => {
                let declare = |one: &Variant| {
                    format!("public sealed {} : {name};\n", self.record(&variant(self.0, definition, one), &one.fields))
                };
                format!("public abstract record {name};\n{}", variants.iter().map(declare).collect::<String>())
            }
        };
        comment(&definition.docs, "") + &declared
    }

    /// The kata's types, and then a class with these methods.
    fn file(&self, method: impl Fn(&Function) -> String) -> String {
        let mut parts: Vec<String> = self.0.definitions.iter().enumerate().map(|one| self.define(one)).collect();
        if self.0.functions().iter().any(|function| Self::typed_error(function).is_some()) {
            let body = "    public T Error { get; } = error;\n";
            parts.push(format!("public class KataException<T>(T error) : System.Exception\n{{\n{body}}}\n"));
        }
        let opening = match &self.0.kind {
            Kind::Object(object) => comment(&object.docs, "") + "public class",
            Kind::Functions(_) | Kind::Program => "public static class".to_owned(),
        };
        let methods = self.0.functions().iter().map(method).collect::<Vec<_>>().join("\n");
        parts.push(format!("{opening} {}\n{{\n{methods}}}\n", self.class()));
        parts.join("\n")
    }
}

/// The declarations that an entry must have, indented for a message.
pub fn signatures(interface: &Interface) -> String {
    let lines = interface.functions().iter().map(|function| format!("    {}", Stub(interface).signature(function)));
    lines.collect::<Vec<_>>().join("\n")
}

pub fn entry(interface: &Interface) -> String {
    let stub = Stub(interface);
    match interface.kind {
        Kind::Program => PROGRAM.to_owned(),
        Kind::Functions(_) | Kind::Object(_) => stub.file(|function| stub.unwritten(function)),
    }
}

pub fn idle_entry(interface: &Interface) -> String {
    let stub = Stub(interface);
    stub.file(|function| format!("{} => answer;\n", stub.signature(function)))
}
