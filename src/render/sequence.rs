//! Two sequences side by side, cut around their first difference, with the differing items marked.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use unicode_width::UnicodeWidthStr;

use super::{Line, Tone};
use crate::locale::Locale;

/// Columns for the items of one side.
const WIDTH: usize = 52;
/// Columns of equal items that are kept before the first difference, when there is a cut.
const LEAD: usize = 16;
/// Items past the first difference that are aligned. It bounds the cost of a diff.
const WINDOW: usize = 200;

/// A difference, ready for a label.
pub struct Pair {
    pub expected: Line,
    pub actual: Line,
    /// Where the two lines first differ, and words for what happens there.
    pub note: Option<(usize, String)>,
}

/// What a sequence's length is counted in.
pub enum Unit {
    Character,
    Item,
}

pub struct Sequences<'a> {
    pub lengths: [usize; 2],
    /// The text of an item of the expected side (0) or the actual one (1).
    pub item: &'a dyn Fn(usize, usize) -> String,
    /// Whether an expected item and an actual one count as equal.
    pub same: &'a dyn Fn(usize, usize) -> bool,
    /// Opening, separator and closing.
    pub marks: [&'a str; 3],
    /// Names the place of the item at an index.
    pub place: &'a dyn Fn(usize) -> String,
    pub unit: Unit,
    pub locale: Locale,
}

impl Sequences<'_> {
    pub fn pair(&self) -> Pair {
        let shorter = self.lengths[0].min(self.lengths[1]);
        let first = (0..shorter)
            .find(|&index| !(self.same)(index, index))
            .unwrap_or(shorter);
        let window = |side: usize| {
            (first..self.lengths[side].min(first + WINDOW))
                .map(|index| (self.item)(side, index))
                .collect::<Vec<_>>()
        };
        let windows = [window(0), window(1)];
        let (changed, tag) = self.align(first, &windows);

        let width = |text: &str| text.width() + self.marks[1].len();
        let room = if windows
            .iter()
            .all(|items| items.iter().map(|item| width(item)).sum::<usize>() < WIDTH / 2)
        {
            WIDTH / 2
        } else {
            LEAD
        };
        let mut used = 0;
        let lead = (0..first).rev().take_while(|&index| {
            used += width(&(self.item)(0, index));
            used <= room
        });
        let start = first - lead.count();

        let (mut column, mut cut) = (0, start > 0);
        let [expected, actual] = [(0, Tone::Expected), (1, Tone::Actual)].map(|(side, tone)| {
            let mut line =
                Line::plain(self.marks[0]).with(Tone::Faint, if start > 0 { "…" } else { "" });
            for index in start..=self.lengths[side] {
                let is_end = index == self.lengths[side];
                line.push(
                    Tone::Plain,
                    if index > 0 && !is_end {
                        self.marks[1]
                    } else {
                        ""
                    },
                );
                if index == first {
                    column = line.width();
                }
                if is_end {
                    break;
                }
                if index > first && (line.width() > WIDTH || index - first >= WINDOW) {
                    line.push(Tone::Faint, "…");
                    cut = true;
                    break;
                }
                line.push(
                    if index >= first && changed[side][index - first] {
                        tone
                    } else {
                        Tone::Plain
                    },
                    (self.item)(side, index),
                );
            }
            line.with(Tone::Plain, self.marks[2])
        });

        let quoted = |side: usize| {
            let item = crate::text::clip(&windows[side][0], 24);
            if self.marks[1].is_empty() {
                format!("'{item}'")
            } else {
                item
            }
        };
        let mut note = match (tag, windows.each_ref().map(Vec::is_empty)) {
            (_, [true, true]) => {
                return Pair {
                    expected,
                    actual,
                    note: None,
                };
            }
            (DiffTag::Delete, [false, _]) | (_, [_, true]) => self
                .locale
                .say_with("diff.missing", &[("item", &quoted(0))]),
            (DiffTag::Insert, _) | (_, [true, _]) => {
                self.locale.say_with("diff.extra", &[("item", &quoted(1))])
            }
            _ => self
                .locale
                .say_with("diff.should-be", &[("item", &quoted(0))]),
        };
        note += &(self.place)(first);
        if cut && self.lengths[0] != self.lengths[1] {
            let [due, given] = self.lengths;
            note += "; ";
            note += &match self.unit {
                Unit::Character => self.locale.say_with(
                    "diff.characters-expected",
                    &[("count", &due), ("given", &given)],
                ),
                Unit::Item => self
                    .locale
                    .say_with("diff.items-expected", &[("count", &due), ("given", &given)]),
            };
        }
        Pair {
            expected,
            actual,
            note: Some((column, note)),
        }
    }

    /// Which items of each window have no partner, and what the first change is.
    fn align(&self, first: usize, windows: &[Vec<String>; 2]) -> ([Vec<bool>; 2], DiffTag) {
        // An item that is equal within a tolerance takes its partner's text, so that they align.
        let actual =
            windows[1]
                .iter()
                .enumerate()
                .map(|(offset, item)| match windows[0].get(offset) {
                    Some(partner) if (self.same)(first + offset, first + offset) => partner,
                    _ => item,
                });
        let operations = capture_diff_slices(
            Algorithm::Myers,
            &windows[0].iter().collect::<Vec<_>>(),
            &actual.collect::<Vec<_>>(),
        );
        let mut changed = windows.each_ref().map(|items| vec![false; items.len()]);
        for operation in operations
            .iter()
            .filter(|operation| operation.tag() != DiffTag::Equal)
        {
            changed[0][operation.old_range()].fill(true);
            changed[1][operation.new_range()].fill(true);
        }
        (
            changed,
            operations
                .first()
                .map_or(DiffTag::Equal, |operation| operation.tag()),
        )
    }
}
