"""Text to blocks: a `.thm` file, with its definitions and what it imports."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from theorems.notation import ambiguities, limits
from theorems.notation.blocks import BlockReader
from theorems.notation.definitions import Definition, definition_of, heading
from theorems.notation.errors import NotationError, Unreadable
from theorems.notation.lines import Definitions, filled, logical_lines, reader_of
from theorems.notation.scope import Scope
from theorems.notation.sources import read_text
from theorems.notation.syntax import Node, Parser
from theorems.notation.tokens import tokenize
from theorems.outline import (
    Part,
    outline,
)
from theorems.terms.statement import Block, Chain, Cite

_NAME = re.compile(r"\w[\w./'-]*")


def read_blocks(
    text: str, name: str = "claim", path: Path | None = None
) -> Iterator[Block | Unreadable]:
    """Each block of a `.thm` text, readable or not. A text without `theorem` is called `name`.

    Only a text that has a `path` can import.
    """
    return File(text, name, path).read()


class File:
    """The definitions and results that a text has brought into view, as far as it has been read.

    `loaded` has the files read so far, so that one that is imported twice is the same.
    """

    def __init__(
        self,
        text: str,
        name: str,
        path: Path | None = None,
        loaded: dict[Path, File] | None = None,
        importers: Sequence[Path] = (),
    ):
        self.parts, self.name, self.importers = outline(text), name, importers
        self.path = path and Path(os.path.realpath(path))
        self.loaded = {} if loaded is None else loaded
        self.definitions: Definitions = {}
        self.results: dict[str, tuple[File, Part]] = {}
        self.failed_import: NotationError | None = None
        self._views: dict[int, tuple[Definitions, Mapping[str, tuple[File, Part]]]] = {}

    def read(self) -> Iterator[Block | Unreadable]:
        for found in self.claiming():
            yield found if isinstance(found, Unreadable) else self.block(found)

    def claiming(self) -> Iterator[Part | Unreadable]:
        """The parts that are blocks, and the faults between them."""
        has_headers = any(part.header for part in self.parts)
        headed = {
            part.name.partition("/")[0] for part in self.parts if part.header and "/" in part.name
        }
        imported: dict[str, tuple[File, Part]] = {}
        is_first = True
        for part in self.parts or [Part("")]:
            if len(self.definitions) > limits.DEFINITIONS:
                message = (
                    f"there are over {limits.DEFINITIONS} definitions above this: split the file"
                )
                self.failed_import = NotationError(message, part.line)
                yield Unreadable(self.name, part.line, self.failed_import, _source(part))
                return
            try:
                if part.kind == "definition":
                    self._define(part)
                elif part.kind == "import":
                    imported = imported | self._import(part)
                elif part.header or (is_first and not has_headers):
                    is_first = False
                    self._views[id(part)] = self.definitions, imported
                    if self.failed_import:
                        line = self.failed_import.line
                        raise NotationError(f"this needs the import on line {line}", part.line)
                    is_heading = part.name in headed or any(f.key == "formula" for f in part.fields)
                    if part.is_begun or not (part.fields and is_heading):
                        yield part
                    self.results[part.name or self.name] = self, part
                    if part.name in imported:
                        imported = {k: v for k, v in imported.items() if k != part.name}
                else:
                    line = part.fields[0].line if part.fields else filled(part.notation)[0][0]
                    message = "this stands outside any block: put `theorem NAME` above it"
                    raise NotationError(message, line)
            except NotationError as error:
                if part.kind == "import":
                    self.failed_import = self.failed_import or error
                name = part.name if part.header else self.name
                yield Unreadable(name, part.line, error, _source(part))

    @cached_property
    def outlined(self) -> list[Part | Unreadable]:
        return list(self.claiming())

    @cached_property
    def blocks(self) -> dict[int, Block | Unreadable]:
        """Those of an imported file, by their lines."""
        found = (self.block(part) for part in self.outlined if isinstance(part, Part))
        return {b.line: replace(b, file=str(self.path)) for b in found}

    def seen_by(self, part: Part) -> tuple[Definitions, Mapping[str, tuple[File, Part]]]:
        """The definitions above a block, and the imported results that none above it hides."""
        return self._views[id(part)]

    def _define(self, part: Part) -> None:
        try:
            self._add(_definition(part, self.definitions), part.line)
        except NotationError:
            # Left out, the name would be read as any number.
            why = f"its definition on line {part.line} of {self.name} is refused"
            for token in tokenize(part.name, part.line):
                self.definitions = {**self.definitions, token.text: why}
            raise

    def _add(self, definition: Definition, line: int) -> None:
        name = definition.name.text
        if self.definitions.get(name, definition) is not definition:
            raise NotationError(f"{name} is defined twice: keep one definition, or rename", line)
        self.definitions = {**self.definitions, name: definition}

    def _import(self, part: Part) -> dict[str, tuple[File, Part]]:
        if self.path is None:
            raise NotationError("only a file can import: write the definitions here", part.line)
        path, chain = part.imported_from(self.path), [*self.importers, self.path]
        if path is None:
            raise NotationError('put the file in quotes, as in `import "other.thm"`', part.line)
        if path.suffix.lower() != ".thm":
            raise NotationError(f"only a .thm file can be imported, not {path.name}", part.line)
        try:
            other = self.loaded.get(path) or _imported(path, self.loaded, chain)
        except NotationError as error:
            raise NotationError(f"cannot import {path.name}: {error.message}", part.line) from None
        for name, definition in other.definitions.items():
            if isinstance(definition, str):
                self.definitions = {**self.definitions, name: definition}
            else:
                self._add(definition, part.line)
        self.results |= other.results
        return other.results

    def block(self, part: Part) -> Block | Unreadable:
        name, start, source = self.name, part.line, _source(part)
        definitions, results = self.seen_by(part)
        try:
            if part.header:
                if not _NAME.fullmatch(part.name):
                    message = (
                        "a theorem's name is one word: write it as in `theorem markov-inequality`"
                    )
                    column = part.header[1].find(part.name, part.header[1].find("theorem") + 7)
                    raise NotationError(message, start, column + 1)
                name = part.name
            reader = reader_of(part.notation, (), definitions)
            chains = _with_names(reader.finish(start), part, reader)
        except NotationError as error:
            return Unreadable(name, start, error, source)
        except RecursionError:
            # Definitions can multiply a term's depth before there is a term to measure.
            message = (
                f"unfolded, this block has a term over {limits.DEPTH} levels deep: simplify it"
            )
            return Unreadable(name, start, NotationError(message, start), source)
        hints = (hint for chain in chains for step in chain.steps for hint in step.hints)
        cited = {
            h.name: results[h.name] for h in hints if isinstance(h, Cite) and h.name in results
        }
        imported = {
            name: [block for line, block in file.blocks.items() if line <= found.line]
            for name, (file, found) in cited.items()
            if found.line in file.blocks
        }
        metadata = tuple((field.key, field.text) for field in part.fields)
        alone = standalone(part, reader.scope.used.values())
        remarks = tuple(ambiguities.remarks(reader.scope, chains))
        return Block(name, start, chains, source, (), alone, metadata, remarks, imported=imported)


def _imported(path: Path, loaded: dict[Path, File], importers: Sequence[Path]) -> File:
    if path in importers:
        circle = [*importers[importers.index(path) :], path]
        raise NotationError(
            f"the imports go in a circle: {' imports '.join(p.name for p in circle)}"
        )
    if len(importers) > limits.IMPORTS:
        raise NotationError(f"imports are nested over {limits.IMPORTS} deep")
    if os.path.exists(path) and not os.path.isfile(path):
        raise NotationError("it is not a file")
    file = File(read_text(path), path.stem, path, loaded, importers)
    if file.outlined and file.failed_import:
        raise file.failed_import
    loaded[path] = file
    return file


def _definition(part: Part, visible: Definitions) -> Definition:
    tokens, *others = logical_lines(filled(part.notation))
    if others:
        raise others[0][0].error(
            "this does not continue the definition: end the line above with an operator"
        )
    parser, scope = Parser(tokens), Scope()
    parser.take()
    name, parameters = heading(parser, "definition")
    for token in (name, *parameters):
        scope.refuse_built_in(token)
    body = parser.anything()
    if parser.accept("for"):
        body = Node("for", body.token, (body, *parser.binders()))
    parser.finish()
    definition = definition_of(name, parameters, body, visible)
    scope.reals.update(definition.parameters, definition.bound)
    ambiguities.of_products(scope, parser.products)
    names = [token for token in tokens if token.kind == "name"]
    for found in (*scope.ambiguities, *ambiguities.of_spellings(scope, names)):
        raise found.token.error(found.message)
    return replace(definition, lines=tuple(filled(part.notation)))


def _with_names(chains: tuple[Chain, ...], part: Part, reader: BlockReader) -> tuple[Chain, ...]:
    """The same chains, in which the definitions that can be a `define` keep their names.

    One that the block only uses in its own `define` lines has been given a name there.
    """
    shows = [tokens[0].line for tokens in reader.lines if tokens[0].text == "show"]
    first_use: dict[str, int] = {}
    for tokens in reader.lines if reader.scope.used else ():
        line = min(shows) if tokens[0].text == "show" else tokens[0].line
        for token in () if tokens[0].text == "define" else tokens:
            if token.text in reader.scope.used and token not in reader.cited:
                first_use.setdefault(token.text, line)
    terms = [d for name, d in reader.scope.used.items() if name in first_use and not d.is_condition]
    for kept in filter(None, (terms, [d for d in terms if d.takes_numbers])):
        placed = [(number, 1, (number, line)) for number, line in part.notation]
        for definition in kept:
            (number, head), *rest = definition.lines
            lines = [(number, head.replace("definition", "define", 1)), *rest]
            placed += [(first_use[definition.name.text], 0, line) for line in lines]
        notation = [line for *_, line in sorted(placed, key=lambda item: item[:2])]
        with suppress(NotationError):
            named = reader_of(notation, (), reader.scope.definitions).finish(0)
            if _unfolded(named) == _unfolded(chains):
                return named
    return chains


def _unfolded(chains: Sequence[Chain]) -> list[object]:
    return [[c.ends.unfolded, *(step.statement.unfolded for step in c.steps)] for c in chains]


def standalone(part: Part, used: Iterable[Definition]) -> str:
    """A block's text without its metadata, and with these definitions below its first line."""
    header = [part.header[1]] if part.header else []
    indent = "  " * bool(header)
    lines = [indent + line.rstrip() for definition in used for _, line in definition.lines]
    own = (line for number, line in part.notation if number >= part.line)
    return "\n".join([*header, *lines, *own]).rstrip()


def read_block(text: str, name: str = "claim", path: Path | None = None) -> Block:
    """The one block of `text`. Raises NotationError."""
    if not (blocks := list(read_blocks(text, name, path))):
        raise NotationError("nothing is claimed here: add a line such as `claim x^2 >= 0`")
    first, *others = blocks
    if isinstance(first, Unreadable):
        raise first.error
    if others:
        raise NotationError("expected one block: check a file to have several", others[0].line)
    return first


def _source(part: Part) -> str:
    lines = [part.header, *part.lines] if part.header else part.lines
    return "\n".join(line for number, line in lines if number >= part.line).rstrip()
