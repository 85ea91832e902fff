//! Builds the parts into one executable, for the system that the command is built for.
//!
//! Each part is a library of its own, so it is compiled from the same files as the judge would compile, and only when
//! they have changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

use kata_judge::internals::language::rust::carried::{CHOICE, Part, RUNTIME};

use crate::parts::Wanted;
use crate::{Result, leave_out};

/// Lets another crate call a part's `main`, which is private.
const ENTRANCE: &str = "
pub fn kata_main() -> std::process::ExitCode { std::process::Termination::report(main()) }
";
const NOTHING: &str = "Executable { bytes: &[], parts: &[] }";
/// Names a folder, by its absolute path, in which several builds share the libraries.
const SHARED_DIR: &str = "KATA_PARTS_DIR";

/// Rust code for the `Executable`, which is made in `out`.
pub fn build(wanted: &[Wanted], out: &Path) -> Result<String> {
    // Clippy makes no program, and may check for a system that this machine cannot link for.
    if env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.contains("clippy-driver")) {
        return Ok(NOTHING.to_owned());
    }
    let dir = libraries_dir(out)?;
    fs::create_dir_all(&dir)?;
    // Builds that share the folder take turns. Not every disk has locks.
    let turn = fs::File::create(dir.join("lock"))?;
    let _ = turn.lock();
    let linked = build_runtime(&dir).and_then(|()| {
        let names = build_parts(wanted, &dir)?;
        link(&names, &dir, out)
    });
    Ok(linked.unwrap_or_else(|error| {
        leave_out("the shelf's programs", error);
        NOTHING.to_owned()
    }))
}

/// Runs rustc in `dir`, with the settings that the judge gives an entry.
fn rustc(dir: &Path, arguments: &[&str]) -> Result<()> {
    let mut command = Command::new(env::var("RUSTC")?);
    command
        .current_dir(dir)
        .env("ONLINE_JUDGE", "true")
        .args(["--edition=2024", "--cap-lints=allow", "--cfg=ONLINE_JUDGE"])
        .args(["-Copt-level=3", "-Coverflow-checks=on", "-Ccodegen-units=1"])
        .args(["-Cembed-bitcode=no", "--target", &env::var("TARGET")?])
        .args(arguments);
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        command.arg(format!("-Clinker={linker}"));
    }
    command.args(env::var("CARGO_ENCODED_RUSTFLAGS")?.split_terminator('\x1f'));
    let ran = command.output()?;
    if !ran.status.success() {
        return Err(String::from_utf8_lossy(&ran.stderr).into());
    }
    Ok(())
}

/// Where the libraries are kept. Its name changes with all that goes into one, besides the part's own files.
fn libraries_dir(out: &Path) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    let version = Command::new(env::var("RUSTC")?).arg("-vV").output()?;
    version.stdout.hash(&mut hasher);
    (env::var("TARGET")?, env::var("CARGO_ENCODED_RUSTFLAGS")?).hash(&mut hasher);
    for (_, text) in RUNTIME.iter().chain(&[("", include_str!("carried.rs"))]) {
        text.replace("\r\n", "\n").hash(&mut hasher);
    }
    let parent = env::var_os(SHARED_DIR).map_or(out.to_owned(), PathBuf::from);
    Ok(parent.join(format!("{:x}", hasher.finish())))
}

/// Every part links to it.
fn build_runtime(dir: &Path) -> Result<()> {
    if is_built("kata", dir) {
        return Ok(());
    }
    for (name, text) in RUNTIME {
        fs::write(dir.join(name), text)?;
    }
    rustc(dir, &["--crate-type=rlib", "--crate-name=kata", "lib.rs"])
}

/// The names of those that were built, in order.
fn build_parts<'a>(wanted: &'a [Wanted], dir: &Path) -> Result<Vec<&'a str>> {
    let jobs: usize = env::var("NUM_JOBS")?.parse()?;
    let waiting = Mutex::new(wanted.iter());
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| {
                while let Some(Wanted { origin, part }) = next() {
                    if let Err(error) = build_part(part, dir) {
                        leave_out(origin, error);
                    }
                }
            });
        }
    });
    let names = wanted.iter().map(|wanted| wanted.part.name.as_str());
    Ok(names.filter(|name| is_built(name, dir)).collect())
}

fn is_built(name: &str, dir: &Path) -> bool {
    dir.join(format!("lib{name}.rlib")).exists()
}

fn build_part(part: &Part, dir: &Path) -> Result<()> {
    if is_built(&part.name, dir) {
        return Ok(());
    }
    let folder = dir.join(&part.name);
    fs::create_dir_all(&folder)?;
    for (name, text) in &part.files {
        let entrance = if name == part.root { ENTRANCE } else { "" };
        fs::write(folder.join(name), format!("{text}{entrance}"))?;
    }
    let library = ["--crate-type=rlib", "--crate-name", &part.name, part.root];
    let places = ["--extern=kata=../libkata.rlib", "--out-dir=.."];
    rustc(&folder, &[&library[..], &places].concat())
}

fn link(names: &[&str], libraries: &Path, dir: &Path) -> Result<String> {
    let (mut crates, mut arms) = (String::new(), String::new());
    for name in names {
        crates += &format!("extern crate {name};\n");
        arms += &format!("Ok({name:?}) => {name}::kata_main(),\n");
    }
    let main = format!(
        "{crates}fn main() -> std::process::ExitCode {{\n\
         match std::env::var({CHOICE:?}).as_deref() {{\n{arms}_ => std::process::abort() }} }}\n"
    );
    fs::create_dir_all(dir)?;
    fs::write(dir.join("main.rs"), main)?;
    let search = format!("-L{}", libraries.display());
    rustc(
        dir,
        &["main.rs", &search, "-Cstrip=symbols", "-o", "all.exe"],
    )?;
    Ok(format!(
        "Executable {{ bytes: include_bytes!({:?}), parts: &{names:?} }}",
        dir.join("all.exe")
    ))
}
