"""Rationals, rigorous balls, and comparison with three answers.

A result stays rational whenever it can, because only rationals are ever found equal. Arb answers
False to every comparison that it cannot decide, so all of them go through `sign`.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import arb, ctx, fmpq, fmpz

Real = fmpq | arb

# A rational result with more bits than this becomes a ball.
EXACT_BITS = 250_000
_EXPONENT_BITS = 4096
ROUNDING = 2.3e-16  # of a float, relative to its size
ZERO, ONE = fmpq(0), fmpq(1)
# An integer as a rational. Equal ones are mostly one object, which tables look up faster.
whole: Callable[[int], fmpq] = lru_cache(maxsize=4096)(fmpq)


class Undefined(ArithmeticError):
    """The term certainly has no value."""


class Undecided(ArithmeticError):
    """Nothing is known at this precision."""


@contextmanager
def precision(bits: int) -> Iterator[None]:
    before, ctx.prec = ctx.prec, bits
    try:
        yield
    finally:
        ctx.prec = before


def rational(value: Fraction | int) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def key(values: Iterable[Any]) -> tuple[Hashable, ...]:
    """Stands for the values in a dictionary, since flint is very slow to hash a rational."""
    return tuple([(value.p, value.q) if isinstance(value, fmpq) else value for value in values])


def ball(value: Real) -> arb:
    return value if isinstance(value, arb) else arb(value)


def ball_cost() -> int:
    """The work of one function of balls at the current precision, in operations on rationals."""
    return int(ctx.prec) // 256


def finite(value: arb) -> arb:
    if not value.is_finite():
        raise Undecided("a number is too large or too imprecise")
    # Arb's exponents are unbounded, and a tower of them would fill the memory.
    if any(part.man_exp()[1].bit_length() > _EXPONENT_BITS for part in (value.mid(), value.rad())):
        raise Undecided("a number is too large or too small")
    return value


def finite_value(value: Any) -> Any:
    """A float or a ball, for search. Raises OverflowError for NaN too."""
    if not (value.is_finite() if isinstance(value, arb) else math.isfinite(value)):
        raise OverflowError
    return value


def sign(value: Real) -> int:
    """-1, 0 or 1. Raises Undecided for a ball that straddles 0."""
    if value > 0:
        return 1
    if value < 0:
        return -1
    if value == 0:
        return 0
    raise Undecided("two numbers are too close to tell apart")


def compare(left: Real, right: Real) -> int:
    if isinstance(left, fmpq) and isinstance(right, fmpq):
        return 0 if left == right else 1 if left > right else -1
    return sign(ball(left) - ball(right))


def integer(value: Real) -> int:
    """The value as an integer. Raises Undefined when it is certainly not one."""
    if isinstance(value, arb):
        if not value.is_finite() or value.contains_integer():
            raise Undecided("cannot tell whether a number is an integer")
    elif value.q == 1:
        return int(value.p)
    raise Undefined("it needs an integer")


def bounded(value: Real) -> Real:
    return arb(value) if isinstance(value, fmpq) and value.height_bits() > EXACT_BITS else value


def multiply(left: Real, right: Real) -> Real:
    if isinstance(left, fmpq) and isinstance(right, fmpq):
        product = left * right
        return arb(product) if product.height_bits() > EXACT_BITS else product
    if any(isinstance(factor, fmpq) and factor == 0 for factor in (left, right)):
        return ZERO
    return ball(left) * ball(right)


def divide(top: Real, bottom: Real) -> Real:
    if sign(bottom) == 0:
        raise Undefined("division by zero")
    return multiply(top, 1 / bottom)


def power(base: Real, exponent: Real) -> Real:
    """Defined for a positive base, for 0 with exponent >= 0, and for integer exponents."""
    if isinstance(exponent, fmpq) and exponent.q == 1:
        return _integer_power(base, exponent.p)
    if sign(base) < 0:
        try:
            integer(exponent)
        except Undefined:
            raise Undefined("a negative number to a power that is not an integer") from None
    if sign(base) == 0:
        if sign(exponent) < 0:
            raise Undefined("0 to a negative power")
        return ZERO if sign(exponent) else ONE
    if isinstance(base, fmpq) and base == 1:
        return ONE
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q <= base.height_bits():
        root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
        if root ** int(exponent.q) == base:
            return _integer_power(root, exponent.p)
    return finite((ball(exponent) * ball(base).log()).exp())


def _integer_power(base: Real, exponent: fmpz) -> Real:
    if exponent < 0:
        return divide(ONE, _integer_power(base, -exponent))
    if exponent == 0:
        return ONE
    if isinstance(base, fmpq):
        if base in (0, 1, -1):
            return base if exponent % 2 else abs(base)
        if base.height_bits() * exponent <= EXACT_BITS:
            return base ** int(exponent)
    if exponent.bit_length() > 256:
        raise Undecided("an exponent is too large")
    # Arb's own power is NaN for a ball around 0.
    result, square = arb(1), ball(base)
    for bit in reversed(bin(int(exponent))[2:]):
        result, square = (result * square if bit == "1" else result), square * square
    return finite(result)


def analytic(of_ball: Callable[[arb], arb], at_zero: int) -> Callable[[Real], Real]:
    """A function on all the reals, whose only rational value at a rational is that at 0."""

    def function(x: Real) -> Real:
        return fmpq(at_zero) if isinstance(x, fmpq) and x == 0 else finite(of_ball(ball(x)))

    return function


exp = analytic(arb.exp, at_zero=1)


def log(x: Real) -> Real:
    if sign(x) <= 0:
        raise Undefined("log needs a positive number")
    return ZERO if isinstance(x, fmpq) and x == 1 else finite(ball(x).log())


def sqrt(x: Real) -> Real:
    if sign(x) < 0:
        raise Undefined("the square root of a negative number")
    if isinstance(x, fmpq) and x.p.is_square() and x.q.is_square():
        return fmpq(x.p.isqrt(), x.q.isqrt())
    return finite(ball(x).sqrt())


def maximum(left: Real, right: Real) -> Real:
    try:
        return left if compare(left, right) >= 0 else right
    except Undecided:
        return finite(finite(ball(left)).max(finite(ball(right))))


def minimum(left: Real, right: Real) -> Real:
    return -maximum(-left, -right)


def floor(x: Real) -> fmpq:
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    whole = finite(x).floor().unique_fmpz() if abs(x) < arb(2) ** ctx.prec else None
    if whole is None:
        raise Undecided("a number is too close to an integer")
    return fmpq(whole)
