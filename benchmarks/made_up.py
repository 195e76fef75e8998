"""Classes of any size, in which no two programs are the same, and the marks that each must get."""

import json
import random
import sys
from pathlib import Path

PROGRAM = """\
# Life, by student {number}
{imports}
SIZE = 11


def {show}({board}):
    {heading}
    for row in {board}:
        print({gap!r}.join({on!r} if cell else {off!r} for cell in row))


def {count}({board}, r, c):
    total = 0
    for i in (r - 1, r, r + 1):
        for j in (c - 1, c, c + 1):
            if {neighbour} and {inside}:
                total += {board}[i % SIZE][j % SIZE]
    return total


def {step}({board}):
    new = {new}
    for r in range(SIZE):
        for c in range(SIZE):
            n = {count}({board}, r, c)
            new[r][c] = int({lives})
    return new


def main():
    first = [[0] * SIZE for _ in range(SIZE)]
    for r in range(5):
        for c, symbol in enumerate(input({row_prompt!r}).strip()):
            first[r + 3][c + 3] = int(symbol == "0")
    {board} = [row[:] for row in first]
    {show}({board})
    while True:
        command = input({prompt!r}).strip()
        if command == "-1":
            break
        if {valid}:
            steps = int(command[1:])
            if {restarts}:
                {board} = [row[:] for row in first]
            for _ in range(steps):
                {board} = {step}({board})
            {show}({board})


main()
"""
STYLES = {
    "imports": ("", "", "", "import sys", "import copy", "import sys, os", "import re"),
    "board": ("board", "grid", "cells", "world", "b"),
    "show": ("show", "display", "print_board", "draw"),
    "count": ("count", "neighbours", "live_around"),
    "step": ("step", "next_generation", "evolve", "tick"),
    "heading": ("pass", "print()", "print('The board:')", "print('-' * 30)"),
    "gap": ("", "", " "),
    "on": ("0", "0", "0", "O", "#", "*"),
    "off": (".",),
    "row_prompt": ("", "Row: ", "Enter a row of 5 cells: "),
    "prompt": ("", "> ", "Enter #n, +n or -1: "),
}
RIGHT = {
    "neighbour": "(i, j) != (r, c)",
    "inside": "0 <= i < SIZE and 0 <= j < SIZE",
    "new": "[[0] * SIZE for _ in range(SIZE)]",
    "lives": "n == 3 or (n == 2 and {board}[r][c])",
    "valid": 'command[:1] in ("#", "+") and command[1:].isdigit()',
    "restarts": 'command[0] == "#"',
}
# The diagnosis, the marks, and what is written differently.
FAULTS = [
    ("wraps-around", 17, {"inside": "True"}),
    ("negative-index", 17, {"inside": "i < SIZE and j < SIZE"}),
    ("updates-in-place", 6, {"new": "{board}"}),
    ("counts-itself", 6, {"neighbour": "True"}),
    ("wrong-rule", 6, {"lives": "n == 3 or (n == 4 and {board}[r][c])"}),
    ("hash-is-relative", 25, {"restarts": "False"}),
    ("plus-is-absolute", 22, {"restarts": "True"}),
    ("other-input", 25, {"valid": "True"}),
    ("unexplained", 17, {"lives": "(n == 3 or (n == 2 and {board}[r][c])) and (r, c) != (3, 3)"}),
]

Expected = dict[str, tuple[int, list[str]]]


def write_class(folder: Path, size: int, faulty: bool = False) -> Expected:
    """With `faulty`, every third program has a fault."""
    folder.mkdir()
    chance, expected = random.Random(size), {}
    for number in range(size):
        style = {key: chance.choice(choices) for key, choices in STYLES.items()}
        fault = FAULTS[number // 3 % len(FAULTS)] if faulty and number % 3 == 0 else None
        logic = {key: text.format(**style) for key, text in (RIGHT | (fault[2] if fault else {})).items()}
        name = f"student-{number:04}"
        (folder / f"{name}.py").write_text(PROGRAM.format(number=number, **style, **logic))
        expected[name] = (fault[1], [fault[0]]) if fault else (25, [])
    return expected


def check_marks(output: Path, expected: Expected) -> str:
    """Stop unless every mark and diagnosis is right. Gives the sandbox that was used."""
    results = json.loads((output / "results.json").read_bytes())
    found = {r["id"]: (r["marks"], [d["id"] for d in r["diagnoses"]]) for r in results["submissions"]}
    if wrong := [name for name in expected if found.get(name) != expected[name]]:
        sys.exit(f"{wrong[0]} should have {expected[wrong[0]]}, and has {found.get(wrong[0])}.")
    if len(list((output / "students").iterdir())) != len(expected):
        sys.exit("A student has no page.")
    return str(results["sandbox"])
