//! Formulas. They stay in TeX, without the statement's own macros, and `site::formula` shows them.

use kata_judge::internals::text::clip;

use super::syntax::{self, Cursor, Node};
use super::writer::{Style, Writer, block, one_line};
use crate::site::dollars;
use crate::site::formula::{self, Display};

/// Commands of layout that a page has no use for. It needs the others, such as `\hline`.
const DROPPED: [&str; 9] = [
    "nonumber",
    "notag",
    "relax",
    "protect",
    "xspace",
    "small",
    "footnotesize",
    "large",
    "Large",
];

/// What comes before and after the rows of a displayed environment. `None` if it is no formula.
pub fn frame(kind: &str) -> Option<(&'static str, &'static str)> {
    match kind {
        "equation" | "displaymath" => Some(("", "")),
        "align" | "flalign" | "split" => Some((r"\begin{aligned}", r"\end{aligned}")),
        "gather" | "multline" => Some((r"\begin{gathered}", r"\end{gathered}")),
        "eqnarray" => Some((r"\begin{array}{rcl}", r"\end{array}")),
        _ => None,
    }
}

/// Text that is to be shown letter for letter.
fn typewritten(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' => r"\textbackslash{}".to_owned(),
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!("\\{c}{{}}"),
        // A page refuses these, and shows the source. Left bare, they would change.
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        _ => c.to_string(),
    };
    format!(
        r"\texttt{{{}}}",
        text.chars().map(escape).collect::<String>()
    )
}

/// On one line, and with no space at its end, after which Markdown would not close it.
fn trimmed(tex: &str) -> String {
    let tex = one_line(tex);
    let backslashes = tex.len() - tex.trim_end_matches('\\').len();
    if backslashes % 2 == 1 {
        tex + " {}"
    } else {
        tex
    }
}

impl Writer<'_> {
    /// A formula within a line, between the texts `before` and `after`.
    pub fn inline(&mut self, nodes: &[Node], [before, after]: [&str; 2], style: Style) -> String {
        let tex = trimmed(&self.rows(nodes));
        if tex.is_empty() || (style != Style::Markdown && tex.chars().all(char::is_alphanumeric)) {
            return tex;
        }
        self.check(&tex, Display::Inline);
        if dollars::is_text(before, &tex, after) {
            format!("${{{tex}}}$")
        } else {
            format!("${tex}$")
        }
    }

    /// A formula that is set apart, within its [`frame`].
    pub fn display(&mut self, nodes: &[Node], (start, end): (&str, &str)) -> String {
        let tex = trimmed(&format!("{start} {} {end}", self.rows(nodes)));
        self.check(&tex, Display::Block);
        if tex.is_empty() {
            tex
        } else {
            block(&format!("$${tex}$$"))
        }
    }

    fn check(&mut self, tex: &str, display: Display) {
        if formula::to_mathml(tex, display).is_err() {
            self.unknown.insert(format!("${}$", clip(tex, 60)));
        }
    }

    fn rows(&mut self, nodes: &[Node]) -> String {
        let tex = self.tex(nodes);
        tex + &self.row_number()
    }

    /// What ends a row that has a `\label` or a `\tag`.
    fn row_number(&mut self) -> String {
        self.row_tag
            .take()
            .map_or(String::new(), |tag| format!(r" \qquad \text{{({tag})}}"))
    }

    fn tex(&mut self, nodes: &[Node]) -> String {
        self.deeper(|writer| {
            let (mut cursor, mut tex) = (Cursor(nodes), String::new());
            while let Some(node) = cursor.next() {
                tex += &match node {
                    // In a table, a bar would end the cell, and `\|` is another sign.
                    Node::Char('|') if writer.in_cell => r"\vert ".to_owned(),
                    // It would start code.
                    Node::Char('`') => "‘".to_owned(),
                    Node::Char(c) => c.to_string(),
                    Node::Space => " ".to_owned(),
                    Node::Group(inner) => format!("{{{}}}", writer.tex(inner)),
                    Node::Begin(kind) if kind == "split" => r"\begin{aligned}".to_owned(),
                    Node::End(kind) if kind == "split" => r"\end{aligned}".to_owned(),
                    Node::Begin(kind) => format!(r"\begin{{{kind}}}"),
                    Node::End(kind) => format!(r"\end{{{kind}}}"),
                    Node::Verbatim(text) | Node::Listing(text) => typewritten(text),
                    Node::Command(name) => writer.tex_command(name, &mut cursor),
                    // As in `\text{if $n$ is odd}`.
                    Node::Math => "$".to_owned(),
                    Node::Display => continue,
                };
            }
            tex
        })
    }

    fn tex_command(&mut self, name: &str, cursor: &mut Cursor) -> String {
        match name {
            "\\" => self.row_number() + r"\\",
            "|" => r"\Vert ".to_owned(),
            "par" => " ".to_owned(),
            "label" => {
                let number = self.row_tag.take().unwrap_or_else(|| {
                    self.equations += 1;
                    self.equations.to_string()
                });
                self.labels
                    .insert(syntax::name(cursor.argument()), number.clone());
                self.row_tag = Some(number);
                String::new()
            }
            "tag" => {
                self.row_tag = Some(syntax::name(cursor.argument()));
                String::new()
            }
            "num" | "numprint" => format!("{{{}}}", self.tex(cursor.argument())),
            _ if DROPPED.contains(&name) => String::new(),
            _ => {
                let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic());
                let touches = matches!(
                    cursor.0.first(),
                    None | Some(
                        Node::Group(_)
                            | Node::Math
                            | Node::Char('_' | '^' | '(' | ')' | '[' | ']' | ',')
                    )
                );
                format!("\\{name}{}", if is_word && !touches { " " } else { "" })
            }
        }
    }
}
