// kata: expect wrong-answer
//! Takes A 2 3 4 5 for a straight, as most poker games do. In this kata the ace is only high.

use std::cmp::{Ordering, Reverse};

pub enum Winner {
    Player1,
    Player2,
    Tie,
}

pub fn winner(hand1: &str, hand2: &str) -> Winner {
    match strength(hand1).cmp(&strength(hand2)) {
        Ordering::Greater => Winner::Player1,
        Ordering::Less => Winner::Player2,
        Ordering::Equal => Winner::Tie,
    }
}

/// The category, from 0 for high card to 8 for a straight flush, then the ranks in tie-break order.
fn strength(hand: &str) -> (u8, Vec<usize>) {
    let cards: Vec<&str> = hand.split(' ').collect();
    let mut ranks: Vec<usize> = cards.iter().map(|card| rank(card)).collect();
    ranks.sort_by_key(|&rank| Reverse(rank));
    if ranks == [14, 5, 4, 3, 2] {
        ranks = vec![5, 4, 3, 2, 1];
    }
    let straight = ranks.windows(2).all(|pair| pair[0] == pair[1] + 1);
    let flush = cards.iter().all(|card| card[1..] == cards[0][1..]);
    let mut groups: Vec<&[usize]> = ranks.chunk_by(|a, b| a == b).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    let category = match (groups[0].len(), groups[1].len()) {
        _ if straight && flush => 8,
        (4, _) => 7,
        (3, 2) => 6,
        _ if flush => 5,
        _ if straight => 4,
        (3, _) => 3,
        (2, 2) => 2,
        (2, _) => 1,
        _ => 0,
    };
    (category, groups.concat())
}

fn rank(card: &str) -> usize {
    2 + "23456789TJQKA".find(&card[..1]).expect("a valid rank")
}
