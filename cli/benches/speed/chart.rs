//! The cost of a case, as a bar chart on a logarithmic scale.

use crate::workbench::time;

const LEFT: f64 = 250.0;
const DECADE: f64 = 85.0;
const ROW: usize = 26;

/// Each bar is a label, seconds, and whether it is ours.
pub fn svg(bars: &[(String, f64, bool)]) -> String {
    let x = |seconds: f64| LEFT + DECADE * (seconds * 1e6).log10().max(0.02);
    let bottom = 40 + ROW * bars.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='760' height='{}' font-family='sans-serif' font-size='13' fill='#222'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n<text x='12' y='22' font-weight='bold'>Each further case (logarithmic scale)</text>\n",
        bottom + 30
    );
    for (power, label) in (-6..).zip(["1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms"]) {
        let x = x(10_f64.powi(power));
        svg += &format!(
            "<path d='M{x:.0} 34V{bottom}' stroke='#ddd'/><text x='{x:.0}' y='{}' text-anchor='middle' fill='#666'>{label}</text>\n",
            bottom + 18
        );
    }
    for (index, (label, seconds, ours)) in bars.iter().enumerate() {
        let (top, end, color) = (
            40 + ROW * index,
            x(*seconds),
            if *ours { "#1a7f4b" } else { "#9aa3ad" },
        );
        svg += &format!(
            "<text x='{}' y='{line}' text-anchor='end'>{label}</text><rect x='{LEFT}' y='{top}' width='{:.0}' height='18' fill='{color}'/>\
             <text x='{:.0}' y='{line}'>{}</text>\n",
            LEFT - 8.0,
            end - LEFT,
            end + 6.0,
            time(*seconds),
            line = top + 14,
        );
    }
    svg + "</svg>\n"
}
