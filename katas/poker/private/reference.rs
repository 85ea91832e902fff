//! Names each hand's category, then compares the ranks in tie-break order.

use std::cmp::{Ordering, Reverse};

pub enum Winner {
    Player1,
    Player2,
    Tie,
}

const RANKS: &str = "23456789TJQKA";
const ACE: usize = 12;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Category {
    HighCard,
    Pair,
    TwoPairs,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
    RoyalFlush,
}

pub fn winner(hand1: &str, hand2: &str) -> Winner {
    match strength(hand1).cmp(&strength(hand2)) {
        Ordering::Greater => Winner::Player1,
        Ordering::Less => Winner::Player2,
        Ordering::Equal => Winner::Tie,
    }
}

/// The category, then the distinct ranks: the most frequent first, and among those the highest.
fn strength(hand: &str) -> (Category, Vec<usize>) {
    let cards: Vec<&str> = hand.split(' ').collect();
    let mut counts = [0; 13];
    for card in &cards {
        let rank = RANKS.find(&card[..1]).expect("a valid rank");
        counts[rank] += 1;
    }

    let mut ranks: Vec<usize> = (0..13).filter(|&rank| counts[rank] > 0).collect();
    ranks.sort_by_key(|&rank| Reverse((counts[rank], rank)));
    let shape: Vec<usize> = ranks.iter().map(|&rank| counts[rank]).collect();

    let flush = cards.iter().all(|card| card[1..] == cards[0][1..]);
    let straight = ranks.len() == 5 && ranks[0] - ranks[4] == 4;
    let category = match shape[..] {
        _ if straight && flush && ranks[0] == ACE => Category::RoyalFlush,
        _ if straight && flush => Category::StraightFlush,
        [4, 1] => Category::FourOfAKind,
        [3, 2] => Category::FullHouse,
        _ if flush => Category::Flush,
        _ if straight => Category::Straight,
        [3, 1, 1] => Category::ThreeOfAKind,
        [2, 2, 1] => Category::TwoPairs,
        [2, 1, 1, 1] => Category::Pair,
        _ => Category::HighCard,
    };
    (category, ranks)
}
