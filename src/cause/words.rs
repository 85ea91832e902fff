//! A failure in words. `Display` gives the English ones, which JSON carries.

use std::fmt;

use super::{BuildLimit, Cause, Failure, Found, Note, Place, Warning};
use crate::folder::file::Encoding;
use crate::locale::Locale;
use crate::process::Exit;
use crate::process::denial::Denial;
use crate::text::size;
use crate::verdict::Fault;

impl Failure {
    /// It may be empty, where the verdict and what was printed say all.
    pub fn words(&self, locale: Locale) -> String {
        let mut words = cause(&self.cause, self.place.as_ref(), locale);
        if self.while_loading {
            words = locale.say_with("cause.while-loading", &[("failure", &words)]);
        }
        if let Some(Place {
            file,
            line,
            quote: Some(quote),
        }) = &self.place
        {
            let at = locale.say_with(
                "cause.at",
                &[("file", file), ("line", line), ("quote", quote)],
            );
            words = above(&words, &at);
        }
        for one in &self.notes {
            words = above(&words, &note(one, locale));
        }
        words
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words(Locale::English))
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ending(*self, Locale::English))
    }
}

impl Warning {
    pub fn words(&self, locale: Locale) -> String {
        match self {
            Self::Compiler(text) => text.clone(),
            Self::SharedState { file, object } => {
                locale.say_with("note.shared-state", &[("file", file), ("object", object)])
            }
            Self::ValueReceiver {
                place,
                method,
                receiver,
            } => locale.say_with(
                "note.value-receiver",
                &[
                    ("file", &place.file),
                    ("line", &place.line),
                    ("method", method),
                    ("receiver", receiver),
                ],
            ),
            Self::SlowLoad { file, time } => locale.say_with(
                "note.slow-load",
                &[("file", file), ("milliseconds", &time.as_millis())],
            ),
        }
    }
}

/// Two texts, each on lines of its own. Either may be empty.
fn above(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() {
        return format!("{first}{second}");
    }
    format!("{}\n{second}", first.trim_end())
}

fn cause(cause: &Cause, place: Option<&Place>, locale: Locale) -> String {
    let place = place.map(|place| format!("{}:{}", place.file, place.line));
    match cause {
        // Python and Node give a syntax error no label, so their runtimes add the usual one.
        Cause::Diagnostics(text) if let Some(rest) = text.strip_prefix("error: ") => {
            locale.say_with("cause.error", &[("text", &rest)])
        }
        Cause::Diagnostics(text)
        | Cause::Exception(text)
        | Cause::MissingImport(text)
        | Cause::Mistyped(text)
        | Cause::Objection(text) => text.clone(),
        Cause::WrongSignature { expected, found } => signature(expected, found, place, locale),
        Cause::Unsupported(why) => {
            locale.say_with("cause.unsupported", &[("why", &why.reason(locale))])
        }
        Cause::ForbiddenImport(path) => locale.say_with(
            "cause.forbidden-import",
            &[("place", &place.unwrap_or_default()), ("path", path)],
        ),
        Cause::BuildLimit(limit) => build_limit(*limit, locale),
        Cause::CompilerEnded { exit, printed } => {
            let how = ending(*exit, locale);
            let headline = locale.say_with("cause.compiler-ended", &[("how", &how)]);
            above(&headline, printed)
        }
        Cause::Mismatch(mismatch) => mismatch.worded(locale),
        Cause::Malformed(malformed) => malformed.words(locale),
        Cause::Misfit(misfit) => misfit.words(locale),
        Cause::NoProgram => locale.say("cause.no-program").to_owned(),
        Cause::StackOverflow(calls) => above(locale.say("cause.stack-overflow"), calls),
        Cause::Unwritten(name) => locale.say_with("cause.unwritten", &[("name", name)]),
        Cause::Ended(exit) => locale.say_with("cause.ended", &[("how", &ending(*exit, locale))]),
        Cause::EndedUnanswered(exit) => {
            locale.say_with("cause.ended-unanswered", &[("how", &ending(*exit, locale))])
        }
        Cause::TooManyThreads(most) => locale.say_with("cause.threads", &[("most", most)]),
        Cause::Garbage => locale.say("cause.garbage").to_owned(),
        Cause::CpuTime(time) => {
            locale.say_with("cause.cpu-time", &[("limit", &format!("{time:?}"))])
        }
        Cause::WallTime(time) => {
            locale.say_with("cause.wall-time", &[("time", &format!("{time:?}"))])
        }
        Cause::Deadlock(time) => {
            locale.say_with("cause.deadlock", &[("time", &format!("{time:?}"))])
        }
        Cause::Memory(bytes) => locale.say_with("cause.memory", &[("limit", &size(*bytes))]),
        Cause::Output(bytes) => locale.say_with("cause.output", &[("limit", &size(*bytes))]),
        Cause::Printing(bytes) => locale.say_with("cause.printing", &[("limit", &size(*bytes))]),
        Cause::Raised(text) => locale.say_with("cause.raised", &[("exception", text)]),
        Cause::Oversized(bytes) => locale.say_with("cause.answer-oversized", &[("bytes", bytes)]),
        Cause::NestedTooDeep(most) => locale.say_with("cause.answer-too-deep", &[("most", most)]),
        Cause::ChainTooLong(most) => locale.say_with("cause.answer-too-long", &[("most", most)]),
        Cause::NotKept => locale.say("cause.answer-not-kept").to_owned(),
        Cause::OutputRejected => locale.say("cause.output-rejected").to_owned(),
        Cause::DialogueRejected => locale.say("cause.dialogue-rejected").to_owned(),
        Cause::Differs | Cause::OwnTestsFailed => String::new(),
        Cause::NoOwnTests => locale.say("tester.no-test-yet").to_owned(),
        // A fault's text is for whoever runs the judge, and is in English like the commands.
        Cause::Fault(fault) if locale == Locale::English => fault.to_string(),
        Cause::Fault(Fault::Missing(_)) => locale.say("cause.fault-missing").to_owned(),
        Cause::Fault(_) => locale.say("cause.fault-broken").to_owned(),
    }
}

fn signature(expected: &str, found: &Found, place: Option<String>, locale: Locale) -> String {
    let found = match found {
        Found::NoFunction(name) => locale.say_with("signature.no-function", &[("name", name)]),
        Found::NoMethod(name) => locale.say_with("signature.no-method", &[("name", name)]),
        Found::NoConstructor(name) => {
            locale.say_with("signature.no-constructor", &[("name", name)])
        }
        Found::NoInstance(name) => locale.say_with("signature.no-instance", &[("name", name)]),
        Found::OwnCopy(name) => locale.say_with("signature.own-copy", &[("name", name)]),
        Found::NoClass(name) => locale.say_with("signature.no-class", &[("name", name)]),
        Found::Parameters {
            function,
            takes,
            given,
        } => locale.say_with(
            "signature.parameters",
            &[("function", function), ("count", takes), ("given", given)],
        ),
        Found::NearMiss { wanted, own } => {
            locale.say_with("signature.near-miss", &[("wanted", wanted), ("own", own)])
        }
        Found::Parameter {
            function,
            parameter,
        } => locale.say_with(
            "signature.parameter",
            &[("function", function), ("parameter", parameter)],
        ),
        Found::Copy {
            function,
            parameter,
        } => locale.say_with(
            "signature.copy",
            &[("function", function), ("parameter", parameter)],
        ),
        Found::Answer(name) => locale.say_with("signature.answer", &[("name", name)]),
        Found::Private(name) => locale.say_with("signature.private", &[("name", name)]),
        Found::Unfit(name) => locale.say_with("signature.unfit", &[("name", name)]),
        Found::Tie(one, other) => {
            locale.say_with("signature.tie", &[("one", one), ("other", other)])
        }
        Found::NoField(ty, name) => {
            locale.say_with("signature.no-field", &[("type", ty), ("name", name)])
        }
        Found::NoVariant(ty, name) => {
            locale.say_with("signature.no-variant", &[("type", ty), ("name", name)])
        }
        Found::OtherReceiver(name, ty) => {
            locale.say_with("signature.other-receiver", &[("name", name), ("type", ty)])
        }
        Found::Diagnostics(text) => text.clone(),
    };
    let mut lines = vec![locale.say_with("signature.wrong", &[("found", &found)])];
    if let Some(place) = place {
        lines.push(format!("  --> {place}"));
    }
    lines.push(locale.say("signature.expects").to_owned());
    lines.extend(expected.lines().map(|line| format!("    {line}")));
    lines.join("\n")
}

fn build_limit(limit: BuildLimit, locale: Locale) -> String {
    match limit {
        BuildLimit::Time(time) => {
            locale.say_with("cause.build-time", &[("seconds", &time.as_secs())])
        }
        BuildLimit::Memory(bytes) => {
            locale.say_with("cause.build-memory", &[("limit", &size(bytes))])
        }
        BuildLimit::Disk(bytes) => locale.say_with("cause.build-disk", &[("limit", &size(bytes))]),
        BuildLimit::Threads => locale.say("cause.build-threads").to_owned(),
        BuildLimit::Output => locale.say("cause.build-output").to_owned(),
    }
}

fn ending(exit: Exit, locale: Locale) -> String {
    match exit {
        // Windows' codes for its other fatal errors, such as a missing DLL, are looked up in hexadecimal.
        Exit::Code(code) if code.cast_unsigned() >> 16 == 0xC000 => {
            locale.say_with("exit.windows-error", &[("code", &format!("{code:#X}"))])
        }
        Exit::Code(code) => locale.say_with("exit.status", &[("code", &code)]),
        Exit::Signal(4) => locale.say("exit.illegal-instruction").to_owned(),
        Exit::Signal(6) => locale.say("exit.aborted").to_owned(),
        Exit::Signal(8) => locale.say("exit.arithmetic").to_owned(),
        Exit::Signal(11) => locale.say("exit.segmentation-fault").to_owned(),
        Exit::Signal(signal) => locale.say_with("exit.signal", &[("signal", &signal)]),
    }
}

fn note(note: &Note, locale: Locale) -> String {
    let words = match note {
        Note::Encoding(Encoding::Windows1252 { first_bad_line }) => {
            return locale.say_with("note.windows-1252", &[("line", first_bad_line)]);
        }
        Note::Encoding(Encoding::Utf16) => locale.say("note.utf-16"),
        Note::Encoding(Encoding::Utf8) => "",
        Note::Denied(Denial::Process) => locale.say("note.denied-process"),
        Note::Denied(Denial::Socket) => locale.say("note.denied-socket"),
        Note::Denied(Denial::SharedMemory) => locale.say("note.denied-shared-memory"),
        Note::Denied(Denial::Call) => locale.say("note.denied-call"),
        Note::Denied(Denial::File) => locale.say("note.denied-file"),
        Note::ForJudges(message) => {
            return locale.say_with("note.for-judges", &[("message", message)]);
        }
        Note::Libraries { language, names } if names.is_empty() => {
            return locale.say_with("note.no-libraries", &[("language", language)]);
        }
        Note::Libraries { language, names } => {
            let names = crate::text::clip(&names.join(", "), 400);
            return locale.say_with(
                "note.libraries",
                &[("language", language), ("names", &names)],
            );
        }
        Note::VoidMain => locale.say("note.void-main"),
        Note::PrintedAnswer => locale.say("note.printed-answer"),
        Note::ExitWhileLoading => locale.say("note.exit-while-loading"),
        Note::InputInFunction => locale.say("note.input-in-function"),
        Note::PromptInProgram => locale.say("note.prompt-in-program"),
        Note::NearMiss { own, line } => {
            return locale.say_with("note.near-miss", &[("own", own), ("line", line)]);
        }
        Note::MixedBigInt => locale.say("note.mixed-bigint"),
    };
    words.to_owned()
}
