"""Game records, read and written. Every move goes through the rules.

The formats are "moves", "pgn", "wthor", "ggf", "sgf", "obf", "board" and "console". Unless you name
one, it is told from the content.

>>> right, wrong = parse("f5d6c3 Tiger\\nf5d6a1")
>>> right.tags, to_moves(right.game)
({'Name': 'Tiger'}, 'f5d6c3')
>>> wrong.fault, len(wrong.game.turns)
('a1 is illegal: a piece there would flip nothing', 2)
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from . import _native
from ._game import Game
from ._state import AnyState, State, trusted

__all__ = ["Record", "from_line", "parse", "read", "to_line", "to_moves", "to_pgn", "to_script"]


@dataclass(frozen=True)
class Record:
    """One game of a file."""

    game: Game
    """The game, as far as it is right."""
    tags: dict[str, str]
    fault: str | None
    """What keeps it from going further."""
    line: int | None


def read(path: str | os.PathLike[str], format: str | None = None) -> Iterator[Record]:
    """The games in a file, one at a time."""
    try:
        return parse(Path(path).read_bytes(), format)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None


def parse(data: str | bytes, format: str | None = None) -> Iterator[Record]:
    """The games in a text, or in a file's bytes, one at a time."""
    if not isinstance(data, str | bytes):
        raise ValueError(f"expected text or bytes, found {type(data).__name__}")  # noqa: TRY004
    found = _native.Records(data.encode() if isinstance(data, str) else data, format)
    return (Record(Game._of(game), dict(tags), fault, line) for game, tags, fault, line in found)


def to_moves(game: Game) -> str | None:
    """The squares run together. None for a game with a start of its own, or an unforced pass."""
    return _native_game(game).to_moves()


def to_pgn(game: Game, tags: Mapping[str, object] | None = None) -> str:
    """PGN with these tags, which holds any game."""
    return _native_game(game).to_pgn([(str(name), str(value)) for name, value in (tags or {}).items()])


def to_script(game: Game) -> str:
    """A script in the ML handout's notation."""
    return _native_game(game).to_script()


def to_line(state: AnyState) -> str:
    """A state on one line: X, O or - for each square from the top left, and then the side to move."""
    return _native.to_line(state)


def from_line(line: str) -> State:
    """Reads what `to_line` writes."""
    return trusted(_native.from_line(line))


def _native_game(game: Game) -> _native.Game:
    if not isinstance(game, Game):
        raise ValueError(f"expected a Game, found {type(game).__name__}")  # noqa: TRY004
    return game._game
