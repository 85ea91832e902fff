//! A folder to work in, a stopwatch, and the table's rows.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("the workspace")
}

pub struct Workbench(tempfile::TempDir);

impl Workbench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().expect("a folder"))
            .and_then(|()| fs::write(&path, content))
            .expect("a writable folder");
    }

    /// A shell here, with this build's `kata` on PATH and the repository in `$REPO`.
    pub fn shell(&self, script: &str) -> Command {
        let own = Path::new(env!("CARGO_BIN_EXE_kata"))
            .parent()
            .expect("a folder");
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", script])
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        shell
            .env(
                "PATH",
                format!("{}:{}", own.display(), env::var("PATH").unwrap_or_default()),
            )
            .env("REPO", repository());
        // Cargo's library path would slow the start of every program, the baselines' included.
        for name in [
            "KATA_ROOT",
            "KATA_CACHE",
            "KATA_UNCONFINED",
            "CARGO_TARGET_DIR",
            "LD_LIBRARY_PATH",
        ] {
            shell.env_remove(name);
        }
        // Node reads these certificates at each start. An entry inherits no variable, so only the baselines would pay.
        shell.env_remove("NODE_EXTRA_CA_CERTS");
        shell
    }

    /// What a script prints. It must succeed.
    pub fn output(&self, script: &str) -> String {
        let output = self.shell(script).output().expect("a shell");
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(output.status.success(), "{script}\n{out}\n{err}");
        out
    }

    pub fn seconds(&self, script: &str) -> f64 {
        let started = Instant::now();
        self.output(script);
        started.elapsed().as_secs_f64()
    }

    /// The median seconds of each script, over `rounds` in which they take turns, after one to warm up.
    pub fn medians<const N: usize>(&self, rounds: usize, scripts: [&str; N]) -> [f64; N] {
        let runs: Vec<[f64; N]> = (0..=rounds)
            .map(|_| scripts.map(|script| self.seconds(script)))
            .collect();
        std::array::from_fn(|index| median(runs[1..].iter().map(|round| round[index]).collect()))
    }

    /// Whether `check` succeeds. If not, the table says that `what` is left out.
    pub fn has(&self, what: &str, check: &str) -> bool {
        let found = self
            .shell(check)
            .output()
            .is_ok_and(|output| output.status.success());
        if !found {
            println!("| {what} | not installed | | | |");
        }
        found
    }
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..0.1 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

fn target(most: String, met: bool) -> String {
    format!("at most {most}: {}", if met { "met" } else { "**missed**" })
}

/// A row for `seconds`, which should be at most `most` times the baseline.
pub fn ratio(work: &str, seconds: f64, (name, baseline): (&str, f64), most: Option<f64>) {
    let ratio = seconds / baseline;
    let target = most.map_or(String::new(), |most| {
        target(most.to_string(), ratio <= most)
    });
    println!(
        "| {work} | {} | {name}, {} | {ratio:.3} | {target} |",
        time(seconds),
        time(baseline)
    );
}

/// A row for an amount that has a bound of its own.
pub fn bounded(work: &str, amount: f64, most: f64, shown: impl Fn(f64) -> String) {
    println!(
        "| {work} | {} | | | {} |",
        shown(amount),
        target(shown(most), amount <= most)
    );
}
