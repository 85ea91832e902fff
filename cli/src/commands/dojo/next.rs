//! `kata dojo next`.

use jiff::ZonedDateTime;
use jiff::civil::Date;
use kata_judge::internals::root::Root;

use crate::dojo::schedule::Rule;
use crate::exit::Status;
use crate::output;

#[derive(clap::Args)]
pub struct Next {
    /// Only dates later than this one [default: today]
    #[arg(long, value_name = "DATE", value_parser = date)]
    after: Option<Date>,
    /// How many dates
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    /// Such as "last friday" [default: `meets` in dojos/dojo.toml, else "first thursday"]
    #[arg(long)]
    rule: Option<Rule>,
}

fn date(text: &str) -> Result<Date, &'static str> {
    text.parse()
        .map_err(|_| "write a date that exists, as in 2027-02-04")
}

impl Next {
    pub fn run(self, root: Option<&Root>) -> anyhow::Result<Status> {
        let rule = match (self.rule, root) {
            (Some(rule), _) => rule,
            (None, Some(root)) => Rule::of(root)?.unwrap_or_default(),
            (None, None) => Rule::default(),
        };
        for date in rule
            .after(self.after.unwrap_or_else(|| ZonedDateTime::now().date()))
            .take(self.count.into())
        {
            output::line(date)?;
        }
        Ok(Status::Fine)
    }
}
