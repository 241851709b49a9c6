"""The formats of five runtimes, on generated files of two sizes."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import BinaryIO

import write_ark
import write_hermes
import write_hhvm
import write_memprof
import write_traceprof
from measure import Bench, duration, medians, peak_megabytes, row, table

# It writes a file of so many stacks or functions, and returns the total of its default metric.
Writer = Callable[[BinaryIO, Random, int], int]

# With no program to take names from, MemProf warns on every run.
WITHOUT_WARNINGS = ["sh", "-c", 'exec "$@" 2>/dev/null', "sh"]

FORMS: dict[str, tuple[Writer, int]] = {
    "MemProf, raw": (write_memprof.raw, 300_000),
    "MemProf, indexed": (write_memprof.indexed, 300_000),
    "Ark, binary": (write_ark.binary, 300_000),
    "Ark, profdump list": (write_ark.dump_list, 300_000),
    "Ark, profdump report": (write_ark.dump_report, 300_000),
    "HHVM, serialized": (write_hhvm.serialized, 80_000),
    "HHVM, trace": (write_hhvm.trace, 50_000),
    "Hermes, sampling": (write_hermes.sampling, 80_000),
    "Hermes, functions": (write_hermes.functions, 30_000),
    "traceprof": (write_traceprof.report, 200_000),
}


def checked_input(bench: Bench, write: Writer, size: int) -> Path:
    """Generates a file, unless an earlier run left it, and checks ncprof's total for it."""
    path = bench.folder / f"{write.__module__.removeprefix('write_')}-{write.__name__}-{size}-{bench.seed}"
    expected = path.with_suffix(".total")
    if not expected.exists():
        with path.open("wb") as out:
            written = write(out, Random(bench.seed), size)
        expected.write_text(str(written))
    done = subprocess.run([*bench.top(str(path)), "--format", "json"], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    if (total := json.loads(done.stdout)["total"]) != int(expected.read_text()):
        sys.exit(f"{path}: the total is {total}, expected {expected.read_text()}")
    return path


def run(bench: Bench) -> None:
    table("Input", "Size", "ncprof", "`wc -l`", "Ratio", "MB/s", "Peak", "Time for 10x", "Memory for 10x", "")
    for name, (write, size) in FORMS.items():
        small, large = checked_input(bench, write, size // 10), checked_input(bench, write, size)
        commands = [[*WITHOUT_WARNINGS, *bench.top(str(path))] for path in (small, large)]
        small_time, taken, base = medians(*commands, ["wc", "-l", str(large)])
        small_peak, peak = map(peak_megabytes, commands)
        megabytes = large.stat().st_size / 1e6
        # Ten times the stacks are also deeper ones, so growth is taken for ten times the bytes.
        tenfold = 10 * small.stat().st_size / large.stat().st_size
        slower, larger = taken / small_time * tenfold, peak / small_peak * tenfold
        row(name, f"{megabytes:.0f} MB", duration(taken), duration(base), f"{taken / base:.0f}x", f"{megabytes / taken:.0f}",
            f"{peak:.0f} MB", f"{slower:.1f}x", f"{larger:.1f}x", bench.verdict(name, max(slower, larger) <= 12))
