// Measures a run only when another one starts.

pub fn longest_run(text: &str) -> usize {
    let letters = text.as_bytes();
    let (mut longest, mut start) = (0, 0);
    for index in 1..letters.len() {
        if letters[index] != letters[start] {
            longest = longest.max(index - start);
            start = index;
        }
    }
    longest
}
