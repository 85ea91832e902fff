//! The diff of two values, field by field.

use super::rows::{LONG_ITEM, MAX_ROWS, Row, characters, error_and_tolerance, layout};
use crate::compare::Rules;
use crate::locale::Locale;
use crate::render::grid::Grid;
use crate::render::notation::Notation;
use crate::render::sequence::{Pair, Sequences, Unit};
use crate::render::{Line, Text, Tone, labelled};
use crate::value::{Value, tree};

const BRIEF: usize = 56;
/// The last steps of the way to a tree's node that are named.
const MAX_SIDES: usize = 6;

struct Differ<'a> {
    rules: &'a Rules,
    locale: Locale,
    rows: Vec<(String, Row)>,
    /// The first pair of floats that are too far apart: the expected one, and the actual one.
    floats: Option<(f64, f64)>,
}

/// The diff of a function's answer. `expected` is `None` if any error would do.
pub fn values(
    rules: &Rules,
    notation: Notation,
    expected: Option<&Value>,
    actual: &Value,
    locale: Locale,
) -> Text {
    let mut differ = Differ {
        rules,
        locale,
        rows: Vec::new(),
        floats: None,
    };
    match expected {
        Some(expected) => differ.walk(String::new(), notation, expected, actual, rules.unordered),
        None => differ.whole(
            String::new(),
            locale.say("diff.any-error").to_owned(),
            notation.brief(actual, BRIEF),
        ),
    }
    let mut text = layout(differ.rows, locale);
    text.lines.extend(
        differ
            .floats
            .and_then(|floats| error_and_tolerance(rules, floats, locale)),
    );
    text
}

/// A wrong answer and one of the right ones. Nothing is marked, since any part may be right too.
pub fn among_many(expected: Text, actual: Text, locale: Locale) -> Text {
    let labels = [
        locale.say("diff.yours-label"),
        locale.say("diff.one-right-answer-label"),
    ];
    let width = labels[0].chars().count().max(labels[1].chars().count());
    let [yours, right] = labels.map(|label| format!("{label:width$} "));
    let mut text = labelled(&yours, actual);
    text.append(0, labelled(&right, expected));
    text
}

/// A value on its own: a grid in rows, and anything else on one line.
pub fn whole(notation: Notation, value: &Value) -> Text {
    let grid = if let Value::List(rows) = value {
        Grid::of(rows, notation)
    } else {
        None
    };
    grid.map_or_else(
        || Text {
            lines: vec![Line::plain(notation.brief(value, BRIEF))],
        },
        |grid| grid.draw(),
    )
}

fn is_long(notation: Notation, value: &Value) -> bool {
    notation.brief(value, LONG_ITEM).chars().count() > LONG_ITEM
}

fn join(label: &str, name: &str) -> String {
    if label.is_empty() {
        name.to_owned()
    } else {
        format!("{label}.{name}")
    }
}

/// `root.left.right`, without the start of a long way.
fn node_name(path: &[usize]) -> String {
    let (skipped, last) = path.split_at(path.len().saturating_sub(MAX_SIDES));
    let sides: Vec<&str> = last.iter().map(|&side| ["left", "right"][side]).collect();
    match (skipped, last) {
        (_, []) => "root".to_owned(),
        ([], _) => format!("root.{}", sides.join(".")),
        _ => format!("root…{}", sides.join(".")),
    }
}

impl Differ<'_> {
    fn whole(&mut self, label: String, expected: String, actual: String) {
        let pair = Pair {
            expected: Line::new(Tone::Expected, expected),
            actual: Line::new(Tone::Actual, actual),
            note: None,
        };
        self.rows.push((label, Row::Differs(pair)));
    }

    fn lengths(&mut self, label: &str, expected: usize, actual: usize) {
        self.whole(
            join(label, self.locale.say("diff.length")),
            expected.to_string(),
            actual.to_string(),
        );
    }

    fn walk(
        &mut self,
        label: String,
        notation: Notation,
        expected: &Value,
        actual: &Value,
        unordered: bool,
    ) {
        use Value as V;
        if self.rules.same(expected, actual) {
            return self
                .rows
                .push((label, Row::Same(notation.brief(actual, BRIEF))));
        }
        let is_short = |value| !is_long(notation, value);
        match (expected, actual) {
            (V::Struct(e), V::Struct(a)) => {
                for (index, ((name, e), (_, a))) in e.iter().zip(a).enumerate() {
                    let label = join(&label, &notation.field(index, name));
                    self.walk(label, notation.part(index), e, a, false);
                }
            }
            (V::Ok(e), V::Ok(a)) | (V::Some(e), V::Some(a)) => {
                self.walk(label, notation.part(0), e, a, unordered)
            }
            (V::Err(e), V::Err(a)) => self.walk(
                join(&label, notation.error_label()),
                notation.part(1),
                e,
                a,
                false,
            ),
            (V::Variant(name, Some(e)), V::Variant(other, Some(a))) if name == other => {
                self.walk(join(&label, name), notation.variant(name), e, a, false)
            }
            (V::Variant(e, _), V::Variant(a, _))
                if notation.brief(expected, BRIEF) == notation.brief(actual, BRIEF) =>
            {
                self.rows
                    .push((label, Row::Differs(characters(e, a, notation, self.locale))))
            }
            (V::Text(e), V::Text(a)) => self
                .rows
                .push((label, Row::Differs(characters(e, a, notation, self.locale)))),
            (V::Tuple(e), V::Tuple(a)) if is_short(expected) && is_short(actual) => {
                self.items(label, notation, e, a, notation.tuple_marks(), true)
            }
            (V::Tuple(e), V::Tuple(a)) => e.iter().zip(a).enumerate().for_each(|(n, (e, a))| {
                self.walk(join(&label, &n.to_string()), notation.part(n), e, a, false)
            }),
            (V::Set(e), V::Set(a)) => {
                self.items(label, notation, e, a, notation.set_marks(), false)
            }
            (V::List(e), V::List(a)) if unordered => {
                let [e, a] = [e, a].map(|items| {
                    let mut items = items.clone();
                    items.sort();
                    items
                });
                self.items(
                    join(&label, self.locale.say("diff.sorted")),
                    notation,
                    &e,
                    &a,
                    ["[", "]"],
                    false,
                );
            }
            (V::List(e), V::List(a)) => self.list(label, notation, e, a),
            (V::Tree(e), V::Tree(a)) => self.tree(label, notation.part(0), [e, a]),
            (V::Map(e), V::Map(a)) => self.entries(&label, notation, e, a),
            _ => {
                if let (V::Float(e), V::Float(a)) = (expected, actual) {
                    self.floats.get_or_insert((e.0, a.0));
                }
                self.whole(
                    label,
                    notation.brief(expected, BRIEF),
                    notation.brief(actual, BRIEF),
                );
            }
        }
    }

    fn list(&mut self, label: String, notation: Notation, expected: &[Value], actual: &[Value]) {
        let rules = self.rules;
        let differs = |row: usize| {
            expected
                .get(row)
                .zip(actual.get(row))
                .is_none_or(|(e, a)| !rules.same(e, a))
        };
        let first = (0..expected.len().min(actual.len())).find(|&row| differs(row));
        let is_reordered = rules.pair_up(expected, actual);
        let grids = Grid::of(expected, notation)
            .and_then(|grid| Some((grid, Grid::ragged(actual, notation)?)));
        if let Some((grid, own)) = &grids {
            self.rows.push((
                label.clone(),
                Row::Picture(grid.beside(own, differs, self.locale)),
            ));
        }
        match first {
            Some(index) if is_reordered => {
                self.items(label, notation, expected, actual, ["[", "]"], true);
                if let Some((_, Row::Differs(pair))) = self.rows.last_mut() {
                    let words = self
                        .locale
                        .say_with("diff.items-reordered", &[("index", &index)]);
                    pair.note = Some((pair.note.as_ref().map_or(0, |(column, _)| *column), words));
                }
            }
            Some(row) if grids.is_some() => self.walk(
                format!("{label}[{row}]"),
                notation.part(row),
                &expected[row],
                &actual[row],
                false,
            ),
            None if grids.is_some() => self.lengths(&label, expected.len(), actual.len()),
            _ => self.items(label, notation, expected, actual, ["[", "]"], true),
        }
    }

    /// Both trees by levels, around the first node that differs.
    fn tree(&mut self, label: String, notation: Notation, sides: [&[Option<Value>]; 2]) {
        let (rules, locale) = (self.rules, self.locale);
        let slot = |side: usize, index: usize| sides[side].get(index).and_then(Option::as_ref);
        let same = |e, a| rules.same_slot(slot(0, e), slot(1, a));
        let longer = sides[0].len().max(sides[1].len());
        let first = (0..longer).find(|&index| !same(index, index)).unwrap_or(0);
        let node = node_name(&tree::path(sides[0], first));
        if let (Some(e), Some(a)) = (slot(0, first), slot(1, first)) {
            let rows = self.rows.len();
            self.walk(join(&label, &node), notation, e, a, false);
            if is_long(notation, e) || is_long(notation, a) {
                return;
            }
            // Short data is shown among its neighbors, so only its floats were wanted of that walk.
            self.rows.truncate(rows);
        }
        let item = |side, index| match slot(side, index) {
            Some(data) => notation.brief(data, LONG_ITEM),
            None => tree::HOLE.to_owned(),
        };
        let mut pair = Sequences {
            // A tree that ends before the node gets its last `null`s back.
            lengths: sides.map(|slots| {
                if slots.is_empty() {
                    0
                } else {
                    slots.len().max(first + 1)
                }
            }),
            item: &item,
            same: &same,
            marks: ["[", ", ", "]"],
            place: &|_| String::new(),
            unit: Unit::Item,
            locale,
        }
        .pair();
        if let Some((_, words)) = &mut pair.note {
            *words = match (slot(0, first), slot(1, first)) {
                (_, None) => locale.say_with("diff.missing", &[("item", &item(0, first))]),
                (None, _) => locale.say_with("diff.extra", &[("item", &item(1, first))]),
                _ => locale.say_with("diff.should-be", &[("item", &item(0, first))]),
            };
            *words += &locale.say_with("diff.at-node", &[("node", &node)]);
        }
        self.rows.push((label, Row::Differs(pair)));
    }

    fn items(
        &mut self,
        label: String,
        notation: Notation,
        expected: &[Value],
        actual: &[Value],
        [open, close]: [&str; 2],
        ordered: bool,
    ) {
        let first = expected
            .iter()
            .zip(actual)
            .position(|(e, a)| !self.rules.same(e, a));
        if let Some(index) = first
            && [expected, actual]
                .iter()
                .any(|side| is_long(notation.part(index), &side[index]))
        {
            self.walk(
                format!("{label}[{index}]"),
                notation.part(index),
                &expected[index],
                &actual[index],
                false,
            );
            if expected.len() != actual.len() {
                self.lengths(&label, expected.len(), actual.len());
            }
            return;
        }
        if let Some(index) = first.filter(|_| expected.len() == actual.len()) {
            // The item is shown among its neighbors, so only its floats are wanted of this walk.
            let rows = self.rows.len();
            self.walk(
                String::new(),
                notation.part(index),
                &expected[index],
                &actual[index],
                false,
            );
            self.rows.truncate(rows);
        }

        let pair = Sequences {
            lengths: [expected.len(), actual.len()],
            item: &|side, index| {
                notation
                    .part(index)
                    .brief(&[expected, actual][side][index], LONG_ITEM)
            },
            same: &|e, a| self.rules.same(&expected[e], &actual[a]),
            marks: [open, ", ", close],
            place: &|index| {
                if ordered {
                    self.locale.say_with("diff.at-index", &[("index", &index)])
                } else {
                    String::new()
                }
            },
            unit: Unit::Item,
            locale: self.locale,
        }
        .pair();
        self.rows.push((label, Row::Differs(pair)));
    }

    /// Only the keys that differ, since a map may have any number.
    fn entries(
        &mut self,
        label: &str,
        notation: Notation,
        expected: &[(Value, Value)],
        actual: &[(Value, Value)],
    ) {
        fn find<'v>(pairs: &'v [(Value, Value)], key: &Value) -> Option<&'v Value> {
            pairs
                .binary_search_by(|(other, _)| other.cmp(key))
                .ok()
                .map(|index| &pairs[index].1)
        }
        let keys: std::collections::BTreeSet<&Value> =
            expected.iter().chain(actual).map(|(key, _)| key).collect();
        let (before, absent) = (self.rows.len(), self.locale.say("diff.no-such-key"));
        for key in keys {
            let place = || format!("{label}[{}]", notation.part(0).brief(key, LONG_ITEM));
            let shown = |value: Option<&Value>| {
                value.map_or(absent.to_owned(), |value| {
                    notation.part(1).brief(value, BRIEF)
                })
            };
            match (find(expected, key), find(actual, key)) {
                _ if self.rows.len() > before.max(4 * MAX_ROWS) => break,
                (Some(e), Some(a)) if self.rules.same(e, a) => {}
                (Some(e), Some(a)) => self.walk(place(), notation.part(1), e, a, false),
                (e, a) => self.whole(place(), shown(e), shown(a)),
            }
        }
        // Keys that a language tells apart may be one key here.
        if self.rows.len() == before {
            self.lengths(label, expected.len(), actual.len());
        }
    }
}
