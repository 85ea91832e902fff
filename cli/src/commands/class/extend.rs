//! `kata extend`.

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;

use crate::contest::author::Author;
use crate::contest::history;
use crate::contest::offer::extensions::Extensions;
use crate::contest::offer::window::{self, Arrival, BareDate, Phase, Window};
use crate::contest::offer::{privacy, state, terms};
use crate::contest::people::{keys, roster};
use crate::output;
use crate::site::Locale;

#[derive(clap::Args)]
pub struct Extend {
    kata: String,
    /// A name, an id or an e-mail address
    author: String,
    /// Their deadline; a bare date means the end of that day. The kata's own takes an extension back
    #[arg(long, value_name = "DATE")]
    closes: String,
}

impl Extend {
    pub fn run(self, root: &Root) -> anyhow::Result<()> {
        let kata = Kata::load(root, &self.kata)?;
        let common = Window::common(&kata).ok_or_else(|| {
            Diagnostic::new(format!("`{}` has no deadline to extend", kata.id))
                .help(format!("give it one with `kata open {}`", kata.id))
        })?;
        let author = keys::identify(root, &self.author)?;
        keys::check_enrolled(root, &author)
            .map_err(|error| Diagnostic::new(format!("`{}`: {error}", self.author)))?;
        let now = window::now_rounded_up();
        let closes = window::parse_option(&self.closes, BareDate::End, now)?.timestamp();
        // The kata's own deadline is shown, and so typed, without its fraction of a second.
        if closes.as_second() < common.closes.timestamp().as_second() {
            let deadline = state::time(&common.closes);
            return Err(
                Diagnostic::new(format!("that is before everyone's deadline, {deadline}"))
                    .help("give a later --closes")
                    .into(),
            );
        }
        let was_out = window::phase(&kata, Timestamp::now()) == Phase::Published;
        let own = (closes > common.closes.timestamp()).then_some(closes);
        let before = Window::of(&kata, author.id())?.unwrap_or(common.clone());
        Extensions::set(&kata, author.id(), own)?;

        let window = Window::of(&kata, author.id())?.unwrap_or(common);
        output::line(format!(
            "for {author}, {} closes {}",
            kata.id,
            state::time(&window.closes)
        ))?;
        if window.late_days > 0 {
            output::line(format!(
                "their late work is taken until {}",
                state::time(&window.ends())
            ))?;
        }
        warn_of_losses(&kata, &author, &before, &window)?;
        if !roster::exists(root) && keys::find(root, &author)?.is_none() {
            output::warning(format!(
                "`{author}` has no key and no entry yet: check the spelling"
            ));
        }
        if privacy::is_private(&kata) {
            return Ok(());
        }
        if let Some(due) = window::results_due(&kata)? {
            output::line(format!("the results are due {}", state::time(&due)))?;
        }
        if was_out && window.ends().timestamp() > Timestamp::now() {
            output::warning(
                "the results were out already, so this person may have read the solutions",
            );
        }
        Ok(())
    }
}

/// Names each kept version that an earlier deadline makes later than it was.
fn warn_of_losses(
    kata: &Kata,
    author: &Author,
    before: &Window,
    after: &Window,
) -> anyhow::Result<()> {
    if after.closes >= before.closes {
        return Ok(());
    }
    for version in history::versions(&kata.root, &kata.id, author.id())? {
        let how = match after.arrival(version.sent) {
            same if same == before.arrival(version.sent) => continue,
            Arrival::Late { days } => terms::lateness(after, days, Locale::English),
            _ => "too late, and loses its score".to_owned(),
        };
        output::warning(format!(
            "the version that {author} sent {} is now {how}; `--closes {}` undoes that",
            state::time_in(kata, version.sent)?,
            before.closes.strftime("%FT%T%.f%:z")
        ));
    }
    Ok(())
}
