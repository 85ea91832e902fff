//! One kata, with the learner's entry for it.

use std::path::PathBuf;
use std::sync::Arc;

use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::{Entry, EntryFile};
use kata_judge::internals::judge::{Judge, Options, Plan, Test, pool};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::root::Root;
use kata_judge::internals::start::Stub;
use kata_judge::internals::whole;

use super::course::Course;
use crate::learner::Learner;
use crate::task::Task;
use crate::watch::Attempt;
use crate::{new_kata, shelf, tools, warm};

pub struct Lesson {
    pub kata: Kata,
    pub task: Task,
    /// The entry's file.
    pub path: PathBuf,
    /// Whether the entry is still its stub.
    pub is_untouched: bool,
    /// What was written for it, and what is unusual about it.
    pub notes: Vec<String>,
}

impl Lesson {
    /// Takes the kata from the shelf and writes the stub, where they are missing.
    pub fn open(
        course: &Course,
        place: usize,
        learner: &Learner,
        locale: Locale,
    ) -> anyhow::Result<Self> {
        let (root, id) = (&course.root, &course.katas[place]);
        let mut notes = Vec::new();
        if let Some(shelved) = shelf::find(id).filter(|_| !root.kata_dir(id).exists()) {
            new_kata::write(root, id, shelved.files)?;
            notes.push(locale.say_with("play.taken", &[("kata", id)]));
        }
        let kata = Kata::load(root, id)?;

        let mut found = learner.entry(root, id);
        // A stub holds no work, so it makes way for one in the language that is wanted now.
        if let Some(stub) =
            found.take_if(|file| file.language.id() != course.language.id() && is_stub(&kata, file))
        {
            whole::remove(&stub.path)?;
        }
        let file = match found {
            Some(file) => file,
            None => {
                let stub = Stub::new(
                    Kata::load(root, id)?,
                    &learner.author,
                    Some(course.language.id()),
                    locale,
                )?;
                stub.write()?;
                notes.extend(stub.warning());
                EntryFile::at(root, &stub.path())?
            }
        };
        if file.language.id() != course.language.id() {
            notes.push(locale.say_with(
                "play.other-language",
                &[
                    ("old", &file.language.name()),
                    ("new", &course.language.name()),
                ],
            ));
        }
        let cache = Cache::at(root.cache_dir());
        if kata.has_generated() && !tools::can_generate(&kata, &cache) {
            notes.push(locale.say("play.no-generated").to_owned());
        }
        warm::prepare(cache, file.language);
        Ok(Self {
            task: Task::of(&kata, file.language, locale.tag())?,
            is_untouched: is_stub(&kata, &file),
            path: file.path,
            kata,
            notes,
        })
    }

    /// What grades the entry and the kata as they are when it is called, on any thread.
    pub fn grader(
        &self,
        locale: Locale,
        reveal: bool,
    ) -> impl FnOnce() -> Result<Attempt, Diagnostic> + use<> {
        let (root, id, path) = (
            self.kata.root.clone(),
            self.kata.id.clone(),
            self.path.clone(),
        );
        let interface = self.kata.interface.clone();
        move || {
            let entry = Entry::open(&root, &path, &interface)?;
            grade(&root, &id, entry, Options::resolve(None, reveal)?, locale)
        }
    }
}

fn is_stub(kata: &Kata, file: &EntryFile) -> bool {
    let Ok(entry) = file.read(&kata.root, &kata.interface) else {
        return false;
    };
    let is_same = |locale| {
        kata.stub(file.language, locale)
            .is_ok_and(|stub| stub == entry.source)
    };
    !file.path.is_dir() && Locale::ALL.into_iter().any(is_same)
}

fn grade(
    root: &Root,
    id: &str,
    entry: Entry,
    options: Options,
    locale: Locale,
) -> Result<Attempt, Diagnostic> {
    let judge = Arc::new(Judge::new(Kata::load(root, id)?, options));
    let mut plan = Plan::everything(&judge.kata);
    if !tools::can_generate(&judge.kata, &judge.cache) {
        plan.tests.retain(|test| *test != Test::Generated);
    }
    let task = pool::Task { judge, entry, plan };
    Ok(Attempt::of_each(vec![task], locale, |tasks| pool::grade_all(tasks, |_| {})).remove(0))
}
