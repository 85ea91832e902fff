from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import Union


class Suit(Enum):
    Clubs = auto()
    Hearts = auto()


@dataclass
class Point:
    x: int
    y: int

    def swapped(self) -> Point:
        return Point(self.y, self.x)


@dataclass
class Number:
    value: int


@dataclass
class List:
    value: list[Nested]


@dataclass
class Empty:
    pass


Nested = Union[Number, List, Empty]


@dataclass
class Summary:
    other_suit: Suit
    swapped: list[Point]
    lengths: dict[str, int]
    evens: set[int]
    first_word: str | None
    repeated: tuple[str, bool]
    total: Nested


def total(nested: Nested) -> int:
    if isinstance(nested, Number):
        return nested.value
    if isinstance(nested, List):
        return sum(map(total, nested.value))
    assert nested == Empty()
    return 0


def sum_up(suit: Suit, points: list[Point], words: list[str], digits: set[int], pair: tuple[str, int], nested: Nested) -> Summary:
    return Summary(
        other_suit=Suit.Hearts if suit is Suit.Clubs else Suit.Clubs,
        swapped=[point.swapped() for point in points],
        lengths={word: len(word) for word in words},
        evens=digits & {0, 2, 4, 6, 8},
        first_word=words[0] if words else None,
        repeated=(pair[0] * pair[1], pair[1] == 0),
        total=List([Number(total(nested)), Empty()]),
    )
