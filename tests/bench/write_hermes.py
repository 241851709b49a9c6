"""Hermes's sampling trace and function profile. Each writer returns the total of the first metric."""

from __future__ import annotations

from random import Random
from typing import BinaryIO

from program import call_tree, file_of, line_of, name_of, weight

SAMPLES_FOR_A_FRAME = 2


def sampling(out: BinaryIO, random: Random, size: int) -> int:
    frames, path = ['"1":{"name":"[root]","category":"root"}'], [1]
    for key, (depth, function) in enumerate(call_tree(random, size), 2):
        line = line_of(function)
        frames.append(f'"{key}":{{"line":"{line + 3}","column":"9","funcLine":"{line}","funcColumn":"1","name":'
                      f'"{name_of(function)}({file_of(function)}.js:{line + 3}:9)","category":"JavaScript","parent":{path[depth]}}}')
        path[depth + 1:] = [key]
    samples = [f'{{"cpu":"-1","name":"","ts":"{10**10 + 1000 * tick}","pid":70,"tid":"71","weight":"1",'
               f'"sf":{1 + int(len(frames) * random.random() ** 3)}}}' for tick in range(SAMPLES_FOR_A_FRAME * len(frames))]
    thread = '{"name":"thread_name","ph":"M","cat":"__metadata","pid":70,"ts":"0","tid":"71","args":{"name":"js"}}'
    out.write(f'{{"traceEvents":[{thread}],"samples":[{",".join(samples)}],"stackFrames":{{{",".join(frames)}}}}}'.encode())
    return len(samples)


def functions(out: BinaryIO, random: Random, size: int) -> int:
    stacks, path = [], [""]
    for depth, function in call_tree(random, size):
        path[depth + 1:] = [f"{path[depth]};[{function}]{name_of(function)}"]
        stacks.append(path[-1][1:])
    cycles = [900 * weight(random) for _ in stacks]
    for heading, values in ((" ==Time Profile==", cycles), ("==Opcode Profile==", [value // 30 for value in cycles])):
        out.write(f"{heading}\n".encode())
        out.writelines(f"{stack} {value}\n".encode() for stack, value in zip(stacks, values))
    out.write(b"\nPeak stack usage: 900\n")
    return sum(cycles)
