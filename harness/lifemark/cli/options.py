"""What several commands take."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])

# Click checks nothing: the layers below say what is wrong with a path, and how to mend it.
PATH = click.Path(path_type=Path, readable=False)


def _part_names(_context: click.Context, _option: click.Parameter, parts: str | None) -> tuple[str, ...]:
    return () if parts is None else tuple(parts.strip(", ").split(","))


folder = click.argument("folder", metavar="DIR", type=PATH)
python = click.option("--python", metavar="PATH", help="The interpreter for Python programs.")
sandbox = click.option("--sandbox", metavar="TIER", help="Insist on bubblewrap, landlock or limits.")
_MARKING = (
    click.option("--task", metavar="TASK", help="bio, challenge or a YAML file. [default: inferred]"),
    click.option(
        "--parts",
        metavar="2a,2d",
        callback=_part_names,
        help="The parts that count. [default: the written ones too, if answered]",
    ),
    click.option("--quick", is_flag=True, help="Run the marked tests only."),
    click.option("--time-limit", type=float, metavar="SECONDS", help="Processor time for each test."),
    python,
    click.option("--powerpc", is_flag=True, help="Run C and C++ entries on an emulated PowerPC."),
    sandbox,
)


def marking(command: Command) -> Command:
    """The options of `grade` and `check`. Each is named as in `Options`."""
    for option in reversed(_MARKING):
        command = option(command)
    return command


def warn(message: str) -> None:
    print(f"lifemark: warning: {message}", file=sys.stderr)
