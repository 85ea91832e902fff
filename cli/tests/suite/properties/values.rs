//! Random interfaces, and random values of their types.

use std::fmt;

use kata_judge::internals::interface::{Body, Fields, Interface, Shape, Type};
use kata_judge::internals::value::{Real, Value};
use proptest::prelude::*;
use proptest::{collection, sample};

const LEAVES: &str =
    "() bool u8 i8 i32 u32 i64 u64 usize i128 u128 f32 f64 char String Box<str> Plain Tree";
const KEYS: &str = "bool i8 i64 u64 u128 char String Plain Tree (u8,String) Option<u8> Vec<bool>";
const LONG: &str = "a_text_that_is_long_enough_to_be_cut_short_wherever_a_value_is_shown_in_brief";

fn one_of(words: &'static str) -> impl Strategy<Value = String> {
    sample::select(words.split(' ').map(str::to_owned).collect::<Vec<_>>())
}

fn type_text(leaves: impl Strategy<Value = String> + 'static) -> impl Strategy<Value = String> {
    leaves.prop_recursive(3, 12, 2, |inner| {
        (0..7, inner.clone(), inner, one_of(KEYS)).prop_map(|(form, a, b, key)| match form {
            0 => format!("Vec<{a}>"),
            1 => format!("[{a}; 2]"),
            2 => format!("({a}, {b})"),
            3 => format!("Option<{a}>"),
            4 => format!("BTreeSet<{key}>"),
            5 => format!("BTreeMap<{key}, {a}>"),
            _ => format!("({a},)"),
        })
    })
}

/// An interface, and the choices that make a value of its return type.
#[derive(Clone)]
pub struct Sample {
    pub source: String,
    pub interface: Interface,
    pub choices: Vec<u8>,
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.source, self.value())
    }
}

pub fn samples() -> impl Strategy<Value = Sample> {
    let inner = || type_text(one_of(LEAVES));
    let returns = type_text(prop_oneof![one_of(LEAVES), one_of("Record Wrapper Choice")]);
    let parts = (
        inner(),
        inner(),
        returns,
        any::<bool>(),
        collection::vec(any::<u8>(), 0..120),
    );
    parts.prop_filter_map("an interface that is refused", |(a, b, returns, may_fail, choices)| {
        let returns = if may_fail { format!("Result<{returns}, {b}>") } else { returns };
        let source = format!(
            "enum Plain {{ A, B, {LONG}_1, {LONG}_2 }} enum Tree {{ Leaf, Node(Vec<Tree>), Pair(Box<Tree>, u8) }}
             struct Record {{ r#type: {a}, ação: {b} }} struct Wrapper({a});
             enum Choice {{ Nothing, One({a}), Two({a}, {b}), Named {{ x: {b} }} }} fn f() -> {returns};"
        );
        Some(Sample { interface: Interface::parse(&source).ok()?, source, choices })
    })
}

impl Sample {
    pub fn value(&self) -> Value {
        Chooser {
            interface: &self.interface,
            choices: self.choices.iter(),
        }
        .value(&self.interface.callees()[0].returns)
    }

    /// A value that differs by one choice, and so is often nearly the same.
    pub fn neighbor(&self, place: usize, choice: u8) -> Value {
        let mut other = self.clone();
        other.choices.resize(other.choices.len().max(place + 1), 0);
        other.choices[place] = choice;
        other.value()
    }
}

/// Once the choices run out it takes the first of everything, which ends any recursion.
struct Chooser<'a> {
    interface: &'a Interface,
    choices: std::slice::Iter<'a, u8>,
}

impl Chooser<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.choices
            .next()
            .map_or(0, |&choice| usize::from(choice) % bound)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn bits(&mut self, bytes: usize) -> u128 {
        (0..bytes).fold(0, |bits, _| bits << 8 | self.below(256) as u128)
    }

    fn several<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(&[0, 1, 1, 2, 2, 3, 4, 20]))
            .map(|_| item(self))
            .collect()
    }

    fn record(&mut self, fields: &Fields) -> Value {
        Value::record(
            fields.named,
            fields
                .list
                .iter()
                .map(|field| (field.name.clone(), self.value(&field.ty)))
                .collect(),
        )
    }

    fn value(&mut self, ty: &Type) -> Value {
        const CHARS: [char; 14] = [
            'a',
            '1',
            ' ',
            '"',
            '\'',
            '\\',
            '\n',
            '\r',
            '\0',
            '\u{7f}',
            'é',
            '\u{301}',
            '\u{202e}',
            '\u{10ffff}',
        ];
        const FLOATS: [f64; 9] = [
            0.0,
            -0.0,
            1.0,
            1.05,
            0.1,
            1e30,
            f64::INFINITY,
            f64::NEG_INFINITY,
            f64::NAN,
        ];
        match &ty.shape {
            Shape::Unit => Value::Unit,
            Shape::Bool => Value::Bool(self.pick(&[false, true])),
            Shape::Int(int) => match self.below(4) {
                0 => Value::Int(self.below(100) as i128),
                1 => Value::Int(int.min()),
                2 => Value::unsigned(int.max()),
                _ => Value::unsigned(self.bits(int.bytes) & int.max()),
            },
            Shape::F32 if self.below(2) == 0 => Value::single(self.pick(&FLOATS) as f32),
            Shape::F32 => Value::single(f32::from_bits(self.bits(4) as u32)),
            Shape::F64 if self.below(2) == 0 => Value::Float(Real(self.pick(&FLOATS))),
            Shape::F64 => Value::Float(Real(f64::from_bits(self.bits(8) as u64))),
            Shape::Char => Value::Char(self.pick(&CHARS)),
            Shape::Text => {
                let start = self.pick(&["", "", "none", "true", "-7", LONG]).to_owned();
                Value::Text(
                    start + &String::from_iter(self.several(|chooser| chooser.pick(&CHARS))),
                )
            }
            Shape::List(item) => Value::List(self.several(|chooser| chooser.value(item))),
            Shape::Array(item, length) => {
                Value::List((0..*length).map(|_| self.value(item)).collect())
            }
            Shape::Tuple(types) => Value::Tuple(types.iter().map(|ty| self.value(ty)).collect()),
            Shape::Set(item) => {
                let items = std::collections::BTreeSet::from_iter(
                    self.several(|chooser| chooser.value(item)),
                );
                Value::Set(items.into_iter().collect())
            }
            Shape::Map(key, item) => {
                let pairs = self.several(|chooser| (chooser.value(key), chooser.value(item)));
                Value::Map(
                    std::collections::BTreeMap::from_iter(pairs)
                        .into_iter()
                        .collect(),
                )
            }
            Shape::Option(_) if self.below(3) == 0 => Value::None,
            Shape::Option(inner) => Value::Some(Box::new(self.value(inner))),
            Shape::Result(_, error) if self.below(4) == 1 => {
                Value::Err(Box::new(self.value(error)))
            }
            Shape::Result(ok, _) => Value::Ok(Box::new(self.value(ok))),
            Shape::Named(index) => match &self.interface.definitions[*index].body {
                Body::Struct(fields) => self.record(fields),
                Body::Enum(variants) => {
                    let variant = &variants[self.below(variants.len())];
                    let data = (!variant.fields.list.is_empty())
                        .then(|| Box::new(self.record(&variant.fields)));
                    Value::Variant(variant.name.clone(), data)
                }
            },
        }
    }
}
