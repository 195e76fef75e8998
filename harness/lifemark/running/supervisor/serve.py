"""The supervisor's loop: take a job from the harness, run it in a clean folder, and say what happened."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

from . import linux, scratch, wire
from .dialogue import MB, Dialogue

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from typing import Any


def main() -> None:
    folder = sys.argv[1]
    linux.prepare()
    try:
        with suppress(EOFError, BrokenPipeError):
            while True:
                job, blobs = wire.receive(sys.stdin.buffer)
                try:
                    reply = run(job, blobs, folder)
                except OSError as error:
                    reply = {"error": str(error)}, []
                wire.send(sys.stdout.buffer, *reply)
                scratch.empty(folder)
    finally:
        scratch.empty(folder)
        with suppress(OSError):
            os.rmdir(folder)


def run(job: dict[str, Any], blobs: list[bytes], folder: str) -> tuple[dict[str, Any], list[bytes]]:
    given, *contents = blobs
    files = dict(zip(job["files"], contents, strict=True))
    scratch.fill(folder, files)
    limits = job["limits"]
    limits["disk_mb"] += scratch.size(folder) / MB
    env = {**job["env"], "HOME": folder, "TMPDIR": folder}
    talking = job["lines"] is not None
    child = linux.LinuxChild(job["command"], env, folder, limits, terminal=talking)
    dialogue = Dialogue(child, limits, folder)
    try:
        if talking:
            dialogue.hold([f"{line}\n".encode() for line in job["lines"]], job["close"])
        else:
            child.type(given)
            dialogue.batch()
        status = child.status
    finally:
        child.end()
    made = scratch.made(folder, files) if job["keep"] and status == 0 else {}
    reply = {
        "status": status,
        "limit": dialogue.limit or dialogue.passed_limit(),
        "seconds": child.seconds,
        "memory": child.memory,
        "made": list(made),
    }
    errors = bytes(child.errors).replace(os.fsencode(folder + os.sep), b"")
    return reply, [errors, *made.values(), *dialogue.outputs()]
