//! Processes on Windows, macOS and other Unix systems. They are limited and measured, but not confined.
//!
//! This file holds what those systems share. Each has its own `Tree`: a process and all that it starts.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;
mod pipes;

use std::cell::Cell;
use std::ffi::OsStr;
use std::process::{self, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

pub use os::offered;

use self::pipes::Pipes;
use super::{Command, Exit, File, Guards, Streams, Usage};

pub const HAS_FILES: bool = false;
pub const HAS_TEMPLATES: bool = false;
pub const LIBRARIES: &[&str] = &[];

/// How long to wait for the end of the output after the process has ended. It comes at once, unless some
/// process has escaped from the tree and taken the pipe with it.
const LAST_OUTPUT: Duration = Duration::from_secs(2);

pub struct Prepared {
    command: Command,
    guards: Guards,
}

impl Prepared {
    pub fn new(command: &Command, guards: Guards) -> io::Result<Self> {
        Ok(Self {
            command: command.clone(),
            guards,
        })
    }

    pub fn spawn(&self, file: Option<File>) -> io::Result<Child> {
        if file.is_some() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let Command {
            program,
            args,
            env,
            dir,
            ..
        } = &self.command;
        let mut command = process::Command::new(program);
        command.args(args).current_dir(dir).env_clear();
        command
            .envs(env::vars_os().filter(|(name, _)| self.inherits(name)))
            .envs(env.iter().cloned());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut tree = os::Tree::spawn(command, self).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot run {}: {error}", program.display()),
            )
        })?;
        Ok(Child {
            pipes: Pipes::of(&mut tree.root)?,
            tree,
            ended: None,
            clock: CpuClock::default(),
            peak_memory: Cell::new(0),
            last_look: Cell::new((Instant::now(), Duration::ZERO)),
        })
    }

    /// Whether the program gets this variable from the judge's own environment.
    fn inherits(&self, name: &OsStr) -> bool {
        // Programs on Windows need these to find their libraries.
        const FOR_LOADING: [&str; 3] = ["PATH", "SystemRoot", "SystemDrive"];
        if self.command.forks {
            // Linkers find their SDKs through many variables. Names with `=` are Windows' own bookkeeping.
            name != "RUST_BACKTRACE" && !name.as_encoded_bytes().starts_with(b"=")
        } else {
            cfg!(windows)
                && FOR_LOADING
                    .iter()
                    .any(|needed| name.eq_ignore_ascii_case(needed))
        }
    }
}

/// CPU time, read more finely than the system counts it.
///
/// Windows counts in steps of 16 ms, in which most cases would take no time at all. So the time that a request
/// took stands in for its CPU time, as far as that is within one step of the system's count.
#[derive(Default)]
struct CpuClock {
    /// This clock's reading, and the system's, when the present request was sent.
    at_request: (Duration, Duration),
    /// How long the judge has waited since then.
    waited: Duration,
}

impl CpuClock {
    fn read(&self, counted: Duration) -> Duration {
        let (read_before, counted_before) = self.at_request;
        let counted = counted.saturating_sub(counted_before);
        read_before
            + self
                .waited
                .clamp(counted.saturating_sub(os::CPU_STEP), counted + os::CPU_STEP)
    }

    fn start_request(&mut self, counted: Duration) {
        *self = Self {
            at_request: (self.read(counted), counted),
            waited: Duration::ZERO,
        };
    }
}

pub struct Child {
    tree: os::Tree,
    pipes: Pipes,
    ended: Option<(Exit, Instant)>,
    clock: CpuClock,
    peak_memory: Cell<u64>,
    /// When `tree_usage` was last called, and the tree's CPU time then.
    last_look: Cell<(Instant, Duration)>,
}

/// Waits at most `timeout` until a process has written, or at once if input is said to await one.
pub fn wait_for_either(children: [Option<(&Child, bool)>; 2], timeout: Duration) {
    /// A reply often comes sooner than the shortest sleep would end.
    const EAGER: Duration = Duration::from_millis(1);
    let started = Instant::now();
    let is_ready = |&(child, has_input): &(&Child, bool)| has_input || child.pipes.has_output();
    while !children.iter().flatten().any(is_ready) && started.elapsed() < timeout {
        if started.elapsed() < EAGER {
            thread::yield_now()
        } else {
            thread::sleep(pipes::NAP)
        }
    }
}

impl Child {
    /// Moves input and output along for at most `timeout`. Gives the exit once all is read.
    pub fn pump(
        &mut self,
        input: &mut &[u8],
        is_last: bool,
        timeout: Duration,
        streams: &mut Streams,
    ) -> io::Result<Option<Exit>> {
        if !input.is_empty() {
            self.clock.start_request(self.tree.cpu());
        }
        self.transfer(input, is_last, timeout, streams)
    }

    /// Like [`Self::pump`], but never waits. All of a dialogue is one request to the clock.
    pub fn relay(
        &mut self,
        input: &mut &[u8],
        is_last: bool,
        streams: &mut Streams,
    ) -> io::Result<Option<Exit>> {
        self.transfer(input, is_last, Duration::ZERO, streams)
    }

    fn transfer(
        &mut self,
        input: &mut &[u8],
        is_last: bool,
        timeout: Duration,
        streams: &mut Streams,
    ) -> io::Result<Option<Exit>> {
        let started = Instant::now();
        self.pipes.send(std::mem::take(input));
        if is_last {
            self.pipes.close_input();
        }
        streams.is_out_closed = !self.pipes.read_out(timeout, &mut streams.out);
        if self.ended.is_none() {
            self.clock.waited += started.elapsed();
            self.ended = self.tree.try_wait()?.map(|exit| (exit, Instant::now()));
        }
        // Last, so that all that was printed before an answer or an exit is seen with it.
        self.pipes.read_err(&mut streams.err)?;
        Ok(self
            .ended
            .filter(|(_, when)| streams.is_out_closed || when.elapsed() > LAST_OUTPUT)
            .map(|(exit, _)| exit))
    }

    pub fn set_running(&self, running: bool) {
        if self.ended.is_none() {
            self.tree.set_running(running);
        }
    }

    pub fn cpu(&self) -> Duration {
        self.clock.read(self.tree.cpu())
    }

    /// The threads of the process itself, and the most memory that it was seen to hold.
    pub fn own_usage(&self) -> Usage {
        let usage = self.tree.own_usage();
        self.peak_memory
            .set(self.peak_memory.get().max(usage.memory));
        Usage {
            memory: self.peak_memory.get(),
            ..usage
        }
    }

    pub fn is_awake(&self) -> bool {
        self.tree_usage().runnable
    }

    pub fn tree_usage(&self) -> Usage {
        let mut total = self.own_usage();
        for other in self.tree.descendants() {
            total.memory += other.memory;
            total.tasks += other.tasks;
            total.runnable |= other.runnable;
            total.descendants_cpu += other.descendants_cpu;
        }
        // Only macOS says which threads are awake. Elsewhere, having had a 20th of a core is the sign of it.
        let cpu = self.tree.cpu() + total.descendants_cpu;
        let (then, cpu_then) = self.last_look.replace((Instant::now(), cpu));
        total.runnable |= cpu.saturating_sub(cpu_then) > then.elapsed() / 20;
        // Waiting for the last output is the judge's delay, not the process's sleep.
        total.runnable |= self.ended.is_some();
        total
    }
}
