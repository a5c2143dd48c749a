"""A user's file as text."""

import io
from pathlib import Path
from typing import BinaryIO

from theorems.notation.errors import NotationError

DOCUMENTS = (".tex", ".md", ".ipynb")
FILE_BYTES = 10_000_000
# Most of a notebook is pictures.
NOTEBOOK_BYTES = 100_000_000


def read_text(path: Path) -> str:
    """Raises NotationError."""
    try:
        with path.open("rb") as file:
            return text_of(file, NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else FILE_BYTES)
    except OSError as error:
        raise NotationError(f"cannot open this file ({error.strerror}): check its path") from None


def text_of(file: BinaryIO, most: int = FILE_BYTES) -> str:
    data = file.read(most + 1)
    if len(data) > most:
        raise NotationError(f"this file is over {most // 10**6} MB: split it")
    try:
        return io.StringIO(data.decode("utf-8-sig"), newline=None).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = "this file is not UTF-8 text: save it with the UTF-8 encoding"
        raise NotationError(message, line) from None
