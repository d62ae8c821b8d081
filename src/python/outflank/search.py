"""Choosing a move by looking ahead. Other threads run meanwhile, and Ctrl-C stops a search.

A value is the final lead in discs that the player to move expects, times DISC.

>>> from outflank import Game
>>> choice = best(Game("e6 f4 e3 f6 g5 d6 e7 f5".split()).state, depth=2)
>>> choice.turn, choice.value
((3, 4), 512)
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from . import _native
from ._state import AnyState, Position

__all__ = ["DISC", "Choice", "best", "best_within", "evaluate", "solve"]

DISC: Final = _native.DISC


@dataclass(frozen=True)
class Choice:
    """What a search found."""

    turn: Position | None
    """The best move, or None if there is none."""
    value: int
    exact: bool
    """Whether the search reached the end of the game."""
    nodes: int
    """How many positions it visited."""


def evaluate(state: AnyState) -> int:
    """A guess at a state's value, without looking ahead."""
    return _native.evaluate(state)


def best(state: AnyState, depth: int) -> Choice:
    """The best move when looking `depth` moves ahead, from 1 to 60."""
    return Choice(*_native.best(state, depth))


def best_within(state: AnyState, seconds: float) -> Choice:
    """The best move that is found in this time."""
    return Choice(*_native.best_within(state, seconds))


def solve(state: AnyState, seconds: float | None = None) -> Choice | None:
    """The best move under perfect play, or None if the time runs out.

    20 empty squares take a fraction of a second, and each one more about three times as long.
    """
    found = _native.solve(state, seconds)
    return None if found is None else Choice(*found)
