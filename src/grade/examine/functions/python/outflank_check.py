"""Finds in a student's files what a compiler would, and what only a later Python has."""

from __future__ import annotations

import ast
import builtins
import importlib
import re
import sys
from collections.abc import Iterator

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
# What a script may use without defining it.
GIVEN = {*dir(builtins), "__file__", "__class__", "__builtins__", "__annotations__", "exit", "quit", "help"}
GIVEN.add("outflank_unwritten")
# The fields of a node that can hold a name which it defines.
DEFINING = ("name", "arg", "asname", "rest")


class Lacks(Exception):
    """The work needs a library or a later Python."""


def parsed(name: str, text: str) -> ast.Module:
    try:
        return ast.parse(text, name)
    except SyntaxError:
        if why := too_new(text):
            raise Lacks(f"{name} {why}") from None
        raise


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


def check(files: dict[str, str]) -> None:
    """Raises a SyntaxError at the first thing that cannot compile, or that names nothing."""
    trees = {name: parsed(name, text) for name, text in files.items()}
    defined = {name: set(names_defined(tree)) for name, tree in trees.items()}
    for name, tree in trees.items():
        compile(tree, name, "exec", dont_inherit=True)
        nodes = list(evaluated(tree))
        # A student who catches the error knows that a name may be missing.
        if any(isinstance(node, ast.Name) and node.id in ("NameError", "exec", "globals") for node in nodes):
            continue
        known = GIVEN | defined[name]
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                known |= imported(node, name, defined)
        uses = [node for node in nodes if isinstance(node, ast.Name) and node.id not in known]
        if first := min(uses, key=lambda node: node.lineno, default=None):
            raise SyntaxError(f"name '{first.id}' is not defined", (name, first.lineno, 1, ""))


def evaluated(tree: ast.AST) -> Iterator[ast.AST]:
    """Every node but the annotations. Those are never evaluated, so a misspelt type does no harm."""
    left = [tree]
    while left:
        node = left.pop()
        yield node
        types = (getattr(node, "annotation", None), getattr(node, "returns", None))
        left.extend(child for child in ast.iter_child_nodes(node) if child not in types)


def names_defined(tree: ast.AST) -> Iterator[str]:
    """Every name that is given a value anywhere in a file."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        for field in DEFINING:
            if isinstance(name := getattr(node, field, None), str):
                yield name.split(".")[0]


def imported(node: ast.ImportFrom, file: str, defined: dict[str, set[str]]) -> set[str]:
    """What `import *` brings in. It raises if a name is asked of a student's module that lacks it."""
    path = f"/{(node.module or '').replace('.', '/')}.py"
    own = [names for name, names in defined.items() if name != file and f"/{name}".endswith(path)]
    for alias in node.names:
        if own and all(alias.name not in names and "*" not in names for names in own) and alias.name != "*":
            message = f"cannot import name '{alias.name}' from '{node.module}'"
            raise SyntaxError(message, (file, node.lineno, 1, ""))
    if node.names[0].name != "*":
        return set()
    try:
        library = [] if own or node.level else dir(importlib.import_module(node.module or ""))
    except ImportError:
        library = []
    return {*library}.union(*defined.values())
