//! Threads for grading many entries.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use super::{Judge, Plan};
use crate::build;
use crate::entry::Entry;
use crate::kata::Kata;
use crate::language::{Job, Role};
use crate::report::EntryReport;

/// Enough for the deepest value and interface that the limits allow, in a debug build.
pub const STACK: usize = 64 << 20;

pub struct Task {
    pub judge: Arc<Judge>,
    pub entry: Entry,
    pub plan: Plan,
}

impl Task {
    /// A panic becomes a `judge-error`.
    fn grade(&self) -> EntryReport {
        let Self { judge, entry, plan } = self;
        let report = panic::catch_unwind(AssertUnwindSafe(|| judge.grade(entry, plan)));
        report.unwrap_or_else(|_| {
            judge.give_up(entry, plan, "the judge has a bug: see its panic above")
        })
    }

    /// Takes the entry's builds out of the cache, for a source that will not come again.
    pub fn discard_builds(&self) {
        let (
            Judge { cache, kata, .. },
            Entry {
                language,
                source,
                others,
                ..
            },
        ) = (&*self.judge, &self.entry);
        let key = |role| {
            build::key(
                cache,
                *language,
                Job {
                    source,
                    others,
                    contract: kata.contract(),
                    role,
                },
            )
        };
        [Role::Entry, Role::Traced]
            .into_iter()
            .flat_map(key)
            .for_each(|key| cache.remove(&key));
    }
}

/// Each report with its task's kata. They are in the same order.
pub fn with_katas<'a>(
    tasks: &'a [Task],
    reports: impl IntoIterator<Item = &'a EntryReport>,
) -> Vec<(&'a Kata, &'a EntryReport)> {
    tasks
        .iter()
        .map(|task| &*task.judge.kata)
        .zip(reports)
        .collect()
}

pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

static BUSY_CORES: AtomicUsize = AtomicUsize::new(0);

/// A core that this judge keeps busy, until this is dropped.
pub(super) struct Core(());

impl Core {
    pub fn take() -> Self {
        BUSY_CORES.fetch_add(1, Ordering::Relaxed);
        Self(())
    }

    pub fn take_if_idle() -> Option<Self> {
        let one_more = |busy| (busy < cores()).then_some(busy + 1);
        BUSY_CORES
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more)
            .ok()
            .map(|_| Self(()))
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        BUSY_CORES.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Runs `work` on a thread with a stack of [`STACK`], and waits for it.
pub fn with_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    both(|| (), work).1
}

/// Runs `here` on this thread while `apart` runs on a new one, with a stack of [`STACK`]. If the
/// system allows no more threads, both run on this one, `apart` first.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, apart: impl FnOnce() -> B + Send) -> (A, B) {
    // A thread that fails to start does not give its closure back, so it only borrows this one.
    let apart = Mutex::new(Some(apart));
    let run_apart = || {
        apart
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .expect("it runs only once")()
    };
    thread::scope(|scope| {
        match thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, run_apart)
        {
            Ok(thread) => (
                here(),
                thread
                    .join()
                    .unwrap_or_else(|panic| panic::resume_unwind(panic)),
            ),
            Err(_) => {
                let second = run_apart();
                (here(), second)
            }
        }
    })
}

/// Calls `work` with each item and its index, starting them in order, on threads with a stack of [`STACK`].
pub fn each<T: Sync>(items: &[T], threads: usize, work: impl Fn(usize, &T) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                break;
            };
            work(index, item);
        }
    };
    thread::scope(|scope| {
        let start = |_: &usize| {
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, work)
                .is_ok()
        };
        // The system may allow fewer threads than we ask for, or none.
        if (0..threads.min(items.len())).take_while(start).count() == 0 {
            work();
        }
    });
}

/// What `work` makes of each item, in order. It runs on every core.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let slots: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    each(items, cores(), |index, item| {
        slots[index].get_or_init(|| work(item));
    });
    slots.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Grades the tasks, starting them in order, and calls `done` with each one's index and report.
pub fn grade_each(tasks: &[Task], threads: usize, done: impl Fn(usize, EntryReport) + Sync) {
    each(tasks, threads, |index, task| done(index, task.grade()));
}

/// The tasks' reports in order, graded on every core. `progress` sees each as it comes.
pub fn grade_all(tasks: &[Task], progress: impl Fn(&EntryReport) + Sync) -> Vec<EntryReport> {
    map(tasks, |task| {
        let report = task.grade();
        progress(&report);
        report
    })
}
