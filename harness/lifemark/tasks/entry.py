"""What every entry of a task file is made from."""

from typing import Annotated

from msgspec import Meta, Struct

Marks = Annotated[int, Meta(ge=0, le=10_000)]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """Any part of a task file."""


class SpecError(Exception):
    """A fault in a task file, at the entry that these keys and positions lead to."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path
