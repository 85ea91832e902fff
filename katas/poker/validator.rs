//! The statement's bounds: two hands of five well-formed cards, all ten distinct.

use std::collections::HashSet;

const RANKS: &[u8] = b"23456789TJQKA";
const SUITS: &[u8] = b"DHSC";

pub fn validate(hand1: &str, hand2: &str) -> Result<(), String> {
    let mut dealt = HashSet::new();
    for (name, hand) in [("hand1", hand1), ("hand2", hand2)] {
        let cards: Vec<&str> = hand.split(' ').collect();
        if cards.len() != 5 {
            return Err(format!("{name} is not five cards between single spaces"));
        }
        for card in cards {
            if !is_card(card) {
                return Err(format!("{name} has {card:?}, which is not a card"));
            }
            if !dealt.insert(card) {
                return Err(format!("{card} is dealt twice"));
            }
        }
    }
    Ok(())
}

fn is_card(card: &str) -> bool {
    matches!(card.as_bytes(), [rank, suit] if RANKS.contains(rank) && SUITS.contains(suit))
}
