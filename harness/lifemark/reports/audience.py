"""What a student may see of a result: of a hidden test, its marks and nothing else."""

from msgspec.structs import replace

from lifemark.model.result import Result, StageResult, TestResult


def for_student(result: Result) -> Result:
    parts = {name: replace(part, tests=tuple(map(_test, part.tests))) for name, part in result.parts.items()}
    return replace(result, parts=parts)


def _test(test: TestResult) -> TestResult:
    stages = tuple(_stage(stage, number) for number, stage in enumerate(test.stages, 1))
    if test.hidden:
        return TestResult("Hidden test", stages, test.counted, hidden=True)
    return replace(test, stages=stages)


def _stage(stage: StageResult, number: int) -> StageResult:
    if not stage.hidden:
        return stage
    verdict = "Only your teacher can see this test."
    return replace(
        stage, title=f"Hidden stage {number}", verdict=verdict, start=None, expected=None, actual=None
    )
