"""Lecture notes in LaTeX, Markdown or a notebook, to the links that can be checked."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from theorems.notation.documents import markdown, notebook, tex
from theorems.notation.documents.pieces import Math, Piece
from theorems.notation.documents.questions import Excerpt, Question, excerpts_of
from theorems.notation.errors import NotationError
from theorems.notation.latex.macros import NOT_FOUND, Macros
from theorems.notation.latex.tokens import Token, Unread, tokenize
from theorems.notation.sources import note, read_text

__all__ = ["Excerpt", "Question", "macros_from", "read_document", "read_pieces"]

# Of LaTeX, with the files that it inputs. A book of a thousand pages has about this many.
MOST_CHARACTERS = 3_000_000
MOST_FORMULAS = 50_000


class _Inputs:
    """Each file is read once, so files that name each other come to an end."""

    def __init__(self, main: Path):
        self.folder, self.seen, self.size = main.parent, {os.path.realpath(main)}, 0

    def __call__(self, name: str, suffix: str) -> list[Token]:
        path = self.folder / (name if name.endswith((".tex", ".sty")) else name + suffix)
        if not os.path.isfile(path):
            if suffix == ".sty":
                return []  # It is a package of the TeX installation.
            note(path)
            raise Unread(path.name[:200] + NOT_FOUND)
        if (real := os.path.realpath(path)) in self.seen:
            return []
        self.seen.add(real)
        return self.named(path)

    def named(self, path: Path) -> list[Token]:
        """The tokens of a file other than the document, which carry its name."""
        try:
            return self.tokens(read_text(path), os.path.normpath(path))
        except NotationError as error:
            raise NotationError(f"in {path}, line {error.line}: {error.message}") from None

    def tokens(self, text: str, file: str = "") -> list[Token]:
        self.size += len(text)
        if self.size > MOST_CHARACTERS:
            raise NotationError(f"the document has over {MOST_CHARACTERS} characters: split it")
        return list(tokenize(text, file=file))


def macros_from(files: Sequence[Path], macros: Macros | None = None) -> Macros:
    """Raises NotationError."""
    macros = macros or Macros()
    own = macros.load
    for path in files:
        macros.load = inputs = _Inputs(path)
        list(macros.expand(inputs.named(path)))
    macros.load = own
    return macros


def read_document(path: Path, macro_files: Sequence[Path] = ()) -> Iterator[Excerpt]:
    """A document that cannot be opened is one excerpt, with its error."""
    try:
        return excerpts_of(read_pieces(path, macro_files))
    except NotationError as error:
        return iter([Excerpt(path.stem, error.line, "", error=error)])


def read_pieces(path: Path, macro_files: Sequence[Path] = ()) -> list[Piece]:
    """Raises NotationError."""
    suffix, inputs = path.suffix.lower(), _Inputs(path)
    macros = macros_from(macro_files, Macros(inputs, scoped=suffix == ".tex"))
    text = read_text(path)
    if suffix == ".tex":
        pieces = tex.pieces_of(macros.expand(inputs.tokens(text)))
    else:
        pieces = (notebook if suffix == ".ipynb" else markdown).pieces_of(text, macros)
    return list(_limited(pieces))


def _limited(pieces: Iterable[Piece]) -> Iterator[Piece]:
    count = 0
    for piece in pieces:
        count += isinstance(piece, Math)
        if count > MOST_FORMULAS:
            raise NotationError(f"the document has over {MOST_FORMULAS} formulas: split it")
        yield piece
