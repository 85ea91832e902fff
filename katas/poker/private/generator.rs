//! Deals that a shuffled deck would almost never give: every ordered pair of categories, every
//! tie-break, ties, near-straights and near-flushes.

use std::cmp::Reverse;
use std::sync::{LazyLock, OnceLock};

use kata::Rng;

const RANKS: &[u8] = b"23456789TJQKA";
const SUITS: &[u8] = b"DHSC";
const ACE: usize = 12;

/// For each category from high card to royal flush: how many of its ranks can be the one that
/// decides, and whether one deck allows a tie.
const TIE_BREAKS: [(usize, bool); 10] = [
    (5, true),  // high card
    (4, true),  // pair
    (3, true),  // two pairs
    (1, false), // three of a kind
    (1, true),  // straight
    (5, true),  // flush
    (1, false), // full house
    (1, false), // four of a kind
    (1, true),  // straight flush
    (0, true),  // royal flush
];

/// Ranks that are easily taken for a straight.
const NEAR_STRAIGHTS: [&str; 8] = [
    "A5432", "AK432", "AKQ32", "AKQJ2", "AKQJ9", "75432", "JT986", "66985",
];

#[derive(Clone, Copy)]
enum Kind {
    /// Any ten cards.
    Shuffled,
    /// One hand from each of these categories.
    Categories(usize, usize),
    /// Hands of one category that agree on this many distinct ranks, and differ on the next.
    TieBreak(usize, usize),
    /// Equal hands of this category.
    Tie(usize),
    /// These ranks, against a hand that a straight would beat.
    NearStraight(&'static str),
}

static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let mut kinds = vec![Kind::Shuffled; 10];
    for (category, (deciders, can_tie)) in TIE_BREAKS.into_iter().enumerate() {
        kinds.extend((0..TIE_BREAKS.len()).map(|other| Kind::Categories(category, other)));
        for _ in 0..2 {
            kinds.extend((0..deciders).map(|agreed| Kind::TieBreak(category, agreed)));
            kinds.extend(can_tie.then_some(Kind::Tie(category)));
        }
    }
    for _ in 0..4 {
        kinds.extend(NEAR_STRAIGHTS.map(Kind::NearStraight));
    }
    kinds
});

/// A hand before its suits are chosen.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    /// Each distinct rank with its number of cards, in tie-break order.
    groups: Vec<(usize, usize)>,
    suited: bool,
}

/// For each category, how many cards its distinct ranks have, in tie-break order.
const COUNTS: [&[usize]; 10] = [
    &[1, 1, 1, 1, 1],
    &[2, 1, 1, 1],
    &[2, 2, 1],
    &[3, 1, 1],
    &[1, 1, 1, 1, 1],
    &[1, 1, 1, 1, 1],
    &[3, 2],
    &[4, 1],
    &[1, 1, 1, 1, 1],
    &[1, 1, 1, 1, 1],
];

/// Every shape of a category, from weak to strong. Each draw starts fresh, and needs at most two.
fn shapes(category: usize) -> &'static [Shape] {
    static SHAPES: [OnceLock<Vec<Shape>>; 10] = [const { OnceLock::new() }; 10];
    SHAPES[category].get_or_init(|| {
        let mut all = Vec::new();
        add_shapes(category, &mut Vec::new(), &mut all);
        all
    })
}

/// Adds each shape of the category that starts with these groups, in rising order.
fn add_shapes(category: usize, groups: &mut Vec<(usize, usize)>, all: &mut Vec<Shape>) {
    let Some(&count) = COUNTS[category].get(groups.len()) else {
        let shape = Shape {
            groups: groups.clone(),
            suited: matches!(category, 5 | 8 | 9),
        };
        all.extend((shape.category() == category).then_some(shape));
        return;
    };
    // Ranks with as many cards come from high to low.
    let end = match groups.last() {
        Some(&(rank, cards)) if cards == count => rank,
        _ => ACE + 1,
    };
    for rank in 0..end {
        if groups.iter().all(|&(taken, _)| taken != rank) {
            groups.push((rank, count));
            add_shapes(category, groups, all);
            groups.pop();
        }
    }
}

impl Shape {
    /// Equal ranks must be adjacent. A hand with a repeated rank is never suited.
    fn new(ranks: &[usize], suited: bool) -> Self {
        let mut groups: Vec<_> = ranks
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0], run.len()))
            .collect();
        groups.sort_by_key(|&(rank, count)| Reverse((count, rank)));
        let suited = suited && groups.len() == 5;
        Self { groups, suited }
    }

    /// An index into `TIE_BREAKS` and `COUNTS`.
    fn category(&self) -> usize {
        match self.groups[..] {
            [(_, 4), _] => 7,
            [(_, 3), _] => 6,
            [(_, 3), _, _] => 3,
            [_, _, _] => 2,
            [_, _, _, _] => 1,
            [(ACE, _), .., (low, _)] if ACE - low == 4 && self.suited => 9,
            [(high, _), .., (low, _)] if high - low == 4 && self.suited => 8,
            [(high, _), .., (low, _)] if high - low == 4 => 4,
            _ if self.suited => 5,
            _ => 0,
        }
    }

    /// Whether one deck holds the cards for both.
    fn fits_with(&self, other: &Self) -> bool {
        self.groups.iter().all(|&(rank, count)| {
            other
                .groups
                .iter()
                .all(|&(theirs, more)| theirs != rank || count + more <= SUITS.len())
        })
    }
}

/// A rank and a suit, as indices into `RANKS` and `SUITS`.
type Card = (usize, usize);

pub fn generate(rng: &mut Rng) -> (String, String) {
    let mut deck: Vec<Card> = (0..52).map(|card| (card / 4, card % 4)).collect();
    let hands = match KINDS[rng.cycle(KINDS.len())] {
        Kind::Shuffled => [(); 2].map(|()| {
            (0..5)
                .map(|_| deck.remove(rng.int(0..deck.len())))
                .collect()
        }),
        Kind::Categories(first, second) => {
            // The higher one is drawn first: four aces would leave no royal flush.
            let high = rng.pick(shapes(first.max(second)));
            let low = opponent(rng, high, shapes(first.min(second)));
            let seats = if first < second {
                [low, high]
            } else {
                [high, low]
            };
            deal(rng, &mut deck, seats)
        }
        Kind::TieBreak(category, agreed) => {
            let seats = tie_break(rng, category, agreed);
            deal(rng, &mut deck, seats)
        }
        Kind::Tie(category) => {
            let shape = rng.pick(shapes(category));
            deal(rng, &mut deck, [shape, shape])
        }
        Kind::NearStraight(letters) => {
            let ranks: Vec<usize> = letters
                .bytes()
                .filter_map(|letter| RANKS.iter().position(|&rank| rank == letter))
                .collect();
            let near = Shape::new(&ranks, rng.chance(0.3));
            let category = near.category() + rng.int(1..=2);
            let other = opponent(rng, &near, shapes(category));
            let seats = if rng.chance(0.5) {
                [other, &near]
            } else {
                [&near, other]
            };
            deal(rng, &mut deck, seats)
        }
    };
    hands.map(|hand| spell(rng, hand)).into()
}

/// One of the candidates that can share a deck with `shape`.
fn opponent<'a>(
    rng: &mut Rng,
    shape: &Shape,
    candidates: impl IntoIterator<Item = &'a Shape>,
) -> &'a Shape {
    let fitting: Vec<_> = candidates
        .into_iter()
        .filter(|other| other.fits_with(shape))
        .collect();
    fitting[rng.int(0..fitting.len())]
}

fn tie_break(rng: &mut Rng, category: usize, agreed: usize) -> [&'static Shape; 2] {
    let decider = |shape: &Shape| shape.groups[agreed].0;
    let families: Vec<&[Shape]> = shapes(category)
        .chunk_by(|a, b| a.groups[..agreed] == b.groups[..agreed])
        .filter(|family| decider(&family[0]) != decider(&family[family.len() - 1]))
        .collect();
    let family = *rng.pick(&families);
    let first = rng.pick(family);
    let rivals = family
        .iter()
        .filter(|other| decider(other) != decider(first));
    [first, opponent(rng, first, rivals)]
}

/// Chooses the suits, first for the hand that has less freedom, so that there is always a choice.
fn deal(rng: &mut Rng, deck: &mut Vec<Card>, seats: [&Shape; 2]) -> [Vec<Card>; 2] {
    let mut order = [0, 1];
    order.sort_by_key(|&seat| Reverse((seats[seat].suited, seats[seat].groups.len())));
    let mut hands = [Vec::new(), Vec::new()];
    for seat in order {
        let shape = seats[seat];
        hands[seat] = if shape.suited {
            deal_flush(rng, deck, shape)
        } else {
            deal_mixed(rng, deck, shape)
        };
    }
    hands
}

fn deal_flush(rng: &mut Rng, deck: &mut Vec<Card>, shape: &Shape) -> Vec<Card> {
    let in_suit =
        |suit| -> Vec<Card> { shape.groups.iter().map(|&(rank, _)| (rank, suit)).collect() };
    let choices: Vec<_> = (0..SUITS.len())
        .map(in_suit)
        .filter(|hand| hand.iter().all(|card| deck.contains(card)))
        .collect();
    let hand = rng.pick(&choices).clone();
    deck.retain(|card| !hand.contains(card));
    hand
}

/// Never a flush, but often one card short of it.
fn deal_mixed(rng: &mut Rng, deck: &mut Vec<Card>, shape: &Shape) -> Vec<Card> {
    let near_flush = rng.chance(0.3);
    let mut hand: Vec<Card> = Vec::new();
    for &(rank, count) in &shape.groups {
        for _ in 0..count {
            let makes_flush = |suit| hand.len() == 4 && hand.iter().all(|card| card.1 == suit);
            let choices: Vec<Card> = deck
                .iter()
                .copied()
                .filter(|card| card.0 == rank && !makes_flush(card.1))
                .collect();
            let card = match hand.first() {
                Some(&(_, suit)) if near_flush && choices.contains(&(rank, suit)) => (rank, suit),
                _ => *rng.pick(&choices),
            };
            deck.retain(|&other| other != card);
            hand.push(card);
        }
    }
    hand
}

fn spell(rng: &mut Rng, mut hand: Vec<Card>) -> String {
    hand.sort();
    if rng.chance(0.8) {
        rng.shuffle(&mut hand);
    }
    let cards: Vec<String> = hand
        .iter()
        .map(|&(rank, suit)| format!("{}{}", RANKS[rank] as char, SUITS[suit] as char))
        .collect();
    cards.join(" ")
}
