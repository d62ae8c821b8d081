"""States, and the functions of one state."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, Literal, final

from . import _native

Position = tuple[int, int]
Piece = tuple[Position, int]
AnyPosition = Position | list[int]
AnyState = tuple[int, Iterable[Piece]]
Axes = Literal["handout", "console", "tournament"]

BLACK: Final = -1
WHITE: Final = 1
EMPTY: Final = 0
DIRECTIONS: Final = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""Clockwise from straight up."""
SQUARES: Final = tuple((x, y) for y in range(8, 0, -1) for x in range(1, 9))
"""From the top left, a row at a time."""


@final
class State(tuple[int, tuple[Piece, ...]]):
    """The tuple (player, pieces), checked, with its pieces sorted. It draws itself in a notebook."""

    __slots__ = ()
    __module__ = "outflank"

    def __new__(cls, player: int, pieces: Iterable[Piece]) -> State:
        return trusted(_native.checked((player, pieces)))

    @staticmethod
    def parse(text: str) -> State:
        """Reads what `show` writes, or one line as `records.to_line` writes it."""
        return trusted(_native.parse(text))

    @staticmethod
    def from_bits(player: int, black: int, white: int) -> State:
        """A state from Black's discs and White's. Bit n stands for `SQUARES[n]`."""
        return trusted(_native.from_bits(player, black, white))

    def to_bits(self) -> tuple[int, int]:
        """Black's discs and White's, as `from_bits` takes them."""
        return _native.to_bits(self)

    def __reduce__(self) -> tuple[object, ...]:
        return (State, tuple(self))

    @property
    def player(self) -> int:
        """Who is to move."""
        return self[0]

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Each piece as (position, colour)."""
        return self[1]

    def __str__(self) -> str:
        return show(self)

    def _repr_svg_(self) -> str:
        return svg(self)


def trusted(plain: tuple[int, tuple[Piece, ...]]) -> State:
    """A state that the native code made, which needs no checking."""
    return tuple.__new__(State, plain)


init: Final = trusted(_native.init())
"""The start of a game."""


def legalpos(position: AnyPosition) -> bool:
    """Is the position on the board?"""
    return _native.legalpos(position)


def color(position: AnyPosition, state: AnyState) -> int:
    """The colour of the piece at a position: 0 if the square is empty or off the board."""
    return _native.color(position, state)


def emptysquare(position: AnyPosition, state: AnyState) -> bool:
    """Is the position a square of the board with no piece on it?"""
    return _native.emptysquare(position, state)


def flanks(position: AnyPosition, state: AnyState, direction: AnyPosition) -> int:
    """How many of the opponent's pieces a move here would outflank in one direction."""
    return _native.flanks(position, state, direction)


def move(position: AnyPosition, state: AnyState) -> State:
    """The state after the player places a piece on an empty square, even if it flips nothing."""
    return trusted(_native.move(position, state))


def show(state: AnyState) -> str:
    """The state as text: who is to move, then the rows from the top."""
    return _native.show(state)


def legal_moves(state: AnyState) -> list[Position]:
    """The moves that flip something, from the top left, a row at a time."""
    return _native.legal_moves(state)


def flips(position: AnyPosition, state: AnyState) -> list[Position]:
    """The pieces that a move here would flip, from the top left, a row at a time.

    >>> flips((3, 5), init)
    [(4, 5)]
    """
    return _native.flips(position, state)


def pass_turn(state: AnyState) -> State:
    """The same board, with the other player to move."""
    player, pieces = _native.checked(state)
    return trusted((-player, pieces))


def winner(state: AnyState) -> int | None:
    """BLACK, WHITE, or 0 for a draw, once neither side can move. Until then, None."""
    return _native.winner(state)


def svg(
    state: AnyState,
    *,
    marked: Iterable[AnyPosition | str | None] = (),
    dotted: Iterable[AnyPosition | str | None] = (),
    axes: Axes = "handout",
) -> str:
    """The board as an <svg> element, with some squares framed and a dot on some empty ones.

    The axes are the ML handout's, the console game's rows and columns, or a tournament's a1 to h8.
    They change only the labels: a square is always a position, or a name such as "f5".
    """
    return _native.svg(state, marked, dotted, axes)
