//! Finding compilers and interpreters.

use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs};

use crate::cache::{Cache, Key};
use crate::root::setting;
use crate::verdict::Fault;

#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The real program, past any shim.
    pub program: PathBuf,
    /// One line, as the tool gives it.
    pub version: String,
    /// What it needs to read, besides the system's libraries.
    pub reads: Vec<PathBuf>,
}

impl Toolchain {
    pub fn fingerprint(&self, key: &mut Key) {
        key.add(&self.version).add(stamp(&self.program));
    }
}

/// A file's path, size and date: these change when it is upgraded.
pub fn stamp(path: &Path) -> String {
    format!("{path:?} {:?}", fs::metadata(path).map(|file| (file.len(), file.modified().ok())).ok())
}

/// The programs that may be the tool: what the variable `setting_name` gives, else each of
/// `names` wherever PATH has it.
pub fn candidates(setting_name: &str, names: &[&str]) -> Vec<PathBuf> {
    let search = env::var_os("PATH").unwrap_or_default();
    let on_path = |name: &Path| -> Vec<PathBuf> {
        let endings: &[&str] = if cfg!(windows) { &["exe", "bat", "cmd"] } else { &[""] };
        let places = env::split_paths(&search).filter(|folder| folder.is_absolute());
        places
            .flat_map(|folder| endings.iter().map(move |ending| folder.join(name).with_added_extension(ending)))
            .filter(|path| path.is_file())
            .collect()
    };
    match setting(setting_name).map(PathBuf::from) {
        Some(path) if path.components().count() > 1 => std::path::absolute(path).into_iter().collect(),
        Some(name) => on_path(&name),
        None => names.iter().flat_map(|name| on_path(Path::new(name))).collect(),
    }
}

/// What a tool prints for `args` (standard output, else standard error), if it succeeds.
///
/// Asking can cost more than grading, so the answer is kept until the hour ends, or the tool, the
/// working folder or a variable that steers a shim changes.
pub fn ask(cache: &Cache, program: &Path, args: &[&str]) -> Option<String> {
    let run = || {
        let output = process::Command::new(program).args(args).stdin(Stdio::null()).output().ok()?;
        output.status.success().then_some(if output.stdout.is_empty() { output.stderr } else { output.stdout })
    };
    let hour = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() / 3600);
    let steering =
        ["PATH", "RUSTUP_TOOLCHAIN", "RUSTUP_HOME", "PYENV_VERSION", "JAVA_HOME", "GROOVY_HOME"].map(env::var_os);
    let mut key = Key::new("toolchain");
    key.add(stamp(program)).add(format!("{args:?} {hour} {steering:?} {:?}", env::current_dir().ok()));
    let answer = match cache.bytes(&key, || run().ok_or(Fault::Missing(String::new()))) {
        Ok(answer) => answer,
        Err(Fault::Missing(_)) => return None,
        Err(Fault::Broken(_)) => run()?,
    };
    Some(String::from_utf8_lossy(&answer).trim().to_owned())
}

/// What a C compiler at `program` reads to compile and link: the tools, headers and libraries of
/// the system and of its own prefix.
pub fn c_compiler_reads(program: &Path) -> Vec<PathBuf> {
    let real = program.canonicalize().unwrap_or_else(|_| program.to_owned());
    let prefix = real.parent().filter(|bin| bin.ends_with("bin")).and_then(Path::parent);
    let mut reads = vec![real.clone()];
    for prefix in [Path::new("/usr"), Path::new("/usr/local"), Path::new("/")].into_iter().chain(prefix) {
        reads.extend(["bin", "lib", "lib64", "libexec", "include"].map(|part| prefix.join(part)));
    }
    reads.retain(|path| path.exists());
    reads
}

/// Where a C compiler finds one of the system's files, such as `libc.a`.
pub fn c_compiler_file(cache: &Cache, program: &Path, name: &str) -> Option<PathBuf> {
    ask(cache, program, &[&format!("-print-file-name={name}")])
        .map(PathBuf::from)
        .filter(|path| path.is_absolute() && path.exists())
}
