"""The one door to a process: every build and run is a job handed to a supervisor."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import msgspec

from lifemark.errors import LifemarkError
from lifemark.model.limits import Limit, Limits
from lifemark.running.supervisor import wire

START = "import sys; sys.path.append(sys.argv.pop(1)); from supervisor.serve import main; main()"


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    files: dict[str, bytes]
    limits: Limits
    env: dict[str, str] = field(default_factory=dict)
    lines: Sequence[str] | None = None  # a dialogue: each is sent when the program waits for input
    close: bool = False  # after the last line, close the input and let the program finish
    given: bytes = b""  # without a dialogue, the whole input
    keep: bool = False  # bring back the files that it made


@dataclass(frozen=True)
class Run:
    outputs: tuple[bytes, ...]  # before the first line, after each line sent, and after closing the input
    errors: bytes = b""
    status: int | None = None  # None if it had not ended by itself; negative for a signal
    limit: Limit | None = None
    seconds: float = 0
    memory: int = 0
    made: dict[str, bytes] = field(default_factory=dict)


class Supervisor:
    """The harness's end of one supervisor, which cleans up and ends as soon as its input closes."""

    def __init__(self) -> None:
        folder = os.path.realpath(tempfile.mkdtemp(prefix="lifemark-"))
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", START, str(Path(__file__).parent), folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def run(self, job: Job) -> Run:
        assert self.process.stdin and self.process.stdout
        header = {
            "command": job.command,
            "files": list(job.files),
            "limits": {**msgspec.structs.asdict(job.limits), "clock": job.limits.clock},
            "env": job.env,
            "lines": job.lines,
            "close": job.close,
            "keep": job.keep,
        }
        wire.send(self.process.stdin, header, [job.given, *job.files.values()])
        reply, blobs = wire.receive(self.process.stdout)
        if "error" in reply:
            raise LifemarkError(f"lifemark could not run the program: {reply['error']}")
        made = dict(zip(reply.pop("made"), blobs[1:], strict=False))
        return Run(tuple(blobs[1 + len(made) :]), blobs[0], made=made, **reply)

    def close(self) -> None:
        assert self.process.stdin and self.process.stdout
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                pipe.close()
        self.process.wait()


class Launcher:
    """Runs jobs for any number of threads, each through a supervisor that is free."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._all: list[Supervisor] = []
        self._free: list[Supervisor] = []
        self.closed = False

    def run(self, job: Job) -> Run:
        with self._lock:
            if self.closed:
                raise LifemarkError("Marking was interrupted.")
            if not self._free:
                self._all.append(Supervisor())
                self._free.append(self._all[-1])
            supervisor = self._free.pop()
        try:
            run = supervisor.run(job)
        except (EOFError, OSError, ValueError):
            supervisor.close()
            raise LifemarkError(
                "The process that supervised the program ended unexpectedly. Mark this work again."
            ) from None
        self._free.append(supervisor)
        return run

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self.closed = True
        for supervisor in self._all:
            supervisor.close()
