"""A place where an algorithm enters a theorem's test."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Role:
    """`contract` is `module.function` under `library.contracts`.

    In an entry with one block for each loss, a role with a `part` enters only that block.
    """

    name: str
    signature: str
    description: str
    contract: str
    part: str = ""
    exported_as: str = ""

    @property
    def reference(self) -> Callable[..., Any]:
        """The implementation in `algorithms`."""
        found: Callable[..., Any] = resolve_name(f"algorithms.{self.exported_as or self.name}")
        return found


def role(signature: str, description: str, contract: str, **options: str) -> tuple[str, Role]:
    name = signature.partition("(")[0]
    return name, Role(name, signature, description, contract, **options)
