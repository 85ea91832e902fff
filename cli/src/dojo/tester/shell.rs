//! The host's command, run by the system's shell. Dropping it ends all that it started.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

pub struct Shell {
    child: Child,
    /// Leads the command's process group, and kills it when its own input closes. That happens also
    /// if the dojo is killed, so an endless loop does not outlive the evening.
    #[cfg(unix)]
    watchdog: Child,
}

fn prepare<'a>(
    shell: &'a mut Command,
    folder: &Path,
    output: &File,
) -> io::Result<&'a mut Command> {
    // Python trusts its cached bytecode if a file's size and whole second are the same, as after a quick fix.
    shell
        .current_dir(folder)
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .env("NO_COLOR", "1");
    // Tools that fill their lines would otherwise take 80 columns, and wrap inside the screen's margins.
    shell.env("COLUMNS", "78");
    Ok(shell
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?))
}

impl Shell {
    /// Whether the shell says that it found no such program, or could not start it.
    pub fn could_not_start(status: ExitStatus) -> bool {
        matches!(status.code(), Some(126 | 127 | 9009))
    }

    /// `None` while it runs.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// Both of the command's streams go to `output`.
    #[cfg(unix)]
    pub fn start(line: &str, folder: &Path, output: &File) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let shell = |line| {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", line]);
            shell
        };
        let watchdog = shell("read _; kill -s KILL 0")
            .process_group(0)
            .stdin(Stdio::piped())
            .spawn()?;
        let child = prepare(&mut shell(line), folder, output)?
            .process_group(watchdog.id() as i32)
            .spawn()?;
        Ok(Self { child, watchdog })
    }

    /// Both of the command's streams go to `output`.
    #[cfg(windows)]
    pub fn start(line: &str, folder: &Path, output: &File) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;

        // With /S, cmd takes off the outer quotes and leaves the rest as it was typed.
        let mut shell = Command::new("cmd");
        shell.raw_arg(format!("/D /S /C \"{line}\""));
        Ok(Self {
            child: prepare(&mut shell, folder, output)?.spawn()?,
        })
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        // `wait` closes the watchdog's input first.
        #[cfg(unix)]
        let _ = self.watchdog.wait();
        #[cfg(windows)]
        if matches!(self.status(), Ok(None)) {
            let _ = Command::new("taskkill")
                .args(["/T", "/F", "/PID", &self.child.id().to_string()])
                .output();
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
