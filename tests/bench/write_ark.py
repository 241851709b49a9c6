"""ArkCompiler PGO profiles, and profdump's two texts of them. Each writer returns the sum of the counts."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from random import Random
from struct import pack
from typing import BinaryIO, NamedTuple

from program import FUNCTIONS_IN_FILE, file_of, name_of, weight

ABC_FILES = 8
SECTIONS = 7
HEADER_BYTES = 36 + 12 * SECTIONS
RULE = "=" * 80


class Method(NamedTuple):
    id: int
    calls: int
    name: str
    checksum: int
    types: int


def records(random: Random, size: int) -> Iterator[tuple[str, list[Method]]]:
    for first in range(0, size, FUNCTIONS_IN_FILE):
        yield f"&entry/{file_of(first)}&", [
            Method(1000 + 57 * function, weight(random), f"#*#{name_of(function)}", random.getrandbits(32), random.getrandbits(4))
            for function in range(first, first + FUNCTIONS_IN_FILE)]


def block(items: list[bytes]) -> bytes:
    body = b"".join(items)
    return pack("<III", 12, len(body), len(items)) + body


def method_bytes(method: Method) -> bytes:
    name = method.name.encode().ljust((len(method.name) + 17) // 4 * 4 - 13, b"\0")
    return (pack("<IIIB", 13 + len(name), method.id, method.calls, 0) + name + pack("<II", method.checksum, method.types)
            + b"".join([pack("<IIIQ", 20, 0, 7 * site, 1) for site in range(method.types)]))


def binary(out: BinaryIO, random: Random, size: int) -> int:
    """Version 16."""
    names, types, bodies, total = [], [], [], 0
    for key, (name, methods) in enumerate(records(random, size), 64):
        names.append(pack("<I", key) + name.encode() + b"\0")
        types.append(pack("<III", key, key, key % ABC_FILES))
        bodies.append(pack("<I", key) + block([method_bytes(method) for method in methods]))
        total += sum(method.calls for method in methods)
    abcs = [pack("<I", abc) + b"/data/bundle/module%d/ets/modules.abc\0" % abc for abc in range(ABC_FILES)]
    checksums = b"".join(pack("<II", abc, random.getrandbits(32)) for abc in range(ABC_FILES))
    sections = [(checksums, ABC_FILES), (b"".join(bodies), len(bodies)), (block([]), 1),
                (block(names), 1), (block([]), 1), (block(types), 1), (block(abcs), 1)]
    table, end = b"", HEADER_BYTES
    for section, number in sections:
        table += pack("<III", end, len(section), number)
        end += len(section)
    version = bytes([0, 0, 0, 16])
    rest = pack("<5I", end, HEADER_BYTES, 0x12345678, 0, SECTIONS) + table + b"".join(section for section, _ in sections)
    out.writelines([b"PANDA\0\0\0", version, pack("<I", zlib.adler32(rest, zlib.adler32(version, 0))), rest])
    return total


def dump_list(out: BinaryIO, random: Random, size: int) -> int:
    out.write(b"Profiler Version: 0.0.0.15\n")
    types = ["[\n" + " |\n".join(f"    {7 * site}:1" for site in range(count)) + "\n  ]" if count else "" for count in range(16)]
    total = 0
    for name, methods in records(random, size):
        lines = ",\n".join(f"  {method.id}/{method.calls}/HOTNESS_MODE/{method.name}/{method.checksum:#010x}/{types[method.types]}"
                           for method in methods)
        out.write(f"\n{name}: [\n{lines}\n]\n".encode())
        total += sum(method.calls for method in methods)
    out.write(b"\nRecordPool:\n")
    return total


def dump_report(out: BinaryIO, random: Random, size: int) -> int:
    types = ["    [Types]\n" + "".join(f"      Offset: {7 * site:<9} Type: int\n" for site in range(count)) for count in range(16)]
    text, total = [], 0
    for name, methods in records(random, size):
        calls = sum(method.calls for method in methods)
        text.append(f"{RULE}\n  Record: {name} | Methods: {len(methods)} | Total Calls: {calls}\n{RULE}\n\n")
        text += [f"  [Method]  Name: {method.name} | Method ID: {method.id} | Count: {method.calls} | Mode: HOTNESS_MODE"
                 f" | Checksum: {method.checksum:#010x}\n{types[method.types]}\n" for method in methods]
        total += calls
    head = f"{RULE}\n  PGO Profile File Info\n{RULE}\n  Profiler Version    : 0.0.0.16\n  Total Call Count    : {total}\n"
    out.write("".join([head, *text]).encode())
    return total
