"""The commands that give the teacher the last word: review and set-mark."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lifemark.cli.marking import warn
from lifemark.errors import LifemarkError

Folder = Annotated[Path, Argument(metavar="DIR", help="The folder that `lifemark grade` wrote.")]
CLEAR = "clear"


def review(
    folder: Folder,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 is any free port.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Mark what needs a teacher, and change any mark, in the browser."""
    import threading
    import webbrowser

    from lifemark.cli import Interrupted
    from lifemark.review.desk import Desk
    from lifemark.review.server import serve

    def ready(address: str) -> None:
        print(f"Review: {address}\nEach change is saved at once. Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    desk = Desk(folder)
    desk.publisher.summaries()
    try:
        desk.publisher.publish()  # the last review may have been killed, or the decisions edited
    except LifemarkError as error:
        warn(str(error))
    try:
        serve(desk, port, ready)
    except Interrupted:
        print(f"\nReport: {desk.publisher.publish().index.resolve()}")


def set_mark(
    folder: Folder,
    name: Annotated[str, Argument(metavar="NAME", help="An id, or a name that only one student has.")],
    part: Annotated[str, Argument(metavar="PART", help="A part, such as 2b, or a stage, such as 1.2.")],
    marks: Annotated[str, Argument(metavar="MARKS", help=f"A whole number, or {CLEAR} to withdraw yours.")],
    comment: Annotated[str | None, Option(metavar="TEXT", help="Shown on the student's page.")] = None,
) -> None:
    """Record a teacher's mark, and update the reports."""
    from lifemark.reports.summary import score
    from lifemark.review.changes import Change, Comment, Mark, Stage
    from lifemark.review.desk import Desk
    from lifemark.review.naming import find_part, find_student

    number = re.fullmatch(r"([-+]?\d{1,9})(\.0*)?", marks.strip())  # a spreadsheet writes 3.0
    if not number and marks != CLEAR:
        raise LifemarkError(f"{marks!r} is not a mark. Give a whole number, or {CLEAR}.")
    given = int(number[1]) if number else None
    desk = Desk(folder)
    id = find_student(name, desk.publisher.summaries())
    part, stage = find_part(part, desk.computed(id))
    changes: list[Change] = [Stage(stage, given) if stage else Mark(given)]
    desk.change(id, part, changes if comment is None else [*changes, Comment(comment)])
    desk.publish(id)
    result = desk.decided(id)
    now = result.parts[part]
    outcome = "unmarked" if now.marks is None else f"{now.marks}/{now.out_of}"
    print(f"{result.name}: {part} is {outcome}, and the total is {score(result)}.")
