//! Digits and the three lights' names, in letters for the back of the room.

use ratatui::text::Line;

const GLYPHS: [(char, [&str; 5]); 25] = [
    ('0', ["###", "# #", "# #", "# #", "###"]),
    ('1', [" # ", "## ", " # ", " # ", "###"]),
    ('2', ["###", "  #", "###", "#  ", "###"]),
    ('3', ["###", "  #", "###", "  #", "###"]),
    ('4', ["# #", "# #", "###", "  #", "  #"]),
    ('5', ["###", "#  ", "###", "  #", "###"]),
    ('6', ["###", "#  ", "###", "# #", "###"]),
    ('7', ["###", "  #", "  #", "  #", "  #"]),
    ('8', ["###", "# #", "###", "# #", "###"]),
    ('9', ["###", "# #", "###", "  #", "###"]),
    (':', [" ", "#", " ", "#", " "]),
    ('A', [" # ", "# #", "###", "# #", "# #"]),
    ('B', ["## ", "# #", "## ", "# #", "## "]),
    ('D', ["## ", "# #", "# #", "# #", "## "]),
    ('E', ["###", "#  ", "## ", "#  ", "###"]),
    ('F', ["###", "#  ", "## ", "#  ", "#  "]),
    ('G', [" ###", "#   ", "# ##", "#  #", " ## "]),
    ('H', ["# #", "# #", "###", "# #", "# #"]),
    ('L', ["#  ", "#  ", "#  ", "#  ", "###"]),
    ('M', ["#   #", "## ##", "# # #", "#   #", "#   #"]),
    ('N', ["#  #", "## #", "# ##", "#  #", "#  #"]),
    ('O', ["###", "# #", "# #", "# #", "###"]),
    ('P', ["## ", "# #", "## ", "#  ", "#  "]),
    ('R', ["## ", "# #", "## ", "# #", "# #"]),
    ('S', [" ##", "#  ", " # ", "  #", "## "]),
];

/// The rows that [`lines`] gives.
pub fn height(scale: u16) -> u16 {
    3 * scale
}

/// `text` with each dot `scale` columns wide and as many half rows high, and half a dot of margin.
pub fn lines(text: &str, scale: u16) -> Vec<Line<'static>> {
    let glyphs: Vec<_> = text
        .chars()
        .filter_map(|c| GLYPHS.iter().find(|(known, _)| *known == c))
        .collect();
    let dots: [String; 5] = std::array::from_fn(|row| {
        glyphs
            .iter()
            .map(|(_, rows)| rows[row])
            .collect::<Vec<_>>()
            .join(" ")
    });
    let size = usize::from(scale);
    let is_set = |column: usize, half_row: usize| {
        let row = half_row
            .checked_sub(size.div_ceil(2))
            .and_then(|half_row| dots.get(half_row / size));
        row.is_some_and(|row| row.as_bytes()[column / size] == b'#')
    };
    let line = |row: usize| {
        let cell = |column| match (is_set(column, 2 * row), is_set(column, 2 * row + 1)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        Line::from((0..dots[0].len() * size).map(cell).collect::<String>())
    };
    (0..height(scale).into()).map(line).collect()
}
