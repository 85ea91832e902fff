//! Environments: sections, lists, tables and the like.

use super::math;
use super::syntax::{self, Cursor, Node};
use super::writer::{Style, Writer, block, emphasize};

const MAX_COLUMNS: usize = 64;

/// `text` with `first` before its first line, and `others` before the rest.
fn indent(text: &str, first: &str, others: &str) -> String {
    let line = |line: &str| {
        if line.is_empty() {
            others.trim_end().to_owned()
        } else {
            format!("{others}{line}")
        }
    };
    let mut lines = text.trim().lines();
    let start = format!("{first}{}", lines.next().unwrap_or(""));
    [start]
        .into_iter()
        .chain(lines.map(line))
        .collect::<Vec<_>>()
        .join("\n")
}

impl Writer<'_> {
    pub fn environment(&mut self, kind: &str, mut content: Cursor, style: Style) -> String {
        let kind = kind.trim_end_matches('*');
        if let Some(frame) = math::frame(kind) {
            return self.display(content.0, frame);
        }
        if kind == "math" {
            return self.inline(content.0, ["", ""], style);
        }
        content.option();
        let mut heading = "";
        match kind {
            "itemize" | "enumerate" | "description" | "compactitem" => {
                return self.list(kind, content, style);
            }
            "tabular" | "longtable" | "tabularx" => {
                content.skip_arguments(if kind == "tabularx" { 2 } else { 1 });
                return self.table(content, style);
            }
            "quote" | "quotation" | "verse" => {
                return block(&indent(&self.prose(content.0, style), "> ", "> "));
            }
            "tikzpicture" | "picture" | "asy" => {
                self.unknown.insert(format!("the drawing in {{{kind}}}"));
                return block(self.locale.say("statement.drawing-left-out"));
            }
            "Input" => heading = self.locale.say("statement.input-heading"),
            "Output" => heading = self.locale.say("statement.output-heading"),
            "Interaction" => heading = self.locale.say("statement.interaction-heading"),
            "figure" | "table" => self.in_table = kind == "table",
            "wrapfigure" | "wraptable" => {
                self.in_table = kind == "wraptable";
                content.skip_arguments(2);
            }
            "minipage" | "subfigure" | "multicols" => content.skip_arguments(1),
            "center" | "flushleft" | "flushright" | "document" | "samepage" | "small"
            | "footnotesize" => {}
            _ => drop(self.unknown.insert(format!("{{{kind}}}"))),
        }
        block(&format!(
            "{heading}\n\n{}",
            self.prose(content.0, style).trim()
        ))
    }

    fn list(&mut self, kind: &str, mut content: Cursor, style: Style) -> String {
        let mut items = Vec::new();
        let before = self.prose(content.until(|node| node.is("item")), style);
        while !content.0.is_empty() {
            let label = content.option().map_or(String::new(), |label| {
                emphasize("**", &self.line(label, style)) + " "
            });
            let text = label
                + self
                    .prose(content.until(|node| node.is("item")), style)
                    .trim();
            let marker = if kind == "enumerate" {
                format!("{}. ", items.len() + 1)
            } else {
                "- ".to_owned()
            };
            items.push(indent(&text, &marker, &" ".repeat(marker.len())));
        }
        block(&format!("{}\n\n{}", before.trim(), items.join("\n")))
    }

    /// Its first row is the head, since Markdown has no table without one.
    fn table(&mut self, mut content: Cursor, style: Style) -> String {
        let mut rows: Vec<Vec<String>> = Vec::new();
        while !content.0.is_empty() {
            let mut row = Cursor(content.until(|node| node.is("\\") || node.is("tabularnewline")));
            if content.0.first() == Some(&Node::Char('[')) {
                content.option();
            }
            let mut cells = Vec::new();
            while !row.0.is_empty() {
                let cell = row.until(|node| *node == Node::Char('&'));
                let was_in_cell = std::mem::replace(&mut self.in_cell, true);
                // A bar ends a cell even within code.
                cells.push(
                    self.line(cell, style)
                        .replace("\\|", "|")
                        .replace('|', "\\|"),
                );
                self.in_cell = was_in_cell;
                let mut spanning = Cursor(cell);
                spanning.until(|node| node.is("multicolumn"));
                let span = syntax::name(spanning.argument()).parse().unwrap_or(1_usize);
                cells.extend((1..span.min(MAX_COLUMNS)).map(|_| String::new()));
            }
            rows.extend(cells.iter().any(|cell| !cell.is_empty()).then_some(cells));
        }
        let Some(width) = rows.iter().map(Vec::len).max() else {
            return String::new();
        };
        rows[0].resize(width, String::new());
        rows.insert(1, vec!["---".to_owned(); width]);
        block(
            &rows
                .iter()
                .map(|row| format!("| {} |\n", row.join(" | ")))
                .collect::<String>(),
        )
    }
}
