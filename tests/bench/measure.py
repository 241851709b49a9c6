"""Making inputs, timing commands side by side, and printing the rows of a table."""

from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

RUNS = 5
Command = list[str]


@dataclass(frozen=True)
class Input:
    path: str
    samples: int

    @property
    def megabytes(self) -> float:
        return os.path.getsize(self.path) / 1e6


class Bench:
    def __init__(self, build: Path, seed: int) -> None:
        self.ncprof = [str(build / "ncprof"), "--no-config"]
        self.generator = str(build / "tests/bench/generate")
        self.folder = build / "bench-inputs"
        self.seed = seed
        self.misses: list[str] = []
        self.folder.mkdir(exist_ok=True)

    def input(self, form: str, size: int, shape: str = "program", drift: int = 0) -> Input:
        """Generates a file, unless an earlier run left it."""
        words = [form, shape, str(size), str(self.seed), str(drift)]
        path = self.folder / "-".join(words)
        count = path.with_suffix(".samples")
        if not count.exists():
            with path.open("wb") as out:
                done = subprocess.run([self.generator, *words], stdout=out, stderr=subprocess.PIPE, check=True)
                os.fsync(out.fileno())
            count.write_bytes(done.stderr)
        return Input(str(path), int(count.read_text()))

    def packed(self, plain: Input, tool: str) -> Input:
        path = Path(f"{plain.path}.{tool}")
        if not path.exists():
            path.write_bytes(subprocess.run([tool, "-c", plain.path], stdout=subprocess.PIPE, check=True).stdout)
        return Input(str(path), plain.samples)

    def top(self, *arguments: str) -> Command:
        return [*self.ncprof, "--print", "--view", "flat", "--top", "20", *arguments]

    def check_total(self, command: Command, samples: int) -> None:
        """A fast wrong answer counts for nothing. A generated sample is a millisecond."""
        done = subprocess.run([*command, "--format", "json"], stdout=subprocess.PIPE, check=True)
        report = json.loads(done.stdout)
        lacks_last = report["format"] == "cpuprofile"  # a V8 sample lasts until the next one
        expected = (samples - lacks_last) * 1_000_000 if report["unit"] == "ns" else samples
        if report["total"] != expected:
            sys.exit(f"{' '.join(command)}: the total is {report['total']}, expected {expected}")

    def verdict(self, name: str, met: bool) -> str:
        if not met:
            self.misses.append(name)
        return "met" if met else "missed"


def seconds(command: Command) -> float:
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    program, environment = shutil.which(command[0]) or command[0], dict(os.environ)
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(program, command, environment, file_actions=quiet), 0)
    elapsed = time.perf_counter() - start
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return elapsed


def medians(*commands: Command, runs: int = RUNS) -> list[float]:
    """The commands take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[seconds(command) for command in commands] for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:])]


def peak_megabytes(command: Command) -> float:
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def duration(value: float) -> str:
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.{0 if value >= 0.01 else 2}f} ms"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))
