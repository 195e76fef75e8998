"""The command line. Commands import what they need when they run, so that starting stays quick."""

import io
import signal
import sys
from typing import Annotated

import typer

from lifemark import __version__
from lifemark.cli import deciding, doctor, exporting, marking, model_answers, starting, tasks
from lifemark.errors import LifemarkError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    marking.grade,
    marking.check,
    *exporting.COMMANDS,
    tasks.task,
    starting.new,
    model_answers.play,
    model_answers.answers,
    doctor.doctor,
):
    app.command()(command)
app.command()(deciding.review)
app.command(context_settings={"ignore_unknown_options": True})(deciding.set_mark)  # -1 is a mark out of range


def _version(asked: bool) -> None:
    if asked:
        print(f"lifemark {__version__}")
        raise typer.Exit


@app.callback()
def lifemark(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    """Mark programs that play Conway's Life, as a fair examiner at the keyboard would."""


class Interrupted(BaseException):
    """Typer would swallow a KeyboardInterrupt without a word."""


def _interrupt(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not cut the cleaning up short
    raise Interrupted


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    try:
        app(prog_name="lifemark")
    except LifemarkError as error:
        print(f"lifemark: {error}", file=sys.stderr)
        sys.exit(2)
    except Interrupted:
        print("lifemark: interrupted. Run the same command again to finish.", file=sys.stderr)
        sys.exit(2)
