//! Builds the parts into one executable, for the system that the command is built for.
//!
//! Each part is a library of its own, so it is compiled from the same files as the judge would compile, and only when
//! they have changed.

use std::path::Path;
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

/// Rust code for the `Executable`, which is made in `dir`.
pub fn build(wanted: &[Wanted], dir: &Path) -> Result<String> {
    // Clippy makes no program, and may check for a system that this machine cannot link for.
    if env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.contains("clippy-driver")) {
        return Ok(NOTHING.to_owned());
    }
    let linked = build_runtime(dir).and_then(|()| {
        let names = build_parts(wanted, dir)?;
        link(&names, dir)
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

/// Every part links to it, so if it has changed, all that is in `dir` goes.
fn build_runtime(dir: &Path) -> Result<()> {
    let is_unchanged = |(name, text): &(&str, &str)| {
        fs::read(dir.join(name)).is_ok_and(|old| old == text.as_bytes())
    };
    if dir.join("libkata.rlib").exists() && RUNTIME.iter().all(is_unchanged) {
        return Ok(());
    }
    if dir.exists() {
        fs::remove_dir_all(dir)?;
    }
    fs::create_dir_all(dir)?;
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

fn link(names: &[&str], dir: &Path) -> Result<String> {
    let (mut crates, mut arms) = (String::new(), String::new());
    for name in names {
        crates += &format!("extern crate {name};\n");
        arms += &format!("Ok({name:?}) => {name}::kata_main(),\n");
    }
    let main = format!(
        "{crates}fn main() -> std::process::ExitCode {{\n\
         match std::env::var({CHOICE:?}).as_deref() {{\n{arms}_ => std::process::abort() }} }}\n"
    );
    fs::write(dir.join("main.rs"), main)?;
    rustc(dir, &["main.rs", "-L.", "-Cstrip=symbols", "-o", "all.exe"])?;
    Ok(format!(
        "Executable {{ bytes: include_bytes!({:?}), parts: &{names:?} }}",
        dir.join("all.exe")
    ))
}
