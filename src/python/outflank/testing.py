"""Holds your own Othello to the rules, as the grader holds a student's.

>>> class Mine:
...     def legalpos(self, position):
...         return all(0 <= n <= 8 for n in position)
>>> report = check(Mine())
>>> report.passed, report.functions["legalpos"].mistake
(False, 'accepts 0 as a coordinate')
"""

from __future__ import annotations

import contextlib
import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from . import _native
from .players import _seed

__all__ = ["FunctionReport", "Report", "assert_conforms", "check", "key_from_script"]

_NAMES = ["legalpos", "color", "emptysquare", "flanks", "move", "play", "show"]
# A module may have its own functions of these names, so they are taken only from a dictionary.
_RULES = ["legal_moves", "must_pass", "is_over", "winner", "game"]


@dataclass(frozen=True)
class FunctionReport:
    """How one function did. `str` gives its part of the report."""

    passed: bool
    mistake: str | None
    """The classic mistake that explains every answer, if one does."""
    smallest_failure: tuple[object, ...] | None
    """The arguments of a call that it gets wrong, with as few pieces as will show that."""
    broken: list[str] = field(hash=False)
    """Each requirement that it breaks, in words, such as "does not hand over the turn"."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, repr=False)
class Report:
    """How each function did. It is true if it passed, and its text can be held in a snapshot."""

    functions: dict[str, FunctionReport]
    """Those that were found, by name. `play` stands under "move"."""
    _text: str

    @property
    def passed(self) -> bool:
        """Was some function found, and every answer right?"""
        return bool(self.functions) and all(part.passed for part in self.functions.values())

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self._text


def check(implementation: object, *, seed: int = 1, keys: Iterable[str] = ()) -> Report:
    """Tests whichever of the six functions a module, an object or a dictionary has.

    They take and give the values that ours do, but the pieces come as a list in no order, and `show`
    may print. An exception is a wrong answer. In place of `move` there may be `play`, which gives None
    on an occupied square and for a move that flips nothing. `keys` are the texts of keys, whose cases
    are added.

    A dictionary may also have the rules of a whole game:

        legal_moves(state)  each legal move once, in any order
        must_pass(state)    True or False; asked only while the game is not over
        is_over(state)      True or False
        winner(state)       BLACK, WHITE, or 0 or None for a draw; asked only when it is over
        game(moves)         (player, pieces) after these moves from the start, among which passes are
                            not written; the player is None once the game is over
    """
    names = _NAMES + _RULES if isinstance(implementation, Mapping) else _NAMES
    found = {name: _find(implementation, name) for name in names}
    if isinstance(implementation, Mapping):
        for name in implementation:
            if found.get(name) is None:
                raise ValueError(f"expected functions under the names {names}, found {name!r}")
    if found["move"] and found["play"]:
        raise ValueError("it has both `move` and `play`: give a dictionary with the one to test")
    functions = {name: _quiet(function, name) for name, function in found.items() if function}
    text, parts = _native.check(functions, _seed(seed), [keys] if isinstance(keys, str) else list(keys))
    skipped = [name for name in _RULES if name not in names and _find(implementation, name)]
    if skipped:
        text += f"Not tested, since only a dictionary can give them: {', '.join(skipped)}\n"
    return Report({name: FunctionReport(*rest) for name, *rest in parts}, text)  # type: ignore[arg-type]


def assert_conforms(implementation: object, *, seed: int = 1, keys: Iterable[str] = ()) -> None:
    """`check`, as a test: it raises AssertionError with the report, unless that passed."""
    __tracebackhide__ = True
    report = check(implementation, seed=seed, keys=keys)
    if not report:
        raise AssertionError(report)


def key_from_script(script: str) -> str:
    """The text of a key, with every call that a script in the ML handout's notation makes.

    A call whose answer the handout leaves open raises ValueError.
    """
    return _native.key_from_script(script)


def _find(implementation: object, name: str) -> Callable[..., object] | None:
    if isinstance(implementation, Mapping):
        found = implementation.get(name)
    else:
        found = getattr(implementation, name, None)
    return found if callable(found) else None


def _quiet(function: Callable[..., object], name: str) -> Callable[..., object]:
    """Keeps what thousands of calls print off the screen. For `show`, that may be the answer."""

    def call(*arguments: object) -> object:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            value = function(*arguments)
        return printed.getvalue() if name == "show" and value is None else value

    return call
