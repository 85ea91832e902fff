"""Takes the numbers for points and the tiles for edges, and walks each edge once."""

from __future__ import annotations


def chain(tiles: list[tuple[int, int]]) -> list[tuple[int, int]] | None:
    if not tiles:
        return []
    neighbours: dict[int, list[int]] = {}
    for left, right in tiles:
        neighbours.setdefault(left, []).append(right)
        neighbours.setdefault(right, []).append(left)
    ends = [number for number, others in neighbours.items() if len(others) % 2]
    if len(ends) > 2:
        return None
    stack, path = [ends[0] if ends else tiles[0][0]], []
    while stack:
        here = stack[-1]
        if neighbours[here]:
            there = neighbours[here].pop()
            neighbours[there].remove(here)
            stack.append(there)
        else:
            path.append(stack.pop())
    return list(zip(path, path[1:])) if len(path) > len(tiles) else None
