//! What a process may read, write and run, as a Landlock ruleset.
//!
//! These are Landlock's own system calls. Its crate allocates, which a new child may not, and its macros would add
//! seconds to every contestant's first build.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::path::Path;
use std::sync::OnceLock;

use linux_raw_sys::landlock::*;
use rustix::fs::{Mode, OFlags};

use crate::process::Command;

/// Open to every program. Not all of `/usr`, since containers keep projects under `/usr/src`.
pub const LIBRARIES: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/urandom",
    "/dev/random",
];

const READING: u32 =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
/// No links, pipes or devices: the judge reads such a folder afterwards.
const WRITING: u32 = LANDLOCK_ACCESS_FS_WRITE_FILE
    | LANDLOCK_ACCESS_FS_TRUNCATE
    | LANDLOCK_ACCESS_FS_MAKE_REG
    | LANDLOCK_ACCESS_FS_MAKE_DIR
    | LANDLOCK_ACCESS_FS_REMOVE_FILE
    | LANDLOCK_ACCESS_FS_REMOVE_DIR
    | LANDLOCK_ACCESS_FS_REFER;

/// Landlock's version, or less than 1 for a kernel without it.
fn version() -> i64 {
    static VERSION: OnceLock<i64> = OnceLock::new();
    // SAFETY: with this flag the call reads no memory.
    let ask = || unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0_usize,
            0_usize,
            LANDLOCK_CREATE_RULESET_VERSION,
        )
    };
    *VERSION.get_or_init(ask)
}

/// The rights that a process has only where a rule gives them. Each version adds the next bit. Those after the third
/// (devices, network, signals) are left to seccomp, which has them on any kernel.
fn guarded_rights() -> u32 {
    let last = match version() {
        ..=1 => LANDLOCK_ACCESS_FS_MAKE_SYM,
        2 => LANDLOCK_ACCESS_FS_REFER,
        _ => LANDLOCK_ACCESS_FS_TRUNCATE,
    };
    last | (last - 1)
}

pub fn offered() -> bool {
    version() >= 1
}

/// Whether a ruleset can allow moving a file to another folder. Before Linux 5.19 none can.
pub fn allows_moves() -> bool {
    guarded_rights() & LANDLOCK_ACCESS_FS_REFER != 0
}

fn deny_all() -> io::Result<OwnedFd> {
    // The first field of `landlock_ruleset_attr`. The kernel takes those after it for zero.
    let guarded = u64::from(guarded_rights());
    // SAFETY: the call reads as many bytes as it is told.
    let ruleset = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            &raw const guarded,
            size_of::<u64>(),
            0,
        )
    };
    // SAFETY: the descriptor is new.
    if ruleset < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(unsafe { OwnedFd::from_raw_fd(ruleset as c_int) })
    }
}

fn allow(ruleset: &OwnedFd, path: &OwnedFd, rights: u32) -> io::Result<()> {
    let rule = landlock_path_beneath_attr {
        allowed_access: rights.into(),
        parent_fd: path.as_raw_fd(),
    };
    let kind = landlock_rule_type::LANDLOCK_RULE_PATH_BENEATH as c_int;
    // SAFETY: the rule is of the kind that is stated.
    let result = unsafe {
        libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset.as_raw_fd(),
            kind,
            &raw const rule,
            0,
        )
    };
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// A command's paths, held open, since each of its processes needs a ruleset of its own.
pub struct Rules(Vec<(OwnedFd, u32)>);

impl Rules {
    /// A path that does not exist is left out.
    pub fn of(command: &Command) -> io::Result<Self> {
        let own = [command.program.as_path(), &command.dir];
        let readable = LIBRARIES
            .iter()
            .map(Path::new)
            .chain(own)
            .chain(command.reads.iter().map(AsRef::as_ref));
        let mut wanted: Vec<_> = readable.map(|path| (path, READING)).collect();
        wanted.push((
            Path::new("/dev/null"),
            LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE,
        ));
        wanted.extend(
            command
                .writable()
                .map(|folder| (folder.as_path(), WRITING & guarded_rights())),
        );
        let mut rules = Vec::new();
        for (path, rights) in wanted {
            match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
                Ok(opened) if path.is_dir() => rules.push((opened, rights)),
                // The kernel refuses a folder's right on a file.
                Ok(opened) => rules.push((opened, rights & !LANDLOCK_ACCESS_FS_READ_DIR)),
                Err(error) if path.exists() => return Err(error.into()),
                Err(_) => {}
            }
        }
        Ok(Self(rules))
    }

    pub fn ruleset(&self) -> io::Result<OwnedFd> {
        let ruleset = deny_all()?;
        for (path, rights) in &self.0 {
            allow(&ruleset, path, *rights)?;
        }
        Ok(ruleset)
    }
}

/// What a process may read in its own folder under `/proc`. Runtimes find their stack and their use of memory here.
/// The rest of that folder stays shut, since `net` and `mounts` tell of the whole machine.
const OWN_FIGURES: [(&CStr, u32); 6] = [
    (c"maps", LANDLOCK_ACCESS_FS_READ_FILE),
    (c"stat", LANDLOCK_ACCESS_FS_READ_FILE),
    (c"statm", LANDLOCK_ACCESS_FS_READ_FILE),
    (c"status", LANDLOCK_ACCESS_FS_READ_FILE),
    (c"cmdline", LANDLOCK_ACCESS_FS_READ_FILE),
    (c"task", LANDLOCK_ACCESS_FS_READ_DIR),
];

/// Adds one process's [`OWN_FIGURES`] to what may be read. `process` is its folder under `/proc`.
///
/// It gives the files, which must stay open. Otherwise the kernel could forget one and make another, which the rule
/// would not cover. It only makes system calls, so a new child may use it. Without `/proc` there is nothing to add.
pub fn allow_own_figures(
    ruleset: &OwnedFd,
    process: &CStr,
    flags: OFlags,
) -> [Option<OwnedFd>; OWN_FIGURES.len()] {
    let folder = rustix::fs::open(process, OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
    OWN_FIGURES.map(|(name, rights)| {
        let file = rustix::fs::openat(
            folder.as_ref().ok()?,
            name,
            OFlags::PATH | flags,
            Mode::empty(),
        )
        .ok()?;
        allow(ruleset, &file, rights).is_ok().then_some(file)
    })
}
