"""A teacher's job: mark a class into a folder of reports."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lifemark.grading.examiner import Examiner
from lifemark.grading.options import Options, examiner_for
from lifemark.grading.parts import counted_parts, runs_programs
from lifemark.grading.reuse import Memory
from lifemark.grading.written import WrittenMarker, has_answers
from lifemark.intake.handed_in import HandedIn, open_class
from lifemark.model.result import Result
from lifemark.model.submission import Submission
from lifemark.reports.publish import Published, publish
from lifemark.reports.store import Manifest, Store
from lifemark.reports.summary import Summary, score

SHRINKING_RUNS = 12  # of a program, where no model fits its failure

Progress = Callable[[str, int, int], None]  # doing what, done, out of


@dataclass(frozen=True)
class Graded:
    published: Published
    notes: tuple[str, ...]  # about the download and the roster
    problems: list[str]  # such as rows of the answers sheet that were left out
    reused: int  # programs that had not changed
    moved: list[tuple[str, str, str]]  # a name, its last score and its new one


def grade_class(
    path: Path, output: Path | None, options: Options, jobs: int | None, progress: Progress
) -> Graded:
    hers = (options.answers, options.roster, options.task and Path(options.task))
    with open_class(path, options.roster, [file for file in hers if file]) as handed_in:
        return _grade(handed_in, path, output, options, jobs, progress)


def _grade(
    handed_in: HandedIn,
    path: Path,
    output: Path | None,
    options: Options,
    jobs: int | None,
    progress: Progress,
) -> Graded:
    submissions = sorted(
        handed_in.submissions, key=lambda found: (found.name.casefold(), found.name, found.id)
    )
    store = Store(output or Path("reports", path.resolve().stem or "class"))
    pool = ThreadPoolExecutor(jobs or _cores())
    # The launcher closes first, which ends the programs that the pool's threads are waiting for.
    with pool, examiner_for(options, submissions, [path, store.folder], SHRINKING_RUNS) as examiner:
        spec, sandbox = examiner.task.spec, examiner.builder.launcher.sandbox.tier
        ids = tuple(submission.id for submission in submissions)
        manifest = Manifest(
            task=spec.name, title=spec.title, source=str(path.resolve()), ids=ids, sandbox=sandbox
        )
        marking = _ClassMarking(examiner, options, store, submissions)
        store.claim(manifest, submissions)
        try:
            progress("Marking", 0, len(ids))
            for done, future in enumerate(
                as_completed([pool.submit(marking.mark, s) for s in submissions]), 1
            ):
                future.result()
                progress("Marking", done, len(ids))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        pace = examiner.pace() if marking.untimed else store.manifest().pace
        for done, (submission, result) in enumerate(marking.untimed):
            progress("Timing", done, len(marking.untimed))
            marking.finish(submission, examiner.timed(result))
    parts = counted_parts(examiner.task, options.parts, marking.answered)
    store.finish(replace(manifest, parts=parts, pace=pace, notes=handed_in.notes + handed_in.problems))
    before = _last_scores(store)
    published = publish(store)
    scores = ((found.name, before.get(found.id), score(found)) for found in published.summaries)
    moved = [(name, last, now) for name, last, now in scores if last and last != now]
    problems = [*handed_in.problems, *marking.written.sheet.problems]
    return Graded(published, handed_in.notes, problems, len(marking.reused), moved)


class _ClassMarking:
    def __init__(
        self, examiner: Examiner, options: Options, store: Store, submissions: Sequence[Submission]
    ) -> None:
        self.examiner, self.store, self.afresh = examiner, store, options.afresh
        self.runs_programs = runs_programs(examiner.task, options.parts)
        self.memory = Memory(store, examiner)
        self.written = WrittenMarker(examiner.task.spec, options.warn)
        if options.answers:
            self.written.take_sheet(options.answers, submissions)
        self.answered = bool(self.written.sheet.problems)
        self.reused: set[str] = set()
        self.untimed: list[tuple[Submission, Result]] = []

    def mark(self, submission: Submission) -> None:
        if self.runs_programs and not self.afresh and (result := self.memory.recall(submission)):
            self.reused.add(submission.id)
        else:
            result = self.examiner.mark(submission, self.runs_programs)
        if submission.id in self.examiner.contenders:
            self.untimed.append((submission, result))
        elif not self.examiner.builder.launcher.closed:  # an interrupted run is no result
            self.finish(submission, result)

    def finish(self, submission: Submission, result: Result) -> None:
        if self.runs_programs and submission.id not in self.reused:
            self.memory.keep(submission, result)
        result = self.written.mark(result, submission)
        self.store.save(result)
        if has_answers(result):
            self.answered = True


class _Last(msgspec.Struct):
    submissions: list[Summary]


def _last_scores(store: Store) -> dict[str, str]:
    with suppress(OSError, msgspec.MsgspecError):
        last = msgspec.json.decode((store.folder / "results.json").read_bytes(), type=_Last)
        return {summary.id: score(summary) for summary in last.submissions}
    return {}


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
