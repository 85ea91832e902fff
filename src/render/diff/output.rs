//! The diff of two outputs, token by token.

use super::rows::{LONG_ITEM, Row, characters, error_and_tolerance, layout};
use super::values::values;
use crate::compare::{Rules, tokens};
use crate::locale::Locale;
use crate::render::notation::Notation;
use crate::render::sequence::Pair;
use crate::render::{Line, Text, Tone};
use crate::value::{Value, escape};

/// The diff of a program's output: the first line and token that break the rules.
pub fn output(rules: &Rules, expected: &str, actual: &str, locale: Locale) -> Text {
    let Some(difference) = tokens::first_difference(rules, expected.as_bytes(), actual.as_bytes())
    else {
        return values(
            rules,
            Notation::PLAIN,
            Some(&Value::Text(expected.to_owned())),
            &Value::Text(actual.to_owned()),
            locale,
        );
    };

    if difference.in_space {
        let from = expected[..difference.expected.start]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        let own_from = actual[..difference.actual.start]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        let mut pair = characters(
            &expected[from..],
            &actual[own_from..],
            Notation::PLAIN,
            locale,
        );
        pair.note = pair.note.map(|(column, note)| {
            (
                column,
                locale.say_with("diff.white-space", &[("note", &note)]),
            )
        });
        return layout(
            vec![(
                locale.say_with(
                    "diff.line",
                    &[("line", &(expected[..from].matches('\n').count() + 1))],
                ),
                Row::Differs(pair),
            )],
            locale,
        );
    }
    let side = |text: &str, token: &std::ops::Range<usize>, tone| {
        // Past the end of the output, the last line with anything on it says the most.
        let at = if token.is_empty() {
            text.trim_end().len()
        } else {
            token.start
        };
        let before = text[..at].rsplit('\n').next().unwrap_or("");
        let after = text[token.end..].split('\n').next().unwrap_or("");
        let shown = |text: &str| {
            text.chars()
                .map(escape)
                .collect::<String>()
                .replace("\\\"", "\"")
                .replace("\\\\", "\\")
        };
        let kept = before
            .char_indices()
            .rev()
            .nth(19)
            .map_or(0, |(start, _)| start);
        let lead = Line::new(Tone::Faint, if kept > 0 { "…" } else { "" })
            .with(Tone::Plain, shown(&before[kept..]));
        let lead = lead.with(
            Tone::Plain,
            if token.is_empty() && !before.is_empty() {
                " "
            } else {
                ""
            },
        );
        let marked = if token.is_empty() {
            locale.say("diff.end-of-output").to_owned()
        } else {
            shown(&crate::text::clip(&text[token.clone()], LONG_ITEM))
        };
        let line = text[..at].matches('\n').count() + 1;
        let earlier = before
            .as_bytes()
            .split(|&byte| tokens::is_space(byte))
            .filter(|token| !token.is_empty());
        let place = locale.say_with(
            "diff.line-and-token",
            &[("line", &line), ("token", &(earlier.count() + 1))],
        );
        (
            lead.width(),
            lead.with(tone, &marked)
                .with(Tone::Plain, shown(&crate::text::clip(after, 16))),
            marked,
            place,
        )
    };
    let (_, expected_line, due, expected_place) =
        side(expected, &difference.expected, Tone::Expected);
    let (column, actual_line, given, actual_place) = side(actual, &difference.actual, Tone::Actual);
    let tokens = (&expected[difference.expected], &actual[difference.actual]);
    // Backslashes are shown bare here, so a control character may look like its own spelling.
    let plain = |line: &Line| {
        line.spans()
            .iter()
            .map(|(_, text)| text.as_str())
            .collect::<String>()
    };
    let look_alike =
        due == given || plain(&expected_line).trim_end() == plain(&actual_line).trim_end();
    let marked = |note| Pair {
        expected: expected_line,
        actual: actual_line,
        note: Some((column, note)),
    };
    let (label, pair) = match tokens {
        (e, a)
            if look_alike
                || [e, a]
                    .iter()
                    .all(|token| token.chars().count() > LONG_ITEM / 2) =>
        {
            (actual_place, characters(e, a, Notation::PLAIN, locale))
        }
        ("", _) => (
            actual_place,
            marked(locale.say("diff.should-end").to_owned()),
        ),
        (_, "") => (
            expected_place,
            marked(locale.say_with("diff.missing", &[("item", &due)])),
        ),
        _ => (
            actual_place,
            marked(locale.say_with("diff.should-be", &[("item", &due)])),
        ),
    };
    let mut text = layout(vec![(label, Row::Differs(pair))], locale);
    fn sorted<'t>(parts: impl Iterator<Item = &'t str>) -> Vec<&'t str> {
        let mut parts: Vec<&str> = parts.collect();
        parts.sort_unstable();
        parts
    }
    if sorted(expected.split_ascii_whitespace()) == sorted(actual.split_ascii_whitespace()) {
        let [due, given] =
            [expected, actual].map(|text| sorted(text.trim_end().lines().map(str::trim_end)));
        let remark = if due == given {
            locale.say("diff.lines-reordered")
        } else {
            locale.say("diff.tokens-reordered")
        };
        text.push(Line::new(Tone::Warning, remark));
    }
    let floats = tokens::number(tokens.0.as_bytes()).zip(tokens::number(tokens.1.as_bytes()));
    text.lines
        .extend(floats.and_then(|floats| error_and_tolerance(rules, floats, locale)));
    text
}
