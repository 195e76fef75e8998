from __future__ import annotations
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Torus:
    width: int
    rows: tuple[int, ...]

    @classmethod
    def read(cls, m) -> Torus:
        n, w = m.rowBytes, m.bounds.right
        return cls(w, tuple(int.from_bytes(m.baseAddr[y * n:y * n + n], "big") >> (8 * n - w) for y in range(m.bounds.bottom)))

    def write(self, m) -> None:
        m.baseAddr[:] = b"".join((r << (8 * m.rowBytes - self.width)).to_bytes(m.rowBytes, "big") for r in self.rows)

    def step(self, birth: int, death: int) -> Torus:
        w, full, out = self.width, (1 << self.width) - 1, []
        trio = [((r << 1 | r >> w - 1) & full, (r >> 1 | r << w - 1) & full, r) for r in self.rows]
        for y, me in enumerate(self.rows):
            exactly = [full]
            for p in trio[y - 1] + trio[y][:2] + trio[(y + 1) % len(trio)]:
                exactly = [a & ~p | b & p for a, b in zip(exactly + [0], [0] + exactly)]
            out.append(sum(e & ((~me if birth >> k & 1 else 0) | (0 if death >> k & 1 else me)) for k, e in enumerate(exactly)))
        return Torus(w, tuple(out))
