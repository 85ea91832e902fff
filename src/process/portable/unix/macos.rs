//! What a live process uses, on macOS. One that has just ended reads as using nothing.

use std::sync::LazyLock;
use std::time::Duration;
use std::{mem, ptr};

use libc::pid_t;

use crate::process::{MAX_TASKS, Usage};

/// The rate of the clock in which the kernel counts CPU time: 1 GHz on Intel, and 24 MHz on Apple's processors.
/// `mach_timebase_info` would give Intel's rate to a judge that runs under Rosetta.
static TICKS_PER_SECOND: LazyLock<u64> = LazyLock::new(|| {
    let (mut rate, mut size) = (0_u64, size_of::<u64>());
    // SAFETY: the name ends with a zero byte, and `rate` has the size that is stated.
    unsafe {
        libc::sysctlbyname(
            c"hw.tbfrequency".as_ptr(),
            (&raw mut rate).cast(),
            &mut size,
            ptr::null_mut(),
            0,
        )
    };
    if rate == 0 { 1_000_000_000 } else { rate }
});

pub fn offered() -> bool {
    true
}

fn task_info(pid: pid_t) -> libc::proc_taskinfo {
    // SAFETY: all zeros is a valid proc_taskinfo, and it has the size that is stated.
    unsafe {
        let mut info: libc::proc_taskinfo = mem::zeroed();
        libc::proc_pidinfo(
            pid,
            libc::PROC_PIDTASKINFO,
            0,
            (&raw mut info).cast(),
            size_of_val(&info) as _,
        );
        info
    }
}

pub fn cpu(pid: pid_t) -> Duration {
    let info = task_info(pid);
    Duration::from_secs_f64(
        (info.pti_total_user + info.pti_total_system) as f64 / *TICKS_PER_SECOND as f64,
    )
}

pub fn of(pid: pid_t) -> Usage {
    let info = task_info(pid);
    Usage {
        memory: info.pti_resident_size,
        tasks: info.pti_threadnum as usize,
        runnable: info.pti_numrunning > 0,
        ..Usage::default()
    }
}

pub fn group_members(group: pid_t) -> Vec<pid_t> {
    let mut members: [pid_t; MAX_TASKS + 1] = [0; _];
    // SAFETY: the array has the size in bytes that is stated.
    unsafe {
        libc::proc_listpgrppids(
            group,
            members.as_mut_ptr().cast(),
            size_of_val(&members) as _,
        )
    };
    members.into_iter().filter(|&pid| pid != 0).collect()
}
