//! Go's tools, and its standard library.
//!
//! An entry never meets the `go` command. That only compiles packages of the standard library, which are copied
//! into the judge's cache. The compiler and the linker are run directly, and may read those copies but not write them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs, process};

use crate::cache::{Cache, Item, Key};
use crate::language::toolchain::{self, Toolchain};
use crate::process::Command;
use crate::verdict::Fault;

/// Of Go 1.
const OLDEST_VERSION: u32 = 22;
/// What the runtime imports, and small packages that most entries do. Others are compiled when an entry asks for them.
#[rustfmt::skip]
const COMMON: &[&str] = &[
    "bufio", "bytes", "cmp", "container/heap", "container/list", "encoding/binary", "errors", "fmt", "io", "maps",
    "math", "math/bits", "os", "reflect", "runtime", "runtime/debug", "slices", "sort", "strconv", "strings", "sync",
    "time", "unicode", "unicode/utf8", "unsafe",
];

pub fn toolchain(cache: &Cache) -> Result<&'static Toolchain, Fault> {
    static FOUND: OnceLock<Option<Toolchain>> = OnceLock::new();
    let found = FOUND.get_or_init(|| {
        toolchain::candidates("KATA_GO", &["go"])
            .iter()
            .find_map(|go| find(cache, go))
    });
    found.as_ref().ok_or_else(|| {
        toolchain::missing(format!(
            "no Go 1.{OLDEST_VERSION} or later: install it from https://go.dev, or set KATA_GO"
        ))
    })
}

/// Its `reads` is the folder of the compiler and the linker.
fn find(cache: &Cache, candidate: &Path) -> Option<Toolchain> {
    let answer = toolchain::ask(
        cache,
        candidate,
        &["env", "GOVERSION", "GOROOT", "GOTOOLDIR"],
    )?;
    let [version, root, tools] = answer.lines().collect::<Vec<_>>()[..] else {
        return None;
    };
    let minor: u32 = version
        .split_once("go1.")?
        .1
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()?;
    let program = Path::new(root)
        .join("bin/go")
        .with_extension(env::consts::EXE_EXTENSION);
    let is_usable = minor >= OLDEST_VERSION && program.is_file();
    is_usable.then(|| Toolchain {
        program,
        version: version.to_owned(),
        reads: vec![tools.into()],
    })
}

/// `compile` or `link`, which finds the packages in `libraries` through the file `importcfg`.
pub fn tool(toolchain: &Toolchain, name: &str, libraries: &[Item]) -> Command {
    let mut command = Command::new(
        toolchain.reads[0]
            .join(name)
            .with_extension(env::consts::EXE_EXTENSION),
    );
    // More threads would cost more CPU time than they save on one file.
    command
        .args(["-importcfg", "importcfg"])
        .env("GOMAXPROCS", "1");
    command
        .reads
        .extend(libraries.iter().map(|library| library.dir.clone()));
    command
}

/// What `go list` prints, with none of the user's settings but the place of Go's own cache.
fn list(cache: &Cache, arguments: &[&str]) -> Result<(String, tempfile::TempDir), Fault> {
    let (program, scratch) = (&toolchain(cache)?.program, cache.scratch()?);
    let attempt = |go_cache: PathBuf| {
        let mut go = process::Command::new(program);
        go.arg("list")
            .args(arguments)
            .current_dir(scratch.path())
            .env_clear();
        go.envs(env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
        go.envs([
            ("GOENV", "off"),
            ("GO111MODULE", "off"),
            ("GOTOOLCHAIN", "local"),
            ("CGO_ENABLED", "0"),
        ]);
        go.env("GOCACHE", go_cache).env("GOTMPDIR", scratch.path());
        let output = go.output().map_err(|error| error.to_string())?;
        let said = |bytes| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() {
            Ok(said(&output.stdout))
        } else {
            Err(said(&output.stderr))
        }
    };
    // The user's has most packages already, but a service may have none that it can write in.
    let usual = toolchain::ask(cache, program, &["env", "GOCACHE"])
        .and_then(|folder| attempt(folder.into()).ok());
    let listed = usual.map_or_else(|| attempt(scratch.path().join("go-build")), Ok);
    let listed = listed
        .map_err(|said| Fault::Broken(format!("Go's standard library does not build:\n{said}")))?;
    Ok((listed, scratch))
}

fn key(cache: &Cache, purpose: &str) -> Result<Key, Fault> {
    let mut key = Key::new(purpose);
    toolchain(cache)?.fingerprint(&mut key);
    Ok(key)
}

/// Whether an entry may import this path.
pub fn is_standard(cache: &Cache, path: &str) -> Result<bool, Fault> {
    if COMMON.contains(&path) {
        return Ok(true);
    }
    let all = cache.bytes(&key(cache, "go packages")?, || {
        list(cache, &["std"]).map(|(all, _)| all.into_bytes())
    })?;
    let is_private = path
        .split('/')
        .any(|part| ["internal", "vendor"].contains(&part));
    Ok(!is_private
        && String::from_utf8_lossy(&all)
            .lines()
            .any(|known| known == path))
}

/// The name under which a library has a package. No path has a `+`.
fn archive(path: &str) -> String {
    path.replace('/', "+") + ".a"
}

/// These standard packages and all that they import, less what `base` has.
fn library(cache: &Cache, packages: &[&str], base: Option<&Item>) -> Result<Item, Fault> {
    cache.get_or_make(key(cache, "go library")?.add(packages.join(" ")), |dir| {
        let format = "{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}";
        let (listed, _scratch) = list(
            cache,
            &[&["-export", "-deps", "-f", format], packages].concat(),
        )?;
        for (path, file) in listed.lines().filter_map(|line| line.split_once(' ')) {
            if !base.is_some_and(|base| base.dir.join(archive(path)).exists()) {
                fs::copy(file, dir.join("out").join(archive(path)))
                    .map_err(|error| cache.fault(error))?;
            }
        }
        Ok(())
    })
}

/// The libraries that hold the common packages and these standard ones.
pub fn libraries(cache: &Cache, imports: &[&str]) -> Result<Vec<Item>, Fault> {
    let common = library(cache, COMMON, None)?;
    let mut others: Vec<&str> = imports
        .iter()
        .copied()
        .filter(|path| !COMMON.contains(path))
        .collect();
    others.sort_unstable();
    others.dedup();
    let other = (!others.is_empty())
        .then(|| library(cache, &others, Some(&common)))
        .transpose()?;
    Ok([common].into_iter().chain(other).collect())
}

/// The text of `importcfg`.
pub fn import_list(cache: &Cache, libraries: &[Item]) -> Result<String, Fault> {
    let mut lines = String::new();
    for library in libraries {
        for file in fs::read_dir(&library.dir).map_err(|error| cache.fault(error))? {
            let file = file.map_err(|error| cache.fault(error))?;
            if let Some(path) = file.file_name().to_string_lossy().strip_suffix(".a") {
                lines += &format!(
                    "packagefile {}={}\n",
                    path.replace('+', "/"),
                    file.path().display()
                );
            }
        }
    }
    Ok(lines)
}
