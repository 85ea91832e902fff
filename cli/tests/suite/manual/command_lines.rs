//! The commands that the manual shows but cannot run are at least ones that `kata` takes.
//!
//! Each `kata …` line of an `sh` block must parse, and inline code may name only real commands and flags.
//! A placeholder is in capitals.

use clap::Command;
use clap::builder::ValueParser;
use clap::error::{ContextKind, ErrorKind};

use super::page::{self, Page, Part, assert_none, joined_lines};

/// The heading of a column in a class list.
const NOT_A_COMMAND: &str = "kata id";

fn is_placeholder(word: &str) -> bool {
    word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)
}

/// The calls of `kata` in a line for the shell, each as its words.
fn calls(line: &str) -> Result<Vec<Vec<String>>, String> {
    let words = shlex::split(line).ok_or("a quote is not closed")?;
    let is_operator = |word: &String| {
        ["|", "||", "&", "&&", ";"].contains(&word.as_str())
            || word.starts_with(['<', '>'])
            || word.starts_with("2>")
    };
    let comes_before =
        |word: &&String| ["$", "cargo"].contains(&word.as_str()) || word.contains('=');
    let mut calls = Vec::new();
    for command in words.split(is_operator) {
        let call = Vec::from_iter(command.iter().skip_while(comes_before).cloned());
        if call.first().is_some_and(|program| program == "kata") {
            calls.push(call);
        }
    }
    Ok(calls)
}

fn taking_any_value(command: Command) -> Command {
    command
        .mut_subcommands(taking_any_value)
        .mut_args(|argument| {
            if argument.get_action().takes_values() {
                argument.value_parser(ValueParser::string())
            } else {
                argument
            }
        })
}

fn parse(call: &[String]) -> Result<(), String> {
    let mut parsed = kata_cli::command_line().try_get_matches_from(call);
    if let Err(error) = &parsed
        && let Some(value) = error.get(ContextKind::InvalidValue)
        && is_placeholder(&value.to_string())
    {
        parsed = taking_any_value(kata_cli::command_line()).try_get_matches_from(call);
    }
    match parsed {
        Err(error)
            if ![ErrorKind::DisplayHelp, ErrorKind::DisplayVersion].contains(&error.kind()) =>
        {
            let message = error.to_string();
            Err(message.split("\n\n").next().unwrap().to_owned())
        }
        _ => Ok(()),
    }
}

fn check_line(line: &str) -> Result<(), String> {
    if !line.contains("kata ") {
        return Ok(());
    }
    calls(line)?.iter().try_for_each(|call| parse(call))
}

/// Inline code may leave out arguments and values, so only its names are checked.
fn check_mention(kata: &Command, code: &str) -> Result<(), String> {
    let Some(rest) = code.trim_start_matches("cargo ").strip_prefix("kata ") else {
        return Ok(());
    };
    let mut command = kata;
    let mut words = rest.split_whitespace().peekable();
    while command.has_subcommands()
        && let Some(word) = words.next_if(|word| word.starts_with(char::is_lowercase))
    {
        command = command
            .find_subcommand(word)
            .ok_or(format!("`{code}`: there is no command `{word}`"))?;
    }
    // `kata grade` hands its flags to libtest.
    if command.get_name() == "grade" {
        return Ok(());
    }
    for word in words.take_while(|word| *word != "|") {
        let Some(flag) = word.trim_matches(['[', ']']).strip_prefix("--") else {
            continue;
        };
        let flag = flag.split('=').next().unwrap();
        let is_known = command.get_arguments().any(|argument| {
            argument.get_long() == Some(flag)
                || argument
                    .get_all_aliases()
                    .unwrap_or_default()
                    .contains(&flag)
        });
        if !is_known {
            return Err(format!("`{code}`: there is no flag `--{flag}`"));
        }
    }
    Ok(())
}

fn mistakes(page: &Page) -> Vec<String> {
    let mut kata = kata_cli::command_line();
    kata.build();
    let mut results = Vec::new();
    for (line, part) in &page.parts {
        match part {
            Part::InlineCode(code) if code != NOT_A_COMMAND => {
                results.push((*line, check_mention(&kata, code)))
            }
            Part::Block { info, text } if info == "sh" => {
                for (line, command) in joined_lines(*line, text) {
                    results.push((line, check_line(&command)));
                }
            }
            _ => {}
        }
    }
    results
        .into_iter()
        .filter_map(|(line, result)| Some(page.at(line, &result.err()?)))
        .collect()
}

#[test]
fn the_commands_that_are_not_run_are_real() {
    let pages = ["README.md", "docs/", "cli/assets/"].map(page::under);
    assert_none(&Vec::from_iter(pages.iter().flatten().flat_map(mistakes)));
}

#[test]
fn a_wrong_command_or_flag_is_named_with_its_line() {
    let markdown = "\
`kata dojo start --turn`, `kata rank --excel`, `kata --version`
`kata dojo stop`, `kata list --json`
```sh
KATA_SEED=2 kata judge --seed N --json > out.json  # it's fine
kata judge --seed N \\
    --jason
cd contest && kata judge --seed many
```";
    let found = mistakes(&Page::parse("page.md", markdown));
    let due = [
        "page.md:2: `kata dojo stop`: there is no command `stop`",
        "page.md:2: `kata list --json`: there is no flag `--json`",
        "page.md:5: error: unexpected argument '--jason'",
        "page.md:7: error: invalid value 'many'",
    ];
    assert_eq!(found.len(), due.len(), "{found:#?}");
    for (found, due) in found.iter().zip(due) {
        assert!(found.starts_with(due), "{found}");
    }
}
