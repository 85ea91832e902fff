//! Tries each language's toolchain on a program that is known to be right.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc;

use kata_judge::internals::build;
use kata_judge::internals::cache::Cache;
use kata_judge::internals::judge::{self, pool};
use kata_judge::internals::language::{self, Language};
use kata_judge::internals::render::{Line, Text, Tone};

use crate::output;

#[derive(Default)]
pub struct Trial {
    text: Text,
    /// The folders that the toolchain may read.
    pub reads: Vec<PathBuf>,
    /// A toolchain that is missing is not broken.
    pub is_broken: bool,
}

/// Tries them side by side, and prints each as soon as those before it are printed.
pub fn try_all(cache: &Cache, contest_cache: &Cache) -> io::Result<Vec<Trial>> {
    let languages: Vec<_> = language::all().collect();
    let (sender, receiver) = mpsc::channel();
    let print_in_order = || {
        let (mut printed, mut waiting) = (Vec::new(), HashMap::<usize, Trial>::new());
        for (index, trial) in receiver {
            waiting.insert(index, trial);
            while let Some(next) = waiting.remove(&printed.len()) {
                output::text(&next.text)?;
                printed.push(next);
            }
        }
        Ok(printed)
    };
    let try_each = move || {
        pool::each(&languages, pool::cores(), |index, language| {
            // Nobody listens once the output is closed.
            let _ = sender.send((index, try_one(*language, cache, contest_cache)));
        });
    };
    pool::both(print_in_order, try_each).0
}

fn try_one(language: &'static dyn Language, cache: &Cache, contest_cache: &Cache) -> Trial {
    let name = Line::plain(format!("  {}", language.id())).padded(14);
    let mut trial = Trial::default();
    let toolchain = match language.toolchain(cache) {
        Ok(toolchain) => toolchain,
        Err(fault) => {
            let missing = name.with(Tone::Warning, "missing");
            trial
                .text
                .push(missing.with(Tone::Plain, format!(": {fault}")));
            return trial;
        }
    };
    trial.reads.clone_from(&toolchain.reads);
    let found = name.with(Tone::Good, &toolchain.version);
    let program = format!("  {}", toolchain.program.display());
    trial.text.push(found.with(Tone::Faint, program));
    let built = build::health_check(contest_cache, language);
    if let Err(fault) = built.and_then(|()| judge::start_check(contest_cache, language)) {
        trial.is_broken = true;
        complain(&mut trial.text, &fault.to_string());
    }
    trial
}

pub fn complain(text: &mut Text, message: &str) {
    text.lines.extend(
        message
            .lines()
            .map(|line| Line::new(Tone::Bad, format!("    {line}"))),
    );
}
