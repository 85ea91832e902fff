//! Rust programs that the `kata` command carries already built, so that its shelf needs no Rust compiler.
//!
//! They are the parts of one executable, which the command's build script makes. A part is named by a hash of the files
//! that rustc would get, so it serves a job only while those are unchanged. It runs confined, like any other build.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use super::fitting::Fitting;
pub use super::installed::RUNTIME;
use super::{ENTRY_FILE, ROOT_FILE, Rust, glue, sources};
use crate::cache::{Cache, Item, Key};
use crate::language::build_dir::program_in;
use crate::language::{BuildDir, Job, Language, Role};
use crate::verdict::Fault;

/// The variable that tells the executable which part to run.
pub const CHOICE: &str = "KATA_CARRIED_PART";

pub struct Executable {
    pub bytes: &'static [u8],
    /// The name of each part.
    pub parts: &'static [&'static str],
}

static CARRIED: OnceLock<Executable> = OnceLock::new();

pub fn carry(executable: Executable) {
    CARRIED.get_or_init(|| executable);
}

/// The source of a part.
pub struct Part {
    pub name: String,
    /// The file that has `main`.
    pub root: &'static str,
    pub files: Vec<(String, String)>,
}

impl Part {
    /// `None` for a job that is built in any but the usual way.
    pub fn of(language: &dyn Language, job: Job) -> Option<Self> {
        let is_usual = matches!(job.role, Role::Entry | Role::Generator | Role::Ruling)
            && job.others.is_empty()
            && !job.contract.icpc_rules;
        if language.id() != Rust.description().id || !is_usual {
            return None;
        }
        let fitting = Fitting::of(job.source, job);
        let glue = glue::worker(job, &fitting, &glue::may_inherit(job, &fitting));
        let files = sources::of(job, &fitting, glue.as_deref());
        let hash = blake2b_simd::blake2b(format!("{files:?}").as_bytes());
        Some(Self {
            name: format!("part_{}", &hash.to_hex()[..32]),
            root: if glue.is_some() {
                ROOT_FILE
            } else {
                ENTRY_FILE
            },
            files,
        })
    }
}

/// The name of the part that serves this job, if one does.
pub fn find(language: &dyn Language, job: Job) -> Option<&'static str> {
    let parts = CARRIED.get()?.parts;
    let wanted = Part::of(language, job)?.name;
    parts.iter().copied().find(|name| *name == wanted)
}

/// The executable, in the cache.
pub fn unpack(cache: &Cache) -> Result<Item, Fault> {
    let bytes = CARRIED.get().map_or(&[][..], |carried| carried.bytes);
    cache.get_or_make(Key::new("carried").add(bytes), |scratch| {
        let build_dir = BuildDir::new(scratch, cache, &Rust);
        write_program(&program_in(&build_dir.out()), bytes).map_err(|error| cache.fault(error))?;
        build_dir.make_executable()
    })
}

/// Linux runs no file that is open for writing, and a child that another thread starts meanwhile has it open until
/// its own `exec`. Such a child shares the lock too, so the second lock waits for it. Not every disk has locks.
fn write_program(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    let _ = file.lock();
    file.write_all(bytes)?;
    drop(file);
    let _ = File::open(path)?.lock_shared();
    Ok(())
}
