"""The commands that mark: grade and check."""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from lifemark.errors import LifemarkError
from lifemark.text import listing

Task = Annotated[
    str | None, Option("--task", metavar="TASK", help="bio, challenge or a YAML file. [default: inferred]")
]
TimeLimit = Annotated[float | None, Option(metavar="SECONDS", help="Processor time for each test.")]
Python = Annotated[str | None, Option(metavar="PATH", help="The interpreter for Python programs.")]
PowerPC = Annotated[bool, Option("--powerpc", help="Run C and C++ entries on an emulated PowerPC.")]
Sandbox = Annotated[str | None, Option(metavar="TIER", help="Insist on bubblewrap, landlock or limits.")]
Quick = Annotated[bool, Option("--quick", help="Run the marked tests only.")]
Parts = Annotated[
    str | None,
    Option(metavar="2a,2d", help="The parts that count. [default: the written ones too, if answered]"),
]


def part_names(parts: str | None) -> tuple[str, ...]:
    return () if parts is None else tuple(parts.strip(", ").split(","))


def warn(message: str) -> None:
    print(f"lifemark: warning: {message}", file=sys.stderr)


def grade(
    path: Annotated[Path, Argument(help="A platform's download, or a folder of everyone's work.")],
    task: Task = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="DIR", help="Where the reports go. [default: reports/NAME]"),
    ] = None,
    jobs: Annotated[int | None, Option(min=1, metavar="N", help="How many to mark at once.")] = None,
    answers: Annotated[
        Path | None, Option(metavar="SHEET", help="The class's written answers, as CSV or xlsx.")
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="SHEET", help="The class list, to show who handed in nothing.")
    ] = None,
    parts: Parts = None,
    time_limit: TimeLimit = None,
    python: Python = None,
    quick: Quick = False,
    powerpc: PowerPC = False,
    sandbox: Sandbox = None,
    afresh: Annotated[bool, Option("--afresh", help="Run even the work that has not changed.")] = False,
) -> None:
    """Mark a whole class, and write its reports."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from lifemark.grading.classroom import grade_class
    from lifemark.grading.options import Options
    from lifemark.reports.terminal import show_class, show_leaderboards

    options = Options(
        task=task,
        answers=answers,
        roster=roster,
        afresh=afresh,
        parts=part_names(parts),
        time_limit=time_limit,
        python=python,
        quick=quick,
        powerpc=powerpc,
        sandbox=sandbox,
        warn=warn,
    )
    aside = Console(stderr=True)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    with Progress(*columns, console=aside, transient=True, disable=not aside.is_terminal) as bar:
        job = bar.add_task("Marking", total=None)
        graded = grade_class(
            path,
            output,
            options,
            jobs,
            lambda doing, done, total: bar.update(job, description=doing, completed=done, total=total),
        )
    console, published = Console(highlight=False), graded.published
    show_leaderboards(console, published.leaderboards)
    show_class(console, published.summaries)
    for note in graded.notes:
        print(note)
    if graded.reused:
        print(f"{graded.reused} of {len(published.summaries)} had not changed, and were not run again.")
    for name, before, now in graded.moved:
        print(f"Moved: {name}, from {before} to {now}")
    print(f"Report: {published.index.resolve()}")
    unmarked = defaultdict(list)
    for summary in published.summaries:
        if summary.error:
            unmarked[summary.error].append(summary.name)
    problems = [f"Not marked: {listing(who)}. {why}" for why, who in unmarked.items()] + graded.problems
    if problems:
        raise LifemarkError("\n".join(problems))


def check(
    path: Annotated[Path, Argument(help="One submission: a file or a folder.")],
    task: Task = None,
    json: Annotated[bool, Option("--json", help="Print the result as JSON, and nothing else.")] = False,
    parts: Parts = None,
    time_limit: TimeLimit = None,
    python: Python = None,
    quick: Quick = False,
    powerpc: PowerPC = False,
    sandbox: Sandbox = None,
) -> None:
    """Mark one submission, and show what went wrong."""
    from lifemark.grading.checking import check_one
    from lifemark.grading.options import Options

    result = check_one(
        path,
        Options(
            task=task,
            parts=part_names(parts),
            time_limit=time_limit,
            python=python,
            quick=quick,
            powerpc=powerpc,
            sandbox=sandbox,
            warn=warn,
        ),
    )
    if json:
        import msgspec

        from lifemark.reports.summary import summarise

        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(summarise(result))) + b"\n")
    else:
        from rich.console import Console

        from lifemark.reports.terminal import show_result

        show_result(Console(highlight=False), result)
    marked = [part for part in result.parts.values() if part.marks is not None]
    if result.error or not marked:
        raise LifemarkError(
            " ".join(result.review_reasons) or f"Nothing was handed in for {listing(result.parts)}."
        )
    raise typer.Exit(any(part.marks != part.out_of for part in marked))
