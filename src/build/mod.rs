//! From a source to a cached program, taking care that the machine's faults are not the entry's.

mod windows_stack;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::cache::{Cache, Item, Key};
use crate::cause::{Cause, Failure, record};
use crate::interface::Interface;
use crate::language::rust::carried;
use crate::language::{
    BuildDir, BuildError, Contract, FreshStart, Job, Language, Launch, OtherFiles, Role,
    StubRequest, libraries,
};
use crate::process::denial;
use crate::process::{Command, Guards, PreparedCommand};
use crate::text;
use crate::verdict::Fault;

/// A source that does not build is cached too, as an item with only this file, which holds
/// the name of the file that is at fault, a NUL, and the record of the failure.
const REFUSAL: &str = "compile-error.txt";
/// Beside a program: the compiler's warnings, one on each line.
const WARNINGS: &str = "warnings.txt";
const MAX_WARNINGS: usize = 100;

/// A built source, ready to start.
#[derive(Clone)]
pub struct Program {
    pub language: &'static dyn Language,
    pub prepared: Arc<PreparedCommand>,
    pub fresh_start: FreshStart,
    /// The name that its own messages give the source.
    pub file_name: String,
    /// What the compiler made.
    pub dir: PathBuf,
    pub warnings: Vec<String>,
    command: Command,
    _items: Arc<[Item]>,
}

impl Program {
    /// From now on it starts by the command that it was built with, after this change.
    pub fn relaunch(&mut self, change: impl FnOnce(&mut Command)) -> io::Result<()> {
        let mut command = self.command.clone();
        change(&mut command);
        PreparedCommand::new(&command).map(|prepared| self.prepared = Arc::new(prepared))
    }
}

/// The key of the build, without building.
pub fn key(cache: &Cache, language: &dyn Language, job: Job) -> Result<Key, Fault> {
    let mut key = Key::new("program");
    // An unconfined compiler may have read what a confined one may not.
    key.add(language.id()).add(job.source).add(format!(
        "{:?} {:?} {:?}",
        job.role,
        job.contract.interface,
        Guards::active()
    ));
    key.add([u8::from(job.contract.icpc_rules)]);
    for file in &job.others.files {
        key.add(&job.others.main).add(&file.path).add(&file.content);
    }
    if carried::find(language, job).is_none() {
        language.toolchain(cache)?.fingerprint(&mut key);
    }
    language.fingerprint(job, &mut key)?;
    libraries::fingerprint(language, job, &mut key)?;
    Ok(key)
}

/// Builds `job` unless the cache has it. It will run within `memory` bytes.
pub fn build(
    cache: &Cache,
    language: &'static dyn Language,
    job: Job,
    memory: u64,
) -> Result<Program, BuildError> {
    build_with(cache, language, job, memory, &[])
}

/// The program is started with these `arguments` besides its usual ones.
pub fn build_with(
    cache: &Cache,
    language: &'static dyn Language,
    job: Job,
    memory: u64,
    arguments: &[String],
) -> Result<Program, BuildError> {
    build_or_reuse(cache, language, job, memory, arguments).map_err(|error| match error {
        BuildError::Fault(fault) => with_way_out(fault).into(),
        refused => refused,
    })
}

fn build_or_reuse(
    cache: &Cache,
    language: &'static dyn Language,
    job: Job,
    memory: u64,
    arguments: &[String],
) -> Result<Program, BuildError> {
    let item = match carried::find(language, job) {
        Some(_) => carried::unpack(cache)?,
        None => compile_unless_cached(cache, language, job)?,
    };
    if let Ok(kept) = fs::read_to_string(item.dir.join(REFUSAL)) {
        let (file, refusal) = kept.split_once('\0').unwrap_or_default();
        return Err(record::read_refusal(refusal, file).into());
    }
    let Launch {
        mut command,
        mut uses,
    } = language.launch(job, &item.dir, memory, cache)?;
    command.args(arguments).dir.clone_from(&item.dir);
    if cfg!(windows) && command.stack > 0 && command.program.starts_with(&item.dir) {
        uses.push(windows_stack::use_copy_with_stack(cache, &mut command)?);
    }
    Ok(Program {
        language,
        prepared: Arc::new(PreparedCommand::new(&command).map_err(Fault::from)?),
        fresh_start: language.fresh_start(job),
        file_name: language.file_name(job.source),
        dir: item.dir.clone(),
        warnings: fs::read_to_string(item.dir.join(WARNINGS))
            .unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect(),
        command,
        _items: uses.into_iter().chain([item]).collect(),
    })
}

fn compile_unless_cached(
    cache: &Cache,
    language: &dyn Language,
    job: Job,
) -> Result<Item, BuildError> {
    let key = key(cache, language, job)?;
    language
        .supports(job.contract.interface)
        .map_err(Cause::Unsupported)?;
    // An error from this closure is never cached.
    cache.get_or_make(&key, |path| {
        let build_dir = BuildDir::new(path, cache, language);
        match compile(language, job, &build_dir) {
            Err(error) if error.needs_a_control() => {
                retry_after_health_check(language, job, &build_dir)
            }
            Err(BuildError::Refused(failure)) => keep_refusal(*failure, language, &build_dir),
            other => other,
        }
    })
}

/// Leaves the refusal in the folder, for the cache, if the source is sure to meet it again.
fn keep_refusal(
    failure: Failure,
    language: &dyn Language,
    build_dir: &BuildDir,
) -> Result<(), BuildError> {
    let Some(refusal) = record::write_refusal(&failure) else {
        // The same source may build in time once the machine is less busy.
        health_check(build_dir.cache, language)?;
        return Err(failure.into());
    };
    // A compiler that cannot write a class or an object may name the code that it came from. On a disk that
    // is so full, this write fails too.
    let file = failure.place.map(|place| place.file).unwrap_or_default();
    build_dir.write(REFUSAL, format!("{file}\0{refusal}"))?;
    // Half-made files are of no use. If they cannot be removed, they only take room.
    let _ = fs::remove_dir_all(build_dir.out());
    fs::create_dir_all(build_dir.out())
        .and_then(|()| fs::rename(build_dir.path.join(REFUSAL), build_dir.out().join(REFUSAL)))
        .map_err(|error| build_dir.cache.fault(error).into())
}

fn compile(language: &dyn Language, job: Job, build_dir: &BuildDir) -> Result<(), BuildError> {
    build_dir.write_others(job.others)?;
    build_dir.write(language.file_name(job.source), job.source)?;
    if let Err(mut error) = language.compile(job, build_dir) {
        // A language looks for the kata's functions in all the files, joined.
        if let BuildError::Refused(failure) = &mut error
            && matches!(failure.cause, Cause::WrongSignature { .. })
            && let Some(place) = &mut failure.place
            && place.file == language.file_name(job.source)
            && let Some(other) = job.place_in_others(place.line)
        {
            *place = other;
        }
        return Err(error);
    }
    let warnings = language.warnings(&language.file_name(job.source), &build_dir.last_words());
    let lines: String = warnings
        .iter()
        .take(MAX_WARNINGS)
        .map(|warning| text::clip(warning, 240) + "\n")
        .collect();
    if !lines.is_empty() {
        build_dir.write(Path::new("out").join(WARNINGS), lines)?;
    }
    Ok(())
}

/// Adds the cause and the way out to a fault that confinement or a limit of the shell explains.
fn with_way_out(fault: Fault) -> Fault {
    let Fault::Broken(message) = &fault else {
        return fault;
    };
    let guards = Guards::active();
    let help = denial::explain_to_organizer(message).filter(|_| guards.files || guards.calls);
    match help.or(denial::explain_shortage(message)) {
        Some(help) if !message.contains("\nhelp: ") => {
            Fault::Broken(format!("{message}\nhelp: {help}"))
        }
        _ => fault,
    }
}

/// Fails unless the machine has room to spare, and builds a source that is known to be right.
pub fn health_check(cache: &Cache, language: &dyn Language) -> Result<(), Fault> {
    const HEADROOM: usize = 32 << 20;
    let scratch = cache.scratch()?;
    let build_dir = BuildDir::new(scratch.path(), cache, language);
    build_dir.write("headroom", vec![1; HEADROOM])?;
    with_known_good(language, |job| compile(language, job, &build_dir))
        .map(drop)
        .map_err(|error| with_way_out(error.into_fault("even an empty entry")))
}

/// Checks the machine, and then compiles the entry once more. A second failure is the entry's, and is not cached.
fn retry_after_health_check(
    language: &dyn Language,
    job: Job,
    build_dir: &BuildDir,
) -> Result<(), BuildError> {
    fs::remove_dir_all(build_dir.path)
        .and_then(|()| fs::create_dir_all(build_dir.out()))
        .map_err(|error| build_dir.cache.fault(error))?;
    health_check(build_dir.cache, language)?;
    compile(language, job, build_dir)
}

/// Calls `then` with the smallest job that must build and start on a sound machine. A recipe without a stub has none.
pub fn with_known_good<T>(
    language: &dyn Language,
    then: impl FnOnce(Job) -> Result<T, BuildError>,
) -> Result<Option<T>, BuildError> {
    for source in ["pub fn ready(n: i32) -> bool;", "stdio"] {
        let interface = Interface::parse(source).expect("a valid interface");
        let contract = Contract::plain(&interface);
        if language.supports(&interface).is_ok() {
            let source = &language.stub(StubRequest::plain(&interface));
            return (!source.is_empty())
                .then(|| {
                    then(Job {
                        source,
                        others: OtherFiles::NONE,
                        contract,
                        role: Role::Entry,
                    })
                })
                .transpose();
        }
    }
    Err(Fault::Broken(format!("{} takes no kata at all", language.name())).into())
}
