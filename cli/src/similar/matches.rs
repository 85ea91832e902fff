//! Which passage of one entry matches which passage of another.

use std::collections::{HashMap, HashSet};

use super::tokens::{self, PIECE_LENGTH, Token};

/// Each round takes the passages of at least so many tokens, so that short ones do not split long ones.
const ROUNDS: [usize; 3] = [40, 16, 8];
/// How many places are tried for each piece, which bounds the work on code that repeats itself.
const MOST_TRIED: usize = 16;

/// For each token of each entry, the number of its passage. Passages are numbered in the first
/// entry's order. A token has none unless it lies in one of the `shared` pieces.
pub fn passages([left, right]: [&[Token]; 2], shared: &HashSet<u64>) -> [Vec<Option<usize>>; 2] {
    let left_pieces: Vec<u64> = tokens::pieces(left).collect();
    let mut places: HashMap<u64, Vec<usize>> = HashMap::new();
    for (at, piece) in tokens::pieces(right)
        .enumerate()
        .filter(|(_, piece)| shared.contains(piece))
    {
        places.entry(piece).or_default().push(at);
    }

    let (mut left_taken, mut right_taken) = (vec![false; left.len()], vec![false; right.len()]);
    let mut found = Vec::new();
    for shortest in ROUNDS {
        for (from, piece) in left_pieces.iter().enumerate() {
            let Some(places) = places.get(piece) else {
                continue;
            };
            let length_at = |to: usize| {
                let is_free_and_equal = |&(a, b): &(usize, usize)| {
                    !left_taken[a] && !right_taken[b] && left[a].hash == right[b].hash
                };
                (from..left.len())
                    .zip(to..right.len())
                    .take_while(is_free_and_equal)
                    .count()
            };
            let longest = places
                .iter()
                .take(MOST_TRIED)
                .rev()
                .map(|&to| (to, length_at(to)))
                .max_by_key(|found| found.1);
            if let Some((to, length)) = longest.filter(|&(_, length)| length >= shortest) {
                left_taken[from..from + length].fill(true);
                right_taken[to..to + length].fill(true);
                found.push((from, to, length));
            }
        }
    }

    found.sort_unstable();
    let mut numbers = [vec![None; left.len()], vec![None; right.len()]];
    for (number, (from, to, length)) in found.into_iter().enumerate() {
        for offset in (0..=length - PIECE_LENGTH)
            .filter(|offset| shared.contains(&left_pieces[from + offset]))
        {
            numbers[0][from + offset..][..PIECE_LENGTH].fill(Some(number));
            numbers[1][to + offset..][..PIECE_LENGTH].fill(Some(number));
        }
    }
    numbers
}
