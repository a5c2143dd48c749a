"""The rules of integrals and densities, against exact evaluation.

Each has instances that hold, and for each side condition one that fails with that condition alone.
"""

from fractions import Fraction

import pytest
import sympy as sp
from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.truth import Truth, every
from theorems.evaluation.world import Joint, Law, World
from theorems.kernel import Refused
from theorems.kernel.rules import SCHEMAS
from theorems.notation import read_block
from theorems.numbers import Undefined
from theorems.symbolic import to_sympy
from theorems.terms.binding import apply
from theorems.terms.formulas import contains, eq, function
from theorems.terms.term import Sort, Symbol, Term, lift, make, number
from theorems.theories.analysis.filters import UPWARD

x = Symbol("y")()
GRID = [fmpq(k, 4) for k in range(-16, 17)]
HALF = Fraction(1, 2)


def term(text):
    return read_block(f"random X\nclaim {text} <= 0").statement.conclusions[0].args[0]


def fn(text):
    return term(f"integral({text}, x, 0, 1)").args[1]


def of(text, a, b):
    return term(f"integral({text}, x, {a}, {b})")


X, LESS = (term(f"E[{text}]").args[0] for text in ("X", "X - 1"))


class Model(Evaluator):
    """X is 0 or 2. A for-all over an interval sees a grid, and a limit is sympy's."""

    def __init__(self):
        law = Law({(Fraction(0),): HALF, (Fraction(2),): HALF})
        world = World({}, (Joint((("X", None),), law),))
        super().__init__(read_block("random X\nclaim 0 <= 1").statement, world, fast=False)

    def limit(self, term):
        body, end = to_sympy(apply(term.args[1], x)), sp.oo if term.args[2] == UPWARD else -sp.oo
        return sp.limit(body, to_sympy(x), end)

    def _real(self, term, scope):
        if term.op == "lim":
            value = self.limit(term)
            return fmpq(value.p, value.q) if value.is_Rational else fmpq(7)
        try:
            return super()._real(term, scope)
        except Undefined:
            return fmpq(0 if term.op in ("integral", "div") else 7)

    def _truth(self, term, scope=()):
        if term.op == "forall" and term.args[0].op in ("interval", "reals"):
            points = (number(numbers.fraction(point)) for point in GRID)
            inside = (p for p in points if self.truth(contains(term.args[0], p)) is Truth.TRUE)
            return every(self.truth(apply(term.args[1], p)) for p in inside)
        if term.op == "has_density":
            drawn, domain, p = term.args
            values = (number(int(k)) for k in sets.elements(self, domain, ()))
            events = (
                (k, function(Sort.OUTCOME, lambda w, k=k: eq(apply(drawn, w), k))) for k in values
            )
            return every(self.truth(eq(make("P", event), apply(p, k))) for k, event in events)
        if term.op == "has_integral":
            try:
                Evaluator(self.statement, self.world).real(Term("integral", term.args))
            except Undefined:
                return Truth.FALSE
        if term.op == "converges" and not self.limit(term).is_finite:
            return Truth.FALSE
        known = term.op in ("has_integral", "converges", "integrable")
        return Truth.TRUE if known else super()._truth(term, scope)


def density(text):
    return make("has_density", X, make("range", 0, 2), fn(text))


# The arguments, and which of the conditions fails.
RULES = {
    "integral_linear": [
        ((of("3*x^2 - x", 2, -1), 3, fn("x^2"), -1, fn("x")), None),
        ((of("abs(x) - x", 0, "oo"),), None),
        ((of("abs(x) - x", 0, -1),), 0),
        ((of("1/x", 0, 1), 1, fn("1/x")), 1),
    ],
    "integral_nonnegative": [
        ((of("x^2", -1, 1), 0), None),
        ((of("1/x^2", 1, "oo"), 1), None),
        ((of("1", 1, 0), 0), 0),
        ((of("1", 1, 1), 1), 0),
        ((of("x", -2, 1), 0), 1),
        ((of("0", 0, 1), 1), 1),
        ((of("1/x", 0, 1), 1), 2),
    ],
    "integral_dominated": [
        ((of("-1/x^3", 1, "oo"), fn("1/x^2")), None),
        ((of("-1/x", 1, "oo"), fn("1/x^2")), 0),
        ((of("1/x", 1, "oo"), fn("1")), 1),
    ],
    "integral_of_continuous": [((of("1/x", 2, 1),), None), ((of("1/x", 1, 0),), 0)],
    "integral_split": [
        ((of("abs(x)", -1, 2), 1), None),
        ((of("1/x^2", 0, "oo"), 1), None),
        ((of("1/x^2", 1, 2), 0), 0),
        ((of("1/x^2", -2, -1), 0), 1),
    ],
    "integral_reversed": [((of("x", 1, 3),), None), ((of("1/x", 0, 1),), None)],
    "antiderivative": [
        ((of("2*x", 3, -1), fn("x^2"), 0), None),
        ((of("1/x^2", 1, "oo"), fn("5 - 1/x"), 1), None),
        ((of("1/x^2", "-oo", -1), fn("-1/x"), 1), None),
        ((of("1/x^2", 0, 1), fn("-1/x"), 1), 0),
        ((of("1", -1, 1), fn("sqrt(x^2)"), 0), (1, 2)),
        ((of("x", 0, 1), fn("x^2"), 0), 2),
        ((of("1", 0, "oo"), fn("x"), 1), 3),
    ],
    "substitution": [
        ((of("2*x^5", 0, 2), fn("x^2"), fn("x^2"), 1), None),
        ((of("-2/(-2*x)^2", 1, "oo"), fn("-2*x"), fn("1/x^2"), -1), None),
        ((of("-1", 3, 1), fn("-x"), fn("1"), -1), None),
        ((of("-1/x^2", 0, 1), fn("1/x"), fn("1"), -1), 0),
        ((of("1/x^2", 1, "oo"), fn("-1/x"), fn("1"), 1), 2),
        ((of("x", 0, 1), fn("2*x"), fn("x/2"), 1), 3),
    ],
    "tail_integral": [
        ((X, fn("x^3 + 1"), 1), None),
        ((X, fn("x"), 0), None),
        ((LESS, fn("x"), 1), 0),
        ((X, fn("-1/x"), 1), 1),
    ],
    "mean_by_density": [
        ((density("abs(x - 1)/2"), fn("x^2")), None),
        ((density("1/3"), fn("x^2")), 0),
    ],
}
CASES = [(rule, *case) for rule, cases in RULES.items() for case in cases]


@pytest.mark.parametrize("rule, args, broken", CASES)
def test_a_result_holds_just_if_its_conditions_do(rule, args, broken):
    conditions, result = SCHEMAS[rule](*map(lift, args))
    with numbers.precision(128):
        model = Model()
        failing = [k for k, c in enumerate(conditions) if model.truth(c) is not Truth.TRUE]
        assert failing == ([] if broken is None else [broken] if broken in range(9) else [*broken])
        assert model.truth(result) is (Truth.TRUE if broken is None else Truth.FALSE)


@pytest.mark.parametrize(
    "rule, args",
    [
        ("integral_of_continuous", (of("1", 0, "oo"),)),
        ("integral_of_continuous", (of("1/floor(x)", 0, 1),)),
        ("integral_reversed", (of("exp(-x)", 0, "oo"),)),
        ("antiderivative", (of("0", 0, 2), fn("floor(x)"), 1)),
        ("mean_by_density", (eq(0, 0), fn("x"))),
    ],
)
def test_a_rule_refuses_what_it_does_not_cover(rule, args):
    with pytest.raises(Refused):
        SCHEMAS[rule](*map(lift, args))
