//! Values as bytes, and as TOML.

use kata_judge::internals::interface::Interface;
use kata_judge::internals::kata::{Expect, Kata};
use kata_judge::internals::root::Root;
use kata_judge::internals::value::Value;
use kata_judge::internals::value::wire::{self, DecodeError};
use proptest::prelude::*;
use proptest::sample::Index;

use super::values::samples;
use crate::fixture::Contest;

fn encode(interface: &Interface, value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    wire::encode(
        interface,
        &interface.callees()[0].returns,
        value,
        &mut bytes,
    );
    bytes
}

fn decode(interface: &Interface, bytes: &[u8]) -> Result<Value, DecodeError> {
    wire::decode(interface, &interface.callees()[0].returns, bytes)
}

/// What a case that expects `value` holds, once it is written as TOML and loaded.
fn through_toml(source: &str, value: &Value) -> Value {
    let key = if matches!(value, Value::Err(_)) {
        "error"
    } else {
        "expect"
    };
    let contest = Contest::with_kata(
        source,
        &format!("[[case]]\nname = \"c\"\n{key} = {}", value.to_toml()),
    );
    let kata = Kata::load(&Root::at(contest.root()), "k").unwrap();
    let Expect::Value(bytes) = &kata.cases[0].problem.read().unwrap().expect else {
        panic!("{value} loads as any error")
    };
    decode(&kata.interface, bytes).unwrap()
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn a_value_survives_the_wire_and_no_more_or_less_of_its_bytes_is_a_value(sample in samples(), cut: Index) {
        let (interface, value) = (&sample.interface, sample.value());
        let bytes = encode(interface, &value);
        prop_assert_eq!(decode(interface, &bytes), Ok(value));
        prop_assert_eq!(decode(interface, &bytes[..cut.index(bytes.len())]), Err(DecodeError::Garbage));
        prop_assert_eq!(decode(interface, &[&bytes[..], &[0]].concat()), Err(DecodeError::Garbage));
    }

    #[test]
    fn a_value_survives_being_written_as_a_case(sample in samples()) {
        let value = sample.value();
        // `error = true` means any error.
        prop_assume!(!(matches!(value, Value::Err(_)) && value.to_toml() == "true"));
        prop_assert_eq!(through_toml(&sample.source, &value), value);
    }

    #[test]
    fn damaged_or_arbitrary_bytes_are_refused_or_are_a_value(sample in samples(), place: Index, byte: u8) {
        let mut damaged = encode(&sample.interface, &sample.value());
        *place.get_mut(&mut damaged) = byte;
        for value in [&damaged, &sample.choices].into_iter().flat_map(|bytes| decode(&sample.interface, bytes)) {
            prop_assert_eq!(decode(&sample.interface, &encode(&sample.interface, &value)), Ok(value));
        }
    }
}

#[test]
fn an_f32_whose_decimal_form_rounds_twice_keeps_its_bits() {
    let interface = Interface::parse("fn f() -> f32;").unwrap();
    let bytes = 7.038531e-26_f32.to_le_bytes();
    assert_eq!(
        encode(&interface, &decode(&interface, &bytes).unwrap()),
        bytes
    );
}

#[test]
fn a_map_that_looks_like_none_stays_a_map() {
    let map = Value::Some(Box::new(Value::Map(vec![(
        Value::Text("none".to_owned()),
        Value::Bool(true),
    )])));
    assert_eq!(
        through_toml("fn f() -> Option<BTreeMap<String, bool>>;", &map),
        map
    );
}

#[test]
fn a_false_count_or_endless_nesting_is_refused() {
    let interface = Interface::parse("struct Nest(Vec<Nest>); fn f() -> Nest;").unwrap();
    assert_eq!(
        decode(&interface, &u32::MAX.to_le_bytes()),
        Err(DecodeError::Garbage)
    );
    let deep = kata_judge::internals::judge::pool::with_stack(|| {
        decode(&interface, &1_u32.to_le_bytes().repeat(100_000))
    });
    assert_eq!(deep, Err(DecodeError::TooDeep));
}
