//! The rule, on a made-up machine whose noise is drawn from a seed.

use std::collections::HashSet;
use std::convert::Infallible;

use kata_judge::internals::kata::RankKey;

use super::*;
use crate::contest::ranking::order::{self, Figures};

#[derive(Default)]
struct Contest {
    /// Each program's true time in microseconds. One of 0 fails every run.
    work: Vec<f64>,
    programs: Vec<Program>,
    /// Of the random numbers.
    state: u64,
    /// How much slower than at first the machine is: for good, and for the present spell.
    wear: f64,
    spell: f64,
    is_quiet: bool,
    /// The programs that ran since the last were added.
    log: Vec<usize>,
}

impl Contest {
    fn busy(seed: u64) -> Self {
        Self {
            state: seed,
            ..Self::default()
        }
    }

    fn quiet() -> Self {
        Self {
            is_quiet: true,
            ..Self::default()
        }
    }

    /// From 0 to 1.
    fn draw(&mut self) -> f64 {
        // SplitMix64.
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 11) as f64 / 2_f64.powi(53)
    }

    /// Spells up to 50% slower, 5% more in each run on average, a run in 20 up to twice as slow, and a lucky one in 200.
    fn noise(&mut self) -> f64 {
        if self.is_quiet {
            return 1.0;
        }
        if self.draw() < 0.02 {
            self.spell = self.draw() * 0.5;
        }
        let outlier = match self.draw() {
            ..0.005 => 0.85,
            ..0.055 => 1.0 + self.draw(),
            _ => 1.0,
        };
        (1.0 + self.spell) * (1.0 - 0.05 * (1.0 - self.draw()).ln()) * outlier
    }

    fn add(&mut self, work: &[f64]) -> &mut Self {
        let mut programs = std::mem::take(&mut self.programs);
        for micros in work {
            // Two builds of one source differ a little.
            let layout = if self.is_quiet {
                0.0
            } else {
                0.02 * self.draw()
            };
            self.work.push(micros * (1.0 + layout));
            programs.push(Program {
                language: "rust",
                timing: None,
            });
        }
        self.log.clear();
        let run = |index: usize| {
            self.log.push(index);
            let micros = self.work[index] * (1.0 + self.wear) * self.noise();
            let wall = Duration::from_secs_f64(micros / 1e6);
            Ok::<_, Infallible>(TimedRun {
                cpu: (micros > 0.0).then_some(wall),
                wall,
            })
        };
        let Ok(()) = add_newcomers(&mut programs, run, || {});
        self.programs = programs;
        self
    }

    fn timing(&self, index: usize) -> Timing {
        self.programs[index].timing.unwrap()
    }

    /// As a ranking gives them, in the order of the programs.
    fn ranks(&self) -> Vec<usize> {
        let figures = |index: usize| Figures {
            passed: 1,
            cpu: self.timing(index).cpu(),
            level: self.timing(index).level(),
            size: 0,
            sent: None,
        };
        let figures: Vec<Figures> = (0..self.programs.len()).map(figures).collect();
        let mut places = order::order(&figures, &RankKey::DEFAULT);
        places.sort_by_key(|place| place.entry);
        places.iter().map(|place| place.rank).collect()
    }
}

#[test]
fn two_hundred_equal_programs_share_one_rank_in_nine_rankings_of_ten() {
    for micros in [100.0, 5500.0, 400_000.0] {
        let ties = (0..20)
            .filter(|&seed| Contest::busy(seed).add(&[micros; 200]).ranks() == [1; 200])
            .count();
        assert!(ties >= 18, "{ties} of 20 at {micros} µs");
    }
}

#[test]
fn a_quarter_more_work_ranks_lower() {
    let parted = (0..200)
        .filter(|&seed| Contest::busy(seed).add(&[5500.0, 6875.0]).ranks() == [1, 2])
        .count();
    assert!(parted >= 190, "{parted} of 200");
}

#[test]
fn a_first_ranking_takes_few_runs_and_more_on_a_busy_machine() {
    // The slowest of these are at the edges of each other's ranks.
    let work: Vec<f64> = (0..200).map(|n| f64::from(1000 * (1 + n % 10))).collect();
    let quiet = Contest::quiet().add(&work).log.len();
    let busy = Contest::busy(1).add(&work).log.len();
    assert!(quiet <= 7 * work.len(), "{quiet} runs");
    assert!(quiet < busy && busy <= 20 * work.len(), "{busy} runs");
}

#[test]
fn a_handful_that_are_far_apart_or_equal_run_three_times_each() {
    let mut contest = Contest::quiet();
    contest.add(&[50_000.0, 5000.0, 5000.0, 500_000.0]);
    assert_eq!((contest.ranks(), contest.log.len()), (vec![3, 1, 1, 4], 12));
}

#[test]
fn a_slow_first_run_is_not_kept_when_the_rival_no_longer_passes() {
    let mut contest = Contest::quiet();
    contest.add(&[5000.0]).programs.push(Program {
        language: "rust",
        timing: None,
    });
    let mut readings = [9000].into_iter();
    let run = |index: usize| {
        let micros = (index == 1).then(|| readings.next().unwrap_or(5000));
        Ok::<_, Infallible>(TimedRun {
            cpu: micros.map(Duration::from_micros),
            wall: Duration::from_millis(10),
        })
    };
    let Ok(()) = add_newcomers(&mut contest.programs, run, || {});
    assert_eq!(contest.timing(1).cpu_us, Some(5000));
    assert_eq!(contest.ranks(), [1, 1]);
}

#[test]
fn a_dense_table_on_a_busy_machine_parts_those_a_quarter_apart() {
    let work: Vec<f64> = (0..200).map(|n| f64::from(1000 * (5 + n % 6))).collect();
    let is_right = |&seed: &u64| {
        let ranks = Contest::busy(seed).add(&work).ranks();
        let is_ahead = |a: usize, b: usize| work[b] < 1.25 * work[a] || ranks[a] < ranks[b];
        (0..work.len()).all(|a| (0..work.len()).all(|b| is_ahead(a, b)))
    };
    let right = (0..10).filter(is_right).count();
    assert!(right >= 9, "{right} of 10");
}

#[test]
fn two_crowds_get_two_ranks() {
    let work = [[5500.0; 50], [8000.0; 50]].concat();
    let right = (0..20)
        .filter(|&seed| Contest::busy(seed).add(&work).ranks() == [[1; 50], [51; 50]].concat())
        .count();
    assert!(right >= 18, "{right} of 20");
}

#[test]
fn a_newcomer_changes_the_order_of_no_others_and_no_slower_time_ranks_higher() {
    for seed in 0..20 {
        let mut contest = Contest::busy(seed);
        let mut before: Vec<usize> = Vec::new();
        for _ in 0..40 {
            let micros = 5000.0 * (1.0 + contest.draw());
            let after = contest.add(&[micros]).ranks();
            for a in 0..after.len() {
                for b in 0..after.len() {
                    if a.max(b) < before.len() {
                        assert_eq!(before[a].cmp(&before[b]), after[a].cmp(&after[b]));
                    }
                    assert!(
                        after[a] <= after[b] || contest.timing(a).cpu() > contest.timing(b).cpu()
                    );
                }
            }
            before = after;
        }
    }
}

#[test]
fn one_more_among_five_hundred_meets_few_rivals_and_costs_at_most_three_times_its_own_runs() {
    let mut contest = Contest::busy(1);
    let work: Vec<f64> = (0..500)
        .map(|_| 1000.0 * 100_f64.powf(contest.draw()))
        .collect();
    contest.add(&work);
    for _ in 0..30 {
        let micros = 1000.0 * 100_f64.powf(contest.draw());
        let newcomer = contest.add(&[micros]).programs.len() - 1;
        assert!(contest.log.iter().collect::<HashSet<_>>().len() <= 1 + MOST_RIVALS);
        let spent: f64 = contest.log.iter().map(|&index| contest.work[index]).sum();
        assert!(spent <= 3.0 * contest.work[newcomer] * contest.timing(newcomer).runs as f64);
    }
}

#[test]
fn a_newcomer_on_a_slower_or_a_faster_machine_joins_its_equals() {
    for wear in [2.0, -0.6] {
        let mut contest = Contest::busy(3);
        contest.add(&[10_000.0, 30_000.0, 90_000.0]).wear = wear;
        assert_eq!(contest.add(&[30_000.0]).ranks(), [1, 2, 4, 2]);
    }
}

#[test]
fn times_kept_without_levels_keep_their_ranks() {
    let mut contest = Contest::quiet();
    contest.add(&[10_000.0, 10_900.0, 11_800.0]);
    for timing in contest
        .programs
        .iter_mut()
        .flat_map(|program| &mut program.timing)
    {
        timing.level_us = None;
    }
    assert_eq!(contest.ranks(), [1, 1, 3]);
    assert_eq!(contest.add(&[9500.0]).ranks(), [1, 1, 4, 1]);
}

#[test]
fn slow_programs_get_few_runs_and_a_failed_run_gives_no_time() {
    let mut contest = Contest::quiet();
    contest.add(&[30e6, 30e6, 0.0]);
    assert_eq!([0, 1, 2].map(|index| contest.timing(index).runs), [3, 3, 9]);
    assert_eq!(
        (contest.timing(2).cpu_us, contest.timing(2).failures),
        (None, 9)
    );
    assert_eq!(contest.ranks(), [1, 1, 3]);
}
