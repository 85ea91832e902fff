//! Feeds a process, and watches it until it has answered, ended, or passed a bound.
//!
//! A [`Watch`] does that in short steps and takes no lock, so one thread can step through several in one turn.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use super::{Exit, Guards, Machine, Printed, Streams, Usage, scratch, system};

/// The most threads that a process and its descendants may have at once.
pub const MAX_TASKS: usize = 256;

/// How often a process's own CPU time, memory and threads are read.
pub(super) const TICK: Duration = Duration::from_millis(5);
/// How often the costlier readings are taken: its descendants, whether it is asleep, and its scratch folder.
const TREE_TICK: Duration = Duration::from_millis(50);

/// A process that has a core falls asleep within this time of its reply.
const SETTLING: Duration = Duration::from_micros(50);

/// What a process may use for one request.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub cpu: Duration,
    /// Time spent running or asleep. Waiting for a core does not count, so a busy machine changes nothing.
    pub wall: Duration,
    /// Bytes on standard output.
    pub out: u64,
    /// Bytes on standard error.
    pub err: u64,
    pub machine: Machine,
}

/// Why the judge stopped watching a process. All but the first two name the bound that it passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has written what was waited for.
    Done,
    Exited(Exit),
    Cpu,
    Wall,
    Memory,
    Output,
    Tasks,
    Disk,
}

impl Stop {
    pub fn was_killed(self) -> bool {
        matches!(self, Self::Exited(exit) if exit.was_killed())
    }
}

/// Lets one thread stop others from waiting for their processes, whose results are no longer wanted.
#[derive(Clone, Default)]
pub struct Halt(Arc<AtomicBool>);

impl Halt {
    pub fn set(&self, is_halted: bool) {
        self.0.store(is_halted, Ordering::Relaxed);
    }

    fn check(&self) -> io::Result<()> {
        if self.0.load(Ordering::Relaxed) {
            Err(io::Error::other("the run was called off"))
        } else {
            Ok(())
        }
    }
}

/// Dropping it kills the process and all that it started.
pub struct Process {
    child: system::Child,
    streams: Streams,
    memory_limit: u64,
    scratch: Option<PathBuf>,
    cpu: Duration,
    cpu_at_memory_check: Duration,
    /// For each reading of its CPU time, how many bytes of standard error had come before the next.
    printed_at: Vec<(Duration, u64)>,
    paused: bool,
    halt: Halt,
}

impl Process {
    pub(super) fn new(child: system::Child, memory_limit: u64, scratch: Option<PathBuf>) -> Self {
        Self {
            child,
            streams: Streams::default(),
            memory_limit,
            scratch,
            cpu: Duration::ZERO,
            cpu_at_memory_check: Duration::ZERO,
            printed_at: Vec::new(),
            paused: false,
            halt: Halt::default(),
        }
    }

    /// While `halt` is set, waiting for this process fails.
    pub fn heeding(self, halt: &Halt) -> Self {
        Self {
            halt: halt.clone(),
            ..self
        }
    }

    /// Sends `input`, and waits until `done` returns true. It is given all of standard output that is not yet taken.
    pub fn ask(
        &mut self,
        input: &[u8],
        bounds: &Bounds,
        done: impl FnMut(&[u8]) -> bool,
    ) -> io::Result<Stop> {
        self.supervise(Input::More(input), bounds, done)
    }

    /// Sends `input`, closes standard input, and waits for the process to end.
    pub fn finish(&mut self, input: &[u8], bounds: &Bounds) -> io::Result<Stop> {
        self.supervise(Input::Last(input), bounds, |_| false)
    }

    /// Takes what has come on standard output.
    pub fn take_out(&mut self) -> Vec<u8> {
        mem::take(&mut self.streams.out)
    }

    /// Takes what has come on standard error.
    pub fn take_err(&mut self) -> Printed {
        self.printed_at.clear();
        mem::take(&mut self.streams.err)
    }

    /// How many of the bytes that [`Self::take_err`] would give had come by this CPU time, to within a tick.
    pub fn printed_by(&self, cpu: Duration) -> u64 {
        let last = self.printed_at.iter().rfind(|(at, _)| *at <= cpu);
        last.map_or(0, |(_, total)| *total)
    }

    fn note_printing(&mut self) {
        self.printed_at.pop_if(|(at, _)| *at == self.cpu);
        self.printed_at.push((self.cpu, self.streams.err.total()));
    }

    /// The CPU time of all its threads, as of the last stop.
    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    /// Freezes it until it is next asked something. Nobody watches it in between, so a thread that it has left
    /// running could otherwise take any amount of memory.
    pub fn pause(&mut self) {
        if !mem::replace(&mut self.paused, true) {
            self.child.set_running(false);
        }
    }

    fn resume(&mut self) {
        if mem::take(&mut self.paused) {
            self.child.set_running(true);
        }
    }

    /// The most bytes that it has held in memory so far, or 0 where the system does not say.
    pub fn peak_memory(&self) -> u64 {
        self.child.own_usage().memory
    }

    /// Waits briefly for it to fall asleep, and then reads its CPU time. While it is on a core, the kernel's
    /// figure may be some milliseconds behind.
    pub fn settle(&mut self) -> Duration {
        let started = Instant::now();
        while self.child.is_awake() && started.elapsed() < TICK {
            if started.elapsed() < SETTLING {
                thread::yield_now();
            } else {
                // It may be waiting for the judge's own core, which yielding need not give it.
                thread::sleep(SETTLING);
            }
        }
        self.read_cpu()
    }

    fn read_cpu(&mut self) -> Duration {
        // A process that is just ending may read as zero.
        self.cpu = self.child.cpu().max(self.cpu);
        self.cpu
    }

    fn supervise(
        &mut self,
        mut input: Input,
        bounds: &Bounds,
        mut done: impl FnMut(&[u8]) -> bool,
    ) -> io::Result<Stop> {
        let machine = bounds.machine;
        let _turn = machine.take_turn(|| self.pause());
        let mut watch = Watch::start(self, bounds, Instant::now());
        loop {
            if let Some(stop) = watch.step(&mut input, &mut done)? {
                return Ok(stop);
            }
        }
    }

    /// The bound on memory or threads that `usage` is over, if any.
    fn passed_bound(&self, usage: Usage) -> Option<Stop> {
        match usage {
            _ if !Guards::active().usage => None,
            Usage { memory, .. } if memory > self.memory_limit => Some(Stop::Memory),
            Usage { tasks, .. } if tasks > MAX_TASKS => Some(Stop::Tasks),
            _ => None,
        }
    }

    /// Takes the last readings. A peak of memory that fell between two ticks overrides `stop`.
    fn conclude(&mut self, stop: Stop) -> Stop {
        // Filling memory takes CPU time, so a tiny case cannot have done it, and is spared the cost of looking.
        if self.read_cpu() - self.cpu_at_memory_check < Duration::from_micros(500)
            && stop == Stop::Done
        {
            return stop;
        }
        self.cpu_at_memory_check = self.cpu;
        self.passed_bound(self.child.own_usage()).unwrap_or(stop)
    }
}

/// What is still to be written to a process.
enum Input<'a> {
    More(&'a [u8]),
    /// Its standard input is closed after these bytes.
    Last(&'a [u8]),
}

/// What one process has spent on one request.
pub(super) struct Watch<'a> {
    process: &'a mut Process,
    bounds: &'a Bounds,
    cpu_at_start: Duration,
    descendants_cpu: Duration,
    asleep: Duration,
    /// Sleep that was seen at the last look, and is not charged yet.
    nap: Duration,
    last_tick: Instant,
    last_tree_tick: Instant,
}

impl<'a> Watch<'a> {
    pub fn start(process: &'a mut Process, bounds: &'a Bounds, now: Instant) -> Self {
        process.resume();
        Self {
            cpu_at_start: process.cpu,
            process,
            bounds,
            descendants_cpu: Duration::ZERO,
            asleep: Duration::ZERO,
            nap: Duration::ZERO,
            last_tick: now,
            last_tree_tick: now,
        }
    }

    /// Moves input and output along for at most one tick. Gives the reason to stop, if there is one.
    fn step(
        &mut self,
        input: &mut Input,
        done: impl FnOnce(&[u8]) -> bool,
    ) -> io::Result<Option<Stop>> {
        self.process.halt.check()?;
        let Process { child, streams, .. } = &mut *self.process;
        let exit = match input {
            Input::More(bytes) => child.pump(bytes, false, TICK, streams)?,
            Input::Last(bytes) => child.pump(bytes, true, TICK, streams)?,
        };
        let nap = self.take_nap();
        self.charge(nap);
        Ok(self
            .ending(exit, done)
            .or_else(|| self.check(Instant::now())))
    }

    /// Moves input and output along without waiting, and checks no bound but those on output.
    pub fn relay(&mut self, input: &mut &[u8], is_last: bool) -> io::Result<Option<Stop>> {
        self.process.halt.check()?;
        let exit = self
            .process
            .child
            .relay(input, is_last, &mut self.process.streams)?;
        Ok(self.ending(exit, |_| false))
    }

    fn ending(&mut self, exit: Option<Exit>, done: impl FnOnce(&[u8]) -> bool) -> Option<Stop> {
        self.process.note_printing();
        let stop = if self.output().iter().any(|(written, most)| written > most) {
            Some(Stop::Output)
        } else if done(&self.process.streams.out) {
            Some(Stop::Done)
        } else {
            exit.map(Stop::Exited)
        };
        stop.map(|stop| self.process.conclude(stop))
    }

    /// The bound that it has passed, if a look is due.
    pub fn check(&mut self, now: Instant) -> Option<Stop> {
        (now - self.last_tick >= TICK)
            .then(|| self.check_usage(now).or_else(|| self.check_time()))?
    }

    pub fn take_nap(&mut self) -> Duration {
        mem::take(&mut self.nap)
    }

    /// Counts sleep toward its bound on wall time.
    pub fn charge(&mut self, nap: Duration) {
        self.asleep += nap;
    }

    pub fn out(&self) -> &[u8] {
        &self.process.streams.out
    }

    pub fn is_out_closed(&self) -> bool {
        self.process.streams.is_out_closed
    }

    pub fn child(&self) -> &system::Child {
        &self.process.child
    }

    pub fn pause(&mut self) {
        self.process.pause();
    }

    /// For each of the two streams, the bytes written and the bytes allowed.
    fn output(&self) -> [(u64, u64); 2] {
        let Streams { out, err, .. } = &self.process.streams;
        [
            (out.len() as u64, self.bounds.out),
            (err.total(), self.bounds.err),
        ]
    }

    /// Takes the readings that are due, and checks memory, threads and disk.
    fn check_usage(&mut self, now: Instant) -> Option<Stop> {
        self.last_tick = now;
        self.process.read_cpu();
        let since_tree_tick = self.last_tick - self.last_tree_tick;
        if since_tree_tick < TREE_TICK {
            return self.process.passed_bound(self.process.child.own_usage());
        }
        self.last_tree_tick = self.last_tick;
        let usage = self.process.child.tree_usage();
        self.descendants_cpu = usage.descendants_cpu;
        if !usage.runnable {
            // A long gap means that the judge itself was held up, and the process is not charged for that.
            self.nap = since_tree_tick.min(4 * TREE_TICK);
        }
        match &self.process.scratch {
            Some(dir) if Guards::active().usage && scratch::is_over_quota(dir, usage.unlinked) => {
                Some(Stop::Disk)
            }
            _ => self.process.passed_bound(usage),
        }
    }

    fn check_time(&self) -> Option<Stop> {
        let cpu = self.process.cpu - self.cpu_at_start + self.descendants_cpu;
        let wall = cpu + self.asleep;
        if self.is_heading_for_output_bound(wall) {
            None
        } else if cpu > self.bounds.cpu {
            Some(Stop::Cpu)
        } else {
            (wall > self.bounds.wall).then_some(Stop::Wall)
        }
    }

    /// Whether, at its present rate, it will pass an output bound within 8 times its CPU bound. It is then left
    /// to run, so that endless printing gets the same verdict on a slow machine as on a fast one.
    fn is_heading_for_output_bound(&self, spent: Duration) -> bool {
        let share_of_time = spent.div_duration_f64(8 * self.bounds.cpu);
        self.output()
            .iter()
            .any(|&(written, most)| written as f64 / most as f64 > share_of_time)
    }
}
