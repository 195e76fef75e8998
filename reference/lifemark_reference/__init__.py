"""Life itself, in pure Python. It knows nothing of marking."""

from lifemark_reference.board import Board
from lifemark_reference.engine import BitMap, Rect, propagate_life
from lifemark_reference.rule import CONWAY, Rule

__all__ = ["CONWAY", "BitMap", "Board", "Rect", "Rule", "propagate_life"]
