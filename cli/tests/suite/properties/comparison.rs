//! The comparison, against models that are too slow or too simple to be wrong.

use kata_judge::internals::compare::{Rules, tokens};
use kata_judge::internals::value::{Real, Value};
use proptest::prelude::*;
use proptest::{collection, option, sample};

use super::values::samples;

pub fn rules() -> impl Strategy<Value = Rules> {
    let tolerance = || option::of(sample::select(&[0.0, 0.125, 1.0]));
    (tolerance(), tolerance(), any::<[bool; 3]>()).prop_map(|(absolute, relative, flags)| {
        let [unordered, case_sensitive, space_change_sensitive] = flags;
        Rules {
            absolute,
            relative,
            unordered,
            case_sensitive,
            space_change_sensitive,
        }
    })
}

/// A program's output and a close copy of it, as most wrong answers are.
pub fn outputs() -> impl Strategy<Value = [String; 2]> {
    const PIECES: [&str; 22] = [
        " ",
        " ",
        "\n",
        "\t",
        "\r",
        "\u{b}",
        "\u{c}",
        "\u{a0}",
        "a",
        "A",
        "é",
        "É",
        "1",
        "0",
        ".",
        "-",
        "e",
        "inf",
        "\\",
        "\\0",
        "\0",
        "a-long-token-of-over-twenty-characters",
    ];
    let piece = || sample::select(&PIECES);
    collection::vec(
        (piece(), option::weighted(0.15, option::of(piece()))),
        0..12,
    )
    .prop_map(|pieces| {
        let copy = pieces
            .iter()
            .map(|(piece, edit)| edit.map_or(*piece, Option::unwrap_or_default))
            .collect();
        [pieces.into_iter().map(|(piece, _)| piece).collect(), copy]
    })
}

fn within(rules: &Rules, expected: f64, actual: f64) -> bool {
    let error = (expected - actual).abs();
    error == 0.0
        || rules.absolute.is_some_and(|most| error <= most)
        || rules
            .relative
            .is_some_and(|most| error <= most * expected.abs())
}

fn some_order_fits(rules: &Rules, expected: &[[f64; 2]], actual: &[[f64; 2]]) -> bool {
    let Some((first, rest)) = expected.split_first() else {
        return actual.is_empty();
    };
    (0..actual.len()).any(|index| {
        (0..2).all(|axis| within(rules, first[axis], actual[index][axis]))
            && some_order_fits(
                rules,
                rest,
                &[&actual[..index], &actual[index + 1..]].concat(),
            )
    })
}

fn tokens_agree(rules: &Rules, expected: &str, actual: &str) -> bool {
    let is_space = |c: char| " \t\n\r\u{b}\u{c}".contains(c);
    let split = |text: &str, of_space: bool| -> Vec<String> {
        text.split(|c| is_space(c) != of_space)
            .filter(|run| !run.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let spacing = |text: &str| (text.starts_with(is_space), split(text, true));
    let number = |token: &str| {
        token
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite() && rules.has_tolerance())
    };
    let agree = |(e, a): (&String, &String)| match (number(e), number(a)) {
        (Some(e), Some(a)) => within(rules, e, a),
        _ if rules.case_sensitive => e == a,
        _ => e.eq_ignore_ascii_case(a),
    };
    let (e, a) = (split(expected, false), split(actual, false));
    e.len() == a.len()
        && e.iter().zip(&a).all(agree)
        && (!rules.space_change_sensitive || spacing(expected) == spacing(actual))
}

/// Points on a small grid, so that most have several others within the tolerance.
fn point_lists() -> impl Strategy<Value = (Vec<[f64; 2]>, Vec<[f64; 2]>)> {
    let point = || [0..4_i8, 0..4_i8].prop_map(|point| point.map(f64::from));
    collection::vec((point(), point()), 0..9).prop_map(|pairs| pairs.into_iter().unzip())
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn every_value_is_accepted_as_itself(sample in samples(), rules in rules()) {
        prop_assert!(rules.accepts(&sample.value(), &sample.value()));
    }

    #[test]
    fn a_tolerance_of_zero_accepts_just_what_is_equal(sample in samples(), place in 0..12_usize, choice: u8) {
        let (expected, actual) = (sample.value(), sample.neighbor(place, choice));
        for rules in [Rules::default(), Rules { absolute: Some(0.0), ..Rules::default() }] {
            prop_assert_eq!(rules.accepts(&expected, &actual), expected == actual);
        }
    }

    #[test]
    fn an_unordered_list_is_accepted_in_any_order_but_not_with_other_counts(
        sample in samples(),
        order in Just(Vec::from_iter(0..6_u8)).prop_shuffle(),
        rules in rules(),
    ) {
        let list = |order: &[u8]| Value::List(order.iter().map(|&n| sample.neighbor(usize::from(n % 2), n)).collect());
        let (rules, expected) = (Rules { unordered: true, ..rules }, list(&[0, 1, 2, 3, 4, 5]));
        prop_assert!(rules.accepts(&expected, &list(&order)));
        prop_assert!(!rules.accepts(&expected, &list(&order[1..])));
        let exact = Rules { unordered: true, ..Rules::default() };
        prop_assert_eq!(exact.accepts(&list(&[0, 0, 1]), &list(&[0, 1, 1])), list(&[0]) == list(&[1]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20 * super::seeded().cases, ..super::seeded() })]

    #[test]
    fn matching_under_a_tolerance_agrees_with_trying_every_order((expected, actual) in point_lists(), rules in rules()) {
        let point = |point: &[f64; 2]| Value::Tuple(point.iter().map(|&axis| Value::Float(Real(axis))).collect());
        let [e, a] = [&expected, &actual].map(|points| Value::List(points.iter().map(point).collect()));
        let rules = Rules { unordered: true, ..rules };
        prop_assert_eq!(rules.accepts(&e, &a), some_order_fits(&rules, &expected, &actual));
    }

    #[test]
    fn tokens_compare_as_splitting_both_outputs_would([expected, actual] in outputs(), rules in rules()) {
        let difference = tokens::first_difference(&rules, expected.as_bytes(), actual.as_bytes());
        prop_assert_eq!(difference.is_none(), tokens_agree(&rules, &expected, &actual));
    }
}

#[test]
fn an_answer_exactly_at_the_tolerance_is_accepted_and_one_just_past_it_is_not() {
    let cent = Rules {
        absolute: Some(0.01),
        ..Rules::default()
    };
    let percent = Rules {
        relative: Some(0.01),
        ..Rules::default()
    };
    let decimal = |digits: i64, places: u8| format!("{digits}e-{places}").parse::<f64>().unwrap();
    for cents in (-3000..3000).chain((1..3000).map(|n| n * 999_983)) {
        for side in [-1, 1] {
            let expected = decimal(cents, 2);
            assert!(cent.close(expected, decimal(cents + side, 2)), "{cents}");
            assert!(
                !cent.close(expected, decimal(cents * 10_000 + side * 10_001, 6)),
                "{cents}"
            );
            assert!(
                percent.close(expected, decimal(cents * (100 + side), 4)),
                "{cents}"
            );
        }
    }
    assert!(!cent.close(1e16, 1e16 + 2.0));
}

/// Many points share each coordinate, so the noise makes the two lists sort in different orders.
#[test]
fn a_large_unordered_answer_pairs_up_despite_noise() {
    let rules = Rules {
        absolute: Some(1e-6),
        unordered: true,
        ..Rules::default()
    };
    for side in [2, 150] {
        let points = |noise: f64| -> Vec<Value> {
            let point = |n: u32| {
                let x = f64::from(n % side) + noise * f64::from(n * 7919 % 101) / 101.0;
                Value::Tuple(
                    [x, f64::from(n / side % side)]
                        .map(|axis| Value::Float(Real(axis)))
                        .into(),
                )
            };
            (0..20_000).map(point).collect()
        };
        let (expected, mut actual) = (Value::List(points(0.0)), points(1e-6));
        assert!(rules.accepts(&expected, &Value::List(actual.clone())));
        actual[0] = actual[1].clone();
        assert!(!rules.accepts(&expected, &Value::List(actual)));
    }
}
