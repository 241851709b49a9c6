"""A made-up program, for the writers of the runtimes' formats: its names, stacks and counts."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

AREAS = ("storage", "network", "catalog", "planner", "session", "log", "checkout")
VERBS = ("open", "encode", "compact", "find", "replicate", "poll", "render", "update", "validate")
FUNCTIONS_IN_FILE = 12
CALL_SITES = 8
DEEPEST_STACK = 100


def name_of(function: int) -> str:
    return f"{VERBS[function % len(VERBS)]}Entry{function}"


def file_of(function: int) -> str:
    number = function // FUNCTIONS_IN_FILE
    return f"src/{AREAS[number % len(AREAS)]}/Handler{number}"


def line_of(function: int) -> int:
    return 10 + 30 * (function % FUNCTIONS_IN_FILE)


def weight(random: Random) -> int:
    """Mostly 1, and now and then thousands."""
    return int((1e-5 + random.random()) ** -0.8)


def stacks(random: Random, count: int) -> list[tuple[int, ...]]:
    """Distinct stacks of call sites, root first. A site is a function times CALL_SITES, plus a place in it.

    Each branches off an earlier one. A site always calls the same function, and a quarter call a small library."""
    functions = 200 + count // 10
    callees = [random.randrange(functions if random.random() < 0.75 else functions // 100)
               for _ in range(functions * CALL_SITES)]
    found: list[tuple[int, ...]] = [(0,)]
    while len(found) < count:
        earlier = found[int(len(found) * random.random())]
        stack = list(earlier[:max(1, min(len(earlier) - random.getrandbits(2), DEEPEST_STACK))])
        for _ in range(1 + random.getrandbits(3)):
            stack.append(callees[stack[-1]] * CALL_SITES + int(CALL_SITES * random.random()))
        found.append(tuple(stack))
    return list(dict.fromkeys(found))


def in_order(unsorted: list[tuple[int, ...]]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each stack in sorted order, with the number of frames that it shares with the one before."""
    before: tuple[int, ...] = ()
    for stack in sorted(unsorted):
        shared = min(len(stack), len(before))
        while stack[:shared] != before[:shared]:
            shared -= 1
        yield stack, shared
        before = stack


def call_tree(random: Random, stack_count: int) -> list[tuple[int, int]]:
    """The depth and the function of each node, in pre-order."""
    calls = [tuple([site // CALL_SITES for site in stack]) for stack in stacks(random, stack_count)]
    return [(depth, stack[depth]) for stack, shared in in_order(calls) for depth in range(shared, len(stack))]
