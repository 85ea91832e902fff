//! A failure as text that a program reads: in a runtime's reply or last words, and in the cache.
//!
//! A record is the failure's sort, its line (0 if that is not known) and the sort's own fields,
//! with a NUL between each two. The last field may hold anything. A line that is not in the main
//! file is written `file:line`.

use super::{BuildLimit, Cause, Failure, Found, LastWords, Misfit, Note, Place, values};
use crate::text;

/// What a runtime prints before the record of the crash that ends a whole program.
pub const LAST_WORDS: &str = "kata-failure:";

/// A crash in `file`. Text that is no record is an exception without a place.
pub fn read_crash(record: &str, file: &str) -> Failure {
    let plain = || Cause::Exception(record.to_owned()).into();
    let Some((sort, Place { file, line, .. }, text)) = split(record, file) else {
        return plain();
    };
    if let Some(misfit) = Misfit::read(sort, text) {
        return Cause::Misfit(Box::new(misfit)).into();
    }
    let (file, text) = (&file, text.trim_end().to_owned());
    match sort {
        "exception" => Cause::Exception(text).at(file, line),
        "stack-overflow" => Cause::StackOverflow(text).at(file, line),
        "missing-import" => Cause::MissingImport(text).at(file, line),
        "unwritten" => Cause::Unwritten(text).at(file, line),
        "mixed-bigint" => with_note(Cause::Exception(text).at(file, line), Note::MixedBigInt),
        "input-in-function" => {
            with_note(Cause::Exception(text).at(file, line), Note::InputInFunction)
        }
        "exit-while-loading" => with_note(
            Cause::Exception(text).at(file, line),
            Note::ExitWhileLoading,
        ),
        "prompt-in-program" => {
            with_note(Cause::Exception(text).at(file, line), Note::PromptInProgram)
        }
        "misnamed" => {
            let Some((wanted, own)) = text.split_once('\0') else {
                return plain();
            };
            let own = text::clip(own, 200);
            with_note(
                Cause::Unwritten(wanted.to_owned()).into(),
                Note::NearMiss { own, line },
            )
        }
        _ => plain(),
    }
}

/// Why a runtime has no answer to send, though the function has returned.
pub fn read_mistyped(record: &str) -> Cause {
    values::read_mistyped(record).unwrap_or_else(|| Cause::Mistyped(record.to_owned()))
}

fn with_note(mut failure: Failure, note: Note) -> Failure {
    failure.notes.push(note);
    failure
}

/// The crash that a runtime has told of at the end of `printed`.
pub fn read_last_words(printed: &str, file: &str) -> Option<LastWords> {
    let (before, record) = printed.rsplit_once(LAST_WORDS)?;
    split(record, file)?;
    Some(LastWords {
        account: before.len()..printed.len(),
        failure: read_crash(record, file),
    })
}

/// `printed`, with no more than the text of any last words in it.
pub fn in_plain_text(printed: String) -> String {
    if let Some((before, record)) = printed.rsplit_once(LAST_WORDS)
        && let Some((_, _, text)) = split(record, "")
    {
        return format!("{before}{text}");
    }
    printed
}

/// Why `file` does not build or load. Text that is no record is a compiler's own.
pub fn read_refusal(record: &str, file: &str) -> Failure {
    refusal(record, file).unwrap_or_else(|| Cause::Diagnostics(record.to_owned()).into())
}

fn refusal(record: &str, file: &str) -> Option<Failure> {
    let (sort, place, rest) = split(record, file)?;
    let cause = match sort {
        "diagnostics" => Cause::Diagnostics(rest.to_owned()),
        "forbidden-import" => Cause::ForbiddenImport(rest.to_owned()),
        "build-memory" => Cause::BuildLimit(BuildLimit::Memory(rest.parse().ok()?)),
        "build-disk" => Cause::BuildLimit(BuildLimit::Disk(rest.parse().ok()?)),
        "signature" => {
            let (expected, found) = rest.split_once('\0')?;
            Cause::WrongSignature {
                expected: expected.to_owned(),
                found: read_found(found)?,
            }
        }
        _ => return None,
    };
    Some(cause.at(&place.file, place.line))
}

fn read_found(fields: &str) -> Option<Found> {
    let (sort, rest) = fields.split_once('\0')?;
    Some(match sort {
        "no-function" => Found::NoFunction(rest.to_owned()),
        "no-method" => Found::NoMethod(rest.to_owned()),
        "no-constructor" => Found::NoConstructor(rest.to_owned()),
        "no-instance" => Found::NoInstance(rest.to_owned()),
        "own-copy" => Found::OwnCopy(rest.to_owned()),
        "no-class" => Found::NoClass(rest.to_owned()),
        "diagnostics" => Found::Diagnostics(rest.to_owned()),
        "answer" => Found::Answer(rest.to_owned()),
        "private" => Found::Private(rest.to_owned()),
        "unfit" => Found::Unfit(rest.to_owned()),
        "near-miss" | "parameter" | "copy" | "tie" | "no-field" | "no-variant"
        | "other-receiver" => {
            let (first, second) = rest.split_once('\0')?;
            let (first, second) = (first.to_owned(), second.to_owned());
            match sort {
                "tie" => Found::Tie(first, second),
                "no-field" => Found::NoField(first, second),
                "no-variant" => Found::NoVariant(first, second),
                "other-receiver" => Found::OtherReceiver(first, second),
                "near-miss" => Found::NearMiss {
                    wanted: first,
                    own: second,
                },
                "parameter" => Found::Parameter {
                    function: first,
                    parameter: second,
                },
                _ => Found::Copy {
                    function: first,
                    parameter: second,
                },
            }
        }
        "parameters" => {
            let mut fields = rest.split('\0');
            Found::Parameters {
                function: fields.next()?.to_owned(),
                takes: fields.next()?.parse().ok()?,
                given: fields.next()?.parse().ok()?,
            }
        }
        _ => return None,
    })
}

/// What [`read_refusal`] reads. `None` for a failure that is never kept.
pub fn write_refusal(failure: &Failure) -> Option<String> {
    let (sort, rest) = match &failure.cause {
        Cause::Diagnostics(text) => ("diagnostics", text.clone()),
        Cause::ForbiddenImport(path) => ("forbidden-import", path.clone()),
        Cause::BuildLimit(BuildLimit::Memory(bytes)) => ("build-memory", bytes.to_string()),
        Cause::BuildLimit(BuildLimit::Disk(bytes)) => ("build-disk", bytes.to_string()),
        Cause::WrongSignature { expected, found } => {
            ("signature", format!("{expected}\0{}", write_found(found)))
        }
        _ => return None,
    };
    let line = failure.place.as_ref().map_or(0, |place| place.line);
    Some(format!("{sort}\0{line}\0{rest}"))
}

fn write_found(found: &Found) -> String {
    match found {
        Found::NoFunction(name) => format!("no-function\0{name}"),
        Found::NoMethod(name) => format!("no-method\0{name}"),
        Found::NoConstructor(name) => format!("no-constructor\0{name}"),
        Found::NoInstance(name) => format!("no-instance\0{name}"),
        Found::OwnCopy(name) => format!("own-copy\0{name}"),
        Found::NoClass(name) => format!("no-class\0{name}"),
        Found::NearMiss { wanted, own } => format!("near-miss\0{wanted}\0{own}"),
        Found::Parameter {
            function,
            parameter,
        } => format!("parameter\0{function}\0{parameter}"),
        Found::Copy {
            function,
            parameter,
        } => format!("copy\0{function}\0{parameter}"),
        Found::Tie(one, other) => format!("tie\0{one}\0{other}"),
        Found::NoField(ty, name) => format!("no-field\0{ty}\0{name}"),
        Found::NoVariant(ty, name) => format!("no-variant\0{ty}\0{name}"),
        Found::OtherReceiver(name, ty) => format!("other-receiver\0{name}\0{ty}"),
        Found::Answer(name) => format!("answer\0{name}"),
        Found::Private(name) => format!("private\0{name}"),
        Found::Unfit(name) => format!("unfit\0{name}"),
        Found::Diagnostics(text) => format!("diagnostics\0{text}"),
        Found::Parameters {
            function,
            takes,
            given,
        } => format!("parameters\0{function}\0{takes}\0{given}"),
    }
}

/// `line` in the `main` file, or `file:line`.
pub fn read_place(text: &str, main: &str) -> Option<Place> {
    let (file, line) = text.rsplit_once(':').unwrap_or((main, text));
    Some(Place::new(&text::clip(file, 300), line.parse().ok()?))
}

fn split<'a>(record: &'a str, main: &str) -> Option<(&'a str, Place, &'a str)> {
    let (sort, rest) = record.split_once('\0')?;
    let (place, rest) = rest.split_once('\0')?;
    Some((sort, read_place(place, main)?, rest))
}
