"""The questions about a loss, each under its own limit."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess, Interrupted, shared_pool
from theorems.surrogates.answers import Analysis, Answer, Evidence
from theorems.surrogates.margin import read_loss
from theorems.terms.text import to_text

T = TypeVar("T")


def loss(expression: str, *, timeout: float = 10.0) -> Analysis:
    """Say whether a margin loss, such as "max(0, 1 - t)^2", is convex and calibrated, and give psi.

    `timeout` sets the work allowed for a question: about that many seconds' worth.
    Raises ValueError unless the text is a nonnegative function of one real number.
    """
    if not isinstance(expression, str):
        raise TypeError(
            'write the loss as text, such as "exp(-t)";'
            " algorithms.calibration_gap takes a Python function"
        )
    if not timeout > 0:
        raise ValueError(f"timeout must be positive, not {timeout}")
    return analyze(expression, Settings(timeout), shared_pool())


def analyze(expression: str, settings: Settings, runner: InProcess) -> Analysis:
    phi = read_loss(expression)
    from theorems.surrogates import calibration, convexity, transform

    def ask(*ways: Callable[[], T | None]) -> T | Answer:
        """The first way that answers in time."""
        why = ""
        for way in ways:
            try:
                if (found := runner.run(way, settings.backstop)) is not None:
                    return found
            except Interrupted as error:
                why = str(error)
        return Answer(None, Evidence.UNKNOWN, why)

    nonnegative = ask(partial(convexity.nonnegativity, phi, settings))
    convex = ask(partial(convexity.convexity, phi, settings))
    is_nonnegative, is_convex = (a.evidence == Evidence.PROVED for a in (nonnegative, convex))
    calibrated = ask(
        partial(calibration.by_kernel, phi, settings, is_nonnegative, is_convex),
        partial(calibration.by_floats, phi),
    )
    found = ask(
        partial(transform.closed_form, phi, settings, is_nonnegative),
        partial(transform.tabulated, phi),
    )
    psi, table = (found, ()) if isinstance(found, Answer) else found
    return Analysis(
        to_text(phi.term), phi.variable.name, nonnegative, convex, calibrated, psi, table
    )
