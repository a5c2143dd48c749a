"""The theorems of the lectures. Nothing is parsed or tested until it is asked for."""

from theorems.library.catalog import GROUPS, UnknownEntry, entries, get, select
from theorems.library.entry import Theorem
from theorems.library.role import Role
from theorems.library.roles import ROLES, BrokenContract, UnknownRole
from theorems.library.variants import Variant

__all__ = [
    "GROUPS",
    "ROLES",
    "BrokenContract",
    "Role",
    "Theorem",
    "UnknownEntry",
    "UnknownRole",
    "Variant",
    "entries",
    "get",
    "select",
]
