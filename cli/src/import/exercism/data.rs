//! canonical-data.json: a tree of groups, read as a list of cases.
//!
//! JSON becomes [`Value`]s that have no type yet: null is `None`, and every object a `Struct`.

use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::text::clip;
use kata_judge::internals::value::{Real, Value};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// A level may become two of TOML, which nests 80 deep.
const MAX_DEPTH: usize = 32;
const FORM: &str = "a case has `description`, `property`, `input` and `expected`; a group has `description` and `cases`";

pub type Object = [(Arc<str>, Value)];

pub fn get<'a>(object: &'a Object, key: &str) -> Option<&'a Value> {
    object
        .iter()
        .find(|(name, _)| **name == *key)
        .map(|(_, value)| value)
}

/// `values` and all that is inside them.
pub fn everything<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<&'a Value> {
    let mut found: Vec<&Value> = values.into_iter().collect();
    let mut next = 0;
    while let Some(&value) = found.get(next) {
        match value {
            Value::List(items) => found.extend(items),
            Value::Struct(fields) => found.extend(fields.iter().map(|(_, field)| field)),
            _ => {}
        }
        next += 1;
    }
    found
}

pub struct Data {
    pub path: PathBuf,
    pub comments: String,
    /// Without those that a later one reimplements.
    pub cases: Vec<Case>,
}

/// What a case or a group says of itself.
pub struct Label {
    pub description: String,
    pub comments: String,
    pub scenarios: Vec<String>,
    /// Where it starts in the file, which tells apart groups of one description.
    pub offset: usize,
}

impl Label {
    /// Its description, for a message.
    pub fn quoted(&self) -> String {
        format!("{:?}", clip(&self.description, 80))
    }
}

pub struct Case {
    pub label: Rc<Label>,
    /// Outermost first.
    pub groups: Vec<Rc<Label>>,
    pub line: u32,
    pub property: String,
    pub input: Vec<(Arc<str>, Value)>,
    /// The answer, or the message of an error.
    pub expected: Result<Value, String>,
}

impl Case {
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.groups
            .iter()
            .chain([&self.label])
            .map(|label| &**label)
    }

    /// One of the operations of this case.
    pub fn step(
        &self,
        name: &str,
        input: Vec<(Arc<str>, Value)>,
        expected: Result<Value, String>,
    ) -> Self {
        let (label, groups) = (self.label.clone(), self.groups.clone());
        Self {
            label,
            groups,
            line: self.line,
            property: name.to_owned(),
            input,
            expected,
        }
    }

    pub fn arguments(&self) -> impl Iterator<Item = &Value> {
        self.input.iter().map(|(_, argument)| argument)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `cases`")]
struct File<'a> {
    #[serde(default)]
    comments: Vec<String>,
    #[serde(borrow)]
    cases: Vec<Item<'a>>,
}

/// A case or a group. Raw values keep their place in the file, and every digit of a long number.
#[derive(Deserialize)]
#[serde(expecting = "a case or a group")]
struct Item<'a> {
    #[serde(borrow)]
    description: &'a RawValue,
    #[serde(default)]
    comments: Vec<String>,
    #[serde(default)]
    scenarios: Vec<String>,
    cases: Option<Vec<Item<'a>>>,
    uuid: Option<String>,
    reimplements: Option<String>,
    property: Option<String>,
    input: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "even_null")]
    expected: Option<&'a RawValue>,
}

fn even_null<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

impl Data {
    pub fn parse(path: &Path, json: &str) -> Result<Self, Diagnostic> {
        let file: File = serde_json::from_str(json).map_err(|error| {
            let position = Some((error.line().max(1) as u32, error.column().max(1) as u32));
            let (what, help) = if error.is_data() {
                ("canonical data", FORM)
            } else {
                ("valid JSON", "mend it here, or copy the file again")
            };
            Diagnostic::new(format!("this is not {what}: {}", reason(&error)))
                .at(Place {
                    path: path.to_owned(),
                    position,
                })
                .help(help)
        })?;
        let line_ends = json.match_indices('\n').map(|(offset, _)| offset).collect();
        let mut reader = Reader {
            path,
            json,
            line_ends,
            replaced: HashSet::new(),
            cases: Vec::new(),
        };
        reader.items(file.cases, &[])?;
        let Reader {
            replaced,
            mut cases,
            ..
        } = reader;
        cases.retain(|(uuid, _)| uuid.as_ref().is_none_or(|uuid| !replaced.contains(uuid)));
        if cases.is_empty() {
            return Err(Diagnostic::new("this exercise has no cases")
                .at(Place::line(path, 1))
                .help(FORM));
        }
        let cases = cases.into_iter().map(|(_, case)| case).collect();
        Ok(Self {
            path: path.to_owned(),
            comments: prose(&file.comments),
            cases,
        })
    }

    /// The cases of each property.
    pub fn properties(&self) -> Vec<Vec<&Case>> {
        gather(self.cases.iter().map(|case| (&case.property, case)))
            .into_iter()
            .map(|(_, cases)| cases)
            .collect()
    }
}

/// What `expected` stands for: an answer, or the message of an error.
pub fn outcome(expected: Value) -> Result<Value, String> {
    let Value::Struct(fields) = &expected else {
        return Ok(expected);
    };
    match (fields.len(), get(fields, "error")) {
        (1, Some(Value::Text(message))) => Err(message.clone()),
        (1, Some(Value::Bool(true))) => Err(String::new()),
        _ => Ok(expected),
    }
}

/// The items of each key, with the keys in the order in which they first come.
pub fn gather<K: Eq + Hash, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let mut gathered = IndexMap::<K, Vec<T>>::new();
    items
        .into_iter()
        .for_each(|(key, item)| gathered.entry(key).or_default().push(item));
    gathered.into_iter().collect()
}

/// Without the position, which the diagnostic gives.
fn reason(error: &serde_json::Error) -> String {
    let message = error.to_string();
    clip(
        message
            .rsplit_once(" at line ")
            .map_or(&message, |(reason, _)| reason),
        200,
    )
}

fn prose(comments: &[String]) -> String {
    comments
        .iter()
        .map(|line| line.trim())
        .collect::<Vec<_>>()
        .join("\n")
        .trim()
        .to_owned()
}

struct Reader<'a> {
    path: &'a Path,
    json: &'a str,
    line_ends: Vec<usize>,
    replaced: HashSet<String>,
    /// With their uuids.
    cases: Vec<(Option<String>, Case)>,
}

impl<'a> Reader<'a> {
    fn offset(&self, raw: &RawValue) -> usize {
        raw.get().as_ptr().addr() - self.json.as_ptr().addr()
    }

    fn error(&self, raw: &RawValue, message: impl Into<String>, help: &str) -> Diagnostic {
        Diagnostic::new(message)
            .at(Place::within(self.path, self.json, self.offset(raw)))
            .help(help)
    }

    fn open<T: Deserialize<'a>>(&self, raw: &'a RawValue) -> Result<T, Diagnostic> {
        serde_json::from_str(raw.get()).map_err(|error| {
            self.error(
                raw,
                format!("this is not canonical data: {}", reason(&error)),
                FORM,
            )
        })
    }

    fn items(&mut self, items: Vec<Item<'a>>, groups: &[Rc<Label>]) -> Result<(), Diagnostic> {
        for item in items {
            let label = Rc::new(Label {
                description: self.open(item.description)?,
                comments: prose(&item.comments),
                scenarios: item.scenarios,
                offset: self.offset(item.description),
            });
            if let Some(inner) = item.cases {
                self.items(inner, &[groups, &[label]].concat())?;
                continue;
            }
            let lacks =
                |key| self.error(item.description, format!("this case has no `{key}`"), FORM);
            let property = item.property.ok_or_else(|| lacks("property"))?;
            let input = item.input.ok_or_else(|| lacks("input"))?;
            let Value::Struct(input) = self.value(input, 0)? else {
                return Err(self.error(
                    input,
                    "`input` should be an object",
                    "give each argument by its name",
                ));
            };
            let expected = outcome(self.value(item.expected.ok_or_else(|| lacks("expected"))?, 1)?);
            let line = self.line_ends.partition_point(|&end| end < label.offset) as u32 + 1;
            self.replaced.extend(item.reimplements);
            self.cases.push((
                item.uuid,
                Case {
                    label,
                    groups: groups.to_vec(),
                    line,
                    property,
                    input,
                    expected,
                },
            ));
        }
        Ok(())
    }

    fn value(&self, raw: &'a RawValue, depth: usize) -> Result<Value, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(self.error(
                raw,
                format!("this value is nested over {MAX_DEPTH} deep"),
                "make it shallower",
            ));
        }
        let text = raw.get();
        Ok(match text.as_bytes().first() {
            Some(b'n') => Value::None,
            Some(b't' | b'f') => Value::Bool(text == "true"),
            Some(b'"') => Value::Text(self.open(raw)?),
            Some(b'[') => {
                let items: Vec<&RawValue> = self.open(raw)?;
                Value::List(
                    items
                        .into_iter()
                        .map(|item| self.value(item, depth + 1))
                        .collect::<Result<_, _>>()?,
                )
            }
            Some(b'{') => {
                let mut fields = Vec::from_iter(self.open::<BTreeMap<String, &RawValue>>(raw)?);
                fields.sort_by_key(|(_, field)| self.offset(field));
                let read =
                    |(key, field): (String, _)| Ok((key.into(), self.value(field, depth + 1)?));
                Value::Struct(
                    fields
                        .into_iter()
                        .map(read)
                        .collect::<Result<_, Diagnostic>>()?,
                )
            }
            _ => number(text).ok_or_else(|| {
                self.error(
                    raw,
                    "this number is too large for any type of a kata",
                    "put it in quotes, as text",
                )
            })?,
        })
    }
}

fn number(text: &str) -> Option<Value> {
    if text.contains(['.', 'e', 'E']) {
        return text
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(|number| Value::Float(Real(number)));
    }
    text.parse()
        .map(Value::Int)
        .or_else(|_| text.parse().map(Value::Huge))
        .ok()
}
