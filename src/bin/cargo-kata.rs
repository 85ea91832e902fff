//! What `cargo kata` runs in a clone of this repository.
//!
//! It does a plain `start` itself, with the library that `cargo test` has built. For anything else it
//! has cargo build and run the whole `kata` command, which takes minutes the first time.

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::name;
use kata_judge::internals::recipes;
use kata_judge::internals::start::Stub;
use kata_judge::internals::text::printable;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let words: Option<Vec<&str>> = arguments.iter().map(|word| word.to_str()).collect();
    match words.as_deref().and_then(Start::parse) {
        Some(start) => start
            .run()
            .unwrap_or_else(|error| fail(&error.to_string(), 2)),
        None => hand_over(&arguments),
    }
}

/// The statuses are those of `kata`.
fn fail(message: &str, status: u8) -> ExitCode {
    eprintln!("error: {}", printable(message));
    ExitCode::from(status)
}

struct Start<'a> {
    kata: &'a str,
    author: String,
    language: Option<&'a str>,
}

impl<'a> Start<'a> {
    /// `None` for another command or flag, and for a name that has more to it than its id can hold.
    fn parse(words: &[&'a str]) -> Option<Self> {
        let mut words = words.strip_prefix(&["start"])?.iter().copied();
        let (mut plain, mut language) = (Vec::new(), None);
        while let Some(word) = words.next() {
            match word.strip_prefix("--lang=") {
                Some(name) => language = Some(name),
                None if word == "--lang" => language = Some(words.next()?),
                None if word.starts_with('-') => return None,
                None => plain.push(word),
            }
        }
        let [kata, typed] = plain[..] else {
            return None;
        };
        let is_plain = name::is_id(&typed.replace(' ', "_"))
            && typed.chars().count() <= name::MAX_AUTHOR_CHARS;
        let is_safe =
            |id: &String| !id.contains(name::is_invisible) && !name::is_device(&name::fold(id));
        Some(Self {
            kata,
            author: name::to_id(typed.trim()).filter(|id| is_plain && is_safe(id))?,
            language,
        })
    }

    fn run(self) -> Result<ExitCode, Diagnostic> {
        // A kata's values may nest deeper than the main thread's stack allows.
        kata_judge::internals::judge::pool::with_stack(|| {
            let stub = Stub::new(
                Kata::load(&recipes::open_contest(None)?, self.kata)?,
                &self.author,
                self.language,
                Locale::English,
            )?;
            if let Some(clash) = stub.clash()? {
                return Ok(fail(&clash.to_string(), 1));
            }
            match stub.write() {
                Ok(next) => println!("{}", printable(&next)),
                Err(error) => return Ok(fail(&error.to_string(), 3)),
            }
            stub.warning()
                .inspect(|warning| eprintln!("warning: {warning}"));
            Ok(ExitCode::SUCCESS)
        })
    }
}

fn hand_over(arguments: &[OsString]) -> ExitCode {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["run", "--package", "kata-cli", "--bin", "kata"]);
    let name = format!("kata{}", env::consts::EXE_SUFFIX);
    if env::current_exe().is_ok_and(|own| own.with_file_name(name).exists()) {
        cargo.arg("--quiet");
    } else {
        eprintln!("note: this needs the whole `kata` command, which is built once");
    }
    cargo.arg("--").args(arguments);
    // In this process's place, so that signals reach the command.
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(&mut cargo);
    #[cfg(not(unix))]
    let error = match cargo.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(3)),
        Err(error) => error,
    };
    fail(&format!("cannot run cargo: {error}"), 3)
}
