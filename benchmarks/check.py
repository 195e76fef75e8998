"""How long a student waits for `lifemark check`, beside a bare interpreter start. Medians of 11."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measuring import LIFEMARK, heading, row

SUBMISSIONS = Path(__file__).parent.parent / "submissions"
REPEATS = 11
# The submission, the options, and the marks and diagnoses that must come out.
CHECKS = [
    ("bio/ada-example.py", ["--quick", "--parts", "2a"], 25, []),
    ("bio/cy-corner.py", ["--parts", "2a"], 17, ["negative-index"]),
    ("bio/ed-eager.py", ["--parts", "2a"], 6, ["updates-in-place"]),
    ("challenge/vic-verge.py", [], 72, ["no-border"]),
]


def timed(command: list[str]) -> tuple[float, bytes]:
    started = time.perf_counter()
    printed = subprocess.run(command, capture_output=True).stdout
    return time.perf_counter() - started, printed


def main() -> None:
    heading("check", "seconds", "times `python -c pass`")
    for name, options, marks, diagnoses in CHECKS:
        command = [*LIFEMARK, "check", str(SUBMISSIONS / name), *options]
        record = json.loads(timed([*command, "--json"])[1])
        if (record["marks"], [found["id"] for found in record["diagnoses"]]) != (marks, diagnoses):
            sys.exit(f"{name} was marked wrongly: {record['marks']}, {record['diagnoses']}")
        pairs = [(timed(command)[0], timed([sys.executable, "-c", "pass"])[0]) for _ in range(REPEATS)]
        seconds, bare = (statistics.median(column) for column in zip(*pairs, strict=True))
        row(name + " --quick" * ("--quick" in options), f"{seconds:.2f}", f"{seconds / bare:.1f}")
