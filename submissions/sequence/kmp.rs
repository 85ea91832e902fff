//! Knuth-Morris-Pratt: never steps back in the text, so it takes O(|p| + |t|).

pub struct Positions {
    pub direct: Vec<usize>,
    pub reverse: Vec<usize>,
}

pub fn find(p: &str, t: &str) -> Positions {
    let backwards: Vec<u8> = p.bytes().rev().collect();
    Positions {
        direct: occurrences(p.as_bytes(), t.as_bytes()),
        reverse: occurrences(&backwards, t.as_bytes()),
    }
}

fn occurrences(pattern: &[u8], text: &[u8]) -> Vec<usize> {
    let borders = borders(pattern);
    let mut positions = Vec::new();
    let mut matched = 0;
    for (index, &letter) in text.iter().enumerate() {
        matched = advance(pattern, &borders, matched, letter);
        if matched == pattern.len() {
            let start = index + 1 - matched;
            positions.push(start + 1);
            matched = borders[matched - 1];
        }
    }
    positions
}

/// For each prefix of the pattern, the length of the longest shorter prefix that also ends it.
fn borders(pattern: &[u8]) -> Vec<usize> {
    let mut borders = vec![0; pattern.len()];
    for index in 1..pattern.len() {
        borders[index] = advance(pattern, &borders, borders[index - 1], pattern[index]);
    }
    borders
}

/// How many letters of the pattern are matched once `letter` follows the `matched` so far.
fn advance(pattern: &[u8], borders: &[usize], mut matched: usize, letter: u8) -> usize {
    while matched > 0 && pattern[matched] != letter {
        matched = borders[matched - 1];
    }
    matched + usize::from(pattern[matched] == letter)
}
