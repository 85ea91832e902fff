//! Tries the pattern at every position of the text.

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
    let mut positions = Vec::new();
    let last_start = text.len() - pattern.len();
    for start in 0..=last_start {
        let end = start + pattern.len();
        if &text[start..end] == pattern {
            positions.push(start + 1);
        }
    }
    positions
}
