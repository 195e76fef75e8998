"""Each file or folder in the class's folder is one submission."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lifemark.errors import LifemarkError
from lifemark.model.submission import OUTPUT_MARKER, Submission, Work
from lifemark.text import printable

LITTER = {"__MACOSX", "__pycache__", "node_modules", "venv", "Thumbs.db", "desktop.ini"}
LARGEST_FILE = 16 << 20


def find_class(path: Path, sheet: Path | None = None) -> list[Submission]:
    """The teacher's `sheet` may lie among the submissions, and is not one."""
    _require(path)
    if not path.is_dir():
        raise LifemarkError(f"{path} is one file. Give the class's folder, or use: lifemark check {path}")
    groups: dict[str, list[Path]] = defaultdict(list)
    try:
        for entry in _entries(path):
            if not sheet or entry.resolve() != sheet.resolve():
                groups[_name(entry)].append(entry)
    except OSError as error:
        raise LifemarkError(f"{path} cannot be read: {error.strerror}.") from None
    if not groups:
        raise LifemarkError(f"{path} holds no submissions. Put a file or a folder in it for each student.")
    return [Submission(name, name, partial(_read, entries)) for name, entries in groups.items()]


def find_one(path: Path) -> Submission:
    _require(path)
    path = path.resolve()
    return Submission(_name(path), _name(path), partial(_read, [path]))


def _require(path: Path) -> None:
    if not path.exists():
        raise LifemarkError(f"{path} does not exist. Check the spelling, and the folder that you are in.")


def _name(entry: Path) -> str:
    return printable(entry.name if entry.is_dir() else entry.stem)


def _entries(folder: Path) -> list[Path]:
    return [
        entry
        for entry in sorted(folder.iterdir())
        if not entry.name.startswith(".") and entry.name not in LITTER and not _is_output(entry)
    ]


def _is_output(entry: Path) -> bool:
    """Our own reports, or a folder of nothing else."""
    if entry.is_symlink() or not os.access(entry, os.R_OK | os.X_OK) or not entry.is_dir():
        return False
    inside = [child for child in entry.iterdir() if child.name != ".gitkeep"]
    return (entry / OUTPUT_MARKER).is_dir() or (bool(inside) and all(map(_is_output, inside)))


def _walk(entry: Path, name: str) -> Iterator[tuple[str, Path]]:
    if entry.is_dir() and not entry.is_symlink():
        for child in _entries(entry):
            yield from _walk(child, f"{name}/{child.name}".lstrip("/"))
    else:
        yield name or entry.name, entry


def _read(entries: list[Path]) -> Work:
    files, notes = {}, []
    try:
        for name, path in (found for entry in entries for found in _walk(entry, "")):
            name = printable(name)
            if path.is_symlink() or not path.is_file():
                notes.append(f"{name} was left out: it is a link or a special file.")
            elif path.stat().st_size > LARGEST_FILE:
                notes.append(f"{name} was left out: it is over {LARGEST_FILE >> 20} MB.")
            else:
                files[name] = path.read_bytes()
    except OSError as error:
        raise LifemarkError(f"{error.filename} cannot be read: {error.strerror}.") from None
    return Work(files, tuple(notes))
