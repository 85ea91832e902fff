use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const NOISE: f64 = 4e-6;

/// A curve of `work` that ends at `seconds`. Each time is multiplied and shifted by one pair of `errors`.
fn curve(sizes: &[u64], work: impl Fn(f64) -> f64, seconds: f64, errors: &[(f64, f64)]) -> Curve {
    let (smallest_n, top) = (sizes[0], sizes[sizes.len() - 1] as f64);
    let rise = |n: u64| seconds * (work(n as f64) - work(smallest_n as f64)) / work(top);
    let errors = errors.iter().chain(iter::repeat(&(1.0, 0.0)));
    let point = |(&n, (factor, shift)): (&u64, &(f64, f64))| Point {
        n,
        rise: rise(n) * factor + shift,
        noise: NOISE,
    };
    let points = sizes[1..].iter().zip(errors).map(point).collect();
    Curve {
        smallest_n,
        points,
        lowest: Class::Sublinear,
        next_class_takes: 2e-10 * top,
        is_cold: false,
    }
}

/// 1, and eight sizes up to `top`.
fn sizes(top: u64) -> Vec<u64> {
    iter::once(1)
        .chain(
            (0..8)
                .rev()
                .map(|step| (top as f64 / 1.6_f64.powi(step)) as u64),
        )
        .collect()
}

fn errors(most: f64) -> impl Strategy<Value = Vec<(f64, f64)>> {
    prop::collection::vec((1.0..most, -NOISE / 2.0..NOISE / 2.0), 8)
}

type Work = fn(f64) -> f64;

fn powers() -> impl Strategy<Value = (Work, Class)> {
    let known: [(Work, Class); 8] = [
        (|n| n.ln(), Class::Sublinear),
        (|n| n.powf(0.4), Class::Sublinear),
        (|n| n, Class::NearLinear),
        (|n| n * n.ln(), Class::NearLinear),
        (|n| n * n, Class::Quadratic),
        (|n| n * n * n.ln(), Class::Quadratic),
        (|n| n * (n + 30.0), Class::Quadratic),
        (|n| n * (n + 1.0) * (n + 2.0), Class::Cubic),
    ];
    prop::sample::select(known.to_vec())
}

fn class(curve: &Curve) -> Result<Class, Doubt> {
    fit(curve).map(|estimate| estimate.class)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_clear_curve_gets_its_class((work, due) in powers(), top in 1000..1_000_000_u64, errors in errors(1.2)) {
        prop_assert_eq!(class(&curve(&sizes(top), work, 0.03, &errors)), Ok(due));
    }

    #[test]
    fn a_faint_or_noisy_curve_gets_its_class_or_none(
        (work, due) in powers(), top in 1000..10_000_u64, digits in -5.5..-2.0, errors in errors(1.5),
    ) {
        let found = class(&curve(&sizes(top), work, 10_f64.powf(digits), &errors));
        prop_assert!(found.as_ref().ok().is_none_or(|class| *class == due), "{found:?}");
    }

    #[test]
    fn a_wild_curve_is_never_two_classes_off((work, due) in powers(), errors in errors(5.0)) {
        let found = class(&curve(&sizes(5000), work, 0.01, &errors));
        prop_assert!(found.as_ref().ok().is_none_or(|&class| (class as u8).abs_diff(due as u8) < 2), "{found:?}");
    }

    #[test]
    fn the_exponent_is_found_even_where_the_smallest_n_is_large(k in 1.7..2.3, low in 0..900_u64) {
        let found = fit(&curve(&[low, 1000, 1500, 2200, 3300, 5000], |n| n.powf(k), 0.03, &[]));
        prop_assert!((found.unwrap().exponent - k).abs() < 0.01);
    }

    #[test]
    fn any_base_is_exponential(base in 1.3..4.0_f64, errors in errors(1.3)) {
        let size = |step: f64| ((17.0 - step) / base.ln()) as u64;
        let mut sizes: Vec<u64> = iter::once(1).chain((0..8).rev().map(|step| size(step.into()))).collect();
        sizes.dedup();
        prop_assert_eq!(class(&curve(&sizes, |n| base.powf(n), 0.03, &errors)), Ok(Class::Exponential));
    }
}

#[test]
fn a_power_outside_the_classes_gets_none() {
    for k in [1.5, 2.5, 4.0, 5.0] {
        let found = fit(&curve(&sizes(1000), |n| n.powf(k), 0.1, &[]));
        assert!(
            matches!(found, Err(Doubt::NoSuchClass { exponent }) if (exponent - k).abs() < 0.02),
            "{found:?}"
        );
    }
}

#[test]
fn a_flat_curve_is_sublinear_only_where_a_pass_would_have_shown() {
    let flat = |top| curve(&sizes(top), |n| n, 0.0, &[]);
    assert_eq!(class(&flat(1000)), Err(Doubt::TooFast { n: 1000 }));
    assert_eq!(class(&flat(1_000_000)), Ok(Class::Sublinear));
    assert_eq!(
        class(&Curve {
            lowest: Class::NearLinear,
            ..flat(1_000_000)
        }),
        Ok(Class::NearLinear)
    );
    assert_eq!(
        class(&Curve {
            points: Vec::new(),
            ..flat(1_000_000)
        }),
        Err(Doubt::TooFast { n: 1 })
    );
}

#[test]
fn a_warm_up_is_not_taken_for_slow_growth() {
    let cold = Curve {
        is_cold: true,
        ..curve(&sizes(1000), f64::sqrt, 0.2, &[])
    };
    assert_eq!(class(&cold), Err(Doubt::WarmUp { n: 1000 }));
}

#[test]
fn a_steep_term_that_only_begins_to_show_gives_no_class() {
    let found = class(&curve(
        &sizes(1000),
        |n| n / 1000.0 + 1.2 * (n / 1000.0).powi(4),
        0.03,
        &[],
    ));
    assert!(
        matches!(found, Err(Doubt::StillBending { .. })),
        "{found:?}"
    );
}

#[test]
fn the_worst_kind_counts_even_if_it_is_quicker_or_has_no_class() {
    let worst_of = |kinds: &[(f64, f64)]| {
        let curves = kinds
            .iter()
            .map(|&(k, seconds)| curve(&sizes(1000), |n| n.powf(k), seconds, &[]));
        worst(
            &curves
                .map(|curve| (curve.clone(), fit(&curve)))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(worst_of(&[(1.0, 0.03), (2.0, 0.001), (1.0, 0.0)]), Some(1));
    assert_eq!(worst_of(&[(1.0, 0.03), (1.5, 0.001)]), Some(1));
    assert_eq!(worst_of(&[(2.0, 0.001), (1.5, 0.03)]), Some(0));
    assert_eq!(worst_of(&[(0.3, 0.001), (1.0, 1e-5)]), Some(1));
}
