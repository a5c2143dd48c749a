"""A user's library, from files or from sympy. All of it is read at once, to report any fault."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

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
    from theorems.symbolic import Derivation
    from theorems.terms.statement import Block

_MOST_FAULTS = 20
_ADDED = ".added.thm"  # No folder's own file is hidden.
_MOVE = "a definition between its blocks changes those above it: move it above them all"
_RENAME = "a name is also that of a definition in a file that it cites: rename it"


class OwnLibrary(Library):
    """What is added stands in a file of its own, which is in memory until it is saved."""

    _added: Mapping[str, Derivation] = MappingProxyType({})

    def add(self, derivation: Derivation) -> Theorem:
        """Make it an entry, after the derivations that it cites, and in the place of one that was
        added under its id. Nothing is proved yet. Raises UnreadableLibrary, and then adds none."""
        if not hasattr(derivation, "cites"):
            raise TypeError(f"{derivation} is no Derivation: write Derivation(id, claim, given)")
        added = dict(self._added)
        for part in with_lemmas([derivation]):
            if isinstance(part, Theorem):
                if part.library is not self and not part.is_recorded:
                    raise UnreadableLibrary(f"{derivation.id} cites {part.id} of another library")
            else:
                added[part.id] = part
        file = self.path / _ADDED
        text = self._text_of(added.values(), os.fspath)
        trial = Library(self.path, {**self.texts, file: text})
        read: dict[tuple[Path | None, str], Block] = {
            (file, id): d.block for id, d in added.items()
        }
        try:
            for part in added.values():
                entry = trial.get(part.id.partition("/")[0])
                for fault in _faults(entry, read, _RENAME):
                    raise UnreadableLibrary(f"in {entry.id}, {fault}")
                for fault in _misplaced_roles(entry):
                    raise UnreadableLibrary(fault)
        except (UnreadableLibrary, BadMetadata) as error:
            place = rf"{re.escape(shown(file))}:\d+"
            message = re.sub(place, "an added one", re.sub(rf"^{place}: ", "", str(error)))
            raise UnreadableLibrary(message) from None
        changed = {id.partition("/")[0] for id in added if added[id] is not self._added.get(id)}
        self._added = added
        self.take(trial.texts, changed)
        return self.get(derivation.id)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write what was added as a `.thm` file, which imports the loaded files that it cites."""
        file = Path(os.path.realpath(os.path.expanduser(path)))
        if file.suffix.lower() != ".thm" or not self._added:
            raise ValueError("`save` writes what `add` has added, to a file named as in course.thm")
        if file in self.texts:
            raise ValueError(f"{path} holds entries that were loaded: save under another name")
        text = self._text_of(
            self._added.values(), lambda other: os.path.relpath(other, file.parent)
        )
        if file.exists() and not overwrite and file.read_bytes() != text.encode():
            raise FileExistsError(f"{path} holds something else: pass overwrite=True to replace it")
        file.write_bytes(text.encode())

    def _text_of(self, added: Iterable[Derivation], spell: Callable[[Path], str]) -> str:
        """The blocks of an entry stand together, where the last of them is."""
        parts = list(added)
        places = {part.id.partition("/")[0]: place for place, part in enumerate(parts)}
        parts.sort(key=lambda part: places[part.id.partition("/")[0]])
        loaded = {id: e.path for id, e in self._all.items() if e.path != self.path / _ADDED}
        hints = (hint for part in parts for step in part.block.steps for hint in step.hints)
        files = (loaded.get(getattr(hint, "name", "").partition("/")[0]) for hint in hints)
        imports = "".join(f'import "{spell(file)}"\n' for file in dict.fromkeys(files) if file)
        return "\n".join([*[imports] * bool(imports), *(part.text for part in parts)])


def new() -> OwnLibrary:
    """An empty library, to which derivations can be added."""
    return OwnLibrary(Path("(in memory)"), {})


def with_lemmas(cited: Iterable[Any]) -> list[Any]:
    """These derivations and entries, each after those that it cites as objects."""
    found: dict[str, Any] = {}
    for item in cited:
        for part in [*with_lemmas(getattr(item, "cites", ())), item]:
            if found.setdefault(part.id, part).text != part.text:
                raise UnreadableLibrary(f"two results are named {part.id}: rename one")
    return list(found.values())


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
    library = OwnLibrary(root, texts, by_block=plain_by_block and is_plain)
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


def _faults(
    entry: Theorem, read: Mapping[tuple[Path | None, str], Block], misread: str = _MOVE
) -> Iterator[str]:
    try:
        pairs = [(block, read.get((entry.path, block.name), block)) for block in entry.blocks]
    except ValueError:
        pairs = None
    if pairs is None or any(a.statement.unfolded != b.statement.unfolded for a, b in pairs):
        yield misread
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
