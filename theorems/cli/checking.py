"""`theorems check`"""

from __future__ import annotations

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from theorems.checking.verdicts import Verdict
from theorems.cli import terminal
from theorems.cli.terminal import refuse, say

if TYPE_CHECKING:
    from theorems.checking.results import Result
    from theorems.checking.steps import Settings
    from theorems.checking.workers import Workers

_RELATION = re.compile(r"[<>=≤≥≠⩽⩾]|\\[lgn]e")
_FILE_NAME = re.compile(r"[^<>=]*\.[A-Za-z]+|(?!.*\\[lgn]eq?(?![a-z]))[\w./\\~-]*[/\\][\w.-]*")


class Style(StrEnum):
    TEXT = "text"
    GITHUB = "github"


def check(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="CLAIM or FILE...",
            help="A claim, plain or in LaTeX; .thm, .tex, .md or .ipynb files; - for stdin.",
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
    macros: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A file of LaTeX definitions.")
    ] = None,
    style: Annotated[
        Style, typer.Option("--format", help="github prints annotations for a workflow.")
    ] = Style.TEXT,
    json: terminal.Json = False,
    timeout: terminal.Timeout = 10.0,
    jobs: terminal.Jobs = terminal.DEFAULT_JOBS,
    examples: terminal.Examples = 100,
    seed: terminal.Seed = 0,
) -> None:
    """Check a claim, or the derivations in files.

    Exits with 2 if something is unreadable, else 1 if something is refuted or undefined, else 3 if
    something is not proved, else 0. In a document, only a formula with a `thm:` comment can give 3.
    """
    from theorems.checking.documents import FormulaResult
    from theorems.checking.steps import Settings
    from theorems.checking.workers import Workers
    from theorems.cli import reports

    if json and style != Style.TEXT:
        refuse("choose one of --json and --format")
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
    binding: set[Verdict] = set()
    faults: list[str] = []
    kept: list[list[Result]] = []
    settings = Settings(timeout, examples, seed, explain, bool(certificate), clock=True)
    report = reports.as_annotations if style == Style.GITHUB else reports.as_text
    with Workers(jobs if any(files) else 1) as workers:
        for text, is_file in zip(inputs, files, strict=True):
            options = _Options(given or [], integer or [], macros or [])
            results = _results(text, is_file, options, settings, workers)
            kept.append([])
            for result in terminal.with_progress(results, None, "checking"):
                place = ("stdin" if text == "-" else text) if is_file else ""
                binding |= result.binding_verdicts
                if isinstance(result, FormulaResult):
                    place = result.file or place
                    counts.update([step.verdict for step in result.steps] or [result.verdict])
                    faults += [f"{place}:{s.line}" for s in result.steps if s.verdict.is_fault]
                    kept += [[k.checked] for k in result.links if k.checked and certificate]
                else:
                    counts[result.verdict] += 1
                    kept[-1] += [result] * bool(certificate)
                if json:
                    terminal.say_json({**result.to_json(), "file": place or None})
                else:
                    report(result, place)
    if (counts.total() != 1 or faults) and not json:
        say("\n" + (", ".join(f"{counts[v]} {v}" for v in Verdict if counts[v]) or "no formula"))
        if faults and style == Style.TEXT:
            say(f"see {', '.join(dict.fromkeys(faults))}")
    if certificate:
        _certify(certificate, kept, sources)
    raise typer.Exit(_exit_code(binding))


class _Options(NamedTuple):
    given: list[str]
    integers: list[str]
    macros: list[Path]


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


def _results(
    text: str, is_file: bool, options: _Options, settings: Settings, workers: Workers
) -> Iterator[Result]:
    from theorems.api.claims import check_all, check_path, read_claim, read_source
    from theorems.notation.sources import text_of

    if text == "-":
        return check_all(read_source(lambda: text_of(sys.stdin.buffer), "stdin"), settings, workers)
    if is_file:
        return check_path(Path(text), options.macros, settings, workers)
    try:
        blocks = read_claim(text, [*options.given], options.integers, options.macros)
    except ValueError as error:
        refuse(error)
    return check_all(blocks, settings, workers)


def _exit_code(verdicts: set[Verdict]) -> int:
    if Verdict.UNREADABLE in verdicts:
        return 2
    if any(verdict.is_fault for verdict in verdicts):
        return 1
    return 0 if all(verdict.is_proof for verdict in verdicts) else 3
