//! Rust entries, and the author's tools.

pub mod carried;
mod fitting;
mod glue;
mod installed;
mod libraries;
mod messages;
mod modules;
mod outline;
mod prelude;
mod source;
mod sources;
mod stub;

// Built here too, so that it is linted, and its generator is tested, like any other code.
#[path = "runtime/lib.rs"]
pub mod runtime;

use std::path::Path;

use self::fitting::Fitting;
use self::installed::{installed, prefixed};
use self::messages::explain;
use super::build_dir::{fall_back, program_in};
use super::diagnostics;
use super::libraries::Convention;
use super::toolchain::{self, Toolchain};
use super::{
    BuildDir, BuildError, Description, FreshStart, Job, Language, Launch, OtherFiles, Role,
    SourceFile, StartUp, StubRequest, Template, USUAL_BUILD_TIME, cc, stack_for,
};
use crate::cache::Cache;
use crate::cause::{Cause, Failure, LastWords};
use crate::interface::Interface;
use crate::process::Command;
use crate::text;
use crate::verdict::Fault;

const ENTRY_FILE: &str = "kata_entry.rs";
const GLUE_FILE: &str = "kata_glue.rs";
const SUPPLIED_FILE: &str = "kata_supplied.rs";
const ROOT_FILE: &str = "kata_glue_root.rs";
/// An entry does not say which it is written in, so the second is tried if the first refuses it.
const EDITIONS: [u32; 2] = [2024, 2021];

#[derive(Debug)]
pub struct Rust;

/// Runs rustc on the entry, with its prelude and its glue if it has any.
fn build(
    mut command: Command,
    job: Job,
    fitting: &Fitting,
    glue: Option<&str>,
    build_dir: &BuildDir,
) -> Result<(), BuildError> {
    for (path, text) in sources::of(job, fitting, glue) {
        build_dir.write(path, text)?;
    }
    let mut built = build_dir.run(command.clone(), explain);
    // A flood of warnings must neither fail a build nor crowd out its errors.
    let is_flood = build_dir
        .last_words()
        .lines()
        .any(|line| text::read_gap(line).is_some());
    if is_flood && built.as_ref().is_err_and(BuildError::is_refusal) {
        command.arg("-Awarnings");
        built = build_dir.run(command, explain);
    }
    built
}

/// Calls each method that the object may inherit. Those that rustc refuses count as not written yet.
fn build_with_glue(
    command: &Command,
    job: Job,
    fitting: &Fitting,
    build_dir: &BuildDir,
) -> Result<(), BuildError> {
    let mut inherited = glue::may_inherit(job, fitting);
    loop {
        let glue = glue::worker(job, fitting, &inherited);
        let built = build(command.clone(), job, fitting, glue.as_deref(), build_dir);
        let lines = messages::glue_lines_with_errors(&build_dir.last_words());
        if inherited.is_empty()
            || lines.is_empty()
            || !built.as_ref().is_err_and(BuildError::is_refusal)
        {
            return built;
        }
        let glue = glue.unwrap_or_default();
        let refused: Vec<&str> = lines
            .into_iter()
            .filter_map(|line| glue::inherited_on(&glue, line))
            .collect();
        if refused.is_empty() {
            // The error may be in the code for a type that only those methods use.
            inherited.clear();
        } else {
            inherited.retain(|name| !refused.contains(name));
        }
    }
}

/// Builds the contest's crates, if it has any, so that no entry has to wait for that.
pub fn build_crates(cache: &Cache) -> Result<(), Fault> {
    if let Some(dir) = libraries::CRATES.dir() {
        libraries::built(&dir, &installed(cache)?.toolchain, cache)?;
    }
    Ok(())
}

/// Every file counts, whatever its extension, since `include!` and `#[path]` take any.
fn may_keep_state(job: Job) -> bool {
    let mut others = job.others.files.iter();
    source::may_keep_state(job.source) || others.any(|file| source::may_keep_state(&file.text()))
}

impl Language for Rust {
    fn description(&self) -> &Description {
        &Description {
            id: "rust",
            name: "Rust",
            extensions: &["rs"],
            comment_marks: &["//", "/*"],
            start_up: StartUp::Native,
            input_descriptor: Some(0),
            build_time: USUAL_BUILD_TIME,
        }
    }

    fn template(&self) -> Option<&'static Template> {
        Some(&stub::TEMPLATE)
    }

    fn stub(&self, request: StubRequest) -> String {
        stub::entry(request)
    }

    fn idle_entry(&self, interface: &Interface) -> String {
        stub::idle_entry(interface)
    }

    fn has_own_tests(&self, source: &str) -> bool {
        source::has_tests(source)
    }

    fn function_names<'a>(&self, source: &'a str) -> Vec<super::lexer::Lexeme<'a>> {
        let functions = outline::Outline::of(source).functions;
        functions.iter().map(|one| one.name).collect()
    }

    fn own_test_paths(&self, source: &str) -> Vec<String> {
        source::test_paths(source)
    }

    fn own_test_paths_in(&self, file: &SourceFile, main: &str, others: &OtherFiles) -> Vec<String> {
        modules::test_paths(main, others, file)
    }

    fn own_test_arguments(&self, path: &str) -> Vec<String> {
        ["--nocapture", "--exact", path].map(str::to_owned).into()
    }

    fn libraries(&self) -> Option<&'static Convention> {
        Some(&libraries::CRATES)
    }

    fn toolchain(&self, cache: &Cache) -> Result<&'static Toolchain, Fault> {
        Ok(&installed(cache)?.toolchain)
    }

    fn compile(&self, job: Job, build_dir: &BuildDir) -> Result<(), BuildError> {
        let installed = installed(build_dir.cache)?;
        if cfg!(unix) && installed.linker.is_none() {
            let fault = toolchain::missing(
                "no C compiler for rustc to link with: install gcc or clang, or set KATA_LINKER",
            );
            return Err(Fault::Broken(fault.to_string()).into());
        }
        let has_glue = job.role != Role::OwnTests && !job.contract.interface.is_program();
        let is_program = !has_glue && job.role != Role::OwnTests;
        let mut command = installed.rustc();
        command.args(["--crate-name=entry", "--crate-type=bin", "--out-dir=out"]);
        // Which lints are errors changes with rustc's version, and a verdict must not.
        command.arg("--cap-lints=warn");
        if job.role == Role::OwnTests {
            // The checks of `cargo test`, with just enough optimization to stay within the time limit.
            command.args(["-Copt-level=1", "-Cdebug-assertions=on"]);
        } else {
            // Contest judges define this name, for `cfg!` or for `option_env!`.
            command
                .args(["-Copt-level=3", "--cfg=ONLINE_JUDGE"])
                .env("ONLINE_JUDGE", "true");
        }
        command.arg(if job.role == Role::Traced {
            "-Cdebuginfo=line-tables-only"
        } else {
            "-Cstrip=symbols"
        });
        let _crates = libraries::CRATES
            .dir_for(job)
            .map(|dir| libraries::offer(&mut command, &dir, &installed.toolchain, build_dir.cache))
            .transpose()?;
        let starts_often = job.role != Role::OwnTests
            && (is_program || self.fresh_start(job) == FreshStart::NewProcess);
        // The shared standard library would go on using its own allocator beside the entry's.
        if installed.shared_std.is_some()
            && !starts_often
            && !job.texts().any(|text| text.contains("global_allocator"))
        {
            command.arg("-Cprefer-dynamic");
        }
        // A process for each case starts fastest with nothing to load.
        let static_libc = || {
            installed
                .linker
                .as_ref()
                .and_then(|linker| cc::library_file(build_dir.cache, linker, "libc.a"))
        };
        if starts_often && cfg!(target_os = "linux") && static_libc().is_some() {
            command.args(["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]);
        }
        let home = modules::home(job);
        if !home.is_empty() {
            for name in [ENTRY_FILE, GLUE_FILE, ROOT_FILE, SUPPLIED_FILE] {
                command.arg(format!("--remap-path-prefix={home}{name}={name}"));
            }
        }
        let runtime = has_glue
            .then(|| installed.runtime(build_dir.cache, self))
            .transpose()?;
        if let Some(runtime) = &runtime {
            command.arg(format!("{home}{ROOT_FILE}")).arg(prefixed(
                "--extern=kata=",
                &runtime.dir.join("libkata.rlib"),
            ));
            command.reads.push(runtime.dir.clone());
        } else {
            command
                .arg(format!("{home}{ENTRY_FILE}"))
                .args((job.role == Role::OwnTests).then_some("--test"));
        }
        let mut editions = EDITIONS;
        if job.contract.icpc_rules {
            command.arg("-Coverflow-checks=off");
            editions.reverse();
        }
        let joined = job.joined();
        let fitting = Fitting::of(&joined, job);
        let attempt = |edition: u32| {
            let mut command = command.clone();
            command.arg(format!("--edition={edition}"));
            build_with_glue(&command, job, &fitting, build_dir).map_err(|error| {
                messages::wrong_signature(job, &joined, &fitting, &build_dir.last_words())
                    .filter(|_| error.diagnostics().is_some())
                    .unwrap_or(error)
            })
        };
        fall_back(attempt(editions[0]), || attempt(editions[1]))?;
        Ok(build_dir.make_executable()?)
    }

    fn launch(&self, job: Job, dir: &Path, memory: u64, cache: &Cache) -> Result<Launch, Fault> {
        let stack = stack_for(memory);
        let mut command = Command {
            memory,
            stack,
            ..Command::new(program_in(dir))
        };
        command.env("RUST_MIN_STACK", stack.to_string());
        if let Some(name) = carried::find(self, job) {
            command.env(carried::CHOICE, name);
        } else if let Some(libraries) = &installed(cache)?.shared_std {
            command
                .env("LD_LIBRARY_PATH", libraries)
                .reads
                .push(libraries.clone());
        }
        match job.role {
            Role::OwnTests => command.args(["--quiet", "--color=never", "--test-threads=1"]),
            Role::Traced => command.env("RUST_BACKTRACE", "1"),
            Role::Entry | Role::Generator | Role::Ruling => &mut command,
        };
        Ok(Launch {
            command,
            uses: Vec::new(),
        })
    }

    fn fresh_start(&self, job: Job) -> FreshStart {
        if may_keep_state(job) || libraries::CRATES.dir_for(job).is_some() {
            FreshStart::NewProcess
        } else {
            FreshStart::Needless
        }
    }

    fn warnings(&self, _: &str, printed: &str) -> Vec<String> {
        messages::warnings(printed)
    }

    fn last_words(&self, printed: &str, _: &str) -> Option<LastWords> {
        let panicked = printed.rfind(" panicked at ")?;
        let start = printed[..panicked].rfind("thread '")?;
        let account = &printed[panicked + " panicked at ".len()..];
        let (place, rest) = account.split_once(":\n")?;
        let rest = rest.split("\nnote: run with `RUST_BACKTRACE").next()?;
        let message = rest.split("\nstack backtrace:").next()?.trim_end();
        // A panic inside the library has a line of the entry's only in a traced build's backtrace.
        let own = diagnostics::own_place(account, ENTRY_FILE);
        let text = match &own {
            Some(own) if !place.starts_with(&own.file) => {
                format!("panicked at {}:{}: {message}", own.file, own.line)
            }
            _ => format!("panicked at {place}: {message}"),
        };
        Some(LastWords {
            account: start..printed.len(),
            failure: Failure {
                place: own,
                ..Cause::Exception(text).into()
            },
        })
    }

    fn can_trace(&self, cause: &Cause, _: &Interface) -> bool {
        matches!(cause, Cause::Exception(_))
    }

    fn without_noise(&self, role: Role, printed: String) -> String {
        messages::without_noise(role, printed)
    }

    fn overflowed_its_stack(&self, printed: &str) -> bool {
        printed.contains("has overflowed its stack")
    }

    fn ran_out_of_memory(&self, printed: &str) -> bool {
        printed
            .lines()
            .rev()
            .take(3)
            .any(|line| line.contains("memory allocation of") && line.ends_with("failed"))
    }
}
