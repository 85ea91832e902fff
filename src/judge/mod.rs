//! Drives the steps for one kata: build, run, compare, report.

mod assess;
mod generated;
pub mod pool;
pub mod shrink;
mod sitting;
pub mod tools;

use std::sync::{Arc, OnceLock};
use std::thread;

pub use generated::Drawn;

use self::sitting::Sitting;
use crate::build;
use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::entry::Entry;
use crate::kata::{Kata, Limits};
use crate::language::{BuildError, Contract, Job, Role};
use crate::process::{self, Confinement, Guards};
use crate::report::{CaseReport, DEFAULT_SEED, EntryReport, GENERATED, OWN_TESTS};
use crate::root::setting;
use crate::run::Runner;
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
        Self { seed: DEFAULT_SEED, reveal: false, keep_output: false }
    }
}

impl Options {
    /// What the flags say, else `KATA_SEED` and `KATA_REVEAL`.
    pub fn resolve(seed: Option<u64>, reveal: bool) -> Result<Self, Diagnostic> {
        let unusable =
            || Diagnostic::new("KATA_SEED is not a whole number").help("set it as in KATA_SEED=42, or unset it");
        let parse =
            |text: std::ffi::OsString| text.to_str().and_then(|text| text.trim().parse().ok()).ok_or_else(unusable);
        let seed = seed.map(Ok).or_else(|| setting("KATA_SEED").map(parse)).unwrap_or(Ok(DEFAULT_SEED))?;
        Ok(Self {
            seed,
            reveal: reveal || setting("KATA_REVEAL").is_some_and(|value| value == "1"),
            keep_output: false,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// Counts into the kata's cases.
    Case(usize),
    Generated,
}

impl Test {
    pub fn name(self, kata: &Kata) -> Arc<str> {
        match self {
            Self::Case(index) => kata.cases[index].name.clone(),
            Self::Generated => GENERATED.into(),
        }
    }
}

/// What to run of an entry.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// They run in this order.
    pub tests: Vec<Test>,
    /// Run the entry's own tests too, if it has any.
    pub own_tests: bool,
    /// End the report at the first test that is not accepted.
    pub stop_at_first_miss: bool,
    /// Measure for a ranking: exact readings, with nothing else of this judge running. Only the
    /// total is meaningful, since cases then share their batch's time.
    pub timed: bool,
}

impl Plan {
    /// All that is scored: the public cases, the generated ones, and then the hidden ones.
    pub fn scored(kata: &Kata) -> Self {
        let hidden = (0..kata.cases.len()).filter(|&index| kata.cases[index].hidden).map(Test::Case);
        let mut plan = Self::public(kata);
        plan.tests.extend(kata.has_generated().then_some(Test::Generated).into_iter().chain(hidden));
        plan
    }

    /// The public written cases alone.
    pub fn public(kata: &Kata) -> Self {
        Self {
            tests: (0..kata.cases.len()).filter(|&index| !kata.cases[index].hidden).map(Test::Case).collect(),
            ..Self::default()
        }
    }

    pub fn everything(kata: &Kata) -> Self {
        Self { own_tests: true, ..Self::scored(kata) }
    }
}

/// The judge of one kata. Threads may share it. It needs a roomy stack: see [`pool`].
pub struct Judge {
    pub kata: Arc<Kata>,
    pub cache: Cache,
    pub options: Options,
    drawn: OnceLock<Result<Vec<Drawn>, Fault>>,
}

impl Judge {
    pub fn new(kata: impl Into<Arc<Kata>>, options: Options) -> Self {
        let kata = kata.into();
        Self { cache: Cache::at(kata.root.cache_dir()), kata, options, drawn: OnceLock::new() }
    }

    pub fn contract(&self) -> Contract<'_> {
        Contract { interface: &self.kata.interface, kata_dir: Some(&self.kata.dir) }
    }

    /// The distinct generated inputs with the reference's answers, smallest first. Drawn once.
    pub fn generated(&self) -> Result<&[Drawn], Fault> {
        self.drawn.get_or_init(|| generated::draw_all(self)).as_deref().map_err(Fault::clone)
    }

    /// Builds an entry, and gives what runs it within `limits`.
    pub fn runner(&self, entry: &Entry, role: Role, limits: Limits) -> Result<Runner, BuildError> {
        let job = Job { source: &entry.source, contract: self.contract(), role };
        Ok(Runner::new(
            build::build(&self.cache, entry.language, job, limits.memory)?,
            limits,
            self.kata.interface.stdio,
        ))
    }

    pub fn grade(&self, entry: &Entry, plan: &Plan) -> EntryReport {
        let limits = self.kata.limits_for(entry.language.id());
        let mut report = self.blank_report(entry);
        thread::scope(|scope| {
            let wanted = plan.own_tests && entry.has_own_tests();
            let own = wanted.then(|| scope.spawn(|| own_tests(&self.cache, self.contract(), entry, limits)));
            if !plan.tests.is_empty() {
                match self.runner(entry, Role::Entry, limits) {
                    Ok(runner) => Sitting::new(self, entry, runner, plan).run(&mut report),
                    Err(error) => self.fail_all(&mut report, plan, unbuilt(entry, error)),
                }
            }
            report.own_tests = own.map(|own| own.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        });
        report
    }

    /// The report for an entry that the judge itself failed on.
    pub fn give_up(&self, entry: &Entry, plan: &Plan, why: &str) -> EntryReport {
        let mut report = self.blank_report(entry);
        self.fail_all(&mut report, plan, (Verdict::JudgeError, why.to_owned()));
        report.own_tests =
            (plan.own_tests && entry.has_own_tests()).then(|| CaseReport::bare(OWN_TESTS.into(), Verdict::JudgeError));
        report
    }

    fn blank_report(&self, entry: &Entry) -> EntryReport {
        let reads = entry.language.toolchain(&self.cache).map_or(&[][..], |toolchain| &toolchain.reads);
        let exposed = [&self.kata.dir, self.cache.dir()].iter().any(|folder| process::exposes(reads, folder));
        EntryReport {
            kata: self.kata.clone(),
            author: entry.author.clone(),
            language: entry.language,
            path: entry.path.clone(),
            announced: entry.announced,
            confinement: Guards::active().confinement().min(if exposed {
                Confinement::Partial
            } else {
                Confinement::Full
            }),
            message: None,
            cases: Vec::new(),
            own_tests: None,
            load_cpu: Default::default(),
        }
    }

    fn fail_all(&self, report: &mut EntryReport, plan: &Plan, (verdict, message): (Verdict, String)) {
        let most = if plan.stop_at_first_miss { 1 } else { usize::MAX };
        report.cases = plan.tests.iter().take(most).map(|&test| self.untried(test, verdict)).collect();
        report.message = Some(message);
    }

    fn untried(&self, test: Test, verdict: Verdict) -> CaseReport {
        let hidden = matches!(test, Test::Case(index) if self.kata.cases[index].hidden);
        CaseReport { hidden, ..CaseReport::bare(test.name(&self.kata), verdict) }
    }
}

/// `text` with the entry's path where the compiler or the runtime named its source.
fn with_path(entry: &Entry, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let (file_name, path) = (entry.language.file_name(&entry.source), entry.path.to_string_lossy());
    text.replace(&format!("./{file_name}"), &file_name).replace(&file_name, &path)
}

fn unbuilt(entry: &Entry, error: BuildError) -> (Verdict, String) {
    match error {
        BuildError::Refused(message) => (Verdict::CompileError, with_path(entry, &message)),
        BuildError::Fault(fault) => (fault.verdict(), fault.to_string()),
    }
}

/// Runs an entry's own tests, which together may take as long as ten cases.
pub fn own_tests(cache: &Cache, contract: Contract, entry: &Entry, limits: Limits) -> CaseReport {
    let limits = Limits { time: 10 * limits.time, output: limits.output.max(1 << 20), ..limits };
    let program = build::build(
        cache,
        entry.language,
        Job { source: &entry.source, contract, role: Role::OwnTests },
        limits.memory,
    );
    let run = program.and_then(|program| Ok(Runner::new(program, limits, true).run_tests()?));
    let report = |verdict, message: &str| CaseReport {
        message: (!message.is_empty()).then(|| message.to_owned()),
        ..CaseReport::bare(OWN_TESTS.into(), verdict)
    };
    match run {
        Ok(run) => {
            let (verdict, message) = run.outcome.complaint().unwrap_or((Verdict::Accepted, ""));
            CaseReport { cpu: run.cpu, output: with_path(entry, &run.printed), ..report(verdict, message) }
        }
        Err(error) => {
            let (verdict, message) = unbuilt(entry, error);
            report(verdict, &message)
        }
    }
}
