//! Compares letter by letter at every position: O(|p| |t|) at worst.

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
    let mut positions = Vec::new();
    for (start, window) in text.windows(pattern.len()).enumerate() {
        if window.iter().zip(pattern).all(|(a, b)| a == b) {
            positions.push(start + 1);
        }
    }
    positions
}
