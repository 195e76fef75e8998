"""Writing that leaves a file whole, old or new, whenever it is stopped."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lifemark.errors import LifemarkError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LifemarkError(
            f"{path} cannot be written: {error.strerror}. Close it if it is open, or choose another place."
        ) from None


def write(path: Path, data: bytes, durable: bool = False) -> None:
    """A durable file also outlasts a power cut, which is slow, so it is for what cannot be made again."""
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    with writing(path):
        try:
            with draft.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            os.replace(draft, path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
    if durable:
        with suppress(OSError):  # not every system can open a folder
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
