from __future__ import annotations
import dataclasses
import functools


@dataclasses.dataclass(frozen=True)
class Rule:
    birth: int
    death: int


@functools.lru_cache(maxsize=8)
def table(rule: Rule) -> bytes:
    return bytes([rule.birth >> n & 1 for n in range(9)] + [~rule.death >> n & 1 for n in range(9)])


def PropagateLife(cells, numGenerations, birthRules=0x0008, deathRules=0x01F3, verbose=True):
    w, h, rb = cells.bounds.right, cells.bounds.bottom, cells.rowBytes
    t, mem, done = table(Rule(birthRules, deathRules)), memoryview(cells.baseAddr), 0
    g = [[mem[y * rb + x // 8] >> 7 - x % 8 & 1 for x in range(w)] for y in range(h)]
    for done in range(1, numGenerations + 1):
        s = [[a + b + c for a, b, c in zip(r[-1:] + r, r, r[1:] + r[:1])] for r in g]
        g, last = [[t[a + b + c + 8 * me] for a, b, c, me in zip(s[y - 1], s[y], s[(y + 1) % h], g[y])] for y in range(h)], g
        if g == last:
            break
    for y, r in enumerate(g):
        mem[y * rb:(y + 1) * rb] = int("".join(map(str, r)).ljust(8 * rb, "1"), 2).to_bytes(rb, "big")
    if verbose:
        print(f"{w}×{h} ✓")
    return done
