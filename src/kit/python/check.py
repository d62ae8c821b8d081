"""Checks solution.py. Run `python check.py`. You need not read or change this file."""

from __future__ import annotations
import __future__

import ast
import io
import os
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

# A case has a call, the pieces on its board, the right answer, a letter for the fault in each
# character of a wrong one, the call in words, and why the answer is right.
DATA = """
@CASES@"""

LINES = [line.split("|") for line in DATA.strip().splitlines()]
WORDS = {fields[0]: fields[-1] for fields in LINES}
NAMES = ["legalpos", "color", "emptysquare", "flanks", "move", "show"]
MARKS = {-1: "*", 1: "O"}
FILE = Path(__file__).resolve().with_name("solution.py")


class Fault(Exception):
    """Words that follow a function's name, and lines that show more."""

    def __init__(self, words: str, lines: list[str] | None = None) -> None:
        self.words, self.lines = words, lines or []


class Raised(Fault):
    """Your code raised an exception."""


class Stuck(Fault):
    """Your code had to be stopped, so no more of its cases are asked."""


class Run(io.StringIO):
    """Runs your code in a thread, as its keyboard and its screen, and stops it if it takes too long.

    It is stopped by being made to wait for ever, since a bare `except` would catch an exception.
    """

    encoding = "utf-8"
    # Once something has not finished, what follows is given less time.
    patience = 1.0

    def __init__(self, work: Callable[[], Any]) -> None:
        super().__init__()
        self.buffer = io.BytesIO()  # type: ignore[misc]
        self.value: Any = None
        self.fault: Fault | None = None
        self.is_over = threading.Event()
        usual = sys.stdin, sys.stdout, sys.stderr
        sys.stdin = sys.stdout = sys.stderr = self
        started, by_clock = time.process_time(), time.monotonic()
        threading.Thread(target=self.work_on, args=[work], daemon=True).start()
        seconds = Run.patience * float(WORDS["seconds"])
        while not self.is_over.wait(0.05):
            # Watching each line slows Python down, so it gets twice the grader's time.
            if time.process_time() - started > 2 * seconds or time.monotonic() - by_clock > 10 * seconds:
                self.fault, Run.patience = Stuck("does not finish"), 0.1
                self.is_over.set()
                time.sleep(0.05)
        sys.stdin, sys.stdout, sys.stderr = usual

    def work_on(self, work: Callable[[], Any]) -> None:
        sys.settrace(self.watch)
        try:
            self.value = work()
        except Fault as fault:
            self.fault = fault
        except RecursionError:
            self.fault = Stuck("does not finish")
        except BaseException as error:  # noqa: BLE001 - any fault is shown as the answer
            own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(FILE)]
            where = [f"It is raised on line {frame.lineno}: {frame.line}" for frame in own[-1:]]
            self.fault = Raised(f"raises {error!r:.200}", where)
        sys.settrace(None)
        self.is_over.set()

    def watch(self, frame: Any, *_: object) -> Any:
        if frame.f_code.co_filename in (__file__, threading.__file__):
            return None
        if self.is_over.is_set():
            threading.Event().wait()
        return self.watch

    def readline(self, *_: object) -> str:  # type: ignore[override]
        self.fault = Stuck("waits for input")
        self.is_over.set()
        threading.Event().wait()
        return ""

    read = readline

    def write(self, text: str) -> int:
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """A program may set the encoding of `sys.stdout`."""


def load() -> tuple[dict[str, Any], str]:
    """What the file defines, and how it first stops, if it does. One statement that stops spoils no other."""
    module = sys.modules["solution"] = type(sys)("solution")
    module.__file__ = str(FILE)
    yours, stop = vars(module), ""
    saved = FILE.read_bytes()
    source = saved.decode("utf-16") if saved[:2] in (b"\xff\xfe", b"\xfe\xff") else saved
    compile(source, str(FILE), "exec", dont_inherit=True)
    for statement in ast.parse(source).body:
        defined = {name: yours[name] for name in NAMES if callable(yours.get(name))}
        code = compile(ast.Module([statement], []), str(FILE), "exec", __future__.annotations.compiler_flag)
        fault = Run(lambda: exec(code, yours)).fault  # noqa: B023, S102 - it is run at once
        if fault and not stop:
            stop = f"As solution.py is loaded, line {statement.lineno} {fault.words}."
        # A test such as `for move in moves:` must not hide the function of that name.
        yours.update({name: function for name, function in defined.items() if not callable(yours.get(name))})
    Run.patience = 1.0
    return yours, stop


def marks(state: Any) -> str:
    """The player's mark, then each square's from the top left. `2` is a square with two pieces."""
    squares = {(x, y): "." for y in range(8, 0, -1) for x in range(1, 9)}
    try:
        player, pieces = state
        for (x, y), side in pieces:
            squares[x, y] = MARKS.get(side, "?") if squares[x, y] == "." else "2"
        return MARKS.get(player, "?") + "".join(squares.values())
    except KeyError:
        raise Fault("puts a piece off the board") from None
    except (TypeError, ValueError):
        raise Fault(f"answers {state!r:.60}, which is of the wrong type") from None


def read_board(text: str, player: int) -> str:
    """The same for the text of a board. Its spacing, labels, colours and letter case are free."""
    rows, prose = [], ""
    for line in re.split(r"[\n:]", re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text).upper()):
        bare = re.sub(r"^\s*ROW", "", line)
        row = "".join(re.findall(r"[.*O]", bare))
        row = row[1:] if len(row) == 9 and re.match(r"\D*\d\.", bare) else row
        if len(row) == 8 and len(re.findall(r"[A-NP-Z]", bare)) <= 3:
            rows.append(row)
        else:
            prose += line + " "
    if len(rows) != 8:
        shown = ["    " + repr(line)[1:-1] for line in text.splitlines()[:10]]
        raise Fault("shows nothing that can be read as a board", ["Yours gives:", *shown])
    signs = {-1: r"\*|BLACK|[~-]1", 1: r"WHITE|(?<![A-Z0-9])O(?![A-Z0-9])|(?<![~-])\b1\b"}
    named = [side for side in (player, -player) if re.search(signs[side], prose)]
    return (MARKS[named[0]] if named else "?") + "".join(rows)


class Case(NamedTuple):
    name: str
    numbers: list[int]
    pieces: list[int]
    expected: str
    letters: str
    question: str
    why: list[str]

    def state(self) -> tuple[int, list[Any]]:
        """A new one each time, since your code may change it."""
        xs, ys, sides = self.pieces[0::3], self.pieces[1::3], self.pieces[2::3]
        return self.numbers[4], list(zip(zip(xs, ys), sides))

    def arguments(self) -> list[Any]:
        x, y, dx, dy, _ = self.numbers
        special: dict[str, list[Any]] = {
            "legalpos": [(x, y)],
            "flanks": [(x, y), self.state(), (dx, dy)],
            "show": [self.state()],
            "choose": [self.state()],
        }
        return special.get(self.name, [(x, y), self.state()])

    def answer(self, function: Any) -> str:
        arguments = self.arguments()
        value = function(*arguments)
        if self.name == "move":
            if sorted(map(str, arguments[1][1])) != sorted(map(str, self.state()[1])):
                raise Fault("changes the state that it is given")
            return marks(value)
        if self.name == "show" and isinstance(value, str):
            return read_board(value, self.numbers[4])
        if self.name in ("legalpos", "emptysquare") and isinstance(value, bool):
            return str(value)
        if self.name in ("color", "flanks") and isinstance(value, int) and not isinstance(value, bool):
            return f"{value:d}"
        if self.name == "choose" and isinstance(value, (tuple, list)) and list(map(type, value)) == [int, int]:
            return f"({value[0]},{value[1]})"
        hint = ["`show` should return its text, and not print it."] if self.name == "show" else []
        raise Fault(f"answers {value!r:.60}, which is of the wrong type", hint)

    def letter(self, run: Run) -> str:
        """The letter of the first fault in an answer. Calls that give no answer come before all others."""
        if run.fault:
            return " " if isinstance(run.fault, Stuck) else "!"
        if len(self.letters) == 1:
            return self.letters
        places = zip(run.value, self.expected, self.letters)
        return min("2" if got == "2" else letter for got, right, letter in places if got != right)

    def explanation(self, run: Run) -> list[str]:
        boards = [("expected", self.expected), ("yours", run.value or "")]
        if self.name not in ("legalpos", "show"):
            boards.insert(0, ("given", marks(self.state())))
        drawn = [drawing(title, board) for title, board in boards if len(board) == 65]
        lines = ["".join(f"{part:22}" for part in parts).rstrip() for parts in zip(*drawn)]
        if run.fault:
            lines += run.fault.lines
        elif len(self.letters) <= 1:
            lines.append(f"Yours gives {run.value}.")
        call = f"{self.name}({', '.join(map(repr, self.arguments()))})"
        paste = "To see it yourself, paste this at the prompt of `python -i solution.py`:"
        warning = ["It will not return, so stop it with Ctrl-C."] if isinstance(run.fault, Stuck) else []
        indented = ["    " + line for line in [self.question + ":", *lines, *self.why]]
        return [*indented, paste, "    " + call, *warning]


def drawing(title: str, board: str) -> list[str]:
    rows = [f"{8 - n} " + " ".join(board[8 * n + 1 : 8 * n + 9]) for n in range(8)]
    return [f"{title}, {board[0]} to move", *rows, "  1 2 3 4 5 6 7 8"]


def integers(words: list[str]) -> list[int]:
    return [int(word) for word in words]


def cases_of(name: str) -> list[Case]:
    own = [fields for fields in LINES if fields[0].startswith(name + " ")]
    return [
        Case(name, integers(head.split()[1:]), integers(pieces.split()), expected, letters, question, why)
        for head, pieces, expected, letters, question, *why in own
    ]


def fault_of(name: str, function: Any) -> Fault | None:
    wrong, fingerprint = [], 1
    for case in cases_of(name):
        run = Run(lambda: case.answer(function))  # noqa: B023 - it is run at once
        for character in "!" if run.fault else run.value:
            fingerprint = (fingerprint * 31 + ord(character)) % 9_999_991
        if run.fault or run.value != case.expected:
            wrong.append((case.letter(run), case, run))
        if isinstance(run.fault, Stuck):
            break
    if not wrong:
        return None
    letter, case, run = min(wrong, key=lambda one: one[0])
    words = run.fault.words if run.fault else WORDS["words " + letter]
    # Only an exception can be a classic mistake's way of giving no answer.
    if not run.fault or isinstance(run.fault, Raised):
        words = WORDS.get(f"mistake {name} {fingerprint}", words)
    return Fault(f"{name} {words}", case.explanation(run))


def try_player(function: Any, is_explained: bool) -> None:
    """The extra credit is not counted. Its first fault is explained only when nothing else is wrong."""
    cases, legal, wrong = cases_of("choose"), 0, []
    for case in cases:
        run = Run(lambda: case.answer(function))  # noqa: B023 - it is run at once
        if run.value in case.expected.split():
            legal += 1
        else:
            wrong.append((case, run))
        if isinstance(run.fault, Stuck):
            break
    count = f"is legal on {legal} of {len(cases)} positions"
    if not wrong:
        print(f"ok   choose {count}")
        return
    case, run = wrong[0]
    how = run.fault.words if run.fault else f"plays {run.value}"
    print(f"note choose {count}. On one, it {how}", *(case.explanation(run) if is_explained else []), sep="\n")


def check() -> tuple[int, list[Fault]]:
    """How many functions pass, and the faults."""
    try:
        yours, stop = load()
    except (OSError, SyntaxError, ValueError) as error:
        said = "".join(traceback.format_exception_only(type(error), error)).splitlines()
        print("FAIL solution.py does not compile")
        return 0, [Fault("solution.py does not compile", ["    " + line for line in said])]
    asked, faults = [name for name in NAMES if cases_of(name)], []
    for name in asked:
        fault = fault_of(name, yours[name]) if name in yours else Fault(f"{name} is not defined")
        print(f"FAIL {fault.words}" if fault else f"ok   {name}", flush=True)
        faults += [fault] if fault else []
    if callable(yours.get("choose")):
        try_player(yours["choose"], not faults)
    if stop:
        print(stop)
    return len(asked) - len(faults), faults


def main() -> None:
    threading.stack_size(64 << 20)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    passed, faults = check()
    for fault in faults[:1]:
        print("", f"Fix this next: {fault.words}.", *fault.lines, sep="\n")
    print(f"{passed} passed, {len(faults)} failed", flush=True)
    # A thread of your code's must not keep Python alive.
    os._exit(1 if faults else 0)


if __name__ == "__main__":
    main()
