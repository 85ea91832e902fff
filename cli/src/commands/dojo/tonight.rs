//! Which folder an evening's dojo is in.

use jiff::{SignedDuration, ZonedDateTime};
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;

use crate::dojo::evening::Evening;
use crate::dojo::folder::DojoFolder;
use crate::dojo::turns;

/// A dojo of an earlier date that has been silent for less than this is still tonight's.
const SAME_EVENING: SignedDuration = SignedDuration::from_hours(6);

/// Today's folder, unless an unfinished dojo on this problem has run past midnight.
pub fn folder(root: &Root, id: &str, now: &ZonedDateTime) -> Result<DojoFolder, Diagnostic> {
    let today = DojoFolder::of(root, now.date(), id);
    let yesterday = now
        .date()
        .yesterday()
        .map(|date| DojoFolder::of(root, date, id));
    let Some(yesterday) = yesterday
        .ok()
        .filter(|yesterday| yesterday.has_log() && !today.has_log())
    else {
        return Ok(today);
    };
    let goes_on = |evening: Evening| {
        !evening.ended && now.timestamp().duration_since(evening.last_at) < SAME_EVENING
    };
    Ok(if yesterday.evening()?.is_some_and(goes_on) {
        yesterday
    } else {
        today
    })
}

/// `id` as tonight's unfinished dojo spells it, if they differ only in accents, capitals or `-` for `_`.
/// The id of a kata or of another of tonight's dojos stays as it is.
pub fn as_begun(root: &Root, id: String, now: &ZonedDateTime) -> Result<String, Diagnostic> {
    if root.kata_ids()?.contains(&id) || folder(root, &id, now)?.has_log() {
        return Ok(id);
    }
    let plain = |id: &str| turns::without_accents(id).replace('-', "_");
    for other in DojoFolder::all(root)? {
        let (_, begun) = other.date_and_kata();
        let is_meant = plain(begun) == plain(&id) && folder(root, begun, now)?.name == other.name;
        if is_meant && other.evening()?.is_some_and(|evening| !evening.ended) {
            return Ok(begun.to_owned());
        }
    }
    Ok(id)
}
