"""Mutant Life on a torus, with Python's big integers as the vector unit.

This file imports only the standard library, so that it is a Challenge entry as it stands.

The rows are dealt out, like cards, to a few integers called lanes. The rows above and below
those of one lane are then at the same bits of the lanes on either side, so that only sideways
neighbours need a shift, and a lane is small enough for all its partial sums to stay in cache.
"""

from collections.abc import Callable
from math import isqrt
from operator import and_, or_, xor
from typing import NamedTuple

LANE_BITS = 50_000  # smaller lanes pay more to the interpreter, larger ones to the seam and the cache
SAMPLE_BITS = 8_000  # how much of two generations is compared first
COUNTS = 0x1FF  # the bits of a rule that mean something
CONWAY_RULES = (0x008, 0x1F3)

# Cells, the ones bit of their neighbour counts, and four bits worth two each -> the next cells.
Circuit = Callable[[int, int, int, int, int, int], int]


class Rect(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


class BitMap(NamedTuple):
    """One bit a cell, the most significant leftmost. Row r starts at byte `r * rowBytes`."""

    baseAddr: bytearray
    rowBytes: int
    bounds: Rect


def propagate_life(cells: BitMap, num_generations: int, birth_rules: int, death_rules: int) -> int:
    """Advance a torus in place, and return the number of generations processed.

    Bit n of `birth_rules` fills an empty cell with n live neighbours, and bit n of `death_rules`
    empties a live one. A generation equal to the one before it is counted, and is the last.
    Impossible arguments raise TypeError or ValueError before anything is written.
    """
    _check(cells, num_generations, birth_rules, death_rules)
    torus = _Torus(cells.bounds.right, cells.bounds.bottom)
    rules = (birth_rules & COUNTS, death_rules & COUNTS)
    circuit = _conway if rules == CONWAY_RULES else _circuit(*rules, torus.every_bit)

    lanes = torus.read(cells)
    landmark, landmark_at = lanes, 0
    generation = steps = 0
    while generation < num_generations:
        if steps % torus.margin == 0:
            lanes = torus.wrapped(lanes)
        before, lanes = lanes, torus.step(lanes, circuit)
        generation += 1
        steps += 1
        if torus.same(lanes, before):
            break
        # Brent's method: a landmark that moves ever more rarely is met again by any cycle.
        if torus.same(lanes, landmark):
            period = steps - landmark_at
            generation += (num_generations - generation) // period * period
        elif steps > 2 * landmark_at:
            landmark, landmark_at = lanes, steps
    if generation:
        torus.write(lanes, cells)
    return generation


class _Torus:
    """Where the cells of one size of world lie in the lanes.

    Row r is slot `r // lane_count` of lane `r % lane_count`, and slot 0 is the least significant.
    Slots left over after the last row carry on round the torus, repeating the first rows.

    A slot has a margin on each side, holding a copy of the row's far end. Wrong bits creep in from
    the edges of a slot by one a generation, so a margin of m bits lasts for m generations.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # The square root balances computing the margins against refilling them.
        self.slot_bytes = (width + isqrt(width) + 1 + 7) // 8
        self.slot_bits = 8 * self.slot_bytes
        self.margin = min(width, (self.slot_bits - width) // 2)

        self.lane_count = min(height, _divide_up(height * self.slot_bits, LANE_BITS))
        self.slots = _divide_up(height, self.lane_count)
        self.lane_count = _divide_up(height, self.slots)
        self.repeated_rows = self.lane_count * self.slots - height
        self.last_slot = (self.slots - 1) * self.slot_bits

        self.one_slot = (1 << self.slot_bits) - 1
        self.every_bit = (1 << self.slots * self.slot_bits) - 1
        self.in_bounds = self._in_each_slot(width, self.margin)
        self.sample = self.in_bounds & ((1 << SAMPLE_BITS) - 1)
        self.east_end = self._in_each_slot(self.margin, self.margin)
        self.west_end = self._in_each_slot(self.margin, width)

    def _in_each_slot(self, length: int, lowest: int) -> int:
        run = ((1 << length) - 1) << lowest
        return int.from_bytes(run.to_bytes(self.slot_bytes) * self.slots)

    def read(self, cells: BitMap) -> list[int]:
        """The lanes of a bitmap. Their margins are not yet filled."""
        data, used = cells.baseAddr, _divide_up(self.width, 8)
        gap = bytes(self.slot_bytes - used)
        lanes = []
        for first in range(self.lane_count):
            rows = range(first, self.slots * self.lane_count, self.lane_count)
            starts = [row % self.height * cells.rowBytes for row in reversed(rows)]
            lane = int.from_bytes(gap.join([data[start : start + used] for start in starts]))
            lanes.append(lane << self.margin >> (-self.width % 8))
        return lanes

    def write(self, lanes: list[int], cells: BitMap) -> None:
        data, used = cells.baseAddr, _divide_up(self.width, 8)
        for first, lane in enumerate(lanes):
            aligned = (lane & self.in_bounds) << (-self.width % 8) >> self.margin
            packed = aligned.to_bytes(self.slots * self.slot_bytes)
            end = len(packed)
            for row in range(first, self.height, self.lane_count):
                start = row * cells.rowBytes
                data[start : start + used] = packed[end - used : end]
                end -= self.slot_bytes

    def wrapped(self, lanes: list[int]) -> list[int]:
        """The same cells, with fresh margins."""
        inside, east, west, width = self.in_bounds, self.east_end, self.west_end, self.width
        return [lane & inside | (lane & east) << width | (lane & west) >> width for lane in lanes]

    def same(self, these: list[int], those: list[int]) -> bool:
        # An `and` costs only as much as its shorter side, and a few rows usually settle it.
        if these[0] & self.sample != those[0] & self.sample:
            return False
        return not any((this ^ that) & self.in_bounds for this, that in zip(these, those, strict=True))

    def step(self, lanes: list[int], circuit: Circuit) -> list[int]:
        """The next generation, by full adders: along each row, then down each three rows."""
        # The first and last lanes are neighbours, one slot apart, so their sums are needed early.
        last, repeated = len(lanes) - 1, self.repeated_rows
        early = {index: _row_sums(lanes[index]) for index in {0, repeated, last - repeated, last}}
        row1, row2, beside1, beside2 = early[0]
        up1 = self._above_first(early[last][0], early[last - repeated][0])
        up2 = self._above_first(early[last][1], early[last - repeated][1])
        seam1 = self._below_last(row1, early[repeated][0])
        seam2 = self._below_last(row2, early[repeated][1])
        early[last + 1] = (seam1, seam2, 0, 0)

        result = []
        for below, alive in enumerate(lanes, 1):
            down1, down2, pair1, pair2 = early.get(below) or _row_sums(lanes[below])
            odd = up1 ^ down1
            carry = up1 & down1 | odd & beside1
            result.append(circuit(alive, odd ^ beside1, carry, up2, beside2, down2))
            up1, up2 = row1, row2
            row1, row2 = down1, down2
            beside1, beside2 = pair1, pair2
        return result

    def _above_first(self, last_lane: int, lane_of_bottom_row: int) -> int:
        return (last_lane << self.slot_bits | lane_of_bottom_row >> self.last_slot) & self.every_bit

    def _below_last(self, first_lane: int, lane_of_next_row: int) -> int:
        return first_lane >> self.slot_bits | (lane_of_next_row & self.one_slot) << self.last_slot


def _row_sums(lane: int) -> tuple[int, int, int, int]:
    """The ones and twos bits of each three cells in a row, then of the outer two alone."""
    west, east = lane >> 1, lane << 1
    ones, twos = west ^ east, west & east
    return ones ^ lane, ones & lane | twos, ones, twos


def _conway(alive: int, ones: int, a: int, b: int, c: int, d: int) -> int:
    """Two or three neighbours means exactly one of a to d: an odd number, all in one pair."""
    return (a ^ b ^ c ^ d) & ((a | b) ^ (c | d)) & (ones | alive)


def _circuit(birth_rules: int, death_rules: int, every_bit: int) -> Circuit:
    """Gates for any rule, found by splitting its truth table on one input at a time."""
    # A wire is known by its truth table: bit `2 * count + alive` is its value for such a cell.
    everywhere = 0xFFFF
    inputs = [0xAAAA, 0xCCCC, 0xF0F0, 0xFF00]  # alive, then the ones, twos and fours of the count
    wires = [0, everywhere, *inputs]
    gates: list[tuple[Callable[[int, int], int], int, int]] = []

    def gate(operation: Callable[[int, int], int], left: int, right: int) -> int:
        table = operation(left, right)
        if table not in wires:
            gates.append((operation, wires.index(left), wires.index(right)))
            wires.append(table)
        return table

    def outcomes(count: int) -> int:
        return birth_rules >> count & 1 | (~death_rules >> count & 1) << 1

    rule = _build(sum(outcomes(count) << 2 * count for count in range(8)), inputs, wires, gate)
    # Eight neighbours look like none in three bits, so some rules need those cells flipped.
    flipped = _build(0x5555 * (outcomes(0) ^ outcomes(8)), inputs, wires, gate)
    rule_wire, flipped_wire = wires.index(rule), wires.index(flipped)

    def circuit(alive: int, ones: int, a: int, b: int, c: int, d: int) -> int:
        one_ab, one_cd, both_ab, both_cd = a ^ b, c ^ d, a & b, c & d
        values = [0, every_bit, alive, ones, one_ab ^ one_cd, both_ab ^ both_cd | one_ab & one_cd]
        for operation, left, right in gates:
            values.append(operation(values[left], values[right]))
        if flipped:
            return values[rule_wire] ^ both_ab & both_cd & values[flipped_wire]
        return values[rule_wire]

    return circuit


def _build(table: int, inputs: list[int], wires: list[int], gate: Callable[..., int]) -> int:
    """Add gates until a wire has this truth table, which depends on `inputs` alone."""
    if table in wires:
        return table
    *others, chosen = inputs
    distance = 1 << len(others)
    off, on = table & ~chosen, table & chosen
    off, on = off | off << distance, on | on >> distance
    base = _build(off, others, wires, gate)
    if off | chosen == table:
        return gate(or_, base, chosen)
    if off == on:
        return base
    return gate(xor, base, gate(and_, chosen, _build(off ^ on, others, wires, gate)))


def _divide_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


def _check(cells: BitMap, num_generations: int, birth_rules: int, death_rules: int) -> None:
    bounds, row_bytes = cells.bounds, cells.rowBytes
    numbers = {
        "rowBytes": row_bytes,
        **{f"bounds.{side}": getattr(bounds, side) for side in Rect._fields},
        "the number of generations": num_generations,
        "the birth rules": birth_rules,
        "the death rules": death_rules,
    }
    for name, number in numbers.items():
        if not isinstance(number, int):
            raise TypeError(f"{name} must be an integer, not {type(number).__name__}")
    if not isinstance(cells.baseAddr, bytearray):
        raise TypeError(f"baseAddr must be a bytearray, not {type(cells.baseAddr).__name__}")

    width, height, size = bounds.right, bounds.bottom, len(cells.baseAddr)
    if bounds.top or bounds.left:
        raise ValueError(f"bounds.top and bounds.left must be 0, not {bounds.top} and {bounds.left}")
    if not (0 < width < 0x8000 and 0 < height < 0x8000):
        raise ValueError(f"each side of the world must be from 1 to 32767 cells, not {width}x{height}")
    if row_bytes % 2 or not 0 < row_bytes < 0x4000:
        raise ValueError(f"rowBytes must be even, positive and under 0x4000, not {row_bytes}")
    if 8 * row_bytes < width:
        raise ValueError(f"rowBytes is {row_bytes}, too few for a row of {width} cells")
    if size < row_bytes * height:
        raise ValueError(f"baseAddr has {size} bytes, too few for {height} rows of {row_bytes}")
    if num_generations < 0:
        raise ValueError(f"the number of generations cannot be negative, but is {num_generations}")
