"""Sorts each hand's ranks by how often they occur, and compares the hands as tuples."""

from collections import Counter
from enum import Enum, auto

RANKS = "23456789TJQKA"


class Winner(Enum):
    Player1 = auto()
    Player2 = auto()
    Tie = auto()


def strength(hand: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The category, and then the ranks that break a tie within it."""
    cards = hand.split()
    groups = Counter(RANKS.index(card[0]) for card in cards)
    ordered = sorted(((count, rank) for rank, count in groups.items()), reverse=True)
    counts = tuple(count for count, _ in ordered)
    ranks = tuple(rank for _, rank in ordered)
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in cards}) == 1
    # The counts already order the other categories. These three slot in between them.
    if straight and flush:
        return (5,), ranks
    if flush:
        return (3, 1, 3), ranks
    if straight:
        return (3, 1, 2), ranks
    return counts, ranks


def winner(hand1: str, hand2: str) -> Winner:
    first, second = strength(hand1), strength(hand2)
    if first == second:
        return Winner.Tie
    return Winner.Player1 if first > second else Winner.Player2


def test_a_flush_beats_a_straight() -> None:
    assert winner("2D 4D 6D 8D TD", "9H TS JC QH KS") == Winner.Player1


def test_the_ace_is_only_high() -> None:
    assert winner("AH 2D 3C 4S 5H", "6D 6C 7S 8H 9D") == Winner.Player2


def test_suits_never_decide() -> None:
    assert winner("2H 4D 6C 8S TH", "2D 4C 6S 8H TD") == Winner.Tie
