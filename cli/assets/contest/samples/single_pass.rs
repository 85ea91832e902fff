//! A sample entry: walks the text once, counting the current run.

pub fn longest_run(text: &str) -> usize {
    let (mut longest, mut run, mut previous) = (0, 0, None);
    for letter in text.chars() {
        run = if previous == Some(letter) { run + 1 } else { 1 };
        longest = longest.max(run);
        previous = Some(letter);
    }
    longest
}
