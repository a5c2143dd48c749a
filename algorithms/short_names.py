"""A module's public name leaves out its subject: `algorithms.covers` is `capacity/covers.py`.

The manual, the library's entries and the site all use these names.
"""

import sys
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType


@cache
def _subjects() -> dict[str, str]:
    return {file.stem: file.parent.name for file in Path(__file__).parent.glob("*/*.py")}


class ShortNames:
    """The finder and loader that gives one module, not a copy, under both names."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.rpartition(".")
        if package == __package__ and module in _subjects():
            full = f"{package}.{_subjects()[module]}.{module}"
            return ModuleSpec(name, self, loader_state=full)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)
