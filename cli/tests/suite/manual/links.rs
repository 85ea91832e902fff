//! Links, anchors and images lead somewhere, and the pages have their places.

use std::collections::BTreeSet;

use kata_judge::internals::language;
use percent_encoding::percent_decode_str;
use pulldown_cmark::HeadingLevel;

use super::page::{self, Page, Part, assert_none};
use crate::fixture::repository;

const INDEX: &str = "docs/README.md";

const LANGUAGE_HEADINGS: [&str; 7] = [
    "What you need",
    "Your first entry",
    "Types",
    "What the judge supplies",
    "Whole programs",
    "Your own tests",
    "Limits",
];

struct Target {
    /// From the repository's root.
    path: String,
    anchor: Option<String>,
}

impl Target {
    /// Where a link in the file `from` leads. `None` if that is another site.
    fn of(from: &str, link: &str) -> Option<Self> {
        if link.contains("://") || link.starts_with("mailto:") {
            return None;
        }
        let link = percent_decode_str(link).decode_utf8_lossy();
        let (file, anchor) = match link.split_once('#') {
            Some((file, anchor)) => (file, Some(anchor.to_owned())),
            None => (&*link, None),
        };
        let mut path: Vec<&str> = from.split('/').collect();
        if !file.is_empty() {
            path.pop();
            for name in file.split('/') {
                match name {
                    "." => {}
                    ".." if path.last().is_some_and(|last| *last != "..") => drop(path.pop()),
                    _ => path.push(name),
                }
            }
        }
        let path = path.join("/");
        Some(Self { path, anchor })
    }

    fn check(&self) -> Result<(), String> {
        let path = &self.path;
        if path.starts_with("..") || !repository().join(path).exists() {
            return Err(format!("there is no {path}"));
        }
        match &self.anchor {
            Some(anchor) if !anchors(&Page::read(path)).contains(anchor) => {
                Err(format!("{path} has no heading for #{anchor}"))
            }
            _ => Ok(()),
        }
    }
}

/// As GitHub makes them of the headings.
fn anchors(page: &Page) -> Vec<String> {
    let mut anchors = Vec::new();
    for (_, part) in &page.parts {
        let Part::Heading(_, heading) = part else {
            continue;
        };
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
        let (mut anchor, mut repeats) = (plain.clone(), 0);
        while anchors.contains(&anchor) {
            repeats += 1;
            anchor = format!("{plain}-{repeats}");
        }
        anchors.push(anchor);
    }
    anchors
}

fn targets(page: &Page) -> Vec<(usize, Target)> {
    let mut targets = Vec::new();
    for (line, part) in &page.parts {
        if let Part::Link(link) = part
            && let Some(target) = Target::of(&page.path, link)
        {
            targets.push((*line, target));
        }
    }
    targets
}

fn broken_links(page: &Page) -> Vec<String> {
    let mut mistakes = Vec::new();
    for (line, target) in targets(page) {
        if let Err(why) = target.check() {
            mistakes.push(page.at(line, &why));
        }
    }
    mistakes
}

/// The pages under `docs/` that a line of source names, each with any anchor.
fn pages_named(line: &str) -> Vec<&str> {
    let is_in_path = |c: char| c.is_alphanumeric() || "/._-#".contains(c);
    let mut named = Vec::new();
    for word in line.split(|c| !is_in_path(c)) {
        // What is left of another site's address starts with two slashes.
        if let Some(start) = word.find("docs/")
            && word.contains(".md")
            && !word.starts_with("//")
        {
            named.push(word[start..].trim_end_matches('.'));
        }
    }
    named
}

#[test]
fn every_link_anchor_and_image_exists() {
    let pages = page::under("");
    assert_none(&Vec::from_iter(pages.iter().flat_map(broken_links)));
}

#[test]
fn a_broken_link_is_named_with_its_line() {
    let markdown = "[a](../LICENSE) [b](https://example.org/x) [c](README.md#reference)\n\n\
                    ![d](images/lost.png)\n[e](../README.md#lost)\n";
    assert_eq!(
        broken_links(&Page::parse(INDEX, markdown)),
        [
            format!("{INDEX}:3: there is no docs/images/lost.png"),
            format!("{INDEX}:4: README.md has no heading for #lost"),
        ]
    );
    let headings = Page::parse("", "# The `kata` command, in C++\n## Ação\n## Ação\n");
    assert_eq!(
        anchors(&headings),
        ["the-kata-command-in-c", "ação", "ação-1"]
    );
}

#[test]
fn every_page_can_be_reached_from_the_index() {
    let pages = page::under("docs/");
    let mut reached = BTreeSet::new();
    let mut waiting = vec![INDEX.to_owned()];
    while let Some(path) = waiting.pop() {
        if let Some(page) = pages.iter().find(|page| page.path == path)
            && reached.insert(path)
        {
            waiting.extend(targets(page).into_iter().map(|(_, target)| target.path));
        }
    }
    let mut mistakes = Vec::new();
    for page in pages.iter().filter(|page| !reached.contains(&page.path)) {
        mistakes.push(page.at(1, &format!("no links lead here from {INDEX}")));
    }
    assert_none(&mistakes);
}

#[test]
fn every_page_that_source_or_a_script_names_exists() {
    assert_eq!(
        pages_named("see $root/docs/README.md#reference."),
        ["docs/README.md#reference"]
    );
    let mut mistakes = Vec::new();
    // The changelog may tell of pages that are gone.
    for file in page::files().iter().filter(|file| *file != "CHANGELOG.md") {
        for (number, line) in (1..).zip(page::read(file).lines()) {
            for named in pages_named(line) {
                if let Err(why) = Target::of("", named).unwrap().check() {
                    mistakes.push(format!("{file}:{number}: {why}"));
                }
            }
        }
    }
    assert_none(&mistakes);
}

#[test]
fn every_language_has_a_page_with_the_same_headings() {
    let mut mistakes = Vec::new();
    for language in language::ALL {
        let page = Page::read(&format!("docs/students/{}.md", language.id()));
        let mut due = LANGUAGE_HEADINGS.into_iter().peekable();
        let mut stray = None;
        for (line, part) in &page.parts {
            if let Part::Heading(HeadingLevel::H2, heading) = part
                && due.next_if(|due| due == heading).is_none()
            {
                stray = stray.or(Some(*line));
            }
        }
        if stray.is_some() || due.peek().is_some() {
            let headings = LANGUAGE_HEADINGS.join("; ");
            let rule = format!("a language's page has these headings, in order: {headings}");
            mistakes.push(page.at(stray.unwrap_or(1), &rule));
        }
    }
    assert_none(&mistakes);
}
