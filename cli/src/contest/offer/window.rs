//! When a contest takes each person's entries, and times as people type them.

use jiff::civil::Time;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::{Kata, Moment};
use kata_judge::internals::root::setting;
use kata_judge::internals::text;

use super::extensions::Extensions;
use super::{privacy, round_due};

const DAY: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The kata has no `[contest]`.
    Practice,
    Upcoming,
    /// Entries are taken, if only late or by extension.
    Open,
    /// No more are taken, and the results are not due.
    Closed,
    /// The results are due. Those of a private kata go only to their authors.
    Published,
}

/// When one person may send, and what lateness costs them.
#[derive(Clone, Debug)]
pub struct Window {
    pub opens: ZonedDateTime,
    /// An entry sent at this instant is late.
    pub closes: ZonedDateTime,
    pub late_days: u16,
    /// In percent of the score earned, for each started day.
    pub late_penalty: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Early,
    InTime,
    /// By so many started days, and still taken.
    Late {
        days: u16,
    },
    TooLate,
}

impl Window {
    /// A person's window, by their id. `None` if the kata has no dates.
    pub fn of(kata: &Kata, author: &str) -> Result<Option<Self>, Diagnostic> {
        match Self::common(kata) {
            Some(common) => Ok(Some(common.extended(Extensions::read(kata)?.of(author)))),
            None => Ok(None),
        }
    }

    /// That of everyone who has no extension.
    pub fn common(kata: &Kata) -> Option<Self> {
        let contest = kata.contest.as_ref()?;
        Some(Self {
            opens: zoned(contest.opens),
            closes: zoned(contest.closes),
            late_days: contest.late_days,
            late_penalty: contest.late_penalty,
        })
    }

    /// Everyone's deadline may have been moved past an extension, which then takes nothing away.
    fn extended(mut self, closes: Option<Timestamp>) -> Self {
        if let Some(closes) = closes.filter(|&closes| closes > self.closes.timestamp()) {
            self.closes = closes.to_zoned_datetime(self.closes.time_zone().clone());
        }
        self
    }

    /// The end of the late days.
    pub fn ends(&self) -> ZonedDateTime {
        self.closes.saturating_add(DAY * i32::from(self.late_days))
    }

    pub fn arrival(&self, sent: Timestamp) -> Arrival {
        if sent < self.opens.timestamp() {
            Arrival::Early
        } else if sent < self.closes.timestamp() {
            Arrival::InTime
        } else if sent < self.ends().timestamp() {
            let whole_days = sent.duration_since(self.closes.timestamp()).as_hours() / 24;
            Arrival::Late {
                days: whole_days as u16 + 1,
            }
        } else {
            Arrival::TooLate
        }
    }

    /// The share of the score earned that is left after so many started late days.
    pub fn factor(&self, late_days: u16) -> f64 {
        (100.0 - self.late_penalty * f64::from(late_days)).max(0.0) / 100.0
    }
}

/// A moment in the offset that it was written with.
pub fn zoned(moment: Moment) -> ZonedDateTime {
    // TOML's last day, 9999-12-31, is just past jiff's.
    let instant = Timestamp::from_millisecond(moment.unix_ms).unwrap_or(Timestamp::MAX);
    let offset = Offset::from_seconds(i32::from(moment.offset_minutes) * 60).unwrap_or(Offset::UTC);
    instant.to_zoned_datetime(TimeZone::fixed(offset))
}

/// A kata of a round also waits for the others.
pub fn results_due(kata: &Kata) -> Result<Option<ZonedDateTime>, Diagnostic> {
    match (own_results_due(kata)?, round_due::of_others(kata)?) {
        (Some(own), Some(others)) if others > own.timestamp() => {
            Ok(Some(others.to_zoned_datetime(own.time_zone().clone())))
        }
        (own, _) => Ok(own),
    }
}

/// The results date, or the last instant at which anyone may send if that is later.
pub fn own_results_due(kata: &Kata) -> Result<Option<ZonedDateTime>, Diagnostic> {
    let (Some(contest), Some(common)) = (&kata.contest, Window::common(kata)) else {
        return Ok(None);
    };
    let widest = common.extended(Extensions::read(kata)?.latest());
    Ok(Some(zoned(contest.results).max(widest.ends())))
}

/// Where a kata stands for all its people together. It is open while anyone may send.
pub fn phase(kata: &Kata, now: Timestamp) -> Phase {
    let Some(common) = Window::common(kata) else {
        return Phase::Practice;
    };
    match Extensions::read(kata) {
        Ok(extensions) => match phase_in(kata, &common.extended(extensions.latest()), now) {
            Phase::Published if waits_for_its_round(kata, now) => Phase::Closed,
            phase => phase,
        },
        // Someone may still have time. Whatever takes or ranks an entry reports the damage.
        Err(_) => match phase_in(kata, &common, now) {
            Phase::Published => Phase::Closed,
            phase => phase,
        },
    }
}

/// Dates that cannot be read may be still to come.
fn waits_for_its_round(kata: &Kata, now: Timestamp) -> bool {
    match round_due::of_others(kata) {
        Ok(due) => due > Some(now),
        Err(_) => true,
    }
}

/// Where a kata stands for someone with this window. In a private kata nobody else's extension shows in it.
pub fn phase_for(kata: &Kata, window: Option<&Window>, now: Timestamp) -> Phase {
    let Some(window) = window else {
        return Phase::Practice;
    };
    match phase_in(kata, window, now) {
        Phase::Published if !privacy::is_private(kata) && phase(kata, now) != Phase::Published => {
            Phase::Closed
        }
        own => own,
    }
}

fn phase_in(kata: &Kata, window: &Window, now: Timestamp) -> Phase {
    let is_due = kata
        .contest
        .as_ref()
        .is_some_and(|contest| now.as_millisecond() >= contest.results.unix_ms);
    match window.arrival(now) {
        Arrival::Early => Phase::Upcoming,
        Arrival::InTime | Arrival::Late { .. } => Phase::Open,
        Arrival::TooLate if is_due => Phase::Published,
        Arrival::TooLate => Phase::Closed,
    }
}

/// The machine's zone. A `TZ` that names none is refused, since taking it for UTC would move a deadline by hours.
pub fn local_zone() -> Result<TimeZone, Diagnostic> {
    match (TimeZone::try_system(), setting("TZ")) {
        (Err(_), Some(name)) => {
            let name = text::clip(&name.to_string_lossy(), 60);
            Err(Diagnostic::new(format!(
                "TZ is `{name}`, which is no time zone that this machine knows"
            ))
            .help("set it as in TZ=America/Sao_Paulo, or unset it"))
        }
        (zone, _) => Ok(zone.unwrap_or(TimeZone::UTC)),
    }
}

/// What a date without a time means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BareDate {
    Start,
    /// The midnight that ends it, which is the start of the next day.
    End,
}

/// The end of this millisecond. Entries are timed to the millisecond, so all that have come by now are before it.
pub fn now_rounded_up() -> Timestamp {
    Timestamp::from_millisecond(Timestamp::now().as_millisecond() + 1).unwrap_or(Timestamp::MAX)
}

/// A time on the command line, which may also be the word `now`.
pub fn parse_option(
    text: &str,
    bare: BareDate,
    now: Timestamp,
) -> Result<ZonedDateTime, Diagnostic> {
    if text.trim().eq_ignore_ascii_case("now") {
        return Ok(now.to_zoned_datetime(local_zone()?));
    }
    parse_time(text, bare)
}

/// Reads `2027-02-03`, `2027-02-03 14:15` or `2027-02-03T14:15:00-03:00`. Without a zone it is local.
pub fn parse_time(text: &str, bare: BareDate) -> Result<ZonedDateTime, Diagnostic> {
    let text = text.trim();
    parse_in(text, bare, local_zone()?).map_err(|error| {
        let mut message = format!("`{}` is not a date or a time", text::clip(text, 60));
        // The parser's reason helps only with what begins like a date, such as February 30.
        if text.bytes().take_while(u8::is_ascii_digit).count() >= 4 {
            message += &format!(": {error}");
        }
        Diagnostic::new(message)
            .help("write it as 2027-02-03, \"2027-02-03 14:15\" or 2027-02-03T14:15:00-03:00")
    })
}

fn parse_in(text: &str, bare: BareDate, local: TimeZone) -> Result<ZonedDateTime, jiff::Error> {
    let pieces = Pieces::parse(text)?;
    let named = pieces.to_time_zone()?;
    match (pieces.time(), pieces.to_numeric_offset()) {
        (Some(_), _) if named.is_some() => text.parse(),
        (Some(time), offset) => pieces
            .date()
            .to_datetime(time)
            .to_zoned_datetime(offset.map_or(local, TimeZone::fixed)),
        (None, _) => {
            let day = if bare == BareDate::End {
                pieces.date().tomorrow()?
            } else {
                pieces.date()
            };
            day.to_datetime(Time::midnight())
                .to_zoned_datetime(named.unwrap_or(local))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_brasilia(text: &str, bare: BareDate) -> String {
        parse_in(text, bare, TimeZone::fixed(jiff::tz::offset(-3)))
            .unwrap()
            .timestamp()
            .to_string()
    }

    #[test]
    fn a_time_is_local_unless_it_has_a_zone() {
        assert_eq!(
            in_brasilia("2027-02-03 14:15", BareDate::End),
            "2027-02-03T17:15:00Z"
        );
        assert_eq!(
            in_brasilia("2027-02-03T14:15:00Z", BareDate::End),
            "2027-02-03T14:15:00Z"
        );
        assert_eq!(
            in_brasilia("2027-02-03T14:15+01:00", BareDate::End),
            "2027-02-03T13:15:00Z"
        );
        assert_eq!(
            in_brasilia("20270203T141500.123Z", BareDate::End),
            "2027-02-03T14:15:00.123Z"
        );
    }

    #[test]
    fn a_bare_date_is_one_of_its_two_midnights() {
        assert_eq!(
            in_brasilia("2027-02-28", BareDate::Start),
            "2027-02-28T03:00:00Z"
        );
        assert_eq!(
            in_brasilia("2027-02-28", BareDate::End),
            "2027-03-01T03:00:00Z"
        );
    }

    #[test]
    fn what_is_no_date_is_refused() {
        for text in [
            "",
            "yesterday",
            "2027-02-30",
            "03/02/2027",
            "2027-02-03 25:00",
            "9999-12-31",
        ] {
            assert!(parse_time(text, BareDate::End).is_err(), "{text}");
        }
    }
}
