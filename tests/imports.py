#!/usr/bin/env python3
"""Fails if a part under src/ uses one that the architecture page lists below it, or if files use each
other in a circle.

It follows `use` lines and paths that start with `crate::` or `super::`, through re-exports, to the
file that defines each name. Tests and comments are left out.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]
SOURCE = Path(__file__).resolve().parent.parent / "src"
ONLY_FOR_TESTS = {"fuzz", "properties"}


def module_of(file: Path) -> Module:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(file: Path) -> str:
    code = re.split(r"(?m)^#\[test\]|^mod tests \{", file.read_text())[0]
    return re.sub(r"(?m)^\s*//.*", "", code)


def spelt_out(tree: str) -> Iterator[Module]:
    """`a::{b, c::d}` is `a::b` and `a::c::d`."""
    while inner := re.search(r"([\w:#]+)::\{([^{}]*)\}", tree):
        paths = (f"{inner[1]}::{part.strip()}" for part in inner[2].split(",") if part.strip())
        tree = tree.replace(inner[0], ",".join(paths))
    return (tuple(path.split()[0].removesuffix("::self").split("::")) for path in tree.split(","))


FILES = {module_of(file): file for file in SOURCE.rglob("*.rs") if file.name not in ("main.rs", "tests.rs")}
USE = re.compile(r"(?m)^\s*(?:pub\S* )?use ([^;\"]+);")
CODE = {module: code_of(file) for module, file in FILES.items()}
IMPORTS = {
    module: [path for tree in USE.findall(code) for path in spelt_out(tree)]
    for module, code in CODE.items()
}


def home(module: Module, path: Module) -> Module:
    """The module that defines what `path` names when it is written in `module`."""
    for name in path:
        if name == "crate":
            module = ()
        elif name == "super":
            module = module[:-1]
        elif (*module, name) in FILES:
            module = (*module, name)
        else:
            sources = (source for source in IMPORTS[module] if source[-1] == name and source != path)
            return next((home(module, source) for source in sources), module)
    return module


def used_by(module: Module) -> set[Module]:
    inline = re.findall(r"(?<![\w:])\w+(?:::\w+)+(?![\w:])", CODE[module])
    paths = IMPORTS[module] + [tuple(path.split("::")) for path in inline]
    return {home(module, path) for path in paths} - {module}


def tables() -> dict[Module, dict[str, int]]:
    """For each folder that the architecture page has a table of, the row of each of its parts."""
    page = (SOURCE.parent / "docs/maintainer/architecture.md").read_text()
    found: dict[Module, dict[str, int]] = {}
    for folder, rows in re.findall(r"(?m)^\| under `src/(.*?)` .*\n.*\n((?:\|.*\n)+)", page):
        parts = (re.findall(r"`(\w+)`", row.split("|")[1]) for row in rows.splitlines())
        found[tuple(folder.split("/")[:-1])] = {name: n for n, names in enumerate(parts) for name in names}
    return found


def faults(folder: Module, rows: dict[str, int]) -> Iterator[str]:
    def part(module: Module) -> str | None:
        return module[len(folder)] if module[: len(folder)] == folder and module != folder else None

    parts = {name for module in FILES if (name := part(module))} - ONLY_FOR_TESTS
    yield from (f"`{name}` is in the table or in the code, not both" for name in parts ^ set(rows))
    for module, used in USES.items():
        for other in used:
            user, target = rows.get(part(module) or ""), rows.get(part(other) or "")
            if user is not None and target is not None and user < target:
                yield f"{shown(module)} uses {shown(other)}, which is below it in the table"


def shown(module: Module) -> str:
    return str(FILES[module].relative_to(SOURCE))


USES = {module: used_by(module) for module in FILES}
TABLES = tables()
if len(TABLES) < 3:
    sys.exit("The architecture page has lost a table of parts")
if wrong := sorted(fault for folder, rows in TABLES.items() for fault in faults(folder, rows)):
    sys.exit("\n".join(wrong))
try:
    graphlib.TopologicalSorter(USES).prepare()
except graphlib.CycleError as error:
    sys.exit("A cycle: " + " <- ".join(map(shown, error.args[1])))
print(f"The imports of {len(FILES)} files follow the tables, with no cycle")
