//! A bound on how deep syn will recurse, taken from the tokens before it sees them.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

const MAX_TOKENS: usize = 4 * super::MAX_NESTING;

/// Where the nesting becomes too deep, if it does. `outer` is the count around these tokens.
///
/// Every level of nesting takes a token, so the tokens since the last separator bound it. A comma
/// ends nothing that began before an open `<`, or before a closure's `|`.
pub fn excess(tokens: TokenStream, outer: usize) -> Option<Span> {
    let mut angles: Vec<usize> = Vec::new();
    let (mut run, mut last_bar) = (0, 0);
    let mut previous = ' ';
    for token in tokens {
        let mark = if let TokenTree::Punct(punct) = &token {
            punct.as_char()
        } else {
            ' '
        };
        match mark {
            ',' => run = angles.last().copied().unwrap_or(0).max(last_bar),
            ';' => (run, last_bar, angles) = (0, 0, Vec::new()),
            '<' => angles.push(run + 1),
            '>' if previous != '-' => drop(angles.pop()),
            '|' => last_bar = run + 1,
            _ => {}
        }
        run += usize::from(mark != '#' && previous != '#');
        previous = mark;
        if outer + run > MAX_TOKENS {
            return Some(token.span());
        }
        if let TokenTree::Group(group) = token {
            if let Some(span) = excess(group.stream(), outer + run + 2) {
                return Some(span);
            }
            if group.delimiter() == Delimiter::Brace && outer == 0 && angles.is_empty() {
                run = run.min(4);
            }
        }
    }
    None
}
