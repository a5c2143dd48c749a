"""Lecture notes in LaTeX, Markdown or a notebook, to the links that can be checked."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from theorems.notation.documents import markdown, notebook, tex
from theorems.notation.documents.questions import Excerpt, Question, excerpts_of
from theorems.notation.errors import NotationError
from theorems.notation.latex.macros import Macros
from theorems.notation.latex.tokens import Token, tokenize
from theorems.notation.sources import read_text

__all__ = ["Excerpt", "Question", "macros_from", "read_document"]


class _Inputs:
    """Each file is read once, so files that name each other come to an end."""

    def __init__(self, main: Path):
        self.folder, self.seen = main.parent, {main.resolve()}

    def __call__(self, name: str, suffix: str) -> list[Token]:
        if not re.fullmatch(r"[^\0\\]{1,200}", name):
            return []
        path = self.folder / (name if name.endswith(suffix) else name + suffix)
        if not path.is_file() or path.resolve() in self.seen:
            return []
        self.seen.add(path.resolve())
        return _tokens(path)


def _tokens(path: Path) -> list[Token]:
    try:
        return list(tokenize(read_text(path), file=str(path)))
    except NotationError as error:
        raise NotationError(f"in {path}, line {error.line}: {error.message}") from None


def macros_from(files: Sequence[Path], macros: Macros | None = None) -> Macros:
    """Raises NotationError."""
    macros = macros or Macros()
    own = macros.load
    for path in files:
        macros.load = _Inputs(path)
        list(macros.expand(_tokens(path)))
    macros.load = own
    return macros


def read_document(path: Path, macro_files: Sequence[Path] = ()) -> Iterator[Excerpt]:
    """A document that cannot be opened is one excerpt, with its error."""
    suffix = path.suffix.lower()
    try:
        macros = macros_from(macro_files, Macros(_Inputs(path), scoped=suffix == ".tex"))
        text = read_text(path)
        if suffix == ".tex":
            pieces = list(tex.pieces_of(macros.expand(tokenize(text))))
        else:
            pieces = list((notebook if suffix == ".ipynb" else markdown).pieces_of(text, macros))
    except NotationError as error:
        return iter([Excerpt(path.stem, error.line, "", error=error)])
    return excerpts_of(pieces)
