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


def write(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    with writing(path):
        try:
            draft.write_bytes(data)
            os.replace(draft, path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
