//! Starts a process that is confined before its first instruction.
//!
//! The child shares the judge's memory until it calls `execve`, as with `vfork`, so the cost does
//! not grow with the judge's size. Until then it may make system calls and nothing else.
#![allow(unsafe_code)]

use std::ffi::{CString, OsStr, c_char, c_int, c_long, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Once};
use std::{io, mem, ptr};

use rustix::fs::{MemfdFlags, OFlags, SealFlags, fcntl_add_seals, fcntl_setfl, memfd_create};
use rustix::pipe::{PipeFlags, pipe_with};

use super::calls;
use super::child::{Child, Parent, Pipes};
use super::files::{self, Rules};
use super::limits::{self, ShortStack};
use super::template::{self, Template};
use crate::process::denial;
use crate::process::{Command, File, Guards};

const F_SETSIG: c_int = 10;

/// A command in the form that the system calls take, so that starting it again costs little.
pub struct Prepared {
    /// The program's path first.
    args: Vec<CString>,
    env: Vec<CString>,
    dir: CString,
    limits: Vec<(c_int, libc::rlimit)>,
    short_stack: Option<ShortStack>,
    rules: Option<Rules>,
    filter: Option<Vec<libc::sock_filter>>,
    cleanup: bool,
    /// For a command that [`Command::forks_itself`].
    template: Option<Arc<Template>>,
}

/// All that the child needs, made beforehand because it may not allocate.
struct Plan<'a> {
    prepared: &'a Prepared,
    args: Vec<*const c_char>,
    env: Vec<*const c_char>,
    filter: Option<Vec<libc::sock_filter>>,
    ruleset: Option<OwnedFd>,
    stdio: [c_int; 3],
    tripwire: Option<[c_int; 2]>,
    /// A descriptor of ours, and the one that it becomes.
    file: Option<(c_int, c_int)>,
    /// Set by the child: the step that failed, and its errno.
    failure: Option<(&'static str, io::Error)>,
}

fn c_string(text: impl AsRef<OsStr>) -> io::Result<CString> {
    Ok(CString::new(text.as_ref().as_bytes())?)
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings
        .iter()
        .map(|string| string.as_ptr())
        .chain([ptr::null()])
        .collect()
}

/// A file in memory that nobody can change.
fn sealed(content: &[u8]) -> io::Result<OwnedFd> {
    let file = std::fs::File::from(memfd_create(
        c"input",
        MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
    )?);
    file.write_all_at(content, 0)?;
    fcntl_add_seals(
        &file,
        SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL,
    )?;
    Ok(file.into())
}

/// The descriptors that connect the judge with one process.
struct Ends {
    ours: Pipes,
    stdio: [OwnedFd; 3],
    /// With the number that it gets in the process.
    file: Option<(OwnedFd, u8)>,
}

impl Ends {
    fn new(file: Option<File>, cleanup: bool) -> io::Result<Self> {
        let file = file
            .map(|file| sealed(file.content).map(|fd| (fd, file.descriptor)))
            .transpose()?;
        let pipe = || pipe_with(PipeFlags::CLOEXEC);
        let ((their_in, input), (out, their_out), (err, their_err)) = (pipe()?, pipe()?, pipe()?);
        for ours in [&input, &out, &err] {
            fcntl_setfl(ours, OFlags::NONBLOCK)?;
        }
        let tripwire = if cleanup { Some(pipe()?.into()) } else { None };
        let ours = Pipes {
            input: Some(input),
            out: Some(out),
            err: Some(err),
            tripwire,
            held: Vec::new(),
        };
        Ok(Self {
            ours,
            stdio: [their_in, their_out, their_err],
            file,
        })
    }
}

impl Prepared {
    pub fn new(command: &Command, guards: Guards) -> io::Result<Self> {
        static PREPARE_JUDGE: Once = Once::new();
        // SAFETY: neither call takes a pointer, and no handler is installed.
        PREPARE_JUDGE.call_once(|| unsafe {
            // If SIGCHLD is ignored, as the judge's parent may have left it, exit statuses are lost.
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            // Children inherit this. Where huge pages are on by default, touching one byte of a
            // big table would make 2 MiB resident, and the memory verdict would depend on the machine.
            libc::prctl(libc::PR_SET_THP_DISABLE, 1_usize, 0_usize, 0_usize, 0_usize);
            limits::allow_many_open_files();
        });
        let confine_files = guards.files && (!command.moves_files || files::allows_moves());
        let args = [command.program.as_os_str()]
            .into_iter()
            .chain(command.args.iter().map(AsRef::as_ref));
        let env = command
            .env
            .iter()
            .map(|(name, value)| c_string([name.as_os_str(), value].join(OsStr::new("="))));
        Ok(Self {
            args: args.map(c_string).collect::<io::Result<_>>()?,
            env: env.collect::<io::Result<_>>()?,
            dir: c_string(&command.dir)?,
            limits: limits::for_command(command, guards),
            short_stack: ShortStack::of(command),
            rules: confine_files.then(|| Rules::of(command)).transpose()?,
            filter: guards.calls.then(|| calls::program(command, guards.usage)),
            cleanup: guards.cleanup,
            template: command
                .forks_itself
                .then(|| start_template(command, guards))
                .transpose()?,
        })
    }

    pub fn spawn(&self, file: Option<File>) -> io::Result<Child> {
        // A process that starts the usual way does the same work as a forked one, so any failure leads to that.
        if let Some(Ok(child)) = self
            .template
            .as_ref()
            .map(|template| self.fork(template, file))
        {
            return Ok(child);
        }
        Ends::new(file, self.cleanup)
            .and_then(|ends| self.start(ends))
            .map_err(with_help)
    }

    fn start(&self, ends: Ends) -> io::Result<Child> {
        let mut plan = Plan {
            prepared: self,
            args: pointers(&self.args),
            env: pointers(&self.env),
            filter: self.filter.clone(),
            ruleset: self.rules.as_ref().map(Rules::ruleset).transpose()?,
            stdio: ends.stdio.each_ref().map(AsRawFd::as_raw_fd),
            tripwire: ends
                .ours
                .tripwire
                .as_ref()
                .map(|pipe| pipe.each_ref().map(AsRawFd::as_raw_fd)),
            file: ends
                .file
                .as_ref()
                .map(|(fd, descriptor)| (fd.as_raw_fd(), c_int::from(*descriptor))),
            failure: None,
        };
        let (pid, pidfd) = clone(&mut plan)?;
        let child = Child::new(pid, pidfd, Parent::Judge, ends.ours, self.short_stack);
        match plan.failure {
            Some((step, error)) => Err(io::Error::new(
                error.kind(),
                format!("cannot {step} {}: {error}", self.args[0].to_string_lossy()),
            )),
            None => Ok(child),
        }
    }

    /// Has the template fork, and gives the new process the same guards as [`Self::start`] does.
    fn fork(&self, template: &Arc<Template>, file: Option<File>) -> io::Result<Child> {
        let Ends {
            mut ours,
            stdio,
            file,
        } = Ends::new(file, self.cleanup)?;
        let ruleset = self.rules.as_ref().map(Rules::ruleset).transpose()?;
        let mut given: Vec<_> = stdio.iter().zip(0..).collect();
        given.extend(file.iter().map(|(fd, descriptor)| (fd, *descriptor)));
        given.extend(ruleset.iter().map(|fd| (fd, template::RULESET)));
        let (pid, pidfd) = template.fork(&given)?;
        if let Some(ruleset) = &ruleset {
            let figures = files::allow_own_figures(
                ruleset,
                &c_string(format!("/proc/{pid}"))?,
                OFlags::CLOEXEC,
            );
            ours.held.extend(figures.into_iter().flatten());
        }
        let mut filter = self.filter.clone().unwrap_or_default();
        calls::set_own_pid(&mut filter, pid);
        let armed = ours
            .tripwire
            .iter()
            .flatten()
            .try_for_each(|end| arm_tripwire(end.as_raw_fd(), pid));
        let released = armed.and_then(|()| template::release(ours.input.as_ref(), &filter));
        let child = Child::new(
            pid,
            Some(pidfd),
            Parent::Template(template.clone()),
            ours,
            self.short_stack,
        );
        released.map(|()| child)
    }
}

/// A template runs none of the entry's code, and needs calls that an entry may not make. So it has no filter. It may
/// read all of `/proc`, since a process that it forks can only lose rights.
fn start_template(command: &Command, guards: Guards) -> io::Result<Arc<Template>> {
    let mut command = Command {
        forks_itself: false,
        ..command.clone()
    };
    command
        .env(template::VARIABLE, libc::SYS_seccomp.to_string())
        .reads
        .push("/proc".into());
    // Or each forked process would look up the C library's functions again.
    command.env("LD_BIND_NOW", "1");
    let start = || {
        let (ours, theirs) = UnixStream::pair()?;
        let ends = Ends {
            file: Some((theirs.into(), template::ORDERS)),
            ..Ends::new(None, guards.cleanup)?
        };
        Template::new(
            Prepared::new(
                &command,
                Guards {
                    calls: false,
                    ..guards
                },
            )?
            .start(ends)?,
            ours,
        )
    };
    start().map(Arc::new).map_err(with_help)
}

fn with_help(error: io::Error) -> io::Error {
    match denial::explain_shortage(&error.to_string()) {
        Some(help) => io::Error::new(
            error.kind(),
            format!("cannot start a process: {error}\nhelp: {help}"),
        ),
        None => error,
    }
}

/// Only the judge keeps the two ends of this pipe. When either closes, however the judge ends, the kernel sends the
/// other's owner its signal: SIGKILL to the whole group. It only makes system calls, so a new child may use it.
fn arm_tripwire(end: c_int, group: c_int) -> io::Result<()> {
    for (request, value) in [
        (libc::F_SETOWN, -group),
        (F_SETSIG, libc::SIGKILL),
        (libc::F_SETFL, libc::O_ASYNC),
    ] {
        // SAFETY: no memory is passed.
        if unsafe { libc::fcntl(end, request, value) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

/// Returns once the child has replaced itself or failed. Linux before 5.2 gives no pidfd.
fn clone(plan: &mut Plan) -> io::Result<(c_int, Option<OwnedFd>)> {
    extern "C" fn child(plan: *mut c_void) -> c_int {
        // SAFETY: this is the plan passed below, whose thread is suspended until we are done.
        let plan = unsafe { &mut *plan.cast::<Plan>() };
        // SAFETY: we are the new child.
        let Err(failure) = unsafe { confine_and_exec(plan) };
        plan.failure = Some(failure);
        127
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let mut pidfd: c_int = -1;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
    // SAFETY: the stack is aligned and outlives the child's use of it. Signals are blocked, so that
    // none of the judge's handlers runs on it while the child is in the terminal's group.
    unsafe {
        let (mut all, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        libc::sigfillset(all.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), before.as_mut_ptr());
        let pid = super::clone::clone(
            child,
            stack.as_mut_ptr_range().end.cast(),
            flags,
            ptr::from_mut(plan).cast(),
            &mut pidfd,
        );
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut());
        Ok((pid?, (pidfd >= 0).then(|| OwnedFd::from_raw_fd(pidfd))))
    }
}

/// # Safety
///
/// Only for the child of [`clone`]: it changes the calling process for good.
unsafe fn confine_and_exec(
    plan: &mut Plan,
) -> Result<std::convert::Infallible, (&'static str, io::Error)> {
    let check = |step, result: c_long| {
        if result < 0 {
            Err((step, io::Error::last_os_error()))
        } else {
            Ok(result)
        }
    };
    let prepared = plan.prepared;
    // SAFETY: plain system calls, on descriptors and memory that the suspended parent keeps alive.
    unsafe {
        // A session of its own: no terminal to type into, and one group to kill.
        let pid = check("start", libc::setsid().into())? as c_int;
        for end in plan.tripwire.into_iter().flatten() {
            arm_tripwire(end, pid).map_err(|error| ("arrange the cleanup of", error))?;
        }
        for (target, source) in (0..).zip(plan.stdio) {
            check("connect", libc::dup2(source, target).into())?;
        }
        // Descriptors that the judge inherited. Kernels too old for this have no Landlock either.
        libc::syscall(
            libc::SYS_close_range,
            3,
            c_int::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        );
        check(
            "enter the folder of",
            libc::chdir(prepared.dir.as_ptr()).into(),
        )?;
        // Before the limit on open files, which the judge's own descriptors may be over until `execve`.
        if let Some(ruleset) = &plan.ruleset {
            mem::forget(files::allow_own_figures(
                ruleset,
                c"/proc/self",
                OFlags::empty(),
            ));
        }
        for (resource, limit) in &prepared.limits {
            check("limit", libc::setrlimit(*resource as _, limit).into())?;
        }
        check(
            "confine",
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0).into(),
        )?;
        check("drop the capabilities of", drop_capabilities())?;
        if let Some(ruleset) = &plan.ruleset {
            check(
                "apply Landlock to",
                libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0),
            )?;
        }
        // Last of the descriptors, since it may take the number of one that was still needed.
        if let Some((source, target)) = plan.file {
            check("connect", libc::dup2(source, target).into())?;
            check("connect", libc::fcntl(target, libc::F_SETFD, 0).into())?;
        }
        if let Some(filter) = &mut plan.filter {
            calls::set_own_pid(filter, pid);
            let program = libc::sock_fprog {
                len: filter.len() as u16,
                filter: filter.as_mut_ptr(),
            };
            // The flag spares entries a mitigation that would slow them on older kernels.
            let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
            check(
                "apply seccomp to",
                libc::syscall(
                    libc::SYS_seccomp,
                    libc::SECCOMP_SET_MODE_FILTER,
                    flags,
                    &raw const program,
                ),
            )?;
        }
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        let mut none = MaybeUninit::uninit();
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), ptr::null_mut());
        libc::execve(plan.args[0], plan.args.as_ptr(), plan.env.as_ptr());
        Err(("run", io::Error::last_os_error()))
    }
}

/// Root keeps one capability, to reach a toolchain or a cache in another user's folder; Landlock still decides
/// what is read and written. With no new privileges allowed, `execve` gives none of the others back.
///
/// # Safety
///
/// As for [`confine_and_exec`].
unsafe fn drop_capabilities() -> c_long {
    const VERSION_3: u32 = 0x2008_0522;
    const DAC_OVERRIDE: u32 = 1 << 1;
    const DAC_READ_SEARCH: u32 = 1 << 2;
    let mut header = [VERSION_3, 0];
    // Effective, permitted and inheritable, for each half of the 64 capabilities.
    let mut sets = [0_u32; 6];
    // SAFETY: both arrays have the layout that this version of the calls takes.
    unsafe {
        libc::syscall(libc::SYS_capget, header.as_mut_ptr(), sets.as_mut_ptr());
        if sets == [0; 6] {
            return 0;
        }
        // Docker gives root only the wider of the two.
        let kept = sets[1]
            & if sets[1] & DAC_READ_SEARCH != 0 {
                DAC_READ_SEARCH
            } else {
                DAC_OVERRIDE
            };
        libc::syscall(
            libc::SYS_capset,
            header.as_mut_ptr(),
            [kept, kept, 0, 0, 0, 0].as_ptr(),
        )
    }
}
