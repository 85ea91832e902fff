//! The resource limits that a process starts with, whatever the judge's own shell has set.
#![allow(unsafe_code)]

use std::{io, mem};

use libc::{c_int, rlimit};

use crate::process::{Command, Exit, Guards, Printed, SCRATCH_QUOTA};
use crate::text;

/// The most that the judge may give: only root can raise a hard limit.
fn hard_limit(resource: c_int) -> u64 {
    let mut limit = rlimit {
        rlim_cur: 0,
        rlim_max: u64::MAX,
    };
    // SAFETY: `limit` is valid to write.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit.rlim_max
}

/// The judge holds a few dozen files for each entry that it runs. On many cores, that passes the usual soft limit.
pub fn allow_many_open_files() {
    let hard = hard_limit(libc::RLIMIT_NOFILE as c_int);
    // SAFETY: the call only reads the limit. If it fails, the old one stands.
    unsafe {
        libc::setrlimit(
            libc::RLIMIT_NOFILE,
            &rlimit {
                rlim_cur: hard.min(1 << 16),
                rlim_max: hard,
            },
        )
    };
}

/// The arguments for each call of `setrlimit`.
pub fn for_command(command: &Command, guards: Guards) -> Vec<(c_int, rlimit)> {
    // A core limit of 1 also stops dumps that are piped to a collector, which 0 does not.
    let mut wanted = vec![
        (libc::RLIMIT_CORE as c_int, 1),
        (libc::RLIMIT_NOFILE as c_int, 512),
    ];
    wanted.extend(
        guards
            .usage
            .then_some((libc::RLIMIT_FSIZE as c_int, SCRATCH_QUOTA)),
    );
    wanted.extend((command.stack > 0).then_some((libc::RLIMIT_STACK as c_int, command.stack)));
    let limit = |(resource, wanted): (c_int, u64)| {
        let hard = hard_limit(resource);
        let soft = wanted.min(hard);
        // Programs often raise their stack, which does no harm: what they use of it counts as memory.
        (
            resource,
            rlimit {
                rlim_cur: soft,
                rlim_max: if resource == libc::RLIMIT_STACK as c_int {
                    hard
                } else {
                    soft
                },
            },
        )
    };
    wanted.into_iter().map(limit).collect()
}

/// The machine's memory and swap in bytes. By default Linux refuses any single allocation above this.
pub fn machine_memory() -> u64 {
    // SAFETY: all zeros is a valid sysinfo, and it is valid to write.
    let (status, machine) = unsafe {
        let mut machine: libc::sysinfo = mem::zeroed();
        (libc::sysinfo(&mut machine), machine)
    };
    if status == 0 {
        (machine.totalram + machine.totalswap) * u64::from(machine.mem_unit)
    } else {
        u64::MAX
    }
}

/// A main thread that has less stack than it is due, because of the shell's `ulimit -s`.
#[derive(Clone, Copy)]
pub struct ShortStack {
    due: u64,
    given: u64,
}

impl ShortStack {
    pub fn of(command: &Command) -> Option<Self> {
        let given = hard_limit(libc::RLIMIT_STACK as c_int);
        (given < command.stack).then_some(Self {
            due: command.stack,
            given,
        })
    }

    /// Fails if the process ended as a stack overflow does, since it might have passed on another machine.
    pub fn check(self, exit: Exit, printed: &Printed) -> io::Result<()> {
        // Rust catches the fault, names the thread and aborts. Only the main thread's stack is short.
        let is_main_overflow = |line: &str| {
            line.starts_with("thread 'main'") && line.ends_with("overflowed its stack")
        };
        let may_be_overflow = match exit {
            Exit::Signal(libc::SIGABRT) => printed.text().lines().any(is_main_overflow),
            exit => exit == Exit::Signal(libc::SIGSEGV),
        };
        if !may_be_overflow {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "the program may have crashed for lack of stack: it is due {}, and `ulimit -s` allows {}\n\
             help: run the judge from a shell without that limit. `ulimit -S -s` sets one that the judge can lift",
            text::size(self.due),
            text::size(self.given),
        )))
    }
}
