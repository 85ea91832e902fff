//! Drives the steps for one kata: build, run, compare, report.
//!
//! A [`Judge`] has one kata. For each entry it makes an [`EntryJudge`], which follows a plan into a report.
//! That gives each case to a [`CaseJudge`], which runs it and compares the answer.

mod case_judge;
mod comparator;
mod crash;
mod entry_judge;
mod generated;
mod lanes;
mod overhead;
mod own_tests;
mod plan;
pub mod pool;
pub mod shrink;
mod start_check;
mod stopwatch;
mod tool_input;
mod tool_source;
pub mod tools;
mod trial;
mod validators;

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

pub use comparator::Comparator;
pub use generated::GeneratedCase;
pub use overhead::idle_interface;
pub use own_tests::{OwnTest, own_tests};
pub use plan::{Goal, LimitsMet, Plan, Test, Until};
pub use start_check::start_check;
pub use stopwatch::Stopwatch;
pub use tool_source::ToolKind;
pub use trial::Trial;
pub use validators::job as validator_job;

use self::case_judge::CaseJudge;
use self::entry_judge::EntryJudge;
use crate::build;
use crate::cache::{Cache, Key};
use crate::cause::{Failure, Note};
use crate::entry::Entry;
use crate::folder::file::Encoding;
use crate::folder::root::setting;
use crate::kata::{Kata, Limits, StoredProblem};
use crate::language::{BuildError, Job, OTHERS, Role, libraries};
use crate::process::{self, Confinement, Guards};
use crate::report::{CaseReport, DEFAULT_SEED, EntryReport, Scoring};
use crate::run::{Precision, Runner};
use crate::text::diagnostic::Diagnostic;
use crate::verdict::{Fault, Verdict};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    /// Report the data of hidden cases too.
    pub reveal: bool,
    /// Report what an entry printed in cases that it passed.
    pub keep_output: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: DEFAULT_SEED,
            reveal: false,
            keep_output: false,
        }
    }
}

impl Options {
    /// What the flags say, else `KATA_SEED` and `KATA_REVEAL`.
    pub fn resolve(seed: Option<u64>, reveal: bool) -> Result<Self, Diagnostic> {
        let unusable = || {
            Diagnostic::new("KATA_SEED is not a whole number")
                .help("set it as in KATA_SEED=42, or unset it")
        };
        let parse = |text: std::ffi::OsString| {
            text.to_str()
                .and_then(|text| text.trim().parse().ok())
                .ok_or_else(unusable)
        };
        let seed = seed
            .map(Ok)
            .or_else(|| setting("KATA_SEED").map(parse))
            .unwrap_or(Ok(DEFAULT_SEED))?;
        Ok(Self {
            seed,
            reveal: reveal || setting("KATA_REVEAL").is_some_and(|value| value == "1"),
            keep_output: false,
        })
    }
}

/// The judge of one kata. Threads may share it. It needs a roomy stack: see [`pool`].
pub struct Judge {
    pub kata: Arc<Kata>,
    pub cache: Cache,
    pub options: Options,
    generated: OnceLock<Vec<GeneratedCase>>,
    /// Held by the thread that draws them.
    drawing: Mutex<()>,
    allowances: overhead::Allowances,
}

impl Judge {
    pub fn new(kata: impl Into<Arc<Kata>>, options: Options) -> Self {
        let kata = kata.into();
        let cache = Cache::at(kata.root.cache_dir());
        Self {
            cache,
            kata,
            options,
            generated: OnceLock::new(),
            drawing: Mutex::default(),
            allowances: Default::default(),
        }
    }

    /// The distinct generated inputs with the reference's answers, smallest first. They are drawn
    /// once. A fault is not kept, since it may pass.
    pub fn generated(&self) -> Result<&[GeneratedCase], Fault> {
        let _turn = self.drawing.lock();
        if let Some(cases) = self.generated.get() {
            return Ok(cases);
        }
        let cases = generated::draw_all(self)?;
        Ok(self.generated.get_or_init(|| cases))
    }

    fn limits_for(&self, entry: &Entry) -> Limits {
        self.kata.limits_for(entry.language.id())
    }

    /// A hash of all that an entry's build depends on. This builds nothing.
    pub fn build_key(&self, entry: &Entry) -> Result<Key, Fault> {
        build::key(&self.cache, entry.language, self.job(entry, Role::Entry))
    }

    fn job<'a>(&'a self, entry: &'a Entry, role: Role) -> Job<'a> {
        Job {
            source: &entry.source,
            others: &entry.others,
            contract: self.kata.contract(),
            role,
        }
    }

    /// Builds an entry, and gives what runs it within `limits`. It may hold `spare_memory` bytes more.
    fn runner(
        &self,
        entry: &Entry,
        role: Role,
        limits: Limits,
        spare_memory: u64,
        precision: Precision,
    ) -> Result<Runner, BuildError> {
        let job = self.job(entry, role);
        let program = build::build(
            &self.cache,
            entry.language,
            job,
            limits.memory + spare_memory,
        )?;
        Ok(Runner::new(
            program,
            &self.kata.interface,
            limits,
            precision,
        ))
    }

    /// The exact CPU time that counts toward an entry's limit on each problem, whatever it answers.
    pub fn measure(
        &self,
        entry: &Entry,
        problems: &[&StoredProblem],
    ) -> Result<Vec<Duration>, Fault> {
        let case_judge = CaseJudge::new(self, entry, Precision::Precise);
        let mut case_judge =
            case_judge.map_err(|error| error.into_fault(&entry.path.to_string_lossy()))?;
        problems
            .iter()
            .map(|problem| Ok(case_judge.run(&*problem.read()?)?.cpu))
            .collect()
    }

    pub fn grade(&self, entry: &Entry, plan: &Plan) -> EntryReport {
        let (_core, limits) = (pool::Core::take(), self.limits_for(entry));
        let mut report = self.blank_report(entry);
        let mut run_cases = || match EntryJudge::new(self, entry, plan) {
            Ok(run) => run.run(&mut report),
            Err(error) => self.fail_all(&mut report, plan, unbuilt(entry, error)),
        };
        let run_own = || own_tests(&self.cache, self.kata.contract(), entry, limits);
        report.own_tests = match (
            plan.tests.is_empty(),
            plan.own_tests && entry.has_own_tests(),
        ) {
            (true, has_own) => has_own.then(run_own),
            (false, true) => Some(pool::both(run_cases, run_own).1),
            (false, false) => {
                run_cases();
                None
            }
        };
        self.grade_own(entry, &plan.own_cases, &mut report);
        if let Some(note) = encoding_note(entry) {
            report.add_note(&note);
        }
        report
    }

    /// The report for an entry that the judge itself failed on.
    pub fn give_up(&self, entry: &Entry, plan: &Plan, why: &str) -> EntryReport {
        let mut report = self.blank_report(entry);
        self.fail_all(&mut report, plan, Fault::Broken(why.to_owned()).into());
        report.own_tests = (plan.own_tests && entry.has_own_tests())
            .then(|| CaseReport::of_own_tests(Verdict::JudgeError));
        report
    }

    /// One with no cases yet.
    pub fn blank_report(&self, entry: &Entry) -> EntryReport {
        let reads = entry
            .language
            .toolchain(&self.cache)
            .map_or(&[][..], |toolchain| &toolchain.reads);
        let exposed = [&self.kata.dir, self.cache.dir()]
            .iter()
            .any(|folder| process::exposes(reads, folder));
        EntryReport {
            kata: self.kata.id.clone(),
            scoring: Scoring::of(&self.kata),
            author: entry.author.clone(),
            language: entry.language.id(),
            path: entry.path.clone(),
            expected_verdict: entry.expected_verdict,
            confinement: Guards::active().confinement().min(if exposed {
                Confinement::Partial
            } else {
                Confinement::Full
            }),
            failure: None,
            cases: Vec::new(),
            own_tests: None,
            own_cases: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn fail_all(&self, report: &mut EntryReport, plan: &Plan, failure: Failure) {
        let most = if plan.until == Until::FirstMiss {
            1
        } else {
            usize::MAX
        };
        report.cases = plan
            .tests
            .iter()
            .take(most)
            .map(|&test| self.untried(test, failure.verdict()))
            .collect();
        report.failure = Some(failure);
    }

    pub fn untried(&self, test: Test, verdict: Verdict) -> CaseReport {
        CaseReport::bare(test.name(&self.kata), test.group(&self.kata), verdict)
    }
}

/// `text` with the entry's path where the compiler or the runtime named one of its files.
fn with_path(entry: &Entry, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let (file_name, path) = (
        entry.language.file_name(&entry.source),
        entry.path.to_string_lossy(),
    );
    text.replace(&format!("./{file_name}"), &file_name)
        .replace(&file_name, &path)
        .replace(&format!("./{OTHERS}"), OTHERS)
        .replace(OTHERS, &format!("{}/", entry.location().display()))
}

/// The failure with the entry's path in it, and with the contest's libraries if it lacks one.
fn placed(entry: &Entry, mut failure: Failure) -> Failure {
    let file = failure.place.as_ref().map(|place| &place.file);
    let mut others = entry.others.files.iter();
    let source = match others.find(|other| Some(&other.built_path()) == file) {
        Some(other) => other.text(),
        None => {
            entry.language.locate(&mut failure, &entry.source);
            (&entry.source).into()
        }
    };
    let note = libraries::note_on(&failure, entry.language, &source);
    failure.notes.extend(note);
    failure.rewrite(|text| with_path(entry, text));
    failure
}

fn unbuilt(entry: &Entry, error: BuildError) -> Failure {
    match error {
        BuildError::Refused(failure) => placed(entry, *failure),
        BuildError::Fault(fault) => fault.into(),
    }
}

fn encoding_note(entry: &Entry) -> Option<Note> {
    (entry.encoding != Encoding::Utf8).then_some(Note::Encoding(entry.encoding))
}
