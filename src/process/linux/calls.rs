//! The system calls that a process may make, as a seccomp program.
//!
//! What is not listed fails with EPERM. That covers sockets, `ptrace`, signals to others, `chmod`
//! and `utime` (which Landlock lets through), `memfd_create` and shared memory (which hide from
//! the memory limit), `setsid` and `setpgid` (which would leave the group that is killed),
//! io_uring (which bypasses seccomp), and changes of priority.

use std::collections::BTreeMap;

use libc::*;

use super::bpf::Assembler;
use super::limits;
use crate::process::Command;

/// Stands for the child's own pid until that is known. No real pid is this large.
const OWN_PID: u32 = 0x7ABC_DEF1;
/// The signal that ends a process which asks at once for more memory than the machine has.
pub const HUGE_ALLOCATION: i32 = SIGSYS;

/// A thread's length of vectors on AArch64, which a JVM asks for and sets as it starts.
const PR_SVE_SET_VL: c_int = 50;
const PR_SVE_GET_VL: c_int = 51;

#[rustfmt::skip]
const ANYONE: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_getdents64, SYS_readlinkat,
    SYS_faccessat, SYS_faccessat2, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_brk, SYS_mprotect, SYS_munmap, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_set_tid_address, SYS_restart_syscall,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
    SYS_times, SYS_getrusage, SYS_getitimer, SYS_setitimer,
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_execve, SYS_exit, SYS_exit_group,
    // These only tell a process about itself or about the scheduler.
    SYS_getgroups, SYS_getresuid, SYS_getresgid, SYS_rt_sigpending, SYS_sched_get_priority_min, SYS_sched_get_priority_max,
    // Thread pools wake themselves through a pipe. It leads nowhere else, and holds 64 KiB at most.
    SYS_pipe2,
];
/// For a process that may write. Landlock keeps these inside the scratch folder.
const WRITER: &[c_long] = &[
    SYS_mkdirat,
    SYS_unlinkat,
    SYS_renameat2,
    SYS_ftruncate,
    SYS_fsync,
    SYS_fdatasync,
];
/// For a process that may start others.
const FORKER: &[c_long] = &[SYS_wait4, SYS_waitid];

/// What differs between processors. The first three lists add the older forms of the calls above.
/// `OPENS` pairs each call that opens a file with the index of its flags. `AUDIT` is the number by
/// which seccomp knows the architecture.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod arch {
    use libc::*;
    pub const ANYONE: &[c_long] = &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_poll, SYS_select, SYS_epoll_wait, SYS_dup2,
        SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_getrlimit, SYS_pipe,
    ];
    pub const WRITER: &[c_long] = &[SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat];
    pub const FORKER: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const OPENS: &[(c_long, u32)] = &[(SYS_open, 1), (SYS_openat, 2)];
    pub const AUDIT: u32 = 0xC000_003E;
}

#[cfg(target_arch = "aarch64")]
mod arch {
    use libc::*;
    pub const ANYONE: &[c_long] = &[];
    /// `renameat`, which the libc crate does not name here.
    pub const WRITER: &[c_long] = &[38];
    pub const FORKER: &[c_long] = &[];
    pub const OPENS: &[(c_long, u32)] = &[(SYS_openat, 2)];
    pub const AUDIT: u32 = 0xC000_00B7;
}

#[allow(unsafe_code)]
pub fn offered() -> bool {
    let action = SECCOMP_RET_KILL_PROCESS;
    // SAFETY: the call only reads the action.
    unsafe { syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) == 0 }
}

/// Makes a copy of [`program`] fit one process.
pub fn set_own_pid(filter: &mut [sock_filter], pid: pid_t) {
    filter
        .iter_mut()
        .filter(|step| step.k == OWN_PID)
        .for_each(|step| step.k = pid as u32);
}

/// The filter for `command`. It needs [`set_own_pid`].
pub fn program(command: &Command, bound_memory: bool) -> Vec<sock_filter> {
    let mut code = Assembler::default();
    let allow = code.finish_with(SECCOMP_RET_ALLOW);
    let deny = code.finish_with(SECCOMP_RET_ERRNO | EPERM as u32);
    // An errno of 0: the call is not made, and seems to have worked.
    let pretend = code.finish_with(SECCOMP_RET_ERRNO);
    let mut outright = [ANYONE, arch::ANYONE].concat();
    if command.writable().is_some() {
        outright.extend([WRITER, arch::WRITER].concat());
    }
    if command.forks {
        outright.extend([FORKER, arch::FORKER].concat());
    }
    let mut calls: BTreeMap<_, _> = outright.into_iter().map(|call| (call, allow)).collect();
    // seccomp cannot see clone3's flags. On ENOSYS, libc falls back to clone.
    calls.insert(
        SYS_clone3,
        code.finish_with(SECCOMP_RET_ERRNO | ENOSYS as u32),
    );

    // Contestants often raise their stack limit, which is already as high as their memory allows. So
    // setting a limit succeeds and does nothing. A compiler does need the stack that it asks for.
    let set_limit = if command.forks { allow } else { pretend };
    let get_or_set_limit = code.if_over(2, 0, set_limit, allow);
    calls.insert(
        SYS_prlimit64,
        code.if_one_of(0, !0, &[0], get_or_set_limit, deny),
    );
    if command.socket_pairs {
        // Without an address, `sendto` is `write`. An event loop wakes itself with it.
        calls.insert(SYS_sendto, code.if_over(4, 0, deny, allow));
    }
    // .NET does not start unless it can choose its threads' cores.
    calls.insert(SYS_sched_setaffinity, pretend);

    let mut only =
        |argument, mask, values: &[c_int]| code.if_one_of(argument, mask, values, allow, deny);
    let namespaces = CLONE_NEWNS
        | CLONE_NEWCGROUP
        | CLONE_NEWUTS
        | CLONE_NEWIPC
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET;
    let clones: &[c_int] = if command.forks {
        &[CLONE_THREAD, 0]
    } else {
        &[CLONE_THREAD]
    };
    let requests =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    let to_itself = only(0, !0, &[OWN_PID as c_int]);
    calls.extend([
        (
            SYS_clone,
            only(0, CLONE_THREAD | CLONE_PARENT | namespaces, clones),
        ),
        (SYS_kill, to_itself),
        (SYS_tgkill, to_itself),
        // musl's `abort` signals its own thread this way.
        (SYS_tkill, to_itself),
        // Not F_SETOWN, which sends signals, nor locks and leases, which hold others up.
        (
            SYS_fcntl,
            only(
                1,
                !0,
                &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL],
            ),
        ),
        // Not TIOCSTI, which types into a terminal.
        (SYS_ioctl, only(1, !0, &requests)),
        (
            SYS_prctl,
            only(
                0,
                !0,
                &[PR_SET_NAME, PR_GET_NAME, PR_SVE_SET_VL, PR_SVE_GET_VL],
            ),
        ),
    ]);
    for &(call, flags) in arch::OPENS {
        // Before Linux 6.2, Landlock lets a file be truncated by opening it for reading.
        let modes = [
            O_RDONLY,
            O_WRONLY,
            O_RDWR,
            O_WRONLY | O_TRUNC,
            O_RDWR | O_TRUNC,
        ];
        calls.insert(call, only(flags, O_ACCMODE | O_TRUNC, &modes));
    }
    if command.socket_pairs {
        calls.extend([
            (SYS_socketpair, only(1, 0xF, &[SOCK_STREAM, SOCK_SEQPACKET])),
            (SYS_recvfrom, allow),
        ]);
        // Python asks a new socket for its own address, which for a pair is empty.
        calls.insert(SYS_getsockname, allow);
    }
    // Anything but shared anonymous memory.
    let mapping = only(
        3,
        MAP_SHARED | MAP_ANONYMOUS,
        &[0, MAP_ANONYMOUS, MAP_SHARED],
    );

    // Memory counts only once it is touched, so a process may reserve far more than its limit. But
    // the kernel refuses a request above all that the machine has, and a C program would then crash
    // on a null pointer. Ending it here gives that mistake the same verdict in every language.
    let most = if bound_memory {
        limits::machine_memory()
    } else {
        u64::MAX
    };
    let kill = code.finish_with(SECCOMP_RET_KILL_PROCESS);
    // The kernel promises nothing for a mapping that is read-only or MAP_NORESERVE, and allows any size.
    let huge_writable = code.if_one_of(3, MAP_NORESERVE, &[MAP_NORESERVE], mapping, kill);
    let huge = code.if_one_of(2, PROT_WRITE, &[PROT_WRITE], huge_writable, mapping);
    calls.insert(SYS_mmap, code.if_over(1, most, huge, mapping));
    calls.insert(SYS_mremap, code.if_over(2, most, kill, allow));
    code.dispatch(arch::AUDIT, &calls, allow, deny)
}
