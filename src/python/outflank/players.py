"""Computer players. A player is any function from a state to a turn.

With one seed, those here always answer a state in the same way.

>>> from outflank import WHITE, Game
>>> Game().play_out(random(seed=1), search(depth=3)).winner == WHITE
True
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial

from . import _native
from ._state import AnyState, Position

__all__ = ["mobility", "random", "search"]


def random(seed: int) -> Callable[[AnyState], Position | None]:
    """The Perl handout's version 1: any legal move, at random."""
    return partial(_native.random, seed=_seed(seed))


def mobility(seed: int) -> Callable[[AnyState], Position | None]:
    """Its version 2: a move that leaves the opponent the fewest, with ties broken at random."""
    return partial(_native.mobility, seed=_seed(seed))


def search(depth: int) -> Callable[[AnyState], Position | None]:
    """Looks `depth` moves ahead, and to the end of the game once that is near."""
    return partial(_look_ahead, depth=depth)


def _look_ahead(state: AnyState, depth: int) -> Position | None:
    return _native.look_ahead(state, depth)[0]


def _seed(seed: int) -> int:
    if not hasattr(seed, "__index__"):
        raise ValueError(f"expected a whole number as the seed, found {seed!r}")
    return operator.index(seed) % (1 << 64)
