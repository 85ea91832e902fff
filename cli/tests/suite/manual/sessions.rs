//! Follows each page of the manual as its reader would, from top to bottom, in one shell.
//!
//! - In a `console` block, a line that starts with `$ ` is a command. It must succeed, unless its comment has the
//!   word `fails`. The other lines must be in its output, in order. Runs of blanks count as one, and `…` is any text.
//! - A block with `title="PATH"` after its language is written to that file.
//! - `<!-- setup: COMMAND -->` is run unseen.
//! - `<!-- needs: kotlin -->` names a toolchain that the page needs, beside Rust and Python.
//!
//! `MANUAL_PAGE=students/go` runs only the pages whose paths under `docs/` start so.

use std::sync::Mutex;
use std::{env, thread};

use kata_judge::internals::cache::Cache;
use kata_judge::internals::judge::pool;
use kata_judge::internals::language;

use super::page::{self, Page, Part, assert_none, joined_lines};
use super::shell::Shell;
use crate::fixture::{needs, shared_cache};

const NOT_FOUND: i32 = 127;

enum Step {
    Write { path: String, text: String },
    Run(Run),
}

struct Run {
    line: usize,
    command: String,
    /// The output that the page shows, each line with its number.
    shown: Vec<(usize, String)>,
}

struct Session<'a> {
    page: &'a Page,
    languages: Vec<&'a str>,
    steps: Vec<Step>,
}

impl Run {
    fn step(line: usize, command: &str) -> Step {
        Step::Run(Self {
            line,
            command: command.trim().to_owned(),
            shown: Vec::new(),
        })
    }

    fn must_fail(&self) -> bool {
        let Some((_, comment)) = self.command.rsplit_once(" #") else {
            return false;
        };
        comment
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word == "fails")
    }

    /// The first line of the page that `output` lacks.
    fn first_missing(&self, output: &str) -> Option<&(usize, String)> {
        let output = single_spaced(output);
        let mut rest = output.as_str();
        for shown in &self.shown {
            for piece in shown.1.split('…') {
                match rest.split_once(&single_spaced(piece)) {
                    Some((_, after)) => rest = after,
                    None => return Some(shown),
                }
            }
        }
        None
    }

    fn check(&self, page: &Page, shell: &mut Shell) -> Result<(), String> {
        let command = &self.command;
        let outcome = shell.run(&page.at(self.line, command), command);
        let (status, output) = (outcome.status, outcome.output);
        let (line, mistake) = if status == NOT_FOUND || (status != 0) != self.must_fail() {
            (self.line, format!("the exit status is {status}"))
        } else if let Some((line, shown)) = self.first_missing(&output) {
            (*line, format!("the output lacks `{shown}`"))
        } else {
            return Ok(());
        };
        Err(page.at(line, &format!("{mistake}\n$ {command}\n{output}")))
    }
}

fn single_spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn title(info: &str) -> Option<&str> {
    let (_, rest) = info.split_once("title=\"")?;
    Some(rest.split_once('"')?.0)
}

fn console_steps(page: &Page, fence: usize, text: &str) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    for (line, text) in joined_lines(fence, text) {
        if let Some(command) = text.strip_prefix("$ ") {
            steps.push(Run::step(line, command));
        } else if let Some(Step::Run(run)) = steps.last_mut() {
            run.shown.push((line, text));
        } else {
            return Err(page.at(line, "start with `$ `, or make this a `text` block"));
        }
    }
    Ok(steps)
}

impl<'a> Session<'a> {
    fn of(page: &'a Page) -> Result<Self, String> {
        let (mut languages, mut steps) = (vec!["python"], Vec::new());
        for (line, part) in &page.parts {
            match part {
                Part::Block { info, text } if info == "console" => {
                    steps.extend(console_steps(page, *line, text)?);
                }
                Part::Block { info, text } => steps.extend(title(info).map(|path| Step::Write {
                    path: path.to_owned(),
                    text: text.clone(),
                })),
                Part::Comment(comment) => match comment.split_once(':') {
                    Some(("setup", command)) => steps.push(Run::step(*line, command)),
                    Some(("needs", names)) => {
                        for name in names.split([',', ' ']).filter(|name| !name.is_empty()) {
                            let unknown = || page.at(*line, &format!("`{name}` is no language"));
                            languages.push(language::by_name(name).ok_or_else(unknown)?.id());
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        Ok(Self {
            page,
            languages,
            steps,
        })
    }

    fn has_its_toolchains(&self) -> bool {
        let cache = Cache::at(shared_cache());
        self.languages.iter().all(|id| {
            let toolchain = language::by_name(id).unwrap().toolchain(&cache);
            needs(&format!("{id} for {}", self.page.path), toolchain.is_ok())
        })
    }

    /// Stops at the first mistake, since later steps build on it.
    fn follow(&self) -> Result<(), String> {
        let mut shell = Shell::start();
        for step in &self.steps {
            match step {
                Step::Write { path, text } => shell.write(path, text),
                Step::Run(run) => run.check(self.page, &mut shell)?,
            }
        }
        Ok(())
    }
}

#[test]
fn every_page_does_what_it_shows() {
    let only = env::var("MANUAL_PAGE").unwrap_or_default();
    let pages = page::under(&format!("docs/{only}"));
    let (mut sessions, mut mistakes) = (Vec::new(), Vec::new());
    for page in &pages {
        match Session::of(page) {
            Ok(session) if session.steps.is_empty() || !session.has_its_toolchains() => {}
            Ok(session) => sessions.push(session),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    let (waiting, mistakes) = (Mutex::new(sessions), Mutex::new(mistakes));
    let next = || waiting.lock().unwrap().pop();
    thread::scope(|scope| {
        for _ in 0..pool::cores() {
            scope.spawn(|| {
                while let Some(session) = next() {
                    let mistake = session.follow().err();
                    mistakes.lock().unwrap().extend(mistake);
                }
            });
        }
    });
    assert_none(&mistakes.into_inner().unwrap());
}

fn follow(markdown: &str) -> Result<(), String> {
    Session::of(&Page::parse("page.md", markdown))?.follow()
}

#[test]
fn a_page_keeps_its_folder_and_its_files_from_block_to_block() {
    let markdown = r#"
<!-- setup: mkdir inner -->
```console
$ cd inner
```
```text title="deep/note.txt"
took   12 ms
done
```
```sh
false
```
```console
$ cat ../inner/deep/note.txt
took … ms
done
$ kata judge    # fails, with no contest
error:
```"#;
    assert_eq!(follow(markdown), Ok(()));
}

#[test]
fn a_page_that_is_wrong_is_named_with_its_line() {
    for (lines, mistake) in [
        ("$ true\n$ false", "page.md:3: the exit status is 1"),
        ("$ true  # fails", "page.md:2: the exit status is 0"),
        ("$ ktaa  # fails", "page.md:2: the exit status is 127"),
        ("$ echo a b\nb\na", "page.md:4: the output lacks `a`"),
        ("$ echo a\n$ echo b\na", "page.md:4: the output lacks `a`"),
        ("$ echo a b\na … c", "page.md:3: the output lacks `a … c`"),
        ("accepted", "page.md:2: start with `$ `"),
    ] {
        let found = follow(&format!("```console\n{lines}\n```")).unwrap_err();
        assert!(found.starts_with(mistake), "{found}");
    }
    let found = follow("<!-- needs: cobol -->").unwrap_err();
    assert_eq!(found, "page.md:1: `cobol` is no language");
}
