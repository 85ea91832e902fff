//! The statement's bounds: strings over `ABXY`, with 1 ≤ |p| ≤ |t| ≤ 5000.

const LETTERS: &str = "ABXY";
const MAX_LEN: usize = 5000;

pub fn validate(p: &str, t: &str) -> Result<(), String> {
    for (name, text) in [("p", p), ("t", t)] {
        if let Some(letter) = text.chars().find(|&letter| !LETTERS.contains(letter)) {
            return Err(format!("{name} has {letter:?}, which is not in {LETTERS}"));
        }
    }
    if p.is_empty() {
        return Err("p is empty".to_string());
    }
    if p.len() > t.len() {
        return Err(format!("p has {} letters, but t only {}", p.len(), t.len()));
    }
    if t.len() > MAX_LEN {
        return Err(format!("t has {} letters, over {MAX_LEN}", t.len()));
    }
    Ok(())
}
