//! What a live process uses, on Unix systems other than macOS. One that has just ended reads as using nothing.
//!
//! POSIX has a clock for its CPU time. The rest needs Linux's `/proc`, and is not known without it.

use std::fs;
use std::time::Duration;

use libc::pid_t;

use crate::process::Usage;

pub fn offered() -> bool {
    of(std::process::id() as pid_t).memory > 0
}

pub fn cpu(pid: pid_t) -> Duration {
    // SAFETY: all zeros is a valid timespec, and both outputs are valid to write.
    let time = unsafe {
        let (mut clock, mut time) = (0, std::mem::zeroed::<libc::timespec>());
        if libc::clock_getcpuclockid(pid, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

pub fn of(pid: pid_t) -> Usage {
    let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let field = |name: &str| status.split_once(name)?.1.split_whitespace().next();
    let number = |name: &str| {
        field(name)
            .and_then(|text| text.parse::<u64>().ok())
            .unwrap_or(0)
    };
    Usage {
        memory: number("\nVmHWM:") * 1024,
        tasks: number("\nThreads:") as usize,
        runnable: field("\nState:") == Some("R"),
        ..Usage::default()
    }
}

/// POSIX has no call that lists a group, so only its leader is measured.
pub fn group_members(group: pid_t) -> Vec<pid_t> {
    vec![group]
}
