//! Finds gcc or clang, with the helpers that it runs. C and C++ compile with it, and Rust links with it.

use std::path::{Path, PathBuf};

use super::toolchain::{self, Toolchain};
use crate::cache::Cache;

/// These stand in for the compiler on many a PATH. Confined, they cannot reach their store or their server.
const WRAPPERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];

/// Each compiler that answers: the one in the variable `setting`, else those of `names` on PATH.
pub fn all(cache: &Cache, setting: &str, names: &[&str]) -> impl Iterator<Item = Toolchain> {
    toolchain::candidates(setting, names)
        .into_iter()
        .filter_map(|program| examine(cache, program))
}

fn examine(cache: &Cache, program: PathBuf) -> Option<Toolchain> {
    let real = program
        .canonicalize()
        .ok()
        .filter(|real| !WRAPPERS.iter().any(|name| real.ends_with(name)))?;
    // LLVM's clang for Windows builds against Visual Studio's library, which lacks the POSIX parts that workers use.
    let about = toolchain::ask(cache, &program, &["--version"])
        .filter(|about| !about.contains("-windows-msvc"))?;
    let version = about.lines().next()?.to_owned();
    // The assembler and the linker may be installed apart from the compiler, as conda's and Alpine's are.
    let helpers = ["as", "ld"]
        .into_iter()
        .filter_map(|name| helper(cache, &program, name));
    let mut reads: Vec<PathBuf> = [real].into_iter().chain(helpers).collect();
    let own_prefixes = reads
        .iter()
        .filter_map(|tool| tool.parent().filter(|bin| bin.ends_with("bin"))?.parent());
    let prefixes = ["/usr", "/usr/local", "/"]
        .map(Path::new)
        .into_iter()
        .chain(own_prefixes);
    let folders = prefixes.flat_map(|prefix| {
        ["bin", "lib", "lib64", "libexec", "include"].map(|part| prefix.join(part))
    });
    reads.extend(folders.filter(|folder| folder.exists()).collect::<Vec<_>>());
    // A compiler with a C library of its own, as conda's have, keeps it in `<target>/sysroot`, and tools beside that.
    let library = library_file(cache, &program, "crt1.o").and_then(|file| file.canonicalize().ok());
    let sysroot = library
        .as_deref()
        .and_then(|file| file.ancestors().find(|folder| folder.ends_with("sysroot")));
    reads.extend(sysroot.and_then(Path::parent).map(Path::to_owned));
    reads.sort();
    reads.dedup();
    Some(Toolchain {
        program,
        version,
        reads,
    })
}

/// The real file of a program that the compiler runs. It answers with a bare name for one that it takes from PATH.
fn helper(cache: &Cache, compiler: &Path, name: &str) -> Option<PathBuf> {
    let answer = PathBuf::from(toolchain::ask(
        cache,
        compiler,
        &[&format!("-print-prog-name={name}")],
    )?);
    let path = if answer.is_absolute() {
        answer
    } else {
        toolchain::on_path(&answer).into_iter().next()?
    };
    path.canonicalize().ok()
}

/// Where the compiler finds one of the system's files, such as `libc.a`.
pub fn library_file(cache: &Cache, compiler: &Path, name: &str) -> Option<PathBuf> {
    toolchain::ask(cache, compiler, &[&format!("-print-file-name={name}")])
        .map(PathBuf::from)
        .filter(|path| path.is_absolute() && path.exists())
}
