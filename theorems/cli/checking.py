"""`theorems check`"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.exceptions import Exit

from theorems.checking.verdicts import Verdict
from theorems.cli import terminal
from theorems.cli.inputs import is_file, require_claims_or_files
from theorems.cli.progress import with_progress
from theorems.cli.terminal import refuse, say

if TYPE_CHECKING:
    from theorems.api.certifying import Certificate
    from theorems.checking.results import Result
    from theorems.checking.workers import InProcess


# A short file seldom needs a second worker, and even an idle one takes some time.
_SHORT_BYTES = 1000


@click.command(context_settings=terminal.FORMULAS)
@click.argument("inputs", nargs=-1, required=True, metavar="CLAIM|FILE...")
@click.option("--given", multiple=True, metavar="CONDITION", help="A hypothesis of the claim.")
@click.option("--integer", multiple=True, metavar="NAME", help="An integer of the claim.")
@click.option("--explain", is_flag=True, help="Show each proof as a short argument.")
@terminal.AXIOMS
@click.option(
    "--certificate", type=Path, metavar="FILE", help="Write the proofs, for `theorems replay`."
)
@terminal.MACROS
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "github"]),
    default="text",
    help="github prints annotations for a workflow.",
)
@terminal.JSON
@terminal.timeout()
@terminal.JOBS
@terminal.EXAMPLES
@terminal.SEED
@click.option("--watch", is_flag=True, help="Check what has changed at each save, until Ctrl-C.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache of searches.")
def check(
    inputs: Sequence[str],
    given: Sequence[str],
    integer: Sequence[str],
    explain: bool,
    axioms: bool,
    certificate: Path | None,
    macros: Sequence[Path],
    style: str,
    json: bool,
    timeout: float,
    jobs: int,
    examples: int,
    seed: int,
    watch: bool,
    no_cache: bool,
) -> None:
    """Check a claim, or the derivations in files.

    A CLAIM is plain or in LaTeX. A FILE is a .thm, .tex, .md or .ipynb file, or - for stdin.

    Exits with 2 if something is unreadable, else 1 if something is refuted or undefined, else 3 if
    something is not proved, else 0. In a document, only a formula with a `thm:` comment can give 3.
    """
    from theorems.checking.workers import BadRequest, Workers

    if json and style != "text":
        refuse("choose one of --json and --format")
    require_claims_or_files(inputs, has_hypotheses=bool(given or integer))
    files = [Path(word) for word in inputs if is_file(word)]
    if watch and (len(files) < len(inputs) or "-" in inputs):
        refuse("--watch needs files, and takes no claim and no standard input")
    if watch and certificate:
        refuse("choose one of --watch and --certificate")
    with Workers(jobs, forking=True) as pool:
        from theorems.api import claims
        from theorems.checking.caching import cached
        from theorems.checking.steps import Settings
        from theorems.checking.summary import Summary, place_of

        is_long = sum(os.path.getsize(f) for f in files if os.path.isfile(f)) > _SHORT_BYTES
        pool.fork(jobs if is_long else 1)
        settings = Settings(timeout, examples, seed, explain, bool(certificate))
        proofs: Certificate | None = None

        def checked(runner: InProcess) -> Iterator[tuple[Result, str]]:
            for word in inputs:
                file, total = word * (Path(word) in files), None
                if word == "-":
                    file = "stdin"
                    results = claims.check_all(claims.read_standard_input(), settings, runner)
                elif file:
                    results = claims.check_path(Path(word), macros, settings, runner)
                    total = partial(claims.count_results, Path(word), macros)
                else:
                    blocks = claims.read_claim(word, [*given], [*integer], macros)
                    results = claims.check_all(blocks, settings, runner)
                results = proofs.collecting(results) if proofs else results
                for result in with_progress(results, total, f"checking {file}", json):
                    yield result, place_of(result, file)

        def report(result: Result, place: str) -> None:
            _report(result, place, None if json else style)
            if axioms and not json:
                _report_axioms(result)

        summary, runner = Summary(), cached(pool, not no_cache)
        try:
            if watch:
                from theorems.cli import watching

                watching.watch(checked, report, runner, json)
            if certificate:
                from theorems.api import certifying

                proofs = certifying.Certificate(certificate, files)
            for result, place in checked(runner):
                summary.add(result, place)
                report(result, place)
            if (summary.counts.total() != 1 or summary.faults or summary.missing) and not json:
                say(f"\n{summary}")
                if summary.faults and style == "text":
                    say(f"see {', '.join(dict.fromkeys(summary.faults))}")
            if proofs:
                terminal.remark(proofs.write())
        except BadRequest as error:
            refuse(error)
    raise Exit(_exit_code(summary.binding))


def _report(result: Result, place: str, style: str | None) -> None:
    from theorems.cli import reports

    if style is None:
        terminal.say_json({**result.to_json(), "file": place or None})
    else:
        (reports.as_annotations if style == "github" else reports.as_text)(result, place)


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
