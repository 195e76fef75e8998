"""Commands that show the model answers."""

import sys


def play() -> None:
    """Play Life: the model answer to BIO question 2(a)."""
    from lifemark.tasks.bio import play
    from lifemark.tasks.bio.task import BioTask
    from lifemark.tasks.loading import load_task

    task = load_task("bio")
    assert isinstance(task, BioTask)
    play.play(task, sys.stdin, sys.stdout)
