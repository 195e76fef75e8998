"""A result without its evidence: the record in results.json, and a row of every table."""

from msgspec.structs import replace

from lifemark.model.result import (
    Check,
    Diagnosis,
    Example,
    PartResult,
    Record,
    Replay,
    Result,
    Student,
    Timing,
)

FORMAT = 1


class StageSummary(Record, frozen=True):
    id: str
    test: str
    title: str
    marks: int
    out_of: int
    verdict: str
    computed: int


class PartSummary(Record, frozen=True):
    marks: int | None
    out_of: int
    stages: tuple[StageSummary, ...]
    title: str
    computed: int | None  # before the teacher's decision
    comment: str
    needs_review: bool


class Summary(Record, frozen=True):
    id: str
    name: str
    marks: int
    out_of: int
    parts: dict[str, PartSummary]
    needs_review: bool
    review_reasons: tuple[str, ...]
    diagnoses: tuple[Diagnosis, ...]
    checks: tuple[Check, ...]
    example: Example | None  # without its boards
    notes: tuple[str, ...]
    language: str
    sandbox: str
    error: str
    timing: Timing | None
    student: Student

    @property
    def computed(self) -> int:
        """The total if no computed mark had been changed."""
        parts = self.parts.values()
        return sum((part.marks or 0) if part.computed is None else part.computed for part in parts)

    @property
    def unmarked(self) -> list[str]:
        return [name for name, part in self.parts.items() if part.marks is None]


def summarise(result: Result) -> Summary:
    return Summary(
        id=result.id,
        name=result.name,
        marks=result.marks,
        out_of=result.out_of,
        parts={name: _part(part, bool(result.reasons(name))) for name, part in result.parts.items()},
        needs_review=bool(result.review_reasons),
        review_reasons=tuple(result.review_reasons),
        diagnoses=result.advice.diagnoses,
        checks=result.advice.checks,
        example=result.advice.example and replace(result.advice.example, replay=Replay("", ())),
        notes=result.notes,
        language=result.language,
        sandbox=result.sandbox,
        error=result.error,
        timing=result.timing,
        student=result.student,
    )


def _part(part: PartResult, needs_review: bool) -> PartSummary:
    stages = (
        StageSummary(
            id=s.id,
            test=test.name,
            title=s.title,
            marks=s.marks,
            out_of=s.out_of,
            verdict=s.verdict,
            computed=s.marks if s.overridden is None else s.overridden,
        )
        for test in part.tests
        if test.counted
        for s in test.stages
    )
    return PartSummary(
        marks=part.marks,
        out_of=part.out_of,
        stages=tuple(stages),
        title=part.title,
        computed=part.computed,
        comment=part.decided.comment if part.decided else "",
        needs_review=needs_review,
    )


def score(marked: Result | Summary) -> str:
    """The total in words, which never hides that something is unmarked."""
    if len(marked.unmarked) == len(marked.parts):
        return "unmarked"
    waiting = f" ({', '.join(marked.unmarked)} unmarked)" if marked.unmarked else ""
    return f"{marked.marks}/{marked.out_of}{waiting}"
