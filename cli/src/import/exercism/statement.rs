//! The exercise's statement and credit, as a kata's README.

use std::path::Path;

use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::{file, text};

const METADATA: &str = "metadata.toml";
/// The metadata, and then the statement's parts in order.
pub const FILES: [&str; 4] = [
    METADATA,
    "introduction.md",
    "instructions.md",
    "description.md",
];
const MAX_BYTES: u64 = 128 << 10;
const REPOSITORY: &str = "https://github.com/exercism/problem-specifications";

#[derive(Default)]
pub struct Statement {
    pub title: Option<String>,
    /// Markdown, with its headings from the second level down. Empty if the exercise has none.
    pub body: String,
    /// The collection's licence, which asks to go with every copy.
    pub license: Option<String>,
    blurb: Option<String>,
    source: Option<String>,
    source_url: Option<String>,
}

fn read(path: &Path) -> Result<Option<String>, Diagnostic> {
    path.exists()
        .then(|| file::read_text(path, path, MAX_BYTES))
        .transpose()
}

pub fn one_line(text: &str) -> String {
    text::printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

impl Statement {
    /// `whole` is `folder` as an absolute path.
    pub fn read(folder: &Path, whole: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(METADATA);
        let toml = read(&path)?.unwrap_or_default();
        let metadata = toml_edit::Document::parse(&toml).map_err(|error| {
            Diagnostic::new(format!("this is not valid TOML: {}", error.message()))
                .at(Place::within(
                    &path,
                    &toml,
                    error.span().map_or(0, |span| span.start),
                ))
                .help("mend it here, or copy the file again")
        })?;
        let field = |key| {
            metadata
                .get(key)?
                .as_str()
                .map(one_line)
                .filter(|text| !text.is_empty())
        };
        let mut parts = Vec::new();
        for file in &FILES[1..] {
            parts.extend(read(&folder.join(file))?.map(|markdown| standard(markdown.trim())));
        }
        let licenses = whole
            .ancestors()
            .take(3)
            .filter_map(|folder| read(&folder.join("LICENSE")).ok().flatten());
        Ok(Self {
            title: field("title"),
            body: parts.join("\n").trim_end().to_owned(),
            license: licenses
                .into_iter()
                .find(|license| license.contains("Exercism")),
            blurb: field("blurb"),
            source: field("source"),
            source_url: field("source_url"),
        })
    }

    /// `task` is Markdown that says what the kata's function is, and `comments` are those of the data.
    pub fn readme(&self, title: &str, slug: &str, task: &str, comments: &str) -> String {
        let mut parts = vec![format!("# {title}")];
        parts.extend(self.blurb.clone());
        parts.extend((!self.body.is_empty()).then(|| self.body.clone()));
        parts.push(format!("## In this kata\n\n{task}"));
        if !comments.is_empty() {
            parts.push(format!(
                "## Notes on the cases\n\nThese come with Exercism's cases. Where they differ from the section above, \
                 that section holds.\n\n{}",
                text::fence(comments, "text")
            ));
        }
        parts.push(format!(
            "## Source\n\nThe statement and the cases are from the exercise `{slug}` of \
             [exercism/problem-specifications]({REPOSITORY}). Copyright (c) Exercism, under the \
             [MIT License]({REPOSITORY}/blob/main/LICENSE)."
        ));
        let link = self
            .source_url
            .as_ref()
            .map(|url| format!("<{}>", url.replace(' ', "%20")));
        let origin: Vec<String> = self.source.clone().into_iter().chain(link).collect();
        parts.extend(
            (!origin.is_empty()).then(|| format!("Exercism credits: {}", origin.join(" "))),
        );
        parts.join("\n\n") + "\n"
    }
}

/// Moves each heading a level down, and makes quotes of Exercism's own blocks, such as `exercism/note`.
fn standard(markdown: &str) -> String {
    let (mut code, mut aside): (Option<&str>, Option<&str>) = (None, None);
    let mut out = String::new();
    for line in markdown.lines() {
        let content = line.trim();
        let mark = if content.starts_with('~') { '~' } else { '`' };
        let (fence, info) =
            content.split_at(content.len() - content.trim_start_matches(mark).len());
        let closes = |open: Option<&str>| {
            info.is_empty() && open.is_some_and(|open| fence.starts_with(open))
        };
        let mut line = line.to_owned();
        if code.is_some() {
            code = code.filter(|_| !closes(code));
        } else if closes(aside) {
            (aside, line) = (None, String::new());
        } else if fence.len() >= 3 && !info.contains('`') {
            match info.trim().strip_prefix("exercism/") {
                Some(kind) if aside.is_none() => {
                    (aside, line) = (
                        Some(fence),
                        format!("**{}**\n>", super::names::type_name(kind)),
                    );
                }
                _ => code = Some(fence),
            }
        } else if (1..6).contains(&line.find(|c| c != '#').unwrap_or(0))
            && line.trim_start_matches('#').starts_with(' ')
        {
            line.insert(0, '#');
        }
        out += match aside {
            Some(_) if line.is_empty() => ">",
            Some(_) => "> ",
            None => "",
        };
        out += &line;
        out.push('\n');
    }
    out
}
