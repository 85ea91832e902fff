//! The terminal, taken over for the evening and always given back.

use std::io::{self, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::panic;

use anstream::{AutoStream, ColorChoice};
use kata_judge::internals::diagnostic::Diagnostic;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::Color;
use ratatui::{DefaultTerminal, Frame};

pub fn require() -> Result<(), Diagnostic> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Diagnostic::new("the dojo's screen needs a terminal")
        .help("run it with no pipe or redirection; to grade each save without one, use `kata judge --watch`"))
}

/// Calls `stop` when the process is told to end, in place of ending it.
#[cfg(unix)]
pub fn on_signal(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || signals.forever().for_each(|_| stop()));
    Ok(())
}

/// Here Ctrl-C comes as a key, and a console that closes needs no restoring.
#[cfg(not(unix))]
pub fn on_signal(_: impl Fn() + Send + 'static) -> io::Result<()> {
    Ok(())
}

pub struct Terminal {
    /// Its own `drop` panics once the terminal has hung up.
    inner: ManuallyDrop<DefaultTerminal>,
    has_color: bool,
}

impl Terminal {
    pub fn take() -> io::Result<Self> {
        let print_panic = panic::take_hook();
        // First, or the message would vanish with the alternate screen.
        panic::set_hook(Box::new(move |info| {
            restore();
            print_panic(info);
        }));
        let taken = Self {
            inner: ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?),
            has_color: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        };
        terminal::enable_raw_mode()?;
        // A dojo that was killed leaves the terminal on the alternate screen, and entering it again clears nothing.
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        Ok(taken)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let has_color = self.has_color;
        self.inner.draw(|frame| {
            paint(frame);
            if !has_color {
                for cell in &mut frame.buffer_mut().content {
                    (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
                }
            }
        })?;
        Ok(())
    }

    pub fn ring(&mut self) -> io::Result<()> {
        io::stdout()
            .write_all(b"\x07")
            .and_then(|()| io::stdout().flush())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// A terminal that refuses any of this is gone.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
}
