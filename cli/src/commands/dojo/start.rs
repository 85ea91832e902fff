//! `kata dojo start`: a new evening, or the one that was interrupted.

use std::time::Duration;

use jiff::{SignedDuration, ZonedDateTime};
use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::harness::editor;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language;
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::root::Root;
use kata_judge::internals::start::contest_language;
use kata_judge::internals::whole;

use super::{exercise, tonight};
use crate::commands::global::{language_help, listen_address};
use crate::dojo::controls::{Controls, LastNegatives, Mode};
use crate::dojo::evening::Evening;
use crate::dojo::event::{Event, FORMAT, Setup, Topic};
use crate::dojo::folder::DojoFolder;
use crate::dojo::host::Host;
use crate::dojo::journal::Journal;
use crate::dojo::screen::Stage;
use crate::dojo::steps::NudgeLimits;
use crate::dojo::tester::{TestCommand, Tester};
use crate::dojo::{code, turns};
use crate::exit::Status;
use crate::output;
use crate::shelf::{self, ShelfKata};
use crate::site::{Locale, locale_parser};
use crate::web::room::{self, Door, Guests, Links};
use crate::web::serve;
use crate::{defaults, new_kata, terminal};

const DEFAULT_TURN: Duration = Duration::from_secs(5 * 60);

#[derive(clap::Args)]
pub struct Start {
    /// A kata of the contest or of the shelf, or any other name for a problem that has only the group's own tests
    kata: String,
    /// Who is here: the first pilot, the first co-pilot, and the rest in order; up to 100
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', value_parser = person)]
    people: Vec<String>,
    #[arg(long, help = language_help("the contest's, else rust"))]
    lang: Option<String>,
    /// Your own command, such as "pytest -q". It runs unconfined at each save, and its exit status is the light
    #[arg(long, value_name = "CMD", value_parser = command_line)]
    test_command: Option<String>,
    /// Stop the test command after this long
    #[arg(long, value_name = "TIME", value_parser = time, default_value = "1m")]
    test_timeout: Duration,
    /// The language of the screen [default: en]
    #[arg(long, value_name = "LOCALE", ignore_case = true, value_parser = locale_parser())]
    locale: Option<Locale>,
    /// Serve a page of the evening, as in 0.0.0.0:8080 for the room's phones
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Give each person a link of their own, at which the pilot types
    #[arg(long, requires = "listen")]
    browser: bool,
    /// Allow --browser even where the pilot's code cannot be fully confined
    #[arg(long, requires = "browser")]
    allow_unconfined: bool,
    /// The problem is your own, though its name is like a kata's
    #[arg(long)]
    no_kata: bool,
    /// How long a turn lasts, from 1s to 99m [default: 5m]
    #[arg(long, value_name = "TIME", value_parser = time)]
    turn: Option<Duration>,
    /// Who answers questions about the language
    #[arg(long, value_name = "NAME", value_parser = person)]
    specialist: Option<String>,
    /// Nudge after this long without green
    #[arg(long, value_name = "TIME", value_parser = time, default_value = "4m")]
    nudge_after: Duration,
    /// Nudge when one step writes more lines than this
    #[arg(long, value_name = "N", default_value_t = 15)]
    nudge_lines: usize,
    /// Look for saves five times a second, where the system does not report them
    #[arg(long)]
    poll: bool,
}

fn person(text: &str) -> Result<String, String> {
    turns::person(text, Locale::English)
}

fn command_line(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned())
        .filter(|line| !line.is_empty())
        .ok_or("give a command, as in \"pytest -q\"")
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse::<SignedDuration>()
        .ok()
        .and_then(|time| Duration::try_from(time).ok());
    time.filter(|time| (1..100 * 60).contains(&time.as_secs()))
        .ok_or("give a time from 1s to 99m, as in 5m, 90s or 4m30s")
}

impl Start {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        let now = ZonedDateTime::now();
        let id = tonight::as_begun(
            root,
            exercise::id(
                root,
                self.shelved().map_or(&self.kata, |shelved| shelved.id),
            )?,
            &now,
        )?;
        let folder = tonight::folder(root, &id, &now)?;
        // A first look, so that a mistake is refused before anything is written.
        let earlier = if folder.has_log() {
            folder.evening()?
        } else {
            None
        };
        self.check_people(earlier.is_some())?;
        let locale = self
            .locale
            .or(earlier.as_ref().map(|evening| evening.locale))
            .unwrap_or_default();
        let test_command = self
            .test_command
            .clone()
            .or_else(|| earlier.as_ref()?.test_command.clone());
        if self.browser {
            self.check_confinement(root, test_command.as_deref())?;
        }
        let language_id = self.language_id(root, &folder, earlier.as_ref())?;
        let language = language::by_name(&language_id);
        let taken = self
            .shelved()
            .filter(|_| earlier.is_none() && !root.kata_dir(&id).exists());
        if let Some(shelved) = taken {
            terminal::require("the dojo's screen")?;
            new_kata::write(root, &id, shelved.files)?;
        }
        // A start that was killed may have taken the kata from the shelf, and not yet cleared up.
        whole::tidy(&root.path().join("katas"));
        let kata = self.kata(root, &id, earlier.as_ref())?;
        let stub = match (&kata, language) {
            (Some(kata), Some(language)) => {
                Some(kata.stub(language, locale).map_err(Diagnostic::new)?)
            }
            (None, Some(language)) if test_command.is_none() => {
                Some(exercise::starter(&id, language, locale)?)
            }
            _ => None,
        };
        let starter = kata
            .as_ref()
            .zip(language)
            .and_then(|(kata, language)| kata.starter(language));
        let beside_stub = starter
            .map(|starter| starter.others.clone())
            .unwrap_or_default();
        let address = self.listen.as_deref().map(listen_address).transpose()?;
        terminal::require("the dojo's screen")?;
        let door = address.map(Door::bind).transpose()?;
        let (mut statement, mut links) = (String::new(), None);
        if let Some(door) = &door {
            statement = room::statement(kata.as_ref(), language.unwrap_or(&Rust), locale)?;
            if self.browser {
                links = Some(Links::of(&folder, &door.address)?);
            }
        }

        let solution = language.map(code::solution).unwrap_or_default();
        let name = earlier
            .as_ref()
            .map_or(self.kata.trim(), |evening| &evening.setup.title);
        let stage = Stage {
            title: kata
                .as_ref()
                .map_or(name, |kata| kata.title_in(locale))
                .to_owned(),
            statement: exercise::task(kata.as_ref(), language, locale)?,
            edited: folder.shown(if test_command.is_some() {
                ""
            } else {
                &solution
            }),
            page: door.as_ref().map(|door| door.address.clone()),
            links: self
                .browser
                .then(|| root.shown(&Links::path(&folder)).to_owned()),
            nudge_limits: NudgeLimits {
                red: self.nudge_after,
                lines: self.nudge_lines,
            },
        };
        let setup = Setup {
            format: FORMAT,
            date: now.date(),
            kata: id,
            title: stage.title.clone(),
            own_tests_only: kata.is_none(),
            language: language_id.clone(),
            people: self.people.clone(),
            specialist: self.specialist.clone(),
            turn_ms: self.turn.unwrap_or(DEFAULT_TURN).as_millis() as u64,
            test_command: test_command.clone(),
            locale: Some(locale.tag().to_owned()),
        };
        let tester = match test_command {
            Some(line) => Tester::Command(TestCommand::new(
                line,
                folder.clone(),
                self.test_timeout,
                locale,
            )),
            None => Tester::Judge(Box::new(exercise::grader(
                &folder,
                kata,
                language::named(&language_id)?,
                locale,
            )?)),
        };

        let notice = taken.map(|_| {
            locale.say_with(
                "dojo.copied-from-shelf",
                &[("folder", &format!("katas/{}/", setup.kata))],
            )
        });
        let mut controls = Controls {
            notice,
            ..Controls::default()
        };
        let journal = match folder.open_log()? {
            (log, Some(evening)) => self.resume(Journal::new(log, evening))?,
            (log, None) => begin(
                Journal::new(log, Evening::new(setup, now.timestamp())),
                &folder,
                &mut controls,
            )?,
        };
        // The last code comes back if it is all gone. A new evening gets its stub.
        let (last, is_there) = (&journal.evening.steps.code, |file: &String| {
            folder.path().join(file).exists()
        });
        if !last.keys().any(is_there) {
            last.iter()
                .try_for_each(|(file, text)| folder.write(file, text))?;
        }
        if let Some(stub) = stub.filter(|_| last.is_empty() && !is_there(&solution)) {
            for (path, file) in beside_stub.at_home() {
                if !is_there(&path.to_owned()) {
                    folder.write(path, &file.text())?;
                }
            }
            folder.write(&solution, &stub)?;
        }
        editor::list_entries(root);
        let edited = stage.edited.clone();
        let mut host = Host::new(folder, journal, controls, tester, stage);
        let guests = links.map(|links| Guests::new(links, host.admit_pages(solution)));
        let mut room = door.map(|door| door.open(locale, statement, guests));
        let evening = host.run(self.poll, |view| match &mut room {
            Some(room) => room.show(view),
            None => Ok(()),
        })?;
        let next = match evening.ended {
            true => locale.say("dojo.write-the-post"),
            false => locale.say("dojo.how-to-resume"),
        };
        // After a hang-up there is nobody left to tell.
        let _ = output::line(format!(
            "{}\n{next}",
            locale.say_with("dojo.code-is-in", &[("path", &edited.display())])
        ));
        Ok(Status::Fine)
    }

    /// With `--browser`, other people's code runs on this machine.
    fn check_confinement(&self, root: &Root, test_command: Option<&str>) -> anyhow::Result<()> {
        if let Some(command) = test_command {
            let message = format!(
                "--browser cannot go with --test-command: `{command}` would run what people type unconfined"
            );
            let help = "leave out --browser, or start a dojo that the judge tests";
            return Err(Diagnostic::new(message).help(help).into());
        }
        if !self.allow_unconfined
            && let Some(why) = serve::gap_in_confinement(root)?
        {
            anyhow::bail!(
                "{why}, and --browser runs other people's code\n   \
                 = help: see `kata doctor`, or pass --allow-unconfined if you trust everyone who gets a link"
            );
        }
        Ok(())
    }

    /// The shelf's kata by this name, unless the group brings a problem or a test tool of its own.
    fn shelved(&self) -> Option<&'static ShelfKata> {
        shelf::find(self.kata.trim()).filter(|_| !self.no_kata && self.test_command.is_none())
    }

    fn kata(
        &self,
        root: &Root,
        id: &str,
        earlier: Option<&Evening>,
    ) -> Result<Option<Kata>, Diagnostic> {
        match earlier {
            Some(evening) if evening.setup.own_tests_only => Ok(None),
            None if self.no_kata => Ok(None),
            None if !root.kata_dir(id).is_dir() => {
                exercise::refuse_misspelt(root, id).map(|()| None)
            }
            _ => Kata::load(root, id).map(Some),
        }
    }

    fn check_people(&self, resuming: bool) -> Result<(), Diagnostic> {
        let refuse = |reason| {
            Diagnostic::new(reason).help("name each person once, as in --people ana,bia,caio")
        };
        if self.people.is_empty() && !resuming {
            return Err(refuse("a new dojo needs people".to_owned()));
        }
        self.people
            .iter()
            .enumerate()
            .try_for_each(|(index, name)| {
                turns::check_newcomer(
                    self.people[..index].iter().map(String::as_str),
                    name,
                    Locale::English,
                )
                .map_err(refuse)
            })
    }

    /// As in [`Setup::language`].
    fn language_id(
        &self,
        root: &Root,
        folder: &DojoFolder,
        earlier: Option<&Evening>,
    ) -> Result<String, Diagnostic> {
        let has_command = self.test_command.is_some()
            || earlier.is_some_and(|evening| evening.test_command.is_some());
        let id_of = |name: &str| match language::named(name) {
            Err(_) if has_command => Ok(name.trim().to_owned()),
            known => known.map(|language| language.id().to_owned()),
        };
        match (earlier, self.lang.as_deref().map(id_of).transpose()?) {
            (Some(begun), Some(asked)) if begun.setup.language != asked => {
                let how = begun
                    .language_name()
                    .filter(|_| !begun.setup.language.is_empty());
                let how = how.map_or("without --lang".to_owned(), |name| format!("in {name}"));
                Err(Diagnostic::new(format!("this dojo began {how}"))
                    .in_file(&folder.shown(""))
                    .help("leave out --lang to resume it, or rename its folder to start afresh"))
            }
            (Some(begun), _) => Ok(begun.setup.language.clone()),
            (None, Some(asked)) => Ok(asked),
            (None, None) if has_command => Ok(String::new()),
            (None, None) => {
                let usual = contest_language(root)?.unwrap_or(&Rust);
                let command = format!("kata dojo start {} --people A,B,C", self.kata);
                let cache = Cache::at(root.cache_dir());
                defaults::refuse_missing_rust(usual, &command, language::ALL, &cache)?;
                Ok(usual.id().to_owned())
            }
        }
    }

    /// Of `--people`, only new names join. Anyone added or removed on the screen stays so.
    fn resume(&self, mut journal: Journal) -> anyhow::Result<Journal> {
        let evening = &journal.evening;
        journal.record(Event::Resumed {
            turn_ms: self.turn.unwrap_or(evening.turns.length).as_millis() as u64,
            specialist: self
                .specialist
                .clone()
                .or_else(|| evening.specialist.clone()),
            test_command: self.test_command.clone(),
            locale: self.locale.map(|locale| locale.tag().to_owned()),
        })?;
        for name in &self.people {
            if !journal
                .evening
                .turns
                .came
                .iter()
                .any(|other| turns::is_same(other, name))
            {
                journal.record(
                    journal
                        .evening
                        .turns
                        .arrival(name, Locale::English)
                        .map_err(Diagnostic::new)?,
                )?;
            }
        }
        Ok(journal)
    }
}

fn begin(
    mut journal: Journal,
    folder: &DojoFolder,
    controls: &mut Controls,
) -> anyhow::Result<Journal> {
    journal.record(Event::Started(journal.evening.setup.clone()))?;
    journal.record(journal.evening.turns.opening())?;
    let Evening {
        setup,
        locale,
        test_command,
        ..
    } = &journal.evening;
    let (locale, id) = (*locale, &setup.kata);
    if test_command.is_some() {
        controls.notice = Some(locale.say("dojo.any-save-runs").to_owned());
    } else if setup.own_tests_only {
        controls.notice = Some(exercise::no_kata_notice(id, locale));
    }
    let mut others = DojoFolder::all(&folder.root)?;
    others.retain(|other| {
        other.name != folder.name && other.date_and_kata().0 <= folder.date_and_kata().0
    });
    match DojoFolder::latest(others) {
        Ok(Some((_, last))) if !last.notes(Topic::Negative).is_empty() => {
            let dojo = format!("{}, {}", last.setup.title, last.setup.date);
            controls.mode = Mode::Opening(LastNegatives {
                dojo,
                negatives: last.notes(Topic::Negative).to_vec(),
            });
            journal.record(Event::Paused)?;
        }
        Ok(_) => {}
        // An old log must not hold up tonight's dojo.
        Err(error) => {
            let place = error
                .place
                .map(|place| place.to_string())
                .unwrap_or_default();
            controls.notice =
                Some(locale.say_with("dojo.last-negatives-unreadable", &[("place", &place)]));
        }
    }
    Ok(journal)
}
