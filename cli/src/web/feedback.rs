//! One person's final result: a part of their page in the server, and the page that `kata feedback` writes.

use askama::Template;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use kata_judge::internals::judge::{Goal, pool};
use kata_judge::internals::kata::Kata;
use kata_judge::internals::render::Tone;
use kata_judge::internals::report::GroupReport;
use kata_judge::internals::verdict::Verdict;

use crate::contest::offer::window::Window;
use crate::contest::ranking::class::Class;
use crate::contest::ranking::counted::GradedEntry;
use crate::contest::ranking::graded::GradedEntries;
use crate::contest::ranking::table::{Cell, Kind, Table};
use crate::contest::ranking::wording;
use crate::contest::verdicts::{ExplainedFailure, Scope};
use crate::output::{self, json::rounded};
use crate::site::{Locale, Localize, Page, html, listing};
use crate::written_folder::Files;

/// The score, the version that counts, its lateness, and its points by group.
#[derive(Template)]
#[template(path = "feedback/result.html")]
pub struct FinalResult<'a> {
    pub locale: Locale,
    pub kata: &'a Kata,
    pub window: Option<&'a Window>,
    pub graded: &'a GradedEntry,
}

impl FinalResult<'_> {
    /// An entry without a rank scores nothing.
    fn share(&self) -> f64 {
        match self.graded.ineligible {
            Some(_) => 0.0,
            None => rounded(self.graded.grade.share()),
        }
    }

    fn score(&self) -> String {
        wording::percent(self.share(), self.locale)
    }

    /// In the deadline's zone, so that the two compare at a glance.
    fn time(&self, time: &Timestamp) -> String {
        let zone = match self.window {
            Some(window) => window.closes.time_zone().clone(),
            None => TimeZone::system(),
        };
        self.locale.moment(&time.to_zoned_datetime(zone))
    }

    fn deadline(&self) -> Option<String> {
        Some(self.locale.moment(&self.window?.closes))
    }

    fn notices(&self) -> Vec<String> {
        let (locale, graded, mut notices) = (self.locale, self.graded, Vec::new());
        if graded.ineligible.is_some() {
            let reason = graded.note(locale).unwrap_or_default();
            return vec![locale.say_with("feedback.not-counted", &[("reason", &reason)])];
        }
        if let Some(lateness) = wording::lateness(graded.grade, locale) {
            let earned = wording::score(graded.grade.earned, locale);
            notices.push(locale.say_with(
                "feedback.came-late",
                &[("lateness", &lateness), ("earned", &earned)],
            ));
        }
        if graded.is_chosen_by_round {
            notices.push(locale.say("round.counted-version").to_owned());
        }
        if graded.has_late_version {
            notices.push(locale.say("feedback.later-version").to_owned());
        }
        notices
    }

    fn groups(&self) -> Table {
        let locale = self.locale;
        let (mut names, mut passed, mut points, mut verdicts) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (id, score) in &self.graded.scores_by_group {
            names.push(Cell::plain(self.kata.group_name(id, locale)));
            passed.push(Cell::plain(score));
            points.push(Cell::plain(
                wording::points(*score, locale).unwrap_or_default(),
            ));
            // A group may have a public and a hidden part.
            let is_own = |part: &&GroupReport| part.group.id == *id;
            let parts = self.graded.groups.iter().filter(is_own);
            let worst = parts.min_by_key(|part| (!part.verdict.fails(), part.score.merit()));
            verdicts.push(match worst {
                Some(part) => Cell::new(Tone::of(part.verdict), locale.verdict(part.verdict)),
                None => Cell::missing(),
            });
        }
        let mut table = Table::default();
        table
            .column(locale.say("entry.group"), Kind::Words, names)
            .column(locale.say("entry.passed-in-group"), Kind::Number, passed)
            .column(locale.say("column.points"), Kind::Number, points)
            .column(locale.say("column.verdict"), Kind::Badge, verdicts);
        table
    }
}

#[derive(Template)]
#[template(path = "feedback/page.html")]
struct FeedbackPage<'a> {
    locale: Locale,
    kata: &'a Kata,
    name: &'a str,
    /// `None` for someone who sent nothing.
    result: Option<FinalResult<'a>>,
    failures: &'a [ExplainedFailure],
}

impl FeedbackPage<'_> {
    /// A whole page, which loads nothing.
    fn standalone(&self) -> askama::Result<String> {
        let page = Page {
            locale: self.locale,
            title: &format!("{}: {}", self.name, self.kata.title_in(self.locale)),
            stylesheet: None,
            links: &[],
            body: &self.render()?,
        };
        Ok(page.render()? + "\n")
    }
}

/// A page for each person, also for those in the class who sent nothing.
pub fn files(all: &GradedEntries, locale: Locale) -> anyhow::Result<Files> {
    let kata = &*all.judge.kata;
    let bar = output::progress("explaining", all.entries.len());
    let pages = pool::map(&all.entries, |graded| {
        let page = page_of(all, graded, locale);
        bar.inc(1);
        page
    });
    let mut files = Files::new();
    for (graded, page) in all.entries.iter().zip(pages) {
        files.insert(format!("{}.html", graded.entry.author), page?.into());
    }
    let Some(class) = Class::read(&kata.root)? else {
        return Ok(files);
    };
    for student in class.absent(all.entries.iter().map(|one| &one.entry.author)) {
        let page = FeedbackPage {
            locale,
            kata,
            name: &student.details.name,
            result: None,
            failures: &[],
        };
        files.insert(format!("{}.html", student.id), page.standalone()?.into());
    }
    Ok(files)
}

fn page_of(all: &GradedEntries, graded: &GradedEntry, locale: Locale) -> anyhow::Result<String> {
    let kata = &*all.judge.kata;
    // A compiler's message is about no case, and a kata may have no public one.
    let scope = match graded.verdict {
        Verdict::CompileError => Scope::Everything,
        _ => Scope::Public,
    };
    let failures = match graded.ineligible {
        Some(_) => Vec::new(),
        None => all
            .verdicts
            .open(&graded.entry, scope, Goal::Feedback)
            .failures()?,
    };
    let window = Window::of(kata, &graded.entry.author)?;
    let page = FeedbackPage {
        locale,
        kata,
        name: &graded.name,
        result: Some(FinalResult {
            locale,
            kata,
            window: window.as_ref(),
            graded,
        }),
        failures: &failures,
    };
    Ok(page.standalone()?)
}
