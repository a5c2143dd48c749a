"""Margin losses and conditional risks equal the statements' phi and C.

Scores and probabilities are passed as floats, and the evaluator reads those same floats exactly.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from theorems.evaluation.world import Table
from theorems.library.contracts.audition import Audition
from theorems.library.roles import ROLES
from theorems.terms.term import make

_GRID = 2**20
_LARGEST_SCORE = 30  # so that a plain exp(-t) cannot overflow
_INFINITE_SCORE = 200
# A numerical search ends near the minimum, not at it.
_SEARCH_ERROR = 1e-6


def _rounded(value: Fraction, low: Fraction | int, high: Fraction | int) -> Fraction:
    return Fraction(round(max(low, min(value, high)) * _GRID), _GRID)


def _scores(audition: Audition) -> list[Fraction]:
    values = audition.world.values
    if isinstance(g := values.get("g"), Table):
        found = [g.default, *g.entries.values()]
    else:
        found = [audition.number(name) for name in ("t", "s") if name in values]
    return [_rounded(score, -_LARGEST_SCORE, _LARGEST_SCORE) for score in found]


def _loss(audition: Audition) -> Callable[..., Any]:
    return ROLES[f"{audition.block.name.partition('/')[2] or 'hinge'}_loss"].reference


def _risk(audition: Audition, t: Fraction, p: Fraction) -> float:
    """C(t, p), which the statements about the hinge loss alone write C(t)."""
    arguments = (t, p) if audition.definitions["C"].args[0].op == "lambda" else (t,)
    return audition.value(audition.term("C", *arguments), p=p)


def margin_loss(audition: Audition) -> None:
    for t in dict.fromkeys(sign * score for score in _scores(audition) for sign in (1, -1)):
        expected = audition.value(audition.term("phi", t))
        audition.expect(audition.call(float(t)), expected, "the loss")


def conditional_risk(audition: Audition) -> None:
    p = _rounded(audition.number("p"), 0, 1)
    for t in _scores(audition):
        result = audition.call(_loss(audition), float(t), float(p))
        audition.expect(result, _risk(audition, t, p), "C")


def conditional_minimizer(audition: Audition) -> None:
    """Its score attains the least conditional risk, wherever the statement says that one does."""
    if "H" in audition.definitions:
        p = _rounded(audition.number("q"), Fraction(1, _GRID), 1 - Fraction(1, _GRID))
        least = audition.value(audition.term("H", p))
    else:
        p = _rounded(audition.number("p"), 0, 1)
        least = audition.value(audition.term("C", make("sign", 2 * p - 1)), p=p)
    result = audition.real(audition.call(_loss(audition), float(p)))
    risk = _risk(audition, Fraction(max(-_INFINITE_SCORE, min(result, _INFINITE_SCORE))), p)
    if risk > least + _SEARCH_ERROR:
        audition.broken(f"returned {result:.6g}, where C is {risk:.6g}; its least is {least:.6g}")
