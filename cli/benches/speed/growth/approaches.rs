// Ten functions of known growth. The benchmark adds a `solve` that calls one of them.

use std::collections::HashSet;

fn best_start<'a>(items: impl Iterator<Item = &'a i64>) -> i64 {
    items
        .fold((0, 0), |(best, sum), item| {
            (best.max(sum + item), sum + item)
        })
        .0
}

pub fn kadane(items: &[i64]) -> i64 {
    items
        .iter()
        .fold((0, 0), |(best, ending), item| {
            (best.max(ending + item), 0.max(ending + item))
        })
        .0
}

pub fn halves(items: &[i64]) -> i64 {
    if items.len() < 2 {
        return best_start(items.iter());
    }
    let (left, right) = items.split_at(items.len() / 2);
    halves(left)
        .max(halves(right))
        .max(best_start(left.iter().rev()) + best_start(right.iter()))
}

pub fn running(items: &[i64]) -> i64 {
    (0..items.len())
        .map(|start| best_start(items[start..].iter()))
        .fold(0, i64::max)
}

pub fn resummed(items: &[i64]) -> i64 {
    (0..=items.len())
        .flat_map(|end| (0..end).map(move |start| items[start..end].iter().sum()))
        .fold(0, i64::max)
}

pub fn hashed(items: &[i64]) -> i64 {
    items.iter().collect::<HashSet<_>>().len() as i64
}

pub fn ordered(items: &[i64]) -> i64 {
    let mut items = items.to_vec();
    items.sort();
    items.dedup();
    items.len() as i64
}

pub fn listed(items: &[i64]) -> i64 {
    let mut seen = Vec::new();
    for &item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen.len() as i64
}

pub fn bisected(items: &[i64]) -> i64 {
    items.partition_point(|&item| item < 0) as i64
}

pub fn scanned(items: &[i64]) -> i64 {
    items.iter().filter(|&&item| item < 0).count() as i64
}

pub fn branching(items: &[i64]) -> i64 {
    match items {
        [] => 0,
        [first, rest @ ..] => {
            branching(rest).max(first + branching(rest.get(1..).unwrap_or_default()))
        }
    }
}

/// The reference for `branching`.
pub fn rolling(items: &[i64]) -> i64 {
    items
        .iter()
        .fold((0, 0), |(before, best), item| {
            (best, best.max(before + item))
        })
        .1
}
