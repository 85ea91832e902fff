// kata: expect wrong-answer
//! `str::match_indices` resumes after the end of each match, so it misses those that overlap.

pub struct Positions {
    pub direct: Vec<usize>,
    pub reverse: Vec<usize>,
}

pub fn find(p: &str, t: &str) -> Positions {
    let backwards: String = p.chars().rev().collect();
    Positions {
        direct: occurrences(p, t),
        reverse: occurrences(&backwards, t),
    }
}

fn occurrences(pattern: &str, text: &str) -> Vec<usize> {
    text.match_indices(pattern)
        .map(|(start, _)| start + 1)
        .collect()
}
