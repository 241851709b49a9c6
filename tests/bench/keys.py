"""The time from a key to the finished frame, of the real program on a pseudo-terminal."""

from __future__ import annotations

import fcntl
import os
import pty
import random
import select
import statistics
import struct
import sys
import termios
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import RUNS, Bench, Command, duration, row, seconds, table

# Keys to prepare with, keys to time, and keys that put things back.
Action = tuple[str, str, str]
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
    "granularity": (":granularity package", "\r", "u"),
    "sort": ("", "I", "I"),
    "bottom-up": ("gjm", "2", "1U"),
    "flat": ("gjm", "3", "1U"),
    "flame": ("gjm", "4", "1U"),
    "callers": ("gjmgj", "c", "qU"),
}
TIMED_WORK = {
    "half of the run": ("", "=", "u"),
    "a sixteenth": ("===", "=", "U"),
    "move the range": ("===", ".", "U"),
    "the whole run again": ("=", "-", "U"),
    "pin, and move the range": ("===b", ".", "U"),
    "label filter": (":label thread=worker-[0-3]", "\r", "u"),
    "grouping": (":group-by cpu", "\r", "u"),
}
TITLES = ("Time", "Baseline", "Ratio", "Goal", "")
PATIENCE, STACKS = 10, 400_000
TIMED_SAMPLES, THREADS, CPUS, FANOUT = 10_000_000, 8, 4, 300


class Terminal:
    def __init__(self, command: Command) -> None:
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
            os.execve(command[0], command, {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"})
        os.set_inheritable(self.fd, False)
        start = time.perf_counter()
        self.written = b""
        while b"Function" not in self.written:
            self.written += os.read(self.fd, 1 << 16)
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
                self.written += os.read(self.fd, 1 << 16)
                last = time.perf_counter()
            elif not self.is_busy() and not select.select([self.fd], [], [], 0.01)[0]:
                return last

    def press(self, keys: str) -> None:
        os.write(self.fd, keys.encode())
        self.settle()

    def time(self, action: Action) -> float:
        before, keys, after = action
        self.press(before)
        self.written = b""
        start = time.perf_counter()
        os.write(self.fd, keys.encode())
        if not select.select([self.fd], [], [], PATIENCE)[0]:
            sys.exit(f"the keys {action} drew nothing")
        taken = self.settle() - start
        self.press(after)
        return taken

    def close(self) -> None:
        os.close(self.fd)
        os.waitpid(self.pid, 0)


def first_frame(command: Command) -> float:
    terminal = Terminal(command)
    terminal.close()
    return terminal.first_frame


def timed_input(bench: Bench) -> str:
    """Threads that take turns, in 90,000 stacks of two frames, as perf script writes them."""
    path = bench.folder / f"timed-{bench.seed}"
    if path.exists():
        return str(path)
    choose = random.Random(bench.seed).choices
    stacks = [f"\t1 g{leaf} (/a)\n\t2 f{caller} (/a)\n\n" for caller in range(FANOUT) for leaf in range(FANOUT)]
    with path.with_suffix(".part").open("w") as out:
        for second in range(TIMED_SAMPLES // 10_000):
            out.writelines(
                f"worker-{i % THREADS} {7 + i % THREADS} [00{(second + i) % CPUS}] {second}.{i:04}00: "
                f"{100_000 * THREADS} cpu-clock:\n{stack}" for i, stack in enumerate(choose(stacks, k=10_000)))
    return str(path.with_suffix(".part").rename(path))


def in_turns(measure: Callable[[], float], baseline: Callable[[], float], runs: int = RUNS) -> tuple[float, float]:
    times, bases = zip(*((measure(), baseline()) for _ in range(runs)))
    return statistics.median(times), statistics.median(bases)


def report(bench: Bench, name: str, times: tuple[float, float], baseline: str, goal: float) -> None:
    taken, base = times
    verdict = bench.verdict(name, taken <= goal * base)
    row(name, duration(taken), f"{baseline} {duration(base)}", f"{taken / base:.2f}x", f"{goal:g}x", verdict)


def report_work(bench: Bench, name: str, terminal: Terminal, action: Action) -> None:
    counting = ["wc", "-l", bench.input("folded", STACKS).path]
    report(bench, name, in_turns(lambda: terminal.time(action), lambda: seconds(counting)), "`wc -l`", 1.5)


def run(bench: Bench) -> None:
    large, small = bench.input("folded", STACKS).path, bench.input("folded", 20).path
    table("On 2.3 M nodes", *TITLES)
    report(bench, "first frame", in_turns(lambda: first_frame([*bench.ncprof, large]), lambda: seconds(bench.top(large))),
           "`--print`", 1.1)
    big, little = Terminal([*bench.ncprof, large]), Terminal([*bench.ncprof, small])
    for name, action in WORK.items():
        report_work(bench, name, big, action)
    for state, keys in {"top-down": "1", "all open": "E", "bottom-up, all open": "2E"}.items():
        big.press(keys)
        little.press(keys)
        pairs = {name: in_turns(partial(big.time, action), partial(little.time, action), 9) for name, action in MOVES.items()}
        worst = max(pairs, key=lambda name: pairs[name][0] / pairs[name][1])
        report(bench, f"{state}: the worst of {len(MOVES)} moves ({worst})", pairs[worst], "100 nodes", 2)
    big.close()
    little.close()
    timed = Terminal([*bench.ncprof, timed_input(bench)])
    for state, keys in {"top-down": "1", "timeline": "5"}.items():
        timed.press(keys)
        for name, action in TIMED_WORK.items():
            report_work(bench, f"10 M samples, {state}: {name}", timed, action)
    timed.close()
