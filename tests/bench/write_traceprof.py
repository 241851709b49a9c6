"""The report of Sapling's traceprof."""

from __future__ import annotations

from random import Random
from typing import BinaryIO

from program import call_tree, file_of, line_of, name_of, weight


def report(out: BinaryIO, random: Random, size: int) -> int:
    """Returns the time in nanoseconds."""
    nodes = call_tree(random, size)
    parents, path = [], [-1]
    for index, (depth, _) in enumerate(nodes):
        parents.append(path[depth])
        path[depth + 1:] = [index]
    times, children = [weight(random) for _ in nodes], [0] * len(nodes)
    for index in range(len(nodes) - 1, 0, -1):
        times[parents[index]] += times[index]
        children[parents[index]] += 1

    # An only child goes on below its parent, and the others are indented.
    indents = [0] * len(nodes)
    for index, (parent, (_, function)) in enumerate(zip(parents, nodes)):
        has_siblings = index > 0 and children[parent] > 1
        if index:
            indents[index] = indents[parent] + has_siblings
        calls = weight(random)
        text = " " * indents[index] + ("\\ " if has_siblings else "| ") + name_of(function)
        text += f" ({calls} times)" if calls > 1 else ""
        indents[index] += has_siblings
        out.write(f"{times[index]:>10} {text:<52}  {file_of(function)}.py:{line_of(function)}\n".encode())
    out.write(f"Total time: {times[0]} ms\n".encode())
    return times[0] * 1_000_000
