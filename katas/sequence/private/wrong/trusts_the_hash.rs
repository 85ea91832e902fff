// Rabin-Karp modulo 2^64 that takes equal hashes for equal strings.

pub struct Positions {
    pub direct: Vec<usize>,
    pub reverse: Vec<usize>,
}

const BASE: u64 = 131;

pub fn find(p: &str, t: &str) -> Positions {
    let backwards: Vec<u8> = p.bytes().rev().collect();
    Positions {
        direct: occurrences(p.as_bytes(), t.as_bytes()),
        reverse: occurrences(&backwards, t.as_bytes()),
    }
}

fn occurrences(pattern: &[u8], text: &[u8]) -> Vec<usize> {
    let wanted = pattern.iter().fold(0, append);
    let weight = BASE.wrapping_pow(pattern.len() as u32 - 1);
    let mut hash = text[..pattern.len() - 1].iter().fold(0, append);
    let mut positions = Vec::new();
    for (start, window) in text.windows(pattern.len()).enumerate() {
        hash = append(hash, &window[window.len() - 1]);
        if hash == wanted {
            positions.push(start + 1);
        }
        hash = hash.wrapping_sub(weight.wrapping_mul(u64::from(window[0])));
    }
    positions
}

fn append(hash: u64, letter: &u8) -> u64 {
    hash.wrapping_mul(BASE).wrapping_add(u64::from(*letter))
}
