//! Running text and its commands.

use kata_judge::internals::text::fence;
use unicode_normalization::UnicodeNormalization;

use super::symbols;
use super::syntax::{self, Cursor, Node};
use super::writer::{
    Style, Writer, append, block, code, emphasize, escape, footnote_mark, link, one_line,
};

/// What TeX makes of a character, with those that follow it.
fn typeset(c: char, cursor: &mut Cursor, style: Style) -> char {
    match c {
        '~' => ' ',
        '`' if style == Style::Code => '\'',
        _ if style == Style::Code => c,
        '`' if cursor.eat('`') => '“',
        '`' => '‘',
        '\'' if cursor.eat('\'') => '”',
        '\'' => '’',
        '<' if cursor.eat('<') => '«',
        '>' if cursor.eat('>') => '»',
        '-' if cursor.eat('-') => {
            if cursor.eat('-') {
                '—'
            } else {
                '–'
            }
        }
        _ => c,
    }
}

impl Writer<'_> {
    pub fn prose(&mut self, nodes: &[Node], style: Style) -> String {
        self.deeper(|writer| {
            // `run` is text that is still to be escaped, which depends on a character's neighbours.
            let (mut cursor, mut out, mut run) = (Cursor(nodes), String::new(), String::new());
            while let Some(node) = cursor.next() {
                let symbol = if let Node::Command(name) = node {
                    symbols::symbol(name)
                } else {
                    None
                };
                match (node, symbol) {
                    (_, Some(text)) => run += text,
                    (&Node::Char(c), _) => run.push(typeset(c, &mut cursor, style)),
                    (Node::Space, _) => append(&mut run, " "),
                    (Node::Math, _) => {
                        append(&mut out, &style.text(&std::mem::take(&mut run)));
                        let formula = cursor.until(|node| *node == Node::Math);
                        let after = syntax::name(cursor.0.get(..1).unwrap_or_default());
                        out += &writer.inline(formula, [&out, &after], style);
                    }
                    _ => {
                        append(&mut out, &style.text(&std::mem::take(&mut run)));
                        append(&mut out, &writer.markup(node, &mut cursor, style));
                    }
                }
            }
            append(&mut out, &style.text(&run));
            out
        })
    }

    fn markup(&mut self, node: &Node, cursor: &mut Cursor, style: Style) -> String {
        match node {
            Node::Command(name) => self.command(name, cursor, style),
            Node::Group(inner) => self.prose(inner, style),
            Node::Display => self.display(cursor.until(|node| *node == Node::Display), ("", "")),
            Node::Begin(kind) => self.environment(kind, cursor.environment(), style),
            Node::Verbatim(text) if style == Style::Markdown => code(text),
            Node::Listing(text) if style == Style::Markdown => block(&fence(text, "text")),
            Node::Verbatim(text) | Node::Listing(text) => text.clone(),
            Node::Char(_) | Node::Space | Node::Math | Node::End(_) => String::new(),
        }
    }

    pub fn line(&mut self, nodes: &[Node], style: Style) -> String {
        one_line(&self.prose(nodes, style))
    }

    fn marked(&mut self, mark: &str, nodes: &[Node], style: Style) -> String {
        let text = self.prose(nodes, style);
        if style == Style::Markdown {
            emphasize(mark, &text)
        } else {
            text
        }
    }

    fn typewritten(&mut self, nodes: &[Node], style: Style) -> String {
        let is_one_line = !nodes
            .iter()
            .any(|node| node.is("\\") || node.is("par") || node.is("newline"));
        if style == Style::Markdown && is_one_line && nodes.contains(&Node::Math) {
            return self.code_with_formulas(nodes);
        }
        let text = self.prose(nodes, Style::Code);
        match style {
            Style::Markdown if text.trim().contains('\n') => {
                block(&fence(&text.trim().replace("  \n", "\n"), "text"))
            }
            Style::Markdown => code(&text),
            Style::Plain | Style::Code => text,
        }
    }

    /// Markdown's code holds no formula, so `\texttt{? $i$}` is code and then a formula.
    fn code_with_formulas(&mut self, nodes: &[Node]) -> String {
        let mut out = String::new();
        for (index, part) in nodes.split(|node| *node == Node::Math).enumerate() {
            if index % 2 == 1 {
                out += &self.inline(part, ["", ""], Style::Markdown);
            } else {
                let text = self.prose(part, Style::Code);
                out += &text.replacen(text.trim(), &code(text.trim()), 1);
            }
        }
        out
    }

    pub fn command(&mut self, name: &str, cursor: &mut Cursor, style: Style) -> String {
        match name {
            "par" | "smallskip" | "medskip" | "bigskip" => "\n\n".to_owned(),
            "\\" | "newline" | "linebreak" => {
                cursor.eat('*');
                if cursor.0.first() == Some(&Node::Char('[')) {
                    cursor.option();
                }
                "  \n".to_owned()
            }
            "hspace" => {
                cursor.skip_arguments(1);
                " ".to_owned()
            }
            "textbf" => self.marked("**", cursor.argument(), style),
            "bf" | "bfseries" => self.marked("**", cursor.rest(), style),
            "emph" | "textit" | "textsl" => self.marked("*", cursor.argument(), style),
            "em" | "it" | "itshape" | "sl" => self.marked("*", cursor.rest(), style),
            "sout" => self.marked("~~", cursor.argument(), style),
            "texttt" | "t" => self.typewritten(cursor.argument(), style),
            "tt" | "ttfamily" => self.typewritten(cursor.rest(), style),
            "enquote" => format!("“{}”", self.prose(cursor.argument(), style)),
            "ensuremath" => self.inline(cursor.argument(), ["", ""], style),
            "textsuperscript" => style.text(&symbols::script(
                '^',
                &self.line(cursor.argument(), Style::Plain),
            )),
            "textsubscript" => style.text(&symbols::script(
                '_',
                &self.line(cursor.argument(), Style::Plain),
            )),
            "url" | "href" => {
                let address = syntax::name(cursor.argument());
                let text = if name == "url" {
                    style.text(&address)
                } else {
                    self.line(cursor.argument(), style)
                };
                if style == Style::Markdown {
                    link(&text, &address)
                } else {
                    text
                }
            }
            "footnote" => {
                let text = self.line(cursor.argument(), Style::Markdown);
                self.footnotes.push(text);
                footnote_mark(self.footnotes.len())
            }
            "problemname" | "problemtitle" => {
                cursor.skip_spaces();
                if let Some(Node::Group(_)) = cursor.0.first() {
                    self.title = Some(self.line(cursor.argument(), Style::Plain));
                }
                String::new()
            }
            "section" | "subsection" | "subsubsection" | "paragraph" => {
                cursor.eat('*');
                cursor.option();
                let level = if name == "paragraph" {
                    4
                } else {
                    2 + name.matches("sub").count()
                };
                block(&format!(
                    "{} {}",
                    "#".repeat(level),
                    self.line(cursor.argument(), style)
                ))
            }
            "epigraph" => {
                let [text, by] = [(); 2].map(|()| self.line(cursor.argument(), style));
                block(&format!("> {text}\n>\n> — {by}"))
            }
            "nextsample" | "remainingsamples" => block(&format!("{{{{{name}}}}}")),
            "includegraphics" => {
                cursor.skip_arguments(0);
                cursor.option();
                self.image(cursor.argument())
            }
            "illustration" => {
                cursor.skip_arguments(1);
                let (image, caption) = (
                    self.image(cursor.argument()),
                    self.line(cursor.argument(), style),
                );
                block(&format!("{}\n\n{caption}", image.trim()))
            }
            "caption" => {
                let is_numbered = !cursor.eat('*');
                cursor.option();
                let label = if is_numbered {
                    self.next_float()
                } else {
                    String::new()
                };
                block(&(label + &self.line(cursor.argument(), style)))
            }
            "label" => {
                let number = if self.in_table {
                    self.tables
                } else {
                    self.figures
                };
                if number > 0 {
                    self.labels
                        .insert(syntax::name(cursor.argument()), number.to_string());
                }
                String::new()
            }
            "ref" | "eqref" | "autoref" | "cref" | "Cref" => {
                let Some(number) = self.labels.get(&syntax::name(cursor.argument())) else {
                    return "?".to_owned();
                };
                style.text(&match name {
                    "ref" => number.clone(),
                    "eqref" => format!("({number})"),
                    _ => format!("{} {number}", self.locale.say("statement.figure")),
                })
            }
            _ => self.tabled(name, cursor, style),
        }
    }

    /// A command that the tables of `symbols` have, or else an unknown one.
    fn tabled(&mut self, name: &str, cursor: &mut Cursor, style: Style) -> String {
        if let Some(mark) = symbols::accent(name) {
            let letter = self.prose(cursor.argument(), Style::Plain);
            style.text(&if letter.is_empty() {
                name.to_owned()
            } else {
                (letter + mark).nfc().collect()
            })
        } else if let Some(arguments) = symbols::layout(name) {
            if arguments > 0 {
                cursor.skip_arguments(arguments);
            }
            String::new()
        } else if let Some(before) = symbols::wrapper(name) {
            cursor.skip_arguments(before);
            while cursor.option().is_some() {}
            self.prose(cursor.argument(), style)
        } else {
            style.text(&self.unknown_command(name))
        }
    }

    fn next_float(&mut self) -> String {
        let (kind, count) = match self.in_table {
            true => (self.locale.say("statement.table"), &mut self.tables),
            false => (self.locale.say("statement.figure"), &mut self.figures),
        };
        *count += 1;
        format!("{kind} {count}: ")
    }

    fn image(&mut self, name: &[Node]) -> String {
        let name = syntax::name(name);
        match (self.picture)(&name) {
            Some(path) if path.ends_with(".pdf") => {
                link(self.locale.say("statement.picture-as-pdf"), &path)
            }
            Some(path) => format!("!{}", link(&escape(&name), &path)),
            None => format!(
                "({}: {})",
                self.locale.say("statement.missing-picture"),
                escape(&name)
            ),
        }
    }
}
