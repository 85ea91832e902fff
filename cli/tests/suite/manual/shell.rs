//! One bash that stays up for a page, in an empty folder, with `kata` on its `PATH` and no terminal.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

use crate::fixture::{Contest, KATA, wait_for};

/// A command that installs packages belongs in an `sh` block. One that strays must fail, and not change the machine.
const NO_INSTALLS: [(&str, &str); 5] = [
    ("PIP_REQUIRE_VIRTUALENV", "true"),
    ("PIP_NO_INDEX", "true"),
    ("UV_OFFLINE", "true"),
    ("npm_config_offline", "true"),
    ("CARGO_NET_OFFLINE", "true"),
];

pub struct Shell {
    bash: Child,
    /// Holds the reader's folder, and the last command with its output and its status.
    scratch: TempDir,
}

pub struct Outcome {
    pub status: i32,
    /// Both streams.
    pub output: String,
}

impl Shell {
    pub fn start() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        // Two levels down, since a page may write beside its folder.
        let folder = scratch.path().join("home/reader");
        fs::create_dir_all(&folder).unwrap();
        let mut bash = Command::new("bash");
        for (name, value) in Contest::empty().command(&[]).get_envs() {
            match value {
                Some(value) => bash.env(name, value),
                None => bash.env_remove(name),
            };
        }
        let kata_folder = Path::new(KATA).parent().unwrap().display();
        let bash = bash
            .current_dir(folder)
            .env(
                "PATH",
                format!("{kata_folder}:{}", env::var("PATH").unwrap()),
            )
            .env("SCRATCH", scratch.path())
            .envs(NO_INSTALLS)
            .env("TZ", "UTC")
            .env("CARGO_TERM_COLOR", "never")
            .env_remove("CARGO_TARGET_DIR")
            .stdin(Stdio::piped())
            .process_group(0)
            .spawn()
            .unwrap();
        Self { bash, scratch }
    }

    /// `place` names the command if it hangs.
    pub fn run(&mut self, place: &str, command: &str) -> Outcome {
        // From a file, so that a command with an open quote fails alone.
        const RUN: &str = r#". "$SCRATCH/command" </dev/null >"$SCRATCH/output" 2>&1; echo $? >"$SCRATCH/status""#;
        let file = |name| self.scratch.path().join(name);
        fs::write(file("command"), command).unwrap();
        fs::write(file("status"), "").unwrap();
        writeln!(self.bash.stdin.as_mut().unwrap(), "{RUN}").unwrap();
        let status = wait_for(place, || {
            assert!(
                self.bash.try_wait().unwrap().is_none(),
                "{place} ended the shell"
            );
            let status = fs::read_to_string(file("status")).unwrap();
            status.strip_suffix('\n')?.parse().ok()
        });
        let output = String::from_utf8_lossy(&fs::read(file("output")).unwrap()).into_owned();
        Outcome { status, output }
    }

    /// `path` starts from the shell's present folder.
    pub fn write(&mut self, path: &str, text: &str) {
        let folder = self.run("pwd", "pwd").output;
        let file = Path::new(folder.trim_end()).join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
}

impl Drop for Shell {
    /// Ends its whole group, with any command that hangs.
    fn drop(&mut self) {
        let kill = format!("kill -KILL -- -{}", self.bash.id());
        let _ = Command::new("bash").args(["-c", &kill]).output();
        let _ = self.bash.wait();
    }
}
