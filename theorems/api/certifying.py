"""Write the proofs of a run to a certificate."""

from __future__ import annotations

import os
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from theorems import library
from theorems.checking import certificates
from theorems.checking.certificates import FORMAT, MOST_BYTES
from theorems.checking.formulas import FormulaResult
from theorems.checking.results import Result
from theorems.checking.workers import BadRequest

_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"%s"' % FORMAT.encode())


class CannotWrite(BadRequest):
    """A certificate cannot go where it was asked to. The message says why."""


class Certificate:
    """The proofs of a run, gathered for one file. Raises CannotWrite, at once where it can."""

    def __init__(self, path: Path, inputs: Iterable[Path]):
        self.path, self.inputs = path, list(inputs)
        self.runs: list[list[Result]] = []
        require_place(path, self.inputs)

    def collecting(self, results: Iterable[Result]) -> Iterator[Result]:
        """Pass on the results of one input. Each link of a document stands alone."""
        blocks: list[Result] = []
        self.runs.append(blocks)
        for result in results:
            if isinstance(result, FormulaResult):
                self.runs += [[link.checked] for link in result.links if link.checked]
            else:
                blocks.append(result)
            yield result

    def write(self) -> str:
        """Returns what was done, in words."""
        results = [result for run in self.runs for result in run]
        left_out = [f"{r.name} ({r.verdict})" for r in results if not r.verdict.is_proof]
        if len(left_out) == len(results):
            return f"nothing was proved, so {self.path} was not written"
        write_certificate(self.path, self.runs, self.inputs)
        return f"wrote {self.path}" + f"; left out: {', '.join(left_out)}" * bool(left_out)


def require_place(path: Path, inputs: Iterable[Path]) -> None:
    """Only an older certificate may be replaced."""
    try:
        if not path.parent.is_dir():
            raise CannotWrite(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
            raise CannotWrite(f"cannot write {path}: its folder is read-only")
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
