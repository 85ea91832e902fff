//! When a contest takes entries, and times as people type them.

use jiff::civil::Time;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::{Kata, Moment};
use kata_judge::internals::root::setting;
use kata_judge::internals::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The kata has no `[contest]`.
    Practice,
    Upcoming,
    Open,
    /// Past the deadline, and before the results date.
    Closed,
    Published,
}

impl Phase {
    /// Whether the deadline has passed.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Closed | Self::Published)
    }
}

/// A moment in the offset that it was written with.
pub fn zoned(moment: Moment) -> ZonedDateTime {
    // TOML's last day, 9999-12-31, is just past jiff's.
    let instant = Timestamp::from_millisecond(moment.unix_ms).unwrap_or(Timestamp::MAX);
    let offset = Offset::from_seconds(i32::from(moment.offset_minutes) * 60).unwrap_or(Offset::UTC);
    instant.to_zoned_datetime(TimeZone::fixed(offset))
}

/// Each phase starts at its date: an entry sent at `closes` exactly is late.
pub fn phase(kata: &Kata, now: Timestamp) -> Phase {
    let before = |moment: Moment| now.as_millisecond() < moment.unix_ms;
    match &kata.contest {
        None => Phase::Practice,
        Some(contest) if before(contest.opens) => Phase::Upcoming,
        Some(contest) if before(contest.closes) => Phase::Open,
        Some(contest) if before(contest.results) => Phase::Closed,
        Some(_) => Phase::Published,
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

/// Reads `2027-02-03`, `2027-02-03 14:15` or `2027-02-03T14:15:00-03:00`. Without a zone it is local.
pub fn parse_time(text: &str, bare: BareDate) -> Result<ZonedDateTime, Diagnostic> {
    parse_in(text.trim(), bare, local_zone()?).map_err(|error| {
        Diagnostic::new(format!(
            "`{}` is not a date or a time: {error}",
            text::clip(text, 60)
        ))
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
