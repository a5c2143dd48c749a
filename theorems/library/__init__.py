"""The theorems of the lectures, and `load` for your own. Nothing is read until it is asked for."""

from typing import Any

from theorems.library.catalog import BUILT_IN, Library, UnknownEntry, UnreadableLibrary
from theorems.library.entry import Theorem
from theorems.library.loading import load, new
from theorems.library.roles import ROLES, BrokenContract, Role, UnknownRole
from theorems.library.variants import Variant

__all__ = [
    "BUILT_IN",
    "ROLES",
    "BrokenContract",
    "Library",
    "Role",
    "Theorem",
    "UnknownEntry",
    "UnknownRole",
    "UnreadableLibrary",
    "Variant",
    "entries",
    "get",
    "load",
    "new",
    "select",
]

entries, get, select = BUILT_IN.entries, BUILT_IN.get, BUILT_IN.select


def __getattr__(name: str) -> Any:
    if name == "GROUPS":
        return BUILT_IN.groups
    advice = ": make a library of your own with library.new(), and add to that" * (name == "add")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}{advice}")
