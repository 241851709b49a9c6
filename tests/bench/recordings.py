"""perf.data beside `perf report`. It needs perf, permission to record, Go, g++ and clang."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import keys
from measure import Bench, Command, duration, medians, peak_megabytes, row, table

WORKLOAD = Path(__file__).resolve().parent.parent / "data/perf-data/src/templates.cpp"
DWARF = ["-m", "2048", "--call-graph", "dwarf"]
MOST_MEGABYTES = 150
INCOMPLETE = 3


def record(bench: Bench, name: str, options: Command, command: Command) -> Path:
    """Records the command, unless an earlier run left the file."""
    path = bench.folder / f"{name}.data"
    if not path.exists():
        partial = path.with_suffix(".partial")
        with tempfile.TemporaryDirectory() as empty_cache:
            subprocess.run(["perf", "record", "-q", "-o", str(partial), "-e", "cpu-clock", *options, "--", *command],
                           env={**os.environ, "GOCACHE": empty_cache}, stdout=subprocess.DEVNULL, check=True)
        partial.rename(path)
    return path


def check_samples(bench: Bench, path: Path) -> None:
    """A fast wrong answer counts for nothing."""
    statistics = subprocess.run(["perf", "report", "-i", str(path), "--stats"], capture_output=True, text=True, check=True)
    expected = int(re.findall(r"\bSAMPLE events: +(\d+)", statistics.stdout)[0])
    done = subprocess.run(bench.top("--metric", "samples", "--format", "json", str(path)), capture_output=True, check=False)
    if done.returncode == INCOMPLETE:
        sys.exit(f"perf lost samples of {path}: remove it, and run this again on an idle machine")
    done.check_returncode()
    if (total := json.loads(done.stdout)["total"]) != expected:
        sys.exit(f"{path}: the total is {total}, expected {expected}")


def quietly(command: Command) -> Command:
    return ["sh", "-c", 'exec "$@" 2>/dev/null', "sh", *command]


def compare(bench: Bench, name: str, path: Path, report_options: Command, goal: int) -> None:
    check_samples(bench, path)
    command = quietly(bench.top(str(path)))
    report = quietly(["perf", "report", "-i", str(path), "--stdio", "-g", "none", *report_options])
    taken, base = medians(command, report)
    peak = peak_megabytes(command)
    row(name, f"{path.stat().st_size / 1e6:.0f} MB", duration(taken), duration(base), f"{base / taken:.1f}x faster",
        f"{goal}x faster", f"{peak:.0f} MB", f"{MOST_MEGABYTES} MB",
        bench.verdict(name, taken * goal <= base and peak <= MOST_MEGABYTES))


def time_disassembly(bench: Bench) -> None:
    """Each time of another function, in LLVM's library of over 100 MB."""
    path = record(bench, "clang", ["-F", "4000"], ["clang++", "-std=c++17", "-O2", "-c", str(WORKLOAD), "-o", os.devnull])
    table("In a library of over 100 MB", *keys.TITLES)
    top = subprocess.run(bench.top("--top", "100", "--format", "json", str(path)), capture_output=True, check=False)
    names = "|".join(rf"\Q{each['function']}\E" for each in json.loads(top.stdout)["rows"]
                     if "libLLVM" in (each["module"] or "") and each["function"].startswith("llvm::"))
    terminal = keys.Terminal([*bench.ncprof, "--view", "flat", "--show", f"^({names})$", str(path)])
    action = ("j", "A", "q")
    terminal.time(action)
    keys.report_work(bench, "instructions of a function, after the first", terminal, action)
    if b"Instruction" not in terminal.written:
        sys.exit(f"{path}: the screen showed no instructions")
    terminal.close()


def run(bench: Bench) -> None:
    table("Recording", "Size", "ncprof", "`perf report`", "Ratio", "Goal", "Peak", "Limit", "")
    program = str(bench.folder / "templates")
    go = record(bench, "go-build", ["-F", "4000", "-g"], ["go", "build", "-a", "std"])
    compare(bench, "Go build, frame pointers", go, [], 10)
    compiler = record(bench, "g++", ["-F", "2000", *DWARF], ["g++", "-std=c++17", "-O2", "-g", str(WORKLOAD), "-o", program])
    compare(bench, "g++, DWARF", compiler, ["--no-inline"], 12)
    templates = record(bench, "templates", ["-F", "4000", *DWARF], [program, "160"])
    compare(bench, "C++ with debug information, DWARF", templates, ["--no-inline"], 5)
    time_disassembly(bench)
