//! Kills the judge's process groups when the judge ends, however it ends.
//!
//! Ctrl-C reaches only the judge's own group, and a judge that is killed can clean up nothing. So one shell is
//! sent the list of live groups at each change, and kills those of the last list when its input ends.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use libc::pid_t;

const SCRIPT: &str = r#"while read -r line; do groups=$line; done; kill -s KILL -- $groups"#;

struct Watchdog {
    shell: Option<Child>,
    groups: Vec<pid_t>,
}

static WATCHDOG: Mutex<Watchdog> = Mutex::new(Watchdog {
    shell: None,
    groups: Vec::new(),
});

impl Watchdog {
    fn send_list(&mut self) {
        // To `kill`, a negative number is a group.
        let list: String = self
            .groups
            .iter()
            .map(|group| format!("-{group} "))
            .collect();
        let input = self.shell.as_mut().and_then(|shell| shell.stdin.as_mut());
        if input.is_some_and(|input| input.write_all(format!("{list}\n").as_bytes()).is_err()) {
            // Someone has killed it. The next process to start brings a new one.
            let _ = self.shell.take().map(|mut shell| shell.wait());
        }
    }
}

pub fn watch(group: pid_t) -> io::Result<()> {
    let mut watchdog = WATCHDOG.lock().unwrap_or_else(PoisonError::into_inner);
    if watchdog.shell.is_none() {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).env_clear().current_dir("/");
        shell
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        watchdog.shell = Some(super::spawn_in_own_group(&mut shell)?);
    }
    watchdog.groups.push(group);
    watchdog.send_list();
    Ok(())
}

pub fn forget(group: pid_t) {
    let mut watchdog = WATCHDOG.lock().unwrap_or_else(PoisonError::into_inner);
    watchdog.groups.retain(|&other| other != group);
    watchdog.send_list();
}
