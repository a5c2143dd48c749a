"""numpy, imported at its first use. That takes longer than an easy goal, which needs no samples."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["np"]


class _OnFirstUse:
    def __getattr__(self, name: str) -> object:
        vars(self)[name] = found = getattr(import_module("numpy"), name)
        return found


if TYPE_CHECKING:
    import numpy as np
else:
    np = _OnFirstUse()
