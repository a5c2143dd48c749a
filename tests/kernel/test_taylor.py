"""The rule `taylor`, with each of its side conditions broken."""

import random
from fractions import Fraction

import pytest
from flint import ctx, fmpq

from tests.kernel.vocabulary import fn, instance, replay, x
from theorems import numbers
from theorems.kernel import Refused
from theorems.terms.binding import apply
from theorems.terms.formulas import SCHEMAS, eq, le, lt
from theorems.terms.term import lift, make, number
from theorems.theories.reals.calculus import derivative
from theorems.theories.reals.enclosure import enclose
from theorems.theories.reals.taylor import coefficients, is_positive

GAP = [fn(f) for f in (lambda t: make("exp", t) - 1 - t, lambda t: make("exp", t) - 1)]
EXP = fn(lambda t: make("exp", t))


def taylor(*args):
    return SCHEMAS["taylor"](x, *map(lift, args))


def test_a_zero_leaves_its_end_out_and_must_be_shown():
    conditions, result = taylor(*GAP, EXP, 0, 1)
    assert conditions == [lt(0, x), le(x, 1), *(eq(apply(f, number(0)), 0) for f in GAP)]
    assert result == lt(0, apply(GAP[0], x))
    assert taylor(EXP, 0, 1)[0] == [le(0, x), le(x, 1)]
    replay(instance("taylor", x, *GAP, EXP, 0, 1))


@pytest.mark.parametrize(
    ("message", "args"),
    [
        ("differ as rational", (GAP[0], EXP, 0, 1)),
        ("undecided", (GAP[0], 0, 1)),
        ("undecided", (*GAP, 0, 1)),
        ("undecided", (fn(lambda t: (t - 1) ** 2 - Fraction(1, 10**9)), 0, Fraction(1, 2), 2)),
        ("undecided", (fn(lambda t: t**13 + Fraction(1, 2)), -1, 1)),
        ("out of order", (EXP, 0, 2, 1)),
        ("out of order", (EXP, 1, 1)),
        ("written numbers", (EXP, 0, x)),
        ("written numbers", (0, EXP, 1)),
        ("a function and a piece", (EXP, 0)),
        ("a function and a piece", (0, 1)),
        ("cannot be computed", (fn(lambda t: t + x), 1, 2)),
        ("no series", (fn(lambda t: 1 + make("abs", t)), -1, 1)),
        ("no series", (fn(lambda t: 1 + make("floor", t)), 0, 1)),
    ],
)
def test_a_broken_condition_is_refused(message, args):
    with pytest.raises(Refused, match=message):
        taylor(*args)


@pytest.mark.parametrize(
    "part",
    [
        *(lambda t: 1 / t, lambda t: t**-2, lambda t: t / t, lambda t: make("log", t)),
        *(lambda t: make("sqrt", t), lambda t: make("sqrt", t - t), lambda t: t**t),
        *(lambda t: t ** Fraction(1, 3), lambda t: make("log", t - 5), lambda t: t / 0),
    ],
)
@pytest.mark.parametrize("hide", [lambda u: 1 + 0 * u, lambda u: u**0])
def test_a_part_that_is_not_smooth_cannot_be_hidden(part, hide):
    with pytest.raises(ArithmeticError):
        taylor(fn(lambda t: hide(part(t))), 0, 1)


def test_a_derivative_must_have_a_value_at_the_zero():
    """t/t is 0 at 0, so this would give t^2 - t a double zero there."""
    f = fn(lambda t: t**2 - t)
    with pytest.raises(ArithmeticError):
        taylor(f, fn(lambda t: (2 * t - 1) * t / t), fn(lambda t: lift(2)), 0, 1)


def test_the_balls_hold_the_derivatives_and_a_sign_is_never_wrong():
    draw, cap, decided = random.Random(0), ctx.cap, 0
    curves = [
        lambda t: make("sin", 5 * t) * make("exp", -t) + make("atan", t * t),
        lambda t: make("log", t + 3) / (t**2 + 1) - make("cos", t) ** 3,
        lambda t: (t + 3) ** t - make("sqrt", t + 3) * (t + 4) ** -2 - t**12,
    ]
    for _ in range(150):
        f, order = fn(draw.choice(curves)), draw.randint(0, 2)
        low = fmpq(draw.randint(-20, 20), 10)
        high = low + fmpq(1, draw.choice((2, 10, 100)))
        term = apply(f, x)
        for k in range(order):
            term = derivative(term, x) / (k + 1)
        try:
            ball, positive = coefficients(f, low, high, 14)[order], is_positive(f, order, low, high)
        except ArithmeticError:
            continue
        decided += positive
        with numbers.precision(256):
            for value in (enclose(term, {x: low + (high - low) * k / 4}) for k in range(5)):
                assert ball.overlaps(numbers.ball(value)) and (value > 0 or not positive)
    assert decided >= 30 and ctx.cap == cap
