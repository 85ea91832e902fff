pub fn longest(text: &str) -> usize {
    text.split(' ').map(str::len).max().unwrap_or(0)
}
