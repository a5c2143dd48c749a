"""A user's file or folder as a library. All of it is read at once, to report any fault."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from theorems.library.catalog import (
    BUILT_IN,
    Library,
    UnknownEntry,
    UnreadableLibrary,
    files_in,
    shown,
)
from theorems.library.entry import Theorem
from theorems.library.metadata import BadMetadata
from theorems.library.roles import ROLES
from theorems.outline import outline

if TYPE_CHECKING:
    from theorems.terms.statement import Block

_MOST_FAULTS = 20


def load(path: str | os.PathLike[str], *, plain_by_block: bool = False) -> Library:
    """The entries of a `.thm` file, or of all those in a folder. Raises UnreadableLibrary.

    With `plain_by_block`, a file with no metadata and no imports has an entry for each block.
    """
    from theorems.notation import NotationError, Unreadable, read_blocks
    from theorems.notation.sources import read_text

    root = Path(os.path.realpath(os.path.expanduser(path)))
    if root == BUILT_IN.path:
        return BUILT_IN
    files = files_in(root) if os.path.isdir(root) else [root]
    if not files:
        raise UnreadableLibrary(f"{path}: this folder has no .thm file")
    texts: dict[Path, str] = {}
    read: dict[tuple[Path | None, str], Block] = {}
    faults: list[str] = []
    for file in files:
        if file in texts:
            continue
        try:
            texts[file] = text = read_text(file)
        except NotationError as error:
            faults.append(f"{shown(file)}: {error.message}")
            continue
        if not (parts := outline(text)):
            continue
        blocks = list(read_blocks(text, file.stem, file))
        errors = [block.error for block in blocks if isinstance(block, Unreadable)]
        read |= {(file, b.name): b for b in blocks if not isinstance(b, Unreadable)}
        faults += [f"{shown(file)}:{error.line}: {error.message}" for error in errors]
        files += [] if errors else filter(None, (part.imported_from(file) for part in parts))
    parts = outline(texts.get(root, ""))
    is_plain = root in texts and not any(part.fields or part.kind == "import" for part in parts)
    library = Library(root, texts, by_block=plain_by_block and is_plain)
    for entry in () if faults else library.entries():
        place = f"{shown(entry.path)}:{entry.line}: in {entry.name}"
        try:
            faults += [
                f"{place}, {fault}" for fault in _faults(entry, {} if library.by_block else read)
            ]
            faults += [] if faults else _misplaced_roles(entry)
        except BadMetadata as error:
            faults.append(f"{shown(entry.path)}:{error.line}: {error}")
    if faults:
        raise UnreadableLibrary("\n".join(faults[:_MOST_FAULTS]))
    if not library.entries():
        raise UnreadableLibrary(f"{path}: there is no theorem here")
    return library


def _misplaced_roles(entry: Theorem) -> Iterator[str]:
    placed = {role.name for block in entry.testable_blocks for role in entry.roles_in[block.name]}
    for role in (ROLES[name] for name in entry.roles if name not in placed):
        lacks = role.lacks(entry.main.statement) if entry.blocks else []
        why = (
            f"the statement has no {' and no '.join(lacks)}" if lacks else "no tested block fits it"
        )
        yield str(Library.misplaced(entry, role, why))


def _faults(entry: Theorem, read: Mapping[tuple[Path | None, str], Block]) -> Iterator[str]:
    try:
        pairs = [(block, read.get((entry.path, block.name), block)) for block in entry.blocks]
    except ValueError:
        pairs = None
    if pairs is None or any(a.statement.unfolded != b.statement.unfolded for a, b in pairs):
        yield "a definition between its blocks changes those above it: move it above them all"
        return
    try:
        _ = entry.citations
    except UnknownEntry as error:
        yield f"no block above or imported is named {error.name}, and {error}"
    for variant in entry.variants:
        try:
            _ = variant.statement
        except ValueError as error:
            why = getattr(error, "message", error)
            yield f"the variant `{variant.name}` cannot be read: {why}"
