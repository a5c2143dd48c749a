"""Suprema, choice, and the traces of a class.

A growth function or VC dimension without a value is -1, and `defined(t)` says that t >= 0.
"""

from collections.abc import Callable

from theorems.terms.binding import apply
from theorems.terms.formulas import (
    Instance,
    both,
    either,
    eq,
    every,
    finite,
    iff,
    implies,
    integers,
    le,
    member,
    nonempty,
    require,
    schema,
)
from theorems.terms.term import REALS, Term, make


def _supremum(term: Term) -> tuple[Term, Term]:
    require(term.op == "sup", "expected a supremum")
    return term.args[0], term.args[1]


def _bounds(bound: Term, domain: Term, f: Term) -> Term:
    return every(domain, lambda x: le(apply(f, x), bound), f.hint)


@schema
def upper_bound(supremum: Term, bound: Term) -> Instance:
    """A function with an upper bound is at most its supremum."""
    domain, f = _supremum(supremum)
    return [_bounds(bound, domain, f)], _bounds(supremum, domain, f)


@schema
def least_upper_bound(supremum: Term, bound: Term) -> Instance:
    """On a nonempty set, the supremum is at most any upper bound."""
    domain, f = _supremum(supremum)
    return [nonempty(domain), _bounds(bound, domain, f)], le(supremum, bound)


@schema
def maximum(supremum: Term) -> Instance:
    """On a finite set, the supremum is an upper bound that is attained."""
    domain, f = _supremum(supremum)
    missed = every(domain, lambda x: make("lt", apply(f, x), supremum), f.hint)
    attained = implies(nonempty(domain), make("not", missed))
    return [finite(domain)], both(_bounds(supremum, domain, f), attained)


@schema
def choice(chosen: Term, element: Term) -> Instance:
    """`some` is an element of a nonempty set, with the property if any element has it."""
    require(chosen.op in ("some", "some_set"), "expected a choice")
    domain, wanted = chosen.args
    fits = implies(apply(wanted, element), apply(wanted, chosen))
    return [member(element, domain)], both(member(chosen, domain), fits)


def _trace(term: Term) -> tuple[Term, Term, Term, Callable[[Term, Term], Term]]:
    """The class, its values, the sample's indices, and a member's value at an index."""
    require(term.op == "trace", "expected a trace")
    members, values, *samples = term.args
    require(
        all(s.op == "vector" and s.args[0] == samples[0].args[0] for s in samples), "one sample"
    )

    def value(f: Term, i: Term) -> Term:
        return apply(values, f, *(apply(sample.args[1], i) for sample in samples))

    return members, values, samples[0].args[0], value


@schema
def trace_is_subclass(trace: Term, f: Term) -> Instance:
    return [member(f, trace)], member(f, _trace(trace)[0])


@schema
def trace_represents(trace: Term, f: Term) -> Instance:
    """Some member of the trace agrees with f on the sample."""
    members, _, indices, value = _trace(trace)

    def differs(g: Term) -> Term:
        return make("not", every(indices, lambda i: eq(value(g, i), value(f, i)), "i"))

    return [member(f, members)], make("not", every(trace, differs, "g"))


@schema
def two_valued(growth: Term, a: Term, b: Term) -> Instance:
    """For a class with two values, growth has a value just when n >= 0, and is then at least 1."""
    require(growth.op == "growth", "expected a growth function")
    members, values, n = growth.args
    integers(n)

    def is_either(f: Term) -> Term:
        return every(REALS, lambda z: either(*(eq(apply(values, f, z), c) for c in (a, b))), "z")

    conditions = [nonempty(members), every(members, is_either, "f")]
    has_value = iff(make("defined", growth), le(0, n))
    return conditions, both(has_value, implies(le(0, n), le(1, growth)))


@schema
def growth_monotone(growth: Term, more: Term) -> Instance:
    """Points may repeat, so more of them give no fewer traces."""
    require(growth.op == "growth", "expected a growth function")
    members, values, n = growth.args
    integers(n, more)
    return [make("defined", growth), le(n, more)], le(growth, make("growth", members, values, more))


@schema
def trace_size(trace: Term) -> Instance:
    """A trace on n points is finite, with at most growth(n) members, if that has a value."""
    members, values, indices, _ = _trace(trace)
    growth = make("growth", members, values, make("card", indices))
    return [make("defined", growth)], both(finite(trace), le(make("card", trace), growth))


@schema
def dimension(vcdim: Term) -> Instance:
    """A VC dimension that has a value is not negative."""
    require(vcdim.op == "vcdim", "expected a VC dimension")
    return [make("defined", vcdim)], le(0, vcdim)
