"""The commands that take marks and tasks to other systems."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lifemark.cli.deciding import Folder
from lifemark.cli.marking import Sandbox
from lifemark.errors import LifemarkError
from lifemark.text import printable


def export(
    folder: Folder,
    to: Annotated[str, Option(metavar="FORMAT", help="canvas, moodle, moodle-feedback, xlsx or junit.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The file to write. [default: in DIR]")
    ] = None,
    missing: Annotated[
        str, Option(metavar="blank|zero", help="What to give for work that was never handed in.")
    ] = "blank",
    worksheet: Annotated[
        Path | None, Option(metavar="FILE", help="Your Moodle grading worksheet, or Canvas gradebook.")
    ] = None,
    assignment: Annotated[str | None, Option(metavar="TITLE", help="The assignment in Canvas.")] = None,
    scale: Annotated[bool, Option("--scale", help="Scale the marks to the worksheet's maximum.")] = False,
    replace: Annotated[bool, Option("--replace", help="Replace grades that the worksheet holds.")] = False,
) -> None:
    """Write the marks for a gradebook, a spreadsheet or a test report."""
    from lifemark.exports import exporting
    from lifemark.exports.request import Request

    if missing not in ("blank", "zero"):
        raise LifemarkError(f"--missing {missing} will not do. Give blank or zero.")
    request = Request(worksheet=worksheet, assignment=assignment, scale=scale, replace=replace)
    path = exporting.export(folder, to, output, missing == "zero", request)
    print(printable("\n".join([*request.notes, f"Wrote {path}."])))
    if request.problems:
        raise LifemarkError(printable("\n".join(request.problems)))


def autograder(
    task: Annotated[str, Argument(metavar="TASK", help="bio, challenge or a YAML file.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The zip to write.")] = Path(
        "autograder.zip"
    ),
    sandbox: Sandbox = None,
) -> None:
    """Write a Gradescope autograder for a task."""
    from lifemark.exports.gradescope.bundle import write_autograder

    print(*write_autograder(task, output, sandbox), sep="\n")
    print(f"Wrote {output}. It holds the whole task, so keep it from students.")


COMMANDS: tuple[Callable[..., None], ...] = (export, autograder)
