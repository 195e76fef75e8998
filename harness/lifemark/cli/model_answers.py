"""Commands that show the model answers."""

import sys
from contextlib import suppress

import click

from lifemark.cli.interrupting import Interrupted


@click.command()
def play() -> None:
    """Play Life: the model answer to BIO question 2(a)."""
    from lifemark.tasks.bio import play
    from lifemark.tasks.bio.task import BioTask
    from lifemark.tasks.loading import load_task

    task = load_task("bio")
    assert isinstance(task, BioTask)
    with suppress(Interrupted):
        play.play(task, sys.stdin, sys.stdout)


@click.command()
def answers() -> None:
    """Show the worked solution to BIO questions 2(b), 2(c) and 2(d)."""
    from lifemark.tasks.loading import load_task
    from lifemark.tasks.written.worked import computed, model_answers

    print(*model_answers(load_task("bio").spec.written), *computed(), sep="\n")
