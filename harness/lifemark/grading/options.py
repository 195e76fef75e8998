"""How the marking is to be done, and the examiner that follows from it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from lifemark.errors import LifemarkError
from lifemark.grading.examiner import Examiner
from lifemark.model.submission import Submission
from lifemark.running.building import Builder
from lifemark.running.launcher import Launcher
from lifemark.running.toolchain import students_python
from lifemark.tasks.loading import infer_task, load_task


@dataclass(frozen=True, kw_only=True)
class Options:
    task: str | None = None
    time_limit: float | None = None
    python: str | None = None
    parts: tuple[str, ...] = ()
    quick: bool = False
    powerpc: bool = False


@contextmanager
def examiner_for(options: Options, submissions: Sequence[Submission]) -> Iterator[Examiner]:
    """No process outlives the block."""
    task = load_task(options.task or infer_task(submissions), options.powerpc)
    if options.time_limit is not None:
        if not (math.isfinite(options.time_limit) and 0 < options.time_limit <= 1e6):
            raise LifemarkError(f"--time-limit {options.time_limit:g} will not do. Give seconds, such as 5.")
        task.spec = replace(task.spec, limits=replace(task.spec.limits, seconds=options.time_limit))
    python = students_python(options.python)
    with Launcher() as launcher:
        yield Examiner(task, Builder(launcher, python), options.quick)
