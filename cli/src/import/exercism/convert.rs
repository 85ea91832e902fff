//! JSON values, as values of the types inferred for them.

use std::f64::consts;

use kata_judge::internals::interface::{Body, Field, Interface, Shape, Type};
use kata_judge::internals::value::{Real, Value};

use super::names;

/// What JSON tells apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Null,
    Bool,
    Number,
    Text,
    List,
    Object,
}

impl Kind {
    pub fn of(json: &Value) -> Self {
        match json {
            Value::None => Self::Null,
            Value::Bool(_) => Self::Bool,
            Value::Text(_) => Self::Text,
            Value::List(_) => Self::List,
            Value::Struct(_) => Self::Object,
            _ => Self::Number,
        }
    }

    /// Its name in the enum of a place that holds several kinds.
    pub fn variant(self) -> &'static str {
        match self {
            Self::Null => "Null",
            Self::Bool => "Bool",
            Self::Number => "Number",
            Self::Text => "Text",
            Self::List => "List",
            Self::Object => "Table",
        }
    }
}

/// A number, or one of the constants that JSON cannot write, as in `"e"`, `"pi/4"` and `"ln(2)"`.
pub fn real(json: &Value) -> Option<f64> {
    let text = match json {
        Value::Int(number) => return Some(*number as f64),
        Value::Huge(number) => return Some(*number as f64),
        Value::Float(number) => return Some(number.0),
        Value::Text(text) => text,
        _ => return None,
    };
    let whole = |digits: &str| {
        digits
            .parse::<u32>()
            .ok()
            .filter(|&number| number > 0)
            .map(f64::from)
    };
    let (constant, divisor) = text.split_once('/').unwrap_or((text, "1"));
    let constant = match constant {
        "pi" => consts::PI,
        "e" => consts::E,
        other => whole(other.strip_prefix("ln(")?.strip_suffix(')')?)?.ln(),
    };
    Some(constant / whole(divisor)?)
}

/// `json` as a `ty`. A key that an object lacks comes here as null.
pub fn typed(interface: &Interface, ty: &Type, json: &Value) -> Option<Value> {
    let inner = |ty, json| typed(interface, ty, json);
    Some(match (&ty.shape, json) {
        (Shape::Result(ok, _), _) => inner(ok, json)?,
        (Shape::Option(_), Value::None) => Value::None,
        (Shape::Option(ty), Value::Struct(fields))
            if fields.is_empty() && matches!(ty.shape, Shape::Named(_)) =>
        {
            Value::None
        }
        (Shape::Option(ty), _) => Value::Some(Box::new(inner(ty, json)?)),
        (Shape::Bool, Value::Bool(_)) | (Shape::Int(_), Value::Int(_) | Value::Huge(_)) => {
            json.clone()
        }
        (Shape::Text, Value::Text(_)) | (Shape::Unit, Value::Unit) => json.clone(),
        (Shape::F64, _) => Value::Float(Real(real(json)?)),
        (Shape::List(_), Value::None) => Value::List(Vec::new()),
        (Shape::List(ty), Value::List(items)) => Value::List(
            items
                .iter()
                .map(|item| inner(ty, item))
                .collect::<Option<_>>()?,
        ),
        (Shape::Tuple(types), Value::List(items)) => Value::Tuple(
            types
                .iter()
                .zip(items)
                .map(|(ty, item)| inner(ty, item))
                .collect::<Option<_>>()?,
        ),
        (Shape::Map(key_type, ty), Value::Struct(fields)) => {
            let key = |key: &str| match key_type.shape {
                Shape::Text => Some(Value::Text(key.to_owned())),
                _ => key.parse().ok().map(Value::Int),
            };
            let pairs = fields
                .iter()
                .map(|(name, item)| Some((key(name)?, inner(ty, item)?)));
            let mut pairs = pairs.collect::<Option<Vec<_>>>()?;
            pairs.sort();
            Value::Map(pairs)
        }
        (Shape::Named(index), _) => named(interface, &interface.definitions[*index].body, json)?,
        _ => return None,
    })
}

fn named(interface: &Interface, body: &Body, json: &Value) -> Option<Value> {
    match (body, json) {
        (Body::Struct(fields), Value::Struct(object)) => {
            let keys: Vec<String> = object
                .iter()
                .map(|(key, _)| names::identifier(key))
                .collect();
            let field = |field: &Field| {
                let json = keys
                    .iter()
                    .position(|key| *key == *field.name)
                    .map_or(&Value::None, |at| &object[at].1);
                Some((field.name.clone(), typed(interface, &field.ty, json)?))
            };
            fields
                .list
                .iter()
                .map(field)
                .collect::<Option<_>>()
                .map(Value::Struct)
        }
        (Body::Enum(variants), _) => {
            let variant = variants
                .iter()
                .find(|variant| *variant.name == *Kind::of(json).variant())?;
            let data = match variant.fields.list.first() {
                Some(field) => Some(Box::new(typed(interface, &field.ty, json)?)),
                None => None,
            };
            Some(Value::Variant(variant.name.clone(), data))
        }
        _ => None,
    }
}
