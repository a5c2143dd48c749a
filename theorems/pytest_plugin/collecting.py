"""Files to tests: one for each block, or for each formula of a document."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from theorems.api.claims import LIBRARY, check_all, read_file
from theorems.checking.caching import cached
from theorems.checking.documents import check_excerpts
from theorems.checking.formulas import FormulaResult
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import InProcess, Workers
from theorems.cli.reports import as_text
from theorems.library.assumptions import Assumptions
from theorems.notation.documents import read_document
from theorems.pytest_plugin.demand import OnDemand
from theorems.pytest_plugin.options import OPTIONS, RESTS_ON

_WORKERS = pytest.StashKey[InProcess]()


class _Place(NamedTuple):
    name: str
    path: Path
    line: int


class _Notes(pytest.File):
    def schedule(self, settings: Settings, runner: OnDemand) -> list[_Place]:
        """Read the file and hand it to the runner. Returns where each result belongs."""
        raise NotImplementedError

    def collect(self) -> Iterator[Claim]:
        runner = OnDemand(partial(_workers, self.config))
        places = self.schedule(Settings(self.config.stash[OPTIONS].timeout), runner)
        seen: Counter[str] = Counter()
        for place, result in zip(places, runner.results, strict=True):
            seen[place.name] += 1
            name = place.name + f"[{seen[place.name]}]" * (seen[place.name] > 1)
            yield Claim.from_parent(self, name=name, place=place, result=result)


class Derivations(_Notes):
    def schedule(self, settings: Settings, runner: OnDemand) -> list[_Place]:
        blocks = list(read_file(self.path))
        check_all(blocks, settings, runner)
        return [_Place(block.name, self.path, block.line) for block in blocks]


class Document(_Notes):
    def schedule(self, settings: Settings, runner: OnDemand) -> list[_Place]:
        excerpts = list(read_document(self.path, self.config.getini("theorems_macros")))
        check_excerpts(excerpts, self.path.suffix.lower() == ".tex", settings, runner, LIBRARY)
        return [_Place(e.name, Path(e.file or self.path), e.line) for e in excerpts]


class Claim(pytest.Item):
    def __init__(self, *, place: _Place, result: Future[Result], **arguments: Any):
        super().__init__(**arguments)
        self.place, self.result = place, result
        self.add_marker("theorems")

    def runtest(self) -> None:
        result, accepted = self.result.result(), self.config.stash[OPTIONS].accepted
        self.user_properties.append(("verdict", str(result.verdict)))
        links = result.steps if isinstance(result, FormulaResult) else ()
        context = "; ".join(dict.fromkeys(line for link in links for line in link.context))
        granted = Assumptions.of(result, *result.steps).conditions
        if rests_on := ", ".join(filter(None, [context, *result.assumes, *granted])):
            self.user_properties.append((RESTS_ON, rests_on))
        if missed := result.binding_verdicts.difference(accepted):
            advice = "--theorems-accept=tested lets a block pass without a proof."
            pytest.fail(self._report(result) + advice * (missed == {Verdict.TESTED}), pytrace=False)
        if result.verdict not in accepted:
            # A formula that cannot fail the run has not passed for all that.
            raise pytest.skip.Exception(self._report(result).rstrip(), _use_item_location=True)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.place.path, self.place.line - 1, self.name

    def _report(self, result: Result) -> str:
        path, here = self.place.path, self.config.invocation_params.dir
        with redirect_stdout(io.StringIO()) as text:
            as_text(result, str(path.relative_to(here) if path.is_relative_to(here) else path))
        return text.getvalue().replace("--timeout", "--theorems-timeout")


def _workers(config: pytest.Config) -> InProcess:
    """One process serves the whole run, from the first step on."""
    if _WORKERS not in config.stash:
        stack = ExitStack()
        config.add_cleanup(stack.close)
        workers = stack.enter_context(Workers(1))
        config.stash[_WORKERS] = cached(workers, not config.getoption("theorems_no_cache"))
    return config.stash[_WORKERS]
