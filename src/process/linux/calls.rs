//! The system calls that a process may make, as a seccomp program.
//!
//! What is not listed fails with EPERM. That covers sockets, `ptrace`, signals to others, `chmod`
//! and `utime` (which Landlock lets through), `memfd_create` and shared memory (which hide from
//! the memory limit), `setsid` and `setpgid` (which would leave the group that is killed),
//! io_uring (which bypasses seccomp), and changes of priority.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, Gt, MaskedEq};
use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, sock_filter};

use crate::process::Command;

/// Stands for the child's own pid, which it fills in. No real pid is this large.
pub const OWN_PID: u32 = 0x7ABC_DEF1;
/// The signal that ends a process which maps far more than its memory limit at once.
pub const GREEDY: i32 = SIGSYS;

#[rustfmt::skip]
const ANYONE: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_getdents64, SYS_readlinkat,
    SYS_faccessat, SYS_faccessat2, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_brk, SYS_mprotect, SYS_munmap, SYS_mremap, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_set_tid_address, SYS_restart_syscall,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
    SYS_times, SYS_getrusage, SYS_getitimer, SYS_setitimer,
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_execve, SYS_exit, SYS_exit_group,
];
/// Landlock keeps these inside the scratch folder.
const WRITER: &[c_long] = &[SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fdatasync];
const FORKER: &[c_long] = &[SYS_wait4, SYS_waitid, SYS_pipe2];

/// The older forms of the same three lists, and the calls that open a file with their flags' place.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod older {
    use libc::*;
    pub const ANYONE: &[c_long] = &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_poll, SYS_select, SYS_epoll_wait, SYS_dup2,
        SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_getrlimit,
    ];
    pub const WRITER: &[c_long] = &[SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat];
    pub const FORKER: &[c_long] = &[SYS_fork, SYS_vfork, SYS_pipe];
    pub const OPENS: &[(c_long, u8)] = &[(SYS_open, 1), (SYS_openat, 2)];
}

#[cfg(target_arch = "aarch64")]
mod older {
    use libc::*;
    pub const ANYONE: &[c_long] = &[];
    /// `renameat`, which the libc crate does not name here.
    pub const WRITER: &[c_long] = &[38];
    pub const FORKER: &[c_long] = &[];
    pub const OPENS: &[(c_long, u8)] = &[(SYS_openat, 2)];
}

#[allow(unsafe_code)]
pub fn offered() -> bool {
    let action = SECCOMP_RET_KILL_PROCESS;
    // SAFETY: the call only reads the action.
    unsafe { syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) == 0 }
}

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// One rule for each of `values` that argument `index` may have under `mask`.
fn one_of(index: u8, mask: c_int, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    let operator = if mask == -1 { Eq } else { MaskedEq(u64::from(mask as u32)) };
    let rule = |&value: &c_int| {
        SeccompRule::new(vec![SeccompCondition::new(index, Dword, operator.clone(), u64::from(value as u32))?])
    };
    values.iter().map(rule).collect()
}

/// The calls that are allowed with some arguments only.
fn conditional(command: &Command) -> Result<Rules, BackendError> {
    let own_pid = || one_of(0, -1, &[OWN_PID as c_int]);
    let namespaces =
        CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;
    let clones: &[c_int] = if command.forks { &[CLONE_THREAD, 0] } else { &[CLONE_THREAD] };
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    let mut rules = Rules::from([
        (SYS_clone, one_of(0, CLONE_THREAD | CLONE_PARENT | namespaces, clones)?),
        (SYS_kill, own_pid()?),
        (SYS_tgkill, own_pid()?),
        // Its own limits, which it can only lower: it has no capability to raise them.
        (SYS_prlimit64, one_of(0, -1, &[0])?),
        // Not F_SETOWN, which sends signals, nor locks and leases, which hold others up.
        (SYS_fcntl, one_of(1, -1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?),
        // Not TIOCSTI, which types into a terminal.
        (SYS_ioctl, one_of(1, -1, &requests)?),
        (SYS_prctl, one_of(0, -1, &[PR_SET_NAME, PR_GET_NAME])?),
        // Anything but shared anonymous memory.
        (SYS_mmap, one_of(3, MAP_SHARED | MAP_ANONYMOUS, &[0, MAP_ANONYMOUS, MAP_SHARED])?),
    ]);
    for &(call, flags) in older::OPENS {
        // Before Linux 6.2, Landlock lets a file be truncated by opening it for reading.
        let mut allowed = one_of(flags, O_TRUNC, &[0])?;
        allowed.extend(one_of(flags, O_ACCMODE, &[O_WRONLY, O_RDWR])?);
        rules.insert(call, allowed);
    }
    if command.socket_pairs {
        rules.insert(SYS_socketpair, one_of(1, 0xF, &[SOCK_STREAM, SOCK_SEQPACKET])?);
        rules.insert(SYS_recvfrom, Vec::new());
    }
    Ok(rules)
}

/// Mappings too large to be honest. Untouched pages are not resident, so without this rule the
/// verdict on one huge allocation would depend on how much the machine is willing to promise.
fn greedy(memory: u64) -> Result<Rules, BackendError> {
    // A vector that has just doubled may hold little over half of its capacity.
    let over = |index| SeccompCondition::new(index, Qword, Gt, 2 * memory.max(64 << 20));
    let writable = SeccompCondition::new(2, Dword, MaskedEq(PROT_WRITE as u64), PROT_WRITE as u64)?;
    Ok(Rules::from([
        (SYS_mmap, vec![SeccompRule::new(vec![over(1)?, writable])?]),
        (SYS_mremap, vec![SeccompRule::new(vec![over(2)?])?]),
    ]))
}

fn statement(code: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    sock_filter { code: code as u16, jt, jf, k }
}

/// Allows `calls` by runs of neighboring numbers, and goes on with any other.
///
/// The kernel compiles the program anew for each process, in time that grows with its length,
/// and seccompiler would spend five instructions on each call.
fn allow_outright(mut calls: Vec<c_long>) -> BpfProgram {
    calls.sort_unstable();
    let runs: Vec<&[c_long]> = calls.chunk_by(|a, b| a + 1 == *b).collect();
    let mut program = vec![statement(BPF_LD | BPF_W | BPF_ABS, 0, 0, 0)];
    for (index, run) in runs.iter().enumerate() {
        let to_allow = u8::try_from(2 * (runs.len() - index) - 1).expect("the list is short enough for a jump");
        program.push(statement(BPF_JMP | BPF_JGT | BPF_K, run[run.len() - 1] as u32, 1, 0));
        program.push(statement(BPF_JMP | BPF_JGE | BPF_K, run[0] as u32, to_allow, to_allow + 1));
    }
    program.push(statement(BPF_JMP | BPF_JA, 1, 0, 0));
    program.push(statement(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0));
    program
}

/// Takes `action` on a call that `rules` match, and otherwise goes on with what follows.
fn stage(rules: Rules, action: SeccompAction) -> Result<BpfProgram, BackendError> {
    let onward = SeccompAction::Log;
    let mut program =
        BpfProgram::try_from(SeccompFilter::new(rules, onward.clone(), action, std::env::consts::ARCH.try_into()?)?)?;
    let (length, onward) = (program.len(), statement(BPF_RET | BPF_K, onward.into(), 0, 0));
    for (index, instruction) in program.iter_mut().enumerate().filter(|(_, instruction)| **instruction == onward) {
        *instruction = statement(BPF_JMP | BPF_JA, (length - index - 1) as u32, 0, 0);
    }
    Ok(program)
}

pub fn program(command: &Command, bound_memory: bool) -> io::Result<BpfProgram> {
    let mut outright = [ANYONE, older::ANYONE].concat();
    if command.writes {
        outright.extend([WRITER, older::WRITER].concat());
    }
    if command.forks {
        outright.extend([FORKER, older::FORKER].concat());
    }
    let stages = || {
        Ok::<_, BackendError>([
            // It starts by ending any process that calls in another architecture's numbering.
            stage(greedy(if bound_memory { command.memory } else { u64::MAX / 2 })?, SeccompAction::KillProcess)?,
            allow_outright(outright),
            stage(conditional(command)?, SeccompAction::Allow)?,
            // seccomp cannot see clone3's flags. On ENOSYS, libc falls back to clone.
            stage(Rules::from([(SYS_clone3, Vec::new())]), SeccompAction::Errno(ENOSYS as u32))?,
            vec![statement(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM as u32, 0, 0)],
        ])
    };
    Ok(stages().map_err(io::Error::other)?.concat())
}
