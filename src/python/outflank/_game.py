"""Whole games."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from . import _native
from ._state import BLACK, AnyPosition, AnyState, Position, State, init, legal_moves, svg, trusted

Player = Callable[[State], AnyPosition | str | None]


class Game:
    """A state with the turns that led to it. Taking a turn gives a new game.

    A turn is a position, a square's name such as "f5", or None for a pass. A player may pass only
    without a legal move, unless `at_will`.

    >>> Game(["f5", "d6"]).play((3, 6)).score
    (5, 2)
    """

    __slots__ = ("_game",)
    __module__ = "outflank"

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
    def parse(cls, text: str) -> Game:
        """One game, such as "f5d6c3", in any format that `records` reads."""
        return cls._of(_native.Game.parse(text))

    @classmethod
    def _of(cls, native: _native.Game) -> Game:
        game = cls.__new__(cls)
        game._game = native
        return game

    def play(self, turn: AnyPosition | str | None) -> Game:
        """The game after this turn, which must be legal."""
        return self._of(self._game.take(turn))

    def play_action(self, action: int) -> Game:
        """The game after the turn with this number, from 0 to 64. See `arrays`."""
        return self._of(self._game.take_action(action))

    def play_out(self, black: Player, white: Player) -> Game:
        """The game played to its end. A player who has no legal move passes without being asked."""
        game = self
        while not game.is_over:
            state = game.state
            player = black if state.player == BLACK else white
            game = game.play(player(state) if legal_moves(state) else None)
        return game

    @property
    def legal_turns(self) -> list[Position | None]:
        """All that `play` allows: the moves from the top left, and then None if a pass is legal."""
        return self._game.legal_turns()

    @property
    def legal_actions(self) -> list[int]:
        """The numbers of the legal turns."""
        return self._game.legal_actions()

    @property
    def state(self) -> State:
        """The board, and who is to move."""
        return trusted(self._game.state())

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
    def winner(self) -> int | None:
        """BLACK, WHITE, or 0 for a draw, once the game is over. Until then, None."""
        return self._game.winner()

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
        return svg(self.state, marked=self.turns[-1:])
