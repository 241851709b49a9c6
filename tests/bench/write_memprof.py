"""LLVM MemProf heap profiles. Each writer returns the bytes allocated."""

from __future__ import annotations

from collections import defaultdict
from random import Random
from struct import Struct, pack
from typing import BinaryIO

from program import CALL_SITES, in_order, stacks, weight

STATISTICS = Struct("<IQQQQIIIIQIIIIIIIIQQIIQIIIQ")
FIELDS = 27
CODE_START = 0x55D0_0000_0000
MEMPROF_FLAG = 1 << 62


def words(*values: int) -> bytes:
    return pack(f"<{len(values)}Q", *values)


def allocation(random: Random) -> tuple[int, bytes]:
    """The bytes that one context allocated, and its MemInfoBlock."""
    blocks, size, accesses, lifetime = weight(random), 16 * weight(random), weight(random), weight(random)
    return blocks * size, STATISTICS.pack(blocks, blocks * accesses, accesses, accesses, blocks * size, size, size, 1, 2,
                                          blocks * lifetime, lifetime, lifetime, *[0] * (FIELDS - 12))


def raw(out: BinaryIO, random: Random, size: int) -> int:
    """Version 5. The runtime writes its contexts in the order of a hash table."""
    contexts = stacks(random, size)
    random.shuffle(contexts)
    ids = [words(random.getrandbits(64)) for _ in contexts]
    allocations = [allocation(random) for _ in contexts]
    segments = words(1, CODE_START, CODE_START + (1 << 30), CODE_START, 20) + random.randbytes(20) + bytes(12)
    blocks = words(len(ids)) + b"".join(key + block for key, (_, block) in zip(ids, allocations))
    frames = words(len(ids)) + b"".join(key + words(len(stack), *[CODE_START + 40 * site for site in reversed(stack)])
                                        for key, stack in zip(ids, contexts))
    blocks_at = 48 + len(segments)
    frames_at = blocks_at + len(blocks)
    out.writelines([b"\x81rforpm\xff", words(5, frames_at + len(frames), 48, blocks_at, frames_at), segments, blocks, frames])
    return sum(allocated for allocated, _ in allocations)


def radix_array(contexts: list[tuple[int, ...]]) -> tuple[bytes, list[tuple[int, int]]]:
    """The array, and each stack's leaf and position. It is built backwards, so that its jumps lead forwards."""
    array: list[int] = []
    places: list[int] = []
    starts = []
    for stack, shared in in_order(contexts):
        if shared:
            array.append(places[shared - 1] - len(array))
        places[shared:] = range(len(array), len(array) + len(stack) - shared)
        array += [*stack[shared:], len(stack)]
        starts.append((stack[-1], len(array)))
    return pack(f"<{len(array)}i", *reversed(array)), [(leaf, len(array) - start) for leaf, start in starts]


def indexed(out: BinaryIO, random: Random, size: int) -> int:
    """Version 3 with the full schema, in a container of version 12 that has no counters."""
    contexts = stacks(random, size)
    guids = [random.getrandbits(64) for _ in range(max(max(stack) for stack in contexts) // CALL_SITES + 1)]
    frames = b"".join(pack("<QIIB", guid, 3 * place, 9, 0) for guid in guids for place in range(CALL_SITES))
    radix, starts = radix_array(contexts)
    sites: dict[int, list[bytes]] = defaultdict(list)
    total = 0
    for leaf, position in starts:
        allocated, block = allocation(random)
        sites[guids[leaf // CALL_SITES]].append(pack("<I", position) + block)
        total += allocated

    counters_at, memprof_at = 72, 96
    schema = words(FIELDS, *range(1, FIELDS + 1))
    radix_at = memprof_at + 32 + len(schema) + len(frames)
    records_at = radix_at + len(radix)
    buckets: list[list[bytes]] = [[] for _ in range(1 << len(sites).bit_length())]
    for guid, own in sites.items():
        record = words(len(own)) + b"".join(own) + words(0)
        buckets[guid % len(buckets)].append(words(guid, 8, len(record), guid) + record)
    records, offsets = bytearray(), []
    for bucket in buckets:
        offsets.append(records_at + len(records) if bucket else 0)
        records += pack("<H", len(bucket)) + b"".join(bucket) if bucket else b""
    out.writelines([b"\xfflprofi\x81", words(MEMPROF_FLAG | 12, 0, 0, counters_at, memprof_at, 0, 0, 0), words(1, 0, 0),
                    words(3, radix_at, records_at, records_at + len(records)), schema, frames, radix, records,
                    words(len(buckets), len(sites), *offsets)])
    return total
