//! Says more of a crash than the judged program could: its line, and the habit behind it.

use std::time::Duration;

use super::Judge;
use crate::entry::Entry;
use crate::kata::{Limits, StoredProblem};
use crate::language::Role;
use crate::run::{Outcome, Precision, Runner};

/// The entry, built to tell which line a crash came through.
enum Tracer {
    Unbuilt,
    Built(Box<Runner>),
    /// It does not build, or does not keep within the limits.
    Unusable,
}

pub struct Crashes<'a> {
    judge: &'a Judge,
    entry: &'a Entry,
    tracer: Tracer,
}

impl<'a> Crashes<'a> {
    pub fn new(judge: &'a Judge, entry: &'a Entry) -> Self {
        Self {
            judge,
            entry,
            tracer: Tracer::Unbuilt,
        }
    }

    /// The `message` of a runtime error on this problem, with whatever can be added to it.
    pub fn explain(&mut self, problem: &StoredProblem, message: String) -> String {
        let Entry {
            language, source, ..
        } = self.entry;
        if let Some(advice) = language.advice(source, &message) {
            return format!("{message}\nhelp: {advice}");
        }
        // The input of an interactive case is the interactor's, so it would not take the entry the same way.
        if self.judge.kata.is_interactive
            || !language.can_trace(&message)
            || message.contains(&language.file_name(source))
        {
            return message;
        }
        problem
            .read()
            .ok()
            .and_then(|problem| self.trace(&problem.input, &message))
            .unwrap_or(message)
    }

    fn trace(&mut self, input: &[u8], message: &str) -> Option<String> {
        let (judge, entry) = (self.judge, self.entry);
        if let Tracer::Unbuilt = self.tracer {
            let limits = judge.limits_for(entry);
            let limits = Limits {
                time: limits.time + Duration::from_secs(2),
                ..limits
            };
            let built = judge.runner(entry, Role::Traced, limits, 64 << 20, Precision::Rough);
            self.tracer = built.map_or(Tracer::Unusable, |runner| Tracer::Built(Box::new(runner)));
        }
        let Tracer::Built(tracer) = &mut self.tracer else {
            return None;
        };
        let run = tracer.call(input).ok()?;
        if let Some(Outcome::Crashed(traced)) = run
            .earlier
            .iter()
            .chain([&run.outcome])
            .find(|outcome| matches!(outcome, Outcome::Crashed(_)))
        {
            return Some(traced.clone());
        }
        // That build is slower and takes more stack. Where it fails in another way, its line would mislead.
        let (verdict, said) = run.outcome.complaint()?;
        if verdict.is_limit() {
            self.tracer = Tracer::Unusable;
            return None;
        }
        if !message.starts_with(said) {
            return None;
        }
        let program = &tracer.starter().program;
        let line = entry
            .language
            .crash_line(&judge.cache, &program.dir, &run.printed)?;
        let quoted = crate::text::clip(entry.source.lines().nth(line.checked_sub(1)?)?.trim(), 200);
        Some(format!(
            "{message}\n  at {}:{line}: {quoted}",
            program.file_name
        ))
    }
}
