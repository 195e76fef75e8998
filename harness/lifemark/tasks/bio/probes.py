"""Runs beyond the marked tests: what to type, and what the program showed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from lifemark.tasks.bio.faults import Placing, right_physics
from lifemark.tasks.bio.game import QUIT, Game
from lifemark.tasks.bio.marker import MarkedTest
from lifemark.tasks.bio.sitting import Sitting, sit
from lifemark.tasks.diagnosis.physics import Live, decisions, step
from lifemark.tasks.task import Runnable
from lifemark_reference import Board
from lifemark_reference.patterns import soup

FRESH, IGNORED = "Other start boards", "Input to be ignored"
# Each script opens with one step, from which a wrong rule can be read off.
SCRIPTS = {
    FRESH: ("+1", "+1", "+2", "+3", "+2", "+4"),
    "Mixing # and +": ("#1", "#3", "+1", "#7", "+2", "#9"),
    "Going back": ("+1", "+3", "#2", "+1", "#1"),
    "Long numbers": ("#1", "#12", "+11"),
    "#0 and +0": ("#0", "+0", "+1", "+0", "+2", "#0"),
}
JUNK = ("hello", "", "#abc", "7", "-5")
LIFETIME = 24  # generations for which a start board should keep changing
HEADROOM = 10  # a probe may take this many times as long as a marked test did


@dataclass(frozen=True)
class Probe:
    start: Board
    commands: tuple[str, ...]


@dataclass(frozen=True)
class Evidence:
    probe: Probe
    shown: tuple[Live | None, ...]  # generation 0, then each command as far as the program got
    stopped: str = ""  # how, if it did so at the last of those
    sitting: Sitting | None = None


def start_boards(game: Game, shape: Board, count: int) -> list[Board]:
    """Lopsided boards that keep changing, reach every edge, and between them meet every neighbour count."""
    physics, (height, width) = right_physics(game), game.size
    merits = {}
    for seed in range(80):
        rows = soup(f"start {seed}", shape.width, shape.height, density=35 + seed % 6 * 10)
        block = Board.from_rows([f"{row:0{shape.width}b}".translate({48: ".", 49: "0"}) for row in rows])
        history = [Placing().place(game, block)]
        while len(history) < LIFETIME:
            history.append(step(physics, game.size, game.rule, history[-1]))
        early = frozenset[tuple[int, int]]().union(*history[:10])
        edges = len({row for row, _ in early} & {0, height - 1}) + len({c for _, c in early} & {0, width - 1})
        met = {(alive, n) for alive, n, _ in decisions(physics, game.size, *next(pairwise(history)))}
        merits[block] = (len(set(history)), edges, met)
    chosen: list[Board] = []
    covered: set[tuple[bool, int]] = set()

    def merit(block: Board) -> float:
        lifetime, edges, met = merits[block]
        return (
            lifetime / 4
            + edges * (3 if len(chosen) < 2 else 1)
            + 2 * len(met - covered)
            - 100 * (block in chosen)
        )

    while len(chosen) < count:
        chosen.append(max(merits, key=merit))
        covered |= merits[chosen[-1]][2]
    return chosen


def evidence_of(probe: Probe, sitting: Sitting, boards: Sequence[Board | None]) -> Evidence:
    seen = sitting.observation
    shown = [board.live if board else None for board in boards][: len(probe.commands) + 1]
    if sitting.late or sitting.reached > len(probe.commands) or not (seen.ended or seen.limit):
        return Evidence(probe, tuple(shown), "", sitting)
    how = f"was stopped at {seen.limit}" if seen.limit else "crashed" if seen.crash else "ended"
    return Evidence(probe, (*shown[: sitting.reached], None), how, sitting)


class Prober:
    """Tries more inputs on a program, reading it as the marked tests learned to."""

    def __init__(self, game: Game, program: Runnable, marked: Sequence[MarkedTest], seconds: float) -> None:
        self.game, self.first = game, marked[0]
        slowest = max((test.seen.seconds for test in marked if not test.seen.limit), default=0)
        self.hurried = slowest * HEADROOM > seconds  # so running out of time shows nothing
        self.program = program.within(min(seconds, max(0.5, slowest * HEADROOM)))
        self.patience = min(test.patience for test in marked)

    def __call__(self, probe: Probe) -> Evidence:
        evidence = self._try(probe, self.patience)
        if evidence.sitting and evidence.sitting.observation.guessed and None in evidence.shown:
            evidence = self._try(probe, 10 * self.patience if self.patience < 0.1 else self.patience)
        return evidence

    def _try(self, probe: Probe, patience: float) -> Evidence:
        commands = (*probe.commands, *[QUIT] * self.first.sitting.late)
        sitting = sit(self.program, self.first.reader, probe.start, commands, patience)
        grids = (sitting.reading(stage).boards for stage in range(len(probe.commands) + 1))
        boards = [
            self.first.symbols.translate(found[-1], self.game.empty) if found else None for found in grids
        ]
        evidence = evidence_of(probe, sitting, boards)
        limit = sitting.observation.limit_kind
        if limit == "clock" or (limit and self.hurried):  # it may only be slow, so say nothing of that stage
            return Evidence(probe, evidence.shown[:-1], "", sitting)
        return evidence
