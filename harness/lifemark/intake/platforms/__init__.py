"""One reader for each learning platform. A reader returns None unless the folder is that platform's."""

from collections.abc import Callable, Sequence

from lifemark.intake.download import Download, holds_work
from lifemark.intake.files.tree import Node
from lifemark.intake.platforms import blackboard, canvas, github, gradescope, moodle, teams

Reader = Callable[[str, Sequence[Node]], Download | None]  # given a folder's name, and what is in it

# The most distinctive layouts come first.
READERS: dict[str, Reader] = {
    "Gradescope": gradescope.read,
    "Moodle": moodle.read,
    "Blackboard": blackboard.read,
    "Teams": teams.read,
    "GitHub Classroom": github.read,
    "Canvas": canvas.read,
}


def recognise(name: str, nodes: Sequence[Node]) -> tuple[str, Download] | None:
    """A few names that happen to fit do not make a plain class into a platform's."""
    for title, read in READERS.items():
        found = read(name, nodes)
        if found and (found.problems or len(found.shares) >= max(1, sum(map(holds_work, found.strays)))):
            return title, found
    return None
