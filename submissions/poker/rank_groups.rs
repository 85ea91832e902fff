//! Groups the cards by rank. The sizes of the groups give the category, and their order the tie-break.

use std::cmp::{Ordering, Reverse};

#[derive(Debug, PartialEq)]
pub enum Winner {
    Player1,
    Player2,
    Tie,
}

pub fn winner(hand1: &str, hand2: &str) -> Winner {
    match Hand::parse(hand1).cmp(&Hand::parse(hand2)) {
        Ordering::Greater => Winner::Player1,
        Ordering::Less => Winner::Player2,
        Ordering::Equal => Winner::Tie,
    }
}

/// From low to high. A royal flush is just the highest straight flush.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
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
}

/// The derived order compares the fields from the top, just as the rules do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hand {
    category: Category,
    tie_break: Vec<u8>,
}

impl Hand {
    fn parse(text: &str) -> Self {
        let cards: Vec<&[u8]> = text.split(' ').map(str::as_bytes).collect();
        let mut ranks: Vec<u8> = cards.iter().map(|card| rank(card[0])).collect();
        ranks.sort_unstable();
        let straight = ranks.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let flush = cards.iter().all(|card| card[1] == cards[0][1]);

        let mut groups: Vec<&[u8]> = ranks.chunk_by(|a, b| a == b).collect();
        groups.sort_by_key(|group| Reverse((group.len(), group[0])));
        let category = match (groups[0].len(), groups[1].len()) {
            _ if straight && flush => Category::StraightFlush,
            (4, _) => Category::FourOfAKind,
            (3, 2) => Category::FullHouse,
            _ if flush => Category::Flush,
            _ if straight => Category::Straight,
            (3, _) => Category::ThreeOfAKind,
            (2, 2) => Category::TwoPairs,
            (2, _) => Category::Pair,
            _ => Category::HighCard,
        };
        Self {
            category,
            tie_break: groups.concat(),
        }
    }
}

fn rank(letter: u8) -> u8 {
    match letter {
        b'A' => 14,
        b'K' => 13,
        b'Q' => 12,
        b'J' => 11,
        b'T' => 10,
        digit => digit - b'0',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ace_is_only_high() {
        assert_eq!(Hand::parse("TD JH QS KC AD").category, Category::Straight);
        assert_eq!(Hand::parse("AD 2H 3S 4C 5D").category, Category::HighCard);
    }

    #[test]
    fn pairs_come_before_the_kicker() {
        assert_eq!(Hand::parse("3D AH 9S 3C 9D").tie_break, [9, 9, 3, 3, 14]);
    }

    #[test]
    fn suits_never_decide() {
        assert_eq!(winner("2S 5S 7S 9S KS", "2C 5C 7C 9C KC"), Winner::Tie);
    }
}
