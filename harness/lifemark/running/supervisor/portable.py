"""A program on any system: plain pipes, watched through psutil.

Nothing here can see a program wait for input. It is taken to be waiting when it has been quiet, and has
used no processor time, for as long as the job says.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader
from queue import SimpleQueue

import psutil

from .dialogue import MB, Child

LOOK_EVERY = 0.005
HARNESS_GONE = threading.Event()


class PortableChild(Child):
    def __init__(
        self, command: list[str], env: dict[str, str], folder: str, limits: dict[str, float]
    ) -> None:
        super().__init__()
        self.most_output = limits["output_mb"] * MB
        self.process = subprocess.Popen(
            [os.path.join(folder, command[0]), *command[1:]],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env={**env, "PYTHONUNBUFFERED": "1"},
            start_new_session=True,
        )
        self.family: dict[psutil.Process, float] = {}  # with the processor time of each
        with suppress(psutil.Error):
            self.family[psutil.Process(self.process.pid)] = 0
        self.heard = time.monotonic()
        self.unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self.threads = [
            threading.Thread(
                target=self._collect, args=(self.process.stdout, self.output.extend), daemon=True
            ),
            threading.Thread(target=self._collect, args=(self.process.stderr, self.add_errors), daemon=True),
            threading.Thread(target=self._feed, daemon=True),
        ]
        for thread in self.threads:
            thread.start()

    def _collect(self, pipe: BufferedReader, keep: Callable[[bytes], None]) -> None:
        with pipe:
            while data := pipe.read1(1 << 16):
                self.heard = time.monotonic()
                if len(self.output) <= self.most_output:
                    keep(data)

    def _feed(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:
            for data in iter(self.unsent.get, None):
                pipe.write(data)
                pipe.flush()

    def type(self, data: bytes) -> None:
        self.heard = time.monotonic()
        self.unsent.put(data)

    def close_input(self) -> None:
        self.unsent.put(None)

    def listen(self) -> None:
        if HARNESS_GONE.wait(LOOK_EVERY):
            raise EOFError
        self.status = self.process.poll()

    def wants_input(self, patience: float) -> bool:
        if time.monotonic() - self.heard < patience:
            return False
        self.meter()
        return time.monotonic() - self.heard >= patience and self.process.poll() is None

    def meter(self) -> None:
        memory = self.tasks = 0
        for member in list(self.family)[:1]:
            with suppress(psutil.Error):
                self.family = {**dict.fromkeys([member, *member.children(recursive=True)], 0), **self.family}
        for member, before in self.family.items():
            with suppress(psutil.Error), member.oneshot():
                self.family[member] = sum(member.cpu_times()[:2])
                memory += member.memory_info().rss
                self.tasks += member.num_threads()
                # Windows calls every process running. Elsewhere it means at work, or waiting for a core.
                busy = sys.platform != "win32" and member.status() in ("running", "disk-sleep")
                if busy or self.family[member] > before:
                    self.heard = time.monotonic()
        self.seconds, self.memory = sum(self.family.values()), max(self.memory, memory)

    def end(self) -> None:
        self.meter()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for member in self.family:
            with suppress(psutil.Error):
                member.kill()
        self.process.kill()
        self.process.wait()
        self.close_input()
        for thread in self.threads:
            thread.join(timeout=2)  # a detached child may still hold a pipe
