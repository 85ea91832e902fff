//! The input of `kata run`: TOML, or calls as `kata show` and a failure print them.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::interface::{Function, Interface, Kind, Shape};
use kata_judge::internals::kata::{Expect, Kata, Problem};
use kata_judge::internals::name;
use kata_judge::internals::value::{Value, wire};

use super::notation::{self, Answer, Group, Item, Literal, Statement};
use super::values::{self, is_named, quoted};

/// `expect` is the answer that it should get: a program's output, or a value in the notation of the input.
pub fn read(kata: &Kata, text: &str, expect: Option<&str>) -> Result<Problem, Diagnostic> {
    let interface = &kata.interface;
    if interface.is_program() {
        let mut problem = kata.typed_problem(text)?;
        if let Some(output) = expect {
            let (ty, mut encoded) = (&interface.callees()[0].returns, Vec::new());
            wire::encode(interface, ty, &Value::Text(output.to_owned()), &mut encoded);
            problem.expect = Expect::Value(encoded);
        }
        return Ok(problem);
    }

    let mut text = if is_bare_text(interface, text) {
        quoted(text)
    } else {
        text.trim().to_owned()
    };
    if let Some(answer) = expect {
        text = format!("{text} -> {answer}");
    }
    let not_toml = match kata.typed_problem(&text) {
        Ok(problem) => return Ok(problem),
        Err(error) => error,
    };
    let unreadable = || Diagnostic::new("this input cannot be read").help(right_form(kata));
    let statements = notation::statements(&text).unwrap_or_default();
    if statements.is_empty() || is_whole_case(interface, &statements) {
        if text.contains('=') && !text.contains('(') {
            return Err(not_toml);
        }
        if text.is_empty() {
            return Err(not_toml.help(right_form(kata)));
        }
        return Err(unreadable());
    }
    let keys = case_keys(kata, &statements)?;
    // A word that is no value, such as a text without its quotes.
    if values::table(&keys).parse::<toml_edit::Value>().is_err() {
        return Err(unreadable());
    }
    kata.typed_problem(&keys.join(", "))
}

/// Whether it is the text for a function's only parameter, whose quotes the shell has taken.
fn is_bare_text(interface: &Interface, text: &str) -> bool {
    let [function] = interface.functions() else {
        return false;
    };
    let [parameter] = &function.parameters[..] else {
        return false;
    };
    let start = text.trim_start();
    let is_notation = match start.split_once(['=', ':', '(']) {
        _ if start.starts_with(['"', '\'']) => true,
        Some((before, _)) => {
            let first = before.trim_matches(['{', ' ', '"']);
            [&*function.name, &*parameter.name, "input", "call"]
                .iter()
                .any(|name| is_named(first, name))
        }
        None => start.is_empty(),
    };
    matches!(parameter.ty.shape, Shape::Text | Shape::Char) && !is_notation
}

/// Whether it starts with a key of a case, and so was meant as TOML.
fn is_whole_case(interface: &Interface, statements: &[Statement]) -> bool {
    let Some(key) = statements[0].items.first().and_then(values::key_of) else {
        return false;
    };
    let mut parameters = interface.functions().iter().flat_map(|f| &f.parameters);
    ["input", "call", "steps"].contains(&key) && parameters.all(|known| &*known.name != key)
}

/// The keys of the case that makes these calls.
fn case_keys(kata: &Kata, statements: &[Statement]) -> Result<Vec<String>, Diagnostic> {
    let interface = &kata.interface;
    match (&interface.kind, statements) {
        (Kind::Object(object), [first, rest @ ..]) => {
            let (constructor, methods) = (&object.functions[0], &object.functions[1..]);
            // A constructor without arguments may be left out.
            let (mut keys, calls) = match call_in(first) {
                Some(call)
                    if methods
                        .iter()
                        .any(|known| is_named(&call.name, &known.name)) =>
                {
                    (vec!["input = {}".to_owned()], statements)
                }
                Some(call) => (call_keys(interface, constructor, &call.items, first), rest),
                None => (call_keys(interface, constructor, &first.items, first), rest),
            };
            let mut steps = Vec::new();
            for statement in calls {
                steps.push(values::table(&named_call_keys(kata, methods, statement)?));
            }
            if !steps.is_empty() || first.answer.is_none() {
                keys.push(format!("steps = [{}]", steps.join(", ")));
            }
            Ok(keys)
        }
        (Kind::Functions(functions), [statement]) => match &functions[..] {
            [only] => Ok(call_keys(
                interface,
                only,
                arguments(only, statement),
                statement,
            )),
            several => named_call_keys(kata, several, statement),
        },
        _ => Err(Diagnostic::new("this is more than one input").help("give one at a time")),
    }
}

fn call_in(statement: &Statement) -> Option<&Group> {
    match &statement.items[..] {
        [
            Item {
                value: Literal::Group(group),
                ..
            },
        ] if !group.name.is_empty() => Some(group),
        _ => None,
    }
}

/// The arguments of a kata's only function. They may stand alone, in its call, or between braces.
fn arguments<'a>(function: &Function, statement: &'a Statement) -> &'a [Item] {
    let [
        Item {
            key: None,
            value: Literal::Group(group),
        },
    ] = &statement.items[..]
    else {
        return &statement.items;
    };
    let is_parameter = |key: &str| {
        function
            .parameters
            .iter()
            .any(|known| is_named(key, &known.name))
    };
    let names_one = group
        .items
        .first()
        .and_then(values::key_of)
        .is_some_and(is_parameter);
    if is_named(&group.name, &function.name)
        || (group.name.is_empty() && (names_one || function.parameters.len() != 1))
    {
        &group.items
    } else {
        &statement.items
    }
}

fn named_call_keys(
    kata: &Kata,
    functions: &[Function],
    statement: &Statement,
) -> Result<Vec<String>, Diagnostic> {
    let names: Vec<&str> = functions.iter().map(|function| &*function.name).collect();
    let Some(call) = call_in(statement) else {
        let help = format!("name what to call, as in `{}(…)`", names[0]);
        return Err(Diagnostic::new("this input has something that is no call").help(help));
    };
    let Some(function) = functions
        .iter()
        .find(|known| is_named(&call.name, &known.name))
    else {
        let error = Diagnostic::new(format!("the interface has no `{}`", call.name));
        return Err(error.help(name::suggest(&call.name, &names)));
    };
    let mut keys = vec![format!("call = {}", quoted(&function.name))];
    keys.extend(call_keys(&kata.interface, function, &call.items, statement));
    Ok(keys)
}

fn call_keys(
    interface: &Interface,
    function: &Function,
    arguments: &[Item],
    statement: &Statement,
) -> Vec<String> {
    let input = values::fields_table(interface, arguments, &function.parameters);
    let mut keys = vec![format!("input = {input}")];
    match &statement.answer {
        None => {}
        Some(Answer::AnyError) => keys.push("error = true".to_owned()),
        Some(Answer::Value(answer)) => {
            keys.push(match (values::inside(answer, "Err"), function.result()) {
                (Some(error), Some((_, ty))) => {
                    format!("error = {}", values::typed(interface, error, ty))
                }
                _ => format!(
                    "expect = {}",
                    values::typed(interface, answer, &function.returns)
                ),
            });
        }
    }
    if let Some(times) = &statement.times {
        keys.push(format!("times = {times}"));
    }
    keys
}

/// What an interactive kata's input is, with that of a public case if one is short.
pub fn interactors_form(kata: &Kata) -> String {
    let form = "the input sets up the interactor, which is the program that talks with yours";
    for case in kata.cases.iter().filter(|case| !case.group.hidden) {
        if let Ok(problem) = case.problem.read()
            && let Value::Text(input) = problem.steps(&kata.interface)[0].input()
            && input.trim().lines().count() == 1
            && input.len() <= 200
        {
            return format!("{form}: write it as in `{}`", input.trim());
        }
    }
    format!("{form}: write it as a failed case shows it")
}

fn right_form(kata: &Kata) -> String {
    match example(kata) {
        Some(example) if example.len() <= 200 => format!("write the input as in `{example}`"),
        _ => format!(
            "write the input as `kata show {}` writes the examples",
            kata.id
        ),
    }
}

/// The arguments of the first public case of a kata with one function.
fn example(kata: &Kata) -> Option<String> {
    let [_] = kata.interface.functions() else {
        return None;
    };
    let case = kata.cases.iter().find(|case| !case.group.hidden)?;
    let problem = case.problem.read().ok()?;
    let arguments = problem.steps(&kata.interface).first()?.arguments();
    let pairs: Vec<String> = arguments
        .iter()
        .map(|(name, value)| format!("{name} = {}", value.to_toml()))
        .collect();
    Some(pairs.join(", "))
}
