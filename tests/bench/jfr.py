"""A large Flight Recorder file beside `jfr summary`. It needs JDK 17 and its src.zip."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from measure import Bench, Input, duration, medians, peak_megabytes, row, table

GOAL, MEMORY = 1.5, 250
MODULE = "java.desktop"
SETTINGS = ("settings=none,+jdk.ExecutionSample#enabled=true,+jdk.ExecutionSample#period=1ms,"
            "+jdk.ObjectAllocationInNewTLAB#enabled=true,+jdk.ObjectAllocationInNewTLAB#stackTrace=true")


def find_sources() -> Path:
    sources = Path(shutil.which("javac") or "javac").resolve().parent.parent / "lib/src.zip"
    if not sources.exists():
        sys.exit("this needs a JDK and its lib/src.zip: on Debian, openjdk-17-jdk-headless and openjdk-17-source")
    return sources


def record(path: Path) -> None:
    """javac compiles one module of the JDK. Tiny allocation buffers give half a million events."""
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(find_sources()) as archive:
        names = [name for name in archive.namelist()
                 if name.startswith(f"{MODULE}/") and name.endswith(".java") and "module-info" not in name]
        archive.extractall(folder, names)
        Path(folder, "files").write_text("\n".join(names))
        options = [f"-XX:StartFlightRecording=filename=javac.jfr,maxsize=0,{SETTINGS}",
                   "-XX:FlightRecorderOptions=stackdepth=1024", "-XX:TLABSize=8k", "-XX:-ResizeTLAB"]
        subprocess.run(["javac", *(f"-J{option}" for option in options), "--patch-module", f"{MODULE}={MODULE}",
                        "-d", "classes", "@files"], cwd=folder, capture_output=True, check=True)
        shutil.move(Path(folder, "javac.jfr"), path)


def run(bench: Bench) -> None:
    path = bench.folder / "javac.jfr"
    if not path.exists():
        record(path)
    summary = ["jfr", "summary", str(path)]
    counts = subprocess.run(summary, stdout=subprocess.PIPE, text=True, check=True).stdout
    recording = Input(str(path), int(re.findall(r"jdk\.ExecutionSample +(\d+)", counts)[0]))
    command = bench.top(recording.path)
    bench.check_total(command, recording.samples)
    (taken, base), peak = medians(command, summary), peak_megabytes(command)
    table("Input", "Size", "ncprof", "Baseline", "Ratio", "Goal", "Peak", "Limit", "")
    row("JFR", f"{recording.megabytes:.0f} MB", duration(taken), f"`jfr summary` {duration(base)}",
        f"{taken / base:.1f}x", f"{GOAL}x", f"{peak:.0f} MB", f"{MEMORY} MB",
        bench.verdict("JFR", taken <= GOAL * base and peak <= MEMORY))
