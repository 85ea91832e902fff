//! Finds rustc and its linker, and builds the runtime with them.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::cache::{Cache, Item, Key};
use crate::language::build_dir::build_runtime;
use crate::language::toolchain::{self, Toolchain};
use crate::language::{Language, cc};
use crate::process::Command;
use crate::verdict::Fault;

/// Of Rust 1: the first with edition 2024.
const OLDEST_VERSION: u32 = 85;
pub const RUNTIME: &[(&str, &str)] = runtime_files!["lib.rs", "channel.rs", "codec.rs", "rng.rs"];

pub struct Installed {
    pub toolchain: Toolchain,
    /// The C compiler that links. Windows finds its own.
    pub linker: Option<PathBuf>,
    /// Where the shared standard library is, if workers link to it, which makes building faster.
    pub shared_std: Option<PathBuf>,
}

pub fn installed(cache: &Cache) -> Result<&'static Installed, Fault> {
    static FOUND: OnceLock<Option<Installed>> = OnceLock::new();
    let find = |rustc: PathBuf| {
        // The rustup proxy would cost more than some builds do, so go to the real compiler.
        let paths = toolchain::ask(
            cache,
            &rustc,
            &["--print", "sysroot", "--print", "target-libdir"],
        )?;
        let (sysroot, libraries) = paths
            .split_once('\n')
            .map(|(a, b)| (Path::new(a.trim()), Path::new(b.trim())))?;
        let program = Some(
            sysroot
                .join("bin/rustc")
                .with_extension(env::consts::EXE_EXTENSION),
        )
        .filter(|real| real.exists())
        .unwrap_or(rustc);
        let version = toolchain::ask(cache, &program, &["--version"])?;
        version
            .split('.')
            .nth(1)?
            .parse()
            .ok()
            .filter(|&minor: &u32| minor >= OLDEST_VERSION)?;
        let linker = cfg!(unix)
            .then(|| cc::all(cache, "KATA_LINKER", &["cc", "gcc", "clang"]).next())
            .flatten();
        let mut reads = vec![
            sysroot.join("lib"),
            sysroot.join("lib64"),
            libraries.to_owned(),
        ];
        reads.extend(
            linker
                .iter()
                .flat_map(|linker| linker.reads.iter().cloned()),
        );
        let linker = linker.map(|linker| linker.program);
        let is_shared_std = |name: &str| name.starts_with("libstd-") && name.ends_with(".so");
        let has_shared_std = libraries
            .read_dir()
            .ok()?
            .flatten()
            .any(|file| is_shared_std(&file.file_name().to_string_lossy()));
        let shared_std =
            (has_shared_std && cfg!(target_os = "linux")).then(|| libraries.to_owned());
        Some(Installed {
            toolchain: Toolchain {
                program,
                version,
                reads,
            },
            linker,
            shared_std,
        })
    };
    let found = FOUND.get_or_init(|| {
        toolchain::candidates("KATA_RUSTC", &["rustc"])
            .into_iter()
            .find_map(find)
    });
    found.as_ref().ok_or_else(|| {
        toolchain::missing(format!(
            "no Rust compiler of 1.{OLDEST_VERSION} or later: install one from https://rustup.rs, or set KATA_RUSTC"
        ))
    })
}

impl Installed {
    pub fn rustc(&self) -> Command {
        let mut command = Command::new(&self.toolchain.program);
        command.args(["--color=never", "-Coverflow-checks=on", "-Ccodegen-units=1"]);
        command.env("PATH", env::var_os("PATH").unwrap_or_default());
        command.reads.clone_from(&self.toolchain.reads);
        command.forks = true;
        command.socket_pairs = true;
        if let Some(linker) = &self.linker {
            command.arg(prefixed("-Clinker=", linker));
        }
        command
    }

    pub fn runtime(&self, cache: &Cache, language: &dyn Language) -> Result<Item, Fault> {
        let mut key = Key::new("rust runtime");
        self.toolchain.fingerprint(&mut key);
        let mut command = self.rustc();
        command.args([
            "-Copt-level=3",
            "-Cembed-bitcode=no",
            "--crate-type=rlib",
            "--crate-name=kata",
        ]);
        command.args(["--edition=2024", "--out-dir=out", "lib.rs"]);
        // rustc makes a library in a temporary folder, and then moves it.
        command.moves_files = true;
        build_runtime(cache, &key, language, RUNTIME, command)
    }
}

pub fn prefixed(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}
