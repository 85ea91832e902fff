// After a false start, carries on from the letter that differed instead of going back.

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
    let mut start = 0;
    while start < text.len() {
        let pairs = pattern.iter().zip(&text[start..]);
        let matched = pairs.take_while(|(a, b)| a == b).count();
        if matched == pattern.len() {
            positions.push(start + 1);
            start += 1;
        } else {
            start += matched.max(1);
        }
    }
    positions
}
