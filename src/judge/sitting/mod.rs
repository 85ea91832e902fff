//! One built entry, taken through its plan.

mod counterexample;

use std::sync::Arc;
use std::time::Duration;

use super::assess::{Assessor, Finding};
use super::{Judge, Plan, Test, with_path};
use crate::build;
use crate::entry::Entry;
use crate::kata::{Expect, Limits};
use crate::language::Role;
use crate::report::{CaseData, CaseReport, EntryReport};
use crate::run::{Outcome, Runner};
use crate::text;
use crate::verdict::{Fault, Verdict};

const TIME_LIMITS_BEFORE_SKIPPING: usize = 3;
/// After this many quick passes in a row, cases go in batches: a round trip costs more than they do.
const STREAK_BEFORE_BATCHING: usize = 200;
const QUICK: Duration = Duration::from_millis(1);
const BATCH_CASES: usize = 512;
const BATCH_BYTES: usize = 256 << 10;
/// Bytes of wrong answers, messages and printed text that one report keeps in full.
const KEPT_BYTES: usize = 16 << 20;

type Problem<'a> = (&'a Arc<[u8]>, &'a Expect);

struct Examined {
    finding: Finding,
    cpu: Duration,
    printed: String,
    /// A panic or an exception, after which the worker still answers.
    crashed: bool,
}

pub struct Sitting<'a> {
    judge: &'a Judge,
    entry: &'a Entry,
    plan: &'a Plan,
    runner: Runner,
    assessor: Assessor<'a>,
    /// The entry built to place crashes, once that has been tried.
    tracer: Option<Option<Runner>>,
    streak: usize,
    room: usize,
}

impl<'a> Sitting<'a> {
    pub fn new(judge: &'a Judge, entry: &'a Entry, mut runner: Runner, plan: &'a Plan) -> Self {
        runner.exact = plan.timed;
        let streak = if plan.timed { STREAK_BEFORE_BATCHING } else { 0 };
        Self { judge, entry, plan, runner, assessor: Assessor::new(judge), tracer: None, streak, room: KEPT_BYTES }
    }

    pub fn run(mut self, report: &mut EntryReport) {
        let (judge, tests) = (self.judge, &self.plan.tests);
        let mut time_limits = 0;
        let mut among_hidden = false;
        while let Some(&test) = tests.get(report.cases.len()) {
            let blank = judge.untried(test, Verdict::Skipped);
            if time_limits >= TIME_LIMITS_BEFORE_SKIPPING {
                report.cases.push(blank);
                continue;
            }
            // Nothing that a hidden case leaves in a process may come out in a public one.
            if std::mem::replace(&mut among_hidden, blank.hidden) != blank.hidden {
                self.runner.restart();
            }
            let upcoming = &tests[report.cases.len()..];
            let alike = upcoming.iter().map_while(|test| match *test {
                Test::Case(index) => Some(&judge.kata.cases[index]).filter(|case| case.hidden == among_hidden),
                Test::Generated => None,
            });
            if let Some((count, cpu)) = self.pass_batch(alike.map(|case| (&case.input, &case.expect))) {
                let passed = |&test| CaseReport { cpu: cpu / count as u32, ..judge.untried(test, Verdict::Accepted) };
                report.cases.extend(upcoming[..count].iter().map(passed));
                continue;
            }
            let case = self.run_test(test, blank);
            time_limits += usize::from(case.verdict == Verdict::TimeLimit);
            if case.verdict == Verdict::CompileError {
                // Some languages only find a wrong signature when they load the entry.
                return judge.fail_all(report, self.plan, (case.verdict, case.message.unwrap_or_default()));
            }
            let stop = self.plan.stop_at_first_miss && case.verdict != Verdict::Accepted;
            report.cases.push(case);
            if stop {
                break;
            }
        }
        report.load_cpu = self.runner.load_cpu;
        if self.runner.never_started
            && let Err(fault) = self.try_machine()
        {
            judge.fail_all(report, self.plan, (fault.verdict(), fault.to_string()));
        }
    }

    /// Whether a program that is known to be sound starts here.
    fn try_machine(&self) -> Result<(), Fault> {
        let (language, limits) = (self.entry.language, Limits::default());
        let program =
            build::with_known_good(language, |job| build::build(&self.judge.cache, language, job, limits.memory));
        let mut runner = Runner::new(program.map_err(|error| error.into_fault("even an empty entry"))?, limits, false);
        let run = runner.call(&0_i32.to_le_bytes())?;
        if runner.never_started {
            Err(Fault::Broken(format!("no {} program starts here:\n{}", language.name(), run.printed)))
        } else {
            Ok(())
        }
    }

    fn run_test(&mut self, test: Test, blank: CaseReport) -> CaseReport {
        let report = match test {
            Test::Generated => self.run_generated(blank.clone()),
            Test::Case(index) => {
                let case = &self.judge.kata.cases[index];
                let problem = (&case.input, &case.expect);
                self.examine(problem)
                    .map(|examined| self.describe(blank.clone(), problem, examined, case.hint.as_ref(), None))
            }
        };
        let concealed = blank.hidden && !self.judge.options.reveal;
        match report {
            Ok(report) if concealed && report.verdict != Verdict::CompileError => {
                CaseReport { verdict: report.verdict, cpu: report.cpu, ..blank }
            }
            Ok(report) => report,
            Err(fault) => {
                // A fault's first line names the file; the rest may quote the case.
                let message = fault
                    .to_string()
                    .lines()
                    .take(if concealed { 1 } else { usize::MAX })
                    .collect::<Vec<_>>()
                    .join("\n");
                CaseReport { verdict: fault.verdict(), message: Some(message), ..blank }
            }
        }
    }

    /// How many of the leading problems passed in one batch, and their CPU time.
    fn pass_batch<'p>(&mut self, problems: impl Iterator<Item = Problem<'p>>) -> Option<(usize, Duration)> {
        if self.streak < STREAK_BEFORE_BATCHING || self.judge.options.keep_output || self.judge.kata.interface.stdio {
            return None;
        }
        let mut bytes = 0;
        let fits = |(input, expect): &Problem| {
            bytes += input.len() + if let Expect::Value(answer) = expect { answer.len() } else { 0 };
            bytes <= BATCH_BYTES
        };
        let batch: Vec<Problem> = problems.take(BATCH_CASES).take_while(fits).collect();
        if batch.is_empty() {
            return None;
        }
        // Whatever goes wrong here shows again, with its details, when the cases go one by one.
        let answered = self.runner.call_batch(batch.iter().map(|(input, _)| &***input)).ok().flatten();
        self.pause_for_checker();
        let passed = answered.and_then(|(outcomes, cpu)| {
            let mut findings = batch
                .iter()
                .zip(outcomes)
                .map(|((input, expect), outcome)| self.assessor.assess(input, expect, outcome));
            findings
                .all(|finding| finding.is_ok_and(|finding| finding.verdict == Verdict::Accepted))
                .then_some((batch.len(), cpu))
        });
        if passed.is_none() {
            self.streak = 0;
            self.runner.restart();
        }
        passed
    }

    fn pause_for_checker(&mut self) {
        if self.judge.kata.tools.checker.is_some() {
            self.runner.pause();
        }
    }

    fn examine_once(&mut self, (input, expect): Problem) -> Result<Examined, Fault> {
        let run = self.runner.call(input)?;
        self.pause_for_checker();
        let crashed = matches!(run.outcome, Outcome::Crashed(_));
        Ok(Examined {
            finding: self.assessor.assess(input, expect, run.outcome)?,
            cpu: run.cpu,
            printed: run.printed,
            crashed,
        })
    }

    /// A failure stands only if it happens in a process that no other case has touched.
    fn examine(&mut self, problem: Problem) -> Result<Examined, Fault> {
        let was_fresh = self.runner.is_fresh();
        let mut examined = self.examine_once(problem)?;
        if examined.finding.verdict != Verdict::Accepted && !was_fresh {
            self.runner.restart();
            examined = self.examine_once(problem)?;
        }
        if examined.crashed {
            self.runner.restart();
        }
        let quick = examined.finding.verdict == Verdict::Accepted && (examined.cpu < QUICK || self.plan.timed);
        self.streak = if quick { self.streak + 1 } else { 0 };
        Ok(examined)
    }

    /// The message of a crash inside a library, with the entry's line that led there.
    fn trace(&mut self, input: &[u8], message: &str) -> Option<String> {
        let (judge, entry) = (self.judge, self.entry);
        if !entry.language.can_trace() || message.contains(&self.runner.program().file_name) {
            return None;
        }
        let limits = judge.kata.limits_for(entry.language.id());
        let limits =
            Limits { time: limits.time + Duration::from_secs(2), memory: limits.memory + (64 << 20), ..limits };
        let tracer = self.tracer.get_or_insert_with(|| judge.runner(entry, Role::Traced, limits).ok()).as_mut()?;
        tracer.restart();
        if let Outcome::Crashed(traced) = tracer.call(input).ok()?.outcome { Some(traced) } else { None }
    }

    fn describe(
        &mut self,
        blank: CaseReport,
        (input, expect): Problem,
        examined: Examined,
        hint: Option<&String>,
        seed: Option<u64>,
    ) -> CaseReport {
        let Examined { finding: Finding { verdict, mut message, mut actual }, cpu, mut printed, crashed } = examined;
        if verdict == Verdict::Accepted && (printed.is_empty() || !self.judge.options.keep_output) {
            return CaseReport { verdict, cpu, ..blank };
        }
        if crashed && (!blank.hidden || self.judge.options.reveal) {
            message = self.trace(input, message.as_deref().unwrap_or("")).or(message);
        }
        let size = actual.as_ref().map_or(0, Vec::len) + message.as_ref().map_or(0, String::len) + printed.len();
        if size > self.room.max(1000) {
            printed = text::clip(&printed, 200);
            message = message
                .map(|message| text::clip(&message, 200))
                .or(actual.as_ref().map(|_| "the answer is too large to keep".to_owned()));
            actual = None;
        }
        self.room = self.room.saturating_sub(size);
        let data =
            || Box::new(CaseData { input: input.clone(), expect: expect.clone(), actual, hint: hint.cloned(), seed });
        CaseReport {
            verdict,
            cpu,
            message: message.map(|message| with_path(self.entry, &message)),
            output: with_path(self.entry, &printed),
            data: (verdict != Verdict::Accepted).then(data),
            ..blank
        }
    }

    fn run_generated(&mut self, blank: CaseReport) -> Result<CaseReport, Fault> {
        if self.judge.drawn.get().is_none() {
            self.runner.pause();
        }
        let mut rest = self.judge.generated()?;
        let mut cpu = Duration::ZERO;
        while let Some(drawn) = rest.first() {
            if let Some((count, spent)) = self.pass_batch(rest.iter().map(|drawn| (&drawn.input, &drawn.expect))) {
                (rest, cpu) = (&rest[count..], cpu + spent);
                continue;
            }
            let examined = self.examine((&drawn.input, &drawn.expect))?;
            (rest, cpu) = (&rest[1..], cpu + examined.cpu);
            if examined.finding.verdict != Verdict::Accepted {
                let (smallest, examined) =
                    self.shrink(drawn, examined.finding.verdict)?.unwrap_or((drawn.clone(), examined));
                let seed = Some(self.judge.options.seed);
                return Ok(CaseReport {
                    cpu,
                    ..self.describe(blank, (&smallest.input, &smallest.expect), examined, None, seed)
                });
            }
        }
        Ok(CaseReport { verdict: Verdict::Accepted, cpu, ..blank })
    }
}
