"""The time from a key to the finished frame, of the real program on a pseudo-terminal."""

from __future__ import annotations

import fcntl
import os
import pty
import select
import statistics
import struct
import sys
import termios
import time
from pathlib import Path

from measure import RUNS, Bench, Command, duration, medians, row, table

# Each action is keys to prepare with, keys to time, and keys that put things back.
MOVES = {
    "move": ("g", "j", ""),
    "page": ("g", "\x04", ""),
    "last row": ("g", "G", ""),
    "close": ("gl", "h", "l"),
    "open": ("gh", "l", ""),
    "hot path": ("g", "H", ""),
}
WORK = {
    "search": ("g", "/replicate_1\r", ""),
    "filter": ("", "\\Handler.*poll\r", "U"),
    "hide a function": ("gj", "m", "U"),
    "undo": ("gjmgjm", "u", "U"),
    "dedup": ("", "d", "d"),
    "recursion": ("", "r", "u"),
    "threshold": ("T\x155", "\r", "u"),
    "sort": ("", "I", "I"),
    "bottom-up": ("gjm", "2", "1U"),
    "flat": ("gjm", "3", "1U"),
    "flame": ("gjm", "4", "1U"),
    "callers": ("gjmgj", "c", "qU"),
}


class Terminal:
    def __init__(self, command: Command) -> None:
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
            os.execve(command[0], command, {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"})
        os.set_inheritable(self.fd, False)
        start = time.perf_counter()
        seen = b""
        while b"Function" not in seen:
            seen += os.read(self.fd, 1 << 16)
        self.first_frame = time.perf_counter() - start
        self.settle()

    def is_busy(self) -> bool:
        try:
            states = [stat.read_text().rsplit(") ", 1)[1][0] for stat in Path(f"/proc/{self.pid}/task").glob("*/stat")]
        except (FileNotFoundError, ProcessLookupError):
            return True
        return states != ["S"] * len(states)

    def settle(self) -> float:
        """Waits until the program rests, and returns when it last wrote."""
        last = 0.0
        while True:
            if select.select([self.fd], [], [], 0.03)[0]:
                os.read(self.fd, 1 << 16)
                last = time.perf_counter()
            elif not self.is_busy() and not select.select([self.fd], [], [], 0.01)[0]:
                return last

    def press(self, keys: str) -> float:
        start = time.perf_counter()
        os.write(self.fd, keys.encode())
        return self.settle() - start

    def time(self, action: tuple[str, str, str], runs: int) -> float:
        before, keys, after = action
        times = []
        for _ in range(runs):
            self.press(before)
            times.append(self.press(keys))
            self.press(after)
        if min(times) < 0:
            sys.exit(f"the keys {action} drew nothing")
        return statistics.median(times)

    def close(self) -> None:
        os.close(self.fd)
        os.waitpid(self.pid, 0)


def first_frame(command: Command) -> float:
    terminal = Terminal(command)
    terminal.close()
    return terminal.first_frame


def run(bench: Bench) -> None:
    large, small = bench.input("folded", 400_000).path, bench.input("folded", 20).path
    printing, counting = medians(bench.top(large), ["wc", "-l", large])
    opening = statistics.median(first_frame([*bench.ncprof, large]) for _ in range(RUNS))
    table("On 2.3 M nodes", "Time", "Baseline", "Ratio", "Goal", "")

    def report(name: str, taken: float, baseline: str, base: float, goal: float) -> None:
        verdict = bench.verdict(name, taken <= goal * base)
        row(name, duration(taken), f"{baseline} {duration(base)}", f"{taken / base:.2f}x", f"{goal:g}x", verdict)

    report("first frame", opening, "`--print`", printing, 1.1)
    big, little = Terminal([*bench.ncprof, large]), Terminal([*bench.ncprof, small])
    for name, action in WORK.items():
        report(name, big.time(action, RUNS), "`wc -l`", counting, 3)
    for state, keys in {"top-down": "1", "all open": "E", "bottom-up, all open": "2E"}.items():
        big.press(keys)
        little.press(keys)
        pairs = {name: (big.time(action, 9), little.time(action, 9)) for name, action in MOVES.items()}
        worst = max(pairs, key=lambda name: pairs[name][0] / pairs[name][1])
        report(f"{state}: the worst of {len(MOVES)} moves ({worst})", pairs[worst][0], "100 nodes", pairs[worst][1], 2)
    big.close()
    little.close()
