"""ncprof beside its baselines. `./dev bench` runs this; docs/performance.md has the method."""

from __future__ import annotations

import argparse
import shlex
from pathlib import Path

import jfr
import keys
import python_and_heap
import recordings
import runtimes
from measure import RUNS, Bench, Command, Input, duration, medians, peak_megabytes, row, table

LOAD_TITLES = ("Input", "Size", "ncprof", "Baseline", "Ratio", "Goal", "Peak", "Limit", "")
SIZES = {"folded": 400_000, "folded-shuffled": 400_000, "perf": 40_000, "pprof": 400_000,
         "cpuprofile": 100_000, "trace-event": 200_000}


def compare(bench: Bench, name: str, inputs: list[Input], baseline: tuple[str, Command],
            goal: float, memory: int, runs: int = RUNS) -> None:
    """A goal below 1 asks for ncprof to be that much faster than the baseline."""
    command = bench.top(*(["--diff"] if len(inputs) == 2 else []), *(each.path for each in inputs))
    bench.check_total(command, inputs[-1].samples)
    taken, base = medians(command, baseline[1], runs=runs)
    peak, size = peak_megabytes(command), sum(each.megabytes for each in inputs)

    def ratio(value: float) -> str:
        return f"{value:.1f}x" if goal > 1 else f"{1 / value:.1f}x faster"

    row(name, f"{size:,.0f} MB" if size >= 1 else f"{size * 1000:.0f} KB", duration(taken),
        f"{baseline[0]} {duration(base)}", ratio(taken / base), ratio(goal), f"{peak:.0f} MB", f"{memory} MB",
        bench.verdict(name, taken <= goal * base and peak <= memory))


def count_lines(*inputs: Input) -> tuple[str, Command]:
    return "`wc -l`", ["wc", "-l", *(each.path for each in inputs)]


def run_text(bench: Bench) -> None:
    table(*LOAD_TITLES)
    folded, shuffled, perf = (bench.input(form, SIZES[form]) for form in ("folded", "folded-shuffled", "perf"))
    drifted, tiny = bench.input("folded", SIZES["folded"], drift=7), bench.input("folded", 3)
    compare(bench, "folded", [folded], count_lines(folded), 4, 150)
    compare(bench, "folded, shuffled", [shuffled], count_lines(shuffled), 9, 150)
    compare(bench, "diff of two folded", [folded, drifted], count_lines(folded, drifted), 3.5, 250)
    compare(bench, "perf script", [perf], count_lines(perf), 6, 100)
    graph = bench.input("callgrind", 400_000)
    compare(bench, "callgrind", [graph], count_lines(graph), 30, 200)
    compare(bench, "a small file", [tiny], ("`cat`", ["cat", tiny.path]), 3, 10, runs=201)


def run_rivals(bench: Bench) -> None:
    table(*LOAD_TITLES)
    pprof = bench.packed(bench.input("pprof", SIZES["pprof"]), "gzip")
    go = ["sh", "-c", 'go tool pprof -top -symbolize=none "$0" 2>&1', pprof.path]
    compare(bench, "pprof, gzipped", [pprof], ("`go tool pprof -top`", go), 1 / 40, 250)
    parse = ["node", "-e", "JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'))"]
    for form, memory in (("cpuprofile", 120), ("trace-event", 200)):
        file = bench.input(form, SIZES[form])
        compare(bench, form, [file], ("Node's `JSON.parse`", [*parse, file.path]), 1 / 4, memory)


def run_gzip(bench: Bench) -> None:
    table("Input as .gz", "ncprof", "`gzip -dc`", "Plain file + 20%", "Peak", "")
    for form, size in SIZES.items():
        plain = bench.input(form, size)
        packed = bench.packed(plain, "gzip")
        command = bench.top(packed.path)
        bench.check_total(command, packed.samples)
        taken, unpacking, direct = medians(command, ["gzip", "-dc", packed.path], bench.top(plain.path))
        row(form, duration(taken), duration(unpacking), duration(direct * 1.2), f"{peak_megabytes(command):.0f} MB",
            bench.verdict(f"{form}.gz", taken <= max(unpacking, direct * 1.2)))


def run_growth(bench: Bench) -> None:
    table("Input", "Size", "Time", "Peak", "Time for 10x", "Memory for 10x", "")
    forms = ("folded-shuffled", "pprof", "cpuprofile", "trace-event", "speedscope", "callgrind")
    cases = [(form, "program", 200_000) for form in forms] + [
        ("perf-2000-threads", "program", 20_000), ("folded", "deep", 100_000), ("trace-event", "deep", 100_000),
        ("folded", "wide", 1_000_000), ("pprof", "wide", 1_000_000), ("folded", "long", 2_000)]
    for form, shape, size in cases:
        small, large = bench.input(form, size // 10, shape), bench.input(form, size, shape)
        bench.check_total(bench.top(large.path), large.samples)
        commands = [command for each in (small, large) for command in (bench.top(each.path), [*bench.ncprof, each.path])]
        times, peaks = medians(*commands), [peak_megabytes(command) for command in commands]
        # Ten times the stacks are also deeper ones, so growth is taken for ten times the bytes.
        tenfold = 10 * small.megabytes / large.megabytes
        slower, larger = (max(values[2] / values[0], values[3] / values[1]) * tenfold for values in (times, peaks))
        name = f"{form}, {shape} {size:,}"
        row(name, f"{large.megabytes:.0f} MB", duration(max(times[2:])), f"{max(peaks[2:]):.0f} MB",
            f"{slower:.1f}x", f"{larger:.1f}x", bench.verdict(name, max(slower, larger) <= 12))


def run_features(bench: Bench) -> None:
    table("Printing 2.3 M nodes", "Time", "Peak")
    folded = bench.input("folded", SIZES["folded"])
    cases = {f"`{flags}`": [*bench.ncprof, *shlex.split(flags), folded.path] for flags in (
        "--view top-down", "--view bottom-up", "--view flat", "--peek poll_1", "--focus Handler",
        "--hide std:: --recursion full", "--format json", "--format csv", "--format folded", "--format pprof",
        "--format svg", "--format traceprof --period 1ms")}
    cases["from a pipe"] = ["sh", "-c", 'cat "$0" | "$@"', folded.path, *bench.top()]
    cases["from zstd"] = bench.top(bench.packed(folded, "zstd").path)
    cases["instead, 1,000 files of 1,000 stacks"] = bench.top(*(bench.input("folded", 1000, drift=n % 10).path for n in range(1000)))
    for name, command in cases.items():
        row(name, duration(medians(command, runs=3)[0]), f"{peak_megabytes(command):.0f} MB")


PARTS = {"text": run_text, "keys": keys.run, "gzip": run_gzip, "growth": run_growth, "features": run_features,
         "runtimes": runtimes.run,
         "recordings": recordings.run, "rivals": run_rivals, "python-and-heap": python_and_heap.run, "jfr": jfr.run}
NEED_OTHER_TOOLS = ("recordings", "rivals", "python-and-heap", "jfr")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench")
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("parts", nargs="*", metavar="PART",
                        help=f"of {', '.join(PARTS)}; by default those that need no other profiler")
    parser.add_argument("--seed", type=int, default=1, help="other inputs of the same shapes")
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part named {unknown.pop()}")
    bench = Bench(options.build, options.seed)
    for part in options.parts or [part for part in PARTS if part not in NEED_OTHER_TOOLS]:
        PARTS[part](bench)
    print("\nMissed: " + "; ".join(bench.misses) if bench.misses else "\nEvery goal was met.")


if __name__ == "__main__":
    main()
