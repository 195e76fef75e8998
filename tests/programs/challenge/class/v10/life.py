from __future__ import annotations
from torus import Torus


def propagate_life(cells, generations: int, birth: int, death: int) -> int:
    world = Torus.read(cells)
    count = 0
    while count < generations:
        count += 1
        before, world = world, world.step(birth, death)
        if before == world:
            break
    world.write(cells)
    return count
