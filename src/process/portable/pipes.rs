//! The judge's ends of a process's pipes.
//!
//! Windows cannot wait on several pipes at once, so input and standard output each have a thread. Standard error
//! has none: it is read after each wait, which keeps what a case printed together with its answer.

use std::cell::Cell;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStderr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::os;
use crate::process::Printed;

const PIECE: usize = 64 << 10;
/// The most pieces that one call reads, so that endless printing cannot hold the judge there.
const PIECES_AT_ONCE: usize = 16;
/// The wait between two looks, when what is waited for cannot wake the judge.
pub const NAP: Duration = Duration::from_micros(200);

pub struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    out: Receiver<Vec<u8>>,
    /// A piece that was taken from `out` only to see that there is one.
    peeked: Cell<Option<Vec<u8>>>,
    err: ChildStderr,
    /// Until then standard error is read often, since it is busy and a full pipe would hold the process up.
    err_busy_until: Instant,
}

impl Pipes {
    pub fn of(child: &mut Child) -> io::Result<Self> {
        let (Some(mut stdin), Some(mut stdout), Some(err)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::Error::other("the process has no pipes"));
        };
        let (input, requests) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new().spawn(move || {
            requests
                .iter()
                .try_for_each(|request| stdin.write_all(&request))
        })?;
        let (pieces, out) = mpsc::sync_channel(PIECES_AT_ONCE);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; PIECE];
            loop {
                match stdout.read(&mut buffer) {
                    Ok(length @ 1..) if pieces.send(buffer[..length].to_vec()).is_ok() => {}
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => break,
                }
            }
        })?;
        Ok(Self {
            input: Some(input),
            out,
            peeked: Cell::new(None),
            err,
            err_busy_until: Instant::now(),
        })
    }

    pub fn send(&self, bytes: &[u8]) {
        if let Some(input) = self.input.as_ref().filter(|_| !bytes.is_empty()) {
            // A process that has closed its input is judged on what it does next.
            let _ = input.send(bytes.to_vec());
        }
    }

    /// Closes standard input, once all that was sent has been written.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Whether either stream has something to read.
    pub fn has_output(&self) -> bool {
        let piece = self.peeked.take().or_else(|| self.out.try_recv().ok());
        let has_piece = piece.is_some();
        self.peeked.set(piece);
        has_piece || os::bytes_waiting(&self.err) > 0
    }

    /// Waits at most `timeout` for standard output. Says whether more may come.
    pub fn read_out(&self, timeout: Duration, out: &mut Vec<u8>) -> bool {
        let is_hurried = Instant::now() < self.err_busy_until;
        let receive = || {
            self.out
                .recv_timeout(if is_hurried { Duration::ZERO } else { timeout })
        };
        let first = self.peeked.take().map_or_else(receive, Ok);
        match &first {
            Ok(piece) => {
                out.extend_from_slice(piece);
                self.out
                    .try_iter()
                    .take(PIECES_AT_ONCE)
                    .for_each(|piece| out.extend(piece));
            }
            Err(_) if timeout.is_zero() => {}
            Err(RecvTimeoutError::Timeout) if !is_hurried => {}
            // Windows rounds a channel's timeout up to 16 ms, but not a sleep.
            Err(_) => thread::sleep(NAP),
        }
        first != Err(RecvTimeoutError::Disconnected)
    }

    /// Reads what standard error holds now, without waiting.
    pub fn read_err(&mut self, err: &mut Printed) -> io::Result<()> {
        let waiting = os::bytes_waiting(&self.err);
        let mut bytes = vec![0; waiting];
        self.err.read_exact(&mut bytes)?;
        err.push(&bytes);
        if waiting >= 4 << 10 {
            self.err_busy_until = Instant::now() + Duration::from_millis(50);
        }
        Ok(())
    }
}
