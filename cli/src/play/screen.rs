//! The screen: the kata and the file to edit, then the task or the result, then the verdict and the keys.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::render::{Line, Text, Tone, summary};
use kata_judge::internals::report::CaseReport;
use kata_judge::internals::verdict::Verdict;
use ratatui::Frame;
use ratatui::widgets::Paragraph;

use super::lesson::Lesson;
use crate::task::wrap;
use crate::terminal;
use crate::watch::Attempt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Task,
    Result,
    /// The result, under its hint.
    Hint,
}

pub struct View {
    pub lesson: Lesson,
    pub locale: Locale,
    pub page: Page,
    pub scroll: usize,
    /// `None` until the first grading ends.
    pub result: Option<Result<Attempt, Diagnostic>>,
    pub is_grading: bool,
    /// How many katas, of how many.
    pub solved: (usize, usize),
}

impl View {
    pub fn new(lesson: Lesson, locale: Locale) -> Self {
        Self {
            page: if lesson.is_untouched {
                Page::Task
            } else {
                Page::Result
            },
            lesson,
            locale,
            scroll: 0,
            result: None,
            is_grading: true,
            solved: (0, 0),
        }
    }

    pub fn turn_to(&mut self, page: Page) {
        (self.page, self.scroll) = (page, 0);
    }

    /// Whether the failure on show is a hidden case's, without its data.
    pub fn fails_unseen(&self) -> bool {
        let Some(Ok(attempt)) = &self.result else {
            return false;
        };
        attempt.first_failure().is_some_and(|case| {
            case.group.hidden && case.data.is_none() && case.verdict != Verdict::CompileError
        })
    }

    pub fn solved_so_far(&self) -> String {
        let (solved, all) = self.solved;
        self.locale
            .say_with("play.solved-so-far", &[("solved", &solved), ("all", &all)])
    }
}

pub fn draw(frame: &mut Frame, view: &mut View) {
    let area = frame.area();
    let width = usize::from(area.width);
    let rows_of = |text: Text| terminal::rows(&text, width);
    let (mut rows, body) = (rows_of(header(view, width)), rows_of(body(view, width)));

    let footer_rows = rows_of(footer(view, width, true)).len();
    let room = usize::from(area.height).saturating_sub(rows.len() + footer_rows);
    let most = body.len().saturating_sub(room);
    view.scroll = view.scroll.min(most);
    let end = rows.len() + room;
    rows.extend(body.into_iter().skip(view.scroll));
    rows.resize(end, Default::default());
    rows.extend(rows_of(footer(view, width, view.scroll < most)));
    frame.render_widget(Paragraph::new(rows), area);
}

/// `left`, and `right` at the end of the row.
fn spread(left: Line, right: Line, width: usize) -> Line {
    left.with(Tone::Plain, " ")
        .padded(width.saturating_sub(right.width()))
        .then(right)
}

fn rule(width: usize) -> Line {
    Line::new(Tone::Faint, "─".repeat(width))
}

fn header(view: &View, width: usize) -> Text {
    let Lesson { kata, path, .. } = &view.lesson;
    let title = Line::new(Tone::Strong, kata.title_in(view.locale));
    let file = Line::plain(view.locale.say("play.edit"))
        .with(Tone::Strong, kata.root.shown(path).to_string_lossy());
    Text {
        lines: vec![
            spread(title, Line::plain(view.solved_so_far()), width),
            file,
            rule(width),
        ],
    }
}

fn footer(view: &View, width: usize, has_more: bool) -> Text {
    let locale = view.locale;
    let is_unbegun = view.lesson.is_untouched && view.page == Page::Task;
    let verdict = match &view.result {
        // That a stub fails is no news.
        Some(Ok(attempt))
            if is_unbegun
                && !view.is_grading
                && matches!(
                    attempt.report.verdict(),
                    Verdict::RuntimeError | Verdict::WrongAnswer
                ) =>
        {
            Line::plain(locale.say("play.unbegun"))
        }
        Some(Ok(attempt)) if !view.is_grading => attempt.progress(locale),
        Some(Err(_)) if !view.is_grading => {
            Line::new(Tone::Warning, locale.say("verdict.not-judged"))
        }
        _ => Line::new(Tone::Warning, locale.say("play.grading")),
    };
    let more = Line::plain(if has_more {
        locale.say("play.more")
    } else {
        ""
    });
    let other_page = match view.page {
        Page::Task => locale.say("play.key-result"),
        Page::Result | Page::Hint => locale.say("keys.statement"),
    };
    let mut keys = Line::default();
    for (key, action) in [
        ("t", other_page),
        ("h", locale.say("play.key-hint")),
        ("n", locale.say("play.key-next")),
        ("↑↓", locale.say("keys.scroll")),
        ("q", locale.say("keys.quit")),
    ] {
        keys = keys
            .with(Tone::Strong, key)
            .with(Tone::Plain, format!(" {action}   "));
    }
    Text {
        lines: vec![rule(width), spread(verdict, more, width), keys],
    }
}

fn body(view: &View, width: usize) -> Text {
    let mut text = Text::default();
    for note in &view.lesson.notes {
        text.lines
            .extend(wrap::words(&Line::new(Tone::Warning, note), width));
    }
    if !text.lines.is_empty() {
        text.blank();
    }
    let page = match (view.page, &view.result) {
        (Page::Task, _) => view.lesson.task.text(width),
        (_, None) => Text::default(),
        (_, Some(Err(error))) => Text::quote(&format!("error: {error}"), 40),
        (_, Some(Ok(attempt))) => result(view, attempt, width),
    };
    text.append(0, page);
    text
}

fn result(view: &View, attempt: &Attempt, width: usize) -> Text {
    let locale = view.locale;
    let mut text = Text::default();
    let mut say = |tone, words: &str| {
        text.lines
            .extend(wrap::words(&Line::new(tone, words), width));
        text.blank();
    };
    if attempt.report.verdict() == Verdict::Accepted {
        let (solved, all) = view.solved;
        if solved == all {
            say(Tone::Good, locale.say("play.all-solved"));
        } else {
            say(Tone::Good, locale.say("play.solved"));
        }
        if view.lesson.kata.contest.is_some() {
            say(Tone::Plain, locale.say("play.send-it"));
        }
    }
    if view.fails_unseen() {
        say(Tone::Warning, locale.say("play.reveal"));
    }
    if let Some(case) = attempt.first_failure() {
        if view.page == Page::Hint {
            let hint = case.hint().map(|hint| {
                attempt
                    .kata
                    .translated_hint(&case.name, locale)
                    .unwrap_or(hint)
            });
            let words = match hint {
                Some(hint) => {
                    locale.say("failure.hint").to_owned() + &hint.trim().replace('\n', " ")
                }
                None => locale.say("play.no-hint").to_owned(),
            };
            say(Tone::Warning, &words);
        }
        text.append(0, attempt.failure(&without_hint(case), locale));
        text.blank();
    }
    text.append(0, attempt.remarks());
    if let Some(warning) = summary::confinement_warning(&[&attempt.report]) {
        text.push(Line::new(Tone::Faint, warning));
    }
    text
}

/// A learner gets to think first, and asks for the hint with a key.
fn without_hint(case: &CaseReport) -> CaseReport {
    let mut case = case.clone();
    if let Some(data) = &mut case.data {
        data.hint = None;
    }
    case
}
