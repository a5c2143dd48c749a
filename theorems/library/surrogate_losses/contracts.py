"""Margin losses, conditional risks and their minima equal the statements' phi, C, H and psi.

Scores and probabilities are passed as floats, and the evaluator reads those same floats exactly.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from theorems.evaluation.world import Table
from theorems.library.contract import Check
from theorems.library.roles import ROLES
from theorems.library.surrogate_losses.quantities import LARGEST_SCORE
from theorems.terms.term import make

_GRID = 2**20
_INFINITE_SCORE = 200
# A numerical search ends near the minimum, not at it.
_SEARCH_ERROR = 1e-6
_STEPS = 4


def _rounded(value: Fraction, low: Fraction | int, high: Fraction | int) -> Fraction:
    return Fraction(round(max(low, min(value, high)) * _GRID), _GRID)


def _scores(check: Check) -> list[Fraction]:
    values = check.world.values
    if isinstance(g := values.get("g"), Table):
        found = [g.default, *g.entries.values()]
    else:
        found = [check.number(name) for name in ("t", "s") if name in values]
    return [_rounded(score, -LARGEST_SCORE, LARGEST_SCORE) for score in found]


def _loss(check: Check) -> Callable[..., Any]:
    return ROLES[f"{check.block.name.partition('/')[2] or 'hinge'}_loss"].reference


def _risk(check: Check, t: Fraction, p: Fraction) -> float:
    """C(t, p), which the statements about the hinge loss alone write C(t)."""
    arguments = (t, p) if check.definitions["C"].args[0].op == "lambda" else (t,)
    return check.value(check.term("C", *arguments), p=p)


def margin_loss(check: Check) -> None:
    for t in dict.fromkeys(sign * score for score in _scores(check) for sign in (1, -1)):
        expected = check.value(check.term("phi", t))
        check.expect(check.call(float(t)), expected, "the loss")


def conditional_risk(check: Check) -> None:
    p = _rounded(check.number("p"), 0, 1)
    for t in _scores(check):
        result = check.call(_loss(check), float(t), float(p))
        check.expect(result, _risk(check, t, p), "C")


def conditional_minimizer(check: Check) -> None:
    """Its score attains the least conditional risk, wherever the statement says that one does."""
    if "H" in check.definitions:
        p = _rounded(check.number("q"), Fraction(1, _GRID), 1 - Fraction(1, _GRID))
        least = check.value(check.term("H", p))
    else:
        p = _rounded(check.number("p"), 0, 1)
        least = check.value(check.term("C", make("sign", 2 * p - 1)), p=p)
    result = check.real(check.call(_loss(check), float(p)))
    risk = _risk(check, Fraction(max(-_INFINITE_SCORE, min(result, _INFINITE_SCORE))), p)
    if risk > least + _SEARCH_ERROR:
        check.broken(f"returned {result:.6g}, where C is {risk:.6g}; its least is {least:.6g}")


def _named_loss(check: Check) -> Callable[..., Any] | None:
    role = ROLES.get(f"{check.block.name.partition('/')[2]}_loss")
    return role.reference if role else None


def _probability(check: Check) -> Fraction:
    """One that a float holds exactly."""
    return Fraction(max(0, min(round(check.number("p") * _GRID), _GRID)), _GRID)


def least_conditional_risk(check: Check) -> None:
    if loss := _named_loss(check):
        p = _probability(check)
        check.expect(check.call(loss, float(p)), check.value(check.term("H", p)), "H")


def least_wrong_sign_risk(check: Check) -> None:
    if loss := _named_loss(check):
        p = _probability(check)
        at_zero = check.value(check.term("C", 0, p))
        check.expect(check.call(loss, float(p)), at_zero, "the risk of the score 0")


def psi_transform(check: Check) -> None:
    if loss := _named_loss(check):
        psi = check.call(loss, _STEPS)
        u = Fraction(check.random.randint(0, _STEPS), _STEPS)
        with check.running():
            result = psi(float(u))
        expected = check.value(check.term("psi", u))
        check.expect(result, expected, "psi", what=f"gave, at {u},")
