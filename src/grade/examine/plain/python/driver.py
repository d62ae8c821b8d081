"""Loads a student's file one statement at a time, and answers calls. `language.rs` has the protocol.

It must run on Python 3.8.
"""

from __future__ import annotations

import ast
import io
import os
import re
import signal
import sys
import types
from collections.abc import Callable
from typing import Any

NAMES = ["legalpos", "color", "emptysquare", "flanks", "move", "show"]
FILE = "outflank_student.py"
# Processor seconds for one of the student's own test statements, and for one call of an edited text.
TEST_SECONDS = 0.2
LAB_SECONDS = 0.05

# The syntax that each version of Python 3 added, as patterns for a line that uses it.
IN_F_STRING = r"""\b(?i:f|rf|fr)(["'])(?:(?!\1).)*\{(?:(?!\1)[^}\n])*"""
NEW_SYNTAX = {
    9: [r"^[ \t]*with *\((?:(?!:$)[\s\S])*\sas\s+\w+\s*[,)]"],
    10: [r"^[ \t]*match\b.*:.*\n\s*case\b"],
    11: [r"^[ \t]*except *\*", r"\w\[\*\w"],
    12: [
        r"^[ \t]*type +\w+ *[=\[]",
        r"^[ \t]*(def|class) +\w+\[",
        # Between the braces: the string's own quote, a backslash, or the end of the line.
        IN_F_STRING + r"(\1.*\}|\\|$)",
        r"""\b(?i:f|rf|fr)("{3}|'{3})(?:(?!\1)[\s\S])*?\{[^}\n]*\\""",
    ],
    13: [r"^[ \t]*(def|class|type) +\w+\[[^\]\n]*="],
    14: [r"""[(=,+] *t["'].*\{""", r"^[ \t]*except +[\w.]+ *,"],
    15: [r"^lazy +(import|from)\b", r"[\[{]\*+\w+ +for\b"],
}
# Long strings and comments. The group is the start of an f-string, which has code in it.
PROSE = r"""((?i:f|rf|fr))?(?s:"{3}.*?"{3}|'{3}.*?'{3})|^[ \t]*#.*"""


class OutOfTime(BaseException):
    """It is not an Exception, so that a student's `except` does not catch it."""


class Refused(Exception):
    """This Python refuses a definition that a later one may accept, as for a decorator's new option."""


class Printed(io.StringIO):
    """Keeps only the start of what is printed, so that endless printing fills nothing."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < 20_000 else len(text)


def out_of_time(*_: object) -> None:
    raise OutOfTime


def within(seconds: float, work: Callable[..., object], *arguments: object) -> object:
    """0 seconds means no limit here: the grader has its own."""
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        return work(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def load(source: str, in_lab: bool) -> dict[str, Any]:
    """The student's own tests may raise or loop, and that must not cost them their functions."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    for statement in ast.parse(source, FILE).body:
        is_definition = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
        names = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
        is_test = not is_definition and any(name in NAMES for name in names)
        if is_test and in_lab and isinstance(statement, ast.Expr):
            continue
        # Annotations are not evaluated, so a misspelt type does no harm.
        flags = __import__("__future__").annotations.compiler_flag
        code = compile(ast.Module([statement], []), FILE, "exec", flags)
        seconds = LAB_SECONDS if in_lab else TEST_SECONDS if is_test else 5 * TEST_SECONDS
        defined = {name: value for name in NAMES if callable(value := vars(module).get(name))}
        try:
            within(seconds, exec, code, vars(module))
        except (ImportError, SyntaxError) as error:
            raise SyntaxError(str(error), (FILE, statement.lineno, 1, "")) from None
        except BaseException as error:  # noqa: BLE001 - a function that needed it will fail by itself
            if is_definition and isinstance(error, TypeError) and not in_lab:
                raise Refused(f"line {statement.lineno} raises `TypeError: {error}`") from None
        finally:
            # A test such as `for move in moves:` must not hide the function of that name.
            for name, function in defined.items():
                if not callable(vars(module).get(name)):
                    vars(module)[name] = function
    return vars(module)


def too_new(source: str) -> str | None:
    """Says where a text has syntax that only a later Python can parse."""

    def blanked(prose: re.Match[str]) -> str:
        return prose[0] if prose[1] else "\n" * prose[0].count("\n")

    code = re.sub(PROSE, blanked, source, flags=re.MULTILINE)
    ours = sys.version_info.minor
    for version, patterns in reversed(NEW_SYNTAX.items()):
        for pattern in patterns:
            if version > ours and (found := re.search(pattern, code, re.MULTILINE)):
                line = code.count("\n", 0, found.start()) + 1
                return f"line {line} needs Python 3.{version}, and the grader has 3.{ours}"
    return None


def not_in_library(source: str, names: dict[str, Any]) -> str | None:
    """Says where a text uses something of a module's, such as `itertools.batched`, that ours lacks."""
    nodes = list(ast.walk(ast.parse(source)))
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in nodes:
        if not isinstance(node, ast.Attribute) or not isinstance(node.value, ast.Name):
            continue
        module = None if node.value.id in variables else names.get(node.value.id)
        if isinstance(module, types.ModuleType) and not hasattr(module, node.attr):
            is_students = os.path.exists(f"{module.__name__}.py")
            is_misspelt = __import__("difflib").get_close_matches(node.attr, dir(module), cutoff=0.8)
            if not is_students and not is_misspelt:
                used, ours = f"{module.__name__}.{node.attr}", sys.version_info.minor
                return f"line {node.lineno} uses `{used}`, which the grader's Python 3.{ours} does not have"
    return None


def encoded(name: str, value: Any, printed: str) -> str:
    if name == "show" and (value is None or isinstance(value, str)):
        return "text " + (printed if value is None else value[:20_000])
    if name in ("legalpos", "emptysquare") and isinstance(value, bool):
        return f"bool {str(value).lower()}"
    if name in ("color", "flanks") and isinstance(value, int) and not isinstance(value, bool):
        return f"int {value:d}"
    try:
        if name == "move":
            player, pieces = value
            listed = zip(range(200), pieces)
            return f"state {player:d}" + "".join(f" {x:d} {y:d} {c:d}" for _, ((x, y), c) in listed)
    except (TypeError, ValueError):
        pass
    return f"other {value!r}"[:200]


def answer(functions: dict[str, Any], line: str) -> str:
    number, x, y, dx, dy, player, *rest = map(int, line.split())
    state = (player, [((rest[n], rest[n + 1]), rest[n + 2]) for n in range(0, len(rest), 3)])
    name = NAMES[number]
    arguments: dict[str, list[object]]
    arguments = {"legalpos": [(x, y)], "flanks": [(x, y), state, (dx, dy)], "show": [state]}
    sys.stdout = sys.stderr = printed = Printed()
    try:
        return encoded(name, functions[name](*arguments.get(name, [(x, y), state])), printed.getvalue())
    except (Exception, SystemExit) as error:  # noqa: BLE001 - any fault is this call's answer
        kind = "lacks" if isinstance(error, ImportError) else "failed"
        return f"{kind} {type(error).__name__}: {error}".rstrip(": ")[:190]


def main() -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1, errors="replace")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    requests = sys.stdin.read().splitlines()
    sys.stdout = sys.stderr = Printed()
    signal.signal(signal.SIGVTALRM, out_of_time)

    def say(reply: str) -> None:
        replies.write("@outflank " + reply.replace("\r", "").replace("\n", "\x1f") + "\n")

    with open(FILE, encoding="utf-8") as file:
        source = file.read()
    try:
        functions = load(source, in_lab=False)
    except Refused as error:
        return say(f"newer {error}")
    except SyntaxError as error:
        why = too_new(source)
        return say(f"newer {why}" if why else f"error {error.lineno or 1} {error.msg}")
    if sys.argv[1:] == ["load"]:
        if why := not_in_library(source, functions):
            return say(f"newer {why}")
        missing = [name for name in NAMES if not callable(functions.get(name))]
        return say(f"missing {missing[0]}" if missing else "loaded")

    seconds = 0.0
    for line in requests:
        try:
            if line.startswith("source "):
                seconds, functions = LAB_SECONDS, {}
                functions = load(bytes.fromhex(line[7:]).decode(), in_lab=True)
            else:
                say(str(within(seconds, answer, functions, line)))
        except SyntaxError:
            continue
        except OutOfTime:
            # The rest of this text's calls fail at once.
            functions = {}
            say("failed does not finish")
    return None


main()
