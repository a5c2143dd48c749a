"""pytest's hooks. Every run loads this, so the checker waits until there is a file for it."""

from __future__ import annotations

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import pytest

from theorems.pytest_plugin.options import OPTIONS, RESTS_ON, Options

# From best to worst. Each accepts those before it too.
_LEVELS = ("proved", "conditional", "tested")
_MOST_SECONDS = 86_400
# LaTeX's ntheorem package and cameras write .thm files too.
_OTHER_FORMATS = (b"\\contentsline", b"\xff\xd8\xff")


def pytest_addoption(parser: pytest.Parser) -> None:
    accept = "The weakest verdict that passes: proved, conditional (the default) or tested."
    timeout = "The work allowed for one step, in seconds. 10 by default."
    group = parser.getgroup("theorems", "checking .thm files")
    group.addoption("--theorems-accept", metavar="VERDICT", help=accept)
    group.addoption("--theorems-timeout", metavar="SECONDS", help=timeout)
    group.addoption("--theorems-no-cache", action="store_true", help="Search for every step anew.")
    parser.addini("theorems_accept", accept, default="conditional")
    if pytest.version_tuple[:2] >= (8, 4):
        parser.addini("theorems_timeout", timeout, "float", default=10)
    else:
        parser.addini("theorems_timeout", timeout, default="10")
    parser.addini("theorems_documents", "Patterns of .tex, .md and .ipynb files to check.", "args")
    parser.addini("theorems_macros", "Files of LaTeX definitions for those documents.", "paths")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "theorems: a block of a .thm file, or a document's formula")
    config.stash[OPTIONS] = Options(_accepted(config), _timeout(config))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix == ".thm" and _is_notes(file_path):
        from theorems.pytest_plugin.collecting import Derivations

        return Derivations.from_parent(parent, path=file_path)
    if _is_asked_for(file_path, parent.config):
        from theorems.notation.sources import DOCUMENTS
        from theorems.pytest_plugin.collecting import Document

        if file_path.suffix.lower() in DOCUMENTS:
            return Document.from_parent(parent, path=file_path)
    return None


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """A pass alone would hide what a proof assumes."""
    for report in terminalreporter.stats.get("passed", []):
        if rests_on := dict(report.user_properties).get(RESTS_ON):
            terminalreporter.write_line(f"{report.nodeid} passed, assuming {rests_on}")


def _accepted(config: pytest.Config) -> tuple[str, ...]:
    level = config.getoption("theorems_accept") or config.getini("theorems_accept")
    if level not in _LEVELS:
        raise pytest.UsageError(f"theorems cannot accept {level!r}: choose {', '.join(_LEVELS)}")
    return _LEVELS[: _LEVELS.index(level) + 1]


def _timeout(config: pytest.Config) -> float:
    try:
        seconds = float(config.getoption("theorems_timeout") or config.getini("theorems_timeout"))
    except (TypeError, ValueError):
        seconds = 0
    if not 0 < seconds <= _MOST_SECONDS:
        raise pytest.UsageError(f"the theorems timeout is in seconds, above 0 to {_MOST_SECONDS}")
    return seconds


def _is_notes(path: Path) -> bool:
    # An exercise folder has tests of its own, which know what an answer may cite.
    if path.with_name("exercises.json").exists():
        return False
    try:
        with path.open("rb") as file:
            opening = file.read(100)
    except OSError:
        return True  # Its test says why it cannot be read.
    return bool(opening) and not opening.lstrip().startswith(_OTHER_FORMATS)


def _is_asked_for(path: Path, config: pytest.Config) -> bool:
    patterns = config.getini("theorems_documents")
    if not patterns or not path.is_relative_to(config.rootpath):
        return False
    name = path.relative_to(config.rootpath).as_posix()
    return any(fnmatchcase(name, Path(pattern).as_posix()) for pattern in patterns)
