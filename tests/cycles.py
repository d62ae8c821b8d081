#!/usr/bin/env python3
"""Fails if some files under src/ use each other in a circle.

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


try:
    graphlib.TopologicalSorter({module: used_by(module) for module in FILES}).prepare()
except graphlib.CycleError as error:
    names = (str(FILES[module].relative_to(SOURCE)) for module in error.args[1])
    sys.exit("A cycle: " + " <- ".join(names))
print(f"No cycle among {len(FILES)} files")
