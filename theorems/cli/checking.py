"""`theorems check`"""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from theorems.checking.verdicts import Verdict
from theorems.cli import terminal
from theorems.cli.inputs import is_file, require_claims_or_files
from theorems.cli.terminal import refuse, say

if TYPE_CHECKING:
    from theorems.checking.results import Result


class Style(StrEnum):
    TEXT = "text"
    GITHUB = "github"


def check(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="CLAIM|FILE",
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
    axioms: terminal.Axioms = False,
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
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Neither read nor write the cache of searches.")
    ] = False,
) -> None:
    """Check a claim, or the derivations in files.

    Exits with 2 if something is unreadable, else 1 if something is refuted or undefined, else 3 if
    something is not proved, else 0. In a document, only a formula with a `thm:` comment can give 3.
    """
    from theorems.checking.workers import BadRequest, Workers

    if json and style != Style.TEXT:
        refuse("choose one of --json and --format")
    require_claims_or_files(inputs, has_hypotheses=bool(given or integer))
    with Workers(jobs) as pool:
        from theorems.api.certifying import Certificate
        from theorems.api.claims import check_all, check_path, read_claim, read_standard_input
        from theorems.checking.caching import cached
        from theorems.checking.steps import Settings
        from theorems.checking.summary import Summary, place_of

        settings = Settings(timeout, examples, seed, explain, bool(certificate))
        workers = cached(pool, not no_cache)

        def checked(word: str) -> tuple[str, Iterator[Result]]:
            if word == "-":
                return "stdin", check_all(read_standard_input(), settings, workers)
            if is_file(word):
                return word, check_path(Path(word), macros or [], settings, workers)
            blocks = read_claim(word, [*(given or [])], integer or [], macros or [])
            return "", check_all(blocks, settings, workers)

        summary = Summary()
        try:
            proofs = certificate and Certificate(certificate, map(Path, filter(is_file, inputs)))
            for file, results in map(checked, inputs):
                kept = proofs.collecting(results) if proofs else results
                for result in terminal.with_progress(kept, None, "checking"):
                    summary.add(result, place := place_of(result, file))
                    _report(result, place, None if json else style)
                    if axioms and not json:
                        _report_axioms(result)
            if (summary.counts.total() != 1 or summary.faults or summary.missing) and not json:
                say(f"\n{summary}")
                if summary.faults and style == Style.TEXT:
                    say(f"see {', '.join(dict.fromkeys(summary.faults))}")
            if proofs:
                terminal.remark(proofs.write())
        except BadRequest as error:
            refuse(error)
    raise typer.Exit(_exit_code(summary.binding))


def _report(result: Result, place: str, style: Style | None) -> None:
    from theorems.cli import reports

    if style is None:
        terminal.say_json({**result.to_json(), "file": place or None})
    else:
        (reports.as_annotations if style == Style.GITHUB else reports.as_text)(result, place)


def _report_axioms(result: Result) -> None:
    from theorems.cli import axioms

    if proved := [step.axioms for step in result.steps if step.verdict.is_proof]:
        for line in axioms.lines(set(result.axioms).union(*proved), " " * 12):
            say(line)


def _exit_code(verdicts: set[Verdict]) -> int:
    if Verdict.UNREADABLE in verdicts:
        return 2
    if any(verdict.is_fault for verdict in verdicts):
        return 1
    return 0 if all(verdict.is_proof for verdict in verdicts) else 3
