"""Results in the terminal. A student's text is always a `Text`, so it is never taken for markup."""

from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from lifemark.model.result import Result, Rows, StageResult, TestResult
from lifemark.reports.leaderboard import Place
from lifemark.reports.summary import Summary, score
from lifemark.text import count, shorten


def show_class(console: Console, summaries: Sequence[Summary]) -> None:
    table = Table("Name", "Marks", "Remarks", box=None, header_style="bold underline", pad_edge=False)
    table.columns[0].overflow = "fold"
    for summary in summaries:
        style = "green" if summary.marks == summary.out_of else ""
        remark = Text(f"Review: {summary.review_reasons[0]}", "yellow") if summary.needs_review else Text()
        table.add_row(Text(summary.name), Text(score(summary), style), remark)
    console.print(table)
    review = sum(summary.needs_review for summary in summaries)
    console.print(f"\n{count(len(summaries), 'submission')}, {review} to review.")


def show_leaderboards(console: Console, boards: dict[str, list[Place]]) -> None:
    for title, places in boards.items():
        table = Table("", title, "Million cells/s", "Time (spread)", box=None, header_style="bold underline")
        table.columns[2].justify = "right"
        for place in places:
            table.add_row(place.rank, Text(place.name), place.speed, place.time or place.timing.description)
        console.print(table, "")


def show_result(console: Console, result: Result) -> None:
    for part in result.parts.values():
        for test in part.tests:
            _show_test(console, test)
    if result.build_log:
        console.print(Text(result.build_log + "\n"))
    for note in result.notes:
        console.print(Text(f"Note: {note}", "dim"))
    if result.timing and (place := Place("", result.name, result.timing)).time:
        console.print(f"Speed: {place.speed} million cells a second, on a {result.timing.description}.")
    for flag in result.flags:
        console.print(Text(f"For the teacher: {flag}", "yellow"))
    style = "bold green" if result.marks == result.out_of else "bold"
    console.print(Text(f"{result.name}: {score(result)}", style))


def _show_test(console: Console, test: TestResult) -> None:
    total = f"{test.marks}/{sum(stage.out_of for stage in test.stages)}"
    console.print(Text(f"{test.name}: {total}" + ("" if test.counted else " (not counted)"), "bold"))
    if test.counted:
        first_wrong = next((stage for stage in test.stages if not stage.passed and stage.actual), None)
        for stage in test.stages:
            _show_stage(console, stage)
            if stage is first_wrong and stage.expected and stage.actual:
                show_boards(console, stage.expected, stage.actual)
        if test.errors and not all(stage.passed for stage in test.stages):
            console.print(Padding(Text(shorten(test.errors.strip(), 1200), "dim"), (0, 4), expand=False))
    console.print()


def _show_stage(console: Console, stage: StageResult) -> None:
    sign, style = ("✓", "green") if stage.passed else ("✗", "red")
    label = f"  {sign} {stage.title}: {stage.marks}/{stage.out_of}"
    console.print(Text.assemble((label, style), "  ", stage.verdict))


def show_boards(console: Console, expected: Rows, actual: Rows) -> None:
    """Side by side. The third board marks the wrong cells for a terminal without colour."""
    if 3 * (len(expected[0]) + 2) + 6 > console.width or len(expected) > 30:
        return
    table = Table("Expected", "Yours", "Wrong", box=None, padding=(0, 1), header_style="dim")
    for right, shown in zip(expected, actual, strict=True):
        wrong = [one != other for one, other in zip(right, shown, strict=True)]
        yours = Text.assemble(*((c, "bold reverse red" * bad) for c, bad in zip(shown, wrong, strict=True)))
        table.add_row(right, yours, Text.assemble(*(("x", "red") if bad else (".", "dim") for bad in wrong)))
    console.print(Padding(table, (0, 3), expand=False))
