//! What `kata check` has to say of one kata.

use std::collections::HashSet;
use std::fmt::Display;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::{Case, Kata};
use kata_judge::internals::render::{Line, Text, Tone};
use kata_judge::internals::text::count;
use kata_judge::internals::verdict::Fault;

use super::remembered::Soundness;
use crate::exit::Status;

/// How many problems of one kind are printed. One mistake can spoil every case.
pub const MOST_SHOWN: usize = 10;
const MARGIN: usize = 11;

pub struct Findings {
    kata: String,
    reveal: bool,
    text: Text,
    status: Status,
    problems: usize,
    /// Whether some problem is the kata's own, and not this machine's.
    has_failed: bool,
    spoils_results: bool,
    faults: HashSet<String>,
}

impl Findings {
    pub fn new(kata: &Kata, reveal: bool) -> Self {
        let heading =
            Line::new(Tone::Strong, &kata.id).with(Tone::Faint, format!(": {}", kata.title));
        let text = Text {
            lines: vec![heading],
        };
        Self {
            kata: kata.id.clone(),
            reveal,
            text,
            status: Status::Fine,
            problems: 0,
            has_failed: false,
            spoils_results: false,
            faults: HashSet::new(),
        }
    }

    fn add(&mut self, tone: Tone, label: &str, message: impl Display) {
        let mut lines = Text::quote(&message.to_string(), 60).lines.into_iter();
        let first = lines.next().unwrap_or_default();
        self.text.push(
            Line::new(tone, format!("  {label}"))
                .padded(MARGIN)
                .then(first),
        );
        self.text.append(
            MARGIN,
            Text {
                lines: lines.collect(),
            },
        );
    }

    pub fn fine(&mut self, message: impl Display) {
        self.add(Tone::Good, "ok", message);
    }

    pub fn note(&mut self, message: impl Display) {
        self.add(Tone::Strong, "note", message);
    }

    pub fn warning(&mut self, message: impl Display) {
        self.add(Tone::Warning, "warning", message);
    }

    pub fn problem(&mut self, status: Status, message: impl Display) {
        self.add(Tone::Bad, "error", message);
        self.status = self.status.max(status);
        self.problems += 1;
        if status != Status::Unable {
            (self.has_failed, self.spoils_results) = (true, true);
        }
    }

    pub fn problems(&mut self, status: Status, all: impl IntoIterator<Item = Diagnostic>) {
        let mut all = all.into_iter();
        all.by_ref()
            .take(MOST_SHOWN)
            .for_each(|problem| self.problem(status, problem));
        self.problems_left_out(all.count());
    }

    pub fn problems_left_out(&mut self, number: usize) {
        self.problems += number;
        self.left_out(number);
    }

    /// Counts what was left out after the last finding.
    pub fn left_out(&mut self, number: usize) {
        if number > 0 {
            self.details(Text {
                lines: vec![Line::new(
                    Tone::Faint,
                    format!("… and {number} more like this"),
                )],
            });
        }
    }

    /// More about the last finding.
    pub fn details(&mut self, details: Text) {
        self.text.append(MARGIN + 2, details);
    }

    /// A tool that does not build or run. Each is told once, though many checks trip over it.
    pub fn fault(&mut self, fault: &Fault) {
        if self.is_first_report(fault) {
            self.problem(status_of(fault), format!("{}: {fault}", fault.verdict()));
        }
    }

    /// The same, where the tool was working on a case.
    pub fn fault_at(&mut self, case: &Case, fault: &Fault) {
        if self.is_first_report(fault) {
            let (what, said) = match fault {
                Fault::Tool { file, said } => (format!("{file} failed\n"), said),
                Fault::Broken(said) | Fault::Missing(said) => (String::new(), said),
            };
            let (verdict, said) = (fault.verdict(), self.about(case, said.trim_end()));
            let message = format!("{verdict} on `{}`: {what}{said}", case.name);
            self.problem(status_of(fault), Diagnostic::new(message).at(case.place()));
        }
    }

    fn is_first_report(&mut self, fault: &Fault) -> bool {
        self.faults
            .insert(fault.to_string().lines().next().unwrap_or("").to_owned())
    }

    /// What a tool said of a case, unless that could give a hidden one away.
    pub fn about<'a>(&self, case: &Case, said: &'a str) -> &'a str {
        if case.group.hidden && !self.reveal {
            "(a hidden case: --reveal shows more)"
        } else {
            said
        }
    }

    /// For a check whose problems cannot make a verdict wrong: at worst they leave an entry without one.
    pub fn apart_from_results<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.spoils_results;
        let outcome = check(self);
        self.spoils_results = before;
        outcome
    }

    /// A failure counts even if another part of the check could not be made.
    pub fn soundness(&self) -> Soundness {
        if self.spoils_results {
            Soundness::Unsound
        } else if self.has_failed {
            Soundness::Flawed
        } else if self.status == Status::Unable {
            Soundness::Unchecked
        } else {
            Soundness::Sound
        }
    }

    /// Whether a tool failed, for which the machine may be to blame.
    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    pub fn conclude(mut self) -> (Text, Status) {
        self.text.push(match self.problems {
            0 => Line::new(Tone::Good, format!("{} passes the check", self.kata)),
            problems => Line::new(
                Tone::Bad,
                format!(
                    "{} fails the check: {}",
                    self.kata,
                    count(problems, "error")
                ),
            ),
        });
        self.text.blank();
        (self.text, self.status)
    }
}

/// A broken tool fails the check. A missing toolchain means that the check could not be made.
fn status_of(fault: &Fault) -> Status {
    match fault {
        Fault::Broken(_) | Fault::Tool { .. } => Status::Failed,
        Fault::Missing(_) => Status::Unable,
    }
}
