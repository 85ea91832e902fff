//! The interface's parser, on the stack that the judge gives it, and the stubs of what it takes.
#![no_main]

use kata_judge::internals::interface::{Interface, MAX_BYTES};
use kata_judge::internals::judge::pool;
use kata_judge::internals::language::{self, StubRequest};

libfuzzer_sys::fuzz_target!(|source: &str| {
    // Text between two `@` is repeated up to the size limit, which reaches the deepest nesting.
    let source = match source.splitn(3, '@').collect::<Vec<_>>()[..] {
        [start, piece, end] if !piece.is_empty() => {
            format!(
                "{start}{}{end}",
                piece.repeat(MAX_BYTES.saturating_sub(source.len()) / piece.len())
            )
        }
        _ => source.to_owned(),
    };
    pool::with_stack(|| match Interface::parse(&source) {
        Ok(interface) => {
            for language in language::ALL
                .iter()
                .filter(|language| language.supports(&interface).is_ok())
            {
                language.stub(StubRequest::plain(&interface));
            }
        }
        Err(error) => assert!(error.line <= source.split('\n').count()),
    });
});
