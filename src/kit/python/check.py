"""Checks solution.py. Run `python check.py`. You need not read or change this file."""

from __future__ import annotations

import contextlib
import io
import re
import sys
import traceback
from pathlib import Path
from typing import Any

# Each line has a call, the pieces on its board, and the right answer.
CASES = """
@CASES@"""

NAMES = ["legalpos", "color", "emptysquare", "flanks", "move", "show"]
MARKS = {-1: "*", 1: "O"}


def marks(state: Any) -> str:
    """The player's mark, then each square's from the top left. `!` follows if a piece has no place."""
    player, pieces = state[0], [(tuple(at), side) for at, side in state[1]]
    squares = {at: MARKS.get(side, "?") for at, side in pieces}
    grid = "".join(squares.get((x, y), ".") for y in range(8, 0, -1) for x in range(1, 9))
    return MARKS.get(player, "?") + grid + ("" if 64 - grid.count(".") == len(pieces) else "!")


def read_board(text: str) -> str:
    """The same for a printed board, whose spacing, labels and letter case are free."""
    lines = [(line, "".join(re.findall(r"[.*O]", line))) for line in re.split(r"[\n:]", text.upper())]
    rows = [row for _, row in lines if len(row) == 8]
    player = re.search(r"\*|\b(O|BLACK|WHITE)\b", " ".join(line for line, row in lines if len(row) != 8))
    if len(rows) != 8 or not player:
        return "this:\n" + text
    return ("*" if player[0] in ("*", "BLACK") else "O") + "".join(rows)


def answer(name: str, function: Any, arguments: list[Any]) -> str:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            value = function(*arguments)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - any fault is shown as the answer
        return f"{error!r} on line {traceback.extract_tb(error.__traceback__)[-1].lineno}"
    if name == "show" and isinstance(value, str):
        return read_board(value)
    if name == "move":
        with contextlib.suppress(TypeError, ValueError, LookupError):
            return marks(value)
    return repr(value)


def is_board(text: str) -> bool:
    return re.fullmatch(r"[.*O?]{65}!?", text) is not None


def explain(name: str, call: str, given: str, expected: str, got: str) -> None:
    print(f"FAIL {name}\n    {call}")
    if not is_board(got):
        print("    " + ("" if is_board(expected) else f"expected {expected}, but ") + f"yours gives {got}")
    elif got.endswith("!"):
        print("    Yours has a piece twice, or off the board.")
    drawn = []
    for title, board in [("given", given), ("expected", expected), ("yours", got)]:
        if is_board(board) and name != "legalpos":
            rows = [f"{8 - n} " + " ".join(board[8 * n + 1 : 8 * n + 9]) for n in range(8)]
            drawn.append([f"  {title}", f"  {board[0]} to move", *rows, "  1 2 3 4 5 6 7 8"])
    for parts in zip(*drawn):
        print("    " + "".join(f"{part:22}" for part in parts).rstrip())


def progress(text: str) -> None:
    print(f"\r{text:79.79}\r", end="", flush=True)


def passes(name: str, function: Any, line: str) -> bool:
    head, listed, expected = line.split("|")
    x, y, dx, dy, player = map(int, head.split()[1:])
    numbers = [int(word) for word in listed.split()]
    state = (player, [((numbers[n], numbers[n + 1]), numbers[n + 2]) for n in range(0, len(numbers), 3)])
    special: dict[str, list[Any]] = {"legalpos": [(x, y)], "flanks": [(x, y), state, (dx, dy)], "show": [state]}
    arguments = special.get(name, [(x, y), state])
    call, given = f"{name}({', '.join(map(repr, arguments))})", marks(state)
    expected = expected.replace("true", "True").replace("false", "False")
    progress(call)
    got = answer(name, function, arguments)
    if got != expected:
        progress("")
        explain(name, call, given, expected, got)
    return got == expected


def main() -> int:
    print("Loading solution.py...")
    path, verdicts = Path(__file__).with_name("solution.py"), []
    yours = sys.modules["solution"] = type(sys)("solution")
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(path.read_bytes(), path.name, "exec"), vars(yours))  # noqa: S102
    except (Exception, SystemExit):  # noqa: BLE001 - what it defined before that is still checked
        print("FAIL solution.py stops early:\n" + traceback.format_exc(limit=-1))
        verdicts.append(False)
    for name in NAMES:
        lines = [line for line in CASES.splitlines() if line.startswith(name + " ")]
        if lines and not hasattr(yours, name):
            print(f"FAIL {name} is missing")
            verdicts.append(False)
        elif lines:
            verdicts.append(all(passes(name, getattr(yours, name), line) for line in lines))
            progress("")
            print(f"ok   {name}\n" if verdicts[-1] else "", end="")
    print(f"{sum(verdicts)} passed, {verdicts.count(False)} failed")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
