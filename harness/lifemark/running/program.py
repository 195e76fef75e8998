"""Builds a candidate into a program that a task can run as often as it likes."""

import posixpath
import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lifemark.errors import LifemarkError
from lifemark.model.limits import Limits
from lifemark.running.languages import Command, Language
from lifemark.running.launcher import Job, Launcher, Run
from lifemark.running.sources import Candidate, Copy, entry_class, make_copy
from lifemark.running.toolchain import environment, require_tool
from lifemark.text import decode, printable, shorten

BUILD_LIMITS = Limits(seconds=30, memory_mb=1024, disk_mb=128)
EXECUTABLE = "./_program.exe"  # the ending is for Windows, and harmless elsewhere
BY_PRODUCTS = (".o", ".ppu", ".res")
SIGNALS = {
    "SIGSEGV": "it used memory that is not its own (segmentation fault)",
    "SIGFPE": "it divided by zero",
    "SIGABRT": "it aborted",
}


class BuildFailed(Exception):
    """The student's failure: the program is empty, or does not compile."""

    def __init__(self, reason: str, log: str = "") -> None:
        super().__init__(reason)
        self.log = shorten(printable(log), 6000).strip()


@dataclass(frozen=True)
class Observation:
    """What a task sees of one run."""

    outputs: tuple[bytes, ...]  # before the first line, after each line sent, and after closing the input
    errors: str = ""
    ended: bool = False  # by itself
    crash: str = ""  # how, if it crashed
    limit: str = ""  # which, in words, if it passed one
    flooded: bool = False  # that limit was on output
    seconds: float = 0
    memory: int = 0


@dataclass(frozen=True)
class Program:
    launcher: Launcher
    language: Language
    job: Job

    def converse(self, lines: Sequence[str], close: bool = False) -> Observation:
        """Type each line when the program waits for input."""
        return self._observe(replace(self.job, lines=lines, close=close))

    def _observe(self, job: Job) -> Observation:
        run = self.launcher.run(job)
        language = self.language
        errors = run.errors.decode("utf-8", "replace")
        limit, crash = run.limit, ""
        if run.status and not limit:
            # Pascal reports its run-time errors on standard output.
            said = errors + run.outputs[-1][-2000:].decode("utf-8", "replace")
            _check_libraries(errors, language)
            if _matches(language.syntax_error, errors) and len(run.outputs) == 1:
                raise BuildFailed("The program has a syntax error.", errors)
            if _matches(language.out_of_memory, said):
                limit = "memory"
            else:
                crash = _crash(run, said, language)
        return Observation(
            outputs=run.outputs,
            errors=printable(errors),
            ended=run.status is not None,
            crash=printable(crash)[:300],
            limit=job.limits.describe(limit) if limit else "",
            flooded=limit == "output",
            seconds=run.seconds,
            memory=run.memory,
        )


@dataclass(frozen=True)
class Builder:
    launcher: Launcher
    python: str

    def build(self, files: dict[str, bytes], candidate: Candidate, limits: Limits) -> Program:
        language = candidate.language
        if not (source := decode(files[candidate.main])).strip():
            raise BuildFailed(f"{candidate.main} is empty.")
        copy = make_copy(files, candidate)
        special = (command for pattern, command in language.run_when.items() if re.search(pattern, source))
        run = self._job(next(special, language.run), copy, language, limits)
        made = self._compile(copy, language) if language.build else {}
        return Program(self.launcher, language, replace(run, files={**copy.files, **made}))

    def _compile(self, copy: Copy, language: Language) -> dict[str, bytes]:
        logs = []
        for command in language.build:
            run = self.launcher.run(replace(self._job(command, copy, language, BUILD_LIMITS), keep=True))
            logs.append(decode(b"".join(run.outputs) + run.errors))
            if run.limit:
                raise BuildFailed(f"Compiling was stopped at {BUILD_LIMITS.describe(run.limit)}.", logs[-1])
            if run.status == 0:
                return {path: data for path, data in run.made.items() if not path.endswith(BY_PRODUCTS)}
        _check_libraries(logs[0], language)
        raise BuildFailed("The program does not compile.", logs[0])

    def _job(self, template: Command, copy: Copy, language: Language, limits: Limits) -> Job:
        values = {
            "main": _argument(copy.main),
            "folder": _argument(posixpath.dirname(copy.main) or "."),
            "module": posixpath.splitext(copy.main)[0].replace("/", "."),
            "program": EXECUTABLE,
            "python": self.python,
            "heap_mb": str(int(limits.memory_mb * 0.7)),
        }
        if "{class}" in template:
            values["class"] = entry_class(decode(copy.files[copy.main]), language)
        command: list[str] = []
        for word in template:
            if word == "{others}":
                command += map(_argument, copy.others)
            else:
                command.append(re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), word))
        if not template[0].startswith(("{", "./")):
            command[0] = require_tool(command[0], language)
        return Job(command, copy.files, limits, environment(command[0], language))


def _argument(path: str) -> str:
    """A file's name, which no tool may take for an option."""
    return f"./{path}" if path.startswith(("-", "@", "+")) else path


def _matches(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text) if pattern else None


def _check_libraries(log: str, language: Language) -> None:
    if (found := _matches(language.missing_library, log)) and found[1] in language.libraries:
        raise LifemarkError(
            f"The program uses {found[1]}, which is not installed. {language.install_library}"
        )


def _crash(run: Run, said: str, language: Language) -> str:
    """How it crashed. A failing status by itself is a clean ending."""
    if found := _matches(language.crash, said):
        return " ".join((found.groupdict().get("message") or found[0]).split())
    if run.status and run.status < 0:
        name = next((known.name for known in signal.Signals if known == -run.status), str(-run.status))
        return SIGNALS.get(name, f"it was ended by signal {name}")
    return ""
