"""Guesses by sympy: slopes, stationary scores, and tidy formulas. The kernel checks each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

import sympy as sp

from theorems.surrogates.margin import MarginLoss, P, T, U, choices, smooth_piece, with_cases
from theorems.symbolic import SympyError, from_sympy, to_sympy
from theorems.terms.term import Term
from theorems.terms.text import to_text

# sympy has no work budget, so it only gets small formulas.
_MOST_PARTS, _MOST_CHOICES, _HIGHEST_POWER, _HIGHEST_DEGREE = 80, 4, 8, 12
_UNSMOOTH = {"floor", "ceil", "factorial", "binomial", "maxtraces"}
FAILURES = (SympyError, sp.PolynomialError, ArithmeticError)

_t, _p, _u = map(to_sympy, (T, P, U))
# With p = a/(a + b), sympy sees that p and 1 - p are positive.
_a, _b, _z = sp.symbols("a b z", positive=True)


def is_small(loss: MarginLoss) -> bool:
    parts = list(loss.term.subterms())
    powers = [part.args[1] for part in parts if part.op == "pow" and not part.args[1].symbols]
    return (
        loss.term.size <= _MOST_PARTS
        and choices(loss.term) <= _MOST_CHOICES
        and not any(part.op in _UNSMOOTH for part in parts)
        and all(abs(to_sympy(power)) <= _HIGHEST_POWER for power in powers)
    )


def slope(loss: MarginLoss) -> Term | None:
    """The derivative in t, piece by piece."""
    with suppress(*FAILURES):
        if is_small(loss):
            return with_cases(loss(T), lambda piece: from_sympy(to_sympy(piece).diff(_t)))
    return None


def slope_at_zero(loss: MarginLoss) -> Term | None:
    """The derivative from the right. It is cheap, so the loss may be large."""
    with suppress(*FAILURES):
        piece = smooth_piece(loss(T), T, min(t for t in loss.between if t > 0))
        if not any(part.op in _UNSMOOTH for part in piece.subterms()):
            return from_sympy(to_sympy(piece).diff(_t).subs(_t, 0))
    return None


def stationary_scores(loss: MarginLoss) -> list[Term]:
    """Scores, as formulas in p, at which some smooth piece of the conditional risk is level."""
    found = []
    for at in loss.between if is_small(loss) else ():
        right, wrong = (to_sympy(smooth_piece(loss(t), T, at)) for t in (T, -T))
        with suppress(*FAILURES):
            for root in _roots((_a * right + _b * wrong).diff(_t)):
                with suppress(*FAILURES):
                    by_odds = sp.expand_log(root.subs(_b, 1)).subs(_a, _p / (1 - _p))
                    found.append(_shortest([*_forms(root.subs({_a: _p, _b: 1 - _p})), by_odds]))
    return list(dict.fromkeys(found))


def _roots(level: Any) -> Iterator[Any]:
    """Those of the linear and quadratic factors, in t or in an exponential of t."""
    level = level.rewrite([sp.sinh, sp.cosh, sp.tanh], sp.exp).replace(
        lambda part: part.is_Pow and part.exp.has(_t),
        lambda part: sp.exp(part.exp * sp.log(part.base)),
    )
    rates = {abs(power.exp.diff(_t)) for power in level.atoms(sp.exp) if power.has(_t)}
    if any(rate.has(_t) for rate in rates) or (rates and max(rates) > 4 * min(rates)):
        return
    unknown, score = (_z, sp.log(_z) / min(rates)) if rates else (_t, _t)
    level = level.subs(_t, score).replace(sp.exp, lambda power: sp.exp(sp.expand(power)))
    if not level.has(unknown) or not level.is_rational_function(unknown):
        return
    top = sp.Poly(sp.numer(sp.together(level)), unknown)
    if top.degree() <= _HIGHEST_DEGREE:
        for factor, _ in sp.factor_list(top.as_expr())[1]:
            if 1 <= sp.degree(factor, unknown) <= 2:
                roots = (root for root in sp.roots(factor, unknown) if not rates or root != 0)
                yield from (score.subs(unknown, sp.factor(root)) for root in roots)


def tidy(term: Term, at: Fraction = Fraction(3, 4)) -> Term:
    """A short formula for a term in p, valid near p = `at`."""
    return _shortest(_forms(_in_weights(smooth_piece(term, P, at)).subs({_a: _p, _b: 1 - _p})))


def in_tilt(term: Term) -> Term:
    """A short formula in u for a smooth term in p = (1 + u)/2."""
    halves = sp.expand_log(_in_weights(term).subs({_a: _a / 2, _b: _b / 2}))
    joined = halves.subs(sp.sqrt(_a) * sp.sqrt(_b), sp.sqrt(1 - _u**2))
    tilts = {_a: 1 + _u, _b: 1 - _u}
    logs = [part for part in joined.atoms(sp.log) if part.free_symbols]
    plain, logarithmic = sp.expand(joined).as_independent(*logs, as_Add=True)
    grouped = sp.expand(plain.subs(tilts)) + sp.factor(logarithmic).subs(tilts)
    return _shortest([*_forms(joined.subs(tilts)), *[grouped] * bool(logs)])


def _in_weights(term: Term) -> Any:
    expr = to_sympy(term).subs(_p, _a / (_a + _b)).rewrite([sp.sinh, sp.cosh, sp.tanh], sp.exp)
    expr = expr.replace(lambda part: part.is_Add, sp.factor)
    return sp.expand_log(expr).subs(_a + _b, 1)


def _forms(expr: Any) -> Iterator[Any]:
    expanded = sp.expand(expr, log=False, power_base=False)
    logs = sorted((part for part in expanded.atoms(sp.log) if part.free_symbols), key=str)
    yield from (expr, expanded, sp.factor(expr), sp.collect(expanded, logs, sp.factor))


def _shortest(forms: Iterable[Any]) -> Term:
    terms = (_positive_first(from_sympy(form)) for form in forms)
    return min(terms, key=lambda term: len(to_text(term)))


def _positive_first(term: Term) -> Term:
    """2*p - 1 for -1 + 2*p."""
    args = tuple(map(_positive_first, term.args))
    if term.op == "add":
        args = tuple(sorted(args, key=lambda part: to_text(part).startswith("-")))
    return term.with_args(args)
