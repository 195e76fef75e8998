"""Which counts of live neighbours give birth, and which let a cell survive."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    birth: frozenset[int]
    survival: frozenset[int]

    def lives(self, alive: bool, neighbours: int) -> bool:
        """Whether a cell is on in the next generation."""
        return neighbours in (self.survival if alive else self.birth)

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """Read `B3/S23`, `b3s23`, or the older `23/3`, which puts survival first."""
        for form in (
            r"B(?P<birth>[0-8]*)/?S(?P<survival>[0-8]*)",
            r"S?(?P<survival>[0-8]*)/B?(?P<birth>[0-8]*)",
        ):
            if found := re.fullmatch(form, text.strip(), re.IGNORECASE):
                return cls(frozenset(map(int, found["birth"])), frozenset(map(int, found["survival"])))
        raise ValueError(f"{text!r} is not a rule: write it like B3/S23, with counts from 0 to 8")

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        return f"B{birth}/S{survival}"


CONWAY = Rule.parse("B3/S23")
