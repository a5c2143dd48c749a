"""A test-and-proof companion for statistical learning theory."""

import gc
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from theorems import library, strategies
    from theorems.api.certificates import replay
    from theorems.api.claims import check, check_file, check_text
    from theorems.api.verification import verify
    from theorems.calculator import bound
    from theorems.checking.results import Result
    from theorems.checking.verdicts import Verdict
    from theorems.surrogates import loss

__all__ = [
    "Result",
    "Verdict",
    "bound",
    "check",
    "check_file",
    "check_text",
    "library",
    "loss",
    "replay",
    "strategies",
    "verify",
]

# Loaded on first use, so that importing the package costs nothing.
_HOMES = {
    **dict.fromkeys(("check", "check_file", "check_text"), "api.claims"),
    "bound": "calculator",
    "loss": "surrogates",
    "replay": "api.certificates",
    "verify": "api.verification",
    "Result": "checking.results",
    "Verdict": "checking.verdicts",
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    if name in ("library", "strategies"):
        return import_module(f"theorems.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'theorems' has no attribute {name!r}")
    # Imports make many objects and no garbage.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return getattr(import_module(f"theorems.{_HOMES[name]}"), name)
    finally:
        if was_collecting:
            gc.enable()
