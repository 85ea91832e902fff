//! What a key, a save and a finished grading do.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::Context;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::judge::pool;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::verdict::Verdict;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::course::Course;
use super::lesson::Lesson;
use super::screen::{self, Page, View};
use crate::learner::Learner;
use crate::terminal::{self, Terminal};
use crate::watch::{Attempt, Watch, saves};

const PAGE_ROWS: usize = 15;

enum Input {
    Key(KeyEvent),
    Resized,
    Saved,
    /// For the kata at this place of the course.
    Graded(usize, Box<Result<Attempt, Diagnostic>>),
    Stop,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grading {
    Idle,
    Due,
    Running,
    /// A save came while it ran.
    Outdated,
}

pub struct Session {
    course: Course,
    learner: Learner,
    place: usize,
    view: View,
    grading: Grading,
    poll: bool,
    /// Whether hidden cases show their data.
    reveals: bool,
    /// The saves of the kata on the screen.
    watch: Option<Watch>,
    sender: Sender<Input>,
    inputs: Receiver<Input>,
}

impl Session {
    pub fn new(
        course: Course,
        learner: Learner,
        locale: Locale,
        place: usize,
        poll: bool,
    ) -> anyhow::Result<Self> {
        let (sender, inputs) = mpsc::channel();
        // First, since it marks the folder as one that is played in.
        learner.write(&course.root)?;
        let mut session = Self {
            view: View::new(Lesson::open(&course, place, &learner, locale)?, locale),
            course,
            learner,
            place,
            grading: Grading::Idle,
            poll,
            reveals: false,
            watch: None,
            sender,
            inputs,
        };
        session.begin_lesson()?;
        for kata in session.course.broken() {
            let note = locale.say_with("play.broken", &[("kata", &kata)]);
            session.view.lesson.notes.push(note);
        }
        Ok(session)
    }

    /// Tells a first-time player under which name and language they play.
    pub fn welcome(&mut self) {
        let note = self.view.locale.say_with(
            "play.welcome",
            &[
                ("author", &self.learner.author),
                ("language", &self.course.language.name()),
            ],
        );
        self.view.lesson.notes.insert(0, note);
    }

    /// From now on, a hidden case that fails is shown like any other.
    pub fn reveal(&mut self) {
        self.reveals = true;
        self.ask_for_grading();
    }

    pub fn run(mut self) -> anyhow::Result<String> {
        let signals = self.sender.clone();
        terminal::on_signal(move || drop(signals.send(Input::Stop)))?;
        let mut terminal = Terminal::take().context("cannot take over the terminal")?;
        let keys = self.sender.clone();
        thread::spawn(move || read_keys(&keys));
        loop {
            if self.grading == Grading::Due {
                self.start_grading()?;
            }
            self.view.is_grading = self.grading != Grading::Idle;
            self.view.solved = (self.course.solved(&self.learner), self.course.katas.len());
            terminal.draw(|frame| screen::draw(frame, &mut self.view))?;
            match self.inputs.recv()? {
                Input::Stop => break,
                Input::Key(key) => self.press(key.code)?,
                Input::Resized => {}
                Input::Saved => {
                    self.view.lesson.notes.clear();
                    self.view.lesson.is_untouched = false;
                    self.view.turn_to(Page::Result);
                    self.ask_for_grading();
                }
                Input::Graded(place, result) => self.take_result(place, *result)?,
            }
        }
        Ok(self.view.locale.say_with(
            "play.parting",
            &[
                ("solved", &self.view.solved_so_far()),
                ("folder", &self.course.root.submissions_dir().display()),
            ],
        ))
    }

    fn press(&mut self, key: KeyCode) -> anyhow::Result<()> {
        let view = &mut self.view;
        match key {
            KeyCode::Char('t') if view.page == Page::Task => view.turn_to(Page::Result),
            KeyCode::Char('t') => view.turn_to(Page::Task),
            KeyCode::Char('h') => view.turn_to(Page::Hint),
            KeyCode::Char('n') => self.go_on()?,
            KeyCode::Char('r') if view.fails_unseen() => {
                view.turn_to(Page::Result);
                self.reveal();
            }
            KeyCode::Esc => view.turn_to(Page::Result),
            KeyCode::Up => view.scroll = view.scroll.saturating_sub(1),
            KeyCode::Down => view.scroll += 1,
            KeyCode::PageUp => view.scroll = view.scroll.saturating_sub(PAGE_ROWS),
            KeyCode::PageDown | KeyCode::Char(' ') => view.scroll += PAGE_ROWS,
            _ => {}
        }
        Ok(())
    }

    fn go_on(&mut self) -> anyhow::Result<()> {
        let locale = self.view.locale;
        let note = match self.course.unsolved_from(self.place + 1, &self.learner) {
            None => locale.say("play.all-solved"),
            Some(place) if place == self.place => locale.say("play.last-one"),
            Some(place) => {
                self.view = View::new(
                    Lesson::open(&self.course, place, &self.learner, locale)?,
                    locale,
                );
                self.place = place;
                return self.begin_lesson();
            }
        };
        self.view.lesson.notes = vec![note.to_owned()];
        self.view.scroll = 0;
        Ok(())
    }

    fn begin_lesson(&mut self) -> anyhow::Result<()> {
        let (root, lesson) = (&self.course.root, &self.view.lesson);
        self.learner.kata = Some(lesson.kata.id.clone());
        self.learner.write(root)?;
        let sender = self.sender.clone();
        let saved = move |_| drop(sender.send(Input::Saved));
        self.watch = Some(saves::watch(
            root,
            Some(&lesson.kata.id),
            None,
            self.poll,
            saved,
        )?);
        self.ask_for_grading();
        Ok(())
    }

    fn ask_for_grading(&mut self) {
        self.grading = match self.grading {
            Grading::Idle | Grading::Due => Grading::Due,
            Grading::Running | Grading::Outdated => Grading::Outdated,
        };
    }

    /// On a thread of its own, so that the task can be read meanwhile.
    fn start_grading(&mut self) -> anyhow::Result<()> {
        let (grade, place, sender) = (
            self.view.lesson.grader(self.view.locale, self.reveals),
            self.place,
            self.sender.clone(),
        );
        thread::Builder::new()
            .stack_size(pool::STACK)
            .spawn(move || drop(sender.send(Input::Graded(place, Box::new(grade())))))
            .context("cannot start grading")?;
        self.grading = Grading::Running;
        Ok(())
    }

    fn take_result(
        &mut self,
        place: usize,
        result: Result<Attempt, Diagnostic>,
    ) -> anyhow::Result<()> {
        self.grading = match self.grading {
            Grading::Outdated => Grading::Due,
            _ => Grading::Idle,
        };
        if let Ok(Attempt { report, .. }) = &result {
            let is_accepted = report.verdict() == Verdict::Accepted;
            self.learner
                .note(&self.course.root, &report.kata, is_accepted)?;
        }
        if place == self.place {
            self.view.result = Some(result);
        }
        Ok(())
    }
}

fn read_keys(sender: &Sender<Input>) {
    loop {
        let input = match event::read() {
            Ok(Event::Key(key)) if key.kind == KeyEventKind::Release => continue,
            Ok(Event::Key(key)) if is_quit(key) => Input::Stop,
            Ok(Event::Key(key)) => Input::Key(key),
            Ok(_) => Input::Resized,
            // The terminal is gone.
            Err(_) => Input::Stop,
        };
        let is_last = matches!(input, Input::Stop);
        if sender.send(input).is_err() || is_last {
            return;
        }
    }
}

fn is_quit(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('q')
        || (key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL))
}
