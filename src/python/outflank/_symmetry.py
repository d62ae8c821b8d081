"""The eight ways to turn or mirror a board."""

from __future__ import annotations

from enum import Enum

from . import _native
from ._state import AnyPosition, AnyState, Position, State, trusted


class Symmetry(Enum):
    """A way to turn or mirror the board. The rules are the same after each.

    >>> Symmetry.TURN_RIGHT.apply((1, 8))
    (8, 8)
    """

    IDENTITY = 0
    TURN_RIGHT = 1
    HALF_TURN = 2
    TURN_LEFT = 3
    MIRROR_LEFT_RIGHT = 4
    MIRROR_TOP_BOTTOM = 5
    MIRROR_RISING_DIAGONAL = 6
    MIRROR_FALLING_DIAGONAL = 7

    def apply(self, position: AnyPosition) -> Position:
        """Where a position goes."""
        return _native.apply(self.value, position)

    def inverse(self) -> Symmetry:
        """The one that undoes it."""
        return Symmetry(_native.inverse(self.value))


def transformed(state: AnyState, symmetry: Symmetry) -> State:
    """The state turned or mirrored, with the same player to move."""
    return trusted(_native.transformed(state, Symmetry(symmetry).value))


def canonical(state: AnyState) -> tuple[State, Symmetry]:
    """The one state that stands for all eight images of this one, and the symmetry that leads to it.

    It is the one whose `to_bits` are least, in every release, so it can be the key of a stored book.
    """
    image, number = _native.canonical(state)
    return trusted(image), Symmetry(number)
