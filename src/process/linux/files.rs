//! What a process may read, write and run, as a Landlock ruleset.

use std::ffi::{CStr, c_int};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, make_bitflags,
};
use rustix::fs::{Mode, OFlags};

use crate::process::Command;

/// Later rights (devices, network, signals) are left to seccomp, which has them on any kernel.
const ABI_USED: ABI = ABI::V3;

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

fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default().handle_access(AccessFs::from_all(ABI_USED))?.create()
}

/// A kernel without Landlock yields a ruleset without a descriptor.
pub fn offered() -> bool {
    deny_all().is_ok_and(|ruleset| Option::<OwnedFd>::from(ruleset).is_some())
}

/// Whether a ruleset can allow moving a file to another folder. Before Linux 5.19 none can.
#[allow(unsafe_code)]
pub fn allows_moves() -> bool {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory, and only returns Landlock's version.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION) >= 2 }
}

/// A command's paths, held open, since each of its processes needs a ruleset of its own.
pub struct Rules(Vec<(PathFd, BitFlags<AccessFs>)>);

impl Rules {
    /// A path that does not exist is left out.
    pub fn of(command: &Command) -> io::Result<Self> {
        let own = [command.program.as_path(), &command.dir];
        let readable = LIBRARIES.iter().map(Path::new).chain(own).chain(command.reads.iter().map(AsRef::as_ref));
        let mut wanted: Vec<_> = readable.map(|path| (path, AccessFs::from_read(ABI_USED))).collect();
        wanted.push((Path::new("/dev/null"), make_bitflags!(AccessFs::{ReadFile | WriteFile})));
        if let Some(folder) = command.writable() {
            // No links, pipes or devices: the judge reads this folder afterwards.
            let writing =
                make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
            wanted.push((folder, writing));
        }
        let mut rules = Vec::new();
        for (path, rights) in wanted {
            match PathFd::new(path) {
                Ok(opened) if path.is_dir() => rules.push((opened, rights)),
                Ok(opened) => rules.push((opened, rights & AccessFs::from_file(ABI_USED))),
                Err(error) if path.exists() => return Err(io::Error::other(error)),
                Err(_) => {}
            }
        }
        Ok(Self(rules))
    }

    pub fn ruleset(&self) -> io::Result<OwnedFd> {
        let rules = self.0.iter().map(|(path, rights)| Ok::<_, RulesetError>(PathBeneath::new(path, *rights)));
        let ruleset = deny_all().and_then(|ruleset| ruleset.add_rules(rules)).map_err(io::Error::other)?;
        Option::<OwnedFd>::from(ruleset).ok_or_else(|| io::Error::other("Landlock is not enforced"))
    }
}

const READ_FILE: u64 = 1 << 2;
const READ_DIR: u64 = 1 << 3;

/// What a process may read in its own folder under `/proc`. Runtimes find their stack and their use of memory here.
/// The rest of that folder stays shut, since `net` and `mounts` tell of the whole machine.
const OWN_FIGURES: [(&CStr, u64); 6] = [
    (c"maps", READ_FILE),
    (c"stat", READ_FILE),
    (c"statm", READ_FILE),
    (c"status", READ_FILE),
    (c"cmdline", READ_FILE),
    (c"task", READ_DIR),
];

/// Adds one process's [`OWN_FIGURES`] to what may be read. `process` is its folder under `/proc`.
///
/// It gives the files, which must stay open. Otherwise the kernel could forget one and make another, which the rule
/// would not cover. It only makes system calls, so a new child may use it. Without `/proc` there is nothing to add.
#[allow(unsafe_code)]
pub fn allow_own_figures(ruleset: &OwnedFd, process: &CStr, flags: OFlags) -> [Option<OwnedFd>; OWN_FIGURES.len()] {
    const PATH_BENEATH: c_int = 1;
    /// Rights, and the file that they are for.
    #[repr(C, packed)]
    struct Rule(u64, c_int);
    let folder = rustix::fs::open(process, OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
    OWN_FIGURES.map(|(name, rights)| {
        let file = rustix::fs::openat(folder.as_ref().ok()?, name, OFlags::PATH | flags, Mode::empty()).ok()?;
        let rule = Rule(rights, file.as_raw_fd());
        // SAFETY: the rule has the layout of `landlock_path_beneath_attr`. If the call fails, the file stays shut.
        unsafe { libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), PATH_BENEATH, &raw const rule, 0) };
        Some(file)
    })
}
