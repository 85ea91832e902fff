//! A process and its descendants on Windows: a job.
#![allow(unsafe_code)]

mod job;

use std::cell::Cell;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStderr, Command};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{self as status, FILETIME, HANDLE, NTSTATUS};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, GetThreadTimes, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_VM_READ,
    THREAD_QUERY_LIMITED_INFORMATION,
};

use self::job::Job;
use super::Prepared;
use crate::process::{Exit, Guards, MAX_TASKS, Usage};

/// Windows adds to a thread's CPU time at each tick of its clock, 64 times a second.
pub const CPU_STEP: Duration = Duration::from_micros(15_625);

// Microsoft does not document these; the signatures are those of the phnt headers. The documented way to reach
// another process's threads is a snapshot of every thread on the machine, which is too slow for each case.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtSuspendProcess(process: HANDLE) -> NTSTATUS;
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
    fn NtGetNextThread(
        process: HANDLE,
        previous: HANDLE,
        access: u32,
        attributes: u32,
        flags: u32,
        next: *mut HANDLE,
    ) -> NTSTATUS;
}

pub fn offered() -> Guards {
    Guards {
        usage: true,
        cleanup: true,
        ..Guards::default()
    }
}

pub fn bytes_waiting(pipe: &ChildStderr) -> usize {
    let mut count = 0;
    // SAFETY: the handle is open, and the outputs that are not wanted may be null. A closed pipe leaves 0.
    unsafe {
        PeekNamedPipe(
            pipe.as_raw_handle(),
            ptr::null_mut(),
            0,
            ptr::null_mut(),
            &mut count,
            ptr::null_mut(),
        )
    };
    count as usize
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// # Safety
///
/// `handle` must be null, or an open handle that nothing else owns.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: as the caller promises.
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .map_err(|_| io::Error::last_os_error())
}

/// Dropping it kills the job.
pub struct Tree {
    pub root: Child,
    job: Job,
    /// The highest reading so far.
    cpu: Cell<Duration>,
}

impl Tree {
    pub fn spawn(mut command: Command, prepared: &Prepared) -> io::Result<Self> {
        if let Some(name) = prepared
            .command
            .dir
            .file_name()
            .filter(|_| prepared.command.forks)
        {
            // Microsoft's linkers share one server for debug information, which would die with the first one's job.
            command.env("_MSPDBSRV_ENDPOINT_", name);
        }
        let job = Job::new(prepared.guards)?;
        // Suspended, so that it cannot start another process before it is in the job.
        let tree = Self {
            root: command.creation_flags(CREATE_SUSPENDED).spawn()?,
            job,
            cpu: Cell::default(),
        };
        tree.job.add(&tree.root)?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(tree.root.as_raw_handle()) } {
            0.. => Ok(tree),
            failure => Err(io::Error::other(format!(
                "resuming it failed with status {failure:#X}"
            ))),
        }
    }

    /// The root's exit, if it has ended. What it has left running is then killed.
    pub fn try_wait(&mut self) -> io::Result<Option<Exit>> {
        let Some(code) = self.root.try_wait()?.and_then(|status| status.code()) else {
            return Ok(None);
        };
        self.job.kill();
        Ok(Some(exit_of(code)))
    }

    pub fn set_running(&self, running: bool) {
        let root = self.root.as_raw_handle();
        // SAFETY: the handle is open. Either call fails only if the process is ending.
        unsafe {
            if running {
                NtResumeProcess(root)
            } else {
                NtSuspendProcess(root)
            }
        };
    }

    /// The CPU time of the whole tree.
    pub fn cpu(&self) -> Duration {
        let cpu = match self.job.cpu() {
            // Wine counts no time for a job, only for each live thread.
            Duration::ZERO => threads(&self.root).iter().map(thread_cpu).sum(),
            counted => counted,
        };
        self.cpu.set(self.cpu.get().max(cpu));
        self.cpu.get()
    }

    pub fn own_usage(&self) -> Usage {
        usage_of(&self.root)
    }

    /// Their CPU time is left out, since it is part of [`Self::cpu`].
    pub fn descendants(&self) -> Vec<Usage> {
        let others = self
            .job
            .process_ids()
            .into_iter()
            .filter(|&id| id != self.root.id());
        // SAFETY: the call gives null, or a new handle.
        let open = |id| {
            unsafe {
                owned(OpenProcess(
                    PROCESS_QUERY_INFORMATION | PROCESS_VM_READ,
                    0,
                    id,
                ))
            }
            .ok()
        };
        others
            .filter_map(open)
            .map(|process| usage_of(&process))
            .collect()
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.job.kill();
        // In case it never joined the job. Both calls fail only if it is gone already.
        let _ = self.root.kill();
        let _ = self.root.wait();
    }
}

/// Its threads, and the peak of its working set, which is Windows' name for resident memory.
fn usage_of(process: &impl AsRawHandle) -> Usage {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and `counters` has the size that is stated.
    unsafe {
        K32GetProcessMemoryInfo(
            process.as_raw_handle(),
            &mut counters,
            size_of_val(&counters) as u32,
        )
    };
    Usage {
        memory: counters.PeakWorkingSetSize as u64,
        tasks: threads(process).len(),
        ..Usage::default()
    }
}

fn threads(process: &impl AsRawHandle) -> Vec<OwnedHandle> {
    let mut threads = Vec::<OwnedHandle>::new();
    while threads.len() <= MAX_TASKS {
        let (previous, mut next) = (
            threads
                .last()
                .map_or(ptr::null_mut(), AsRawHandle::as_raw_handle),
            ptr::null_mut(),
        );
        // SAFETY: `previous` is null or open. After the last thread the call fails, and `next` stays null.
        let next = unsafe {
            NtGetNextThread(
                process.as_raw_handle(),
                previous,
                THREAD_QUERY_LIMITED_INFORMATION,
                0,
                0,
                &mut next,
            );
            owned(next)
        };
        let Ok(next) = next else { break };
        threads.push(next);
    }
    threads
}

fn thread_cpu(thread: &OwnedHandle) -> Duration {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and the four outputs are valid to write.
    unsafe {
        GetThreadTimes(
            thread.as_raw_handle(),
            &mut created,
            &mut ended,
            &mut kernel,
            &mut user,
        )
    };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

/// A crash ends a process with the exception's code. It is given as the signal that the same mistake raises on
/// Unix, so that it is worded alike everywhere.
fn exit_of(code: i32) -> Exit {
    match code {
        status::STATUS_CONTROL_C_EXIT => Exit::Signal(2),
        status::STATUS_ILLEGAL_INSTRUCTION | status::STATUS_PRIVILEGED_INSTRUCTION => {
            Exit::Signal(4)
        }
        // Despite its name, the first is how `abort` ends a process.
        status::STATUS_STACK_BUFFER_OVERRUN | status::STATUS_HEAP_CORRUPTION => Exit::Signal(6),
        status::STATUS_INTEGER_DIVIDE_BY_ZERO | status::STATUS_INTEGER_OVERFLOW => Exit::Signal(8),
        status::STATUS_ACCESS_VIOLATION | status::STATUS_STACK_OVERFLOW => Exit::Signal(11),
        code => Exit::Code(code),
    }
}
