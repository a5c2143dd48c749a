"""One run of Hypothesis's engine, which depends on its seed alone and leaves no trace."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from hypothesis.errors import Flaky, Unsatisfiable
from hypothesis.strategies import SearchStrategy

from theorems.checking.cache import user_cache

T = TypeVar("T")
# From its tenth case on, the engine mostly varies earlier cases. Shorter runs draw each afresh.
FRESH_RUN = 9
_SHRINKS = 200


class Enough(BaseException):
    """A test raises it to end the run. Hypothesis lets it through, as it does an interrupt."""


class _Failed(Exception):
    pass


def run(
    holds: Callable[[T], bool],
    strategy: SearchStrategy[T],
    examples: int,
    seed: str,
    patience: float = 1,
) -> T | None:
    """The case in which `holds` is false, shrunk; or None. The test may call `target`.

    `patience` scales the number of steps that shrinking may take.
    """
    if hypothesis.currently_in_test_context():
        # Hypothesis refuses a test inside a test, which it tells by the thread.
        with ThreadPoolExecutor(1) as pool:
            again = partial(run, holds, strategy, examples, seed, patience)
            return pool.submit(lambda context: context.run(again), copy_context()).result()
    smallest: T | None = None
    shrinks = 0

    # A setting that is left out would come from the user's profile, or from `CI=true`.
    @settings(
        max_examples=examples,
        phases=[Phase.generate, Phase.target, Phase.shrink],
        backend="hypothesis",
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.seed(seed)
    @given(strategy)
    def test(case: T) -> None:
        nonlocal smallest, shrinks
        # Hypothesis's own limit on shrinking is a time, which depends on the load.
        if smallest is not None and (shrinks := shrinks + 1) > patience * _SHRINKS:
            raise Enough
        if not holds(case):
            smallest = case
            raise _Failed

    with _own_folder(), suppress(Enough, _Failed, Unsatisfiable):
        try:
            test()
        except Flaky:
            # A user's algorithm need not fail twice alike, and has failed all the same.
            if smallest is None:
                raise
    return smallest


@contextmanager
def _own_folder() -> Iterator[None]:
    """Even with no database, Hypothesis keeps notes on the modules that it has read."""
    theirs: Any = storage_directory(intent_to_write=False)  # a path, in older versions
    with ExitStack() as stack:
        ours: str | Path | None = os.environ.get("HYPOTHESIS_STORAGE_DIRECTORY")
        if not ours and (cache := user_cache()):
            ours = cache.folder / "hypothesis"
            with suppress(OSError):
                cache.folder.mkdir(0o700, parents=True, exist_ok=True)
        set_hypothesis_home_dir(ours or stack.enter_context(TemporaryDirectory()))
        stack.callback(set_hypothesis_home_dir, getattr(theirs, "path", theirs))
        yield
