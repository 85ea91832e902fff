//! The lines of a test tool's output that say what went wrong.

/// How many lines of output a screen of 80 by 24 has room for.
const IN_SIGHT: usize = 7;
const MOST: usize = 5;

/// The first failure's own lines, if they start too far down to be seen without scrolling.
pub fn if_buried<'a>(lines: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let (start, end) = marked(lines, "E  ")
        .or_else(|| end_of_traceback(lines))
        .or_else(|| marked(lines, "[ERROR]"))?;
    // pytest puts `>` before the statement that failed.
    let has_statement = lines[..start]
        .last()
        .is_some_and(|line| line.starts_with('>'));
    (start >= IN_SIGHT).then(|| &lines[start - usize::from(has_statement)..end])
}

/// The first run of lines with this mark, as pytest and Maven print them.
fn marked(lines: &[&str], mark: &str) -> Option<(usize, usize)> {
    let start = lines.iter().position(|line| line.starts_with(mark))?;
    Some((
        start,
        start
            + lines[start..]
                .iter()
                .take(MOST)
                .take_while(|line| line.starts_with(mark))
                .count(),
    ))
}

/// Python's innermost frame and its exception.
fn end_of_traceback(lines: &[&str]) -> Option<(usize, usize)> {
    let frames = 1 + lines
        .iter()
        .position(|line| line.starts_with("Traceback (most recent call last)"))?;
    let exception = frames
        + lines[frames..]
            .iter()
            .position(|line| !line.starts_with(' '))?;
    let innermost = frames
        + lines[frames..exception]
            .iter()
            .rposition(|line| line.starts_with("  File "))?;
    Some((innermost, exception + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_brought_up_only_from_below_the_screen() {
        for (before, cause) in [
            ("", ">   assert one() == 1\nE   assert 2 == 1"),
            (
                "Traceback (most recent call last):\n  File \"a.py\"\n",
                "  File \"b.py\"\n    def f(\nSyntaxError: no",
            ),
            ("", "[ERROR] Game.java:[3,1] ';' expected"),
        ] {
            let found = |noise: usize| {
                let printed = format!("{}{before}{cause}\n1 failed", "noise\n".repeat(noise));
                if_buried(&printed.lines().collect::<Vec<_>>()).map(|lines| lines.join("\n"))
            };
            assert_eq!((found(1), found(20).as_deref()), (None, Some(cause)));
        }
        assert_eq!(if_buried(&["noise"; 20]), None);
    }
}
