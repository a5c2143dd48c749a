"""The Lebesgue integral. Either end may be infinite, so no one statement could say these."""

from collections.abc import Callable

from theorems.terms.binding import apply
from theorems.terms.formulas import (
    Instance,
    both,
    eq,
    every,
    function,
    iff,
    implies,
    le,
    literal,
    lt,
    require,
    schema,
)
from theorems.terms.term import INFINITY, OUTCOMES, REALS, ZERO, Sort, Term, is_infinite, make
from theorems.theories.analysis.filters import toward
from theorems.theories.integrals.ends import between, ends_of, from_to
from theorems.theories.probability.means import integrable
from theorems.theories.probability.rules import mean
from theorems.theories.reals.calculus import derivative, regular


def exists(total: Term) -> Term:
    require(total.op == "integral", "expected an integral")
    return Term("has_integral", total.args)


def with_integrand(total: Term, f: Term) -> Term:
    return make("integral", total.args[0], f)


def _throughout(total: Term, holds: Callable[[Term], Term], brackets: str = "()") -> Term:
    domain, f = exists(total).args
    return every(between(domain, brackets), holds, f.hint)


def in_order(low: Term, high: Term) -> list[Term]:
    return [] if low == -INFINITY or high == INFINITY else [le(low, high)]


def _is_smooth(total: Term, f: Term) -> list[Term]:
    """f is smooth between the ends, and continuous up to the finite ones."""
    return [
        _throughout(total, lambda x: regular(apply(f, x), x, smooth=False), "[]"),
        _throughout(total, lambda x: regular(apply(f, x), x, smooth=True)),
    ]


@schema
def integral_linear(total: Term, *pairs: Term) -> Instance:
    """The integral of c1 f1 + c2 f2 + ..., for integrable f1, f2, ... With none, it is 0."""
    f, terms = total.args[-1], list(zip(pairs[::2], pairs[1::2], strict=True))
    parts = [(c, with_integrand(total, g)) for c, g in terms]
    splits = _throughout(
        total, lambda x: eq(apply(f, x), make("add", ZERO, *(c * apply(g, x) for c, g in terms)))
    )
    value = make("add", ZERO, *(c * part for c, part in parts))
    return [splits, *(exists(part) for _, part in parts)], both(exists(total), eq(total, value))


@schema
def integral_nonnegative(total: Term, strict: Term) -> Instance:
    """With a <= b and f >= 0 the integral is >= 0. With `strict` 1, so with <, if it exists."""
    below, ends = lt if literal(strict) else le, ends_of(exists(total).args[0])
    conditions = [below(*c.args) for c in in_order(*ends)]
    conditions.append(_throughout(total, lambda x: below(0, apply(total.args[1], x))))
    return [*conditions, exists(total)], below(0, total)


@schema
def integral_dominated(total: Term, g: Term) -> Instance:
    """f is integrable if |f| <= g for an integrable g."""
    is_below = _throughout(total, lambda x: le(make("abs", apply(total.args[1], x)), apply(g, x)))
    return [is_below, exists(with_integrand(total, g))], exists(total)


@schema
def integral_of_continuous(total: Term) -> Instance:
    """What is continuous up to two finite ends is integrable."""
    require(not any(map(is_infinite, ends_of(exists(total).args[0]))), "an end is infinite")
    return [_throughout(total, lambda x: regular(apply(total.args[1], x), x, False), "[]")], exists(
        total
    )


@schema
def integral_split(total: Term, point: Term) -> Instance:
    """For a <= point <= b, the integral exists just if its two parts do, and is their sum."""
    (low, high), f = ends_of(exists(total).args[0]), total.args[1]
    require(not is_infinite(point), "expected a number")
    left, right = (make("integral", from_to(*ends), f) for ends in ((low, point), (point, high)))
    result = both(
        iff(exists(total), both(exists(left), exists(right))),
        implies(exists(total), eq(total, left + right)),
    )
    return [*in_order(low, point), *in_order(point, high)], result


@schema
def integral_reversed(total: Term) -> Instance:
    """Exchanging two finite ends changes the sign."""
    ends = ends_of(exists(total).args[0])
    require(not any(map(is_infinite, ends)), "an end is infinite")
    other = make("integral", from_to(*ends[::-1]), total.args[1])
    return [], both(iff(exists(total), exists(other)), eq(total, -other))


@schema
def antiderivative(total: Term, big: Term, by_sign: Term) -> Instance:
    """If F' is f, the integral is F(b) - F(a), with the limit of F at an infinite end.

    f is integrable, or with `by_sign` 1 it is >= 0, which makes it so.
    """
    f, ends = total.args[-1], ends_of(exists(total).args[0])
    low, high = (
        make("lim", REALS, big, toward(end)) if is_infinite(end) else apply(big, end)
        for end in ends
    )
    limits = [value for end, value in zip(ends, (low, high), strict=True) if is_infinite(end)]
    conditions = [
        *_is_smooth(total, big),
        _throughout(total, lambda x: eq(derivative(apply(big, x), x), apply(f, x))),
        *(Term("converges", limit.args) for limit in limits),
        _throughout(total, lambda x: le(0, apply(f, x))) if literal(by_sign) else exists(total),
    ]
    return conditions, both(exists(total), eq(total, high - low))


@schema
def substitution(total: Term, u: Term, f: Term, rising: Term) -> Instance:
    """For a monotone u, the integral of f(u) u' is that of f from u(a) to u(b).

    If an end is infinite, u' is bounded away from 0, so that u is infinite there too.
    """
    ends, sign = ends_of(exists(total).args[0]), 1 if literal(rising) > 0 else -1
    is_bounded = not any(map(is_infinite, ends))

    def slope(x: Term) -> Term:
        return derivative(apply(u, x), x)

    def is_monotone(x: Term) -> Term:
        least = sign * apply(function(Sort.REAL, slope), ZERO)
        return (
            le(0, sign * slope(x)) if is_bounded else both(lt(0, least), le(least, sign * slope(x)))
        )

    far = {INFINITY: -INFINITY, -INFINITY: INFINITY}
    images = [(e if sign > 0 else far[e]) if is_infinite(e) else apply(u, e) for e in ends]
    image = make("integral", from_to(*images[::sign]), f)
    conditions = [
        *_is_smooth(total, u),
        _throughout(total, is_monotone),
        _throughout(total, lambda x: eq(apply(total.args[1], x), apply(f, apply(u, x)) * slope(x))),
    ]
    return conditions, both(iff(exists(total), exists(image)), eq(total, sign * image))


@schema
def tail_integral(variable: Term, g: Term, strict: Term) -> Instance:
    """For X >= 0 and an increasing g, E g(X) is g(0) plus the integral of g'(t) P(X > t), t > 0.

    With `strict` 0, it has P(X >= t). One side is finite just if the other is.
    """
    below = lt if literal(strict) else le

    def integrand(t: Term) -> Term:
        tail = mean(lambda w: make("indicator", below(t, apply(variable, w))))
        return derivative(apply(g, t), t) * tail

    total = make("integral", from_to(ZERO, INFINITY), function(Sort.REAL, integrand, g.hint))
    average = mean(lambda w: apply(g, apply(variable, w)))
    conditions = [
        every(OUTCOMES, lambda w: le(0, apply(variable, w)), "ω"),
        *_is_smooth(total, g),
        _throughout(total, lambda t: le(0, derivative(apply(g, t), t))),
    ]
    value = implies(exists(total), eq(average, apply(g, ZERO) + total))
    return conditions, both(iff(integrable(average), exists(total)), value)
