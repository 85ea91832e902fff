use std::collections::{BTreeMap, BTreeSet, HashSet};

pub enum Suit { Clubs, Hearts }
pub struct Point { pub x: i32, pub y: i32 }
pub enum Nested { Number(i64), List(Vec<Nested>), Empty }
pub struct Summary {
    pub other_suit: Suit,
    pub swapped: Vec<Point>,
    pub lengths: BTreeMap<String, usize>,
    pub evens: HashSet<u8>,
    pub first_word: Option<String>,
    pub repeated: (String, bool),
    pub total: Nested,
}

fn total(nested: &Nested) -> i64 {
    match nested {
        Nested::Number(number) => *number,
        Nested::List(items) => items.iter().map(total).sum(),
        Nested::Empty => 0,
    }
}

pub fn sum_up(suit: Suit, points: &[Point], words: &[&str], digits: BTreeSet<u8>, pair: (char, usize), nested: &Nested) -> Summary {
    Summary {
        other_suit: if matches!(suit, Suit::Clubs) { Suit::Hearts } else { Suit::Clubs },
        swapped: points.iter().map(|point| Point { x: point.y, y: point.x }).collect(),
        lengths: words.iter().map(|word| (word.to_string(), word.len())).collect(),
        evens: digits.into_iter().filter(|digit| digit % 2 == 0).collect(),
        first_word: words.first().map(|word| word.to_string()),
        repeated: (pair.0.to_string().repeat(pair.1), pair.1 == 0),
        total: Nested::List(vec![Nested::Number(total(nested)), Nested::Empty]),
    }
}
