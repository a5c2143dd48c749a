from fractions import Fraction

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from theorems import numbers
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.world import World
from theorems.terms.statement import Statement
from theorems.terms.term import make, number
from theorems.theories.reals import identities

leaves = st.sampled_from([*map(number, (-2, -1, Fraction(1, 2), 2, 6)), make("e"), make("pi")])
terms = st.recursive(
    leaves,
    lambda inner: (
        st.builds(make, st.sampled_from(["exp", "log", "sqrt", "abs", "cosh", "sinh"]), inner)
        | st.builds(make, st.sampled_from(["add", "mul", "div", "pow"]), inner, inner)
    ),
    max_leaves=5,
)


def value_of(form):
    """The number that a polynomial stands for, computed without any identity."""
    total = numbers.ball(numbers.ZERO)
    for monomial, coefficient in form.items():
        for (kind, content), power in monomial:
            base = {
                "prime": lambda p: numbers.ball(numbers.ONE * p),
                "exp": lambda inner: value_of({inner: numbers.ONE}).exp(),
                "log": lambda inner: value_of(dict(inner)).log(),
                "inverse": lambda inner: 1 / value_of(dict(inner)),
                "value": lambda key: Evaluator(Statement((), (), ()), World()).real(key[0]),
            }[kind](content)
            coefficient = coefficient * numbers.power(base, power)
        total += coefficient
    return total


@settings(max_examples=400)
@given(terms)
def test_the_identities_keep_the_value(term):
    with numbers.precision(256):
        evaluator = Evaluator(Statement((), (), ()), World())
        try:
            value = evaluator.real(term)
            rewritten = value_of(identities._Forms(evaluator).of(term, ()))
        except (numbers.Undefined, numbers.Undecided):
            assume(False)
        assert rewritten.overlaps(numbers.ball(value))
