"""A user's file as text."""

import io
import os
from pathlib import Path
from typing import BinaryIO

from theorems.notation.errors import NotationError

DOCUMENTS = (".tex", ".md", ".markdown", ".qmd", ".rmd", ".ipynb")
FILE_BYTES = 10_000_000
# Most of a notebook is pictures.
NOTEBOOK_BYTES = 100_000_000
NOT_UTF8 = "this file is not UTF-8 text: save it with the UTF-8 encoding"


def read_text(path: Path) -> str:
    """Raises NotationError."""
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
