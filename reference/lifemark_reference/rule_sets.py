"""Every rule set, counted, and many of them played side by side: one in each bit of an integer."""

from collections.abc import Sequence
from itertools import combinations

from lifemark_reference.board import DIRECTIONS, Board
from lifemark_reference.rule import Rule

COUNTS = range(len(DIRECTIONS) + 1)


def count_sets() -> list[frozenset[int]]:
    """Every choice of neighbour counts. Each is one birth rule, and one survival rule."""
    return [frozenset(chosen) for size in range(len(COUNTS) + 1) for chosen in combinations(COUNTS, size)]


def single_birth_rules() -> list[Rule]:
    survivals = count_sets()
    return [Rule(frozenset({birth}), survival) for birth in COUNTS for survival in survivals]


def emptying(board: Board, generation: int, rules: Sequence[Rule]) -> list[Rule]:
    """The rules under which this generation of the board is empty."""
    everyone = (1 << len(rules)) - 1
    births = [sum(1 << bit for bit, rule in enumerate(rules) if n in rule.birth) for n in COUNTS]
    survivals = [sum(1 << bit for bit, rule in enumerate(rules) if n in rule.survival) for n in COUNTS]
    cells = {cell: everyone if cell in board.live else 0 for cell in board.cells()}

    def step(row: int, column: int) -> int:
        exactly = [everyone]  # for each count, the rules under which the cell has that many neighbours
        for down, right in DIRECTIONS:
            r, c = row + down, column + right
            on = cells.get((r % board.height, c % board.width) if board.torus else (r, c), 0)
            exactly = [a & ~on | b & on for a, b in zip([*exactly, 0], [0, *exactly], strict=True)]
        alive = cells[row, column]
        return sum(exactly[n] & (alive & survivals[n] | ~alive & births[n]) for n in COUNTS)

    for _ in range(generation):
        cells = {cell: step(*cell) for cell in cells}
    occupied = 0
    for bits in cells.values():
        occupied |= bits
    return [rule for bit, rule in enumerate(rules) if not occupied >> bit & 1]
