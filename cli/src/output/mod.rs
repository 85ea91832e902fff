//! All that `kata` prints goes through here, so that nobody's text can steer the terminal.

pub mod json;
pub mod junit;
mod nested;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstream::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use kata_judge::internals::judge::pool::{self, Task};
use kata_judge::internals::render::{Text, Tone};
use kata_judge::internals::report::EntryReport;
use kata_judge::internals::text::printable;

pub fn choose_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => ColorChoice::Never.write_global(),
    }
}

/// A reader that has gone, as in `kata list | head -1`, is no error.
fn unless_reader_left(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn write(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    unless_reader_left(stream.write_all(bytes).and_then(|()| stream.flush()))
}

pub fn text(text: &Text) -> io::Result<()> {
    write(anstream::stdout(), text.ansi().as_bytes())
}

/// A message for people, on standard output.
pub fn line(message: impl Display) -> io::Result<()> {
    raw(format!("{}\n", printable(&message.to_string())).as_bytes())
}

/// A format that does its own escaping, such as JSON.
pub fn raw(bytes: &[u8]) -> io::Result<()> {
    write(io::stdout(), bytes)
}

fn remark(tone: Tone, label: &str, message: impl Display) {
    let remark = format!(
        "{0}{label}{0:#}: {1}\n",
        tone.style().bold(),
        printable(&message.to_string())
    );
    // There is nowhere left to report that standard error failed.
    let _ = write(anstream::stderr(), remark.as_bytes());
}

pub fn error(message: impl Display) {
    remark(Tone::Bad, "error", message);
}

pub fn warning(message: impl Display) {
    remark(Tone::Warning, "warning", message);
}

/// Prints each once, since every kata of a season may bring the same one.
pub fn distinct_warnings<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    let mut told = std::collections::HashSet::new();
    warnings
        .into_iter()
        .filter(|warning| told.insert(*warning))
        .for_each(warning);
}

pub fn note(message: impl Display) {
    remark(Tone::Strong, "note", message);
}

/// A bar on standard error if that is a terminal. It clears itself when dropped.
pub fn progress(doing: &'static str, steps: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix:.bold} [{bar:30}] {pos}/{len} {elapsed} {msg}")
            .expect("a valid template");
    let bar = ProgressBar::new(steps as u64)
        .with_style(style.progress_chars("=> "))
        .with_prefix(doing);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// Grades on every core, under a progress bar.
pub fn grade_with_progress(tasks: &[Task]) -> Vec<EntryReport> {
    let bar = progress("grading", tasks.len());
    pool::grade_all(tasks, |_| bar.inc(1))
}
