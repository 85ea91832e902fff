//! Expands a statement's own macros, its constants, and the files that it includes.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use kata_judge::internals::locale::Locale;

use super::syntax::{self, Cursor, MAX_DEPTH, Node, TOO_DEEP};

/// Far more than any statement takes, and soon reached by macros that multiply.
const MAX_WORK: usize = 400_000;

pub struct Surroundings<'a> {
    pub locale: Locale,
    pub constants: &'a BTreeMap<String, String>,
    /// The text of a file that `\input` names.
    pub include: &'a dyn Fn(&str) -> Option<String>,
}

struct Macro {
    parameters: usize,
    /// Of the first parameter, if it is optional.
    default: Option<Vec<Node>>,
    body: Vec<Node>,
}

struct Expander<'a> {
    surroundings: &'a Surroundings<'a>,
    macros: HashMap<String, Rc<Macro>>,
    work: usize,
}

type Expanded = Result<Vec<Node>, &'static str>;

pub fn expand(source: &str, surroundings: &Surroundings) -> Expanded {
    Expander {
        surroundings,
        macros: HashMap::new(),
        work: 0,
    }
    .source(source, 0)
}

fn weight(nodes: &[Node]) -> usize {
    let of = |node: &Node| match node {
        Node::Group(inner) => 1 + weight(inner),
        Node::Command(text)
        | Node::Begin(text)
        | Node::End(text)
        | Node::Verbatim(text)
        | Node::Listing(text) => 1 + text.len(),
        Node::Char(_) | Node::Space | Node::Math | Node::Display => 1,
    };
    nodes.iter().map(of).sum()
}

/// How many arguments get braces, since in `\frac\most 2` all of `\most` is above the line.
fn arguments_in_formula(name: &str, mut after: Cursor) -> usize {
    match name {
        "frac" | "dfrac" | "tfrac" | "nicefrac" | "sfrac" | "binom" | "dbinom" | "tbinom" => 2,
        "sqrt" if after.option().is_none() => 1,
        "overline" | "pmod" => 1,
        _ => 0,
    }
}

impl Expander<'_> {
    fn spend(&mut self, work: usize) -> Result<(), &'static str> {
        self.work += work + 1;
        if self.work > MAX_WORK {
            Err("it is too long, once its macros are expanded")
        } else {
            Ok(())
        }
    }

    fn source(&mut self, source: &str, depth: usize) -> Expanded {
        self.spend(source.len())?;
        self.nodes(&syntax::parse(source)?, depth)
    }

    fn nodes(&mut self, nodes: &[Node], depth: usize) -> Expanded {
        if depth > MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        let (mut cursor, mut out) = (Cursor(nodes), Vec::new());
        while let Some(node) = cursor.next() {
            match node {
                Node::Group(inner) => out.push(Node::Group(self.nodes(inner, depth + 1)?)),
                Node::Command(name) => match self.command(name, &mut cursor, depth + 1)? {
                    // All of it is raised in `2^\constant{bits}`.
                    Some(value)
                        if name == "constant"
                            && matches!(out.last(), Some(Node::Char('^' | '_'))) =>
                    {
                        out.push(Node::Group(value));
                    }
                    Some(expansion) => out.extend(expansion),
                    None => {
                        out.push(node.clone());
                        for _ in 0..arguments_in_formula(name, cursor) {
                            out.push(Node::Group(self.nodes(cursor.argument(), depth + 1)?));
                        }
                    }
                },
                _ => out.push(node.clone()),
            }
        }
        Ok(out)
    }

    /// What a command turns into, unless it stays.
    fn command(
        &mut self,
        name: &str,
        cursor: &mut Cursor,
        depth: usize,
    ) -> Result<Option<Vec<Node>>, &'static str> {
        if let Some(known) = self.macros.get(name).cloned() {
            let first = known
                .default
                .as_deref()
                .map(|default| cursor.option().unwrap_or(default));
            let others =
                (usize::from(first.is_some())..known.parameters).map(|_| cursor.argument());
            let arguments: Vec<&[Node]> = first
                .into_iter()
                .chain(others.collect::<Vec<_>>())
                .collect();
            let body = self.substitute(&known.body, &arguments, 0)?;
            return self.nodes(&body, depth).map(Some);
        }
        let (new, parameters, default) = match name {
            "newcommand" | "renewcommand" | "providecommand" | "DeclareMathOperator" => {
                cursor.eat('*');
                let new = syntax::name(cursor.argument());
                let parameters = cursor
                    .option()
                    .and_then(|count| syntax::name(count).parse().ok());
                (new, parameters.unwrap_or(0).min(9), cursor.option())
            }
            "def" => {
                let new = syntax::name(cursor.argument());
                let head = cursor
                    .0
                    .iter()
                    .take_while(|node| !matches!(node, Node::Group(_)))
                    .count();
                (
                    new,
                    cursor
                        .take(head)
                        .filter(|node| **node == Node::Char('#'))
                        .count()
                        .min(9),
                    None,
                )
            }
            "iffalse" => {
                cursor.until(|node| node.is("fi") || node.is("else"));
                return Ok(Some(Vec::new()));
            }
            "constant" | "input" | "include" | "lstinputlisting" | "verbatiminput" => {
                let mut ahead = *cursor;
                ahead.option();
                let key = syntax::name(ahead.argument());
                let Surroundings {
                    constants, include, ..
                } = self.surroundings;
                let Some(text) = (if name == "constant" {
                    constants.get(&key).cloned()
                } else {
                    include(&key)
                }) else {
                    return Ok(None);
                };
                *cursor = ahead;
                let is_listing = ["lstinputlisting", "verbatiminput"].contains(&name);
                let nodes = if is_listing {
                    self.spend(text.len()).map(|()| vec![Node::Listing(text)])
                } else {
                    self.source(&text, depth)
                };
                return nodes.map(Some);
            }
            _ => return Ok(None),
        };
        let mut body = cursor.argument().to_vec();
        if name == "DeclareMathOperator" {
            body = vec![Node::Command("operatorname".to_owned()), Node::Group(body)];
        }
        let defined = Macro {
            parameters,
            default: default.map(<[Node]>::to_vec),
            body,
        };
        if name != "providecommand" || !self.macros.contains_key(&new) {
            self.macros.insert(new, Rc::new(defined));
        }
        Ok(Some(Vec::new()))
    }

    fn substitute(&mut self, body: &[Node], arguments: &[&[Node]], depth: usize) -> Expanded {
        if depth > MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        let (mut cursor, mut out) = (Cursor(body), Vec::new());
        while let Some(node) = cursor.next() {
            let nodes = match (node, cursor.0.first()) {
                (Node::Char('#'), Some(&Node::Char(digit @ '1'..='9'))) => {
                    cursor.next();
                    arguments
                        .get(digit as usize - '1' as usize)
                        .copied()
                        .unwrap_or_default()
                }
                (Node::Group(inner), _) => {
                    self.spend(0)?;
                    out.push(Node::Group(self.substitute(inner, arguments, depth + 1)?));
                    continue;
                }
                _ => std::slice::from_ref(node),
            };
            self.spend(weight(nodes))?;
            out.extend_from_slice(nodes);
        }
        Ok(out)
    }
}
