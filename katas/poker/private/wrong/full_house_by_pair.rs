// Compares full houses by the pair before the three.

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

fn strength(hand: &str) -> (u8, Vec<usize>) {
    let cards: Vec<&str> = hand.split(' ').collect();
    let mut ranks: Vec<usize> = cards.iter().map(|card| rank(card)).collect();
    ranks.sort_by_key(|&rank| Reverse(rank));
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
    if category == 6 {
        groups.reverse();
    }
    (category, groups.concat())
}

fn rank(card: &str) -> usize {
    2 + "23456789TJQKA".find(&card[..1]).expect("a valid rank")
}
