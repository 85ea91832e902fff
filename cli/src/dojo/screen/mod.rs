//! The dojo's screen. Whatever a color shows is also written in words.

mod big;
mod body;
mod view;

use kata_judge::internals::text::printable;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph};

pub use self::view::{Stage, View};
use super::controls::Mode;
use super::event::{Light, Topic};

/// Gives how far the body is in fact scrolled.
pub fn draw(frame: &mut Frame, view: &View) -> u16 {
    let area = frame.area();
    let is_coding = !matches!(
        view.controls.mode,
        Mode::Opening(_) | Mode::Retrospective(_)
    );
    // A statement or a long line needs the rows of the large letters.
    let is_reading = matches!(view.controls.mode, Mode::Statement | Mode::Queue);
    let scale = if is_reading {
        0
    } else {
        (area.width / 40).min(area.height / 11).min(6)
    };
    let gap = u16::from(area.height >= 32);
    let keys = key_lines(view, area.width.saturating_sub(2));
    let [title, signs, _, people, _, middle, bottom] = Layout::vertical([
        Length(1),
        Length(if is_coding { big::height(scale) + 1 } else { 0 }),
        Length(gap),
        Length(if is_coding { 3 } else { 0 }),
        Length(gap),
        Fill(1),
        Length(keys.len() as u16),
    ])
    .areas(area);
    let inset = |area: Rect| area.inner(Margin::new(1, 0));

    let page = Line::from(
        view.stage
            .page
            .as_ref()
            .map_or(String::new(), |page| format!(" {page}")),
    );
    let [title, address] =
        Layout::horizontal([Fill(1), Length(page.width() as u16)]).areas(inset(title));
    frame.render_widget(heading(view), title);
    frame.render_widget(page, address);
    let [light, clock] = Layout::horizontal([Fill(23), Fill(17)]).areas(signs);
    frame.render_widget(light_sign(view, scale), light);
    frame.render_widget(clock_sign(view, scale), clock);
    let people = inset(people);
    frame.render_widget(
        Paragraph::new(vec![
            pair(view),
            who_may_speak(view),
            run_history(view, people.width),
        ]),
        people,
    );
    frame.render_widget(Paragraph::new(keys), inset(bottom));

    let file = format!(
        " {} ",
        view.say_with(
            "dojo.edit",
            &[("path", &printable(&view.stage.edited.to_string_lossy()))]
        )
    );
    let rules = Block::new()
        .borders(Borders::TOP | Borders::BOTTOM)
        .title(format!("─ {} ", printable(&body::title(view))));
    let rules = if is_coding {
        rules.title_bottom(format!("─{file}"))
    } else {
        rules
    };
    let (scroll, has_more) = body::draw(frame, inset(rules.inner(middle)), view);
    let more = Line::from(if has_more {
        format!(" ↓ {} ─", view.say("dojo.more-below"))
    } else {
        String::new()
    })
    .right_aligned();
    frame.render_widget(rules.title_bottom(more), middle);
    scroll
}

fn heading(view: &View) -> Line<'static> {
    let rest = view
        .subtitles()
        .into_iter()
        .map(|part| Span::from(format!(" · {}", printable(&part))));
    [printable(&view.stage.title).bold()]
        .into_iter()
        .chain(rest)
        .collect()
}

/// Fixed colors, since a theme's own red and green may be too alike on a projector.
fn paint(light: Light) -> Style {
    let (text, ground) = match light {
        Light::Red => (231, 160),
        Light::Amber => (16, 214),
        Light::Green => (16, 40),
    };
    Style::new()
        .fg(Color::Indexed(text))
        .bg(Color::Indexed(ground))
}

fn sign(large: &str, caption: String, scale: u16) -> Paragraph<'static> {
    let mut lines = big::lines(large, scale);
    lines.push(caption.bold().into());
    Paragraph::new(lines).centered()
}

fn light_sign(view: &View, scale: u16) -> Paragraph<'static> {
    match view.light() {
        None => sign("", view.light_caption(), scale),
        Some(light) => sign(view.word_for(light), view.light_caption(), scale).style(paint(light)),
    }
}

fn clock_sign(view: &View, scale: u16) -> Paragraph<'static> {
    let (left, state) = (view.time_left(), view.clock_state());
    if view.is_ringing() {
        // It flashes, for rooms where the bell is muted.
        let flash = if view.uptime.as_secs().is_multiple_of(2) {
            Style::new().reversed()
        } else {
            Style::new()
        };
        return sign(
            &left,
            view.say_with("dojo.press-enter", &[("state", &state)]),
            scale,
        )
        .style(flash);
    }
    sign(
        &left,
        view.say_with("dojo.time-left", &[("state", &state), ("left", &left)]),
        scale,
    )
}

fn pair(view: &View) -> Line<'static> {
    let seat = |(role, name): (&str, &str)| {
        [
            format!("{role}: ").into(),
            printable(name).bold(),
            "    ".into(),
        ]
    };
    Line::from(
        view.seats()
            .into_iter()
            .flat_map(seat)
            .collect::<Vec<Span>>(),
    )
}

fn who_may_speak(view: &View) -> Line<'static> {
    Line::from(
        format!(" {} ", printable(&view.who_may_speak()))
            .bold()
            .reversed(),
    )
}

/// A letter for each run, as many of the latest as fit.
fn run_history(view: &View, width: u16) -> Line<'static> {
    let steps = &view.evening.steps;
    let label = Span::from(view.say("dojo.runs"));
    let hidden = steps
        .lights
        .len()
        .saturating_sub(usize::from(width).saturating_sub(label.width() + 1));
    let initial = |light| view.word_for(light).chars().take(1).collect::<String>();
    let lights = steps.lights[hidden..]
        .iter()
        .map(|&light| Span::styled(initial(light), paint(light)));
    [label]
        .into_iter()
        .chain((hidden > 0).then(|| "…".into()))
        .chain(lights)
        .collect()
}

fn key_lines(view: &View, width: u16) -> Vec<Line<'static>> {
    let (scroll, quit) = (
        ("↑↓", view.say("keys.scroll")),
        ("q", view.say("keys.quit")),
    );
    let (undo, back) = (
        ("Backspace", view.say("keys.undo")),
        ("Esc", view.say("keys.back-to-code")),
    );
    let mut keys = match view.controls.mode {
        Mode::Opening(_) => vec![("Enter", view.say("keys.begin")), quit],
        Mode::Statement | Mode::Queue => vec![scroll, back],
        Mode::Joining | Mode::Leaving => vec![
            ("Enter", view.say("keys.done")),
            ("Esc", view.say("keys.cancel")),
        ],
        Mode::Retrospective(Topic::GetTogether) => {
            vec![("Enter", view.say("keys.finish")), undo, back]
        }
        Mode::Retrospective(_) => {
            vec![
                ("Enter", view.say("keys.add")),
                ("Tab", view.say("keys.next-topic")),
                undo,
                back,
            ]
        }
        Mode::Coding => vec![
            ("n", view.say("keys.next-case")),
            ("b", view.say("keys.back-to-green")),
            if view.evening.is_paused() {
                ("p", view.say("keys.resume"))
            } else {
                ("p", view.say("keys.pause"))
            },
            ("s", view.say("keys.skip-turn")),
            ("r", view.say("keys.reset-timer")),
            ("t", view.say("keys.statement")),
            ("l", view.say("keys.queue")),
            ("+", view.say("keys.join")),
            ("-", view.say("keys.leave")),
            scroll,
            ("e", view.say("keys.retrospective")),
            quit,
        ],
    };
    keys.retain(|(key, _)| *key != "n" || view.cases > 0);
    let mut lines: Vec<Line> = Vec::new();
    for (key, does) in keys {
        let item = Line::from(vec![key.bold().cyan(), format!(" {does}").into()]);
        match lines
            .last_mut()
            .filter(|line| line.width() + 2 + item.width() <= width.into())
        {
            Some(line) => line
                .spans
                .extend(["  ".into()].into_iter().chain(item.spans)),
            None => lines.push(item),
        }
    }
    lines
}
