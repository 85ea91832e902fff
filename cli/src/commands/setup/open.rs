//! `kata open`.

mod round;

use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::language::{self};
use kata_judge::internals::layout;
use kata_judge::internals::root::Root;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use self::round::RoundOptions;
pub use self::round::open_imported;
use crate::check::soundness;
use crate::contest::offer::offered::{self, Offered, Reason};
use crate::contest::offer::window::{self, Arrival, BareDate, Phase, Window};
use crate::contest::offer::{draft, privacy};
use crate::contest::people::roster;
use crate::output;
use crate::text_file::TextFile;

const WEEK: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Default, clap::Args)]
#[command(
    after_help = "A DATE is `now`, 2027-02-03, \"2027-02-03 14:15\" or 2027-02-03T14:15:00-03:00. \
                        Without a zone it is local.\nOn a kata that already has a contest, what you leave out stays."
)]
pub struct Open {
    /// One kata, or with --round several
    #[arg(value_name = "KATA", required_unless_present = "round")]
    katas: Vec<String>,
    /// When it opens; a bare date means the start of that day [default: now]
    #[arg(long, value_name = "DATE")]
    opens: Option<String>,
    /// How many days of 24 hours after opening it closes [default: 7]
    #[arg(long, value_name = "N", conflicts_with = "closes", value_parser = clap::value_parser!(u16).range(1..))]
    days: Option<u16>,
    /// How many hours after opening it closes, as in 3 or 2.5 [default for a round: 3]
    #[arg(long, value_name = "N", conflicts_with_all = ["closes", "days"], value_parser = hours)]
    hours: Option<SignedDuration>,
    /// When it closes; a bare date means the end of that day
    #[arg(long, value_name = "DATE")]
    closes: Option<String>,
    /// When the results are published; a bare date means the start of that day, or closing time if that is later [default: when it closes]
    #[arg(long, value_name = "DATE")]
    results: Option<String>,
    /// The languages that are ranked, as in java,groovy [default: all]
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',', num_args = 1..)]
    languages: Vec<String>,
    /// Each person sees only their own result, and nothing is published [default with a class list]
    #[arg(long)]
    private: bool,
    /// Publish the results, though there is a class list; refused once a private kata has entries
    #[arg(long, conflicts_with = "private")]
    public: bool,
    /// For how many days of 24 hours after it closes late work is taken [default: 0]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=365))]
    late_days: Option<u16>,
    /// The percentage of the score earned that each started late day costs [default: 0]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    late_penalty: Option<f64>,
    /// Offer it for practice, with no deadline
    #[arg(long, conflicts_with_all = ["opens", "days", "hours", "closes", "results", "languages", "private", "public", "late_days", "late_penalty"])]
    practice: bool,
    #[command(flatten)]
    round: RoundOptions,
}

fn hours(typed: &str) -> Result<SignedDuration, &'static str> {
    match typed.parse::<f64>() {
        Ok(hours) if hours > 0.0 && hours <= 10_000.0 => {
            Ok(SignedDuration::from_secs((hours * 3600.0).round() as i64))
        }
        _ => Err("give a number above 0 and up to 10000, such as 3 or 2.5"),
    }
}

/// A kata.toml while it is edited, with no mark of a draft or of practice.
struct Settings {
    file: TextFile,
    document: DocumentMut,
}

impl Settings {
    fn read(kata: &Kata) -> anyhow::Result<Self> {
        let file = TextFile::read(&kata.root, &kata.dir.join(layout::SETTINGS))?;
        let unmarked = draft::without_line(&draft::without_line(&file.text, "draft")?, "practice")?;
        Ok(Self {
            document: unmarked.parse()?,
            file,
        })
    }

    fn contest(&mut self) -> anyhow::Result<&mut dyn TableLike> {
        contest_table(&mut self.document)
            .ok_or_else(|| anyhow::anyhow!("kata.toml changed meanwhile"))
    }

    fn write(&self) -> std::io::Result<()> {
        self.file.replace(&self.document.to_string())
    }
}

fn percentage(typed: &str) -> Result<f64, &'static str> {
    match typed.trim_end_matches('%').parse() {
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("give a number from 0 to 100, such as 10"),
    }
}

struct Dates {
    opens: ZonedDateTime,
    closes: ZonedDateTime,
    results: ZonedDateTime,
}

impl Dates {
    fn of(kata: &Kata) -> Option<Self> {
        let contest = kata.contest.as_ref()?;
        let [opens, closes, results] =
            [contest.opens, contest.closes, contest.results].map(window::zoned);
        Some(Self {
            opens,
            closes,
            results,
        })
    }
}

impl Open {
    pub fn run(self, root: &Root) -> anyhow::Result<()> {
        if let Some(id) = &self.round.round {
            return round::run(&self, root, id);
        }
        let [id] = &self.katas[..] else {
            let error = Diagnostic::new("several katas open together only as a round");
            return Err(error.help("add --round NAME, or open one at a time").into());
        };
        let kata = Kata::load(root, id)?;
        round::refuse_alone(&kata)?;
        let offered_before = offered::katas(root)?;
        let mut settings = Settings::read(&kata)?;
        if self.practice {
            write_practice(&kata, &offered_before, &mut settings.document)?;
        } else {
            let now = window::now_rounded_up().to_zoned_datetime(window::local_zone()?);
            let start = self.start_when_bare(&kata, &now)?;
            let dates = self.dates(Dates::of(&kata), start, &now, WEEK)?;
            self.write_contest(&kata, &dates, &mut settings)?;
        }
        settings.write()?;

        let opened = Kata::load(root, id)?;
        if self.practice {
            output::line(format!(
                "wrote `practice = true` in katas/{0}/kata.toml: {0} is open, with no deadline",
                kata.id
            ))?;
        } else {
            print_dates(&opened, window::now_rounded_up())?;
        }
        if kata.draft {
            output::line("it is no longer a draft")?;
        }
        name_newly_withheld(root, &offered_before)?;
        soundness::warn_if_unsound(&opened);
        Ok(())
    }

    fn write_contest(
        &self,
        kata: &Kata,
        dates: &Dates,
        settings: &mut Settings,
    ) -> anyhow::Result<()> {
        if self.public {
            refuse_to_make_public(kata)?;
        }
        let languages = self.languages(kata)?;
        let contest = settings.contest()?;
        if Dates::of(kata).is_none_or(|old| old.opens != dates.opens) {
            set(contest, "opens", to_toml(&dates.opens)?);
        }
        set(contest, "closes", to_toml(&dates.closes)?);
        if self.results.is_some() || dates.results > dates.closes || contest.contains_key("results")
        {
            set(contest, "results", to_toml(&dates.results)?);
        }
        match languages {
            Some(ids) if ids.is_empty() => drop(contest.remove("languages")),
            Some(ids) => set(contest, "languages", ids.into_iter().collect()),
            None => {}
        }
        // The default is written too, so that a clone without the class list publishes nothing either.
        if self.private || self.public || privacy::is_private(kata) {
            set(contest, "private", (!self.public).into());
        }
        if let Some(days) = self.late_days {
            set(contest, "late_days", i64::from(days).into());
        }
        match self.late_penalty {
            Some(percent) if percent.fract() == 0.0 => {
                set(contest, "late_penalty", (percent as i64).into())
            }
            Some(percent) => set(contest, "late_penalty", percent.into()),
            None => {}
        }
        let has_late_days = contest.get("late_days").and_then(Item::as_integer) > Some(0);
        if self.late_penalty.is_some_and(|percent| percent > 0.0) && !has_late_days {
            let error = Diagnostic::new("a penalty is for late days, and this kata has none");
            return Err(error.help("add --late-days N").into());
        }
        Ok(())
    }

    /// With no option at all, the command starts a contest that has not begun.
    fn start_when_bare(
        &self,
        kata: &Kata,
        now: &ZonedDateTime,
    ) -> Result<Option<ZonedDateTime>, Diagnostic> {
        let is_bare = [&self.opens, &self.closes, &self.results]
            .iter()
            .all(|typed| typed.is_none())
            && self.days.is_none()
            && self.hours.is_none()
            && self.languages.is_empty()
            && !(self.private || self.public)
            && self.late_days.is_none()
            && self.late_penalty.is_none();
        match window::phase(kata, now.timestamp()) {
            Phase::Closed | Phase::Published if is_bare => Err(Diagnostic::new(format!(
                "the contest on `{}` is over",
                kata.id
            ))
            .help("extend it with --closes DATE, or start a new one with --opens now")),
            Phase::Upcoming if is_bare => Ok(Some(now.clone())),
            _ => Ok(None),
        }
    }

    /// `start` stands in for --opens, and `usual` is the length where nothing else gives one.
    fn dates(
        &self,
        old: Option<Dates>,
        start: Option<ZonedDateTime>,
        now: &ZonedDateTime,
        usual: SignedDuration,
    ) -> Result<Dates, Diagnostic> {
        let read = |typed: &Option<String>, bare| {
            let read = |text| window::parse_option(text, bare, now.timestamp());
            typed.as_deref().map(read).transpose()
        };
        // Moving the start of a contest that has begun would unrank its entries, so that takes --opens.
        let opens = match (read(&self.opens, BareDate::Start)?.or(start), &old) {
            (Some(opens), _) => opens,
            (None, Some(old)) => old.opens.clone(),
            // A whole second, so that the dates are just those that are printed.
            (None, None) => {
                now.saturating_sub(SignedDuration::from_nanos(now.subsec_nanosecond().into()))
            }
        };

        let days = self
            .days
            .map(|days| SignedDuration::from_hours(24 * i64::from(days)));
        let given = self.hours.or(days);
        let length = match (given, &old) {
            (Some(length), _) => length,
            (None, Some(old)) => old.closes.duration_since(&old.opens),
            (None, None) => usual,
        };
        let closes = match (read(&self.closes, BareDate::End)?, &old) {
            (Some(closes), _) => closes,
            (None, Some(old)) if given.is_none() && opens == old.opens => old.closes.clone(),
            (None, _) => opens
                .checked_add(length)
                .map_err(|_| Diagnostic::new("that is too far in the future"))?,
        };
        if closes.timestamp().as_millisecond() <= opens.timestamp().as_millisecond() {
            let message = format!(
                "it would close at {}, and open only at {}",
                shown(&closes),
                shown(&opens)
            );
            return Err(
                Diagnostic::new(message).help("give a later --closes, or an earlier --opens")
            );
        }

        // On the closing day itself, a bare date means as soon as it closes.
        let results =
            match read(&self.results, BareDate::Start)?.zip(read(&self.results, BareDate::End)?) {
                Some((_, latest))
                    if latest.timestamp().as_second() < closes.timestamp().as_second() =>
                {
                    return Err(Diagnostic::new(format!(
                        "the results would come before it closes, at {}",
                        shown(&closes)
                    ))
                    .help("give a later --results"));
                }
                Some((earliest, _)) => Some(earliest),
                None => old
                    .filter(|old| old.results > old.closes)
                    .map(|old| old.results),
            };
        Ok(Dates {
            opens,
            results: results
                .filter(|results| *results > closes)
                .unwrap_or(closes.clone()),
            closes,
        })
    }

    /// `None` leaves them as they are, and an empty list allows all.
    fn languages(&self, kata: &Kata) -> Result<Option<Vec<&'static str>>, Diagnostic> {
        match &self.languages[..] {
            [] => return Ok(None),
            [only] if only == "all" => return Ok(Some(Vec::new())),
            _ => {}
        }
        let mut ids = Vec::new();
        for name in &self.languages {
            let language = language::named(name.trim())?;
            if ids.contains(&language.id()) {
                continue;
            }
            ids.push(language.id());
            if let Err(why) = language.supports(&kata.interface) {
                output::warning(format!("nobody can enter in {}: {why}", language.name()));
            } else if let Err(why) = language.toolchain(&Cache::at(kata.root.cache_dir())) {
                output::warning(format!(
                    "this machine cannot judge {} yet: {why}",
                    language.name()
                ));
            }
        }
        Ok(Some(ids))
    }
}

fn refuse_to_make_public(kata: &Kata) -> Result<(), Diagnostic> {
    if !privacy::holds_private_work(kata) {
        return Ok(());
    }
    Err(Diagnostic::new(format!(
        "`{}` has entries, and their authors were told that nothing of them is published",
        kata.id
    ))
    .help("for a public contest or a round, copy the kata's folder under another name, and open the copy"))
}

fn write_practice(
    kata: &Kata,
    offered: &Offered,
    document: &mut DocumentMut,
) -> Result<(), Diagnostic> {
    // Without its dates, a contest's entries would be published at once, and late ones would be ranked.
    if kata.contest.is_some() {
        return Err(Diagnostic::new(format!(
            "`{}` has a contest, whose dates would be lost",
            kata.id
        ))
        .in_file(kata.root.shown(&kata.dir.join(layout::SETTINGS)))
        .help(way_to_practice(kata, offered)));
    }
    document.insert("practice", toml_edit::value(true));
    Ok(())
}

/// Without the folder's last contest, the katas that were never opened would be offered.
fn way_to_practice(kata: &Kata, offered: &Offered) -> String {
    let copy = "copy the kata's folder under another name, remove the copy's [contest] table, and use --practice on it";
    let unopened = offered
        .withheld
        .iter()
        .filter(|withheld| withheld.reason == Reason::NotOpened);
    let unopened: Vec<String> = unopened
        .map(|withheld| format!("`{}`", withheld.id))
        .collect();
    if offered.contests != [kata.id.as_str()] || unopened.is_empty() {
        return format!("{copy}; or remove the table here");
    }
    format!(
        "{copy}. This is the folder's only contest, so removing the table here would give out {}: \
         first write `draft = true` at the top of the kata.toml of each",
        unopened.join(", ")
    )
}

/// The folder's first contest takes the other katas off offer.
fn name_newly_withheld(root: &Root, before: &Offered) -> Result<(), Diagnostic> {
    let mut withheld = offered::katas(root)?.withheld;
    withheld.retain(|kata| before.ids.contains(&kata.id));
    offered::sentences(&withheld).iter().for_each(output::note);
    Ok(())
}

/// `[contest]`, which is added ahead of the cases if it is not there.
fn contest_table(document: &mut DocumentMut) -> Option<&mut dyn TableLike> {
    let first_case = document
        .get("case")
        .and_then(|cases| cases.as_array_of_tables()?.get(0)?.position());
    let mut table = Table::new();
    table.set_position(first_case.map(|position| position - 1));
    document
        .entry("contest")
        .or_insert(Item::Table(table))
        .as_table_like_mut()
}

/// Keeps the comments around a key that is already there.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

/// A fraction of a second is written only if there is one.
fn to_toml(time: &ZonedDateTime) -> Result<Value, Diagnostic> {
    let text = time
        .strftime("%Y-%m-%dT%H:%M:%S%.f%:z")
        .to_string()
        .replace("+00:00", "Z");
    text.parse().map_err(|_| {
        Diagnostic::new(format!("kata.toml cannot hold the time {text}")).help("check its year")
    })
}

fn shown(time: &ZonedDateTime) -> String {
    time.strftime("%a %Y-%m-%d %H:%M:%S %:z").to_string()
}

fn print_dates(kata: &Kata, now: Timestamp) -> anyhow::Result<()> {
    let (Some(contest), Some(dates)) = (&kata.contest, Dates::of(kata)) else {
        return Ok(());
    };
    let arrival = Window::common(kata).map(|window| window.arrival(now));
    let state = match window::phase(kata, now) {
        Phase::Open if arrival == Some(Arrival::TooLate) => {
            "is closed, except to those with an extension"
        }
        Phase::Open if arrival != Some(Arrival::InTime) => {
            "is past its deadline, and takes late work"
        }
        Phase::Upcoming => "has not opened yet",
        Phase::Open | Phase::Practice => "is open",
        Phase::Closed | Phase::Published => "is closed",
    };
    let due = window::results_due(kata)?.unwrap_or(dates.results);
    let [opens, closes, results] = [&dates.opens, &dates.closes, &due].map(shown);
    let languages = contest
        .languages
        .as_ref()
        .map_or("all".to_owned(), |ids| ids.join(", "));
    output::line(format!(
        "wrote [contest] in katas/{0}/kata.toml: {0} {state}\n  opens      {opens}\n  closes     {closes}\n  \
         results    {results}\n  languages  {languages}",
        kata.id
    ))?;
    if let Some(window) = Window::common(kata).filter(|window| window.late_days > 0) {
        output::line(format!(
            "  late work  until {}, at {}% of the score for each started day",
            shown(&window.ends()),
            window.late_penalty
        ))?;
    }
    if privacy::is_private(kata) {
        output::line("  private    each person sees only their own result")?;
        if !roster::exists(&kata.root) {
            output::note(
                "with no class list, anyone may enter under a name that is free: see `kata roster`",
            );
        }
    }
    Ok(())
}
