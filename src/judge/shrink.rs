//! Looks for simpler draws that still make an entry fail. It knows nothing of their meaning.

/// What came of replaying a candidate.
pub enum Step {
    /// A simpler input that fails too, with the draws that the generator really made for it.
    Better(Vec<u64>),
    NoBetter,
    /// The budget is spent.
    Stop,
}

/// Values below this are all tried.
const SMALL: u64 = 4;

struct Search<F> {
    best: Vec<u64>,
    attempt: F,
    improved: bool,
}

/// `None` once the search must stop.
type Progress<T = ()> = Option<T>;

/// Edits the draws until no edit helps, or `attempt` says to stop. Gives the last better ones.
pub fn shrink(draws: Vec<u64>, attempt: impl FnMut(&[u64]) -> Step) -> Vec<u64> {
    let mut search = Search {
        best: draws,
        attempt,
        improved: true,
    };
    while std::mem::take(&mut search.improved) && search.round().is_some() {}
    search.best
}

impl<F: FnMut(&[u64]) -> Step> Search<F> {
    fn round(&mut self) -> Progress {
        // Sizes tend to be drawn first, and lowering one drops many draws at once.
        self.lower_each(8)?;
        self.delete_runs()?;
        self.lower_each(usize::MAX)?;
        self.lower_equals()?;
        if !self.improved {
            self.shorten_lists()?;
        }
        Some(())
    }

    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<u64>)) -> Progress<bool> {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        match (self.attempt)(&candidate) {
            Step::Better(draws) => {
                (self.best, self.improved) = (draws, true);
                Some(true)
            }
            Step::NoBetter => Some(false),
            Step::Stop => None,
        }
    }

    fn lower_each(&mut self, most: usize) -> Progress {
        let mut index = 0;
        while index < self.best.len().min(most) {
            self.lower(index, 1)?;
            // The draws of a signed number alternate in sign, so steps of two keep to one side.
            if self.best.get(index).is_some_and(|&draw| draw > SMALL) {
                self.lower(index, 2)?;
            }
            index += 1;
        }
        Some(())
    }

    /// Lowers a draw by a multiple of `stride`. It tries the smallest values in turn, since they
    /// often pick a kind, and then bisects.
    fn lower(&mut self, index: usize, stride: u64) -> Progress {
        let rest = self.best[index] % stride;
        let mut low = 0;
        while let Some(high) = self
            .best
            .get(index)
            .map(|draw| draw / stride)
            .filter(|&high| low < high)
        {
            let steps = if low * stride < SMALL {
                low
            } else {
                low + (high - low) / 2
            };
            if !self.attempt(|draws| draws[index] = steps * stride + rest)? {
                low = steps + 1;
            }
        }
        Some(())
    }

    /// Lowers equal draws together, for a failure that needs them to stay equal.
    fn lower_equals(&mut self) -> Progress {
        let mut values = self.best.clone();
        values.sort_unstable();
        let repeated = values
            .chunk_by(|a, b| a == b)
            .filter(|run| run.len() > 1 && run[0] > 0)
            .map(|run| run[0]);
        for value in repeated {
            for lower in [0, value / 2, value - 1] {
                if self.attempt(|draws| {
                    draws
                        .iter_mut()
                        .filter(|draw| **draw == value)
                        .for_each(|draw| *draw = lower)
                })? {
                    break;
                }
            }
        }
        Some(())
    }

    fn delete_runs(&mut self) -> Progress {
        let mut width = self.best.len() / 2;
        while width > 0 {
            let mut start = 0;
            while start + width <= self.best.len() {
                if !self.attempt(|draws| drop(draws.drain(start..start + width)))? {
                    start += width;
                }
            }
            width = if width > 4 { width / 2 } else { width - 1 };
        }
        Some(())
    }

    /// Deletes one item's draws while lowering by one an earlier draw, which may be the length.
    fn shorten_lists(&mut self) -> Progress {
        for width in 1..=4 {
            let mut start = 1;
            'starts: while start + width <= self.best.len() {
                for length in (0..start).filter(|&index| index < 4 || start - index <= 24) {
                    let edit = |draws: &mut Vec<u64>| {
                        draws[length] -= 1;
                        draws.drain(start..start + width);
                    };
                    if self.best[length] > 0 && self.attempt(edit)? {
                        continue 'starts;
                    }
                }
                start += 1;
            }
        }
        Some(())
    }
}
