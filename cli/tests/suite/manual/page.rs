//! The repository's Markdown, as the parts that the tests look at.

use std::fs;

use kata_judge::internals::text::with_slashes;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use crate::fixture::repository;

pub struct Page {
    /// From the repository's root, with slashes.
    pub path: String,
    /// Each with the line that it starts on.
    pub parts: Vec<(usize, Part)>,
}

pub enum Part {
    Heading(HeadingLevel, String),
    /// Where a link or an image points.
    Link(String),
    InlineCode(String),
    /// A fenced block. `info` is what follows the opening fence.
    Block {
        info: String,
        text: String,
    },
    /// What stands between `<!--` and `-->`.
    Comment(String),
}

impl Page {
    pub fn read(path: &str) -> Self {
        Self::parse(path, &read(path))
    }

    pub fn parse(path: &str, markdown: &str) -> Self {
        let mut parts = Vec::new();
        // The text since the last heading or block began.
        let mut text = String::new();
        let mut info = String::new();
        let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
        for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
            let part = match event {
                Event::Start(Tag::Heading { .. } | Tag::HtmlBlock) => {
                    text.clear();
                    continue;
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    info = match kind {
                        CodeBlockKind::Fenced(info) => info.to_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                    continue;
                }
                Event::Text(more) | Event::Html(more) => {
                    text += &more;
                    continue;
                }
                Event::Code(code) => {
                    text += &code;
                    Part::InlineCode(code.to_string())
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    Part::Link(dest_url.to_string())
                }
                Event::End(TagEnd::Heading(level)) => Part::Heading(level, text.clone()),
                Event::End(TagEnd::CodeBlock) => Part::Block {
                    info: info.clone(),
                    text: text.clone(),
                },
                Event::End(TagEnd::HtmlBlock) => match comment(&text) {
                    Some(comment) => Part::Comment(comment.to_owned()),
                    None => continue,
                },
                _ => continue,
            };
            let line = markdown[..range.start].matches('\n').count() + 1;
            parts.push((line, part));
        }
        Self {
            path: path.to_owned(),
            parts,
        }
    }

    /// A mistake, with its place.
    pub fn at(&self, line: usize, mistake: &str) -> String {
        format!("{}:{line}: {mistake}", self.path)
    }
}

fn comment(html: &str) -> Option<&str> {
    let inside = html.trim().strip_prefix("<!--")?.strip_suffix("-->")?;
    Some(inside.trim())
}

/// The lines of a block that starts on `fence`, each with its number. A line that ends in `\` takes in the next.
pub fn joined_lines(fence: usize, text: &str) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    for (number, line) in (fence + 1..).zip(text.lines()) {
        match lines.last_mut() {
            Some((_, last)) if last.ends_with(" \\") => {
                last.pop();
                *last += line;
            }
            _ => lines.push((number, line.to_owned())),
        }
    }
    lines
}

/// A file of the repository, with the same line ends in any checkout.
pub fn read(path: &str) -> String {
    let bytes = fs::read(repository().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
}

/// The repository's files, less what tools write and the tests' data.
pub fn files() -> Vec<String> {
    const WRITTEN_BY_TOOLS: [&str; 3] = ["target", "node_modules", "__pycache__"];
    const HIDDEN_BUT_OURS: [&str; 3] = [".cargo", ".ci", ".github"];
    let is_ours = |name: &str| {
        HIDDEN_BUT_OURS.contains(&name)
            || !(name.starts_with('.') || WRITTEN_BY_TOOLS.contains(&name))
    };
    let walk = WalkDir::new(repository()).min_depth(1).sort_by_file_name();
    let mut files = vec!["cli/tests/data/releases/README.md".to_owned()];
    for item in walk
        .into_iter()
        .filter_entry(|item| is_ours(&item.file_name().to_string_lossy()))
    {
        let item = item.unwrap();
        let path = with_slashes(item.path().strip_prefix(repository()).unwrap());
        let path = path.display().to_string();
        if item.file_type().is_file() && !path.starts_with("cli/tests/data/") {
            files.push(path);
        }
    }
    files
}

/// The Markdown files whose paths start so.
pub fn under(start: &str) -> Vec<Page> {
    let mut paths = files();
    paths.retain(|path| path.starts_with(start) && path.ends_with(".md"));
    assert!(!paths.is_empty(), "no page's path starts with {start}");
    paths.iter().map(|path| Page::read(path)).collect()
}

#[track_caller]
pub fn assert_none(mistakes: &[String]) {
    assert!(mistakes.is_empty(), "\n{}\n", mistakes.join("\n"));
}
