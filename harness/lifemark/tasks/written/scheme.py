"""The written parts as a task file describes them."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from lifemark.tasks.entry import Entry, Marks, SpecError

Word = Annotated[str, Meta(pattern=r"^[^\sA-Z]+$")]


class PointSpec(Entry, frozen=True):
    text: str
    marks: Marks = 1


class ConditionSpec(Entry, frozen=True):
    part: str
    gave: tuple[int, ...]


class AnswerSpec(Entry, frozen=True):
    number: int
    marks: Marks
    why: str = ""
    only_if: ConditionSpec | None = None


class StepSpec(Entry, frozen=True):
    about: Annotated[tuple[Word, ...], Meta(min_length=1)]
    numbers: tuple[int, ...]
    marks: Marks


class ReferralSpec(Entry, frozen=True):
    numbers: tuple[int, ...]
    why: str


class WrittenSpec(Entry, frozen=True):
    part: Annotated[str, Meta(pattern=r"\w")]
    marks: Marks
    question: str
    title: str = "A written answer"
    model: str = ""
    rubric: tuple[PointSpec, ...] = ()
    answers: tuple[AnswerSpec, ...] = ()
    steps: tuple[StepSpec, ...] = ()
    for_teacher: tuple[ReferralSpec, ...] = ()
    working: tuple[int, ...] = ()

    @property
    def telling(self) -> frozenset[int]:
        """The numbers that show a text to be an answer to this part."""
        return frozenset(answer.number for answer in self.answers)

    @property
    def creditable(self) -> frozenset[int]:
        return self.telling.union(*(e.numbers for e in self.steps), *(e.numbers for e in self.for_teacher))


def check_scheme(written: Sequence[WrittenSpec], taken: Iterable[str]) -> None:
    names = list(taken)
    steps: dict[str, set[int]] = {}
    for index, spec in enumerate(written):
        at = ("written", index)
        if spec.part in names:
            raise SpecError(f"there is already a part {spec.part}. Rename one.", *at, "part")
        for key, entries in (("rubric", spec.rubric), ("steps", spec.steps)):
            if sum(entry.marks for entry in entries) > spec.marks:
                raise SpecError(f"these add up to more than the part's {spec.marks} marks.", *at, key)
        for place, answer in enumerate(spec.answers):
            here = (*at, "answers", place)
            if answer.marks > spec.marks:
                raise SpecError(f"this earns more than the part's {spec.marks} marks.", *here)
            if answer.number in spec.working:
                raise SpecError(f"{answer.number} is also under `working`. Take it out of there.", *here)
            if answer.only_if and not steps.get(answer.only_if.part, set()) >= set(answer.only_if.gave):
                raise SpecError("`only_if` must name an earlier part, and numbers from its `steps`.", *here)
        names.append(spec.part)
        steps[spec.part] = {number for step in spec.steps for number in step.numbers}
