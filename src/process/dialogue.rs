//! Carries what two processes say to each other, and watches both in one turn of the machine.
//!
//! The judge holds every pipe. So neither side ever gets SIGPIPE or blocks on a write, and the judge decides when a
//! side learns that the other has gone.

use std::io;
use std::mem;
use std::time::{Duration, Instant};

use super::supervise::{TICK, Watch};
use super::{Bounds, Exit, Process, Stop, system};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Entry,
    Interactor,
}

pub struct Speaker<'a> {
    pub process: &'a mut Process,
    pub bounds: &'a Bounds,
    /// A few bytes from the judge, which come before anything that the other side says.
    pub opening: &'a [u8],
}

/// How a dialogue went. What each side said is left as its standard output.
pub struct Dialogue {
    /// `None` for a side that was still running when the other had settled the matter.
    pub entry: Option<Stop>,
    pub interactor: Option<Stop>,
    /// Whether the interactor was given the end of its input. If not, it ended of its own accord.
    pub interactor_was_left: bool,
    /// Who spoke, and how many bytes.
    pub turns: Vec<(Side, usize)>,
}

struct Party<'a> {
    side: Side,
    watch: Watch<'a>,
    stop: Option<Stop>,
    /// How much of the other side's output it has been sent.
    heard: usize,
    /// Its input ends once it has heard all.
    is_left: bool,
}

impl<'a> Party<'a> {
    fn start(side: Side, speaker: Speaker<'a>, now: Instant) -> Self {
        Self {
            side,
            watch: Watch::start(speaker.process, speaker.bounds, now),
            stop: None,
            heard: 0,
            is_left: false,
        }
    }

    fn said(&self) -> &[u8] {
        self.watch.out()
    }

    /// Sends it `input`, and takes what it says, without waiting. Gives how much of `input` it took.
    fn relay(&mut self, input: &[u8], turns: &mut Vec<(Side, usize)>) -> io::Result<usize> {
        if self.stop.is_some() {
            return Ok(0);
        }
        let (before, mut rest) = (self.said().len(), input);
        self.stop = self.watch.relay(&mut rest, self.is_left)?;
        match (self.said().len() - before, turns.last_mut()) {
            (0, _) => {}
            (more, Some((side, length))) if *side == self.side => *length += more,
            (more, _) => turns.push((self.side, more)),
        }
        Ok(input.len() - rest.len())
    }

    fn hear(&mut self, other: &Self, turns: &mut Vec<(Side, usize)>) -> io::Result<()> {
        self.heard += self.relay(&other.said()[self.heard..], turns)?;
        Ok(())
    }

    /// Its process if it still runs, and whether there is something to send it.
    fn awaited(&self, other: &Self) -> Option<(&system::Child, bool)> {
        self.stop
            .is_none()
            .then(|| (self.watch.child(), self.heard < other.said().len()))
    }

    fn progress(&self) -> (usize, usize, Option<Stop>) {
        (self.heard, self.said().len(), self.stop)
    }

    /// Checks its bounds if that is due. Gives the time that it was found to have slept.
    fn look(&mut self, now: Instant) -> Option<Duration> {
        if self.stop.is_some() {
            return None;
        }
        self.stop = self.watch.check(now);
        Some(self.watch.take_nap())
    }
}

/// Runs until both sides have ended, or the rest can change nothing. The interactor lets the entry finish by
/// ending with `content`.
pub fn converse(entry: Speaker, interactor: Speaker, content: Exit) -> io::Result<Dialogue> {
    let _turn = entry.bounds.machine.take_turn(|| {
        entry.process.pause();
        interactor.process.pause();
    });
    let (openings, now, mut turns) = (
        [entry.opening, interactor.opening],
        Instant::now(),
        Vec::new(),
    );
    let (mut entry, mut interactor) = (
        Party::start(Side::Entry, entry, now),
        Party::start(Side::Interactor, interactor, now),
    );
    interactor.relay(openings[1], &mut turns)?;
    entry.relay(openings[0], &mut turns)?;
    let mut nap = Duration::ZERO;
    loop {
        let before = [entry.progress(), interactor.progress()];
        system::wait_for_either(
            [entry.awaited(&interactor), interactor.awaited(&entry)],
            TICK,
        );
        entry.hear(&interactor, &mut turns)?;
        interactor.hear(&entry, &mut turns)?;
        // Waiting for the other side, or for the judge to carry a line, is nobody's delay. Only a standstill counts.
        let standstill = Some(mem::take(&mut nap))
            .filter(|nap| !nap.is_zero() && before == [entry.progress(), interactor.progress()]);
        if let Some(standstill) = standstill {
            if entry.stop.is_none() {
                &mut entry
            } else {
                &mut interactor
            }
            .watch
            .charge(standstill);
        }
        let now = Instant::now();
        nap = [entry.look(now), interactor.look(now)]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or_default();

        match (entry.stop, interactor.stop) {
            // A side that ends closes its output too, and must be seen to end first. So this waits for a standstill.
            // The entry's closing is not passed on, or it could hide a later crash or hang behind a wrong answer.
            (None, None) => {
                entry.is_left |= standstill.is_some() && interactor.watch.is_out_closed()
            }
            (None, Some(stop)) if stop == Stop::Exited(content) => entry.is_left = true,
            (_, Some(_)) => break,
            (Some(Stop::Exited(Exit::Code(0))), None) => interactor.is_left = true,
            // After a failure, the interactor first gets to judge all that was said before it. So which side
            // counts as the first to end does not depend on a race.
            (Some(Stop::Exited(_)), None) => interactor.is_left |= standstill.is_some(),
            (Some(_), None) if standstill.is_some() => break,
            (Some(_), None) => entry.watch.pause(),
        }
    }
    Ok(Dialogue {
        entry: entry.stop,
        interactor: interactor.stop,
        interactor_was_left: interactor.is_left,
        turns,
    })
}
