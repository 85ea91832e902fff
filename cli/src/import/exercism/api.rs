//! The typed interface of one kata, and the calls that test it.

use std::collections::{HashMap, HashSet};

use kata_judge::internals::interface::{Field, Interface, Kind, Type};
use kata_judge::internals::text::clip;
use kata_judge::internals::value::Value;

use super::data::{self, Case, Object};
use super::infer::{self, Inference, Slot};
use super::sequence::CONSTRUCTOR;
use super::{Refusal, convert, names};

const MAX_METHODS: usize = 64;

pub struct Api<'a> {
    /// The interface's text: its types, and then the signatures.
    pub source: String,
    /// Its types alone.
    pub declarations: String,
    /// Each from `fn` to the return type.
    pub signatures: Vec<String>,
    pub interface: Interface,
    /// In the order of the data.
    pub calls: Vec<Call<'a>>,
    /// Where the data did not settle a type.
    pub guesses: Vec<String>,
}

pub struct Call<'a> {
    pub case: &'a Case,
    /// An index into the interface's functions.
    pub function: usize,
    /// A struct of the arguments.
    pub input: Value,
    /// `None` if any error is due.
    pub answer: Option<Value>,
}

/// One function or method of an [`Api`], with its own calls.
pub struct Function<'a> {
    pub interface: &'a Interface,
    pub name: &'a str,
    pub parameters: &'a [Field],
    pub returns: &'a Type,
    pub calls: Vec<&'a Call<'a>>,
}

impl<'a> Api<'a> {
    /// A function for each property of `cases`, which are at least one. With the name of an `object`
    /// they are its methods, and the first is its constructor.
    pub fn of(cases: &[&'a Case], object: Option<&str>) -> Result<Self, Refusal> {
        let refuse = |case: &Case, why| Refusal {
            line: case.line,
            why,
        };
        let properties = data::gather(cases.iter().map(|case| (case.property.as_str(), *case)));
        if let Some((_, cases)) = properties.get(1 + MAX_METHODS) {
            return Err(refuse(
                cases[0],
                format!("it has over {MAX_METHODS} operations"),
            ));
        }
        let (mut inference, mut taken) = (Inference::new(object), names::Unique::new("_"));
        let (mut signatures, mut known) = (Vec::new(), HashMap::new());
        for (index, (property, cases)) in properties.iter().enumerate() {
            let inputs: Vec<&Object> = cases.iter().map(|case| case.input.as_slice()).collect();
            let keys: Vec<&str> = infer::columns(&inputs)
                .into_iter()
                .map(|(key, _)| key)
                .collect();
            inference.vocabulary = vocabulary(cases);
            let mut parameters = parameters(&mut inference, property, &inputs, &keys)
                .map_err(|why| refuse(cases[0], why))?;
            let (name, answer) = match object {
                Some(object) if index == 0 => (CONSTRUCTOR.to_owned(), object.to_owned()),
                _ => {
                    // The data cannot show that a method leaves its object as it was.
                    parameters.splice(0..0, object.map(|_| "&mut self".to_owned()));
                    let answer =
                        answer(&mut inference, cases).map_err(|why| refuse(cases[0], why))?;
                    (taken.take(&names::identifier(property)), answer)
                }
            };
            let returns = match answer.as_str() {
                _ if cases.iter().any(|case| case.expected.is_err()) => {
                    format!(" -> Result<{answer}, String>")
                }
                "()" => String::new(),
                _ => format!(" -> {answer}"),
            };
            signatures.push(format!("fn {name}({}){returns}", parameters.join(", ")));
            known.insert(*property, (index, keys));
        }

        let declarations = inference.declarations();
        let source = declarations.clone() + &declare(&signatures, object);
        let interface = Interface::parse(&source)
            .map_err(|error| refuse(cases[0], format!("in its types, {}", error.message)))?;
        let call = |case: &&'a Case| {
            let (function, keys) = &known[case.property.as_str()];
            let misfit = || {
                refuse(
                    case,
                    format!("no type fits the case {}", case.label.quoted()),
                )
            };
            Call::new(&interface, *function, keys, case).ok_or_else(misfit)
        };
        let calls = cases.iter().map(call).collect::<Result<_, _>>()?;
        Ok(Self {
            source,
            declarations,
            signatures,
            interface,
            calls,
            guesses: inference.guesses,
        })
    }

    pub fn is_object(&self) -> bool {
        matches!(self.interface.kind, Kind::Object(_))
    }

    pub fn name_of(&self, call: &Call) -> &str {
        &self.interface.functions()[call.function].name
    }

    /// The calls of each case. Only an object's case has several.
    pub fn cases(&self) -> impl Iterator<Item = &[Call<'a>]> {
        self.calls
            .chunk_by(|one, next| one.case.label.offset == next.case.label.offset)
    }

    pub fn functions(&self) -> Vec<Function<'_>> {
        let functions = self
            .interface
            .functions()
            .iter()
            .enumerate()
            .map(|(index, declared)| Function {
                interface: &self.interface,
                name: &declared.name,
                parameters: &declared.parameters,
                returns: &declared.returns,
                calls: self
                    .calls
                    .iter()
                    .filter(|call| call.function == index)
                    .collect(),
            });
        functions.collect()
    }
}

impl<'a> Call<'a> {
    fn new(interface: &Interface, function: usize, keys: &[&str], case: &'a Case) -> Option<Self> {
        let declared = &interface.functions()[function];
        let argument = |(key, parameter): (&&str, &Field)| {
            let json = data::get(&case.input, key).unwrap_or(&Value::None);
            Some((
                parameter.name.clone(),
                convert::typed(interface, &parameter.ty, json)?,
            ))
        };
        let input = Value::Struct(
            keys.iter()
                .zip(&declared.parameters)
                .map(argument)
                .collect::<Option<_>>()?,
        );
        let answer = match &case.expected {
            Ok(json) => Some(convert::typed(interface, &declared.returns, json)?),
            Err(_) => None,
        };
        Some(Self {
            case,
            function,
            input,
            answer,
        })
    }
}

fn parameters(
    inference: &mut Inference,
    property: &str,
    inputs: &[&Object],
    keys: &[&str],
) -> Result<Vec<String>, String> {
    if keys.len() > infer::MAX_FIELDS {
        return Err(format!(
            "`{}` takes over {} arguments",
            clip(property, 60),
            infer::MAX_FIELDS
        ));
    }
    let mut taken = names::Unique::new("_");
    let parameter = |key: &&str| {
        let ty = inference.field(inputs, key, Slot::named(&subject(key, keys)))?;
        Ok(format!(
            "{}: {}",
            taken.take(&names::identifier(key)),
            borrowed(&ty)
        ))
    };
    keys.iter().map(parameter).collect()
}

/// The type of the answers, short of any `Result` around it.
fn answer(inference: &mut Inference, cases: &[&Case]) -> Result<String, String> {
    let answers: Vec<&Value> = cases
        .iter()
        .filter_map(|case| case.expected.as_ref().ok())
        .collect();
    if answers.iter().all(|answer| **answer == Value::Unit) {
        return Ok("()".to_owned());
    }
    let is_list = answers
        .iter()
        .all(|answer| matches!(answer, Value::List(_) | Value::None));
    inference.ty(
        &answers,
        Slot::named(if is_list {
            plural_in(&cases[0].property)
        } else {
            "answer"
        }),
    )
}

fn declare(signatures: &[String], object: Option<&str>) -> String {
    let lines = |indent: &str| {
        signatures
            .iter()
            .map(|line| format!("{indent}pub {line};\n"))
            .collect::<String>()
    };
    match object {
        Some(object) => format!(
            "pub struct {object};\nimpl {object} {{\n{}}}\n",
            lines("    ")
        ),
        None => lines(""),
    }
}

/// The words of the inputs' texts.
fn vocabulary(cases: &[&Case]) -> HashSet<String> {
    let mut words = HashSet::new();
    for value in data::everything(cases.iter().flat_map(|case| case.arguments())) {
        if let Value::Text(text) = value {
            words.extend(
                text.split(|c: char| !c.is_alphanumeric())
                    .map(str::to_lowercase),
            );
        }
    }
    words
}

/// What a parameter is: `queen` for `whiteQueen`, if there is a `blackQueen` too.
fn subject(key: &str, keys: &[&str]) -> String {
    let last = |key| names::words(key).pop();
    last(key)
        .filter(|word| {
            keys.iter()
                .any(|other| *other != key && last(other).as_ref() == Some(word))
        })
        .unwrap_or(key.to_owned())
}

/// `Points` in `findSaddlePoints`, to name the items of the answer.
fn plural_in(property: &str) -> &str {
    &property[property.rfind(char::is_uppercase).unwrap_or(0)..]
}

/// The type as a Rust programmer would take it.
fn borrowed(ty: &str) -> String {
    match (
        ty,
        ty.strip_prefix("Vec<")
            .and_then(|item| item.strip_suffix('>')),
    ) {
        ("String" | "Option<String>", _) => ty.replace("String", "&str"),
        (_, Some("String")) => "&[&str]".to_owned(),
        (_, Some(item)) => format!("&[{item}]"),
        _ => ty.to_owned(),
    }
}
