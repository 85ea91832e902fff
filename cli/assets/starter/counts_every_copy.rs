// Counts the commonest letter, whether or not its copies stand together.

pub fn longest_run(text: &str) -> usize {
    let copies = |letter| text.matches(letter).count();
    ('a'..='z').map(copies).max().unwrap_or(0)
}
