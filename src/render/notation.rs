//! Values and calls as an entry's language writes them, spelled from its [`Syntax`].
//!
//! A value does not know the names of its types, so a [`Notation`] goes down the type beside it.

use std::fmt::{self, Formatter};

use crate::interface::{
    Body, Definition, Field, Fields, Interface, Kind, Receiver, Shape, Type, Variant,
};
use crate::kata::Step;
use crate::language::Language;
use crate::language::syntax::{CodePoints, Syntax, variants_of};
use crate::value::{Value, brief, escape, tree};

/// How to write a value of one type.
#[derive(Clone, Copy)]
pub struct Notation<'a>(Option<Typed<'a>>);

#[derive(Clone, Copy)]
struct Typed<'a> {
    syntax: &'static Syntax,
    interface: &'a Interface,
    place: Place<'a>,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Type(&'a Type),
    Record(Record<'a>),
}

/// The data of a struct, of a variant, or of a linked list's node.
#[derive(Clone, Copy)]
struct Record<'a> {
    definition: &'a Definition,
    variant: Option<&'a Variant>,
    fields: &'a Fields,
    /// The field that a node's data lacks.
    link: Option<usize>,
}

impl<'a> Record<'a> {
    fn field(self, index: usize) -> &'a Field {
        let is_past_link = self.link.is_some_and(|link| index >= link);
        &self.fields.list[index + usize::from(is_past_link)]
    }

    /// Whether its value is that of its one unnamed field.
    fn is_wrapper(self) -> bool {
        !self.fields.named && self.fields.list.len() == 1
    }
}

impl<'a> Notation<'a> {
    /// The judge's own, which needs no type.
    pub const PLAIN: Self = Self(None);

    pub fn new(language: &dyn Language, interface: &'a Interface, ty: &'a Type) -> Self {
        Self(language.template().map(|template| Typed {
            syntax: template.syntax,
            interface,
            place: Place::Type(ty),
        }))
    }

    pub fn of_answer(language: &dyn Language, step: &Step<'a>) -> Self {
        Self::new(language, step.interface, &step.function.returns)
    }

    /// One line, cut with `…` after `most` characters.
    pub fn brief(self, value: &Value, most: usize) -> String {
        match self.0 {
            Some(typed) => brief(&Spelled(typed, value), most),
            None => value.brief(most),
        }
    }

    /// One character of a quoted string, with invisible ones spelled out.
    pub fn escape(self, c: char) -> String {
        let (plain, code) = (escape(c), u32::from(c));
        let Some(typed) = self.0.filter(|_| plain.starts_with("\\u")) else {
            return plain;
        };
        match typed.syntax.values.code_points {
            CodePoints::Braced => plain,
            CodePoints::FixedWidth if code > 0xffff => format!("\\U{code:08x}"),
            CodePoints::FixedWidth | CodePoints::Utf16 => {
                let mut units = [0; 2];
                let units = c.encode_utf16(&mut units).iter();
                units.map(|unit| format!("\\u{unit:04x}")).collect()
            }
        }
    }

    /// For an item or a field. A map's key is 0 and its item 1, and so are `Ok` and `Err`.
    pub fn part(self, index: usize) -> Self {
        Self(self.0.map(|typed| typed.unwrapped().part(index)))
    }

    /// For the data of the variant with this name.
    pub fn variant(self, name: &str) -> Self {
        Self(
            self.0
                .and_then(|typed| typed.unwrapped().variant(name))
                .map(Typed::unwrapped),
        )
    }

    /// The name of a struct's field, which the kata calls `name`.
    pub fn field(self, index: usize, name: &str) -> String {
        match self.0.map(Typed::unwrapped) {
            Some(Typed {
                syntax,
                place: Place::Record(record),
                ..
            }) => (syntax.field)(record.fields, record.field(index)),
            _ => name.to_owned(),
        }
    }

    /// What a diff calls an error.
    pub fn error_label(self) -> &'static str {
        self.0
            .map_or("Err", |typed| typed.syntax.values.error_label)
    }

    /// What stands before and after the items of a tuple.
    pub fn tuple_marks(self) -> [&'static str; 2] {
        halves(self.0.map_or("(…)", |typed| typed.syntax.values.tuple))
    }

    /// The same for a set.
    pub fn set_marks(self) -> [&'static str; 2] {
        halves(self.0.map_or("{…}", |typed| typed.syntax.values.set))
    }
}

/// What a call starts with, before its `(`.
pub fn callee(language: &dyn Language, step: &Step) -> String {
    let Some(template) = language.template() else {
        return step.function.name.to_string();
    };
    let syntax = template.syntax;
    match (syntax.values.callee, &step.interface.kind) {
        (_, Kind::Object(object))
            if step.function.receiver == Receiver::Makes
                && let Some(pattern) = syntax.values.constructor =>
        {
            pattern.replace("$T", &(syntax.name)(&object.name))
        }
        (Some(callee), _) => callee(step.interface, step.function),
        (None, _) => (syntax.function)(&step.function.name).swap_remove(0),
    }
}

/// The name of the call's parameter with this index.
pub fn parameter(language: &dyn Language, step: &Step, index: usize) -> String {
    let parameter = &step.function.parameters[index];
    match language.template() {
        Some(template) => (template.syntax.parameter)(step.function, parameter),
        None => parameter.name.to_string(),
    }
}

/// Whether a call on one line has the names of its arguments.
pub fn names_arguments(language: &dyn Language) -> bool {
    language
        .template()
        .is_none_or(|template| template.syntax.values.names_arguments)
}

fn halves(pattern: &str) -> [&str; 2] {
    pattern.split_once('…').unwrap_or((pattern, "")).into()
}

/// `pattern`, with `count` items for its `…`.
fn fill(
    f: &mut Formatter,
    pattern: &str,
    count: usize,
    item: impl Fn(&mut Formatter, usize) -> fmt::Result,
) -> fmt::Result {
    let [open, close] = halves(pattern);
    f.write_str(open)?;
    for index in 0..count {
        f.write_str(if index == 0 { "" } else { ", " })?;
        item(f, index)?;
    }
    f.write_str(close)
}

struct Spelled<'a>(Typed<'a>, &'a Value);

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.write(f, self.1)
    }
}

impl<'a> Typed<'a> {
    fn at(self, ty: &'a Type) -> Self {
        Self {
            place: Place::Type(ty),
            ..self
        }
    }

    fn in_record(self, record: Record<'a>) -> Self {
        Self {
            place: Place::Record(record),
            ..self
        }
    }

    fn definition(self) -> Option<&'a Definition> {
        match self.place {
            Place::Type(Type {
                shape: Shape::Named(index),
                ..
            }) => Some(&self.interface.definitions[*index]),
            _ => None,
        }
    }

    /// The record that it is, or that it names. A list or a tree is none, though its node is a struct.
    fn record(self) -> Option<Record<'a>> {
        let ty = match self.place {
            Place::Record(record) => return Some(record),
            Place::Type(ty) => ty,
        };
        if self.interface.linked_node(ty).is_some() || self.interface.tree_node(ty).is_some() {
            return None;
        }
        self.own_fields()
    }

    fn own_fields(self) -> Option<Record<'a>> {
        let definition = self.definition()?;
        let Body::Struct(fields) = &definition.body else {
            return None;
        };
        Some(Record {
            definition,
            variant: None,
            fields,
            link: None,
        })
    }

    /// Past any wrappers, which leave no trace in a value.
    fn unwrapped(self) -> Self {
        match self.record() {
            Some(record) if record.is_wrapper() => self.part_of(record, 0).unwrapped(),
            Some(record) => self.in_record(record),
            None => self,
        }
    }

    fn part_of(self, record: Record<'a>, index: usize) -> Self {
        self.at(&record.field(index).ty)
    }

    fn part(self, index: usize) -> Self {
        let ty = match self.place {
            Place::Record(record) => return self.part_of(record, index),
            Place::Type(ty) => ty,
        };
        if let Some(node) = self.interface.tree_node(ty) {
            return self.at(node.data_type());
        }
        if let Some(node) = self.interface.linked_node(ty)
            && let Some(whole) = self.at(ty.children().pop().unwrap_or(ty)).own_fields()
        {
            let data = Record {
                link: Some(node.next),
                ..whole
            };
            return match node.fields.len() {
                2 => self.part_of(data, 0),
                _ => self.in_record(data),
            };
        }
        match ty.children()[..] {
            [] => self,
            [only] => self.at(only),
            ref several => self.at(several[index]),
        }
    }

    fn variant(self, name: &str) -> Option<Self> {
        let definition = self.definition()?;
        let variant = variants_of(definition)
            .iter()
            .find(|variant| &*variant.name == name)?;
        Some(self.in_record(Record {
            definition,
            variant: Some(variant),
            fields: &variant.fields,
            link: None,
        }))
    }

    /// `pattern` with the record's names in it.
    fn named(self, pattern: &str, record: Record) -> String {
        let mut text = pattern.replace("$T", &(self.syntax.name)(&record.definition.name));
        if let Some(variant) = record.variant {
            text = text
                .replace(
                    "$V",
                    &(self.syntax.variant)(self.interface, record.definition, variant),
                )
                .replace("$N", &(self.syntax.name)(&variant.name));
        }
        text
    }

    fn write(self, f: &mut Formatter, value: &Value) -> fmt::Result {
        if let Some(record) = self.record() {
            return self.write_record(f, record, value);
        }
        let values = &self.syntax.values;
        let list = |f: &mut Formatter, pattern, items: &[Value]| {
            let item = self.part(0);
            fill(f, pattern, items.len(), |f, index| {
                item.write(f, &items[index])
            })
        };
        let around = |f: &mut Formatter, pattern, part, inner: &Value| {
            fill(f, pattern, 1, |f, _| self.part(part).write(f, inner))
        };
        let character = |f: &mut Formatter, c| f.write_str(&Notation(Some(self)).escape(c));
        match value {
            Value::Unit => f.write_str(values.unit),
            Value::Bool(truth) => f.write_str(values.truths[usize::from(*truth)]),
            Value::Char(c) => fill(f, values.char, 1, |f, _| character(f, *c)),
            Value::Text(text) => fill(f, "\"…\"", 1, |f, _| {
                text.chars().try_for_each(|c| character(f, c))
            }),
            Value::List(items) => list(f, "[…]", items),
            Value::Set(items) if items.is_empty() => f.write_str(values.empty_set),
            Value::Set(items) => list(f, values.set, items),
            Value::Tuple(items) => fill(f, values.tuple, items.len(), |f, index| {
                self.part(index).write(f, &items[index])
            }),
            Value::Map(pairs) if pairs.is_empty() => f.write_str(values.empty_map),
            Value::Map(pairs) => fill(f, values.map, pairs.len(), |f, index| {
                around(f, values.key, 0, &pairs[index].0)?;
                self.part(1).write(f, &pairs[index].1)
            }),
            Value::Tree(slots) => {
                let item = self.part(0);
                fill(f, "[…]", slots.len(), |f, index| match &slots[index] {
                    Some(data) => item.write(f, data),
                    None => f.write_str(tree::HOLE),
                })
            }
            Value::None => f.write_str(values.none),
            Value::Some(inner) => around(f, values.some, 0, inner),
            Value::Ok(inner) => around(f, values.ok, 0, inner),
            Value::Err(error) => match **error {
                Value::Unit => f.write_str(values.bare_error),
                Value::Text(_) => around(f, values.text_error, 1, error),
                _ => around(f, values.typed_error, 1, error),
            },
            Value::Variant(name, data)
                if let Some(record) = self.variant(name).and_then(Self::record) =>
            {
                match data {
                    Some(data) => self.write_record(f, record, data),
                    None if record.definition.is_plain_enum() => {
                        f.write_str(&self.named(values.constant, record))
                    }
                    None => f.write_str(&self.named(values.empty_variant, record)),
                }
            }
            _ => write!(f, "{value}"),
        }
    }

    fn write_record(self, f: &mut Formatter, record: Record<'a>, value: &Value) -> fmt::Result {
        let values = &self.syntax.values;
        let forms = match record.variant {
            Some(_) => &values.variant,
            None => &values.record,
        };
        match value {
            _ if record.is_wrapper() => fill(f, &self.named(forms.one, record), 1, |f, _| {
                self.part_of(record, 0).write(f, value)
            }),
            Value::Struct(fields) => fill(
                f,
                &self.named(forms.named, record),
                fields.len(),
                |f, index| {
                    let name = (self.syntax.field)(record.fields, record.field(index));
                    f.write_str(&values.field.replace('…', &name))?;
                    self.part_of(record, index).write(f, &fields[index].1)
                },
            ),
            Value::Tuple(items) => fill(
                f,
                &self.named(forms.several, record),
                items.len(),
                |f, index| self.part_of(record, index).write(f, &items[index]),
            ),
            _ => write!(f, "{value}"),
        }
    }
}
