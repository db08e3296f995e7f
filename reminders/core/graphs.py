"""Walks over subtasks and dependencies, a level at a time so that each level is one query."""

from collections.abc import Callable, Collection, Iterable, Iterator

Edges = Callable[[Collection[int]], Iterable[tuple[int, int]]]


def levels(start: Collection[int], edges: Edges) -> Iterator[list[tuple[int, int]]]:
    """The edges that can be reached from `start`, nearest first. Each node is left once."""
    seen = set(start)
    frontier = set(start)
    while frontier and (found := list(edges(frontier))):
        yield found
        frontier = {target for _, target in found} - seen
        seen |= frontier
