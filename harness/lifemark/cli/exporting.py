"""The commands that take marks and tasks to other systems."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
