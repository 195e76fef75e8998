"""From a task's name or file to a task that has been checked."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

import lifemark_fixtures
from lifemark.errors import LifemarkError
from lifemark.model.submission import Submission
from lifemark.running.languages import load_languages
from lifemark.tasks.bio.spec import BioSpec
from lifemark.tasks.bio.task import BioTask
from lifemark.tasks.document import Document
from lifemark.tasks.task import FORMAT, Spec, SpecError, Task
from lifemark.tasks.written.scheme import check_scheme
from lifemark.text import listing

BUILT_IN = ("bio", "challenge")
CHALLENGE_WORDS = re.compile(rb"propagate_?life\b|\b(?:rowBytes|baseAddr)\b", re.IGNORECASE)


def task_file(name: str) -> Path:
    if name in BUILT_IN:
        return lifemark_fixtures.FOLDER / f"{name}.yaml"
    if not Path(name).is_file():
        raise LifemarkError(f"There is no task {name}. Give {listing([*BUILT_IN, 'a YAML file'], 'or')}.")
    return Path(name)


def infer_task(submissions: Sequence[Submission]) -> str:
    """The Challenge, if half of the work uses its names. A sample is enough to tell."""
    votes = []
    for submission in submissions[:: max(1, len(submissions) // 25)]:
        with suppress(LifemarkError):
            files = submission.read().files
            sources = [
                files[path] for path in files if any(kind.owns(path) for kind in load_languages().values())
            ]
            if any(source.strip() for source in sources):
                votes.append(any(CHALLENGE_WORDS.search(source.replace(b"\0", b"")) for source in sources))
    return "challenge" if votes and 2 * sum(votes) >= len(votes) else "bio"


def load_task(name: str, powerpc: bool = False) -> Task[Spec]:
    document = Document(task_file(name))
    data = document.data()
    try:
        if data.get("format") != str(FORMAT):
            raise SpecError(f"this lifemark reads task files that say `format: {FORMAT}`.", "format")
        if data.get("kind") == "challenge":
            from lifemark.tasks.challenge.spec import ChallengeSpec
            from lifemark.tasks.challenge.task import ChallengeTask

            return _checked(ChallengeTask(msgspec.convert(data, ChallengeSpec, strict=False), powerpc))
        if data.get("kind") != "bio":
            raise SpecError("a task file must say `kind: bio` or `kind: challenge`.", "kind")
        if powerpc:
            raise LifemarkError(
                "--powerpc is for the Challenge only. Leave it out, or give --task challenge."
            )
        return _checked(BioTask(msgspec.convert(data, BioSpec, strict=False)))
    except SpecError as error:
        raise document.error(error.path, str(error)) from None
    except msgspec.ValidationError as error:
        raise document.error(*_explain(str(error))) from None


def _checked(task: Task[Spec]) -> Task[Spec]:
    check_scheme(task.spec.written, task.parts)
    names = [*task.parts, *(written.part for written in task.spec.written)]
    for index, adjustment in enumerate(task.spec.adjustments):
        if adjustment.part not in names:
            cure = f"Give {listing(names, 'or')}."
            raise SpecError(f"there is no part {adjustment.part}. {cure}", "adjustments", index, "part")
    return task


def _explain(error: str) -> tuple[list[str | int], str]:
    """Where msgspec's complaint points, and the complaint in a teacher's words."""
    message, _, place = error.partition(" - at `$")
    path: list[str | int] = [int(step) if step.isdigit() else step for step in re.findall(r"\w+", place)]
    if found := re.search(r"unknown field `(.*)`", message):
        return [*path, found[1]], f"`{found[1]}` means nothing here. Check its spelling and its indentation."
    if found := re.search(r"missing required field `(.*)`", message):
        return path, f"this entry needs `{found[1]}:`. Add it."
    message = re.sub(r", got .*| \| null", "", message)
    words = {"int": "a whole number", "float": "a number", "str": "text", "array": "a list"}
    words |= {"object": "`key: value` lines", "bool": "true or false"}
    message = re.sub(r"`(\w+)`", lambda found: words.get(found[1], found[0]), message)
    key = next((step for step in reversed(path) if isinstance(step, str)), "task")
    return path, f"`{key}` is not right. {message.replace('enum value', 'choice')}."
