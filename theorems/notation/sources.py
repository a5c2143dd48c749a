"""A user's file as text."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from theorems.notation.errors import NotationError

DOCUMENTS = (".tex", ".md", ".markdown", ".qmd", ".rmd", ".ipynb")
FILE_BYTES = 10_000_000
# Most of a notebook is pictures.
NOTEBOOK_BYTES = 100_000_000
NOT_UTF8 = "this file is not UTF-8 text: save it with the UTF-8 encoding"

Stamp = tuple[int, ...]
_noted: ContextVar[dict[Path, Stamp] | None] = ContextVar("noted", default=None)


@contextmanager
def noting_files() -> Iterator[dict[Path, Stamp]]:
    """The files that are read or looked for meanwhile, each as it was just before."""
    files: dict[Path, Stamp] = {}
    token = _noted.set(files)
    try:
        yield files
    finally:
        _noted.reset(token)


def note(path: Path) -> None:
    if (files := _noted.get()) is not None:
        files.setdefault(path, stamp_of(path))


def stamp_of(path: Path) -> Stamp:
    """It changes when the file is saved, replaced, made or removed."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def read_text(path: Path) -> str:
    """Raises NotationError."""
    note(path)
    try:
        with path.open("rb") as file:
            return text_of(file, NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else FILE_BYTES)
    except OSError as error:
        raise NotationError(why_not_opened(path, error)) from None


def why_not_opened(path: Path, error: OSError) -> str:
    if os.path.isdir(path):
        return "this is a folder: name a file in it"
    return f"cannot open this file ({error.strerror}): check its path"


def text_of(file: BinaryIO, most: int = FILE_BYTES) -> str:
    data = file.read(most + 1)
    if len(data) > most:
        raise NotationError(f"this file is over {most // 10**6} MB: split it")
    # UTF-16 without a byte-order mark decodes as UTF-8, with a zero after each letter.
    if b"\0" in data:
        raise NotationError(NOT_UTF8)
    try:
        return io.StringIO(data.decode("utf-8-sig"), newline=None).read()
    except UnicodeDecodeError as error:
        raise NotationError(NOT_UTF8, data.count(b"\n", 0, error.start) + 1) from None
