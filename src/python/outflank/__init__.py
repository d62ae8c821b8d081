"""The rules of Othello as six pure functions.

A position is (x, y), each from 1 to 8, with (1, 1) at the lower left. Black is -1, White is 1 and
an empty square is 0. A state is (player, pieces). A bad one raises ValueError.

>>> flanks((3, 5), init, (1, 0))
1
>>> color((4, 5), move((3, 5), init))
-1

`Game` plays whole games. The modules `testing`, `search`, `players`, `records` and `arrays` have the rest.
"""

from . import _native, arrays, players, records, search, testing
from ._game import Game
from ._state import (
    BLACK,
    DIRECTIONS,
    EMPTY,
    SQUARES,
    WHITE,
    AnyPosition,
    AnyState,
    Piece,
    Position,
    State,
    color,
    emptysquare,
    flanks,
    flips,
    init,
    legal_moves,
    legalpos,
    move,
    pass_turn,
    show,
    svg,
    winner,
)  # fmt: skip
from ._symmetry import Symmetry, canonical, transformed

__version__: str = _native.VERSION

__all__ = [
    "BLACK", "DIRECTIONS", "EMPTY", "SQUARES", "WHITE", "AnyPosition", "AnyState", "Game", "Piece",
    "Position", "State", "Symmetry", "arrays", "canonical", "color", "emptysquare", "flanks", "flips",
    "init", "legal_moves", "legalpos", "move", "pass_turn", "players", "records", "search", "show", "svg",
    "testing", "transformed", "winner",
]  # fmt: skip
