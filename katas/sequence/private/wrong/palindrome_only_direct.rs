// Uses `else if`, so a palindrome never reaches the reverse list.

pub struct Positions {
    pub direct: Vec<usize>,
    pub reverse: Vec<usize>,
}

pub fn find(p: &str, t: &str) -> Positions {
    let backwards: String = p.chars().rev().collect();
    let mut direct = Vec::new();
    let mut reverse = Vec::new();
    for start in 0..t.len() {
        if t[start..].starts_with(p) {
            direct.push(start + 1);
        } else if t[start..].starts_with(&backwards) {
            reverse.push(start + 1);
        }
    }
    Positions { direct, reverse }
}
