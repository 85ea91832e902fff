//! A `kata serve` of the test's own.

use std::fs;
use std::net::SocketAddr;
use std::process::{Child, Command};

use kata_judge::internals::process::{Confinement, Guards};
use tempfile::NamedTempFile;

use super::http::{Request, Response};
use crate::fixture::{Contest, wait_for};

pub const KEY: &str = "a key of sixteen or more";

/// A process that says which port it listens on. Dropping it is a SIGKILL.
pub struct Server {
    child: Child,
    log: NamedTempFile,
    pub address: SocketAddr,
}

impl Server {
    pub fn start(contest: &Contest, flags: &[&str]) -> Self {
        let mut command = contest.command(&["serve", "--listen", "127.0.0.1:0"]);
        let unconfined = Guards::active().confinement() != Confinement::Full;
        Self::spawn(
            command
                .args(flags)
                .args(unconfined.then_some("--allow-unconfined")),
        )
    }

    pub fn spawn(command: &mut Command) -> Self {
        Self::announcing(command, "serving on http://127.0.0.1:")
    }

    /// Waits until it prints `announcement` and a port.
    pub fn announcing(command: &mut Command, announcement: &str) -> Self {
        let log = tempfile::Builder::new().append(true).tempfile().unwrap();
        let stream = || log.as_file().try_clone().unwrap();
        let child = command.stdout(stream()).stderr(stream()).spawn().unwrap();
        let mut server = Self {
            child,
            log,
            address: ([127, 0, 0, 1], 0).into(),
        };
        let port = wait_for("a port", || {
            assert!(
                server.child.try_wait().unwrap().is_none(),
                "{}",
                server.log()
            );
            server
                .log()
                .split_once(announcement)?
                .1
                .split_once(['\n', '.'])?
                .0
                .parse()
                .ok()
        });
        server.address.set_port(port);
        server
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    pub fn send(&self, request: Request) -> Response {
        request.send(self.address).unwrap()
    }

    pub fn get(&self, path: &str) -> Response {
        self.send(Request::get(path))
    }

    /// Sends a Rust file to the kata `k`.
    pub fn enter(&self, author: &str, key: &str, source: &str) -> Response {
        self.send(Request::entry(author, key, "entry.rs", source))
    }

    /// Goes where a 303 leads, with its cookie.
    #[track_caller]
    pub fn follow(&self, sent: &Response) -> Response {
        self.send(Request::get(sent.is(303).header("location")).header("cookie", sent.cookie()))
    }

    /// The status page, once it has a verdict.
    pub fn judged(&self, sent: &Response) -> Response {
        wait_for("a verdict", || {
            Some(self.follow(sent)).filter(|page| page.is(200).header("refresh").is_empty())
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
