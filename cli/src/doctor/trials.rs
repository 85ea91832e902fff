//! Each protection, tried on a file, a loopback listener or a process of the doctor's own.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::{self, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use kata_judge::internals::build::{self, Program};
use kata_judge::internals::cache::Cache;
use kata_judge::internals::interface::Interface;
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::language::{
    self, BuildError, Contract, Job, Language, OtherFiles, Role,
};
use kata_judge::internals::process::{Bounds, Machine, Process, Stop};

use crate::output;

/// Below what the probe takes when it is asked to.
const MEMORY: u64 = 64 << 20;
const BOUNDS: Bounds = Bounds {
    cpu: Duration::from_secs(10),
    wall: Duration::from_secs(30),
    out: 1 << 20,
    err: 1 << 20,
    machine: Machine::Shared,
};

/// What came of trying something that an entry must not be able to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protection {
    Holds,
    Fails,
    /// The probe crashed or hung, which shows nothing either way.
    Unknown,
}

impl Protection {
    fn holds_if(stopped: bool) -> Self {
        if stopped { Self::Holds } else { Self::Fails }
    }

    /// From how the probe stopped, and its answer to "did it work?".
    fn of(what: &str, stop: Stop, answer: &str) -> Self {
        match answer {
            _ if what == "memory" && stop == Stop::Memory => Self::Holds,
            "false" => Self::Holds,
            "true" => Self::Fails,
            _ => Self::Unknown,
        }
    }
}

pub struct Probe<'a> {
    cache: &'a Cache,
    program: Program,
}

fn compile(
    cache: &Cache,
    language: &'static dyn Language,
    source: &str,
    memory: u64,
) -> Result<Program, BuildError> {
    let interface = Interface::PROGRAM;
    let contract = Contract::plain(&interface);
    build::build(
        cache,
        language,
        Job {
            source,
            others: OtherFiles::NONE,
            contract,
            role: Role::Entry,
        },
        memory,
    )
}

/// A program that takes in the file at `{file}` while it is compiled, and the compiler's words if it cannot.
const INCLUSIONS: [(&str, &str, &str); 2] = [
    (
        "rust",
        "fn main() { include_str!({file}); }",
        "couldn't read",
    ),
    (
        "c",
        "int n =\n#include {file}\n;\nint main(void) { return n; }",
        "Permission denied",
    ),
];

/// `None` if no compiler that could read the file is installed.
fn try_inclusion(cache: &Cache, file: &str) -> anyhow::Result<Option<Protection>> {
    for (id, source, refusal) in INCLUSIONS {
        let language = language::named(id)?;
        if language.toolchain(cache).is_err() {
            continue;
        }
        let source = source.replace("{file}", &format!("{file:?}"));
        return Ok(Some(match compile(cache, language, &source, MEMORY) {
            Err(BuildError::Fault(fault)) => return Err(fault.into()),
            Err(error)
                if error
                    .diagnostics()
                    .is_some_and(|text| text.contains(refusal)) =>
            {
                Protection::Holds
            }
            Err(BuildError::Refused(_)) => Protection::Unknown,
            Ok(_) => Protection::Fails,
        }));
    }
    Ok(None)
}

impl<'a> Probe<'a> {
    pub fn build(cache: &'a Cache) -> anyhow::Result<Self> {
        Self::within(cache, MEMORY)
    }

    fn within(cache: &'a Cache, memory: u64) -> anyhow::Result<Self> {
        let program = compile(cache, &Rust, include_str!("probe.rs"), memory)
            .map_err(|error| error.into_fault("the probe"))?;
        Ok(Self { cache, program })
    }

    /// The probe's process, how it stopped, and the line that it answered with, if any.
    fn ask(&self, what: &str, target: &str) -> anyhow::Result<(Process, Stop, String)> {
        let mut process = self.program.prepared.spawn()?;
        let stop = process.ask(format!("{what} {target}\n").as_bytes(), &BOUNDS, |out| {
            out.ends_with(b"\n")
        })?;
        let answer = String::from_utf8_lossy(&process.take_out())
            .trim()
            .to_owned();
        Ok((process, stop, answer))
    }

    /// Fails if this shell keeps an entry from most of the stack that the default memory limit gives it.
    pub fn try_deep_recursion(&self) -> anyhow::Result<()> {
        const KIB: u32 = 200 << 10;
        Self::within(self.cache, 256 << 20)?
            .ask("recurse", &KIB.to_string())
            .map(drop)
    }

    /// What an entry cannot do, and whether that held.
    pub fn try_all(&self, folder: &Path) -> anyhow::Result<Vec<(&'static str, Protection)>> {
        anyhow::ensure!(
            self.ask("nothing", "-")?.2 == "true",
            "the probe does not run here"
        );
        let file = folder.join("answers").display().to_string();
        fs::write(&file, "42")?;
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let stopped = |what, target: &str| {
            self.ask(what, target)
                .map(|(_, stop, answer)| Protection::of(what, stop, &answer))
        };
        let mut trials = vec![("read a file", stopped("read", &file)?)];
        if let Some(protection) = try_inclusion(self.cache, &file)? {
            trials.push(("read a file while it is compiled", protection));
        }
        trials.extend([
            (
                "read the judge's environment",
                stopped("environment", "PATH")?,
            ),
            ("write a file", stopped("write", &file)?),
            ("change a file's mode", stopped("chmod", &file)?),
            (
                "open a socket",
                stopped("connect", &listener.local_addr()?.to_string())?,
            ),
            (
                "signal another process",
                stopped("signal", &process::id().to_string())?,
            ),
            ("start a process", stopped("fork", "-")?),
            ("pass its memory limit", stopped("memory", "-")?),
            (
                "outlive a judge that is killed",
                Protection::holds_if(cfg!(target_os = "linux") && self.dies_with_its_judge()?),
            ),
        ]);
        Ok(trials)
    }

    /// Prints the pid of a sleeping probe, and waits.
    pub fn linger(&self) -> anyhow::Result<()> {
        let (_probe, _, pid) = self.ask("linger", "-")?;
        output::line(pid)?;
        thread::sleep(Duration::from_secs(5));
        Ok(())
    }

    fn dies_with_its_judge(&self) -> anyhow::Result<bool> {
        let mut judge = process::Command::new(env::current_exe()?)
            .args(["doctor", "--linger"])
            .arg(self.cache.dir())
            .stdout(Stdio::piped())
            .spawn()?;
        let pid = judge
            .stdout
            .take()
            .and_then(|out| BufReader::new(out).lines().next())
            .transpose();
        judge.kill()?;
        judge.wait()?;
        let stat = format!(
            "/proc/{}/stat",
            pid?.ok_or_else(|| anyhow::anyhow!("the probe did not start"))?
        );
        Ok((0..100).any(|_| {
            thread::sleep(Duration::from_millis(20));
            fs::read_to_string(&stat).map_or(true, |stat| stat.contains(") Z"))
        }))
    }
}

#[cfg(test)]
mod tests {
    use kata_judge::internals::process::Exit;

    use super::*;

    #[test]
    fn a_probe_that_crashes_or_hangs_proves_no_protection() {
        for what in ["read", "memory"] {
            for stop in [
                Stop::Exited(Exit::Signal(11)),
                Stop::Exited(Exit::Code(101)),
                Stop::Wall,
            ] {
                assert!(Protection::of(what, stop, "") == Protection::Unknown);
            }
        }
    }
}
