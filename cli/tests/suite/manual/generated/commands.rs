//! The page of commands, from the definitions that `--help` is made of.

use clap::{Arg, Command};
use kata_judge::internals::language;

use super::assert_page_has;

/// A flag that this many commands have, with the same help, is described only once.
const SHARED_BY: usize = 2;

/// The commands that do something, each with the words that start it.
fn leaves<'a>(name: &str, command: &'a Command) -> Vec<(String, &'a Command)> {
    if !command.has_subcommands() {
        return vec![(name.to_owned(), command)];
    }
    let mut all = Vec::new();
    for inner in command.get_subcommands() {
        if inner.get_name() != "help" && !inner.is_hide_set() {
            all.extend(leaves(&format!("{name} {}", inner.get_name()), inner));
        }
    }
    all
}

fn own_arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|argument| {
        !argument.is_global_set() && !argument.is_hide_set() && argument.get_id() != "help"
    })
}

/// As the help of several flags lists them. The page does so once.
fn languages() -> String {
    Vec::from_iter(language::ALL.iter().map(|language| language.id())).join(", ")
}

/// Its item in a list. `None` if there is nothing to say of it.
fn item(argument: &Arg) -> Option<String> {
    let mut sentences = Vec::from_iter(argument.get_help().map(ToString::to_string));
    if argument.get_action().takes_values() {
        let mut choices = Vec::new();
        for choice in argument.get_possible_values() {
            choices.push(match choice.get_help() {
                Some(help) if argument.get_id() != "locale" => {
                    format!("`{}` ({help})", choice.get_name())
                }
                _ => format!("`{}`", choice.get_name()),
            });
        }
        if !choices.is_empty() {
            sentences.push(format!("One of {}", choices.join(", ")));
        }
        if let Some(default) = argument.get_default_values().first() {
            sentences.push(format!("Default: {}", default.display()));
        }
    }
    for alias in argument.get_visible_aliases().unwrap_or_default() {
        sentences.push(format!("Also spelled `--{alias}`"));
    }
    if sentences.is_empty() {
        return None;
    }
    // Some defaults are written in the help itself.
    let text = sentences
        .join(". ")
        .replace(&format!("One of {}", languages()), "The language")
        .replace(" [default", ". Default")
        .replace(']', "");
    let name = argument.to_string().replace(['<', '>', '[', ']'], "");
    Some(format!("- `{name}`: {text}.\n"))
}

fn section(name: &str, command: &Command, shared: &[String]) -> String {
    let (mut usage, mut items, mut also) = (name.to_owned(), String::new(), Vec::new());
    for argument in own_arguments(command) {
        if argument.is_positional() || argument.is_required_set() {
            usage += &format!(" {argument}").replace(['<', '>'], "");
        }
        match (item(argument), argument.get_long()) {
            (Some(item), Some(flag)) if shared.contains(&item) => also.push(format!("`--{flag}`")),
            (Some(item), _) => items += &item,
            (None, _) => {}
        }
    }
    if !also.is_empty() {
        items += &format!("- [Shared](#shared-flags): {}.\n", also.join(", "));
    }
    let about = command.get_about().unwrap();
    let mut section = format!("## `{name}`\n\n");
    if usage != name {
        section += &format!("`{usage}`: ");
    }
    section += &format!("{about}.\n");
    if !items.is_empty() {
        section += &format!("\n{items}");
    }
    if let Some(more) = command.get_after_help() {
        section += &format!("\n{more}\n");
    }
    section
}

#[test]
fn the_page_of_commands_has_every_command_and_flag() {
    let mut kata = kata_cli::command_line();
    kata.build();
    let commands = leaves("kata", &kata);

    let mut flags = Vec::new();
    for (_, command) in &commands {
        let named = own_arguments(command).filter(|argument| !argument.is_positional());
        flags.extend(named.filter_map(item));
    }
    let mut shared = flags.clone();
    shared.retain(|flag| flags.iter().filter(|other| *other == flag).count() >= SHARED_BY);
    shared.sort();
    shared.dedup();

    let global = kata
        .get_arguments()
        .filter(|argument| argument.is_global_set());
    let mut sections = vec![format!(
        "A `LANG` is one of {}.\n\n\
         ## Shared flags\n\nEvery command takes these:\n\n{}\nSome commands take these:\n\n{}",
        languages(),
        String::from_iter(global.filter_map(item)),
        shared.concat()
    )];
    for (name, command) in &commands {
        sections.push(section(name, command, &shared));
    }
    assert_page_has("docs/reference/commands.md", &sections.join("\n"));
}
