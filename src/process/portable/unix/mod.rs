//! A process and its descendants on Unix: a process group.
#![allow(unsafe_code)]

#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod usage;
mod watchdog;

use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStderr, Command, ExitStatus};
use std::time::Duration;
use std::{io, mem};

use libc::pid_t;

use super::Prepared;
use crate::process::{Exit, Guards, Usage};

pub const CPU_STEP: Duration = Duration::ZERO;

pub fn offered() -> Guards {
    Guards {
        usage: usage::offered(),
        cleanup: true,
        ..Guards::default()
    }
}

pub fn bytes_waiting(pipe: &ChildStderr) -> usize {
    let mut count: libc::c_int = 0;
    // SAFETY: this request writes one int. If it fails, the count stays 0.
    unsafe { libc::ioctl(pipe.as_raw_fd(), libc::FIONREAD, &raw mut count) };
    count as usize
}

/// Starts `command` as the leader of a new process group, with no descriptors but the three standard ones.
fn spawn_in_own_group(command: &mut Command) -> io::Result<Child> {
    // macOS cannot make a pipe and mark it close-on-exec in one step, so a process that starts in between would
    // inherit it. The pipe's own process would then wait for an end of input that never comes.
    let close_the_rest_on_exec = || {
        // A new descriptor takes the lowest free number, so the judge's are all in this range.
        for descriptor in 3..1024 {
            // SAFETY: it only sets a flag, and fails harmlessly for a number that is not in use.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
        Ok(())
    };
    // SAFETY: the closure only makes system calls, as code between fork and exec must.
    unsafe { command.pre_exec(close_the_rest_on_exec) }
        .process_group(0)
        .spawn()
}

/// Asks for no core dumps, and for a main thread's stack of this size, or as near to it as the system allows.
fn set_limits(command: &mut Command, stack: u64) {
    let limits = [
        Some((libc::RLIMIT_CORE, 0)),
        (stack > 0).then_some((libc::RLIMIT_STACK, stack)),
    ];
    let set = move || {
        for (resource, wanted) in limits.into_iter().flatten() {
            let mut limit = libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            };
            // SAFETY: `limit` is valid to read and write. If a call fails, the system's own limit stands.
            unsafe {
                if libc::getrlimit(resource, &mut limit) == 0 {
                    limit.rlim_cur = limit.rlim_max.min(wanted as _);
                    libc::setrlimit(resource, &limit);
                }
            }
        }
        Ok(())
    };
    // SAFETY: the closure only makes system calls, as code between fork and exec must.
    unsafe { command.pre_exec(set) };
}

/// Dropping it kills the group.
pub struct Tree {
    pub root: Child,
    /// The root's process id, which is also the group's.
    pid: pid_t,
    /// The root's whole CPU time, once it has ended.
    final_cpu: Option<Duration>,
}

impl Tree {
    pub fn spawn(mut command: Command, prepared: &Prepared) -> io::Result<Self> {
        set_limits(&mut command, prepared.command.stack);
        let root = spawn_in_own_group(&mut command)?;
        let tree = Self {
            pid: root.id() as pid_t,
            root,
            final_cpu: None,
        };
        if prepared.guards.cleanup {
            watchdog::watch(tree.pid)?;
        }
        Ok(tree)
    }

    /// The root's exit, if it has ended. What it has left running is then killed.
    pub fn try_wait(&mut self) -> io::Result<Option<Exit>> {
        // SAFETY: all zeros is a valid rusage.
        let (mut status, mut used) = (0, unsafe { mem::zeroed::<libc::rusage>() });
        // SAFETY: both outputs are valid to write.
        match unsafe { libc::wait4(self.pid, &mut status, libc::WNOHANG, &mut used) } {
            0 => return Ok(None),
            ..0 => return Err(io::Error::last_os_error()),
            _ => self.kill(),
        }
        let span =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        self.final_cpu = Some(span(used.ru_utime) + span(used.ru_stime));
        let status = ExitStatus::from_raw(status);
        Ok(status
            .code()
            .map(Exit::Code)
            .or(status.signal().map(Exit::Signal)))
    }

    fn signal(&self, signal: libc::c_int) {
        // SAFETY: no memory is passed. A group's id is given to nobody else while the group has a member.
        unsafe { libc::killpg(self.pid, signal) };
    }

    fn kill(&self) {
        self.signal(libc::SIGKILL);
        watchdog::forget(self.pid);
    }

    pub fn set_running(&self, running: bool) {
        self.signal(if running {
            libc::SIGCONT
        } else {
            libc::SIGSTOP
        });
    }

    pub fn cpu(&self) -> Duration {
        self.final_cpu.unwrap_or_else(|| usage::cpu(self.pid))
    }

    pub fn own_usage(&self) -> Usage {
        if self.final_cpu.is_some() {
            Usage::default()
        } else {
            usage::of(self.pid)
        }
    }

    pub fn descendants(&self) -> Vec<Usage> {
        let others = usage::group_members(self.pid)
            .into_iter()
            .filter(|&pid| pid != self.pid);
        others
            .map(|pid| Usage {
                descendants_cpu: usage::cpu(pid),
                ..usage::of(pid)
            })
            .collect()
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        if self.final_cpu.is_none() {
            self.kill();
            // The root may have left its group. Both calls fail only if it is gone already.
            let _ = self.root.kill();
            let _ = self.root.wait();
        }
    }
}
