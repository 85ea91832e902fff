// Resumes the search after the end of each occurrence.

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
    let mut from = 0;
    while let Some(offset) = text[from..].find(pattern) {
        positions.push(from + offset + 1);
        from += offset + pattern.len();
    }
    positions
}
