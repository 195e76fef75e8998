"""A BIO task as its file describes it, and the tests that follow once it has been checked."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta, field

from lifemark.running.languages import Language, load_languages
from lifemark.tasks.bio.game import COMMAND, QUIT, Game
from lifemark.tasks.task import Entry, Marks, Spec, SpecError
from lifemark_reference import Board, Rule

FURTHEST = 1000  # generations in one command: a plain program must manage them within the time limit

Side = Annotated[int, Meta(ge=5, le=60)]


class StageSpec(Entry, frozen=True):
    marks: Marks
    send: str | None = None  # left out for generation 0
    board: str | None = None


class TestSpec(Entry, frozen=True):
    name: str
    start: str
    stages: Annotated[tuple[StageSpec, ...], Meta(min_length=1)]
    hidden: bool = False  # students see its marks, and nothing else


class BioSpec(Spec, frozen=True, kw_only=True, tag="bio"):
    part: str = "2a"
    rows: Side
    columns: Side
    rule: str
    edges: Literal["dead", "wrap"]
    tests: Annotated[tuple[TestSpec, ...], Meta(min_length=1)]
    substitutes: tuple[TestSpec, ...] = ()
    languages: dict[str, Language] = field(default_factory=dict)  # besides the built-in ones

    def hides(self, test: TestSpec) -> bool:
        """A substitute would give away the start board that it shares with a hidden test."""
        secret = [other.start.split() for other in self.tests if other.hidden]
        return test.hidden or (test in self.substitutes and test.start.split() in secret)


@dataclass(frozen=True)
class Stage:
    id: str
    command: str | None
    marks: int
    board: Board | None  # None for the ending


@dataclass(frozen=True)
class Test:
    name: str
    start: Board
    stages: tuple[Stage, ...]
    hidden: bool = False

    @property
    def commands(self) -> list[str]:
        return [stage.command for stage in self.stages if stage.command is not None]


def game_of(spec: BioSpec) -> Game:
    try:
        return Game(Board(spec.rows, spec.columns, torus=spec.edges == "wrap"), Rule.parse(spec.rule))
    except ValueError as error:
        raise SpecError(f"{error}.", "rule") from None


def checked_tests(task: BioSpec, key: Literal["tests", "substitutes"], prefix: str = "") -> list[Test]:
    return [
        replace(_test(game_of(task), spec, f"{prefix}{index + 1}", key, index), hidden=task.hides(spec))
        for index, spec in enumerate(getattr(task, key))
    ]


def checked_languages(task: BioSpec) -> dict[str, Language]:
    """The task's own come first, so that one may take over a built-in language's extension."""
    for name, language in task.languages.items():
        if problem := language.problem():
            raise SpecError(problem[1], "languages", name, problem[0])
    return task.languages | {
        name: kind for name, kind in load_languages().items() if name not in task.languages
    }


def _test(game: Game, spec: TestSpec, label: str, *path: str | int) -> Test:
    start = _board(spec.start, *path, "start")
    spare = (game.empty.height - start.height, game.empty.width - start.width)
    if any(room < 0 or room % 2 for room in spare):
        raise SpecError(
            f"a {start.height}x{start.width} start board has no place in the exact centre of a "
            f"{game.empty.height}x{game.empty.width} board. Change one of the sizes.",
            *path,
            "start",
        )
    answers = game.play(start, [stage.send or "" for stage in spec.stages[1:]])
    stages = []
    for index, stage in enumerate(spec.stages):
        at = (*path, "stages", index)
        _check_command(stage.send, index == 0, index == len(spec.stages) - 1, *at)
        answer = next(answers, None)
        if stage.board is not None and _board(stage.board, *at, "board").rows() != (answer and answer.rows()):
            cure = f"Leave it out, or make it:\n{answer}" if answer else "Leave it out."
            raise SpecError(f"this board is not what the rules give. {cure}", *at, "board")
        stages.append(Stage(f"{label}.{index + 1}", stage.send, stage.marks, answer))
    return Test(spec.name, start, tuple(stages))


def _check_command(command: str | None, first: bool, last: bool, *path: str | int) -> None:
    if first and command is not None:
        raise SpecError("a test's first stage is generation 0, and sends nothing. Add it before this.", *path)
    if command and COMMAND.fullmatch(command) and int(command[1:]) > FURTHEST:
        raise SpecError(f"a test may ask for {FURTHEST:,} generations at most. Ask for fewer.", *path)
    if not first and not COMMAND.fullmatch(command or "") and not (last and command == QUIT):
        raise SpecError(f'this stage needs `send:` with "#n" or "+n", or "{QUIT}" if it is the last.', *path)


def _board(text: str, *path: str | int) -> Board:
    try:
        return Board.from_rows(text.split())
    except ValueError as error:
        raise SpecError(f"{error}.", *path) from None
