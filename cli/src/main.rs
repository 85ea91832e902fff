//! The `kata` command.

mod author;
mod contestant;
mod doctor;
mod dojo;
mod import;
mod intake;
mod output;
mod publish;
mod ranking;
mod serve;
mod setup;
mod site;
mod status;
mod text_file;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use kata_judge::diagnostic::Diagnostic;
use kata_judge::judge::pool;
use kata_judge::root::Root;

use crate::status::Status;

/// Judge code katas, run a contest, host a dojo.
#[derive(Parser)]
#[command(name = "kata", version, after_help = status::HELP)]
struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Args)]
pub struct Global {
    /// The contest's folder [default: KATA_ROOT, else the nearest folder upward that has katas/]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    /// When to use color
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
}

impl Global {
    pub fn root(&self) -> Result<Root, Diagnostic> {
        Root::find(self.root.as_deref())
    }
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Contestant(contestant::Command),
    #[command(flatten)]
    Author(author::Command),
    #[command(flatten)]
    Import(import::Command),
    #[command(flatten)]
    Setup(setup::Command),
    #[command(flatten)]
    Intake(intake::Command),
    #[command(flatten)]
    Serve(serve::Command),
    #[command(flatten)]
    Ranking(ranking::Command),
    #[command(flatten)]
    Publish(publish::Command),
    #[command(flatten)]
    Dojo(dojo::Command),
    /// List the toolchains, and try each protection
    Doctor(doctor::Doctor),
    /// Print a script that completes `kata` in a shell
    Completions { shell: clap_complete::Shell },
}

fn run(Cli { global, command }: Cli) -> anyhow::Result<Status> {
    match command {
        Command::Contestant(command) => command.run(&global),
        Command::Author(command) => command.run(&global),
        Command::Import(command) => command.run(&global),
        Command::Setup(command) => command.run(&global),
        Command::Intake(command) => command.run(&global),
        Command::Serve(command) => command.run(&global),
        Command::Ranking(command) => command.run(&global),
        Command::Publish(command) => command.run(&global),
        Command::Dojo(command) => command.run(&global),
        Command::Doctor(doctor) => doctor.run(&global),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kata", &mut script);
            output::raw(&script)?;
            Ok(Status::Fine)
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    output::choose_color(cli.global.color);
    pool::with_stack(|| run(cli)).unwrap_or_else(|error| Status::report(&error)).into()
}
