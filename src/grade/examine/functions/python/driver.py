"""Python's side of the protocol in `protocol.rs`. It must run on Python 3.8."""

from __future__ import annotations
import __future__

import ast
import builtins
import io
import os
import re
import sys
import time
import types
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from itertools import chain
from typing import Any

from outflank_check import Lacks, check, parsed

NAMES = ["legalpos", "color", "emptysquare", "flanks", "move", "show"]
# How many steps one statement of a variation may take as it is loaded.
LOADING_STEPS = 1_000_000
# What the grader writes for a line break that an edit adds, so that each line keeps its number.
ADDED_BREAK = "\ufdd0"
NO_ANNOTATIONS = __future__.annotations.compiler_flag
STEP: Any = ast.parse("outflank_step()").body[0]
VERSION = ".".join(map(str, sys.version_info[:3]))


class OutOfSteps(BaseException):
    """It is not an Exception, so that a student's `except Exception` does not catch it."""


class Steps:
    """How many more steps a variation may take."""

    left = 0


def step() -> bool:
    Steps.left -= 1
    if Steps.left < 0:
        raise OutOfSteps
    return True


def count_steps(tree: ast.Module) -> None:
    """Makes each call and each turn of a loop take a step."""
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.FunctionDef, ast.While, ast.For)):
            node.body.insert(0, STEP)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, STEP.value)
        elif isinstance(node, ast.Lambda):
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [STEP.value, node.body]), node)


class Printed(io.StringIO):
    """Keeps only the start of what is printed, so that endless printing fills nothing."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < 20_000 else len(text)

    def reconfigure(self, **_: object) -> None:
        """A student may set the encoding of `sys.stdout`."""


def unwritten() -> None:
    raise NotImplementedError


class Work:
    """The version of the student's files that is loaded, and the callers of its functions."""

    def __init__(self) -> None:
        self.given: dict[str, str] = {}
        self.files: dict[str, str] = {}
        # The file and the line at which the last call raised.
        self.raised_at = ""
        self.modules: dict[str, types.ModuleType] = {}
        self.callers: dict[int, tuple[Any, str, Any]] = {}
        self.is_varied = False
        # What failed to load for want of a library or a file. It matters only if a call misses a name.
        self.lack = ""
        # Only a game has a seed, and only then is this worth the time that it takes to import.
        self.random = __import__("random") if "OUTFLANK_SEED" in os.environ else None

    def load(self, files: dict[str, str]) -> None:
        for module in self.modules.values():
            sys.modules.pop(module.__name__, None)
        self.files, self.modules = files, {}
        file = next(iter(files))
        name = os.path.splitext(file)[0]
        main = types.ModuleType("solution" if name in sys.modules or "." in name else name)
        main.__file__, main.__package__ = os.path.abspath(file), "outflank_package"
        sys.modules[main.__name__] = main
        self.run(file, main)
        self.modules[""] = main

    def run(self, file: str, module: types.ModuleType) -> None:
        """Runs one statement at a time. One that raises must not cost a student their functions."""
        self.modules[file] = module
        for statement, code in self.statements(file):
            defined = {name: value for name in NAMES if callable(value := vars(module).get(name))}
            try:
                Steps.left = LOADING_STEPS
                exec(code, vars(module))  # noqa: S102 - to run the student's code is the whole job
            except (Lacks, SyntaxError):
                raise
            except BaseException as error:  # noqa: BLE001 - a function that needed it will fail by itself
                # A decorator may refuse an option that a later Python has.
                is_refused = getattr(statement, "decorator_list", []) and isinstance(error, TypeError)
                imported = [alias.name for alias in getattr(statement, "names", [])]
                if is_refused or imported or self.is_lack(error):
                    lack = f"{file} line {statement.lineno}: {described(error)}"
                    self.lack = self.lack or lack
                    if is_refused or {"*", *NAMES} & {*imported}:
                        raise Lacks(lack) from None
            # A test such as `for move in moves:` must not hide the function of that name.
            for name, function in defined.items():
                if not callable(vars(module).get(name)):
                    vars(module)[name] = function

    def statements(self, file: str) -> list[tuple[ast.stmt, types.CodeType]]:
        """A variation is cut at each `def`, because all but one of those parts have been compiled before."""
        text = self.files[file]
        try:
            parts = re.split(r"(?m)^(?=def )", text) if self.is_varied else [text]
            return [statement for part in parts for statement in compiled(file, part, self.is_varied)]
        except SyntaxError:
            return compiled(file, text, self.is_varied)

    def line_as_given(self, file: str | None, line: int | None) -> int:
        breaks = re.findall(f"[\n{ADDED_BREAK}]", self.given.get(file or "", ""))
        return 1 + breaks[: (line or 1) - 1].count("\n")

    def is_lack(self, error: BaseException) -> bool:
        """Does it need a file, a module or a part of one, such as `itertools.batched`, that is not here?"""
        found = re.match(r"module '([\w.]+)' has no attribute '(\w+)'", str(error))
        module = sys.modules.get(found[1]) if found and isinstance(error, AttributeError) else None
        if found and module and module not in self.modules.values():
            return not __import__("difflib").get_close_matches(found[2], dir(module), cutoff=0.8)
        return isinstance(error, (ImportError, FileNotFoundError))

    def bind(self, number: int, file: str, name: str, encoder: str, arguments: str) -> bool:
        self.callers.pop(number, None)
        module = self.modules.get(file) if "" in self.modules else None
        function, arrange = getattr(module, name, None), eval(arguments)
        if callable(function) and takes(function, len(arrange(*range(6)))):
            self.callers[number] = (function, encoder, arrange)
        return number in self.callers

    def call(self, number: int, variables: list[Any]) -> str:
        if number not in self.callers:
            return "unbound"
        function, encoder, arrange = self.callers[number]
        sys.stdout = sys.stderr = printed = Printed()
        try:
            *_, player, pieces = variables
            given = list(pieces)
            Steps.left = 8000 + 2000 * len(pieces)
            value = function(*arrange(*variables))
            if encoder == "state" and has_changed(given, pieces):
                answer = encoded(encoder, (player, pieces) if value is None else value, "")
                return re.sub("^state", "state-in-place", answer)
            return encoded(encoder, value, printed.getvalue())
        except (OutOfSteps, RecursionError):
            del self.callers[number]
            return "endless"
        except (Exception, SystemExit) as error:  # noqa: BLE001 - any fault is this call's answer
            frame = error.__traceback__
            while frame:
                file = frame.tb_frame.f_code.co_filename
                if file in self.files and not self.is_varied:
                    self.raised_at = f"{self.line_as_given(file, frame.tb_lineno)} {file}"
                frame = frame.tb_next
            if self.lack and isinstance(error, (NameError, AttributeError)):
                return f"lacks {self.lack}"
            is_of_types = isinstance(error, (NameError, AttributeError, TypeError)) or "unpack" in str(error)
            kind = "lacks" if self.is_lack(error) else "ill-typed" if is_of_types else "raises"
            return f"{kind} {described(error)}"

    def obey(self, verb: str, number: int, parts: list[str]) -> str:
        if verb == "B":
            return "ok" if self.bind(number, *parts) else "error"
        if verb == "P":
            # A player that moves at random then plays the same game again.
            if self.random:
                self.random.seed(os.environ["OUTFLANK_SEED"])
            return "ok"
        self.given = dict(zip(parts[::2], parts[1::2]))
        files = {name: text.replace(ADDED_BREAK, "\n") for name, text in self.given.items()}
        try:
            if verb == "K":
                check(files)
            else:
                self.is_varied = verb == "V"
                self.load(files)
        except Lacks as error:
            return f"lacks {error}"
        except SyntaxError as error:
            return f"error {error.filename}\n{self.line_as_given(error.filename, error.lineno)}\n{error.msg}"
        except (RecursionError, MemoryError):
            return "error"
        return "ok"


@lru_cache(200)
def compiled(file: str, text: str, is_varied: bool) -> list[tuple[ast.stmt, types.CodeType]]:
    tree = parsed(file, text)
    if is_varied:
        count_steps(tree)
    return [(one, compile(ast.Module([one], []), file, "exec", NO_ANNOTATIONS)) for one in tree.body]


def takes(function: object, count: int) -> bool:
    if not isinstance(function, types.FunctionType) or function.__code__.co_flags & 4:  # It has `*args`.
        return True
    most = function.__code__.co_argcount
    return most - len(function.__defaults__ or ()) <= count <= most


def has_changed(before: list[object], after: list[object]) -> bool:
    """The order of the pieces has no meaning."""
    return before != after and sorted(map(str, before)) != sorted(map(str, after))


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".rstrip(": ")[:190]


def encoded(encoder: str, value: Any, printed: str) -> str:
    if encoder == "printed" or (encoder == "text" and isinstance(value, str)):
        return "text " + (printed if encoder == "printed" else value[:20_000])
    if encoder == "truth" and isinstance(value, bool):
        return f"truth {str(value).lower()}"
    if encoder == "number" and isinstance(value, int) and not isinstance(value, bool):
        return f"number {value:d}"
    if encoder == "squares" and isinstance(value, (list, tuple, set, frozenset)):
        return f"number {len(value)}"
    try:
        if encoder == "square":
            x, y = value
            return f"square {x:d} {y:d}"
        if encoder == "state":
            player, pieces = value
            listed = zip(range(200), pieces)
            return f"state {player:d}" + "".join(f" {x:d} {y:d} {c:d}" for _, ((x, y), c) in listed)
    except (TypeError, ValueError):
        pass
    return f"other {value!r}"[:200]


def take_over_imports(work: Work) -> None:
    """The student's modules are found as usual, and then run from the version that is loaded."""
    usual, folder = SourceFileLoader.exec_module, os.getcwd()

    def exec_module(loader: SourceFileLoader, module: types.ModuleType) -> None:
        file = os.path.relpath(loader.path, folder)
        return work.run(file, module) if file in work.files else usual(loader, module)

    SourceFileLoader.exec_module = exec_module  # type: ignore[assignment, method-assign]
    sys.modules["outflank_package"] = package = types.ModuleType("outflank_package")
    package.__path__ = [folder]
    sys.path[0] = folder


def main() -> None:
    asked, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", errors="replace")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    orders, work = io.BytesIO(asked.read(int(asked.readline()))), Work()
    sys.stdout = sys.stderr = Printed()
    vars(builtins).update(outflank_unwritten=unwritten, outflank_step=step)
    # Pauses for the benefit of a person are skipped.
    vars(time)["sleep"] = lambda _: None
    take_over_imports(work)

    def say(answer: str) -> None:
        answers.write("@outflank " + answer.replace("\r", "").replace("\n", "\x1f") + "\n")

    say(f"ready Python {VERSION}")
    answers.flush()
    # Each piece is made once, which is much quicker than reading its digits in every call.
    piece = {f"{x}{y}{c + 1}": ((x, y), c) for x in range(1, 9) for y in range(1, 9) for c in (-1, 1)}
    for count, line in enumerate(chain(orders, asked)):
        verb, number, *rest = line.decode().rstrip("\n").split(" ")
        if verb in "CQ":
            pieces = [piece[rest[5][n : n + 3]] for n in range(0, len(rest[5]), 3)]
            say(work.call(int(number), [*map(int, rest[:5]), pieces]))
        else:
            say(work.obey(verb, int(number), orders.read(int(rest[0])).decode().split("\0")))
        if verb != "Q" or count % 32 == 0:
            answers.flush()
    say(f"raised {work.raised_at}")
    answers.flush()
    # A thread of the student's must not keep the process alive.
    os._exit(0)


main()
