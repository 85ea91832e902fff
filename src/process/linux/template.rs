//! A booted runtime that forks a new process for each start, which spares each one the boot.
//!
//! The template never runs code of the entry's. A forked process waits for [`release`], and then puts on the same
//! Landlock ruleset and seccomp filter as any other, before it loads the entry. It closes the socket for orders, so it
//! has no way back to the template. `kata_template.py` is the other side.
//!
//! An order is 12 bytes: its kind, a process id, and 7 bytes that say which number each attached descriptor gets.
#![allow(unsafe_code)]

use std::io::{self, IoSlice, Read};
use std::mem::{self, MaybeUninit};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use libc::{c_int, pid_t};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};

use super::child::{Child, Ended};

/// It tells a runtime to be a template, and holds the number of the system call `seccomp`.
pub const VARIABLE: &str = "KATA_TEMPLATE";
/// The descriptor on which a template gets its orders.
pub const ORDERS: u8 = 3;
/// The descriptor on which a forked process gets its Landlock ruleset.
pub const RULESET: u8 = 20;

/// Reply with the new process's id.
const FORK: u8 = b'F';
/// Wait for this process, which has ended. Reply with its status, its CPU time in microseconds and its peak in KiB.
const WAIT: u8 = b'W';
/// Wait for this process, which has been killed, and do not reply.
const FORGET: u8 = b'X';

const MOST_DESCRIPTORS: usize = 7;
/// The first reply waits for the runtime's boot.
const REPLY_TIME: Duration = Duration::from_secs(90);

pub struct Template {
    /// Dropping it ends the template.
    _process: Child,
    socket: Mutex<UnixStream>,
}

impl Template {
    pub fn new(process: Child, socket: UnixStream) -> io::Result<Self> {
        socket.set_read_timeout(Some(REPLY_TIME))?;
        Ok(Self {
            _process: process,
            socket: Mutex::new(socket),
        })
    }

    /// The new process gets each descriptor under the number beside it.
    pub fn fork(&self, given: &[(&OwnedFd, u8)]) -> io::Result<(pid_t, OwnedFd)> {
        let [pid] = self.order(FORK, 0, given)?;
        // SAFETY: no memory is passed. The id is nobody else's until the template is told to wait for it.
        let pidfd = unsafe { libc::syscall(libc::SYS_pidfd_open, pid as pid_t, 0) };
        if pidfd < 0 {
            let error = io::Error::last_os_error();
            // SAFETY: as above.
            unsafe { libc::kill(pid as pid_t, libc::SIGKILL) };
            self.forget(pid as pid_t);
            return Err(error);
        }
        // SAFETY: the descriptor is new.
        Ok((pid as pid_t, unsafe {
            OwnedFd::from_raw_fd(pidfd as c_int)
        }))
    }

    pub fn wait(&self, pid: pid_t) -> io::Result<Ended> {
        let [status, micros, peak_kib] = self.order(WAIT, pid, &[])?;
        Ok(Ended::new(
            status as c_int,
            Duration::from_micros(micros),
            peak_kib,
        ))
    }

    pub fn forget(&self, pid: pid_t) {
        // It fails only if the template is gone, and then the system waits for the process.
        let _ = self.order::<0>(FORGET, pid, &[]);
    }

    /// Sends an order, and reads the `N` numbers of its reply.
    fn order<const N: usize>(
        &self,
        kind: u8,
        pid: pid_t,
        given: &[(&OwnedFd, u8)],
    ) -> io::Result<[u64; N]> {
        let mut order = [&[kind][..], &pid.to_le_bytes()].concat();
        order.extend(given.iter().map(|(_, number)| number));
        order.resize(5 + MOST_DESCRIPTORS, 0);
        let descriptors: Vec<BorrowedFd> = given.iter().map(|(fd, _)| fd.as_fd()).collect();
        let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
        let mut attached = SendAncillaryBuffer::new(&mut room);
        if !descriptors.is_empty() {
            attached.push(SendAncillaryMessage::ScmRights(&descriptors));
        }
        let mut socket = self.socket.lock().unwrap_or_else(PoisonError::into_inner);
        let mut reply = [[0; mem::size_of::<u64>()]; N];
        let sent = sendmsg(
            &*socket,
            &[IoSlice::new(&order)],
            &mut attached,
            SendFlags::NOSIGNAL,
        );
        if let Err(error) = sent
            .map_err(io::Error::from)
            .and_then(|_| socket.read_exact(reply.as_flattened_mut()))
        {
            // A late reply must not be taken for that of a later order.
            let _ = socket.shutdown(Shutdown::Both);
            return Err(error);
        }
        Ok(reply.map(u64::from_le_bytes))
    }
}

/// Lets a forked process go on, by sending its filter down its standard input, after the filter's length in bytes.
pub fn release(input: Option<&OwnedFd>, filter: &[libc::sock_filter]) -> io::Result<()> {
    let mut bytes = Vec::from((mem::size_of_val(filter) as u32).to_le_bytes());
    for step in filter {
        bytes.extend(step.code.to_ne_bytes());
        bytes.extend([step.jt, step.jf]);
        bytes.extend(step.k.to_ne_bytes());
    }
    // An empty pipe takes this much in one piece.
    rustix::io::write(input.ok_or(io::ErrorKind::BrokenPipe)?, &bytes)?;
    Ok(())
}
