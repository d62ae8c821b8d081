"""You play Black against your own choose. Run `python play.py`. You need not read or change this file."""

from __future__ import annotations

import importlib
import re
import sys
from typing import Any

STEPS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
yours = importlib.import_module("solution")


def legal_moves(state: Any) -> list[tuple[int, int]]:
    empty = [(x, y) for x in range(1, 9) for y in range(1, 9) if yours.emptysquare((x, y), state)]
    return [at for at in empty if any(yours.flanks(at, state, step) > 0 for step in STEPS)]


def your_move(legal: list[tuple[int, int]]) -> tuple[int, ...]:
    while True:
        print("Your move, as x y, or q to stop. Legal:", *(f"({x},{y})" for x, y in legal), flush=True)
        line = sys.stdin.readline()
        if not line or line.strip() == "q":
            sys.exit()
        at = tuple(int(digit) for digit in re.findall("[0-9]", line))
        if at in legal:
            return at


def its_move(state: Any, legal: list[tuple[int, int]]) -> tuple[int, int]:
    x, y = yours.choose((state[0], list(state[1])))
    print(f"choose plays ({x},{y})" + ("." if (x, y) in legal else ", which is not legal."))
    if (x, y) not in legal:
        sys.exit()
    return x, y


def main() -> None:
    if not hasattr(yours, "choose"):
        sys.exit("solution.py has no choose yet. PLAYER.md shows how to start.")
    state = (-1, [((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)])
    while (legal := legal_moves(state)) or legal_moves((-state[0], state[1])):
        if legal:
            print(yours.show(state))
            state = yours.move(your_move(legal) if state[0] == -1 else its_move(state, legal), state)
        else:
            print("You must pass." if state[0] == -1 else "choose must pass.")
            state = (-state[0], state[1])
    sides = [side for _, side in state[1]]
    print(yours.show(state))
    print(f"The game is over: you have {sides.count(-1)}, and choose has {sides.count(1)}.")


if __name__ == "__main__":
    main()
