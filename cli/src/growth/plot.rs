//! Curves in a terminal, drawn with the dots of Braille.

use kata_judge::internals::render::{Line, Text, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{self, Canvas};

use super::curve::Dot;
use super::scale::{self, Scale};
use crate::site::Locale;

const ROWS: u16 = 14;
const COLUMNS: u16 = 60;
const MARGIN: usize = 8;
/// The canvas carries each tone as a color.
const TONES: [Tone; 4] = [Tone::Plain, Tone::Good, Tone::Warning, Tone::Bad];

pub struct Trace<'a> {
    /// It marks each measured point.
    pub letter: char,
    pub tone: Tone,
    pub dots: &'a [Dot],
}

fn color(tone: Tone) -> Color {
    Color::Indexed(TONES.iter().position(|known| *known == tone).unwrap_or(0) as u8)
}

/// There must be at least one dot.
pub fn draw(traces: &[Trace]) -> Text {
    let [sizes, times] = Scale::both(traces.iter().flat_map(|trace| trace.dots));
    let place = |dot: &Dot| (sizes.share(dot.n as f64), times.share(dot.cpu_ms));
    let canvas = Canvas::default()
        .x_bounds([0.0, 1.0])
        .y_bounds([0.0, 1.0])
        .paint(|context| {
            for (trace, pair) in traces
                .iter()
                .flat_map(|trace| trace.dots.windows(2).map(move |pair| (trace, pair)))
            {
                let ((x1, y1), (x2, y2)) = (place(&pair[0]), place(&pair[1]));
                context.draw(&canvas::Line {
                    x1,
                    y1,
                    x2,
                    y2,
                    color: color(trace.tone),
                });
            }
        });
    let mut buffer = Buffer::empty(Rect::new(0, 0, COLUMNS, ROWS));
    canvas.render(buffer.area, &mut buffer);

    // The cell of the Braille dot that the canvas chooses. A cell has 2 by 4.
    let column = |share: f64| (share * f64::from(2 * COLUMNS - 1)).round() as u16 / 2;
    let row = |share: f64| ((1.0 - share) * f64::from(4 * ROWS - 1)).round() as u16 / 4;
    for trace in traces.iter().rev() {
        for (x, y) in trace.dots.iter().map(place) {
            buffer[(column(x), row(y))]
                .set_char(trace.letter)
                .set_fg(color(trace.tone));
        }
    }

    let mut text = Text::default();
    for y in 0..ROWS {
        let tick = times
            .ticks()
            .into_iter()
            .find(|&tick| row(times.share(tick)) == y);
        let (label, axis) = tick.map_or((String::new(), '│'), |tick| {
            (scale::time(tick, Locale::English), '┤')
        });
        let mut line = Line::new(Tone::Faint, format!("{label:>MARGIN$} {axis}"));
        let width = (0..COLUMNS)
            .rposition(|x| buffer[(x, y)].symbol() != " ")
            .map_or(0, |last| last + 1);
        for cell in (0..width as u16).map(|x| &buffer[(x, y)]) {
            line.push(
                TONES
                    .into_iter()
                    .find(|&tone| color(tone) == cell.fg)
                    .unwrap_or(Tone::Plain),
                cell.symbol(),
            );
        }
        text.push(line);
    }
    let (mut axis, mut labels) = (
        vec!['─'; COLUMNS.into()],
        Line::new(Tone::Faint, format!("{:>MARGIN$}", "n")),
    );
    for tick in sizes.ticks() {
        let (x, label) = (usize::from(column(sizes.share(tick))), scale::size(tick));
        axis[x] = '┬';
        labels = labels
            .padded(MARGIN + 2 + x - label.len() / 2)
            .with(Tone::Faint, label);
    }
    text.push(Line::new(
        Tone::Faint,
        format!("{:MARGIN$} └{}", "", String::from_iter(axis)),
    ));
    text.push(labels);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steeper_curve_ends_higher_and_each_point_has_its_letter() {
        let dots = |power| {
            [10, 100, 1000].map(|n| Dot {
                n,
                cpu_ms: (n as f64).powi(power) / 1e4,
            })
        };
        let (linear, quadratic) = (dots(1), dots(2));
        let traces = [('A', &linear), ('B', &quadratic)].map(|(letter, dots)| Trace {
            letter,
            tone: Tone::Good,
            dots,
        });
        let drawn = draw(&traces).plain();
        let lines: Vec<&str> = drawn.lines().collect();
        assert_eq!(
            ['A', 'B'].map(|letter| drawn.matches(letter).count()),
            [3, 3],
            "{drawn}"
        );
        assert!(
            drawn.contains("10 ms ┤") && lines[0].ends_with('B'),
            "{drawn}"
        );
        assert!(
            lines[usize::from(ROWS) - 1].contains('A') && drawn.ends_with("1k\n"),
            "{drawn}"
        );
    }
}
