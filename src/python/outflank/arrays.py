"""Boards and turns as numbers, for learning programs. `numpy.asarray` takes each array as it is.

Row 0 is the top of the board. A turn's action is 8 * row + column, or 64 for a pass.

>>> from outflank import Game
>>> action("c4"), turn(26), board(Game())[3, 3]
(26, (3, 5), 1)
>>> [number for number, is_legal in enumerate(legal_mask(Game())) if is_legal]
[19, 26, 37, 44]
"""

from __future__ import annotations

import operator
from typing import Final

from . import _native
from ._game import Game
from ._state import SQUARES, WHITE, AnyPosition, AnyState, Position, State, trusted

__all__ = ["ACTIONS", "PASS", "action", "board", "legal_mask", "planes", "turn"]

PASS: Final = 64
ACTIONS: Final = 65

_ROWS: Final = [bytes(row >> column & 1 for column in range(8)) for row in range(256)]


def action(turn: AnyPosition | str | None) -> int:
    """The number of a position, of a square's name, or of None for a pass."""
    return _native.action(turn)


def turn(action: int) -> Position | None:
    """The position with this number, or None for a pass."""
    if not hasattr(action, "__index__") or not 0 <= operator.index(action) <= PASS:
        raise ValueError(f"expected an action from 0 to 64, found {action!r}")
    return None if action == PASS else SQUARES[action]


def board(of: Game | AnyState) -> memoryview:
    """8 by 8 signed bytes: -1 for Black, 1 for White and 0 for an empty square."""
    black, white = _state(of).to_bits()
    # As a signed byte, 255 is -1.
    both = int.from_bytes(_cells(white), "big") + 255 * int.from_bytes(_cells(black), "big")
    return memoryview(bytearray(both.to_bytes(64, "big"))).cast("b", [8, 8])


def planes(of: Game | AnyState) -> memoryview:
    """3 by 8 by 8 bytes, each 0 or 1: the empty squares, the mover's discs and the opponent's."""
    state = _state(of)
    black, white = state.to_bits()
    own, other = (white, black) if state.player == WHITE else (black, white)
    empty = ~(own | other) % 2**64
    return memoryview(bytearray(_cells(empty) + _cells(own) + _cells(other))).cast("B", [3, 8, 8])


def legal_mask(of: Game | AnyState) -> memoryview[bool]:
    """65 booleans: whether each action is legal. A state follows the tournament's rule of passing."""
    mask = bytearray(ACTIONS)
    for number in (of if isinstance(of, Game) else Game(start=of)).legal_actions:
        mask[number] = 1
    return memoryview(mask).cast("?")


def _state(of: Game | AnyState) -> State:
    return of.state if isinstance(of, Game) else trusted(_native.checked(of))


def _cells(squares: int) -> bytes:
    """A byte for each of the 64 bits."""
    return b"".join([_ROWS[row] for row in squares.to_bytes(8, "little")])
