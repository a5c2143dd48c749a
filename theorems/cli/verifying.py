"""`theorems verify`"""

from __future__ import annotations

import math
import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from textwrap import wrap
from typing import TYPE_CHECKING

import click
from click.exceptions import Exit

from theorems.checking.verdicts import Verdict
from theorems.cli import terminal
from theorems.cli.inputs import opened
from theorems.cli.progress import with_progress
from theorems.cli.terminal import refuse, say

if TYPE_CHECKING:
    from theorems.api.verification import Verification
    from theorems.checking.workers import Workers

_ROW = "{:<{width}}  {:<{status}} {:>5} {:>11} {:>8} {:>8}"
_LEMMA_SECONDS = 600  # for one file of them


@click.command()
@terminal.ENTRIES
@click.option(
    "--using",
    multiple=True,
    metavar="ROLE=module:name",
    help="Test your own code, or an estimator, in an algorithm's place.",
)
@click.option("--variants", is_flag=True, help="Search for each false variant's counterexample.")
@click.option("--search", is_flag=True, help="Search for each proof, and replay no stored one.")
@terminal.EXAMPLES
@terminal.SEED
@terminal.JSON
@terminal.timeout()
@terminal.JOBS
def verify(
    words: Sequence[str],
    using: Sequence[str],
    variants: bool,
    search: bool,
    examples: int,
    seed: int,
    json: bool,
    timeout: float,
    jobs: int,
) -> None:
    """Run a library's proofs, property tests and false variants.

    A NAME is an entry, a group, a chapter or a role. PATH is your own .thm file or folder:
    without it, the library is the built-in one.

    Exits with 0 if every entry gets its recorded verdict, else 1. One of your own must be proved,
    unless its `status` line says otherwise. Exits with 2 if a file is unreadable.
    """
    from theorems.api.verification import Plan, verify_all
    from theorems.checking.steps import Settings
    from theorems.checking.workers import Workers

    pairs = [text.partition("=") for text in using]
    if not all(role and ":" in code for role, _, code in pairs):
        refuse("--using takes ROLE=module:name, as in --using erm=mine:erm")
    plan = Plan(
        Settings(timeout, examples, seed),
        {role: code for role, _, code in pairs},
        variants,
        search,
    )
    start, done = time.perf_counter(), list["Verification"]()
    with opened(words) as (library, names):
        entries = library.select(names)
        width = max(len(entry.id) for entry in entries)
        status = max(11, *(len(entry.status) for entry in entries))
        row = partial(_ROW.format, width=width, status=status)
        # Other packages' plugins for Hypothesis play no part, and can take longer than an entry.
        os.environ.setdefault("HYPOTHESIS_NO_PLUGINS", "1")
        # What a user's estimator needs is not for us to limit.
        preload = verify_all.__module__
        with Workers(jobs, preload, megabytes=lambda _: math.inf, forking=True) as workers:
            workers.fork(min(jobs, len(entries)))
            results = verify_all(entries, plan, workers)
            for result in with_progress(results, len(entries), "verifying", json):
                if json:
                    terminal.say_json(result.to_json())
                else:
                    _report(result, row, first=not done)
                done.append(result)
            gaps = [] if words else _lemmas(workers)
    if not json:
        _summarize(done, gaps, time.perf_counter() - start)
    for gap in filter(None, gaps):
        click.echo(f"a lemma is not proved: {gap}", err=True)
    raise Exit(0 if all(result.passed for result in done) and not any(gaps) else 1)


def _lemmas(workers: Workers) -> list[str]:
    """Replay the proofs of the theories' lemmas, on which the entries rest."""
    from theorems.library import lemmas

    tasks = (partial(workers.run, partial(lemmas.gaps, f), _LEMMA_SECONDS) for f in lemmas.files())
    return [gap for future in list(map(workers.start, tasks)) for gap in future.result()]


def _report(result: Verification, row: Callable[..., str], first: bool) -> None:
    from theorems.library.catalog import shown

    if first:
        say(row("entry", "verdict", "cases", "informative", "closest", "variants"))
    tests = result.tests
    closest = f"{tests.closest.ratio:.3g}" if tests.closest else "-"
    caught = f"{tests.variants_caught}/{tests.variants_false}"
    figures = tests.cases, tests.informative, closest, caught
    say(row(result.id, result.status, *figures), result.status)
    place = "" if result.entry.is_recorded else f"{shown(result.entry.path)}:{result.entry.line}: "
    details = [place + result.problem] if result.problem else []
    if tests.failure:
        details += [f"  {name}: {value}" for name, value in tests.failure.case.items()]
    if result.assumes:
        details.append(f"assumes {', '.join(result.assumes)}")
    details += result.assumptions.lines
    details += [f"trusting {solver}" for solver in result.trusts]
    if result.status != result.verdict:
        details += wrap(f"missing: {result.missing}", 96, break_on_hyphens=False)
    details += tests.unchecked
    details += [f"Monte-Carlo: {t.monte_carlo}" for t in tests.experiments if t.monte_carlo]
    missed = (variant.name for variant in tests.variants if not variant.caught)
    details += [f"variant not caught: {name}" for name in missed if name not in result.problem]
    for detail in details:
        say(f"    {detail}")
    if tests.failure and tests.failure.test:
        say("    To try this case again, paste this test into a file and run pytest:\n")
        say(tests.failure.test)  # at the margin, where Python needs it


def _summarize(results: list[Verification], gaps: list[str], seconds: float) -> None:
    order = list(Verdict)
    ranked = sorted(results, key=lambda result: (order.index(result.verdict), result.scope))
    counts = Counter(result.status for result in ranked)
    caught = sum(result.tests.variants_caught for result in results)
    false = sum(result.tests.variants_false for result in results)
    verdicts = ", ".join(f"{count} {status}" for status, count in counts.items())
    say(f"\n{verdicts}; {caught} of {false} false variants caught; {seconds:.1f} s")
    if gaps:
        say(f"{gaps.count('')} of the theories' {len(gaps)} lemmas proved")
    if failed := [result.id for result in results if not result.passed]:
        say(f"not passed: {', '.join(failed)}")
    say("closest: the smaller side over the larger, in the informative case nearest to the bound")
