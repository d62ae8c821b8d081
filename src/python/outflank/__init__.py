"""The rules of Othello as six pure functions.

A position is (x, y), each from 1 to 8, with (1, 1) at the lower left. Black is -1, White is 1 and
an empty square is 0. A state is (player, pieces). Every bad argument raises ValueError.

>>> flanks((3, 5), init, (1, 0))
1
>>> color((4, 5), move((3, 5), init))
-1
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import final

from . import _native

__all__ = [
    "Game", "State", "color", "emptysquare", "flanks", "init", "legal_moves", "legalpos", "move",
    "show",
]  # fmt: skip

Position = tuple[int, int]
Piece = tuple[Position, int]
AnyPosition = Position | list[int]
AnyState = tuple[int, Iterable[Piece]]


@final
class State(tuple[int, tuple[Piece, ...]]):
    """The tuple (player, pieces), checked, with its pieces sorted. It draws itself in a notebook."""

    __slots__ = ()

    def __new__(cls, player: int, pieces: Iterable[Piece]) -> State:
        player, checked = _native.checked((player, pieces))
        return super().__new__(cls, (player, tuple(checked)))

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
        return _native.svg(self)


init = State(*_native.init())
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
    return State(*_native.move(position, state))


def show(state: AnyState) -> str:
    """The state as text: who is to move, then the rows from the top."""
    return _native.show(state)


def legal_moves(state: AnyState) -> list[Position]:
    """The moves that flip something, from the top left, a row at a time."""
    return _native.legal_moves(state)


class Game:
    """A state with the turns that led to it. Taking a turn gives a new game.

    A turn is a position, a square's name such as "f5", or None for a pass. A player may pass only
    without a legal move, unless `at_will`.

    >>> Game(["f5", "d6"]).play((3, 6)).score
    (5, 2)
    """

    __slots__ = ("_game",)

    def __init__(
        self,
        turns: Iterable[AnyPosition | str | None] = (),
        *,
        start: AnyState = init,
        at_will: bool = False,
    ) -> None:
        if isinstance(turns, str) or not isinstance(turns, Iterable):
            raise ValueError(f"expected turns such as ['f5', 'd6'], found {turns!r}")  # noqa: TRY004
        self._game = _native.Game(start, bool(at_will))
        for turn in turns:
            self._game = self._game.take(turn)

    @classmethod
    def _of(cls, native: _native.Game) -> Game:
        game = cls.__new__(cls)
        game._game = native
        return game

    def play(self, turn: AnyPosition | str | None) -> Game:
        """The game after this turn, which must be legal."""
        return self._of(self._game.take(turn))

    @property
    def state(self) -> State:
        """The board, and who is to move."""
        return State(*self._game.state())

    @property
    def turns(self) -> tuple[Position | None, ...]:
        """Every turn so far."""
        return tuple(self._game.turns())

    @property
    def history(self) -> tuple[Game, ...]:
        """The game at its start and after each turn. Any of them can be played on from."""
        return tuple(map(self._of, self._game.history()))

    @property
    def is_over(self) -> bool:
        """Has the game ended?"""
        return self._game.is_over()

    @property
    def score(self) -> tuple[int, int]:
        """Black's discs and White's."""
        return self._game.score(False)

    @property
    def official_score(self) -> tuple[int, int]:
        """The score with the empty squares given to the winner."""
        return self._game.score(True)

    @property
    def at_will(self) -> bool:
        """May a player pass who has a legal move?"""
        return self._game.at_will()

    def _arguments(self) -> tuple[tuple[Position | None, ...], State, bool]:
        return (self.turns, self.history[0].state, self.at_will)

    def __reduce__(self) -> tuple[object, ...]:
        turns, start, at_will = self._arguments()
        return (partial(Game, start=start, at_will=at_will), (turns,))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __repr__(self) -> str:
        return "Game({!r}, start={!r}, at_will={!r})".format(*self._arguments())

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()
