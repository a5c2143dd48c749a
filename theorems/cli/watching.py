"""`theorems check --watch`"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import watchfiles

from theorems.checking.caching import Remembering
from theorems.checking.formulas import FormulaResult
from theorems.checking.results import Result
from theorems.checking.summary import Summary
from theorems.checking.workers import InProcess
from theorems.cli.terminal import remark, say
from theorems.notation.sources import Stamp, noting_files, stamp_of

# Results, each with the file that it is in.
Results = Iterable[tuple[Result, str]]
# Files are also looked at this often, since a network drive sends no notice of a change.
_MILLISECONDS = 300
_MOST_PLACES = 8


def watch(
    check: Callable[[InProcess], Results],
    report: Callable[[Result, str], None],
    runner: InProcess,
    json: bool,
) -> NoReturn:
    """Until Ctrl-C. A later round prints only the results that differ, but all of them in JSON."""
    printed: set[tuple[object, ...]] = set()
    memory = Remembering(runner)
    while True:
        summary, shown, unchanged = Summary(), set(), []
        with noting_files() as files:
            for result, place in check(memory):
                summary.add(result, place)
                shown.add(content := _content(result, place))
                if json or content not in printed:
                    report(result, place)
                elif not all(verdict.is_proof for verdict in result.binding_verdicts):
                    unchanged.append(f"{place}:{result.line} ({result.verdict})")
                if changed := list(_changed(files)):
                    break
            else:
                changed = []
        memory = memory.succeeded(is_complete=not changed)
        reached = {content[:2] for content in shown}
        printed = shown | {content for content in printed if changed and content[:2] not in reached}
        if not changed:
            if not json:
                _summarize(summary, unchanged)
            remark(f"watching {_names(files)}; Ctrl-C stops")
        changed = _awaited(files)
        if not json:
            say(f"\n--- {time.strftime('%H:%M:%S')} {_names(changed)} changed")


def _content(result: Result, place: str) -> tuple[object, ...]:
    """What is printed of it, apart from the numbers of its lines."""
    steps = tuple((step.claim, step.verdict, *step.remarks) for step in result.steps)
    name = result.source if isinstance(result, FormulaResult) else result.name
    error = result.error and (result.error.message, result.excerpt)
    return place, name, result.verdict, result.setting, steps, result.notes, error


def _summarize(summary: Summary, unchanged: list[str]) -> None:
    say(f"\n{summary}")
    if unchanged:
        more = len(unchanged) - _MOST_PLACES
        say(f"as before: {', '.join(unchanged[:_MOST_PLACES])}" + f", and {more} more" * (more > 0))


def _names(files: Iterable[Path]) -> str:
    first, *others = dict.fromkeys(file.name for file in files)
    return f"{first} and {len(others)} more" if others[1:] else " and ".join([first, *others])


def _changed(files: Mapping[Path, Stamp]) -> Iterator[Path]:
    return (file for file, stamp in files.items() if stamp_of(file) != stamp)


def _awaited(files: Mapping[Path, Stamp]) -> list[Path]:
    """Their folders are watched, since many editors save by renaming a new file."""
    folders = {Path(os.path.realpath(file)).parent for file in files}
    while True:
        # A folder may be gone, or the system out of watches.
        with suppress(OSError):
            for _ in watchfiles.watch(
                *filter(os.path.isdir, folders),
                watch_filter=None,
                recursive=False,
                rust_timeout=_MILLISECONDS,
                yield_on_timeout=True,
            ):
                if changed := list(_changed(files)):
                    return changed
        time.sleep(_MILLISECONDS / 1000)
        if changed := list(_changed(files)):
            return changed
