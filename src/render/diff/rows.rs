//! The rows that any diff is made of, and their layout.

use crate::compare::Rules;
use crate::locale::Locale;
use crate::render::notation::Notation;
use crate::render::sequence::{Pair, Sequences, Unit};
use crate::render::{Line, Text, Tone};

/// A list item longer than this is opened up, and not shown among its neighbors.
pub const LONG_ITEM: usize = 40;
pub const MAX_ROWS: usize = 12;

pub enum Row {
    Same(String),
    Differs(Pair),
    Picture(Text),
}

pub fn error_and_tolerance(
    rules: &Rules,
    (expected, actual): (f64, f64),
    locale: Locale,
) -> Option<Line> {
    let (error, tolerance) = ((expected - actual).abs(), rules.tolerance_at(expected));
    if !rules.has_tolerance() || !error.is_finite() {
        return None;
    }
    // Three digits, or as many as it takes to tell the two apart.
    let round =
        |number: f64, decimals: usize| format!("{number:.decimals$e}").parse().unwrap_or(number);
    let mut rounded = (2..17).map(|decimals| (round(error, decimals), round(tolerance, decimals)));
    let (error, tolerance): (f64, f64) = rounded.find(|(error, tolerance)| error != tolerance)?;
    Some(Line::new(
        Tone::Warning,
        locale.say_with(
            "diff.beyond-tolerance",
            &[
                ("actual", &format!("{actual:?}")),
                ("error", &format!("{error:?}")),
                ("tolerance", &format!("{tolerance:?}")),
            ],
        ),
    ))
}

pub fn characters(expected: &str, actual: &str, notation: Notation, locale: Locale) -> Pair {
    let sides = [expected, actual].map(|text| text.chars().collect::<Vec<_>>());
    let place = |index: usize| {
        let before = &sides[0][..index];
        match before.iter().rposition(|&c| c == '\n') {
            Some(end) => {
                let (line, column) = (
                    before.iter().filter(|&&c| c == '\n').count() + 1,
                    index - end,
                );
                locale.say_with(
                    "diff.at-line-and-character",
                    &[("line", &line), ("column", &column)],
                )
            }
            None => locale.say_with("diff.at-character", &[("column", &(index + 1))]),
        }
    };
    Sequences {
        lengths: sides.each_ref().map(Vec::len),
        item: &|side, index| notation.escape(sides[side][index]),
        same: &|e, a| sides[0][e] == sides[1][a],
        marks: ["\"", "", "\""],
        place: &place,
        unit: Unit::Character,
        locale,
    }
    .pair()
}

pub fn layout(mut rows: Vec<(String, Row)>, locale: Locale) -> Text {
    if rows.len() > MAX_ROWS {
        rows.retain(|(_, row)| matches!(row, Row::Differs(_)));
    }
    // One picture is as much as a screen has room for.
    let mut pictures = 0;
    rows.retain(|(_, row)| {
        pictures += usize::from(matches!(row, Row::Picture(_)));
        pictures <= 1 || !matches!(row, Row::Picture(_))
    });
    let more = rows.len() > MAX_ROWS;
    rows.truncate(MAX_ROWS);
    let heading = |label: &str| {
        if label.is_empty() {
            String::new()
        } else {
            format!("{}: ", crate::text::clip(label, 60))
        }
    };
    let indent = rows
        .iter()
        .map(|(label, _)| heading(label).chars().count())
        .max()
        .unwrap_or(0);
    let mut text = Text::default();
    for (label, row) in rows {
        let (heading, margin) = (
            Line::plain(heading(&label)).padded(indent),
            Line::default().padded(indent),
        );
        match row {
            Row::Picture(picture) => {
                text.lines.extend((!label.is_empty()).then_some(heading));
                text.append(if label.is_empty() { 0 } else { 2 }, picture);
            }
            Row::Same(value) => text.push(heading.with(Tone::Faint, format!("  {value}"))),
            Row::Differs(Pair {
                expected,
                actual,
                note,
            }) => {
                let width = expected.width().max(actual.width()) + 3;
                let side = |start: Line, tone, sign, value: Line, whose| {
                    start
                        .with(tone, sign)
                        .then(value.padded(width))
                        .with(tone, whose)
                };
                text.push(side(
                    heading,
                    Tone::Good,
                    "- ",
                    expected,
                    locale.say("diff.expected"),
                ));
                text.push(side(
                    margin.clone(),
                    Tone::Bad,
                    "+ ",
                    actual,
                    locale.say("diff.yours"),
                ));
                if let Some((column, note)) = note {
                    text.push(
                        margin
                            .padded(indent + 2 + column)
                            .with(Tone::Warning, format!("^ {note}")),
                    );
                }
            }
        }
    }
    text.lines
        .extend(more.then(|| Line::new(Tone::Faint, locale.say("diff.more-differences"))));
    text
}
