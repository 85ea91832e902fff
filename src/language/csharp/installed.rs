//! The .NET SDK. Its compiler is run directly, so an entry never meets MSBuild, NuGet or the `dotnet` command line.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use crate::cache::Cache;
use crate::language::toolchain::{self, Toolchain};
use crate::process::Command;
use crate::verdict::Fault;

const OLDEST_VERSION: u32 = 8;

#[rustfmt::skip]
const SETTINGS: &[(&str, &str)] = &[
    // No debugger's socket, and no code in shared memory, which confinement refuses.
    ("DOTNET_EnableDiagnostics", "0"), ("DOTNET_EnableWriteXorExecute", "0"),
    // Neither the machine's locale nor its ICU changes how text is formatted or compared.
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"), ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
    ("TZ", "UTC"),
    // All threads' time counts, so there are few, and as many on every machine.
    ("DOTNET_gcServer", "0"), ("DOTNET_gcConcurrent", "0"), ("DOTNET_TieredPGO", "0"), ("DOTNET_PROCESSOR_COUNT", "2"),
];

pub struct Sdk {
    pub toolchain: Toolchain,
    /// The folder of `csc.dll`.
    roslyn: PathBuf,
    /// The standard library's reference assemblies, and its source generators.
    pack: PathBuf,
    references: Vec<PathBuf>,
}

pub fn sdk(cache: &Cache) -> Result<&'static Sdk, Fault> {
    static FOUND: OnceLock<Option<Sdk>> = OnceLock::new();
    let search = || {
        toolchain::candidates("KATA_DOTNET", &["dotnet"])
            .iter()
            .find_map(|dotnet| newest(cache, dotnet))
    };
    FOUND.get_or_init(search).as_ref().ok_or_else(|| {
        toolchain::missing(format!(
            "no .NET SDK {OLDEST_VERSION} or later: install it from https://dot.net, or set KATA_DOTNET"
        ))
    })
}

/// The list has a line such as `8.0.100 [/usr/lib/dotnet/sdk]` for each SDK, oldest first.
fn newest(cache: &Cache, dotnet: &Path) -> Option<Sdk> {
    toolchain::ask(cache, dotnet, &["--list-sdks"])?
        .lines()
        .rev()
        .find_map(|line| {
            let (version, folder) = line.trim().strip_suffix(']')?.split_once(" [")?;
            let major = version
                .split('.')
                .next()?
                .parse()
                .ok()
                .filter(|&major: &u32| major >= OLDEST_VERSION)?;
            let (root, roslyn) = (
                Path::new(folder).parent()?,
                Path::new(folder).join(version).join("Roslyn/bincore"),
            );
            let library = format!("ref/net{major}.0");
            let pack = listing(&root.join("packs/Microsoft.NETCore.App.Ref"))
                .into_iter()
                .rfind(|pack| pack.join(&library).is_dir())?;
            let mut references = listing(&pack.join(library));
            references.retain(|file| file.extension().is_some_and(|extension| extension == "dll"));
            let program = root
                .join("dotnet")
                .with_extension(env::consts::EXE_EXTENSION);
            // conda keeps the C++ library that .NET needs in the folder above.
            let beside = ["libstdc++.so.6", "libgcc_s.so.1"].map(|name| root.with_file_name(name));
            let reads = [
                root.join("host"),
                root.join("shared"),
                roslyn.clone(),
                pack.clone(),
            ]
            .into_iter()
            .chain(beside);
            let reads = reads.filter(|path| path.exists()).collect();
            let toolchain = Toolchain {
                program,
                version: format!(".NET SDK {version}"),
                reads,
            };
            roslyn.join("csc.dll").is_file().then_some(Sdk {
                toolchain,
                roslyn,
                pack,
                references,
            })
        })
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|item| item.path())
        .collect();
    paths.sort();
    paths
}

impl Sdk {
    /// Runs an assembly on the version of .NET that the compiler runs on.
    pub fn run(&self, assembly: &Path) -> Command {
        let mut command = Command::new(&self.toolchain.program);
        command
            .args(["exec", "--runtimeconfig"])
            .arg(self.roslyn.join("csc.runtimeconfig.json"))
            .arg(assembly);
        command.env.extend(
            SETTINGS
                .iter()
                .map(|(name, value)| (name.into(), value.into())),
        );
        Command {
            reads: self.toolchain.reads.clone(),
            ..command
        }
    }

    /// It reads [`Self::references`] from the file `references.rsp`.
    pub fn compiler(&self, output: &str) -> Command {
        let mut command = self.run(&self.roslyn.join("csc.dll"));
        command.args([
            "-nologo",
            "-noconfig",
            "-utf8output",
            "-codepage:65001",
            "@references.rsp",
        ]);
        command.arg(format!("-out:{output}"));
        command
    }

    /// They are too many for a command line on Windows.
    pub fn references(&self) -> String {
        self.references
            .iter()
            .map(|file| format!("-r:\"{}\"\n", file.display()))
            .collect()
    }

    /// The flag that implements `[GeneratedRegex]`.
    pub fn regex_generator(&self) -> String {
        let generator = self
            .pack
            .join("analyzers/dotnet/cs/System.Text.RegularExpressions.Generator.dll");
        format!("-analyzer:\"{}\"", generator.display())
    }
}
