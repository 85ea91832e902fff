//! The part of the build script that fetches Ace, the pages' editor, as `package-lock.json` pins it.
//!
//! It downloads with `curl`, which Windows, macOS and rustup's installer have already. Rust's TLS
//! libraries would bring dozens of crates and need a C compiler.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::GzDecoder;
use sha2::{Digest, Sha512};

const LOCK: &str = "assets/editor/package-lock.json";
const REGISTRY_VARIABLES: [&str; 2] = ["npm_config_registry", "NPM_CONFIG_REGISTRY"];
/// Those that `editor.js` names.
const MODES: [&str; 15] = [
    "c_cpp",
    "csharp",
    "golang",
    "groovy",
    "haskell",
    "java",
    "javascript",
    "kotlin",
    "lua",
    "pascal",
    "php",
    "python",
    "ruby",
    "rust",
    "typescript",
];

/// Rust code for a slice of Ace's files, each with its name. Without Ace it is empty, or a
/// `complete` build fails.
pub fn files(out: &Path) -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={LOCK}");
    for name in REGISTRY_VARIABLES {
        println!("cargo::rerun-if-env-changed={name}");
    }
    let lock: serde_json::Value = serde_json::from_str(&fs::read_to_string(LOCK)?)?;
    let pinned = &lock["packages"]["node_modules/ace-builds"];
    let (Some(version), Some(integrity)) =
        (pinned["version"].as_str(), pinned["integrity"].as_str())
    else {
        return Err(format!(
            "{LOCK} does not pin ace-builds: run `npm install --package-lock-only` beside it"
        )
        .into());
    };

    // The script runs again whenever a kata of the shelf changes, so what it fetched is kept.
    let wanted = Sha512::digest(format!("{integrity}{MODES:?}"));
    let dir = out.join(format!(
        "ace-{:02x}{:02x}{:02x}{:02x}",
        wanted[0], wanted[1], wanted[2], wanted[3]
    ));
    if !dir.is_dir() {
        match download(version, integrity) {
            Ok(archive) => unpack(&archive, &dir)?,
            Err(why) if cfg!(feature = "complete") => {
                return Err(format!("the pages' editor could not be fetched: {why}").into());
            }
            Err(why) => {
                println!(
                    "cargo::warning=pages will have a plain text box, since their editor could not be fetched: {why}. \
                     To try again, run `cargo clean --package kata-cli` and build"
                );
                return Ok("&[]".to_owned());
            }
        }
    }
    let mut code = "&[".to_owned();
    for file in walkdir::WalkDir::new(&dir).min_depth(1).sort_by_file_name() {
        let file = file?;
        writeln!(
            code,
            "({:?}, include_bytes!({:?})),",
            file.file_name(),
            file.path()
        )?;
    }
    Ok(code + "]")
}

/// The one that npm would use outside a project.
fn registry() -> String {
    for name in REGISTRY_VARIABLES {
        if let Ok(address) = env::var(name) {
            return address;
        }
    }
    let npmrc = env::home_dir().unwrap_or_default().join(".npmrc");
    for line in fs::read_to_string(npmrc).unwrap_or_default().lines().rev() {
        if let Some((name, address)) = line.split_once('=')
            && name.trim() == "registry"
        {
            return address.trim().trim_matches('"').to_owned();
        }
    }
    "https://registry.npmjs.org".to_owned()
}

fn download(version: &str, integrity: &str) -> Result<Vec<u8>, String> {
    let url = format!(
        "{}/ace-builds/-/ace-builds-{version}.tgz",
        registry().trim_end_matches('/')
    );
    let curl = Command::new("curl")
        .args(["--fail", "--silent", "--show-error", "--location"])
        .args([
            "--connect-timeout",
            "10",
            "--max-time",
            "300",
            "--url",
            &url,
        ])
        .output()
        .map_err(|error| format!("cannot run curl: {error}"))?;
    if !curl.status.success() {
        let said = String::from_utf8_lossy(&curl.stderr);
        return Err(said.lines().next().unwrap_or("curl failed").to_owned());
    }
    if format!(
        "sha512-{}",
        BASE64_STANDARD.encode(Sha512::digest(&curl.stdout))
    ) != integrity
    {
        return Err(format!(
            "what the registry sent does not have the hash in {LOCK}"
        ));
    }
    Ok(curl.stdout)
}

/// `dir` appears only when it is whole.
fn unpack(archive: &[u8], dir: &Path) -> Result<(), Box<dyn Error>> {
    let partial = dir.with_extension("partial");
    fs::create_dir_all(&partial)?;
    for entry in tar::Archive::new(GzDecoder::new(archive)).entries()? {
        let mut entry = entry?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        if let Some((folder, name)) = path.rsplit_once('/')
            && is_served(folder, name)
        {
            entry.unpack(partial.join(name))?;
        }
    }
    Ok(fs::rename(partial, dir)?)
}

fn is_served(folder: &str, name: &str) -> bool {
    match folder {
        "package" => name == "LICENSE",
        "package/css" => name == "ace.css" || name.starts_with("main-"),
        "package/src-min-noconflict" => {
            ["ace.js", "ext-searchbox.js"].contains(&name)
                || MODES.iter().any(|mode| name == format!("mode-{mode}.js"))
        }
        _ => false,
    }
}
