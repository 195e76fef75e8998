"""The command that copies a task."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def task(
    name: Annotated[str, Argument(metavar="TASK", help="bio, challenge or a YAML file.")],
    file: Annotated[Path, Argument(help="The YAML file to write.")],
    for_students: Annotated[
        bool, Option("--for-students", help="Leave out hidden tests and the written parts' answers.")
    ] = False,
) -> None:
    """Copy a task to a YAML file: to make it your own, or to give to students."""
    from lifemark.tasks.copying import copy_task

    copy_task(name, file, for_students)
    command = "check life.py" if for_students else "grade CLASS"
    typed = f'"{file}"' if " " in str(file) else file
    print(f"Wrote {file}. Use it with: lifemark {command} --task {typed}")
