//! The post that opens a kata.

use askama::Template;
use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::{Kata, Limits};
use kata_judge::internals::language::Language;
use kata_judge::internals::text;

use crate::contest::offer::window::Window;
use crate::contest::offer::{allowed, terms};
use crate::contest::people::roster;
use crate::contest::ranking::wording;
use crate::in_language::examples;
use crate::output;
use crate::site::markdown::{self, escape};
use crate::site::{Locale, Localize, Page, Statement, html};

pub struct Announcement<'a> {
    kata: &'a Kata,
    locale: Locale,
    statement: Statement,
    /// The Markdown around the statement.
    before: String,
    after: String,
}

impl<'a> Announcement<'a> {
    /// `address` is where entries go.
    pub fn of(kata: &'a Kata, address: Option<&str>, locale: Locale) -> anyhow::Result<Self> {
        let languages = &promised(kata)?;
        Ok(Self {
            kata,
            locale,
            statement: Statement::of(kata, locale)?,
            before: rules(kata, languages, locale),
            after: examples(kata, languages[0], locale)?
                + &stubs(kata, languages, locale)
                + &sending(kata, address, locale),
        })
    }

    /// A page that stands alone.
    pub fn html(&self) -> askama::Result<String> {
        let body = format!(
            "<h1>{}</h1>\n{}{}{}",
            html::escape(&self.statement.heading),
            markdown::to_html(&self.before, self.locale),
            self.statement.body,
            markdown::to_html(&self.after, self.locale)
        );
        let page = Page {
            locale: self.locale,
            title: &self.statement.heading,
            stylesheet: None,
            links: &[],
            body: &body,
        };
        page.render()
    }

    pub fn markdown(&self) -> anyhow::Result<String> {
        let source = self.kata.statement(Some(self.locale.tag()))?;
        let source = source.unwrap_or_default() + "\n";
        let body = match source.trim_start().strip_prefix("# ") {
            Some(titled) => titled.split_once('\n').unwrap_or_default().1,
            None => &source,
        };
        Ok(format!(
            "# {}\n\n{}{}\n\n{}",
            escape(&self.statement.heading),
            self.before,
            body.trim(),
            self.after
        ))
    }
}

/// The kata's languages in which this machine takes an entry. At least one.
fn promised(kata: &Kata) -> Result<Vec<&'static dyn Language>, Diagnostic> {
    let cache = Cache::at(kata.root.cache_dir());
    let (installed, missing): (Vec<_>, Vec<_>) = allowed::languages(kata)
        .into_iter()
        .partition(|language| language.toolchain(&cache).is_ok());
    if installed.is_empty() {
        let message = format!("no language that `{}` takes is installed here", kata.id);
        return Err(Diagnostic::new(message).help("`kata doctor` says what to install"));
    }
    if !missing.is_empty() {
        let names: Vec<&str> = missing.iter().map(|language| language.name()).collect();
        output::note(format!(
            "the post leaves out what is not installed here: {}",
            names.join(", ")
        ));
    }
    Ok(installed)
}

fn sending(kata: &Kata, address: Option<&str>, locale: Locale) -> String {
    let mut post = heading(locale.say("announce.sending"));
    post += &match address {
        Some(address) => locale.say_with("announce.send-to", &[("address", &link(address.trim()))]),
        None => locale.say("announce.send-to-organizer").to_owned(),
    };
    if roster::exists(&kata.root) {
        post = format!("{post} {}", locale.say("announce.class-only"));
    }
    post + "\n"
}

/// Plain text, if it is no web or e-mail address.
fn link(address: &str) -> String {
    let is_link = (address.starts_with("http") && address.contains("://")) || address.contains('@');
    if is_link && !address.contains(|c: char| c.is_whitespace() || "<>".contains(c)) {
        format!("<{address}>")
    } else {
        escape(address)
    }
}

fn heading(text: &str) -> String {
    format!("## {}\n\n", escape(text))
}

/// Up to the statement's heading. It names nobody's extension.
fn rules(kata: &Kata, languages: &[&'static dyn Language], locale: Locale) -> String {
    let mut rules = Vec::new();
    if let Some(window) = Window::common(kata) {
        rules.push(format!(
            "{}: {}",
            locale.say("announce.opens"),
            locale.moment(&window.opens)
        ));
        rules.push(format!(
            "{}: {}",
            locale.say("kata.deadline"),
            locale.moment(&window.closes)
        ));
        rules.extend(terms::late_rule(&window, locale));
    }
    let (mut names, mut limits) = (Vec::new(), Vec::new());
    let shown = |limits: &Limits| format!("{:?}, {}", limits.time, text::size(limits.memory));
    limits.push(shown(&kata.limits));
    for &language in languages {
        names.push(language.name());
        let own = kata.limits_for(language.id());
        if own != kata.limits {
            limits.push(format!("{}: {}", language.name(), shown(&own)));
        }
    }
    rules.push(format!(
        "{}: {}",
        locale.say("kata.languages"),
        names.join(", ")
    ));
    rules.push(format!(
        "{}: {}",
        locale.say("kata.limits"),
        limits.join("; ")
    ));
    let versions = match Window::common(kata) {
        Some(window) if window.late_days > 0 => locale.say("announce.versions-with-late-days"),
        _ => locale.say("announce.versions"),
    };
    rules.push(versions.to_owned());
    rules.extend(wording::points_rule(kata, locale));
    rules.extend(terms::ranking_rule(kata, locale));
    rules.push(terms::publication(kata, locale));
    let list: String = rules
        .iter()
        .map(|rule| format!("- {}\n", escape(rule)))
        .collect();
    format!(
        "{}{list}\n{}",
        heading(locale.say("announce.rules")),
        heading(locale.say("results.statement"))
    )
}

fn examples(
    kata: &Kata,
    language: &'static dyn Language,
    locale: Locale,
) -> anyhow::Result<String> {
    let examples = examples::text(kata, language, locale)?;
    if examples.is_empty() {
        return Ok(examples);
    }
    Ok(heading(locale.say("kata.examples")) + &markdown::fence(examples.trim_end(), "text") + "\n")
}

fn stubs(kata: &Kata, languages: &[&'static dyn Language], locale: Locale) -> String {
    let mut post = heading(locale.say("kata.stubs"));
    for &language in languages {
        match kata.stub(language, locale) {
            Ok(stub) => {
                let code = markdown::fence(stub.trim_end(), language.id());
                post += &format!("### {}\n\n{code}\n", escape(language.name()));
            }
            Err(why) => output::warning(format!(
                "the post has no stub in {}: {why}",
                language.name()
            )),
        }
    }
    post
}
