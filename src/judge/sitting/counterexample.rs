//! Cuts a failing generated input down, within a budget of steps.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Examined, Sitting};
use crate::judge::generated::{Drawn, Makers};
use crate::judge::shrink::{self, Step};
use crate::verdict::{Fault, Verdict};

/// Shrinking ends after this many steps. A replay is one; running the entry counts for more.
const SHRINK_STEPS: usize = 12_000;

impl Sitting<'_> {
    /// A smaller valid input with the same verdict, if one is found and holds in a fresh process.
    pub(super) fn shrink(&mut self, failing: &Drawn, verdict: Verdict) -> Result<Option<(Drawn, Examined)>, Fault> {
        // Passing a limit is slow to try, and the inputs came smallest first.
        if !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) || self.plan.timed {
            return Ok(None);
        }
        let (judge, index) = (self.judge, u64::from(failing.index));
        let start_cost = if self.entry.language.is_native() { 10 } else { 200 };
        self.runner.pause();
        let mut makers = Makers::open(judge)?;
        let (draws, _) = makers.generator.draw(judge.options.seed, index, None)?;
        let mut best = (failing.clone(), draws.clone());
        let mut harmless = HashSet::new();
        let mut steps = 0;
        shrink::shrink(draws, |candidate| {
            steps += 1 + candidate.len() / 500;
            if steps > SHRINK_STEPS {
                return Step::Stop;
            }
            // A generator may well choke on draws that it would never have made.
            let Ok((draws, input)) = makers.generator.draw(judge.options.seed, index, Some(candidate)) else {
                return Step::NoBetter;
            };
            let input: Arc<[u8]> = input.into();
            if (input.len(), draws.len(), &draws) >= (best.0.input.len(), best.1.len(), &best.1)
                || harmless.contains(&input)
            {
                return Step::NoBetter;
            }
            if input != best.0.input {
                steps += 3 + if self.runner.is_fresh() { start_cost } else { 0 };
                let expect = makers.answer(judge, &input).ok().and_then(Result::ok);
                let found = expect
                    .as_ref()
                    .and_then(|expect| self.examine_once((&input, expect)).ok())
                    .map(|examined| examined.finding.verdict);
                self.runner.pause();
                if matches!(found, Some(Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)) {
                    steps += SHRINK_STEPS / 3;
                }
                let Some(expect) = expect.filter(|_| found == Some(verdict)) else {
                    harmless.insert(input);
                    return Step::NoBetter;
                };
                best.0 = Drawn { index: failing.index, input, expect };
            }
            best.1.clone_from(&draws);
            Step::Better(draws)
        });
        self.runner.restart();
        let examined = self.examine((&best.0.input, &best.0.expect))?;
        Ok((examined.finding.verdict == verdict).then_some((best.0, examined)))
    }
}
