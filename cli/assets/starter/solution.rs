//! A right solution, written like any entry. It answers the generated inputs.

pub fn longest_run(text: &str) -> usize {
    let runs = text.as_bytes().chunk_by(|a, b| a == b);
    runs.map(|run| run.len()).max().unwrap_or(0)
}
