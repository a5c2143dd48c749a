"""`theorems check`"""

from __future__ import annotations

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from theorems.checking.verdicts import Verdict
from theorems.cli import terminal
from theorems.cli.terminal import refuse, say

if TYPE_CHECKING:
    from theorems.checking.results import Result
    from theorems.notation import Unreadable
    from theorems.terms.statement import Block

_RELATION = re.compile("[<>=≤≥≠⩽⩾]")
_FILE_NAME = re.compile(r"[^<>=]*\.[A-Za-z]+|[\w./\\~-]*[/\\][\w.-]*")


def check(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="CLAIM or FILE...", help="A claim, .thm files, or - for standard input."
        ),
    ],
    given: Annotated[
        list[str] | None, typer.Option(metavar="CONDITION", help="A hypothesis of the claim.")
    ] = None,
    integer: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="An integer of the claim.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each proof as a short argument.")
    ] = False,
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the proofs, for `theorems replay`.")
    ] = None,
    json: terminal.Json = False,
    timeout: terminal.Timeout = 10.0,
    jobs: terminal.Jobs = terminal.DEFAULT_JOBS,
    examples: terminal.Examples = 100,
    seed: terminal.Seed = 0,
) -> None:
    """Check a claim, or the derivations in files.

    Exits with 2 if something is unreadable, else 1 if something is refuted or undefined, else 3 if
    something is not proved, else 0.
    """
    from theorems.api.claims import check_all
    from theorems.checking.steps import Settings
    from theorems.checking.workers import Workers

    for text in inputs:
        if re.fullmatch(r"--?[A-Za-z][\w-]*(=.*)?", text) and text.count("=") <= text.count("--"):
            refuse(f"no such option: {text}; see `theorems check --help`")
    files = [_is_file(text) for text in inputs]
    if (given or integer) and any(files):
        refuse("--given and --integer go with a claim: a file has `given` and `integer` lines")
    if len(inputs) > 1 and not all(
        is_file or _RELATION.search(t) for is_file, t in zip(files, inputs, strict=True)
    ):
        refuse('put the claim and each hypothesis in quotes: check "x^2 >= x" --given "x >= 1"')
    if (given or integer) and len(inputs) > 1:
        refuse("give one claim, and write --given before each hypothesis")
    sources = [Path(text) for text, is_file in zip(inputs, files, strict=True) if is_file]
    if certificate:
        _require_place(certificate, sources)
    counts: Counter[Verdict] = Counter()
    kept: list[list[Result]] = []
    settings = Settings(timeout, examples, seed, explain, bool(certificate), clock=True)
    with Workers(jobs if any(files) else 1) as workers:
        for text, is_file in zip(inputs, files, strict=True):
            blocks = _read(text, is_file, given or [], integer or [])
            place = ("stdin" if text == "-" else text) if is_file else ""
            results = check_all(blocks, settings, workers)
            kept.append([])
            for result in terminal.with_progress(results, None, "checking"):
                counts[result.verdict] += 1
                if certificate:
                    kept[-1].append(result)
                if json:
                    terminal.say_json({**result.to_json(), "file": place or None})
                else:
                    _report(result, place)
    if counts.total() > 1 and not json:
        say("\n" + ", ".join(f"{counts[v]} {v}" for v in Verdict if counts[v]))
    if certificate:
        _certify(certificate, kept, sources)
    raise typer.Exit(_exit_code(set(counts)))


def _require_place(path: Path, sources: list[Path]) -> None:
    from theorems.api.certificates import CannotWrite, require_place

    try:
        require_place(path, sources)
    except CannotWrite as error:
        refuse(error)


def _certify(path: Path, runs: list[list[Result]], sources: list[Path]) -> None:
    from theorems.api.certificates import CannotWrite, write_certificate

    results = [result for run in runs for result in run]
    left_out = [f"{r.name} ({r.verdict})" for r in results if not r.verdict.is_proof]
    if len(left_out) == len(results):
        terminal.remark(f"nothing was proved, so {path} was not written")
        return
    try:
        write_certificate(path, runs, sources)
    except CannotWrite as error:
        refuse(error)
    terminal.remark(f"wrote {path}" + f"; left out: {', '.join(left_out)}" * bool(left_out))


def _is_file(text: str) -> bool:
    return text == "-" or bool(_FILE_NAME.fullmatch(text)) or os.path.exists(text)


def _read(
    text: str, is_file: bool, given: list[str], integers: list[str]
) -> Iterator[Block | Unreadable]:
    from theorems.api.claims import FILE_BYTES, read_bytes, read_claim, read_file

    if text == "-":
        return read_bytes(sys.stdin.buffer.read(FILE_BYTES + 1), "stdin")
    if is_file:
        return read_file(Path(text))
    try:
        return read_claim(text, [*given], integers)
    except ValueError as error:
        refuse(error)


def _exit_code(verdicts: set[Verdict]) -> int:
    if Verdict.UNREADABLE in verdicts:
        return 2
    if any(verdict.is_fault for verdict in verdicts):
        return 1
    return 0 if all(verdict.is_proof for verdict in verdicts) else 3


def _report(result: Result, place: str) -> None:
    def row(line: object, verdict: Verdict, text: str, *details: str) -> None:
        where = f"{place}:{line}".ljust(len(place) + 4) + " " if place else ""
        say(f"{where}{verdict:<11} {text}", verdict)
        for detail in filter(None, details):
            say(" " * (len(where) + 12) + detail)

    if error := result.error:
        start = max(0, error.column - 60)
        excerpt = result.excerpt[start : start + 100]
        caret = " " * (error.column - 1 - start) + "^" if excerpt.strip() else ""
        row(f"{error.line}:{error.column}", result.verdict, error.message, excerpt, caret)
        return
    if place or len(result.steps) > 1:
        row(result.line, result.verdict, f"theorem {result.name}" if place else "the whole chain")
    indent = "  " if place or len(result.steps) > 1 else ""
    for step in result.steps:
        row(step.line, step.verdict, indent + step.claim, *(indent + r for r in step.remarks))
    for note in result.notes:
        say(" " * (len(place) + 5 if place else 0) + " " * 12 + indent + note)
