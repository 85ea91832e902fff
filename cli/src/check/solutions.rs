//! The checks that run solutions: the right ones must pass, each known-wrong one must not, and starters must build.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::Entry;
use kata_judge::internals::judge::pool::Task;
use kata_judge::internals::judge::{Judge, Plan, Test, Until};
use kata_judge::internals::kata::StoredProblem;
use kata_judge::internals::layout;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::render::{Line, Text, Tone, failure, summary};
use kata_judge::internals::report::{CaseReport, EntryReport, GENERATED};
use kata_judge::internals::verdict::{Fault, Verdict};

use super::expected::Expected;
use super::findings::{Findings, MOST_SHOWN};
use crate::defaults::tool_file;
use crate::exit::Status;
use crate::{output, slow_python};

/// The time limit must be this many times the reference's slowest case.
const TIME_TO_SPARE: u32 = 2;

/// A reference that passes every case.
pub struct Proven {
    pub reference: Entry,
    /// Its longest time on one input.
    pub slowest: Duration,
}

pub fn check(
    judge: &Arc<Judge>,
    plan: &Plan,
    findings: &mut Findings,
) -> Result<Option<Proven>, Diagnostic> {
    let (kata, root) = (&judge.kata, &judge.kata.root);
    let reference = kata
        .tools
        .reference
        .as_ref()
        .map(|path| Entry::open(root, path, &kata.interface))
        .transpose()?;
    let task = |entry, plan| Task {
        judge: judge.clone(),
        entry,
        plan,
    };
    let mut tasks: Vec<Task> = reference
        .iter()
        .map(|entry| task(entry.clone(), plan.clone()))
        .collect();
    let (right, wrong) = (
        kata.dir.join(layout::RIGHT),
        root.list(&kata.dir.join(layout::WRONG))?,
    );
    let mut others = Vec::new();
    for (_, path) in root.list(&right)?.iter().chain(&wrong) {
        match Entry::open(root, path, &kata.interface)
            .and_then(|entry| Ok((Expected::of(&entry)?, entry)))
        {
            Ok((expected, entry)) => {
                others.push((path.starts_with(&right), expected, tasks.len()));
                tasks.push(task(
                    entry,
                    Plan {
                        until: Until::FirstMiss,
                        ..plan.clone()
                    },
                ));
            }
            Err(problem) => findings.problem(Status::Failed, problem),
        }
    }
    let reports = output::grade_with_progress(&tasks);
    let mut proven = None;
    match reference.zip(reports.first()) {
        Some((entry, report)) if report.verdict() == Verdict::Accepted => {
            proven = time(judge, &entry, plan, report, findings).map(|slowest| Proven {
                reference: entry,
                slowest,
            });
        }
        Some((_, report)) => failed_solution(judge, report, findings),
        None => {
            let file = tool_file(kata, layout::REFERENCE);
            findings.note(format!(
                "there is no reference ({file}), so nothing proves the expected answers"
            ));
        }
    }
    if wrong.is_empty() && kata.tools.reference.is_some() {
        findings.note(
            "private/wrong/ holds no solution, so nothing proves that the cases catch mistakes",
        );
    }
    for (is_right, expected, index) in others {
        if is_right {
            known_right(judge, &reports[index], findings);
        } else {
            known_wrong(&tasks[index], &reports[index], expected, findings);
        }
    }
    summary::confinement_warning(&reports.iter().collect::<Vec<_>>())
        .inspect(|warning| findings.warning(warning));
    Ok(proven)
}

/// Each runs on one case, since some languages find a wrong signature only then. Any verdict on it will do.
pub fn check_starters(judge: &Arc<Judge>, findings: &mut Findings) -> Result<(), Diagnostic> {
    let mut plan = Plan::scored(&judge.kata);
    plan.tests.truncate(1);
    let task = |path| {
        Ok(Task {
            judge: judge.clone(),
            entry: Entry::open(&judge.kata.root, path, &judge.kata.interface)?,
            plan: plan.clone(),
        })
    };
    let tasks = judge
        .kata
        .starters
        .iter()
        .map(|starter| task(&starter.path))
        .collect::<Result<Vec<_>, Diagnostic>>()?;
    for report in &output::grade_with_progress(&tasks) {
        match report.first_miss() {
            // Nobody can enter in that language here, so the kata is sound without it.
            Some(case) if case.verdict == Verdict::NotJudged => {
                findings.note(format!(
                    "{} was not checked: {}",
                    name(report),
                    report.reason(case)
                ));
            }
            Some(case) if report_if_unjudged(report, case, findings) => {}
            _ => findings.fine(format!("{} builds", name(report))),
        }
    }
    Ok(())
}

/// A solution's path within its kata.
fn name(report: &EntryReport) -> String {
    let within = report
        .path
        .strip_prefix(Path::new("katas").join(&report.kata))
        .unwrap_or(&report.path);
    within.to_string_lossy().replace('\\', "/")
}

/// Reports `case` if the solution could not be built or judged, and returns whether it did.
fn report_if_unjudged(report: &EntryReport, case: &CaseReport, findings: &mut Findings) -> bool {
    let message = report.reason(case);
    match case.verdict {
        Verdict::JudgeError => findings.fault(&Fault::Broken(message)),
        // In the words that a tool's fault has, so that a reference that is both is reported once.
        Verdict::NotJudged => findings.fault(&Fault::Missing(message).for_tool(&report.path)),
        Verdict::CompileError => {
            findings.problem(Status::Failed, format!("{} does not compile", name(report)));
            findings.details(Text::quote(&message, 60));
        }
        _ => return false,
    }
    true
}

fn failed_solution(judge: &Judge, report: &EntryReport, findings: &mut Findings) {
    let missed: Vec<&CaseReport> = report
        .cases
        .iter()
        .filter(|case| !matches!(case.verdict, Verdict::Accepted | Verdict::Skipped))
        .collect();
    for case in missed.iter().take(MOST_SHOWN) {
        if report_if_unjudged(report, case, findings) {
            return;
        }
        let mut problem = Diagnostic::new(format!(
            "{} fails `{}`: {}",
            name(report),
            case.name,
            case.verdict
        ));
        problem.place = judge
            .kata
            .cases
            .iter()
            .find(|written| written.name == case.name)
            .map(|case| case.place());
        findings.problem(Status::Failed, problem);
        findings.details(failure::details(&judge.kata, report, case, Locale::English));
    }
    findings.problems_left_out(missed.len().saturating_sub(MOST_SHOWN));
    if report.has(Verdict::TimeLimit) {
        suggest_pypy(judge, report, findings);
    }
}

/// Adds to the last finding, which is about a solution that is too slow.
fn suggest_pypy(judge: &Judge, report: &EntryReport, findings: &mut Findings) {
    if let Some(help) = slow_python::help(judge, report.language) {
        findings.details(Text::quote(&format!("help: {help}"), 1));
    }
}

/// `, with 40/100 points`, if a validator's scores leave it short of them all.
fn shortfall(report: &EntryReport) -> Option<String> {
    let points = report
        .score()
        .points
        .filter(|points| points.earned < points.possible)?;
    Some(format!(", with {points} points"))
}

fn time(
    judge: &Judge,
    entry: &Entry,
    plan: &Plan,
    report: &EntryReport,
    findings: &mut Findings,
) -> Option<Duration> {
    let limit = judge.kata.limits_for(entry.language.id()).time;
    let (cpu, case) = slowest(judge, entry, plan, report)
        .inspect_err(|fault| findings.fault(fault))
        .ok()?;
    let took = format!("{:.2} ms of the {limit:?} allowed", cpu.as_secs_f64() * 1e3);
    if cpu <= limit / TIME_TO_SPARE {
        let shortfall = shortfall(report).unwrap_or_default();
        findings.fine(format!(
            "{} passes every case{shortfall}; the slowest takes {took}",
            name(report)
        ));
    } else {
        let needed = (cpu * TIME_TO_SPARE).as_millis() + 1;
        let problem = Diagnostic::new(format!(
            "the reference has no time to spare: `{case}` takes {took}"
        ))
        .in_file(&entry.path)
        .help(format!(
            "make it faster, or raise `time` under [limits] to well over {needed}ms"
        ));
        findings.problem(Status::Failed, problem);
        suggest_pypy(judge, report, findings);
    }
    Some(cpu)
}

/// The reference's longest time on one input, and that input's case.
fn slowest(
    judge: &Judge,
    entry: &Entry,
    plan: &Plan,
    report: &EntryReport,
) -> Result<(Duration, Arc<str>), Fault> {
    let spare = judge.kata.limits_for(entry.language.id()).time / TIME_TO_SPARE;
    let mut times: Vec<(Duration, &Arc<str>, &StoredProblem)> = Vec::new();
    for (test, case) in plan.tests.iter().zip(&report.cases) {
        match *test {
            Test::Case(index) => {
                times.push((case.cpu, &case.name, &judge.kata.cases[index].problem))
            }
            // The report has only their sum.
            Test::Generated => {
                let problems: Vec<_> = judge
                    .generated()?
                    .iter()
                    .map(|generated| &generated.problem)
                    .collect();
                let measured = judge.measure(entry, &problems)?.into_iter().zip(problems);
                times.extend(measured.map(|(cpu, problem)| (cpu, &case.name, problem)));
            }
        }
    }
    times.sort_by_key(|(cpu, ..)| std::cmp::Reverse(*cpu));
    let mut slowest = (Duration::ZERO, GENERATED.into());
    for (mut cpu, case, problem) in times {
        // A busy machine only ever adds time, so a close call gets a second reading.
        if cpu > spare && slowest.0 <= spare {
            cpu = cpu.min(judge.measure(entry, &[problem])?[0]);
        }
        if cpu > slowest.0 {
            slowest = (cpu, case.clone());
        }
    }
    Ok(slowest)
}

fn known_right(judge: &Judge, report: &EntryReport, findings: &mut Findings) {
    match report.first_miss() {
        None => findings.fine(format!(
            "{} passes every case{}",
            name(report),
            shortfall(report).unwrap_or_default()
        )),
        // The reference proves the answers without it.
        Some(case) if case.verdict == Verdict::NotJudged => {
            findings.note(format!(
                "{} was not checked: {}",
                name(report),
                report.reason(case)
            ));
        }
        Some(_) => failed_solution(judge, report, findings),
    }
}

fn known_wrong(
    task: &Task,
    report: &EntryReport,
    expected: Option<Expected>,
    findings: &mut Findings,
) {
    let problem =
        |message: String, help: &str| Diagnostic::new(message).in_file(&report.path).help(help);
    let Some(case) = report.first_miss() else {
        if let (Some(shortfall), None) = (shortfall(report), &expected) {
            return findings.fine(format!(
                "{} is caught by its score: it passes every case{shortfall}",
                name(report)
            ));
        }
        let message = format!("{} is not caught: it passes every case", name(report));
        return findings.problem(
            Status::Failed,
            problem(message, "add a case that it gets wrong"),
        );
    };
    if report_if_unjudged(report, case, findings) {
        return;
    }
    let fits = |case: &CaseReport| {
        expected
            .as_ref()
            .is_none_or(|expected| expected.verdicts.contains(&case.verdict))
    };
    let goes_on = !fits(case)
        && expected
            .as_ref()
            .is_some_and(|expected| expected.on_some_case);
    let whole = goes_on.then(|| {
        task.judge.grade(
            &task.entry,
            &Plan {
                until: Until::LastTest,
                ..task.plan.clone()
            },
        )
    });
    let case = whole
        .iter()
        .flat_map(|whole| &whole.cases)
        .find(|case| fits(case))
        .unwrap_or(case);
    let caught = format!(
        "{} is caught by `{}`: {}",
        name(report),
        case.name,
        case.verdict
    );
    match expected.as_ref().filter(|_| !fits(case)) {
        Some(expected) => {
            let message = format!("{caught}, but it expects {expected}");
            findings.problem(
                Status::Failed,
                problem(message, "mend the solution, or its first line"),
            );
            if case.verdict == Verdict::TimeLimit {
                suggest_pypy(&task.judge, report, findings);
            }
        }
        None => findings.fine(caught),
    }
    if &*case.name == GENERATED {
        let advice = Line::new(
            Tone::Faint,
            "another seed may miss it, unless a written case catches it too:",
        );
        findings.details(Text {
            lines: vec![advice],
        });
        findings.details(failure::details(
            &task.judge.kata,
            report,
            case,
            Locale::English,
        ));
    }
}
