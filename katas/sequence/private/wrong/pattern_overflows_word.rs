// Packs two bits a letter into a `u64`, so only the last 32 letters are compared.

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
    let wanted = pack(pattern);
    let windows = (1..).zip(text.windows(pattern.len()));
    windows
        .filter(|(_, window)| pack(window) == wanted)
        .map(|(position, _)| position)
        .collect()
}

fn pack(letters: &[u8]) -> u64 {
    letters.iter().fold(0, |word, letter| {
        let code = match letter {
            b'A' => 0,
            b'B' => 1,
            b'X' => 2,
            _ => 3,
        };
        (word << 2) | code
    })
}
