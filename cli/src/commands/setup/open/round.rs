//! `kata open --round`: the round's file, and the same dates in each of its katas.

use jiff::{SignedDuration, Timestamp};
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::root::Root;

use super::{Dates, Open, Settings, name_newly_withheld, shown};
use crate::check::soundness;
use crate::contest::offer::{offered, window};
use crate::contest::people::roster;
use crate::contest::round::schedule::{Schedule, Stage};
use crate::contest::round::{self, Round, Scoring, letter};
use crate::output;

const USUAL_MINUTES: u32 = 3 * 60;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "A live round")]
pub struct RoundOptions {
    /// Make the katas a round with a board, lettered in this order; without katas, change that round
    #[arg(long, value_name = "NAME", conflicts_with_all = ["practice", "private", "late_days", "late_penalty"])]
    pub round: Option<String>,
    /// How long before the end the board freezes, as in 1h or 45m [default: it does not]
    #[arg(long, value_name = "TIME", requires = "round", value_parser = minutes)]
    freeze: Option<u32>,
    /// What each failed version adds to a solved kata's time [default: 20m]
    #[arg(long, value_name = "TIME", requires = "round", value_parser = minutes)]
    penalty: Option<u32>,
    /// What orders the board [default: icpc]
    #[arg(long, value_enum, requires = "round")]
    scoring: Option<Scoring>,
    /// The board's heading [default: the round's name]
    #[arg(long, requires = "round")]
    title: Option<String>,
}

fn minutes(typed: &str) -> Result<u32, &'static str> {
    const HELP: &str = "give whole minutes or hours, such as 20m, 1h or 1h30m";
    if typed == "0" {
        return Ok(0);
    }
    let time: SignedDuration = typed.parse().map_err(|_| HELP)?;
    if time != SignedDuration::from_mins(time.as_mins()) {
        return Err(HELP);
    }
    time.as_mins().try_into().map_err(|_| HELP)
}

/// Gives an imported round its dates.
pub fn open_imported(
    root: &Root,
    id: &str,
    opens: Timestamp,
    results: Option<Timestamp>,
) -> anyhow::Result<()> {
    let zone = window::local_zone()?;
    let typed = |time: Timestamp| time.display_with_offset(zone.to_offset(time)).to_string();
    let options = Open {
        opens: Some(typed(opens)),
        results: results.map(typed),
        ..Open::default()
    };
    write(&options, root, id).map(drop)
}

pub fn run(options: &Open, root: &Root, id: &str) -> anyhow::Result<()> {
    write(options, root, id)?
        .iter()
        .for_each(soundness::warn_if_unsound);
    Ok(())
}

/// Gives the katas as they are afterwards. No file is written unless all can be made.
fn write(options: &Open, root: &Root, id: &str) -> anyhow::Result<Vec<Kata>> {
    let mut round = if options.katas.is_empty() || round::path(root, id).exists() {
        Round::named(root, id)?
    } else {
        Round::new(id)?
    };
    let former = round.clone();
    apply(options, &mut round);
    round.check_katas()?;
    refuse_shared_katas(root, &round)?;
    let load = |round: &Round| -> Result<Vec<Kata>, Diagnostic> {
        round.katas.iter().map(|id| Kata::load(root, id)).collect()
    };
    let katas = load(&round)?;

    // The dates that a kata had before it joined are not the round's.
    let old = katas
        .iter()
        .filter(|kata| former.katas.contains(&kata.id))
        .find_map(Dates::of);
    let usual = round.length_minutes.take().unwrap_or(USUAL_MINUTES);
    let now = window::now_rounded_up().to_zoned_datetime(window::local_zone()?);
    let froze = old
        .as_ref()
        .and_then(|old| former.freezes(old.closes.timestamp()));
    let is_running = old
        .as_ref()
        .is_some_and(|old| old.opens <= now && now < old.closes);
    let dates = options.dates(old, None, &now, SignedDuration::from_mins(usual.into()))?;
    // An opening after the freeze starts the round anew.
    let froze = froze.filter(|time| (dates.opens.timestamp()..=now.timestamp()).contains(time));
    // A round that is ended before its freeze has shown everything already.
    if is_running && dates.closes <= now && froze.is_none() && options.round.freeze.is_none() {
        round.freeze_minutes = 0;
    }
    settle_freeze(
        &mut round,
        froze,
        dates.closes.timestamp(),
        options.round.freeze,
    );
    let length = dates.closes.duration_since(&dates.opens).as_mins();
    if i64::from(round.freeze_minutes) > length {
        let message = format!(
            "the board would freeze for {} minutes, and the round lasts {length}",
            round.freeze_minutes
        );
        return Err(Diagnostic::new(message)
            .help("give a shorter --freeze")
            .into());
    }

    let (offered_before, mut edited) = (offered::katas(root)?, Vec::new());
    for kata in &katas {
        super::refuse_to_make_public(kata)?;
        let mut settings = Settings::read(kata)?;
        options.write_contest(kata, &dates, &mut settings)?;
        // The board is public, whether or not there is a roster, and nothing late counts.
        let contest = settings.contest()?;
        super::set(contest, "private", false.into());
        contest.remove("late_days");
        contest.remove("late_penalty");
        edited.push(settings);
    }
    round.write(root)?;
    edited.iter().try_for_each(Settings::write)?;

    let katas = load(&round)?;
    describe(&round, &katas)?;
    name_newly_withheld(root, &offered_before)?;
    Ok(katas)
}

/// A board that has frozen stays so from that moment. Only a longer `--freeze` moves it, to an earlier one.
fn settle_freeze(
    round: &mut Round,
    froze: Option<Timestamp>,
    closes: Timestamp,
    given: Option<u32>,
) {
    round.freezes_by = froze;
    if let Some(froze) = froze {
        let minutes = closes
            .duration_since(froze)
            .as_mins()
            .try_into()
            .unwrap_or(0);
        round.freeze_minutes = given.unwrap_or(0).max(minutes);
        if given.is_some_and(|given| given < minutes) {
            output::note("the board has frozen already, and only --results thaws it");
        }
    }
    round.freezes_by = round.freezes(closes);
}

fn apply(options: &Open, round: &mut Round) {
    let given = &options.round;
    if !options.katas.is_empty() {
        round.katas = options.katas.clone();
    }
    round.freeze_minutes = given.freeze.unwrap_or(round.freeze_minutes);
    round.penalty_minutes = given.penalty.unwrap_or(round.penalty_minutes);
    round.scoring = given.scoring.unwrap_or(round.scoring);
    round.title = given.title.clone().or(round.title.take());
}

fn refuse_shared_katas(root: &Root, round: &Round) -> Result<(), Diagnostic> {
    for other in round::all(root)?
        .iter()
        .filter(|other| other.id != round.id)
    {
        if let Some(kata) = round.katas.iter().find(|id| other.katas.contains(id)) {
            let message = format!(
                "`{kata}` is in the round `{}`, which new dates would undo",
                other.id
            );
            return Err(Diagnostic::new(message).help(format!(
                "copy the kata's folder under another name, or remove rounds/{}.toml",
                other.id
            )));
        }
    }
    Ok(())
}

/// Results that came out for one kata alone would tell what the frozen board hides.
pub fn refuse_alone(kata: &Kata) -> Result<(), Diagnostic> {
    for round in round::all(&kata.root)? {
        if kata.contest.is_some() && round.katas.contains(&kata.id) {
            let message = format!("`{}` has the dates of the round `{}`", kata.id, round.id);
            return Err(Diagnostic::new(message).help(format!(
                "change all its katas with `kata open --round {}` and these options",
                round.id
            )));
        }
    }
    Ok(())
}

fn describe(round: &Round, katas: &[Kata]) -> anyhow::Result<()> {
    let (id, schedule) = (&round.id, Schedule::of(round, &Vec::from_iter(katas))?);
    let stage = schedule.stage(window::now_rounded_up());
    let state = match stage {
        Stage::Upcoming => "has not opened yet",
        Stage::Running => "is open",
        Stage::Closed => "is closed",
        Stage::Final => "is closed, and its results are out",
    };
    output::line(format!(
        "wrote rounds/{id}.toml, and [contest] in each kata: {id} {state}"
    ))?;
    let fact = |name: &str, value: String| output::line(format!("  {name:<10} {value}"));
    for (index, kata) in katas.iter().enumerate() {
        fact(letter(index), kata.id.clone())?;
    }
    fact("opens", shown(&schedule.opens))?;
    if let Some(freezes) = schedule.freezes() {
        fact("freezes", shown(&freezes))?;
    }
    fact("closes", shown(&schedule.closes))?;
    fact("results", shown(&schedule.results))?;
    let scoring = match round.scoring {
        Scoring::Icpc => format!("ICPC, with a penalty of {} minutes", round.penalty_minutes),
        Scoring::Points => "points".to_owned(),
    };
    fact("scoring", scoring)?;
    if roster::exists(&katas[0].root) {
        fact(
            "teams",
            "those of the roster, each named on the board once it sends".to_owned(),
        )?;
    }
    output::line(format!(
        "`kata serve` has the board at /rounds/{id}; write announcements in rounds/{id}.md"
    ))?;
    if schedule.freeze.is_some() && schedule.results == schedule.closes && stage != Stage::Final {
        output::note(
            "the board thaws as the round closes; to keep it frozen until a ceremony, give a later --results",
        );
    }
    Ok(())
}
