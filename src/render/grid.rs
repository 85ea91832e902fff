//! Rectangles of cells, drawn in rows and columns.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::notation::Notation;
use super::{Line, Text, Tone};
use crate::locale::Locale;
use crate::value::Value;

const MOST_ROWS: usize = 10;
/// Terminal columns for one grid, so that two fit side by side.
const WIDTH: usize = 30;
const WIDEST_CELL: usize = 8;

/// The cells of a row: a list of short plain values, or the characters of a text.
fn cells(row: &Value, notation: Notation) -> Option<Vec<String>> {
    let notation = notation.part(0);
    let cell = |value: &Value| match value {
        Value::List(_)
        | Value::Tuple(_)
        | Value::Set(_)
        | Value::Map(_)
        | Value::Struct(_)
        | Value::Tree(_) => None,
        Value::Char(c) if *c != ' ' => Some(notation.escape(*c)),
        // A variant goes without its enum's name, which would fill every cell.
        Value::Variant(..) => Some(value.brief(WIDEST_CELL)).filter(|cell| !cell.ends_with('…')),
        _ => Some(notation.brief(value, WIDEST_CELL)).filter(|cell| !cell.ends_with('…')),
    };
    match row {
        Value::List(items) => items.iter().map(cell).collect(),
        Value::Text(text) => Some(text.chars().map(|c| notation.escape(c)).collect()),
        _ => None,
    }
}

pub struct Grid {
    rows: Vec<Vec<String>>,
    /// What stands between two cells.
    gap: &'static str,
}

impl Grid {
    /// For rows of one length. Anything smaller than 2 by 3 reads as well on one line.
    pub fn of(rows: &[Value], notation: Notation) -> Option<Self> {
        let grid = Self::ragged(rows, notation)?;
        let columns = grid.columns();
        // Texts of one length are often just words, unless they draw something.
        let is_word = |row: &Value| matches!(row, Value::Text(text) if text.chars().all(char::is_alphanumeric));
        let is_large = rows.len() >= if rows.iter().all(is_word) { 4 } else { 2 } && columns >= 3;
        (is_large && grid.rows.iter().all(|row| row.len() == columns)).then_some(grid)
    }

    /// For rows of any lengths, as a wrong answer may have.
    pub fn ragged(rows: &[Value], notation: Notation) -> Option<Self> {
        let gap = if matches!(rows.first()?, Value::Text(_)) {
            ""
        } else {
            " "
        };
        Some(Self {
            rows: rows
                .iter()
                .map(|row| cells(row, notation.part(0)))
                .collect::<Option<_>>()?,
            gap,
        })
    }

    fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn cell(&self, row: usize, column: usize) -> Option<&String> {
        self.rows.get(row)?.get(column)
    }

    /// Of the widest cell. Characters stay as they are, so that one escape does not spread them all.
    fn cell_width(&self) -> usize {
        let widest = self.rows.iter().flatten().map(|cell| cell.width()).max();
        if self.gap.is_empty() {
            1
        } else {
            widest.unwrap_or(1)
        }
    }

    fn line(
        &self,
        row: usize,
        columns: &Range<usize>,
        width: usize,
        tone: impl Fn(usize) -> Tone,
    ) -> Line {
        let Some(cells) = self.rows.get(row) else {
            return Line::default();
        };
        let mut line = Line::new(Tone::Faint, if columns.start > 0 { "…" } else { "" });
        for (column, cell) in cells
            .iter()
            .enumerate()
            .take(columns.end)
            .skip(columns.start)
        {
            line.push(
                Tone::Plain,
                if column > columns.start { self.gap } else { "" },
            );
            line.push(Tone::Plain, " ".repeat(width.saturating_sub(cell.width())));
            line.push(tone(column), cell);
        }
        line.with(
            Tone::Faint,
            if cells.len() > columns.end { "…" } else { "" },
        )
    }

    /// Its size, and then its top left corner.
    pub fn draw(&self) -> Text {
        let width = self.cell_width();
        let columns = 0..2 * WIDTH / (width + self.gap.len());
        let mut text = Text {
            lines: vec![Line::new(Tone::Faint, self.size())],
        };
        let rows = 0..self.rows.len().min(MOST_ROWS);
        text.lines
            .extend(rows.map(|row| self.line(row, &columns, width, |_| Tone::Plain)));
        text.lines
            .extend((self.rows.len() > MOST_ROWS).then(|| Line::new(Tone::Faint, "…")));
        text
    }

    fn size(&self) -> String {
        format!("{}×{}", self.rows.len(), self.columns())
    }

    /// This grid beside the `actual` one, cut around the first row that `differs`. Such rows are marked.
    pub fn beside(&self, actual: &Self, differs: impl Fn(usize) -> bool, locale: Locale) -> Text {
        let (height, length) = (
            self.rows.len().max(actual.rows.len()),
            self.columns().max(actual.columns()),
        );
        let is_changed =
            |row, column| differs(row) && self.cell(row, column) != actual.cell(row, column);
        let first_row = (0..height).find(|&row| differs(row)).unwrap_or(0);
        let first_column = (0..length)
            .find(|&column| is_changed(first_row, column))
            .unwrap_or(0);
        let width = self.cell_width().max(actual.cell_width());
        let rows = window(first_row, MOST_ROWS, height);
        let columns = window(first_column, WIDTH / (width + self.gap.len()), length);

        let side = |grid: &Self, row, tone| {
            grid.line(row, &columns, width, |column| {
                if is_changed(row, column) {
                    tone
                } else {
                    Tone::Plain
                }
            })
        };
        let title = Line::new(Tone::Good, locale.say("diff.expected"))
            .with(Tone::Faint, format!(" {}", self.size()));
        let lefts: Vec<Line> = rows
            .clone()
            .map(|row| side(self, row, Tone::Expected))
            .collect();
        let left_width = lefts
            .iter()
            .chain([&title])
            .map(Line::width)
            .max()
            .unwrap_or(0)
            + 2;
        let title = title
            .padded(left_width + 3)
            .with(Tone::Bad, locale.say("diff.yours"));
        let mut text = Text {
            lines: vec![title.with(Tone::Faint, format!(" {}", actual.size()))],
        };
        let cut = || Line::new(Tone::Faint, "…");
        text.lines.extend((rows.start > 0).then(cut));
        for (row, left) in rows.clone().zip(lefts) {
            let mark = if differs(row) { "≠  " } else { "   " };
            text.push(left.padded(left_width).with(Tone::Warning, mark).then(side(
                actual,
                row,
                Tone::Actual,
            )));
        }
        text.lines.extend((rows.end < height).then(cut));
        text
    }
}

/// At most `most` of `0..length`, around `focus`.
fn window(focus: usize, most: usize, length: usize) -> Range<usize> {
    let start = focus
        .saturating_sub(most / 2)
        .min(length.saturating_sub(most));
    start..length.min(start + most)
}
