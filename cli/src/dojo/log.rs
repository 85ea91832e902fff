//! The log on disk: a line of JSON for each event, only ever appended.

use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::{file, text};

use super::evening::Evening;
use super::event::{Event, FORMAT, Record};

const MAX_BYTES: u64 = 256 << 20;

/// The evening that a log tells of, unless it is empty. The dojo may be running.
pub fn read(path: &Path, shown: &Path) -> Result<Option<Evening>, Diagnostic> {
    let (mut evening, _) = replay(&file::read_bounded(path, shown, MAX_BYTES)?, shown)?;
    if let Some(evening) = &mut evening {
        evening.keep_typing();
    }
    Ok(evening)
}

/// The evening, and how many of the bytes are whole lines. A crash can leave half of a last one.
fn replay(bytes: &[u8], shown: &Path) -> Result<(Option<Evening>, usize), Diagnostic> {
    let (mut evening, mut whole) = (None::<Evening>, 0);
    for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        let json = line
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(line)
            .trim_ascii();
        let refuse = |message: String, help| {
            Diagnostic::new(message)
                .at(Place::line(shown, number))
                .help(help)
        };
        // Comes first, since a newer format may have other fields.
        if evening.is_none()
            && let Some(newer) = format_of(json).filter(|format| *format > u64::from(FORMAT))
        {
            let message =
                format!("this log has format {newer}, and this judge reads up to format {FORMAT}");
            return Err(refuse(message, "upgrade to a newer kata-judge"));
        }
        match (serde_json::from_slice::<Record>(json), &mut evening) {
            (Ok(record), Some(evening)) => evening.apply(&record),
            (
                Ok(Record {
                    at,
                    event: Event::Started(setup),
                    ..
                }),
                None,
            ) if !setup.people.is_empty() => {
                evening = Some(Evening::new(setup, at));
            }
            (Ok(_), None) => {
                let message =
                    "this log does not begin with a `started` event that has people".to_owned();
                return Err(refuse(
                    message,
                    "restore its first line, or move the dojo's folder away",
                ));
            }
            (Err(_), _) if json.is_empty() => {}
            (Err(_), _) if !line.ends_with(b"\n") => break,
            (Err(error), _) => {
                let reason = error.to_string();
                let reason = text::clip(reason.split(" at line ").next().unwrap_or(&reason), 200);
                return Err(refuse(
                    format!("this line of the log is damaged: {reason}"),
                    "mend the line, or delete it",
                ));
            }
        }
        whole += line.len();
    }
    Ok((evening, whole))
}

fn format_of(json: &[u8]) -> Option<u64> {
    serde_json::from_slice::<serde_json::Value>(json).ok()?["format"].as_u64()
}

/// A log that this process alone may write.
pub struct Log {
    file: File,
    shown: PathBuf,
    unsynced: bool,
}

impl Log {
    /// Opens or makes the log, with the evening so far.
    pub fn open(path: &Path, shown: &Path) -> anyhow::Result<(Self, Option<Evening>)> {
        let unwritable = || format!("cannot write {}", shown.display());
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .with_context(unwritable)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let error =
                    Diagnostic::new("this dojo is already on another screen").in_file(shown);
                return Err(error.help("go on there, or quit that one first").into());
            }
            Err(TryLockError::Error(error)) => return Err(error).with_context(unwritable),
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)
            .map_err(|error| Diagnostic::unreadable(shown, &error))?;
        let (evening, whole) = replay(&bytes, shown)?;
        let ending: &[u8] = if whole == 0 || bytes[whole - 1] == b'\n' {
            b""
        } else {
            b"\n"
        };
        file.set_len(whole as u64)
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .and_then(|_| file.write_all(ending))
            .with_context(unwritable)?;
        Ok((
            Self {
                file,
                shown: shown.to_owned(),
                unsynced: false,
            },
            evening,
        ))
    }

    /// Once this returns, the record survives a crash of this process.
    pub fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        self.unsynced = true;
        self.file
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot write {}", self.shown.display()))
    }

    /// Makes the records survive a power cut too. It is separate, so that the light need not wait for the disk.
    pub fn sync(&mut self) -> anyhow::Result<()> {
        if std::mem::take(&mut self.unsynced) {
            self.file
                .sync_data()
                .with_context(|| format!("cannot write {}", self.shown.display()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_cut_at_any_byte_gives_its_whole_lines() {
        let log = include_bytes!("../../tests/data/dojo/format-1.jsonl");
        for end in (0..=log.len())
            .filter(|end| end % 7 == 0 || log[*end - 1] == b'\n' || log[*end - 1] == b'}')
        {
            let (evening, whole) = replay(&log[..end], Path::new("log")).unwrap();
            let line_end = |at: usize| at == 0 || log[at - 1] == b'\n' || log[at] == b'\n';
            assert_eq!(whole, (0..=end).rfind(|&at| line_end(at)).unwrap());
            assert_eq!(evening.is_some(), whole > 0);
        }
    }
}
