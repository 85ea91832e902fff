//! Grades mutants like entries, as cheaply as a verdict allows, and leaves none in the cache.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use kata_judge::internals::entry::Entry;
use kata_judge::internals::judge::pool::{self, Task};
use kata_judge::internals::judge::{Goal, Judge, Options, Plan, Test, Until};
use kata_judge::internals::kata::{Case, GENERATED, Kata, Limits, Problem};
use kata_judge::internals::report::EntryReport;
use kata_judge::internals::verdict::Verdict;

use super::mutant::Mutant;
use crate::output;

/// A mutant is taken to loop once a case has cost it this many times the reference's slowest.
const SLOWDOWN: u32 = 10;
const LEAST_NATIVE_TIME: Duration = Duration::from_millis(50);
/// A collector or a compiler may charge its work to any one case.
const LEAST_TIME: Duration = Duration::from_millis(250);

#[derive(Clone, Debug)]
pub enum Fate {
    Unbuilt,
    /// A time limit may be lower than the kata's.
    Caught(Catcher, Verdict),
    Survived,
    /// With the reason, such as a checker that crashes on its answer.
    Unjudged(String),
}

#[derive(Clone, Copy, Debug)]
pub enum Catcher {
    WrittenCase,
    /// A generated input, and no written case.
    Chance,
}

impl Fate {
    fn is_by_chance(&self) -> bool {
        matches!(self, Self::Caught(Catcher::Chance, _))
    }
}

/// A generated input that is worth writing down.
pub struct Offer {
    pub problem: Problem,
    /// Indices of the mutants that it catches, and that no written case or earlier offer does.
    pub catches: Vec<usize>,
}

pub struct Trial {
    judge: Arc<Judge>,
    tasks: Vec<Task>,
}

impl Trial {
    /// The reference passes `tests`, and takes `slowest` at most on any input of theirs.
    pub fn new(
        judge: &Judge,
        reference: &Entry,
        slowest: Duration,
        tests: &[Test],
        mutants: &[Mutant],
    ) -> Self {
        let own = judge.kata.limits_for(reference.language.id());
        let least = if reference.language.is_native() {
            LEAST_NATIVE_TIME
        } else {
            LEAST_TIME
        };
        let limits = Limits {
            time: (slowest * SLOWDOWN).max(least).min(own.time),
            ..own
        };
        let mut kata = Kata::clone(&judge.kata);
        kata.language_limits = vec![(reference.language.id(), limits)];
        let judge = Arc::new(Judge::new(
            kata,
            Options {
                keep_output: false,
                ..judge.options
            },
        ));
        let mut plan = to_first_miss(tests.to_vec(), Goal::Verdicts);
        plan.tests.sort_by_key(|test| *test == Test::Generated);
        let task = |mutant: &Mutant| Task {
            judge: judge.clone(),
            entry: Entry {
                source: mutant.apply(&reference.source),
                ..reference.clone()
            },
            plan: plan.clone(),
        };
        Self {
            tasks: mutants.iter().map(task).collect(),
            judge,
        }
    }

    /// The fate of each mutant, and the cases that would catch those that only the generator does.
    pub fn run(&self) -> (Vec<Fate>, Vec<Offer>) {
        let bar = output::progress("mutants", self.tasks.len());
        let fates: Vec<OnceLock<Fate>> = self.tasks.iter().map(|_| OnceLock::new()).collect();
        pool::grade_each(&self.tasks, pool::cores(), |index, report| {
            if !fates[index].get_or_init(|| fate(&report)).is_by_chance() {
                self.tasks[index].discard_builds();
            }
            bar.inc(1);
        });
        drop(bar);
        let fates: Vec<Fate> = fates.into_iter().filter_map(OnceLock::into_inner).collect();
        let by_chance: Vec<_> = (0..fates.len())
            .filter(|&at| fates[at].is_by_chance())
            .collect();
        let (bar, mut offers) = (
            output::progress("shrinking", by_chance.len()),
            Vec::<Offer>::new(),
        );
        for index in by_chance {
            match self.first_to_catch(index, &offers) {
                Some(offer) => offers[offer].catches.push(index),
                None => offers.extend(self.shrunk_input(index).map(|problem| Offer {
                    problem,
                    catches: vec![index],
                })),
            }
            bar.inc(1);
        }
        // All of them again: a build counts as in use while another thread's new process has its lock open.
        self.tasks.iter().for_each(Task::discard_builds);
        (fates, offers)
    }

    fn first_to_catch(&self, mutant: usize, offers: &[Offer]) -> Option<usize> {
        let case = |offer: &Offer| Case {
            name: GENERATED.into(),
            group: Test::Generated.group(&self.judge.kata),
            problem: offer.problem.clone().into(),
            hint: None,
            file: Path::new("").into(),
            line: 1,
        };
        let mut kata = Kata::clone(&self.judge.kata);
        kata.cases = offers.iter().map(case).collect();
        let plan = to_first_miss((0..offers.len()).map(Test::Case).collect(), Goal::Verdicts);
        let report = Judge::new(kata, self.judge.options).grade(&self.tasks[mutant].entry, &plan);
        report
            .cases
            .iter()
            .position(|case| case.verdict.fails() && !case.verdict.is_unjudged())
    }

    /// `None` for a mutant that is wrong only now and then, and passes this time.
    fn shrunk_input(&self, mutant: usize) -> Option<Problem> {
        let report = self.judge.grade(
            &self.tasks[mutant].entry,
            &to_first_miss(vec![Test::Generated], Goal::Feedback),
        );
        let data = report.first_miss()?.data.as_ref()?;
        Some(
            data.problem
                .read()
                .ok()?
                .up_to(&self.judge.kata.interface, data.step),
        )
    }
}

fn to_first_miss(tests: Vec<Test>, goal: Goal) -> Plan {
    Plan {
        tests,
        goal,
        until: Until::FirstMiss,
        ..Plan::default()
    }
}

fn fate(report: &EntryReport) -> Fate {
    let Some(case) = report.first_miss() else {
        return Fate::Survived;
    };
    match case.verdict {
        Verdict::CompileError => Fate::Unbuilt,
        verdict if verdict.is_unjudged() => {
            Fate::Unjudged(report.reason(case).trim_end().to_owned())
        }
        verdict if &*case.name == GENERATED => Fate::Caught(Catcher::Chance, verdict),
        verdict => Fate::Caught(Catcher::WrittenCase, verdict),
    }
}
