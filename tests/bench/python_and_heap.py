"""cProfile's and heaptrack's files beside their own tools. Both inputs are real recordings."""

from __future__ import annotations

import cProfile
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

from measure import Bench, Command, duration, medians, peak_megabytes, row, table

FUNCTIONS = 100_000
FUNCTIONS_IN_MODULE = 20
CALLEES = 3
PRINT_TOP = "import pstats, sys; pstats.Stats(sys.argv[1]).sort_stats('tottime').print_stats(20)"
PARSE_LIBRARY = ("import ast, glob; "
                 "[ast.dump(ast.parse(open(f, 'rb').read())) for f in glob.glob('/usr/lib/python3*/*.py') * 3]")


def record_calls(path: Path, seed: int) -> None:
    """A loop calls every function, and each calls three others: four callers for each on average."""
    choose = random.Random(seed)
    program: dict[str, object] = {}
    for first in range(0, FUNCTIONS, FUNCTIONS_IN_MODULE):
        source = "".join(
            f"def function_{number}(deeper):\n if deeper: "
            + "; ".join(f"function_{choose.randrange(FUNCTIONS)}(False)" for _ in range(CALLEES)) + "\n"
            for number in range(first, first + FUNCTIONS_IN_MODULE))
        exec(compile(source, f"/srv/app/module_{first}.py", "exec"), program)
    cProfile.runctx("for function in functions: function(True)", {},
                    {"functions": [program[f"function_{number}"] for number in range(FUNCTIONS)]}, str(path))


def record_heap(path: Path) -> None:
    subprocess.run(["heaptrack", "-o", str(path.with_suffix("")), "/usr/bin/python3", "-c", PARSE_LIBRARY],
                   env={**os.environ, "PYTHONMALLOC": "malloc"}, capture_output=True, check=True)


def number_printed(command: Command, pattern: bytes) -> int:
    return int(re.findall(pattern, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)[0])


def compare(bench: Bench, name: str, path: Path, count: tuple[str, int], baseline: tuple[str, Command],
            speedup: int, memory: int) -> None:
    """`count` is a metric and the total that the format's own tool gives for it."""
    command = bench.top(str(path))
    report = subprocess.run([*command, "--metric", count[0], "--format", "json"], stdout=subprocess.PIPE, check=True)
    if (total := json.loads(report.stdout)["total"]) != count[1]:
        sys.exit(f"{path}: the total of {count[0]} is {total}, expected {count[1]}")
    taken, base = medians(command, baseline[1])
    peak = peak_megabytes(command)
    row(name, f"{path.stat().st_size / 1e6:.0f} MB", duration(taken), f"{baseline[0]} {duration(base)}",
        f"{base / taken:.1f}x faster", f"{speedup:.1f}x faster", f"{peak:.0f} MB", f"{memory} MB",
        bench.verdict(name, taken * speedup <= base and peak <= memory))


def run_pstats(bench: Bench) -> None:
    path = bench.folder / f"calls-{bench.seed}.prof"
    if not path.exists():
        record_calls(path, bench.seed)
    baseline = [sys.executable, "-c", PRINT_TOP, str(path)]
    compare(bench, "pstats", path, ("calls", number_printed(baseline, rb"(\d+) function calls")),
            ("`pstats`", baseline), 6, 130)


def run_heaptrack(bench: Bench) -> None:
    path = bench.folder / "heaptrack.zst"
    if not path.exists():
        record_heap(path)
    baseline = ["heaptrack_print", str(path)]
    allocations = number_printed(baseline, rb"\ncalls to allocation functions: (\d+)")
    compare(bench, "heaptrack", path, ("alloc-count", allocations), ("`heaptrack_print`", baseline), 4, 400)


def run(bench: Bench) -> None:
    table("Input", "Size", "ncprof", "Baseline", "Ratio", "Goal", "Peak", "Limit", "")
    run_pstats(bench)
    if shutil.which("heaptrack"):
        run_heaptrack(bench)
    else:
        print("heaptrack is not installed, so its row is left out.")
