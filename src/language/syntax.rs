//! How a language writes comments, names, types and values. Stubs, glue, the descriptor and failures all spell from its table.

use crate::interface::{
    Body, Definition, Field, Fields, Function, Int, Interface, Kind, Shape, Type, Variant,
};

pub struct Syntax {
    /// What starts a comment of one line.
    pub comment_mark: &'static str,
    /// Makes a line of text safe in such a comment.
    pub comment_text: fn(&str) -> String,
    pub indent: &'static str,
    /// The words that cannot be names, with spaces between them.
    pub keywords: &'static str,
    /// Turns a keyword into a name.
    pub escape: fn(&str) -> String,
    /// The name of a type or of the object.
    pub name: fn(&str) -> String,
    /// The names that an entry may give a function, the usual one first.
    pub function: fn(&str) -> Vec<String>,
    pub parameter: fn(&Function, &Field) -> String,
    pub variant: fn(&Interface, &Definition, &Variant) -> String,
    pub field: fn(&Fields, &Field) -> String,
    /// For the descriptor, and for the notes and the answers of stubs.
    pub ty: fn(&Interface, &Type) -> String,
    pub values: Values,
}

/// How calls and values are shown to a person. They are short rather than code that builds: every list is `[1, 2]`.
///
/// In a pattern, `…` stands for what is inside, `$T` for the type's name, `$V` for [`Syntax::variant`], and `$N`
/// for the variant's plain name.
#[derive(Clone, Copy)]
pub struct Values {
    /// Whether a call has `name: ` before each argument.
    pub names_arguments: bool,
    /// `None` if a constructor is called like any function.
    pub constructor: Option<&'static str>,
    /// The name in a call, where that is not the first of [`Syntax::function`].
    pub callee: Option<fn(&Interface, &Function) -> String>,
    pub unit: &'static str,
    /// False and true.
    pub truths: [&'static str; 2],
    pub char: &'static str,
    pub code_points: CodePoints,
    pub tuple: &'static str,
    pub set: &'static str,
    pub empty_set: &'static str,
    pub map: &'static str,
    pub empty_map: &'static str,
    /// What comes before an item of a map.
    pub key: &'static str,
    pub none: &'static str,
    pub some: &'static str,
    pub ok: &'static str,
    pub bare_error: &'static str,
    pub text_error: &'static str,
    pub typed_error: &'static str,
    /// What a diff calls an error.
    pub error_label: &'static str,
    pub record: Forms,
    pub variant: Forms,
    /// What comes before the value of a named field.
    pub field: &'static str,
    /// A variant of an enum without data.
    pub constant: &'static str,
    /// A variant without data, of an enum that has some.
    pub empty_variant: &'static str,
}

/// How a string spells a character by its number.
#[derive(Clone, Copy)]
pub enum CodePoints {
    /// `\u{308}`.
    Braced,
    /// `\u0308`, or `\U000e0001` where four digits are too few.
    FixedWidth,
    /// `\u0308`, or two such.
    Utf16,
}

/// The patterns for named fields, for one field without a name, and for several such.
#[derive(Clone, Copy)]
pub struct Forms {
    pub named: &'static str,
    pub one: &'static str,
    pub several: &'static str,
}

impl Forms {
    pub const fn all(pattern: &'static str) -> Self {
        Self {
            named: pattern,
            one: pattern,
            several: pattern,
        }
    }
}

impl Values {
    /// What most languages write. Each table lists where its own differs.
    pub const USUAL: Self = Self {
        names_arguments: false,
        constructor: Some("$T"),
        callee: None,
        unit: "void",
        truths: ["false", "true"],
        char: "'…'",
        code_points: CodePoints::FixedWidth,
        tuple: "(…)",
        set: "{…}",
        empty_set: "{}",
        map: "{…}",
        empty_map: "{}",
        key: "…: ",
        none: "null",
        some: "…",
        ok: "…",
        bare_error: "throw new Exception()",
        text_error: "throw new Exception(…)",
        typed_error: "throw …",
        error_label: "error",
        record: Forms::all("$T(…)"),
        variant: Forms::all("$V(…)"),
        field: "…=",
        constant: "$T.$N",
        empty_variant: "$V()",
    };
}

/// What may share a scope with the variants of an enum. Types and the variants of enums with data always do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbor {
    Functions,
    Object,
    /// The variants of enums without data.
    Constants,
}

impl Syntax {
    /// C's comments, and every name as the kata has it. Each table lists where its own differs.
    pub const USUAL: Self = Self {
        comment_mark: "//",
        comment_text: str::to_owned,
        indent: "    ",
        keywords: "",
        escape: |keyword| format!("{keyword}_"),
        name: str::to_owned,
        function: |name| vec![name.to_owned()],
        parameter: |_, parameter| parameter.name.to_string(),
        variant: |_, _, variant| variant.name.to_string(),
        field: |_, field| field.name.to_string(),
        ty: |_, ty| ty.rust_name.to_owned(),
        values: Values::USUAL,
    };

    /// The type of a function's answer, or `void` if it is declared to have none.
    pub fn returns(&self, interface: &Interface, function: &Function, void: &str) -> String {
        if function.is_void() {
            void.to_owned()
        } else {
            (self.ty)(interface, function.answer())
        }
    }

    pub fn is_keyword(&self, name: &str) -> bool {
        self.keywords.split(' ').any(|keyword| keyword == name)
    }

    /// `name`, escaped if it is a keyword.
    pub fn ident(&self, name: &str) -> String {
        if self.is_keyword(name) {
            (self.escape)(name)
        } else {
            name.to_owned()
        }
    }

    /// A field's own name, else `value` if it is alone, else `value0`, `value1` and so on.
    pub fn field_or_value(&self, fields: &Fields, field: &Field) -> String {
        match (fields.named, fields.list.len()) {
            (true, _) => self.ident(&field.name),
            (false, 1) => "value".to_owned(),
            (false, _) => format!("value{}", field.name),
        }
    }

    /// Whether something else in its scope has a variant's name, so that it must take its enum's name too.
    pub fn is_taken(
        &self,
        interface: &Interface,
        owner: &Definition,
        variant: &Variant,
        scope: &[Neighbor],
    ) -> bool {
        let mut others: Vec<&str> = Vec::new();
        for other in &interface.definitions {
            let is_in_scope = !other.is_plain_enum() || scope.contains(&Neighbor::Constants);
            if other != owner
                && is_in_scope
                && variants_of(other)
                    .iter()
                    .any(|known| known.name == variant.name)
            {
                return true;
            }
            others.push(&other.name);
        }
        if scope.contains(&Neighbor::Functions) {
            others.extend(interface.functions().iter().map(|function| &*function.name));
        }
        if let Kind::Object(object) = &interface.kind
            && scope.contains(&Neighbor::Object)
        {
            others.push(&object.name);
        }
        let name = (self.name)(&variant.name);
        others.into_iter().any(|other| (self.name)(other) == name)
    }

    pub fn comment(&self, lines: &[String]) -> String {
        self.comment_with(self.comment_mark, lines)
    }

    pub fn comment_with(&self, mark: &str, lines: &[String]) -> String {
        let mut comment = String::new();
        for line in lines.iter().flat_map(|text| text.split(['\n', '\r'])) {
            comment += format!("{mark} {}", (self.comment_text)(line)).trim_end();
            comment.push('\n');
        }
        comment
    }

    /// `text`, one level deeper. Each of its lines ends in a line break.
    pub fn indented(&self, text: &str) -> String {
        text.lines()
            .map(|line| format!("{}{line}", self.indent).trim_end().to_owned() + "\n")
            .collect()
    }

    /// `head`, and then `body` between braces.
    pub fn block(&self, head: &str, body: &str) -> String {
        format!("{head} {{\n{}}}\n", self.indented(body))
    }
}

/// `int8` or `uint64`.
pub fn sized_integer(int: Int) -> String {
    format!("{}int{}", if int.signed { "" } else { "u" }, 8 * int.bytes)
}

pub fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(items).join(separator)
}

pub fn commas(items: impl IntoIterator<Item = String>) -> String {
    joined(items, ", ")
}

/// A struct has none.
pub fn variants_of(definition: &Definition) -> &[Variant] {
    match &definition.body {
        Body::Enum(variants) => variants,
        Body::Struct(_) => &[],
    }
}

/// The type of `Err`, if an exception's message cannot stand for it.
pub fn typed_error(function: &Function) -> Option<&Type> {
    let (_, error) = function.result()?;
    if matches!(error.shape, Shape::Text | Shape::Unit) {
        None
    } else {
        Some(error)
    }
}
