//! The Rust type that fits every value seen in one place of the cases.

use std::collections::{BTreeSet, HashSet};

use kata_judge::internals::interface::Int;
use kata_judge::internals::value::Value;

use super::convert::{self, Kind};
use super::data::{self, Object};
use super::names;

/// An object with more keys than this is a map.
pub const MAX_FIELDS: usize = 32;
const MAX_DEFINITIONS: usize = 100;

/// The text of a type, or why there is none.
type Inferred = Result<String, String>;

/// A place in the cases.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    name: &'a str,
    /// The struct around this place, if objects here are of that struct again.
    recurs: Option<&'a str>,
    in_list: bool,
}

impl<'a> Slot<'a> {
    pub fn named(name: &'a str) -> Self {
        Self {
            name,
            recurs: None,
            in_list: false,
        }
    }
}

struct Definition {
    keyword: &'static str,
    name: String,
    members: Vec<String>,
}

impl Definition {
    /// Equal for definitions that differ only by their name.
    fn form(&self) -> Vec<&str> {
        let words = self
            .members
            .iter()
            .flat_map(|member| member.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words
            .map(|word| if word == self.name { "Self" } else { word })
            .collect()
    }
}

pub struct Inference {
    /// The words of the inputs of the function at hand. An object with these as its keys is a map.
    pub vocabulary: HashSet<String>,
    definitions: Vec<Definition>,
    /// Of the definitions, and of those still being inferred.
    names: BTreeSet<String>,
    pub guesses: Vec<String>,
}

impl Inference {
    /// No type gets the name of the kata's `object`.
    pub fn new(object: Option<&str>) -> Self {
        let names = object.into_iter().map(str::to_owned).collect();
        Self {
            vocabulary: HashSet::new(),
            definitions: Vec::new(),
            names,
            guesses: Vec::new(),
        }
    }

    /// The structs and enums that the types so far have named.
    pub fn declarations(&self) -> String {
        let declare = |Definition {
                           keyword,
                           name,
                           members,
                       }: &Definition| {
            format!("pub {keyword} {name} {{ {} }}\n", members.join(", "))
        };
        self.definitions.iter().map(declare).collect()
    }

    /// The type of a key that some objects may lack.
    pub fn field(&mut self, objects: &[&Object], key: &str, slot: Slot) -> Inferred {
        let mut samples: Vec<&Value> = objects
            .iter()
            .filter_map(|object| data::get(object, key))
            .collect();
        // Data that never writes an empty list leaves it out instead.
        let omits_empty = samples
            .iter()
            .all(|sample| matches!(sample, Value::List(items) if !items.is_empty()));
        let omits_empty = omits_empty && tuple_length(&samples).is_none();
        if samples.len() < objects.len() && !omits_empty {
            samples.push(&Value::None);
        }
        self.ty(&samples, slot)
    }

    pub fn ty(&mut self, samples: &[&Value], slot: Slot) -> Inferred {
        let present: Vec<&Value> = samples
            .iter()
            .copied()
            .filter(|sample| **sample != Value::None)
            .collect();
        let bare = match Vec::from_iter(kinds(&present)).as_slice() {
            [] => self.unseen(slot),
            [Kind::Bool] => "bool".to_owned(),
            [Kind::Number] => number(&present)?,
            [Kind::Text] => "String".to_owned(),
            [Kind::List] => self.list(&present, slot)?,
            [Kind::Object] => self.object(&present, slot)?,
            [Kind::Number, Kind::Text] if are_constants(&present) => "f64".to_owned(),
            _ => return self.mixed(samples, slot),
        };
        let needs_option = present.len() < samples.len() && !bare.starts_with("Option<");
        Ok(if needs_option {
            format!("Option<{bare}>")
        } else {
            bare
        })
    }

    fn unseen(&mut self, slot: Slot) -> String {
        let guess = format!(
            "the cases show no value for `{}`, so its type is i64",
            names::identifier(slot.name)
        );
        if !self.guesses.contains(&guess) {
            self.guesses.push(guess);
        }
        "i64".to_owned()
    }

    fn list(&mut self, lists: &[&Value], slot: Slot) -> Inferred {
        if let Some(length) = tuple_length(lists) {
            let types = (0..length).map(|index| self.ty(&position(lists, index), slot));
            return Ok(format!(
                "({})",
                types.collect::<Result<Vec<_>, _>>()?.join(", ")
            ));
        }
        let items: Vec<&Value> = lists.iter().flat_map(|list| items_of(list)).collect();
        let name = if items.is_empty() {
            slot.name.to_owned()
        } else {
            names::singular(slot.name)
        };
        Ok(format!(
            "Vec<{}>",
            self.ty(
                &items,
                Slot {
                    name: &name,
                    in_list: true,
                    ..slot
                }
            )?
        ))
    }

    /// An enum with a variant for each kind of value, whose lists hold that enum again.
    fn mixed(&mut self, samples: &[&Value], slot: Slot) -> Inferred {
        let name = self.fresh(slot.name)?;
        let mut variants = Vec::new();
        for (kind, samples) in by_kind(through_lists(samples.iter().copied())) {
            let slot = Slot {
                name: &format!("{name}Table"),
                ..slot
            };
            variants.push(match kind {
                Kind::Null => kind.variant().to_owned(),
                Kind::List => format!("{}(Vec<{name}>)", kind.variant()),
                _ => format!("{}({})", kind.variant(), self.ty(&samples, slot)?),
            });
        }
        Ok(self.define("enum", name, variants))
    }

    fn object(&mut self, samples: &[&Value], slot: Slot) -> Inferred {
        let objects = objects_among(samples.iter().copied());
        let ty = match slot.recurs {
            Some(outer) if slot.in_list => outer.to_owned(),
            Some(outer) => format!("Box<{outer}>"),
            None if self.is_map(&objects) => return self.map(&objects, slot),
            None => self.record(&objects, slot)?,
        };
        // Where a struct is due, {} stands for none, as in a tree's missing branch.
        Ok(if objects.iter().any(|object| object.is_empty()) {
            format!("Option<{ty}>")
        } else {
            ty
        })
    }

    /// Whether the keys are data, and not the names of fields.
    fn is_map(&self, objects: &[&Object]) -> bool {
        let columns = columns(objects);
        if columns.is_empty() || !are_fields(&columns) {
            return true;
        }
        if kinds(
            &columns
                .iter()
                .flat_map(|(_, values)| values.clone())
                .collect::<Vec<_>>(),
        )
        .len()
            > 1
        {
            return false;
        }
        let (filled, cells) = (
            objects.iter().map(|object| object.len()).sum::<usize>(),
            objects.len() * columns.len(),
        );
        let has_optional_fields = 3 * filled >= 2 * cells
            && columns
                .iter()
                .any(|(key, values)| key.len() > 1 && values.len() == objects.len());
        columns
            .iter()
            .all(|(key, _)| self.vocabulary.contains(*key))
            || !(filled == cells || has_optional_fields)
    }

    fn map(&mut self, objects: &[&Object], slot: Slot) -> Inferred {
        let (keys, values): (Vec<_>, Vec<_>) = objects
            .iter()
            .copied()
            .flatten()
            .map(|(key, item)| (key, item))
            .unzip();
        let is_number = |key: &str| {
            key.parse::<i64>()
                .is_ok_and(|number| number.to_string() == key)
        };
        let key = if !keys.is_empty() && keys.iter().all(|key| is_number(key)) {
            "i64"
        } else {
            "String"
        };
        let name = if values.is_empty() {
            slot.name.to_owned()
        } else {
            names::singular(slot.name)
        };
        Ok(format!(
            "BTreeMap<{key}, {}>",
            self.ty(&values, Slot::named(&name))?
        ))
    }

    fn record(&mut self, roots: &[&Object], slot: Slot) -> Inferred {
        let name = self.fresh(slot.name)?;
        let (objects, branches) = unfold(roots);
        let mut fields = Vec::new();
        for (key, _) in columns(&objects) {
            let slot = Slot {
                recurs: branches.contains(&key).then_some(name.as_str()),
                ..Slot::named(key)
            };
            fields.push(format!(
                "pub {}: {}",
                names::identifier(key),
                self.field(&objects, key, slot)?
            ));
        }
        Ok(self.define("struct", name, fields))
    }

    fn fresh(&mut self, hint: &str) -> Inferred {
        if self.names.len() >= MAX_DEFINITIONS {
            return Err(format!("its data needs over {MAX_DEFINITIONS} types"));
        }
        let wanted = names::type_name(hint);
        let (mut name, mut number) = (wanted.clone(), 1);
        while !self.names.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        Ok(name)
    }

    /// Gives the name to use, which is that of an earlier definition if this one repeats it.
    fn define(&mut self, keyword: &'static str, name: String, members: Vec<String>) -> String {
        let new = Definition {
            keyword,
            name: name.clone(),
            members,
        };
        if let Some(earlier) = self
            .definitions
            .iter()
            .find(|earlier| earlier.form() == new.form())
        {
            self.names.remove(&name);
            return earlier.name.clone();
        }
        self.definitions.push(new);
        name
    }
}

/// Each key of the objects, with its values.
pub fn columns<'a>(objects: &[&'a Object]) -> Vec<(&'a str, Vec<&'a Value>)> {
    data::gather(
        objects
            .iter()
            .copied()
            .flatten()
            .map(|(key, value)| (&**key, value)),
    )
}

/// Whether the keys could name the fields of one struct.
fn are_fields(columns: &[(&str, Vec<&Value>)]) -> bool {
    let mut fields = HashSet::new();
    columns.len() <= MAX_FIELDS
        && columns.iter().all(|(key, _)| {
            key.starts_with(|c: char| c.is_ascii_lowercase())
                && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
                && fields.insert(names::identifier(key))
        })
}

/// Every node of the trees that start at `roots`, and the keys under which they branch.
fn unfold<'a>(roots: &[&'a Object]) -> (Vec<&'a Object>, Vec<&'a str>) {
    let mut nodes: Vec<&Object> = roots
        .iter()
        .copied()
        .filter(|root| !root.is_empty())
        .collect();
    let (root_count, mut branches) = (nodes.len(), Vec::new());
    loop {
        let known = columns(&nodes);
        let is_branch = |(key, values): &&(&str, Vec<&Value>)| {
            let inner = columns(&objects_among(through_lists(values.iter().copied())));
            let repeats = inner.iter().any(|(other, _)| other == key)
                || values.iter().all(|v| Kind::of(v) == Kind::List);
            let is_known = |(other, _): &(&str, _)| known.iter().any(|(key, _)| key == other);
            // A parent shares a key with its children. One that only wraps a list of such objects does not.
            let is_parent = |node: &&Object| {
                data::get(node, key).is_some()
                    && inner
                        .iter()
                        .any(|(other, _)| data::get(node, other).is_some())
            };
            !branches.contains(key)
                && repeats
                && inner.iter().all(is_known)
                && nodes.iter().any(is_parent)
        };
        let Some(&(key, _)) = known.iter().find(is_branch) else {
            return (nodes, branches);
        };
        branches.push(key);
        let mut deeper = nodes[..root_count].to_vec();
        let mut next = 0;
        while let Some(&node) = deeper.get(next) {
            let children = objects_among(through_lists(
                branches.iter().filter_map(|key| data::get(node, key)),
            ));
            deeper.extend(children.into_iter().filter(|child| !child.is_empty()));
            next += 1;
        }
        if !are_fields(&columns(&deeper)) {
            branches.pop();
            return (nodes, branches);
        }
        nodes = deeper;
    }
}

fn items_of(value: &Value) -> &[Value] {
    if let Value::List(items) = value {
        items
    } else {
        &[]
    }
}

fn position<'a>(lists: &[&'a Value], index: usize) -> Vec<&'a Value> {
    lists
        .iter()
        .filter_map(|list| items_of(list).get(index))
        .collect()
}

/// `values`, and the items of their lists, however deep.
fn through_lists<'a>(values: impl Iterator<Item = &'a Value>) -> Vec<&'a Value> {
    let mut found: Vec<&Value> = values.collect();
    let mut next = 0;
    while let Some(&value) = found.get(next) {
        found.extend(items_of(value));
        next += 1;
    }
    found
}

fn objects_among<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<&'a Object> {
    let object = |value: &'a Value| {
        if let Value::Struct(fields) = value {
            Some(fields.as_slice())
        } else {
            None
        }
    };
    values.into_iter().filter_map(object).collect()
}

/// Null is no kind here, since any type may be optional.
fn kinds(values: &[&Value]) -> BTreeSet<Kind> {
    values
        .iter()
        .map(|value| Kind::of(value))
        .filter(|kind| *kind != Kind::Null)
        .collect()
}

fn by_kind(values: Vec<&Value>) -> Vec<(Kind, Vec<&Value>)> {
    let mut gathered = data::gather(values.into_iter().map(|value| (Kind::of(value), value)));
    gathered.sort_by_key(|(kind, _)| *kind);
    gathered
}

/// The length of lists like `["ana", 3]`, where each position has a plain kind of its own.
fn tuple_length(lists: &[&Value]) -> Option<usize> {
    let length = items_of(lists.first()?).len();
    let is_plain = |item: &Value| !matches!(Kind::of(item), Kind::List | Kind::Object);
    let fits =
        |list: &&Value| items_of(list).len() == length && items_of(list).iter().all(is_plain);
    if length > 8 || !lists.iter().all(fits) {
        return None;
    }
    let all: Vec<&Value> = lists.iter().flat_map(|list| items_of(list)).collect();
    let is_settled = |index| kinds(&position(lists, index)).len() == 1;
    (kinds(&all).len() > 1 && (0..length).all(is_settled) && !are_constants(&all)).then_some(length)
}

/// Numbers, of which some are written as `"pi"` and the like.
fn are_constants(values: &[&Value]) -> bool {
    values.iter().all(|value| convert::real(value).is_some())
}

fn number(numbers: &[&Value]) -> Inferred {
    if numbers
        .iter()
        .any(|number| matches!(number, Value::Float(_)))
    {
        return Ok("f64".to_owned());
    }
    let holds_all = |int: &Int| {
        let range = Value::Int(int.min())..=Value::unsigned(int.max());
        numbers.iter().all(|number| range.contains(number))
    };
    let narrowest = ["i64", "u64", "i128", "u128"]
        .into_iter()
        .filter_map(Int::named)
        .find(holds_all);
    narrowest
        .map(|int| int.name.to_owned())
        .ok_or_else(|| "no integer type holds all of its numbers".to_owned())
}
