//! What live processes use, from `/proc`. A process may end at any moment, and then counts as none.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::process::{MAX_TASKS, Usage};

pub fn offered() -> bool {
    // In another pid namespace's /proc, our children's numbers would name strangers.
    fs::read_link("/proc/self").is_ok_and(|pid| pid == Path::new(&std::process::id().to_string()))
}

/// A process chooses its own name, which need not be UTF-8.
fn read(path: PathBuf) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn listing(folder: String) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|item| item.path())
}

fn from_status(task: &Path) -> Option<Usage> {
    let status = read(task.join("status"));
    let field = |name: &str| {
        status
            .split_once(name)?
            .1
            .split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()
    };
    // Page tables count, since reading untouched pages fills them without making anything resident.
    let kib = field("\nVmHWM:")? + field("\nVmPTE:")?;
    Some(Usage {
        memory: kib * 1024,
        tasks: field("\nThreads:")? as usize,
        ..Usage::default()
    })
}

pub fn own_usage(pid: i32) -> Usage {
    // A main thread that has ended shows no memory, but the other threads do.
    from_status(Path::new(&format!("/proc/{pid}")))
        .or_else(|| listing(format!("/proc/{pid}/task")).find_map(|task| from_status(&task)))
        .unwrap_or_default()
}

/// The fields of a `stat` file from the third on: the state is the first of them.
fn stat(task: &Path) -> Vec<String> {
    let stat = read(task.join("stat"));
    stat.rsplit_once(')').map_or(Vec::new(), |(_, rest)| {
        rest.split_whitespace().map(str::to_owned).collect()
    })
}

fn is_runnable(task: &Path) -> bool {
    read(task.join("stat"))
        .rsplit_once(") ")
        .is_some_and(|(_, rest)| rest.starts_with(['R', 'D']))
}

/// Whether one of its threads has a core, or waits for one or for the disk.
pub fn is_awake(pid: i32) -> bool {
    listing(format!("/proc/{pid}/task"))
        .take(MAX_TASKS)
        .any(|task| is_runnable(&task))
}

pub fn tree_usage(root: i32) -> Usage {
    let mut total = Usage::default();
    let mut pending = vec![root];
    while let Some(pid) = pending.pop().filter(|_| total.tasks <= MAX_TASKS) {
        let own = own_usage(pid);
        total.memory += own.memory;
        total.tasks += own.tasks;
        for task in listing(format!("/proc/{pid}/task")).take(MAX_TASKS) {
            total.runnable |= is_runnable(&task);
            pending.extend(
                read(task.join("children"))
                    .split_whitespace()
                    .filter_map(|child| child.parse::<i32>().ok()),
            );
        }
        // User and system time, its own and then its ended children's, in hundredths of a second.
        let times = stat(Path::new(&format!("/proc/{pid}")));
        let ticks = times
            .get(if pid == root { 13 } else { 11 }..15)
            .unwrap_or_default();
        total.descendants_cpu += Duration::from_millis(
            10 * ticks
                .iter()
                .filter_map(|ticks| ticks.parse::<u64>().ok())
                .sum::<u64>(),
        );
        let open = listing(format!("/proc/{pid}/fd")).filter_map(|fd| fs::metadata(fd).ok());
        total.unlinked += open
            .filter(|file| file.is_file() && file.nlink() == 0)
            .map(|file| file.len())
            .sum::<u64>();
    }
    total
}
