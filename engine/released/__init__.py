"""Names that a release offered, and that have since moved. Nothing in Yidian itself uses them.

A module here mirrors the path of the one that it speaks for. A module that is gone is found through its package's
`__path__`, and a name that left a living module through that module's `__getattr__`.
"""

import importlib
import sys
from pathlib import Path
from typing import Any


def _mirror(module: str) -> str:
    top, _, rest = module.partition(".")
    return f"{top}.released.{rest}"


def folder_of(package: str) -> str:
    """Where a package's former modules are."""
    return str(Path(__file__).parents[2].joinpath(*_mirror(package).split(".")))


def forward(module: str) -> None:
    """Give a module its former names. Type checkers do not see them, so new code cannot come to use them."""

    def former_name(name: str) -> Any:
        if not name.startswith("_") and hasattr(mirror := importlib.import_module(_mirror(module)), name):
            return getattr(mirror, name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    vars(sys.modules[module])["__getattr__"] = former_name
