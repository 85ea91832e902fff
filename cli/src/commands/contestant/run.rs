//! `kata run`.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::Context;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::EntryFile;
use kata_judge::internals::judge::{Judge, Options};
use kata_judge::internals::kata::{Expect, Kata, Problem};
use kata_judge::internals::locale::Locale;
use kata_judge::internals::root::Root;
use kata_judge::internals::verdict::{Fault, Verdict};
use kata_judge::internals::{file, name, text};

use super::named;
use crate::contest::offer::secret::SecretKatas;
use crate::exit::Status;
use crate::learner::{self, Learner};
use crate::trial::{describe, input, kept};
use crate::watch::saves::Saves;
use crate::{output, shelf, warm};

const MAX_INPUT: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Run {
    /// The kata; or a file, whose folder tells the kata
    #[arg(value_name = "KATA|FILE")]
    first: String,
    /// Your name, or a file [default: the name that `kata play` remembers]
    #[arg(value_name = "AUTHOR|FILE", allow_hyphen_values = true)]
    second: Option<String>,
    /// The arguments, such as '"AB", "ABBA"', or calls as `kata show` prints them [default: standard input]
    #[arg(value_name = "INPUT", allow_hyphen_values = true)]
    third: Option<String>,
    /// The answer that it should get [default: the reference's, if it is here]
    #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
    expect: Option<String>,
    /// Keep the input as a case of your own, which runs at each save and is never scored
    #[arg(long)]
    keep: bool,
    /// Run again at each save
    #[arg(long)]
    watch: bool,
}

/// What the arguments stand for.
struct Request {
    kata: String,
    /// An author, or a file.
    entry: String,
    input: Option<String>,
}

impl Run {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        shelf::refuse_uncopied(root, &self.first)?;
        let request = self.request(root)?;
        let kata = Kata::load_unfilled(root, &request.kata)?;
        named::entry(&kata, &request.entry)?;
        let text = match request.input.clone() {
            // A shell's argument has no last newline, which a strict validator wants.
            Some(text)
                if kata.interface.is_program() && !text.is_empty() && !text.ends_with('\n') =>
            {
                text + "\n"
            }
            Some(text) => text,
            None => standard_input(&kata)?,
        };
        if !self.watch {
            return self.try_out(kata, &request.entry, &text, self.keep);
        }

        warm::keep_compilers();
        let file = named::path(root, &request.entry);
        let saves = Saves::of(root, Some(&request.kata), file.as_deref(), false)?;
        // A mistyped input ends the command. What goes wrong later may be mended by the next save.
        self.try_out(kata, &request.entry, &text, self.keep)?;
        loop {
            output::note(saves.status());
            saves.wait()?;
            output::raw(b"\n")?;
            let again = || {
                self.try_out(
                    Kata::load_unfilled(root, &request.kata)?,
                    &request.entry,
                    &text,
                    false,
                )
            };
            if let Err(error) = again() {
                Status::report(&error);
            }
        }
    }

    fn request(&self, root: &Root) -> Result<Request, Diagnostic> {
        let (first, second, third) = (self.first.clone(), self.second.clone(), self.third.clone());
        for word in second.iter().chain(&third) {
            if word
                .strip_prefix("--")
                .is_some_and(|name| name.starts_with(char::is_alphabetic))
            {
                return Err(
                    Diagnostic::new(format!("`kata run` has no flag `{word}`")).help(
                        "see `kata run --help`; give an input that starts so on standard input",
                    ),
                );
            }
        }
        let (kata, entry, input) = match second {
            input
                if third.is_none() && named::is_file(&first) && !root.kata_dir(&first).is_dir() =>
            {
                (named::kata_of(root, &first)?, first, input)
            }
            Some(entry) if third.is_some() || names_entry(root, &first, &entry) => {
                (first, entry, third)
            }
            word => match (Learner::read(root)?, word) {
                (Some(learner), input) => (first, learner.author, input),
                (None, Some(entry)) => (first, entry, None),
                (None, None) => {
                    return Err(learner::no_name(&format!(
                        "kata run {first} YOUR_NAME INPUT"
                    )));
                }
            },
        };
        Ok(Request { kata, entry, input })
    }

    fn try_out(&self, kata: Kata, entry: &str, text: &str, keeps: bool) -> anyhow::Result<Status> {
        let judge = Judge::new(kata, Options::default());
        let root = &judge.kata.root;
        let entry = named::entry(&judge.kata, entry)?;
        let typed = input::read(&judge.kata, text, self.expect.as_deref())?;
        let mut problem = typed.clone();

        let bar = output::progress("running", 2);
        let objection = match problem.expect {
            Expect::Missing => judge.ask_reference(&mut problem),
            _ => Ok(None),
        };
        bar.inc(1);
        let trial = judge.try_out(&entry, &problem);
        drop(bar);

        match &objection {
            Ok(None) => {}
            // A statement tells of the dialogue, and not of what the interactor is given.
            Ok(Some(why)) if judge.kata.is_interactive => {
                output::warning(format!("this is no valid input for the interactor: {why}"))
            }
            Ok(Some(why)) => output::warning(format!("the statement rules this input out: {why}")),
            Err(fault) => output::warning(format!("there is no answer to compare with: {fault}")),
        }
        let trial = match trial {
            Err(Fault::Broken(_) | Fault::Tool { .. })
                if judge.kata.is_interactive && matches!(objection, Ok(Some(_))) =>
            {
                return Err(Diagnostic::new("the interactor cannot play this input")
                    .help(input::interactors_form(&judge.kata))
                    .into());
            }
            trial => trial?,
        };
        trial.warnings.iter().for_each(output::warning);
        output::text(&describe(
            &judge.kata,
            entry.language,
            &problem,
            &trial,
            Locale::English,
        ))?;
        let status = match trial.verdict {
            None => Status::Fine,
            Some(Verdict::NotJudged) => Status::Unable,
            Some(verdict) => Status::of(verdict),
        };
        if keeps && matches!(objection, Ok(Some(_))) {
            output::error("the input was not kept, since it is not valid");
            return Ok(Status::Invalid);
        }
        if keeps {
            // Kept answers lie under submissions/, which a contest may share.
            let is_secret = SecretKatas::read(root)?.called(&judge.kata.id).is_some();
            keep(
                &judge.kata,
                &entry.author,
                if is_secret { &typed } else { &problem },
            )?;
        }
        Ok(status)
    }
}

fn names_entry(root: &Root, kata: &str, word: &str) -> bool {
    // An input may have a slash or a dot too.
    if named::is_file(word) {
        return Path::new(word).exists() || EntryFile::at(root, Path::new(word)).is_ok();
    }
    name::is_id(&word.replace(' ', "_")) && named::files(root, kata, word).is_ok()
}

fn keep(kata: &Kata, author: &str, problem: &Problem) -> anyhow::Result<()> {
    kept::add(kata, author, problem)?;
    let path = kept::path(kata, author);
    output::line(format!("kept in {}", kata.root.shown(&path).display()))?;
    if problem.expect == Expect::Missing && !kata.is_interactive {
        output::note(
            "it expects no answer, so each save only shows yours; give one with --expect ANSWER",
        );
    }
    Ok(())
}

fn standard_input(kata: &Kata) -> anyhow::Result<String> {
    if io::stdin().is_terminal() {
        if !kata.interface.is_program() {
            // Either the function takes nothing, or the error names what is missing.
            return Ok(String::new());
        }
        let whose = if kata.is_interactive {
            "interactor's "
        } else {
            ""
        };
        output::note(format!(
            "type the {whose}input, and end it with Ctrl-{}",
            if cfg!(windows) { 'Z' } else { 'D' }
        ));
    }
    let mut bytes = Vec::new();
    io::stdin()
        .take(MAX_INPUT + 1)
        .read_to_end(&mut bytes)
        .context("cannot read standard input")?;
    if bytes.len() as u64 > MAX_INPUT {
        let error = Diagnostic::new(format!("the input is over {}", text::size(MAX_INPUT)));
        return Err(error.help("give a smaller one").into());
    }
    Ok(file::decode_source(bytes))
}
