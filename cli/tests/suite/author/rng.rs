//! A seed means the same inputs for ever. A vector here that changes is a bug in the `Rng`.

use std::process::Command;

use kata_judge::internals::language::rust::runtime::{Reader, Rng, Writer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::fixture::{Ran, has_program, repository};

#[test]
fn each_seed_and_index_has_its_pinned_stream() {
    let pinned = [
        (1, 0, [0xB18A_02F4_6D8D_86C3, 0xF8C5_B62C_83F7_07E8]),
        (1, 1, [0x5775_264A_9A7E_1B09, 0x9C00_02E0_1D4A_175E]),
        (2, 0, [0x1956_ECD1_A275_EC95, 0xA329_0F8F_8085_C847]),
        (u64::MAX, 7, [0x21FC_44CF_1CE1_1025, 0x3622_6C21_7815_8033]),
    ];
    for (seed, index, stream) in pinned {
        let mut rng = Rng::new(seed, index);
        assert_eq!(stream.map(|_| rng.int(0..=u64::MAX)), stream);
    }
}

#[test]
fn each_method_gives_its_pinned_values() {
    let rng = &mut Rng::new(42, 3);
    assert_eq!([(); 6].map(|()| rng.int(1..=9)), [2, 3, 9, 6, 4, 7]);
    assert_eq!([(); 4].map(|()| rng.int(-100..=100)), [21, 16, 21, 9]);
    assert_eq!([(); 5].map(|()| rng.size(0..=5000)), [357, 214, 1, 9, 0]);
    assert_eq!([(); 5].map(|()| rng.chance(0.3)), [true; 5]);
    assert_eq!(rng.float(-1.0..1.0), 0.22401458906586935);
    assert_eq!(rng.cycle(2), 1);
    assert_eq!(*rng.pick(&['a', 'b', 'c']), 'c');
    assert_eq!(
        rng.list(2..=4, |rng| rng.int(0..=u8::MAX)),
        [166, 51, 97, 122]
    );
    assert_eq!(rng.string(3..=6, "açé"), "aaa");
    let mut items = [1, 2, 3, 4, 5];
    rng.shuffle(&mut items);
    assert_eq!(items, [5, 3, 1, 4, 2]);
}

#[test]
fn every_number_of_a_range_is_about_as_likely() {
    let rng = &mut Rng::new(1, 0);
    for (low, high) in [(-2, 7), (-7, 2), (3, 12), (-12, -3)] {
        let mut counts = [0; 10];
        (0..10_000).for_each(|_| counts[(rng.int(low..=high) - low) as usize] += 1);
        assert!(
            counts.iter().all(|count| (880..1120).contains(count)),
            "{low}..={high}: {counts:?}"
        );
    }
    assert!((2800..3200).contains(&(0..10_000).filter(|_| rng.chance(0.3)).count()));
}

/// The calls of `data/python/draws.py`: what they give, and the draws.
fn use_every_method(seed: u64, index: u64, replay: Option<&[u64]>) -> Value {
    let mut request = [
        &seed.to_le_bytes()[..],
        &index.to_le_bytes(),
        &[u8::from(replay.is_some())],
    ]
    .concat();
    request.extend(
        replay
            .iter()
            .flat_map(|draws| (draws.len() as u32).to_le_bytes()),
    );
    request.extend(
        replay
            .into_iter()
            .flatten()
            .flat_map(|draw| draw.to_le_bytes()),
    );
    let rng = &mut Rng::from_request(&mut Reader::new(&request));
    let mut items = [1, 2, 3, 4, 5];
    rng.shuffle(&mut items);
    let ints =
        [1..=9, -7..=2, -2..=7, -12..=-3, 5..=5, i64::MIN..=i64::MAX].map(|range| rng.int(range));
    let sizes = [0..=5000, 3..=3, 7..=usize::MAX].map(|range| rng.size(range));
    let chances = [0.0, 0.3, 1.0].map(|probability| rng.chance(probability));
    let floats =
        [-1.0..1.0, 0.1..1e300, 1.0..1.0 + f64::EPSILON].map(|range| rng.float(range).to_bits());
    let (kind, letter) = (rng.cycle(3), *rng.pick(&['a', 'b', 'c']));
    let words = rng.list(0..=4, |rng| rng.string(0..=3, "açé"));
    let mut writer = Writer::default();
    rng.write_draws(writer.start(b'A'));
    // They follow the frame's kind and length, and their count.
    let draws: Vec<u64> = writer.finish()[9..]
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u64::from_le_bytes)
        .collect();
    json!([
        [items, ints, sizes, chances, floats, kind, letter, words],
        draws
    ])
}

#[test]
fn python_makes_the_same_draws_fresh_and_replayed() {
    if !has_program("python3") {
        return;
    }
    let rng = &mut Rng::new(1, 0);
    let request = |index| {
        let most = *rng.pick(&[1, 20, u64::MAX]);
        (
            rng.int(0..=u64::MAX),
            index,
            rng.chance(0.3)
                .then(|| rng.list(0..=30, |rng| rng.int(0..=most))),
        )
    };
    let requests: Vec<(u64, u64, Option<Vec<u64>>)> = (0..200).map(request).collect();
    let paths = [
        "cli/tests/data/python/draws.py",
        "src/language/python/runtime",
    ]
    .map(|path| repository().join(path));
    let ran = Ran::of(
        Command::new("python3")
            .arg("-B")
            .args(paths)
            .arg(json!(requests).to_string()),
    );
    assert_eq!(ran.exits(0).out.lines().count(), requests.len());
    for ((seed, index, replay), line) in requests.iter().zip(ran.out.lines()) {
        let in_python: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            in_python,
            use_every_method(*seed, *index, replay.as_deref()),
            "{seed} {index} {replay:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_draw_lies_within_its_range(seed: u64, a: i64, b: i64, narrow: u8, x in prop::num::f64::NORMAL) {
        let rng = &mut Rng::new(seed, 0);
        for range in [a.min(b)..=a.max(b), a..=a.saturating_add(narrow.into()), i64::MIN..=i64::MAX] {
            prop_assert!(range.contains(&rng.int(range.clone())));
        }
        for range in [narrow.into()..=usize::MAX, 5..=5 + usize::from(narrow)] {
            prop_assert!(range.contains(&rng.size(range.clone())));
        }
        for range in [f64::MIN..f64::MAX, x.next_down()..x] {
            prop_assert!(range.contains(&rng.float(range.clone())));
        }
    }
}
