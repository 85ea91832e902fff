//! Runs a built program on inputs, and says what came of each. It never sees an expected answer.

pub mod frame;
mod outcome;

use std::time::Duration;

pub use outcome::{Outcome, Run};

use self::frame::Parsed;
use self::outcome::wall_time;
use crate::build::Program;
use crate::kata::Limits;
use crate::process::{Bounds, Exit, File, HAS_FILES, Printed, Process, Stop};
use crate::value::wire;
use crate::verdict::{Fault, Verdict};

/// CPU time for loading an entry (imports, static initializers), unless a case may take longer.
pub const LOAD_TIME: Duration = Duration::from_secs(5);
const BOOT_TIME: Duration = Duration::from_secs(30);
/// What a native worker may spend before its greeting for free. More must be the entry's doing.
const NATIVE_BOOT: Duration = Duration::from_millis(5);
/// Room on the channel for a message, however small the output limit is.
const MESSAGE_ROOM: u64 = 64 << 10;

/// A program and, between cases, its live process.
pub struct Runner {
    program: Program,
    limits: Limits,
    /// The program takes one input on standard input and ends. Otherwise it is a worker.
    stdio: bool,
    worker: Option<Process>,
    /// Loading depends on no input, so one failure stands for every case.
    load_failure: Option<Run>,
    /// Set when a native program died before its greeting, which the machine may be to blame for.
    pub never_started: bool,
    /// The CPU time that the last start is charged with.
    pub load_cpu: Duration,
    /// Whether to wait for exact CPU readings, and for a quiet machine.
    pub exact: bool,
}

impl Runner {
    pub fn new(program: Program, limits: Limits, stdio: bool) -> Self {
        Self {
            program,
            limits,
            stdio,
            worker: None,
            load_failure: None,
            never_started: false,
            load_cpu: Duration::ZERO,
            exact: false,
        }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Whether the next case gets a process that no other case has touched.
    pub fn is_fresh(&self) -> bool {
        self.worker.is_none()
    }

    /// For before the judge turns to other work. See [`Process::pause`].
    pub fn pause(&mut self) {
        self.worker.iter_mut().for_each(Process::pause);
    }

    pub fn restart(&mut self) {
        self.worker = None;
    }

    /// Runs one case. One that ends just over the time limit, or is killed from outside, is given
    /// a second run with the machine to itself.
    pub fn call(&mut self, input: &[u8]) -> Result<Run, Fault> {
        match self.attempt(input, self.exact)? {
            (_, true) => {
                self.restart();
                Ok(self.attempt(input, true)?.0)
            }
            (run, false) => Ok(run),
        }
    }

    /// Has a worker run tiny cases in one exchange. Gives their answers and their total CPU time, provided that
    /// all were answered within the limits of a single case; otherwise the caller goes one by one.
    pub fn call_batch<'a>(
        &mut self,
        inputs: impl ExactSizeIterator<Item = &'a [u8]>,
    ) -> Result<Option<(Vec<Outcome>, Duration)>, Fault> {
        let bounds =
            Bounds { cpu: self.limits.time, out: self.limits.output, ..self.bounds(self.limits.time, self.exact) };
        let Ok(mut worker) = self.ready(None, self.exact)? else { return Ok(None) };
        let count = inputs.len();
        let mut requests = Vec::new();
        inputs.for_each(|input| frame::put_request(&mut requests, input));
        let (mut answers, mut read) = (Vec::with_capacity(count), 0);
        let before = worker.cpu();
        let stop = worker.ask(&requests, &bounds, |out| {
            loop {
                match frame::parse(&out[read..]) {
                    Parsed::Whole { kind: frame::ANSWER | frame::RAISED, rest, .. } => {
                        let end = out.len() - rest.len();
                        answers.push(Outcome::from_reply(&out[read..end], self.limits));
                        read = end;
                    }
                    Parsed::Partial => return answers.len() >= count,
                    _ => return true,
                }
            }
        })?;
        let cpu = if self.exact { worker.settle() } else { worker.cpu() } - before;
        worker.take_err();
        let sound =
            stop == Stop::Done && answers.len() == count && worker.take_out().len() == read && cpu <= self.limits.time;
        self.worker = sound.then_some(worker);
        Ok(sound.then_some((answers, cpu)))
    }

    /// Runs the program once with no input and no greeting, as for an entry's own tests. Any exit
    /// but a clean one is a failure, and both streams count as printed.
    pub fn run_tests(&self) -> Result<Run, Fault> {
        let mut process = self.program.launcher.spawn()?;
        let stop = process.finish(&[], &self.bounds(self.limits.time, false))?;
        let mut out = Printed::default();
        out.push(&process.take_out());
        let printed = out.text() + &process.take_err().text();
        let outcome = match stop {
            Stop::Exited(Exit::Code(0)) => Outcome::Answer(Vec::new()),
            Stop::Exited(Exit::Code(_)) => Outcome::Failed(Verdict::WrongAnswer, String::new()),
            stop => self.stopped(stop, &printed, self.limits.time),
        };
        Ok(Run { outcome, cpu: process.cpu(), printed })
    }

    /// A case may run to half as long again as its limit, which tells a near miss from a far one.
    fn bounds(&self, time: Duration, alone: bool) -> Bounds {
        let out = self.limits.output + if self.stdio { 0 } else { MESSAGE_ROOM };
        Bounds { cpu: time * 3 / 2, wall: wall_time(time), out, err: self.limits.output, alone }
    }

    fn stopped(&self, stop: Stop, printed: &str, time: Duration) -> Outcome {
        let out_of_memory = matches!(stop, Stop::Exited(_)) && self.program.language.ran_out_of_memory(printed);
        Outcome::stopped(if out_of_memory { Stop::Memory } else { stop }, printed, Limits { time, ..self.limits })
    }

    /// Sends one request, and reads one reply.
    fn exchange(
        &self,
        process: &mut Process,
        request: Option<&[u8]>,
        bounds: &Bounds,
    ) -> Result<(Stop, Vec<u8>), Fault> {
        let mut bytes = Vec::new();
        request.inspect(|request| frame::put_request(&mut bytes, request));
        let stop = process.ask(&bytes, bounds, |out| frame::parse(out) != Parsed::Partial)?;
        if self.exact {
            process.settle();
        }
        Ok((stop, process.take_out()))
    }

    /// A process that is ready for input, or the failure that every case will share.
    fn ready(&mut self, file: Option<File>, alone: bool) -> Result<Result<Process, Run>, Fault> {
        Ok(match (self.worker.take(), self.load_failure.clone()) {
            (Some(worker), _) => Ok(worker),
            (None, Some(failure)) => Err(failure),
            (None, None) => self.start(file, alone)?.inspect_err(|failure| self.load_failure = Some(failure.clone())),
        })
    }

    fn start(&mut self, file: Option<File>, alone: bool) -> Result<Result<Process, Run>, Fault> {
        let mut process = self.program.launcher.spawn_with(file)?;
        let native = self.program.language.is_native();
        if self.stdio && native {
            return Ok(Ok(process));
        }
        let load_time = LOAD_TIME.max(self.limits.time);
        let [boot, load] = [if native { load_time } else { BOOT_TIME }, load_time].map(|time| Bounds {
            cpu: time,
            out: MESSAGE_ROOM,
            ..self.bounds(time, alone)
        });
        let signal = |kind| [kind, 0, 0, 0, 0];
        let (mut stop, mut reply) = self.exchange(&mut process, None, &boot)?;
        let booted = stop == Stop::Done && reply == signal(frame::BOOTED);
        if !booted && !native {
            let said = process.take_err().text() + &String::from_utf8_lossy(&reply);
            return Err(Fault::Broken(format!("{} did not start ({stop:?}):\n{said}", self.program.language.name())));
        }
        self.never_started = !booted;
        let free = if native { process.cpu().min(NATIVE_BOOT) } else { process.settle() };
        if booted && !self.stdio {
            (stop, reply) = self.exchange(&mut process, Some(&[]), &load)?;
        }
        self.load_cpu = process.cpu() - free;
        if booted && (self.stdio || (stop == Stop::Done && reply == signal(frame::READY))) {
            return Ok(Ok(process));
        }
        let printed = process.take_err().text();
        let outcome = match self.outcome(stop, &reply, &printed, load_time) {
            Outcome::Failed(Verdict::CompileError, message) => Outcome::Failed(Verdict::CompileError, message),
            Outcome::Failed(verdict, message) => Outcome::Failed(verdict, format!("while loading: {message}")),
            Outcome::Crashed(message) => Outcome::Failed(Verdict::RuntimeError, format!("while loading: {message}")),
            _ => Outcome::garbage(),
        };
        Ok(Err(Run { outcome, cpu: self.load_cpu, printed }))
    }

    fn outcome(&self, stop: Stop, reply: &[u8], printed: &str, time: Duration) -> Outcome {
        match stop {
            Stop::Done => Outcome::from_reply(reply, self.limits),
            stop => self.stopped(stop, printed, time),
        }
    }

    /// The run, and whether it deserves a second one.
    fn attempt(&mut self, input: &[u8], alone: bool) -> Result<(Run, bool), Fault> {
        let descriptor = self.program.language.input_descriptor().filter(|_| self.stdio && HAS_FILES);
        let file = descriptor.map(|descriptor| File { descriptor, content: wire::text_of(input) });
        let mut process = match self.ready(file, alone)? {
            Ok(process) => process,
            Err(failure) => return Ok((failure, false)),
        };
        let (before, bounds) = (process.cpu(), self.bounds(self.limits.time, alone));
        let (stop, reply) = if self.stdio {
            let go: &[u8] = if self.program.language.is_native() { &[] } else { &[descriptor.unwrap_or(0), 0, 0, 0] };
            let piped = if file.is_some() { &[] } else { wire::text_of(input) };
            (process.finish(&[go, piped].concat(), &bounds)?, process.take_out())
        } else {
            self.exchange(&mut process, Some(input), &bounds)?
        };
        let (cpu, printed) = (process.cpu() - before, process.take_err().text());
        // A collector spends seconds on a full heap before it gives up.
        let thrashed = cpu > self.limits.time
            && matches!(stop, Stop::Cpu | Stop::Exited(Exit::Code(1..)))
            && self.program.launcher.is_crowded(&process);
        let stop = if thrashed { Stop::Memory } else { stop };
        let just_late = cpu > self.limits.time && matches!(stop, Stop::Done | Stop::Exited(_));
        let outcome = match stop {
            _ if just_late => self.stopped(Stop::Cpu, &printed, self.limits.time),
            Stop::Exited(Exit::Code(0)) if self.stdio => {
                let mut answer = Vec::with_capacity(reply.len() + 4);
                wire::put_text(&mut answer, &reply);
                Outcome::Answer(answer)
            }
            Stop::Exited(Exit::Code(_)) if !self.stdio => match self.stopped(stop, &printed, self.limits.time) {
                Outcome::Failed(Verdict::RuntimeError, message) => {
                    Outcome::Failed(Verdict::RuntimeError, format!("{message} instead of returning an answer"))
                }
                other => other,
            },
            stop => match self.outcome(stop, &reply, &printed, self.limits.time) {
                // Only loading can find an entry unfit. Later, that message could carry a hidden input.
                Outcome::Failed(Verdict::CompileError, _) => Outcome::garbage(),
                other => other,
            },
        };
        if stop == Stop::Done
            && matches!(outcome, Outcome::Answer(_) | Outcome::Mistyped(_) | Outcome::Raised(_) | Outcome::Crashed(_))
        {
            self.worker = Some(process);
        }
        Ok((Run { outcome, cpu, printed }, just_late || matches!(stop, Stop::Exited(exit) if exit.was_killed())))
    }
}
