//! Leaves the searching to the standard library's `str::find`.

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

/// `str::match_indices` skips overlaps, so this searches again one letter past each match's start.
fn occurrences(pattern: &str, text: &str) -> Vec<usize> {
    let mut positions = Vec::new();
    let mut from = 0;
    while let Some(offset) = text[from..].find(pattern) {
        let start = from + offset;
        positions.push(start + 1);
        from = start + 1;
    }
    positions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_from_one() {
        assert_eq!(occurrences("AB", "ABXAB"), [1, 4]);
    }

    #[test]
    fn finds_overlaps() {
        assert_eq!(occurrences("ABA", "ABABA"), [1, 3]);
    }

    #[test]
    fn searches_both_ways() {
        let found = find("AB", "ABA");
        assert_eq!(found.direct, [1]);
        assert_eq!(found.reverse, [2]);
    }
}
