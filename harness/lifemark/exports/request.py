"""What an export is given, and what it has to tell the teacher."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Request:
    worksheet: Path | None = None  # her own Moodle worksheet, or Canvas gradebook
    assignment: str | None = None
    scale: bool = False  # to her sheet's maximum
    replace: bool = False  # the grades that her sheet already holds
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # marks that are not in the file: the exit status is 2
