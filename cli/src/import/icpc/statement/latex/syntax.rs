//! LaTeX as a tree of braces, and a way to walk it.

pub const MAX_DEPTH: usize = 64;
pub const TOO_DEEP: &str = "it is nested over 64 deep, or a macro uses itself";
/// Their content is taken letter for letter.
const LISTINGS: [&str; 5] = ["verbatim", "Verbatim", "lstlisting", "minted", "comment"];

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Char(char),
    Space,
    /// Its name, without the backslash. An empty line is `par`.
    Command(String),
    /// `$`, `\(` or `\)`.
    Math,
    /// `$$`, `\[` or `\]`.
    Display,
    Begin(String),
    End(String),
    Group(Vec<Node>),
    /// Of `\verb`, or an address.
    Verbatim(String),
    Listing(String),
}

pub fn parse(source: &str) -> Result<Vec<Node>, &'static str> {
    Parser {
        rest: source,
        in_math: false,
    }
    .group(0)
}

struct Parser<'a> {
    rest: &'a str,
    /// Where `$$` ends one formula and starts the next.
    in_math: bool,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest
            .strip_prefix(start)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self
            .rest
            .split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn until(&mut self, end: &str) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        taken
    }

    /// Skips white space and comments, and says whether an empty line was among them.
    fn skip_space(&mut self, mut at_line_start: bool) -> bool {
        let mut has_empty_line = false;
        loop {
            let ends = self
                .take_while(|c| c.is_ascii_whitespace())
                .matches('\n')
                .count();
            has_empty_line |= ends + usize::from(at_line_start) > 1;
            if !self.eat("%") {
                return has_empty_line;
            }
            self.until("\n");
            at_line_start = true;
        }
    }

    fn group(&mut self, depth: usize) -> Result<Vec<Node>, &'static str> {
        if depth > MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        let (mut nodes, mut after_word) = (Vec::new(), false);
        loop {
            let has_space = self.rest.starts_with(|c: char| c.is_ascii_whitespace());
            if self.skip_space(false) {
                nodes.push(Node::Command("par".to_owned()));
            } else if has_space && !after_word {
                nodes.push(Node::Space);
            }
            let node = match self.next() {
                None => return Ok(nodes),
                Some('}') if depth > 0 => return Ok(nodes),
                Some('{') => Node::Group(self.group(depth + 1)?),
                Some('$') if !self.in_math && self.eat("$") => Node::Display,
                Some('$') => {
                    self.in_math = !self.in_math;
                    Node::Math
                }
                Some('\\') => self.command(&mut nodes),
                Some(other) => Node::Char(other),
            };
            after_word = matches!(&node, Node::Command(name) if name.starts_with(|c: char| c.is_ascii_alphabetic()));
            nodes.push(node);
        }
    }

    fn command(&mut self, nodes: &mut Vec<Node>) -> Node {
        let name = self.take_while(|c| c.is_ascii_alphabetic());
        match name {
            "" => match self.next() {
                Some('(' | ')') => Node::Math,
                Some('[' | ']') => Node::Display,
                Some(other) if !other.is_ascii_whitespace() => Node::Command(other.to_string()),
                _ => Node::Command(" ".to_owned()),
            },
            "verb" | "lstinline" => {
                self.eat("*");
                self.skip_options();
                let end = self.next().map(|start| {
                    if start == '{' && name != "verb" {
                        '}'
                    } else {
                        start
                    }
                });
                Node::Verbatim(self.until(&end.unwrap_or(' ').to_string()).to_owned())
            }
            "url" | "href" if self.eat("{") => {
                nodes.push(Node::Command(name.to_owned()));
                Node::Verbatim(self.until("}").replace('\\', ""))
            }
            "begin" | "end" if self.rest.trim_start().starts_with('{') => {
                self.until("{");
                match self.until("}") {
                    kind if name == "end" => Node::End(kind.to_owned()),
                    kind if LISTINGS.contains(&kind) => self.listing(kind),
                    kind => Node::Begin(kind.to_owned()),
                }
            }
            _ => Node::Command(name.to_owned()),
        }
    }

    fn skip_options(&mut self) {
        if self.eat("[") {
            self.until("]");
        }
    }

    fn listing(&mut self, kind: &str) -> Node {
        if kind != "verbatim" {
            self.skip_options();
        }
        if kind == "minted" {
            self.until("}");
        }
        let text = self.until(&format!("\\end{{{kind}}}"));
        let text = text
            .trim_start_matches([' ', '\t'])
            .strip_prefix('\n')
            .unwrap_or(text);
        if kind == "comment" {
            Node::Space
        } else {
            Node::Listing(text.to_owned())
        }
    }
}

/// The characters of an argument that is a name or a number.
pub fn name(nodes: &[Node]) -> String {
    let text = |node: &Node| match node {
        Node::Char(c) => c.to_string(),
        Node::Space => " ".to_owned(),
        Node::Command(text) | Node::Verbatim(text) => text.clone(),
        Node::Group(inner) => name(inner),
        _ => String::new(),
    };
    nodes.iter().map(text).collect::<String>().trim().to_owned()
}

/// The nodes that are still to be read.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [Node]);

impl<'a> Iterator for Cursor<'a> {
    type Item = &'a Node;

    fn next(&mut self) -> Option<&'a Node> {
        self.0.split_off_first()
    }
}

impl<'a> Cursor<'a> {
    pub fn eat(&mut self, c: char) -> bool {
        self.0.first() == Some(&Node::Char(c)) && self.next().is_some()
    }

    pub fn skip_spaces(&mut self) {
        while self.0.first() == Some(&Node::Space) {
            self.next();
        }
    }

    pub fn rest(&mut self) -> &'a [Node] {
        std::mem::take(&mut self.0)
    }

    /// What is in the next braces, or else the next node.
    pub fn argument(&mut self) -> &'a [Node] {
        self.skip_spaces();
        match self.next() {
            Some(Node::Group(inner)) => inner,
            other => other.map_or(&[], std::slice::from_ref),
        }
    }

    /// What is in the next brackets, if brackets come next.
    pub fn option(&mut self) -> Option<&'a [Node]> {
        let mut ahead = *self;
        ahead.skip_spaces();
        let inner = ahead
            .eat('[')
            .then(|| ahead.until(|node| *node == Node::Char(']')))?;
        *self = ahead;
        Some(inner)
    }

    /// Passes over a star, and over this many arguments with the options around them.
    pub fn skip_arguments(&mut self, count: usize) {
        self.eat('*');
        for _ in 0..count {
            while self.option().is_some() {}
            self.argument();
        }
    }

    /// All before the next such node outside any inner environment. That node is passed over too.
    pub fn until(&mut self, is_end: impl Fn(&Node) -> bool) -> &'a [Node] {
        let mut depth = 0_usize;
        let end = self.0.iter().position(|node| {
            let found = depth == 0 && is_end(node);
            match node {
                Node::Begin(_) => depth += 1,
                Node::End(_) => depth = depth.saturating_sub(1),
                _ => {}
            }
            found
        });
        let before;
        (before, self.0) = self.0.split_at(end.unwrap_or(self.0.len()));
        self.next();
        before
    }

    /// The content of the environment that has just begun.
    pub fn environment(&mut self) -> Self {
        Self(self.until(|node| matches!(node, Node::End(_))))
    }
}

impl Node {
    pub fn is(&self, command: &str) -> bool {
        matches!(self, Self::Command(name) if name == command)
    }
}
