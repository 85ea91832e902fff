//! The command line: each command's arguments, and what it prints.

mod check;
mod class;
mod contestant;
mod dojo;
mod global;
mod growth;
mod import;
mod new;
mod publish;
mod rank;
mod serve;
mod setup;
mod similar;
mod status;
mod submit;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use kata_judge::internals::harness;
use kata_judge::internals::judge::pool;
use kata_judge::internals::root::Root;

use self::global::Global;
use crate::contest::offer::window;
use crate::exit::{self, Status};
use crate::{doctor, output};

/// Judge code katas, run a contest, host a dojo.
#[derive(Parser)]
#[command(name = "kata", version, after_help = exit::HELP)]
struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Learn by solving katas, one after another; start in an empty folder
    Play(contestant::play::Play),
    /// List the katas
    List,
    /// Show a kata's statement, interface and examples
    Show(contestant::show::Show),
    /// Write a stub to start an entry from
    Start(contestant::start::Start),
    /// Grade entries, and show what failed
    Judge(contestant::judge::JudgeEntries),
    /// Run an entry on an input of your own
    Run(contestant::run::Run),
    /// Grade as `cargo test` does, with libtest's arguments
    #[command(disable_help_flag = true)]
    Grade {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Copy a classic kata from the shelf into the contest, or list the shelf
    Add(setup::add::Add),
    /// Write a small working kata, as a start to edit
    New(new::New),
    /// Prove that a kata's cases are valid, right, and catch wrong solutions
    Check(check::Check),
    /// Make katas of another collection's exercises
    #[command(subcommand)]
    Import(import::Collection),
    /// Make a contest of your own, with a starter kata
    Init(setup::init::Init),
    /// Set when a kata takes entries, and in which languages
    Open(setup::open::Open),
    /// Print the post that opens a kata: rules, dates, statement and stubs
    Announce(setup::announce::Announce),
    /// Load the list of the only people who may enter, or show it
    Roster(class::roster::LoadRoster),
    /// Give one person a later deadline
    Extend(class::extend::Extend),
    /// Copy the contest for contestants, without answers, keys or entries
    Handout(setup::handout::Handout),
    /// Take an entry into the contest, and keep this version of it
    Submit(submit::Submit),
    /// Issue or replace the key with which an author uses the form
    Key(class::key::IssueKey),
    /// Serve the statements, the form for entries, and the results
    Serve(serve::Serve),
    /// Show each kata's state and deadline, and who has entered with what verdict
    Status(status::Overview),
    /// Rank a kata's entries, or the authors over all katas
    Rank(rank::Rank),
    /// Write a page for each person, with the version that counts and its result
    Feedback(class::feedback::WriteFeedback),
    /// Measure how the time of each entry grows with the size of its input
    Growth(growth::MeasureGrowth),
    /// Find entries that may be copies of one another
    Similar(similar::Similar),
    /// Write the results as a static site, and as Markdown for a blog
    Publish(publish::Publish),
    /// Host a coding dojo, and write it up
    #[command(subcommand)]
    Dojo(dojo::Dojo),
    /// List the toolchains, and try each protection
    Doctor(doctor::Doctor),
    /// Print a script that completes `kata` in a shell
    Completions { shell: clap_complete::Shell },
}

fn run(Cli { global, command }: Cli) -> anyhow::Result<Status> {
    // The commands that take a date refuse such a zone. These only show times.
    if let (Command::Serve(_) | Command::Dojo(_), Err(unknown)) = (&command, window::local_zone()) {
        output::warning(format!("times are in UTC: {unknown}"));
    }
    match command {
        Command::Play(play) => play.run(&global),
        Command::List => contestant::list::run(&global.root()?),
        Command::Show(show) => show.run(&global.root()?),
        Command::Start(start) => start.run(&global.root()?),
        Command::Judge(judge) => judge.run(&global.root()?),
        Command::Run(run) => run.run(&global.root()?),
        Command::Grade { arguments } => Ok(harness::main(global.root.as_deref(), arguments).into()),
        Command::Add(add) => add.run(&global).map(|()| Status::Fine),
        Command::New(new) => new.run(&global.root()?),
        Command::Check(check) => check.run(&global.root()?),
        Command::Import(collection) => collection.run(&global.root()?),
        Command::Init(init) => init.run().map(|()| Status::Fine),
        Command::Open(open) => open.run(&global.root()?).map(|()| Status::Fine),
        Command::Handout(handout) => handout.run(&global.root()?).map(|()| Status::Fine),
        Command::Submit(submit) => submit.run(&global.root()?),
        Command::Key(key) => key.run(&global.root()?).map(|()| Status::Fine),
        Command::Roster(roster) => roster.run(&global.root()?).map(|()| Status::Fine),
        Command::Extend(extend) => extend.run(&global.root()?).map(|()| Status::Fine),
        Command::Announce(announce) => announce.run(&global.root()?).map(|()| Status::Fine),
        Command::Serve(serve) => serve.run(global.root()?),
        Command::Status(overview) => overview.run(&global.root()?),
        Command::Rank(rank) => rank.run(&global.root()?),
        Command::Feedback(feedback) => feedback.run(&global.root()?).map(|()| Status::Fine),
        Command::Growth(growth) => growth.run(&global.root()?),
        Command::Similar(similar) => similar.run(&global.root()?),
        Command::Publish(publish) => publish.run(&global.root()?),
        Command::Dojo(dojo) => dojo.run(&global),
        Command::Doctor(doctor) => {
            // It works outside a contest too, but must not pass over a wrong recipe.
            let in_contest = Root::find(global.root.as_deref()).is_ok();
            doctor.run(in_contest.then(|| global.root()).transpose()?)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command_line(), "kata", &mut script);
            output::raw(&script)?;
            Ok(Status::Fine)
        }
    }
}

/// The commands and their flags, for completions and for the manual.
pub fn command_line() -> clap::Command {
    Cli::command()
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    output::choose_color(cli.global.color);
    crate::shelf::carry_programs();
    pool::with_stack(|| run(cli))
        .unwrap_or_else(|error| Status::report(&error))
        .into()
}
