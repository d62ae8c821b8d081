"""Othello: fill in the six functions. `outflank grade --command 'python3 solution.py'` marks them.

A position is (x, y), each from 1 to 8, with (1, 1) at the lower left. Black is -1, White is 1 and
an empty square is 0. A state is the player to move and a list of pieces.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

Position = tuple[int, int]
Piece = tuple[Position, int]
State = tuple[int, list[Piece]]


def legalpos(position: Position) -> bool:
    """Is the position on the board?"""
    raise NotImplementedError("legalpos")


def color(position: Position, state: State) -> int:
    """The colour at a position: 0 if it is empty or off the board."""
    raise NotImplementedError("color")


def emptysquare(position: Position, state: State) -> bool:
    """Is this square of the board empty?"""
    raise NotImplementedError("emptysquare")


def flanks(position: Position, state: State, direction: Position) -> int:
    """How many opposing pieces a move to this empty square would outflank in one direction."""
    raise NotImplementedError("flanks")


def move(position: Position, state: State) -> State:
    """The state after a move to this empty square, even one that flips nothing."""
    raise NotImplementedError("move")


def show(state: State) -> str:
    """`* to move; board:` or `O to move; board:`, then the rows of `.`, `*` and `O`, top first."""
    raise NotImplementedError("show")


# What follows talks to the grader, and needs no change.


def answer(request: dict[str, Any]) -> object:
    functions: list[Callable[..., object]] = [legalpos, color, emptysquare, flanks, move, show]
    arguments: list[object] = []
    if "position" in request:
        arguments.append(tuple(request["position"]))
    if "state" in request:
        player, pieces = request["state"]
        arguments.append((player, [(tuple(at), side) for at, side in pieces]))
    if "direction" in request:
        arguments.append(tuple(request["direction"]))
    return {function.__name__: function for function in functions}[request["fn"]](*arguments)


if __name__ == "__main__":
    for line in sys.stdin:
        try:
            reply = json.dumps({"ok": answer(json.loads(line))})
        except Exception as error:  # noqa: BLE001 - any fault is reported, and the next call is made
            reply = json.dumps({"error": repr(error)})
        print(reply, flush=True)
