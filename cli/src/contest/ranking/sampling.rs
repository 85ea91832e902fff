//! Which program to run next, and when to stop. The caller runs them and holds the clock.
//!
//! Noise only ever adds time, so a program's figure is the least of its runs. They go in rounds,
//! so that a slow spell of the machine falls on all alike.

use std::time::Duration;

use super::order::margin;

const FEWEST_RUNS: usize = 3;
pub const USUAL_RUNS: usize = 9;
const MOST_RUNS: usize = 45;
/// Past its fewest runs, a program gets no more once it has had this much wall time.
const USUAL_WALL: Duration = Duration::from_secs(5);
/// The same, while its rank is in doubt.
const MOST_WALL: Duration = Duration::from_secs(20);
/// Past the fewest runs, no round starts after this.
const TOTAL_WALL: Duration = Duration::from_secs(120);

pub struct TimedRun {
    /// `None` if it failed a case this time.
    pub cpu: Option<Duration>,
    pub wall: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// Ascending.
    times: Vec<Duration>,
    pub runs: usize,
    wall: Duration,
}

impl Samples {
    pub fn least(&self) -> Option<Duration> {
        self.times.first().copied()
    }

    pub fn failures(&self) -> usize {
        self.runs - self.times.len()
    }

    fn add(&mut self, run: TimedRun) {
        self.times.extend(run.cpu);
        self.times.sort();
        self.runs += 1;
        self.wall += run.wall;
    }

    /// Whether its three fastest runs are close together.
    fn is_steady(&self) -> bool {
        self.times
            .get(2)
            .is_some_and(|&third| third - self.times[0] <= margin(self.times[0]) / 3)
    }

    /// Whether more runs could change which side of a tie the two are on.
    fn is_in_doubt_with(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (self.least(), other.least()) else {
            return false;
        };
        let (gap, margin) = (own.abs_diff(others), margin(own.min(others)));
        if self.is_steady() && other.is_steady() {
            gap > margin / 2 && gap < margin * 4
        } else {
            gap < margin * 8
        }
    }
}

/// Measures `programs` programs, one run at a time.
pub fn sample<E>(
    programs: usize,
    mut run: impl FnMut(usize) -> Result<TimedRun, E>,
) -> Result<Vec<Samples>, E> {
    let mut all = vec![Samples::default(); programs];
    for round in 0.. {
        let mut due: Vec<usize> = (0..programs)
            .filter(|&program| is_due(&all, program))
            .collect();
        if due.is_empty() {
            break;
        }
        // Nobody always goes first, or always follows the same rival.
        let turn = round / 2 % due.len();
        due.rotate_left(turn);
        if round % 2 == 1 {
            due[1..].reverse();
        }
        for program in due {
            all[program].add(run(program)?);
        }
    }
    Ok(all)
}

fn is_due(all: &[Samples], program: usize) -> bool {
    let own = &all[program];
    let in_doubt = || {
        all.iter()
            .enumerate()
            .any(|(index, other)| index != program && own.is_in_doubt_with(other))
    };
    let has_time = || all.iter().map(|samples| samples.wall).sum::<Duration>() < TOTAL_WALL;
    let usual = own.runs < USUAL_RUNS && own.wall < USUAL_WALL;
    own.runs < FEWEST_RUNS
        || (has_time() && (usual || (own.runs < MOST_RUNS && own.wall < MOST_WALL && in_doubt())))
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    /// On a clock that moves only by `micros(program, its runs so far)`. Also gives the order of the runs.
    fn simulate(
        programs: usize,
        micros: impl Fn(usize, usize) -> u64,
    ) -> (Vec<Samples>, Vec<usize>) {
        let mut log = Vec::new();
        let Ok(samples) = sample(programs, |program| {
            let time = Duration::from_micros(micros(
                program,
                log.iter().filter(|&&ran| ran == program).count(),
            ));
            log.push(program);
            Ok::<_, Infallible>(TimedRun {
                cpu: Some(time),
                wall: time,
            })
        });
        (samples, log)
    }

    fn runs(micros: &[u64]) -> Vec<usize> {
        simulate(micros.len(), |program, _| micros[program])
            .0
            .iter()
            .map(|samples| samples.runs)
            .collect()
    }

    #[test]
    fn every_round_runs_each_program_once_and_the_first_turn_moves() {
        let (_, log) = simulate(3, |program, _| 1000 << (2 * program));
        assert_eq!(log.len(), 3 * USUAL_RUNS);
        assert!(
            log.chunks(3)
                .all(|round| (0..3).all(|program| round.contains(&program))),
            "{log:?}"
        );
        assert!(
            (0..3).all(|program| log.chunks(3).any(|round| round[0] == program)),
            "{log:?}"
        );
    }

    #[test]
    fn only_programs_near_the_edge_of_a_tie_are_measured_more() {
        assert_eq!(
            runs(&[10_000, 11_000, 50_000, 50_100]),
            [MOST_RUNS, MOST_RUNS, USUAL_RUNS, USUAL_RUNS]
        );
    }

    #[test]
    fn a_long_unlucky_spell_does_not_part_two_copies() {
        let unlucky = |program, run: usize| {
            if program == 1 && run < 20 {
                14_000 + 200 * run as u64
            } else {
                10_000
            }
        };
        let (samples, _) = simulate(2, unlucky);
        assert_eq!(samples[0].least(), samples[1].least());
    }

    #[test]
    fn slow_programs_get_few_runs_and_many_share_a_bound() {
        assert_eq!(runs(&[30_000_000, 1000]), [FEWEST_RUNS, USUAL_RUNS]);
        assert_eq!(runs(&[2_000_000, 2_200_000]), [10, 10]);
        assert_eq!(runs(&[500_000; 60]), [4; 60]);
    }

    #[test]
    fn a_failed_run_gives_no_time() {
        let Ok(samples) = sample(1, |_| {
            Ok::<_, Infallible>(TimedRun {
                cpu: None,
                wall: Duration::ZERO,
            })
        });
        assert_eq!(
            (samples[0].least(), samples[0].failures()),
            (None, USUAL_RUNS)
        );
    }
}
