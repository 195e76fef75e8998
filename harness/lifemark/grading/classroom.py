"""The two jobs: mark a class into a folder of reports, or check one submission."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from lifemark.grading.examiner import Examiner
from lifemark.grading.options import Options, examiner_for
from lifemark.grading.parts import counted_parts
from lifemark.grading.written import WrittenMarker, has_answers
from lifemark.intake.folder import find_class, find_one
from lifemark.model.result import Result
from lifemark.model.submission import Submission
from lifemark.reports.publish import Published, publish
from lifemark.reports.store import Manifest, Store, counting

CHECK_RUNS, GRADE_RUNS = 50, 12  # of a program, to shrink its failure where no model fits

Progress = Callable[[str, int, int], None]  # doing what, done, out of


@dataclass(frozen=True)
class Graded:
    published: Published
    problems: list[str]  # rows of the answers sheet that were left out


def check_one(path: Path, options: Options) -> Result:
    submission = find_one(path)
    with examiner_for(options, [submission], [path], CHECK_RUNS) as examiner:
        result = examiner.mark(submission, _runs_programs(examiner, options))
        result = examiner.timed(result) if examiner.contenders else result
    result = WrittenMarker(examiner.task.spec, options.warn).mark(result, submission)
    return counting(result, counted_parts(examiner.task, options.parts, has_answers(result)))


def grade_class(
    path: Path, output: Path | None, options: Options, jobs: int | None, progress: Progress
) -> Graded:
    submissions = sorted(
        find_class(path, options.answers), key=lambda found: (found.name.casefold(), found.name, found.id)
    )
    store = Store(output or Path("reports", path.resolve().stem or "class"))
    pool = ThreadPoolExecutor(jobs or _cores())
    # The launcher closes first, which ends the programs that the pool's threads are waiting for.
    with pool, examiner_for(options, submissions, [path, store.folder], GRADE_RUNS) as examiner:
        spec = examiner.task.spec
        run = _runs_programs(examiner, options)
        written = WrittenMarker(spec, options.warn)
        if options.answers:
            written.take_sheet(options.answers, submissions)
        ids = tuple(submission.id for submission in submissions)
        manifest = Manifest(
            task=spec.name,
            title=spec.title,
            source=str(path.resolve()),
            ids=ids,
            sandbox=examiner.builder.launcher.sandbox.tier,
        )
        store.claim(manifest, submissions)

        def mark(submission: Submission) -> bool:
            result = written.mark(examiner.mark(submission, run), submission)
            if not examiner.builder.launcher.closed:
                store.save(result)
            return has_answers(result)

        answered = bool(written.sheet.problems)
        try:
            progress("Marking", 0, len(ids))
            for done, future in enumerate(as_completed([pool.submit(mark, s) for s in submissions]), 1):
                answered |= future.result()
                progress("Marking", done, len(ids))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if contenders := list(examiner.contenders):
            manifest = replace(manifest, pace=examiner.pace())
            for done, id in enumerate(contenders):
                progress("Timing", done, len(contenders))
                store.save(examiner.timed(store.stored(id)))
    store.finish(replace(manifest, parts=counted_parts(examiner.task, options.parts, answered)))
    return Graded(publish(store), written.sheet.problems)


def _runs_programs(examiner: Examiner, options: Options) -> bool:
    return any(name in examiner.task.parts for name in counted_parts(examiner.task, options.parts, False))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
