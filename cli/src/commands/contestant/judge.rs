//! `kata judge`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::{self, Entry};
use kata_judge::internals::judge::pool::{self, Task};
use kata_judge::internals::judge::{Judge, Options, Plan};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::render::summary;
use kata_judge::internals::report::{CaseReport, EntryReport};
use kata_judge::internals::root::Root;
use kata_judge::internals::verdict::Verdict;

use super::named;
use super::watching::LatestResults;
use crate::contest::ranking::counted;
use crate::exit::Status;
use crate::learner::Learner;
use crate::output::{self, json, junit};
use crate::trial::kept;
use crate::watch::saves::Saves;
use crate::{shelf, warm};

#[derive(clap::Args)]
pub struct JudgeEntries {
    /// Only this kata; or a file, whose folder tells the kata
    #[arg(value_name = "KATA|FILE")]
    pub kata: Option<String>,
    /// Only this author's entry, or this file
    #[arg(value_name = "AUTHOR|FILE")]
    pub entry: Option<String>,
    /// Print JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
    /// Which failed cases come with their input and answers in the JSON
    #[arg(long, value_name = "WHICH", default_value = "all", requires = "json")]
    pub data: json::Data,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// The seed of the generated cases [default: KATA_SEED, else 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Show the data of hidden cases
    #[arg(long)]
    pub reveal: bool,
    /// Grade again at each save, and show the first failing case
    #[arg(long)]
    pub watch: bool,
    /// Look for saves five times a second, where the system does not report them
    #[arg(long, requires = "watch")]
    pub poll: bool,
}

/// What the arguments name, read from the folder as it is now.
#[derive(Default)]
pub struct Selection {
    pub tasks: Vec<Task>,
    /// Katas that do not load, and files that cannot be graded.
    pub problems: Vec<(Status, Diagnostic)>,
}

impl JudgeEntries {
    pub fn run(mut self, root: &Root) -> anyhow::Result<Status> {
        let is_file = |first: &mut String| named::is_file(first) && !root.kata_dir(first).is_dir();
        if self.entry.is_none()
            && let Some(file) = self.kata.take_if(is_file)
        {
            (self.kata, self.entry) = (Some(named::kata_of(root, &file)?), Some(file));
        }
        if let Some(kata) = &self.kata {
            shelf::refuse_uncopied(root, kata)?;
        }
        let options = Options::resolve(self.seed, self.reveal)?;
        if self.watch {
            self.keep_grading(root, options)
        } else {
            self.grade(root, self.select(root, options)?, options)
        }
    }

    fn keep_grading(&self, root: &Root, options: Options) -> anyhow::Result<Status> {
        // A mistyped name ends the command. What goes wrong later may be mended by the next save.
        if let Some(id) = self.kata.as_ref().filter(|id| !root.kata_dir(id).is_dir()) {
            Kata::load(root, id)?;
        }
        self.select(root, options)?;
        let file = self
            .entry
            .as_deref()
            .and_then(|entry| named::path(root, entry));
        let saves = Saves::of(root, self.kata.as_deref(), file.as_deref(), self.poll)?;
        let (mut board, mut saved) = (LatestResults::default(), HashSet::new());
        loop {
            let selection = self
                .select(root, options)
                .unwrap_or_else(|error| Selection {
                    tasks: Vec::new(),
                    problems: vec![(Status::Invalid, error)],
                });
            for task in &selection.tasks {
                warm::prepare(Cache::at(root.cache_dir()), task.entry.language);
            }
            if self.json || self.junit.is_some() {
                self.grade(root, selection, options)?;
                output::note(saves.status());
            } else {
                let problems: Vec<Diagnostic> = selection
                    .problems
                    .into_iter()
                    .map(|(_, error)| error)
                    .collect();
                board.update(root, selection.tasks, &saved);
                note_solved(root, &board.reports());
                board.show(&problems, &saves.status())?;
            }
            saved = saves.wait()?;
        }
    }

    fn grade(
        &self,
        root: &Root,
        Selection { tasks, problems }: Selection,
        options: Options,
    ) -> anyhow::Result<Status> {
        let reports = output::grade_with_progress(&tasks);
        let listed: Vec<&EntryReport> = reports.iter().collect();
        let graded = pool::with_katas(&tasks, &reports);
        note_solved(root, &listed);
        let errors: Vec<String> = problems
            .iter()
            .map(|(_, error)| error.to_string())
            .collect();
        if self.json {
            json::print_run(&graded, options.seed, errors.clone(), self.data)?;
        } else {
            let mut text = summary::failures(&graded, &|report, case| self.again(report, case));
            for task in &tasks {
                text.append(0, kept::run(&task.judge, &task.entry, Locale::English));
            }
            text.append(0, summary::scoreboard(&graded));
            output::text(&text)?;
        }
        errors.iter().for_each(output::error);
        for task in &tasks {
            match counted::note(&task.judge, &task.entry) {
                Ok(doubt) => doubt.iter().for_each(output::note),
                Err(error) => {
                    output::warning(format!("cannot tell which version counts: {error:#}"))
                }
            }
        }
        summary::confinement_warning(&listed).inspect(|warning| output::warning(warning));
        if reports.is_empty() && errors.is_empty() {
            output::note("there are no entries yet; start one with `kata start KATA AUTHOR`");
        }
        if let Some(path) = &self.junit {
            junit::write(path, &junit::xml(&graded, &errors)?)?;
        }
        let cases = reports
            .iter()
            .flat_map(|report| report.cases.iter().chain(&report.own_tests));
        Ok(cases
            .map(|case| Status::of(case.verdict))
            .chain(problems.iter().map(|(status, _)| *status))
            .max()
            .unwrap_or(Status::Fine))
    }

    fn again(&self, report: &EntryReport, case: &CaseReport) -> String {
        let entry = match self.entry.as_ref().filter(|entry| named::is_file(entry)) {
            Some(file) => format!("'{}'", file.replace('\'', "'\\''")),
            None => report.author.to_string(),
        };
        let mut command = format!(
            "kata judge {} {entry}{}",
            report.kata,
            summary::seed_flag(case)
        );
        if self.reveal {
            command += " --reveal";
        }
        command
    }

    pub fn select(&self, root: &Root, options: Options) -> Result<Selection, Diagnostic> {
        let mut selection = Selection::default();
        let ids = self
            .kata
            .clone()
            .map_or_else(|| root.kata_ids(), |id| Ok(vec![id]))?;
        for id in &ids {
            let judge = match Kata::load(root, id) {
                Ok(kata) => Arc::new(Judge::new(kata, options)),
                Err(error) => {
                    selection.problems.push((Status::Invalid, error));
                    continue;
                }
            };
            let (files, ungradable) = match &self.entry {
                Some(argument) => named::files(root, id, argument)?,
                None => entry::find(root, id),
            };
            for entry in files
                .iter()
                .map(|file| file.read(root, &judge.kata.interface))
                .chain(ungradable.into_iter().map(|file| Err(file.error)))
            {
                selection.add(&judge, entry);
            }
        }
        if self.kata.is_none() {
            selection.problems.extend(
                entry::outside_katas(root, &ids)
                    .into_iter()
                    .map(|(file, _)| (Status::Failed, file.error)),
            );
        }
        Ok(selection)
    }
}

/// Keeps the marks of `kata list` true for someone who plays here. Grading goes on without them.
fn note_solved(root: &Root, reports: &[&EntryReport]) {
    let note = || -> anyhow::Result<()> {
        let Some(mut learner) = Learner::read(root)? else {
            return Ok(());
        };
        for report in reports {
            let own = learner.entry(root, &report.kata);
            if own.is_some_and(|file| report.path.starts_with(root.shown(&file.path))) {
                learner.note(root, &report.kata, report.verdict() == Verdict::Accepted)?;
            }
        }
        Ok(())
    };
    if let Err(error) = note() {
        output::warning(error);
    }
}

impl Selection {
    fn add(&mut self, judge: &Arc<Judge>, entry: Result<Entry, Diagnostic>) {
        match entry {
            Ok(entry) if judge.kata.cases.is_empty() => {
                let error = Diagnostic::new(
                    "only the organizer can grade this kata, since its cases or its validator are secret",
                );
                let help = format!(
                    "send it in, or try an input of your own: kata run {} {}",
                    judge.kata.id, entry.author
                );
                self.problems
                    .push((Status::Unable, error.in_file(&entry.path).help(help)));
            }
            Ok(entry) => self.tasks.push(Task {
                judge: judge.clone(),
                entry,
                plan: Plan::everything(&judge.kata),
            }),
            Err(error) => self.problems.push((Status::Failed, error)),
        }
    }
}
