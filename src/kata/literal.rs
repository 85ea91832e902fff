//! A TOML value, checked against a type of the interface.

mod levels;

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use crate::folder::document::{Document, Node};
use crate::interface::{self, Body, Field, Fields, Int, Interface, Shape, Type, Variant};
use crate::text::diagnostic::Diagnostic;
use crate::text::name;
use crate::value::{MAX_CHAIN, Real, Value, linked, wire};

/// Where a value sits, as in `expect.direct[1]`. It is only spelled out for an error.
#[derive(Clone, Copy)]
pub enum Trail<'a> {
    Top(&'a str),
    Key(&'a Trail<'a>, &'a str),
    Index(&'a Trail<'a>, usize),
    /// Carries the depth through types that add no level of TOML.
    Inner(&'a Trail<'a>),
}

impl Trail<'_> {
    fn depth(&self) -> usize {
        match self {
            Self::Top(_) => 0,
            Self::Key(outer, _) | Self::Index(outer, _) | Self::Inner(outer) => outer.depth() + 1,
        }
    }
}

impl fmt::Display for Trail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Top(key) => f.write_str(key),
            Self::Key(outer, key) => write!(f, "{outer}.{key}"),
            Self::Index(outer, index) => write!(f, "{outer}[{index}]"),
            Self::Inner(outer) => outer.fmt(f),
        }
    }
}

pub struct Literals<'a> {
    pub document: &'a Document<'a>,
    pub interface: &'a Interface,
    /// Set once a linked list has been written as an array.
    pub saw_linked_array: &'a Cell<bool>,
}

type Read<T> = Result<T, Diagnostic>;

impl Literals<'_> {
    fn mismatch(&self, node: &Node, trail: Trail, due: &str) -> Diagnostic {
        self.document.mismatch(node, &trail.to_string(), due)
    }

    /// For numbers and booleans, which people put in quotes.
    fn unquoted_due(&self, node: &Node, trail: Trail, due: &str) -> Diagnostic {
        let error = self.mismatch(node, trail, due);
        match node.get_ref().as_str() {
            Some(text) if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
                error.help("remove the quotes")
            }
            _ => error,
        }
    }

    pub fn value(&self, node: &Node, ty: &Type, trail: Trail) -> Read<Value> {
        match (&ty.shape, node.get_ref()) {
            (Shape::Unit, DeValue::Array(items)) if items.is_empty() => Ok(Value::Unit),
            (Shape::Unit, DeValue::Table(table)) if table.is_empty() => Ok(Value::Unit),
            (Shape::Unit, _) => Err(self.mismatch(node, trail, "the empty array []")),
            (Shape::Bool, DeValue::Boolean(truth)) => Ok(Value::Bool(*truth)),
            (Shape::Bool, _) => Err(self.unquoted_due(node, trail, "true or false")),
            (Shape::Int(int), _) => self.integer(node, *int, trail),
            (Shape::F32 | Shape::F64, _) => self.float(node, ty.shape == Shape::F32, trail),
            (Shape::Char, value) => {
                let single = value.as_str().and_then(|text| text.parse().ok());
                single
                    .map(Value::Char)
                    .ok_or_else(|| self.mismatch(node, trail, "one character in quotes"))
            }
            (Shape::Text, DeValue::String(text)) => Ok(Value::Text(text.to_string())),
            (Shape::Text, _) => Err(self.mismatch(node, trail, "text").help("put it in quotes")),
            (Shape::List(item), _) => self.items(node, None, |_| item, trail).map(Value::List),
            (Shape::Array(item, length), _) => self
                .items(node, Some(*length), |_| item, trail)
                .map(Value::List),
            (Shape::Tuple(types), _) => self
                .items(node, Some(types.len()), |index| &types[index], trail)
                .map(Value::Tuple),
            (Shape::Set(item), _) => {
                let items = self.items(node, None, |_| item, trail)?;
                self.distinct(node, items, |item| item, trail)
                    .map(Value::Set)
            }
            (Shape::Map(key, item), _) => {
                let pairs = self.pairs(node, key, item, trail)?;
                self.distinct(node, pairs, |(key, _)| key, trail)
                    .map(Value::Map)
            }
            (Shape::Option(_) | Shape::Named(_), _)
                if let Some(link) = self.interface.linked_node(ty) =>
            {
                match self.linked(node, link, trail)? {
                    items if items.is_empty() && matches!(ty.shape, Shape::Named(_)) => {
                        Err(self.mismatch(node, trail, "a list of at least one node"))
                    }
                    items => Ok(Value::List(items)),
                }
            }
            (Shape::Option(_) | Shape::Named(_), _)
                if let Some(shape) = self.interface.tree_node(ty) =>
            {
                levels::read(self, node, ty, shape, trail)
            }
            (Shape::Option(_), _) if is_none(node) => Ok(Value::None),
            (Shape::Option(inner), _) => Ok(Value::Some(Box::new(self.value(
                node,
                inner,
                Trail::Inner(&trail),
            )?))),
            (Shape::Result(ok, _), _) => Ok(Value::Ok(Box::new(self.value(
                node,
                ok,
                Trail::Inner(&trail),
            )?))),
            (Shape::Named(_), _) if trail.depth() > wire::MAX_DEPTH - 64 => Err(self
                .document
                .error(node.span(), "this value is nested too deeply")
                .help("make it shallower")),
            (Shape::Named(index), _) => match &self.interface.definitions[*index].body {
                Body::Struct(fields) => self.record(node, fields, trail),
                Body::Enum(variants) => self.variant(node, variants, trail),
            },
        }
    }

    /// A linked list's items, from an array of them or from a table inside a table.
    fn linked(&self, node: &Node, link: interface::Node, trail: Trail) -> Read<Vec<Value>> {
        let data: Vec<Field> = <[_; 2]>::from(link.data()).concat();
        match node.get_ref().as_array() {
            Some(items) if items.len() > MAX_CHAIN => {
                let message = format!("this linked list has over {MAX_CHAIN} nodes");
                Err(self
                    .document
                    .error(node.span(), message)
                    .help("make it shorter"))
            }
            Some(items) => {
                self.saw_linked_array.set(true);
                let item = |(index, item)| match data.as_slice() {
                    [only] => self.value(item, &only.ty, Trail::Index(&trail, index)),
                    several => self
                        .fields(item, several, Trail::Index(&trail, index))
                        .map(Value::Struct),
                };
                items.iter().enumerate().map(item).collect()
            }
            None if is_none(node) => Ok(Vec::new()),
            None if !node.get_ref().is_table() => {
                Err(self.mismatch(node, trail, "an array of the nodes' values"))
            }
            None => {
                let mut fields = self.fields(node, link.fields, trail)?;
                let rest = if let (_, Value::List(rest)) = fields.remove(link.next) {
                    rest
                } else {
                    Vec::new()
                };
                Ok([linked::item(fields)].into_iter().chain(rest).collect())
            }
        }
    }

    fn integer(&self, node: &Node, int: Int, trail: Trail) -> Read<Value> {
        let parse = |digits: &str, radix| {
            let signed = i128::from_str_radix(digits, radix).map(Value::Int);
            signed
                .or_else(|_| u128::from_str_radix(digits, radix).map(Value::Huge))
                .ok()
        };
        let number = match node.get_ref() {
            DeValue::Integer(number) => parse(number.as_str(), number.radix()),
            // TOML's own integers end at i64, so the types that go further take text too.
            DeValue::String(text) => match parse(&text.replace('_', ""), 10) {
                Some(number)
                    if int.bytes == 16
                        || (int.bytes == 8 && text.replace('_', "").parse::<i64>().is_err()) =>
                {
                    Some(number)
                }
                Some(number) if int.name == "u64" => Some(number),
                _ => return Err(self.unquoted_due(node, trail, "a whole number")),
            },
            _ => return Err(self.mismatch(node, trail, "a whole number")),
        };
        let fits = |number: &Value| {
            (&Value::Int(int.min())..=&Value::unsigned(int.max())).contains(&number)
        };
        number.filter(fits).ok_or_else(|| {
            let message = format!(
                "`{trail}` is out of range: it is {}",
                self.document.describe(node)
            );
            self.document.error(node.span(), message).help(format!(
                "use a number from {} to {}",
                int.min(),
                int.max()
            ))
        })
    }

    fn float(&self, node: &Node, single: bool, trail: Trail) -> Read<Value> {
        let digits = match node.get_ref() {
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Integer(number) => match i128::from_str_radix(number.as_str(), number.radix())
            {
                Ok(number) => number.to_string(),
                Err(_) => return Err(self.mismatch(node, trail, "a number with a decimal point")),
            },
            _ => return Err(self.unquoted_due(node, trail, "a number")),
        };
        let number = if single {
            digits.parse().map(Value::single)
        } else {
            digits.parse().map(|n| Value::Float(Real(n)))
        };
        match number {
            Ok(Value::Float(number)) if !number.0.is_infinite() || digits.contains("inf") => {
                Ok(Value::Float(number))
            }
            _ => Err(self
                .document
                .error(
                    node.span(),
                    format!("`{trail}` is out of range for its float type"),
                )
                .help("use a smaller number, or `inf`")),
        }
    }

    fn items<'t>(
        &self,
        node: &Node,
        length: Option<usize>,
        ty: impl Fn(usize) -> &'t Type,
        trail: Trail,
    ) -> Read<Vec<Value>> {
        match (node.get_ref(), length) {
            (DeValue::Array(items), _) if length.is_none_or(|length| length == items.len()) => {
                items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| self.value(item, ty(index), Trail::Index(&trail, index)))
                    .collect()
            }
            (_, Some(length)) => Err(self.mismatch(
                node,
                trail,
                &format!("an array of {}", crate::text::count(length, "item")),
            )),
            (_, None) => Err(self
                .mismatch(node, trail, "an array")
                .help("put the items in [ ]")),
        }
    }

    fn distinct<T: Ord>(
        &self,
        node: &Node,
        mut items: Vec<T>,
        key: impl Fn(&T) -> &Value,
        trail: Trail,
    ) -> Read<Vec<T>> {
        items.sort();
        match items.windows(2).find(|pair| key(&pair[0]) == key(&pair[1])) {
            Some(pair) => {
                let twice = if self.document.hidden {
                    "an item".to_owned()
                } else {
                    key(&pair[0]).brief(40)
                };
                Err(self
                    .document
                    .error(node.span(), format!("`{trail}` holds {twice} twice"))
                    .help("remove one"))
            }
            None => Ok(items),
        }
    }

    /// A table, or `[[key, value], …]` for keys that TOML cannot spell.
    fn pairs(
        &self,
        node: &Node,
        key_type: &Type,
        item_type: &Type,
        trail: Trail,
    ) -> Read<Vec<(Value, Value)>> {
        match node.get_ref() {
            DeValue::Table(table) => table
                .iter()
                .map(|(key, item)| {
                    let trail = Trail::Key(
                        &trail,
                        if self.document.hidden {
                            "…"
                        } else {
                            key.get_ref()
                        },
                    );
                    let as_text = Spanned::new(key.span(), DeValue::String(key.get_ref().clone()));
                    let key =
                        self.value(&as_text, key_type, trail).or_else(
                            |error| match DeValue::parse(key.get_ref()) {
                                Ok(bare)
                                    if bare.get_ref().is_integer() || bare.get_ref().is_bool() =>
                                {
                                    self.value(
                                        &Spanned::new(key.span(), bare.into_inner()),
                                        key_type,
                                        trail,
                                    )
                                }
                                _ => Err(error),
                            },
                        )?;
                    Ok((key, self.value(item, item_type, trail)?))
                })
                .collect(),
            DeValue::Array(pairs) => pairs
                .iter()
                .enumerate()
                .map(|(index, pair)| {
                    let mut pair = self.items(
                        pair,
                        Some(2),
                        |side| [key_type, item_type][side],
                        Trail::Index(&trail, index),
                    )?;
                    Ok((pair.remove(0), pair.remove(0)))
                })
                .collect(),
            _ => Err(self.mismatch(node, trail, "a table")),
        }
    }

    /// A table with exactly these fields: a struct's, or the function's parameters.
    pub fn fields(
        &self,
        node: &Node,
        fields: &[Field],
        trail: Trail,
    ) -> Read<Vec<(Arc<str>, Value)>> {
        let complete = node
            .get_ref()
            .as_table()
            .filter(|table| table.len() == fields.len());
        let nodes = complete.and_then(|table| {
            fields
                .iter()
                .map(|field| table.get(&*field.name))
                .collect::<Option<Vec<_>>>()
        });
        let Some(nodes) = nodes else {
            return Err(self.incomplete(node, fields, trail));
        };
        let read = |(field, node): (&Field, &Node)| {
            Ok((
                field.name.clone(),
                self.value(node, &field.ty, Trail::Key(&trail, &field.name))?,
            ))
        };
        fields.iter().zip(nodes).map(read).collect()
    }

    fn incomplete(&self, node: &Node, fields: &[Field], trail: Trail) -> Diagnostic {
        let names: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
        let form = format!(
            "write it as {{ {} }}",
            names
                .iter()
                .map(|name| format!("{name} = …"))
                .collect::<Vec<_>>()
                .join(", ")
        );
        if !node.get_ref().is_table() {
            return self.mismatch(node, trail, "a table").help(form);
        }
        match self.document.table(node, &format!("`{trail}`"), &names) {
            Err(unknown_key) => unknown_key,
            Ok(table) => {
                let missing = names
                    .iter()
                    .find(|name| table.node(name).is_none())
                    .unwrap_or(&"");
                table
                    .error(missing, format!("`{trail}.{missing}` is missing"))
                    .help(form)
            }
        }
    }

    fn record(&self, node: &Node, fields: &Fields, trail: Trail) -> Read<Value> {
        match fields.list.as_slice() {
            list if fields.named => self.fields(node, list, trail).map(Value::Struct),
            [only] => self.value(node, &only.ty, Trail::Inner(&trail)),
            list => self
                .items(node, Some(list.len()), |index| &list[index].ty, trail)
                .map(Value::Tuple),
        }
    }

    fn variant(&self, node: &Node, variants: &[Variant], trail: Trail) -> Read<Value> {
        let names = || {
            variants
                .iter()
                .map(|variant| &*variant.name)
                .collect::<Vec<_>>()
        };
        let only_entry = node
            .get_ref()
            .as_table()
            .filter(|table| table.len() == 1)
            .and_then(|table| table.iter().next());
        let (name, data) = match (node.get_ref().as_str(), only_entry) {
            (Some(name), _) => (name, None),
            (_, Some((name, data))) => (name.get_ref().as_ref(), Some(data)),
            _ => {
                return Err(self.mismatch(
                    node,
                    trail,
                    &format!("one of the variants {}", names().join(", ")),
                ));
            }
        };
        let Some(variant) = variants.iter().find(|variant| &*variant.name == name) else {
            let help = if self.document.hidden {
                format!("use one of {}", names().join(", "))
            } else {
                name::suggest(name, &names())
            };
            return Err(self
                .mismatch(node, trail, "a variant of its enum")
                .help(help));
        };
        let data = match (data, variant.fields.list.is_empty()) {
            (None, true) => None,
            (Some(data), false) => Some(Box::new(self.record(
                data,
                &variant.fields,
                Trail::Key(&trail, name),
            )?)),
            (None, false) => {
                return Err(self
                    .mismatch(node, trail, "a variant with its data")
                    .help(format!("write {{ {name} = … }}")));
            }
            (Some(_), true) => {
                return Err(self
                    .mismatch(node, trail, "a variant without data")
                    .help(format!("write \"{name}\"")));
            }
        };
        Ok(Value::Variant(variant.name.clone(), data))
    }
}

fn is_none(node: &Node) -> bool {
    let only = node
        .get_ref()
        .as_table()
        .filter(|table| table.len() == 1)
        .and_then(|table| table.get("none"));
    only.is_some_and(|none| none.get_ref().as_bool() == Some(true))
}
