//! Keeps sets of ranks as bit masks, with no sorting and no allocation. Of two sets of one size,
//! the greater mask has the higher card at the first difference.

use std::cmp::Ordering;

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

/// The category, from 0 for high card, then the ranks held at least four, three, two and one times.
fn strength(hand: &str) -> (u8, [u16; 4]) {
    let [mut fours, mut threes, mut twos, mut ones] = [0; 4];
    let mut suits = 0;
    for card in hand.split(' ') {
        let rank = bit("23456789TJQKA", &card[..1]);
        fours |= threes & rank;
        threes |= twos & rank;
        twos |= ones & rank;
        ones |= rank;
        suits |= bit("DHSC", &card[1..]);
    }

    let flush = suits.is_power_of_two();
    let straight = ones >> ones.trailing_zeros() == 0b11111;
    let category = match ones.count_ones() {
        5 if straight && flush => 8, // a royal flush is the highest of these
        2 if fours != 0 => 7,        // four of a kind
        2 => 6,                      // full house
        5 if flush => 5,
        5 if straight => 4,
        3 if threes != 0 => 3, // three of a kind
        3 => 2,                // two pairs
        4 => 1,                // pair
        _ => 0,
    };
    (category, [fours, threes, twos, ones])
}

fn bit(symbols: &str, symbol: &str) -> u16 {
    1 << symbols.find(symbol).expect("a valid card")
}
