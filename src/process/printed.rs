//! What a process prints, kept within a bound.

/// How many of the first bytes are kept.
const HEAD: usize = 32 << 10;
/// How many of the last bytes are kept. A crash is reported there.
const TAIL: usize = 4 << 10;

/// The start and the end of a stream, and its whole length.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    head: Vec<u8>,
    tail: Vec<u8>,
    total: u64,
    line_ends: u64,
}

impl Printed {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.line_ends += line_ends(bytes);
        let (head, rest) = bytes.split_at(bytes.len().min(HEAD - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail
            .extend_from_slice(&rest[rest.len().saturating_sub(TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
    }

    /// How many bytes were printed, kept or not.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// What was kept, with a note in place of the middle. It may hold control characters, so escape it to show it.
    pub fn text(&self) -> String {
        let left_out = self.total - (self.head.len() + self.tail.len()) as u64;
        // The line that the gap ends in is among those kept.
        let lines =
            (self.line_ends - line_ends(&self.head) - line_ends(&self.tail)).saturating_sub(1);
        let gap = if left_out > 0 {
            format!("\n{}\n", crate::text::gap(left_out, lines))
        } else {
            String::new()
        };
        String::from_utf8_lossy(&[&self.head, gap.as_bytes(), &self.tail].concat()).into_owned()
    }
}

fn line_ends(bytes: &[u8]) -> u64 {
    // A flood is megabytes long, and this search is the standard library's own, which is built optimized.
    String::from_utf8_lossy(bytes).matches('\n').count() as u64
}
