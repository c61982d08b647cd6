"""Reachability and shortest chains."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain

from coqtool.store.snapshot import Node, Snapshot

Users = dict[int, list[int]]


def closure(graph: Snapshot, start: Iterable[int]) -> set[int]:
    """`start`, and all that it uses. Only those rows are read."""
    reached, frontier = set(), set(start)
    while frontier:
        reached |= frontier
        nodes = graph.read(frontier)
        following: set[int] = set()
        for number in frontier:
            node = nodes[number]
            following.update(node.statement, node.body)
        frontier = following - reached
    return reached


def original_of(aliases: dict[int, int], number: int) -> int:
    while number in aliases:
        number = aliases[number]
    return number


def users_index(nodes: dict[int, Node]) -> Users:
    users: Users = {number: [] for number in nodes}
    for number, node in nodes.items():
        for used in chain(node.statement, node.body):
            users[used].append(number)
    return users


def reverse_closure(users: Users, start: Iterable[int]) -> set[int]:
    """`start`, and all that use it."""
    reached, frontier = set(), set(start)
    while frontier:
        reached |= frontier
        frontier = set(chain.from_iterable(map(users.__getitem__, frontier))) - reached
    return reached


def shortest_chain(
    graph: Snapshot, start: Collection[int], is_goal: Callable[[int], bool]
) -> list[int]:
    """Empty if there is none. Ties go to the first name, so that the answer is reproducible."""
    came_from: dict[int, int | None] = dict.fromkeys(start)
    frontier = list(start)
    while frontier:
        nodes = graph.read(frontier)
        frontier.sort(key=lambda number: nodes[number].name)
        step = next(filter(is_goal, frontier), None)
        if step is not None:
            path = []
            while step is not None:
                path.append(step)
                step = came_from[step]
            return path[::-1]
        following = []
        for number in frontier:
            for used in chain(nodes[number].statement, nodes[number].body):
                if used not in came_from:
                    came_from[used] = number
                    following.append(used)
        frontier = following
    return []
