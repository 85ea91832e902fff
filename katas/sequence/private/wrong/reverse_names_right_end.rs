// Searches the reversed text, and names each reverse occurrence by its rightmost letter.

pub struct Positions {
    pub direct: Vec<usize>,
    pub reverse: Vec<usize>,
}

pub fn find(p: &str, t: &str) -> Positions {
    let backwards: String = t.chars().rev().collect();
    let mirrored = occurrences(p, &backwards).into_iter();
    Positions {
        direct: occurrences(p, t),
        reverse: mirrored.rev().map(|at| t.len() + 1 - at).collect(),
    }
}

fn occurrences(pattern: &str, text: &str) -> Vec<usize> {
    (0..=text.len() - pattern.len())
        .filter(|&start| text[start..].starts_with(pattern))
        .map(|start| start + 1)
        .collect()
}
