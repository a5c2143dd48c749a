"""A library: the entries of a `.thm` file or of a folder of them, and how to find them by name."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from theorems.checking.processes import BadRequest
from theorems.library.entry import Theorem
from theorems.library.metadata import BadMetadata, entry_of_parts
from theorems.library.roles import Role
from theorems.outline import Part, outline

CONTENTS = "contents.thm"


class UnknownEntry(KeyError):
    """The library has nothing of this name. `matches` are the closest names that it has."""

    def __init__(self, name: str, matches: Iterable[str] = ()):
        self.name, self.matches = name, tuple(matches)
        super().__init__(name, self.matches)

    def __str__(self) -> str:
        close = " or ".join(self.matches)
        advice = f"did you mean {close}?" if close else "`theorems list` shows them all"
        return f"the library has no entry {self.name!r}: {advice}"


class UnreadableLibrary(BadRequest):
    """Each line of the message gives a place and what is wrong there."""


@dataclass
class _View:
    """What the lines read so far have brought into view, without repeats."""

    definitions: dict[int, Part] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)  # by the name that cites each


class Library:
    """`texts` has each file, and each that those import. Nothing is parsed until it is asked for.

    Only a library with a `package` runs Python: its chapters' modules and its examples.
    With `by_block`, each block is an entry, whose id is its line, so that names may repeat.
    """

    def __init__(
        self,
        path: Path,
        texts: Mapping[Path, str] | None = None,
        package: str = "",
        by_block: bool = False,
    ):
        self.path, self.package, self._texts, self.by_block = path, package, texts, by_block
        self._in_view: dict[str, Mapping[str, str]] = {}

    def __repr__(self) -> str:
        return f"<Library {self.path}>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A worker gets the texts, so it sees the same entries even if a file has been edited."""
        if self.is_built_in:
            return "BUILT_IN"
        return _library_of, (self.path, self.by_block, *self.texts.items())

    @property
    def is_built_in(self) -> bool:
        return self is BUILT_IN

    @cached_property
    def texts(self) -> Mapping[Path, str]:
        if self._texts is not None:
            return self._texts
        return {file: file.read_text(encoding="utf-8") for file in files_in(self.path)}

    def take(self, texts: Mapping[Path, str], changed: Collection[str]) -> None:
        """Have these texts. The entries that have not `changed` stay the same objects."""
        kept = {id: entry for id, entry in self._all.items() if id not in changed}
        self._texts = texts
        for cached in ("texts", "_all", "_own", "chapters", "groups"):
            vars(self).pop(cached, None)
        for id, entry in kept.items():
            if self._all[id].line == entry.line:
                self._all[id] = entry

    @cached_property
    def _all(self) -> dict[str, Theorem]:
        """With the entries of imported files that lie outside it, which can only be cited."""
        found: dict[str, Theorem] = {}
        views: dict[Path, _View] = {}

        def read(file: Path) -> _View:
            if file in views:
                return views[file]
            view = views[file] = _View()
            parts = outline(self.texts[file])
            for entry in self._entries_of(file, parts, view, read):
                if (first := found.setdefault(entry.id, entry)) is not entry:
                    raise UnreadableLibrary(
                        f"{shown(file)}:{entry.line}: {entry.id} is also the name of"
                        f" {shown(first.path)}:{first.line}: rename one of the two"
                    )
            return view

        for file in self.texts:
            read(file)
        return found

    def _entries_of(
        self, file: Path, parts: list[Part], view: _View, read: Callable[[Path], _View]
    ) -> Iterator[Theorem]:
        inside = file.relative_to(self.path).parts if self.path in file.parents else ()
        folder = inside[0] if inside[1:] else ""
        code = f"{self.package}.{folder}" if self.package and folder else ""
        chapter = (folder or file.stem).replace("_", "-").lstrip(".")
        blocks: list[tuple[str, str, Part, list[Part], dict[str, str]]] = []
        for part in parts:
            if other := part.imported_from(file):
                imported = read(other)
                view.definitions |= imported.definitions
                view.ids |= imported.ids
            elif part.kind == "definition":
                view.definitions[id(part)] = part
            else:
                name = part.name if self.by_block else part.name.partition("/")[0]
                name = name or re.sub(r"\W+", "-", file.stem).strip("-")
                key = f"line-{part.line}" if self.by_block else name
                blocks.append((key, name, part, [*view.definitions.values()], dict(view.ids)))
                view.ids[name] = key
        for (key, name), group in groupby(blocks, lambda block: block[:2]):
            *_, own, definitions, ids = zip(*group, strict=True)
            self._in_view[key] = ids[0]
            place = {"chapter": chapter, "library": self, "path": file, "line": own[0].line}
            try:
                yield entry_of_parts(name, own, definitions[-1], code, id=key, **place)
            except BadMetadata as error:
                raise UnreadableLibrary(f"{shown(file)}:{error.line}: {error}") from None

    @cached_property
    def _own(self) -> dict[str, Theorem]:
        files = {file for file in self.texts if file.is_relative_to(self.path)}
        return {id: entry for id, entry in self._all.items() if entry.path in files}

    @cached_property
    def chapters(self) -> dict[str, tuple[Theorem, ...]]:
        names = dict.fromkeys(entry.chapter for entry in self.entries())
        return {name: tuple(e for e in self.entries() if e.chapter == name) for name in names}

    @cached_property
    def groups(self) -> dict[str, tuple[str, ...]]:
        names = dict.fromkeys(name for entry in self.entries() for name in entry.groups)
        return {name: tuple(e.id for e in self.entries() if name in e.groups) for name in names}

    def entries(self) -> tuple[Theorem, ...]:
        return tuple(self._own.values())

    def get(self, id: str) -> Theorem:
        """An entry, or one part of it, such as `psi-inequality/hinge`."""
        if id in self._all:
            return self._all[id]
        whole = self._all.get(id.partition("/")[0])
        if whole and id in whole.parts:
            return whole.parts[id]
        raise self._unknown(id)

    @staticmethod
    def misplaced(entry: Theorem, role: Role, why: str) -> UnreadableLibrary:
        """The error for a role that cannot be tested on an entry that lists it."""
        example = next(other.id for other in BUILT_IN.entries() if role.name in other.roles)
        return UnreadableLibrary(
            f"{shown(entry.path)}:{entry.line}: in {entry.id}, the role {role.name} tests nothing,"
            f" since {why}: remove it, or use the names of `theorems show {example}`"
        )

    def select(self, names: Iterable[str] = ()) -> tuple[Theorem, ...]:
        """The entries of these ids, groups and chapters, in order; all of them for no name.

        A group or a chapter wins over the id of the same name. A role that is no id stands for
        the entries that it enters.
        """
        sets: dict[str, list[str]] = {}
        for entry in self.entries():
            for role in (role for role in entry.roles if role not in self._all):
                sets.setdefault(role, []).append(entry.id)
        sets |= {name: [e.id for e in found] for name, found in self.chapters.items()}
        sets |= {name: list(ids) for name, ids in self.groups.items()}
        chosen: set[str] = set()
        for name in [names] if isinstance(names, str) else names:
            try:
                chosen.update(sets[name] if name in sets else [self.get(name).id])
            except UnknownEntry:
                raise self._unknown(name, *sets) from None
        found: list[Theorem] = []
        for entry in self._all.values() if chosen else self.entries():
            whole = not chosen or entry.id in chosen
            found += [entry] if whole else [self.get(n) for n in entry.names if n in chosen]
        return tuple(found)

    def cited(self, entry: Theorem, name: str) -> Theorem:
        """What `by name` means in an entry: one above it or imported, or else a built-in one."""
        in_view = self._in_view.get(entry.id.partition("/")[0], {})
        if name in in_view:
            return self.get(in_view[name])
        is_own = name.partition("/")[0] in in_view or name in self.lemmas_of(entry)
        return self.get(name) if is_own and not self.by_block else BUILT_IN.get(name)

    def lemmas_of(self, entry: Theorem) -> list[str]:
        """For one part of an entry, the names of the entry's blocks above it."""
        names = self._all[entry.id.partition("/")[0]].names if "/" in entry.id else []
        return names[: names.index(entry.id)] if names else []

    def _unknown(self, name: str, *others: str) -> UnknownEntry:
        known = dict.fromkeys([*self._own, *(n for e in self.entries() for n in e.names), *others])
        close = difflib.get_close_matches(name.lower(), known, 3)
        return UnknownEntry(name, close or [id for id in known if name and name.lower() in id][:3])


@lru_cache(maxsize=8)
def _library_of(path: Path, by_block: bool, *texts: tuple[Path, str]) -> Library:
    return Library(path, dict(texts), by_block=by_block)


def files_in(folder: Path) -> list[Path]:
    """`contents.thm` first, then by name, with `lecture2` before `lecture10`."""

    def order(file: Path) -> list[object]:
        pieces = re.split(r"([0-9]+)", file.relative_to(folder).as_posix().lower())
        return [file != folder / CONTENTS, [int(p) if k % 2 else p for k, p in enumerate(pieces)]]

    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] not in "._" and name != "site-packages"]
        found += [Path(parent, n) for n in names if n.lower().endswith(".thm") and n[0] != "."]
    return sorted(found, key=order)


def shown(file: Path | None) -> str:
    return str(file.relative_to(Path.cwd()) if file and file.is_relative_to(Path.cwd()) else file)


BUILT_IN = Library(Path(os.path.realpath(__file__)).parent, package="theorems.library")
