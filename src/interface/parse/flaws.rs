//! Types that parse, but that no entry could declare or no case could spell.

use crate::interface::{Body, Field, Interface, Shape, Type};

/// What is wrong, and the fix.
pub type Flaw = (&'static str, &'static str);

/// The first flaw of a struct or an enum.
pub fn of_definition(interface: &Interface, index: usize) -> Option<Flaw> {
    if contains_itself(interface, index) {
        return Some(("this type contains itself", "put the inner one in a Box"));
    }
    interface.definitions[index]
        .fields()
        .into_iter()
        .find_map(|field| of_type(interface, &field.ty))
}

/// The first flaw in `ty`, short of the structs and enums that it names.
pub fn of_type(interface: &Interface, ty: &Type) -> Option<Flaw> {
    let own = match &ty.shape {
        Shape::Set(key) | Shape::Map(key, _) => interface
            .reachable([&**key])
            .into_iter()
            .find_map(as_part_of_key),
        Shape::Option(inner) if may_read_as_none(interface, inner) => Some((
            "a value inside this Option would read as None, in a case and in other languages",
            "declare an enum in place of the Option",
        )),
        _ => None,
    };
    own.or_else(|| {
        ty.children()
            .into_iter()
            .find_map(|child| of_type(interface, child))
    })
}

fn as_part_of_key(ty: &Type) -> Option<Flaw> {
    match ty.shape {
        Shape::F32 | Shape::F64 => Some((
            "Rust has no sets or map keys of floats",
            "use a Vec, with `unordered = true` under [compare]",
        )),
        _ if ty.rust_name.starts_with("Hash") => Some((
            "a HashSet or a HashMap cannot be in a set or a map's key",
            "use a BTreeSet or a BTreeMap there",
        )),
        _ => None,
    }
}

/// Whether a case could write a `ty` as `{ none = true }`.
fn may_read_as_none<'a>(interface: &'a Interface, mut ty: &'a Type) -> bool {
    // A wrapper is written as what it wraps. Wrappers may form a ring, hence the bound.
    for _ in 0..=interface.definitions.len() {
        let Shape::Named(index) = ty.shape else {
            return matches!(ty.shape, Shape::Option(_));
        };
        match &interface.definitions[index].body {
            Body::Struct(fields) => match fields.list.as_slice() {
                [only] if !fields.named => ty = &only.ty,
                list => return matches!(list, [Field { name, .. }] if &**name == "none"),
            },
            Body::Enum(variants) => {
                return variants
                    .iter()
                    .any(|variant| &*variant.name == "none" && !variant.fields.list.is_empty());
            }
        }
    }
    false
}

/// Whether a definition holds itself with no box or collection between, which no compiler takes.
fn contains_itself(interface: &Interface, start: usize) -> bool {
    let fields = |index: usize| {
        interface.definitions[index]
            .fields()
            .into_iter()
            .map(|field| &field.ty)
    };
    let mut pending: Vec<&Type> = fields(start).collect();
    let mut opened = vec![false; interface.definitions.len()];
    while let Some(ty) = pending.pop() {
        match ty.shape {
            _ if !ty.holders.is_empty() => {}
            Shape::Named(index) if !std::mem::replace(&mut opened[index], true) => {
                pending.extend(fields(index))
            }
            Shape::Array(..) | Shape::Tuple(_) | Shape::Option(_) => pending.extend(ty.children()),
            _ => {}
        }
    }
    opened[start]
}
