//! The interface's parser, on input that no author would write.

use kata_judge::internals::interface::{Interface, MAX_BYTES};
use kata_judge::internals::judge::pool;

#[test]
fn nesting_of_every_kind_is_refused_before_the_stack_runs_out() {
    let types = [
        "&",
        "(",
        "[",
        "Vec<",
        "*const ",
        "fn()->",
        "A<u8,",
        "A<fn()->u8,",
        "<",
        "dyn A<",
        "A<B=",
        "A<{||->",
    ];
    let lengths = [
        "-",
        "!",
        "(",
        "{",
        "||",
        "|a,|",
        "|a,b|-",
        "a=",
        "..",
        "return ",
        "if ",
        "#[a]-",
        "{;",
        "a<b,|c,|",
        "|a:A<B>,|",
    ];
    let places = [
        ("fn f() -> ", &types[..], ";"),
        ("fn f() -> [u8; ", &lengths, "];"),
        ("enum E { A = ", &lengths, "}"),
        ("#[a = ", &lengths, "] fn f() -> u8;"),
    ];
    for (start, openings, end) in places {
        for opening in openings {
            let unclosed =
                |(open, close): &(char, &str)| opening.contains(*open) && !opening.contains(close);
            let closing = [('(', ")"), ('[', "]"), ('{', "}")]
                .into_iter()
                .find(unclosed)
                .map_or("", |(_, close)| close);
            let depth = (MAX_BYTES - 40) / (opening.len() + closing.len());
            let source = format!(
                "{start}{}u8{}{end}",
                opening.repeat(depth),
                closing.repeat(depth)
            );
            let error = pool::with_stack(|| Interface::parse(&source)).unwrap_err();
            assert!(
                error.message.contains("nested too deeply"),
                "{start}{opening}: {}",
                error.message
            );
        }
    }
}

#[test]
fn a_long_and_flat_interface_is_not_taken_for_a_deep_one() {
    let fields: String = (0..150)
        .map(|n| format!("/// A field.\n pub f{n}: BTreeMap<u8, Vec<&'static str>>,"))
        .collect();
    let types: String = (0..60)
        .map(|n| format!("#[derive(Debug)] pub enum E{n} {{ A = 1, B = 1 << 2 }}"))
        .collect();
    let source = format!("pub struct S {{ {fields} }} {types} pub fn f(s: S) -> u8;");
    assert_eq!(Interface::parse(&source).unwrap().definitions.len(), 61);
}

#[test]
fn types_that_no_entry_could_declare_or_no_case_could_spell_are_refused_at_their_line() {
    for (source, message) in [
        ("fn f(\na: BTreeSet<(u8, f64)>) -> u8;", "keys of floats"),
        (
            "struct P { x: f32 } fn f() ->\nHashMap<P, u8>;",
            "keys of floats",
        ),
        (
            "fn f() -> u8;\nstruct S(HashSet<HashSet<u8>>);",
            "a HashSet or a HashMap cannot",
        ),
        ("fn f() ->\nVec<Option<Option<u8>>>;", "would read as None"),
        (
            "struct W(Option<u8>); fn f() ->\nOption<Box<W>>;",
            "would read as None",
        ),
        (
            "struct S { none: bool } fn f() ->\nOption<S>;",
            "would read as None",
        ),
    ] {
        let error = Interface::parse(source).unwrap_err();
        assert!(
            error.message.contains(message) && error.line == 2,
            "{source}: {error:?}"
        );
    }
    assert!(
        Interface::parse("struct Ring(Box<Ring>); fn f() -> Option<Vec<Option<Ring>>>;").is_ok()
    );
}
