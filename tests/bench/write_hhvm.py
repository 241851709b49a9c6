"""HHVM's profile data, serialized and as a print_profiles trace. Each writer returns the sum of the executions."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from struct import pack
from typing import BinaryIO

from program import FUNCTIONS_IN_FILE, file_of, line_of, name_of, weight

BLOCK_BYTES = 20
COUNTER_START = 1 << 40
STRING, UNIT, CLASS, FUNCTION = (0x7F00_0000_0000 + (kind << 32) for kind in range(4))
TYPES = [pack("<QHB", bits, 0x1000, 0) for bits in (1 << 3, 7 << 5, 7 << 8, 1 << 20)]
BODY, DECREMENT_PROFILE = 3, 7


def translations(random: Random, functions: int) -> Iterator[tuple[int, int, int]]:
    """The function, the first bytecode offset and the executions of each."""
    for function in range(functions):
        for block in range(1 + random.getrandbits(3)):
            yield function, block * BLOCK_BYTES, weight(random)


def new_string(token: int, text: str) -> bytes:
    return pack("<QI", token + 1, len(text)) + text.encode()


def new_method(function: int) -> bytes:
    """The first method of a file also defines its class and its unit."""
    file, slot = divmod(function, FUNCTIONS_IN_FILE)
    head = pack("<QIiQ", FUNCTION + 256 * function + 1, function, ~slot, CLASS + 256 * file + (slot == 0))
    if slot:
        return head
    return head + pack("<IQ", 0, UNIT + 256 * file + 1) + new_string(STRING + 256 * (file + 1), f"{file_of(function)}.php") + bytes(4)


def region(random: Random, number: int, position: int) -> bytes:
    guards = [pack("<II", 0, local) + TYPES[random.getrandbits(2)] + b"\2" for local in range(random.getrandbits(2))]
    return (pack("<IiQiiiII", 1, number, position, 6, 0, number, 0, len(guards)) + b"".join(guards) + bytes(20)
            + pack("<IiIiii", 1, max(number - 1, 0), 1, number, -1, -1) + bytes(15))


def serialized(out: BinaryIO, random: Random, size: int) -> int:
    out.writelines([bytes(4), *map(new_method, range(size)), pack("<QQ", 0, COUNTER_START)])
    targets, total = [], 0
    for number, (function, offset, executions) in enumerate(translations(random, size)):
        position = offset << 32 | function
        out.write(pack("<iiQi", number, BODY, position, offset + BLOCK_BYTES - 1) + region(random, number, position)
                  + pack("<Q", COUNTER_START - executions))
        targets.append(pack("<IIiiQ4H", DECREMENT_PROFILE, 0, number, offset + 5, STRING, executions, executions, 0, executions))
        total += executions
    random.shuffle(targets)
    out.write(pack("<i", -1))
    for index, target in enumerate(targets):
        out.write(pack("<I", 8) + (pack("<Q", STRING) if index else new_string(STRING, "DecRefProfile")) + target)
    out.write(bytes(4))
    return total


def trace(out: BinaryIO, random: Random, size: int) -> int:
    targets, total = [], 0
    for function, offset, executions in translations(random, size):
        line = line_of(function) + offset // BLOCK_BYTES
        place = f'"function_name":"Shop\\\\Handler::{name_of(function)}","file_path":"{file_of(function)}.hack"'
        guards = random.choice(("", "L0: Str", "L0: Int L1: Vec", "L0: Obj<=Shop\\\\Handler"))
        out.write(f'json:{{"translation_weight":{executions},"start_line_number":{line},"end_line_number":{line + 1},{place},'
                  f'"region":{{"blocks":[{{"type_preconditions_raw":"{guards}"}}]}},"profile":{{"profileType":"ProfTransRec"}},'
                  f'"start_bytecode_offset":"{offset}","end_bytecode_offset":"{offset + BLOCK_BYTES - 1}"}}\n'.encode())
        targets.append(f'json:{{"line_number":{line},"start_bytecode_offset":{offset + 5},{place},"profile_raw_name":"DecRefProfile",'
                       f'"profile":{{"total":{executions},"released":{executions // 3},"profileType":"DecRefProfile"}}}}\n')
        total += executions
    random.shuffle(targets)
    out.write("".join(targets).encode())
    return total
