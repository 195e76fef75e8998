"""Marking 300 different Python programs, reports included, beside the floor. Medians of 3 rounds."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.made_up import check_marks, write_class
from benchmarks.measuring import floor, grade, heading, row

SIZE, ROUNDS = 300, 3


def measure(folder: Path, faulty: bool, *options: str) -> tuple[str, float, float, float]:
    """The sandbox, and seconds for the floor, the first marking and the second."""
    expected, rounds = write_class(folder, SIZE, faulty), []
    for number in range(ROUNDS):
        output, seconds = folder.with_suffix(f".{number}"), [floor(folder)]
        for _ in ("first", "again"):
            seconds.append(grade(folder, output, *options).seconds)
            sandbox = check_marks(output, expected)
        rounds.append(seconds)
    least, first, again = map(statistics.median, zip(*rounds, strict=True))
    return sandbox, least, first, again


def main() -> None:
    heading("work", "sandbox", "floor, s", "lifemark, s", "times the floor", "again, s", "share of the first")
    with tempfile.TemporaryDirectory() as scratch:
        for work, (sandbox, least, first, again) in {
            "--quick": measure(Path(scratch, "right"), False, "--quick"),
            "everything, a third faulty": measure(Path(scratch, "mixed"), True),
        }.items():
            row(work, sandbox, *(f"{n:.2f}" for n in (least, first, first / least, again, again / first)))
