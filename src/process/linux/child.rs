//! A running process: its pipes, its clock and its end.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::Arc;
use std::time::Duration;
use std::{io, mem};

use rustix::io::Errno;

use super::limits::ShortStack;
use super::template::Template;
use super::{calls, usage};
use crate::process::{Exit, Streams, Usage};

/// The judge's ends. Each is `None` once it is closed.
pub struct Pipes {
    pub input: Option<OwnedFd>,
    pub out: Option<OwnedFd>,
    pub err: Option<OwnedFd>,
    /// A pipe whose closing makes the kernel kill the process group, even if the judge itself was killed.
    pub tripwire: Option<[OwnedFd; 2]>,
    /// Files that must stay open for as long as the process lives.
    pub held: Vec<OwnedFd>,
}

/// Who has started a process, and so must wait for it.
pub enum Parent {
    Judge,
    Template(Arc<Template>),
}

#[derive(Clone, Copy)]
pub struct Ended {
    exit: Exit,
    cpu: Duration,
    peak_kib: u64,
}

impl Ended {
    pub fn new(status: libc::c_int, cpu: Duration, peak_kib: u64) -> Self {
        let exit = if libc::WIFEXITED(status) {
            Exit::Code(libc::WEXITSTATUS(status))
        } else {
            Exit::Signal(libc::WTERMSIG(status))
        };
        Self {
            exit,
            cpu,
            peak_kib,
        }
    }
}

pub struct Child {
    pid: libc::pid_t,
    pidfd: Option<OwnedFd>,
    parent: Parent,
    pipes: Pipes,
    ended: Option<Ended>,
    /// It last wrote only a little. The judge then lets output gather for a millisecond, since waking
    /// the judge for each line would be charged to the CPU time of the process.
    trickling: bool,
    short_stack: Option<ShortStack>,
}

/// Reads what a pipe holds now, up to a bound that keeps a flood from holding the judge here.
fn drain(pipe: &mut Option<OwnedFd>, mut keep: impl FnMut(&[u8])) -> io::Result<()> {
    let mut buffer = [MaybeUninit::uninit(); 64 << 10];
    for _ in 0..16 {
        let Some(fd) = pipe else { break };
        match rustix::io::read(fd, &mut buffer) {
            Ok(([], _)) => *pipe = None,
            Ok((bytes, spare)) => {
                keep(bytes);
                if !spare.is_empty() {
                    break;
                }
            }
            Err(Errno::AGAIN) => break,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

fn watch(fd: Option<&OwnedFd>, events: libc::c_short) -> libc::pollfd {
    libc::pollfd {
        fd: fd.map_or(-1, AsRawFd::as_raw_fd),
        events,
        revents: 0,
    }
}

/// Waits at most `timeout` until a process has written or ended, or can take the input that is said to await it.
pub fn wait_for_either(children: [Option<(&Child, bool)>; 2], timeout: Duration) {
    let mut watched = children.map(|child| {
        let Some((Child { pipes, pidfd, .. }, has_input)) = child else {
            return [watch(None, 0); 4];
        };
        [
            watch(pipes.out.as_ref(), libc::POLLIN),
            watch(pipes.err.as_ref(), libc::POLLIN),
            watch(pidfd.as_ref(), libc::POLLIN),
            watch(pipes.input.as_ref().filter(|_| has_input), libc::POLLOUT),
        ]
    });
    let watched = watched.as_flattened_mut();
    // SAFETY: the array is as long as stated. An interrupted wait reads as a timeout.
    unsafe {
        libc::poll(
            watched.as_mut_ptr(),
            watched.len() as _,
            timeout.as_millis() as _,
        )
    };
}

impl Child {
    pub fn new(
        pid: libc::pid_t,
        pidfd: Option<OwnedFd>,
        parent: Parent,
        pipes: Pipes,
        short_stack: Option<ShortStack>,
    ) -> Self {
        Self {
            pid,
            pidfd,
            parent,
            pipes,
            ended: None,
            trickling: false,
            short_stack,
        }
    }

    /// Moves input and output along for at most `timeout`. Gives the exit once all is read.
    pub fn pump(
        &mut self,
        input: &mut &[u8],
        is_last: bool,
        timeout: Duration,
        streams: &mut Streams,
    ) -> io::Result<Option<Exit>> {
        if let Some(fd) = self.pipes.input.as_ref().filter(|_| !input.is_empty()) {
            match rustix::io::write(fd, input) {
                Ok(written) => *input = &input[written..],
                Err(Errno::AGAIN) => {}
                // A process that has closed its input is judged on what it does next.
                Err(Errno::PIPE) => *input = &[],
                Err(error) => return Err(error.into()),
            }
        }
        if is_last && input.is_empty() {
            self.pipes.input = None;
        }
        let resting = mem::take(&mut self.trickling);
        // Standard error comes after the answers, so that all that was printed before one is seen.
        let mut watched = [
            watch(
                self.pipes.out.as_ref().filter(|_| !(resting && is_last)),
                libc::POLLIN,
            ),
            watch(self.pipes.err.as_ref().filter(|_| !resting), libc::POLLIN),
            watch(self.pidfd.as_ref(), libc::POLLIN),
            watch(
                self.pipes.input.as_ref().filter(|_| !input.is_empty()),
                libc::POLLOUT,
            ),
        ];
        // SAFETY: the array is as long as stated. An interrupted wait reads as a timeout.
        unsafe {
            libc::poll(
                watched.as_mut_ptr(),
                watched.len() as _,
                if resting { 1 } else { timeout.as_millis() as _ },
            )
        };
        if self.ended.is_none() && (watched[2].revents != 0 || self.pidfd.is_none()) {
            self.reap(libc::WNOHANG)?;
        }
        let ready = |index: usize| watched[index].revents != 0 || resting || self.ended.is_some();
        let written = |streams: &Streams| {
            streams.err.total() + if is_last { streams.out.len() as u64 } else { 0 }
        };
        let before = written(streams);
        if ready(0) {
            drain(&mut self.pipes.out, |bytes| {
                streams.out.extend_from_slice(bytes)
            })?;
            streams.is_out_closed = self.pipes.out.is_none();
        }
        if ready(1) {
            drain(&mut self.pipes.err, |bytes| streams.err.push(bytes))?;
        }
        self.trickling = (1..32 << 10).contains(&(written(streams) - before));
        if let (Some(short_stack), Some(ended)) = (self.short_stack, self.ended) {
            short_stack.check(ended.exit, &streams.err)?;
        }
        Ok(self.ended.map(|ended| ended.exit))
    }

    /// Like [`Self::pump`], but never waits.
    pub fn relay(
        &mut self,
        input: &mut &[u8],
        is_last: bool,
        streams: &mut Streams,
    ) -> io::Result<Option<Exit>> {
        self.trickling = false;
        self.pump(input, is_last, Duration::ZERO, streams)
    }

    fn reap(&mut self, options: libc::c_int) -> io::Result<()> {
        if let Parent::Template(template) = &self.parent {
            self.ended = Some(template.wait(self.pid)?);
            return Ok(());
        }
        let mut status = 0;
        // SAFETY: all zeros is a valid rusage, and both outputs are valid to write.
        let mut used: libc::rusage = unsafe { mem::zeroed() };
        loop {
            // SAFETY: as above.
            match unsafe { libc::wait4(self.pid, &mut status, options, &mut used) } {
                0 => return Ok(()),
                1.. => break,
                _ if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
                _ => return Err(io::Error::last_os_error()),
            }
        }
        let span =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        self.ended = Some(Ended::new(
            status,
            span(used.ru_utime) + span(used.ru_stime),
            used.ru_maxrss as u64,
        ));
        Ok(())
    }

    /// Stops or continues the whole process group.
    pub fn set_running(&self, running: bool) {
        if self.ended.is_none() {
            // SAFETY: the pid is not reaped yet, so the group cannot be anyone else's.
            unsafe {
                libc::kill(
                    -self.pid,
                    if running {
                        libc::SIGCONT
                    } else {
                        libc::SIGSTOP
                    },
                )
            };
        }
    }

    pub fn cpu(&self) -> Duration {
        if let Some(ended) = self.ended {
            return ended.cpu;
        }
        // The id that clock_getcpuclockid gives, without the system call that it spends on a check.
        let clock = (!self.pid << 3) | 2;
        let mut time = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: `time` is valid to write.
        unsafe { libc::clock_gettime(clock, &mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }

    /// The peak memory and the threads of the process itself.
    pub fn own_usage(&self) -> Usage {
        let Some(Ended { exit, peak_kib, .. }) = self.ended else {
            return usage::own_usage(self.pid);
        };
        // SAFETY: all zeros is a valid rusage, and it is valid to write.
        let judge = unsafe {
            let mut judge: libc::rusage = mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut judge);
            judge
        };
        let memory = match peak_kib {
            _ if exit == Exit::Signal(calls::HUGE_ALLOCATION) => u64::MAX,
            kib if matches!(self.parent, Parent::Template(_)) => kib * 1024,
            // A child's peak starts from the judge's own, so only a clearly higher one is its doing.
            kib if kib > judge.ru_maxrss as u64 + 2048 => kib * 1024,
            _ => 0,
        };
        Usage {
            memory,
            ..Usage::default()
        }
    }

    pub fn is_awake(&self) -> bool {
        self.ended.is_none() && usage::is_awake(self.pid)
    }

    /// The same with its descendants, and whether any of them is running.
    pub fn tree_usage(&self) -> Usage {
        if self.ended.is_some() {
            self.own_usage()
        } else {
            usage::tree_usage(self.pid)
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.ended.is_some() {
            return;
        }
        // SAFETY: the pid is not reaped yet, so neither it nor the group can be anyone else's.
        unsafe {
            libc::kill(-self.pid, libc::SIGKILL);
            // A forked process may not have made its group yet.
            libc::kill(self.pid, libc::SIGKILL);
        }
        match &self.parent {
            // It fails only if there is no such child left to wait for.
            Parent::Judge => _ = self.reap(0),
            Parent::Template(template) => template.forget(self.pid),
        }
    }
}
