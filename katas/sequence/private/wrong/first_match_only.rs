// Stops at the first occurrence in each direction.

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
    text.find(pattern)
        .map(|start| start + 1)
        .into_iter()
        .collect()
}
