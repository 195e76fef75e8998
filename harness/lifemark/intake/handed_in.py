"""From the path that a user gives to the submissions in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lifemark.intake.folder import find_class, find_one
from lifemark.model.submission import Submission


@dataclass(frozen=True)
class HandedIn:
    submissions: list[Submission]
    notes: tuple[str, ...] = ()  # how the class was read, and any file that is nobody's work
    problems: tuple[str, ...] = ()  # what the teacher must mend: the exit status is 2


@contextmanager
def open_class(path: Path, roster: Path | None, aside: Sequence[Path]) -> Iterator[HandedIn]:
    """The teacher's own files, `aside`, may lie among the submissions. Work can be read inside the block."""
    yield HandedIn(find_class(path, aside[0] if aside else None))


@contextmanager
def open_one(path: Path) -> Iterator[Submission]:
    yield find_one(path)
