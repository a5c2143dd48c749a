"""Write certificates, and replay them against the library."""

from __future__ import annotations

import os
import re
import secrets
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from theorems import library
from theorems.checking import certificates, replaying
from theorems.checking.certificates import FORMAT, MOST_BYTES, UnreadableCertificate
from theorems.checking.replaying import Replayed
from theorems.checking.results import Result
from theorems.library.results import Results

_OPENING = re.compile(rb'\s*\{\s*"format"\s*:\s*"%s"' % FORMAT.encode())


class CannotWrite(Exception):
    """A certificate cannot go where it was asked to. The message says why."""


def replay(path: str | PathLike[str]) -> list[Replayed]:
    """What a certificate proves, by the kernel alone. Raises ValueError if it is not accepted."""
    return replaying.replay(read_certificate(Path(path)), Results())


def read_certificate(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UnreadableCertificate(
            f"cannot open this file ({error.strerror}): check its path"
        ) from None


def require_place(path: Path, inputs: Iterable[Path]) -> None:
    """Only an older certificate may be replaced."""
    try:
        if not path.parent.is_dir():
            raise CannotWrite(f"cannot write {path}: there is no folder {path.parent}")
        if any(os.path.realpath(path) == os.path.realpath(source) for source in inputs):
            raise CannotWrite(f"{path} is being checked: give the certificate another name")
        if os.path.lexists(path) and not _is_certificate(path):
            raise CannotWrite(f"{path} exists and is not a certificate: choose another name")
    except OSError as error:
        raise CannotWrite(f"cannot write {path} ({error.strerror})") from None


def write_certificate(path: Path, runs: Iterable[Sequence[Result]], inputs: Iterable[Path]) -> None:
    """`runs` has the results of each input. The file appears whole or not at all."""
    require_place(path, inputs)
    data = certificates.encode(runs, _library_source)
    if len(data) > MOST_BYTES:
        raise CannotWrite(f"{path} would be over {MOST_BYTES // 10**6} MB: certify fewer blocks")
    target = path.resolve()
    draft = target.with_name(f".certificate-{secrets.token_hex(8)}")
    try:
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CannotWrite(f"cannot write {path} ({error.strerror})") from None


def _is_certificate(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _OPENING.match(file.read(200)) is not None


def _library_source(name: str) -> str:
    return library.get(name).texts[name].rstrip()
