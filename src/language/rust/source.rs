//! What can be told from an entry's tokens, so that comments and strings do not count.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Shows `look` each list of sibling tokens, without recursion. A source that does not lex has none.
fn walk(source: &str, mut look: impl FnMut(&[TokenTree])) {
    let mut pending: Vec<TokenStream> = source.parse().into_iter().collect();
    while let Some(tokens) = pending.pop() {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        look(&tokens);
        pending.extend(tokens.iter().filter_map(group).map(Group::stream));
    }
    // proc-macro2 keeps every source that a thread has read, until it is told to forget them.
    proc_macro2::extra::invalidate_current_thread_spans();
}

fn group(token: &TokenTree) -> Option<&Group> {
    if let TokenTree::Group(group) = token {
        Some(group)
    } else {
        None
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub fn has_tests(source: &str) -> bool {
    let is_test = |pair: &[TokenTree]| {
        let first_word = || group(&pair[1])?.stream().into_iter().next();
        is_mark(&pair[0], '#') && first_word().is_some_and(|word| is_word(&word, "test"))
    };
    let mut found = false;
    if source.contains("test") {
        walk(source, |tokens| found |= tokens.windows(2).any(is_test));
    }
    found
}

/// The path of each `#[test]` that is not ignored, in the file's order. Those that a macro writes are not seen.
pub fn test_paths(source: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut pending: Vec<(String, TokenStream)> = source
        .parse()
        .map(|tokens| (String::new(), tokens))
        .into_iter()
        .collect();
    while let Some((module, tokens)) = pending.pop() {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        // The first words of the attributes since the last item.
        let mut attributes: Vec<String> = Vec::new();
        for window in tokens.windows(3) {
            let [first, second, third] = [&window[0], &window[1], &window[2]];
            if is_mark(first, '#') {
                attributes.extend(
                    group(second)
                        .and_then(|inside| inside.stream().into_iter().next())
                        .map(|word| word.to_string()),
                );
            } else if is_word(first, "mod") {
                pending.extend(
                    group(third).map(|body| (format!("{module}{second}::"), body.stream())),
                );
                attributes.clear();
            } else if is_word(first, "fn") {
                let has = |word: &str| attributes.iter().any(|attribute| attribute == word);
                if has("test") && !has("ignore") {
                    found.push((second.span().start(), format!("{module}{second}")));
                }
                attributes.clear();
            }
        }
    }
    proc_macro2::extra::invalidate_current_thread_spans();
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}

/// Which of `names` the source defines as functions. A macro could define any.
pub fn defines(source: &str, names: &[String]) -> Vec<bool> {
    let mut found = vec![false; names.len()];
    walk(source, |tokens| {
        for pair in tokens.windows(2) {
            let is_macro = is_word(&pair[0], "macro_rules");
            let introduces = ["fn", "as", "const", "static"]
                .iter()
                .any(|word| is_word(&pair[0], word));
            names.iter().zip(&mut found).for_each(|(name, found)| {
                *found |= is_macro || (introduces && is_word(&pair[1], name))
            });
        }
    });
    found
}

fn is_body(token: &TokenTree) -> bool {
    group(token).is_some_and(|group| group.delimiter() == Delimiter::Brace)
}

/// Whether it has an `impl Trait for`, through which a type may get methods that the source does not name.
pub fn implements_a_trait(source: &str) -> bool {
    let mut found = false;
    walk(source, |tokens| {
        for head in tokens.split(is_body) {
            found |= ["impl", "for"]
                .iter()
                .all(|word| head.iter().any(|token| is_word(token, word)));
        }
    });
    found
}

pub struct Trait {
    /// Its `#[cfg(…)]` attributes. Whatever names it needs them too.
    pub conditions: String,
    pub name: String,
}

/// The traits at its top level that another module may use.
pub fn public_traits(source: &str) -> Vec<Trait> {
    if !source.contains("trait") {
        return Vec::new();
    }
    let tokens: Vec<TokenTree> = source
        .parse::<TokenStream>()
        .into_iter()
        .flatten()
        .collect();
    let mut found = Vec::new();
    for head in tokens.split(|token| is_body(token) || is_mark(token, ';')) {
        let Some(keyword) = head.iter().position(|token| is_word(token, "trait")) else {
            continue;
        };
        let (before, Some(name)) = (&head[..keyword], head.get(keyword + 1)) else {
            continue;
        };
        if !before.iter().any(|token| is_word(token, "pub")) {
            continue;
        }
        let mut conditions = String::new();
        for attribute in before.iter().filter_map(group) {
            if attribute
                .stream()
                .into_iter()
                .next()
                .is_some_and(|word| is_word(&word, "cfg"))
            {
                conditions += &format!("#{attribute} ");
            }
        }
        found.push(Trait {
            conditions,
            name: name.to_string(),
        });
    }
    proc_macro2::extra::invalidate_current_thread_spans();
    found
}

/// Through these, safe Rust can leave something in the standard library or the process. Some are safe only in 2021.
#[rustfmt::skip]
const WAYS_TO_STATE: &[&str] = &[
    "static", "unsafe", "thread", "set_var", "remove_var", "set_current_dir", "set_hook", "take_hook", "forget", "leak",
    "ManuallyDrop", "fs", "net", "os", "pipe", "global_asm", "link_section", "no_mangle", "export_name",
];

/// Whether one call could leave something for the next. A mere namesake counts too, which only costs time.
pub fn may_keep_state(source: &str) -> bool {
    let is_way = |word: &str| WAYS_TO_STATE.contains(&word.trim_start_matches("r#"));
    // Tokens are slow to read, and most entries have none of these words.
    if !source
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(is_way)
    {
        return false;
    }
    let (mut is_read, mut found) = (false, false);
    walk(source, |tokens| {
        is_read = true;
        for (index, token) in tokens.iter().enumerate() {
            let is_lifetime = index > 0 && is_mark(&tokens[index - 1], '\'');
            found |= !is_lifetime
                && matches!(token, TokenTree::Ident(word) if is_way(&word.to_string()));
        }
    });
    found || !is_read
}

/// The source with its `crate::` paths led into the module that it becomes, if it has any. Lines
/// keep their numbers.
pub fn as_module(source: &str) -> Option<String> {
    let mut ends = Vec::new();
    walk(source, |tokens| {
        let paths = tokens
            .windows(2)
            .filter(|pair| is_word(&pair[0], "crate") && is_mark(&pair[1], ':'));
        ends.extend(paths.map(|pair| pair[0].span().byte_range().end));
    });
    ends.sort_unstable();
    let starts = [0].into_iter().chain(ends.iter().copied());
    let pieces = starts
        .zip(ends.iter().copied().chain([source.len()]))
        .map(|(start, end)| source.get(start..end));
    // Exported macros stay at the crate's root, so they are brought in.
    let module = pieces.collect::<Option<Vec<_>>>()?.join("::entry")
        + "\n#[allow(unused_imports)] use crate::*;\n";
    (!ends.is_empty()).then_some(module)
}
