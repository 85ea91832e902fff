// Reports indices, which count from 0, instead of positions.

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
    (0..=text.len() - pattern.len())
        .filter(|&start| text[start..].starts_with(pattern))
        .collect()
}
