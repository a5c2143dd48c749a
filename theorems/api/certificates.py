"""Replay a certificate against the library."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from theorems.checking import replaying
from theorems.checking.certificates import MOST_BYTES, UnreadableCertificate
from theorems.checking.replaying import Replayed
from theorems.library.results import Results
from theorems.notation.sources import why_not_opened


def replay(path: str | PathLike[str]) -> list[Replayed]:
    """What a certificate proves, by the kernel alone. Raises ValueError if it is not accepted."""
    return replaying.replay(read_certificate(Path(path)), Results())


def read_certificate(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UnreadableCertificate(why_not_opened(path, error)) from None
