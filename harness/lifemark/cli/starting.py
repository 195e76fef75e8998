"""The command that starts a student off."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lifemark.text import listing

LANGUAGES = "python, c, cpp or pascal; for bio, also java or javascript."


def new(
    task: Annotated[str, Argument(metavar="TASK", help="bio or challenge.")],
    folder: Annotated[Path, Argument(metavar="DIR", help="Where the files go. It is made if need be.")],
    language: Annotated[str, Option("--language", "-l", metavar="L", help=LANGUAGES)] = "python",
) -> None:
    """Start a task: write its description and a skeleton. Never overwrites."""
    from lifemark.tasks.starters import README, starter_files, write_starter

    files = starter_files(task, language)
    write_starter(files, folder)
    print(f"Wrote {listing(files)} in {folder}.")
    print(f"Read {README} first. To mark your work, run `lifemark check .` in that folder.")
