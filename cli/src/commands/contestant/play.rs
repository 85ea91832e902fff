//! `kata play`.

use kata_judge::internals::language;

use crate::commands::global::{Global, language_help};
use crate::exit::Status;
use crate::play::{self, Choices};
use crate::site::{Locale, locale_parser};
use crate::{output, terminal};

#[derive(clap::Args)]
pub struct Play {
    /// The kata to go to [default: where you left off, else the easiest that you have not solved]
    kata: Option<String>,
    /// Your name, which names your files [default: as last time, else your login]
    #[arg(long = "as", value_name = "AUTHOR")]
    author: Option<String>,
    #[arg(long, help = language_help("as last time, else the contest's, else the first that is installed"))]
    lang: Option<String>,
    /// The language of the screen, the statements and the stubs [default: as last time, else en]
    #[arg(long, value_name = "LOCALE", ignore_case = true, value_parser = locale_parser())]
    locale: Option<Locale>,
    /// Show the data of hidden cases
    #[arg(long)]
    reveal: bool,
    /// Look for saves five times a second, where the system does not report them
    #[arg(long)]
    poll: bool,
}

impl Play {
    pub fn run(self, global: &Global) -> anyhow::Result<Status> {
        terminal::require("the screen of `kata play`")?;
        let root = play::folder::find(global.root.as_deref())?;
        let choices = Choices {
            kata: self.kata,
            author: self.author,
            language: self.lang.as_deref().map(language::named).transpose()?,
            locale: self.locale,
            reveal: self.reveal,
        };
        output::line(play::run(&root, choices, self.poll)?)?;
        Ok(Status::Fine)
    }
}
